//! System calls, under their C names. A failure is an `io::Error`, and a call that a signal interrupts is repeated.
//!
//! The class library works with numbered descriptors, and with buffers that it allocated through `Unsafe`. Like
//! `memory`, this trusts such an [`Address`].

use std::ffi::{CStr, c_char, c_int};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};

use libc::{gid_t, mode_t, off_t, uid_t};

use super::memory::Address;

pub(super) fn checked(mut call: impl FnMut() -> i64) -> io::Result<i64> {
    loop {
        let (result, error) = (call(), io::Error::last_os_error());
        match result {
            -1 if error.kind() == io::ErrorKind::Interrupted => {}
            -1 => return Err(error),
            _ => return Ok(result),
        }
    }
}

/// The structure that a call fills in.
///
/// # Safety
/// All zeros must be a valid `T`, and so must whatever `call` leaves there.
pub(super) unsafe fn filled<T>(mut call: impl FnMut(*mut T) -> c_int) -> io::Result<T> {
    let mut result = MaybeUninit::zeroed();
    checked(|| call(result.as_mut_ptr()).into())?;
    // SAFETY: the caller's promise.
    Ok(unsafe { result.assume_init() })
}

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
    pread(file: RawFd, buffer: Address, length: usize, position: off_t);
    pwrite(file: RawFd, buffer: Address, length: usize, position: off_t);
    readv(file: RawFd, buffers: Address, count: c_int);
    writev(file: RawFd, buffers: Address, count: c_int);
    lseek(file: RawFd, offset: off_t, whence: c_int);
    ftruncate(file: RawFd, length: off_t);
    fsync(file: RawFd);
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
    pathconf(path: &CStr, name: c_int);
    fgetxattr(file: RawFd, name: &CStr, value: Address, length: usize);
    fsetxattr(file: RawFd, name: &CStr, value: Address, length: usize, flags: c_int);
    fremovexattr(file: RawFd, name: &CStr);
    flistxattr(file: RawFd, list: Address, length: usize);
    inotify_init1(flags: c_int);
    inotify_add_watch(watcher: RawFd, path: &CStr, events: u32);
    inotify_rm_watch(watcher: RawFd, watch: c_int);
    closedir(stream: Address);

    munmap(address: Address, length: usize);
    msync(address: Address, length: usize, flags: c_int);
    madvise(address: Address, length: usize, advice: c_int);

    socket(family: c_int, kind: c_int, protocol: c_int);
    listen(socket: RawFd, backlog: c_int);
    shutdown(socket: RawFd, how: c_int);
    eventfd(count: u32, flags: c_int);
    epoll_create1(flags: c_int);
    epoll_wait(poller: RawFd, events: Address, count: c_int, timeout: c_int);

    kill(process: c_int, signal: c_int);
    sysconf(name: c_int);
    getuid();
    geteuid();
    getgid();
    getegid();
}

pub fn read_into(file: RawFd, buffer: &mut [u8]) -> io::Result<usize> {
    read(file, Address(buffer.as_mut_ptr().expose_provenance()), buffer.len()).map(|count| count as usize)
}

pub fn write_from(file: RawFd, bytes: &[u8]) -> io::Result<usize> {
    write(file, Address(bytes.as_ptr().expose_provenance()), bytes.len()).map(|count| count as usize)
}

/// Like every descriptor made here, the new one is not passed on to child processes.
pub fn openat(folder: RawFd, path: &CStr, flags: c_int, mode: mode_t) -> io::Result<RawFd> {
    // SAFETY: the path is a borrowed string.
    checked(|| unsafe { libc::openat(folder, path.as_ptr(), flags | libc::O_CLOEXEC, mode) }.into())
        .map(|it| it as RawFd)
}

pub fn duplicate(file: RawFd) -> io::Result<OwnedFd> {
    // SAFETY: the call takes numbers, and nothing else owns the descriptor that it returns.
    unsafe {
        checked(|| libc::fcntl(file, libc::F_DUPFD_CLOEXEC, 0).into()).map(|new| OwnedFd::from_raw_fd(new as RawFd))
    }
}

pub fn status_flags(file: RawFd) -> io::Result<c_int> {
    // SAFETY: the call takes numbers.
    checked(|| unsafe { libc::fcntl(file, libc::F_GETFL) }.into()).map(|flags| flags as c_int)
}

pub fn set_blocking(file: RawFd, is_blocking: bool) -> io::Result<i64> {
    let flags = status_flags(file)? & !libc::O_NONBLOCK | if is_blocking { 0 } else { libc::O_NONBLOCK };
    // SAFETY: the call takes numbers.
    checked(|| unsafe { libc::fcntl(file, libc::F_SETFL, flags) }.into())
}

/// Takes or gives up a lock on a range of a file, without waiting. Length 0 means all the rest.
pub fn lock(file: RawFd, kind: c_int, start: off_t, length: off_t) -> io::Result<i64> {
    let range =
        libc::flock { l_type: kind as i16, l_whence: libc::SEEK_SET as i16, l_start: start, l_len: length, l_pid: 0 };
    // SAFETY: the pointer is to a live value of the type that this command takes.
    checked(|| unsafe { libc::fcntl(file, libc::F_SETLK, &range) }.into())
}

/// How many bytes a pipe, terminal or socket has waiting.
pub fn pending_bytes(file: RawFd) -> io::Result<c_int> {
    // SAFETY: this request stores an `int`.
    unsafe { filled(|count: *mut c_int| libc::ioctl(file, libc::FIONREAD, count)) }
}

pub fn fstat(file: RawFd) -> io::Result<libc::stat> {
    // SAFETY: a `stat` is plain numbers.
    unsafe { filled(|status| libc::fstat(file, status)) }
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
pub fn set_times(file: RawFd, path: Option<&CStr>, nanos: [Option<i128>; 2], flags: c_int) -> io::Result<i64> {
    let times = nanos.map(|nanos| libc::timespec {
        tv_sec: nanos.map_or(0, |it| it.div_euclid(1_000_000_000) as i64),
        tv_nsec: nanos.map_or(libc::UTIME_OMIT, |it| it.rem_euclid(1_000_000_000) as i64),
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

pub fn readdir(stream: Address) -> Option<Vec<u8>> {
    // SAFETY: the class library vouches for the stream. The entry's name is terminated, and is copied at once.
    unsafe {
        let entry = libc::readdir(stream.pointer());
        (!entry.is_null()).then(|| CStr::from_ptr((&raw const (*entry).d_name).cast()).to_bytes().into())
    }
}

pub fn epoll_ctl(poller: RawFd, operation: c_int, file: RawFd, events: u32) -> io::Result<i64> {
    let mut event = libc::epoll_event { events, u64: file as u64 };
    // SAFETY: the pointer is to a live event.
    checked(|| unsafe { libc::epoll_ctl(poller, operation, file, &mut event) }.into())
}

/// The exit status of a child that has ended, as a shell gives it.
pub fn try_wait(child: c_int, reap: bool) -> io::Result<Option<i32>> {
    let flags = libc::WEXITED | libc::WNOHANG | if reap { 0 } else { libc::WNOWAIT };
    // SAFETY: a `siginfo_t` is plain numbers, and `waitid` sets the two that are read.
    unsafe {
        let info = filled(|info| libc::waitid(libc::P_PID, child as u32, info, flags))?;
        Ok((info.si_pid() != 0).then(|| info.si_status() + if info.si_code == libc::CLD_EXITED { 0 } else { 128 }))
    }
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

/// The system's own words for an error, without the number that Rust adds.
pub fn describe(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().into()
}

/// Lets go of what a descriptor stands for, but keeps its number taken: it then reads nothing and swallows all.
pub fn neutralize(file: RawFd) -> io::Result<i64> {
    let nothing = openat(libc::AT_FDCWD, c"/dev/null", libc::O_RDWR, 0)?;
    let replaced = dup3(nothing, file, if file > 2 { libc::O_CLOEXEC } else { 0 });
    close(nothing).and(replaced)
}

/// Whether all pages of a mapping are in memory.
pub fn is_resident(address: Address, length: usize) -> io::Result<bool> {
    let mut pages = vec![0; length.div_ceil(sysconf(libc::_SC_PAGESIZE)? as usize)];
    // SAFETY: the call stores one byte for each page of the range.
    checked(|| unsafe { libc::mincore(address.pointer(), length, pages.as_mut_ptr()) }.into())?;
    Ok(pages.iter().all(|page| page & 1 != 0))
}
