//! Sockets, names and network interfaces.

use std::ffi::{CStr, c_char, c_int};
use std::io;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::os::fd::{BorrowedFd, RawFd};
use std::ptr;

use socket2::{SockAddr, SockRef};

use super::call::{checked, filled};
use super::memory::Address;

/// Lends a descriptor of the class library's to `action` as a socket.
pub fn with_socket<T>(descriptor: RawFd, action: impl FnOnce(SockRef) -> io::Result<T>) -> io::Result<T> {
    if descriptor < 0 {
        return Err(io::Error::from_raw_os_error(libc::EBADF));
    }
    // SAFETY: the library owns the descriptor, and cannot close it meanwhile, since `action` runs no Java code.
    action(SockRef::from(&unsafe { BorrowedFd::borrow_raw(descriptor) }))
}

/// An option that is one or two numbers. The second of an option that has only one is 0.
pub fn option(socket: RawFd, level: c_int, name: c_int) -> io::Result<[c_int; 2]> {
    let mut length = size_of::<[c_int; 2]>() as libc::socklen_t;
    // SAFETY: the call stores at most `length` bytes of numbers.
    unsafe { filled(|value: *mut [c_int; 2]| libc::getsockopt(socket, level, name, value.cast(), &mut length)) }
}

/// Who is at the other end of a Unix-domain socket.
pub fn peer(socket: RawFd) -> io::Result<libc::ucred> {
    let mut length = size_of::<libc::ucred>() as u32;
    // SAFETY: any numbers are a valid `ucred`, and the call writes no more than `length` bytes.
    unsafe {
        super::call::filled(|it: *mut libc::ucred| {
            libc::getsockopt(socket, libc::SOL_SOCKET, libc::SO_PEERCRED, it.cast(), &mut length)
        })
    }
}

pub fn set_option(socket: RawFd, level: c_int, name: c_int, value: &[c_int]) -> io::Result<i64> {
    checked(|| {
        // SAFETY: the call reads just the slice.
        unsafe { libc::setsockopt(socket, level, name, value.as_ptr().cast(), size_of_val(value) as u32) }.into()
    })
}

/// Receives a datagram, and stores its sender as a `sockaddr_in`.
pub fn receive_from(socket: RawFd, buffer: Address, length: usize, sender: Address) -> io::Result<i64> {
    let mut size = size_of::<libc::sockaddr_in>() as libc::socklen_t;
    // SAFETY: the class library vouches for both addresses.
    checked(|| unsafe { libc::recvfrom(socket, buffer.pointer(), length, 0, sender.pointer(), &mut size) } as i64)
}

pub fn send_to(socket: RawFd, buffer: Address, length: usize, target: Address, size: u32) -> io::Result<i64> {
    // SAFETY: the class library vouches for both addresses.
    checked(|| unsafe { libc::sendto(socket, buffer.pointer(), length, 0, target.pointer(), size) } as i64)
}

pub fn disconnect(socket: RawFd) -> io::Result<i64> {
    let nowhere = libc::sockaddr { sa_family: libc::AF_UNSPEC as libc::sa_family_t, sa_data: [0; 14] };
    // SAFETY: the pointer is to a live address of that size.
    checked(|| unsafe { libc::connect(socket, &nowhere, size_of_val(&nowhere) as u32) }.into())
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
    let (address, mut name) = (SockAddr::from(SocketAddrV4::new(address, 0)), [0; size_of::<Name>()]);
    let (buffer, length) = (name.as_mut_ptr().cast::<c_char>(), name.len() as u32);
    // SAFETY: each pointer comes with its length.
    let failure = unsafe {
        libc::getnameinfo(address.as_ptr().cast(), address.len(), buffer, length, ptr::null_mut(), 0, libc::NI_NAMEREQD)
    };
    text(name).filter(|_| failure == 0)
}

#[derive(Default)]
pub struct Interface {
    pub name: String,
    pub index: u32,
    /// `IFF_UP` and its kin.
    pub flags: c_int,
    /// Each with its network mask.
    pub addresses: Vec<(Ipv4Addr, Ipv4Addr)>,
}

impl Interface {
    /// The interfaces that have an IPv4 address.
    pub fn all() -> io::Result<Vec<Interface>> {
        let mut interfaces = indexmap::IndexMap::<String, Interface>::new();
        // SAFETY: the list and all that it points to live until it is freed. An `AF_INET` address is a `sockaddr_in`.
        unsafe {
            let list = filled(|list| libc::getifaddrs(list))?;
            let ipv4 = |address: *mut libc::sockaddr| {
                address.as_ref().filter(|it| c_int::from(it.sa_family) == libc::AF_INET)?;
                Some(Ipv4Addr::from(address.cast::<libc::sockaddr_in>().read_unaligned().sin_addr.s_addr.to_ne_bytes()))
            };
            for entry in std::iter::successors(list.as_ref(), |entry| entry.ifa_next.as_ref()) {
                let Some(address) = ipv4(entry.ifa_addr).zip(ipv4(entry.ifa_netmask)) else { continue };
                let name = CStr::from_ptr(entry.ifa_name).to_string_lossy().into_owned();
                let (index, flags) = (libc::if_nametoindex(entry.ifa_name), entry.ifa_flags as c_int);
                let new = Interface { name: name.clone(), index, flags, addresses: Vec::new() };
                interfaces.entry(name).or_insert(new).addresses.push(address);
            }
            libc::freeifaddrs(list);
        }
        Ok(interfaces.into_values().collect())
    }

    pub fn mtu(&self) -> Option<i32> {
        self.setting("mtu")?.parse().ok()
    }

    pub fn hardware_address(&self) -> Option<Vec<u8>> {
        let bytes: Option<Vec<u8>> =
            self.setting("address")?.split(':').map(|it| u8::from_str_radix(it, 16).ok()).collect();
        bytes.filter(|bytes| bytes.iter().any(|&byte| byte != 0))
    }

    fn setting(&self, name: &str) -> Option<String> {
        Some(std::fs::read_to_string(format!("/sys/class/net/{}/{name}", self.name)).ok()?.trim().into())
    }
}
