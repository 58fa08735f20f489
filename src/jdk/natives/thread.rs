//! What a JDK's `Thread` has beyond the embedded library's. Virtual threads are ordinary threads underneath.

use crate::heap::Ref;
use crate::natives::table::{Table, native, nothing_to_do, ok};
use crate::natives::thread::trace_of;
use crate::runtime::Wait;
use crate::runtime::threads::scheduler;
use std::sync::atomic::AtomicI64;

pub const TABLE: Table = &[
    (
        "java/lang/Thread",
        &[
            native("getStackTrace0", |thread, args| ok(trace_of(thread, args.object(0))?)),
            native("getNextThreadIdOffset", |_, _| {
                // The library counts here, through `Unsafe`. It keeps the first few numbers for itself.
                static NEXT_ID: AtomicI64 = AtomicI64::new(4);
                ok(NEXT_ID.as_ptr().expose_provenance() as u64)
            }),
            native("scopedValueCache", |thread, _| ok(thread.scoped_value_cache.get())),
            native("setScopedValueCache", |thread, args| ok(thread.scoped_value_cache.set(args.object(0)))),
            // The library looks for bindings on the stack only if its own record has been lost, which here it never is.
            native("findScopedValueBindings", |_, _| ok(Ref::NULL)),
            // All threads are equal, and none is a thread of the system.
            native("setPriority0", |thread, args| {
                let fields = thread.vm.thread_fields(args.object(0));
                ok(thread.vm.set_field(fields, "priority", args.int(1)))
            }),
            native("setNativeName|clearInterruptEvent|ensureMaterializedForStackWalk", nothing_to_do),
        ],
    ),
    (
        "jdk/internal/vm/ContinuationSupport|jdk/internal/vm/ForeignLinkerSupport",
        &[native("isSupported0", |_, _| ok(false))],
    ),
    // A `StackWalker` starts the daemon that waits here for a blocked continuation. There never is one.
    (
        "java/lang/VirtualThread",
        &[native("takeVirtualThreadListToUnblock", |thread, _| {
            loop {
                scheduler::block(thread, Wait::Park, None);
            }
        })],
    ),
];
