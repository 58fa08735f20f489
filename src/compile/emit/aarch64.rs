//! The make-believe processor on AArch64. `x16` and `x17` serve within one operation.
#![allow(clippy::useless_conversion, reason = "`dynasm!` writes them")]

use dynasmrt::aarch64::{Aarch64Relocation, encode_logical_immediate_32bit, encode_logical_immediate_64bit};
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler};

use super::assembler::{Assembler, Bank, Hard, Label, Operand, Place, Returned, When};
use crate::compile::ir::{Float, Integer, Operation, Size, Unary, Width};

/// `x0` and `x1`
pub const TEMP: Hard = Hard(0);
pub const SPARE: Hard = Hard(1);
/// `d31`
pub const FLOAT_TEMP: Hard = Hard(63);
pub const STACK: Hard = Hard(31);
pub const FUEL: Hard = Hard(20);
pub const HEAP: Hard = Hard(21);
/// What values may be kept in: `x2` to `x15`, and `d16` to `d30`. Rust expects none of them back.
pub const ALLOCATABLE: u64 = 0x7FFF_0000_0000_FFFC;
/// Where a call passes its first arguments.
pub const ARGUMENTS: [Hard; 6] = [Hard(2), Hard(3), Hard(4), Hard(5), Hard(6), Hard(7)];
/// The stack moves by multiples of this many bytes, and a return address takes as many.
pub const STACK_STEP: usize = 16;

const SCRATCH: Hard = Hard(16);
const FAR: Hard = Hard(17);

pub fn has_instruction(_: Operation) -> bool {
    true
}

/// Gives a function the calling convention that the routines use.
macro_rules! routine_convention {
    ($(#[$meta:meta])* pub unsafe fn $($rest:tt)*) => { $(#[$meta])* pub unsafe extern "C" fn $($rest)* };
}
pub(crate) use routine_convention;
pub type EnterRoutine = unsafe extern "C" fn(address: usize, heap: *mut u8, fuel: i64) -> Returned;

pub struct Processor(VecAssembler<Aarch64Relocation>);

macro_rules! asm {
    ($this:ident $($code:tt)*) => { dynasmrt::dynasm!($this.0; .arch aarch64 $($code)*) };
}

/// An instruction on registers of either size, which `$narrow` and `$wide` name.
macro_rules! sized {
    ($this:ident, $size:expr, $narrow:ident $wide:ident; $name:ident $(($register:expr)),* $(; $constant:expr)?) => {
        match $size {
            Size::Narrow => asm!($this; $name $($narrow($register.number())),* $(, $constant)?),
            Size::Wide => asm!($this; $name $($wide($register.number())),* $(, $constant)?),
        }
    };
}

/// The four bits by which an instruction names a condition.
fn code_of(condition: When) -> u32 {
    use When::*;
    match condition {
        Equal => 0x0,
        NotEqual => 0x1,
        AboveOrEqual => 0x2,
        Below => 0x3,
        FloatLess => 0x4,
        FloatNotLess => 0x5,
        Unordered => 0x6,
        Ordered => 0x7,
        Above | FloatNotLessOrEqual => 0x8,
        BelowOrEqual | FloatLessOrEqual => 0x9,
        GreaterOrEqual => 0xA,
        Less => 0xB,
        Greater => 0xC,
        LessOrEqual => 0xD,
    }
}

impl Processor {
    fn in_register(&mut self, operand: Operand) -> Hard {
        match operand {
            Operand::Hard(hard) => hard,
            Operand::Constant(value) => {
                self.constant(SCRATCH, value);
                SCRATCH
            }
        }
    }

    /// A base and an offset that a load or store of `width` can take.
    fn reach(&mut self, width: Width, place: Place) -> (u8, u32) {
        let is_near = (0..4096).contains(&place.offset) && place.offset % (1 << width.shift()) == 0;
        let offset = if is_near { place.offset } else { 0 };
        if place.index.is_none() && is_near {
            return (place.base.0, offset as u32);
        }
        self.address(SCRATCH, Place { offset: place.offset - offset, ..place });
        (SCRATCH.0, offset as u32)
    }

    /// Emits an operation with a constant that the instruction has room for, if there is such an instruction.
    fn with_constant(&mut self, operator: Integer, size: Size, to: Hard, left: Hard, value: i64) -> bool {
        use Integer::*;
        let count = value as u32 & if size == Size::Narrow { 31 } else { 63 };
        let narrow = value as u32;
        let wide = value as u64;
        let is_mask = match size {
            Size::Narrow => encode_logical_immediate_32bit(narrow).is_some(),
            Size::Wide => encode_logical_immediate_64bit(wide).is_some(),
        };
        match (operator, value, size) {
            (Add, 0..4096, _) => sized!(self, size, WSP XSP; add (to), (left); narrow),
            (Add, -4095..0, _) => sized!(self, size, WSP XSP; sub (to), (left); narrow.wrapping_neg()),
            (ShiftLeft, ..) => sized!(self, size, W X; lsl (to), (left); count),
            (ShiftRight, ..) => sized!(self, size, W X; asr (to), (left); count),
            (UnsignedShiftRight, ..) => sized!(self, size, W X; lsr (to), (left); count),
            (RotateRight, ..) => sized!(self, size, W X; ror (to), (left); count),
            (And, _, Size::Narrow) if is_mask => asm!(self; and WSP(to.0), W(left.0), narrow),
            (And, _, Size::Wide) if is_mask => asm!(self; and XSP(to.0), X(left.0), wide),
            _ => return false,
        }
        true
    }
}

impl Assembler for Processor {
    fn new() -> Processor {
        Processor(VecAssembler::new(0))
    }

    fn position(&self) -> usize {
        self.0.offset().0
    }

    fn finish(self) -> Option<Vec<u8>> {
        self.0.finalize().ok()
    }

    fn label(&mut self) -> Label {
        self.0.new_dynamic_label()
    }

    fn bind(&mut self, label: Label) {
        self.0.dynamic_label(label);
    }

    fn align(&mut self) {
        while !self.position().is_multiple_of(16) {
            asm!(self; nop);
        }
    }

    fn copy(&mut self, to: Hard, from: Hard) {
        let target = to.number();
        let source = from.number();
        match (to.bank(), from.bank()) {
            _ if to == from => {}
            _ if to == STACK => asm!(self; mov sp, XSP(source)),
            (Bank::General, Bank::General) => asm!(self; mov X(target), X(source)),
            (Bank::General, Bank::Float) => asm!(self; fmov X(target), D(source)),
            (Bank::Float, Bank::General) => asm!(self; fmov D(target), X(source)),
            (Bank::Float, Bank::Float) => asm!(self; fmov D(target), D(source)),
        }
    }

    /// Sixteen bits at a time, over a background of zeros or of ones.
    fn constant(&mut self, to: Hard, bits: i64) {
        if to.bank() == Bank::Float {
            self.constant(SCRATCH, bits);
            return self.copy(to, SCRATCH);
        }
        let part = |shift: u32| (bits >> shift) as u32 & 0xFFFF;
        let background = if bits < 0 { 0xFFFF } else { 0 };
        if bits < 0 {
            asm!(self; movn X(to.0), part(0) ^ 0xFFFF);
        } else {
            asm!(self; movz X(to.0), part(0));
        }
        for shift in [16, 32, 48].into_iter().filter(|&shift| part(shift) != background) {
            asm!(self; movk X(to.0), part(shift), lsl shift);
        }
    }

    fn load(&mut self, width: Width, to: Hard, place: Place) {
        let (base, offset) = self.reach(width, place);
        let number = to.number();
        match (to.bank(), width) {
            (Bank::Float, Width::U64) => asm!(self; ldr D(number), [XSP(base), offset]),
            (Bank::Float, _) => asm!(self; ldr S(number), [XSP(base), offset]),
            (_, Width::I8) => asm!(self; ldrsb W(number), [XSP(base), offset]),
            (_, Width::I16) => asm!(self; ldrsh W(number), [XSP(base), offset]),
            (_, Width::U16) => asm!(self; ldrh W(number), [XSP(base), offset]),
            (_, Width::I32 | Width::U32) => asm!(self; ldr W(number), [XSP(base), offset]),
            (_, Width::U64) => asm!(self; ldr X(number), [XSP(base), offset]),
        }
    }

    fn store(&mut self, width: Width, place: Place, from: Hard) {
        let (base, offset) = self.reach(width, place);
        let number = from.number();
        match (from.bank(), width.shift()) {
            (Bank::Float, 3) => asm!(self; str D(number), [XSP(base), offset]),
            (Bank::Float, _) => asm!(self; str S(number), [XSP(base), offset]),
            (_, 0) => asm!(self; strb W(number), [XSP(base), offset]),
            (_, 1) => asm!(self; strh W(number), [XSP(base), offset]),
            (_, 2) => asm!(self; str W(number), [XSP(base), offset]),
            (_, _) => asm!(self; str X(number), [XSP(base), offset]),
        }
    }

    fn store_constant(&mut self, width: Width, place: Place, value: i32) {
        let (base, offset) = self.reach(width, place);
        self.constant(FAR, value.into());
        self.store(width, Place::at(Hard(base), offset as i32), FAR);
    }

    fn address(&mut self, to: Hard, Place { mut base, index, offset }: Place) {
        if let Some((Hard(index), shift)) = index {
            asm!(self; add X(to.0), X(base.0), X(index), lsl u32::from(shift));
            base = to;
        }
        if (offset != 0 || base != to) && !self.with_constant(Integer::Add, Size::Wide, to, base, offset.into()) {
            self.constant(FAR, offset.into());
            asm!(self; add X(to.0), X(base.0), x17);
        }
    }

    fn extend(&mut self, width: Width, Hard(to): Hard, Hard(from): Hard) {
        match width {
            Width::I8 => asm!(self; sxtb W(to), W(from)),
            Width::I16 => asm!(self; sxth W(to), W(from)),
            Width::U16 => asm!(self; uxth W(to), W(from)),
            Width::I32 => asm!(self; sxtw X(to), W(from)),
            Width::U32 => asm!(self; mov W(to), W(from)),
            Width::U64 => asm!(self; mov X(to), X(from)),
        }
    }

    fn integer(&mut self, operator: Integer, size: Size, to: Hard, left: Hard, right: impl Into<Operand>) {
        let right = right.into();
        if let Operand::Constant(value) = right
            && self.with_constant(operator, size, to, left, value)
        {
            return;
        }
        let right = self.in_register(right);
        match operator {
            Integer::Add => sized!(self, size, W X; add (to), (left), (right)),
            Integer::Subtract => sized!(self, size, W X; sub (to), (left), (right)),
            Integer::Multiply => sized!(self, size, W X; mul (to), (left), (right)),
            Integer::And => sized!(self, size, W X; and (to), (left), (right)),
            Integer::Or => sized!(self, size, W X; orr (to), (left), (right)),
            Integer::Xor => sized!(self, size, W X; eor (to), (left), (right)),
            Integer::ShiftLeft => sized!(self, size, W X; lslv (to), (left), (right)),
            Integer::ShiftRight => sized!(self, size, W X; asrv (to), (left), (right)),
            Integer::UnsignedShiftRight => sized!(self, size, W X; lsrv (to), (left), (right)),
            Integer::RotateRight => sized!(self, size, W X; rorv (to), (left), (right)),
            Integer::Divide => sized!(self, size, W X; sdiv (to), (left), (right)),
            Integer::Remainder => {
                sized!(self, size, W X; sdiv (FAR), (left), (right));
                sized!(self, size, W X; msub (to), (FAR), (right), (left));
            }
            Integer::MultiplyHigh => asm!(self; smulh X(to.0), X(left.0), X(right.0)),
        }
    }

    fn float(&mut self, operator: Float, size: Size, to: Hard, left: Hard, right: Hard) {
        match operator {
            Float::Add => sized!(self, size, S D; fadd (to), (left), (right)),
            Float::Subtract => sized!(self, size, S D; fsub (to), (left), (right)),
            Float::Multiply => sized!(self, size, S D; fmul (to), (left), (right)),
            Float::Divide => sized!(self, size, S D; fdiv (to), (left), (right)),
            Float::Remainder => unreachable!("it is an assist"),
        }
    }

    fn unary(&mut self, operator: Unary, size: Size, to: Hard, from: Hard) {
        match operator {
            // Only the vector unit counts bits, a byte at a time.
            Unary::CountOnes => {
                self.extend(if size == Size::Narrow { Width::U32 } else { Width::U64 }, to, from);
                asm!(self; fmov d31, X(to.0); cnt v31.b8, v31.b8; addv b31, v31.b8; fmov W(to.0), s31);
            }
            Unary::LeadingZeros => sized!(self, size, W X; clz (to), (from)),
            Unary::TrailingZeros => {
                sized!(self, size, W X; rbit (to), (from));
                sized!(self, size, W X; clz (to), (to));
            }
            Unary::ReverseBytes => sized!(self, size, W X; rev (to), (from)),
            Unary::SquareRoot => asm!(self; fsqrt D(to.number()), D(from.number())),
            Unary::RoundToEven => asm!(self; frintn D(to.number()), D(from.number())),
            Unary::Floor => asm!(self; frintm D(to.number()), D(from.number())),
            Unary::Ceiling => asm!(self; frintp D(to.number()), D(from.number())),
        }
    }

    fn fused_multiply_add(&mut self, size: Size, sum: Hard, left: Hard, right: Hard) {
        sized!(self, size, S D; fmadd (sum), (left), (right), (sum));
    }

    fn convert(&mut self, (to, to_size): (Hard, Size), (from, from_size): (Hard, Size)) {
        use Size::{Narrow, Wide};
        let target = to.number();
        let source = from.number();
        match (to.bank(), to_size, from.bank(), from_size) {
            (Bank::Float, Narrow, Bank::Float, _) => asm!(self; fcvt S(target), D(source)),
            (Bank::Float, Wide, Bank::Float, _) => asm!(self; fcvt D(target), S(source)),
            (Bank::Float, Narrow, _, Narrow) => asm!(self; scvtf S(target), W(source)),
            (Bank::Float, Narrow, _, Wide) => asm!(self; scvtf S(target), X(source)),
            (Bank::Float, Wide, _, Narrow) => asm!(self; scvtf D(target), W(source)),
            (Bank::Float, Wide, _, Wide) => asm!(self; scvtf D(target), X(source)),
            (_, Narrow, _, Narrow) => asm!(self; fcvtzs W(target), S(source)),
            (_, Narrow, _, Wide) => asm!(self; fcvtzs W(target), D(source)),
            (_, Wide, _, Narrow) => asm!(self; fcvtzs X(target), S(source)),
            (_, Wide, _, Wide) => asm!(self; fcvtzs X(target), D(source)),
        }
    }

    fn compare(&mut self, size: Size, left: Hard, right: impl Into<Operand>) {
        match right.into() {
            Operand::Constant(small @ 0..4096) => sized!(self, size, WSP XSP; cmp (left); small as u32),
            right => {
                let right = self.in_register(right);
                sized!(self, size, W X; cmp (left), (right));
            }
        }
    }

    fn compare_with(&mut self, size: Size, left: Hard, right: Place) {
        self.load(if size == Size::Narrow { Width::U32 } else { Width::U64 }, SCRATCH, right);
        self.compare(size, left, SCRATCH);
    }

    fn compare_stored(&mut self, size: Size, left: Place, right: i32) {
        self.load(if size == Size::Narrow { Width::U32 } else { Width::U64 }, FAR, left);
        self.compare(size, FAR, i64::from(right));
    }

    fn compare_floats(&mut self, size: Size, left: Hard, right: Hard) {
        sized!(self, size, S D; fcmp (left), (right));
    }

    /// `csel to, from, to, condition`, by its bits, because the assembler takes a condition only as a word.
    fn copy_if(&mut self, condition: When, Hard(to): Hard, Hard(from): Hard) {
        let [to, from] = [to, from].map(u32::from);
        self.0.push_u32(0x9A80_0000 | to << 16 | code_of(condition) << 12 | from << 5 | to);
    }

    fn jump_if(&mut self, condition: When, target: Label) {
        use When::*;
        match condition {
            Equal => asm!(self; b.eq =>target),
            NotEqual => asm!(self; b.ne =>target),
            AboveOrEqual => asm!(self; b.hs =>target),
            Below => asm!(self; b.lo =>target),
            FloatLess => asm!(self; b.mi =>target),
            FloatNotLess => asm!(self; b.pl =>target),
            Unordered => asm!(self; b.vs =>target),
            Ordered => asm!(self; b.vc =>target),
            Above | FloatNotLessOrEqual => asm!(self; b.hi =>target),
            BelowOrEqual | FloatLessOrEqual => asm!(self; b.ls =>target),
            GreaterOrEqual => asm!(self; b.ge =>target),
            Less => asm!(self; b.lt =>target),
            Greater => asm!(self; b.gt =>target),
            LessOrEqual => asm!(self; b.le =>target),
        }
    }

    fn jump(&mut self, target: Label) {
        asm!(self; b =>target);
    }

    /// Into a row of jumps.
    fn jump_table(&mut self, targets: &[Label]) {
        let row = self.label();
        asm!(self; adr x16, =>row; add x16, x16, x0, lsl 2; br x16; =>row);
        for &target in targets {
            self.jump(target);
        }
    }

    fn jump_to_address(&mut self, address: usize) {
        self.constant(SCRATCH, address as i64);
        asm!(self; br x16);
    }

    fn jump_through(&mut self, place: Place) {
        self.load(Width::U64, SCRATCH, place);
        asm!(self; br x16);
    }

    fn burn(&mut self, amount: i32) {
        asm!(self; subs X(FUEL.0), XSP(FUEL.0), amount as u32);
    }

    fn compare_stack(&mut self, limit: Place) {
        asm!(self; mov x17, sp);
        self.compare_with(Size::Wide, FAR, limit);
    }

    fn move_stack(&mut self, bytes: i32) {
        self.integer(Integer::Add, Size::Wide, STACK, STACK, i64::from(bytes));
    }

    fn push_return_address(&mut self) {
        asm!(self; str x30, [sp, -16]!);
    }

    fn pop_return_address(&mut self) {
        asm!(self; ldr x30, [sp], 16);
    }

    fn call(&mut self, target: Label) {
        asm!(self; bl =>target);
    }

    fn call_through(&mut self, place: Place) {
        self.load(Width::U64, SCRATCH, place);
        asm!(self; blr x16);
    }

    fn return_to_caller(&mut self) {
        self.pop_return_address();
        asm!(self; ret);
    }

    fn call_rust(&mut self, function: usize, first: Hard, context: usize) {
        asm!(self; add x0, XSP(first.number()), 0);
        self.constant(SPARE, context as i64);
        self.constant(SCRATCH, function as i64);
        asm!(self; blr x16);
    }

    fn enter_from_rust(&mut self) {
        asm!(self; stp x29, x30, [sp, -16]!; stp x20, x21, [sp, -16]!; mov x21, x1; mov x20, x2);
    }

    fn call_temp(&mut self) {
        asm!(self; blr x0);
    }

    fn return_to_rust(&mut self) {
        asm!(self; mov x1, x20; ldp x20, x21, [sp], 16; ldp x29, x30, [sp], 16; ret);
    }
}
