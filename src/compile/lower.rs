//! One line for each instruction: the template that it becomes. Compare `interp/run.rs`.

use super::Compiler;
use super::assembler::Condition::{self, *};
use super::assembler::Integer::{
    Add, Divide, Multiply, Remainder, ShiftLeft, ShiftRight, Subtract, UnsignedShiftRight,
};
use super::assembler::Size::{self, Narrow, Wide};
use super::assembler::Width::{I8, I16, I32, U16, U32, U64};
use super::assembler::{Assembler, Bank, Float, Integer};
use super::cache::PointKind;
use crate::heap::LENGTH;
use crate::runtime::Op::{self, *};
use crate::runtime::{Reg, Role};

impl Compiler<'_> {
    /// # Safety
    /// `op` must be the current instruction, whose resolution keeps alive what it points to.
    #[expect(unsafe_op_in_unsafe_fn, reason = "some arms follow a pointer of the instruction")]
    pub unsafe fn lower(&mut self, op: Op) {
        let c = self;
        match op {
            Move { dst, src } => c.copy(dst, src),
            Const { dst, bits } => c.constant(dst, bits as i64),

            IDiv { lhs, rhs, .. } => c.divide(Divide, Narrow, lhs, rhs),
            IRem { lhs, rhs, .. } => c.divide(Remainder, Narrow, lhs, rhs),
            LDiv { lhs, rhs, .. } => c.divide(Divide, Wide, lhs, rhs),
            LRem { lhs, rhs, .. } => c.divide(Remainder, Wide, lhs, rhs),
            LCmp { dst, lhs, rhs } => c.compare(Wide, lhs, rhs).sign(dst, &[(Equal, 0), (Less, -1)]),

            FAdd { dst, lhs, rhs } => c.float(Float::Add, Narrow, dst, lhs, rhs),
            FSub { dst, lhs, rhs } => c.float(Float::Subtract, Narrow, dst, lhs, rhs),
            FMul { dst, lhs, rhs } => c.float(Float::Multiply, Narrow, dst, lhs, rhs),
            FDiv { dst, lhs, rhs } => c.float(Float::Divide, Narrow, dst, lhs, rhs),
            DAdd { dst, lhs, rhs } => c.float(Float::Add, Wide, dst, lhs, rhs),
            DSub { dst, lhs, rhs } => c.float(Float::Subtract, Wide, dst, lhs, rhs),
            DMul { dst, lhs, rhs } => c.float(Float::Multiply, Wide, dst, lhs, rhs),
            DDiv { dst, lhs, rhs } => c.float(Float::Divide, Wide, dst, lhs, rhs),
            DAddImm { dst, lhs, imm } => c.with_double(Float::Add, dst, lhs, imm),
            DMulImm { dst, lhs, imm } => c.with_double(Float::Multiply, dst, lhs, imm),
            DDivImm { dst, lhs, imm } => c.with_double(Float::Divide, dst, lhs, imm),
            FRem { .. } | DRem { .. } => c.assisted(|c, assist, _| c.asm.jump(assist)),
            FCmp { nan, dst, lhs, rhs } | DCmp { nan, dst, lhs, rhs } => c
                .compare_floats(if matches!(op, FCmp { .. }) { Narrow } else { Wide }, lhs, rhs)
                .sign(dst, &[(FloatLessOrEqual, 0), (FloatLess, -1), (Unordered, nan)]),

            I2B { dst, src } => c.extend(I8, dst, src),
            I2S { dst, src } => c.extend(I16, dst, src),
            I2L { dst, src } => c.extend(I32, dst, src),
            I2F { dst, src } => c.convert_to_float((dst, Narrow), Bank::General, (src, Narrow)),
            I2D { dst, src } => c.convert_to_float((dst, Wide), Bank::General, (src, Narrow)),
            L2F { dst, src } => c.convert_to_float((dst, Narrow), Bank::General, (src, Wide)),
            L2D { dst, src } => c.convert_to_float((dst, Wide), Bank::General, (src, Wide)),
            F2D { dst, src } => c.convert_to_float((dst, Wide), Bank::Float, (src, Narrow)),
            D2F { dst, src } => c.convert_to_float((dst, Narrow), Bank::Float, (src, Wide)),
            F2I { src, .. } => c.convert_to_integer(Narrow, src, Narrow),
            F2L { src, .. } => c.convert_to_integer(Wide, src, Narrow),
            D2I { src, .. } => c.convert_to_integer(Narrow, src, Wide),
            D2L { src, .. } => c.convert_to_integer(Wide, src, Wide),

            Goto { .. } => c.jump_to(c.target()),
            IfClassIsNot { object, class, .. } => {
                let object = c.read(object);
                c.compare_class(object, class);
                c.branch(NotEqual);
            }
            IfMethodIsNot { object, site, .. } => c.guard_method(object, site.get()),
            Switch { key, table } => c.switch(key, c.code.switch_table(table)),

            GetFieldByte { dst, object, offset } => c.get_field(I8, dst, object, offset),
            GetFieldChar { dst, object, offset } => c.get_field(U16, dst, object, offset),
            GetFieldShort { dst, object, offset } => c.get_field(I16, dst, object, offset),
            GetField32 { dst, object, offset } => c.get_field(U32, dst, object, offset),
            GetField64 { dst, object, offset } => c.get_field(U64, dst, object, offset),
            PutField8 { object, src, offset } => c.put_field(I8, object, src, offset),
            PutField16 { object, src, offset } => c.put_field(U16, object, src, offset),
            PutField32 { object, src, offset } => c.put_field(U32, object, src, offset),
            PutFieldRef { object, src, offset } => c.put_reference(object, src, offset),
            PutField64 { object, src, offset } => c.put_field(U64, object, src, offset),
            GetStatic { dst, cell } => c.get_static(dst, cell),
            PutStatic { src, cell } => c.put_static(src, cell),

            LoadByte { dst, array, index } => c.load_element(I8, dst, array, index),
            LoadChar { dst, array, index } => c.load_element(U16, dst, array, index),
            LoadShort { dst, array, index } => c.load_element(I16, dst, array, index),
            Load32 { dst, array, index } => c.load_element(U32, dst, array, index),
            Load64 { dst, array, index } => c.load_element(U64, dst, array, index),
            Store8 { array, index, src } => c.store_byte(array, index, src),
            Store16 { array, index, src } => c.store_element(U16, array, index, src),
            Store32 { array, index, src } => c.store_element(U32, array, index, src),
            Store64 { array, index, src } => c.store_element(U64, array, index, src),
            StoreRef { array, index, src } => c.store_reference(array, index, src),
            ArrayLength { dst, array } => c.get_field(U32, dst, array, LENGTH),

            New { class, bytes, .. } => c.new_object(class, bytes),
            NewArray { shift, length, class, .. } => c.new_array(class, length, shift),
            NullCheck { object } => _ = c.non_null(object),
            CheckCast { dst, object, class } => c.check_cast(dst, object, class.get()),
            InstanceOf { object, class, .. } => c.instance_of(object, class.get()),
            MonitorEnter { object } => c.monitor(object, true),
            MonitorExit { object } => c.monitor(object, false),

            InvokeStatic { method, .. } => c.call_direct(method.get()),
            InvokeSpecial { first, method, .. } => {
                c.non_null(first);
                c.call_direct(method.get());
            }
            InvokeVirtual { site, .. } => c.call_virtual(site.get()),
            InvokeLeaf { base, first, method, .. } => c.call_leaf(method.get(), base, first),
            InvokeHandle { base, first, site, .. } => c.call_handle(site.get(), first, base),
            TryLeaf => c.leaf_or_body(),
            Return { src } => c.return_value(src),
            ReturnVoid => c.asm.return_to_caller(),
            Throw { exception } => c.throw(exception),

            CharAt { dst, string, index, .. } => c.char_at(dst, string, index),
            StringLength { dst, string } => c.string_length(dst, string),
            GetClass { object, .. } => c.get_class(object),
            UnsafeGet { kind, dst, object, offset } => c.unsafe_get(kind.into(), dst, object, offset),
            UnsafePut { kind, object, offset, src } => c.unsafe_put(kind, object, offset, src),
            IMin { dst, lhs, rhs } => c.choose(Less, dst, lhs, rhs),
            IMax { dst, lhs, rhs } => c.choose(Greater, dst, lhs, rhs),
            IAbs { dst, src } => c.absolute(dst, src),
            DSqrt { dst, src } => {
                let source = c.read_in(Bank::Float, src);
                let result = c.write_in(Bank::Float, dst);
                c.asm.square_root(result, source);
            }

            Unresolved { dst, first, role: Role::TypeTest, .. } => c.unresolved_type_test(dst, first),
            Unresolved { .. } => c.stop(PointKind::Unresolved),
            NewMultiArray { .. } | Native => c.call_runtime(),
            ShowFrame { .. } | Announce { .. } | Leave => c.stop(PointKind::Stop),
            _ if let Some(form) = integer_form(op) => c.integer(form),
            // All that is left are branches.
            _ => {
                let condition = c.compare_for(op);
                c.branch(condition);
            }
        }
    }

    /// Emits the comparison of a branch, and says when to jump.
    pub fn compare_for(&mut self, branch: Op) -> Condition {
        let (_, condition) = match branch {
            IfEq { lhs, rhs, .. } => (self.compare(Narrow, lhs, rhs), Equal),
            IfNe { lhs, rhs, .. } => (self.compare(Narrow, lhs, rhs), NotEqual),
            IfLt { lhs, rhs, .. } => (self.compare(Narrow, lhs, rhs), Less),
            IfLe { lhs, rhs, .. } => (self.compare(Narrow, lhs, rhs), LessOrEqual),
            IfEqImm { lhs, imm, .. } => (self.compare_constant(Narrow, lhs, imm), Equal),
            IfNeImm { lhs, imm, .. } => (self.compare_constant(Narrow, lhs, imm), NotEqual),
            IfLtImm { lhs, imm, .. } => (self.compare_constant(Narrow, lhs, imm), Less),
            IfGeImm { lhs, imm, .. } => (self.compare_constant(Narrow, lhs, imm), GreaterOrEqual),
            IfLEq { lhs, rhs, .. } => (self.compare(Wide, lhs, rhs), Equal),
            IfLNe { lhs, rhs, .. } => (self.compare(Wide, lhs, rhs), NotEqual),
            IfLLt { lhs, rhs, .. } => (self.compare(Wide, lhs, rhs), Less),
            IfLLe { lhs, rhs, .. } => (self.compare(Wide, lhs, rhs), LessOrEqual),
            IfLEqImm { lhs, imm, .. } => (self.compare_constant(Wide, lhs, imm), Equal),
            IfLNeImm { lhs, imm, .. } => (self.compare_constant(Wide, lhs, imm), NotEqual),
            IfLLtImm { lhs, imm, .. } => (self.compare_constant(Wide, lhs, imm), Less),
            IfLGeImm { lhs, imm, .. } => (self.compare_constant(Wide, lhs, imm), GreaterOrEqual),
            IfDLt { lhs, rhs, .. } => (self.compare_floats(Wide, lhs, rhs), FloatLess),
            IfDLe { lhs, rhs, .. } => (self.compare_floats(Wide, lhs, rhs), FloatLessOrEqual),
            IfDNotLt { lhs, rhs, .. } => (self.compare_floats(Wide, lhs, rhs), FloatNotLess),
            IfDNotLe { lhs, rhs, .. } => (self.compare_floats(Wide, lhs, rhs), FloatNotLessOrEqual),
            other => unreachable!("{other:?} has no template"),
        };
        condition
    }

    pub fn copy(&mut self, dst: Reg, src: Reg) {
        let source = self.read_any(src);
        let result = self.write_in(source.bank(), dst);
        self.asm.copy(result, source);
    }

    fn constant(&mut self, dst: Reg, bits: i64) {
        let result = self.write_any(dst);
        self.asm.constant(result, bits);
    }

    /// A cast or `instanceof` stays unresolved for as long as it sees only null.
    fn unresolved_type_test(&mut self, dst: Reg, object: Reg) {
        self.compare_constant(Narrow, object, 0);
        let resolve = self.exit(PointKind::Unresolved);
        self.asm.jump_if(NotEqual, resolve);
        self.constant(dst, 0);
    }
}

#[derive(Clone, Copy)]
pub enum Right {
    Reg(Reg),
    Constant(i64),
}

/// The operator, the size and the operands of integer arithmetic that cannot throw.
pub type IntegerForm = (Integer, Size, Reg, Right);

pub fn integer_form(op: Op) -> Option<IntegerForm> {
    Some(match op {
        IAdd { lhs, rhs, .. } => (Add, Narrow, lhs, Right::Reg(rhs)),
        ISub { lhs, rhs, .. } => (Subtract, Narrow, lhs, Right::Reg(rhs)),
        IMul { lhs, rhs, .. } => (Multiply, Narrow, lhs, Right::Reg(rhs)),
        IShl { lhs, rhs, .. } => (ShiftLeft, Narrow, lhs, Right::Reg(rhs)),
        IShr { lhs, rhs, .. } => (ShiftRight, Narrow, lhs, Right::Reg(rhs)),
        IUshr { lhs, rhs, .. } => (UnsignedShiftRight, Narrow, lhs, Right::Reg(rhs)),
        IAddImm { lhs, imm, .. } => (Add, Narrow, lhs, Right::Constant(imm.into())),
        IMulImm { lhs, imm, .. } => (Multiply, Narrow, lhs, Right::Constant(imm.into())),
        IDivImm { lhs, imm, .. } => (Divide, Narrow, lhs, Right::Constant(imm.into())),
        IRemImm { lhs, imm, .. } => (Remainder, Narrow, lhs, Right::Constant(imm.into())),
        IShlImm { lhs, imm, .. } => (ShiftLeft, Narrow, lhs, Right::Constant(imm.into())),
        IShrImm { lhs, imm, .. } => (ShiftRight, Narrow, lhs, Right::Constant(imm.into())),
        IUshrImm { lhs, imm, .. } => (UnsignedShiftRight, Narrow, lhs, Right::Constant(imm.into())),
        LAdd { lhs, rhs, .. } => (Add, Wide, lhs, Right::Reg(rhs)),
        LSub { lhs, rhs, .. } => (Subtract, Wide, lhs, Right::Reg(rhs)),
        LMul { lhs, rhs, .. } => (Multiply, Wide, lhs, Right::Reg(rhs)),
        LShl { lhs, rhs, .. } => (ShiftLeft, Wide, lhs, Right::Reg(rhs)),
        LShr { lhs, rhs, .. } => (ShiftRight, Wide, lhs, Right::Reg(rhs)),
        LUshr { lhs, rhs, .. } => (UnsignedShiftRight, Wide, lhs, Right::Reg(rhs)),
        LAddImm { lhs, imm, .. } => (Add, Wide, lhs, Right::Constant(imm)),
        LMulImm { lhs, imm, .. } => (Multiply, Wide, lhs, Right::Constant(imm)),
        LDivImm { lhs, imm, .. } => (Divide, Wide, lhs, Right::Constant(imm)),
        LRemImm { lhs, imm, .. } => (Remainder, Wide, lhs, Right::Constant(imm)),
        LShlImm { lhs, imm, .. } => (ShiftLeft, Wide, lhs, Right::Constant(imm)),
        LShrImm { lhs, imm, .. } => (ShiftRight, Wide, lhs, Right::Constant(imm)),
        LUshrImm { lhs, imm, .. } => (UnsignedShiftRight, Wide, lhs, Right::Constant(imm)),
        And { lhs, rhs, .. } => (Integer::And, Wide, lhs, Right::Reg(rhs)),
        AndImm { lhs, imm, .. } => (Integer::And, Wide, lhs, Right::Constant(imm)),
        Or { lhs, rhs, .. } => (Integer::Or, Wide, lhs, Right::Reg(rhs)),
        OrImm { lhs, imm, .. } => (Integer::Or, Wide, lhs, Right::Constant(imm)),
        Xor { lhs, rhs, .. } => (Integer::Xor, Wide, lhs, Right::Reg(rhs)),
        XorImm { lhs, imm, .. } => (Integer::Xor, Wide, lhs, Right::Constant(imm)),
        _ => return None,
    })
}
