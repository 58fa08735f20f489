//! `java.net.InetAddress`.

use std::net::{IpAddr, Ipv4Addr, ToSocketAddrs};

use indexmap::IndexSet;

use super::table::{Table, native, ok};
use crate::heap::{Ref, Slot};
use crate::os::{self, net};
use crate::runtime::memory::{allocation, strings};
use crate::runtime::threads::waiting;
use crate::runtime::{Arguments, Result, Thread, known};

const UNKNOWN_HOST: &str = "java/net/UnknownHostException";

pub const TABLE: Table = &[(
    "java/net/Inet4AddressImpl",
    &[
        native("getLocalHostName", |thread, _| {
            ok(strings::new_string(thread, &net::host_name().unwrap_or("localhost".into()))?)
        }),
        native("lookupAllHostAddr", look_up),
        native("getHostByAddr", |thread, args| {
            let name = ip_in(thread, args.object(1)).and_then(net::name_of);
            ok(strings::new_string(thread, &name.ok_or_else(|| thread.new_exception(UNKNOWN_HOST, None))?)?)
        }),
    ],
)];

pub fn new_address(thread: &Thread, ip: Ipv4Addr, host_name: Ref) -> Result<Ref> {
    thread.construct("java/net/Inet4Address", "(Ljava/lang/String;I)V", &[host_name.into(), ip.to_bits().into()])
}

pub fn ip_of(thread: &Thread, address: Ref) -> Option<Ipv4Addr> {
    thread
        .vm
        .is_a(address, "java/net/Inet4Address")
        .then(|| thread.vm.unrooted_field::<u32>(thread.rooted_field(address, "holder"), "address").into())
}

pub fn ip_in(thread: &Thread, bytes: Ref) -> Option<Ipv4Addr> {
    <[u8; 4]>::try_from(thread.vm.heap.to_vec(bytes)).ok().map(Ipv4Addr::from)
}

fn look_up(thread: &Thread, args: Arguments) -> Result<Slot> {
    let name = strings::text_of(thread, args.object(1))?;
    let unknown = |why: &str| thread.throw(UNKNOWN_HOST, format!("{name}: {}", why.rsplit(": ").next().unwrap_or(why)));
    if os::IS_WASI {
        return Err(unknown("the names of hosts are not available in a browser"));
    }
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
