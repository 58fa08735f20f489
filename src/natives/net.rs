//! `sun.nio.ch.Net` and the other classes behind sockets. They use IPv4, as with `-Djava.net.preferIPv4Stack=true`.

use std::ffi::OsStr;
use std::io;
use std::mem::offset_of;
use std::net::SocketAddrV4;
use std::os::fd::{IntoRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use libc::{IPPROTO_IP, IPPROTO_TCP, SOL_SOCKET, sockaddr_in, sockaddr_in6};
use socket2::{SockAddr, SockRef};

use super::channels::transfer_result;
use super::inet_address::{ip_of, new_address};
use super::io::{INTERRUPTED, UNAVAILABLE, error_number, is_blocking, timeout};
use super::table::{Table, native, ok};
use crate::heap::{Ref, Slot};
use crate::os::{Interest, call, net};
use crate::runtime::{Arguments, Result, Thread, Throw, Wait};

pub const TABLE: Table = &[
    (
        "sun/nio/ch/Net",
        &[
            native(
                "isIPv6Available0|canIPv6SocketJoinIPv4Group0|canJoin6WithIPv4Group0|\
                 canUseIPv6OptionsWithIPv4LocalAddress0",
                |_, _| ok(false),
            ),
            native("shouldSetBothIPv4AndIPv6Options0|shouldShutdownWriteBeforeClose0", |_, _| ok(false)),
            native("isReusePortAvailable0", |_, _| ok(true)),
            native("isExclusiveBindAvailable", |_, _| ok(-1)),
            native("pollinValue", |_, _| ok(libc::POLLIN)),
            native("polloutValue|pollconnValue", |_, _| ok(libc::POLLOUT)),
            native("pollerrValue", |_, _| ok(libc::POLLERR)),
            native("pollhupValue", |_, _| ok(libc::POLLHUP)),
            native("pollnvalValue", |_, _| ok(libc::POLLNVAL)),
            native("socket0", |thread, args| {
                let socket =
                    new_socket(thread, libc::AF_INET, if args.get(1) { libc::SOCK_STREAM } else { libc::SOCK_DGRAM })?;
                checked(
                    thread,
                    net::set_option(socket, SOL_SOCKET, libc::SO_REUSEADDR, &[args.get::<bool>(2).into()]),
                )?;
                ok(socket)
            }),
            native("bind0", |thread, args| {
                let address = endpoint(thread, args, 3)?;
                ok(with_socket(thread, args.object(0), |socket| socket.bind(&address))?)
            }),
            native("listen", |thread, args| {
                ok(checked(thread, call::listen(thread.descriptor(args.object(0)), args.int(1)))?)
            }),
            native("connect0", |thread, args| connect(thread, args.object(1), &endpoint(thread, args, 2)?)),
            native("pollConnect", |thread, args| {
                let socket = thread.descriptor(args.object(0));
                let is_over = thread.becomes_ready(socket, Interest::Write, timeout(args.long(1)));
                ok(is_over && connection_outcome(thread, socket).map(|()| true)?)
            }),
            native("accept", |thread, args| {
                accept(thread, args, |peer| {
                    let peer = ipv4(peer);
                    let arguments = [new_address(thread, *peer.ip(), Ref::NULL)?.into(), i32::from(peer.port()).into()];
                    thread.construct("java/net/InetSocketAddress", "(Ljava/net/InetAddress;I)V", &arguments)
                })
            }),
            native("shutdown", |thread, args| match call::shutdown(thread.descriptor(args.object(0)), args.int(1)) {
                Err(error) if error.kind() != io::ErrorKind::NotConnected => Err(socket_error(thread, error)),
                _ => ok(()),
            }),
            native("localPort", |thread, args| ok(local(thread, args)?.port())),
            native("localInetAddress", |thread, args| ok(new_address(thread, *local(thread, args)?.ip(), Ref::NULL)?)),
            native("remotePort", |thread, args| ok(remote(thread, args)?.port())),
            native("remoteInetAddress", |thread, args| {
                ok(new_address(thread, *remote(thread, args)?.ip(), Ref::NULL)?)
            }),
            native("available", |thread, args| {
                ok(checked(thread, call::pending_bytes(thread.descriptor(args.object(0))))?)
            }),
            native("poll", |thread, args| {
                let interest = if args.get::<i16>(1) & libc::POLLOUT == 0 { Interest::Read } else { Interest::Write };
                let is_ready = thread.becomes_ready(thread.descriptor(args.object(0)), interest, timeout(args.long(2)));
                ok(if is_ready { args.int(1) } else { 0 })
            }),
            native("sendOOB", |thread, args| {
                ok(with_socket(thread, args.object(0), |it| it.send_out_of_band(&[args.get(1)]))? as u32)
            }),
            native("getIntOption0", |thread, args| {
                let [value, seconds] =
                    checked(thread, net::option(thread.descriptor(args.object(0)), args.int(2), args.int(3)))?;
                ok(match (args.int(2), args.int(3)) {
                    (SOL_SOCKET, libc::SO_LINGER) => {
                        if value == 0 {
                            -1
                        } else {
                            seconds
                        }
                    }
                    // Linux reports twice what was asked for, to cover its bookkeeping.
                    (SOL_SOCKET, libc::SO_SNDBUF | libc::SO_RCVBUF) => value / 2,
                    _ => value,
                })
            }),
            native("setIntOption0", |thread, args| {
                let (level, name, value) = (args.int(2), args.int(3), args.int(4));
                let value = if (level, name) == (SOL_SOCKET, libc::SO_LINGER) {
                    vec![(value >= 0).into(), value.max(0)]
                } else {
                    vec![value]
                };
                ok(checked(thread, net::set_option(thread.descriptor(args.object(0)), level, name, &value))?)
            }),
            native("joinOrDrop4", |thread, args| {
                let [group, interface, source] = [2, 3, 4].map(|index| args.int(index).to_be());
                let (name, request) = match (args.get(0), source) {
                    (true, 0) => (libc::IP_ADD_MEMBERSHIP, vec![group, interface]),
                    (false, 0) => (libc::IP_DROP_MEMBERSHIP, vec![group, interface]),
                    (true, _) => (libc::IP_ADD_SOURCE_MEMBERSHIP, vec![group, interface, source]),
                    (false, _) => (libc::IP_DROP_SOURCE_MEMBERSHIP, vec![group, interface, source]),
                };
                ok(checked(thread, net::set_option(thread.descriptor(args.object(1)), IPPROTO_IP, name, &request))?)
            }),
            native("setInterface4", |thread, args| {
                ok(with_socket(thread, args.object(0), |it| it.set_multicast_if_v4(&args.get::<u32>(1).into()))?)
            }),
            native("getInterface4", |thread, args| {
                ok(with_socket(thread, args.object(0), |it| it.multicast_if_v4())?.to_bits())
            }),
        ],
    ),
    (
        "sun/nio/ch/UnixAsynchronousSocketChannelImpl",
        &[native("checkConnect", |thread, args| ok(connection_outcome(thread, args.int(0))?))],
    ),
    (
        "sun/nio/ch/DatagramChannelImpl",
        &[
            native("disconnect0", |thread, args| {
                ok(checked(thread, net::disconnect(thread.descriptor(args.object(0))))?)
            }),
            native("receive0", |thread, args| {
                let socket = thread.descriptor(args.object(0));
                let receive = || net::receive_from(socket, args.address(1), args.size(2), args.address(3));
                transfer_result(thread, thread.when_ready(socket, Interest::Read, receive))
            }),
            native("send0", |thread, args| {
                let socket = thread.descriptor(args.object(0));
                let send = || net::send_to(socket, args.address(1), args.size(2), args.address(3), args.get(4));
                ok(checked(thread, thread.when_ready(socket, Interest::Write, send))?)
            }),
        ],
    ),
    (
        "sun/nio/ch/NativeSocketAddress",
        &[
            native("AFINET", |_, _| ok(libc::AF_INET)),
            native("AFINET6", |_, _| ok(libc::AF_INET6)),
            native("sizeofSockAddr4", |_, _| ok(size_of::<sockaddr_in>() as u32)),
            native("sizeofSockAddr6", |_, _| ok(size_of::<sockaddr_in6>() as u32)),
            native("sizeofFamily", |_, _| ok(size_of::<libc::sa_family_t>() as u32)),
            native("offsetFamily", |_, _| ok(offset_of!(sockaddr_in, sin_family) as u32)),
            native("offsetSin4Port", |_, _| ok(offset_of!(sockaddr_in, sin_port) as u32)),
            native("offsetSin4Addr", |_, _| ok(offset_of!(sockaddr_in, sin_addr) as u32)),
            native("offsetSin6Port", |_, _| ok(offset_of!(sockaddr_in6, sin6_port) as u32)),
            native("offsetSin6Addr", |_, _| ok(offset_of!(sockaddr_in6, sin6_addr) as u32)),
            native("offsetSin6ScopeId", |_, _| ok(offset_of!(sockaddr_in6, sin6_scope_id) as u32)),
            native("offsetSin6FlowInfo", |_, _| ok(offset_of!(sockaddr_in6, sin6_flowinfo) as u32)),
        ],
    ),
    (
        "sun/nio/ch/UnixDomainSockets",
        &[
            native("init", |_, _| ok(true)),
            native("socket0", |thread, _| ok(new_socket(thread, libc::AF_UNIX, libc::SOCK_STREAM)?)),
            native("bind0", |thread, args| {
                let address = path_endpoint(thread, args)?;
                ok(with_socket(thread, args.object(0), |socket| socket.bind(&address))?)
            }),
            native("connect0", |thread, args| connect(thread, args.object(0), &path_endpoint(thread, args)?)),
            native("accept0", |thread, args| accept(thread, args, |peer| path_of(thread, peer))),
            native("localAddress0", |thread, args| {
                ok(path_of(thread, with_socket(thread, args.object(0), |it| it.local_addr())?)?)
            }),
        ],
    ),
    (
        "jdk/net/LinuxSocketOptions",
        &[
            native("keepAliveOptionsSupported0|quickAckSupported0", |_, _| ok(true)),
            native("getSoPeerCred0", |thread, args| {
                thread.io_result(
                    crate::os::net::peer(args.int(0)).map(|peer| u64::from(peer.uid) << 32 | u64::from(peer.gid)),
                )
            }),
            native("incomingNapiIdSupported0", |_, _| ok(false)),
            native("getTcpKeepAliveProbes0|setTcpKeepAliveProbes0", |thread, args| {
                tcp_option(thread, args, libc::TCP_KEEPCNT)
            }),
            native("getTcpKeepAliveTime0|setTcpKeepAliveTime0", |thread, args| {
                tcp_option(thread, args, libc::TCP_KEEPIDLE)
            }),
            native("getTcpKeepAliveIntvl0|setTcpKeepAliveIntvl0", |thread, args| {
                tcp_option(thread, args, libc::TCP_KEEPINTVL)
            }),
            native("getQuickAck0|setQuickAck0", |thread, args| tcp_option(thread, args, libc::TCP_QUICKACK)),
        ],
    ),
    // The JDK then goes by its properties alone.
    ("sun/net/spi/DefaultProxySelector", &[native("init", |_, _| ok(false))]),
];

fn socket_error(thread: &Thread, error: io::Error) -> Throw {
    let class = match error_number(&error) {
        libc::ECONNREFUSED | libc::ETIMEDOUT | libc::ENOTCONN => "java/net/ConnectException",
        libc::EHOSTUNREACH => "java/net/NoRouteToHostException",
        libc::EADDRINUSE | libc::EADDRNOTAVAIL | libc::EACCES => "java/net/BindException",
        _ => "java/net/SocketException",
    };
    thread.throw(class, call::describe(&error))
}

pub fn checked<T>(thread: &Thread, result: io::Result<T>) -> Result<T> {
    result.map_err(|error| socket_error(thread, error))
}

fn with_socket<T>(thread: &Thread, descriptor: Ref, action: impl FnOnce(SockRef) -> io::Result<T>) -> Result<T> {
    checked(thread, net::with_socket(thread.descriptor(descriptor), action))
}

fn new_socket(thread: &Thread, family: i32, kind: i32) -> Result<RawFd> {
    Ok(checked(thread, call::socket(family, kind | libc::SOCK_CLOEXEC, 0))? as RawFd)
}

/// From two arguments: an `InetAddress` and a port.
fn endpoint(thread: &Thread, args: Arguments, first: usize) -> Result<SockAddr> {
    let ip = ip_of(thread, thread.non_null(args.object(first))?);
    let ip = ip.ok_or_else(|| thread.throw("java/net/SocketException", "Protocol family unavailable"))?;
    Ok(SocketAddrV4::new(ip, args.get(first + 1)).into())
}

fn path_endpoint(thread: &Thread, args: Arguments) -> Result<SockAddr> {
    checked(thread, SockAddr::unix(OsStr::from_bytes(&thread.vm.heap.to_vec(args.object(1)))))
}

fn path_of(thread: &Thread, address: SockAddr) -> Result<Ref> {
    thread.new_bytes(address.as_pathname().map_or(&[], |path| path.as_os_str().as_bytes()))
}

fn ipv4(address: SockAddr) -> SocketAddrV4 {
    address.as_socket_ipv4().unwrap_or(SocketAddrV4::new(0.into(), 0))
}

fn local(thread: &Thread, args: Arguments) -> Result<SocketAddrV4> {
    with_socket(thread, args.object(0), |socket| socket.local_addr().map(ipv4))
}

fn remote(thread: &Thread, args: Arguments) -> Result<SocketAddrV4> {
    with_socket(thread, args.object(0), |socket| socket.peer_addr().map(ipv4))
}

/// Returns 1 once connected, else an `IOStatus`.
fn connect(thread: &Thread, descriptor: Ref, address: &SockAddr) -> Result<Slot> {
    let socket = thread.descriptor(descriptor);
    let was_blocking = is_blocking(socket);
    let started = call::set_blocking(socket, false).and_then(|_| net::with_socket(socket, |it| it.connect(address)));
    checked(thread, call::set_blocking(socket, was_blocking))?;
    match started {
        // A Unix-domain listener's backlog is full, and the system has no way to wait for room.
        Err(error) if was_blocking && error.kind() == io::ErrorKind::WouldBlock => {
            thread.block(Wait::Sleep, Some(Duration::from_millis(5)));
            ok(INTERRUPTED)
        }
        Err(error) if error_number(&error) != libc::EINPROGRESS => Err(socket_error(thread, error)),
        Err(_) if !was_blocking => ok(UNAVAILABLE),
        Err(_) => {
            while !thread.becomes_ready(socket, Interest::Write, None) {}
            connection_outcome(thread, socket).and(ok(1))
        }
        Ok(()) => ok(1),
    }
}

fn connection_outcome(thread: &Thread, socket: RawFd) -> Result<()> {
    checked(thread, net::with_socket(socket, |socket| socket.take_error()?.map_or(Ok(()), Err)))
}

/// The arguments are the listener, a descriptor for the new socket, and an array for what `describe` makes of the peer.
fn accept(thread: &Thread, args: Arguments, describe: impl FnOnce(SockAddr) -> Result<Ref>) -> Result<Slot> {
    let (listener, mut peer) = (thread.descriptor(args.object(0)), None);
    let status = thread.when_ready(listener, Interest::Read, || {
        let (socket, address) = net::with_socket(listener, |listener| listener.accept())?;
        thread.vm.set_field(args.object(1), "fd", socket.into_raw_fd());
        peer = Some(address);
        Ok(1)
    });
    if let Some(peer) = peer {
        thread.vm.heap.write(args.object(2), 0, &[describe(peer)?]);
    }
    ok(checked(thread, status)?)
}

/// Sets the option if a value is given, and returns it.
fn tcp_option(thread: &Thread, args: Arguments, name: i32) -> Result<Slot> {
    if let Some(value) = args.slots.get(1) {
        checked(thread, net::set_option(args.int(0), IPPROTO_TCP, name, &[value.get()]))?;
    }
    ok(checked(thread, net::option(args.int(0), IPPROTO_TCP, name))?[0])
}
