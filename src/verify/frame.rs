//! The types in the local variables and on the operand stack at one instruction.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::types::Type;

#[derive(Clone)]
pub struct Frame {
    /// Slots past the end hold `Top`. Frames share their locals until one of them stores.
    pub locals: Rc<Vec<Type>>,
    pub stack: Vec<Type>,
    /// Whether this is a constructor that has yet to call another. Overwriting `this` does not change that.
    pub is_this_uninitialized: bool,
    /// The subroutines that every path to here has entered and not left, outermost first (JVMS 4.10.2.5).
    pub subroutines: Vec<Subroutine>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Subroutine {
    pub entry: u16,
    /// The locals that it may have changed. It leaves the others as each caller had them.
    pub stored: Rc<BTreeSet<usize>>,
}

impl Frame {
    pub fn new(locals: Vec<Type>, stack: Vec<Type>) -> Frame {
        let is_this_uninitialized = locals.contains(&Type::UninitializedThis);
        Frame { locals: Rc::new(locals), stack, is_this_uninitialized, subroutines: Vec::new() }
    }

    pub fn local(&self, slot: usize) -> Type {
        self.locals.get(slot).copied().unwrap_or(Type::Top)
    }

    /// Overwriting half of a `long` needs no care here, because a load checks both halves.
    pub fn set_local(&mut self, slot: usize, value: Type) {
        if self.local(slot) != value {
            let locals = Rc::make_mut(&mut self.locals);
            locals.resize(locals.len().max(slot + 1), Type::Top);
            locals[slot] = value;
        }
        for subroutine in self.subroutines.iter_mut().filter(|subroutine| !subroutine.stored.contains(&slot)) {
            Rc::make_mut(&mut subroutine.stored).insert(slot);
        }
    }

    /// Gives every slot whose type `is_old` the type `new`.
    pub fn replace(&mut self, is_old: impl Fn(Type) -> bool, new: Type) {
        for slot in &mut self.stack {
            if is_old(*slot) {
                *slot = new;
            }
        }
        for slot in 0..self.locals.len() {
            if is_old(self.locals[slot]) {
                self.set_local(slot, new);
            }
        }
    }

    /// What it costs to go over the frame once.
    pub fn size(&self) -> usize {
        let stored = self.subroutines.iter().map(|subroutine| 8 * (1 + subroutine.stored.len()));
        1 + self.locals.len() + self.stack.len() + stored.sum::<usize>()
    }
}
