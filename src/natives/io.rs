//! What the natives for files, pipes and sockets share: their arguments, their errors, and waiting.
//!
//! All threads run on one of the system's, so no call may block. A thread waits in the scheduler until a call will not.

use std::cell::Cell;
use std::ffi::CString;
use std::io;
use std::os::fd::RawFd;
use std::time::Duration;

use crate::classfile::Constant;
use crate::events::What;
use crate::heap::{Ref, Slot};
use crate::os::memory::Address;
use crate::os::{self, Interest, Watch, call};
use crate::runtime::{Arguments, Class, Result, Thread, Throw};

pub const IO_EXCEPTION: &str = "java/io/IOException";

/// What `sun.nio.ch.IOStatus` calls these outcomes.
pub const END: i64 = -1;
pub const UNAVAILABLE: i64 = -2;
pub const INTERRUPTED: i64 = -3;

impl Arguments<'_> {
    pub(super) fn address(self, index: usize) -> Address {
        self.warrant.address(self.long(index) as usize)
    }

    pub(super) fn size(self, index: usize) -> usize {
        self.int(index).max(0) as usize
    }

    /// The string at an address.
    pub(super) fn c_string(self, index: usize) -> CString {
        CString::new(self.address(index).c_string()).unwrap_or_default()
    }
}

impl Class {
    /// A constant of the library's that differs between releases.
    pub(super) fn int_constant(&self, name: &str) -> Option<i32> {
        let constant = self.file().pool.get(self.file().find_field(name, "I")?.constant_value?);
        if let Constant::Integer(value) = constant { Some(value) } else { None }
    }
}

impl Thread {
    /// The number inside a `FileDescriptor`.
    pub(super) fn descriptor(&self, object: Ref) -> RawFd {
        object.non_null().map_or(-1, |object| self.vm.unrooted_field(object, "fd"))
    }

    pub(super) fn io_error(&self, error: io::Error) -> Throw {
        self.throw(IO_EXCEPTION, call::describe(&error))
    }

    /// The result of a native whose failure is an `IOException`.
    pub(super) fn io_result(&self, result: io::Result<impl Into<Slot>>) -> Result<Slot> {
        result.map(Into::into).map_err(|error| self.io_error(error))
    }

    /// The part of a byte array that three arguments from `first` on give: the array, an offset and a length.
    pub(super) fn byte_range(&self, args: Arguments, first: usize) -> Result<&[Cell<u8>]> {
        let bytes = self.vm.heap.elements(self.non_null(args.object(first))?);
        let (start, length) = (args.int(first + 1) as usize, args.int(first + 2) as usize);
        let range = bytes.get(start..).and_then(|rest| rest.get(..length)).inspect(|_| self.vm.heap.bill(length));
        range.ok_or_else(|| self.new_exception("java/lang/IndexOutOfBoundsException", None))
    }

    /// Waits once, and tells whether the descriptor is ready. It is not if the time ran out or another thread stepped in.
    pub(super) fn becomes_ready(&self, descriptor: RawFd, interest: Interest, timeout: Option<Duration>) -> bool {
        let watch = Watch { descriptor, interest };
        watch.is_ready()
            || timeout != Some(Duration::ZERO) && {
                self.await_ready(watch, timeout);
                watch.is_ready()
            }
    }

    /// Makes a call that would block on a blocking descriptor once it will not. Returns a count or an `IOStatus`.
    pub(super) fn when_ready(
        &self,
        descriptor: RawFd,
        interest: Interest,
        call: impl FnOnce() -> io::Result<i64>,
    ) -> io::Result<i64> {
        if is_blocking(descriptor) && !self.becomes_ready(descriptor, interest, None) {
            return Ok(INTERRUPTED);
        }
        call().or_else(|error| if error.kind() == io::ErrorKind::WouldBlock { Ok(UNAVAILABLE) } else { Err(error) })
    }

    /// Opening a named pipe waits until its other end is opened too.
    pub(super) fn open(&self, folder: RawFd, path: CString, flags: i32, mode: libc::mode_t) -> io::Result<RawFd> {
        let is_pipe = call::fstatat(folder, &path, 0).is_ok_and(|it| it.st_mode & libc::S_IFMT == libc::S_IFIFO);
        let open = move || call::openat(folder, &path, flags, mode);
        if is_pipe { self.off_thread(open) } else { open() }
    }

    pub(super) fn close(&self, descriptor: RawFd) -> io::Result<i64> {
        self.vm.scheduler.wake_descriptor(descriptor);
        // The next file to be opened must not become a standard stream.
        self.release(descriptor, if (0..=2).contains(&descriptor) { call::neutralize } else { call::close })
    }

    /// Lets go of what a descriptor stands for. A socket that lingers then waits until its peer has taken the rest.
    pub(super) fn release(&self, descriptor: RawFd, how: fn(RawFd) -> io::Result<i64>) -> io::Result<i64> {
        let lingers = os::net::option(descriptor, libc::SOL_SOCKET, libc::SO_LINGER).is_ok_and(|it| it[0] * it[1] > 0);
        let last_copy = lingers.then(|| call::duplicate(descriptor).ok()).flatten();
        let result = how(descriptor);
        if let Some(socket) = last_copy {
            self.off_thread(move || Ok(drop(socket)))?;
        }
        result
    }

    /// Shows the views what goes to standard output and error.
    pub(super) fn report_output(&self, descriptor: RawFd, bytes: &[u8]) {
        if matches!(descriptor, 1 | 2) {
            self.report_with(|| What::Output { is_error: descriptor == 2, bytes: bytes.into() });
        }
    }
}

pub fn is_blocking(descriptor: RawFd) -> bool {
    call::status_flags(descriptor).is_ok_and(|flags| flags & libc::O_NONBLOCK == 0)
}

pub fn has_type(descriptor: RawFd, kind: libc::mode_t) -> bool {
    call::fstat(descriptor).is_ok_and(|status| status.st_mode & libc::S_IFMT == kind)
}

/// How many of `length` bytes a descriptor that is ready takes without blocking.
pub fn writable(descriptor: RawFd, length: usize) -> usize {
    let is_limited = length > libc::PIPE_BUF && is_blocking(descriptor) && !has_type(descriptor, libc::S_IFREG);
    if is_limited { libc::PIPE_BUF } else { length }
}

/// How many bytes can be read without blocking.
pub fn available(descriptor: RawFd) -> io::Result<i32> {
    if !has_type(descriptor, libc::S_IFREG) {
        return call::pending_bytes(descriptor).or_else(|_| call::fstat(descriptor).map(|_| 0));
    }
    let rest = call::fstat(descriptor)?.st_size - call::lseek(descriptor, 0, libc::SEEK_CUR)?;
    Ok(rest.clamp(0, i32::MAX.into()) as i32)
}

/// A timeout in milliseconds, where a negative one means none.
pub fn timeout(milliseconds: i64) -> Option<Duration> {
    u64::try_from(milliseconds).ok().map(Duration::from_millis)
}

pub fn error_number(error: &io::Error) -> i32 {
    error.raw_os_error().unwrap_or(libc::EINVAL)
}
