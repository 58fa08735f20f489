//! Waiting, where all descriptors can be polled.

use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::ptr;
use std::time::Duration;

use mio::unix::SourceFd;

use crate::os::{Descriptor, Interest, Watch};

impl Watch {
    pub fn is_ready(self) -> bool {
        if self.descriptor < 0 {
            return true;
        }
        match outcomes(&[self], Some(Duration::ZERO))[0].revents {
            // macOS cannot poll a device, such as a terminal.
            libc::POLLNVAL if self.interest == Interest::Read => !is_idle_device(self.descriptor),
            events => events != 0,
        }
    }
}

fn is_idle_device(descriptor: Descriptor) -> bool {
    let mut no_time = libc::timeval { tv_sec: 0, tv_usec: 0 };
    if descriptor as usize >= libc::FD_SETSIZE {
        return false;
    }
    // SAFETY: all zeros is the empty set, which has room for this descriptor, and the pointers are to live values.
    unsafe {
        let mut set = std::mem::zeroed();
        libc::FD_SET(descriptor, &mut set);
        libc::select(descriptor + 1, &mut set, ptr::null_mut(), ptr::null_mut(), &mut no_time) == 0
    }
}

/// Watches many descriptors, at a cost that does not grow with the idle ones.
pub struct Poller {
    poll: mio::Poll,
    events: mio::Events,
}

impl Poller {
    pub fn new() -> io::Result<Poller> {
        Ok(Poller { poll: mio::Poll::new()?, events: mio::Events::with_capacity(256) })
    }

    /// Asks to be told when a descriptor is ready, also if it is so already. No interest stands for both.
    pub fn arm(&self, descriptor: Descriptor, interest: Option<Interest>) -> io::Result<()> {
        let interest = match interest {
            Some(Interest::Read) => mio::Interest::READABLE,
            Some(Interest::Write) => mio::Interest::WRITABLE,
            None => mio::Interest::READABLE | mio::Interest::WRITABLE,
        };
        let registry = self.poll.registry();
        let source = &mut SourceFd(&descriptor);
        let token = mio::Token(descriptor as usize);
        registry.reregister(source, token, interest).or_else(|_| registry.register(source, token, interest))
    }

    /// Is ready when [`Poller::take_ready`] has something.
    pub fn watch(&self) -> Watch {
        Watch::reading(self.poll.as_raw_fd())
    }

    /// What has become ready, without waiting.
    pub fn take_ready(&mut self) -> Vec<Watch> {
        let mut ready = Vec::new();
        // A call that a signal interrupts leaves the events for the next.
        let _ = self.poll.poll(&mut self.events, Some(Duration::ZERO));
        for event in &self.events {
            let watch = |interest| Watch { descriptor: event.token().0 as Descriptor, interest };
            let is_broken = event.is_error() || event.is_write_closed();
            if is_broken || event.is_readable() || event.is_read_closed() {
                ready.push(watch(Interest::Read));
            }
            if is_broken || event.is_writable() {
                ready.push(watch(Interest::Write));
            }
        }
        ready
    }
}

/// Something to wait for, which another thread of the system or a signal handler makes ready with the [`Button`].
pub struct Bell(UnixStream);
pub struct Button(UnixStream);

impl Bell {
    pub fn new() -> io::Result<(Bell, Button)> {
        let (bell, button) = UnixStream::pair()?;
        button.set_nonblocking(true)?;
        Ok((Bell(bell), Button(button)))
    }

    pub fn watch(&self) -> Watch {
        Watch::reading(self.0.as_raw_fd())
    }

    /// Call this only when the watch is ready.
    pub fn silence(&self) {
        let _ = (&self.0).read(&mut [0; 64]);
    }
}

impl Button {
    pub fn press(&self) {
        let _ = (&self.0).write(&[0]);
    }
}

/// Waits until a watch is ready, a signal arrives or the time is up, and tells for each watch whether it is ready.
/// A closed or broken descriptor counts as ready: using it reports the error.
pub fn poll(watches: &[Watch], timeout: Option<Duration>) -> Vec<bool> {
    outcomes(watches, timeout).iter().map(|request| request.revents != 0).collect()
}

fn outcomes(watches: &[Watch], timeout: Option<Duration>) -> Vec<libc::pollfd> {
    let request = |watch: &Watch| {
        let events = if watch.interest == Interest::Read { libc::POLLIN } else { libc::POLLOUT };
        libc::pollfd { fd: watch.descriptor, events, revents: 0 }
    };
    let mut requests: Vec<libc::pollfd> = watches.iter().map(request).collect();
    let start = requests.as_mut_ptr();
    let count = requests.len() as libc::nfds_t;
    let timeout = timeout.map(|time| time.min(Duration::from_secs(86_400)));
    #[cfg(target_os = "linux")]
    // SAFETY: both pointers are to live values, and the count is the vector's length.
    unsafe {
        let time = timeout.map(|it| libc::timespec { tv_sec: it.as_secs() as _, tv_nsec: it.subsec_nanos().into() });
        libc::ppoll(start, count, time.as_ref().map_or(ptr::null(), ptr::from_ref), ptr::null());
    }
    #[cfg(not(target_os = "linux"))]
    // SAFETY: the count is the vector's length.
    unsafe {
        libc::poll(start, count, timeout.map_or(-1, |time| time.as_nanos().div_ceil(1_000_000) as i32));
    }
    requests
}
