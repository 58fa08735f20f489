//! The signals that ask a program to end.

use std::io::{self, PipeReader, Read, Write};
use std::os::fd::AsRawFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::{Interest, Watch};

/// The number of the signal that has arrived, or 0.
static PENDING: AtomicI32 = AtomicI32::new(0);

pub struct Signals {
    /// Gets a byte with each signal, so that a wait which starts just after one still ends.
    doorbell: PipeReader,
}

impl Signals {
    pub fn catch() -> io::Result<Signals> {
        let (doorbell, button) = io::pipe()?;
        // SAFETY: the descriptor is open, and only its flags change. A handler must not wait for room in the pipe.
        unsafe { libc::fcntl(button.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
        let button = Arc::new(button);
        // `nohup` starts a program with SIGHUP ignored, and it must stay so.
        for signal in [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
            let button = button.clone();
            let ring = move || {
                PENDING.store(signal, Ordering::Relaxed);
                let _ = (&*button).write(&[0]);
            };
            // SAFETY: a handler may store to an atomic and call `write`.
            unsafe { signal_hook::low_level::register(signal, ring) }?;
        }
        Ok(Signals { doorbell })
    }

    /// The number of a signal that is caught, from a name such as `INT`.
    pub fn number(name: &str) -> Option<i32> {
        [("HUP", SIGHUP), ("INT", SIGINT), ("TERM", SIGTERM)].into_iter().find(|it| it.0 == name).map(|it| it.1)
    }

    pub fn is_pending(&self) -> bool {
        PENDING.load(Ordering::Relaxed) != 0
    }

    /// The number of the signal that arrived since the last call, if any.
    pub fn take(&self) -> Option<i32> {
        self.is_pending().then(|| PENDING.swap(0, Ordering::Relaxed))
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
