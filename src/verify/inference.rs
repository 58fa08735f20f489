//! Verification by type inference (JVMS 4.10.2): follows every path, and merges the types where paths meet, until
//! nothing changes any more.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::frame::{Frame, Subroutine};
use super::method::{BAD_LOCAL, MethodVerifier};
use super::types::Type;
use super::{Hierarchy, Outcome};
use crate::classfile::{Instruction, instructions};

/// A slot that is kept counts as this many looked at, so that the limit on work limits memory too.
const KEEPING_COST: usize = 64;

pub fn infer<H: Hierarchy>(method: &mut MethodVerifier<H>) -> Outcome<(), H> {
    let mut is_join = vec![false; method.bytecode.len()];
    // Code that nothing reaches gets no types, but its operands are checked all the same.
    for (pc, instruction) in instructions(method.bytecode) {
        method.pc = pc;
        method.check_operands(instruction)?;
        for target in instruction.targets(method.bytecode) {
            is_join[target] = true;
        }
    }
    for (handler, _) in &method.handlers {
        is_join[handler.handler] = true;
    }
    let entry = method.frame.clone();
    let mut inference =
        Inference { method, is_join, frames: BTreeMap::new(), changed: BTreeSet::new(), subroutines: BTreeMap::new() };
    inference.flow(0, entry)?;
    while let Some(start) = inference.changed.pop_first() {
        inference.block(start)?;
    }
    Ok(())
}

struct Inference<'i, 'v, 'a, H: Hierarchy> {
    method: &'i mut MethodVerifier<'v, 'a, H>,
    /// For each position, whether something jumps there. Only those keep a frame.
    is_join: Vec<bool>,
    frames: BTreeMap<usize, Frame>,
    changed: BTreeSet<usize>,
    /// By entry.
    subroutines: BTreeMap<u16, Calls>,
}

/// The ways into and out of one subroutine.
#[derive(Default)]
struct Calls {
    /// The frame before each `jsr`, by the position that it returns to.
    callers: BTreeMap<usize, Frame>,
    /// The position of the `ret`, and the frame there.
    exit: Option<(usize, Frame)>,
}

impl<H: Hierarchy> Inference<'_, '_, '_, H> {
    fn block(&mut self, start: usize) -> Outcome<(), H> {
        self.method.frame = self.frames[&start].clone();
        self.method.pc = start;
        self.method.spend(self.method.frame.size())?;
        loop {
            let (instruction, next) = self.method.decode()?;
            self.flow_to_handlers()?;
            self.method.apply(instruction)?;
            match instruction {
                Instruction::Jsr(entry) => return self.call(entry as u16, next),
                Instruction::Ret(slot) => return self.leave(slot.into()),
                _ => {}
            }
            for target in instruction.targets(self.method.bytecode) {
                self.flow(target, self.method.frame.clone())?;
            }
            if !instruction.falls_through() {
                return Ok(());
            }
            // Past the end, `flow` refuses.
            if next >= self.is_join.len() || self.is_join[next] {
                return self.flow(next, self.method.frame.clone());
            }
            self.method.pc = next;
        }
    }

    fn flow_to_handlers(&mut self) -> Outcome<(), H> {
        for index in 0..self.method.handlers.len() {
            let (handler, caught) = self.method.handlers[index];
            if (handler.start..handler.end).contains(&self.method.pc) {
                self.method.check_depth(1)?;
                self.flow(handler.handler, Frame { stack: vec![caught], ..self.method.frame.clone() })?;
            }
        }
        self.method.spend(1 + self.method.handlers.len() + self.method.frame.subroutines.len())
    }

    /// Lets `incoming` reach `target`, which must be looked at again if that tells it something new.
    fn flow(&mut self, target: usize, incoming: Frame) -> Outcome<(), H> {
        self.method.require(target < self.method.bytecode.len(), "Falling off the end of the code")?;
        self.method.spend(incoming.size())?;
        let is_changed = match self.frames.get_mut(&target) {
            Some(known) => merge(self.method, known, &incoming)?,
            None => {
                self.pay_to_keep(&incoming)?;
                self.frames.insert(target, incoming);
                true
            }
        };
        if is_changed {
            self.changed.insert(target);
        }
        Ok(())
    }

    fn pay_to_keep(&mut self, frame: &Frame) -> Outcome<(), H> {
        // `frame` and the current frame hold the locals; a third holder is a kept frame, which has paid for them.
        let shared = if Rc::strong_count(&frame.locals) > 2 { frame.locals.len() } else { 0 };
        self.method.spend(KEEPING_COST * (frame.size() - shared))
    }

    fn call(&mut self, entry: u16, resume: usize) -> Outcome<(), H> {
        let is_recursive = self.method.frame.subroutines.iter().any(|subroutine| subroutine.entry == entry);
        self.method.require(!is_recursive, "Recursive call to jsr entry")?;
        forget_uninitialized(&mut self.method.frame);
        let caller = self.method.frame.clone();
        self.pay_to_keep(&caller)?;
        let mut inside = caller.clone();
        inside.subroutines.push(Subroutine { entry, stored: Rc::default() });
        self.flow(entry.into(), inside)?;
        let calls = self.subroutines.entry(entry).or_default();
        let returned = calls.exit.as_ref().and_then(|(_, exit)| after_return(entry, &caller, exit));
        calls.callers.insert(resume, caller);
        returned.map_or(Ok(()), |frame| self.flow(resume, frame))
    }

    fn leave(&mut self, slot: usize) -> Outcome<(), H> {
        let found = self.method.frame.local(slot);
        let Type::ReturnAddress(entry) = found else {
            return Err(self.method.mismatch(BAD_LOCAL, format_args!("a return address in local {slot}"), found));
        };
        forget_uninitialized(&mut self.method.frame);
        let pc = self.method.pc;
        let exit = self.method.frame.clone();
        self.pay_to_keep(&exit)?;
        let mut calls = self.subroutines.remove(&entry).unwrap_or_default();
        self.method
            .require(calls.exit.as_ref().is_none_or(|&(known, _)| known == pc), "Multiple returns to single jsr")?;
        for (&resume, caller) in &calls.callers {
            let frame = after_return(entry, caller, &exit);
            self.flow(resume, frame.ok_or_else(|| self.method.refusal("Illegal return from subroutine"))?)?;
        }
        calls.exit = Some((pc, exit));
        self.subroutines.insert(entry, calls);
        Ok(())
    }
}

/// A subroutine can run a `new` again while an earlier object from it waits in a caller's local. Constructing one
/// must not make the other usable.
fn forget_uninitialized(frame: &mut Frame) {
    frame.replace(|slot| matches!(slot, Type::Uninitialized(_)), Type::Top);
}

/// The frame after a `jsr`, or `None` if `exit` is not inside the subroutine.
fn after_return(entry: u16, caller: &Frame, exit: &Frame) -> Option<Frame> {
    let subroutine = exit.subroutines.iter().find(|subroutine| subroutine.entry == entry)?;
    let is_this_uninitialized = caller.is_this_uninitialized && exit.is_this_uninitialized;
    let mut frame = Frame { stack: exit.stack.clone(), is_this_uninitialized, ..caller.clone() };
    for &slot in subroutine.stored.iter() {
        frame.set_local(slot, exit.local(slot));
    }
    Some(frame)
}

/// Widens `known` to cover `incoming` too, and tells whether that changed it (JVMS 4.10.2.2).
fn merge<H: Hierarchy>(method: &mut MethodVerifier<H>, known: &mut Frame, incoming: &Frame) -> Outcome<bool, H> {
    let expected = known.stack.len();
    let found = incoming.stack.len();
    if expected != found {
        return Err(method.explained("Inconsistent stack height", format_args!("expected {expected}, found {found}")));
    }
    let mut is_changed = incoming.is_this_uninitialized && !known.is_this_uninitialized;
    known.is_this_uninitialized |= incoming.is_this_uninitialized;
    for (slot, &found) in known.stack.iter_mut().zip(&incoming.stack) {
        let merged = method.types.merge(*slot, found)?;
        if merged == Type::Top && *slot != found {
            return Err(method.mismatch("Mismatched stack types", method.types.describe(*slot), found));
        }
        if merged != *slot {
            *slot = merged;
            is_changed = true;
        }
    }
    method.spend(known.size())?;
    for slot in 0..known.locals.len() {
        let merged = method.types.merge(known.locals[slot], incoming.local(slot))?;
        if merged != known.locals[slot] {
            if Rc::strong_count(&known.locals) > 1 {
                method.spend(KEEPING_COST * known.locals.len())?;
            }
            Rc::make_mut(&mut known.locals)[slot] = merged;
            is_changed = true;
        }
    }
    let common = common_subroutines(&known.subroutines, &incoming.subroutines);
    is_changed |= common != known.subroutines;
    known.subroutines = common;
    Ok(is_changed)
}

/// The subroutines that both paths are in. A path may have left some without a `ret`, by a jump or an exception.
fn common_subroutines(known: &[Subroutine], mut incoming: &[Subroutine]) -> Vec<Subroutine> {
    let mut shared = Vec::new();
    for subroutine in known {
        let Some(position) = incoming.iter().position(|other| other.entry == subroutine.entry) else { continue };
        let stored = subroutine.stored.union(&incoming[position].stored).copied().collect();
        shared.push(Subroutine { entry: subroutine.entry, stored: Rc::new(stored) });
        // Both lists go from the outermost in, so the next match must come later.
        incoming = &incoming[position + 1..];
    }
    shared
}
