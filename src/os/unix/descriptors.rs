//! File descriptors.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{FromRawFd, IntoRawFd};
use std::os::unix::fs::{FileExt, FileTypeExt, MetadataExt};

use super::{checked, filled};
use crate::os::IS_MACOS;
use crate::os::descriptors::{Descriptor, Lock, with_file};

/// A pipe that is ready takes this many bytes without blocking.
pub const ATOMIC_WRITE: usize = libc::PIPE_BUF;

pub(in crate::os) fn borrow(descriptor: Descriptor) -> io::Result<ManuallyDrop<File>> {
    if descriptor < 0 {
        return Err(io::Error::from_raw_os_error(libc::EBADF));
    }
    // SAFETY: the library owns the descriptor, and this copy of it is never closed.
    Ok(ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) }))
}

/// Hands a file over to the class library.
pub fn adopt(file: File) -> Descriptor {
    file.into_raw_fd()
}

pub fn read(descriptor: Descriptor, buffer: &mut [u8]) -> io::Result<usize> {
    borrow(descriptor)?.read(buffer)
}

pub fn write(descriptor: Descriptor, bytes: &[u8]) -> io::Result<usize> {
    borrow(descriptor)?.write(bytes)
}

pub fn length(file: &File) -> io::Result<u64> {
    Ok(file.metadata()?.len())
}

pub fn position(mut file: &File) -> io::Result<u64> {
    file.stream_position()
}

pub fn read_at(file: &File, buffer: &mut [u8], position: u64) -> io::Result<usize> {
    file.read_at(buffer, position)
}

pub fn write_at(file: &File, bytes: &[u8], position: u64) -> io::Result<usize> {
    file.write_at(bytes, position)
}

/// How many of `length` bytes a descriptor that is ready takes without blocking.
pub fn writable(descriptor: Descriptor, length: usize) -> usize {
    let is_limited = length > ATOMIC_WRITE && is_blocking(descriptor) && !is_regular(descriptor);
    if is_limited { ATOMIC_WRITE } else { length }
}

/// Whether a write may block though the descriptor is said to be ready.
pub fn blocks_unannounced(_: Descriptor) -> bool {
    false
}

/// Whether its end may have come though it is not said to be ready. So it is with a named pipe on macOS, where `poll`
/// and `kqueue` count only bytes (XNU's `filt_vnode_common`). A pipe without a name is on no device.
pub fn ends_unannounced(descriptor: Descriptor) -> bool {
    let is_named_pipe = |found: Metadata| found.file_type().is_fifo() && found.dev() != 0;
    IS_MACOS && with_file(descriptor, File::metadata).is_ok_and(is_named_pipe)
}

pub fn close(descriptor: Descriptor) -> io::Result<()> {
    // SAFETY: the library owns the descriptor, and gives it up.
    checked(|| unsafe { libc::close(descriptor) }.into()).map(drop)
}

/// Lets go of what a descriptor stands for, but keeps its number taken: it then reads nothing and swallows all.
pub fn neutralize(descriptor: Descriptor) -> io::Result<()> {
    let nothing = adopt(File::options().read(true).write(true).open("/dev/null")?);
    // SAFETY: the call takes numbers, and the library gives up what it replaces.
    let replaced = checked(|| unsafe { libc::dup2(nothing, descriptor) }.into());
    close(nothing)?;
    replaced?;
    control(descriptor, libc::F_SETFD, if descriptor > 2 { libc::FD_CLOEXEC } else { 0 }).map(drop)
}

fn control(descriptor: Descriptor, command: i32, value: i32) -> io::Result<i32> {
    // SAFETY: the commands of this file take numbers.
    checked(|| unsafe { libc::fcntl(descriptor, command, value) }.into()).map(|result| result as i32)
}

pub fn is_regular(descriptor: Descriptor) -> bool {
    with_file(descriptor, File::metadata).is_ok_and(|found| found.is_file())
}

pub fn is_appending(descriptor: Descriptor) -> bool {
    control(descriptor, libc::F_GETFL, 0).is_ok_and(|flags| flags & libc::O_APPEND != 0)
}

/// Only Windows needs it: here a file is opened for appending.
pub fn start_appending(_: Descriptor) {}

pub fn is_blocking(descriptor: Descriptor) -> bool {
    control(descriptor, libc::F_GETFL, 0).is_ok_and(|flags| flags & libc::O_NONBLOCK == 0)
}

pub fn set_blocking(descriptor: Descriptor, is_blocking: bool) -> io::Result<()> {
    let others = control(descriptor, libc::F_GETFL, 0)? & !libc::O_NONBLOCK;
    control(descriptor, libc::F_SETFL, others | if is_blocking { 0 } else { libc::O_NONBLOCK }).map(drop)
}

/// How many bytes a pipe, terminal or socket has waiting.
pub fn pending_bytes(descriptor: Descriptor) -> io::Result<i32> {
    // SAFETY: this request stores an `int`.
    let count = unsafe { filled(|count: *mut i32| libc::ioctl(descriptor, libc::FIONREAD, count)) };
    count.or_else(|_| with_file(descriptor, File::metadata).map(|_| 0))
}

/// Changes the lock on a range of a file, without waiting. False if another process is in the way.
pub fn lock(descriptor: Descriptor, lock: Lock, start: i64, length: i64) -> io::Result<bool> {
    let kind = match lock {
        Lock::Shared => libc::F_RDLCK,
        Lock::Exclusive => libc::F_WRLCK,
        Lock::None => libc::F_UNLCK,
    };
    // Length 0 means all the rest.
    let l_len = if length == i64::MAX { 0 } else { length };
    let range = libc::flock { l_type: kind as _, l_whence: libc::SEEK_SET as i16, l_start: start, l_len, l_pid: 0 };
    // SAFETY: the pointer is to a live value of the type that this command takes.
    match checked(|| unsafe { libc::fcntl(descriptor, libc::F_SETLK, &range) }.into()) {
        Err(error) if matches!(error.raw_os_error(), Some(libc::EAGAIN | libc::EACCES)) => Ok(false),
        other => other.map(|_| true),
    }
}

/// The numbers of a file's device, and of the file on it.
pub fn identity(descriptor: Descriptor) -> io::Result<[u64; 2]> {
    with_file(descriptor, File::metadata).map(|found| [found.dev(), found.ino()])
}

/// Whether standard output and error go to the same place.
pub fn are_outputs_merged() -> bool {
    identity(1).ok() == identity(2).ok()
}

/// Turns the terminal's echo on or off, and tells whether it was on.
pub fn set_echo(is_on: bool) -> io::Result<bool> {
    // SAFETY: a `termios` is plain numbers, and the second call only reads it.
    unsafe {
        let mut settings = filled(|settings| libc::tcgetattr(0, settings))?;
        let was_on = settings.c_lflag & libc::ECHO != 0;
        settings.c_lflag = settings.c_lflag & !libc::ECHO | if is_on { libc::ECHO } else { 0 };
        checked(|| libc::tcsetattr(0, libc::TCSANOW, &settings).into()).map(|_| was_on)
    }
}
