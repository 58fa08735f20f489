//! What a JDK has on every system, and the embedded library does without.

mod channels;
mod flags;
mod instrument;
mod management;
mod method_handle_natives;
mod module;
mod network_interface;
mod platform;
pub mod process_handle;
mod sockets;
mod stack_walker;
mod system_modules;
mod thread_management;
mod vm;

pub const TABLES: &[super::Table] = &[
    channels::TABLE,
    flags::TABLE,
    instrument::TABLE,
    management::TABLE,
    thread_management::TABLE,
    method_handle_natives::TABLE,
    module::TABLE,
    network_interface::TABLE,
    platform::TABLE,
    process_handle::TABLE,
    sockets::TABLE,
    stack_walker::TABLE,
    system_modules::TABLE,
    vm::TABLE,
];
