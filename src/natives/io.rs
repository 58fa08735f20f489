//! What the natives for files, pipes and sockets share: their arguments, their errors, and waiting.
//!
//! All threads run on one of the system's, so no call may block. A thread waits in the scheduler until a call will not.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Write};
use std::time::Duration;

use socket2::Socket;

use crate::classfile::Constant;
use crate::events::What;
use crate::heap::{Ref, Slot};
use crate::os::memory::Address;
use crate::os::{self, Descriptor, Interest, Watch, descriptors, net};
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
}

impl Class {
    /// A constant of the library's that differs between releases.
    pub(super) fn int_constant(&self, name: &str) -> Option<i32> {
        let constant = self.file().pool.get(self.file().find_field(name, "I")?.constant_value?);
        if let Constant::Integer(value) = constant { Some(value) } else { None }
    }
}

impl Thread {
    /// The number inside a `FileDescriptor`. A JDK for Windows keeps that of a file in a field of its own.
    pub(super) fn descriptor(&self, object: Ref) -> Descriptor {
        match object.non_null().map(|object| self.vm.unrooted_field(object, "fd")) {
            Some(-1) => self.vm.try_unrooted_field::<i64>(object, "handle").map_or(-1, |handle| handle as Descriptor),
            number => number.unwrap_or(-1),
        }
    }

    /// Makes a `FileDescriptor` stand for a file, or with -1 for nothing.
    pub(super) fn set_descriptor(&self, object: Ref, file: Descriptor) {
        let has_handle = os::IS_WINDOWS && self.vm.try_unrooted_field::<i64>(object, "handle").is_some();
        self.vm.set_field(object, "fd", if has_handle { -1 } else { file });
        if has_handle {
            self.vm.set_field(object, "handle", i64::from(file));
        }
    }

    pub(super) fn io_error(&self, error: io::Error) -> Throw {
        self.throw(IO_EXCEPTION, os::describe(&error))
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
    pub(super) fn becomes_ready(&self, descriptor: Descriptor, interest: Interest, timeout: Option<Duration>) -> bool {
        let watch = Watch { descriptor, interest };
        watch.is_ready()
            || timeout != Some(Duration::ZERO) && {
                self.await_ready(watch, timeout);
                watch.is_ready()
            }
    }

    /// Makes a call that would block on a blocking `FileDescriptor` once it will not. Returns a count or an `IOStatus`.
    pub(super) fn when_ready(
        &self,
        object: Ref,
        interest: Interest,
        call: impl FnOnce(Descriptor) -> io::Result<usize>,
    ) -> io::Result<i64> {
        let descriptor = self.descriptor(object);
        let is_blocking = descriptors::is_blocking(descriptor);
        // Another thread may close it meanwhile.
        if is_blocking && !(self.becomes_ready(descriptor, interest, None) && self.descriptor(object) == descriptor) {
            return Ok(INTERRUPTED);
        }
        match call(descriptor) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                Ok(if is_blocking { INTERRUPTED } else { UNAVAILABLE })
            }
            count => count.map(|count| count as i64),
        }
    }

    /// Writes to a descriptor that is ready, and shows the views what goes to standard output and error.
    pub(super) fn write(&self, descriptor: Descriptor, bytes: &[u8]) -> io::Result<usize> {
        if descriptors::blocks_unannounced(descriptor) {
            let (mut pipe, bytes) = (descriptors::with_file(descriptor, File::try_clone)?, bytes.to_vec());
            return self.off_thread(move || pipe.write(&bytes));
        }
        let count = descriptors::write(descriptor, bytes)?;
        if matches!(descriptor, 1 | 2) {
            self.report_with(|| What::Output { is_error: descriptor == 2, bytes: bytes[..count].into() });
        }
        Ok(count)
    }

    pub(super) fn close(&self, descriptor: Descriptor) -> io::Result<()> {
        match descriptor {
            ..0 => Ok(()),
            // The next file to be opened must not become a standard stream.
            0..=2 => self.release(descriptor, descriptors::neutralize),
            _ => self.release(descriptor, descriptors::close),
        }
    }

    /// Lets go of what a descriptor stands for. A socket that lingers then waits until its peer has taken the rest.
    pub(super) fn release(&self, descriptor: Descriptor, how: fn(Descriptor) -> io::Result<()>) -> io::Result<()> {
        self.vm.scheduler.wake_descriptor(descriptor);
        let lingers = net::with_socket(descriptor, Socket::linger).is_ok_and(|time| time > Some(Duration::ZERO));
        let last_copy = lingers.then(|| net::with_socket(descriptor, Socket::try_clone).ok()).flatten();
        let result = how(descriptor);
        if let Some(socket) = last_copy {
            self.off_thread(move || socket.set_nonblocking(false))?;
        }
        result
    }
}

/// A timeout in milliseconds, where a negative one means none.
pub fn timeout(milliseconds: i64) -> Option<Duration> {
    u64::try_from(milliseconds).ok().map(Duration::from_millis)
}
