//! What `sun.nio.ch` has for sockets beyond making and connecting them: options, multicast and datagrams.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::time::Duration;

use super::socket_option;
use crate::heap::{Ref, Slot};
use crate::natives::dispatcher::received;
use crate::natives::fd::{self, INTERRUPTED, timeout};
use crate::natives::inet_address::{ip_in, new_address};
use crate::natives::net::{checked, ipv4, with_socket};
use crate::natives::table::{Table, native, nothing_to_do, ok};
use crate::os::net::{Domain, Socket, Type};
use crate::os::{self, Interest, descriptors, net};
use crate::runtime::{Arguments, Result, Thread};

/// The library asks how the address of a socket is laid out, and only these natives see one. So it is the same on every
/// system: 16 bits for the family, and then the port and the address, each with its high byte first.
const IPV4: u16 = 2;
const PORT: usize = 2;
const ADDRESS: usize = 4;

pub const TABLE: Table = &[
    (
        "sun/nio/ch/Net",
        &[
            native(
                "isIPv6Available0|canIPv6SocketJoinIPv4Group0|canJoin6WithIPv4Group0|\
                 canUseIPv6OptionsWithIPv4LocalAddress0|shouldSetBothIPv4AndIPv6Options0",
                |_, _| ok(false),
            ),
            native("shouldShutdownWriteBeforeClose0", |_, _| ok(os::IS_WINDOWS)),
            native("isReusePortAvailable0", |_, _| ok(!os::IS_WINDOWS)),
            native("isExclusiveBindAvailable", |_, _| ok(if os::IS_WINDOWS { 1 } else { -1 })),
            native("pollerrValue", |_, _| ok(8)),
            native("pollhupValue", |_, _| ok(16)),
            native("pollnvalValue", |_, _| ok(32)),
            native("remotePort", |thread, args| ok(remote(thread, args)?.port())),
            native("remoteInetAddress", |thread, args| {
                ok(new_address(thread, *remote(thread, args)?.ip(), Ref::NULL)?)
            }),
            native("sendOOB", |thread, args| {
                ok(with_socket(thread, args.object(0), |it| it.send_out_of_band(&[args.get(1)]))? as u32)
            }),
            native("getIntOption0", |thread, args| match socket_option(thread, args.int(2), args.int(3)) {
                (net::SOL_SOCKET, net::SO_LINGER) => {
                    ok(with_socket(thread, args.object(0), Socket::linger)?.map_or(-1, |time| time.as_secs() as i32))
                }
                (level, name) => ok(checked(thread, net::option(fd::number_in(thread, args.object(0)), level, name))?),
            }),
            native("setIntOption0", |thread, args| match socket_option(thread, args.int(2), args.int(3)) {
                (net::SOL_SOCKET, net::SO_LINGER) => {
                    let time = u64::try_from(args.int(4)).ok().map(Duration::from_secs);
                    ok(with_socket(thread, args.object(0), |socket| socket.set_linger(time))?)
                }
                (level, name) => {
                    let socket = fd::number_in(thread, args.object(0));
                    ok(checked(thread, net::set_option(socket, level, name, args.int(4)))?)
                }
            }),
            native("joinOrDrop4", |thread, args| {
                let [group, interface, source] = [2, 3, 4].map(|index| Ipv4Addr::from_bits(args.get(index)));
                with_socket(thread, args.object(1), |socket| match (args.get(0), source.is_unspecified()) {
                    (true, true) => socket.join_multicast_v4(&group, &interface),
                    (false, true) => socket.leave_multicast_v4(&group, &interface),
                    (true, false) => socket.join_ssm_v4(&source, &group, &interface),
                    (false, false) => socket.leave_ssm_v4(&source, &group, &interface),
                })?;
                ok(0)
            }),
            native("setInterface4", |thread, args| {
                ok(with_socket(thread, args.object(0), |it| it.set_multicast_if_v4(&args.get::<u32>(1).into()))?)
            }),
            native("getInterface4", |thread, args| {
                ok(with_socket(thread, args.object(0), Socket::multicast_if_v4)?.to_bits())
            }),
        ],
    ),
    (
        "sun/nio/ch/DatagramChannelImpl",
        &[
            native("disconnect0", |thread, args| {
                ok(checked(thread, net::disconnect(fd::number_in(thread, args.object(0))))?)
            }),
            native("receive0", receive),
            native("send0", send),
        ],
    ),
    (
        "sun/nio/ch/NativeSocketAddress",
        &[
            native("AFINET", |_, _| ok(IPV4)),
            native("AFINET6", |_, _| ok(10)),
            native("sizeofSockAddr4", |_, _| ok(16)),
            native("sizeofSockAddr6", |_, _| ok(28)),
            native("sizeofFamily", |_, _| ok(2)),
            native("offsetFamily", |_, _| ok(0)),
            native("offsetSin4Port|offsetSin6Port", |_, _| ok(PORT as u32)),
            native("offsetSin4Addr|offsetSin6FlowInfo", |_, _| ok(ADDRESS as u32)),
            native("offsetSin6Addr", |_, _| ok(8)),
            native("offsetSin6ScopeId", |_, _| ok(24)),
        ],
    ),
    // The JDK then goes by its properties alone.
    ("sun/net/spi/DefaultProxySelector", &[native("init", |_, _| ok(false))]),
    (
        "java/net/InetAddress|java/net/InetAddressImplFactory",
        &[native("isIPv4Available", |_, _| ok(true)), native("isIPv6Supported", |_, _| ok(false))],
    ),
    ("java/net/Inet4AddressImpl", &[native("isReachable0", is_reachable)]),
    (
        "java/net/InetAddress|java/net/Inet4Address|java/net/Inet6Address|\
         java/net/NetworkInterface|java/net/DatagramPacket",
        &[native("init", nothing_to_do)],
    ),
];

/// The arguments are the socket, a buffer and its length, a place for the sender, and whether the socket is connected.
fn receive(thread: &Thread, args: Arguments) -> Result<Slot> {
    let count = fd::when_ready(thread, args.object(0), Interest::Read, |socket| {
        let receive = |buffer: &mut [u8]| net::with_socket(socket, |socket| net::receive_from(socket, buffer));
        let (count, sender) = args.address(1).with_bytes(args.size(2), receive)?;
        let sender = ipv4(sender);
        let place = args.address(3);
        place.write(IPV4);
        place.plus(PORT).write(sender.port().to_be());
        place.plus(ADDRESS).write(sender.ip().octets());
        Ok(count)
    });
    match count {
        // So Windows tells that an earlier datagram found nobody, which matters only to a connected socket.
        Err(error) if error.kind() == ErrorKind::ConnectionReset => {
            received(thread, if args.get(4) { Err(ErrorKind::ConnectionRefused.into()) } else { Ok(INTERRUPTED) })
        }
        other => received(thread, other),
    }
}

fn send(thread: &Thread, args: Arguments) -> Result<Slot> {
    let ip = args.address(3).plus(ADDRESS).read::<[u8; 4]>();
    let port = args.address(3).plus(PORT).read();
    let target = SocketAddrV4::new(ip.into(), u16::from_be(port)).into();
    let send = |socket: &Socket| args.address(1).with_bytes(args.size(2), |bytes| socket.send_to(bytes, &target));
    ok(checked(
        thread,
        fd::when_ready(thread, args.object(0), Interest::Write, |socket| net::with_socket(socket, send)),
    )?)
}

fn remote(thread: &Thread, args: Arguments) -> Result<SocketAddrV4> {
    with_socket(thread, args.object(0), |socket| socket.peer_addr().map(ipv4))
}

/// Knocks at the host's echo port. A refusal shows that it is there, too.
fn is_reachable(thread: &Thread, args: Arguments) -> Result<Slot> {
    let Some(ip) = ip_in(thread, args.object(1)) else { return ok(false) };
    let socket = checked(thread, Socket::new(Domain::IPV4, Type::STREAM, None).and_then(net::adopt))?;
    let knock = |socket: &Socket| net::start_connecting(socket, &SocketAddrV4::new(ip, 7).into());
    let outcome = match descriptors::set_blocking(socket, false).and_then(|()| net::with_socket(socket, knock)) {
        Ok(false) if !fd::becomes_ready(thread, socket, Interest::Write, timeout(args.int(2).into())) => {
            Ok(Some(ErrorKind::TimedOut.into()))
        }
        Ok(_) => net::with_socket(socket, Socket::take_error),
        Err(error) => Ok(Some(error)),
    };
    checked(thread, fd::close(thread, socket))?;
    let error = checked(thread, outcome)?;
    ok(error.is_none_or(|error| error.kind() == ErrorKind::ConnectionRefused))
}
