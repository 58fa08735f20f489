//! Stands in for the crate `socket2`, which lacks this system. No socket can be made, so no method is ever called.

use std::io;
use std::net::{Ipv4Addr, Shutdown, SocketAddrV4};
use std::time::Duration;

pub enum Socket {}

pub struct Domain;

impl Domain {
    pub const IPV4: Domain = Domain;
}

#[derive(PartialEq)]
pub struct Type(u8);

impl Type {
    pub const STREAM: Type = Type(1);
    pub const DGRAM: Type = Type(2);
}

pub struct SockAddr(SocketAddrV4);

impl From<SocketAddrV4> for SockAddr {
    fn from(address: SocketAddrV4) -> SockAddr {
        SockAddr(address)
    }
}

impl SockAddr {
    pub fn as_socket_ipv4(&self) -> Option<SocketAddrV4> {
        Some(self.0)
    }
}

macro_rules! methods {
    ($($name:ident($($argument:ty),*) -> $result:ty;)*) => {$(
        pub fn $name(&self, $(_: $argument),*) -> io::Result<$result> {
            match *self {}
        }
    )*};
}

impl Socket {
    pub fn new(_: Domain, _: Type, _protocol: Option<()>) -> io::Result<Socket> {
        Err(super::lacks("sockets"))
    }

    methods! {
        accept() -> (Socket, SockAddr);
        bind(&SockAddr) -> ();
        join_multicast_v4(&Ipv4Addr, &Ipv4Addr) -> ();
        join_ssm_v4(&Ipv4Addr, &Ipv4Addr, &Ipv4Addr) -> ();
        keepalive() -> bool;
        leave_multicast_v4(&Ipv4Addr, &Ipv4Addr) -> ();
        leave_ssm_v4(&Ipv4Addr, &Ipv4Addr, &Ipv4Addr) -> ();
        linger() -> Option<Duration>;
        listen(i32) -> ();
        local_addr() -> SockAddr;
        multicast_if_v4() -> Ipv4Addr;
        peer_addr() -> SockAddr;
        reuse_address() -> bool;
        send_out_of_band(&[u8]) -> usize;
        send_to(&[u8], &SockAddr) -> usize;
        set_keepalive(bool) -> ();
        set_linger(Option<Duration>) -> ();
        set_multicast_if_v4(&Ipv4Addr) -> ();
        set_nonblocking(bool) -> ();
        set_reuse_address(bool) -> ();
        set_send_buffer_size(usize) -> ();
        set_tcp_nodelay(bool) -> ();
        shutdown(Shutdown) -> ();
        take_error() -> Option<io::Error>;
        tcp_nodelay() -> bool;
        try_clone() -> Socket;
        r#type() -> Type;
    }
}
