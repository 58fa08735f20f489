//! There is no network. Whatever asks for it fails, and says so.

use std::io;
use std::mem::ManuallyDrop;
use std::net::Ipv4Addr;

use super::lacks;
pub use super::socket::{Domain, SockAddr, Socket, Type};
use crate::os::Descriptor;
use crate::os::net::Interface;

/// Linux's numbers, which the JDK has.
pub const SOL_SOCKET: i32 = 1;
pub const SO_LINGER: i32 = 13;

pub(in crate::os) fn borrow(_: Descriptor) -> io::Result<ManuallyDrop<Socket>> {
    Err(lacks("sockets"))
}

pub fn adopt(socket: Socket) -> io::Result<Descriptor> {
    match socket {}
}

pub fn start_connecting(socket: &Socket, _: &SockAddr) -> io::Result<bool> {
    match *socket {}
}

pub fn receive_from(socket: &Socket, _: &mut [u8]) -> io::Result<(usize, SockAddr)> {
    match *socket {}
}

pub fn disconnect(_: Descriptor) -> io::Result<()> {
    Err(lacks("sockets"))
}

pub fn option(_: Descriptor, _level: i32, _name: i32) -> io::Result<i32> {
    Err(lacks("sockets"))
}

pub fn set_option(_: Descriptor, _level: i32, _name: i32, _value: i32) -> io::Result<()> {
    Err(lacks("sockets"))
}

pub fn make_exclusive(_: Descriptor) -> io::Result<()> {
    Err(lacks("sockets"))
}

pub fn host_name() -> Option<String> {
    None
}

pub fn name_of(_: Ipv4Addr) -> Option<String> {
    None
}

pub fn interfaces() -> io::Result<Vec<Interface>> {
    Err(lacks("network interfaces"))
}
