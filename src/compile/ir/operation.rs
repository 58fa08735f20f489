//! What a node can do, and the one table of what each operation reads and changes.

use crate::classfile::Kind;
use crate::heap::{ClassId, Heap, Ref};
use crate::runtime::{Pointer, VirtualSite};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Operation {
    Constant(u64),
    Parameter(u16),
    Phi,
    /// The exception that the call before has thrown.
    Caught,

    Integer(Integer, Size),
    Float(Float, Size),
    Unary(Unary, Size),
    /// `a * b + c`, rounded once.
    FusedMultiplyAdd(Size),
    /// Keeps so many bits, and fills the rest as a load would.
    Extend(Width),
    /// To or from floating point.
    Convert {
        from: Kind,
        to: Kind,
    },
    /// -1, 0 or 1, as `lcmp`, `fcmpl` and their kin give.
    Sign {
        kind: Kind,
        nan: i8,
    },
    /// The third input if the first two compare so, and else the fourth.
    Select(Condition, Size),

    /// Of an array.
    Length,
    /// The `Class` object for an object's class.
    Mirror,
    /// The address of the method that a receiver selects.
    Target(Pointer<VirtualSite>),
    /// The address of the method behind a `MemberName`; with a second input, the one that this receiver selects for it.
    Linked,
    /// The inputs are those of the location, and for a store then the value.
    Load(Access),
    Store(Access),
    New {
        class: ClassId,
        bytes: u32,
    },
    NewArray {
        class: ClassId,
        shift: u8,
    },
    NewMultiArray(ClassId),
    /// As `Integer.valueOf` and `Long.valueOf`.
    Box(Boxing),
    MonitorEnter,
    MonitorExit,
    /// No load moves across it.
    Fence,
    /// Its input is not collected before this.
    KeepAlive,
    /// The first input is a method's address, and the arguments follow.
    Call,
    /// Deoptimizes unless the test comes out as expected.
    Guard {
        test: Test,
        expected: bool,
        reason: Reason,
    },
    /// Lets other threads run now and then, when its loop goes round.
    Safepoint,

    // These end a block.
    Goto,
    /// To the first successor if the test holds, and else to the second.
    Branch(Test),
    /// With an index into `Graph::switches`.
    Switch(u32),
    /// Follows a call: to the first successor if that returns, and to the second if it throws.
    Catch,
    Return,
    /// Out of the compiled method.
    Throw,
    /// An *uncommon trap*: deoptimizes. An input is an exception that the instruction has thrown.
    Trap(Reason),
}

/// A class of boxes, and its one field.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Boxing {
    pub class: ClassId,
    pub offset: u8,
    pub kind: Kind,
    /// An array of the boxes that are shared (JLS 5.1.7).
    pub cache: Ref,
}

impl Boxing {
    /// The value of a cache's first box.
    pub const LOWEST_CACHED: i64 = -128;

    /// The shared box for a value, if there is one.
    pub fn cached(self, heap: &Heap, bits: u64) -> Option<Ref> {
        let index = Size::of(self.kind).signed(bits).checked_sub(Self::LOWEST_CACHED)?;
        Some(heap.references(self.cache).get(usize::try_from(index).ok()?)?.get())
    }

    pub fn location(self) -> Location {
        Location::Field { owner: self.class, offset: self.offset.into() }
    }
}

/// What an operation has to do with the world outside its inputs.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    /// Nothing. It can be computed anywhere.
    Pure,
    /// The same inputs give the same result, but a test before it may be what makes them fit.
    Pinned,
    Reads,
    Writes,
    Allocates,
    /// It may deoptimize, and does nothing else.
    Checks,
    /// Afterwards anything in the heap may be different: other code has run, or this thread has synchronized with another
    /// (JLS 17.4.4).
    Anything,
    /// It has its place, and does not touch the heap.
    Control,
}

impl Operation {
    pub fn effect(self) -> Effect {
        use Operation::*;
        match self {
            Integer(self::Integer::Divide | self::Integer::Remainder, _) => Effect::Pinned,
            Constant(_) | Integer(..) | Float(..) | Unary(..) | FusedMultiplyAdd(_) | Extend(_) => Effect::Pure,
            Convert { .. } | Sign { .. } | Select(..) => Effect::Pure,
            Length | Mirror | Target(_) | Linked => Effect::Pinned,
            Load(Access { mutability: Mutability::Volatile, .. }) => Effect::Anything,
            Load(_) => Effect::Reads,
            Store(Access { location: Location::Anywhere, .. }) => Effect::Anything,
            Store(_) => Effect::Writes,
            New { .. } | NewArray { .. } | NewMultiArray(_) | Box(_) => Effect::Allocates,
            Guard { .. } => Effect::Checks,
            MonitorEnter | Fence | Call => Effect::Anything,
            Parameter(_) | Phi | Caught | MonitorExit | KeepAlive | Safepoint => Effect::Control,
            Goto | Branch(_) | Switch(_) | Catch | Return | Throw | Trap(_) => Effect::Control,
        }
    }

    /// Whether it may deoptimize or let the collector run, and so has a frame state.
    pub fn needs_state(self) -> bool {
        use Operation::*;
        matches!(self.effect(), Effect::Allocates | Effect::Checks)
            || matches!(self, Mirror | Target(_) | Linked | MonitorEnter | MonitorExit | Call | Safepoint | Trap(_))
    }

    /// For a constant, a parameter, a phi or a call it depends, and whoever makes the node says.
    pub fn gives_reference(self) -> bool {
        match self {
            Operation::Load(access) => access.is_reference,
            _ => self.effect() == Effect::Allocates || matches!(self, Operation::Mirror | Operation::Caught),
        }
    }

    /// The test of a guard or a branch.
    pub fn test(self) -> Option<Test> {
        if let Operation::Guard { test, .. } | Operation::Branch(test) = self { Some(test) } else { None }
    }
}

/// Why machine code gives up, which says what to do differently next time.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Reason {
    /// Something has happened that the profile had never seen. The interpreter will add it.
    Unseen,
    /// An instruction is about to throw.
    Check,
    /// A case has come up that the profile does not record, and that is mostly left out.
    Rare,
    /// A check has failed that was made ahead of its loop.
    CheckAhead,
    /// The way leads to a loop whose start is not in this code.
    OtherLoop,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Test {
    Compare(Condition, Size),
    /// As `==` on floating point, which takes the processor two jumps.
    SameNumber(Size),
    /// An index and an array. Null has no elements.
    InBounds,
    /// The object is of exactly this class, and so not null.
    HasClass(ClassId),
    /// As `instanceof`.
    IsInstance(ClassId),
    /// As `checkcast`: an instance, or null.
    Fits(ClassId),
    /// An array can hold a reference.
    CanStore,
    /// A string equals an object.
    SameText,
}

impl Test {
    /// Of ints or references.
    pub const EQUAL: Test = Test::Compare(Condition::Equal, Size::Narrow);
    pub const LESS: Test = Test::Compare(Condition::Less, Size::Narrow);
}

/// The opposite of each is the same test with the other outcome.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Condition {
    Equal,
    Less,
    /// Less, without sign.
    Below,
    /// NaN is neither less nor equal.
    FloatLess,
    FloatLessOrEqual,
}

impl Condition {
    pub fn is_floating(self) -> bool {
        matches!(self, Condition::FloatLess | Condition::FloatLessOrEqual)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Access {
    pub location: Location,
    pub width: Width,
    pub is_reference: bool,
    pub mutability: Mutability,
}

/// Accesses to different locations cannot get in each other's way.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Location {
    /// Of an object. The owner is the class that declares it.
    Field { owner: ClassId, offset: u32 },
    /// Of an array, at an index.
    Element,
    /// By the number of its cell.
    Static(u32),
    /// Of an object, at an offset in bytes. It may be any other location.
    Anywhere,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Mutability {
    Mutable,
    Volatile,
    /// Once it is other than zero, it stays as it is.
    Stable,
    /// It stays as it is, also if that is zero.
    Final,
}

impl Access {
    pub fn new(location: Location, kind: Kind) -> Access {
        Access { location, width: kind.into(), is_reference: kind == Kind::Reference, mutability: Mutability::Mutable }
    }

    /// Whether a store with one can change what a load with the other finds.
    pub fn overlaps(self, other: Access) -> bool {
        self.location == other.location && self.width == other.width && self.is_reference == other.is_reference
    }
}

/// Whether an operation is on 32 bits or on 64. An int is the low half of its value, and the rest means nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Size {
    Narrow,
    Wide,
}

impl Size {
    pub fn of(kind: Kind) -> Size {
        if kind.slots() == 2 { Size::Wide } else { Size::Narrow }
    }

    pub fn bits(self) -> u32 {
        if self == Size::Narrow { 32 } else { 64 }
    }

    pub fn signed(self, bits: u64) -> i64 {
        if self == Size::Narrow { (bits as i32).into() } else { bits as i64 }
    }

    pub fn unsigned(self, value: i64) -> u64 {
        if self == Size::Narrow { (value as u32).into() } else { value as u64 }
    }
}

/// How many bits to move, and what to fill a register up with. The signed 8 and 16 bits give a narrow result.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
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

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Integer {
    Add,
    Subtract,
    Multiply,
    And,
    Or,
    Xor,
    /// These four use only the low bits of their count, as Java's do.
    ShiftLeft,
    ShiftRight,
    UnsignedShiftRight,
    RotateRight,
    /// These two are signed. The divisor is not 0.
    Divide,
    Remainder,
    /// The upper half of the signed 128-bit product.
    MultiplyHigh,
}

impl Integer {
    pub fn is_shift(self) -> bool {
        matches!(self, Integer::ShiftLeft | Integer::ShiftRight | Integer::UnsignedShiftRight | Integer::RotateRight)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Float {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Unary {
    CountOnes,
    LeadingZeros,
    TrailingZeros,
    ReverseBytes,
    /// These four are on doubles.
    SquareRoot,
    Floor,
    Ceiling,
    RoundToEven,
}

impl Unary {
    pub fn is_floating(self) -> bool {
        matches!(self, Unary::SquareRoot | Unary::Floor | Unary::Ceiling | Unary::RoundToEven)
    }
}
