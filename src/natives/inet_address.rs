//! `java.net.InetAddress`.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddrV4, ToSocketAddrs};

use indexmap::IndexSet;
use socket2::{Domain, Socket, Type};

use super::fd::{self, timeout};
use super::net::checked;
use super::table::{Table, native, nothing_to_do, ok};
use crate::heap::{Ref, Slot};
use crate::os::{Interest, descriptors, net};
use crate::runtime::memory::{allocation, strings};
use crate::runtime::threads::waiting;
use crate::runtime::{Arguments, Result, Thread, known};

const UNKNOWN_HOST: &str = "java/net/UnknownHostException";

pub const TABLE: Table = &[
    (
        "java/net/InetAddress|java/net/Inet4Address|java/net/Inet6Address|\
         java/net/NetworkInterface|java/net/DatagramPacket",
        &[native("init", nothing_to_do)],
    ),
    (
        "java/net/InetAddress|java/net/InetAddressImplFactory",
        &[native("isIPv4Available", |_, _| ok(true)), native("isIPv6Supported", |_, _| ok(false))],
    ),
    (
        "java/net/Inet4AddressImpl",
        &[
            native("getLocalHostName", |thread, _| {
                ok(strings::new_string(thread, &net::host_name().unwrap_or("localhost".into()))?)
            }),
            native("lookupAllHostAddr", look_up),
            native("isReachable0", is_reachable),
            native("getHostByAddr", |thread, args| {
                let name = ip_in(thread, args.object(1)).and_then(net::name_of);
                ok(strings::new_string(thread, &name.ok_or_else(|| thread.new_exception(UNKNOWN_HOST, None))?)?)
            }),
        ],
    ),
];

pub fn new_address(thread: &Thread, ip: Ipv4Addr, host_name: Ref) -> Result<Ref> {
    thread.construct("java/net/Inet4Address", "(Ljava/lang/String;I)V", &[host_name.into(), ip.to_bits().into()])
}

pub fn ip_of(thread: &Thread, address: Ref) -> Option<Ipv4Addr> {
    thread
        .vm
        .is_a(address, "java/net/Inet4Address")
        .then(|| thread.vm.unrooted_field::<u32>(thread.rooted_field(address, "holder"), "address").into())
}

fn ip_in(thread: &Thread, bytes: Ref) -> Option<Ipv4Addr> {
    <[u8; 4]>::try_from(thread.vm.heap.to_vec(bytes)).ok().map(Ipv4Addr::from)
}

fn look_up(thread: &Thread, args: Arguments) -> Result<Slot> {
    let name = strings::text_of(thread, args.object(1))?;
    let unknown = |why: &str| thread.throw(UNKNOWN_HOST, format!("{name}: {}", why.rsplit(": ").next().unwrap_or(why)));
    let host = name.clone();
    let found = waiting::off_thread(thread, move || (host, 0).to_socket_addrs())
        .map_err(|error| unknown(&error.to_string()))?;
    let ips: IndexSet<Ipv4Addr> =
        found.filter_map(|it| if let IpAddr::V4(ip) = it.ip() { Some(ip) } else { None }).collect();
    if ips.is_empty() {
        return Err(unknown("No IPv4 address associated with hostname"));
    }
    let addresses: Result<Vec<Ref>> = ips.into_iter().map(|ip| new_address(thread, ip, args.object(1))).collect();
    ok(allocation::new_array_of(thread, &known::library_class(thread, "java/net/InetAddress")?, &addresses?)?)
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
    let error = checked(thread, fd::close(thread, socket).and(outcome))?;
    ok(error.is_none_or(|error| error.kind() == ErrorKind::ConnectionRefused))
}
