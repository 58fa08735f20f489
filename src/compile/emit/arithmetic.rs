//! The templates for arithmetic.

use super::Emitter;
use super::assembler::{Assembler, Bank, FLOAT_TEMP, Hard, Operand, Place, SPARE, TEMP, When};
use crate::classfile::Kind;
use crate::compile::ir::Integer::{self, *};
use crate::compile::ir::Size::{self, Narrow, Wide};
use crate::compile::ir::{Condition, Float, Operation, Unary, Width};
use crate::compile::run::Assist;

impl Emitter<'_> {
    pub fn integer(&mut self, operator: Integer, size: Size) {
        let left = self.read(0);
        let constant = self.graph.integer(self.input(1), size);
        match (operator, constant) {
            (Divide | Remainder, None | Some(..=0)) => self.divide(operator, size, left),
            (MultiplyHigh, _) | (_, None) => {
                let right = self.read(1);
                let result = self.write();
                self.asm.integer(operator, size, result, left, right);
            }
            (_, Some(constant)) => {
                let result = self.write();
                match operator {
                    Multiply => self.multiply(size, result, left, constant),
                    Divide | Remainder => self.divide_by(operator, size, result, left, constant),
                    And if constant >> 32 == 0 => self.asm.integer(And, Narrow, result, left, constant),
                    _ => self.asm.integer(operator, size, result, left, constant),
                }
            }
        }
    }

    /// Strength reduction: a shift, with perhaps a subtraction, is quicker than a multiplication.
    fn multiply(&mut self, size: Size, result: Hard, left: Hard, factor: i64) {
        let logarithm = |value: i64| (value > 1 && value.count_ones() == 1).then(|| i64::from(value.ilog2()));
        if let Some(count) = logarithm(factor) {
            self.asm.integer(ShiftLeft, size, result, left, count);
        } else if let (3 | 5 | 9, Some(count)) = (factor, logarithm(factor.wrapping_sub(1))) {
            self.asm.address(result, Place { base: left, index: Some((left, count as u8)), offset: 0 });
            if size == Narrow {
                self.asm.extend(Width::U32, result, result);
            }
        } else if let Some(count) = logarithm(factor.wrapping_add(1)) {
            self.asm.integer(ShiftLeft, size, TEMP, left, count);
            self.asm.integer(Subtract, size, TEMP, TEMP, left);
            self.asm.copy(result, TEMP);
        } else {
            self.asm.integer(Multiply, size, result, left, factor);
        }
    }

    /// Divides by a positive constant, by multiplying with its reciprocal in fixed point (Granlund and Montgomery).
    /// That rounds down, so a negative dividend's quotient is one too low.
    fn divide_by(&mut self, operator: Integer, size: Size, result: Hard, left: Hard, divisor: i64) {
        let bits = if size == Narrow { 32 } else { 64 };
        let asm = &mut self.asm;
        let log = (divisor as u64).next_power_of_two().ilog2().max(1);
        let reciprocal = ((1_u128 << (bits - 1 + log)) / divisor as u128 + 1) as i64;
        if divisor == 1 {
            asm.extend(if size == Narrow { Width::U32 } else { Width::U64 }, TEMP, left);
        } else {
            if size == Narrow {
                asm.extend(Width::I32, TEMP, left);
                asm.integer(Multiply, Wide, TEMP, TEMP, reciprocal);
                asm.integer(ShiftRight, Wide, TEMP, TEMP, i64::from(31 + log));
            } else {
                // The reciprocal has 64 bits and so reads as negative, which adding the dividend makes up for.
                asm.integer(MultiplyHigh, Wide, TEMP, left, reciprocal);
                asm.integer(Add, Wide, TEMP, TEMP, left);
                asm.integer(ShiftRight, Wide, TEMP, TEMP, i64::from(log - 1));
            }
            asm.integer(ShiftRight, size, SPARE, left, i64::from(bits - 1));
            asm.integer(Subtract, size, TEMP, TEMP, SPARE);
        }
        if operator == Divide {
            return asm.copy(result, TEMP);
        }
        asm.integer(Multiply, size, TEMP, TEMP, divisor);
        asm.integer(Subtract, size, result, left, TEMP);
    }

    /// The processor may trap on a divisor of -1.
    fn divide(&mut self, operator: Integer, size: Size, left: Hard) {
        let right = self.read(1);
        let done = self.asm.label();
        let by_minus_one = self.out_of_line(move |e| {
            e.asm.integer(Multiply, size, TEMP, left, if operator == Divide { -1 } else { 0 });
            e.asm.jump(done);
        });
        self.asm.compare(size, right, -1);
        self.asm.jump_if(When::Equal, by_minus_one);
        self.asm.integer(operator, size, TEMP, left, right);
        self.asm.bind(done);
        self.write_from(TEMP);
    }

    pub fn float(&mut self, operator: Float, size: Size) {
        let left = self.read_in(Bank::Float, 0);
        let right = self.read_in(Bank::Float, 1);
        if operator == Float::Remainder {
            return self.float_remainder(size, left, right);
        }
        let result = self.write_in(Bank::Float);
        self.asm.float(operator, size, result, left, right);
    }

    /// Guesses the whole quotient, and takes that many divisors away, with one rounding. What is left is the remainder if it
    /// has the dividend's sign and is smaller than the divisor. Else the assist works it out.
    fn float_remainder(&mut self, size: Size, dividend: Hard, divisor: Hard) {
        let quotient = self.borrow_in(Bank::General);
        let rest = self.borrow_in(Bank::Float);
        let done = self.asm.label();
        let assist = self.assist(Assist::Remainder(size), &[dividend, divisor], done);
        let asm = &mut self.asm;
        if !super::has_instruction(Operation::FusedMultiplyAdd(size)) {
            asm.jump(assist);
        }
        asm.float(Float::Divide, size, rest, dividend, divisor);
        asm.convert((quotient, Wide), (rest, size));
        asm.integer(Multiply, Wide, quotient, quotient, -1);
        asm.convert((FLOAT_TEMP, size), (quotient, Wide));
        asm.copy(rest, dividend);
        asm.fused_multiply_add(size, rest, FLOAT_TEMP, divisor);
        // Without their signs, floating-point numbers are in the order of their bits, with NaN last.
        for (magnitude, number) in [(TEMP, rest), (SPARE, divisor)] {
            asm.copy(magnitude, number);
            asm.integer(ShiftLeft, size, magnitude, magnitude, 1);
        }
        asm.compare(size, TEMP, SPARE);
        asm.jump_if(When::AboveOrEqual, assist);
        // With this way out, the processor need not wait for the division.
        asm.copy(TEMP, dividend);
        asm.compare(Wide, quotient, 0);
        asm.jump_if(When::Equal, done);
        asm.copy(SPARE, rest);
        asm.integer(Xor, size, TEMP, TEMP, SPARE);
        asm.compare(size, TEMP, 0);
        asm.jump_if(When::Less, assist);
        asm.copy(TEMP, rest);
        asm.bind(done);
        self.write_from(TEMP);
    }

    pub fn unary(&mut self, operator: Unary, size: Size) {
        let bank = if operator.is_floating() { Bank::Float } else { Bank::General };
        let source = self.read_in(bank, 0);
        let result = self.write_in(bank);
        self.asm.unary(operator, size, result, source);
    }

    pub fn fused_multiply_add(&mut self, size: Size) {
        let [left, right, term] = [0, 1, 2].map(|input| self.read_in(Bank::Float, input));
        self.asm.copy(FLOAT_TEMP, term);
        self.asm.fused_multiply_add(size, FLOAT_TEMP, left, right);
        self.write_from(FLOAT_TEMP);
    }

    pub fn extend(&mut self, width: Width) {
        let source = self.read(0);
        let result = self.write();
        self.asm.extend(width, result, source);
    }

    pub fn convert(&mut self, from: Kind, to: Kind) {
        let source = (self.read_in(Bank::of(from), 0), Size::of(from));
        if Bank::of(to) == Bank::Float {
            let result = self.write_in(Bank::Float);
            return self.asm.convert((result, Size::of(to)), source);
        }
        // The lowest integer may stand for NaN or an overflow, for which Java has other results.
        let done = self.asm.label();
        let assist = self.assist(Assist::ToInteger { from, to }, &[source.0], done);
        self.asm.convert((TEMP, Size::of(to)), source);
        self.asm.compare(Size::of(to), TEMP, if to == Kind::Int { i32::MIN.into() } else { i64::MIN });
        self.asm.jump_if(When::Equal, assist);
        self.asm.bind(done);
        self.write_from(TEMP);
    }

    /// The result is that of the last case which the comparison has found, or else 1.
    pub fn sign(&mut self, kind: Kind, nan: i8) {
        let left = self.read_in(Bank::of(kind), 0);
        let right = self.read_in(Bank::of(kind), 1);
        let cases: &[(When, i8)] = if kind == Kind::Long {
            self.asm.compare(Wide, left, right);
            &[(When::Equal, 0), (When::Less, -1)]
        } else {
            self.asm.compare_floats(Size::of(kind), left, right);
            &[(When::FloatLessOrEqual, 0), (When::FloatLess, -1), (When::Unordered, nan)]
        };
        let result = self.write();
        self.asm.constant(result, 1);
        for &(when, value) in cases {
            self.asm.constant(TEMP, value.into());
            self.asm.copy_if(when, result, TEMP);
        }
    }

    pub fn select(&mut self, condition: Condition, size: Size) {
        let compared = self.read_compared(condition, size);
        let if_so = self.read(2);
        let otherwise = self.read(3);
        let holds = self.compare(condition, size, compared);
        let result = self.write();
        if result == if_so {
            return self.asm.copy_if(holds.negated(), result, otherwise);
        }
        self.asm.copy(result, otherwise);
        self.asm.copy_if(holds, result, if_so);
    }

    /// A constant on the right needs no register, unless it is floating point.
    pub fn read_compared(&mut self, condition: Condition, size: Size) -> (Operand, Operand) {
        let constants = [0, 1].map(|input| self.graph.integer(self.input(input), size));
        match (condition, constants) {
            _ if condition.is_floating() => (self.read_in(Bank::Float, 0).into(), self.read_in(Bank::Float, 1).into()),
            (_, [_, Some(right)]) => (self.read(0).into(), right.into()),
            (Condition::Less, [Some(left), _]) => (left.into(), self.read(1).into()),
            _ => (self.read(0).into(), self.read(1).into()),
        }
    }

    /// Returns when the condition holds.
    pub fn compare(&mut self, condition: Condition, size: Size, compared: (Operand, Operand)) -> When {
        match compared {
            (Operand::Hard(left), Operand::Hard(right)) if condition.is_floating() => {
                self.asm.compare_floats(size, left, right)
            }
            (Operand::Hard(left), right) => self.asm.compare(size, left, right),
            (left, Operand::Hard(right)) => {
                self.asm.compare(size, right, left);
                return When::Greater;
            }
            _ => unreachable!("one side is in a register"),
        }
        match condition {
            Condition::Equal => When::Equal,
            Condition::Less => When::Less,
            Condition::Below => When::Below,
            Condition::FloatLess => When::FloatLess,
            Condition::FloatLessOrEqual => When::FloatLessOrEqual,
        }
    }
}
