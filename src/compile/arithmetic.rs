//! The templates for arithmetic that takes more than one instruction.

use super::Compiler;
use super::assembler::Condition::{self, *};
use super::assembler::Integer::{self, *};
use super::assembler::Size::{self, Narrow, Wide};
use super::assembler::{Assembler, Bank, FLOAT_TEMP, Float, Hard, Place, SPARE, TEMP, Width};
use super::lower::{IntegerForm, Right};
use crate::runtime::Reg;

impl Compiler<'_> {
    pub fn integer(&mut self, (operator, size, lhs, rhs): IntegerForm) {
        let left = self.read(lhs);
        let dst = self.graph.nodes[self.index].operands.result.expect("arithmetic has one");
        match rhs {
            Right::Reg(rhs) => {
                let right = self.read(rhs);
                let result = self.write(dst);
                self.asm.integer(operator, size, result, left, right);
            }
            Right::Constant(constant) => {
                let result = self.write(dst);
                self.with_constant(operator, size, result, left, constant);
            }
        }
    }

    pub fn with_constant(&mut self, operator: Integer, size: Size, result: Hard, left: Hard, constant: i64) {
        match operator {
            Multiply => self.multiply(size, result, left, constant),
            Divide | Remainder => self.divide_by(operator, size, result, left, constant),
            And if constant >> 32 == 0 => self.asm.integer(And, Narrow, result, left, constant),
            _ => self.asm.integer(operator, size, result, left, constant),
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

    /// The processor traps on a divisor of 0, and may on -1.
    pub fn divide(&mut self, operator: Integer, size: Size, lhs: Reg, rhs: Reg) {
        let left = self.read(lhs);
        let right = self.read(rhs);
        self.assisted(|c, assist, _| {
            c.asm.integer(Add, size, TEMP, right, 1);
            c.asm.compare(size, TEMP, 2);
            c.asm.jump_if(Below, assist);
            c.asm.integer(operator, size, TEMP, left, right);
        });
    }

    pub fn float(&mut self, operator: Float, size: Size, dst: Reg, lhs: Reg, rhs: Reg) {
        let left = self.read_in(Bank::Float, lhs);
        let right = self.read_in(Bank::Float, rhs);
        let result = self.write_in(Bank::Float, dst);
        self.asm.float(operator, size, result, left, right);
    }

    pub fn with_double(&mut self, operator: Float, dst: Reg, lhs: Reg, constant: f64) {
        let left = self.read_in(Bank::Float, lhs);
        let result = self.write_in(Bank::Float, dst);
        self.asm.constant(FLOAT_TEMP, constant.to_bits() as i64);
        self.asm.float(operator, Wide, result, left, FLOAT_TEMP);
    }

    pub fn extend(&mut self, width: Width, dst: Reg, src: Reg) {
        let source = self.read(src);
        let result = self.write(dst);
        self.asm.extend(width, result, source);
    }

    pub fn convert_to_float(&mut self, (dst, to): (Reg, Size), bank: Bank, (src, from): (Reg, Size)) {
        let source = self.read_in(bank, src);
        let result = self.write_in(Bank::Float, dst);
        self.asm.convert((result, to), (source, from));
    }

    /// The lowest integer may stand for NaN or an overflow, for which Java has other results.
    pub fn convert_to_integer(&mut self, to: Size, src: Reg, from: Size) {
        let source = self.read_in(Bank::Float, src);
        self.assisted(|c, assist, _| {
            c.asm.convert((TEMP, to), (source, from));
            c.asm.compare(to, TEMP, if to == Narrow { i32::MIN.into() } else { i64::MIN });
            c.asm.jump_if(Equal, assist);
        });
    }

    pub fn compare(&mut self, size: Size, lhs: Reg, rhs: Reg) -> &mut Self {
        let left = self.read(lhs);
        let right = self.read(rhs);
        self.asm.compare(size, left, right);
        self
    }

    pub fn compare_constant(&mut self, size: Size, lhs: Reg, constant: impl Into<i64>) -> &mut Self {
        let left = self.read(lhs);
        self.asm.compare(size, left, constant.into());
        self
    }

    pub fn compare_floats(&mut self, size: Size, lhs: Reg, rhs: Reg) -> &mut Self {
        let left = self.read_in(Bank::Float, lhs);
        let right = self.read_in(Bank::Float, rhs);
        self.asm.compare_floats(size, left, right);
        self
    }

    /// `dst` = the value of the last of `cases` that the comparison has found, or else 1.
    pub fn sign(&mut self, dst: Reg, cases: &[(Condition, i8)]) {
        let result = self.write(dst);
        self.asm.constant(result, 1);
        for &(condition, value) in cases {
            self.asm.constant(TEMP, value.into());
            self.asm.copy_if(condition, result, TEMP);
        }
    }

    /// `dst = rhs`, unless `lhs` compares with it as `condition` says.
    pub fn choose(&mut self, condition: Condition, dst: Reg, lhs: Reg, rhs: Reg) {
        let left = self.read(lhs);
        let right = self.read(rhs);
        self.asm.compare(Narrow, left, right);
        self.asm.copy(TEMP, right);
        self.asm.copy_if(condition, TEMP, left);
        let result = self.write(dst);
        self.asm.copy(result, TEMP);
    }

    pub fn absolute(&mut self, dst: Reg, src: Reg) {
        let source = self.read(src);
        let result = self.write(dst);
        self.asm.integer(ShiftRight, Narrow, TEMP, source, 31);
        self.asm.integer(Xor, Narrow, result, source, TEMP);
        self.asm.integer(Subtract, Narrow, result, result, TEMP);
    }
}

/// `drem`, without the long division that Rust's `%` takes.
pub fn remainder(dividend: f64, divisor: f64) -> f64 {
    /// Up to here a double holds each whole number.
    const LARGEST_QUOTIENT: f64 = (1u64 << 52) as f64;
    let quotient = (dividend / divisor).abs();
    if !(quotient < LARGEST_QUOTIENT && divisor.is_finite()) {
        return dividend % divisor;
    }
    // The true remainder is a double, and `mul_add` rounds only once, so it is exact.
    let rest_after = |times: i64| (-times as f64).mul_add(divisor.abs(), dividend.abs());
    let rest = rest_after(quotient as i64);
    // Rounding may have made the quotient one too large.
    let rest = if rest < 0.0 { rest_after(quotient as i64 - 1) } else { rest };
    rest.copysign(dividend)
}

#[test]
fn remainders_are_exact() {
    let edges =
        [0.0, 5e-324, 3e-310, 0.1, 0.3, 1.0, 3.0, 360.0, 4.5e15, 9.1e15, 1e300, f64::MAX, f64::INFINITY, f64::NAN];
    let mut values: Vec<f64> =
        edges.into_iter().chain((1..60).map(|it| f64::from(it) * 0.1 * 1.9f64.powi(it))).collect();
    values.extend(values.clone().into_iter().flat_map(|it| [it.next_up(), it.next_down(), it * 7.0, -it]));
    for &dividend in &values {
        for &divisor in &values {
            assert_eq!(format!("{:?}", remainder(dividend, divisor)), format!("{:?}", dividend % divisor));
        }
    }
}
