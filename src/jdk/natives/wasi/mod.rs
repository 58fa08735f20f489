//! What a JDK for Linux gets in a browser, besides the files of `unix`: mostly an exception that says what is missing.

pub mod numbers;

use std::io;

use crate::heap::Slot;
use crate::natives::class::optional_string;
use crate::natives::fd;
use crate::natives::net::checked;
use crate::natives::table::{Table, native, nothing_to_do, ok, replace};
use crate::os;
use crate::runtime::{Result, Thread};

pub const TABLES: &[Table] = &[TABLE];

const TABLE: Table = &[
    (
        "java/lang/ProcessImpl",
        &[native("init", nothing_to_do), native("forkAndExec", |thread, _| refuse(thread, "processes"))],
    ),
    (
        "java/util/TimeZone",
        &[native("getSystemTimeZoneID", |thread, _| ok(optional_string(thread, std::env::var("TZ").ok().as_deref())?))],
    ),
    ("jdk/internal/misc/VM", &[native("getuid|geteuid|getgid|getegid", |_, _| ok(0_i64))]),
    ("jdk/internal/platform/CgroupMetrics", &[native("isUseContainerSupport", |_, _| ok(false))]),
    (
        "sun/nio/ch/EPoll",
        &[
            // Its initializer asks for the form of Linux's `epoll_event`.
            native("eventSize", |_, _| ok(16)),
            native("eventsOffset", |_, _| ok(0)),
            native("dataOffset", |_, _| ok(8)),
            native("create", |thread, _| refuse(thread, "selectors")),
        ],
    ),
    (
        "sun/nio/ch/IOUtil",
        &[native("makePipe", |thread, _| refuse(thread, "pipes")), native("fdLimit", |_, _| ok(i32::MAX))],
    ),
    (
        "sun/nio/ch/UnixDomainSockets",
        &[native("init", |_, _| ok(true)), native("socket0", |thread, _| checked(thread, Err(os::lacks("sockets"))))],
    ),
    (
        "jdk/net/LinuxSocketOptions",
        &[native("keepAliveOptionsSupported0|quickAckSupported0|incomingNapiIdSupported0", |_, _| ok(false))],
    ),
    ("sun/nio/fs/LinuxNativeDispatcher", &[native("init|posix_fadvise", nothing_to_do)]),
    (
        "sun/nio/fs/LinuxFileSystem",
        &[
            replace("newWatchService", |thread, _| refuse(thread, "watch services")),
            // Nothing is mounted, so there is no `FileStore`.
            replace("getMountEntries(Ljava/lang/String;)", |thread, _| {
                ok(thread.construct("java/util/ArrayList", "()V", &[])?)
            }),
        ],
    ),
];

fn refuse(thread: &Thread, what: &str) -> Result<Slot> {
    fd::io_result(thread, io::Result::<()>::Err(os::lacks(what)))
}
