//! The Rust functions that machine code calls.
//!
//! An exception needs no test after each call. Whoever throws one looks down the return addresses for a call that has a
//! handler, and returns straight to that.

use super::assists::Outcome;
use super::deoptimize::deoptimize;
use super::enter::{Ending, end_portion, lend_fuel, take_fuel_back};
use super::frames::MachineFrame;
use super::routines::{LEAF_DONE, LEAF_EXHAUSTED, LEAF_GAVE_UP, Saved};
use super::{CodeCache, PointKind, words};
use crate::compile::emit::assembler::{ARGUMENTS, FUEL, Hard, SPARE, STACK, TEMP, routine_convention};
use crate::compile::tiers::{self, HANDOVER};
use crate::heap::{Ref, Slot};
use crate::interp::frame::native_arguments;
use crate::interp::{self, Stack};
use crate::runtime::threads::scheduler;
use crate::runtime::{Method, Op, Reg, Result, Thread, Throw, Vm};

/// Machine code that has left through the exit routine or the call routine.
pub struct Exit<'a> {
    pub thread: &'a Thread,
    pub cache: &'a CodeCache,
    saved: *mut Saved,
}

routine_convention! {
    /// # Safety
    /// `saved` must be what the exit routine has just put on the native stack.
    pub unsafe fn on_exit(saved: *mut Saved, cache: &CodeCache) {
        // SAFETY: the caller's promise.
        unsafe { Exit::new(saved, cache) }.attend();
    }
}

routine_convention! {
    /// # Safety
    /// `saved` must be what the call routine has just put on the native stack.
    pub unsafe fn on_call(saved: *mut Saved, cache: &CodeCache) {
        // SAFETY: the caller's promise.
        let exit = unsafe { Exit::new(saved, cache) };
        let is_out_of_fuel = exit.register(FUEL).get::<i64>() < 0;
        exit.with_fuel(|| exit.finish(exit.top(), exit.call(is_out_of_fuel)));
    }
}

impl<'a> Exit<'a> {
    /// # Safety
    /// As for `on_exit`.
    unsafe fn new(saved: *mut Saved, cache: &'a CodeCache) -> Exit<'a> {
        // SAFETY: machine code runs only after `lend_fuel` has named its thread.
        let exit = Exit { thread: unsafe { &*cache.thread.get() }, cache, saved };
        exit.go_on_at(exit.top());
        exit
    }

    /// Where the return address lies.
    fn top(&self) -> *mut usize {
        self.saved.wrapping_add(1).cast()
    }

    /// The frame that has left.
    fn frame(&self) -> MachineFrame<'a> {
        // SAFETY: it stays until the routine returns. The enter routine sees to it that its own call never comes here.
        unsafe { MachineFrame::at(self.cache, self.top()) }.expect("machine code has called")
    }

    pub fn register(&self, hard: Hard) -> Slot {
        // SAFETY: the registers lie on the stack until `on_exit` returns.
        Slot(unsafe { (&*self.saved)[hard] })
    }

    fn set_register(&self, hard: Hard, bits: u64) {
        // SAFETY: as above.
        unsafe { (&mut *self.saved)[hard] = bits };
    }

    /// Has the exit routine return by the address that lies at `at`. The frames before that have ended.
    pub fn go_on_at(&self, at: *mut usize) {
        self.set_register(STACK, at.expose_provenance() as u64);
        // SAFETY: machine code runs only within an activation.
        unsafe { &*self.thread.activations.0.get() }.top.set(at);
    }

    fn attend(&self) {
        let thread = self.thread;
        let frame = self.frame();
        let operands = [self.register(TEMP), self.register(SPARE)];
        log::trace!("{:?} in {}", frame.point.kind, frame.point.position.describe(&frame.code.levels));
        if let PointKind::Assist(assist) = frame.point.kind
            // SAFETY: these are its operands.
            && let Some(result) = unsafe { assist.at_once(thread, operands) }
        {
            self.set_register(TEMP, result.0);
            if scheduler::owes_fuel(thread) {
                self.set_register(FUEL, 0);
            }
            return;
        }
        self.with_fuel(|| match frame.point.kind {
            PointKind::Call { .. } => unreachable!("a call does not use the exit routine"),
            PointKind::Throw => self.unwind(frame.end(), operands[0].get()),
            PointKind::Deoptimize { reason, has_thrown } => {
                deoptimize(self, frame, reason, has_thrown.then(|| operands[0].get()))
            }
            PointKind::Assist(assist) => match assist.in_full(thread, frame.code, operands) {
                Outcome::Done(result) => self.set_register(TEMP, result.0),
                Outcome::Deoptimize => deoptimize(self, frame, None, None),
                Outcome::Thrown(exception) => deoptimize(self, frame, None, Some(exception)),
            },
        });
    }

    /// Does what may run Java code, or other threads.
    #[inline]
    fn with_fuel(&self, action: impl FnOnce()) {
        take_fuel_back(self.thread, self.register(FUEL).get());
        let roots = self.thread.roots.borrow().len();
        action();
        self.thread.roots.borrow_mut().truncate(roots);
        self.set_register(FUEL, lend_fuel(self.thread, self.cache) as u64);
    }

    /// The method in `TEMP` has no machine code, or that has found no fuel or no room. So it gets a frame of the loop's.
    fn call(&self, is_out_of_fuel: bool) -> Result<Slot> {
        let stack = Stack(self.thread);
        // SAFETY: a call passes its method there.
        let method = unsafe { &*std::ptr::with_exposed_provenance::<Method>(self.register(TEMP).0 as usize) };
        for (number, argument) in words::arguments(self.thread.vm, method.argument_count.into()).iter().enumerate() {
            let value = ARGUMENTS.get(number).map_or(Slot(argument.get()), |&hard| self.register(hard));
            // SAFETY: machine code is entered only with more room than any arguments take.
            unsafe { stack.top().set(Reg(number as u16), value) };
        }
        log::trace!("call of {}", method.source_name());
        self.under_entry_frame(|| {
            stack.push(method, Reg(0), Reg(0))?;
            // The leaf routine has tried that.
            if matches!(stack.top().op(), Op::TryLeaf) {
                stack.top().advance();
            }
            if is_out_of_fuel {
                // The time has gone into one of the two, and either may gain by inlining more.
                end_portion(self.thread, self.frame().code);
                tiers::sample_entry(stack);
            }
            stack.pay_for_call()?;
            if stack.top().op() == Op::Native && !method.is_synchronized() {
                // SAFETY: that is the frame's instruction, and its result belongs in the register that both frames share.
                return unsafe { stack.call_native().map(|result| stack.top().set(Reg(0), result)) };
            }
            tiers::warm(stack, 2 * HANDOVER);
            interp::interpret(stack)
        })
    }

    /// Has `run` push frames on top of the activation's entry frame, and run them. Returns what they return to that.
    pub fn under_entry_frame(&self, run: impl FnOnce() -> Result<()>) -> Result<Slot> {
        let depth = self.thread.depth.get();
        let entry = Stack(self.thread).top();
        entry.ip.set(self.cache.leave.as_ptr());
        let outcome = run();
        self.thread.depth.set(depth);
        // SAFETY: an entry frame has a register for the result.
        outcome.map(|()| unsafe { entry.get(Reg(0)) })
    }

    /// The call whose return address lies at `at` has ended.
    pub fn finish(&self, at: *mut usize, outcome: Result<Slot>) {
        match outcome {
            Ok(result) => {
                self.go_on_at(at);
                self.set_register(TEMP, result.0);
            }
            Err(Throw(exception)) => self.unwind(at, exception),
        }
    }

    fn unwind(&self, mut at: *mut usize, exception: Ref) {
        // SAFETY: these are the frames of the activation, from a caller's on.
        while let Some(frame) = unsafe { MachineFrame::at(self.cache, at) } {
            if let PointKind::Call { handler: Some(handler) } = frame.point.kind {
                // SAFETY: the handler expects just this frame, and the exception in `TEMP`.
                unsafe { at.write(frame.code.addresses.start + handler as usize) };
                return self.finish(at, Ok(exception.into()));
            }
            at = frame.end();
        }
        self.thread.thrown.set(exception);
        self.cache.ending.set(Ending::Thrown);
        self.go_on_at(at);
    }
}

#[repr(C)]
pub struct LeafOutcome {
    result: Slot,
    status: usize,
}

routine_convention! {
    /// # Safety
    /// The leaf routine must have put the method's arguments among the words.
    pub unsafe fn on_leaf(method: &Method, vm: &Vm) -> LeafOutcome {
        // SAFETY: the caller's promise. A leaf runs no machine code, which alone changes the arguments.
        let arguments = unsafe { native_arguments(method, vm.heap.base().add(words::ARGUMENTS as usize).cast()) };
        match method.binding.get().and_then(|binding| binding.leaf?(vm, arguments)) {
            Some(result) if scheduler::is_bill_due(vm) => LeafOutcome { result, status: status_after_bulk_work() },
            Some(result) => LeafOutcome { result, status: LEAF_DONE },
            None => LeafOutcome { result: Slot::VOID, status: LEAF_GAVE_UP },
        }
    }
}

#[cold]
fn status_after_bulk_work() -> usize {
    // SAFETY: machine code runs only after `lend_fuel` has named its thread.
    let thread = unsafe { &*CodeCache::existing().expect("there is machine code").thread.get() };
    if scheduler::owes_fuel(thread) { LEAF_EXHAUSTED } else { LEAF_DONE }
}
