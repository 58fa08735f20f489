//! Stackful coroutines. Each Java thread runs on one, and all of them on a single thread of the system.

use std::cell::Cell;
use std::io;
use std::mem::ManuallyDrop;
use std::ptr;

use corosensei::stack::{Stack, StackPointer};
use corosensei::{CoroutineResult, Yielder};

use super::Mapping;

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

struct NativeStack(Mapping);

// SAFETY: the mapping is page-aligned and its own. Where it has no guard page, its user checks `stack_left` in time.
unsafe impl Stack for NativeStack {
    fn base(&self) -> StackPointer {
        self.limit().saturating_add(self.0.size())
    }

    fn limit(&self) -> StackPointer {
        StackPointer::new(self.0.start().expose_provenance()).expect("nothing is mapped at address 0")
    }
}

impl Coroutine {
    pub fn new(stack_bytes: usize, is_guarded: bool, body: impl FnOnce() + 'static) -> io::Result<Coroutine> {
        let page = super::process::page_size();
        let stack = NativeStack(Mapping::for_stack(stack_bytes.next_multiple_of(page))?);
        // SAFETY: the page is the mapping's first, and nothing is on the stack yet.
        if is_guarded && unsafe { libc::mprotect(stack.0.start().cast(), page, libc::PROT_NONE) } != 0 {
            return Err(io::Error::last_os_error());
        }
        let stack_end = stack.limit().get();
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

/// How many bytes of the running coroutine's stack are still free.
pub fn stack_left() -> usize {
    let marker = 0u8;
    (&raw const marker).addr().saturating_sub(STACK_END.get())
}
