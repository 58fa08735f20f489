//! Finalization (JLS 12.6).
//!
//! An object becomes finalizable when `Object`'s constructor has run on it. So that other objects pay nothing for that,
//! a class with a finalizer calls copies of its superclasses' constructors, and the last of those registers the object:
//!
//! ```text
//! new Plain()       Plain.<init>    →  Base.<init>         →  Object.<init>          does nothing
//! new Careful()     Careful.<init>  →  copy of Base.<init> →  copy of Object.<init>  registers `this`
//! ```
//!
//! The collector queues a registered object that nothing reaches, and a daemon thread calls its `finalize`.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use crate::classfile::opcode::RETURN;
use crate::heap::{Heap, Pause, Ref, Slot};
use crate::runtime::threads::{life, scheduler};
use crate::runtime::{Arguments, Binding, Class, Method, Thread, Vm, Wait};

#[derive(Default)]
pub struct Finalizers {
    registered: RefCell<Vec<Ref>>,
    /// So many of those, from the first on, have survived a collection.
    old_count: Cell<usize>,
    /// An object stays at the front while its finalizer runs.
    queue: RefCell<VecDeque<Ref>>,
    /// The id of the thread that runs them, once there is one.
    runner: Cell<Option<u32>>,
}

impl Finalizers {
    /// Queues the registered objects that are not marked, and returns them.
    pub fn queue_unmarked(&self, heap: &Heap, pause: Pause) -> Vec<Ref> {
        let mut registered = self.registered.borrow_mut();
        let first = if pause == Pause::Young { self.old_count.get() } else { 0 };
        let unreached: Vec<Ref> = registered.extract_if(first.., |it| !heap.is_marked(*it)).collect();
        self.old_count.set(registered.len());
        self.queue.borrow_mut().extend(&unreached);
        unreached
    }

    pub fn queued(&self) -> Vec<Ref> {
        self.queue.borrow().iter().copied().collect()
    }

    pub fn pending(&self) -> usize {
        self.queue.borrow().len()
    }
}

impl Class {
    /// Whether its `finalize` does anything.
    pub fn has_finalizer(&self) -> bool {
        *self.lazy.has_finalizer.get_or_init(|| {
            match self.declared_method("finalize", "()V").filter(|method| method.can_override()) {
                Some(method) => method.code.is_none_or(|code| method.file.bytecode(&code) != [RETURN]),
                None => self.superclass.as_ref().is_some_and(|superclass| superclass.has_finalizer()),
            }
        })
    }
}

impl Method {
    /// The constructor to run where this method calls `constructor`: that one, or its copy.
    pub fn constructor_to_run(&self, constructor: Rc<Method>) -> Rc<Method> {
        let class = self.class();
        let owner = constructor.class();
        let is_on_the_way = self.is_constructor() && (self.is_finalizing_copy || class.has_finalizer());
        if !is_on_the_way || !class.is_subtype_of(&owner) || owner.has_finalizer() {
            return constructor;
        }
        let copy = || {
            let register = |thread: &Thread, args: Arguments| {
                register_finalizer(thread.vm, args.object(0));
                keep_pace_with_finalizers(thread);
                Ok(Slot::VOID)
            };
            let binding = Binding { native: Some(register), leaf: None };
            let binding = if owner.superclass.is_none() { binding.into() } else { OnceCell::new() };
            let original = owner.new_method(constructor.index.into());
            Method { is_finalizing_copy: true, binding, ..original }.shared()
        };
        constructor.finalizing_copy.get_or_init(copy).clone()
    }
}

/// Makes a new object finalizable, if its class has a finalizer.
pub fn register_finalizer(vm: &Vm, object: Ref) -> Ref {
    if !vm.options.flags.disable_finalization && vm.class_of(object).has_finalizer() {
        vm.finalizers.registered.borrow_mut().push(object);
    }
    object
}

pub fn wake_finalizer(vm: &'static Vm) {
    if vm.finalizers.pending() == 0 {
        return;
    }
    vm.scheduler.wake_all(Wait::Finalization);
    // If no thread can be had just now, the next collection tries again.
    if vm.finalizers.runner.get().is_none() {
        vm.finalizers.runner.set(scheduler::spawn_daemon(vm, run_finalizers).ok().map(|thread| thread.id));
    }
}

fn run_finalizers(thread: &Thread) {
    let finalizers = &thread.vm.finalizers;
    if thread.scope(|| life::attach(thread, "Finalizer")).is_err() {
        return finalizers.runner.set(None);
    }
    loop {
        let next = finalizers.queue.borrow().front().copied();
        let Some(object) = next else {
            thread.vm.scheduler.wake_all(Wait::Finalization);
            scheduler::block(thread, Wait::Finalization, None);
            continue;
        };
        // What a finalizer throws is ignored.
        let _ = thread.scope(|| Ok(thread.call_virtual("finalize", "()V", &[object.into()]).is_ok()));
        finalizers.queue.borrow_mut().pop_front();
    }
}

/// `Runtime.runFinalization`
pub fn await_finalizers(thread: &Thread) {
    let finalizers = &thread.vm.finalizers;
    while finalizers.pending() > 0 && finalizers.runner.get().is_some_and(|runner| runner != thread.id) {
        scheduler::block(thread, Wait::Finalization, None);
    }
}

/// A program that makes finalizable objects faster than they are finalized would fill the heap. It gives way.
fn keep_pace_with_finalizers(thread: &Thread) {
    if thread.vm.finalizers.pending() > 0 && thread.vm.finalizers.runner.get() != Some(thread.id) {
        scheduler::yield_now(thread);
    }
}
