//! Open files, pipes and sockets. The class library owns them, and knows each by a number.

use std::fs::File;
use std::io::{self, Seek};

pub use super::system::descriptors::*;

/// 0, 1 and 2 are the standard streams, and -1 is none. On Windows the others are handles, which fit in 32 bits.
pub type Descriptor = i32;

/// Lends a descriptor to `action` as a file.
pub fn with_file<T>(descriptor: Descriptor, action: impl FnOnce(&File) -> io::Result<T>) -> io::Result<T> {
    action(&*borrow(descriptor)?)
}

/// How many bytes can be read without blocking.
pub fn available(descriptor: Descriptor) -> io::Result<i32> {
    if !is_regular(descriptor) {
        return pending_bytes(descriptor);
    }
    let rest = with_file(descriptor, |mut file| Ok(length(file)?.saturating_sub(file.stream_position()?)))?;
    Ok(rest.min(i32::MAX as u64) as i32)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lock {
    Shared,
    Exclusive,
    None,
}
