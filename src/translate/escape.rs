//! Escape analysis and scalar replacement: an object that nothing else can see is never made.
//!
//! Inlining brings the whole life of many a small object into one translation. Its fields can then be registers:
//!
//! ```text
//! a.minus(b).length()      New        r4                   Const r4 = null
//!                          PutField64 r4.x = r5       →    Move  r9 = r5
//!                          GetField64 r6 = r4.x            Move  r6 = r9
//! ```
//!
//! The object is followed forwards from its `New`, as far as a call, a jump back, a handler, or a path that joins from
//! elsewhere. It *escapes* if it is used after that, or for anything but its fields.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::code::{Op, Reg};
use crate::runtime::Translation;

/// A frame stays small enough to compile.
const MAX_REGISTERS: usize = 240;
/// An object that takes more steps to follow counts as escaping.
const MAX_STEPS: usize = 1000;

/// What is certain before an instruction.
#[derive(Clone)]
struct Known {
    /// The registers that hold the object.
    aliases: Vec<Reg>,
    /// The registers of those of its fields that have been written.
    fields: Vec<Reg>,
}

/// The life of one object.
struct Life<'a> {
    code: &'a Translation,
    class: u32,
    /// The offsets of its fields. They get the registers above the frame, in this order.
    offsets: Vec<u32>,
    /// Each instruction during which it is followed, and what that becomes.
    rewritten: BTreeMap<usize, Op>,
    /// Registers that may still hold it at an instruction where it is no longer followed.
    lost: Vec<(usize, Reg)>,
}

pub fn replace_scalars(code: &mut Translation) {
    let mut ways_in = vec![0; code.instructions.len()];
    for index in 0..code.instructions.len() {
        successors(code, index).chain(handlers(code, index).map(|it| it.0)).for_each(|next| ways_in[next] += 1);
    }
    for index in 0..code.instructions.len() {
        let Op::New { dst, class, .. } = code.op(index) else { continue };
        let rewritten = BTreeMap::from([(index, Op::Const { dst, bits: 0 })]);
        let mut life = Life { code, class, offsets: Vec::new(), rewritten, lost: Vec::new() };
        if life.follow(index, dst, &ways_in).is_none() || life.is_used_when_lost() {
            continue;
        }
        let Life { offsets, rewritten, .. } = life;
        code.registers += offsets.len();
        // A frame that came from another translation would have a real object.
        code.blocks.retain(|&(_, start)| start as usize == index || !rewritten.contains_key(&(start as usize)));
        for (index, op) in rewritten {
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

fn is_in_map(code: &Translation, index: usize, reg: Reg) -> bool {
    code.maps.references(code.origins[index].map).any(|it| it == reg)
}

impl Life<'_> {
    /// None if the object escapes. Going in order, all paths to an instruction have been seen when its turn comes.
    fn follow(&mut self, start: usize, object: Reg, ways_in: &[usize]) -> Option<()> {
        let code = self.code;
        let mut pending = BTreeMap::from([(start + 1, vec![Known { aliases: vec![object], fields: Vec::new() }])]);
        while let Some((index, paths)) = pending.pop_first() {
            let goes_on = paths.len() == ways_in[index] && code.op(index).operands().base.is_none();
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
            let op = self.rewrite(code.op(index), &mut known).filter(|_| self.rewritten.len() < MAX_STEPS)?;
            self.rewritten.insert(index, op);
            for next in successors(code, index) {
                if next > index {
                    pending.entry(next).or_default().push(known.clone());
                } else {
                    self.lost.extend(known.aliases.iter().map(|&reg| (next, reg)));
                }
            }
        }
        Some(())
    }

    /// What an instruction becomes, unless it lets the object escape.
    fn rewrite(&mut self, op: Op, known: &mut Known) -> Option<Op> {
        use Op::*;
        let is_it = |reg| known.aliases.contains(&reg);
        let uses_it = op.operands().reads().any(is_it);
        let rewritten = match op {
            _ if !uses_it => op,
            Move { .. } => op,
            NullCheck { object } => Move { dst: object, src: object },
            IfClassIsNot { object, class, .. } if class == self.class => Move { dst: object, src: object },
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
        Some(rewritten)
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
        let (code, mut seen) = (self.code, FxHashSet::default());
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
