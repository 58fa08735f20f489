//! `sun.nio.fs`: `UnixNativeDispatcher` and its helpers, which do the work of `Files`. A path is a C string's address.

use std::ffi::{CStr, CString, OsStr};
use std::fs::File;
use std::io;
use std::os::fd::RawFd;
#[cfg(unix)]
use std::os::unix::ffi::OsStrExt;
#[cfg(target_os = "wasi")]
use std::os::wasi::ffi::OsStrExt;
use std::path::PathBuf;

use libc::{AT_FDCWD, AT_REMOVEDIR, AT_SYMLINK_NOFOLLOW};

use super::numbers::{self, at_flags, folder};
use super::{number, unix, unix_exception};
use crate::heap::{Ref, Slot};
use crate::natives::fd;
use crate::natives::table::{Table, native, ok};
use crate::os::call::Status;
use crate::os::{self, accounts, call, descriptors};
use crate::runtime::memory::allocation;
use crate::runtime::threads::waiting;
use crate::runtime::{Arguments, Result, Thread, known};

pub const TABLE: Table = &[
    (
        "sun/nio/fs/UnixNativeDispatcher",
        &[
            native("init", |thread, _| {
                let class = known::library_class(thread, "sun/nio/fs/UnixNativeDispatcher")?;
                let abilities: &[&str] = if os::IS_WASI {
                    // With `openat` the library would duplicate descriptors, which WASI cannot.
                    &["FUTIMES", "FUTIMENS", "LUTIMES"]
                } else {
                    &["OPENAT", "FUTIMES", "FUTIMENS", "LUTIMES", "XATTR", "BIRTHTIME"]
                };
                ok(abilities.iter().filter_map(|name| class.int_constant(&format!("SUPPORTS_{name}"))).sum::<i32>())
            }),
            native("fchmodatNoFollowSupported0", |_, _| ok(false)),
            native("strerror", |thread, args| {
                ok(allocation::new_bytes(thread, os::describe(&numbers::error(thread, args.int(0))).as_bytes())?)
            }),
            native("open0", |thread, args| {
                unix(thread, open(thread, AT_FDCWD, args.c_string(0), args.int(1), args.get(2)))
            }),
            native("openat0", |thread, args| {
                unix(thread, open(thread, folder(args.int(0)), args.c_string(1), args.int(2), args.get(3)))
            }),
            native("dup", |thread, args| {
                unix(thread, descriptors::with_file(args.int(0), File::try_clone).map(descriptors::adopt))
            }),
            native("close0", |thread, args| unix(thread, fd::close(thread, args.int(0)))),
            native("read|read0", |thread, args| unix(thread, call::read(args.int(0), args.address(1), args.size(2)))),
            native("write|write0", |thread, args| {
                unix(thread, call::write(args.int(0), args.address(1), args.size(2)))
            }),
            native("getcwd", |thread, _| path_bytes(thread, std::env::current_dir())),
            native("readlink0", |thread, args| path_bytes(thread, std::fs::read_link(os_path(&args.c_string(0))))),
            native("realpath0", |thread, args| path_bytes(thread, os::files::canonical(os_path(&args.c_string(0))))),
            native("mkdir0", |thread, args| unix(thread, call::mkdir(&args.c_string(0), args.get(1)))),
            native("mknod0", |thread, args| unix(thread, call::mknod(&args.c_string(0), args.get(1), args.get(2)))),
            native("link0", |thread, args| unix(thread, call::link(&args.c_string(0), &args.c_string(1)))),
            native("symlink0", |thread, args| unix(thread, call::symlink(&args.c_string(0), &args.c_string(1)))),
            native("unlink0", |thread, args| unix(thread, call::unlinkat(AT_FDCWD, &args.c_string(0), 0))),
            native("rmdir0", |thread, args| unix(thread, call::unlinkat(AT_FDCWD, &args.c_string(0), AT_REMOVEDIR))),
            native("unlinkat0", |thread, args| {
                unix(thread, call::unlinkat(folder(args.int(0)), &args.c_string(1), at_flags(thread, args.int(2))))
            }),
            native("rename0", |thread, args| {
                unix(thread, call::renameat(AT_FDCWD, &args.c_string(0), AT_FDCWD, &args.c_string(1)))
            }),
            native("renameat0", |thread, args| {
                let [from, to] = [0, 2].map(|index| folder(args.int(index)));
                unix(thread, call::renameat(from, &args.c_string(1), to, &args.c_string(3)))
            }),
            native("opendir0", |thread, args| {
                let folder = call::openat(AT_FDCWD, &args.c_string(0), libc::O_DIRECTORY, 0);
                unix(thread, folder.and_then(call::fdopendir).map(|stream| stream.number()))
            }),
            native("fdopendir", |thread, args| {
                unix(thread, call::fdopendir(args.int(0)).map(|stream| stream.number()))
            }),
            native("readdir|readdir0", |thread, args| {
                let name = call::readdir(args.address(0)).map_err(|error| unix_exception(thread, error))?;
                name.map_or(ok(Ref::NULL), |name| ok(allocation::new_bytes(thread, &name)?))
            }),
            native("closedir", |thread, args| unix(thread, call::closedir(args.address(0)))),
            // Two calls threw in JDK 17, and later return the error's number.
            native("stat0(JLsun/nio/fs/UnixFileAttributes;)V", |thread, args| unix(thread, stat(thread, args, 0))),
            native("stat0(JLsun/nio/fs/UnixFileAttributes;)I", |thread, args| number(thread, stat(thread, args, 0))),
            native("access0(JI)V", |thread, args| unix(thread, call::access(&args.c_string(0), args.int(1)))),
            native("access0(JI)I", |thread, args| number(thread, call::access(&args.c_string(0), args.int(1)))),
            native("exists0", |_, args| ok(call::access(&args.c_string(0), libc::F_OK).is_ok())),
            native("stat1", |_, args| ok(call::status(AT_FDCWD, &args.c_string(0), 0).map_or(0, |status| status.mode))),
            native("lstat0", |thread, args| unix(thread, stat(thread, args, AT_SYMLINK_NOFOLLOW))),
            native("fstat|fstat0", |thread, args| {
                unix(thread, call::status_of_open(args.int(0)).map(|status| store(thread, args.object(1), status)))
            }),
            native("fstatat0", |thread, args| {
                let status = call::status(folder(args.int(0)), &args.c_string(1), at_flags(thread, args.int(2)));
                unix(thread, status.map(|status| store(thread, args.object(3), status)))
            }),
            #[cfg(unix)]
            native("statvfs0", |thread, args| {
                unix(
                    thread,
                    call::statvfs(&args.c_string(0)).map(|disk| {
                        let fields = [
                            ("f_frsize", disk.f_frsize.into()),
                            ("f_blocks", blocks(disk.f_blocks)),
                            ("f_bfree", blocks(disk.f_bfree)),
                            ("f_bavail", blocks(disk.f_bavail)),
                        ];
                        thread.vm.fill(args.object(1), &fields);
                    }),
                )
            }),
            native("chmod0", |thread, args| unix(thread, call::fchmodat(AT_FDCWD, &args.c_string(0), args.get(1), 0))),
            native("fchmod|fchmod0", |thread, args| unix(thread, call::fchmod(args.int(0), args.get(1)))),
            native("fchmodat0", |thread, args| {
                unix(
                    thread,
                    call::fchmodat(folder(args.int(0)), &args.c_string(1), args.get(2), at_flags(thread, args.int(3))),
                )
            }),
            native("chown0", |thread, args| {
                unix(thread, call::fchownat(AT_FDCWD, &args.c_string(0), args.get(1), args.get(2), 0))
            }),
            native("lchown0", |thread, args| {
                unix(thread, call::fchownat(AT_FDCWD, &args.c_string(0), args.get(1), args.get(2), AT_SYMLINK_NOFOLLOW))
            }),
            native("fchown|fchown0", |thread, args| unix(thread, call::fchown(args.int(0), args.get(1), args.get(2)))),
            native("utimes0", |thread, args| {
                unix(thread, call::set_times(AT_FDCWD, Some(&args.c_string(0)), times(args, 1, 1000), 0))
            }),
            native("lutimes0", |thread, args| {
                unix(
                    thread,
                    call::set_times(AT_FDCWD, Some(&args.c_string(0)), times(args, 1, 1000), AT_SYMLINK_NOFOLLOW),
                )
            }),
            native("futimes|futimes0", |thread, args| {
                unix(thread, call::set_times(args.int(0), None, times(args, 1, 1000), 0))
            }),
            native("futimens|futimens0", |thread, args| {
                unix(thread, call::set_times(args.int(0), None, times(args, 1, 1), 0))
            }),
            native("utimensat0", |thread, args| {
                let flags = at_flags(thread, args.int(4));
                unix(thread, call::set_times(folder(args.int(0)), Some(&args.c_string(1)), times(args, 2, 1), flags))
            }),
            native("fgetxattr0", |thread, args| {
                unix(thread, call::fgetxattr(args.int(0), &args.c_string(1), args.address(2), args.size(3)))
            }),
            native("fsetxattr0", |thread, args| {
                unix(thread, call::fsetxattr(args.int(0), &args.c_string(1), args.address(2), args.size(3), 0))
            }),
            native("fremovexattr0", |thread, args| unix(thread, call::fremovexattr(args.int(0), &args.c_string(1)))),
            native("flistxattr", |thread, args| {
                unix(thread, call::flistxattr(args.int(0), args.address(1), args.size(2)))
            }),
            native("getpwuid", |thread, args| account_name(thread, accounts::user_name(args.get(0)))),
            native("getgrgid", |thread, args| account_name(thread, accounts::group_name(args.get(0)))),
            native("getpwnam0", |_, args| ok(accounts::user_id(&args.c_string(0)).map_or(-1, |id| id as i32))),
            native("getgrnam0", |_, args| ok(accounts::group_id(&args.c_string(0)).map_or(-1, |id| id as i32))),
        ],
    ),
    (
        "sun/nio/fs/UnixCopyFile|sun/nio/fs/UnixFileSystem|sun/nio/fs/LinuxNativeDispatcher|sun/nio/fs/BsdFileSystem",
        &[native("transfer|bufferedCopy0|directCopy0", |thread, args| unix(thread, copy(args.int(0), args.int(1))))],
    ),
];

/// Opening a named pipe waits until its other end is opened too.
fn open(thread: &Thread, folder: RawFd, path: CString, flags: i32, mode: libc::mode_t) -> io::Result<RawFd> {
    #[cfg(unix)]
    let is_pipe = call::fstatat(folder, &path, 0).is_ok_and(|it| it.st_mode & libc::S_IFMT == libc::S_IFIFO);
    #[cfg(target_os = "wasi")]
    let is_pipe = false;
    let flags = numbers::open_flags(thread, flags);
    let open = move || call::openat(folder, &path, flags, mode);
    if is_pipe { waiting::off_thread(thread, open) } else { open() }
}

/// macOS counts them in 32 bits.
#[cfg(unix)]
fn blocks(count: impl Into<u64>) -> Slot {
    count.into().into()
}

fn os_path(path: &CStr) -> &OsStr {
    OsStr::from_bytes(path.to_bytes())
}

fn path_bytes(thread: &Thread, path: io::Result<PathBuf>) -> Result<Slot> {
    ok(allocation::new_bytes(thread, path.map_err(|error| unix_exception(thread, error))?.as_os_str().as_bytes())?)
}

fn account_name(thread: &Thread, name: Option<Vec<u8>>) -> Result<Slot> {
    let name = name.ok_or_else(|| unix_exception(thread, io::Error::from_raw_os_error(libc::ENOENT)))?;
    ok(allocation::new_bytes(thread, &name)?)
}

/// Two arguments that count in units of `nanos`.
fn times(args: Arguments, first: usize, nanos: i128) -> [Option<i128>; 2] {
    [first, first + 1].map(|index| Some(i128::from(args.long(index)) * nanos))
}

fn stat(thread: &Thread, args: Arguments, flags: i32) -> io::Result<()> {
    call::status(AT_FDCWD, &args.c_string(0), flags).map(|status| store(thread, args.object(1), status))
}

fn store(thread: &Thread, attributes: Ref, status: Status) {
    // Where the file system keeps no such time, the library's rule is to give that of the last modification.
    let born = status.born.unwrap_or(status.modified);
    thread.vm.fill(
        attributes,
        &[
            ("st_mode", status.mode.into()),
            ("st_ino", status.inode.into()),
            ("st_dev", status.device.into()),
            ("st_rdev", status.special_device.into()),
            ("st_nlink", status.links.into()),
            ("st_uid", status.user.into()),
            ("st_gid", status.group.into()),
            ("st_size", status.size.into()),
            ("st_atime_sec", status.accessed.seconds.into()),
            ("st_atime_nsec", status.accessed.nanos.into()),
            ("st_mtime_sec", status.modified.seconds.into()),
            ("st_mtime_nsec", status.modified.nanos.into()),
            ("st_ctime_sec", status.changed.seconds.into()),
            ("st_ctime_nsec", status.changed.nanos.into()),
            ("st_birthtime_sec", born.seconds.into()),
            ("st_birthtime_nsec", born.nanos.into()),
            ("birthtime_available", true.into()),
        ],
    );
}

/// Returns 0, which `directCopy0` gives for a whole copy.
fn copy(target: RawFd, source: RawFd) -> io::Result<i32> {
    let copy = |mut from: &File| descriptors::with_file(target, |mut to| io::copy(&mut from, &mut to));
    descriptors::with_file(source, copy).map(|_| 0)
}
