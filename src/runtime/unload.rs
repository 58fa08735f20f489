//! Collecting garbage, classes included (JLS 12.7).
//!
//! An object keeps its class's loader alive, and a loader all the classes that it has loaded, with their static fields.
//! So a class is unloaded exactly when nothing reaches its loader.

use std::rc::Rc;
use std::time::Instant;

use super::{Class, Loader, Thread, Vm, Wait};
use crate::events::{GcCause, What};
use crate::heap::{Marker, Ref};

const PENDING: &str = "the references that wait to be enqueued";

impl Thread {
    /// Runs a full collection. Soft references give way only if the heap is full.
    pub fn collect(&self, cause: GcCause) {
        let vm = self.vm;
        let (before, started) = (self.before_collection(cause), Instant::now());
        let mut marker = vm.heap.start_collection(cause == GcCause::HeapFull);
        vm.mark_roots(&mut marker);
        let dead = vm.mark_through_loaders(&mut marker);

        let cleared = marker.clear_references();
        let unloaded: Vec<Rc<Class>> = dead.iter().flat_map(|loader| loader.defined.take()).collect();
        // Describing a class reads its loader's object, which is about to go.
        let farewells: Vec<_> = unloaded.iter().filter(|it| self.is_watching(it)).map(|it| self.describe(it)).collect();
        vm.interned.forget_unmarked(&vm.heap);
        vm.observer.iter().for_each(|observer| observer.forget_unmarked(&vm.heap));
        marker.sweep();
        vm.unload(&dead, &unloaded);
        vm.hand_over(&cleared);
        vm.counters.collections.update(|count| count + 1);
        vm.counters.collection_time.update(|time| time + started.elapsed());
        vm.counters.unloaded_classes.update(|count| count + unloaded.iter().filter(|it| !it.is_array()).count() as u64);

        self.report_collection(before, &[]);
        farewells.into_iter().for_each(|class| self.report(What::Unload { class }));
    }
}

impl Vm {
    fn mark_roots(&self, marker: &mut Marker) {
        self.globals.borrow().values().for_each(|&object| marker.mark(object));
        self.monitors.objects().for_each(|object| marker.mark(object));
        for thread in self.scheduler.threads() {
            marker.mark(thread.object());
            marker.mark(thread.scoped_value_cache.get());
            thread.roots.borrow().iter().for_each(|&object| marker.mark(object));
            self.engine.roots(&thread, &mut |_, object| marker.mark(object));
        }
    }

    /// Finishes marking, and returns the loaders that were not reached. Tracing one loader may reach another.
    fn mark_through_loaders(&self, marker: &mut Marker) -> Vec<Rc<Loader>> {
        let mut unreached: Vec<Rc<Loader>> =
            self.loaders.borrow().values().chain([&self.boot_loader]).cloned().collect();
        loop {
            marker.trace();
            let before = unreached.len();
            unreached.retain(|loader| {
                let is_alive = loader.is_built_in() || self.heap.is_marked(loader.object);
                if is_alive {
                    self.mark_classes(marker, loader);
                    marker.trace();
                }
                !is_alive
            });
            if unreached.len() == before {
                return unreached;
            }
        }
    }

    fn mark_classes(&self, marker: &mut Marker, loader: &Loader) {
        marker.mark(loader.object);
        if loader.object != Ref::NULL {
            loader.initiated.borrow().values().for_each(|class| marker.mark(class.loader.object));
        }
        loader.packages.borrow().values().for_each(|module| marker.mark(module.object));
        for class in loader.defined.borrow().iter() {
            marker.mark(class.statics());
            [&class.lazy.failure, &class.protection_domain, &class.signers].iter().for_each(|it| marker.mark(it.get()));
            class.lazy.roots.borrow().iter().for_each(|&object| marker.mark(object));
            if let Some(mirror) = class.statics().non_null() {
                class.static_references.iter().for_each(|&offset| marker.mark(self.heap.get(mirror, offset)));
            }
        }
    }

    /// Classes count each other's references, so their cycles are cut by hand.
    fn unload(&self, loaders: &[Rc<Loader>], classes: &[Rc<Class>]) {
        if loaders.is_empty() {
            return;
        }
        for loader in loaders {
            self.loaders.borrow_mut().swap_remove(&loader.object);
            loader.initiated.take();
        }
        self.constraints.retain(|loader| loader.is_built_in() || self.loaders.borrow().contains_key(&loader.object));
        for class in classes {
            self.classes.remove(class.id);
            drop((class.lazy.array.take(), class.lazy.nest_host.take(), class.lazy.resolved.take()));
            class
                .methods
                .iter()
                .filter_map(|method| method.get())
                .for_each(|method| drop((method.links.take(), method.translations.take())));
        }
        self.answers.clear();
    }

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
