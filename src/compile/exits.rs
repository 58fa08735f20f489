//! The Rust functions that machine code calls: to stop, to have one instruction done for it (an *assist*), or to try
//! a leaf. A `Point` (`compile/cache.rs`) says where the code is, and what the processor's registers hold there.
//!
//! Compiled calls leave only return addresses, on the native stack. At a stop each becomes the frame that the loop would
//! have pushed, and the native stack is dropped:
//!
//! ```text
//! native stack                               the thread's stack
//! | enter | in main | in f | in g (stop) |   →   | main, at its call | f, at its call | g, at the instruction |
//! ```
//!
//! A native method needs those frames too, but afterwards the return addresses are the quickest way back. So they stay
//! meanwhile, unread, and are used unless the method has thrown or some machine code has been freed.

use std::cell::Cell;

use super::arithmetic::remainder;
use super::assembler::{FRAME, FUEL, TEMP, WORDS_PER_CALL, routine_convention};
use super::cache::{CodeCache, Point, PointKind, Saved};
use super::calls::{LEAF_DONE, LEAF_EXHAUSTED, LEAF_GAVE_UP};
use super::exceptions::EXCEPTION;
use crate::heap::{ClassId, ELEMENTS, LENGTH, Slot};
use crate::interp::frame::{Frame, Stack, native_arguments};
use crate::interp::machine::{Machine, Stop};
use crate::runtime::threads::scheduler;
use crate::runtime::{Method, Op, Thread, Throw};

/// What machine code pays for having an instruction carried out for it.
const ASSIST_FUEL: i64 = 32;
/// If more compiled calls than this are active, they stop before a native method, which may need the native stack.
const MAX_CALLS: usize = 1000;

routine_convention! {
    /// Machine code has called its exit routine. Returns whether it can go on.
    ///
    /// # Safety
    /// `saved` must lie on the native stack, right below the return addresses of the code that `enter` has started.
    pub unsafe fn on_exit(saved: *mut Saved, cache: &CodeCache) -> bool {
        // SAFETY: the caller's promise. The last of the addresses is the enter routine's own.
        let (thread, words, saved) = unsafe {
            let start = std::ptr::with_exposed_provenance::<usize>(saved.add(1).addr());
            let count = (cache.anchor.get() - start.addr()) / 8 - WORDS_PER_CALL;
            (&*cache.thread.get(), std::slice::from_raw_parts(start, count), &mut *saved)
        };
        let points = cache.points.borrow();
        let depth = thread.depth.get();
        let innermost = &points[cache.point_at(words[0])];
        let mut reason = innermost.kind;
        // SAFETY: the registers are those of the innermost point, and the words are those of the active calls.
        unsafe {
            if assist(thread, innermost, saved) {
                return true;
            }
            write_frames(Stack(thread), cache, words);
            store_held(innermost, saved, Stack(thread).top().registers);
        }
        drop(points);
        if reason == PointKind::Thrown {
            thread.thrown.set(Slot(saved[EXCEPTION]).get());
        } else if reason == PointKind::Runtime && words.len() <= MAX_CALLS * WORDS_PER_CALL {
            match run_slow_path(thread, cache) {
                Ok(()) => {
                    // The frames are taken back, but stay in place: the next native call is likely to need the same.
                    thread.depth.set(depth);
                    cache.written.borrow_mut().extend(words);
                    charge(thread, saved);
                    return true;
                }
                Err(instead) => reason = instead,
            }
        }
        cache.last_exit.set(Some(reason));
        cache.fuel_left.set(saved[FUEL] as i64);
        false
    }
}

/// Carries out the top frame's instruction. If machine code cannot go on afterwards, says how it stops instead.
fn run_slow_path(thread: &Thread, cache: &CodeCache) -> Result<(), PointKind> {
    let anchor = cache.anchor.get();
    let frees = cache.frees.get();
    // An exception leaves the scope as a value, since `thrown` takes it at once.
    let outcome = thread.scope(|| Ok(Stack(thread).attend_to(Stop::Slow))).flatten();
    // Other machine code may have run meanwhile, on any thread.
    cache.anchor.set(anchor);
    cache.serve(thread);
    if let Err(Throw(exception)) = outcome {
        thread.thrown.set(exception);
        return Err(PointKind::Thrown);
    }
    // A return address may now lead into freed code, so each frame has to enter anew.
    if cache.frees.get() == frees { Ok(()) } else { Err(PointKind::Entry) }
}

fn charge(thread: &Thread, saved: &mut Saved) {
    saved[FUEL] = if scheduler::owes_fuel(thread) { 0 } else { (saved[FUEL] as i64 - ASSIST_FUEL).max(0) as u64 };
}

/// # Safety
/// `registers` must be the frame that `point` is in.
unsafe fn store_held(point: &Point, saved: &Saved, registers: *mut Slot) {
    for value in &point.held {
        // SAFETY: the compiler names only registers of the translation.
        unsafe { registers.add(value.reg.index()).write(Slot(saved[value.hard])) };
    }
}

/// Does what machine code has left to the loop's own arm, if that needs neither frames nor a collection.
///
/// # Safety
/// `saved` must hold the registers at `point`.
unsafe fn assist(thread: &Thread, point: &Point, saved: &mut Saved) -> bool {
    // SAFETY: a point's instruction lives as long as its machine code. With the held values stored, the frame is as the
    // loop would have it, and an assisted instruction neither jumps nor calls.
    unsafe {
        let op = (*point.ip).op.get();
        let mut machine = Machine::at_top_of(Stack(thread));
        if let (PointKind::Miss, Op::InvokeVirtual { site, .. }) = (point.kind, op) {
            let receiver = machine.class_id(Slot(saved[point.held[0].hard]).get());
            return machine.cached_target(site.get(), receiver) != 0;
        }
        if point.kind != PointKind::Assist {
            return false;
        }
        machine.ip = point.ip;
        machine.registers = std::ptr::with_exposed_provenance_mut(saved[FRAME] as usize);
        store_held(point, saved, machine.registers);
        let heap = &thread.vm.heap;
        let result = match op {
            // Unlike the loop, this makes large objects too.
            Op::New { class, bytes, .. } => heap.allocate(ClassId(class), bytes as usize).map(Slot::from),
            Op::NewArray { shift, length, class, .. } => {
                // A negative length reads as one that is too large.
                let length = machine.get::<u32>(length);
                let bytes = (length < 1 << 30).then_some(ELEMENTS as usize + ((length as usize) << shift));
                let array = bytes.and_then(|bytes| heap.allocate(ClassId(class), bytes));
                array.inspect(|&array| heap.set(array, LENGTH, length)).map(Slot::from)
            }
            Op::DRem { lhs, rhs, .. } => Some(remainder(machine.get(lhs), machine.get(rhs)).into()),
            _ => {
                machine.run_one().ok().map(|()| op.operands().result.map_or(Slot::VOID, |result| machine.slot(result)))
            }
        };
        charge(thread, saved);
        result.inspect(|result| saved[TEMP] = result.0).is_some()
    }
}

/// Turns the return addresses in `words`, innermost first, into frames. The last is in the top frame.
///
/// # Safety
/// They must be those of the machine code that the top frame was handed to.
unsafe fn write_frames(stack: Stack, cache: &CodeCache, words: &[usize]) {
    let points = cache.points.borrow();
    let written = cache.written.borrow();
    let addresses = words.iter().step_by(WORDS_PER_CALL).rev();
    let same = addresses.clone().zip(written.iter().step_by(WORDS_PER_CALL).rev()).take_while(|(new, old)| new == old);
    // The frames that this path shares with the last native call's are still there. The innermost of those is visited
    // again: it may have moved on, and it says where the next one goes.
    let in_place = same.count().saturating_sub(1);
    stack.0.depth.update(|depth| depth + in_place);
    let mut frame = stack.top_pointer();
    let mut call = None;
    for point in addresses.skip(in_place).map(|&address| &points[cache.point_at(address)]) {
        // SAFETY: the fuel that these calls have burnt stands for room on the stack.
        unsafe {
            if let Some(PointKind::Call { base, result }) = call {
                let registers = (*frame).registers.add(base.index());
                frame = frame.sub(1);
                frame.write(Frame { method: point.method, ip: Cell::new(point.ip), registers, result });
                stack.0.depth.update(|depth| depth + 1);
            }
            (*frame).ip.set(point.ip);
        }
        call = Some(point.kind);
    }
}

#[repr(C)]
pub struct LeafOutcome {
    result: Slot,
    status: usize,
}

routine_convention! {
    /// Tries the leaf of `method`.
    ///
    /// # Safety
    /// Machine code must be running, with the method's arguments at `arguments`.
    pub unsafe fn on_leaf(method: &Method, arguments: *const Slot, cache: &CodeCache) -> LeafOutcome {
        // SAFETY: the caller's promise. A leaf cannot reach the stack to change its arguments.
        let (thread, arguments) = unsafe {
            (&*cache.thread.get(), native_arguments(method, arguments))
        };
        match method.binding.get().and_then(|binding| binding.leaf?(thread.vm, arguments)) {
            Some(result) => LeafOutcome { result, status: if scheduler::owes_fuel(thread) { LEAF_EXHAUSTED } else { LEAF_DONE } },
            None => LeafOutcome { result: Slot::VOID, status: LEAF_GAVE_UP },
        }
    }
}
