//! `sun.nio.ch.Net`, which makes and connects sockets. They use IPv4, as with `-Djava.net.preferIPv4Stack=true`.

use std::io::{self, ErrorKind};
use std::net::{Shutdown, SocketAddrV4};
use std::time::Duration;

use super::fd::{self, INTERRUPTED, UNAVAILABLE, timeout};
use super::inet_address::{ip_of, new_address};
use super::table::{Table, native, ok};
use crate::heap::{Ref, Slot};
use crate::os::net::{Domain, SockAddr, Socket, Type};
use crate::os::{self, Descriptor, Interest, descriptors, net};
use crate::runtime::threads::scheduler;
use crate::runtime::{Arguments, Result, Thread, Throw, Wait};

/// The bits for what a socket is ready for. They are Linux's, because its JDK hands them to `epoll`.
const POLL_IN: i16 = 1;
const POLL_OUT: i16 = 4;
const LONGEST_DATAGRAM: usize = 65_507;

pub const TABLE: Table = &[(
    "sun/nio/ch/Net",
    &[
        native("pollinValue", |_, _| ok(POLL_IN)),
        native("polloutValue|pollconnValue", |_, _| ok(POLL_OUT)),
        native("socket0", |thread, args| {
            let socket = Socket::new(Domain::IPV4, if args.get(1) { Type::STREAM } else { Type::DGRAM }, None);
            let socket = checked(thread, socket)?;
            // On Windows this option would let it take an address that another socket is listening at.
            checked(thread, socket.set_reuse_address(args.get(2) && !os::IS_WINDOWS))?;
            if os::IS_MACOS && !args.get::<bool>(1) {
                // A datagram must fit into this buffer, which is smaller there at first.
                checked(thread, socket.set_send_buffer_size(LONGEST_DATAGRAM))?;
            }
            ok(checked(thread, net::adopt(socket))?)
        }),
        native("bind0", |thread, args| {
            let address = endpoint(thread, args, 3)?;
            if args.get(2) {
                checked(thread, net::make_exclusive(fd::number_in(thread, args.object(0))))?;
            }
            ok(with_socket(thread, args.object(0), |socket| socket.bind(&address))?)
        }),
        native("listen", |thread, args| ok(with_socket(thread, args.object(0), |it| it.listen(args.int(1)))?)),
        native("connect0", |thread, args| connect(thread, args.object(1), &endpoint(thread, args, 2)?)),
        native("pollConnect", |thread, args| {
            let socket = fd::number_in(thread, args.object(0));
            let is_over = fd::becomes_ready(thread, socket, Interest::Write, timeout(args.long(1)));
            ok(is_over && connection_outcome(thread, fd::number_in(thread, args.object(0))).map(|()| true)?)
        }),
        native("accept", |thread, args| {
            accept(thread, args, |peer| {
                let peer = ipv4(peer);
                let arguments = [new_address(thread, *peer.ip(), Ref::NULL)?.into(), i32::from(peer.port()).into()];
                thread.construct("java/net/InetSocketAddress", "(Ljava/net/InetAddress;I)V", &arguments)
            })
        }),
        native("shutdown", |thread, args| {
            let how = [Shutdown::Read, Shutdown::Write, Shutdown::Both][args.size(1)];
            match net::with_socket(fd::number_in(thread, args.object(0)), |socket| socket.shutdown(how)) {
                Err(error) if error.kind() != ErrorKind::NotConnected => Err(socket_error(thread, error)),
                _ => ok(()),
            }
        }),
        native("localPort", |thread, args| ok(local(thread, args)?.port())),
        native("localInetAddress", |thread, args| ok(new_address(thread, *local(thread, args)?.ip(), Ref::NULL)?)),
        native("available", |thread, args| {
            ok(checked(thread, descriptors::pending_bytes(fd::number_in(thread, args.object(0))))?)
        }),
        native("poll", |thread, args| {
            let interest = if args.get::<i16>(1) & POLL_OUT == 0 { Interest::Read } else { Interest::Write };
            let is_ready =
                fd::becomes_ready(thread, fd::number_in(thread, args.object(0)), interest, timeout(args.long(2)));
            ok(if is_ready { args.int(1) } else { 0 })
        }),
    ],
)];

fn socket_error(thread: &Thread, error: io::Error) -> Throw {
    let class = match error.kind() {
        ErrorKind::ConnectionRefused | ErrorKind::TimedOut | ErrorKind::NotConnected => "java/net/ConnectException",
        ErrorKind::HostUnreachable => "java/net/NoRouteToHostException",
        ErrorKind::AddrInUse | ErrorKind::AddrNotAvailable | ErrorKind::PermissionDenied => "java/net/BindException",
        _ => "java/net/SocketException",
    };
    // Programs look for these words, and Windows has others.
    match error.kind() {
        ErrorKind::ConnectionRefused if os::IS_WINDOWS => thread.throw(class, "Connection refused: connect"),
        ErrorKind::AddrInUse if os::IS_WINDOWS => thread.throw(class, "Address already in use: bind"),
        _ => thread.throw(class, os::describe(&error)),
    }
}

pub fn checked<T>(thread: &Thread, result: io::Result<T>) -> Result<T> {
    result.map_err(|error| socket_error(thread, error))
}

pub fn with_socket<T>(thread: &Thread, descriptor: Ref, action: impl FnOnce(&Socket) -> io::Result<T>) -> Result<T> {
    checked(thread, net::with_socket(fd::number_in(thread, descriptor), action))
}

pub fn is_datagram(descriptor: Descriptor) -> bool {
    net::with_socket(descriptor, Socket::r#type).is_ok_and(|kind| kind == Type::DGRAM)
}

/// From two arguments: an `InetAddress` and a port.
fn endpoint(thread: &Thread, args: Arguments, first: usize) -> Result<SockAddr> {
    let ip = ip_of(thread, thread.non_null(args.object(first))?);
    let ip = ip.ok_or_else(|| thread.throw("java/net/SocketException", "Protocol family unavailable"))?;
    Ok(SocketAddrV4::new(ip, args.get(first + 1)).into())
}

pub fn ipv4(address: SockAddr) -> SocketAddrV4 {
    address.as_socket_ipv4().unwrap_or(SocketAddrV4::new(0.into(), 0))
}

fn local(thread: &Thread, args: Arguments) -> Result<SocketAddrV4> {
    with_socket(thread, args.object(0), |socket| socket.local_addr().map(ipv4))
}

/// Returns 1 once connected, else an `IOStatus`.
pub fn connect(thread: &Thread, descriptor: Ref, address: &SockAddr) -> Result<Slot> {
    let socket = fd::number_in(thread, descriptor);
    let was_blocking = descriptors::is_blocking(socket);
    checked(thread, descriptors::set_blocking(socket, false))?;
    let started = net::with_socket(socket, |socket| net::start_connecting(socket, address));
    checked(thread, descriptors::set_blocking(socket, was_blocking))?;
    match started {
        // A Unix-domain listener's backlog is full, and the system has no way to wait for room.
        Err(error) if was_blocking && error.kind() == ErrorKind::WouldBlock => {
            scheduler::block(thread, Wait::Outside, Some(Duration::from_millis(5)));
            ok(INTERRUPTED)
        }
        Err(error) => Err(socket_error(thread, error)),
        Ok(true) => ok(1),
        Ok(false) if !was_blocking => ok(UNAVAILABLE),
        Ok(false) => {
            while !fd::becomes_ready(thread, fd::number_in(thread, descriptor), Interest::Write, None) {}
            connection_outcome(thread, fd::number_in(thread, descriptor))?;
            ok(1)
        }
    }
}

pub fn connection_outcome(thread: &Thread, socket: Descriptor) -> Result<()> {
    checked(thread, net::with_socket(socket, |socket| socket.take_error()?.map_or(Ok(()), Err)))
}

/// The arguments are the listener, a descriptor for the new socket, and an array for what `describe` makes of the peer.
pub fn accept(thread: &Thread, args: Arguments, describe: impl FnOnce(SockAddr) -> Result<Ref>) -> Result<Slot> {
    let mut peer = None;
    let status = fd::when_ready(thread, args.object(0), Interest::Read, |listener| {
        let (socket, address) = net::with_socket(listener, Socket::accept)?;
        thread.vm.set_field(args.object(1), "fd", net::adopt(socket)?);
        peer = Some(address);
        Ok(1)
    });
    if let Some(peer) = peer {
        thread.vm.heap.write(args.object(2), 0, &[describe(peer)?]);
    }
    ok(checked(thread, status)?)
}
