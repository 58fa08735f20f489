//! The classes that have no class file: arrays (JVMS 5.3.3) and primitive types.

use std::rc::Rc;

use super::class::{self, primitive_id};
use crate::classfile::{Access, Kind, access};
use crate::runtime::{Class, Result, Thread, known, primitive_array_id};

/// The VM creates an array class itself. It belongs to its component's loader, and needs no initialization.
pub fn array_of(thread: &Thread, component: &Rc<Class>) -> Result<Rc<Class>> {
    if let Some(array) = &*component.lazy.array.borrow() {
        return Ok(array.clone());
    }
    let interfaces = vec![
        known::library_class(thread, "java/lang/Cloneable")?,
        known::library_class(thread, "java/io/Serializable")?,
    ];
    let has_fixed_id = component.is_primitive() || component.id == thread.vm.known().object.id;
    let id = if has_fixed_id { primitive_array_id(component.kind) } else { thread.vm.classes.new_id() };
    let name = format!("[{}", component.descriptor());
    let object = thread.vm.known().object.clone();
    let array = Rc::new(Class {
        access: Access(component.access.0 & access::PUBLIC | access::FINAL | access::ABSTRACT),
        component: Some(component.clone()),
        provenance: component.provenance.clone(),
        ..Class::bare(id, name.into(), &component.loader, Some(object), interfaces, 0)
    });
    array.lazy.keeper.set(component.lazy.keeper.get());
    *component.lazy.array.borrow_mut() = Some(array.clone());
    class::register(thread, &array, "");
    Ok(array)
}

pub fn create_primitive_classes(thread: &Thread) -> Result<()> {
    for kind in Kind::PRIMITIVES {
        let bare = Class::bare(primitive_id(kind), kind.name().into(), &thread.vm.boot_loader, None, Vec::new(), 0);
        let class = Rc::new(Class { kind, ..bare });
        thread.vm.classes.insert(&class);
        thread.vm.boot_loader.defined.borrow_mut().push(class.clone());
        if kind != Kind::Void {
            array_of(thread, &class)?;
        }
    }
    Ok(())
}
