//! The one place where a class's state changes (JVMS 5.5).
//!
//! ```text
//! Loaded ── link ──→ Linked ── a thread takes it on ──→ Initializing ──→ Initialized
//!                                                            └─ throws ─→ Erroneous
//! ```

use std::rc::Rc;

use crate::heap::Ref;
use crate::runtime::{Class, Event, InitCause, State, Thread, Wait};

#[derive(Clone, Copy)]
pub enum Change {
    /// It is verified and prepared.
    Linked,
    Initializing(InitCause),
    Initialized,
    /// With what its initializer, or that of a supertype, threw.
    Failed(Ref),
}

/// Changes the state, wakes the threads that wait for that, and tells of it.
pub fn change_state(thread: &Thread, class: &Rc<Class>, change: Change) {
    class.state.set(match change {
        Change::Linked => State::Linked,
        Change::Initializing(_) => State::Initializing(thread.id),
        Change::Initialized => State::Initialized,
        Change::Failed(_) => State::Erroneous,
    });
    if matches!(change, Change::Initialized | Change::Failed(_)) {
        thread.vm.scheduler.wake_all(Wait::Initialization(class.id));
    }
    thread.tell(Event::Changed(class, change));
}
