//! WebAssembly with WASI, as the playground runs it in a browser. `playground/engine` is the other side.
//!
//! There are files, clocks and standard streams, but no sockets, processes, signals or threads. Memory is one range of
//! at most 2 GiB, so a `usize` has 32 bits.

pub mod accounts;
pub mod call;
pub mod coroutine;
pub mod descriptors;
pub mod files;
pub mod mapped_files;
pub mod mapping;
pub mod net;
pub mod process;
pub mod signals;
pub mod socket;
pub mod wait;

use std::io;

/// The error for something that is asked for and does not exist here.
pub fn lacks(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, format!("{what} are not available in a browser"))
}

/// The result of a call that returns -1 on failure.
fn checked(result: impl Into<i64>) -> io::Result<i64> {
    match result.into() {
        -1 => Err(io::Error::last_os_error()),
        result => Ok(result),
    }
}
