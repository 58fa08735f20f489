//! The interpreter.
//!
//! `run` is the loop: one `match` with each instruction's common case. For anything else it stops, and `slow` resolves,
//! allocates or throws, or `unwind` looks for a handler. Then the loop goes on.
//!
//! Nothing here checks a type or a register's number. That is sound because the verifier has checked the bytecode, and
//! the translator names only registers inside the frame.
#![allow(unsafe_code)]

#[cfg(feature = "optimize")]
mod dispatch;
pub mod entry;
pub mod frame;
mod listing;
pub mod machine;
mod run;
mod slow;
mod unwind;

use std::rc::Rc;

use crate::compile;
use crate::heap::{Pause, Ref, Slot};
use crate::runtime::threads::{monitor, scheduler};
use crate::runtime::{Engine, FrameValues, Instruction, Method, Op, Reg, Result, Thread, Vm};
pub use frame::Stack;
pub use machine::Stop;
pub use run::run_one;

// The loop, or the same written out for speed.
#[cfg(feature = "optimize")]
use dispatch::run;
#[cfg(not(feature = "optimize"))]
use run::run;

pub struct Interpreter;

impl Engine for Interpreter {
    fn call(&self, thread: &Thread, method: &Method, arguments: &[Slot]) -> Result<Slot> {
        let stack = Stack(thread);
        let depth = thread.depth.get();
        // The entry frame is "at" the first of these, and a return goes on with the second.
        let code = [Op::Leave; 2].map(Instruction::new);
        let entry = stack.push_entry(arguments, &code)?;
        let outcome = stack.push(method, Reg(0), Reg(0)).and_then(|()| interpret(stack));
        thread.depth.set(depth);
        // SAFETY: an entry frame has a register for the result.
        outcome.map(|()| unsafe { entry.get(Reg(0)) })
    }

    fn walk(&self, thread: &Thread, visit: &mut dyn FnMut(&Rc<Method>, u16) -> bool) {
        let mut compiled = compile::Frames::of(thread);
        for (frame, depth) in Stack(thread).numbered_frames() {
            let goes_on = match frame.code() {
                Some((code, index)) => visit(&code.method, code.origins[index].pc),
                None => compiled.walk(depth, visit),
            };
            if !goes_on {
                return;
            }
        }
    }

    fn locks(&self, thread: &Thread) -> Vec<Vec<Ref>> {
        let mut compiled = compile::Frames::of(thread);
        let mut locks: Vec<Vec<Ref>> = Vec::new();
        for (frame, depth) in Stack(thread).numbered_frames() {
            let object_in = |lock| frame.references(None).find(|&(reg, _)| reg == lock).map(|(_, object)| object);
            match frame.code() {
                Some((code, index)) => locks.push(code.locks_at(index).filter_map(object_in).collect()),
                None => locks.extend(compiled.locks(depth)),
            }
        }
        for objects in &mut locks {
            objects.retain(|&object| monitor::owner(thread.vm, object) == thread.id);
        }
        locks
    }

    fn roots(&self, thread: &Thread, visit: &mut dyn FnMut(&Method, Ref)) {
        let mut compiled = compile::Frames::of(thread);
        let mut callee = None;
        for (frame, depth) in Stack(thread).numbered_frames() {
            if let Some(method) = frame.method() {
                // Running code keeps its class loaded.
                visit(method, method.class().keeper());
                frame.references(callee).for_each(|(_, object)| visit(method, object));
            } else {
                compiled.roots(depth, visit);
            }
            callee = Some(frame);
        }
    }

    fn forget_unmarked(&self, vm: &Vm, pause: Pause) {
        compile::forget_unmarked(vm, pause);
    }

    fn stepped_frames(&self, thread: &Thread, visit: &mut dyn FnMut(FrameValues) -> bool) {
        let mut callee = None;
        for (frame, depth) in Stack(thread).numbered_frames() {
            if frame.values(callee.replace(frame), depth).is_some_and(|values| !visit(values)) {
                return;
            }
        }
    }
}

/// Runs until the newest entry frame is returned or thrown to.
pub fn interpret(stack: Stack) -> Result<()> {
    loop {
        let stop = compile::run(stack).unwrap_or_else(|| run(stack));
        if matches!((stop, stack.top().op()), (Stop::Slow, Op::Leave)) {
            return Ok(());
        }
        attend(stack, stop)?;
    }
}

/// Does what the loop has stopped for. An exception is given back only if it comes to an entry frame.
#[inline]
pub fn attend(stack: Stack, stop: Stop) -> Result<()> {
    let thread = stack.0;
    if matches!(stop, Stop::Compiled) {
        return Ok(());
    }
    thread.scope(|| stack.attend_to(stop).or_else(|throw| stack.unwind(throw)))?;
    #[cfg(test)]
    thread.stops_left.set(thread.stops_left.get().checked_sub(1).ok_or(crate::runtime::Throw(Ref::NULL))?);
    if scheduler::owes_fuel(thread) {
        thread.fuel.set(1);
    }
    Ok(())
}
