//! The instruction that an `Unresolved` one becomes.

use crate::classfile::Kind;
use crate::runtime::method_area::member;
use crate::runtime::{Op, Pointer, Resolution, Style, Vm, size_of_kind};

pub fn quicken(vm: &Vm, resolution: &Resolution, style: Style, unresolved: Op) -> Op {
    let Op::Unresolved { count, dst, first, second, .. } = unresolved else { return unresolved };
    // `first` is the object, the length or the first argument; `second` is the value to store, or a call's base.
    let object = first;
    let src = second;
    let base = second;
    match *resolution {
        Resolution::Constant(value) => Op::Const { dst, bits: value.0 },
        Resolution::GetField { offset, kind } => match kind {
            Kind::Boolean | Kind::Byte => Op::GetFieldByte { dst, object, offset },
            Kind::Char => Op::GetFieldChar { dst, object, offset },
            Kind::Short => Op::GetFieldShort { dst, object, offset },
            Kind::Long | Kind::Double => Op::GetField64 { dst, object, offset },
            _ => Op::GetField32 { dst, object, offset },
        },
        Resolution::PutField { offset, kind: Kind::Reference } => Op::PutFieldRef { object, src, offset },
        Resolution::PutField { offset, kind } => match size_of_kind(kind) {
            1 => Op::PutField8 { object, src, offset },
            2 => Op::PutField16 { object, src, offset },
            4 => Op::PutField32 { object, src, offset },
            _ => Op::PutField64 { object, src, offset },
        },
        Resolution::GetStatic { cell } => Op::GetStatic { dst, cell },
        Resolution::PutStatic { cell } => Op::PutStatic { src, cell },
        Resolution::New(ref class) => Op::New { dst, class: class.id.0, bytes: class.instance_bytes },
        // Its elements are references, of 1 << 2 bytes.
        Resolution::NewArray(ref class) => Op::NewArray { shift: 2, dst, length: first, class: class.id.0 },
        Resolution::NewMultiArray(ref class, dimensions) => {
            Op::NewMultiArray { dimensions, dst, lengths: base, class: class.id.0 }
        }
        Resolution::CheckCast(ref class) => Op::CheckCast { dst, object, class: Pointer::to(class) },
        Resolution::InstanceOf(ref class) => Op::InstanceOf { dst, object, class: Pointer::to(class) },
        Resolution::Direct(ref target) => {
            let method = Pointer::to(target);
            if member::binding(vm, target).leaf.is_some() && style != Style::Plain {
                Op::InvokeLeaf { count, dst, base, first, method }
            } else if target.access.is_static() {
                Op::InvokeStatic { count, dst, base, first, method }
            } else {
                Op::InvokeSpecial { count, dst, base, first, method }
            }
        }
        Resolution::Virtual(ref site) => Op::InvokeVirtual { count, dst, base, first, site: Pointer::to(site) },
        Resolution::Failed(_) => unresolved,
        Resolution::Handle(ref site) => Op::InvokeHandle { count, dst, base, first, site: Pointer::to(site) },
    }
}
