//! Lays the lines out, and turns labels into distances.

use std::rc::Rc;

use super::{Label, Line, Translator, check};
use crate::runtime::{FrameMaps, FrameView, Instruction, Method, Op, Origin, Scope, Style, SwitchTable, Translation};

/// A [`Translation`] that is no method's yet. Nothing in it has been resolved, so it points only to itself.
/// `interp/entry.rs` counts on that, to let another thread of the system make one.
pub struct Draft {
    style: Style,
    instructions: Box<[Instruction]>,
    origins: Box<[Origin]>,
    scopes: Vec<Scope>,
    maps: FrameMaps,
    registers: usize,
    switches: Box<[SwitchTable]>,
    steps: Vec<FrameView>,
}

impl Draft {
    pub fn finish(self, method: Rc<Method>) -> Translation {
        let code = Translation {
            method,
            style: self.style,
            instructions: self.instructions,
            origins: self.origins,
            scopes: self.scopes,
            maps: self.maps,
            registers: self.registers,
            switches: self.switches,
            steps: self.steps,
            has_superinstructions: Default::default(),
            tier: Default::default(),
        };
        if cfg!(debug_assertions) {
            check::check(&code);
        }
        code
    }
}

impl Translator<'_> {
    pub fn assemble(mut self) -> Draft {
        let mut positions: Vec<Option<u32>> = vec![None; self.labels];
        let mut count = 0;
        for line in &self.lines {
            match *line {
                Line::Label(label) => positions[label as usize] = Some(count),
                Line::Op(..) => count += 1,
            }
        }
        let position = |label: Label| positions[label as usize].filter(|&it| it < count).expect("a target is bound");

        let mut switches = self.switches.into_boxed_slice();
        let mut instructions = Vec::with_capacity(count as usize);
        let mut origins = Vec::with_capacity(count as usize);
        for line in &self.lines {
            let Line::Op(mut op, origin) = *line else { continue };
            let next = instructions.len() as i32 + 1;
            let resolve = |jump: &mut i32| *jump = (position(*jump) as i32 - next) * size_of::<Instruction>() as i32;
            if let Some(jump) = op.jump_mut() {
                resolve(jump);
            } else if let Op::Switch { table, .. } = op {
                switches[table.addr()].jumps.iter_mut().for_each(resolve);
            }
            instructions.push(Instruction::new(op));
            origins.push(origin);
        }
        assert!(instructions.last().is_some_and(|it| !it.op.get().falls_through()), "control must not run off the end");
        if !switches.is_empty() {
            point_to_tables(&instructions, &switches);
        }
        for catch in self.scopes.iter_mut().flat_map(|scope| &mut scope.catches) {
            catch.target = position(catch.target as Label);
        }
        Draft {
            style: self.input.setting.style,
            instructions: instructions.into(),
            origins: origins.into(),
            scopes: self.scopes,
            maps: self.maps,
            registers: self.registers,
            switches,
            steps: self.steps,
        }
    }
}

fn point_to_tables(instructions: &[Instruction], switches: &[SwitchTable]) {
    for instruction in instructions {
        if let Op::Switch { key, table } = instruction.op.get() {
            instruction.op.set(Op::Switch { key, table: &raw const switches[table.addr()] });
        }
    }
}
