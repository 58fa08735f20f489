//! The part of `jdk.internal.misc.Unsafe` that the embedded library does without, and the arenas built on it.

use std::rc::Rc;

use crate::heap::{Ref, Slot};
use crate::natives::table::{Table, leaf, native, ok, some};
use crate::natives::unsafe_access::{access, copy, exchange};
use crate::runtime::memory::mirror;
use crate::runtime::threads::scheduler;
use crate::runtime::{Arguments, Result, Thread, Wait, size_of_kind};

pub const TABLE: Table = &[
    ("jdk/internal/misc/ScopedMemoryAccess", &[native("closeScope0", close_scope)]),
    (
        "jdk/internal/misc/Unsafe",
        &[
            leaf("compareAndExchangeInt", |vm, args| some(exchange::<u32>(vm, args)?)),
            leaf("compareAndExchangeReference", |vm, args| some(exchange::<Ref>(vm, args)?)),
            leaf("compareAndExchangeLong", |vm, args| some(exchange::<u64>(vm, args)?)),
            leaf("fullFence|loadFence|storeFence", |_, _| some(())),
            native("arrayIndexScale0", |thread, args| {
                let component = mirror::class_of(thread, args.object(1))?.component.clone();
                ok(size_of_kind(component.ok_or_else(|| thread.illegal_argument("not an array class"))?.kind) as u32)
            }),
            native("shouldBeInitialized0", |thread, args| {
                ok(!mirror::class_of(thread, args.object(1))?.is_initialized())
            }),
            native("reallocateMemory0", |_, args| ok(args.address(1).reallocate(args.long_size(2)).number())),
            leaf("setMemory0", |vm, args| {
                access(vm, args, 1, args.long_size(3), |place| {
                    place.with_bytes(args.long_size(3), |it| it.fill(args.get(4))).into()
                })
            }),
            leaf("copySwapMemory0", |vm, args| {
                copy(vm, args)?;
                let swap = |bytes: &mut [u8]| bytes.chunks_mut(args.long_size(6)).for_each(<[u8]>::reverse);
                access(vm, args, 3, args.long_size(5), |place| place.with_bytes(args.long_size(5), swap).into())
            }),
        ],
    ),
];

/// A shared arena has been closed, and its memory is about to be freed. No new access can start, but another thread may
/// have lost its turn in the middle of one. That gets to finish.
fn close_scope(thread: &Thread, args: Arguments) -> Result<Slot> {
    for other in thread.vm.scheduler.threads() {
        while is_accessing(&other, args.object(1)) {
            scheduler::yield_now(thread);
        }
    }
    ok(true)
}

/// The JDK marks the methods that test a scope and then use its memory. Each holds the scope until it ends.
fn is_accessing(thread: &Thread, scope: Ref) -> bool {
    // Such a method can only be kept waiting by a class that it needs.
    if !matches!(thread.waits_for.get(), None | Some(Wait::Monitor(_) | Wait::Initialization(_))) {
        return false;
    }
    let engine = &thread.vm.engine;
    let mut callees = Vec::new();
    let mut is_in_access = false;
    engine.walk(thread, &mut |method, _| {
        is_in_access = method.is_marked("ScopedMemoryAccess$Scoped");
        callees.extend((!is_in_access).then_some(Rc::as_ptr(method)));
        !is_in_access
    });
    if !is_in_access {
        return false;
    }
    // The next frame is that method's, or that of the compiled method which has inlined it.
    let mut accessor = None;
    let mut holds_scope = false;
    engine.roots(thread, &mut |method, object| {
        let method = std::ptr::from_ref(method);
        if !callees.contains(&method) && *accessor.get_or_insert(method) == method {
            holds_scope |= object == scope;
        }
    });
    holds_scope
}
