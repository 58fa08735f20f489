//! The make-believe operand stack.
//!
//! Each stack position has a register, its home. An operand need not be there: it may still be a constant, or lie in
//! a local or further down the stack. It is moved home only when something requires that.

use super::effects::Shuffle;
use super::{Line, Translator};
use crate::classfile::{Instruction, Kind};
use crate::heap::Slot;
use crate::runtime::{Op, Origin, Reg};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Place {
    Reg(Reg),
    Const(Slot),
}

#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub place: Place,
    pub kind: Kind,
}

impl Operand {
    pub fn at(reg: Reg, kind: Kind) -> Operand {
        Operand { place: Place::Reg(reg), kind }
    }

    pub fn constant(value: impl Into<Slot>, kind: Kind) -> Operand {
        Operand { place: Place::Const(value.into()), kind }
    }

    /// The value of a constant `int`, `long` or reference.
    pub fn integer(self) -> Option<i64> {
        let Place::Const(value) = self.place else { return None };
        Some(if self.kind.slots() == 2 { value.get() } else { value.get::<i32>().into() })
    }
}

impl Translator<'_> {
    /// Adds an instruction. Its frame map still has the operands that it popped: a slow path may collect first.
    #[inline]
    pub fn emit(&mut self, op: Op) {
        let scope = self.scopes.len() as u32 - 1;
        let origin = Origin { scope, pc: self.pc, map: self.references.add_to(&mut self.maps) };
        self.lines.push(Line::Op(op, origin));
    }

    /// The home of the next value to be pushed.
    pub fn top(&self) -> Reg {
        self.stack_base.plus(self.stack.len())
    }

    /// The operand that has `depth` others above it.
    pub fn peek(&self, depth: usize) -> Operand {
        self.stack[self.stack.len() - 1 - depth]
    }

    pub fn pop(&mut self) -> Operand {
        self.stack.pop().expect("the verifier has checked the stack's depth")
    }

    /// Pops operands into registers, the lowest first. Only a constant costs an instruction.
    pub fn pop_registers<const COUNT: usize>(&mut self) -> [Reg; COUNT] {
        let first = self.stack.len() - COUNT;
        let registers = std::array::from_fn(|index| self.register_of(first + index));
        self.stack.truncate(first);
        registers
    }

    pub fn register_of(&mut self, index: usize) -> Reg {
        match self.stack[index].place {
            Place::Reg(reg) => reg,
            Place::Const(_) => self.move_home(index),
        }
    }

    /// Pushes what the last instruction wrote to `dst`.
    #[inline]
    pub fn push_result(&mut self, dst: Reg, kind: Kind) {
        self.references.clear_from(self.top());
        if kind != Kind::Void {
            self.references.set(dst, kind);
            self.stack.push(Operand::at(dst, kind));
        }
    }

    pub fn copy(&mut self, dst: Reg, operand: Operand) {
        match operand.place {
            Place::Reg(src) if src == dst => {}
            Place::Reg(src) => self.emit(Op::Move { dst, src }),
            Place::Const(value) => self.emit(Op::Const { dst, bits: value.0 }),
        }
        self.references.set(dst, operand.kind);
    }

    pub fn move_home(&mut self, index: usize) -> Reg {
        let home = self.stack_base.plus(index);
        self.copy(home, self.stack[index]);
        self.stack[index].place = Place::Reg(home);
        home
    }

    /// Moves all but the top `except` operands home, as they must be wherever paths of control meet.
    pub fn move_all_home(&mut self, except: usize) {
        for index in 0..self.stack.len() - except {
            self.move_home(index);
        }
    }

    /// Carries out the pending reads of a local that is about to be written, as in `i++ + i`.
    pub fn before_writing(&mut self, local: Reg, except: usize) {
        for index in 0..self.stack.len() - except {
            if self.stack[index].place == Place::Reg(local) {
                self.move_home(index);
            }
        }
    }

    pub fn shuffle(&mut self, instruction: Instruction) {
        let Shuffle { copied, under, dropped } = Shuffle::of(instruction, self.stack.iter().map(|it| it.kind));
        let length = self.stack.len();
        let bottom = self.stack.len() - copied - under;
        let bottom_home = self.stack_base.plus(bottom);
        let moves = |operand: Operand| matches!(operand.place, Place::Reg(reg) if reg >= bottom_home);
        self.stack.extend_from_within(length - copied..);
        if under > 0 && copied == 1 && !self.stack[bottom..length - 1].iter().any(|&operand| moves(operand)) {
            // The common `this.count++`: nothing in between is in the way.
            self.stack[bottom..length].rotate_right(1);
            if moves(self.stack[bottom]) {
                self.move_home(bottom);
                self.stack[length] = self.stack[bottom];
            }
        } else if under > 0 {
            // From the top down, so that each value has left before its register is overwritten.
            for index in (bottom..length + copied).rev() {
                let is_copy = index < bottom + copied;
                let source = if is_copy { length + index - bottom } else { index - copied };
                self.stack[index] = self.stack[source];
                if moves(self.stack[index]) {
                    self.move_home(index);
                } else {
                    self.references.set(self.stack_base.plus(index), Kind::Void);
                }
            }
        }
        self.stack.truncate(self.stack.len() - dropped);
    }
}
