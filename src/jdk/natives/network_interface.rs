//! `java.net.NetworkInterface`.

use std::net::Ipv4Addr;

use crate::heap::{Ref, Slot};
use crate::natives::inet_address::{ip_of, new_address};
use crate::natives::net::checked;
use crate::natives::table::{Table, native, ok};
use crate::os::net::{self, Interface};
use crate::runtime::memory::{allocation, strings};
use crate::runtime::{Arguments, Result, Thread, known};

pub const TABLE: Table = &[(
    "java/net/NetworkInterface",
    &[
        native("getAll", |thread, _| {
            let all: Result<Vec<Ref>> =
                checked(thread, net::interfaces())?.iter().map(|it| new_interface(thread, it)).collect();
            ok(allocation::new_array_of(thread, &known::library_class(thread, "java/net/NetworkInterface")?, &all?)?)
        }),
        native("getByName0", |thread, args| interface_where(thread, |it| it.name == thread.vm.text(args.object(0)))),
        native("getByIndex0", |thread, args| interface_where(thread, |it| it.index == args.get::<u32>(0))),
        native("getByInetAddress0", interface_with_address),
        native("boundInetAddress0", |thread, args| ok(!interface_with_address(thread, args)?.get::<Ref>().is_null())),
        native("isUp0", |thread, args| ok(named(thread, args.object(0))?.is_up)),
        native("isLoopback0", |thread, args| ok(named(thread, args.object(0))?.is_loopback)),
        native("isP2P0", |thread, args| ok(named(thread, args.object(0))?.is_point_to_point)),
        native("supportsMulticast0", |thread, args| ok(named(thread, args.object(0))?.can_multicast)),
        native("getMTU0", |thread, args| ok(named(thread, args.object(0))?.mtu.unwrap_or(-1))),
        native("getMacAddr0", |thread, args| {
            let bytes = named(thread, args.object(1))?.hardware_address;
            ok(if bytes.iter().all(|&byte| byte == 0) { Ref::NULL } else { allocation::new_bytes(thread, &bytes)? })
        }),
    ],
)];

fn new_interface(thread: &Thread, interface: &Interface) -> Result<Ref> {
    let mut addresses = Vec::new();
    let mut bindings = Vec::new();
    for &(ip, prefix) in &interface.addresses {
        let address = new_address(thread, ip, Ref::NULL)?;
        let everyone = ip | Ipv4Addr::from_bits(u32::MAX.unbounded_shr(prefix));
        let broadcast = if interface.can_broadcast { new_address(thread, everyone, Ref::NULL)? } else { Ref::NULL };
        let fields = [("address", address.into()), ("broadcast", broadcast.into()), ("maskLength", prefix.into())];
        bindings.push(allocation::new_filled(thread, "java/net/InterfaceAddress", &fields)?);
        addresses.push(address);
    }
    let array = |class, elements: &[Ref]| {
        Ok(Slot::from(allocation::new_array_of(thread, &known::library_class(thread, class)?, elements)?))
    };
    allocation::new_filled(
        thread,
        "java/net/NetworkInterface",
        &[
            ("name", strings::new_string(thread, &interface.name)?.into()),
            ("displayName", strings::new_string(thread, &interface.description)?.into()),
            ("index", interface.index.into()),
            ("addrs", array("java/net/InetAddress", &addresses)?),
            ("bindings", array("java/net/InterfaceAddress", &bindings)?),
            ("childs", array("java/net/NetworkInterface", &[])?),
        ],
    )
}

fn interface_where(thread: &Thread, is_wanted: impl Fn(&Interface) -> bool) -> Result<Slot> {
    checked(thread, net::interfaces())?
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
    let found =
        checked(thread, net::interfaces())?.into_iter().find(|interface| interface.name == thread.vm.text(name));
    found.ok_or_else(|| thread.throw("java/net/SocketException", "No such device"))
}
