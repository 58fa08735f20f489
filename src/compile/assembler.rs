//! A make-believe processor: the few operations that all templates are written in. `x86_64` and `aarch64` each turn
//! them into real instructions.

use dynasmrt::DynamicLabel;

#[cfg(target_arch = "aarch64")]
pub use super::aarch64::*;
#[cfg(target_arch = "x86_64")]
pub use super::x86_64::*;
use crate::classfile::Kind;

/// One of the processor's registers, as opposed to a frame's. Those from 32 on are for floating point.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Hard(pub u8);

/// The two kinds of hardware register. Either can hold any value, but each has its own arithmetic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bank {
    General,
    Float,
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

/// What a method leaves for its caller: a result or an exception (the sign bit of `FRAME` says which), and the fuel.
pub const RETURNED: [Hard; 4] = [TEMP, super::EXCEPTION, FRAME, FUEL];

pub type Label = DynamicLabel;

/// Whether an operation is on 32 bits or on 64. A narrow integer result has zeros in its upper half.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Narrow,
    Wide,
}

/// How many bits to move, and what to fill a register up with. The signed 8 and 16 bits give a narrow result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    I8,
    I16,
    U16,
    I32,
    U32,
    U64,
}

impl Width {
    /// The logarithm of its size in bytes.
    pub fn shift(self) -> u8 {
        match self {
            Width::I8 => 0,
            Width::I16 | Width::U16 => 1,
            Width::I32 | Width::U32 => 2,
            Width::U64 => 3,
        }
    }
}

impl From<Kind> for Width {
    fn from(kind: Kind) -> Width {
        match kind {
            Kind::Boolean | Kind::Byte => Width::I8,
            Kind::Char => Width::U16,
            Kind::Short => Width::I16,
            Kind::Long | Kind::Double => Width::U64,
            _ => Width::U32,
        }
    }
}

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Integer {
    Add,
    Subtract,
    Multiply,
    And,
    Or,
    Xor,
    /// Shifts use only the low bits of their count, as Java's do.
    ShiftLeft,
    ShiftRight,
    UnsignedShiftRight,
    /// These two are signed. The divisor is neither 0 nor -1.
    Divide,
    Remainder,
    /// The upper half of the signed 128-bit product.
    MultiplyHigh,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Float {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// What the last comparison found about its left side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    Equal,
    NotEqual,
    Less,
    GreaterOrEqual,
    LessOrEqual,
    Greater,
    /// These two compare without sign.
    Below,
    AboveOrEqual,
    /// The rest follow `compare_floats`. NaN is neither less nor equal.
    FloatLess,
    FloatNotLess,
    FloatLessOrEqual,
    FloatNotLessOrEqual,
    Unordered,
    Ordered,
}

impl Condition {
    pub fn negated(self) -> Condition {
        use Condition::*;
        let pairs = [
            [Equal, NotEqual],
            [Less, GreaterOrEqual],
            [LessOrEqual, Greater],
            [Below, AboveOrEqual],
            [FloatLess, FloatNotLess],
            [FloatLessOrEqual, FloatNotLessOrEqual],
            [Unordered, Ordered],
        ];
        pairs[self as usize / 2][1 - self as usize % 2]
    }
}

/// What each processor provides. A result may go to the register of an operand.
///
/// `TEMP` and `SPARE` never hold a frame's value. An operation may overwrite `SPARE` if it has a constant of more than 32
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

    // These five keep what the last comparison found.
    fn copy(&mut self, to: Hard, from: Hard);
    fn constant(&mut self, to: Hard, bits: i64);
    fn load(&mut self, width: Width, to: Hard, place: Place);
    fn store(&mut self, width: Width, place: Place, from: Hard);
    fn address(&mut self, to: Hard, place: Place);

    fn extend(&mut self, width: Width, to: Hard, from: Hard);
    fn integer(&mut self, operator: Integer, size: Size, to: Hard, left: Hard, right: impl Into<Operand>);
    fn float(&mut self, operator: Float, size: Size, to: Hard, left: Hard, right: Hard);
    fn square_root(&mut self, to: Hard, from: Hard);
    /// Between the banks, or between the sizes of floating point. A float that no integer fits may give the lowest.
    fn convert(&mut self, to: (Hard, Size), from: (Hard, Size));

    fn compare(&mut self, size: Size, left: Hard, right: impl Into<Operand>);
    /// Compares with 32 bits in memory.
    fn compare_with(&mut self, left: Hard, right: Place);
    fn compare_stored(&mut self, size: Size, left: Place, right: i32);
    fn compare_floats(&mut self, size: Size, left: Hard, right: Hard);
    fn copy_if(&mut self, condition: Condition, to: Hard, from: Hard);
    fn jump_if(&mut self, condition: Condition, target: Label);
    fn jump(&mut self, target: Label);
    /// Jumps to the target that `TEMP` counts.
    fn jump_table(&mut self, targets: &[Label]);
    fn jump_to_address(&mut self, address: usize);

    /// Takes from `FUEL`, and jumps if there was not enough.
    fn burn(&mut self, amount: i32, exhausted: Label);
    /// Puts a callee's return address on the stack, if the call has not done so.
    fn prologue(&mut self);
    fn call(&mut self, target: Label);
    /// Calls the address that is stored at `place`.
    fn call_through(&mut self, place: Place);
    /// Calls the `leaf` routine, or another that keeps no register but `FRAME`, `HEAP` and `FUEL`.
    fn call_address(&mut self, address: usize);
    fn return_to_caller(&mut self);

    // The ways between Rust and compiled code. Each is emitted once.

    /// A function that takes a [`Saved`](super::Saved) and an address. It loads all registers, notes its stack pointer
    /// at `anchor`, calls the address, and then saves the [`RETURNED`] ones. It returns whether that call returned.
    fn enter_routine(&mut self, anchor: usize);
    /// Saves all registers on the stack, and calls `handler` with them and `context`. If that returns true, loads them
    /// again and returns; if not, makes the enter routine return false.
    fn exit_routine(&mut self, anchor: usize, handler: usize, context: usize);
    /// Calls `handler` with `SPARE`, `TEMP` and `context`, and leaves its two results in `TEMP` and `SPARE`.
    fn leaf_routine(&mut self, handler: usize, context: usize);
}
