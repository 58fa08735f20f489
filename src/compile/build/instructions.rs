//! One line for each instruction: the nodes that it is made of. Compare `interp/run.rs`.
#![expect(unsafe_op_in_unsafe_fn, reason = "some arms follow a pointer of the instruction")]

use super::{Builder, Outcome};
use crate::classfile::Kind;
use crate::compile::ir::Condition::{Equal, FloatLess, FloatLessOrEqual, Less};
use crate::compile::ir::Integer::{
    Add, Divide, Multiply, Remainder, ShiftLeft, ShiftRight, Subtract, UnsignedShiftRight,
};
use crate::compile::ir::Size::{Narrow, Wide};
use crate::compile::ir::{Condition, Float, Integer, Operation, Reason, Size, Test, Value, Width};
use crate::heap::{ClassId, Slot};
use crate::runtime::Op::{self, *};
use crate::runtime::{Reg, Role};

/// What a branch tests, and for which outcome it jumps.
pub struct Comparison {
    pub test: Test,
    pub inputs: [Value; 2],
    pub jumps_if: bool,
}

/// An instruction's right operand.
trait Operand {
    fn value(self, builder: &mut Builder) -> Value;
}

impl Operand for Reg {
    fn value(self, builder: &mut Builder) -> Value {
        builder.get(self)
    }
}

impl<T: Into<Slot>> Operand for T {
    fn value(self, builder: &mut Builder) -> Value {
        builder.graph.constant(self)
    }
}

impl Builder<'_> {
    /// Builds the current instruction. Returns whether the path simply goes on to the next.
    pub fn instruction(&mut self) -> bool {
        let op = self.frame.code.op(self.frame.index);
        // SAFETY: it is the current instruction.
        let result = unsafe { self.result_of(op) };
        if let (Some(value), Some(dst)) = (result, op.operands().result) {
            self.set(dst, value);
        }
        result.is_some()
    }

    /// None if the instruction has seen to it itself where the path goes on.
    ///
    /// # Safety
    /// `op` must be an instruction of the frame's method, whose resolution keeps alive what it points to.
    unsafe fn result_of(&mut self, op: Op) -> Option<Value> {
        let b = self;
        Some(match op {
            Move { src, .. } => b.get(src),
            Const { dst, bits } if b.holds_reference(dst, b.frame.index + 1) => b.graph.object(Slot(bits).get()),
            Const { bits, .. } => b.graph.constant(bits),

            IAdd { lhs, rhs, .. } => b.arithmetic(Add, Narrow, lhs, rhs),
            ISub { lhs, rhs, .. } => b.arithmetic(Subtract, Narrow, lhs, rhs),
            IMul { lhs, rhs, .. } => b.arithmetic(Multiply, Narrow, lhs, rhs),
            IDiv { lhs, rhs, .. } => b.arithmetic(Divide, Narrow, lhs, rhs),
            IRem { lhs, rhs, .. } => b.arithmetic(Remainder, Narrow, lhs, rhs),
            IShl { lhs, rhs, .. } => b.arithmetic(ShiftLeft, Narrow, lhs, rhs),
            IShr { lhs, rhs, .. } => b.arithmetic(ShiftRight, Narrow, lhs, rhs),
            IUshr { lhs, rhs, .. } => b.arithmetic(UnsignedShiftRight, Narrow, lhs, rhs),
            IAddImm { lhs, imm, .. } => b.arithmetic(Add, Narrow, lhs, imm),
            IMulImm { lhs, imm, .. } => b.arithmetic(Multiply, Narrow, lhs, imm),
            IDivImm { lhs, imm, .. } => b.arithmetic(Divide, Narrow, lhs, imm),
            IRemImm { lhs, imm, .. } => b.arithmetic(Remainder, Narrow, lhs, imm),
            IShlImm { lhs, imm, .. } => b.arithmetic(ShiftLeft, Narrow, lhs, imm),
            IShrImm { lhs, imm, .. } => b.arithmetic(ShiftRight, Narrow, lhs, imm),
            IUshrImm { lhs, imm, .. } => b.arithmetic(UnsignedShiftRight, Narrow, lhs, imm),
            LAdd { lhs, rhs, .. } => b.arithmetic(Add, Wide, lhs, rhs),
            LSub { lhs, rhs, .. } => b.arithmetic(Subtract, Wide, lhs, rhs),
            LMul { lhs, rhs, .. } => b.arithmetic(Multiply, Wide, lhs, rhs),
            LDiv { lhs, rhs, .. } => b.arithmetic(Divide, Wide, lhs, rhs),
            LRem { lhs, rhs, .. } => b.arithmetic(Remainder, Wide, lhs, rhs),
            LShl { lhs, rhs, .. } => b.arithmetic(ShiftLeft, Wide, lhs, rhs),
            LShr { lhs, rhs, .. } => b.arithmetic(ShiftRight, Wide, lhs, rhs),
            LUshr { lhs, rhs, .. } => b.arithmetic(UnsignedShiftRight, Wide, lhs, rhs),
            LAddImm { lhs, imm, .. } => b.arithmetic(Add, Wide, lhs, imm),
            LMulImm { lhs, imm, .. } => b.arithmetic(Multiply, Wide, lhs, imm),
            LDivImm { lhs, imm, .. } => b.arithmetic(Divide, Wide, lhs, imm),
            LRemImm { lhs, imm, .. } => b.arithmetic(Remainder, Wide, lhs, imm),
            LShlImm { lhs, imm, .. } => b.arithmetic(ShiftLeft, Wide, lhs, imm),
            LShrImm { lhs, imm, .. } => b.arithmetic(ShiftRight, Wide, lhs, imm),
            LUshrImm { lhs, imm, .. } => b.arithmetic(UnsignedShiftRight, Wide, lhs, imm),
            And { lhs, rhs, .. } => b.arithmetic(Integer::And, b.logic_size(), lhs, rhs),
            AndImm { lhs, imm, .. } => b.arithmetic(Integer::And, b.logic_size(), lhs, imm),
            Or { lhs, rhs, .. } => b.arithmetic(Integer::Or, b.logic_size(), lhs, rhs),
            OrImm { lhs, imm, .. } => b.arithmetic(Integer::Or, b.logic_size(), lhs, imm),
            Xor { lhs, rhs, .. } => b.arithmetic(Integer::Xor, b.logic_size(), lhs, rhs),
            XorImm { lhs, imm, .. } => b.arithmetic(Integer::Xor, b.logic_size(), lhs, imm),
            LCmp { lhs, rhs, .. } => b.binary(Operation::Sign { kind: Kind::Long, nan: 0 }, lhs, rhs),

            FAdd { lhs, rhs, .. } => b.binary(Operation::Float(Float::Add, Narrow), lhs, rhs),
            FSub { lhs, rhs, .. } => b.binary(Operation::Float(Float::Subtract, Narrow), lhs, rhs),
            FMul { lhs, rhs, .. } => b.binary(Operation::Float(Float::Multiply, Narrow), lhs, rhs),
            FDiv { lhs, rhs, .. } => b.binary(Operation::Float(Float::Divide, Narrow), lhs, rhs),
            FRem { lhs, rhs, .. } => b.binary(Operation::Float(Float::Remainder, Narrow), lhs, rhs),
            FCmp { nan, lhs, rhs, .. } => b.binary(Operation::Sign { kind: Kind::Float, nan }, lhs, rhs),
            DAdd { lhs, rhs, .. } => b.binary(Operation::Float(Float::Add, Wide), lhs, rhs),
            DSub { lhs, rhs, .. } => b.binary(Operation::Float(Float::Subtract, Wide), lhs, rhs),
            DMul { lhs, rhs, .. } => b.binary(Operation::Float(Float::Multiply, Wide), lhs, rhs),
            DDiv { lhs, rhs, .. } => b.binary(Operation::Float(Float::Divide, Wide), lhs, rhs),
            DRem { lhs, rhs, .. } => b.binary(Operation::Float(Float::Remainder, Wide), lhs, rhs),
            DCmp { nan, lhs, rhs, .. } => b.binary(Operation::Sign { kind: Kind::Double, nan }, lhs, rhs),
            DAddImm { lhs, imm, .. } => b.binary(Operation::Float(Float::Add, Wide), lhs, imm),
            DMulImm { lhs, imm, .. } => b.binary(Operation::Float(Float::Multiply, Wide), lhs, imm),
            DDivImm { lhs, imm, .. } => b.binary(Operation::Float(Float::Divide, Wide), lhs, imm),

            I2B { src, .. } => b.add(Operation::Extend(Width::I8), &[b.get(src)]),
            I2S { src, .. } => b.add(Operation::Extend(Width::I16), &[b.get(src)]),
            I2L { src, .. } => b.add(Operation::Extend(Width::I32), &[b.get(src)]),
            I2F { src, .. } => b.convert(Kind::Int, Kind::Float, src),
            I2D { src, .. } => b.convert(Kind::Int, Kind::Double, src),
            L2F { src, .. } => b.convert(Kind::Long, Kind::Float, src),
            L2D { src, .. } => b.convert(Kind::Long, Kind::Double, src),
            F2I { src, .. } => b.convert(Kind::Float, Kind::Int, src),
            F2L { src, .. } => b.convert(Kind::Float, Kind::Long, src),
            F2D { src, .. } => b.convert(Kind::Float, Kind::Double, src),
            D2I { src, .. } => b.convert(Kind::Double, Kind::Int, src),
            D2L { src, .. } => b.convert(Kind::Double, Kind::Long, src),
            D2F { src, .. } => b.convert(Kind::Double, Kind::Float, src),

            GetFieldByte { object, .. }
            | GetFieldChar { object, .. }
            | GetFieldShort { object, .. }
            | GetField32 { object, .. }
            | GetField64 { object, .. } => b.get_field(&b.named_field(), b.get(object)),
            PutField8 { object, src, .. }
            | PutField16 { object, src, .. }
            | PutField32 { object, src, .. }
            | PutField64 { object, src, .. }
            | PutFieldRef { object, src, .. } => b.put_field(&b.named_field(), b.get(object), b.get(src)),
            GetStatic { .. } => b.get_static(&b.named_field()),
            PutStatic { src, .. } => b.put_static(&b.named_field(), b.get(src)),

            LoadByte { array, index, .. }
            | LoadChar { array, index, .. }
            | LoadShort { array, index, .. }
            | Load32 { array, index, .. }
            | Load64 { array, index, .. } => b.load_element(b.get(array), b.get(index)),
            Store8 { array, index, src } => return b.store_byte(b.get(array), b.get(index), b.get(src)),
            Store16 { array, index, src }
            | Store32 { array, index, src }
            | Store64 { array, index, src }
            | StoreRef { array, index, src } => b.store_element(b.get(array), b.get(index), b.get(src)),
            ArrayLength { array, .. } => b.length(b.get(array)),

            New { class, bytes, .. } => b.add(Operation::New { class: ClassId(class), bytes }, &[]),
            NewArray { shift, length, class, .. } => b.new_array(ClassId(class), shift, b.get(length)),
            NewMultiArray { class, .. } => b.add(Operation::NewMultiArray(ClassId(class)), &b.arguments()),
            CheckCast { object, class, .. } => b.check_cast(b.get(object), class.get()),
            MonitorEnter { object } => b.monitor(Operation::MonitorEnter, b.get(object)),
            MonitorExit { object } => b.monitor(Operation::MonitorExit, b.get(object)),
            Unresolved { role: Role::TypeTest, first, .. } if !b.has_failed() => {
                // It stays unresolved for as long as it sees only null.
                b.guard(Test::EQUAL, &[b.get(first), Value::ZERO], true, Reason::Unseen);
                Value::ZERO
            }
            _ => return b.transfer_control(op),
        })
    }

    /// The instructions after which there may be several paths, or none.
    ///
    /// # Safety
    /// As for `result_of`.
    unsafe fn transfer_control(&mut self, op: Op) -> Option<Value> {
        let b = self;
        let mut outcomes = Vec::new();
        match op {
            InstanceOf { object, class, .. } => b.instance_of(b.get(object), class.get(), &mut outcomes),
            InvokeStatic { method, .. } | InvokeSpecial { method, .. } | InvokeLeaf { method, .. } => {
                b.call_direct(method.get(), &b.arguments(), &mut outcomes);
            }
            InvokeVirtual { site, .. } => b.call_virtual(site, &b.arguments(), &mut outcomes),
            InvokeHandle { site, .. } => b.call_handle(site.get(), b.arguments(), &mut outcomes),
            Unresolved { .. } => b.unresolved(&mut outcomes),

            Goto { .. } | Return { .. } | ReturnVoid => b.follow_jump(op),
            Switch { key, table } => b.switch(b.get(key), b.frame.code.clone().switch_table(table)),
            Throw { exception } => {
                let exception = b.non_null(b.get(exception));
                b.throw(exception);
            }
            _ => match b.comparison(op) {
                Some(comparison) => b.branch(comparison),
                None => unreachable!("{op:?} is never compiled"),
            },
        }
        b.go_on_with(&outcomes)
    }

    fn follow_jump(&mut self, op: Op) {
        let target = self.frame.code.targets(self.frame.index).next();
        match (op, target) {
            (_, Some(target)) => self.go_to(target),
            (Return { src }, _) => self.return_value(self.get(src)),
            _ => self.return_value(Value::ZERO),
        }
    }

    /// Takes each path on to the next instruction, with its result. If there is only one, that is left to the caller.
    pub fn go_on_with(&mut self, outcomes: &[Outcome]) -> Option<Value> {
        if let [only] = outcomes {
            self.open(only.block);
            return Some(only.value);
        }
        for outcome in outcomes {
            self.open(outcome.block);
            if let Some(dst) = self.frame.code.op(self.frame.index).operands().result {
                self.set(dst, outcome.value);
            }
            self.go_to(self.frame.index + 1);
        }
        None
    }

    /// None unless it is a branch.
    pub fn comparison(&mut self, op: Op) -> Option<Comparison> {
        let b = self;
        Some(match op {
            IfEq { lhs, rhs, .. } => b.jumps(true, Equal, Narrow, lhs, rhs),
            IfNe { lhs, rhs, .. } => b.jumps(false, Equal, Narrow, lhs, rhs),
            IfLt { lhs, rhs, .. } => b.jumps(true, Less, Narrow, lhs, rhs),
            IfLe { lhs, rhs, .. } => b.jumps(false, Less, Narrow, rhs, lhs),
            IfEqImm { lhs, imm, .. } => b.jumps(true, Equal, Narrow, lhs, imm),
            IfNeImm { lhs, imm, .. } => b.jumps(false, Equal, Narrow, lhs, imm),
            IfLtImm { lhs, imm, .. } => b.jumps(true, Less, Narrow, lhs, imm),
            IfGeImm { lhs, imm, .. } => b.jumps(false, Less, Narrow, lhs, imm),
            IfLEq { lhs, rhs, .. } => b.jumps(true, Equal, Wide, lhs, rhs),
            IfLNe { lhs, rhs, .. } => b.jumps(false, Equal, Wide, lhs, rhs),
            IfLLt { lhs, rhs, .. } => b.jumps(true, Less, Wide, lhs, rhs),
            IfLLe { lhs, rhs, .. } => b.jumps(false, Less, Wide, rhs, lhs),
            IfLEqImm { lhs, imm, .. } => b.jumps(true, Equal, Wide, lhs, imm),
            IfLNeImm { lhs, imm, .. } => b.jumps(false, Equal, Wide, lhs, imm),
            IfLLtImm { lhs, imm, .. } => b.jumps(true, Less, Wide, lhs, imm),
            IfLGeImm { lhs, imm, .. } => b.jumps(false, Less, Wide, lhs, imm),
            IfDLt { lhs, rhs, .. } => b.jumps(true, FloatLess, Wide, lhs, rhs),
            IfDLe { lhs, rhs, .. } => b.jumps(true, FloatLessOrEqual, Wide, lhs, rhs),
            IfDNotLt { lhs, rhs, .. } => b.jumps(false, FloatLess, Wide, lhs, rhs),
            IfDNotLe { lhs, rhs, .. } => b.jumps(false, FloatLessOrEqual, Wide, lhs, rhs),
            _ => return None,
        })
    }

    fn jumps(&mut self, jumps_if: bool, condition: Condition, size: Size, lhs: Reg, rhs: impl Operand) -> Comparison {
        Comparison { test: Test::Compare(condition, size), inputs: [self.get(lhs), rhs.value(self)], jumps_if }
    }

    fn binary(&mut self, operation: Operation, lhs: Reg, rhs: impl Operand) -> Value {
        let inputs = [self.get(lhs), rhs.value(self)];
        self.add(operation, &inputs)
    }

    fn arithmetic(&mut self, operator: Integer, size: Size, lhs: Reg, rhs: impl Operand) -> Value {
        let right = rhs.value(self);
        if matches!(operator, Divide | Remainder) {
            self.guard(Test::Compare(Equal, size), &[right, Value::ZERO], false, Reason::Check);
        }
        self.add(Operation::Integer(operator, size), &[self.get(lhs), right])
    }

    fn convert(&mut self, from: Kind, to: Kind, src: Reg) -> Value {
        self.add(Operation::Convert { from, to }, &[self.get(src)])
    }

    /// The loop has one `And` for ints and longs, and so on. The bytecode says which is meant.
    fn logic_size(&self) -> Size {
        match self.bytecode() {
            crate::classfile::Instruction::Arithmetic(_, kind) | crate::classfile::Instruction::Negate(kind) => {
                Size::of(kind)
            }
            _ => Narrow,
        }
    }
}
