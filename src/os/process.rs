//! Facts about this process and the machine.

use std::ffi::CStr;

pub fn physical_memory() -> u64 {
    // SAFETY: `sysconf` only reads settings.
    unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) as u64 * libc::sysconf(libc::_SC_PAGESIZE) as u64 }
}

pub fn kernel_release() -> String {
    // SAFETY: all zeros is a valid `utsname`, and `uname` leaves its fields terminated.
    unsafe {
        let mut names: libc::utsname = std::mem::zeroed();
        libc::uname(&mut names);
        CStr::from_ptr(names.release.as_ptr()).to_string_lossy().into_owned()
    }
}

/// The name and the home folder of the user, if the system knows them.
pub fn user() -> Option<(String, String)> {
    // SAFETY: the entry and its strings stay valid until the next lookup, and they are copied at once.
    unsafe {
        let entry = libc::getpwuid(libc::getuid()).as_ref()?;
        let text = |pointer| CStr::from_ptr(pointer).to_string_lossy().into_owned();
        Some((text(entry.pw_name), text(entry.pw_dir)))
    }
}
