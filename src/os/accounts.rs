//! Users, groups, and the table of processes.

use std::ffi::{CStr, OsString, c_char};
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use super::call;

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

pub struct Process {
    pub id: i64,
    pub parent: i64,
    /// In milliseconds since 1970. It tells a process from a later one with the same id.
    pub started: i64,
    pub cpu_nanos: i64,
}

impl Process {
    pub fn find(id: i64) -> Option<Process> {
        let status = String::from_utf8_lossy(&fs::read(format!("/proc/{id}/stat")).ok()?).into_owned();
        // The fields as proc(5) numbers them. The second is the name, in parentheses, and may hold anything.
        let field = |number: usize| status.rsplit_once(") ")?.1.split(' ').nth(number - 3)?.parse::<i64>().ok();
        let system = fs::read_to_string("/proc/stat").ok()?;
        let booted: i64 = system.lines().find_map(|line| line.strip_prefix("btime "))?.parse().ok()?;
        let tick = 1_000_000_000 / call::sysconf(libc::_SC_CLK_TCK).ok()?;
        let (started, cpu_nanos) = (booted * 1000 + field(22)? * tick / 1_000_000, (field(14)? + field(15)?) * tick);
        Some(Process { id, parent: field(4)?, started, cpu_nanos })
    }

    pub fn all() -> impl Iterator<Item = Process> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        entries.filter_map(|entry| Process::find(entry.file_name().to_str()?.parse().ok()?))
    }

    pub fn program(&self) -> Option<PathBuf> {
        fs::read_link(format!("/proc/{}/exe", self.id)).ok()
    }

    /// With the name that it was started under.
    pub fn arguments(&self) -> Vec<OsString> {
        let line = fs::read(format!("/proc/{}/cmdline", self.id)).unwrap_or_default();
        line.split_inclusive(|&byte| byte == 0)
            .map(|word| OsString::from_vec(word.strip_suffix(&[0]).unwrap_or(word).into()))
            .collect()
    }

    pub fn user(&self) -> Option<Vec<u8>> {
        user_name(fs::metadata(format!("/proc/{}", self.id)).ok()?.uid())
    }
}
