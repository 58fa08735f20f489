//! The machine, and the table of processes in `/proc`.

use std::ffi::{CStr, OsString};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::{fs, io};

use crate::os::call::sysconf;
use crate::os::process::Process;
use crate::os::unix::process::setting;

pub(in crate::os) fn version() -> String {
    // SAFETY: all zeros is a valid `utsname`, and `uname` leaves its fields terminated.
    unsafe {
        let mut names: libc::utsname = std::mem::zeroed();
        libc::uname(&mut names);
        CStr::from_ptr(names.release.as_ptr()).to_string_lossy().into_owned()
    }
}

pub fn free_pages() -> io::Result<u64> {
    sysconf(libc::_SC_AVPHYS_PAGES).map(|pages| pages as u64)
}

impl Process {
    pub fn find(id: i64) -> Option<Process> {
        let status = String::from_utf8_lossy(&fs::read(format!("/proc/{id}/stat")).ok()?).into_owned();
        // The fields as proc(5) numbers them. The second is the name, in parentheses, and may hold anything.
        let field = |number: usize| status.rsplit_once(") ")?.1.split(' ').nth(number - 3)?.parse::<i64>().ok();
        let system = fs::read_to_string("/proc/stat").ok()?;
        let booted: i64 = system.lines().find_map(|line| line.strip_prefix("btime "))?.parse().ok()?;
        let tick = 1_000_000_000 / setting(libc::_SC_CLK_TCK) as i64;
        let started = booted * 1000 + field(22)? * tick / 1_000_000;
        let cpu_nanos = (field(14)? + field(15)?) * tick;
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

    pub(in crate::os) fn user_id(&self) -> Option<u32> {
        Some(fs::metadata(format!("/proc/{}", self.id)).ok()?.uid())
    }
}
