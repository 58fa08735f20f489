//! From the interpreter to machine code.

use std::cell::Cell;

use super::frames::Activation;
use super::{CodeCache, MachineCode, words};
use crate::compile::build::MOST_REGISTERS;
use crate::compile::emit::CALL_FUEL;
use crate::compile::tiers::{self, HANDOVER};
use crate::interp::frame::{Frame, bytes_for};
use crate::interp::{self, Stack, Stop};
use crate::os;
use crate::runtime::threads::scheduler;
use crate::runtime::{Reg, Thread};

/// Machine code counts its fuel in smaller units, this many to one of the loop's.
const FUEL_SCALE: i64 = 128;
/// What the enter routine, and the frames that deoptimization makes, need of the two stacks beside their registers.
const MARGIN: usize = 4 << 10;

/// How the outermost frame of an activation has ended.
#[derive(Clone, Copy, Default)]
pub enum Ending {
    #[default]
    Returned,
    /// The exception is in the thread's `thrown`.
    Thrown,
    /// The interpreter's frames have taken its place.
    Deoptimized(Resume),
}

/// What the top frame's instruction is to do, when machine code cannot.
#[derive(Clone, Copy)]
pub enum Resume {
    Run,
    /// It has thrown what is in the thread's `thrown`.
    Throw,
    /// It starts a loop, and has just been jumped to.
    Arrive,
}

impl Resume {
    /// An instruction is run on its own, since it may lead to the machine code that has just given up.
    pub fn first_step(self, stack: Stack) -> Option<Stop> {
        match self {
            Resume::Run => interp::run_one(stack).err(),
            Resume::Throw => Some(Stop::Thrown),
            Resume::Arrive => {
                stack.0.fuel.update(|fuel| fuel - 1);
                (stack.0.fuel.get() == 0).then_some(Stop::OutOfFuel)
            }
        }
    }
}

/// Runs machine code for as long as the top frame stands at an entry. None if the loop is to go on.
#[inline]
pub fn run(stack: Stack) -> Option<Stop> {
    while stack.top().instruction().leads_to_machine_code() {
        let has_room = os::stack_left() > words::NATIVE_RESERVE + MARGIN
            && stack.has_room(stack.top().registers, bytes_for(MOST_REGISTERS) + MARGIN)
            && !stack.0.is_overflowing.get();
        // SAFETY: the top frame stands at an entry, and both stacks have room.
        let ending = if has_room { unsafe { enter(stack) } } else { NOT_ENTERED };
        match ending {
            // The caller may be in the loop, and then it should not stay there.
            Ending::Returned => tiers::warm(stack, HANDOVER),
            Ending::Thrown => return Some(Stop::Thrown),
            Ending::Deoptimized(resume) => {
                if let Some(stop) = resume.first_step(stack) {
                    return Some(stop);
                }
            }
        }
    }
    None
}

const NOT_ENTERED: Ending = Ending::Deoptimized(Resume::Run);

/// Copies the top frame's values to where its machine code expects them. Returns the address of that.
///
/// # Safety
/// The frame's instruction must lead to machine code.
unsafe fn pass_arguments(stack: Stack) -> usize {
    let vm = stack.0.vm;
    let frame = stack.top();
    let method = frame.method().expect("an entry frame has no machine code");
    // SAFETY: the parameters are registers of the frame.
    let pass = |argument: &Cell<u64>, reg: Reg| argument.set(unsafe { frame.get(reg) }.0);
    // Most entries are calls. Those need only the method, which the loop has just read.
    if frame.ip.get() == method.entry.get() {
        let arguments = words::arguments(vm, method.argument_count.into());
        arguments.iter().zip(0..).for_each(|(argument, number)| pass(argument, Reg(number)));
        return method.body_entry.get();
    }
    let (translation, index) = frame.code().expect("it has a method");
    let code = translation.tier.code_from(index).expect("it leads there");
    let arguments = words::arguments(vm, code.parameters.len());
    arguments.iter().zip(&code.parameters).for_each(|(argument, &reg)| pass(argument, reg));
    code.addresses.start
}

/// Runs the top frame as machine code. Meanwhile its record is the entry frame that stands for that.
///
/// # Safety
/// As for `pass_arguments`, and both stacks must have room.
unsafe fn enter(stack: Stack) -> Ending {
    let thread = stack.0;
    let cache = CodeCache::existing().expect("there is machine code");
    let Frame { registers, result, .. } = *stack.top();
    // SAFETY: the caller's promise.
    let address = unsafe { pass_arguments(stack) };
    let entry = Frame { method: std::ptr::null(), ip: Cell::new(cache.leave.as_ptr()), registers, result };
    // SAFETY: it takes the place of a record.
    unsafe { stack.top_pointer().write(entry) };
    let activation = Activation { outer: thread.activations.0.get(), depth: thread.depth.get(), top: Cell::default() };
    thread.activations.0.set(&activation);
    // The start of a method must not run out, since nothing could call it again from there.
    let fuel = lend_fuel(thread, cache) + i64::from(CALL_FUEL);
    // SAFETY: the arguments are as the code expects them, and both stacks have room. The cache keeps the code while it is
    // installed, and then while it has a frame.
    let returned = unsafe { cache.enter_routine()(address, thread.vm.heap.base(), fuel) };
    thread.activations.0.set(activation.outer);
    take_fuel_back(thread, returned.fuel);

    let ending = cache.ending.take();
    if let Ending::Returned | Ending::Thrown = ending {
        stack.pop();
    }
    if let Ending::Returned = ending {
        // SAFETY: the caller's call has named that register.
        unsafe { stack.top().set(result, returned.result) };
        stack.top().advance();
    }
    ending
}

/// `-XX:Fuel` is there to make code stop often, and machine code too.
fn fuel_scale(thread: &Thread) -> u32 {
    if thread.vm.options.flags.fuel.is_some() { 0 } else { FUEL_SCALE.ilog2() }
}

/// Machine code is about to run on this thread. The last unit of fuel stays the loop's: were it lent too, code that keeps
/// leaving would never run out.
#[inline]
pub fn lend_fuel(thread: &Thread, cache: &CodeCache) -> i64 {
    cache.thread.set(thread);
    words::serve(thread);
    if scheduler::owes_fuel(thread) { 0 } else { i64::from(thread.fuel.get() - 1) << fuel_scale(thread) }
}

#[inline]
pub fn take_fuel_back(thread: &Thread, left: i64) {
    let units = (left.max(0) >> fuel_scale(thread)) as u32 + 1;
    thread.fuel.update(|fuel| fuel.min(units));
}

/// Machine code has used up its fuel, which has taken about as long as a whole turn takes in the loop.
pub fn end_portion(thread: &Thread, code: &MachineCode) {
    if fuel_scale(thread) > 0 {
        scheduler::end_turn(thread);
    }
    tiers::sample(thread, code);
}
