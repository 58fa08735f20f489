//! What the natives for files, pipes and sockets share: their arguments, their errors, and waiting.
//!
//! All threads run on one of the system's, so no call may block. A thread waits in the scheduler until a call will not.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Write};
use std::time::Duration;

use crate::classfile::Constant;
use crate::heap::{Ref, Slot};
use crate::os::memory::Address;
use crate::os::net::Socket;
use crate::os::{self, Descriptor, Interest, Watch, descriptors, net};
use crate::runtime::threads::waiting;
use crate::runtime::{Arguments, Class, Event, Result, Thread, Throw};

pub const IO_EXCEPTION: &str = "java/io/IOException";

/// What `sun.nio.ch.IOStatus` calls these outcomes.
pub const END: i64 = -1;
pub const UNAVAILABLE: i64 = -2;
pub const INTERRUPTED: i64 = -3;

impl Arguments<'_> {
    pub fn address(self, index: usize) -> Address {
        self.warrant.address(self.long(index) as usize)
    }

    pub fn size(self, index: usize) -> usize {
        self.int(index).max(0) as usize
    }

    /// A size that is a `long`. One that a `usize` cannot hold is more than any memory has.
    pub fn long_size(self, index: usize) -> usize {
        usize::try_from(self.long(index)).unwrap_or(usize::MAX)
    }
}

impl Class {
    /// A constant of the library's that differs between releases.
    pub fn int_constant(&self, name: &str) -> Option<i32> {
        let constant = self.file().pool.get(self.file().find_field(name, "I")?.constant_value?);
        if let Constant::Integer(value) = constant { Some(value) } else { None }
    }
}

/// The number inside a `FileDescriptor`. A JDK for Windows keeps that of a file in a field of its own.
pub fn number_in(thread: &Thread, object: Ref) -> Descriptor {
    match object.non_null().map(|object| thread.vm.unrooted_field(object, "fd")) {
        Some(-1) => thread.vm.try_unrooted_field::<i64>(object, "handle").map_or(-1, |handle| handle as Descriptor),
        number => number.unwrap_or(-1),
    }
}

/// Makes a `FileDescriptor` stand for a file, or with -1 for nothing.
pub fn set_number_in(thread: &Thread, object: Ref, file: Descriptor) {
    let has_handle = os::IS_WINDOWS && thread.vm.try_unrooted_field::<i64>(object, "handle").is_some();
    thread.vm.set_field(object, "fd", if has_handle { -1 } else { file });
    if has_handle {
        thread.vm.set_field(object, "handle", i64::from(file));
    }
}

pub fn io_error(thread: &Thread, error: io::Error) -> Throw {
    thread.throw(IO_EXCEPTION, os::describe(&error))
}

/// The result of a native whose failure is an `IOException`.
pub fn io_result(thread: &Thread, result: io::Result<impl Into<Slot>>) -> Result<Slot> {
    result.map(Into::into).map_err(|error| io_error(thread, error))
}

/// The part of a byte array that three arguments from `first` on give: the array, an offset and a length.
pub fn byte_range<'a>(thread: &'a Thread, args: Arguments, first: usize) -> Result<&'a [Cell<u8>]> {
    let bytes = thread.vm.heap.elements(thread.non_null(args.object(first))?);
    let start = args.int(first + 1) as usize;
    let length = args.int(first + 2) as usize;
    let Some(range) = bytes.get(start..).and_then(|rest| rest.get(..length)) else {
        return Err(thread.new_exception("java/lang/IndexOutOfBoundsException", None));
    };
    thread.vm.heap.bill(length);
    Ok(range)
}

/// Waits once, and tells whether the descriptor is ready. It is not if the time ran out or another thread stepped in.
pub fn becomes_ready(thread: &Thread, descriptor: Descriptor, interest: Interest, timeout: Option<Duration>) -> bool {
    let watch = Watch { descriptor, interest };
    if watch.is_ready() {
        return true;
    }
    if timeout == Some(Duration::ZERO) {
        return false;
    }
    waiting::await_ready(thread, watch, timeout);
    watch.is_ready()
}

/// Makes a call that would block on a blocking `FileDescriptor` once it will not. Returns a count or an `IOStatus`.
pub fn when_ready(
    thread: &Thread,
    object: Ref,
    interest: Interest,
    call: impl FnOnce(Descriptor) -> io::Result<usize>,
) -> io::Result<i64> {
    let descriptor = number_in(thread, object);
    let is_blocking = descriptors::is_blocking(descriptor);
    if is_blocking {
        let is_ready = becomes_ready(thread, descriptor, interest, None);
        // Another thread may have closed it meanwhile.
        if !is_ready || number_in(thread, object) != descriptor {
            return Ok(INTERRUPTED);
        }
    }
    match call(descriptor) {
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
            Ok(if is_blocking { INTERRUPTED } else { UNAVAILABLE })
        }
        count => count.map(|count| count as i64),
    }
}

/// Whether to wait for a descriptor could be to wait for ever, because nothing tells of its end.
pub fn must_read_aside(descriptor: Descriptor) -> bool {
    descriptors::ends_unannounced(descriptor) && !Watch::reading(descriptor).is_ready()
}

/// Has another thread of the system read at most so many bytes.
pub fn read_aside(thread: &Thread, descriptor: Descriptor, most: usize) -> io::Result<Vec<u8>> {
    let mut pipe = descriptors::with_file(descriptor, File::try_clone)?;
    waiting::off_thread(thread, move || {
        let mut bytes = vec![0; most];
        let count = pipe.read(&mut bytes)?;
        bytes.truncate(count);
        Ok(bytes)
    })
}

/// Writes to a descriptor that is ready, and shows the views what goes to standard output and error.
pub fn write(thread: &Thread, descriptor: Descriptor, bytes: &[u8]) -> io::Result<usize> {
    if descriptors::blocks_unannounced(descriptor) {
        let mut pipe = descriptors::with_file(descriptor, File::try_clone)?;
        let bytes = bytes.to_vec();
        return waiting::off_thread(thread, move || pipe.write(&bytes));
    }
    let count = descriptors::write(descriptor, bytes)?;
    if matches!(descriptor, 1 | 2) {
        thread.tell(Event::Output { is_error: descriptor == 2, bytes: &bytes[..count] });
    }
    Ok(count)
}

pub fn close(thread: &Thread, descriptor: Descriptor) -> io::Result<()> {
    match descriptor {
        ..0 => Ok(()),
        // The next file to be opened must not become a standard stream.
        0..=2 => release(thread, descriptor, descriptors::neutralize),
        _ => release(thread, descriptor, descriptors::close),
    }
}

/// Lets go of what a descriptor stands for. A socket that lingers then waits until its peer has taken the rest.
pub fn release(thread: &Thread, descriptor: Descriptor, how: fn(Descriptor) -> io::Result<()>) -> io::Result<()> {
    thread.vm.scheduler.wake_descriptor(descriptor);
    let lingers = net::with_socket(descriptor, Socket::linger).is_ok_and(|time| time > Some(Duration::ZERO));
    let last_copy = if lingers { net::with_socket(descriptor, Socket::try_clone).ok() } else { None };
    let result = how(descriptor);
    if let Some(socket) = last_copy {
        waiting::off_thread(thread, move || socket.set_nonblocking(false))?;
    }
    result
}

/// A timeout in milliseconds, where a negative one means none.
pub fn timeout(milliseconds: i64) -> Option<Duration> {
    u64::try_from(milliseconds).ok().map(Duration::from_millis)
}
