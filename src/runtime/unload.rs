//! Unloading (JLS 12.7).
//!
//! An object keeps its class's loader alive, and a loader all the classes that it has loaded, with their static fields.
//! So a class is unloaded exactly when nothing reaches its loader.

use std::rc::Rc;

use super::{Class, Loader, Vm};
use crate::heap::Marker;

impl Vm {
    /// Finishes marking, and leaves in `unreached` the loaders that were not reached. Tracing one may reach another.
    pub(super) fn mark_through_loaders(&self, marker: &mut Marker, unreached: &mut Vec<Rc<Loader>>) {
        loop {
            marker.trace();
            let before = unreached.len();
            unreached.retain(|loader| {
                let is_alive = loader.is_built_in() || self.heap.is_marked(loader.object);
                if is_alive {
                    self.for_each_held(loader, &mut |_, object| marker.mark(object));
                    marker.trace();
                }
                !is_alive
            });
            if unreached.len() == before {
                return;
            }
        }
    }

    /// Classes count each other's references, so their cycles are cut by hand.
    pub(super) fn unload(&self, loaders: &[Rc<Loader>], classes: &[Rc<Class>]) {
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
