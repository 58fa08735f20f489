//! Coroutines by JSPI, with which a browser sets WebAssembly's stack aside until a promise is fulfilled.
//!
//! WebAssembly has two stacks. The browser's holds calls and plain variables, and cannot be looked at. Variables that
//! have an address are on the *shadow stack*, in memory. `playground/engine/coroutines.js` switches both.

use std::cell::Cell;
use std::io;

use super::mapping::Mapping;

/// `stack_left` sees only the shadow stack. One of this size runs out before the browser's does.
const LARGEST_STACK: usize = 640 << 10;

type Body = Option<Box<dyn FnOnce()>>;

mod host {
    #[link(wasm_import_module = "cortado")]
    unsafe extern "C" {
        /// Goes on with the coroutine of this `body`, or starts it on the stack. Tells whether it has ended.
        pub fn resume(body: *mut u8, stack_top: *mut u8) -> bool;
        pub safe fn suspend();
    }
}

thread_local! {
    static STACK_END: Cell<usize> = const { Cell::new(0) };
}

pub struct Coroutine {
    /// Its address is the host's name for the coroutine.
    body: Box<Body>,
    stack: Mapping,
}

impl Coroutine {
    /// Memory has no guard pages here.
    pub fn new(stack_bytes: usize, _is_guarded: bool, body: impl FnOnce() + 'static) -> io::Result<Coroutine> {
        let stack = Mapping::for_stack(stack_bytes.min(LARGEST_STACK))?;
        Ok(Coroutine { body: Box::new(Some(Box::new(body))), stack })
    }

    /// Runs the coroutine until it suspends (false) or ends (true).
    pub fn resume(&mut self) -> bool {
        STACK_END.set(self.stack.start().addr());
        let top = self.stack.start().wrapping_add(self.stack.size());
        // SAFETY: the host hands the body to `run_coroutine` alone, and only this coroutine uses the stack.
        unsafe { host::resume((&raw mut *self.body).cast(), top) }
    }
}

/// Where the host starts a coroutine.
///
/// # Safety
/// `body` must be what `resume` has just been given.
#[unsafe(no_mangle)]
unsafe extern "C" fn run_coroutine(body: *mut u8) {
    // SAFETY: the caller's promise.
    let body = unsafe { (*body.cast::<Body>()).take() };
    body.expect("a coroutine starts once")();
}

/// Returns from the `resume` that is running the caller, and comes back at the next one.
pub fn suspend() {
    host::suspend();
}

/// The lowest address of the running coroutine's shadow stack.
pub fn stack_end() -> usize {
    STACK_END.get()
}

/// How many bytes of the running coroutine's shadow stack are still free.
pub fn stack_left() -> usize {
    let marker = 0u8;
    (&raw const marker).addr().saturating_sub(stack_end())
}
