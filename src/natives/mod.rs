//! The Rust functions behind the class library's methods. Most files are named after the Java classes that they serve.
//!
//! | where | who needs them |
//! | --- | --- |
//! | here | both class libraries |
//! | `stubs` | the embedded one |
//! | `openjdk` | a JDK's, on every system |
//! | `linux`, `windows` | a JDK's for that system |
//!
//! An entry that a library does not declare is simply never bound, and a native method without an entry throws
//! `UnsatisfiedLinkError`.
#![allow(clippy::unit_arg, reason = "`ok(action())` is how an entry says that a void method is done")]

mod array;
mod arrays;
mod class;
mod class_loader;
mod constant_pool;
mod dispatcher;
mod file_streams;
mod file_system;
mod inet_address;
mod io;
#[cfg(target_os = "linux")]
mod linux;
mod members;
mod net;
mod null_pointer_exception;
mod numbers;
mod object;
mod object_stream_class;
mod openjdk;
mod reference;
mod reflection;
mod strict_math;
mod string;
mod string_builder;
mod stubs;
mod system;
mod table;
#[cfg(test)]
mod tests;
mod thread;
mod throwable;
mod unsafe_access;
#[cfg(windows)]
mod windows;
mod zip;

pub use class_loader::mirror_with_domain;
pub use table::Bindings;
use table::Table;

const GROUPS: &[&[Table]] = &[
    TABLES,
    stubs::TABLES,
    openjdk::TABLES,
    #[cfg(target_os = "linux")]
    linux::TABLES,
    #[cfg(windows)]
    windows::TABLES,
];

const TABLES: &[Table] = &[
    array::TABLE,
    arrays::TABLE,
    class::TABLE,
    class_loader::TABLE,
    constant_pool::TABLE,
    dispatcher::TABLE,
    file_streams::TABLE,
    file_system::TABLE,
    inet_address::TABLE,
    members::TABLE,
    net::TABLE,
    null_pointer_exception::TABLE,
    numbers::TABLE,
    object::TABLE,
    object_stream_class::TABLE,
    reference::TABLE,
    reflection::TABLE,
    strict_math::TABLE,
    string::TABLE,
    string_builder::TABLE,
    system::TABLE,
    thread::TABLE,
    throwable::TABLE,
    unsafe_access::TABLE,
    zip::TABLE,
];
