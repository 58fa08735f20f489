//! The system calls that a Linux JDK's `Files` makes, as in `unix/call.rs`. What WASI lacks fails with `ENOTSUP`.

use std::ffi::{CStr, c_int};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::RawFd;

use libc::{AT_FDCWD, mode_t};

use super::{checked, descriptors};
use crate::os::memory::Address;
pub use crate::os::status::{Status, Time};

/// Linux's bits for the kinds of files, with the rights that everybody has here.
const FOLDER_MODE: u32 = 0o040_755;
const FILE_MODE: u32 = 0o100_644;
const DEVICE_MODE: u32 = 0o020_666;
const NANOS_PER_SECOND: i128 = 1_000_000_000;

macro_rules! unsupported {
    ($($name:ident($($argument:ty),*);)*) => {$(
        pub fn $name($(_: $argument),*) -> io::Result<i64> {
            Err(io::Error::from_raw_os_error(libc::ENOTSUP))
        }
    )*};
}

unsupported! {
    mknod(&CStr, mode_t, u64);
    symlink(&CStr, &CStr);
    fchmod(RawFd, mode_t);
    fchmodat(RawFd, &CStr, mode_t, c_int);
    fchown(RawFd, u32, u32);
    fchownat(RawFd, &CStr, u32, u32, c_int);
    fgetxattr(RawFd, &CStr, Address, usize);
    fsetxattr(RawFd, &CStr, Address, usize, c_int);
    fremovexattr(RawFd, &CStr);
    flistxattr(RawFd, Address, usize);
}

pub fn read(file: RawFd, buffer: Address, length: usize) -> io::Result<i64> {
    buffer.with_bytes(length, |buffer| descriptors::read(file, buffer)).map(|count| count as i64)
}

pub fn write(file: RawFd, bytes: Address, length: usize) -> io::Result<i64> {
    bytes.with_bytes(length, |bytes| descriptors::write(file, bytes)).map(|count| count as i64)
}

/// No file is a program.
pub fn access(path: &CStr, mode: c_int) -> io::Result<i64> {
    let is_folder = status(AT_FDCWD, path, 0)?.mode == FOLDER_MODE;
    if mode & libc::X_OK == 0 || is_folder { Ok(0) } else { Err(io::Error::from_raw_os_error(libc::EACCES)) }
}

pub fn mkdir(path: &CStr, mode: mode_t) -> io::Result<i64> {
    // SAFETY: the path is a borrowed string.
    checked(unsafe { libc::mkdir(path.as_ptr(), mode) })
}

pub fn link(existing: &CStr, new: &CStr) -> io::Result<i64> {
    // SAFETY: the paths are borrowed strings.
    checked(unsafe { libc::link(existing.as_ptr(), new.as_ptr()) })
}

pub fn unlinkat(folder: RawFd, path: &CStr, flags: c_int) -> io::Result<i64> {
    // SAFETY: the path is a borrowed string.
    checked(unsafe { libc::unlinkat(folder, path.as_ptr(), flags) })
}

pub fn renameat(from_folder: RawFd, from: &CStr, to_folder: RawFd, to: &CStr) -> io::Result<i64> {
    // SAFETY: the paths are borrowed strings.
    checked(unsafe { libc::renameat(from_folder, from.as_ptr(), to_folder, to.as_ptr()) })
}

pub fn openat(folder: RawFd, path: &CStr, flags: c_int, mode: mode_t) -> io::Result<RawFd> {
    // Reading is no default here.
    let flags = if flags & libc::O_RDWR == 0 { flags | libc::O_RDONLY } else { flags };
    // SAFETY: the path is a borrowed string.
    checked(unsafe { libc::openat(folder, path.as_ptr(), flags, mode) }).map(|file| file as RawFd)
}

pub fn status(folder: RawFd, path: &CStr, flags: c_int) -> io::Result<Status> {
    // SAFETY: the path is a borrowed string, and the other pointer is to room for a `stat`.
    status_from(|found| unsafe { libc::fstatat(folder, path.as_ptr(), found, flags) })
}

pub fn status_of_open(file: RawFd) -> io::Result<Status> {
    // SAFETY: the pointer is to room for a `stat`.
    status_from(|found| unsafe { libc::fstat(file, found) })
}

fn status_from(call: impl FnOnce(*mut libc::stat) -> c_int) -> io::Result<Status> {
    let mut found = MaybeUninit::<libc::stat>::zeroed();
    checked(call(found.as_mut_ptr()))?;
    // SAFETY: a `stat` is plain numbers.
    let found = unsafe { found.assume_init() };
    let time = |time: libc::timespec| Time { seconds: time.tv_sec, nanos: time.tv_nsec.into() };
    Ok(Status {
        mode: match found.st_mode & libc::S_IFMT {
            libc::S_IFDIR => FOLDER_MODE,
            libc::S_IFREG => FILE_MODE,
            _ => DEVICE_MODE,
        },
        inode: found.st_ino,
        device: found.st_dev,
        special_device: 0,
        links: 1,
        user: 0,
        group: 0,
        size: found.st_size as u64,
        accessed: time(found.st_atim),
        modified: time(found.st_mtim),
        changed: time(found.st_ctim),
        born: None,
    })
}

/// Sets those times of last access and change that are given, of `path` in a folder or else of `file` itself.
pub fn set_times(file: RawFd, path: Option<&CStr>, nanos: [Option<i128>; 2], flags: c_int) -> io::Result<i64> {
    let times = nanos.map(|nanos| match nanos {
        Some(nanos) => libc::timespec {
            tv_sec: nanos.div_euclid(NANOS_PER_SECOND) as i64,
            tv_nsec: nanos.rem_euclid(NANOS_PER_SECOND) as i32,
        },
        None => libc::timespec { tv_sec: 0, tv_nsec: libc::UTIME_OMIT },
    });
    checked(match path {
        // SAFETY: the pointers are to a borrowed string and to two live times.
        Some(path) => unsafe { libc::utimensat(file, path.as_ptr(), times.as_ptr(), flags) },
        // SAFETY: the pointer is to two live times.
        None => unsafe { libc::futimens(file, times.as_ptr()) },
    })
}

/// A stream for `readdir` and `closedir`, which takes the descriptor over.
pub fn fdopendir(folder: RawFd) -> io::Result<Address> {
    // SAFETY: the call takes a number.
    let stream = std::ptr::NonNull::new(unsafe { libc::fdopendir(folder) });
    stream.map(|stream| Address(stream.as_ptr().expose_provenance())).ok_or_else(io::Error::last_os_error)
}

/// The next name, or none at the folder's end. A folder in memory cannot fail to be read.
pub fn readdir(stream: Address) -> io::Result<Option<Vec<u8>>> {
    // SAFETY: the class library vouches for the stream.
    let entry = unsafe { libc::readdir(stream.pointer()) };
    // SAFETY: an entry's name is terminated, and is copied at once.
    let name = || unsafe { CStr::from_ptr((&raw const (*entry).d_name).cast()) }.to_bytes().into();
    Ok((!entry.is_null()).then(name))
}

pub fn closedir(stream: Address) -> io::Result<i64> {
    // SAFETY: the class library vouches for the stream, and gives it up.
    checked(unsafe { libc::closedir(stream.pointer()) })
}
