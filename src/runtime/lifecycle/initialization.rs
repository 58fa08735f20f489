//! Initialization (JVMS 5.5). The steps are numbered as there.
//!
//! The specification guards each class with a lock. Here a thread runs undisturbed until it calls Java code or waits,
//! which has the same effect.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::linking;
use super::state::change_state;
use crate::heap::{ClassId, Ref};
use crate::runtime::memory::strings;
use crate::runtime::threads::scheduler;
use crate::runtime::{
    Change, Class, Event, InitCause, NoInitReason, Result, State, Thread, Throw, Wait, backtrace, throw,
};

/// Initializes `class`, unless that is done or under way on this thread.
pub fn initialize(thread: &Thread, class: &Rc<Class>, cause: InitCause) -> Result<()> {
    linking::link(thread, class)?;
    loop {
        thread.tell(Event::InitializationWanted(class, cause));
        match class.state.get() {
            // Step 2.
            State::Initializing(owner) if owner != thread.id => {
                scheduler::block(thread, Wait::Initialization(class.id), None)
            }
            // Step 3. This is how a constructor can see static fields whose initializers have not run yet.
            State::Initializing(_) => return Ok(()),
            // Step 4.
            State::Initialized => return Ok(()),
            // Step 5.
            State::Erroneous => return Err(failed_earlier(thread, class)),
            State::Loaded | State::Linked => break,
        }
    }
    thread.check_native_stack()?;

    // Step 6.
    change_state(thread, class, Change::Initializing(cause));

    // Steps 7 and 9.
    let outcome = initialize_supertypes(thread, class).and_then(|()| run_initializer(thread, class));

    // Step 10.
    let Err(Throw(exception)) = outcome else {
        change_state(thread, class, Change::Initialized);
        return Ok(());
    };

    // Step 12. The threads that it wakes must find the summary.
    let summary = summarize_failure(thread, class, exception).unwrap_or_default();
    class.lazy.failure.set(class.loader.remember(summary));
    change_state(thread, class, Change::Failed(exception));

    // Step 11.
    if thread.vm.is_a(exception, "java/lang/Error") {
        return Err(Throw(exception));
    }
    Err(throw::wrap(thread, "java/lang/ExceptionInInitializerError", exception))
}

/// Step 7: the superclass, then the superinterfaces that have default methods. An interface initializes neither.
fn initialize_supertypes(thread: &Thread, class: &Rc<Class>) -> Result<()> {
    if class.is_interface() {
        for interface in &class.direct_interfaces {
            thread.tell(Event::PassiveUse(interface, NoInitReason::Interface));
        }
        return Ok(());
    }
    if let Some(superclass) = &class.superclass {
        initialize(thread, superclass, InitCause::Subclass)?;
    }
    initialize_superinterfaces(thread, class, &mut FxHashSet::default())
}

fn initialize_superinterfaces(thread: &Thread, class: &Class, seen: &mut FxHashSet<ClassId>) -> Result<()> {
    for interface in &class.direct_interfaces {
        if !seen.insert(interface.id) {
            continue;
        }
        thread.check_native_stack()?;
        initialize_superinterfaces(thread, interface, seen)?;
        if interface.file().methods.iter().any(|method| !method.access.is_abstract() && !method.access.is_static()) {
            initialize(thread, interface, InitCause::Subclass)?;
        } else {
            thread.tell(Event::PassiveUse(interface, NoInitReason::Interface));
        }
    }
    Ok(())
}

/// Step 9.
fn run_initializer(thread: &Thread, class: &Rc<Class>) -> Result<()> {
    thread.tell(Event::InitializerStarts(class));
    let Some(initializer) = class.declared_method("<clinit>", "()V").filter(|it| it.access.is_static()) else {
        return Ok(());
    };
    let run = || thread.call(initializer, &[]).map(drop);
    let outcome = if class.is_library() { scheduler::unmetered(thread, run) } else { run() };
    // It never runs again.
    initializer.forget_code();
    outcome
}

/// What later errors give as their cause. It has the first exception's text and trace, but keeps nothing else alive.
fn summarize_failure(thread: &Thread, class: &Class, exception: Ref) -> Result<Ref> {
    let vm = thread.vm;
    let name = thread.vm.class_of(exception).java_name();
    let message =
        vm.try_text(vm.unrooted_field(exception, "detailMessage")).map_or(String::new(), |text| format!(": {text}"));
    let text = format!("Exception {name}{message} [in thread \"{}\"]", thread.name());
    let summary = thread.construct(
        "java/lang/ExceptionInInitializerError",
        "(Ljava/lang/String;)V",
        &[strings::new_string(thread, &text)?.into()],
    )?;
    let known = vm.known();
    vm.heap.set(summary, known.throwable_backtrace, vm.heap.get::<Ref>(exception, known.throwable_backtrace));
    vm.heap.set(summary, known.throwable_depth, vm.heap.get::<i32>(exception, known.throwable_depth));
    if backtrace::keeps_other_classes(vm, summary, class) {
        // The library keeps the elements that it makes, and they are only text.
        thread.call_virtual("getStackTrace", "()[Ljava/lang/StackTraceElement;", &[summary.into()])?;
        backtrace::forget(vm, summary);
    }
    Ok(summary)
}

fn failed_earlier(thread: &Thread, class: &Rc<Class>) -> Throw {
    let error =
        thread.throw("java/lang/NoClassDefFoundError", format!("Could not initialize class {}", class.java_name()));
    throw::caused_by(thread, error, class.lazy.failure.get())
}
