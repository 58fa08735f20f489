//! Handing a frame to machine code. `exits` has the ways back.

use super::cache::{CodeCache, Handlers, PointKind, Saved};
use super::exits::{on_exit, on_leaf};
use super::{EXCEPTION, FRAME, FUEL, HEAP, TEMP, announce};
use crate::heap::Slot;
use crate::interp::frame::RESERVE_BYTES;
use crate::interp::{self, Stack, Stop};
use crate::optimize::superinstructions::{self, TO_MACHINE_CODE};
use crate::optimize::tiers::HANDOVER;
use crate::os;
use crate::runtime::threads::scheduler;
use crate::runtime::{CompileReason, Method, Mode, Opcode, Thread, Translation, Vm, Work};

/// Machine code counts its fuel in smaller units, this many to one of the loop's.
const FUEL_SCALE: i64 = 128;
/// Machine code that has burnt this much in one go has run for about as long as a whole turn takes in the loop.
const LONG_RUN: i64 = 1 << 15;
/// How much of the native stack is kept for leaves and assists. A native that calls Java code checks for itself.
const NATIVE_RESERVE: usize = 128 << 10;

/// Gives a translation machine code, or new machine code.
pub fn compile(thread: &Thread, code: &Translation, reason: CompileReason) {
    let work = thread.during(Work::Compile(&code.scopes[0].method));
    let size = install(thread.vm, code);
    drop(work);
    if let Some(machine_bytes) = size {
        announce::announce(thread, &code.scopes[0].method, reason, machine_bytes);
    }
}

/// Returns the size of the machine code.
fn install(vm: &Vm, code: &Translation) -> Option<usize> {
    if CodeCache::existing().is_none() {
        // The methods in there cannot be called from machine code yet.
        vm.inline_cache.clear(vm.classes.by_id.borrow().len());
    }
    let cache = CodeCache::get_or_create(Handlers {
        exit: on_exit as *const () as usize,
        leaf: on_leaf as *const () as usize,
    })?;
    discard(code);
    let method = &code.scopes[0].method;
    let is_thorough = vm.options.flags.mode() == Mode::Compiled;
    let machine_code = super::generate(vm, cache, code, method.stack_needed.get() - RESERVE_BYTES, is_thorough)?;
    for (ip, entry) in machine_code.entries() {
        let instruction = &code.instructions[code.index_of(ip).expect("an entry is one of its instructions")];
        instruction.dispatch.set(TO_MACHINE_CODE);
        instruction.entry.set(entry);
    }
    if method.entry.get() == code.instructions.as_ptr() {
        method.machine_entry.set(machine_code.start());
    }
    let size = machine_code.size();
    code.machine_code.replace(Some(machine_code));
    Some(size)
}

/// Frees a translation's machine code. Frames that were running it go on in the loop.
pub fn discard(code: &Translation) {
    let Some(machine_code) = code.machine_code.take() else { return };
    for instruction in code.instructions.iter().filter(|it| it.leads_to_machine_code()) {
        instruction.dispatch.set(Opcode::from(instruction.op.get()) as u16);
    }
    superinstructions::choose_in(code, 0..code.instructions.len());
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
            Some(PointKind::Entry) => {}
            Some(PointKind::OutOfFuel) => return Some(Stop::OutOfFuel),
            Some(PointKind::Thrown) => {
                // Translating and compiling never collect, so the exception is safe meanwhile.
                stack.warm(HANDOVER);
                return Some(Stop::Thrown);
            }
            Some(kind) => {
                // Each new frame will have to be entered again.
                let cost = HANDOVER * (1 + stack.0.depth.get() - depth).min(16) as u32;
                if kind == PointKind::Unresolved {
                    stack.warm(cost);
                }
                if let Err(stop) = interp::run_one(stack) {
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
    let thread = stack.0;
    let frame = stack.top();
    let allowance = Allowance::of(stack);
    let saved = &mut { Saved::ZEROS };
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
    saved[FUEL] = allowance.fuel as u64;
    cache.serve(thread);

    // SAFETY: the address is an entry for the frame's instruction, and the registers are as that expects them.
    let has_returned = unsafe { cache.enter_routine()(saved, address) };
    allowance.settle(thread, if has_returned { saved[FUEL] as i64 } else { cache.fuel_left.get() });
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

/// The fuel that a thread lends to machine code.
struct Allowance {
    /// In machine code's units, of which `1 << scale` make one of the loop's.
    fuel: i64,
    scale: u32,
}

impl Allowance {
    fn of(stack: Stack) -> Allowance {
        let thread = stack.0;
        let frame = stack.top();
        // `-XX:Fuel` is there to make code stop often, and machine code too.
        let scale = if thread.vm.options.flags.fuel.is_some() { 0 } else { FUEL_SCALE.ilog2() };
        // A call burns a unit for each 8 bytes of its frame, and at least 4 for the 16 that it may take of the native
        // stack. So with no more fuel than this, neither stack can overflow.
        let frame_end = frame.registers.addr() + frame.method().map_or(0, |method| method.stack_needed.get());
        let room = (stack.top_pointer().addr().saturating_sub(frame_end) / 8)
            .min(os::stack_left().saturating_sub(NATIVE_RESERVE) / 4);
        // The last unit is the loop's. Were it lent too, code that keeps stopping would never run out.
        Allowance { fuel: (i64::from(thread.fuel.get() - 1) << scale).min(room as i64), scale }
    }

    fn settle(self, thread: &Thread, left: i64) {
        let is_used_up = left < 0 || scheduler::owes_fuel(thread);
        let burnt = if is_used_up { u32::MAX } else { ((self.fuel - left) >> self.scale) as u32 + 1 };
        thread.fuel.update(|fuel| fuel.saturating_sub(burnt).max(1));
        if left < 0 && self.fuel > LONG_RUN {
            scheduler::end_turn(thread);
        }
    }
}
