//! A make-believe processor: the few operations that all templates are written in. `x86_64` and `aarch64` each turn
//! them into real instructions.

use dynasmrt::DynamicLabel;

#[cfg(target_arch = "aarch64")]
pub use super::aarch64::*;
#[cfg(target_arch = "x86_64")]
pub use super::x86_64::*;
use crate::classfile::Kind;
use crate::compile::ir::{Float, Integer, Size, Unary, Width};

/// One of the processor's registers, as opposed to an interpreter frame's. Those from 32 on are for floating point.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Hard(pub u8);

/// The two kinds of hardware register. Either can hold any value, but each has its own arithmetic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bank {
    General,
    Float,
}

impl Bank {
    pub fn of(kind: Kind) -> Bank {
        if matches!(kind, Kind::Float | Kind::Double) { Bank::Float } else { Bank::General }
    }
}

impl Hard {
    pub const COUNT: usize = 64;

    pub fn bank(self) -> Bank {
        if self.0 < 32 { Bank::General } else { Bank::Float }
    }

    /// Its number within its bank.
    pub(super) fn number(self) -> u8 {
        self.0 % 32
    }

    pub fn bit(self) -> u64 {
        1 << self.0
    }

    /// The registers whose bits are set.
    pub fn all_in(mut mask: u64) -> impl Iterator<Item = Hard> {
        std::iter::from_fn(move || {
            let next = (mask != 0).then(|| Hard(mask.trailing_zeros() as u8));
            mask &= mask.wrapping_sub(1);
            next
        })
    }
}

pub type Label = DynamicLabel;

/// The address `base + (index << shift) + offset`.
#[derive(Clone, Copy)]
pub struct Place {
    pub base: Hard,
    pub index: Option<(Hard, u8)>,
    pub offset: i32,
}

impl Place {
    pub fn at(base: Hard, offset: i32) -> Place {
        Place { base, index: None, offset }
    }

    /// `offset` bytes into an object.
    pub fn inside(object: Hard, offset: u32) -> Place {
        Place { base: HEAP, index: Some((object, 3)), offset: offset as i32 }
    }
}

#[derive(Clone, Copy)]
pub enum Operand {
    Hard(Hard),
    Constant(i64),
}

impl From<Hard> for Operand {
    fn from(hard: Hard) -> Operand {
        Operand::Hard(hard)
    }
}

impl From<i64> for Operand {
    fn from(value: i64) -> Operand {
        Operand::Constant(value)
    }
}

/// What the last comparison found about its left side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    Equal,
    NotEqual,
    Less,
    GreaterOrEqual,
    LessOrEqual,
    Greater,
    /// These four compare without sign.
    Below,
    AboveOrEqual,
    Above,
    BelowOrEqual,
    /// The rest follow `compare_floats`. NaN is neither less nor equal.
    FloatLess,
    FloatNotLess,
    FloatLessOrEqual,
    FloatNotLessOrEqual,
    Unordered,
    Ordered,
}

impl When {
    pub fn negated(self) -> When {
        use When::*;
        let pairs = [
            [Equal, NotEqual],
            [Less, GreaterOrEqual],
            [LessOrEqual, Greater],
            [Below, AboveOrEqual],
            [Above, BelowOrEqual],
            [FloatLess, FloatNotLess],
            [FloatLessOrEqual, FloatNotLessOrEqual],
            [Unordered, Ordered],
        ];
        pairs[self as usize / 2][1 - self as usize % 2]
    }
}

/// What each processor provides. A result may go to the register of an operand.
///
/// `TEMP` and `SPARE` never hold a value of the graph. An operation may overwrite `SPARE` if it has a constant of more than 32
/// bits or if its result replaces its right operand; division, `MultiplyHigh` and shifts by a register overwrite both.
pub trait Assembler {
    fn new() -> Self;
    /// How many bytes there are so far.
    fn position(&self) -> usize;
    /// None if a jump is too far for the processor.
    fn finish(self) -> Option<Vec<u8>>;
    fn label(&mut self) -> Label;
    fn bind(&mut self, label: Label);
    /// Pads to where the processor likes a loop to start.
    fn align(&mut self);

    // These six keep what the last comparison found.
    fn copy(&mut self, to: Hard, from: Hard);
    fn constant(&mut self, to: Hard, bits: i64);
    fn load(&mut self, width: Width, to: Hard, place: Place);
    fn store(&mut self, width: Width, place: Place, from: Hard);
    /// For 8, 32 or 64 bits.
    fn store_constant(&mut self, width: Width, place: Place, value: i32);
    fn address(&mut self, to: Hard, place: Place);

    fn extend(&mut self, width: Width, to: Hard, from: Hard);
    fn integer(&mut self, operator: Integer, size: Size, to: Hard, left: Hard, right: impl Into<Operand>);
    fn float(&mut self, operator: Float, size: Size, to: Hard, left: Hard, right: Hard);
    fn unary(&mut self, operator: Unary, size: Size, to: Hard, from: Hard);
    /// `sum += left * right`
    fn fused_multiply_add(&mut self, size: Size, sum: Hard, left: Hard, right: Hard);
    /// Between the banks, or between the sizes of floating point. A float that no integer fits may give the lowest.
    fn convert(&mut self, to: (Hard, Size), from: (Hard, Size));

    fn compare(&mut self, size: Size, left: Hard, right: impl Into<Operand>);
    fn compare_with(&mut self, size: Size, left: Hard, right: Place);
    fn compare_stored(&mut self, size: Size, left: Place, right: i32);
    fn compare_floats(&mut self, size: Size, left: Hard, right: Hard);
    fn copy_if(&mut self, condition: When, to: Hard, from: Hard);
    fn jump_if(&mut self, condition: When, target: Label);
    fn jump(&mut self, target: Label);
    /// Jumps to the target that `TEMP` counts.
    fn jump_table(&mut self, targets: &[Label]);
    /// It keeps all registers.
    fn jump_to_address(&mut self, address: usize);
    /// Jumps to the address that is stored at `place`.
    fn jump_through(&mut self, place: Place);

    /// Takes from `FUEL`, and compares what is left with 0.
    fn burn(&mut self, amount: i32);
    /// Compares `STACK` with an address in memory.
    fn compare_stack(&mut self, limit: Place);
    /// Adds to `STACK`, in the same number of bytes whatever the amount.
    fn move_stack(&mut self, bytes: i32);
    /// Puts a callee's return address on the stack, if the call has not done so; and takes it back, for a jump.
    fn push_return_address(&mut self);
    fn pop_return_address(&mut self);
    fn call(&mut self, target: Label);
    fn call_through(&mut self, place: Place);
    fn return_to_caller(&mut self);

    // The ways between Rust and machine code.

    /// Calls a Rust function with a register and `context`. Its two results are in `TEMP` and `SPARE`, and of the other
    /// registers only `HEAP`, `FUEL` and `STACK` are kept.
    fn call_rust(&mut self, function: usize, first: Hard, context: usize);
    /// Starts an [`EnterRoutine`]: it gets `HEAP`, `FUEL`, and the address to call in `TEMP`.
    fn enter_from_rust(&mut self);
    fn call_temp(&mut self);
    /// Ends it, with `TEMP` and `FUEL` as its results.
    fn return_to_rust(&mut self);
}

/// What an [`EnterRoutine`] returns.
#[repr(C)]
pub struct Returned {
    pub result: u64,
    pub fuel: i64,
}
