//! What each instruction does to the operand stack (JVMS 6.5), counted in values.

use crate::classfile::{Constant, ConstantPool, Instruction, Invoke, Kind, descriptor};

/// What an instruction does to the operand stack.
#[derive(Clone, Copy)]
pub struct Effect {
    /// In values, not slots.
    pub pops: usize,
    pub pushes: Kind,
}

/// `Shuffle` covers the instructions that only rearrange the stack.
#[inline(always)]
pub fn effect(instruction: Instruction, pool: &ConstantPool) -> Effect {
    use Instruction::*;
    let field = |index| Kind::of(pool.descriptor(index));
    let call = |method, receiver: bool| {
        (descriptor::parameter_count(method) + usize::from(receiver), descriptor::return_kind(method))
    };
    let (pops, pushes) = match instruction {
        Null | New(_) => (0, Kind::Reference),
        Int(0 | 1) => (0, Kind::Boolean),
        Int(_) | Jsr(_) => (0, Kind::Int),
        Long(_) => (0, Kind::Long),
        Float(_) => (0, Kind::Float),
        Double(_) => (0, Kind::Double),
        Ldc(index) | Ldc2(index) => match pool.get(index) {
            Constant::Integer(_) => (0, Kind::Int),
            Constant::Float(_) => (0, Kind::Float),
            Constant::Long(_) => (0, Kind::Long),
            Constant::Double(_) => (0, Kind::Double),
            Constant::Dynamic(dynamic) => (0, Kind::of(dynamic.descriptor)),
            _ => (0, Kind::Reference),
        },
        Load(kind, _) => (0, kind),
        ArrayLoad(kind) | Arithmetic(_, kind) => (2, kind),
        ArrayStore(_) => (3, Kind::Void),
        Negate(to) | Convert { to, .. } => (1, to),
        Compare { .. } => (2, Kind::Int),
        IfInts(..) | IfReferences(..) | PutField(_) => (2, Kind::Void),
        Return(Kind::Void) => (0, Kind::Void),
        Store(..) | If(..) | IfNull(..) | Switch(_) | Return(_) | PutStatic(_) | Throw => (1, Kind::Void),
        MonitorEnter | MonitorExit => (1, Kind::Void),
        GetStatic(index) => (0, field(index)),
        GetField(index) => (1, field(index)),
        Invoke(how, index) => call(pool.descriptor(index), how != self::Invoke::Static),
        InvokeDynamic(index) => call(pool.descriptor(index), false),
        NewArray(_) | NewReferenceArray(_) | CheckCast(_) => (1, Kind::Reference),
        NewMultiArray { dimensions, .. } => (dimensions.into(), Kind::Reference),
        ArrayLength => (1, Kind::Int),
        InstanceOf(_) => (1, Kind::Boolean),
        Nop | Increment { .. } | Goto(_) | Ret(_) => (0, Kind::Void),
        Pop | Pop2 | Dup | DupX1 | DupX2 | Dup2 | Dup2X1 | Dup2X2 | Swap => (0, Kind::Void),
    };
    Effect { pops, pushes }
}

/// `pop`, `dup`, `swap` and their kin, counted in values: a copy of the top `copied` goes beneath the `under` below
/// them, then the top `dropped` go.
pub struct Shuffle {
    pub copied: usize,
    pub under: usize,
    pub dropped: usize,
}

impl Shuffle {
    pub fn of(instruction: Instruction, stack: impl DoubleEndedIterator<Item = Kind>) -> Shuffle {
        let mut stack = stack.rev();
        let mut values_in = |mut slots: usize| {
            let mut values = 0;
            while slots > 0 {
                slots = slots.saturating_sub(stack.next().map_or(1, Kind::slots));
                values += 1;
            }
            values
        };
        // In slots, as JVMS 6.5 has them.
        let slots = match instruction {
            Instruction::Pop => Shuffle { copied: 0, under: 0, dropped: 1 },
            Instruction::Pop2 => Shuffle { copied: 0, under: 0, dropped: 2 },
            Instruction::Dup => Shuffle { copied: 1, under: 0, dropped: 0 },
            Instruction::DupX1 => Shuffle { copied: 1, under: 1, dropped: 0 },
            Instruction::DupX2 => Shuffle { copied: 1, under: 2, dropped: 0 },
            Instruction::Dup2 => Shuffle { copied: 2, under: 0, dropped: 0 },
            Instruction::Dup2X1 => Shuffle { copied: 2, under: 1, dropped: 0 },
            Instruction::Dup2X2 => Shuffle { copied: 2, under: 2, dropped: 0 },
            // `swap` is a `dup_x1` and a `pop`.
            _ => Shuffle { copied: 1, under: 1, dropped: 1 },
        };
        // Each call goes on down the stack from where the one before has stopped.
        let copied = values_in(slots.copied);
        let under = values_in(slots.under);
        let dropped = values_in(slots.dropped);
        Shuffle { copied, under, dropped }
    }
}
