//! Windows 10 and later.

pub mod call;
pub mod child;
pub mod descriptors;
pub mod files;
pub mod mapping;
pub mod net;
pub mod process;
pub mod signals;
pub mod wait;

use std::io;

/// The outcome of a call that returns 0 on failure.
fn checked(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The structure that a call fills in.
///
/// # Safety
/// All zeros must be a valid `T`, and so must whatever `call` leaves there.
unsafe fn filled<T>(call: impl FnOnce(*mut T) -> i32) -> io::Result<T> {
    let mut result = std::mem::MaybeUninit::zeroed();
    checked(call(result.as_mut_ptr()))?;
    // SAFETY: the caller's promise.
    Ok(unsafe { result.assume_init() })
}

/// A string as Windows takes it: UTF-16, with a zero at the end.
fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}

/// The text up to the first zero.
pub fn narrow(units: &[u16]) -> String {
    String::from_utf16_lossy(units.split(|&unit| unit == 0).next().unwrap_or_default())
}

/// The text that a call stores in the buffer that it is given. The longest is a path.
fn text_from(call: impl FnOnce(*mut u16, u32) -> i32) -> io::Result<String> {
    let mut buffer = vec![0; 1 << 15];
    checked(call(buffer.as_mut_ptr(), buffer.len() as u32)).map(|()| narrow(&buffer))
}
