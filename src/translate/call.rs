//! Calls. Their arguments must lie side by side, because they become the first registers of the callee's frame.

use super::Translator;
use super::effects::Effect;
use super::emit::Cursor;
use crate::classfile::{Instruction, Kind};
use crate::runtime::{Op, Role};

impl Translator<'_> {
    /// Any call, and `multianewarray`, whose lengths lie side by side too.
    pub fn call(&mut self, cursor: &Cursor) {
        let Effect { pops: count, pushes: kind } = cursor.effect;
        let dst = if kind == Kind::Void { self.top() } else { self.destination(cursor, count) };
        let bottom = self.stack.len() - count;
        let base = self.stack_base.plus(bottom);
        // The call itself copies the first argument.
        for index in bottom + 1..self.stack.len() {
            self.move_home(index);
        }
        let first = match cursor.instruction {
            Instruction::NewMultiArray { .. } => self.move_home(bottom),
            _ if count == 0 => base,
            _ => self.register_of(bottom),
        };
        self.stack.truncate(bottom);
        self.emit(Op::Unresolved { count: count as u8, role: Role::Call, dst, first, second: base });
        self.push_result(dst, kind);
    }
}
