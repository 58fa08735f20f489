//! Sockets, names and network interfaces.

use std::io;
use std::net::Ipv4Addr;

#[cfg(not(target_os = "wasi"))]
pub use socket2::{Domain, SockAddr, Socket, Type};

use super::Descriptor;
pub use super::system::net::*;

/// Lends a descriptor to `action` as a socket.
pub fn with_socket<T>(descriptor: Descriptor, action: impl FnOnce(&Socket) -> io::Result<T>) -> io::Result<T> {
    action(&*borrow(descriptor)?)
}

/// Receives a datagram, or as much of it as fits. Returns its length and its sender.
#[cfg(not(target_os = "wasi"))]
pub fn receive_from(socket: &Socket, buffer: &mut [u8]) -> io::Result<(usize, SockAddr)> {
    // SAFETY: the call only ever stores bytes, so the buffer stays initialized.
    let buffer = unsafe { &mut *(std::ptr::from_mut(buffer) as *mut [std::mem::MaybeUninit<u8>]) };
    let room = buffer.len();
    let (length, flags, sender) = socket.recv_from_vectored(&mut [socket2::MaybeUninitSlice::new(buffer)])?;
    // Windows tells no length for one that did not fit.
    Ok((if flags.is_truncated() { room } else { length }, sender))
}

#[derive(Default)]
pub struct Interface {
    pub name: String,
    pub description: String,
    pub index: u32,
    pub is_up: bool,
    pub is_loopback: bool,
    pub is_point_to_point: bool,
    pub can_multicast: bool,
    pub can_broadcast: bool,
    pub mtu: Option<i32>,
    pub hardware_address: Vec<u8>,
    /// Each with the length of its network prefix.
    pub addresses: Vec<(Ipv4Addr, u32)>,
}
