//! What a JDK's `java.lang.ref` leaves to the VM, where the embedded library reads the field itself.

use crate::heap::Ref;
use crate::natives::table::{Table, leaf, native, ok, some};
use crate::runtime::Vm;

pub const TABLE: Table = &[
    (
        "java/lang/ref/Reference|java/lang/ref/PhantomReference",
        &[
            leaf("get0", |vm, args| some(referent(vm, args.object(0)))),
            leaf("refersTo0", |vm, args| some(referent(vm, args.object(0)) == args.object(1))),
            native("clear0", |thread, args| ok(thread.vm.set_field(args.object(0), "referent", Ref::NULL))),
        ],
    ),
    // The VM runs finalizers itself, on either library.
    ("java/lang/ref/Finalizer", &[native("isFinalizationEnabled", |_, _| ok(false))]),
];

fn referent(vm: &Vm, reference: Ref) -> Ref {
    let offset = vm.known().referent.get_or_init(|| vm.class_of(reference).offset_of("referent"));
    vm.heap.get(reference, *offset)
}
