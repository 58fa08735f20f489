//! System calls, under their C names. A failure is an `io::Error`, and a call that a signal interrupts is repeated.
//!
//! The class library works with numbered descriptors, and with buffers that it allocated through `Unsafe`. Like
//! `os::memory`, this trusts such an [`Address`].

use std::ffi::{CStr, OsStr, c_char, c_int};
use std::fs::{self, File, Metadata};
use std::io;
use std::os::fd::RawFd;
use std::os::unix::ffi::OsStrExt;

use libc::{gid_t, mode_t, uid_t};

use crate::os::descriptors;
use crate::os::memory::Address;
use crate::os::unix::{checked, filled};

/// A Rust value as the argument of a C function.
trait Argument<T> {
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
        pub fn $name($($argument: $type),*) -> io::Result<i64> {
            // SAFETY: each argument is a number, a borrowed string, or an address that the class library vouches for.
            checked(|| unsafe { libc::$name($($argument.to_c()),*) } as i64)
        }
    )*};
}

calls! {
    read(file: RawFd, buffer: Address, length: usize);
    write(file: RawFd, buffer: Address, length: usize);
    close(file: RawFd);
    dup3(from: RawFd, to: RawFd, flags: c_int);

    access(path: &CStr, mode: c_int);
    mkdir(path: &CStr, mode: mode_t);
    mknod(path: &CStr, mode: mode_t, device: u64);
    link(existing: &CStr, new: &CStr);
    symlink(target: &CStr, link: &CStr);
    unlinkat(folder: RawFd, path: &CStr, flags: c_int);
    renameat(from_folder: RawFd, from: &CStr, to_folder: RawFd, to: &CStr);
    fchmod(file: RawFd, mode: mode_t);
    fchmodat(folder: RawFd, path: &CStr, mode: mode_t, flags: c_int);
    fchown(file: RawFd, user: uid_t, group: gid_t);
    fchownat(folder: RawFd, path: &CStr, user: uid_t, group: gid_t, flags: c_int);
    fgetxattr(file: RawFd, name: &CStr, value: Address, length: usize);
    fsetxattr(file: RawFd, name: &CStr, value: Address, length: usize, flags: c_int);
    fremovexattr(file: RawFd, name: &CStr);
    flistxattr(file: RawFd, list: Address, length: usize);
    inotify_init1(flags: c_int);
    inotify_add_watch(watcher: RawFd, path: &CStr, events: u32);
    inotify_rm_watch(watcher: RawFd, watch: c_int);
    closedir(stream: Address);

    madvise(address: Address, length: usize, advice: c_int);

    eventfd(count: u32, flags: c_int);
    epoll_create1(flags: c_int);
    epoll_wait(poller: RawFd, events: Address, count: c_int, timeout: c_int);

    sysconf(name: c_int);
    getuid();
    geteuid();
    getgid();
    getegid();
}

/// Like every descriptor made here, the new one is not passed on to child processes.
pub fn openat(folder: RawFd, path: &CStr, flags: c_int, mode: mode_t) -> io::Result<RawFd> {
    // SAFETY: the path is a borrowed string.
    checked(|| unsafe { libc::openat(folder, path.as_ptr(), flags | libc::O_CLOEXEC, mode) }.into())
        .map(|it| it as RawFd)
}

/// Like `fstatat`, but with the time of a file's creation where the system knows it.
pub fn metadata(folder: RawFd, path: &CStr, follows_link: bool) -> io::Result<Metadata> {
    if folder == libc::AT_FDCWD {
        let path = OsStr::from_bytes(path.to_bytes());
        return if follows_link { fs::metadata(path) } else { fs::symlink_metadata(path) };
    }
    let file = openat(folder, path, libc::O_PATH | if follows_link { 0 } else { libc::O_NOFOLLOW }, 0)?;
    let found = descriptors::with_file(file, File::metadata);
    close(file).and(found)
}

pub fn fstatat(folder: RawFd, path: &CStr, flags: c_int) -> io::Result<libc::stat> {
    // SAFETY: a `stat` is plain numbers.
    unsafe { filled(|status| libc::fstatat(folder, path.as_ptr(), status, flags)) }
}

pub fn statvfs(path: &CStr) -> io::Result<libc::statvfs> {
    // SAFETY: a `statvfs` is plain numbers.
    unsafe { filled(|status| libc::statvfs(path.as_ptr(), status)) }
}

/// Sets the times of last access and change, in nanoseconds since 1970, of `path` in a folder or else of `file` itself.
pub fn set_times(file: RawFd, path: Option<&CStr>, nanos: [i128; 2], flags: c_int) -> io::Result<i64> {
    let times = nanos.map(|nanos| libc::timespec {
        tv_sec: nanos.div_euclid(1_000_000_000) as i64,
        tv_nsec: nanos.rem_euclid(1_000_000_000) as i64,
    });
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
        *libc::__errno_location() = 0;
        libc::readdir(stream.pointer())
    };
    if entry.is_null() {
        let error = io::Error::last_os_error();
        return if error.raw_os_error() == Some(0) { Ok(None) } else { Err(error) };
    }
    // SAFETY: the entry's name is terminated, and is copied at once.
    Ok(Some(unsafe { CStr::from_ptr((&raw const (*entry).d_name).cast()) }.to_bytes().into()))
}

pub fn epoll_ctl(poller: RawFd, operation: c_int, file: RawFd, events: u32) -> io::Result<i64> {
    let mut event = libc::epoll_event { events, u64: file as u64 };
    // SAFETY: the pointer is to a live event.
    checked(|| unsafe { libc::epoll_ctl(poller, operation, file, &mut event) }.into())
}

/// Whether all pages of a mapping are in memory.
pub fn is_resident(address: Address, length: usize) -> io::Result<bool> {
    let mut pages = vec![0; length.div_ceil(sysconf(libc::_SC_PAGESIZE)? as usize)];
    // SAFETY: the call stores one byte for each page of the range.
    checked(|| unsafe { libc::mincore(address.pointer(), length, pages.as_mut_ptr()) }.into())?;
    Ok(pages.iter().all(|page| page & 1 != 0))
}

/// Who is at the other end of a Unix-domain socket.
pub fn peer(socket: RawFd) -> io::Result<libc::ucred> {
    let mut length = size_of::<libc::ucred>() as u32;
    // SAFETY: any numbers are a valid `ucred`, and the call writes no more than `length` bytes.
    unsafe {
        filled(|it: *mut libc::ucred| {
            libc::getsockopt(socket, libc::SOL_SOCKET, libc::SO_PEERCRED, it.cast(), &mut length)
        })
    }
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
