//! The Rust functions behind the class library's methods. Most files are named after the Java classes that they serve.
//!
//! | where | who needs them |
//! | --- | --- |
//! | here | the embedded library, and mostly a JDK's too, which may have other names for them |
//! | `stubs` | the embedded one alone: `cortado.internal.Natives` |
//! | `../jdk/natives` | a JDK's alone |
//!
//! To add one, put an entry into the `TABLE` of the file for its class (`table.rs` says how), and list a new file below.
//! An entry that a library does not declare is simply never bound, and a native method without an entry throws
//! `UnsatisfiedLinkError`.
#![allow(clippy::unit_arg, reason = "`ok(action())` is how an entry says that a void method is done")]

pub mod array;
pub mod class;
pub mod class_loader;
pub mod constant_pool;
mod crc32;
pub mod dispatcher;
pub mod fd;
pub mod file_streams;
pub mod file_system;
pub mod inet_address;
pub mod members;
pub mod net;
pub mod null_pointer_exception;
pub mod numbers;
pub mod object;
pub mod object_stream_class;
pub mod reference;
pub mod reflection;
pub mod strict_math;
pub mod string;
mod stubs;
pub mod system;
pub mod table;
pub mod thread;
pub mod throwable;
pub mod unsafe_access;

pub use class_loader::mirror_with_domain;
pub use table::{Bindings, Table};

pub const GROUPS: &[&[Table]] = &[TABLES, stubs::TABLES];

const TABLES: &[Table] = &[
    array::TABLE,
    class::TABLE,
    class_loader::TABLE,
    constant_pool::TABLE,
    crc32::TABLE,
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
    system::TABLE,
    thread::TABLE,
    throwable::TABLE,
    unsafe_access::TABLE,
];
