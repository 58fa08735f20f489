//! Mirrors: the `Class` objects by which Java code knows a class.
//!
//! A class has two halves. The `Class` struct is the VM's, in the method area. The mirror is the program's, an object
//! in the heap, and the static fields lie at its end. So a JDK's `Unsafe` can address every field as an object and
//! an offset.
//!
//! ```text
//!  the heap                                                      the method area (Rust's memory)
//!
//!  a Single   | class id | lock | instance fields … |
//!                  └──────────────────────────────────────────→  struct Class { name: "Single",
//!                                    ┌────────────────────────→      methods, constant pool, state,
//!  Single.class                      │                               mirror }
//!  its mirror | class id | lock | Single's id | size | classLoader … | INSTANCE | counter1 | counter2 |
//!               (of Class)        (INJECTED)                         ↑ MIRROR_BYTES
//! ```
//!
//! `INJECTED` is a field that the VM adds and Java cannot see. Each static field gets one *cell*, eight bytes of the
//! heap, from `place_fields` in `layout.rs`.

use std::rc::Rc;

use super::allocation;
use crate::heap::{MIRROR_SIZE, Ref};
use crate::runtime::method_area::module;
use crate::runtime::{Class, INJECTED, MIRROR_BYTES, Result, Thread};

/// The mirror of `class`, which is made when it is first needed.
pub fn of(thread: &Thread, class: &Class) -> Result<Ref> {
    if let Some(mirror) = class.lazy.mirror.get().non_null() {
        return Ok(thread.root(mirror));
    }
    let vm = thread.vm;
    let class_class = &thread.vm.known().class;
    assert!(class_class.instance_bytes <= MIRROR_BYTES);
    let component = class.component.as_ref().map(|component| of(thread, component)).transpose()?;
    let bytes = MIRROR_BYTES + class.static_bytes;
    let mirror = allocation::allocate(thread, class_class.id, bytes as usize)?;
    vm.heap.set(mirror, MIRROR_SIZE, bytes);
    if let Some(earlier) = class.lazy.mirror.get().non_null() {
        return Ok(earlier);
    }
    vm.heap.set(mirror, INJECTED, class.id);
    let fields = [
        ("classLoader", class.loader.object.into()),
        ("componentType", component.unwrap_or_default().into()),
        ("module", module::module_object(vm, class).into()),
        ("modifiers", class.modifiers().into()),
        ("primitive", class.is_primitive().into()),
    ];
    vm.fill(mirror, &fields);
    class.lazy.mirror.set(class.loader.remember(mirror));
    class.loader.static_references.borrow_mut().extend(class.static_references.iter().map(|&offset| (mirror, offset)));
    Ok(mirror)
}

/// The class behind a `Class` argument that must not be null.
pub fn class_of(thread: &Thread, mirror: Ref) -> Result<Rc<Class>> {
    thread.non_null(mirror).map(|mirror| thread.vm.class(mirror))
}

/// A `Class[]`.
pub fn array_of(thread: &Thread, classes: impl IntoIterator<Item = Result<Rc<Class>>>) -> Result<Ref> {
    let mirrors = classes.into_iter().map(|class| of(thread, &*class?)).collect::<Result<Vec<_>>>()?;
    allocation::new_array_of(thread, &thread.vm.known().class, &mirrors)
}
