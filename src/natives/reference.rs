//! `java.lang.ref`

use super::table::{Table, leaf, native, ok, some};
use crate::heap::Ref;
use crate::runtime::Wait;

pub const TABLE: Table = &[
    (
        "java/lang/ref/Reference|java/lang/ref/PhantomReference",
        &[
            leaf("refersTo0", |vm, args| {
                let referent = *vm.known().referent.get_or_init(|| vm.class_of(args.object(0)).offset_of("referent"));
                some(vm.heap.get::<Ref>(args.object(0), referent) == args.object(1))
            }),
            native("clear0", |thread, args| ok(thread.vm.set_field(args.object(0), "referent", Ref::NULL))),
            native("hasReferencePendingList", |thread, _| ok(thread.vm.has_pending_references())),
            native("getAndClearReferencePendingList", |thread, _| ok(thread.vm.take_pending_references())),
            native("waitForReferencePendingList", |thread, _| {
                while !thread.vm.has_pending_references() {
                    thread.block(Wait::References, None);
                }
                ok(())
            }),
        ],
    ),
    // The VM runs finalizers itself, on either library.
    ("java/lang/ref/Finalizer", &[native("isFinalizationEnabled", |_, _| ok(false))]),
];
