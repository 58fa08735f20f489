//! Unloading (JLS 12.7).
//!
//! An object keeps its class's loader alive, and a loader all the classes that it has loaded, with their static fields.
//! So a class is unloaded exactly when nothing reaches its loader.
//!
//! A *weak* hidden class is the exception. No loader finds it by name, so none holds it: its own mirror is its *keeper*,
//! in the loader's place. A JDK makes such a class for each method handle that runs often.

use std::rc::Rc;

use super::roots;
use crate::heap::{Marker, Pause};
use crate::runtime::{Class, Loader, Vm};

/// What a collection has not reached so far.
pub struct Unreached {
    loaders: Vec<Rc<Loader>>,
    weak_classes: Vec<Rc<Class>>,
}

impl Unreached {
    /// Only a full collection unloads.
    pub fn at_start(vm: &Vm, pause: Pause) -> Unreached {
        if pause == Pause::Young {
            return Unreached { loaders: Vec::new(), weak_classes: Vec::new() };
        }
        let loaders = vm.loaders.borrow().values().chain([&vm.boot_loader]).cloned().collect();
        Unreached { loaders, weak_classes: weak_classes(vm) }
    }

    fn count(&self) -> usize {
        self.loaders.len() + self.weak_classes.len()
    }

    /// Takes the classes that are to be unloaded away from their loaders.
    pub fn take_classes(&self, vm: &Vm) -> Vec<Rc<Class>> {
        let mut classes: Vec<Rc<Class>> = self.loaders.iter().flat_map(|loader| loader.defined.take()).collect();
        if !self.weak_classes.is_empty() {
            let is_dead = |class: &mut Rc<Class>| class.is_weak() && !vm.heap.is_marked(class.keeper());
            for loader in roots::all_loaders(vm) {
                classes.extend(loader.defined.borrow_mut().extract_if(.., is_dead));
            }
        }
        classes
    }
}

pub fn weak_classes(vm: &Vm) -> Vec<Rc<Class>> {
    vm.classes.by_id.borrow().iter().flatten().filter(|class| class.is_weak()).cloned().collect()
}

/// Finishes marking. A loader or class that is reached holds further objects, which may reach another.
pub fn mark_through_classes(vm: &Vm, marker: &mut Marker, unreached: &mut Unreached) {
    loop {
        marker.trace();
        let before = unreached.count();
        unreached.loaders.retain(|loader| {
            let is_alive = loader.is_built_in() || vm.heap.is_marked(loader.object);
            if is_alive {
                roots::for_each_held(vm, loader, &mut |_, object| marker.mark(object));
                marker.trace();
            }
            !is_alive
        });
        unreached.weak_classes.retain(|class| {
            let is_alive = vm.heap.is_marked(class.keeper()) || vm.heap.is_marked(class.prepared_mirror());
            if is_alive {
                roots::for_each_held_by(vm, class, &mut |_, object| marker.mark(object));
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
pub fn unload(vm: &Vm, unreached: &Unreached, classes: &[Rc<Class>]) {
    if unreached.count() == 0 {
        return;
    }
    for loader in &unreached.loaders {
        vm.loaders.borrow_mut().swap_remove(&loader.object);
        loader.initiated.take();
    }
    vm.constraints.retain(|loader| loader.is_built_in() || vm.loaders.borrow().contains_key(&loader.object));
    for loader in roots::all_loaders(vm) {
        loader.modules.borrow().iter().for_each(|module| module.forget_unmarked(&vm.heap));
    }
    for class in classes {
        vm.classes.remove(class.id);
        drop((class.lazy.array.take(), class.lazy.nest_host.take(), class.lazy.resolved.take()));
        vm.counters.metaspace_bytes.update(|bytes| bytes - class.metaspace_bytes());
        for method in class.methods.iter().filter_map(|method| method.get()) {
            for method in std::iter::once(method).chain(method.finalizing_copy.get()) {
                method.forget_code();
            }
        }
    }
    // Their ids will be given to new classes.
    vm.inline_cache.clear(vm.classes.by_id.borrow().len());
}
