//! One line for each instruction: the template that it becomes. Compare `interp/run.rs`.

use super::Compiler;
use super::cache::PointKind;
use super::machine::Condition::*;
use super::machine::Integer::{Add, Divide, Multiply, Remainder, ShiftLeft, ShiftRight, Subtract, UnsignedShiftRight};
use super::machine::Size::{Narrow, Wide};
use super::machine::Width::{I8, I16, I32, U16, U32, U64};
use super::machine::{Assembler, Bank, Float, Integer};
use crate::code::Op::{self, *};
use crate::code::{Reg, Role};
use crate::heap::LENGTH;

impl Compiler<'_> {
    /// # Safety
    /// `op` must be the current instruction, whose link keeps alive what it points to.
    #[expect(unsafe_op_in_unsafe_fn, reason = "some arms follow a pointer of the instruction")]
    pub unsafe fn lower(&mut self, op: Op) {
        let c = self;
        match op {
            Move { dst, src } => c.copy(dst, src),
            Const { dst, bits } => c.constant(dst, bits as i64),

            IAdd { dst, lhs, rhs } => c.integer(Add, Narrow, dst, lhs, rhs),
            ISub { dst, lhs, rhs } => c.integer(Subtract, Narrow, dst, lhs, rhs),
            IMul { dst, lhs, rhs } => c.integer(Multiply, Narrow, dst, lhs, rhs),
            IDiv { lhs, rhs, .. } => c.divide(Divide, Narrow, lhs, rhs),
            IRem { lhs, rhs, .. } => c.divide(Remainder, Narrow, lhs, rhs),
            IShl { dst, lhs, rhs } => c.integer(ShiftLeft, Narrow, dst, lhs, rhs),
            IShr { dst, lhs, rhs } => c.integer(ShiftRight, Narrow, dst, lhs, rhs),
            IUshr { dst, lhs, rhs } => c.integer(UnsignedShiftRight, Narrow, dst, lhs, rhs),
            IAddImm { dst, lhs, imm } => c.with_constant(Add, Narrow, dst, lhs, imm),
            IMulImm { dst, lhs, imm } => c.with_constant(Multiply, Narrow, dst, lhs, imm),
            IDivImm { dst, lhs, imm } => c.with_constant(Divide, Narrow, dst, lhs, imm),
            IRemImm { dst, lhs, imm } => c.with_constant(Remainder, Narrow, dst, lhs, imm),
            IShlImm { dst, lhs, imm } => c.with_constant(ShiftLeft, Narrow, dst, lhs, imm),
            IShrImm { dst, lhs, imm } => c.with_constant(ShiftRight, Narrow, dst, lhs, imm),
            IUshrImm { dst, lhs, imm } => c.with_constant(UnsignedShiftRight, Narrow, dst, lhs, imm),
            LAdd { dst, lhs, rhs } => c.integer(Add, Wide, dst, lhs, rhs),
            LSub { dst, lhs, rhs } => c.integer(Subtract, Wide, dst, lhs, rhs),
            LMul { dst, lhs, rhs } => c.integer(Multiply, Wide, dst, lhs, rhs),
            LDiv { lhs, rhs, .. } => c.divide(Divide, Wide, lhs, rhs),
            LRem { lhs, rhs, .. } => c.divide(Remainder, Wide, lhs, rhs),
            LShl { dst, lhs, rhs } => c.integer(ShiftLeft, Wide, dst, lhs, rhs),
            LShr { dst, lhs, rhs } => c.integer(ShiftRight, Wide, dst, lhs, rhs),
            LUshr { dst, lhs, rhs } => c.integer(UnsignedShiftRight, Wide, dst, lhs, rhs),
            LAddImm { dst, lhs, imm } => c.with_constant(Add, Wide, dst, lhs, imm),
            LMulImm { dst, lhs, imm } => c.with_constant(Multiply, Wide, dst, lhs, imm),
            LDivImm { dst, lhs, imm } => c.with_constant(Divide, Wide, dst, lhs, imm),
            LRemImm { dst, lhs, imm } => c.with_constant(Remainder, Wide, dst, lhs, imm),
            LShlImm { dst, lhs, imm } => c.with_constant(ShiftLeft, Wide, dst, lhs, imm),
            LShrImm { dst, lhs, imm } => c.with_constant(ShiftRight, Wide, dst, lhs, imm),
            LUshrImm { dst, lhs, imm } => c.with_constant(UnsignedShiftRight, Wide, dst, lhs, imm),
            And { dst, lhs, rhs } => c.integer(Integer::And, Wide, dst, lhs, rhs),
            AndImm { dst, lhs, imm } => c.with_constant(Integer::And, Wide, dst, lhs, imm),
            Or { dst, lhs, rhs } => c.integer(Integer::Or, Wide, dst, lhs, rhs),
            OrImm { dst, lhs, imm } => c.with_constant(Integer::Or, Wide, dst, lhs, imm),
            Xor { dst, lhs, rhs } => c.integer(Integer::Xor, Wide, dst, lhs, rhs),
            XorImm { dst, lhs, imm } => c.with_constant(Integer::Xor, Wide, dst, lhs, imm),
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
            IfEq { lhs, rhs, .. } => c.compare(Narrow, lhs, rhs).branch(Equal),
            IfNe { lhs, rhs, .. } => c.compare(Narrow, lhs, rhs).branch(NotEqual),
            IfLt { lhs, rhs, .. } => c.compare(Narrow, lhs, rhs).branch(Less),
            IfLe { lhs, rhs, .. } => c.compare(Narrow, lhs, rhs).branch(LessOrEqual),
            IfEqImm { lhs, imm, .. } => c.compare_constant(Narrow, lhs, imm).branch(Equal),
            IfNeImm { lhs, imm, .. } => c.compare_constant(Narrow, lhs, imm).branch(NotEqual),
            IfLtImm { lhs, imm, .. } => c.compare_constant(Narrow, lhs, imm).branch(Less),
            IfGeImm { lhs, imm, .. } => c.compare_constant(Narrow, lhs, imm).branch(GreaterOrEqual),
            IfLEq { lhs, rhs, .. } => c.compare(Wide, lhs, rhs).branch(Equal),
            IfLNe { lhs, rhs, .. } => c.compare(Wide, lhs, rhs).branch(NotEqual),
            IfLLt { lhs, rhs, .. } => c.compare(Wide, lhs, rhs).branch(Less),
            IfLLe { lhs, rhs, .. } => c.compare(Wide, lhs, rhs).branch(LessOrEqual),
            IfLEqImm { lhs, imm, .. } => c.compare_constant(Wide, lhs, imm).branch(Equal),
            IfLNeImm { lhs, imm, .. } => c.compare_constant(Wide, lhs, imm).branch(NotEqual),
            IfLLtImm { lhs, imm, .. } => c.compare_constant(Wide, lhs, imm).branch(Less),
            IfLGeImm { lhs, imm, .. } => c.compare_constant(Wide, lhs, imm).branch(GreaterOrEqual),
            IfDLt { lhs, rhs, .. } => c.compare_floats(Wide, lhs, rhs).branch(FloatLess),
            IfDLe { lhs, rhs, .. } => c.compare_floats(Wide, lhs, rhs).branch(FloatLessOrEqual),
            IfDNotLt { lhs, rhs, .. } => c.compare_floats(Wide, lhs, rhs).branch(FloatNotLess),
            IfDNotLe { lhs, rhs, .. } => c.compare_floats(Wide, lhs, rhs).branch(FloatNotLessOrEqual),
            IfClassIsNot { object, class, .. } => {
                let object = c.read(object);
                c.compare_class(object, class);
                c.branch(NotEqual);
            }
            Switch { key, table } => c.switch(key, c.code.switch_table(table)),

            GetFieldByte { dst, object, offset } => c.get_field(I8, dst, object, offset),
            GetFieldChar { dst, object, offset } => c.get_field(U16, dst, object, offset),
            GetFieldShort { dst, object, offset } => c.get_field(I16, dst, object, offset),
            GetField32 { dst, object, offset } => c.get_field(U32, dst, object, offset),
            GetField64 { dst, object, offset } => c.get_field(U64, dst, object, offset),
            PutField8 { object, src, offset } => c.put_field(I8, object, src, offset),
            PutField16 { object, src, offset } => c.put_field(U16, object, src, offset),
            PutField32 { object, src, offset } | PutFieldRef { object, src, offset } => {
                c.put_field(U32, object, src, offset)
            }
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
            CheckCast { object, class, .. } => c.check_cast(object, &*class.0.cast()),
            InstanceOf { object, class, .. } => c.instance_of(object, &*class.0.cast()),
            MonitorEnter { object } => c.monitor(object, true),
            MonitorExit { object } => c.monitor(object, false),

            InvokeStatic { method, .. } => c.call_direct(&*method.0.cast()),
            InvokeSpecial { first, method, .. } => {
                c.non_null(first);
                c.call_direct(&*method.0.cast());
            }
            InvokeVirtual { site, .. } => c.call_virtual(&*site.0.cast()),
            InvokeLeaf { base, first, method, .. } => c.call_leaf(&*method.0.cast(), base, first),
            InvokeHandle { .. } if c.graph.nodes[c.index].always_stops() => c.stop(PointKind::Stop),
            InvokeHandle { base, first, site, .. } => c.call_handle(&*site.0.cast(), first, base),
            TryLeaf => c.leaf_or_body(),
            Return { src } => c.return_value(src),
            ReturnVoid => c.asm.return_to_caller(),

            CharAt { dst, string, index, .. } => c.char_at(dst, string, index),
            StringLength { dst, string } => c.string_length(dst, string),
            IMin { dst, lhs, rhs } => c.choose(Less, dst, lhs, rhs),
            IMax { dst, lhs, rhs } => c.choose(Greater, dst, lhs, rhs),
            IAbs { dst, src } => c.absolute(dst, src),
            DSqrt { dst, src } => {
                let source = c.read_in(Bank::Float, src);
                let result = c.write_in(Bank::Float, dst);
                c.asm.square_root(result, source);
            }

            Unlinked { dst, first, role: Role::TypeTest, .. } => c.unlinked_type_test(dst, first),
            Unlinked { .. } => c.stop(PointKind::Unlinked),
            NewMultiArray { .. } | Throw { .. } | Native | Step { .. } | Leave => c.stop(PointKind::Stop),
        }
    }

    fn copy(&mut self, dst: Reg, src: Reg) {
        let source = self.read_any(src);
        let result = self.write_in(source.bank(), dst);
        self.asm.copy(result, source);
    }

    fn constant(&mut self, dst: Reg, bits: i64) {
        let result = self.write_any(dst);
        self.asm.constant(result, bits);
    }

    fn stop(&mut self, kind: PointKind) {
        self.asm.call(self.exit_routine);
        self.points.push(self.point(kind, self.held.dirty));
    }

    /// A cast or `instanceof` stays unlinked for as long as it sees only null.
    fn unlinked_type_test(&mut self, dst: Reg, object: Reg) {
        self.compare_constant(Narrow, object, 0);
        let link = self.exit(PointKind::Unlinked, None);
        self.asm.jump_if(NotEqual, link);
        self.constant(dst, 0);
    }
}
