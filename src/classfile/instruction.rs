//! Decodes bytecode (JVMS 6.5) for the verifier, the translator and the disassembler.
//!
//! The 202 opcodes fold into far fewer instructions: `iload_0`, `iload 0` and `wide iload 0` are one.

use byteorder::{BigEndian, ByteOrder};

use super::Kind;
use super::opcode::*;

/// A bare `u16` is a constant pool index, or a local variable's slot; a `usize` is an absolute branch target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instruction {
    Nop,
    Null,
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// `ldc` and `ldc_w`.
    Ldc(u16),
    /// `ldc2_w`.
    Ldc2(u16),
    Load(Kind, u16),
    Store(Kind, u16),
    /// `Byte` stands for arrays of `boolean` too.
    ArrayLoad(Kind),
    ArrayStore(Kind),
    Pop,
    Pop2,
    Dup,
    DupX1,
    DupX2,
    Dup2,
    Dup2X1,
    Dup2X2,
    Swap,
    /// The right operand of a shift is always an `int`.
    Arithmetic(Operator, Kind),
    Negate(Kind),
    Increment {
        local: u16,
        by: i16,
    },
    /// `to` may be `Byte`, `Char` or `Short`.
    Convert {
        from: Kind,
        to: Kind,
    },
    /// `lcmp`, `fcmpl` and their kin. `nan` is the result for unordered operands: -1 or 1.
    Compare {
        kind: Kind,
        nan: i8,
    },
    /// Compares an `int` with zero.
    If(Condition, usize),
    IfInts(Condition, usize),
    /// The condition is `Equal` or `NotEqual`.
    IfReferences(Condition, usize),
    /// Compares a reference with null: `Equal` is `ifnull`.
    IfNull(Condition, usize),
    Goto(usize),
    Jsr(usize),
    Ret(u16),
    /// With its own position, for [`Switch::at`].
    Switch(usize),
    Return(Kind),
    GetStatic(u16),
    PutStatic(u16),
    GetField(u16),
    PutField(u16),
    Invoke(Invoke, u16),
    InvokeDynamic(u16),
    New(u16),
    /// `newarray`, with the element's kind.
    NewArray(Kind),
    /// `anewarray`, with the element's class.
    NewReferenceArray(u16),
    NewMultiArray {
        class: u16,
        dimensions: u8,
    },
    ArrayLength,
    Throw,
    CheckCast(u16),
    InstanceOf(u16),
    MonitorEnter,
    MonitorExit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    UnsignedShiftRight,
    And,
    Or,
    Xor,
}

impl Operator {
    pub fn is_shift(self) -> bool {
        matches!(self, Operator::ShiftLeft | Operator::ShiftRight | Operator::UnsignedShiftRight)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Equal,
    NotEqual,
    Less,
    GreaterOrEqual,
    Greater,
    LessOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invoke {
    Virtual,
    Special,
    Static,
    Interface,
}

/// A `tableswitch` or `lookupswitch`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch<'a> {
    pub default: usize,
    /// The first key of a `tableswitch`, whose keys are consecutive.
    pub low: Option<i32>,
    pc: usize,
    table: &'a [u8],
}

impl<'a> Switch<'a> {
    /// The table of the instruction at `pc`, which has been decoded as a switch.
    pub fn at(code: &'a [u8], pc: usize) -> Switch<'a> {
        Decoder { code, pc, next: pc + 1 }.switch().expect("it has been decoded before")
    }

    /// Each key with its target, by ascending key.
    pub fn cases(self) -> impl ExactSizeIterator<Item = (i32, usize)> + Clone + use<'a> {
        (0..self.table.len() / self.row_length()).map(move |position| self.case(position))
    }

    fn case(self, position: usize) -> (i32, usize) {
        let row = &self.table[position * self.row_length()..][..self.row_length()];
        let key = self.low.map_or_else(|| BigEndian::read_i32(row), |low| low + position as i32);
        (key, self.pc.wrapping_add_signed(BigEndian::read_i32(&row[row.len() - 4..]) as isize))
    }

    fn target(self, position: usize) -> Option<usize> {
        let Some(position) = position.checked_sub(1) else { return Some(self.default) };
        if position >= self.cases().len() {
            return None;
        }
        let (_key, target) = self.case(position);
        Some(target)
    }

    fn row_length(self) -> usize {
        if self.low.is_some() { 4 } else { 8 }
    }
}

impl Instruction {
    /// The entry of the constant pool that it refers to.
    pub fn pool_index(self) -> Option<u16> {
        use Instruction::*;
        match self {
            Ldc(index) | Ldc2(index) | GetStatic(index) | PutStatic(index) | GetField(index) | PutField(index) => {
                Some(index)
            }
            Invoke(_, index) | InvokeDynamic(index) | New(index) | NewReferenceArray(index) => Some(index),
            NewMultiArray { class: index, .. } | CheckCast(index) | InstanceOf(index) => Some(index),
            _ => None,
        }
    }

    /// Where this instruction of `code` may jump to, apart from the next one. `ret` has no target that is known here.
    #[inline(always)]
    pub fn targets(self, code: &[u8]) -> Targets<'_> {
        use Instruction::*;
        match self {
            If(_, target) | IfInts(_, target) | IfReferences(_, target) | IfNull(_, target) => Targets::One(target),
            Goto(target) | Jsr(target) => Targets::One(target),
            Switch(pc) => Targets::OfSwitch { switch: Box::new(self::Switch::at(code, pc)), given: 0 },
            _ => Targets::None,
        }
    }

    /// Whether it is one of the `if` instructions.
    pub fn is_conditional(self) -> bool {
        use Instruction::*;
        matches!(self, If(..) | IfInts(..) | IfReferences(..) | IfNull(..))
    }

    /// Whether control can pass straight on to the next instruction. After a `jsr` it does so only by way of a `ret`.
    pub fn falls_through(self) -> bool {
        use Instruction::*;
        !matches!(self, Goto(_) | Jsr(_) | Ret(_) | Switch(_) | Return(_) | Throw)
    }
}

pub enum Targets<'a> {
    None,
    One(usize),
    /// The default comes first.
    OfSwitch {
        switch: Box<Switch<'a>>,
        given: usize,
    },
}

impl Iterator for Targets<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        match *self {
            Targets::None => None,
            Targets::One(target) => {
                *self = Targets::None;
                Some(target)
            }
            Targets::OfSwitch { ref switch, ref mut given } => {
                *given += 1;
                switch.target(*given - 1)
            }
        }
    }
}

/// Why the bytes at some position are no instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DecodeError(pub &'static str);

const TRUNCATED: DecodeError = DecodeError("The instruction runs past the end of the code");
const BAD_TARGET: DecodeError = DecodeError("Illegal target of jump or branch");

/// Each instruction with its position, as far as the code can be decoded: all of it, once it is verified.
#[inline]
pub fn instructions(code: &[u8]) -> impl Iterator<Item = (usize, Instruction)> {
    let mut pc = 0;
    std::iter::from_fn(move || {
        let (instruction, next) = decode(code, pc).ok()?;
        let start = pc;
        pc = next;
        Some((start, instruction))
    })
}

/// The instruction at `pc`, and the position of the next. Its branch targets lie within `code`.
#[inline(always)]
pub fn decode(code: &[u8], pc: usize) -> Result<(Instruction, usize), DecodeError> {
    let opcode = *code.get(pc).ok_or(TRUNCATED)?;
    if let Some(instruction) = ONE_BYTE[usize::from(opcode)] {
        return Ok((instruction, pc + 1));
    }
    let mut decoder = Decoder { code, pc, next: pc };
    let instruction = decoder.with_operands()?;
    Ok((instruction, decoder.next))
}

/// The order in which typed opcodes come: `iaload`, `laload` and so on.
pub(super) const KINDS: [Kind; 8] =
    [Kind::Int, Kind::Long, Kind::Float, Kind::Double, Kind::Reference, Kind::Byte, Kind::Char, Kind::Short];

/// The operands of `newarray`, from 4 on.
pub(super) const ARRAY_KINDS: [Kind; 8] =
    [Kind::Boolean, Kind::Char, Kind::Float, Kind::Double, Kind::Byte, Kind::Short, Kind::Int, Kind::Long];

const CONDITIONS: [Condition; 6] = {
    use Condition::*;
    [Equal, NotEqual, Less, GreaterOrEqual, Greater, LessOrEqual]
};

const OPERATORS: [Operator; 11] = {
    use Operator::*;
    [Add, Subtract, Multiply, Divide, Remainder, ShiftLeft, ShiftRight, UnsignedShiftRight, And, Or, Xor]
};

/// How many opcodes after `first` this one comes.
const fn after(opcode: u8, first: u8) -> usize {
    (opcode - first) as usize
}

/// The instruction that an opcode is by itself; none if it has operands, or means nothing.
const fn without_operands(opcode: u8) -> Option<Instruction> {
    use Instruction as I;
    Some(match opcode {
        NOP => I::Nop,
        ACONST_NULL => I::Null,
        ICONST_M1..=ICONST_5 => I::Int(opcode as i32 - ICONST_0 as i32),
        LCONST_0 | LCONST_1 => I::Long((opcode - LCONST_0) as i64),
        FCONST_0..=FCONST_2 => I::Float((opcode - FCONST_0) as f32),
        DCONST_0 | DCONST_1 => I::Double((opcode - DCONST_0) as f64),
        ILOAD_0..=ALOAD_3 => I::Load(KINDS[after(opcode, ILOAD_0) / 4], after(opcode, ILOAD_0) as u16 % 4),
        IALOAD..=SALOAD => I::ArrayLoad(KINDS[after(opcode, IALOAD)]),
        ISTORE_0..=ASTORE_3 => I::Store(KINDS[after(opcode, ISTORE_0) / 4], after(opcode, ISTORE_0) as u16 % 4),
        IASTORE..=SASTORE => I::ArrayStore(KINDS[after(opcode, IASTORE)]),
        POP => I::Pop,
        POP2 => I::Pop2,
        DUP => I::Dup,
        DUP_X1 => I::DupX1,
        DUP_X2 => I::DupX2,
        DUP2 => I::Dup2,
        DUP2_X1 => I::Dup2X1,
        DUP2_X2 => I::Dup2X2,
        SWAP => I::Swap,
        IADD..=DREM => I::Arithmetic(OPERATORS[after(opcode, IADD) / 4], KINDS[after(opcode, IADD) % 4]),
        INEG..=DNEG => I::Negate(KINDS[after(opcode, INEG)]),
        ISHL..=LXOR => I::Arithmetic(OPERATORS[5 + after(opcode, ISHL) / 2], KINDS[after(opcode, ISHL) % 2]),
        I2L..=D2F => {
            // Each of the four kinds converts to the three others, in order.
            let from = after(opcode, I2L) / 3;
            let other = after(opcode, I2L) % 3;
            I::Convert { from: KINDS[from], to: KINDS[other + (other >= from) as usize] }
        }
        I2B..=I2S => I::Convert { from: Kind::Int, to: KINDS[5 + after(opcode, I2B)] },
        LCMP => I::Compare { kind: Kind::Long, nan: -1 },
        FCMPL..=DCMPG => {
            I::Compare { kind: KINDS[2 + after(opcode, FCMPL) / 2], nan: [-1, 1][after(opcode, FCMPL) % 2] }
        }
        IRETURN..=ARETURN => I::Return(KINDS[after(opcode, IRETURN)]),
        RETURN => I::Return(Kind::Void),
        ARRAYLENGTH => I::ArrayLength,
        ATHROW => I::Throw,
        MONITORENTER => I::MonitorEnter,
        MONITOREXIT => I::MonitorExit,
        _ => return None,
    })
}

/// The same as a table, which the Rust compiler fills in.
static ONE_BYTE: [Option<Instruction>; 256] = {
    let mut table = [None; 256];
    let mut opcode = 0;
    while opcode < table.len() {
        table[opcode] = without_operands(opcode as u8);
        opcode += 1;
    }
    table
};

struct Decoder<'a> {
    code: &'a [u8],
    pc: usize,
    next: usize,
}

impl<'a> Decoder<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], DecodeError> {
        let bytes = self.code.get(self.next..).and_then(|rest| rest.get(..length)).ok_or(TRUNCATED)?;
        self.next += length;
        Ok(bytes)
    }

    fn u8(&mut self) -> Result<u8, DecodeError> {
        Ok(self.take(1)?[0])
    }

    fn u16(&mut self) -> Result<u16, DecodeError> {
        self.take(2).map(BigEndian::read_u16)
    }

    fn i32(&mut self) -> Result<i32, DecodeError> {
        self.take(4).map(BigEndian::read_i32)
    }

    fn target(&mut self) -> Result<usize, DecodeError> {
        let offset = self.u16()? as i16;
        self.at_offset(offset.into())
    }

    fn wide_target(&mut self) -> Result<usize, DecodeError> {
        let offset = self.i32()?;
        self.at_offset(offset)
    }

    fn at_offset(&self, offset: i32) -> Result<usize, DecodeError> {
        self.pc.checked_add_signed(offset as isize).filter(|&target| target < self.code.len()).ok_or(BAD_TARGET)
    }

    #[inline(always)]
    fn with_operands(&mut self) -> Result<Instruction, DecodeError> {
        use Instruction as I;
        let opcode = self.u8()?;
        Ok(match opcode {
            BIPUSH => I::Int((self.u8()? as i8).into()),
            SIPUSH => I::Int((self.u16()? as i16).into()),
            LDC => I::Ldc(self.u8()?.into()),
            LDC_W => I::Ldc(self.u16()?),
            LDC2_W => I::Ldc2(self.u16()?),
            ILOAD..=ALOAD => I::Load(KINDS[after(opcode, ILOAD)], self.u8()?.into()),
            ISTORE..=ASTORE => I::Store(KINDS[after(opcode, ISTORE)], self.u8()?.into()),
            IINC => I::Increment { local: self.u8()?.into(), by: (self.u8()? as i8).into() },
            IFEQ..=IFLE => I::If(CONDITIONS[after(opcode, IFEQ)], self.target()?),
            IF_ICMPEQ..=IF_ICMPLE => I::IfInts(CONDITIONS[after(opcode, IF_ICMPEQ)], self.target()?),
            IF_ACMPEQ | IF_ACMPNE => I::IfReferences(CONDITIONS[after(opcode, IF_ACMPEQ)], self.target()?),
            IFNULL | IFNONNULL => I::IfNull(CONDITIONS[after(opcode, IFNULL)], self.target()?),
            GOTO => I::Goto(self.target()?),
            GOTO_W => I::Goto(self.wide_target()?),
            JSR => I::Jsr(self.target()?),
            JSR_W => I::Jsr(self.wide_target()?),
            RET => I::Ret(self.u8()?.into()),
            TABLESWITCH | LOOKUPSWITCH => self.checked_switch()?,
            GETSTATIC => I::GetStatic(self.u16()?),
            PUTSTATIC => I::PutStatic(self.u16()?),
            GETFIELD => I::GetField(self.u16()?),
            PUTFIELD => I::PutField(self.u16()?),
            INVOKEVIRTUAL => I::Invoke(Invoke::Virtual, self.u16()?),
            INVOKESPECIAL => I::Invoke(Invoke::Special, self.u16()?),
            INVOKESTATIC => I::Invoke(Invoke::Static, self.u16()?),
            // The last two bytes of these are redundant. The verifier checks them.
            INVOKEINTERFACE => I::Invoke(Invoke::Interface, BigEndian::read_u16(self.take(4)?)),
            INVOKEDYNAMIC => I::InvokeDynamic(BigEndian::read_u16(self.take(4)?)),
            NEW => I::New(self.u16()?),
            NEWARRAY => {
                let kind = ARRAY_KINDS.get(usize::from(self.u8()?.wrapping_sub(4)));
                I::NewArray(*kind.ok_or(DecodeError("Illegal primitive array type"))?)
            }
            ANEWARRAY => I::NewReferenceArray(self.u16()?),
            MULTIANEWARRAY => I::NewMultiArray { class: self.u16()?, dimensions: self.u8()? },
            CHECKCAST => I::CheckCast(self.u16()?),
            INSTANCEOF => I::InstanceOf(self.u16()?),
            WIDE => self.wide()?,
            _ => return Err(DecodeError("Bad instruction")),
        })
    }

    fn wide(&mut self) -> Result<Instruction, DecodeError> {
        let opcode = self.u8()?;
        let local = self.u16()?;
        match opcode {
            ILOAD..=ALOAD => Ok(Instruction::Load(KINDS[usize::from(opcode - ILOAD)], local)),
            ISTORE..=ASTORE => Ok(Instruction::Store(KINDS[usize::from(opcode - ISTORE)], local)),
            IINC => Ok(Instruction::Increment { local, by: self.u16()? as i16 }),
            RET => Ok(Instruction::Ret(local)),
            _ => Err(DecodeError("Bad wide instruction")),
        }
    }

    fn switch(&mut self) -> Result<Switch<'a>, DecodeError> {
        self.next = self.next.next_multiple_of(4);
        let default = self.wide_target()?;
        let (low, length) = if self.code[self.pc] == TABLESWITCH {
            let low = self.i32()?;
            let high = self.i32()?;
            if low > high {
                return Err(DecodeError("low must be less than or equal to high in tableswitch"));
            }
            (Some(low), 4 * (i64::from(high) - i64::from(low) + 1))
        } else {
            (None, 8 * i64::from(self.i32()?))
        };
        let table = self.take(usize::try_from(length).map_err(|_| TRUNCATED)?)?;
        Ok(Switch { default, low, pc: self.pc, table })
    }

    fn checked_switch(&mut self) -> Result<Instruction, DecodeError> {
        let switch = self.switch()?;
        if switch.cases().any(|(_, target)| target >= self.code.len()) {
            return Err(BAD_TARGET);
        }
        if !switch.cases().is_sorted_by(|before, after| before.0 < after.0) {
            return Err(DecodeError("The keys of a lookupswitch must ascend"));
        }
        Ok(Instruction::Switch(self.pc))
    }
}
