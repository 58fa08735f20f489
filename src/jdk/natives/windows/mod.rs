//! What only a JDK for Windows has.

mod channels;
mod platform;
mod process;
mod windows_native_dispatcher;

pub const TABLES: &[crate::natives::Table] =
    &[channels::TABLE, platform::TABLE, process::TABLE, windows_native_dispatcher::TABLE];
