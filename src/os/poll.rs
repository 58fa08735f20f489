//! Waiting until file descriptors are ready.

use std::os::fd::RawFd;
use std::ptr;
use std::time::Duration;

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
