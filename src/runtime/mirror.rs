//! Mirrors: the `Class` objects by which Java code knows a class.
//!
//! A class has two halves. The `Class` struct is the VM's, in the method area. The mirror is the program's, an object
//! in the heap, and the static fields lie at its end. So the collector needs no special rule for them, and a JDK's
//! `Unsafe` can address every field as an object and an offset.
//!
//! ```text
//!  the heap                                                      the method area (Rust's memory)
//!
//!  a Single   | class id | lock | instance fields … |
//!                  └──────────────────────────────────────────→  struct Class { name: "Single",
//!                                    ┌────────────────────────→      methods, constant pool, state,
//!  Single.class                      │                               mirror }
//!  its mirror | class id | lock | Single's id | classLoader … | INSTANCE | counter1 | counter2 |
//!               (of Class)        (INJECTED)                  ↑ MIRROR_BYTES
//! ```
//!
//! `INJECTED` is a field that the VM adds and Java cannot see. Each static field gets one *cell*, eight bytes of the
//! heap, from `place_fields` in `layout.rs`.

use std::rc::Rc;

use super::layout::MIRROR_BYTES;
use super::{Class, INJECTED, Result, Thread, Vm};
use crate::heap::{ClassId, Ref};

impl Vm {
    /// The class that a mirror stands for.
    pub fn class(&self, mirror: Ref) -> Rc<Class> {
        self.classes.get(self.mirrored_id(mirror))
    }

    #[inline]
    pub fn mirrored_id(&self, mirror: Ref) -> ClassId {
        self.heap.get(mirror, INJECTED)
    }

    pub fn try_class(&self, mirror: Ref) -> Option<Rc<Class>> {
        mirror.non_null().map(|mirror| self.class(mirror))
    }

    /// The class that an object stands for, if it is a mirror.
    pub fn try_mirrored(&self, object: Ref) -> Option<Rc<Class>> {
        (self.heap.class_id(object) == self.known().class.id).then(|| self.class(object))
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
}
