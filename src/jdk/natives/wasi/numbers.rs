//! A Linux JDK has its system's constants compiled in. These functions translate them to WASI's, and back.
//!
//! Each table pairs Linux's number, which is the same on x86-64 and AArch64, with WASI's.

use std::io;

use crate::runtime::Thread;

const OPEN_FLAGS: [(i32, i32); 6] = [
    (0o1, libc::O_WRONLY),
    (0o2, libc::O_RDWR),
    (0o100, libc::O_CREAT),
    (0o200, libc::O_EXCL),
    (0o1000, libc::O_TRUNC),
    (0o2000, libc::O_APPEND),
];
const AT_REMOVEDIR: i32 = 0x200;

const EINVAL: i32 = 22;
const ERRORS: [(i32, i32); 13] = [
    (1, libc::EPERM),
    (2, libc::ENOENT),
    (9, libc::EBADF),
    (12, libc::ENOMEM),
    (13, libc::EACCES),
    (17, libc::EEXIST),
    (20, libc::ENOTDIR),
    (21, libc::EISDIR),
    (EINVAL, libc::EINVAL),
    (28, libc::ENOSPC),
    (36, libc::ENAMETOOLONG),
    (39, libc::ENOTEMPTY),
    (95, libc::ENOTSUP),
];

pub fn open_flags(_: &Thread, flags: i32) -> i32 {
    let given = OPEN_FLAGS.iter().filter(|&&(of_linux, _)| flags & of_linux != 0);
    given.fold(0, |all, &(_, of_wasi)| all | of_wasi)
}

/// The flags of calls such as `unlinkat`. The one about symbolic links makes no difference here.
pub fn at_flags(_: &Thread, flags: i32) -> i32 {
    if flags & AT_REMOVEDIR == 0 { 0 } else { libc::AT_REMOVEDIR }
}

/// The folder of such a call. Each system has a negative number for the current one.
pub fn folder(descriptor: i32) -> i32 {
    if descriptor < -1 { libc::AT_FDCWD } else { descriptor }
}

/// No socket exists that could be given the option.
pub fn socket_option(_: &Thread, level: i32, name: i32) -> (i32, i32) {
    (level, name)
}

/// The error that the JDK means by a number.
pub fn error(_: &Thread, number: i32) -> io::Error {
    let pair = ERRORS.iter().find(|&&(of_linux, _)| of_linux == number);
    io::Error::from_raw_os_error(pair.map_or(libc::EINVAL, |&(_, of_wasi)| of_wasi))
}

/// The JDK's number for an error.
pub fn of_error(_: &Thread, error: &io::Error) -> i32 {
    let pair = ERRORS.iter().find(|&&(_, of_wasi)| Some(of_wasi) == error.raw_os_error());
    pair.map_or(EINVAL, |&(of_linux, _)| of_linux)
}
