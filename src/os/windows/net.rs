//! Sockets. They never block here: whether the class library wants one to is only noted.

use std::cell::RefCell;
use std::io;
use std::mem::ManuallyDrop;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::os::windows::io::{AsRawSocket, FromRawSocket, IntoRawSocket};
use std::ptr::{null, null_mut};

use rustc_hash::{FxHashMap, FxHashSet};
use socket2::{Domain, SockAddr, Socket, Type};
use windows_sys::Win32::Foundation::ERROR_BUFFER_OVERFLOW;
use windows_sys::Win32::NetworkManagement::IpHelper::*;
use windows_sys::Win32::NetworkManagement::Ndis::IfOperStatusUp;
use windows_sys::Win32::Networking::WinSock::*;
pub use windows_sys::Win32::Networking::WinSock::{SO_LINGER, SOL_SOCKET};

use super::{checked, filled, text_from};
use crate::os::Descriptor;
use crate::os::memory::Address;
use crate::os::net::{Interface, with_socket};

thread_local! {
    /// The open sockets, each with whether it counts as blocking.
    static SOCKETS: RefCell<FxHashMap<Descriptor, bool>> = RefCell::default();
    /// Those that have started to connect, and have not been seen to succeed.
    static CONNECTING: RefCell<FxHashSet<Descriptor>> = RefCell::default();
}

/// These calls return 0 on success.
fn is_done(result: i32) -> i32 {
    (result == 0).into()
}

pub(super) fn is_socket(descriptor: Descriptor) -> bool {
    SOCKETS.with_borrow(|all| all.contains_key(&descriptor))
}

pub(in crate::os) fn borrow(descriptor: Descriptor) -> io::Result<ManuallyDrop<Socket>> {
    if !is_socket(descriptor) {
        return Err(io::Error::from_raw_os_error(WSAENOTSOCK));
    }
    // SAFETY: the socket is open, and this copy of it is never closed.
    Ok(ManuallyDrop::new(unsafe { Socket::from_raw_socket(descriptor as u64) }))
}

/// Hands a new socket over to the class library, as a blocking one.
pub fn adopt(socket: Socket) -> io::Result<Descriptor> {
    socket.set_nonblocking(true)?;
    let descriptor = socket.into_raw_socket() as Descriptor;
    SOCKETS.with_borrow_mut(|all| all.insert(descriptor, true));
    Ok(descriptor)
}

/// False if it is no socket.
pub(super) fn close(descriptor: Descriptor) -> bool {
    let Ok(socket) = borrow(descriptor) else { return false };
    SOCKETS.with_borrow_mut(|all| all.remove(&descriptor));
    CONNECTING.with_borrow_mut(|all| all.remove(&descriptor));
    // A socket that lingers refuses to be closed unless it may block.
    let _ = ManuallyDrop::into_inner(socket).set_nonblocking(false);
    true
}

pub fn is_blocking(descriptor: Descriptor) -> bool {
    SOCKETS.with_borrow(|all| all.get(&descriptor).is_none_or(|&is_blocking| is_blocking))
}

pub fn set_blocking(descriptor: Descriptor, is_blocking: bool) -> io::Result<()> {
    borrow(descriptor).map(|_| _ = SOCKETS.with_borrow_mut(|all| all.insert(descriptor, is_blocking)))
}

pub(super) fn pending_bytes(socket: Descriptor) -> io::Result<i32> {
    // SAFETY: this request stores a number.
    unsafe { filled(|count| is_done(ioctlsocket(socket as usize, FIONREAD, count))) }.map(|count| count as i32)
}

/// Starts to connect, and tells whether that is done already.
pub fn start_connecting(socket: &Socket, address: &SockAddr) -> io::Result<bool> {
    match socket.connect(address) {
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
            CONNECTING.with_borrow_mut(|all| all.insert(socket.as_raw_socket() as Descriptor));
            Ok(false)
        }
        other => other.map(|()| true),
    }
}

pub(super) fn is_connecting(socket: Descriptor) -> bool {
    CONNECTING.with_borrow(|all| all.contains(&socket))
}

/// Before version 2004 of Windows 10, `WSAPoll` does not tell this. `select` does, in its set of exceptions.
pub(super) fn has_failed_to_connect(socket: Descriptor) -> bool {
    if !is_connecting(socket) {
        return false;
    }
    let mut connected = FD_SET { fd_count: 1, fd_array: [socket as usize; 64] };
    let mut failed = connected;
    // SAFETY: the pointers are to live values. The call leaves in each set the sockets for which it holds.
    if unsafe { select(0, null_mut(), &mut connected, &mut failed, &TIMEVAL::default()) } <= 0 {
        return false;
    }
    if connected.fd_count > 0 {
        CONNECTING.with_borrow_mut(|all| all.remove(&socket));
        return false;
    }
    failed.fd_count > 0
}

/// An option that is a number.
pub fn option(socket: Descriptor, level: i32, name: i32) -> io::Result<i32> {
    // SAFETY: the call stores at most four bytes of a number.
    unsafe { filled(|value: *mut i32| is_done(getsockopt(socket as usize, level, name, value.cast(), &mut 4))) }
}

pub fn set_option(socket: Descriptor, level: i32, name: i32, value: i32) -> io::Result<()> {
    // SAFETY: the call reads just the number.
    checked(is_done(unsafe { setsockopt(socket as usize, level, name, (&raw const value).cast(), 4) }))
}

/// Keeps other sockets from the address that this one is about to take, unless it has asked to share.
pub fn make_exclusive(socket: Descriptor) -> io::Result<()> {
    let shares = option(socket, SOL_SOCKET, SO_REUSEADDR)? != 0;
    if shares { Ok(()) } else { set_option(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, 1) }
}

pub fn disconnect(socket: Descriptor) -> io::Result<()> {
    with_socket(socket, |socket| socket.connect(&SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 0).into()))
}

/// Making a socket starts Windows Sockets, which questions about names need too.
fn start_up() -> Option<()> {
    Socket::new(Domain::IPV4, Type::DGRAM, None).ok().map(drop)
}

pub fn host_name() -> Option<String> {
    start_up()?;
    // SAFETY: the buffer comes with its length.
    text_from(|buffer, length| is_done(unsafe { GetHostNameW(buffer, length as i32) })).ok()
}

pub fn name_of(address: Ipv4Addr) -> Option<String> {
    start_up()?;
    let address = SockAddr::from(SocketAddrV4::new(address, 0));
    // SAFETY: each pointer comes with its length.
    let ask = |buffer, length| unsafe {
        GetNameInfoW(address.as_ptr().cast(), address.len(), buffer, length, null_mut(), 0, NI_NAMEREQD as i32)
    };
    text_from(|buffer, length| is_done(ask(buffer, length))).ok()
}

/// The interfaces that have an IPv4 address.
pub fn interfaces() -> io::Result<Vec<Interface>> {
    let mut buffer = Vec::<u64>::new();
    let mut bytes = 16 << 10;
    let mut status = ERROR_BUFFER_OVERFLOW;
    while status == ERROR_BUFFER_OVERFLOW {
        buffer.resize(bytes as usize / 8 + 1, 0);
        // SAFETY: the buffer has that many bytes.
        status = unsafe { GetAdaptersAddresses(AF_INET.into(), 0, null(), buffer.as_mut_ptr().cast(), &mut bytes) };
    }
    if status != 0 {
        return Err(io::Error::from_raw_os_error(status as i32));
    }
    // SAFETY: the buffer holds a list of adapters, each with its names and a list of IPv4 addresses.
    unsafe {
        let text = |start: *mut u16| String::from_utf16_lossy(&Address(start.expose_provenance()).wide_string());
        let describe = |adapter: &IP_ADAPTER_ADDRESSES_LH| Interface {
            name: text(adapter.FriendlyName),
            description: text(adapter.Description),
            index: adapter.Anonymous1.Anonymous.IfIndex,
            is_up: adapter.OperStatus == IfOperStatusUp,
            is_loopback: adapter.IfType == IF_TYPE_SOFTWARE_LOOPBACK,
            is_point_to_point: matches!(adapter.IfType, IF_TYPE_PPP | IF_TYPE_TUNNEL),
            can_multicast: adapter.Anonymous2.Flags & IP_ADAPTER_NO_MULTICAST == 0,
            can_broadcast: !matches!(adapter.IfType, IF_TYPE_PPP | IF_TYPE_TUNNEL),
            mtu: i32::try_from(adapter.Mtu).ok(),
            hardware_address: adapter.PhysicalAddress[..adapter.PhysicalAddressLength as usize].into(),
            addresses: std::iter::successors(adapter.FirstUnicastAddress.as_ref(), |it| it.Next.as_ref())
                .map(|it| {
                    let address = it.Address.lpSockaddr.cast::<SOCKADDR_IN>().read_unaligned().sin_addr;
                    (address.S_un.S_addr.to_ne_bytes().into(), it.OnLinkPrefixLength.into())
                })
                .collect(),
        };
        let first = buffer.as_ptr().cast::<IP_ADAPTER_ADDRESSES_LH>().as_ref();
        Ok(std::iter::successors(first, |adapter| adapter.Next.as_ref()).map(describe).collect())
    }
}
