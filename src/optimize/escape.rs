//! Escape analysis and scalar replacement: an object that nothing else can see is never made.
//!
//! Inlining brings the whole life of many a small object into one translation. Its fields can then be registers:
//!
//! ```text
//! new Point(x).x * 2       New        r4                   Const r4 = null
//!                          PutField32 r4.x = r1       →    Move  r9 = r1
//!                          GetField32 r3 = r4.x            Move  r3 = r9
//! ```
//!
//! The object's own register gets a null, since the frame maps still show it to the collector.
//!
//! The object is followed forwards from its `New`, as far as a call, a jump back, a handler, or a path that joins from
//! elsewhere. It *escapes* if it is used after that, or for anything but its `int`, `long`, `float` and `double`
//! fields. One with a finalizer always does, since its constructor hands it to the runtime.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::runtime::{Op, Reg, Translation};

/// A frame stays small enough to compile.
const MAX_REGISTERS: usize = 240;
/// An object that takes more steps to follow counts as escaping.
const MAX_STEPS: usize = 1000;

/// What is certain before an instruction.
#[derive(Clone)]
struct Known {
    /// The registers that hold the object.
    aliases: Vec<Reg>,
    /// The registers of those of its fields that each path has written.
    fields: Vec<Reg>,
}

/// The life of one object.
struct Life<'a> {
    code: &'a Translation,
    /// The offsets of the fields that it writes. They get the registers above the frame, in this order.
    offsets: Vec<u32>,
    /// Each instruction during which it is followed, and what that becomes.
    replacements: BTreeMap<usize, Op>,
    /// Registers that may still hold it at an instruction where it is no longer followed.
    lost: Vec<(usize, Reg)>,
}

pub fn replace_scalars(code: &mut Translation) {
    // For each instruction, how many others can lead to it.
    let mut ways_in = vec![0; code.instructions.len()];
    for index in 0..code.instructions.len() {
        for next in successors(code, index).chain(handlers(code, index).map(|(handler, _)| handler)) {
            ways_in[next] += 1;
        }
    }
    for start in 0..code.instructions.len() {
        let Op::New { dst, .. } = code.op(start) else { continue };
        let mut life = Life { code, offsets: Vec::new(), replacements: BTreeMap::new(), lost: Vec::new() };
        if life.escapes_while_followed(start, dst, &ways_in) || life.is_used_when_lost() {
            continue;
        }
        let Life { offsets, replacements, .. } = life;
        code.registers += offsets.len();
        // No on-stack replacement there, in either direction: another translation may have a real object.
        code.blocks.retain(|&(_, first)| !replacements.contains_key(&(first as usize)));
        code.instructions[start].op.set(Op::Const { dst, bits: 0 });
        for (index, op) in replacements {
            code.instructions[index].op.set(op);
        }
    }
}

fn successors(code: &Translation, index: usize) -> impl Iterator<Item = usize> {
    code.targets(index).chain(code.op(index).falls_through().then_some(index + 1))
}

/// Each with the register in which it gets the exception.
fn handlers(code: &Translation, index: usize) -> impl Iterator<Item = (usize, Reg)> {
    let catches = code.scopes_at(code.origins[index]).flat_map(|(scope, _)| &scope.catches);
    catches.map(|catch| (catch.target as usize, catch.exception))
}

/// A register that the frame map lacks is never again read as a reference.
fn is_in_map(code: &Translation, index: usize, reg: Reg) -> bool {
    code.maps.references(code.origins[index].map).any(|it| it == reg)
}

impl Life<'_> {
    /// It goes through the instructions in order, so all the object's paths to one have been seen when its turn comes.
    fn escapes_while_followed(&mut self, start: usize, object: Reg, ways_in: &[usize]) -> bool {
        let code = self.code;
        let mut pending = BTreeMap::from([(start + 1, vec![Known { aliases: vec![object], fields: Vec::new() }])]);
        while let Some((index, paths)) = pending.pop_first() {
            // A callee's frame would overwrite the fields' registers.
            let is_call = code.op(index).operands().base.is_some();
            let goes_on = !is_call && paths.len() == ways_in[index];
            let mut known = paths[0].clone();
            known.fields.retain(|reg| paths.iter().all(|path| path.fields.contains(reg)));
            known.aliases.retain(|reg| goes_on && paths.iter().all(|path| path.aliases.contains(reg)));
            known.aliases.retain(|&reg| is_in_map(code, index, reg));
            let others = paths.iter().flat_map(|path| &path.aliases).filter(|reg| !known.aliases.contains(reg));
            self.lost.extend(others.map(|&reg| (index, reg)));
            if known.aliases.is_empty() {
                continue;
            }
            for &reg in &known.aliases {
                self.lose_in_handlers(index, reg);
            }
            match self.replacement(code.op(index), &mut known) {
                Some(op) if self.replacements.len() < MAX_STEPS => self.replacements.insert(index, op),
                _ => return true,
            };
            for next in successors(code, index) {
                if next > index {
                    pending.entry(next).or_default().push(known.clone());
                } else {
                    self.lost.extend(known.aliases.iter().map(|&reg| (next, reg)));
                }
            }
        }
        false
    }

    /// What an instruction becomes, unless it lets the object escape.
    fn replacement(&mut self, op: Op, known: &mut Known) -> Option<Op> {
        use Op::*;
        let uses_it = op.operands().reads().any(|reg| known.aliases.contains(&reg));
        let replacement = match op {
            _ if !uses_it => op,
            Move { .. } => op,
            // This move does nothing.
            NullCheck { object } => Move { dst: object, src: object },
            GetField32 { dst, offset, .. } | GetField64 { dst, offset, .. } if !self.offsets.contains(&offset) => {
                Const { dst, bits: 0 }
            }
            // If only some paths have written the field, the others have left no zero in its register.
            GetField32 { dst, offset, .. } | GetField64 { dst, offset, .. } => {
                Move { dst, src: self.register_for(offset).filter(|field| known.fields.contains(field))? }
            }
            PutField32 { src, offset, .. } | PutField64 { src, offset, .. } => {
                let dst = self.register_for(offset)?;
                known.fields.push(dst);
                Move { dst, src }
            }
            _ => return None,
        };
        known.aliases.retain(|&reg| op.operands().result != Some(reg));
        if let (Move { dst, .. }, true) = (op, uses_it) {
            known.aliases.push(dst);
        }
        Some(replacement)
    }

    fn register_for(&mut self, offset: u32) -> Option<Reg> {
        if !self.offsets.contains(&offset) {
            self.offsets.push(offset);
        }
        let number = self.code.registers + self.offsets.iter().position(|&it| it == offset)?;
        (number < MAX_REGISTERS).then_some(Reg(number as u16))
    }

    fn lose_in_handlers(&mut self, index: usize, reg: Reg) {
        self.lost.extend(handlers(self.code, index).filter(|it| it.1 != reg).map(|(handler, _)| (handler, reg)));
    }

    /// Whether some path reads one of the `lost` registers before it is overwritten.
    fn is_used_when_lost(&mut self) -> bool {
        let code = self.code;
        let mut seen = FxHashSet::default();
        while let Some((index, reg)) = self.lost.pop() {
            if !is_in_map(code, index, reg) || !seen.insert((index, reg)) {
                continue;
            }
            let operands = code.op(index).operands();
            if operands.reads().any(|it| it == reg) || seen.len() > MAX_STEPS {
                return true;
            }
            self.lose_in_handlers(index, reg);
            self.lost.extend(code.targets(index).map(|target| (target, reg)));
            if code.op(index).falls_through() && operands.result != Some(reg) {
                self.lost.push((index + 1, reg));
            }
        }
        false
    }
}
