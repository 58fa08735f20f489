//! The types in the local variables and on the operand stack at one instruction.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::method::MethodVerifier;
use super::types::Type;
use super::{Hierarchy, Outcome};

pub const BAD_OPERAND: &str = "Bad type on operand stack";
pub const BAD_LOCAL: &str = "Bad local variable type";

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
        self.stack.iter_mut().filter(|slot| is_old(**slot)).for_each(|slot| *slot = new);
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

impl<H: Hierarchy> MethodVerifier<'_, '_, H> {
    pub fn push(&mut self, value: Type) -> Outcome<(), H> {
        self.frame.stack.extend(value.slots());
        self.check_depth(self.frame.stack.len())
    }

    pub fn check_depth(&self, depth: usize) -> Outcome<(), H> {
        let most = self.code.max_stack;
        if depth <= most.into() {
            return Ok(());
        }
        Err(self.explained("Operand stack overflow", format_args!("expected at most {most} slots, found {depth}")))
    }

    /// Pops a whole value of any type; `expected` is for the message if there is none.
    pub fn pop_any(&mut self, expected: impl FnOnce(&Self) -> String) -> Outcome<Type, H> {
        let top = self.frame.stack.pop();
        let value = if top == Some(Type::Half) { self.frame.stack.pop() } else { top };
        value.ok_or_else(|| {
            self.explained("Operand stack underflow", format_args!("expected {}, found an empty stack", expected(self)))
        })
    }

    /// Pops a value that can stand for `expected`, and returns its own type.
    pub fn pop(&mut self, expected: Type) -> Outcome<Type, H> {
        let found = self.pop_any(|this| this.types.describe(expected))?;
        self.expect(found, expected, BAD_OPERAND)?;
        Ok(found)
    }

    /// Pops a reference, initialized or not.
    pub fn pop_reference(&mut self) -> Outcome<Type, H> {
        let found = self.pop_any(|_| "a reference".into())?;
        if found.is_reference() { Ok(found) } else { Err(self.mismatch(BAD_OPERAND, "a reference", found)) }
    }

    /// Checks that the top `depth` slots are whole values, which `pop` and `dup` may move, and returns where they start.
    pub fn whole_values(&self, depth: usize) -> Outcome<usize, H> {
        let stack = &self.frame.stack;
        let Some(start) = stack.len().checked_sub(depth) else {
            let reason = format_args!("expected {depth} slots, found {}", stack.len()).to_string();
            return Err(self.explained("Operand stack underflow", reason));
        };
        if stack[start..].contains(&Type::Top) {
            return Err(self.mismatch(BAD_OPERAND, "a value", Type::Top));
        }
        if stack.get(start) == Some(&Type::Half) {
            return Err(self.mismatch(BAD_OPERAND, "a whole value", Type::Half));
        }
        Ok(start)
    }
}
