//! The instructions of register code. Bytecode is in `classfile/instruction.rs`.
//!
//! An `Op` has 16 bytes. That holds any constant, pointer or jump, so none needs a trailing word or a wide form for
//! huge methods.
//!
//! To add one:
//! 1. Declare it here. If it jumps, see to `jump_mut` and `falls_through`.
//! 2. Build. The errors lead to its registers in `code/operands.rs`, its meaning in `interp/run.rs`, and the count of
//!    opcodes in `interp/dispatch.rs`.
//! 3. Say in `compile/build/instructions.rs` what it is made of.
//! 4. Have it emitted: in `translate/emit.rs` or `arithmetic.rs` for a bytecode, or in `quicken.rs` if that has a symbolic
//!    reference.
//! 5. If its result is a reference, tell `may_give_reference` in `translate/check.rs`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use strum::{EnumCount, EnumDiscriminants};

use super::{Reg, SwitchTable};
use crate::runtime::{Class, HandleSite, Method, VirtualSite};

/// The address of a method, a class or a call site. The runtime keeps each alive as long as the code that names it.
pub struct Pointer<T>(pub *const T);

impl<T> Pointer<T> {
    pub fn to(target: &Rc<T>) -> Pointer<T> {
        Pointer(Rc::as_ptr(target))
    }
}

// Derived, these would ask the same of `T`.
impl<T> Copy for Pointer<T> {}

impl<T> Clone for Pointer<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Pointer<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Pointer<T> {}

impl<T> Hash for Pointer<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Pointer<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[derive(Clone, Copy, PartialEq, Debug, EnumDiscriminants)]
#[strum_discriminants(name(Opcode), derive(EnumCount))]
#[repr(u8)]
pub enum Op {
    // Moves
    /// `dst = src`
    Move { dst: Reg, src: Reg },
    /// `dst = bits`
    Const { dst: Reg, bits: u64 },

    // Integers. Arithmetic wraps, and shifts use only the low bits of their count.
    /// `dst = lhs + rhs`, on ints
    IAdd { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs - rhs`, on ints
    ISub { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs * rhs`, on ints
    IMul { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs / rhs`, on ints
    IDiv { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs % rhs`, on ints
    IRem { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs << rhs`, on ints
    IShl { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs >> rhs`, on ints
    IShr { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs >>> rhs`, on ints
    IUshr { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs + imm`, on ints
    IAddImm { dst: Reg, lhs: Reg, imm: i32 },
    /// `dst = lhs * imm`, on ints
    IMulImm { dst: Reg, lhs: Reg, imm: i32 },
    /// `dst = lhs / imm`, on ints; `imm` is positive
    IDivImm { dst: Reg, lhs: Reg, imm: i32 },
    /// `dst = lhs % imm`, on ints; `imm` is positive
    IRemImm { dst: Reg, lhs: Reg, imm: i32 },
    /// `dst = lhs << imm`, on ints
    IShlImm { dst: Reg, lhs: Reg, imm: i32 },
    /// `dst = lhs >> imm`, on ints
    IShrImm { dst: Reg, lhs: Reg, imm: i32 },
    /// `dst = lhs >>> imm`, on ints
    IUshrImm { dst: Reg, lhs: Reg, imm: i32 },
    /// `dst = lhs + rhs`, on longs
    LAdd { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs - rhs`, on longs
    LSub { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs * rhs`, on longs
    LMul { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs / rhs`, on longs
    LDiv { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs % rhs`, on longs
    LRem { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs << rhs`, on longs
    LShl { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs >> rhs`, on longs
    LShr { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs >>> rhs`, on longs
    LUshr { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs + imm`, on longs
    LAddImm { dst: Reg, lhs: Reg, imm: i64 },
    /// `dst = lhs * imm`, on longs
    LMulImm { dst: Reg, lhs: Reg, imm: i64 },
    /// `dst = lhs / imm`, on longs; `imm` is positive
    LDivImm { dst: Reg, lhs: Reg, imm: i64 },
    /// `dst = lhs % imm`, on longs; `imm` is positive
    LRemImm { dst: Reg, lhs: Reg, imm: i64 },
    /// `dst = lhs << imm`, on longs
    LShlImm { dst: Reg, lhs: Reg, imm: i64 },
    /// `dst = lhs >> imm`, on longs
    LShrImm { dst: Reg, lhs: Reg, imm: i64 },
    /// `dst = lhs >>> imm`, on longs
    LUshrImm { dst: Reg, lhs: Reg, imm: i64 },
    /// `dst = lhs & rhs`, on ints or longs
    And { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs & imm`, on ints or longs
    AndImm { dst: Reg, lhs: Reg, imm: i64 },
    /// `dst = lhs | rhs`, on ints or longs
    Or { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs | imm`, on ints or longs
    OrImm { dst: Reg, lhs: Reg, imm: i64 },
    /// `dst = lhs ^ rhs`, on ints or longs
    Xor { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs ^ imm`, on ints or longs
    XorImm { dst: Reg, lhs: Reg, imm: i64 },
    /// `dst` = -1, 0 or 1, as `lcmp`
    LCmp { dst: Reg, lhs: Reg, rhs: Reg },

    // Floating point
    /// `dst = lhs + rhs`, on floats
    FAdd { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs - rhs`, on floats
    FSub { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs * rhs`, on floats
    FMul { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs / rhs`, on floats
    FDiv { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs % rhs`, on floats
    FRem { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst` = -1, 0 or 1, or `nan` if the floats are unordered
    FCmp { nan: i8, dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs + rhs`, on doubles
    DAdd { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs - rhs`, on doubles
    DSub { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs * rhs`, on doubles
    DMul { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs / rhs`, on doubles
    DDiv { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs % rhs`, on doubles
    DRem { dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst` = -1, 0 or 1, or `nan` if the doubles are unordered
    DCmp { nan: i8, dst: Reg, lhs: Reg, rhs: Reg },
    /// `dst = lhs + imm`, on doubles
    DAddImm { dst: Reg, lhs: Reg, imm: f64 },
    /// `dst = lhs * imm`, on doubles
    DMulImm { dst: Reg, lhs: Reg, imm: f64 },
    /// `dst = lhs / imm`, on doubles
    DDivImm { dst: Reg, lhs: Reg, imm: f64 },

    // Conversions. `l2i` and `i2c` need none of their own: they are a move and a mask.
    /// `dst = (byte) src`, from int
    I2B { dst: Reg, src: Reg },
    /// `dst = (short) src`, from int
    I2S { dst: Reg, src: Reg },
    /// `dst = (long) src`, from int
    I2L { dst: Reg, src: Reg },
    /// `dst = (float) src`, from int
    I2F { dst: Reg, src: Reg },
    /// `dst = (double) src`, from int
    I2D { dst: Reg, src: Reg },
    /// `dst = (float) src`, from long
    L2F { dst: Reg, src: Reg },
    /// `dst = (double) src`, from long
    L2D { dst: Reg, src: Reg },
    /// `dst = (int) src`, from float
    F2I { dst: Reg, src: Reg },
    /// `dst = (long) src`, from float
    F2L { dst: Reg, src: Reg },
    /// `dst = (double) src`, from float
    F2D { dst: Reg, src: Reg },
    /// `dst = (int) src`, from double
    D2I { dst: Reg, src: Reg },
    /// `dst = (long) src`, from double
    D2L { dst: Reg, src: Reg },
    /// `dst = (float) src`, from double
    D2F { dst: Reg, src: Reg },

    // Branches. `jump` counts bytes from the next instruction. References compare as ints, with `null` as 0.
    /// Jumps.
    Goto { jump: i32 },
    /// Jumps if `lhs == rhs`, on ints.
    IfEq { lhs: Reg, rhs: Reg, jump: i32 },
    /// Jumps if `lhs != rhs`, on ints.
    IfNe { lhs: Reg, rhs: Reg, jump: i32 },
    /// Jumps if `lhs < rhs`, on ints.
    IfLt { lhs: Reg, rhs: Reg, jump: i32 },
    /// Jumps if `lhs <= rhs`, on ints.
    IfLe { lhs: Reg, rhs: Reg, jump: i32 },
    /// Jumps if `lhs == imm`, on ints.
    IfEqImm { lhs: Reg, jump: i32, imm: i32 },
    /// Jumps if `lhs != imm`, on ints.
    IfNeImm { lhs: Reg, jump: i32, imm: i32 },
    /// Jumps if `lhs < imm`, on ints.
    IfLtImm { lhs: Reg, jump: i32, imm: i32 },
    /// Jumps if `lhs >= imm`, on ints.
    IfGeImm { lhs: Reg, jump: i32, imm: i32 },
    /// Jumps if `lhs == rhs`, on longs.
    IfLEq { lhs: Reg, rhs: Reg, jump: i32 },
    /// Jumps if `lhs != rhs`, on longs.
    IfLNe { lhs: Reg, rhs: Reg, jump: i32 },
    /// Jumps if `lhs < rhs`, on longs.
    IfLLt { lhs: Reg, rhs: Reg, jump: i32 },
    /// Jumps if `lhs <= rhs`, on longs.
    IfLLe { lhs: Reg, rhs: Reg, jump: i32 },
    /// Jumps if `lhs == imm`, on longs.
    IfLEqImm { lhs: Reg, jump: i32, imm: i64 },
    /// Jumps if `lhs != imm`, on longs.
    IfLNeImm { lhs: Reg, jump: i32, imm: i64 },
    /// Jumps if `lhs < imm`, on longs.
    IfLLtImm { lhs: Reg, jump: i32, imm: i64 },
    /// Jumps if `lhs >= imm`, on longs.
    IfLGeImm { lhs: Reg, jump: i32, imm: i64 },
    /// Jumps if `lhs < rhs`, on doubles.
    IfDLt { lhs: Reg, rhs: Reg, jump: i32 },
    /// Jumps if `lhs <= rhs`, on doubles.
    IfDLe { lhs: Reg, rhs: Reg, jump: i32 },
    /// Jumps if `!(lhs < rhs)`, on doubles.
    IfDNotLt { lhs: Reg, rhs: Reg, jump: i32 },
    /// Jumps if `!(lhs <= rhs)`, on doubles.
    IfDNotLe { lhs: Reg, rhs: Reg, jump: i32 },
    /// Jumps to where the table says.
    Switch { key: Reg, table: *const SwitchTable },

    // Fields, by their width. A static field has a cell of its own in its class's mirror.
    /// `dst = object.field`, for a `byte` or `boolean`
    GetFieldByte { dst: Reg, object: Reg, offset: u32 },
    /// `dst = object.field`, for a `char`
    GetFieldChar { dst: Reg, object: Reg, offset: u32 },
    /// `dst = object.field`, for a `short`
    GetFieldShort { dst: Reg, object: Reg, offset: u32 },
    /// `dst = object.field`, for an `int`, `float` or reference
    GetField32 { dst: Reg, object: Reg, offset: u32 },
    /// `dst = object.field`, for a `long` or `double`
    GetField64 { dst: Reg, object: Reg, offset: u32 },
    /// `object.field = src`, for 8 bits
    PutField8 { object: Reg, src: Reg, offset: u32 },
    /// `object.field = src`, for 16 bits
    PutField16 { object: Reg, src: Reg, offset: u32 },
    /// `object.field = src`, for 32 bits
    PutField32 { object: Reg, src: Reg, offset: u32 },
    /// `object.field = src`, for 64 bits
    PutField64 { object: Reg, src: Reg, offset: u32 },
    /// `object.field = src`, for a reference
    PutFieldRef { object: Reg, src: Reg, offset: u32 },
    /// `dst = field`
    GetStatic { dst: Reg, cell: u32 },
    /// `field = src`
    PutStatic { src: Reg, cell: u32 },

    // Arrays
    /// `dst = array[index]`, for `byte` or `boolean`
    LoadByte { dst: Reg, array: Reg, index: Reg },
    /// `dst = array[index]`, for `char`
    LoadChar { dst: Reg, array: Reg, index: Reg },
    /// `dst = array[index]`, for `short`
    LoadShort { dst: Reg, array: Reg, index: Reg },
    /// `dst = array[index]`, for `int`, `float` or references
    Load32 { dst: Reg, array: Reg, index: Reg },
    /// `dst = array[index]`, for `long` or `double`
    Load64 { dst: Reg, array: Reg, index: Reg },
    /// `array[index] = src`, for `byte` or `boolean`
    Store8 { array: Reg, index: Reg, src: Reg },
    /// `array[index] = src`, for 16 bits
    Store16 { array: Reg, index: Reg, src: Reg },
    /// `array[index] = src`, for 32 bits
    Store32 { array: Reg, index: Reg, src: Reg },
    /// `array[index] = src`, for 64 bits
    Store64 { array: Reg, index: Reg, src: Reg },
    /// `array[index] = src`, for a reference, whose class is checked
    StoreRef { array: Reg, index: Reg, src: Reg },
    /// `dst = array.length`
    ArrayLength { dst: Reg, array: Reg },

    // Objects
    /// `dst` = a zeroed instance
    New { dst: Reg, class: u32, bytes: u32 },
    /// `dst` = a zeroed array, whose elements have `1 << shift` bytes
    NewArray { shift: u8, dst: Reg, length: Reg, class: u32 },
    /// `dst` = an array of arrays, with the lengths from `lengths` on
    NewMultiArray { dimensions: u8, dst: Reg, lengths: Reg, class: u32 },
    /// `dst = (class) object`
    CheckCast { dst: Reg, object: Reg, class: Pointer<Class> },
    /// `dst = object instanceof class`
    InstanceOf { dst: Reg, object: Reg, class: Pointer<Class> },
    /// Acquires the monitor of `object`.
    MonitorEnter { object: Reg },
    /// Releases the monitor of `object`.
    MonitorExit { object: Reg },
    /// Throws.
    Throw { exception: Reg },

    // Calls. The callee's frame starts at `base`, where `count` arguments lie, except that the first is fetched from `first`.
    /// Calls `method`.
    InvokeStatic { count: u8, dst: Reg, base: Reg, first: Reg, method: Pointer<Method> },
    /// Calls `method` on a receiver that must not be null.
    InvokeSpecial { count: u8, dst: Reg, base: Reg, first: Reg, method: Pointer<Method> },
    /// Calls what the receiver's class selects, for `invokeinterface` too.
    InvokeVirtual { count: u8, dst: Reg, base: Reg, first: Reg, site: Pointer<VirtualSite> },
    /// Tries the method's leaf in Rust, which needs no frame; failing that, calls it.
    InvokeLeaf { count: u8, dst: Reg, base: Reg, first: Reg, method: Pointer<Method> },
    /// Starts a method that has a leaf: returns if that works. Calls that did not know their target get it this way.
    TryLeaf,
    /// Calls through a method handle or a dynamic call site.
    InvokeHandle { count: u8, dst: Reg, base: Reg, first: Reg, site: Pointer<HandleSite> },
    /// Returns `src` into the call's `dst`.
    Return { src: Reg },
    /// Returns.
    ReturnVoid,
    /// The body of a native method: calls its Rust function, with the result in register 0.
    Native,
    /// Returns from the interpreter to the Rust code that called a Java method.
    Leave,

    // The VM's own
    /// A bytecode with a symbolic reference, which has not run yet. It resolves the reference, initializes the class
    /// if that is due, and then rewrites itself to one of the instructions above.
    Unresolved { count: u8, role: Role, dst: Reg, first: Reg, second: Reg },
    /// Shows the frame to the page's recorder.
    ShowFrame { step: u32 },
    /// Tells the observer what is about to happen, with the `count` operands from `first` on.
    Announce { subject: Announced, count: u8, first: Reg },
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Announced {
    /// The next bytecode, which uses a field or an element, or may initialize a class.
    Instruction,
    /// The native method that is running.
    Native,
    MonitorEnter,
    MonitorExit,
}

/// What an `Unresolved` instruction does with its registers. `first` is the first of its `count` operands.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Role {
    /// It puts a value into `dst`.
    Load,
    /// The same, for `checkcast` and `instanceof`.
    TypeTest,
    /// It stores `second`.
    Store,
    /// It is a call, whose `base` is `second`.
    Call,
}

const _: () = assert!(size_of::<Op>() == 16);

impl Op {
    /// The `jump` of a branch.
    #[inline(always)]
    pub fn jump_mut(&mut self) -> Option<&mut i32> {
        use Op::*;
        match self {
            Goto { jump, .. }
            | IfEq { jump, .. }
            | IfNe { jump, .. }
            | IfLt { jump, .. }
            | IfLe { jump, .. }
            | IfEqImm { jump, .. }
            | IfNeImm { jump, .. }
            | IfLtImm { jump, .. }
            | IfGeImm { jump, .. }
            | IfLEq { jump, .. }
            | IfLNe { jump, .. }
            | IfLLt { jump, .. }
            | IfLLe { jump, .. }
            | IfLEqImm { jump, .. }
            | IfLNeImm { jump, .. }
            | IfLLtImm { jump, .. }
            | IfLGeImm { jump, .. }
            | IfDLt { jump, .. }
            | IfDLe { jump, .. }
            | IfDNotLt { jump, .. }
            | IfDNotLe { jump, .. } => Some(jump),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn jump(mut self) -> Option<i32> {
        self.jump_mut().copied()
    }

    /// Whether the next instruction can run after this one.
    #[inline(always)]
    pub fn falls_through(self) -> bool {
        !matches!(self, Op::Goto { .. } | Op::Switch { .. } | Op::Return { .. } | Op::ReturnVoid | Op::Throw { .. })
    }
}
