//! `java.lang.Thread`.

use std::time::Duration;

use super::table::{Table, leaf, native, ok, some};
use super::throwable::stack_trace;
use crate::heap::{Ref, Slot};
use crate::os;
use crate::runtime::memory::allocation;
use crate::runtime::threads::{life, monitor, scheduler};
use crate::runtime::{Arguments, Result, StackSizes, Thread, Vm, Wait, backtrace, known};

pub const TABLE: Table = &[(
    "java/lang/Thread",
    &[
        leaf("currentThread|currentCarrierThread", |vm, _| some(vm.scheduler.current.get())),
        native("start0", start),
        native("isAlive|isAlive0", |thread, args| ok(scheduler::thread_of(thread.vm, args.object(0)).is_some())),
        native("yield0|yield", |thread, _| ok(scheduler::yield_now(thread))),
        native("sleep(J)", |thread, args| sleep(thread, args, Duration::from_millis)),
        native("sleep0|sleepNanos0", |thread, args| sleep(thread, args, Duration::from_nanos)),
        native("interrupt0", |thread, args| {
            if let Some(other) = scheduler::thread_of(thread.vm, args.object(0)) {
                scheduler::interrupt(&other);
            }
            ok(())
        }),
        native(
            "holdsLock",
            |thread, args| ok(monitor::owner(thread.vm, thread.non_null(args.object(0))?) == thread.id),
        ),
        native("getThreads", |thread, _| {
            // They may end while room is made for the array.
            let threads = thread.vm.scheduler.threads();
            let objects: Vec<Ref> = threads.iter().filter_map(|it| thread.root(it.object()).non_null()).collect();
            ok(allocation::new_array_of(thread, &known::library_class(thread, "java/lang/Thread")?, &objects)?)
        }),
        native("dumpThreads", |thread, args| {
            let traces = thread
                .rooted_elements(args.object(0))
                .into_iter()
                .map(|it| trace_of(thread, it))
                .collect::<Result<Vec<_>>>()?;
            ok(allocation::new_array_of(
                thread,
                &known::library_class(thread, "[Ljava/lang/StackTraceElement;")?,
                &traces,
            )?)
        }),
    ],
)];

fn start(thread: &Thread, args: Arguments) -> Result<Slot> {
    let vm = thread.vm;
    let object = args.object(0);
    let usual = StackSizes::for_request(vm.options.stack_bytes);
    let stacks = match vm.try_unrooted_field::<i64>(vm.thread_fields(object), "stackSize") {
        Some(bytes @ 1..) => StackSizes::for_request(bytes.min(1 << 34) as u64),
        // A browser has so little address space that all threads must be as thrifty.
        _ if is_virtual(vm, object) || os::IS_WASI => {
            StackSizes::for_virtual_thread(usual, vm.scheduler.thread_count())
        }
        _ => usual,
    };
    ok(life::start(thread, object, stacks)?)
}

pub fn is_virtual(vm: &Vm, object: Ref) -> bool {
    &*vm.class_of(object).name == "java/lang/ThreadBuilders$BoundVirtualThread"
}

fn sleep(thread: &Thread, args: Arguments, unit: fn(u64) -> Duration) -> Result<Slot> {
    let time = u64::try_from(args.long(0)).map_err(|_| thread.illegal_argument("timeout value is negative"))?;
    thread.check_interrupt(Some("sleep interrupted"))?;
    scheduler::block(thread, Wait::Sleep, Some(unit(time)));
    ok(thread.check_interrupt(Some("sleep interrupted"))?)
}

/// Null for a thread that is not alive.
pub fn trace_of(thread: &Thread, object: Ref) -> Result<Ref> {
    scheduler::thread_of(thread.vm, object)
        .map_or(Ok(Ref::NULL), |other| stack_trace(thread, &backtrace::frames(&other, 1024)))
}
