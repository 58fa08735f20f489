//! Drives the collector: marks from the roots (`reach`), and decides the fate of what they do not reach
//! (JLS 12.6 and 12.7).

use std::time::Instant;

use super::unload::Unreached;
use super::{Result, Thread, Vm, Wait};
use crate::events::{GcCause, What};
use crate::heap::{ClassId, Ref, Strength};

const PENDING: &str = "the references that wait to be enqueued";

/// How often cleaners and finalizers get the chance to free memory before an allocation fails, and for how many turns.
const CLEANING_ROUNDS: usize = 4;
const CLEANING_TURNS: usize = 1000;

impl Thread {
    /// Runs a full collection. Soft references give way only if the heap is full.
    pub fn collect(&self, cause: GcCause) {
        let vm = self.vm;
        let (before, started) = (self.before_collection(cause), Instant::now());
        let mut marker = vm.heap.start_collection(cause == GcCause::HeapFull);
        let mut dead = Unreached::at_start(vm);
        vm.for_each_root(&mut |_, object| marker.mark(object));
        vm.mark_through_classes(&mut marker, &mut dead);

        // A finalizer may bring its object back. That is too late for a weak reference, but not for a phantom one.
        let mut cleared = marker.clear_references(Strength::Weak);
        let finalizable = vm.finalizers.queue_unmarked(&vm.heap);
        finalizable.iter().for_each(|&object| marker.mark(object));
        vm.mark_through_classes(&mut marker, &mut dead);
        cleared.extend(marker.clear_references(Strength::Phantom));

        let unloaded = dead.take_classes(vm);
        // Describing a class reads its loader's object, which is about to go.
        let farewells: Vec<_> = unloaded.iter().filter(|it| self.is_watching(it)).map(|it| self.describe(it)).collect();
        vm.open_files.close_unmarked(vm);
        vm.interned.forget_unmarked(&vm.heap);
        vm.observer.iter().for_each(|observer| observer.forget_unmarked(&vm.heap));
        marker.sweep();
        vm.unload(&dead, &unloaded);
        vm.hand_over(&cleared);
        vm.wake_finalizer();
        vm.counters.collections.update(|count| count + 1);
        vm.counters.collection_time.update(|time| time + started.elapsed());
        vm.counters.unloaded_classes.update(|count| count + unloaded.iter().filter(|it| !it.is_array()).count() as u64);
        // When a collection comes depends on such things as the length of the class path, and a seed's schedule must not.
        if vm.options.seed.is_none() && !vm.options.stress {
            vm.heap.bill(vm.heap.used_bytes());
        }

        self.report_collection(before, &finalizable);
        farewells.into_iter().for_each(|class| self.report(What::Unload { class }));
    }

    /// Collects until `attempt` succeeds. If it does not at once, cleaners and finalizers get their turn, and soft
    /// references go last.
    pub(super) fn make_room<T>(&self, attempt: impl Fn() -> Option<T>) -> Option<T> {
        for cause in [GcCause::Allocation, GcCause::HeapFull] {
            for _ in 0..CLEANING_ROUNDS {
                self.collect(cause);
                if let Some(success) = attempt() {
                    return Some(success);
                }
                if !self.let_cleaners_run() {
                    break;
                }
            }
        }
        None
    }

    /// Returns whether there was anything to clean.
    fn let_cleaners_run(&self) -> bool {
        let vm = self.vm;
        let has_work = vm.has_pending_references() || vm.finalizers.pending() > 0;
        if !has_work || !vm.is_booted.get() || vm.heap.is_using_reserve() {
            return false;
        }
        let scheduler = &vm.scheduler;
        scheduler.awaiting_room.update(|count| count + 1);
        for _ in (0..CLEANING_TURNS).take_while(|_| scheduler.is_daemon_runnable()) {
            self.yield_now();
        }
        scheduler.awaiting_room.update(|count| count - 1);
        true
    }

    /// `bytes` zeroed bytes with the header of `class`. Other threads may run if the heap is all but full.
    pub fn allocate(&self, class: ClassId, bytes: usize) -> Result<Ref> {
        let heap = &self.vm.heap;
        let attempt = || match self.is_daemon.get() && self.vm.scheduler.awaiting_room.get() > 0 {
            // A cleaner must be able to allocate a little while others wait for it.
            true if !heap.is_using_reserve() => heap.with_reserve(|| heap.allocate_now(class, bytes)),
            _ => heap.allocate_now(class, bytes),
        };
        let Some(object) = heap.allocate(class, bytes).or_else(|| self.make_room(attempt)) else {
            self.report_out_of_memory(class, bytes);
            return Err(self.out_of_memory("Java heap space"));
        };
        Ok(self.root(object))
    }
}

impl Vm {
    /// Chains cleared references through `discovered`, for the library's thread to put them into their queues.
    fn hand_over(&self, references: &[Ref]) {
        let Some(&first) = references.first() else { return };
        let discovered = self.class_of(first).offset_of("discovered");
        for &reference in references {
            self.heap.set(reference, discovered, self.global(PENDING));
            self.set_global(PENDING, reference);
        }
        self.scheduler.wake_all(Wait::References);
    }

    pub fn has_pending_references(&self) -> bool {
        !self.global(PENDING).is_null()
    }

    pub fn take_pending_references(&self) -> Ref {
        self.globals.borrow_mut().insert(PENDING, Ref::NULL).unwrap_or_default()
    }
}
