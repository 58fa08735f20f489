//! Users and groups.

use std::ffi::{CStr, c_char};

/// # Safety
/// `text` must be a terminated string.
unsafe fn copied(text: *const c_char) -> Vec<u8> {
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(text) }.to_bytes().into()
}

pub fn user_name(id: u32) -> Option<Vec<u8>> {
    // SAFETY: an entry stays valid until the next lookup, and there is one system thread.
    unsafe { libc::getpwuid(id).as_ref().map(|entry| copied(entry.pw_name)) }
}

pub fn group_name(id: u32) -> Option<Vec<u8>> {
    // SAFETY: as above.
    unsafe { libc::getgrgid(id).as_ref().map(|entry| copied(entry.gr_name)) }
}

pub fn user_id(name: &CStr) -> Option<u32> {
    // SAFETY: as above.
    unsafe { libc::getpwnam(name.as_ptr()).as_ref().map(|entry| entry.pw_uid) }
}

pub fn group_id(name: &CStr) -> Option<u32> {
    // SAFETY: as above.
    unsafe { libc::getgrnam(name.as_ptr()).as_ref().map(|entry| entry.gr_gid) }
}
