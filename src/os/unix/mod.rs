//! Linux and macOS. They differ in a few lines, which say so, and in what `host` has.

pub mod accounts;
pub mod call;
pub mod descriptors;
pub mod files;
pub mod mapping;
pub mod net;
pub mod process;
pub mod signals;
pub mod wait;

use std::ffi::c_int;
use std::io;
use std::mem::MaybeUninit;

#[cfg(target_os = "linux")]
use super::linux as host;
#[cfg(target_os = "macos")]
use super::macos as host;

/// Makes a call that returns -1 on failure, and repeats it if a signal interrupts it.
pub(super) fn checked(mut call: impl FnMut() -> i64) -> io::Result<i64> {
    loop {
        let result = call();
        let error = io::Error::last_os_error();
        match result {
            -1 if error.kind() == io::ErrorKind::Interrupted => {}
            -1 => return Err(error),
            _ => return Ok(result),
        }
    }
}

/// The structure that a call fills in.
///
/// # Safety
/// All zeros must be a valid `T`, and so must whatever `call` leaves there.
pub(super) unsafe fn filled<T>(mut call: impl FnMut(*mut T) -> c_int) -> io::Result<T> {
    let mut result = MaybeUninit::zeroed();
    checked(|| call(result.as_mut_ptr()).into())?;
    // SAFETY: the caller's promise.
    Ok(unsafe { result.assume_init() })
}
