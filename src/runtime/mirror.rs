//! Mirrors, the `Class` objects by which Java code knows a class; and boxes, by which it knows a primitive value.

use std::rc::Rc;

use super::layout::MIRROR_BYTES;
use super::{Class, INJECTED, Result, Thread, Vm};
use crate::classfile::{Kind, access};
use crate::heap::{Ref, Slot};

impl Class {
    /// As `Class.getModifiers` gives them: a nested class has those that it was declared with.
    pub fn modifiers(&self) -> u16 {
        if let Some(component) = &self.component {
            let visibility = access::PUBLIC | access::PRIVATE | access::PROTECTED;
            return component.modifiers() & visibility | access::ABSTRACT | access::FINAL;
        }
        self.own_inner_class_entry().map_or(self.access, |entry| entry.access).0 & !access::SUPER
    }

    /// The row of `InnerClasses` that is about this class itself.
    pub fn own_inner_class_entry(&self) -> Option<crate::classfile::InnerClass<'_>> {
        let file = self.file.as_ref()?;
        file.inner_classes().find(|entry| file.pool.try_class_name(entry.inner) == Some(file.name()))
    }
}

impl Vm {
    /// The class that a mirror stands for.
    pub fn class(&self, mirror: Ref) -> Rc<Class> {
        self.classes.get(self.heap.get(mirror, INJECTED))
    }

    pub fn try_class(&self, mirror: Ref) -> Option<Rc<Class>> {
        mirror.non_null().map(|mirror| self.class(mirror))
    }

    /// The class that an object stands for, if it is a mirror.
    pub fn try_mirrored(&self, object: Ref) -> Option<Rc<Class>> {
        (self.heap.class_id(object) == self.known().class.id).then(|| self.class(object))
    }

    /// The kind and value of a box.
    pub fn unboxed(&self, object: Ref) -> Option<(Kind, Slot)> {
        let class = self.class_of(object.non_null()?);
        let kind = boxed_kind(&class.name)?;
        Some((kind, self.load(object, class.offset_of("value"), kind)))
    }
}

impl Thread {
    /// The mirror of `class`, which is made when it is first needed.
    pub fn mirror(&self, class: &Class) -> Result<Ref> {
        if let Some(mirror) = class.lazy.mirror.get().non_null() {
            return Ok(self.root(mirror));
        }
        let (vm, class_class) = (self.vm, &self.vm.known().class);
        assert!(class_class.instance_bytes <= MIRROR_BYTES);
        let component = class.component.as_ref().map(|component| self.mirror(component)).transpose()?;
        let mirror = self.allocate(class_class.id, (MIRROR_BYTES + class.static_bytes) as usize)?;
        if let Some(earlier) = class.lazy.mirror.get().non_null() {
            return Ok(earlier);
        }
        vm.heap.set(mirror, INJECTED, class.id);
        let fields = [
            ("classLoader", class.loader.object.into()),
            ("componentType", component.unwrap_or_default().into()),
            ("module", vm.module_object(class).into()),
            ("modifiers", class.modifiers().into()),
            ("primitive", class.is_primitive().into()),
        ];
        vm.fill(mirror, &fields);
        class.lazy.mirror.set(mirror);
        Ok(mirror)
    }

    /// The class behind a `Class` argument that must not be null.
    pub fn class(&self, mirror: Ref) -> Result<Rc<Class>> {
        self.non_null(mirror).map(|mirror| self.vm.class(mirror))
    }

    /// A `Class[]`.
    pub fn mirrors(&self, classes: impl IntoIterator<Item = Result<Rc<Class>>>) -> Result<Ref> {
        let mirrors = classes.into_iter().map(|class| self.mirror(&*class?)).collect::<Result<Vec<_>>>()?;
        self.new_array_of(&self.vm.known().class, &mirrors)
    }

    /// A value as an object. `void` gives null.
    pub fn boxed(&self, kind: Kind, value: Slot) -> Result<Ref> {
        let Some(class) = box_class(kind) else { return Ok(if kind == Kind::Void { Ref::NULL } else { value.get() }) };
        self.call_static(class, "valueOf", &format!("({})L{class};", kind.descriptor()), &[value]).map(Slot::get)
    }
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
