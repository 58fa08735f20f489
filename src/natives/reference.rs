//! `java.lang.ref`

use super::table::{Table, leaf, native, ok, some};
use crate::heap::Ref;
use crate::runtime::memory::collection;
use crate::runtime::threads::scheduler;
use crate::runtime::{Vm, Wait};

pub const TABLE: Table = &[
    (
        "java/lang/ref/Reference|java/lang/ref/PhantomReference",
        &[
            leaf("get0", |vm, args| some(referent(vm, args.object(0)))),
            leaf("refersTo0", |vm, args| some(referent(vm, args.object(0)) == args.object(1))),
            native("clear0", |thread, args| ok(thread.vm.set_field(args.object(0), "referent", Ref::NULL))),
            native("hasReferencePendingList", |thread, _| ok(collection::has_pending_references(thread.vm))),
            native("getAndClearReferencePendingList", |thread, _| ok(collection::take_pending_references(thread.vm))),
            native("waitForReferencePendingList", |thread, _| {
                while !collection::has_pending_references(thread.vm) {
                    scheduler::block(thread, Wait::References, None);
                }
                ok(())
            }),
        ],
    ),
    // The VM runs finalizers itself, on either library.
    ("java/lang/ref/Finalizer", &[native("isFinalizationEnabled", |_, _| ok(false))]),
];

fn referent(vm: &Vm, reference: Ref) -> Ref {
    let offset = vm.known().referent.get_or_init(|| vm.class_of(reference).offset_of("referent"));
    vm.heap.get(reference, *offset)
}
