//! What a thread does that another can notice. Only just before such an action do threads switch.

use crate::heap::{LOCK_WORD, Ref};

/// A field or an element, by its offset. A static field lies in its class's mirror.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Variable {
    pub object: Ref,
    pub offset: u64,
}

// What is no variable in Java counts as one here, at an offset inside the object's header.
impl Variable {
    pub const CLOCK: Variable = Variable { object: Ref::NULL, offset: 1 };
    pub const OUTPUT: Variable = Variable { object: Ref::NULL, offset: 2 };
    pub const MESSAGES: Variable = Variable { object: Ref::NULL, offset: 3 };
    /// The end of any class's initialization.
    pub const INITIALIZERS: Variable = Variable { object: Ref::NULL, offset: 4 };

    pub fn monitor_of(object: Ref) -> Variable {
        Variable { object, offset: LOCK_WORD.into() }
    }

    pub fn permit_of(thread: Ref) -> Variable {
        Variable { object: thread, offset: 1 }
    }

    pub fn state_of(mirror: Ref) -> Variable {
        Variable { object: mirror, offset: 2 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Read,
    Write,
    /// Both at once, as by a compare-and-set or by entering a monitor.
    Update,
}

#[derive(Clone, Copy)]
pub struct Action {
    pub variable: Variable,
    pub effect: Effect,
    /// Whether it is a synchronization action (JLS 17.4.2).
    pub synchronizes: bool,
}

impl Action {
    pub fn synchronizing(effect: Effect, variable: Variable) -> Action {
        Action { variable, effect, synchronizes: true }
    }

    pub fn plain(effect: Effect, variable: Variable) -> Action {
        Action { variable, effect, synchronizes: false }
    }

    /// Whether the order of the two matters (JLS 17.4.1).
    pub fn conflicts_with(&self, other: &Action) -> bool {
        self.variable == other.variable && (self.effect != Effect::Read || other.effect != Effect::Read)
    }
}

/// The program's own instruction that an action comes from, by itself or through calls into the library.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Origin {
    /// The method's address. It serves only to tell methods apart, since it differs from run to run.
    pub method: usize,
    pub pc: u16,
    pub is_in_library: bool,
    /// The innermost loop around it, in this frame or a caller's, has no count. So it may be there only to wait.
    pub is_in_open_loop: bool,
}
