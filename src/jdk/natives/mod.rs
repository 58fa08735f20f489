//! The native methods that a JDK's library has, and the embedded one does without. `unix` has those of a JDK for
//! Linux or macOS, `linux` what only the first has, `wasi` what it gets in a browser, and `windows` the rest.
#![allow(clippy::unit_arg, reason = "`ok(action())` is how an entry says that a void method is done")]

mod channels;
mod class_loader;
mod files;
mod flags;
mod instrument;
#[cfg(target_os = "linux")]
mod linux;
mod management;
mod method_handle_natives;
mod module;
mod network_interface;
mod platform;
pub mod process_handle;
mod reference;
pub mod reflection;
mod scatter_gather;
mod sockets;
mod stack_walker;
mod system_modules;
#[cfg(test)]
mod tests;
mod thread;
mod thread_management;
#[cfg(not(windows))]
mod unix;
mod unsafe_access;
mod vm;
#[cfg(target_os = "wasi")]
mod wasi;
#[cfg(windows)]
mod windows;
mod zip;

#[cfg(not(windows))]
use unix::numbers::socket_option;
#[cfg(windows)]
use windows::socket_option;

use crate::natives::Table;

pub const GROUPS: &[&[Table]] = &[
    TABLES,
    #[cfg(not(windows))]
    unix::TABLES,
    #[cfg(target_os = "linux")]
    linux::TABLES,
    #[cfg(target_os = "wasi")]
    wasi::TABLES,
    #[cfg(windows)]
    windows::TABLES,
];

const TABLES: &[Table] = &[
    channels::TABLE,
    class_loader::TABLE,
    files::TABLE,
    flags::TABLE,
    instrument::TABLE,
    management::TABLE,
    method_handle_natives::TABLE,
    module::TABLE,
    network_interface::TABLE,
    platform::TABLE,
    process_handle::TABLE,
    reference::TABLE,
    reflection::TABLE,
    scatter_gather::TABLE,
    sockets::TABLE,
    stack_walker::TABLE,
    system_modules::TABLE,
    thread::TABLE,
    thread_management::TABLE,
    unsafe_access::TABLE,
    vm::TABLE,
    zip::TABLE,
];
