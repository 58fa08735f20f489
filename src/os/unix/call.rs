//! System calls, under their C names. A failure is an `io::Error`, and a call that a signal interrupts is repeated.
//!
//! The class library works with numbered descriptors, and with buffers that it allocated through `Unsafe`. Like
//! `os::memory`, this trusts such an [`Address`].

use std::ffi::{CStr, OsStr, c_char, c_int, c_uint};
use std::fs::{self, Metadata};
use std::io;
use std::os::fd::RawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::time::UNIX_EPOCH;

use libc::{dev_t, gid_t, mode_t, uid_t};

pub use super::host::call::*;
use crate::os::memory::Address;
pub use crate::os::status::{Status, Time};
use crate::os::unix::{checked, filled};

impl From<Metadata> for Status {
    fn from(found: Metadata) -> Status {
        let birth = found.created().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Status {
            mode: found.mode(),
            inode: found.ino(),
            device: found.dev(),
            special_device: found.rdev(),
            links: found.nlink(),
            user: found.uid(),
            group: found.gid(),
            size: found.size(),
            accessed: Time { seconds: found.atime(), nanos: found.atime_nsec() },
            modified: Time { seconds: found.mtime(), nanos: found.mtime_nsec() },
            changed: Time { seconds: found.ctime(), nanos: found.ctime_nsec() },
            born: birth.map(|time| Time { seconds: time.as_secs() as i64, nanos: time.subsec_nanos().into() }),
        }
    }
}

/// A file system, where it is mounted.
pub struct Mount {
    pub name: Vec<u8>,
    pub folder: Vec<u8>,
    pub kind: Vec<u8>,
    pub options: Vec<u8>,
}

/// A Rust value as the argument of a C function.
pub(in crate::os) trait Argument<T> {
    fn to_c(self) -> T;
}

impl<T> Argument<T> for T {
    fn to_c(self) -> T {
        self
    }
}

impl Argument<*const c_char> for &CStr {
    fn to_c(self) -> *const c_char {
        self.as_ptr()
    }
}

impl<T> Argument<*const T> for Address {
    fn to_c(self) -> *const T {
        self.pointer()
    }
}

impl<T> Argument<*mut T> for Address {
    fn to_c(self) -> *mut T {
        self.pointer()
    }
}

macro_rules! calls {
    ($($name:ident($($argument:ident: $type:ty),*);)*) => {$(
        pub fn $name($($argument: $type),*) -> std::io::Result<i64> {
            // SAFETY: each argument is a number, a borrowed string, or an address that the class library vouches for.
            checked(|| unsafe { libc::$name($($crate::os::call::Argument::to_c($argument)),*) } as i64)
        }
    )*};
}
#[cfg(target_os = "linux")]
pub(in crate::os) use calls;

calls! {
    read(file: RawFd, buffer: Address, length: usize);
    write(file: RawFd, buffer: Address, length: usize);
    close(file: RawFd);

    access(path: &CStr, mode: c_int);
    mkdir(path: &CStr, mode: mode_t);
    mknod(path: &CStr, mode: mode_t, device: dev_t);
    link(existing: &CStr, new: &CStr);
    symlink(target: &CStr, link: &CStr);
    unlinkat(folder: RawFd, path: &CStr, flags: c_int);
    renameat(from_folder: RawFd, from: &CStr, to_folder: RawFd, to: &CStr);
    fchmod(file: RawFd, mode: mode_t);
    fchmodat(folder: RawFd, path: &CStr, mode: mode_t, flags: c_int);
    fchown(file: RawFd, user: uid_t, group: gid_t);
    fchownat(folder: RawFd, path: &CStr, user: uid_t, group: gid_t, flags: c_int);
    closedir(stream: Address);

    madvise(address: Address, length: usize, advice: c_int);

    sysconf(name: c_int);
    getuid();
    geteuid();
    getgid();
    getegid();
}

/// Like every descriptor made here, the new one is not passed on to child processes.
pub fn openat(folder: RawFd, path: &CStr, flags: c_int, mode: mode_t) -> io::Result<RawFd> {
    // SAFETY: the path is a borrowed string.
    checked(|| unsafe { libc::openat(folder, path.as_ptr(), flags | libc::O_CLOEXEC, c_uint::from(mode)) }.into())
        .map(|it| it as RawFd)
}

/// Makes `to` stand for what `from` does.
pub fn dup2(from: RawFd, to: RawFd) -> io::Result<i64> {
    // SAFETY: the calls take numbers, and the library gives up what is replaced.
    unsafe {
        checked(|| libc::dup2(from, to).into())?;
        checked(|| libc::fcntl(to, libc::F_SETFD, libc::FD_CLOEXEC).into())
    }
}

/// Like `fstatat`, but with the time of a file's creation where the system knows it.
pub fn status(folder: RawFd, path: &CStr, flags: c_int) -> io::Result<Status> {
    if folder != libc::AT_FDCWD {
        return status_in_folder(folder, path, flags);
    }
    let path = OsStr::from_bytes(path.to_bytes());
    let follows_link = flags & libc::AT_SYMLINK_NOFOLLOW == 0;
    let found = if follows_link { fs::metadata(path) } else { fs::symlink_metadata(path) };
    found.map(Status::from)
}

pub fn status_of_open(file: RawFd) -> io::Result<Status> {
    crate::os::descriptors::with_file(file, fs::File::metadata).map(Status::from)
}

pub fn fstatat(folder: RawFd, path: &CStr, flags: c_int) -> io::Result<libc::stat> {
    // SAFETY: a `stat` is plain numbers.
    unsafe { filled(|status| libc::fstatat(folder, path.as_ptr(), status, flags)) }
}

pub fn statvfs(path: &CStr) -> io::Result<libc::statvfs> {
    // SAFETY: a `statvfs` is plain numbers.
    unsafe { filled(|status| libc::statvfs(path.as_ptr(), status)) }
}

/// From nanoseconds since 1970.
pub(in crate::os) fn timespec(nanos: i128) -> libc::timespec {
    libc::timespec { tv_sec: nanos.div_euclid(1_000_000_000) as i64, tv_nsec: nanos.rem_euclid(1_000_000_000) as i64 }
}

/// Sets those times of last access and change that are given, in nanoseconds since 1970, of `path` in a folder or else of
/// `file` itself.
pub fn set_times(file: RawFd, path: Option<&CStr>, nanos: [Option<i128>; 2], flags: c_int) -> io::Result<i64> {
    let unchanged = libc::timespec { tv_sec: 0, tv_nsec: libc::UTIME_OMIT };
    let times = nanos.map(|nanos| nanos.map_or(unchanged, timespec));
    // SAFETY: the pointers are to a borrowed string and to two live times.
    let set = || unsafe {
        match path {
            Some(path) => libc::utimensat(file, path.as_ptr(), times.as_ptr(), flags),
            None => libc::futimens(file, times.as_ptr()),
        }
    };
    checked(|| set().into())
}

/// A stream for `readdir` and `closedir`, which takes the descriptor over.
pub fn fdopendir(folder: RawFd) -> io::Result<Address> {
    // SAFETY: the call takes a number.
    let stream = unsafe { libc::fdopendir(folder) };
    if stream.is_null() { Err(io::Error::last_os_error()) } else { Ok(Address(stream.expose_provenance())) }
}

/// The next name, or none at the folder's end. Only `errno` tells that from a failure.
pub fn readdir(stream: Address) -> io::Result<Option<Vec<u8>>> {
    // SAFETY: `errno` is this thread's own, and the class library vouches for the stream.
    let entry = unsafe {
        *errno_location() = 0;
        libc::readdir(stream.pointer())
    };
    if entry.is_null() {
        let error = io::Error::last_os_error();
        return if error.raw_os_error() == Some(0) { Ok(None) } else { Err(error) };
    }
    // SAFETY: the entry's name is terminated, and is copied at once.
    Ok(Some(unsafe { CStr::from_ptr((&raw const (*entry).d_name).cast()) }.to_bytes().into()))
}

/// Whether all pages of a mapping are in memory.
pub fn is_resident(address: Address, length: usize) -> io::Result<bool> {
    let mut pages = vec![0; length.div_ceil(sysconf(libc::_SC_PAGESIZE)? as usize)];
    // SAFETY: the call stores one byte for each page of the range.
    checked(|| unsafe { libc::mincore(address.pointer(), length, pages.as_mut_ptr()) }.into())?;
    Ok(pages.iter().all(|page| page & 1 != 0))
}

/// How many processes were ready to run, on average, in the last 1, 5 and 15 minutes.
pub fn load_averages() -> Vec<f64> {
    let mut loads = [0.0; 3];
    // SAFETY: the call stores at most that many numbers.
    let count = unsafe { libc::getloadavg(loads.as_mut_ptr(), 3) };
    loads[..count.max(0) as usize].into()
}

/// Lets a child inherit only the three standard descriptors. It is then started by `execvp`, which gives a script
/// without `#!` to the shell.
pub fn keep_descriptors_from(child: &mut std::process::Command) {
    let names = fs::read_dir("/dev/fd").into_iter().flatten().flatten().map(|file| file.file_name());
    let others: Vec<i32> = names.filter_map(|name| name.to_str()?.parse().ok()).filter(|&file| file > 2).collect();
    // SAFETY: between `fork` and `exec` the closure only calls `fcntl`, which is safe there.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(child, move || {
            others.iter().for_each(|&file| _ = libc::fcntl(file, libc::F_SETFD, libc::FD_CLOEXEC));
            Ok(())
        });
    }
}
