//! Stackful coroutines. Each Java thread runs on one, and all of them on a single thread of the system.

use std::cell::Cell;
use std::io;
use std::mem::ManuallyDrop;
use std::ptr;

use corosensei::stack::Stack;
use corosensei::{CoroutineResult, Yielder};

use super::system::mapping::{NativeStack, native_stack};

thread_local! {
    /// The way out of the running coroutine; null outside of one.
    static YIELDER: Cell<*const Yielder<(), ()>> = const { Cell::new(ptr::null()) };
    /// The lowest address of the running coroutine's stack.
    static STACK_END: Cell<usize> = const { Cell::new(0) };
}

pub struct Coroutine {
    inner: ManuallyDrop<corosensei::Coroutine<(), (), (), NativeStack>>,
    stack_end: usize,
}

impl Coroutine {
    pub fn new(stack_bytes: usize, is_guarded: bool, body: impl FnOnce() + 'static) -> io::Result<Coroutine> {
        let stack = native_stack(stack_bytes, is_guarded)?;
        // Guard pages lie below this, and their size depends on the system.
        let stack_end = stack.base().get() - stack_bytes;
        let inner = corosensei::Coroutine::with_stack(stack, |yielder: &Yielder<(), ()>, ()| {
            YIELDER.set(yielder);
            body();
        });
        Ok(Coroutine { inner: ManuallyDrop::new(inner), stack_end })
    }

    /// Runs the coroutine until it suspends (false) or ends (true).
    pub fn resume(&mut self) -> bool {
        STACK_END.set(self.stack_end);
        let result = self.inner.resume(());
        YIELDER.set(ptr::null());
        matches!(result, CoroutineResult::Return(()))
    }
}

impl Drop for Coroutine {
    /// A coroutine that is still suspended when the VM halts is abandoned, not unwound.
    fn drop(&mut self) {
        if self.inner.done() {
            // SAFETY: `inner` is not used again.
            unsafe { ManuallyDrop::drop(&mut self.inner) }
        }
    }
}

/// Returns from the `resume` that is running the caller, and comes back at the next one.
pub fn suspend() {
    let yielder = YIELDER.get();
    // SAFETY: the pointer is set only while its coroutine runs, and the yielder lives on that coroutine's stack.
    unsafe { yielder.as_ref() }.expect("only a coroutine can suspend").suspend(());
    YIELDER.set(yielder);
}

/// The lowest address of the running coroutine's stack.
pub fn stack_end() -> usize {
    STACK_END.get()
}

/// How many bytes of the running coroutine's stack are still free.
pub fn stack_left() -> usize {
    let marker = 0u8;
    (&raw const marker).addr().saturating_sub(STACK_END.get())
}
