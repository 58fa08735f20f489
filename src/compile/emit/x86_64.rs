//! The make-believe processor on x86-64.
#![allow(clippy::useless_conversion, reason = "`dynasm!` writes them")]

use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler};

use super::assembler::{Assembler, Bank, Hard, Label, Operand, Place, Returned, When};
use crate::compile::ir::{Float, Integer, Operation, Size, Unary, Width};

/// `rax` and `rdx`
pub const TEMP: Hard = Hard(0);
pub const SPARE: Hard = Hard(2);
/// `xmm15`
pub const FLOAT_TEMP: Hard = Hard(47);
/// `rsp`, `r14` and `r15`
pub const STACK: Hard = Hard(4);
pub const FUEL: Hard = Hard(14);
pub const HEAP: Hard = Hard(15);
/// What values may be kept in: `rcx`, `rbx`, `rbp`, `rsi`, `rdi`, `r8` to `r13`, and `xmm0` to `xmm13`.
pub const ALLOCATABLE: u64 = 0x3FFF_0000_3FEA;
/// Where a call passes its first arguments.
pub const ARGUMENTS: [Hard; 6] = [Hard(7), Hard(6), Hard(1), Hard(3), Hard(8), Hard(9)];
/// The stack moves by multiples of this many bytes, and a return address takes as many.
pub const STACK_STEP: usize = 8;

/// Whether this processor can do that in a few instructions.
pub fn has_instruction(operation: Operation) -> bool {
    match operation {
        Operation::Unary(Unary::CountOnes, _) => is_x86_feature_detected!("popcnt"),
        Operation::Unary(Unary::LeadingZeros, _) => is_x86_feature_detected!("lzcnt"),
        Operation::Unary(Unary::TrailingZeros, _) => is_x86_feature_detected!("bmi1"),
        Operation::Unary(Unary::Floor | Unary::Ceiling | Unary::RoundToEven, _) => is_x86_feature_detected!("sse4.1"),
        Operation::FusedMultiplyAdd(_) => is_x86_feature_detected!("fma"),
        _ => true,
    }
}

/// Gives a function the calling convention that the routines use. On Windows too it is that of Unix.
macro_rules! routine_convention {
    ($(#[$meta:meta])* pub unsafe fn $($rest:tt)*) => { $(#[$meta])* pub unsafe extern "sysv64" fn $($rest)* };
}
pub(crate) use routine_convention;
pub type EnterRoutine = unsafe extern "sysv64" fn(address: usize, heap: *mut u8, fuel: i64) -> Returned;

pub struct Processor(VecAssembler<X64Relocation>);

macro_rules! asm {
    ($this:ident $($code:tt)*) => { dynasmrt::dynasm!($this.0; .arch x64 $($code)*) };
}

/// An instruction with a memory operand, in the shortest form that fits `place`.
macro_rules! with_place {
    ($this:ident, $place:expr, [$($before:tt)*], [$($after:tt)*]) => {{
        let Place { base: Hard(base), index, offset } = $place;
        match (index, i8::try_from(offset)) {
            (None, Ok(short)) => asm!($this; $($before)* [BYTE Rq(base) + short] $($after)*),
            (None, _) => asm!($this; $($before)* [Rq(base) + offset] $($after)*),
            (Some((Hard(index), 0)), Ok(short)) => asm!($this; $($before)* [BYTE Rq(base) + Rq(index) + short] $($after)*),
            (Some((Hard(index), 1)), Ok(short)) => asm!($this; $($before)* [BYTE Rq(base) + Rq(index) * 2 + short] $($after)*),
            (Some((Hard(index), 2)), Ok(short)) => asm!($this; $($before)* [BYTE Rq(base) + Rq(index) * 4 + short] $($after)*),
            (Some((Hard(index), 3)), Ok(short)) => asm!($this; $($before)* [BYTE Rq(base) + Rq(index) * 8 + short] $($after)*),
            (Some((Hard(index), 0)), _) => asm!($this; $($before)* [Rq(base) + Rq(index) + offset] $($after)*),
            (Some((Hard(index), 3)), _) => asm!($this; $($before)* [Rq(base) + Rq(index) * 8 + offset] $($after)*),
            _ => unreachable!("only a field or a card is far away"),
        }
    }};
}

/// An instruction on integers of either size, with registers in round brackets.
macro_rules! sized {
    ($this:ident, $size:expr; $name:ident $(($first:expr))? $(, ($second:expr))? $(, = $constant:expr)?) => {
        match $size {
            Size::Narrow => asm!($this; $name $(Rd($first))? $(, Rd($second))? $(, $constant)?),
            Size::Wide => asm!($this; $name $(Rq($first))? $(, Rq($second))? $(, $constant)?),
        }
    };
}

/// `to = to op right`, with a register or a constant of 32 bits.
macro_rules! two_operands {
    ($this:ident, $size:expr; $name:ident $to:expr, $right:expr) => {
        match ($right, $size) {
            (Operand::Hard(Hard(right)), _) => sized!($this, $size; $name ($to), (right)),
            (Operand::Constant(small @ -128..128), Size::Narrow) => asm!($this; $name Rd($to), BYTE small as i8),
            (Operand::Constant(small @ -128..128), Size::Wide) => asm!($this; $name Rq($to), BYTE small as i8),
            (Operand::Constant(value), _) => sized!($this, $size; $name ($to), = value as i32),
        }
    };
}

/// An instruction whose name ends in a condition.
macro_rules! conditional {
    ($this:ident, $condition:expr, $operands:tt, $($pattern:pat => $name:ident),*) => {
        match $condition { $($pattern => conditional!(@ $this $name $operands)),* }
    };
    (@ $this:ident $name:ident [$($operands:tt)*]) => { asm!($this; $name $($operands)*) };
}

impl Processor {
    /// An instruction has room for a constant of 32 bits.
    fn fitted(&mut self, size: Size, operand: Operand) -> Operand {
        match (operand, size) {
            (Operand::Constant(value), Size::Narrow) => Operand::Constant((value as i32).into()),
            (Operand::Constant(value), Size::Wide) if i32::try_from(value).is_err() => self.in_register(operand).into(),
            _ => operand,
        }
    }

    fn in_register(&mut self, operand: Operand) -> Hard {
        match operand {
            Operand::Hard(hard) => hard,
            Operand::Constant(value) => {
                self.constant(SPARE, value);
                SPARE
            }
        }
    }

    fn shift_by_register(&mut self, operator: Integer, size: Size, to: Hard, left: Hard, Hard(count): Hard) {
        if operator == Integer::RotateRight || !is_x86_feature_detected!("bmi2") {
            return self.shift_by_cl(operator, size, to, left, count);
        }
        match (operator, size) {
            (Integer::ShiftLeft, Size::Narrow) => asm!(self; shlx Rd(to.0), Rd(left.0), Rd(count)),
            (Integer::ShiftLeft, Size::Wide) => asm!(self; shlx Rq(to.0), Rq(left.0), Rq(count)),
            (Integer::ShiftRight, Size::Narrow) => asm!(self; sarx Rd(to.0), Rd(left.0), Rd(count)),
            (Integer::ShiftRight, Size::Wide) => asm!(self; sarx Rq(to.0), Rq(left.0), Rq(count)),
            (_, Size::Narrow) => asm!(self; shrx Rd(to.0), Rd(left.0), Rd(count)),
            (_, Size::Wide) => asm!(self; shrx Rq(to.0), Rq(left.0), Rq(count)),
        }
    }

    fn shift_by_cl(&mut self, operator: Integer, size: Size, to: Hard, left: Hard, count: u8) {
        self.copy(TEMP, left);
        asm!(self; mov rdx, rcx; mov ecx, Rd(count));
        match (operator, size) {
            (Integer::ShiftLeft, Size::Narrow) => asm!(self; shl eax, cl; mov eax, eax),
            (Integer::ShiftLeft, Size::Wide) => asm!(self; shl rax, cl),
            (Integer::ShiftRight, Size::Narrow) => asm!(self; sar eax, cl; mov eax, eax),
            (Integer::ShiftRight, Size::Wide) => asm!(self; sar rax, cl),
            (Integer::RotateRight, Size::Narrow) => asm!(self; ror eax, cl; mov eax, eax),
            (Integer::RotateRight, Size::Wide) => asm!(self; ror rax, cl),
            (_, Size::Narrow) => asm!(self; shr eax, cl; mov eax, eax),
            (_, Size::Wide) => asm!(self; shr rax, cl),
        }
        asm!(self; mov rcx, rdx);
        self.copy(to, TEMP);
    }

    /// The dividend and the product are in `rdx` and `rax` together.
    fn on_register_pair(&mut self, operator: Integer, size: Size, to: Hard, left: Hard, right: Operand) {
        let Hard(right) = self.in_register(right);
        self.copy(TEMP, left);
        match (operator, size) {
            (Integer::MultiplyHigh, _) => asm!(self; imul Rq(right)),
            (_, Size::Narrow) => asm!(self; cdq; idiv Rd(right)),
            (_, Size::Wide) => asm!(self; cqo; idiv Rq(right)),
        }
        self.copy(to, if operator == Integer::Divide { TEMP } else { SPARE });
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
        // A `nop` can be made longer with prefixes.
        let mut missing = self.position().wrapping_neg() % 16;
        while missing > 0 {
            let length = missing.min(4);
            self.0.extend(&[0x66, 0x66, 0x66, 0x90][4 - length..]);
            missing -= length;
        }
    }

    fn copy(&mut self, to: Hard, from: Hard) {
        let target = to.number();
        let source = from.number();
        match (to.bank(), from.bank()) {
            _ if to == from => {}
            (Bank::General, Bank::General) => asm!(self; mov Rq(target), Rq(source)),
            (Bank::General, Bank::Float) => asm!(self; movq Rq(target), Rx(source)),
            (Bank::Float, Bank::General) => asm!(self; movq Rx(target), Rq(source)),
            (Bank::Float, Bank::Float) => asm!(self; movaps Rx(target), Rx(source)),
        }
    }

    fn constant(&mut self, to: Hard, bits: i64) {
        if to.bank() == Bank::Float {
            self.constant(SPARE, bits);
            self.copy(to, SPARE);
        } else if let Ok(narrow) = u32::try_from(bits) {
            asm!(self; mov Rd(to.0), narrow as i32);
        } else {
            asm!(self; mov Rq(to.0), QWORD bits);
        }
    }

    fn load(&mut self, width: Width, to: Hard, place: Place) {
        let number = to.number();
        match (to.bank(), width) {
            (Bank::Float, Width::U64) => with_place!(self, place, [movsd Rx(number), QWORD], []),
            (Bank::Float, _) => with_place!(self, place, [movss Rx(number), DWORD], []),
            (_, Width::I8) => with_place!(self, place, [movsx Rd(number), BYTE], []),
            (_, Width::I16) => with_place!(self, place, [movsx Rd(number), WORD], []),
            (_, Width::U16) => with_place!(self, place, [movzx Rd(number), WORD], []),
            (_, Width::I32 | Width::U32) => with_place!(self, place, [mov Rd(number), DWORD], []),
            (_, Width::U64) => with_place!(self, place, [mov Rq(number), QWORD], []),
        }
    }

    fn store(&mut self, width: Width, place: Place, from: Hard) {
        let number = from.number();
        match (from.bank(), width.shift()) {
            (Bank::Float, 3) => with_place!(self, place, [movsd QWORD], [, Rx(number)]),
            (Bank::Float, _) => with_place!(self, place, [movss DWORD], [, Rx(number)]),
            (_, 0) => with_place!(self, place, [mov BYTE], [, Rb(number)]),
            (_, 1) => with_place!(self, place, [mov WORD], [, Rw(number)]),
            (_, 2) => with_place!(self, place, [mov DWORD], [, Rd(number)]),
            (_, _) => with_place!(self, place, [mov QWORD], [, Rq(number)]),
        }
    }

    fn store_constant(&mut self, width: Width, place: Place, value: i32) {
        match width.shift() {
            0 => with_place!(self, place, [mov BYTE], [, value as i8]),
            3 => with_place!(self, place, [mov QWORD], [, value]),
            _ => with_place!(self, place, [mov DWORD], [, value]),
        }
    }

    fn address(&mut self, Hard(to): Hard, place: Place) {
        with_place!(self, place, [lea Rq(to),], []);
    }

    fn extend(&mut self, width: Width, Hard(to): Hard, Hard(from): Hard) {
        match width {
            Width::I8 => asm!(self; movsx Rd(to), Rb(from)),
            Width::I16 => asm!(self; movsx Rd(to), Rw(from)),
            Width::U16 => asm!(self; movzx Rd(to), Rw(from)),
            Width::I32 => asm!(self; movsxd Rq(to), Rd(from)),
            Width::U32 => asm!(self; mov Rd(to), Rd(from)),
            Width::U64 => asm!(self; mov Rq(to), Rq(from)),
        }
    }

    fn integer(&mut self, operator: Integer, size: Size, to: Hard, mut left: Hard, right: impl Into<Operand>) {
        use Integer::*;
        let mut right = right.into();
        let is_shift = operator.is_shift();
        if let (true, Operand::Constant(count)) = (is_shift, &mut right) {
            *count &= if size == Size::Narrow { 31 } else { 63 };
        }
        right = self.fitted(size, right);
        match (operator, right) {
            (Divide | Remainder | MultiplyHigh, _) => return self.on_register_pair(operator, size, to, left, right),
            (_, Operand::Hard(count)) if is_shift => return self.shift_by_register(operator, size, to, left, count),
            (_, Operand::Constant(0)) if is_shift && size == Size::Narrow => return self.extend(Width::U32, to, left),
            (Multiply, Operand::Constant(factor)) => return sized!(self, size; imul (to.0), (left.0), = factor as i32),
            (Add, Operand::Constant(term)) if to != left => {
                return match size {
                    Size::Narrow => asm!(self; lea Rd(to.0), [Rq(left.0) + term as i32]),
                    Size::Wide => self.address(to, Place::at(left, term as i32)),
                };
            }
            (Add, Operand::Hard(Hard(term))) if to != left && to.0 != term && size == Size::Narrow => {
                return asm!(self; lea Rd(to.0), [Rq(left.0) + Rq(term)]);
            }
            // The instruction overwrites its left operand, which must not destroy the right one first.
            (Subtract, Operand::Hard(hard)) if hard == to && left != to => {
                self.copy(SPARE, hard);
                right = SPARE.into();
            }
            (_, Operand::Hard(hard)) if hard == to => (left, right) = (hard, left.into()),
            _ => {}
        }
        self.copy(to, left);
        let to = to.0;
        match (operator, right) {
            (Add, _) => two_operands!(self, size; add to, right),
            (Subtract, _) => two_operands!(self, size; sub to, right),
            (And, _) => two_operands!(self, size; and to, right),
            (Or, _) => two_operands!(self, size; or to, right),
            (Xor, _) => two_operands!(self, size; xor to, right),
            (ShiftLeft, Operand::Constant(count)) => sized!(self, size; shl (to), = count as i8),
            (ShiftRight, Operand::Constant(count)) => sized!(self, size; sar (to), = count as i8),
            (RotateRight, Operand::Constant(count)) => sized!(self, size; ror (to), = count as i8),
            (_, Operand::Constant(count)) => sized!(self, size; shr (to), = count as i8),
            (_, Operand::Hard(Hard(factor))) => sized!(self, size; imul (to), (factor)),
        }
    }

    fn float(&mut self, operator: Float, size: Size, to: Hard, mut left: Hard, mut right: Hard) {
        if to == right && matches!(operator, Float::Add | Float::Multiply) {
            (left, right) = (right, left);
        } else if to == right && to != left {
            // `xmm14`
            self.copy(Hard(46), right);
            right = Hard(46);
        }
        self.copy(to, left);
        let to = to.number();
        let right = right.number();
        match (operator, size) {
            (Float::Add, Size::Narrow) => asm!(self; addss Rx(to), Rx(right)),
            (Float::Add, Size::Wide) => asm!(self; addsd Rx(to), Rx(right)),
            (Float::Subtract, Size::Narrow) => asm!(self; subss Rx(to), Rx(right)),
            (Float::Subtract, Size::Wide) => asm!(self; subsd Rx(to), Rx(right)),
            (Float::Multiply, Size::Narrow) => asm!(self; mulss Rx(to), Rx(right)),
            (Float::Multiply, Size::Wide) => asm!(self; mulsd Rx(to), Rx(right)),
            (Float::Divide, Size::Narrow) => asm!(self; divss Rx(to), Rx(right)),
            (Float::Divide, Size::Wide) => asm!(self; divsd Rx(to), Rx(right)),
            (Float::Remainder, _) => unreachable!("it is an assist"),
        }
    }

    fn unary(&mut self, operator: Unary, size: Size, to: Hard, from: Hard) {
        if operator.is_floating() || operator == Unary::ReverseBytes {
            self.copy(to, from);
        }
        let to = to.number();
        // The constant of `roundsd` is the direction, plus 8 for raising no exception.
        match operator {
            Unary::CountOnes => sized!(self, size; popcnt (to), (from.0)),
            Unary::LeadingZeros => sized!(self, size; lzcnt (to), (from.0)),
            Unary::TrailingZeros => sized!(self, size; tzcnt (to), (from.0)),
            Unary::ReverseBytes => sized!(self, size; bswap (to)),
            Unary::SquareRoot => asm!(self; sqrtsd Rx(to), Rx(to)),
            Unary::RoundToEven => asm!(self; roundsd Rx(to), Rx(to), 8),
            Unary::Floor => asm!(self; roundsd Rx(to), Rx(to), 9),
            Unary::Ceiling => asm!(self; roundsd Rx(to), Rx(to), 10),
        }
    }

    fn fused_multiply_add(&mut self, size: Size, sum: Hard, left: Hard, right: Hard) {
        match size {
            Size::Narrow => asm!(self; vfmadd231ss Rx(sum.number()), Rx(left.number()), Rx(right.number())),
            Size::Wide => asm!(self; vfmadd231sd Rx(sum.number()), Rx(left.number()), Rx(right.number())),
        }
    }

    fn convert(&mut self, (to, to_size): (Hard, Size), (from, from_size): (Hard, Size)) {
        use Size::{Narrow, Wide};
        let target = to.number();
        let source = from.number();
        // These instructions keep the register's upper part, and would wait for whoever wrote it last.
        match (to.bank(), from.bank()) {
            (Bank::Float, Bank::General) => asm!(self; xorps Rx(target), Rx(target)),
            (Bank::Float, Bank::Float) => self.copy(to, from),
            _ => {}
        }
        match (to.bank(), to_size, from.bank(), from_size) {
            (Bank::Float, Narrow, Bank::Float, _) => asm!(self; cvtsd2ss Rx(target), Rx(target)),
            (Bank::Float, Wide, Bank::Float, _) => asm!(self; cvtss2sd Rx(target), Rx(target)),
            (Bank::Float, Narrow, _, Narrow) => asm!(self; cvtsi2ss Rx(target), Rd(source)),
            (Bank::Float, Narrow, _, Wide) => asm!(self; cvtsi2ss Rx(target), Rq(source)),
            (Bank::Float, Wide, _, Narrow) => asm!(self; cvtsi2sd Rx(target), Rd(source)),
            (Bank::Float, Wide, _, Wide) => asm!(self; cvtsi2sd Rx(target), Rq(source)),
            (_, Narrow, _, Narrow) => asm!(self; cvttss2si Rd(target), Rx(source)),
            (_, Narrow, _, Wide) => asm!(self; cvttsd2si Rd(target), Rx(source)),
            (_, Wide, _, Narrow) => asm!(self; cvttss2si Rq(target), Rx(source)),
            (_, Wide, _, Wide) => asm!(self; cvttsd2si Rq(target), Rx(source)),
        }
    }

    fn compare(&mut self, size: Size, Hard(left): Hard, right: impl Into<Operand>) {
        match self.fitted(size, right.into()) {
            Operand::Constant(0) => sized!(self, size; test (left), (left)),
            Operand::Constant(value) => sized!(self, size; cmp (left), = value as i32),
            Operand::Hard(Hard(right)) => sized!(self, size; cmp (left), (right)),
        }
    }

    fn compare_with(&mut self, size: Size, Hard(left): Hard, right: Place) {
        match size {
            Size::Narrow => with_place!(self, right, [cmp Rd(left), DWORD], []),
            Size::Wide => with_place!(self, right, [cmp Rq(left), QWORD], []),
        }
    }

    fn compare_stored(&mut self, size: Size, left: Place, right: i32) {
        match size {
            Size::Narrow => with_place!(self, left, [cmp DWORD], [, right]),
            Size::Wide => with_place!(self, left, [cmp QWORD], [, right]),
        }
    }

    /// The other way round, because only "above" is false for NaN.
    fn compare_floats(&mut self, size: Size, left: Hard, right: Hard) {
        match size {
            Size::Narrow => asm!(self; ucomiss Rx(right.number()), Rx(left.number())),
            Size::Wide => asm!(self; ucomisd Rx(right.number()), Rx(left.number())),
        }
    }

    fn copy_if(&mut self, condition: When, Hard(to): Hard, Hard(from): Hard) {
        use When::*;
        conditional!(self, condition, [Rq(to), Rq(from)],
            Equal => cmove, NotEqual => cmovne, Less => cmovl, GreaterOrEqual => cmovge, LessOrEqual => cmovle,
            Greater => cmovg, Below | FloatNotLessOrEqual => cmovb, AboveOrEqual | FloatLessOrEqual => cmovae,
            Above | FloatLess => cmova, BelowOrEqual | FloatNotLess => cmovbe, Unordered => cmovp, Ordered => cmovnp);
    }

    fn jump_if(&mut self, condition: When, target: Label) {
        use When::*;
        conditional!(self, condition, [=>target],
            Equal => je, NotEqual => jne, Less => jl, GreaterOrEqual => jge, LessOrEqual => jle,
            Greater => jg, Below | FloatNotLessOrEqual => jb, AboveOrEqual | FloatLessOrEqual => jae,
            Above | FloatLess => ja, BelowOrEqual | FloatNotLess => jbe, Unordered => jp, Ordered => jnp);
    }

    fn jump(&mut self, target: Label) {
        asm!(self; jmp =>target);
    }

    /// Into a row of jumps, of five bytes each.
    fn jump_table(&mut self, targets: &[Label]) {
        let row = self.label();
        asm!(self; lea rdx, [=>row]; lea rax, [rax + rax * 4]; add rax, rdx; jmp rax; =>row);
        for &target in targets {
            self.jump(target);
        }
    }

    fn jump_to_address(&mut self, address: usize) {
        asm!(self; jmp QWORD [rip + 0]);
        self.0.push_u64(address as u64);
    }

    fn jump_through(&mut self, place: Place) {
        with_place!(self, place, [jmp QWORD], []);
    }

    fn burn(&mut self, amount: i32) {
        self.integer(Integer::Subtract, Size::Wide, FUEL, FUEL, i64::from(amount));
    }

    fn compare_stack(&mut self, limit: Place) {
        self.compare_with(Size::Wide, STACK, limit);
    }

    fn move_stack(&mut self, bytes: i32) {
        asm!(self; add rsp, DWORD bytes);
    }

    fn push_return_address(&mut self) {}

    fn pop_return_address(&mut self) {}

    fn call(&mut self, target: Label) {
        asm!(self; call =>target);
    }

    fn call_through(&mut self, place: Place) {
        with_place!(self, place, [call QWORD], []);
    }

    fn return_to_caller(&mut self) {
        asm!(self; ret);
    }

    fn call_rust(&mut self, function: usize, Hard(first): Hard, context: usize) {
        asm!(self
            ; mov rdi, Rq(first); mov rbx, rsp; and rsp, -16
            ; mov rsi, QWORD context as i64; mov rax, QWORD function as i64; call rax
            ; mov rsp, rbx
        );
    }

    fn enter_from_rust(&mut self) {
        asm!(self; push rbx; push rbp; push r12; push r13; push r14; push r15; mov rax, rdi; mov r15, rsi; mov r14, rdx);
    }

    fn call_temp(&mut self) {
        asm!(self; call rax);
    }

    fn return_to_rust(&mut self) {
        asm!(self; mov rdx, r14; pop r15; pop r14; pop r13; pop r12; pop rbp; pop rbx; ret);
    }
}
