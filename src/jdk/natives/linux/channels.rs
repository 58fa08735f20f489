//! What `sun.nio.ch` has on Linux alone: selectors on `epoll`, pipes, and Unix-domain sockets.

use std::ffi::OsStr;
use std::io;
use std::mem::offset_of;
use std::os::fd::IntoRawFd;
use std::os::unix::ffi::OsStrExt;

use libc::epoll_event;
use socket2::{Domain, SockAddr, Socket, Type};

use super::number;
use crate::heap::{Ref, Slot};
use crate::natives::fd::{self, timeout};
use crate::natives::net::{accept, checked, connect, connection_outcome, with_socket};
use crate::natives::table::{Table, native, nothing_to_do, ok};
use crate::os::linux::call;
use crate::os::{Interest, descriptors, net};
use crate::runtime::memory::allocation;
use crate::runtime::{Arguments, Result, Thread};

pub const TABLE: Table = &[
    (
        "sun/nio/ch/FileDispatcherImpl|sun/nio/ch/UnixFileDispatcherImpl|sun/nio/ch/DatagramDispatcher",
        &[
            native("closeIntFD", |thread, args| fd::io_result(thread, fd::close(thread, args.int(0)))),
            native("dup0", |thread, args| {
                let [from, to] = [0, 1].map(|index| fd::number_in(thread, args.object(index)));
                fd::io_result(thread, call::dup3(from, to, libc::O_CLOEXEC))
            }),
        ],
    ),
    (
        "java/nio/MappedMemoryUtils",
        &[
            native("isLoaded0", |thread, args| {
                fd::io_result(thread, call::is_resident(args.address(0), args.long(1) as usize))
            }),
            native("load0", |thread, args| {
                fd::io_result(thread, call::madvise(args.address(0), args.long(1) as usize, libc::MADV_WILLNEED))
            }),
            native("unload0", |thread, args| {
                fd::io_result(thread, call::madvise(args.address(0), args.long(1) as usize, libc::MADV_DONTNEED))
            }),
        ],
    ),
    (
        "sun/nio/ch/FileKey",
        &[
            native("init(Ljava/io/FileDescriptor;)", |thread, args| {
                let identity = descriptors::identity(fd::number_in(thread, args.object(1)));
                let [device, file] = identity.map_err(|error| fd::io_error(thread, error))?;
                ok(thread.vm.fill(args.object(0), &[("st_dev", device.into()), ("st_ino", file.into())]))
            }),
            native("init(Ljava/io/FileDescriptor;[J)", |thread, args| {
                let identity = descriptors::identity(fd::number_in(thread, args.object(0)));
                fd::io_result(thread, identity.map(|numbers| thread.vm.heap.write(args.object(1), 0, &numbers)))
            }),
        ],
    ),
    (
        "sun/nio/ch/IOUtil",
        &[
            native("makePipe", |thread, args| {
                fd::io_result(
                    thread,
                    io::pipe().and_then(|(reader, writer)| {
                        let ends = [reader.into_raw_fd(), writer.into_raw_fd()];
                        ends.iter().try_for_each(|&end| descriptors::set_blocking(end, args.get(0)))?;
                        Ok(i64::from(ends[0]) << 32 | i64::from(ends[1]))
                    }),
                )
            }),
            native("fdLimit", |thread, _| {
                fd::io_result(thread, call::sysconf(libc::_SC_OPEN_MAX).map(|limit| limit.min(i32::MAX.into())))
            }),
        ],
    ),
    (
        "sun/nio/ch/NativeThread",
        &[
            native("init", nothing_to_do),
            native("supportPendingSignals0", |_, _| ok(false)),
            native("current|current0", |thread, _| ok(i64::from(thread.id))),
            native("signal|signal0", |thread, args| ok(thread.vm.scheduler.end_descriptor_wait(args.get(0)))),
        ],
    ),
    (
        "sun/nio/ch/EPoll",
        &[
            native("eventSize", |_, _| ok(size_of::<epoll_event>() as u32)),
            native("eventsOffset", |_, _| ok(offset_of!(epoll_event, events) as u32)),
            native("dataOffset", |_, _| ok(offset_of!(epoll_event, u64) as u32)),
            native("create", |thread, _| fd::io_result(thread, call::epoll_create1(libc::EPOLL_CLOEXEC))),
            native("ctl", |_, args| number(call::epoll_ctl(args.int(0), args.int(1), args.int(2), args.get(3)))),
            native("wait(IJII)", |thread, args| {
                fd::becomes_ready(thread, args.int(0), Interest::Read, timeout(args.int(3).into()));
                fd::io_result(thread, call::epoll_wait(args.int(0), args.address(1), args.int(2), 0))
            }),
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
        "sun/nio/ch/UnixAsynchronousSocketChannelImpl",
        &[native("checkConnect", |thread, args| ok(connection_outcome(thread, args.int(0))?))],
    ),
    (
        "sun/nio/ch/UnixDomainSockets",
        &[
            native("init", |_, _| ok(true)),
            native("socket0", |thread, _| {
                ok(checked(thread, Socket::new(Domain::UNIX, Type::STREAM, None).and_then(net::adopt))?)
            }),
            native("bind0", |thread, args| {
                let address = path_endpoint(thread, args)?;
                ok(with_socket(thread, args.object(0), |socket| socket.bind(&address))?)
            }),
            native("connect0", |thread, args| connect(thread, args.object(0), &path_endpoint(thread, args)?)),
            native("accept0", |thread, args| accept(thread, args, |peer| path_of(thread, peer))),
            native("localAddress0", |thread, args| {
                ok(path_of(thread, with_socket(thread, args.object(0), Socket::local_addr)?)?)
            }),
        ],
    ),
    (
        "jdk/net/LinuxSocketOptions",
        &[
            native("keepAliveOptionsSupported0|quickAckSupported0", |_, _| ok(true)),
            native("getSoPeerCred0", |thread, args| {
                fd::io_result(
                    thread,
                    call::peer(args.int(0)).map(|peer| u64::from(peer.uid) << 32 | u64::from(peer.gid)),
                )
            }),
            native("incomingNapiIdSupported0", |_, _| ok(false)),
            native(
                "getTcpKeepAliveProbes0|setTcpKeepAliveProbes0|getTcpkeepAliveProbes0|setTcpkeepAliveProbes0",
                |thread, args| tcp_option(thread, args, libc::TCP_KEEPCNT),
            ),
            native("getTcpKeepAliveTime0|setTcpKeepAliveTime0", |thread, args| {
                tcp_option(thread, args, libc::TCP_KEEPIDLE)
            }),
            native("getTcpKeepAliveIntvl0|setTcpKeepAliveIntvl0", |thread, args| {
                tcp_option(thread, args, libc::TCP_KEEPINTVL)
            }),
            native("getQuickAck0|setQuickAck0", |thread, args| tcp_option(thread, args, libc::TCP_QUICKACK)),
        ],
    ),
];

fn path_endpoint(thread: &Thread, args: Arguments) -> Result<SockAddr> {
    checked(thread, SockAddr::unix(OsStr::from_bytes(&thread.vm.heap.to_vec(args.object(1)))))
}

fn path_of(thread: &Thread, address: SockAddr) -> Result<Ref> {
    allocation::new_bytes(thread, address.as_pathname().map_or(&[], |path| path.as_os_str().as_bytes()))
}

/// Sets the option if a value is given, and returns it.
fn tcp_option(thread: &Thread, args: Arguments, name: i32) -> Result<Slot> {
    if let Some(value) = args.slots.get(1) {
        checked(thread, net::set_option(args.int(0), libc::IPPROTO_TCP, name, value.get()))?;
    }
    ok(checked(thread, net::option(args.int(0), libc::IPPROTO_TCP, name))?)
}
