//! What is alive without any object holding it, and what classes and loaders hold. The collector marks from here.

use std::rc::Rc;

use crate::heap::Ref;
use crate::runtime::{Class, Loader, Method, Thread, Vm};

/// One way of holding an object. Fields are known by their offsets.
#[derive(Clone, Copy)]
pub enum Edge<'a> {
    Thread(&'a Thread),
    Frame(&'a Thread, &'a Method),
    Vm,
    Static(&'a Rc<Class>, u32),
    Class(&'a Rc<Class>),
    Field(u32),
    /// The referent of a soft reference.
    Soft(u32),
    Element(usize),
    Loader,
}

/// What is alive whatever the objects hold, apart from the classes of the built-in loaders.
pub fn for_each_root(vm: &Vm, visit: &mut impl FnMut(Edge, Ref)) {
    for_each_root_with(vm, |_| true, visit);
}

/// The same, with the frames of only some threads.
pub fn for_each_root_with(vm: &Vm, is_wanted: impl Fn(&Thread) -> bool, visit: &mut impl FnMut(Edge, Ref)) {
    let threads = vm.scheduler.threads();
    for thread in &threads {
        visit(Edge::Thread(thread), thread.object());
        visit(Edge::Thread(thread), thread.scoped_value_cache.get());
    }
    for thread in &threads {
        if is_wanted(thread) {
            vm.engine.roots(thread, &mut |method, object| visit(Edge::Frame(thread, method), object));
        }
        for &object in thread.roots.borrow().iter() {
            visit(Edge::Vm, object);
        }
    }
    for &object in vm.globals.borrow().values() {
        visit(Edge::Vm, object);
    }
    for object in vm.finalizers.queued() {
        visit(Edge::Vm, object);
    }
    for object in vm.monitors.objects() {
        visit(Edge::Vm, object);
    }
}

/// What a class keeps alive.
pub fn for_each_held_by(vm: &Vm, class: &Rc<Class>, visit: &mut impl FnMut(Edge, Ref)) {
    for_each_static(vm, class, visit);
    for_each_other(class, visit);
}

/// What a loader keeps alive through its classes.
pub fn for_each_held(vm: &Vm, loader: &Loader, visit: &mut impl FnMut(Edge, Ref)) {
    let defined = loader.defined.borrow();
    let classes = defined.iter().filter(|class| !class.is_weak());
    // Static fields come first: compiled into a constant, their value is held twice.
    for class in classes.clone() {
        for_each_static(vm, class, visit);
    }
    for class in classes {
        for_each_other(class, visit);
    }
    visit(Edge::Vm, loader.object);
    if !loader.object.is_null() {
        for class in loader.initiated.borrow().values() {
            visit(Edge::Class(class), class.loader.object);
        }
    }
    for module in loader.modules.borrow().iter() {
        visit(Edge::Vm, module.object);
    }
}

pub fn all_loaders(vm: &Vm) -> Vec<Rc<Loader>> {
    [&vm.boot_loader].into_iter().chain(vm.loaders.borrow().values()).cloned().collect()
}

fn for_each_static(vm: &Vm, class: &Rc<Class>, visit: &mut impl FnMut(Edge, Ref)) {
    let Some(mirror) = class.prepared_mirror().non_null() else { return };
    for &offset in &class.static_references {
        visit(Edge::Static(class, offset), vm.heap.get(mirror, offset));
    }
}

/// What a class holds apart from its static fields.
fn for_each_other(class: &Rc<Class>, visit: &mut impl FnMut(Edge, Ref)) {
    let lazy = &class.lazy;
    let nest_host = lazy.nest_host.borrow().as_ref().map_or(Ref::NULL, |host| host.lazy.keeper.get());
    let domain = class.protection_domain.get();
    for object in [lazy.mirror.get(), lazy.keeper.get(), nest_host, lazy.failure.get(), domain, class.signers.get()] {
        visit(Edge::Class(class), object);
    }
    for &object in lazy.roots.borrow().iter() {
        visit(Edge::Class(class), object);
    }
}
