//! The loops in a method's bytecode.

use std::ops::RangeInclusive;

use crate::classfile::{ClassFile, Code, Instruction, instructions};

/// A test's operands are at most so many instructions before it.
const OPERANDS: usize = 4;

pub struct Loop<'a> {
    file: &'a ClassFile,
    bytecode: &'a [u8],
    /// From the target of its last jump back, to that jump.
    span: RangeInclusive<usize>,
    body: Vec<(usize, Instruction)>,
}

impl<'a> Loop<'a> {
    /// The innermost one around `pc`.
    pub fn around(file: &'a ClassFile, code: &Code, pc: usize) -> Option<Loop<'a>> {
        let bytecode = file.bytecode(code);
        let all = || instructions(bytecode);
        let spans = all().flat_map(|(from, instruction)| instruction.targets(bytecode).map(move |to| to..=from));
        let span = spans.filter(|span| span.contains(&pc)).min_by_key(|span| span.end() - span.start())?;
        Some(Loop { file, bytecode, body: all().filter(|(pc, _)| span.contains(pc)).collect(), span })
    }

    /// Whether the conditional jump at `pc` decides about leaving it.
    pub fn is_left_at(&self, pc: usize) -> bool {
        let leaves = |&(_, instruction): &(usize, Instruction)| {
            matches!(instruction, Instruction::Return(_))
                || instruction.targets(self.bytecode).any(|to| !self.span.contains(&to))
        };
        // `if (stop) break;` jumps over the way out.
        pc == *self.span.end() || self.body.iter().skip_while(|(other, _)| *other < pc).take(2).any(leaves)
    }

    /// Whether it ends by its own progress: it tests a local variable that it computes, or asks an iterator.
    pub fn is_counted(&self) -> bool {
        let is_computed = |local: u16| {
            self.body.windows(2).any(|pair| match (pair[0], pair[1]) {
                ((_, Instruction::Increment { local: other, .. }), _) => other == local,
                ((_, Instruction::Arithmetic(..)), (_, Instruction::Store(_, other))) => other == local,
                _ => false,
            })
        };
        let shows_progress = |&(_, instruction): &(usize, Instruction)| match instruction {
            Instruction::Load(_, local) => is_computed(local),
            Instruction::Invoke(_, index) => self.file.pool.member(index).name == "hasNext",
            _ => false,
        };
        self.body.iter().enumerate().any(|(index, &(pc, instruction))| {
            let operands = &self.body[index.saturating_sub(OPERANDS)..index];
            instruction.is_conditional() && self.is_left_at(pc) && operands.iter().any(shows_progress)
        })
    }
}
