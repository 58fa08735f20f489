//! Signals. A handler only notes that one has arrived; the scheduler acts on it between two turns.

use std::cell::RefCell;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::Watch;
use super::system::signals as system;
use super::system::wait::{Bell, Button};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Signal(pub i32);

impl Signal {
    /// From a name such as `INT`.
    pub fn named(name: &str) -> Option<Signal> {
        system::number(name).map(Signal)
    }

    pub fn asks_to_end(self) -> bool {
        system::ENDING.contains(&self.0)
    }

    /// That of a process which this signal has ended.
    pub fn exit_status(self) -> i32 {
        128 + self.0
    }

    pub fn asks_for_thread_dump(self) -> bool {
        self.0 == system::THREAD_DUMP
    }

    pub fn raise(self) -> io::Result<()> {
        system::raise(self.0)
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
    doorbell: Bell,
    /// Of the signals that have a handler. Unlike a signal that the system ignores, these are not passed on to children.
    dispositions: RefCell<FxHashMap<i32, Disposition>>,
}

pub(super) struct Mailbox {
    /// Bit 0 is signal 1.
    pending: AtomicU64,
    has_ever_arrived: AtomicBool,
    /// Is pressed with each signal, so that a wait which starts just after one still ends.
    button: Button,
}

impl Mailbox {
    /// This uses atomics and one system call, all of which a signal handler may.
    pub(super) fn post(&self, signal: i32) {
        self.pending.fetch_or(1 << (signal - 1), Relaxed);
        self.has_ever_arrived.store(true, Relaxed);
        self.button.press();
    }
}

impl Signals {
    pub fn catch() -> io::Result<Signals> {
        let (doorbell, button) = Bell::new()?;
        let mailbox =
            Arc::new(Mailbox { pending: AtomicU64::new(0), has_ever_arrived: AtomicBool::new(false), button });
        let signals = Signals { mailbox, doorbell, dispositions: RefCell::default() };
        for signal in system::ENDING {
            // `nohup` starts a program with SIGHUP ignored, and it must stay so.
            if !system::is_ignored(signal) {
                signals.install(signal, Disposition::Deliver)?;
            }
        }
        signals.install(system::THREAD_DUMP, Disposition::Deliver)?;
        for signal in system::harmless() {
            signals.install(signal, Disposition::Ignore)?;
        }
        Ok(signals)
    }

    /// Changes what becomes of a signal, and returns what did before. None if the program may not have it.
    pub fn set(&self, Signal(signal): Signal, disposition: Disposition) -> Option<Disposition> {
        if signal == system::THREAD_DUMP || !system::can_be_caught(signal) {
            return None;
        }
        if Signal(signal).asks_to_end() && system::is_ignored(signal) {
            return Some(Disposition::Ignore);
        }
        self.install(signal, disposition).ok()
    }

    fn install(&self, signal: i32, disposition: Disposition) -> io::Result<Disposition> {
        if let Some(before) = self.dispositions.borrow_mut().insert(signal, disposition) {
            return Ok(before);
        }
        system::forward(signal, self.mailbox.clone()).map(|()| Disposition::Default)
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
                Disposition::Default => system::act_by_default(signal),
                Disposition::Ignore => {}
                Disposition::Deliver => return Some(Signal(signal)),
            }
        }
        None
    }

    /// A signal that asks the process to end. Any others before it are dropped.
    pub fn take_ending(&self) -> Option<Signal> {
        std::iter::from_fn(|| self.take()).find(|signal| signal.asks_to_end())
    }

    pub fn watch(&self) -> Watch {
        self.doorbell.watch()
    }

    /// Call this when the watch is ready.
    pub fn acknowledge(&self) {
        self.doorbell.silence();
    }
}
