//! The *helper*: a second thread of the system, for work that the VM would otherwise do later itself.
//!
//! Whatever its own work is, in between it touches the memory that the VM will need next. The system must clear a page
//! at its first touch, and for a short run that comes to a tenth of the time.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::address_space;
#[cfg(target_os = "linux")]
use super::linux::helper as host;

pub const HUGE_PAGE_BYTES: usize = 2 << 20;
/// How many of them can be waiting to be touched.
pub const MOST_AHEAD: usize = 16;

/// About how long it is from one class to the next, while a program starts.
const STAYS_UP: Duration = Duration::from_micros(300);

static HELPER: OnceLock<Thread> = OnceLock::new();
/// Ends its staying up. It is only a hint: `unpark` is what loses no call.
static IS_WANTED: AtomicBool = AtomicBool::new(false);
/// The huge pages that are to be touched, each in the place that its number gives; else 0.
static UNTOUCHED: [AtomicUsize; MOST_AHEAD] = [const { AtomicUsize::new(0) }; MOST_AHEAD];

thread_local! {
    pub(super) static IS_HELPER: Cell<bool> = const { Cell::new(false) };
}

/// How many the process may use. Finding out reads several files.
pub fn processors() -> usize {
    static COUNT: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *COUNT
}

/// Starts the helper, unless there is one, or no processor or address space to spare. Says whether it did.
pub fn start(work: impl FnOnce() + Send + 'static) -> bool {
    if HELPER.get().is_some() || processors() == 1 || address_space::limit() != u64::MAX {
        return false;
    }
    let processor = host::current_processor();
    let started = thread::Builder::new().spawn(move || {
        IS_HELPER.set(true);
        // Linux may start or wake it on the VM's processor though another is idle, and then the VM waits.
        host::keep_off(processor);
        work();
    });
    started.is_ok_and(|handle| HELPER.set(handle.thread().clone()).is_ok())
}

/// Starts one that has no work of its own, if there is none.
pub fn start_for_memory() {
    start(|| {
        loop {
            touch_memory();
            sleep();
        }
    });
}

/// Ends the helper's `sleep`, or its next one.
pub fn wake() {
    if let Some(helper) = HELPER.get() {
        helper.unpark();
        IS_WANTED.store(true, Relaxed);
    }
}

/// Has the helper touch the huge page at `start`, if there is a helper. That changes no byte, wherever it is.
pub fn touch_ahead(start: *const u8) {
    UNTOUCHED[start.addr() / HUGE_PAGE_BYTES % MOST_AHEAD].store(start.addr(), Relaxed);
    wake();
}

/// For the helper: waits for `wake`. Ending a real sleep costs the VM a system call, so it first stays up for a while.
pub fn sleep() {
    let since = Instant::now();
    while !IS_WANTED.load(Relaxed) && since.elapsed() < STAYS_UP {
        thread::yield_now();
    }
    // It returns at once if `wake` has been called.
    thread::park();
    IS_WANTED.store(false, Relaxed);
}

/// For the helper to call between two pieces of work.
pub fn touch_memory() {
    for page in UNTOUCHED.iter().filter(|page| page.load(Relaxed) != 0) {
        host::populate(page.swap(0, Relaxed), HUGE_PAGE_BYTES);
    }
}

/// Other systems cannot be asked for these.
#[cfg(not(target_os = "linux"))]
mod host {
    pub fn current_processor() -> usize {
        0
    }

    pub fn keep_off(_processor: usize) {}

    pub fn populate(_start: usize, _bytes: usize) {}
}
