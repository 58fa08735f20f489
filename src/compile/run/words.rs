//! What machine code needs to know of the VM. It lies in the heap's first block, which has no objects, since a register
//! points there anyway. These are its offsets in bytes.

use std::cell::Cell;

use crate::compile::build::MOST_REGISTERS;
use crate::compile::emit::assembler::{HEAP, Place};
use crate::heap::{GROUP_TABLE, Primitive, REGIONS_END, Ref};
use crate::os;
use crate::runtime::threads::monitor;
use crate::runtime::{Thread, Vm};

/// Below this address of the native stack, calls are left to the interpreter.
pub const STACK_LIMIT: u32 = 64;
/// The lock word of an object that the running thread has entered once.
pub const THIN_LOCK: u32 = 72;
/// The running thread's `Thread`, and its id.
pub const THREAD: u32 = 80;
pub const THREAD_ID: u32 = 88;
/// The method whose leaf is being tried.
pub const LEAF_METHOD: u32 = 96;
/// For `-XX:+StressDeoptimization`.
pub const COUNTDOWN: u32 = 104;
/// A call's arguments, on their way. The callee takes them before anything else can run.
pub const ARGUMENTS: u32 = 128;
// The heap has words of its own before and after these.
const _: () = assert!(REGIONS_END <= STACK_LIMIT && ARGUMENTS + 8 * MOST_REGISTERS as u32 <= GROUP_TABLE);

/// How much of the native stack is left to Rust: what it wants for itself (see `runtime/thread.rs`), and some to work with.
pub const NATIVE_RESERVE: usize = 320 << 10;

pub fn word<T: Primitive>(vm: &Vm, offset: u32) -> &Cell<T> {
    vm.heap.cell(Ref::NULL, offset as usize)
}

pub fn arguments(vm: &Vm, count: usize) -> &[Cell<u64>] {
    vm.heap.cells(Ref::NULL, ARGUMENTS as usize, count)
}

pub fn argument(number: usize) -> Place {
    Place::at(HEAP, ARGUMENTS as i32 + number as i32 * 8)
}

/// Machine code is about to run on this thread.
#[inline]
pub fn serve(thread: &Thread) {
    let vm = thread.vm;
    word(vm, STACK_LIMIT).set((os::stack_end() + NATIVE_RESERVE) as u64);
    word(vm, THIN_LOCK).set(monitor::thin_lock(thread));
    word(vm, THREAD).set(vm.scheduler.current.get().0);
    word(vm, THREAD_ID).set(thread.id);
}
