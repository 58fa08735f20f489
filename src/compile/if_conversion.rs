//! If-conversion: a small `c ? a : b` is computed both ways and chosen without a jump, which the processor could
//! mispredict.
//!
//! ```text
//!     If … → other            If … → end
//!     x = …                   x = …
//!     Goto end           end:
//! other:
//!     x = …
//! end:
//! ```

use std::ops::Range;

use super::Compiler;
use super::assembler::Integer::{Divide, Remainder, ShiftLeft, ShiftRight, UnsignedShiftRight};
use super::assembler::{Assembler, Bank, Hard};
use super::lower::{Right, integer_form};
use crate::runtime::{Op, Reg};

/// The most instructions on either side.
const LONGEST: usize = 3;

pub struct Select {
    /// What runs if the branch is not taken, and if it is.
    sides: [Range<usize>; 2],
    result: Reg,
}

impl Compiler<'_> {
    /// The choice that the current branch starts, if it is a small one.
    pub fn select_here(&self) -> Option<Select> {
        let nodes = &self.graph.nodes;
        let first = self.index + 1;
        let other = *nodes[self.index].op.inverted(0).and(nodes[self.index].targets.first())? as usize;
        let sides = match nodes[other.checked_sub(1).filter(|&last| last >= first)?].op {
            Op::Goto { .. } => [first..other - 1, other..nodes[other - 1].targets[0] as usize],
            _ => [first..other, other..other],
        };
        let end = sides[1].end;
        let is_small = !sides[0].is_empty() && end >= other && sides.iter().all(|side| side.len() <= LONGEST);
        // Nothing else may lead into it.
        let is_closed =
            |index: usize| !nodes[index].is_entry && self.graph.sources[index].len() == usize::from(index == other);
        let result = nodes[sides[0].end.checked_sub(1)?].operands.result?;
        let is_simple = |side| self.is_chain(side, result, end);
        (is_small
            && (first..end).all(is_closed)
            && sides.iter().all(is_simple)
            && self.bank_for(result, end) == Bank::General)
            .then_some(Select { sides, result })
    }

    /// Whether the instructions cannot throw, and each only hands its value on to the next, ending in `result`.
    fn is_chain(&self, side: &Range<usize>, result: Reg, end: usize) -> bool {
        let mut before = None;
        let is_in_chain = |index: usize| {
            let node = &self.graph.nodes[index];
            let is_harmless = match integer_form(node.op) {
                Some((Divide | Remainder, ..))
                | Some((ShiftLeft | ShiftRight | UnsignedShiftRight, .., Right::Reg(_))) => false,
                other => other.is_some() || matches!(node.op, Op::Move { .. } | Op::Const { .. }),
            };
            let is_passing = node.operands.result.is_some_and(|it| it == result || !self.liveness[end].needed.has(it));
            let mut earlier = (side.start..index).filter_map(|it| self.graph.nodes[it].operands.result);
            let reads_older =
                earlier.any(|written| Some(written) != before && node.operands.reads().any(|it| it == written));
            before = node.operands.result;
            is_harmless && is_passing && !reads_older
        };
        side.clone().all(is_in_chain) && before.is_none_or(|last| last == result)
    }

    /// Emits both sides and the comparison, and moves on to the last instruction of the choice.
    pub fn select(&mut self, Select { sides, result }: Select) {
        let reserved = self.reserved;
        let [untaken, taken] = sides.clone().map(|side| {
            let hard = self.borrow_register();
            self.reserved |= hard.bit();
            self.chain(side, result, hard);
            hard
        });
        self.operands = 0;
        let condition = self.compare_for(self.graph.nodes[self.index].op);
        self.asm.copy_if(condition, untaken, taken);
        self.reserved = reserved;
        self.index = sides[1].end - 1;
        self.held = self.held.only(self.liveness[self.index + 1].needed.without(Some(result)));
        self.operands = untaken.bit();
        let hard = self.write(result);
        self.asm.copy(hard, untaken);
    }

    /// Computes one side into `hard`. An empty side leaves `result` as it is.
    fn chain(&mut self, side: Range<usize>, result: Reg, hard: Hard) {
        if side.is_empty() {
            let old = self.read(result);
            self.asm.copy(hard, old);
        }
        let mut before = None;
        for node in &self.graph.nodes[side] {
            self.operands = 0;
            let mut read = |reg| if Some(reg) == before { hard } else { self.read(reg) };
            match (node.op, integer_form(node.op)) {
                (_, Some((operator, size, left, Right::Reg(right)))) => {
                    let left = read(left);
                    let right = read(right);
                    self.asm.integer(operator, size, hard, left, right);
                }
                (_, Some((operator, size, left, Right::Constant(constant)))) => {
                    let left = read(left);
                    self.with_constant(operator, size, hard, left, constant);
                }
                (Op::Move { src, .. }, _) => {
                    let source = read(src);
                    self.asm.copy(hard, source);
                }
                (Op::Const { bits, .. }, _) => self.asm.constant(hard, bits as i64),
                _ => unreachable!("a chain has no other instructions"),
            }
            before = node.operands.result;
        }
    }
}
