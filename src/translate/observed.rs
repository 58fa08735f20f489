//! The instructions that the plain translation adds for an observer.

use super::Translator;
use super::flow::{Flow, State, Type};
use crate::classfile::{Instruction, Invoke};
use crate::runtime::{Announced, FrameView, Op, Reg};

impl Translator<'_> {
    /// Shows the frame as the bytecode sees it, in this state.
    pub fn step(&mut self, flow: &Flow, state: &State) {
        let mut locals = Vec::new();
        for (local, &position) in flow.positions.iter().enumerate() {
            if let Some(position) = position
                && let Type::Value(kind) = state.locals()[usize::from(position)]
            {
                locals.push((local as u16, Reg(position), kind));
            }
        }
        let operand = |(depth, entry): (usize, &Type)| (self.stack_base.plus(depth), entry.kind());
        let stack = state.stack().iter().enumerate().map(operand).collect();
        self.emit(Op::ShowFrame { step: self.steps.len() as u32 });
        self.steps.push(FrameView { locals, stack });
    }

    /// Announces an instruction that pops so many `operands`, if another thread could notice it.
    pub fn announce_instruction(&mut self, instruction: Instruction, operands: usize) {
        use Instruction as I;
        let is_library = self.input.setting.is_library;
        let (subject, count) = match instruction {
            I::GetField(_) | I::PutField(_) | I::GetStatic(_) | I::PutStatic(_) => (Announced::Instruction, operands),
            I::ArrayLoad(_) | I::ArrayStore(_) => (Announced::Instruction, operands),
            I::New(_) | I::Invoke(Invoke::Static, _) if !is_library => (Announced::Instruction, 0),
            I::Invoke(Invoke::Special, _) if self.input.is_constructor() && !is_library => {
                (Announced::Instruction, operands)
            }
            I::MonitorEnter => (Announced::MonitorEnter, 1),
            I::MonitorExit => (Announced::MonitorExit, 1),
            _ => return,
        };
        self.announce(subject, self.stack_base.plus(self.stack.len() - count), count);
    }

    pub fn announce(&mut self, subject: Announced, first: Reg, count: usize) {
        if self.input.setting.is_announced {
            self.emit(Op::Announce { subject, count: count as u8, first });
        }
    }
}
