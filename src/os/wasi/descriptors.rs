//! File descriptors. Each is a file, a folder or a standard stream, and none ever blocks.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{FromRawFd, IntoRawFd};

use super::{call, checked};
use crate::os::descriptors::{Descriptor, Lock, with_file};

pub const ATOMIC_WRITE: usize = 64 << 10;

pub(in crate::os) fn borrow(descriptor: Descriptor) -> io::Result<ManuallyDrop<File>> {
    let descriptor = u32::try_from(descriptor).map_err(|_| io::Error::from_raw_os_error(libc::EBADF))?;
    // SAFETY: the library owns the descriptor, and this copy of it is never closed.
    Ok(ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor.cast_signed()) }))
}

/// Hands a file over to the class library.
pub fn adopt(file: File) -> Descriptor {
    file.into_raw_fd()
}

pub fn read(descriptor: Descriptor, buffer: &mut [u8]) -> io::Result<usize> {
    with_file(descriptor, |mut file| file.read(buffer))
}

pub fn write(descriptor: Descriptor, bytes: &[u8]) -> io::Result<usize> {
    with_file(descriptor, |mut file| file.write(bytes))
}

pub fn length(file: &File) -> io::Result<u64> {
    file.metadata().map(|found| found.len())
}

pub fn position(mut file: &File) -> io::Result<u64> {
    file.stream_position()
}

pub fn read_at(file: &File, buffer: &mut [u8], position: u64) -> io::Result<usize> {
    at(file, position, |mut file| file.read(buffer))
}

pub fn write_at(file: &File, bytes: &[u8], position: u64) -> io::Result<usize> {
    at(file, position, |mut file| file.write(bytes))
}

/// Runs `action` at another position. No other thread can run meanwhile.
fn at(mut file: &File, position: u64, action: impl FnOnce(&File) -> io::Result<usize>) -> io::Result<usize> {
    let before = file.stream_position()?;
    file.seek(SeekFrom::Start(position))?;
    let count = action(file);
    file.seek(SeekFrom::Start(before))?;
    count
}

pub fn writable(_: Descriptor, length: usize) -> usize {
    length
}

pub fn blocks_unannounced(_: Descriptor) -> bool {
    false
}

pub fn ends_unannounced(_: Descriptor) -> bool {
    false
}

pub fn close(descriptor: Descriptor) -> io::Result<()> {
    // SAFETY: the library owns the descriptor, and gives it up.
    checked(unsafe { libc::close(descriptor) }).map(drop)
}

/// Lets go of what a descriptor stands for, but keeps its number taken: it then reads nothing and swallows all.
pub fn neutralize(descriptor: Descriptor) -> io::Result<()> {
    let nothing = adopt(File::options().read(true).write(true).open("/dev/null")?);
    // SAFETY: the call takes numbers, and the library gives up what it replaces.
    checked(unsafe { libc::__wasilibc_fd_renumber(nothing, descriptor) }).map(drop)
}

pub fn is_regular(descriptor: Descriptor) -> bool {
    with_file(descriptor, File::metadata).is_ok_and(|found| found.is_file())
}

pub fn is_appending(descriptor: Descriptor) -> bool {
    // SAFETY: the call takes numbers.
    checked(unsafe { libc::fcntl(descriptor, libc::F_GETFL) }).is_ok_and(|flags| flags as i32 & libc::O_APPEND != 0)
}

pub fn start_appending(_: Descriptor) {}

pub fn is_blocking(_: Descriptor) -> bool {
    true
}

pub fn set_blocking(_: Descriptor, _: bool) -> io::Result<()> {
    Ok(())
}

/// The host gives what is left of standard input as that stream's size.
pub fn pending_bytes(descriptor: Descriptor) -> io::Result<i32> {
    with_file(descriptor, length).map(|bytes| bytes.min(i32::MAX as u64) as i32)
}

/// There is no other process that could be in the way.
pub fn lock(_: Descriptor, _: Lock, _start: i64, _length: i64) -> io::Result<bool> {
    Ok(true)
}

/// The numbers of a file's device, and of the file on it.
pub fn identity(descriptor: Descriptor) -> io::Result<[u64; 2]> {
    call::status_of_open(descriptor).map(|status| [status.device, status.inode])
}

/// The playground shows both in one place.
pub fn are_outputs_merged() -> bool {
    true
}

pub fn set_echo(_: bool) -> io::Result<bool> {
    Err(super::lacks("terminals"))
}
