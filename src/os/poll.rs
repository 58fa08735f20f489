//! Waiting until file descriptors are ready.

use std::io;
use std::os::fd::{AsRawFd, RawFd};
use std::ptr;
use std::thread::JoinHandle;
use std::time::Duration;

use mio::unix::SourceFd;

/// The number of an open file, pipe or socket.
pub type Descriptor = RawFd;

/// A pipe that is ready takes this many bytes without blocking.
pub const ATOMIC_WRITE: usize = libc::PIPE_BUF;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Interest {
    Read,
    Write,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Watch {
    pub descriptor: RawFd,
    pub interest: Interest,
}

impl Watch {
    pub fn is_ready(self) -> bool {
        self.descriptor < 0 || poll(&[self], Some(Duration::ZERO))[0]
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
        let (registry, source, token) =
            (self.poll.registry(), &mut SourceFd(&descriptor), mio::Token(descriptor as usize));
        registry.reregister(source, token, interest).or_else(|_| registry.register(source, token, interest))
    }

    /// Is ready when [`Poller::take_ready`] has something.
    pub fn watch(&self) -> Watch {
        Watch { descriptor: self.poll.as_raw_fd(), interest: Interest::Read }
    }

    /// What has become ready, without waiting.
    pub fn take_ready(&mut self) -> Vec<Watch> {
        let mut ready = Vec::new();
        // A call that a signal interrupts leaves the events for the next.
        let _ = self.poll.poll(&mut self.events, Some(Duration::ZERO));
        for event in &self.events {
            let watch = |interest| Watch { descriptor: event.token().0 as Descriptor, interest };
            let is_broken = event.is_error() || event.is_write_closed();
            ready.extend((is_broken || event.is_readable() || event.is_read_closed()).then(|| watch(Interest::Read)));
            ready.extend((is_broken || event.is_writable()).then(|| watch(Interest::Write)));
        }
        ready
    }
}

/// A blocking call, under way on another thread of the system.
pub struct Errand<T> {
    thread: JoinHandle<io::Result<T>>,
    /// The other end is closed when the call returns.
    done: io::PipeReader,
}

impl<T: Send + 'static> Errand<T> {
    pub fn start(call: impl FnOnce() -> io::Result<T> + Send + 'static) -> io::Result<Errand<T>> {
        let (done, running) = io::pipe()?;
        let thread = std::thread::Builder::new().spawn(move || (call(), drop(running)).0)?;
        Ok(Errand { thread, done })
    }

    pub fn watch(&self) -> Watch {
        Watch { descriptor: self.done.as_raw_fd(), interest: Interest::Read }
    }

    pub fn result(self) -> io::Result<T> {
        self.thread.join().expect("a system call does not panic")
    }
}

/// Waits until a watch is ready, a signal arrives or the time is up, and tells for each watch whether it is ready.
/// A closed or broken descriptor counts as ready: using it reports the error.
pub fn poll(watches: &[Watch], timeout: Option<Duration>) -> Vec<bool> {
    let request = |watch: &Watch| {
        let events = if watch.interest == Interest::Read { libc::POLLIN } else { libc::POLLOUT };
        libc::pollfd { fd: watch.descriptor, events, revents: 0 }
    };
    let mut requests: Vec<libc::pollfd> = watches.iter().map(request).collect();
    let timeout = timeout.map(|time| libc::timespec {
        tv_sec: time.as_secs().min(i32::MAX as u64) as libc::time_t,
        tv_nsec: time.subsec_nanos().into(),
    });
    let timeout = timeout.as_ref().map_or(ptr::null(), ptr::from_ref);
    // SAFETY: both pointers are to live values, and the count is the vector's length.
    unsafe { libc::ppoll(requests.as_mut_ptr(), requests.len() as libc::nfds_t, timeout, ptr::null()) };
    requests.iter().map(|request| request.revents != 0).collect()
}
