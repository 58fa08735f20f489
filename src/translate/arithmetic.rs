//! Chooses the instructions for arithmetic, conversions and comparisons, with a constant built in where one can be.

use super::Translator;
use super::emit::Cursor;
use super::operands::{Operand, Place};
use crate::classfile::{Condition, Kind, Operator};
use crate::runtime::{Op, Reg};

impl Translator<'_> {
    pub fn arithmetic(&mut self, cursor: &Cursor, operator: Operator, kind: Kind) {
        use Operator::*;
        let commutes = matches!(operator, Add | Multiply | And | Or | Xor);
        let mut variable = self.peek(1);
        let mut constant = self.peek(0);
        if commutes && matches!(variable.place, Place::Const(_)) {
            std::mem::swap(&mut variable, &mut constant);
        }
        if let Place::Reg(lhs) = variable.place
            && with_constant(operator, kind, lhs, lhs, constant).is_some()
        {
            let dst = self.destination(cursor, 2);
            self.stack.truncate(self.stack.len() - 2);
            self.emit(with_constant(operator, kind, dst, lhs, constant).expect("it was tried above"));
            self.push_result(dst, kind);
        } else {
            self.compute(cursor, kind, |dst, [lhs, rhs]| with_registers(operator, kind, dst, lhs, rhs));
        }
    }

    pub fn negate(&mut self, cursor: &Cursor, kind: Kind) {
        self.compute(cursor, kind, |dst, [lhs]| match kind {
            Kind::Int => Op::IMulImm { dst, lhs, imm: -1 },
            Kind::Long => Op::LMulImm { dst, lhs, imm: -1 },
            Kind::Float => Op::XorImm { dst, lhs, imm: 1 << 31 },
            _ => Op::XorImm { dst, lhs, imm: i64::MIN },
        });
    }

    pub fn convert(&mut self, cursor: &Cursor, from: Kind, to: Kind) {
        use Kind::*;
        match (from, to, self.peek(0).integer()) {
            (Int, Long, Some(value)) => self.replace_top(Operand::constant(value, Long)),
            // An int is the low half of its register.
            (Long, Int, _) => self.replace_top(Operand { kind: Int, ..self.peek(0) }),
            _ => self.compute(cursor, to, |dst, [src]| match (from, to) {
                (_, Byte) => Op::I2B { dst, src },
                (_, Char) => Op::AndImm { dst, lhs: src, imm: 0xFFFF },
                (_, Short) => Op::I2S { dst, src },
                (Int, Long) => Op::I2L { dst, src },
                (Int, Float) => Op::I2F { dst, src },
                (Int, _) => Op::I2D { dst, src },
                (Long, Float) => Op::L2F { dst, src },
                (Long, _) => Op::L2D { dst, src },
                (Float, Int) => Op::F2I { dst, src },
                (Float, Long) => Op::F2L { dst, src },
                (Float, _) => Op::F2D { dst, src },
                (_, Int) => Op::D2I { dst, src },
                (_, Long) => Op::D2L { dst, src },
                _ => Op::D2F { dst, src },
            }),
        }
    }

    pub fn replace_top(&mut self, operand: Operand) {
        self.pop();
        self.stack.push(operand);
    }

    /// Compares the two ints, references or longs on top, and branches to the block's first successor.
    pub fn branch(&mut self, cursor: &Cursor, condition: Condition, kind: Kind) {
        use Condition::*;
        let jump = cursor.successor(0);
        let is_long = kind == Kind::Long;
        self.move_all_home(2);
        // `x > 3` is `x >= 4`, which saves instructions for the other two conditions.
        let bias = i64::from(matches!(condition, Greater | LessOrEqual));
        let max = if is_long { i64::MAX } else { i32::MAX.into() };
        if let Some(constant) = self.peek(0).integer()
            && constant <= max - bias
        {
            let imm = constant + bias;
            self.pop();
            return self.perform(|[lhs]| match (condition, is_long) {
                (Equal, false) => Op::IfEqImm { lhs, jump, imm: imm as i32 },
                (NotEqual, false) => Op::IfNeImm { lhs, jump, imm: imm as i32 },
                (Less | LessOrEqual, false) => Op::IfLtImm { lhs, jump, imm: imm as i32 },
                (Greater | GreaterOrEqual, false) => Op::IfGeImm { lhs, jump, imm: imm as i32 },
                (Equal, true) => Op::IfLEqImm { lhs, jump, imm },
                (NotEqual, true) => Op::IfLNeImm { lhs, jump, imm },
                (Less | LessOrEqual, true) => Op::IfLLtImm { lhs, jump, imm },
                (Greater | GreaterOrEqual, true) => Op::IfLGeImm { lhs, jump, imm },
            });
        }
        self.perform(|operands| {
            let [lhs, rhs] = ordered(condition, operands);
            match (condition, is_long) {
                (Equal, false) => Op::IfEq { lhs, rhs, jump },
                (NotEqual, false) => Op::IfNe { lhs, rhs, jump },
                (Less | Greater, false) => Op::IfLt { lhs, rhs, jump },
                (LessOrEqual | GreaterOrEqual, false) => Op::IfLe { lhs, rhs, jump },
                (Equal, true) => Op::IfLEq { lhs, rhs, jump },
                (NotEqual, true) => Op::IfLNe { lhs, rhs, jump },
                (Less | Greater, true) => Op::IfLLt { lhs, rhs, jump },
                (LessOrEqual | GreaterOrEqual, true) => Op::IfLLe { lhs, rhs, jump },
            }
        });
    }

    /// Emits `lcmp` or `dcmp` and the `if` after it as one instruction, if there is one.
    pub fn compare_and_branch(&mut self, cursor: &Cursor, kind: Kind, nan: i8, condition: Condition) -> bool {
        use Condition::*;
        if kind == Kind::Long {
            self.branch(cursor, condition, kind);
        } else if kind == Kind::Double && !matches!(condition, Equal | NotEqual) {
            let jump = cursor.successor(0);
            let jumps_on_nan = holds(condition, nan.into(), 0);
            self.move_all_home(2);
            self.perform(|operands| {
                let [lhs, rhs] = ordered(condition, operands);
                match (matches!(condition, Less | Greater), jumps_on_nan) {
                    (true, false) => Op::IfDLt { lhs, rhs, jump },
                    (false, false) => Op::IfDLe { lhs, rhs, jump },
                    (true, true) => Op::IfDNotLe { lhs: rhs, rhs: lhs, jump },
                    (false, true) => Op::IfDNotLt { lhs: rhs, rhs: lhs, jump },
                }
            });
        } else {
            return false;
        }
        true
    }
}

/// `a > b` is `b < a`.
fn ordered(condition: Condition, [lhs, rhs]: [Reg; 2]) -> [Reg; 2] {
    if matches!(condition, Condition::Greater | Condition::GreaterOrEqual) { [rhs, lhs] } else { [lhs, rhs] }
}

fn holds(condition: Condition, lhs: i64, rhs: i64) -> bool {
    match condition {
        Condition::Equal => lhs == rhs,
        Condition::NotEqual => lhs != rhs,
        Condition::Less => lhs < rhs,
        Condition::GreaterOrEqual => lhs >= rhs,
        Condition::Greater => lhs > rhs,
        Condition::LessOrEqual => lhs <= rhs,
    }
}

fn with_constant(operator: Operator, kind: Kind, dst: Reg, lhs: Reg, constant: Operand) -> Option<Op> {
    use {Kind::*, Operator::*};
    let imm = constant.integer()?;
    let int = imm as i32;
    let double = f64::from_bits(imm as u64);
    Some(match (operator, kind) {
        (Add, Int) => Op::IAddImm { dst, lhs, imm: int },
        (Subtract, Int) => Op::IAddImm { dst, lhs, imm: int.wrapping_neg() },
        (Multiply, Int) => Op::IMulImm { dst, lhs, imm: int },
        (Divide, Int) if imm > 0 => Op::IDivImm { dst, lhs, imm: int },
        (Remainder, Int) if imm > 0 => Op::IRemImm { dst, lhs, imm: int },
        (ShiftLeft, Int) => Op::IShlImm { dst, lhs, imm: int },
        (ShiftRight, Int) => Op::IShrImm { dst, lhs, imm: int },
        (UnsignedShiftRight, Int) => Op::IUshrImm { dst, lhs, imm: int },
        (Add, Long) => Op::LAddImm { dst, lhs, imm },
        (Subtract, Long) => Op::LAddImm { dst, lhs, imm: imm.wrapping_neg() },
        (Multiply, Long) => Op::LMulImm { dst, lhs, imm },
        (Divide, Long) if imm > 0 => Op::LDivImm { dst, lhs, imm },
        (Remainder, Long) if imm > 0 => Op::LRemImm { dst, lhs, imm },
        (ShiftLeft, Long) => Op::LShlImm { dst, lhs, imm },
        (ShiftRight, Long) => Op::LShrImm { dst, lhs, imm },
        (UnsignedShiftRight, Long) => Op::LUshrImm { dst, lhs, imm },
        (And, _) => Op::AndImm { dst, lhs, imm },
        (Or, _) => Op::OrImm { dst, lhs, imm },
        (Xor, _) => Op::XorImm { dst, lhs, imm },
        (Add, Double) => Op::DAddImm { dst, lhs, imm: double },
        (Subtract, Double) => Op::DAddImm { dst, lhs, imm: -double },
        (Multiply, Double) => Op::DMulImm { dst, lhs, imm: double },
        (Divide, Double) => Op::DDivImm { dst, lhs, imm: double },
        _ => return None,
    })
}

fn with_registers(operator: Operator, kind: Kind, dst: Reg, lhs: Reg, rhs: Reg) -> Op {
    use {Kind::*, Operator::*};
    match (operator, kind) {
        (Add, Int) => Op::IAdd { dst, lhs, rhs },
        (Add, Long) => Op::LAdd { dst, lhs, rhs },
        (Add, Float) => Op::FAdd { dst, lhs, rhs },
        (Add, _) => Op::DAdd { dst, lhs, rhs },
        (Subtract, Int) => Op::ISub { dst, lhs, rhs },
        (Subtract, Long) => Op::LSub { dst, lhs, rhs },
        (Subtract, Float) => Op::FSub { dst, lhs, rhs },
        (Subtract, _) => Op::DSub { dst, lhs, rhs },
        (Multiply, Int) => Op::IMul { dst, lhs, rhs },
        (Multiply, Long) => Op::LMul { dst, lhs, rhs },
        (Multiply, Float) => Op::FMul { dst, lhs, rhs },
        (Multiply, _) => Op::DMul { dst, lhs, rhs },
        (Divide, Int) => Op::IDiv { dst, lhs, rhs },
        (Divide, Long) => Op::LDiv { dst, lhs, rhs },
        (Divide, Float) => Op::FDiv { dst, lhs, rhs },
        (Divide, _) => Op::DDiv { dst, lhs, rhs },
        (Remainder, Int) => Op::IRem { dst, lhs, rhs },
        (Remainder, Long) => Op::LRem { dst, lhs, rhs },
        (Remainder, Float) => Op::FRem { dst, lhs, rhs },
        (Remainder, _) => Op::DRem { dst, lhs, rhs },
        (ShiftLeft, Int) => Op::IShl { dst, lhs, rhs },
        (ShiftLeft, _) => Op::LShl { dst, lhs, rhs },
        (ShiftRight, Int) => Op::IShr { dst, lhs, rhs },
        (ShiftRight, _) => Op::LShr { dst, lhs, rhs },
        (UnsignedShiftRight, Int) => Op::IUshr { dst, lhs, rhs },
        (UnsignedShiftRight, _) => Op::LUshr { dst, lhs, rhs },
        (And, _) => Op::And { dst, lhs, rhs },
        (Or, _) => Op::Or { dst, lhs, rhs },
        (Xor, _) => Op::Xor { dst, lhs, rhs },
    }
}
