//! Pushing and popping, with the checks that each takes (JVMS 4.10.1.4).

use super::method::{BAD_OPERAND, MethodVerifier};
use super::types::Type;
use super::{Hierarchy, Outcome};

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
