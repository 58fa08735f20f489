//! What only a JDK for Windows has.

mod channels;
mod platform;
mod process;
mod windows_native_dispatcher;

use crate::runtime::Thread;

pub const TABLES: &[crate::natives::Table] =
    &[channels::TABLE, platform::TABLE, process::TABLE, windows_native_dispatcher::TABLE];

/// A JDK for Windows has the system's own numbers for an option's level and name.
pub fn socket_option(_: &Thread, level: i32, name: i32) -> (i32, i32) {
    (level, name)
}
