//! `sun.nio.fs`: `UnixNativeDispatcher` and its helpers, which do the work of `Files`. A path is a C string's address.

use std::ffi::{CStr, CString, OsStr};
use std::fs::{File, Metadata};
use std::io;
use std::mem::offset_of;
use std::os::fd::{IntoRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use libc::{AT_FDCWD, AT_REMOVEDIR, AT_SYMLINK_NOFOLLOW, inotify_event};

use super::{error_number, number};
use crate::classfile::Kind;
use crate::heap::{Ref, Slot};
use crate::natives::fd;
use crate::natives::table::{Table, native, nothing_to_do, ok, replace};
use crate::os::linux::{accounts, call};
use crate::os::{self, Interest, descriptors};
use crate::runtime::memory::{allocation, strings};
use crate::runtime::threads::waiting;
use crate::runtime::{Arguments, Result, Thread, Throw, known};

impl Arguments<'_> {
    /// The string at an address.
    fn c_string(self, index: usize) -> CString {
        CString::new(self.address(index).c_string()).unwrap_or_default()
    }
}

pub const TABLE: Table = &[
    (
        "sun/nio/fs/UnixNativeDispatcher",
        &[
            native("init", |thread, _| {
                let class = known::library_class(thread, "sun/nio/fs/UnixNativeDispatcher")?;
                let abilities = ["OPENAT", "FUTIMES", "FUTIMENS", "LUTIMES", "XATTR", "BIRTHTIME"];
                ok(abilities.iter().filter_map(|name| class.int_constant(&format!("SUPPORTS_{name}"))).sum::<i32>())
            }),
            native("fchmodatNoFollowSupported0", |_, _| ok(false)),
            native("strerror", |thread, args| {
                ok(allocation::new_bytes(thread, os::describe(&io::Error::from_raw_os_error(args.int(0))).as_bytes())?)
            }),
            native("open0", |thread, args| {
                unix(thread, open(thread, AT_FDCWD, args.c_string(0), args.int(1), args.get(2)))
            }),
            native("openat0", |thread, args| {
                unix(thread, open(thread, args.int(0), args.c_string(1), args.int(2), args.get(3)))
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
            native("realpath0", |thread, args| path_bytes(thread, std::fs::canonicalize(os_path(&args.c_string(0))))),
            native("mkdir0", |thread, args| unix(thread, call::mkdir(&args.c_string(0), args.get(1)))),
            native("mknod0", |thread, args| unix(thread, call::mknod(&args.c_string(0), args.get(1), args.get(2)))),
            native("link0", |thread, args| unix(thread, call::link(&args.c_string(0), &args.c_string(1)))),
            native("symlink0", |thread, args| unix(thread, call::symlink(&args.c_string(0), &args.c_string(1)))),
            native("unlink0", |thread, args| unix(thread, call::unlinkat(AT_FDCWD, &args.c_string(0), 0))),
            native("rmdir0", |thread, args| unix(thread, call::unlinkat(AT_FDCWD, &args.c_string(0), AT_REMOVEDIR))),
            native("unlinkat0", |thread, args| {
                unix(thread, call::unlinkat(args.int(0), &args.c_string(1), args.int(2)))
            }),
            native("rename0", |thread, args| {
                unix(thread, call::renameat(AT_FDCWD, &args.c_string(0), AT_FDCWD, &args.c_string(1)))
            }),
            native("renameat0", |thread, args| {
                unix(thread, call::renameat(args.int(0), &args.c_string(1), args.int(2), &args.c_string(3)))
            }),
            native("opendir0", |thread, args| {
                let folder = call::openat(AT_FDCWD, &args.c_string(0), libc::O_DIRECTORY, 0);
                unix(thread, folder.and_then(call::fdopendir).map(|stream| stream.number()))
            }),
            native("fdopendir", |thread, args| {
                unix(thread, call::fdopendir(args.int(0)).map(|stream| stream.number()))
            }),
            native("readdir|readdir0", |thread, args| {
                let name =
                    call::readdir(args.address(0)).map_err(|error| unix_exception(thread, error_number(&error)))?;
                name.map_or(ok(Ref::NULL), |name| ok(allocation::new_bytes(thread, &name)?))
            }),
            native("closedir", |thread, args| unix(thread, call::closedir(args.address(0)))),
            // Two calls threw in JDK 17, and later return the error's number.
            native("stat0(JLsun/nio/fs/UnixFileAttributes;)V", |thread, args| unix(thread, stat(thread, args, 0))),
            native("stat0(JLsun/nio/fs/UnixFileAttributes;)I", |thread, args| number(stat(thread, args, 0))),
            native("access0(JI)V", |thread, args| unix(thread, call::access(&args.c_string(0), args.int(1)))),
            native("access0(JI)I", |_, args| number(call::access(&args.c_string(0), args.int(1)))),
            native("exists0", |_, args| ok(call::access(&args.c_string(0), libc::F_OK).is_ok())),
            native("stat1", |_, args| {
                ok(call::fstatat(AT_FDCWD, &args.c_string(0), 0).map_or(0, |status| status.st_mode))
            }),
            native("lstat0", |thread, args| unix(thread, stat(thread, args, AT_SYMLINK_NOFOLLOW))),
            native("fstat|fstat0", |thread, args| {
                unix(
                    thread,
                    descriptors::with_file(args.int(0), File::metadata).map(|it| store(thread, args.object(1), it)),
                )
            }),
            native("fstatat0", |thread, args| {
                unix(
                    thread,
                    call::metadata(args.int(0), &args.c_string(1), args.int(2) & AT_SYMLINK_NOFOLLOW == 0)
                        .map(|it| store(thread, args.object(3), it)),
                )
            }),
            native("statvfs0", |thread, args| {
                unix(
                    thread,
                    call::statvfs(&args.c_string(0)).map(|disk| {
                        let fields = [
                            ("f_frsize", disk.f_frsize),
                            ("f_blocks", disk.f_blocks),
                            ("f_bfree", disk.f_bfree),
                            ("f_bavail", disk.f_bavail),
                        ];
                        thread.vm.fill(args.object(1), &fields.map(|(name, value)| (name, value.into())));
                    }),
                )
            }),
            native("chmod0", |thread, args| unix(thread, call::fchmodat(AT_FDCWD, &args.c_string(0), args.get(1), 0))),
            native("fchmod|fchmod0", |thread, args| unix(thread, call::fchmod(args.int(0), args.get(1)))),
            native("fchmodat0", |thread, args| {
                unix(thread, call::fchmodat(args.int(0), &args.c_string(1), args.get(2), args.int(3)))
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
                unix(thread, call::set_times(args.int(0), Some(&args.c_string(1)), times(args, 2, 1), args.int(4)))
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
        "sun/nio/fs/UnixCopyFile|sun/nio/fs/UnixFileSystem|sun/nio/fs/LinuxNativeDispatcher",
        &[native("transfer|bufferedCopy0|directCopy0", |thread, args| unix(thread, copy(args.int(0), args.int(1))))],
    ),
    ("sun/nio/fs/LinuxNativeDispatcher", &[native("init|posix_fadvise", nothing_to_do)]),
    // The JDK's own reads the mount table through C's `FILE`.
    ("sun/nio/fs/LinuxFileSystem", &[replace("getMountEntries(Ljava/lang/String;)", mount_entries)]),
    (
        "sun/nio/fs/LinuxWatchService",
        &[
            native("eventSize", |_, _| ok(size_of::<inotify_event>() as u32)),
            native("eventOffsets", |thread, _| {
                let fields = [
                    offset_of!(inotify_event, wd),
                    offset_of!(inotify_event, mask),
                    offset_of!(inotify_event, cookie),
                    offset_of!(inotify_event, len),
                    size_of::<inotify_event>(),
                ];
                ok(allocation::new_primitives(thread, Kind::Int, &fields.map(|offset| offset as u32))?)
            }),
            native("inotifyInit", |thread, _| unix(thread, call::inotify_init1(libc::IN_CLOEXEC))),
            native("inotifyAddWatch", |thread, args| {
                unix(thread, call::inotify_add_watch(args.int(0), &args.c_string(1), args.get(2)))
            }),
            native("inotifyRmWatch", |thread, args| unix(thread, call::inotify_rm_watch(args.int(0), args.int(1)))),
            native("configureBlocking", |thread, args| {
                unix(thread, descriptors::set_blocking(args.int(0), args.get(1)))
            }),
            native("socketpair", |thread, args| {
                unix(
                    thread,
                    UnixStream::pair().map(|(one, other)| {
                        thread.vm.heap.write(args.object(0), 0, &[one.into_raw_fd(), other.into_raw_fd()]);
                    }),
                )
            }),
            native("poll", |thread, args| unix(thread, await_either(thread, [args.int(0), args.int(1)]))),
        ],
    ),
];

fn unix_exception(thread: &Thread, number: i32) -> Throw {
    thread.construct("sun/nio/fs/UnixException", "(I)V", &[number.into()]).map_or_else(|other| other, Throw)
}

fn unix(thread: &Thread, result: io::Result<impl Into<Slot>>) -> Result<Slot> {
    result.map(Into::into).map_err(|error| unix_exception(thread, error_number(&error)))
}

/// Opening a named pipe waits until its other end is opened too.
fn open(thread: &Thread, folder: RawFd, path: CString, flags: i32, mode: libc::mode_t) -> io::Result<RawFd> {
    let is_pipe = call::fstatat(folder, &path, 0).is_ok_and(|it| it.st_mode & libc::S_IFMT == libc::S_IFIFO);
    let open = move || call::openat(folder, &path, flags, mode);
    if is_pipe { waiting::off_thread(thread, open) } else { open() }
}

fn os_path(path: &CStr) -> &OsStr {
    OsStr::from_bytes(path.to_bytes())
}

fn path_bytes(thread: &Thread, path: io::Result<PathBuf>) -> Result<Slot> {
    ok(allocation::new_bytes(
        thread,
        path.map_err(|error| unix_exception(thread, error_number(&error)))?.as_os_str().as_bytes(),
    )?)
}

fn account_name(thread: &Thread, name: Option<Vec<u8>>) -> Result<Slot> {
    ok(allocation::new_bytes(thread, &name.ok_or_else(|| unix_exception(thread, libc::ENOENT))?)?)
}

/// Two arguments that count in units of `nanos`.
fn times(args: Arguments, first: usize, nanos: i128) -> [i128; 2] {
    [first, first + 1].map(|index| i128::from(args.long(index)) * nanos)
}

fn stat(thread: &Thread, args: Arguments, flags: i32) -> io::Result<()> {
    call::metadata(AT_FDCWD, &args.c_string(0), flags & AT_SYMLINK_NOFOLLOW == 0)
        .map(|status| store(thread, args.object(1), status))
}

fn store(thread: &Thread, attributes: Ref, status: Metadata) {
    // Where the file system keeps no such time, the library's rule is to give that of the last modification.
    let (born_seconds, born_nanos) = match status.created().map(|time| time.duration_since(UNIX_EPOCH)) {
        Ok(Ok(age)) => (age.as_secs() as i64, i64::from(age.subsec_nanos())),
        _ => (status.mtime(), status.mtime_nsec()),
    };
    thread.vm.fill(
        attributes,
        &[
            ("st_mode", status.mode().into()),
            ("st_ino", status.ino().into()),
            ("st_dev", status.dev().into()),
            ("st_rdev", status.rdev().into()),
            ("st_nlink", status.nlink().into()),
            ("st_uid", status.uid().into()),
            ("st_gid", status.gid().into()),
            ("st_size", status.size().into()),
            ("st_atime_sec", status.atime().into()),
            ("st_atime_nsec", status.atime_nsec().into()),
            ("st_mtime_sec", status.mtime().into()),
            ("st_mtime_nsec", status.mtime_nsec().into()),
            ("st_ctime_sec", status.ctime().into()),
            ("st_ctime_nsec", status.ctime_nsec().into()),
            ("st_birthtime_sec", born_seconds.into()),
            ("st_birthtime_nsec", born_nanos.into()),
            ("birthtime_available", true.into()),
        ],
    );
}

/// Returns 0, which `directCopy0` gives for a whole copy.
fn copy(target: RawFd, source: RawFd) -> io::Result<i32> {
    let copy = |mut from: &File| descriptors::with_file(target, |mut to| io::copy(&mut from, &mut to));
    descriptors::with_file(source, copy).map(|_| 0)
}

/// A thread waits for one descriptor, so a poller stands for both. Returns how many are ready.
fn await_either(thread: &Thread, descriptors: [RawFd; 2]) -> io::Result<i32> {
    let poller = call::epoll_create1(libc::EPOLL_CLOEXEC)? as RawFd;
    let watch = |&descriptor| call::epoll_ctl(poller, libc::EPOLL_CTL_ADD, descriptor, libc::EPOLLIN as u32).map(drop);
    let waited =
        descriptors.iter().try_for_each(watch).map(|()| fd::becomes_ready(thread, poller, Interest::Read, None));
    call::close(poller)?;
    waited?;
    let is_ready =
        |&descriptor: &RawFd| fd::becomes_ready(thread, descriptor, Interest::Read, Some(Default::default()));
    Ok(descriptors.into_iter().filter(is_ready).count() as i32)
}

fn mount_entries(thread: &Thread, args: Arguments) -> Result<Slot> {
    let entries = thread.construct("java/util/ArrayList", "()V", &[])?;
    let table = String::from_utf8_lossy(&std::fs::read(strings::text_of(thread, args.object(1))?).unwrap_or_default())
        .into_owned();
    for line in table.lines() {
        let entry = allocation::new_filled(thread, "sun/nio/fs/UnixMountEntry", &[])?;
        for (field, text) in ["name", "dir", "fstype", "opts"].into_iter().zip(line.split(' ')) {
            thread.vm.set_field(entry, field, allocation::new_bytes(thread, text.replace("\\040", " ").as_bytes())?);
        }
        thread.call_virtual("add", "(Ljava/lang/Object;)Z", &[entries.into(), entry.into()])?;
    }
    ok(entries)
}
