//! Sockets, which are descriptors like any other.

use std::ffi::{CStr, c_char, c_int};
use std::io;
use std::mem::ManuallyDrop;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::os::fd::{FromRawFd, IntoRawFd};
use std::ptr;

pub use libc::{SO_LINGER, SOL_SOCKET};
use socket2::{SockAddr, Socket};

pub use super::host::call::disconnect;
use super::{checked, filled};
use crate::os::Descriptor;
use crate::os::net::Interface;

pub(in crate::os) fn borrow(descriptor: Descriptor) -> io::Result<ManuallyDrop<Socket>> {
    super::descriptors::borrow(descriptor)?;
    // SAFETY: the library owns the descriptor, and this copy of it is never closed.
    Ok(ManuallyDrop::new(unsafe { Socket::from_raw_fd(descriptor) }))
}

/// Hands a new socket over to the class library, as a blocking one.
pub fn adopt(socket: Socket) -> io::Result<Descriptor> {
    // On macOS an accepted socket is like its listener.
    socket.set_nonblocking(false).map(|()| socket.into_raw_fd())
}

/// Starts to connect, and tells whether that is done already.
pub fn start_connecting(socket: &Socket, address: &SockAddr) -> io::Result<bool> {
    match socket.connect(address) {
        Err(error) if error.raw_os_error() == Some(libc::EINPROGRESS) => Ok(false),
        other => other.map(|()| true),
    }
}

/// An option that is a number.
pub fn option(socket: Descriptor, level: c_int, name: c_int) -> io::Result<c_int> {
    let mut length = size_of::<c_int>() as libc::socklen_t;
    // SAFETY: the call stores at most `length` bytes of a number.
    let value =
        unsafe { filled(|value: *mut c_int| libc::getsockopt(socket, level, name, value.cast(), &mut length)) }?;
    // Linux reports twice the size that was asked for, to cover its bookkeeping.
    let is_buffer = level == SOL_SOCKET && matches!(name, libc::SO_SNDBUF | libc::SO_RCVBUF);
    Ok(if is_buffer && cfg!(target_os = "linux") { value / 2 } else { value })
}

pub fn set_option(socket: Descriptor, level: c_int, name: c_int, value: c_int) -> io::Result<()> {
    let length = size_of::<c_int>() as libc::socklen_t;
    // SAFETY: the call reads just the number.
    checked(|| unsafe { libc::setsockopt(socket, level, name, (&raw const value).cast(), length) }.into()).map(drop)
}

/// Only Windows lets a second socket take an address that is in use.
pub fn make_exclusive(_: Descriptor) -> io::Result<()> {
    Ok(())
}

type Name = [u8; 1025];

fn text(name: Name) -> Option<String> {
    Some(CStr::from_bytes_until_nul(&name).ok()?.to_string_lossy().into())
}

pub fn host_name() -> Option<String> {
    // SAFETY: the call stores at most the buffer's length in bytes.
    text(unsafe { filled(|name: *mut Name| libc::gethostname(name.cast(), size_of::<Name>())) }.ok()?)
}

pub fn name_of(address: Ipv4Addr) -> Option<String> {
    let address = SockAddr::from(SocketAddrV4::new(address, 0));
    let mut name = [0; size_of::<Name>()];
    let buffer = name.as_mut_ptr().cast::<c_char>();
    let length = name.len() as u32;
    // SAFETY: each pointer comes with its length.
    let failure = unsafe {
        libc::getnameinfo(address.as_ptr().cast(), address.len(), buffer, length, ptr::null_mut(), 0, libc::NI_NAMEREQD)
    };
    if failure == 0 { text(name) } else { None }
}

/// The interfaces that have an IPv4 address.
pub fn interfaces() -> io::Result<Vec<Interface>> {
    let mut interfaces = indexmap::IndexMap::<u32, Interface>::new();
    // SAFETY: the list and all that it points to live until it is freed. An `AF_INET` address is a `sockaddr_in`.
    unsafe {
        let list = filled(|list| libc::getifaddrs(list))?;
        let ipv4 = |address: *mut libc::sockaddr| {
            address.as_ref().filter(|it| c_int::from(it.sa_family) == libc::AF_INET)?;
            Some(Ipv4Addr::from(address.cast::<libc::sockaddr_in>().read_unaligned().sin_addr.s_addr.to_ne_bytes()))
        };
        for entry in std::iter::successors(list.as_ref(), |entry| entry.ifa_next.as_ref()) {
            let Some((address, mask)) = ipv4(entry.ifa_addr).zip(ipv4(entry.ifa_netmask)) else { continue };
            let name = CStr::from_ptr(entry.ifa_name).to_string_lossy();
            let index = libc::if_nametoindex(entry.ifa_name);
            let interface = interfaces.entry(index).or_insert_with(|| describe(&name, index, entry.ifa_flags as c_int));
            interface.addresses.push((address, mask.to_bits().count_ones()));
        }
        libc::freeifaddrs(list);
    }
    Ok(interfaces.into_values().rev().collect())
}

fn describe(name: &str, index: u32, flags: c_int) -> Interface {
    let setting = |key| std::fs::read_to_string(format!("/sys/class/net/{name}/{key}")).unwrap_or_default();
    let has = |wanted| flags & wanted == wanted;
    Interface {
        name: name.into(),
        description: name.into(),
        index,
        is_up: has(libc::IFF_UP | libc::IFF_RUNNING),
        is_loopback: has(libc::IFF_LOOPBACK),
        is_point_to_point: has(libc::IFF_POINTOPOINT),
        can_multicast: has(libc::IFF_MULTICAST),
        can_broadcast: has(libc::IFF_BROADCAST),
        mtu: setting("mtu").trim().parse().ok(),
        hardware_address: setting("address")
            .trim()
            .split(':')
            .filter_map(|it| u8::from_str_radix(it, 16).ok())
            .collect(),
        addresses: Vec::new(),
    }
}
