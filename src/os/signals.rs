//! Signals. A handler only notes that one has arrived; the scheduler acts on it between two turns.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR2, SIGXFSZ};
use rustc_hash::FxHashMap;
use signal_hook::low_level;

use super::{Interest, Watch};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Signal(pub i32);

impl Signal {
    /// From a name such as `INT`.
    pub fn named(name: &str) -> Option<Signal> {
        let is_it = |&number: &i32| low_level::signal_name(number).and_then(|it| it.strip_prefix("SIG")) == Some(name);
        (1..32).find(is_it).map(Signal)
    }

    pub fn asks_to_end(self) -> bool {
        matches!(self.0, SIGHUP | SIGINT | SIGTERM)
    }

    pub fn asks_for_thread_dump(self) -> bool {
        self.0 == SIGQUIT
    }

    pub fn raise(self) -> io::Result<()> {
        low_level::raise(self.0)
    }
}

/// What becomes of a signal. The numbers are those of the class library.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Disposition {
    /// What the system would do without a handler.
    Default = 0,
    Ignore = 1,
    Deliver = 2,
}

pub struct Signals {
    mailbox: Arc<Mailbox>,
    doorbell: UnixStream,
    /// Of the signals that have a handler. Unlike a signal that the system ignores, these are not passed on to children.
    dispositions: RefCell<FxHashMap<i32, Disposition>>,
}

struct Mailbox {
    /// Bit 0 is signal 1.
    pending: AtomicU64,
    has_ever_arrived: AtomicBool,
    /// Gets a byte with each signal, so that a wait which starts just after one still ends.
    button: UnixStream,
}

impl Signals {
    pub fn catch() -> io::Result<Signals> {
        let (doorbell, button) = UnixStream::pair()?;
        button.set_nonblocking(true)?;
        let mailbox =
            Arc::new(Mailbox { pending: AtomicU64::new(0), has_ever_arrived: AtomicBool::new(false), button });
        let signals = Signals { mailbox, doorbell, dispositions: RefCell::default() };
        // `nohup` starts a program with SIGHUP ignored, and it must stay so.
        for signal in [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)).chain([SIGQUIT]) {
            signals.install(signal, Disposition::Deliver)?;
        }
        // HotSpot lives through these. The last two are those that it uses for its own threads.
        for signal in [SIGXFSZ, SIGUSR2, libc::SIGRTMAX() - 2] {
            signals.install(signal, Disposition::Ignore)?;
        }
        Ok(signals)
    }

    /// Changes what becomes of a signal, and returns what did before. None if the program may not have it.
    pub fn set(&self, Signal(signal): Signal, disposition: Disposition) -> Option<Disposition> {
        if signal == SIGQUIT || signal_hook::consts::FORBIDDEN.contains(&signal) || !(1..=64).contains(&signal) {
            return None;
        }
        if Signal(signal).asks_to_end() && is_ignored(signal) {
            return Some(Disposition::Ignore);
        }
        self.install(signal, disposition).ok()
    }

    fn install(&self, signal: i32, disposition: Disposition) -> io::Result<Disposition> {
        if let Some(before) = self.dispositions.borrow_mut().insert(signal, disposition) {
            return Ok(before);
        }
        let mailbox = self.mailbox.clone();
        let handler = move || {
            mailbox.pending.fetch_or(1 << (signal - 1), Relaxed);
            mailbox.has_ever_arrived.store(true, Relaxed);
            let _ = (&mailbox.button).write(&[0]);
        };
        // SAFETY: the handler uses atomics and one system call, all of which a signal handler may.
        unsafe { low_level::register(signal, handler) }.map(|_| Disposition::Default)
    }

    pub fn is_pending(&self) -> bool {
        self.mailbox.pending.load(Relaxed) != 0
    }

    pub fn has_ever_arrived(&self) -> bool {
        self.mailbox.has_ever_arrived.load(Relaxed)
    }

    /// A signal that has arrived and is to be delivered.
    pub fn take(&self) -> Option<Signal> {
        while self.is_pending() {
            let bit = self.mailbox.pending.load(Relaxed).trailing_zeros();
            self.mailbox.pending.fetch_and(!(1 << bit), Relaxed);
            let signal = bit as i32 + 1;
            match self.dispositions.borrow()[&signal] {
                Disposition::Default => _ = low_level::emulate_default_handler(signal),
                Disposition::Ignore => {}
                Disposition::Deliver => return Some(Signal(signal)),
            }
        }
        None
    }

    pub fn watch(&self) -> Watch {
        Watch { descriptor: self.doorbell.as_raw_fd(), interest: Interest::Read }
    }

    /// Call this when the watch is ready.
    pub fn acknowledge(&self) {
        let _ = (&self.doorbell).read(&mut [0; 64]);
    }
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and a null new action only reads the current one.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}
