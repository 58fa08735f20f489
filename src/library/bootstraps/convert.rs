//! Emits the conversions of a method invocation (JLS 5.3): casts, boxing, unboxing and widening.

use crate::classfile::assemble::CodeWriter;
use crate::classfile::opcode::{CHECKCAST, F2D, I2D, I2F, I2L, L2D, L2F, POP, POP2};
use crate::classfile::{Invoke, Kind, descriptor};
use crate::runtime::memory::boxing::{box_class, boxed_kind};

/// Converts the value on top of the stack from one field descriptor to another, if that can be done. `V` drops it.
pub fn convert(code: &mut CodeWriter, from: &str, to: &str) -> Option<()> {
    match (Kind::of(from), Kind::of(to)) {
        _ if from == to => {}
        (Kind::Void, _) => return None,
        (source, Kind::Void) => _ = code.op(if source.slots() == 2 { POP2 } else { POP }),
        (Kind::Reference, Kind::Reference) if to == Kind::Reference.descriptor() => {}
        (Kind::Reference, Kind::Reference) => _ = code.class_op(CHECKCAST, descriptor::class_name(to)?),
        (Kind::Reference, target) => {
            let source = boxed_kind(descriptor::class_name(from)?).unwrap_or(target);
            let class = box_class(source)?;
            convert(code, from, &descriptor::of_class(class))?;
            code.invoke(
                Invoke::Virtual,
                class,
                &format!("{}Value", source.name()),
                &format!("(){}", source.descriptor()),
            );
            widen(code, source, target)?;
        }
        (source, Kind::Reference) => {
            let target = boxed_kind(descriptor::class_name(to)?).unwrap_or(source);
            let class = box_class(target)?;
            widen(code, source, target)?;
            code.invoke(Invoke::Static, class, "valueOf", &format!("({})L{class};", target.descriptor()));
            convert(code, &descriptor::of_class(class), to)?;
        }
        (source, target) => widen(code, source, target)?,
    }
    Some(())
}

fn widen(code: &mut CodeWriter, from: Kind, to: Kind) -> Option<()> {
    match (from.computational(), to) {
        _ if from != to && !from.widens_to(to) => return None,
        (Kind::Int, Kind::Long) => code.op(I2L),
        (Kind::Int, Kind::Float) => code.op(I2F),
        (Kind::Int, Kind::Double) => code.op(I2D),
        (Kind::Long, Kind::Float) => code.op(L2F),
        (Kind::Long, Kind::Double) => code.op(L2D),
        (Kind::Float, Kind::Double) => code.op(F2D),
        _ => code,
    };
    Some(())
}
