//! `java.net.InetAddress` and `NetworkInterface`.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddrV4, ToSocketAddrs};
use std::os::fd::AsRawFd;

use indexmap::IndexSet;
use socket2::{Domain, Socket, Type};

use super::io::timeout;
use super::net::checked;
use super::table::{Table, native, nothing_to_do, ok};
use crate::heap::{Ref, Slot};
use crate::os::Interest;
use crate::os::net::{self, Interface};
use crate::runtime::{Arguments, Result, Thread};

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
                ok(thread.new_string(&net::host_name().unwrap_or("localhost".into()))?)
            }),
            native("lookupAllHostAddr", look_up),
            native("isReachable0", is_reachable),
            native("getHostByAddr", |thread, args| {
                let name = ip_in(thread, args.object(1)).and_then(net::name_of);
                ok(thread.new_string(&name.ok_or_else(|| thread.new_exception(UNKNOWN_HOST, None))?)?)
            }),
        ],
    ),
    (
        "java/net/NetworkInterface",
        &[
            native("getAll", |thread, _| {
                let all: Result<Vec<Ref>> =
                    checked(thread, Interface::all())?.iter().rev().map(|it| new_interface(thread, it)).collect();
                ok(thread.new_array_of(&thread.library_class("java/net/NetworkInterface")?, &all?)?)
            }),
            native("getByName0", |thread, args| {
                interface_where(thread, |it| it.name == thread.vm.text(args.object(0)))
            }),
            native("getByIndex0", |thread, args| interface_where(thread, |it| it.index == args.get::<u32>(0))),
            native("getByInetAddress0", interface_with_address),
            native("boundInetAddress0", |thread, args| {
                ok(!interface_with_address(thread, args)?.get::<Ref>().is_null())
            }),
            native("isUp0", |thread, args| has_flags(thread, args, libc::IFF_UP | libc::IFF_RUNNING)),
            native("isLoopback0", |thread, args| has_flags(thread, args, libc::IFF_LOOPBACK)),
            native("isP2P0", |thread, args| has_flags(thread, args, libc::IFF_POINTOPOINT)),
            native("supportsMulticast0", |thread, args| has_flags(thread, args, libc::IFF_MULTICAST)),
            native("getMTU0", |thread, args| ok(named(thread, args.object(0))?.mtu().unwrap_or(-1))),
            native("getMacAddr0", |thread, args| {
                named(thread, args.object(1))?
                    .hardware_address()
                    .map_or(ok(Ref::NULL), |bytes| ok(thread.new_bytes(&bytes)?))
            }),
        ],
    ),
];

pub fn new_address(thread: &Thread, ip: Ipv4Addr, host_name: Ref) -> Result<Ref> {
    thread.construct("java/net/Inet4Address", "(Ljava/lang/String;I)V", &[host_name.into(), ip.to_bits().into()])
}

pub fn ip_of(thread: &Thread, address: Ref) -> Option<Ipv4Addr> {
    thread
        .is_a(address, "java/net/Inet4Address")
        .then(|| thread.vm.unrooted_field::<u32>(thread.rooted_field(address, "holder"), "address").into())
}

fn ip_in(thread: &Thread, bytes: Ref) -> Option<Ipv4Addr> {
    <[u8; 4]>::try_from(thread.vm.heap.to_vec(bytes)).ok().map(Ipv4Addr::from)
}

/// The system's resolver blocks, so no other thread runs meanwhile.
fn look_up(thread: &Thread, args: Arguments) -> Result<Slot> {
    let name = thread.text(args.object(1))?;
    let unknown = |why: &str| thread.throw(UNKNOWN_HOST, format!("{name}: {}", why.rsplit(": ").next().unwrap_or(why)));
    let host = name.clone();
    let found = thread.off_thread(move || (host, 0).to_socket_addrs()).map_err(|error| unknown(&error.to_string()))?;
    let ips: IndexSet<Ipv4Addr> =
        found.filter_map(|it| if let IpAddr::V4(ip) = it.ip() { Some(ip) } else { None }).collect();
    if ips.is_empty() {
        return Err(unknown("No IPv4 address associated with hostname"));
    }
    let addresses: Result<Vec<Ref>> = ips.into_iter().map(|ip| new_address(thread, ip, args.object(1))).collect();
    ok(thread.new_array_of(&thread.library_class("java/net/InetAddress")?, &addresses?)?)
}

/// Knocks at the host's echo port. A refusal shows that it is there, too.
fn is_reachable(thread: &Thread, args: Arguments) -> Result<Slot> {
    let Some(ip) = ip_in(thread, args.object(1)) else { return ok(false) };
    let socket = checked(thread, Socket::new(Domain::IPV4, Type::STREAM.nonblocking(), None))?;
    let outcome = match socket.connect(&SocketAddrV4::new(ip, 7).into()) {
        Err(error) if error.raw_os_error() == Some(libc::EINPROGRESS) => {
            if !thread.becomes_ready(socket.as_raw_fd(), Interest::Write, timeout(args.int(2).into())) {
                return ok(false);
            }
            checked(thread, socket.take_error())?
        }
        other => other.err(),
    };
    ok(outcome.is_none_or(|error| error.kind() == ErrorKind::ConnectionRefused))
}

fn new_interface(thread: &Thread, interface: &Interface) -> Result<Ref> {
    let (mut addresses, mut bindings) = (Vec::new(), Vec::new());
    for &(ip, mask) in &interface.addresses {
        let address = new_address(thread, ip, Ref::NULL)?;
        let broadcast = if interface.flags & libc::IFF_BROADCAST == 0 {
            Ref::NULL
        } else {
            new_address(thread, ip | !mask, Ref::NULL)?
        };
        let fields = [
            ("address", address.into()),
            ("broadcast", broadcast.into()),
            ("maskLength", mask.to_bits().count_ones().into()),
        ];
        bindings.push(thread.new_filled("java/net/InterfaceAddress", &fields)?);
        addresses.push(address);
    }
    let array = |class, elements: &[Ref]| Ok(Slot::from(thread.new_array_of(&thread.library_class(class)?, elements)?));
    let name = thread.new_string(&interface.name)?.into();
    thread.new_filled(
        "java/net/NetworkInterface",
        &[
            ("name", name),
            ("displayName", name),
            ("index", interface.index.into()),
            ("addrs", array("java/net/InetAddress", &addresses)?),
            ("bindings", array("java/net/InterfaceAddress", &bindings)?),
            ("childs", array("java/net/NetworkInterface", &[])?),
        ],
    )
}

fn interface_where(thread: &Thread, is_wanted: impl Fn(&Interface) -> bool) -> Result<Slot> {
    checked(thread, Interface::all())?
        .into_iter()
        .find(is_wanted)
        .map_or(ok(Ref::NULL), |it| ok(new_interface(thread, &it)?))
}

fn interface_with_address(thread: &Thread, args: Arguments) -> Result<Slot> {
    interface_where(thread, |interface| {
        interface.addresses.iter().any(|&(ip, _)| Some(ip) == ip_of(thread, args.object(0)))
    })
}

fn named(thread: &Thread, name: Ref) -> Result<Interface> {
    let found = checked(thread, Interface::all())?.into_iter().find(|interface| interface.name == thread.vm.text(name));
    found.ok_or_else(|| thread.throw("java/net/SocketException", "No such device"))
}

fn has_flags(thread: &Thread, args: Arguments, flags: i32) -> Result<Slot> {
    ok(named(thread, args.object(0))?.flags & flags == flags)
}
