//! The common cases of natives that ask about a class, or make an object of one.

use std::rc::Rc;

use super::arrays::array_length;
use crate::heap::{Ref, Slot};
use crate::natives::object::is_cloneable;
use crate::natives::system::copy_alike;
use crate::natives::table::{Table, leaf, some};
use crate::runtime::memory::{allocation, finalization};
use crate::runtime::{Arguments, Class, Vm, size_of_kind};

pub const TABLE: Table = &[
    ("java/lang/Class", &[leaf("getSuperclass", superclass)]),
    (
        "java/lang/Object",
        &[leaf("clone", |vm, args| clone_array(vm, args.object(0)).or_else(|| clone_instance(vm, args.object(0))))],
    ),
    (
        "java/lang/reflect/Array",
        &[
            leaf("newArray", new_array),
            leaf("getLength", |vm, args| {
                vm.classes
                    .element_kind(vm.heap.class_id(args.object(0)))
                    .and_then(|_| some(vm.heap.length(args.object(0)) as u32))
            }),
        ],
    ),
    (
        "jdk/internal/misc/Unsafe",
        &[leaf("allocateInstance", |vm, args| {
            let class = vm.try_class(args.object(1)).filter(|class| can_allocate_at_once(vm, class))?;
            some(vm.heap.allocate_in_leaf(class.id, class.instance_bytes as usize)?)
        })],
    ),
];

fn superclass(vm: &Vm, args: Arguments) -> Option<Slot> {
    let class = vm.class(args.object(0));
    match &class.superclass {
        Some(superclass) if !class.is_interface() => some(superclass.prepared_mirror().non_null()?),
        _ => some(Ref::NULL),
    }
}

fn new_array(vm: &Vm, args: Arguments) -> Option<Slot> {
    // Else the native must run, to tell the views that making an array does not initialize the class.
    let component = vm.try_class(args.object(0)).filter(|component| component.is_initialized())?;
    let class = component.lazy.array.borrow().as_ref()?.id;
    let length = array_length(args.int(1))?;
    some(allocation::try_new_array(vm, class, size_of_kind(component.kind), length)?)
}

/// An enum's `values()` is one of these.
fn clone_array(vm: &Vm, original: Ref) -> Option<Slot> {
    let class = vm.heap.class_id(original);
    let size = size_of_kind(vm.classes.element_kind(class)?);
    let length = vm.heap.length(original);
    let copy = allocation::try_new_array(vm, class, size, length)?;
    copy_alike(vm, original, 0, copy, 0, length as u32)?;
    some(copy)
}

fn clone_instance(vm: &Vm, original: Ref) -> Option<Slot> {
    let class = vm.class_of(original);
    if class.is_array() || !is_cloneable(&class) {
        return None;
    }
    let copy = vm.heap.allocate_in_leaf(class.id, class.instance_bytes as usize)?;
    allocation::copy_fields(vm, &class, original, copy);
    some(finalization::register_finalizer(vm, copy))
}

/// Whether `Unsafe.allocateInstance` would neither throw nor initialize.
pub fn can_allocate_at_once(vm: &Vm, class: &Rc<Class>) -> bool {
    class.is_initialized() && !class.access.is_abstract() && class != &vm.known().class
}
