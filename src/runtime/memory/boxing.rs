//! Boxes, by which reflection and method handles pass a primitive value (JLS 5.1.7).

use crate::classfile::Kind;
use crate::heap::{Ref, Slot};
use crate::runtime::{Result, Thread, Vm, known};

/// The kind and value of a box.
pub fn unboxed(vm: &Vm, object: Ref) -> Option<(Kind, Slot)> {
    let class = vm.class_of(object.non_null()?);
    let kind = boxed_kind(&class.name)?;
    Some((kind, vm.read(object, class.offset_of("value"), kind)))
}

/// A value as an object. `void` gives null.
pub fn boxed(thread: &Thread, kind: Kind, value: Slot) -> Result<Ref> {
    let Some(class) = box_class(kind) else { return Ok(if kind == Kind::Void { Ref::NULL } else { value.get() }) };
    let remembered = &thread.vm.known().value_of[kind as usize];
    if remembered.get().is_none() {
        let descriptor = format!("({})L{class};", kind.descriptor());
        let class = known::initialized_class(thread, class)?;
        _ = remembered.set(class.declared_method("valueOf", &descriptor).expect("each box has one").clone());
    }
    thread.call(remembered.get().expect("it has just been set"), &[value]).map(Slot::get)
}

pub fn box_class(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Boolean => "java/lang/Boolean",
        Kind::Byte => "java/lang/Byte",
        Kind::Char => "java/lang/Character",
        Kind::Short => "java/lang/Short",
        Kind::Int => "java/lang/Integer",
        Kind::Long => "java/lang/Long",
        Kind::Float => "java/lang/Float",
        Kind::Double => "java/lang/Double",
        Kind::Reference | Kind::Void => return None,
    })
}

pub fn boxed_kind(class: &str) -> Option<Kind> {
    Kind::PRIMITIVES.into_iter().find(|&kind| box_class(kind) == Some(class))
}
