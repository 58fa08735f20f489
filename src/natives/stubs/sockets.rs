//! The options of a socket. A JDK has each system's numbers for them.

use crate::natives::net::with_socket;
use crate::natives::table::{Table, native, ok};
use crate::runtime::memory::strings;

pub const TABLE: Table = &[(
    super::CLASS,
    &[
        native("getSocketOption", |thread, args| {
            let name = strings::text_of(thread, args.object(1))?;
            ok(with_socket(thread, args.object(0), |socket| match &*name {
                "SO_REUSEADDR" => socket.reuse_address(),
                "SO_KEEPALIVE" => socket.keepalive(),
                _ => socket.tcp_nodelay(),
            })?)
        }),
        native("setSocketOption", |thread, args| {
            let name = strings::text_of(thread, args.object(1))?;
            let is_on = args.get(2);
            ok(with_socket(thread, args.object(0), |socket| match &*name {
                "SO_REUSEADDR" => socket.set_reuse_address(is_on),
                "SO_KEEPALIVE" => socket.set_keepalive(is_on),
                _ => socket.set_tcp_nodelay(is_on),
            })?)
        }),
    ],
)];
