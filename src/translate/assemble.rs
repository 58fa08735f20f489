//! Lays the lines out, and turns labels into distances.

use std::cell::{Cell, RefCell};

use super::{Label, Line, Translator};
use crate::runtime::{Instruction, Op, Translation};

impl Translator<'_> {
    /// The first `blocks` labels are those of the method's own blocks.
    pub fn assemble(mut self, blocks: usize) -> Translation {
        let mut positions: Vec<Option<u32>> = vec![None; self.listing.labels];
        let mut ops = Vec::with_capacity(self.listing.lines.len());
        let mut origins = Vec::with_capacity(self.listing.lines.len());
        for line in self.listing.lines {
            match line {
                Line::Label(label) => positions[label as usize] = Some(ops.len() as u32),
                Line::Op(emitted) => {
                    ops.push(emitted.op);
                    origins.push(emitted.origin);
                }
            }
        }
        assert!(ops.last().is_some_and(|op| !op.falls_through()), "control must not run off the end");
        let count = ops.len() as u32;
        let position = |label: Label| positions[label as usize].filter(|&it| it < count).expect("a target is bound");

        let mut switches = self.listing.switches.into_boxed_slice();
        for (index, op) in ops.iter_mut().enumerate() {
            let resolve =
                |jump: &mut i32| *jump = (position(*jump) as i32 - index as i32 - 1) * size_of::<Instruction>() as i32;
            match op {
                Op::Switch { table, .. } => switches[table.addr()].jumps.iter_mut().for_each(resolve),
                _ => op.jump_mut().into_iter().for_each(resolve),
            }
        }
        for op in &mut ops {
            if let Op::Switch { table, .. } = op {
                *table = &raw const switches[table.addr()];
            }
        }
        for catch in self.scopes.iter_mut().flat_map(|scope| &mut scope.catches) {
            catch.target = position(catch.target as Label);
        }
        Translation {
            style: self.style,
            instructions: ops.into_iter().map(Instruction::new).collect(),
            origins: origins.into(),
            scopes: self.scopes,
            maps: self.maps,
            registers: self.registers,
            switches,
            blocks: (0..blocks).filter_map(|block| Some((block as u32, positions[block]?))).collect(),
            steps: self.steps,
            outdated: Cell::new(false),
            heat: Cell::new(0),
            machine_code: RefCell::new(None),
            was_rewritten: Cell::new(false),
        }
    }
}
