//! The signals that ask a program to end.

use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::{Interest, Watch};

pub struct Signals {
    pending: Arc<AtomicUsize>,
    /// Gets a byte with each signal, so that a wait which starts just after one still ends.
    doorbell: UnixStream,
}

impl Signals {
    pub fn catch() -> io::Result<Signals> {
        let pending = Arc::new(AtomicUsize::new(0));
        let (doorbell, button) = UnixStream::pair()?;
        // `nohup` starts a program with SIGHUP ignored, and it must stay so.
        for signal in [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
            signal_hook::flag::register_usize(signal, pending.clone(), signal as usize)?;
            signal_hook::low_level::pipe::register(signal, button.try_clone()?)?;
        }
        Ok(Signals { pending, doorbell })
    }

    /// The number of a signal that is caught, from a name such as `INT`.
    pub fn number(name: &str) -> Option<i32> {
        [("HUP", SIGHUP), ("INT", SIGINT), ("TERM", SIGTERM)].into_iter().find(|it| it.0 == name).map(|it| it.1)
    }

    pub fn is_pending(&self) -> bool {
        self.pending.load(Ordering::Relaxed) != 0
    }

    /// The number of the signal that arrived since the last call, if any.
    pub fn take(&self) -> Option<i32> {
        self.is_pending().then(|| self.pending.swap(0, Ordering::Relaxed) as i32)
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
