//! `ThreadMXBean`: what each thread is doing, which locks it holds, and how much processor time it has used.

use std::rc::Rc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::classfile::Kind;
use crate::heap::{Ref, Slot};
use crate::natives::table::{Table, native, nothing_to_do, ok};
use crate::natives::thread::is_virtual;
use crate::natives::throwable::stack_trace;
use crate::os::process::ProcessorTime;
use crate::runtime::memory::allocation;
use crate::runtime::threads::deadlock;
use crate::runtime::threads::processor_clock::processor_time;
use crate::runtime::{Arguments, Result, Thread, Wait, backtrace, known};

const THREAD: &str = "java/lang/Thread";
const THREAD_INFO: &str = "java/lang/management/ThreadInfo";

pub const TABLE: Table = &[(
    "sun/management/ThreadImpl",
    &[
        native("getThreads", |thread, _| {
            array(thread, THREAD, &threads(thread).iter().map(|it| thread.root(it.object())).collect::<Vec<_>>())
        }),
        native("resetPeakThreadCount0", |thread, _| {
            ok(thread.vm.counters.peak_threads.set(threads(thread).len() as u64))
        }),
        native("findDeadlockedThreads0", |thread, _| deadlocked(thread, |_| true)),
        native("findMonitorDeadlockedThreads0", |thread, _| deadlocked(thread, |wait| wait != Wait::Park)),
        native("getThreadInfo1", |thread, args| {
            let details = Details { depth: args.int(1), has_monitors: false, has_synchronizers: false };
            ok(thread.vm.heap.write(args.object(2), 0, &describe_all(thread, args.object(0), details)?))
        }),
        native("dumpThreads0", |thread, args| {
            let details = Details { depth: args.int(3), has_monitors: args.get(1), has_synchronizers: args.get(2) };
            array(thread, THREAD_INFO, &describe_all(thread, args.object(0), details)?)
        }),
        native("getThreadTotalCpuTime0", |thread, args| time_of_one(thread, args, |time| time.user + time.system)),
        native("getThreadTotalCpuTime1", |thread, args| time_of_each(thread, args, |time| time.user + time.system)),
        native("getThreadUserCpuTime0", |thread, args| time_of_one(thread, args, |time| time.user)),
        native("getThreadUserCpuTime1", |thread, args| time_of_each(thread, args, |time| time.user)),
        // The library keeps this switch, and asks for no time while it is off.
        native("setThreadCpuTimeEnabled0", nothing_to_do),
    ],
)];

/// The threads that management tells of. As on HotSpot, the virtual ones are not among them.
pub fn threads(thread: &Thread) -> Vec<Rc<Thread>> {
    let is_shown = |it: &Rc<Thread>| it.object().non_null().is_some_and(|object| !is_virtual(thread.vm, object));
    thread.vm.scheduler.threads().into_iter().filter(is_shown).collect()
}

/// The thread that has each of these ids, if it is alive.
fn with_ids(thread: &Thread, ids: &[i64]) -> Vec<Option<Rc<Thread>>> {
    let id_of = |it: &Thread| thread.vm.unrooted_field::<i64>(it.object(), "tid");
    let by_id: FxHashMap<i64, Rc<Thread>> = threads(thread).into_iter().map(|it| (id_of(&it), it)).collect();
    ids.iter().map(|id| by_id.get(id).cloned()).collect()
}

/// Which part of a thread's processor time is asked for.
type Part = fn(ProcessorTime) -> Duration;

/// In nanoseconds; -1 for a thread that is not alive.
fn times(thread: &Thread, ids: &[i64], part: Part) -> Vec<i64> {
    let nanos = |other: Rc<Thread>| part(processor_time(thread, &other)).as_nanos() as i64;
    with_ids(thread, ids).into_iter().map(|other| other.map_or(-1, nanos)).collect()
}

fn time_of_one(thread: &Thread, args: Arguments, part: Part) -> Result<Slot> {
    match args.long(0) {
        // This stands for the caller.
        0 => ok(part(processor_time(thread, thread)).as_nanos() as i64),
        id => ok(times(thread, &[id], part)[0]),
    }
}

fn time_of_each(thread: &Thread, args: Arguments, part: Part) -> Result<Slot> {
    let heap = &thread.vm.heap;
    ok(heap.write(args.object(1), 0, &times(thread, &heap.to_vec(args.object(0)), part)))
}

/// The threads that wait for each other's locks in the ways that `counts` accepts; null if there are none.
fn deadlocked(thread: &Thread, counts: fn(Wait) -> bool) -> Result<Slot> {
    let vm = thread.vm;
    let cycles = deadlock::cycles(vm, |waiter| {
        if waiter.waits_for.get().is_some_and(counts) { deadlock::lock_owner(vm, waiter) } else { None }
    });
    let objects: Vec<Ref> = cycles.iter().flatten().map(|it| thread.root(it.object())).collect();
    if objects.is_empty() { ok(Ref::NULL) } else { array(thread, THREAD, &objects) }
}

/// What a `ThreadInfo` is to have.
#[derive(Clone, Copy)]
struct Details {
    /// How many frames; all if it is negative.
    depth: i32,
    has_monitors: bool,
    has_synchronizers: bool,
}

/// A `ThreadInfo` or null for each of the `ids`, or one for each thread if that array is null.
fn describe_all(thread: &Thread, ids: Ref, details: Details) -> Result<Vec<Ref>> {
    let wanted = match ids.non_null() {
        Some(ids) => with_ids(thread, &thread.vm.heap.to_vec(ids)),
        None => threads(thread).into_iter().map(Some).collect(),
    };
    let synchronizers = if details.has_synchronizers { synchronizers_by_owner(thread)? } else { FxHashMap::default() };
    let describe_one = |other: Option<Rc<Thread>>| {
        // Other threads run meanwhile, so one may have ended.
        let Some(other) = other.filter(|it| !it.object().is_null()) else { return Ok(Ref::NULL) };
        let owned = synchronizers.get(&other.object().0).map_or(&[][..], Vec::as_slice);
        describe(thread, &other, details, owned)
    };
    wanted.into_iter().map(describe_one).collect()
}

/// A lock of `java.util.concurrent` knows its owner, but no thread knows its locks. So this searches the heap.
fn synchronizers_by_owner(thread: &Thread) -> Result<FxHashMap<u32, Vec<Ref>>> {
    let vm = thread.vm;
    let ownable = known::library_class(thread, "java/util/concurrent/locks/AbstractOwnableSynchronizer")?;
    let owner_offset = ownable.offset_of("exclusiveOwnerThread");
    let mut by_owner: FxHashMap<u32, Vec<Ref>> = FxHashMap::default();
    vm.heap.for_each_object(|object| {
        if vm.classes.is_subtype(vm.heap.class_id(object), ownable.id)
            && let Some(owner) = vm.heap.get::<Ref>(object, owner_offset).non_null()
        {
            by_owner.entry(owner.0).or_default().push(thread.root(object));
        }
    });
    Ok(by_owner)
}

/// The monitors that `other` holds, and for each the place of its frame in a stack trace of `limit` frames, or -1.
fn held_monitors(thread: &Thread, other: &Thread, limit: usize) -> (Vec<Ref>, Vec<i32>) {
    let mut monitors = Vec::new();
    let mut places = Vec::new();
    let mut locks_by_frame = thread.vm.engine.locks(other).into_iter();
    let mut place = 0;
    thread.vm.engine.walk(other, &mut |method, _| {
        let is_in_trace = !method.is_hidden() && place < limit;
        for object in locks_by_frame.next().unwrap_or_default() {
            monitors.push(thread.root(object));
            places.push(if is_in_trace { place as i32 } else { -1 });
        }
        place += usize::from(is_in_trace);
        true
    });
    (monitors, places)
}

fn describe(thread: &Thread, other: &Thread, details: Details, synchronizers: &[Ref]) -> Result<Ref> {
    let vm = thread.vm;
    let object = thread.root(other.object());
    let awaited = thread.root(match other.waits_for.get() {
        Some(Wait::Monitor(lock) | Wait::Notification(lock)) => lock,
        Some(Wait::Park) => vm.unrooted_field(object, "parkBlocker"),
        _ => Ref::NULL,
    });
    let owner = thread.root(deadlock::lock_owner(vm, other).map_or(Ref::NULL, |owner| owner.object()));
    let state = vm.unrooted_field::<i32>(vm.thread_fields(object), "threadStatus");
    let limit = usize::try_from(details.depth).unwrap_or(usize::MAX);
    let frames = if limit == 0 { Vec::new() } else { backtrace::frames(other, limit) };
    let (monitors, places) =
        if details.has_monitors { held_monitors(thread, other, limit) } else { Default::default() };
    let unmeasured_time = Slot::from(-1_i64);
    let arguments = [
        object.into(),
        state.into(),
        awaited.into(),
        owner.into(),
        other.blocked_count.get().into(),
        unmeasured_time,
        other.waited_count.get().into(),
        unmeasured_time,
        stack_trace(thread, &frames)?.into(),
        array(thread, "java/lang/Object", &monitors)?,
        allocation::new_primitives(thread, Kind::Int, &places)?.into(),
        array(thread, "java/lang/Object", synchronizers)?,
    ];
    let descriptor = "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;\
                      [Ljava/lang/Object;[I[Ljava/lang/Object;)V";
    thread.construct(THREAD_INFO, descriptor, &arguments)
}

pub fn array(thread: &Thread, class: &str, elements: &[Ref]) -> Result<Slot> {
    ok(allocation::new_array_of(thread, &known::library_class(thread, class)?, elements)?)
}
