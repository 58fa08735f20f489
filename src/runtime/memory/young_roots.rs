//! The roots of a young collection. It unloads nothing, so all that classes hold is alive. But it needs only the places
//! that can have been given an object since the last collection:
//!
//! | place | what is looked at | who keeps track |
//! | --- | --- | --- |
//! | old objects | those on dirty cards | `heap/barrier.rs` |
//! | frames | those of the threads that have run | `Thread::has_run` |
//! | classes' mirrors, constants and call sites | the new ones | `Loader::remember` |
//! | static fields | all, since a store into one has no barrier | `Loader::static_references` |

use super::roots;
use crate::heap::{Marker, Pause, Ref};
use crate::runtime::{Edge, Thread, Vm};

pub fn mark(vm: &Vm, marker: &mut Marker) {
    for loader in roots::all_loaders(vm) {
        marker.mark_root(loader.object);
        for &object in loader.remembered.borrow().iter() {
            marker.mark(object);
        }
        for &(mirror, offset) in loader.static_references.borrow().iter() {
            marker.mark_root(vm.heap.get(mirror, offset));
        }
    }
    roots::for_each_root_with(vm, |thread| thread.has_run.get(), &mut |_, object| marker.mark_root(object));
    if cfg!(debug_assertions) {
        check(vm);
    }
}

/// For debug builds: what was left out is old, or was found in another place.
fn check(vm: &Vm) {
    let mut check = |_: Edge, object: Ref| {
        assert!(object.is_null() || vm.heap.is_marked(object), "a young collection has missed the root {object:?}");
    };
    roots::for_each_root_with(vm, |thread| !thread.has_run.get(), &mut check);
    for loader in roots::all_loaders(vm) {
        roots::for_each_held(vm, &loader, &mut check);
        for class in loader.defined.borrow().iter().filter(|class| class.is_weak()) {
            roots::for_each_held_by(vm, class, &mut check);
        }
    }
}

/// After marking of either kind, when all that survives is old. `running` is the thread that collects.
pub fn start_afresh(running: &Thread, pause: Pause) {
    let vm = running.vm;
    for thread in vm.scheduler.threads() {
        thread.has_run.set(thread.id == running.id);
    }
    for loader in roots::all_loaders(vm) {
        loader.remembered.take();
        if pause == Pause::Full {
            // The mirrors of unloaded classes are about to go.
            loader.static_references.borrow_mut().retain(|&(mirror, _)| vm.heap.is_marked(mirror));
        }
    }
}
