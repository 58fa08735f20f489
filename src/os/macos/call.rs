//! The system calls that differ on macOS.

use std::ffi::{CStr, c_char, c_int};
use std::io;
use std::os::fd::RawFd;
use std::ptr;

pub(in crate::os) use libc::__error as errno_location;
pub use libc::{ENOATTR as NO_SUCH_ATTRIBUTE, TCP_KEEPALIVE as TCP_KEEPIDLE};

use crate::os::call::{Mount, Status, Time, fstatat, timespec};
use crate::os::memory::Address;
use crate::os::unix::{checked, filled};

// These four take options too, and two of them a position, which is for resource forks: `sys/xattr.h`.

pub fn fgetxattr(file: RawFd, name: &CStr, value: Address, length: usize) -> io::Result<i64> {
    // SAFETY: the name is a borrowed string, and the class library vouches for the range.
    checked(|| unsafe { libc::fgetxattr(file, name.as_ptr(), value.pointer(), length, 0, 0) } as i64)
}

pub fn fsetxattr(file: RawFd, name: &CStr, value: Address, length: usize, flags: c_int) -> io::Result<i64> {
    // SAFETY: as above.
    checked(|| unsafe { libc::fsetxattr(file, name.as_ptr(), value.pointer(), length, 0, flags) }.into())
}

pub fn fremovexattr(file: RawFd, name: &CStr) -> io::Result<i64> {
    // SAFETY: the name is a borrowed string.
    checked(|| unsafe { libc::fremovexattr(file, name.as_ptr(), 0) }.into())
}

pub fn flistxattr(file: RawFd, list: Address, length: usize) -> io::Result<i64> {
    // SAFETY: the class library vouches for the range.
    checked(|| unsafe { libc::flistxattr(file, list.pointer(), length, 0) } as i64)
}

pub(in crate::os) fn status_in_folder(folder: RawFd, path: &CStr, flags: c_int) -> io::Result<Status> {
    let found = fstatat(folder, path, flags)?;
    Ok(Status {
        mode: found.st_mode.into(),
        inode: found.st_ino,
        device: found.st_dev as u64,
        special_device: found.st_rdev as u64,
        links: found.st_nlink.into(),
        user: found.st_uid,
        group: found.st_gid,
        size: found.st_size as u64,
        accessed: Time { seconds: found.st_atime, nanos: found.st_atime_nsec },
        modified: Time { seconds: found.st_mtime, nanos: found.st_mtime_nsec },
        changed: Time { seconds: found.st_ctime, nanos: found.st_ctime_nsec },
        born: Some(Time { seconds: found.st_birthtime, nanos: found.st_birthtime_nsec }),
    })
}

/// Of `path`, or else of `file`: setattrlist(2).
pub fn set_birth_time(file: RawFd, path: Option<&CStr>, nanos: i128, flags: c_int) -> io::Result<i64> {
    let mut which = libc::attrlist {
        bitmapcount: libc::ATTR_BIT_MAP_COUNT,
        reserved: 0,
        commonattr: libc::ATTR_CMN_CRTIME,
        volattr: 0,
        dirattr: 0,
        fileattr: 0,
        forkattr: 0,
    };
    let mut time = timespec(nanos);
    let length = size_of_val(&time);
    let which = (&raw mut which).cast();
    let time = (&raw mut time).cast();
    let options = if flags & libc::AT_SYMLINK_NOFOLLOW == 0 { 0 } else { libc::FSOPT_NOFOLLOW };
    // SAFETY: the pointers are to a borrowed string, to a live list, and to the one value that the list names.
    let set = || unsafe {
        match path {
            Some(path) => libc::setattrlist(path.as_ptr(), which, time, length, options),
            None => libc::fsetattrlist(file, which, time, length, options),
        }
    };
    checked(|| set().into())
}

/// getfsstat(2), which without a buffer only counts.
pub fn mounts() -> io::Result<Vec<Mount>> {
    // SAFETY: all zeros is a valid `statfs`, and the buffer comes with its size in bytes.
    let systems = unsafe {
        let count = checked(|| libc::getfsstat(ptr::null_mut(), 0, libc::MNT_NOWAIT).into())?;
        let mut systems = vec![std::mem::zeroed::<libc::statfs>(); count as usize];
        let bytes = size_of_val(&systems[..]) as c_int;
        let count = checked(|| libc::getfsstat(systems.as_mut_ptr(), bytes, libc::MNT_NOWAIT).into())?;
        systems.truncate(count as usize);
        systems
    };
    let describe = |system: &libc::statfs| Mount {
        name: text(&system.f_mntfromname),
        folder: text(&system.f_mntonname),
        kind: text(&system.f_fstypename),
        options: if system.f_flags & libc::MNT_RDONLY as u32 == 0 { Vec::new() } else { b"ro".into() },
    };
    Ok(systems.iter().map(describe).collect())
}

/// Where the file system is mounted that holds a path: statfs(2).
pub fn mount_point(path: &CStr) -> io::Result<Vec<u8>> {
    // SAFETY: a `statfs` is plain numbers.
    let system = unsafe { filled(|system| libc::statfs(path.as_ptr(), system)) }?;
    Ok(text(&system.f_mntonname))
}

fn text(field: &[c_char]) -> Vec<u8> {
    field.iter().take_while(|&&byte| byte != 0).map(|&byte| byte as u8).collect()
}

/// The user and the group at the other end of a Unix-domain socket: getpeereid(3).
pub fn peer(socket: RawFd) -> io::Result<(u32, u32)> {
    let mut user = 0;
    let mut group = 0;
    // SAFETY: the pointers are to live numbers.
    checked(|| unsafe { libc::getpeereid(socket, &mut user, &mut group) }.into())?;
    Ok((user, group))
}

/// disconnectx(2).
pub fn disconnect(socket: RawFd) -> io::Result<()> {
    // SAFETY: the call takes numbers.
    checked(|| unsafe { libc::disconnectx(socket, libc::SAE_ASSOCID_ANY, libc::SAE_CONNID_ANY) }.into()).map(drop)
}
