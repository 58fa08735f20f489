//! Making objects and arrays. Each is rooted, as `runtime/objects.rs` explains.

use std::rc::Rc;

use super::collection;
use crate::classfile::Kind;
use crate::heap::{ClassId, HEADER, LENGTH, Plain, Ref, Slot, array_bytes};
use crate::runtime::method_area::arrays;
use crate::runtime::{Class, Event, GcCause, Result, Thread, Vm, known, primitive_array_id, size_of_kind, throw};

/// The longest array, as on HotSpot.
const MAX_LENGTH: usize = i32::MAX as usize - 2;

/// An array, if there is room for it without collecting.
#[inline]
pub fn try_new_array(vm: &Vm, class: ClassId, element_bytes: usize, length: usize) -> Option<Ref> {
    let array = vm.heap.allocate_in_leaf(class, array_bytes(length, element_bytes))?;
    vm.heap.set(array, LENGTH, length as u32);
    Some(array)
}

/// `bytes` zeroed bytes with the header of `class`. Other threads may run if the heap is all but full.
pub fn allocate(thread: &Thread, class: ClassId, bytes: usize) -> Result<Ref> {
    let heap = &thread.vm.heap;
    let attempt = || match thread.is_daemon.get() && thread.vm.scheduler.awaiting_room.get() > 0 {
        // A cleaner must be able to allocate a little while others wait for it.
        true if !heap.is_using_reserve() => heap.with_reserve(|| heap.allocate_now(class, bytes)),
        _ => heap.allocate_now(class, bytes),
    };
    let Some(object) =
        heap.allocate(class, bytes).or_else(|| collection::make_room(thread, GcCause::HeapFull, attempt))
    else {
        thread.tell(Event::HeapFull(class, bytes));
        return Err(throw::out_of_memory(thread, "Java heap space"));
    };
    Ok(thread.root(object))
}

pub fn new_object(thread: &Thread, class: &Class) -> Result<Ref> {
    allocate(thread, class.id, class.instance_bytes as usize)
}

/// A new object with the same class and fields.
pub fn copy_of_instance(thread: &Thread, original: Ref) -> Result<Ref> {
    let class = thread.vm.class_of(original);
    new_object(thread, &class).inspect(|&copy| copy_fields(thread.vm, &class, original, copy))
}

/// Both objects are instances of `class`. `to` must be new, since the copy goes round the write barrier.
pub fn copy_fields(vm: &Vm, class: &Class, from: Ref, to: Ref) {
    let fields = |object| vm.heap.cells::<u8>(object, HEADER as usize, (class.instance_bytes - HEADER) as usize);
    vm.heap.copy(fields(from), fields(to));
}

/// An object of one of the library's classes with these fields set. No constructor runs.
pub fn new_filled(thread: &Thread, class: &str, fields: &[(&str, Slot)]) -> Result<Ref> {
    let object = new_object(thread, &*known::initialized_class(thread, class)?)?;
    thread.vm.fill(object, fields);
    Ok(object)
}

/// An array whose own class is `class`.
pub fn new_array(thread: &Thread, class: &Class, length: i32) -> Result<Ref> {
    let element = class.component.as_ref().map_or(Kind::Reference, |it| it.kind);
    allocate_array(thread, class.id, element, array_length(thread, length)?)
}

pub fn array_length(thread: &Thread, length: i32) -> Result<usize> {
    usize::try_from(length).map_err(|_| thread.throw("java/lang/NegativeArraySizeException", length))
}

fn allocate_array(thread: &Thread, class: ClassId, element: Kind, length: usize) -> Result<Ref> {
    if length > MAX_LENGTH {
        return Err(throw::out_of_memory(thread, "Requested array size exceeds VM limit"));
    }
    let array = allocate(thread, class, array_bytes(length, size_of_kind(element)))?;
    thread.vm.heap.set(array, LENGTH, length as u32);
    Ok(array)
}

/// JVMS 6.5, `multianewarray`.
pub fn new_multi_array(thread: &Thread, class: &Class, lengths: &[i32]) -> Result<Ref> {
    for &length in lengths {
        array_length(thread, length)?;
    }
    let array = new_array(thread, class, lengths[0])?;
    if let (Some(component), [_, ..]) = (&class.component, &lengths[1..]) {
        for index in 0..thread.vm.heap.length(array) {
            let element = thread.scope(|| new_multi_array(thread, component, &lengths[1..]))?;
            thread.vm.heap.set_element(array, index, element);
        }
    }
    Ok(array)
}

/// An array of primitives with these elements.
pub fn new_primitives<T: Plain>(thread: &Thread, element: Kind, values: &[T]) -> Result<Ref> {
    assert_eq!(size_of_kind(element), size_of::<T>());
    let array = allocate_array(thread, primitive_array_id(element), element, values.len())?;
    thread.vm.heap.write(array, 0, values);
    Ok(array)
}

pub fn new_bytes(thread: &Thread, bytes: &[u8]) -> Result<Ref> {
    new_primitives(thread, Kind::Byte, bytes)
}

pub fn new_array_of(thread: &Thread, component: &Rc<Class>, elements: &[Ref]) -> Result<Ref> {
    let array = allocate_array(thread, arrays::array_of(thread, component)?.id, Kind::Reference, elements.len())?;
    thread.vm.heap.write(array, 0, elements);
    Ok(array)
}
