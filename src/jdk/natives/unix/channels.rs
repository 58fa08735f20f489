//! What `sun.nio.ch` has on Linux and macOS: pipes, TCP's further options, and Unix-domain sockets.

use std::ffi::OsStr;
use std::io;
use std::os::fd::IntoRawFd;
use std::os::unix::ffi::OsStrExt;

use socket2::{Domain, SockAddr, Socket, Type};

use super::kqueue;
use crate::heap::{Ref, Slot};
use crate::natives::fd;
use crate::natives::net::{accept, checked, connect, connection_outcome, with_socket};
use crate::natives::table::{Table, native, ok};
use crate::os::{call, descriptors, net};
use crate::runtime::memory::allocation;
use crate::runtime::{Arguments, Result, Thread};

pub const TABLE: Table = &[
    (
        "sun/nio/ch/FileDispatcherImpl|sun/nio/ch/UnixFileDispatcherImpl|sun/nio/ch/DatagramDispatcher",
        &[
            native("closeIntFD", |thread, args| {
                if kqueue::close(thread, args.int(0)) {
                    return ok(());
                }
                fd::io_result(thread, fd::close(thread, args.int(0)))
            }),
            native("dup0", |thread, args| {
                let [from, to] = [0, 1].map(|index| fd::number_in(thread, args.object(index)));
                fd::io_result(thread, call::dup2(from, to))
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
        "jdk/net/LinuxSocketOptions|jdk/net/MacOSXSocketOptions",
        &[
            native("keepAliveOptionsSupported0", |_, _| ok(true)),
            native("getSoPeerCred0", |thread, args| {
                fd::io_result(
                    thread,
                    call::peer(args.int(0)).map(|(user, group)| u64::from(user) << 32 | u64::from(group)),
                )
            }),
            native(
                "getTcpKeepAliveProbes0|setTcpKeepAliveProbes0|getTcpkeepAliveProbes0|setTcpkeepAliveProbes0",
                |thread, args| tcp_option(thread, args, libc::TCP_KEEPCNT),
            ),
            native("getTcpKeepAliveTime0|setTcpKeepAliveTime0", |thread, args| {
                tcp_option(thread, args, call::TCP_KEEPIDLE)
            }),
            native("getTcpKeepAliveIntvl0|setTcpKeepAliveIntvl0", |thread, args| {
                tcp_option(thread, args, libc::TCP_KEEPINTVL)
            }),
        ],
    ),
    ("jdk/net/MacOSXSocketOptions", &[native("ipDontFragmentSupported0", |_, _| ok(false))]),
];

fn path_endpoint(thread: &Thread, args: Arguments) -> Result<SockAddr> {
    checked(thread, SockAddr::unix(OsStr::from_bytes(&thread.vm.heap.to_vec(args.object(1)))))
}

fn path_of(thread: &Thread, address: SockAddr) -> Result<Ref> {
    allocation::new_bytes(thread, address.as_pathname().map_or(&[], |path| path.as_os_str().as_bytes()))
}

/// Sets the option if a value is given, and returns it.
pub fn tcp_option(thread: &Thread, args: Arguments, name: i32) -> Result<Slot> {
    if let Some(value) = args.slots.get(1) {
        checked(thread, net::set_option(args.int(0), libc::IPPROTO_TCP, name, value.get()))?;
    }
    ok(checked(thread, net::option(args.int(0), libc::IPPROTO_TCP, name))?)
}
