//! `java.lang.Object`

use std::time::Duration;

use super::table::{Table, leaf, native, ok, some};
use crate::heap::{ELEMENTS, Ref, Slot};
use crate::runtime::memory::{allocation, finalization, mirror};
use crate::runtime::threads::monitor;
use crate::runtime::{Arguments, Class, Result, Thread, size_of_kind};

pub const TABLE: Table = &[(
    "java/lang/Object",
    &[
        leaf("getClass", |vm, args| vm.class_of(args.object(0)).prepared_mirror().non_null().map(Slot::from)),
        native("getClass", |thread, args| ok(mirror::of(thread, &thread.vm.class_of(args.object(0)))?)),
        leaf("hashCode", |vm, args| some(monitor::identity_hash(vm, args.object(0)))),
        native("clone", |thread, args| ok(clone(thread, args.object(0))?)),
        native("notify", |thread, args| ok(monitor::notify(thread, args.object(0), 1)?)),
        native("notifyAll", |thread, args| ok(monitor::notify(thread, args.object(0), usize::MAX)?)),
        native("wait0|wait(J)", wait),
    ],
)];

pub fn is_cloneable(class: &Class) -> bool {
    let search = || class.superinterfaces().any(|interface| &*interface.name == "java/lang/Cloneable");
    *class.lazy.is_cloneable.get_or_init(search)
}

fn clone(thread: &Thread, original: Ref) -> Result<Ref> {
    let heap = &thread.vm.heap;
    let class = thread.vm.class_of(original);
    if let Some(component) = &class.component {
        let length = heap.length(original);
        let elements = |array| heap.cells::<u8>(array, ELEMENTS as usize, length * size_of_kind(component.kind));
        let copy = allocation::new_array(thread, &class, length as i32)?;
        // The copy is young, so its references need no barrier.
        heap.copy(elements(original), elements(copy));
        Ok(copy)
    } else if is_cloneable(&class) {
        Ok(finalization::register_finalizer(thread.vm, allocation::copy_of_instance(thread, original)?))
    } else {
        Err(thread.throw("java/lang/CloneNotSupportedException", class.java_name()))
    }
}

fn wait(thread: &Thread, args: Arguments) -> Result<Slot> {
    let millis = u64::try_from(args.long(1)).map_err(|_| thread.illegal_argument("timeout value is negative"))?;
    ok(monitor::wait(thread, args.object(0), (millis > 0).then(|| Duration::from_millis(millis)))?)
}
