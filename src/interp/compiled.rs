//! The interpreter's side of mixed mode: handing a frame to machine code, and taking over when that stops.
//!
//! Compiled calls leave only return addresses, on the native stack. At a stop each becomes the frame that the loop would
//! have pushed, and the native stack is dropped:
//!
//! ```text
//! native stack                               the thread's stack
//! | enter | in main | in f | in g (stop) |   →   | main, at its call | f, at its call | g, at the instruction |
//! ```

use std::cell::Cell;

use super::frame::{Frame, RESERVE_BYTES, Stack, native_arguments};
use super::machine::{self, Machine, Stop};
use super::tiers::HANDOVER;
use crate::code::superinstructions::TO_MACHINE_CODE;
use crate::code::{Op, Opcode};
use crate::compile::{self, CodeCache, Handlers, MachineCode, Point, PointKind, Saved, routine_convention};
use crate::compile::{EXCEPTION, FRAME, FUEL, HEAP, LEAF_DONE, LEAF_EXHAUSTED, LEAF_GAVE_UP, TEMP, WORDS_PER_CALL};
use crate::heap::{ClassId, ELEMENTS, LENGTH, Slot};
use crate::os;
use crate::runtime::{Method, Mode, Thread, Translation, Vm};

/// Machine code counts its fuel in smaller units, this many to one of the loop's.
const FUEL_SCALE: i64 = 128;
/// Machine code that has burnt this much in one go has run for about as long as a whole turn takes in the loop.
const LONG_RUN: i64 = 1 << 15;
/// What machine code pays for having the loop's arm carry out an instruction.
const ASSIST_FUEL: i64 = 32;
/// Frames are written only to be looked at if the native stack has fewer words than this.
const SHORT_STACK: usize = 1024;
/// How much of the native stack is kept for the Rust functions that machine code calls.
const NATIVE_RESERVE: usize = 128 << 10;

/// Gives a translation machine code, or new machine code. Returns its size.
pub fn compile(vm: &Vm, code: &Translation) -> Option<usize> {
    if CodeCache::existing().is_none() {
        // The methods in there cannot be called from machine code yet.
        vm.inline_cache.clear(vm.classes.by_id.borrow().len());
    }
    let cache = CodeCache::get_or_create(Handlers {
        exit: on_exit as *const () as usize,
        leaf: on_leaf as *const () as usize,
    })?;
    discard(code);
    let (method, is_thorough) = (&code.scopes[0].method, vm.options.flags.mode() == Mode::Compiled);
    let machine_code = compile::compile(vm, cache, code, method.stack_needed.get() - RESERVE_BYTES, is_thorough)?;
    for (ip, entry) in machine_code.entries() {
        let instruction = &code.instructions[code.index_of(ip)?];
        instruction.dispatch.set(TO_MACHINE_CODE);
        instruction.entry.set(entry);
    }
    if method.entry.get() == code.instructions.as_ptr() {
        method.machine_entry.set(machine_code.start());
    }
    let size = machine_code.size();
    code.machine_code.replace(Some(Box::new(machine_code)));
    Some(size)
}

/// Frees a translation's machine code. Frames that were running it go on in the loop.
pub fn discard(code: &Translation) {
    let Some(Ok(machine_code)) = code.machine_code.take().map(|it| it.downcast::<MachineCode>()) else { return };
    for instruction in code.instructions.iter().filter(|it| it.leads_to_machine_code()) {
        instruction.dispatch.set(Opcode::from(instruction.op.get()) as u16);
    }
    code.choose_superinstructions(0..code.instructions.len());
    let method = &code.scopes[0].method;
    if method.machine_entry.get() == machine_code.start() {
        method.machine_entry.set(0);
        make_callable(method);
    }
}

pub fn make_callable(method: &Method) {
    if let Some(cache) = CodeCache::existing() {
        cache.make_callable(method);
    }
}

/// Runs machine code for as long as the top frame stands at an entry. None if the loop is to go on.
#[inline]
pub fn run(stack: Stack) -> Option<Stop> {
    while stack.top().instruction().leads_to_machine_code() {
        let cache = CodeCache::existing().expect("an entry is in the cache");
        let depth = stack.0.depth.get();
        match enter(stack, cache) {
            None => {
                // The caller may be in the loop, and then it should not stay there.
                if !stack.top().instruction().leads_to_machine_code() {
                    stack.warm(HANDOVER);
                }
            }
            Some(PointKind::OutOfFuel) => return Some(Stop::OutOfFuel),
            Some(PointKind::Thrown) => {
                stack.warm(HANDOVER);
                return Some(Stop::Thrown);
            }
            Some(kind) => {
                // Each new frame will have to be entered again.
                let cost = HANDOVER * (1 + stack.0.depth.get() - depth).min(16) as u32;
                if kind == PointKind::Unresolved {
                    stack.warm(cost);
                }
                if let Err(stop) = machine::run_one(stack) {
                    return Some(stop);
                }
                if matches!(kind, PointKind::Call { .. }) && !stack.top().instruction().leads_to_machine_code() {
                    stack.warm(cost);
                }
            }
        }
    }
    None
}

/// Runs the top frame's machine code until it returns, and then pops the frame; or until it stops, and says where.
fn enter(stack: Stack, cache: &CodeCache) -> Option<PointKind> {
    let (thread, frame) = (stack.0, stack.top());
    let scale = if thread.vm.options.flags.fuel.is_some() { 0 } else { FUEL_SCALE.ilog2() };
    // A call burns a unit for each 8 bytes of its frame, and at least 4 for the 16 that it may take of the native stack.
    let frame_end = frame.registers.addr() + frame.method().map_or(0, |method| method.stack_needed.get());
    let room = (stack.top_pointer().addr().saturating_sub(frame_end) / 8)
        .min(os::stack_left().saturating_sub(NATIVE_RESERVE) / 4);
    // The last unit is the loop's. Were it lent too, code that keeps stopping would never run out.
    let fuel = (i64::from(thread.fuel.get() - 1) << scale).min(room as i64);

    // SAFETY: only this function uses these registers, and it is never active twice: machine code calls no Java code
    // through Rust.
    let saved = unsafe { &mut *cache.registers.get() };
    let address = {
        let entry = &cache.points.borrow()[frame.instruction().entry.get() as usize];
        for value in &entry.held {
            // SAFETY: the compiler names only registers of the translation.
            let bits = unsafe { frame.get(value.reg) }.0;
            saved[value.hard] = if value.is_narrow { bits & 0xFFFF_FFFF } else { bits };
        }
        entry.address
    };
    saved[FRAME] = frame.registers.expose_provenance() as u64;
    saved[HEAP] = thread.vm.heap.base().expose_provenance() as u64;
    saved[FUEL] = fuel as u64;
    cache.thread.set(std::ptr::from_ref(thread).cast());
    cache.thin_lock.set(thread.thin_lock());

    // SAFETY: the address is an entry for the frame's instruction, and the registers are as that expects them.
    let has_returned = unsafe { cache.enter_routine()(saved, address) };
    let left = if has_returned { saved[FUEL] as i64 } else { cache.fuel_left.get() };
    let burnt = if left < 0 || thread.owes_fuel() { u32::MAX } else { ((fuel - left) >> scale) as u32 + 1 };
    thread.fuel.update(|fuel| fuel.saturating_sub(burnt).max(1));
    if left < 0 && fuel > LONG_RUN {
        thread.end_turn();
    }
    if !has_returned {
        return cache.last_exit.get();
    }
    let result = frame.result;
    stack.pop();
    if (saved[FRAME] as i64) < 0 {
        thread.thrown.set(Slot(saved[EXCEPTION]).get());
        return Some(PointKind::Thrown);
    }
    // SAFETY: the caller's call has named that register.
    unsafe { stack.top().set(result, saved[TEMP]) };
    stack.top().advance();
    None
}

routine_convention! {
    /// Machine code has called its exit routine. Returns whether it can go on.
    ///
    /// # Safety
    /// `saved` must lie on the native stack, right below the return addresses of the code that `enter` has started.
    unsafe fn on_exit(saved: *mut Saved, cache: &CodeCache) -> bool {
        // SAFETY: the caller's promise. The last of the addresses is the enter routine's own.
        let (thread, words, saved) = unsafe {
            let start = std::ptr::with_exposed_provenance::<usize>(saved.add(1).addr());
            let count = (cache.anchor.get() - start.addr()) / 8 - WORDS_PER_CALL;
            (&*cache.thread.get().cast::<Thread>(), std::slice::from_raw_parts(start, count), &mut *saved)
        };
        let points = cache.points.borrow();
        let mut path = words.iter().step_by(WORDS_PER_CALL).map(|&address| &points[cache.point_at(address)]);
        let innermost = path.next().expect("something has called the routine");
        // SAFETY: the registers are those of the innermost point, and the points are those of the active calls.
        unsafe {
            if assist(thread, innermost, saved) {
                return true;
            }
            let depth = thread.depth.get();
            write_frames(Stack(thread), path.rev().chain([innermost]));
            if words.len() < SHORT_STACK && record_stack_trace(thread, innermost, saved) {
                thread.depth.set(depth);
                return true;
            }
            store_held(innermost, saved, Stack(thread).top().registers);
        }
        if innermost.kind == PointKind::Thrown {
            thread.thrown.set(Slot(saved[EXCEPTION]).get());
        }
        cache.last_exit.set(Some(innermost.kind));
        cache.fuel_left.set(saved[FUEL] as i64);
        false
    }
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
        let (op, mut machine) = ((*point.ip).op.get(), Machine::at_top_of(Stack(thread)));
        if let (PointKind::Miss, Op::InvokeVirtual { site, .. }) = (point.kind, op) {
            return machine.target(site.get(), Slot(saved[point.held[0].hard]).get()).is_some();
        }
        if point.kind != PointKind::Assist {
            return false;
        }
        (machine.ip, machine.registers) = (point.ip, std::ptr::with_exposed_provenance_mut(saved[FRAME] as usize));
        store_held(point, saved, machine.registers);
        let heap = &thread.vm.heap;
        let result = match op {
            // Unlike the loop, this finds the next run of free cells too.
            Op::New { class, bytes, .. } => heap.allocate(ClassId(class), bytes as usize).map(Slot::from),
            Op::NewArray { shift, length, class, .. } => {
                let length = machine.get::<u32>(length);
                let bytes = (length < 1 << 30).then_some(ELEMENTS as usize + ((length as usize) << shift));
                let array = bytes.and_then(|bytes| heap.allocate(ClassId(class), bytes));
                array.inspect(|&array| heap.set(array, LENGTH, length)).map(Slot::from)
            }
            _ => {
                machine.run_one().ok().map(|()| op.operands().result.map_or(Slot::VOID, |result| machine.slot(result)))
            }
        };
        saved[FUEL] = if thread.owes_fuel() { 0 } else { (saved[FUEL] as i64 - ASSIST_FUEL).max(0) as u64 };
        result.inspect(|result| saved[TEMP] = result.0).is_some()
    }
}

/// A new exception needs the frames only to look at them. If machine code can go on afterwards, its callers are still
/// there for the throw that is about to come.
///
/// # Safety
/// `saved` must hold the registers at `point`, whose frames have just been written.
unsafe fn record_stack_trace(thread: &Thread, point: &Point, saved: &mut Saved) -> bool {
    let (PointKind::Call { .. }, Op::InvokeSpecial { method, .. }) = (point.kind, Stack(thread).top().op()) else {
        return false;
    };
    let throwable = saved[point.held[0].hard];
    // SAFETY: it is the top frame's instruction.
    if !unsafe { method.get() }.records_stack_trace() || !thread.try_fill_in_stack_trace(Slot(throwable).get()) {
        return false;
    }
    saved[TEMP] = throwable;
    if thread.owes_fuel() {
        saved[FUEL] = 0;
    }
    true
}

/// Turns the points of the active calls, outermost first, into frames. The first is in the top frame.
///
/// # Safety
/// They must be the points of the machine code that the top frame was handed to.
unsafe fn write_frames<'a>(stack: Stack, points: impl Iterator<Item = &'a Point>) {
    let (mut frame, mut call) = (stack.top_pointer(), None);
    for point in points {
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
struct LeafOutcome {
    result: Slot,
    status: usize,
}

routine_convention! {
    /// Tries the leaf of `method`.
    ///
    /// # Safety
    /// Machine code must be running, with the method's arguments at `arguments`.
    unsafe fn on_leaf(method: &Method, arguments: *const Slot, cache: &CodeCache) -> LeafOutcome {
        // SAFETY: the caller's promise. A leaf cannot reach the stack to change its arguments.
        let (thread, arguments) = unsafe {
            (&*cache.thread.get().cast::<Thread>(), native_arguments(method, arguments))
        };
        match method.binding.get().and_then(|binding| binding.leaf?(thread.vm, arguments)) {
            Some(result) => LeafOutcome { result, status: if thread.owes_fuel() { LEAF_EXHAUSTED } else { LEAF_DONE } },
            None => LeafOutcome { result: Slot::VOID, status: LEAF_GAVE_UP },
        }
    }
}
