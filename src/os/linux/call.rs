//! The system calls that differ on Linux, or that only it has.

use std::ffi::{CStr, OsStr, c_int};
use std::fs::{self, File};
use std::io;
use std::os::fd::RawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

pub(in crate::os) use libc::__errno_location as errno_location;
pub use libc::{ENODATA as NO_SUCH_ATTRIBUTE, TCP_KEEPIDLE};

use crate::os::call::{Mount, Status, calls, close, openat};
use crate::os::descriptors;
use crate::os::memory::Address;
use crate::os::unix::{checked, filled};

calls! {
    fgetxattr(file: RawFd, name: &CStr, value: Address, length: usize);
    fsetxattr(file: RawFd, name: &CStr, value: Address, length: usize, flags: c_int);
    fremovexattr(file: RawFd, name: &CStr);
    flistxattr(file: RawFd, list: Address, length: usize);

    inotify_init1(flags: c_int);
    inotify_add_watch(watcher: RawFd, path: &CStr, events: u32);
    inotify_rm_watch(watcher: RawFd, watch: c_int);

    eventfd(count: u32, flags: c_int);
    epoll_create1(flags: c_int);
    epoll_wait(poller: RawFd, events: Address, count: c_int, timeout: c_int);
}

pub fn epoll_ctl(poller: RawFd, operation: c_int, file: RawFd, events: u32) -> io::Result<i64> {
    let mut event = libc::epoll_event { events, u64: file as u64 };
    // SAFETY: the pointer is to a live event.
    checked(|| unsafe { libc::epoll_ctl(poller, operation, file, &mut event) }.into())
}

pub(in crate::os) fn status_in_folder(folder: RawFd, path: &CStr, flags: c_int) -> io::Result<Status> {
    let of_link = if flags & libc::AT_SYMLINK_NOFOLLOW == 0 { 0 } else { libc::O_NOFOLLOW };
    let file = openat(folder, path, libc::O_PATH | of_link, 0)?;
    let found = descriptors::with_file(file, File::metadata);
    close(file)?;
    found.map(Status::from)
}

/// Linux has no way to do this. Java lets a time that cannot be set stay as it is.
pub fn set_birth_time(_file: RawFd, _path: Option<&CStr>, _nanos: i128, _flags: c_int) -> io::Result<i64> {
    Ok(0)
}

pub fn mounts() -> io::Result<Vec<Mount>> {
    mounts_in(Path::new("/proc/mounts"))
}

/// Reads a table in the form of fstab(5).
pub fn mounts_in(table: &Path) -> io::Result<Vec<Mount>> {
    let parse = |line: &str| {
        let mut fields = line.split(' ').map(|field| field.replace("\\040", " ").into_bytes());
        Some(Mount { name: fields.next()?, folder: fields.next()?, kind: fields.next()?, options: fields.next()? })
    };
    Ok(String::from_utf8_lossy(&fs::read(table)?).lines().filter_map(parse).collect())
}

/// Where the file system is mounted that holds a path without links.
pub fn mount_point(path: &CStr) -> io::Result<Vec<u8>> {
    let path = Path::new(OsStr::from_bytes(path.to_bytes()));
    let folders = mounts()?.into_iter().map(|mount| mount.folder);
    let around = folders.filter(|folder| path.starts_with(OsStr::from_bytes(folder)));
    around.max_by_key(Vec::len).ok_or(io::Error::from_raw_os_error(libc::ENOENT))
}

/// The user and the group at the other end of a Unix-domain socket.
pub fn peer(socket: RawFd) -> io::Result<(u32, u32)> {
    let mut length = size_of::<libc::ucred>() as u32;
    // SAFETY: any numbers are a valid `ucred`, and the call writes no more than `length` bytes.
    let peer = unsafe {
        filled(|it: *mut libc::ucred| {
            libc::getsockopt(socket, libc::SOL_SOCKET, libc::SO_PEERCRED, it.cast(), &mut length)
        })
    }?;
    Ok((peer.uid, peer.gid))
}

pub fn disconnect(socket: RawFd) -> io::Result<()> {
    // SAFETY: all zeros is the address of no family, and the pointer is to a live one of that size.
    unsafe {
        let nowhere: libc::sockaddr = std::mem::zeroed();
        checked(|| libc::connect(socket, &nowhere, size_of_val(&nowhere) as u32).into()).map(drop)
    }
}
