//! Drives the collector: marks from the roots (`roots`), and decides the fate of what they do not reach
//! (JLS 12.6 and 12.7).

use std::time::Instant;

use super::{finalization, roots, unloading, young_roots};
use crate::heap::{Pause, Ref, Strength};
use crate::runtime::threads::scheduler;
use crate::runtime::{Event, GcCause, Thread, Unreached, Vm, Wait};

const PENDING: &str = "the references that wait to be enqueued";

/// How often cleaners and finalizers get the chance to free memory before an allocation fails, and for how many turns.
const CLEANING_ROUNDS: usize = 4;
const CLEANING_TURNS: usize = 1000;

/// Runs a collection of either kind. Soft references give way only if the heap is full.
pub fn collect(thread: &Thread, pause: Pause, cause: GcCause) {
    let vm = thread.vm;
    thread.tell(Event::Collecting(pause, cause));
    let started = Instant::now();
    let mut marker = vm.heap.start_collection(pause, matches!(cause, GcCause::HeapFull | GcCause::MetaspaceFull));
    let mut dead = Unreached::at_start(vm, pause);
    match pause {
        Pause::Young => young_roots::mark(vm, &mut marker),
        Pause::Full => roots::for_each_root(vm, &mut |_, object| marker.mark_root(object)),
    }
    unloading::mark_through_classes(vm, &mut marker, &mut dead);

    // A finalizer may bring its object back. That is too late for a weak reference, but not for a phantom one.
    let mut cleared = marker.clear_references(Strength::Weak);
    let finalizable = vm.finalizers.queue_unmarked(&vm.heap, pause);
    for &object in &finalizable {
        marker.mark(object);
    }
    unloading::mark_through_classes(vm, &mut marker, &mut dead);
    cleared.extend(marker.clear_references(Strength::Phantom));

    let unloaded = dead.take_classes(vm);
    thread.tell(Event::Marked { unloaded: &unloaded });
    vm.engine.forget_unmarked(vm, pause);
    vm.open_files.close_unmarked(vm);
    vm.interned.forget_unmarked(&vm.heap, pause);
    young_roots::start_afresh(thread, pause);
    let work = marker.sweep();
    unloading::unload(vm, &dead, &unloaded);
    hand_over(vm, &cleared);
    finalization::wake_finalizer(vm);
    vm.counters.pauses(pause).count.update(|count| count + 1);
    vm.counters.pauses(pause).time.update(|time| time + started.elapsed());
    vm.counters.unloaded_classes.update(|count| count + unloaded.iter().filter(|it| !it.is_array()).count() as u64);
    // When a collection comes depends on such things as the length of the class path, and a seed's schedule must not.
    if vm.scheduler.schedule.is_none() && !vm.options.stress {
        vm.heap.bill(work);
    }

    thread.tell(Event::Collected { finalizable: &finalizable });
}

/// Collects until `attempt` succeeds. If a young collection does not do, a full one follows. Then cleaners and
/// finalizers get their turn, and soft references go last.
pub fn make_room<T>(thread: &Thread, last_resort: GcCause, attempt: impl Fn() -> Option<T>) -> Option<T> {
    if last_resort == GcCause::HeapFull && thread.vm.heap.next_pause() == Pause::Young {
        collect(thread, Pause::Young, GcCause::Allocation);
        if let Some(success) = attempt() {
            return Some(success);
        }
    }
    for cause in [GcCause::Allocation, last_resort] {
        for _ in 0..CLEANING_ROUNDS {
            collect(thread, Pause::Full, cause);
            if let Some(success) = attempt() {
                return Some(success);
            }
            if !let_cleaners_run(thread) {
                break;
            }
        }
    }
    None
}

/// Returns whether there was anything to clean.
fn let_cleaners_run(thread: &Thread) -> bool {
    let vm = thread.vm;
    let has_work = has_pending_references(vm) || vm.finalizers.pending() > 0;
    if !has_work || !vm.is_booted.get() || vm.heap.is_using_reserve() {
        return false;
    }
    let scheduler = &vm.scheduler;
    scheduler.awaiting_room.update(|count| count + 1);
    for _ in (0..CLEANING_TURNS).take_while(|_| scheduler.is_daemon_runnable()) {
        scheduler::yield_now(thread);
    }
    scheduler.awaiting_room.update(|count| count - 1);
    true
}

/// Chains cleared references through `discovered`, for the library's thread to put them into their queues.
fn hand_over(vm: &Vm, references: &[Ref]) {
    let Some(&first) = references.first() else { return };
    let discovered = vm.class_of(first).offset_of("discovered");
    for &reference in references {
        vm.heap.set(reference, discovered, vm.global(PENDING));
        vm.set_global(PENDING, reference);
    }
    vm.scheduler.wake_all(Wait::References);
}

pub fn has_pending_references(vm: &Vm) -> bool {
    !vm.global(PENDING).is_null()
}

pub fn take_pending_references(vm: &Vm) -> Ref {
    vm.globals.borrow_mut().insert(PENDING, Ref::NULL).unwrap_or_default()
}
