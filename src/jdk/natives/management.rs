//! `java.lang.management`: what programs commonly ask about the VM that they run on. `thread_management` has the part
//! about single threads.

use super::thread_management::{array, threads};
use crate::heap::{Pause, Ref, Slot};
use crate::natives::fd;
use crate::natives::table::{Table, native, nothing_to_do, ok, replace};
use crate::os;
use crate::os::process::Process;
use crate::runtime::memory::{collection, strings};
use crate::runtime::{GcCause, Pauses, Result, Thread, known};

/// The names of the collectors' beans.
const YOUNG_COLLECTOR: &str = "Young MarkSweep";
const FULL_COLLECTOR: &str = "MarkSweep";

pub const TABLE: Table = &[
    (
        "sun/management/VMManagementImpl",
        &[
            native("getVersion0", |thread, _| ok(strings::new_string(thread, "4.0")?)),
            native("initOptionalSupportFields", |thread, _| {
                let class = known::library_class(thread, "sun/management/VMManagementImpl")?;
                for ability in ["currentThreadCpuTime", "otherThreadCpuTime", "objectMonitorUsage", "synchronizerUsage"]
                {
                    thread.vm.set_static(&class, &format!("{ability}Support"), 1_u8);
                }
                ok(())
            }),
            native("isThreadCpuTimeEnabled", |_, _| ok(true)),
            native("isThreadContentionMonitoringEnabled|isThreadAllocatedMemoryEnabled", |_, _| ok(false)),
            native("getVerboseGC", |thread, _| ok(thread.vm.options.given.iter().any(|it| it == "-verbose:gc"))),
            native("getVerboseClass", |thread, _| {
                ok(thread.vm.options.given.iter().any(|option| option == "-verbose:class"))
            }),
            native("getVmArguments0", |thread, _| ok(strings::new_strings(thread, &thread.vm.options.given)?)),
            native("getProcessId", |_, _| ok(os::process::id())),
            native("getAvailableProcessors", |_, _| ok(crate::os::processors() as u32)),
            native("getUptime0", |thread, _| ok(thread.vm.scheduler.uptime().as_millis() as u64)),
            native("getStartupTime", |thread, _| {
                ok(thread.vm.scheduler.date().saturating_sub(thread.vm.scheduler.uptime()).as_millis() as u64)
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
                let beans = [collector_bean(thread, YOUNG_COLLECTOR)?, collector_bean(thread, FULL_COLLECTOR)?];
                array(thread, "java/lang/management/MemoryManagerMXBean", &beans)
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
            native("getCollectionCount", |thread, args| ok(pauses_of(thread, args.object(0)).count.get())),
            native("getCollectionTime", |thread, args| {
                ok(pauses_of(thread, args.object(0)).time.get().as_millis() as u64)
            }),
        ],
    ),
    (
        "com/sun/management/internal/OperatingSystemImpl",
        &[
            native("initialize0", nothing_to_do),
            native("getTotalMemorySize0", |_, _| ok(os::process::usable_memory())),
            native("getProcessCpuTime0", |_, _| {
                ok(Process::find(os::process::id().into()).map_or(-1, |it| it.cpu_nanos))
            }),
            // A negative figure means that it is not available.
            native("getCommittedVirtualMemorySize0", |_, _| ok(-1_i64)),
            native("getCpuLoad0|getProcessCpuLoad0", |_, _| ok(-1.0_f64)),
        ],
    ),
    (
        "com/sun/management/internal/HotSpotDiagnostic",
        &[native("dumpHeap0", |thread, args| {
            let path = strings::text_of(thread, args.object(1))?;
            if args.get(2) {
                collection::collect(thread, Pause::Full, GcCause::Request);
            }
            fd::io_result(thread, crate::explain::dump_heap(thread, path.as_ref()).map(drop))
        })],
    ),
];

fn collector_bean(thread: &Thread, name: &'static str) -> Result<Ref> {
    if thread.vm.global(name).is_null() {
        let arguments = [strings::new_string(thread, name)?.into()];
        let bean = thread.construct("sun/management/GarbageCollectorImpl", "(Ljava/lang/String;)V", &arguments)?;
        thread.vm.set_global(name, bean);
    }
    Ok(thread.vm.global(name))
}

fn pauses_of(thread: &Thread, bean: Ref) -> &'static Pauses {
    let is_young = bean == thread.vm.global(YOUNG_COLLECTOR);
    thread.vm.counters.pauses(if is_young { Pause::Young } else { Pause::Full })
}
