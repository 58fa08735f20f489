//! A JDK has its system's constants compiled in. These functions translate those of a Mac's JDK to the host's, and back.
//!
//! Each table pairs the Mac's number, from the JDK's `UnixConstants` and `SocketOptionRegistry`, with the host's.

use std::io;

use libc::{IPPROTO_IP, SOL_SOCKET};

use crate::os::{self, call};
use crate::runtime::Thread;

type Pairs = &'static [(i32, i32)];

const OPEN_FLAGS: Pairs = &[
    (0x1, libc::O_WRONLY),
    (0x2, libc::O_RDWR),
    (0x8, libc::O_APPEND),
    (0x80, libc::O_SYNC),
    (0x100, libc::O_NOFOLLOW),
    (0x200, libc::O_CREAT),
    (0x400, libc::O_TRUNC),
    (0x800, libc::O_EXCL),
    (0x40_0000, libc::O_DSYNC),
];
const AT_FLAGS: Pairs = &[(0x20, libc::AT_SYMLINK_NOFOLLOW), (0x80, libc::AT_REMOVEDIR)];

/// The others that a file can cause are below 35, where the systems agree.
const ERRORS: Pairs = &[
    (11, libc::EDEADLK),
    (35, libc::EAGAIN),
    (45, libc::ENOTSUP),
    (62, libc::ELOOP),
    (63, libc::ENAMETOOLONG),
    (66, libc::ENOTEMPTY),
    (69, libc::EDQUOT),
    (78, libc::ENOSYS),
    (93, call::NO_SUCH_ATTRIBUTE),
];

const SOCKET_LEVEL: i32 = 0xFFFF;
const SOCKET_OPTIONS: Pairs = &[
    (0x4, libc::SO_REUSEADDR),
    (0x8, libc::SO_KEEPALIVE),
    (0x20, libc::SO_BROADCAST),
    (0x80, libc::SO_LINGER),
    (0x100, libc::SO_OOBINLINE),
    (0x200, libc::SO_REUSEPORT),
    (0x1001, libc::SO_SNDBUF),
    (0x1002, libc::SO_RCVBUF),
];
const IP_OPTIONS: Pairs =
    &[(3, libc::IP_TOS), (9, libc::IP_MULTICAST_IF), (10, libc::IP_MULTICAST_TTL), (11, libc::IP_MULTICAST_LOOP)];

// Compiling for a Mac proves the tables: there the two numbers of each pair are the same.
#[cfg(target_os = "macos")]
const _: () = {
    let mut tables: &[Pairs] =
        &[OPEN_FLAGS, AT_FLAGS, ERRORS, &[(SOCKET_LEVEL, SOL_SOCKET)], SOCKET_OPTIONS, IP_OPTIONS];
    while let [table, other_tables @ ..] = tables {
        let mut pairs = *table;
        while let [(of_mac, of_host), other_pairs @ ..] = pairs {
            assert!(*of_mac == *of_host);
            pairs = other_pairs;
        }
        tables = other_tables;
    }
};

/// Whether the JDK is for another system than the host.
fn is_foreign(thread: &Thread) -> bool {
    !os::IS_MACOS && thread.vm.library.has_class(os::MAC_JDK_MARK)
}

fn host_flags(thread: &Thread, table: Pairs, flags: i32) -> i32 {
    if !is_foreign(thread) {
        return flags;
    }
    let mut translated = 0;
    for &(of_mac, of_host) in table {
        if flags & of_mac != 0 {
            translated |= of_host;
        }
    }
    translated
}

fn host_number(table: Pairs, number: i32) -> i32 {
    let pair = table.iter().find(|&&(of_mac, _)| of_mac == number);
    pair.map_or(number, |&(_, of_host)| of_host)
}

pub fn open_flags(thread: &Thread, flags: i32) -> i32 {
    host_flags(thread, OPEN_FLAGS, flags)
}

/// The flags of calls such as `unlinkat`.
pub fn at_flags(thread: &Thread, flags: i32) -> i32 {
    host_flags(thread, AT_FLAGS, flags)
}

/// The folder of such a call. Each system has a negative number for the current one.
pub fn folder(descriptor: i32) -> i32 {
    if descriptor < -1 { libc::AT_FDCWD } else { descriptor }
}

/// The host's numbers for an option's level and name.
pub fn socket_option(thread: &Thread, level: i32, name: i32) -> (i32, i32) {
    match level {
        SOCKET_LEVEL if is_foreign(thread) => (SOL_SOCKET, host_number(SOCKET_OPTIONS, name)),
        IPPROTO_IP if is_foreign(thread) => (IPPROTO_IP, host_number(IP_OPTIONS, name)),
        _ => (level, name),
    }
}

/// The error that the JDK means by a number.
pub fn error(thread: &Thread, number: i32) -> io::Error {
    io::Error::from_raw_os_error(if is_foreign(thread) { host_number(ERRORS, number) } else { number })
}

/// The JDK's number for an error.
pub fn of_error(thread: &Thread, error: &io::Error) -> i32 {
    let number = error.raw_os_error().unwrap_or(libc::EINVAL);
    match ERRORS.iter().find(|&&(_, of_host)| of_host == number) {
        Some(&(of_mac, _)) if is_foreign(thread) => of_mac,
        _ => number,
    }
}
