//! Unloading (JLS 12.7).
//!
//! An object keeps its class's loader alive, and a loader all the classes that it has loaded, with their static fields.
//! So a class is unloaded exactly when nothing reaches its loader.
//!
//! A *weak* hidden class is the exception. No loader finds it by name, so none holds it: its own mirror is its *keeper*,
//! in the loader's place. A JDK makes such a class for each method handle that runs often.

use std::rc::Rc;

use super::{Class, Loader, Vm};
use crate::heap::Marker;

/// What a collection has not reached so far.
pub(super) struct Unreached {
    loaders: Vec<Rc<Loader>>,
    weak_classes: Vec<Rc<Class>>,
}

impl Unreached {
    pub fn at_start(vm: &Vm) -> Unreached {
        let loaders = vm.loaders.borrow().values().chain([&vm.boot_loader]).cloned().collect();
        Unreached { loaders, weak_classes: vm.weak_classes() }
    }

    fn count(&self) -> usize {
        self.loaders.len() + self.weak_classes.len()
    }

    /// Takes the classes that are to be unloaded away from their loaders.
    pub fn take_classes(&self, vm: &Vm) -> Vec<Rc<Class>> {
        let mut classes: Vec<Rc<Class>> = self.loaders.iter().flat_map(|loader| loader.defined.take()).collect();
        if !self.weak_classes.is_empty() {
            let is_dead = |class: &mut Rc<Class>| class.is_weak() && !vm.heap.is_marked(class.keeper());
            for loader in vm.all_loaders() {
                classes.extend(loader.defined.borrow_mut().extract_if(.., is_dead));
            }
        }
        classes
    }
}

impl Vm {
    pub(super) fn weak_classes(&self) -> Vec<Rc<Class>> {
        self.classes.by_id.borrow().iter().flatten().filter(|class| class.is_weak()).cloned().collect()
    }

    /// Finishes marking. A loader or class that is reached holds further objects, which may reach another.
    pub(super) fn mark_through_classes(&self, marker: &mut Marker, unreached: &mut Unreached) {
        loop {
            marker.trace();
            let before = unreached.count();
            unreached.loaders.retain(|loader| {
                let is_alive = loader.is_built_in() || self.heap.is_marked(loader.object);
                if is_alive {
                    self.for_each_held(loader, &mut |_, object| marker.mark(object));
                    marker.trace();
                }
                !is_alive
            });
            unreached.weak_classes.retain(|class| {
                let is_alive = self.heap.is_marked(class.keeper()) || self.heap.is_marked(class.prepared_mirror());
                if is_alive {
                    self.for_each_held_by(class, &mut |_, object| marker.mark(object));
                    marker.trace();
                }
                !is_alive
            });
            if unreached.count() == before {
                return;
            }
            // So a chain of classes takes two rounds, whichever way it runs.
            unreached.weak_classes.reverse();
        }
    }

    /// Classes count each other's references, so their cycles are cut by hand.
    pub(super) fn unload(&self, unreached: &Unreached, classes: &[Rc<Class>]) {
        if unreached.count() == 0 {
            return;
        }
        for loader in &unreached.loaders {
            self.loaders.borrow_mut().swap_remove(&loader.object);
            loader.initiated.take();
        }
        self.constraints.retain(|loader| loader.is_built_in() || self.loaders.borrow().contains_key(&loader.object));
        for class in classes {
            self.classes.remove(class.id);
            drop((class.lazy.array.take(), class.lazy.nest_host.take(), class.lazy.resolved.take()));
            self.counters.metaspace_bytes.update(|bytes| bytes - class.metaspace_bytes());
            for method in class.methods.iter().filter_map(|method| method.get()) {
                for method in std::iter::once(method).chain(method.finalizing_twin.get()) {
                    drop((method.resolutions.take(), method.translations.take()));
                }
            }
        }
        // Their ids will be given to new classes.
        self.inline_cache.clear(self.classes.by_id.borrow().len());
    }
}
