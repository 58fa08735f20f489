//! `java.lang.management`: what programs commonly ask about the VM that they run on. The parts that the specification
//! makes optional, such as a thread's processor time, are reported as unsupported.

use std::rc::Rc;

use crate::classfile::Kind;
use crate::events::GcCause;
use crate::heap::{Ref, Slot};
use crate::natives::system::since_epoch;
use crate::natives::table::{Table, native, nothing_to_do, ok, replace};
use crate::natives::throwable::stack_trace;
use crate::os;
use crate::os::process::Process;
use crate::runtime::{Arguments, Result, Thread, Wait};

const THREAD_INFO: &str = "java/lang/management/ThreadInfo";
const COLLECTOR: &str = "the bean of the collector";

pub const TABLE: Table = &[
    (
        "sun/management/VMManagementImpl",
        &[
            native("getVersion0", |thread, _| ok(thread.new_string("4.0")?)),
            native("initOptionalSupportFields", nothing_to_do),
            native(
                "isThreadContentionMonitoringEnabled|isThreadCpuTimeEnabled|isThreadAllocatedMemoryEnabled",
                |_, _| ok(false),
            ),
            native("getVerboseGC", |thread, _| ok(thread.vm.options.given.iter().any(|it| it == "-verbose:gc"))),
            native("getVerboseClass", |thread, _| {
                ok(thread.vm.options.given.iter().any(|option| option == "-verbose:class"))
            }),
            native("getVmArguments0", |thread, _| ok(thread.new_strings(&thread.vm.options.given)?)),
            native("getProcessId", |_, _| ok(std::process::id())),
            native("getAvailableProcessors", |_, _| {
                ok(std::thread::available_parallelism().map_or(1, |count| count.get() as u32))
            }),
            native("getUptime0", |thread, _| ok(thread.vm.scheduler.uptime().as_millis() as u64)),
            native("getStartupTime", |thread, _| {
                ok(since_epoch().saturating_sub(thread.vm.scheduler.uptime()).as_millis() as u64)
            }),
            native("getTotalClassCount", |thread, _| {
                let loaded = thread.vm.classes.all().iter().filter(|class| class.file.is_some()).count();
                ok(loaded as u64 + thread.vm.counters.unloaded_classes.get())
            }),
            native("getUnloadedClassCount", |thread, _| ok(thread.vm.counters.unloaded_classes.get())),
            native("getTotalThreadCount", |thread, _| ok(thread.vm.counters.started_threads.get())),
            native("getPeakThreadCount", |thread, _| ok(thread.vm.counters.peak_threads.get())),
            native("getLiveThreadCount", |thread, _| ok(threads(thread).len() as u32)),
            native("getDaemonThreadCount", |thread, _| {
                ok(threads(thread).iter().filter(|it| it.is_daemon.get()).count() as u32)
            }),
        ],
    ),
    (
        "sun/management/MemoryImpl",
        &[
            replace("getObjectPendingFinalizationCount", |thread, _| ok(thread.vm.finalizers.pending() as u32)),
            native("getMemoryUsage0", |thread, args| {
                let heap = &thread.vm.heap;
                // -1 stands for undefined.
                let classes = thread.vm.counters.metaspace_bytes.get() as i64;
                let sizes = [
                    heap.used_bytes(),
                    heap.total_bytes().max(heap.used_bytes()),
                    heap.max_bytes().max(heap.total_bytes()),
                ];
                let [used, committed, most] =
                    if args.get(1) { sizes.map(|it| it as i64) } else { [classes, classes, -1] };
                ok(thread.construct(
                    "java/lang/management/MemoryUsage",
                    "(JJJJ)V",
                    &[-1, used, committed, most].map(Slot::from),
                )?)
            }),
            native("getMemoryManagers0", |thread, _| {
                if thread.vm.global(COLLECTOR).is_null() {
                    let name = thread.new_string("MarkSweep")?.into();
                    thread.vm.set_global(
                        COLLECTOR,
                        thread.construct("sun/management/GarbageCollectorImpl", "(Ljava/lang/String;)V", &[name])?,
                    );
                }
                array(thread, "java/lang/management/MemoryManagerMXBean", &[thread.vm.global(COLLECTOR)])
            }),
        ],
    ),
    (
        "sun/management/MemoryImpl|sun/management/MemoryManagerImpl",
        &[native("getMemoryPools0", |thread, _| array(thread, "java/lang/management/MemoryPoolMXBean", &[]))],
    ),
    (
        "sun/management/GarbageCollectorImpl",
        &[
            native("getCollectionCount", |thread, _| ok(thread.vm.counters.collections.get())),
            native("getCollectionTime", |thread, _| ok(thread.vm.counters.collection_time.get().as_millis() as u64)),
        ],
    ),
    (
        "sun/management/ThreadImpl",
        &[
            native("getThreads", |thread, _| {
                array(thread, "java/lang/Thread", &threads(thread).iter().map(|it| it.object()).collect::<Vec<_>>())
            }),
            native("resetPeakThreadCount0", |thread, _| {
                ok(thread.vm.counters.peak_threads.set(threads(thread).len() as u64))
            }),
            // The JDK would offer this only together with lists of the locks that each thread holds.
            replace("findDeadlockedThreads", |thread, _| deadlocked(thread, |_| true)),
            replace("findMonitorDeadlockedThreads", |thread, _| deadlocked(thread, |wait| wait != Wait::Park)),
            native("getThreadInfo1", |thread, args| {
                ok(thread.vm.heap.write(args.object(2), 0, &describe_all(thread, args, args.int(1))?))
            }),
            native("dumpThreads0", |thread, args| {
                array(thread, THREAD_INFO, &describe_all(thread, args, args.int(3))?)
            }),
        ],
    ),
    (
        "com/sun/management/internal/OperatingSystemImpl",
        &[
            native("initialize0", nothing_to_do),
            native("getTotalMemorySize0", |_, _| ok(os::process::physical_memory())),
            native("getProcessCpuTime0", |_, _| {
                ok(Process::find(std::process::id().into()).map_or(-1, |it| it.cpu_nanos))
            }),
            // A negative figure means that it is not available.
            native("getCommittedVirtualMemorySize0", |_, _| ok(-1_i64)),
            native("getCpuLoad0|getProcessCpuLoad0", |_, _| ok(-1.0_f64)),
        ],
    ),
    (
        "com/sun/management/internal/HotSpotDiagnostic",
        &[native("dumpHeap0", |thread, args| {
            let path = thread.text(args.object(1))?;
            if args.get(2) {
                thread.collect(GcCause::Request);
            }
            thread.io_result(thread.dump_heap(path.as_ref()).map(drop))
        })],
    ),
];

fn array(thread: &Thread, class: &str, elements: &[Ref]) -> Result<Slot> {
    ok(thread.new_array_of(&thread.library_class(class)?, elements)?)
}

/// The ids of the threads that wait for each other's locks in the ways that `counts` accepts; null if there are none.
fn deadlocked(thread: &Thread, counts: fn(Wait) -> bool) -> Result<Slot> {
    let vm = thread.vm;
    let cycles = vm.cycles(|waiter| vm.lock_owner(waiter).filter(|_| waiter.waits_for.get().is_some_and(counts)));
    let ids: Vec<i64> = cycles.iter().flatten().map(|it| vm.unrooted_field(it.object(), "tid")).collect();
    ok(if ids.is_empty() { Ref::NULL } else { thread.new_primitives(Kind::Long, &ids)? })
}

fn threads(thread: &Thread) -> Vec<Rc<Thread>> {
    thread.vm.scheduler.threads().into_iter().filter(|it| !it.object().is_null()).collect()
}

/// A `ThreadInfo` or null for each id in the first argument, or one for each thread if that is null.
fn describe_all(thread: &Thread, args: Arguments, depth: i32) -> Result<Vec<Ref>> {
    let (vm, all) = (thread.vm, threads(thread));
    all.iter().for_each(|it| _ = thread.root(it.object()));
    let with_id = |id: i64| all.iter().find(|it| vm.unrooted_field::<i64>(it.object(), "tid") == id);
    let wanted: Vec<_> = match args.object(0).non_null() {
        Some(ids) => vm.heap.to_vec(ids).into_iter().map(with_id).collect(),
        None => all.iter().map(Some).collect(),
    };
    wanted.into_iter().map(|other| other.map_or(Ok(Ref::NULL), |other| describe(thread, other, depth))).collect()
}

fn describe(thread: &Thread, other: &Thread, depth: i32) -> Result<Ref> {
    let (vm, Some(object)) = (thread.vm, other.object().non_null()) else { return Ok(Ref::NULL) };
    let lock = thread.root(match other.waits_for.get() {
        Some(Wait::Monitor(lock) | Wait::Notification(lock)) => lock,
        Some(Wait::Park) => vm.unrooted_field(object, "parkBlocker"),
        _ => Ref::NULL,
    });
    let owner = thread.root(vm.lock_owner(other).map_or(Ref::NULL, |owner| owner.object()));
    let state = vm.unrooted_field::<i32>(vm.thread_fields(object), "threadStatus");
    let trace = stack_trace(thread, &other.frames(usize::try_from(depth).unwrap_or(usize::MAX)))?;
    // -1 says that the times are not measured.
    let counts = [other.blocked_count.get() as i64, -1, other.waited_count.get() as i64, -1].map(Slot::from);
    let arguments = [&[object.into(), state.into(), lock.into(), owner.into()], &counts[..], &[trace.into()]].concat();
    thread.construct(
        THREAD_INFO,
        "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;)V",
        &arguments,
    )
}
