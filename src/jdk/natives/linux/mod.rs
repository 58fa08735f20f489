//! What only a JDK for Linux has: `epoll`, `inotify`, and its table of mounts.

use std::io;
use std::mem::offset_of;
use std::os::fd::{IntoRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::path::Path;

use libc::{epoll_event, inotify_event};

use super::unix::channels::tcp_option;
use super::unix::{mount_entries, number, unix};
use crate::classfile::Kind;
use crate::natives::fd::{self, timeout};
use crate::natives::table::{Table, native, nothing_to_do, ok, replace};
use crate::os::{Interest, Watch, call, descriptors};
use crate::runtime::memory::{allocation, strings};
use crate::runtime::threads::waiting;
use crate::runtime::{Arguments, Thread};

pub const TABLES: &[Table] = &[TABLE];

const TABLE: Table = &[
    (
        "sun/nio/ch/EPoll",
        &[
            native("eventSize", |_, _| ok(size_of::<epoll_event>() as u32)),
            native("eventsOffset", |_, _| ok(offset_of!(epoll_event, events) as u32)),
            native("dataOffset", |_, _| ok(offset_of!(epoll_event, u64) as u32)),
            native("create", |thread, _| fd::io_result(thread, call::epoll_create1(libc::EPOLL_CLOEXEC))),
            native("ctl", |thread, args| {
                number(thread, call::epoll_ctl(args.int(0), args.int(1), args.int(2), args.get(3)))
            }),
            native("wait(IJII)", |thread, args| fd::io_result(thread, await_events(thread, args))),
        ],
    ),
    (
        "sun/nio/ch/EventFD",
        &[
            native("eventfd0", |thread, _| fd::io_result(thread, call::eventfd(0, libc::EFD_CLOEXEC))),
            native("set0", |thread, args| {
                fd::io_result(thread, descriptors::write(args.int(0), &1_u64.to_ne_bytes()).map(|count| count as u32))
            }),
        ],
    ),
    (
        "jdk/net/LinuxSocketOptions",
        &[
            native("quickAckSupported0", |_, _| ok(true)),
            native("incomingNapiIdSupported0", |_, _| ok(false)),
            native("getQuickAck0|setQuickAck0", |thread, args| tcp_option(thread, args, libc::TCP_QUICKACK)),
        ],
    ),
    // The VM reads a container's memory limit itself.
    ("jdk/internal/platform/CgroupMetrics", &[native("isUseContainerSupport", |_, _| ok(false))]),
    ("sun/nio/fs/LinuxNativeDispatcher", &[native("init|posix_fadvise", nothing_to_do)]),
    // The JDK's own reads the mount table through C's `FILE`.
    (
        "sun/nio/fs/LinuxFileSystem",
        &[replace("getMountEntries(Ljava/lang/String;)", |thread, args| {
            let table = strings::text_of(thread, args.object(1))?;
            mount_entries(thread, call::mounts_in(Path::new(&table)))
        })],
    ),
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

/// The arguments are a poller, where its events go, how many fit there, and a timeout. Returns their count.
fn await_events(thread: &Thread, args: Arguments) -> io::Result<i64> {
    let take_events = || call::epoll_wait(args.int(0), args.address(1), args.int(2), 0);
    let count = take_events()?;
    if count > 0 || args.int(3) == 0 {
        return Ok(count);
    }
    waiting::await_ready(thread, Watch::reading(args.int(0)), timeout(args.int(3).into()));
    take_events()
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
