//! The Rust functions behind the class library's methods. Each file is named after the Java classes that it serves.
//!
//! There is one table for both libraries. An entry that a library does not declare is simply never bound, and a native
//! method without an entry throws `UnsatisfiedLinkError`.
#![allow(clippy::unit_arg, reason = "`ok(action())` is how an entry says that a void method is done")]

mod array;
mod arrays;
mod channels;
mod class;
mod class_loader;
mod constant_pool;
mod file_streams;
mod flags;
mod inet_address;
mod instrument;
mod io;
mod management;
mod members;
mod method_handle_natives;
mod module;
mod net;
mod null_pointer_exception;
mod numbers;
mod object;
mod object_stream_class;
mod platform;
mod process;
mod reference;
mod reflection;
mod stack_walker;
mod strict_math;
mod string;
mod string_builder;
mod stubs;
mod system;
mod system_modules;
mod table;
#[cfg(test)]
mod tests;
mod thread;
mod throwable;
mod unix_file_system;
mod unix_native_dispatcher;
mod unsafe_access;
mod vm;
mod zip;

pub use class_loader::mirror_with_domain;
pub use table::Bindings;
use table::Table;

const TABLES: &[Table] = &[
    array::TABLE,
    arrays::TABLE,
    channels::TABLE,
    class::TABLE,
    class_loader::TABLE,
    constant_pool::TABLE,
    file_streams::TABLE,
    flags::TABLE,
    inet_address::TABLE,
    instrument::TABLE,
    management::TABLE,
    members::TABLE,
    method_handle_natives::TABLE,
    module::TABLE,
    net::TABLE,
    null_pointer_exception::TABLE,
    numbers::TABLE,
    object::TABLE,
    object_stream_class::TABLE,
    platform::TABLE,
    process::TABLE,
    reference::TABLE,
    reflection::TABLE,
    stack_walker::TABLE,
    strict_math::TABLE,
    string::TABLE,
    string_builder::TABLE,
    stubs::built_in_loaders::TABLE,
    stubs::class_path::TABLE,
    stubs::digest::TABLE,
    stubs::files::TABLE,
    stubs::properties::TABLE,
    stubs::regex::TABLE,
    stubs::text::TABLE,
    system::TABLE,
    system_modules::TABLE,
    thread::TABLE,
    throwable::TABLE,
    unix_file_system::TABLE,
    unix_native_dispatcher::TABLE,
    unsafe_access::TABLE,
    vm::TABLE,
    zip::TABLE,
];
