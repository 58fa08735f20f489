//! The machine, and the table of processes, which XNU's `proc_info.c` gives only for this user's.

use std::ffi::{CStr, OsString, c_int};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;

use crate::os::process::{Process, processor_time};
use crate::os::unix::filled;

/// One of the kernel's settings, which must fit into `T`.
///
/// # Safety
/// Any bytes must be a valid `T`.
unsafe fn setting<T>(name: &CStr) -> io::Result<T> {
    let mut length = size_of::<T>();
    // SAFETY: the call stores at most `length` bytes, and sets nothing.
    unsafe { filled(|value: *mut T| libc::sysctlbyname(name.as_ptr(), value.cast(), &mut length, null_mut(), 0)) }
}

pub(in crate::os) fn version() -> String {
    // SAFETY: it is bytes.
    let text: [u8; 32] = unsafe { setting(c"kern.osproductversion") }.unwrap_or_default();
    CStr::from_bytes_until_nul(&text).unwrap_or_default().to_string_lossy().into_owned()
}

/// XNU's `vm_unix.c`.
pub fn free_pages() -> io::Result<u64> {
    // SAFETY: it is a number.
    unsafe { setting::<u32>(c"vm.page_free_count") }.map(u64::from)
}

fn facts(id: i64) -> Option<libc::proc_bsdinfo> {
    /// A child that has ended counts until it is waited for.
    const ZOMBIES_TOO: u64 = 1;
    let id = c_int::try_from(id).ok()?;
    let length = size_of::<libc::proc_bsdinfo>() as c_int;
    // SAFETY: the structure is plain numbers, and comes with its length. The call returns how much it has stored.
    unsafe {
        let mut facts: libc::proc_bsdinfo = std::mem::zeroed();
        let stored = libc::proc_pidinfo(id, libc::PROC_PIDTBSDINFO, ZOMBIES_TOO, (&raw mut facts).cast(), length);
        (stored == length).then_some(facts)
    }
}

impl Process {
    pub fn find(id: i64) -> Option<Process> {
        let facts = facts(id)?;
        let started = facts.pbi_start_tvsec * 1000 + facts.pbi_start_tvusec / 1000;
        // As with `java`, only this process's time is known.
        let time = processor_time();
        let is_own = id == i64::from(std::process::id());
        let cpu_nanos = if is_own { (time.user + time.system).as_nanos() as i64 } else { -1 };
        Some(Process { id, parent: facts.pbi_ppid.into(), started: started as i64, cpu_nanos })
    }

    pub fn all() -> impl Iterator<Item = Process> {
        // SAFETY: without a buffer the call only counts. The buffer comes with its size in bytes.
        let ids = unsafe {
            let mut ids: Vec<c_int> = vec![0; libc::proc_listallpids(null_mut(), 0).max(0) as usize];
            let count = libc::proc_listallpids(ids.as_mut_ptr().cast(), size_of_val(&ids[..]) as c_int);
            ids.truncate(count.max(0) as usize);
            ids
        };
        ids.into_iter().filter_map(|id| Process::find(id.into()))
    }

    pub fn program(&self) -> Option<PathBuf> {
        let mut path = vec![0; libc::PROC_PIDPATHINFO_MAXSIZE as usize];
        // SAFETY: the buffer comes with its length.
        let length = unsafe { libc::proc_pidpath(self.id as c_int, path.as_mut_ptr().cast(), path.len() as u32) };
        path.truncate(length.max(0) as usize);
        (length > 0).then(|| OsString::from_vec(path).into())
    }

    /// With the name that it was started under.
    pub fn arguments(&self) -> Vec<OsString> {
        // SAFETY: it is a number.
        let mut length = unsafe { setting::<c_int>(c"kern.argmax") }.unwrap_or(0) as usize;
        let mut block = vec![0_u8; length];
        let mut name = [libc::CTL_KERN, libc::KERN_PROCARGS2, self.id as c_int];
        // SAFETY: the name and the buffer come with their lengths, and the call sets nothing.
        let failure =
            unsafe { libc::sysctl(name.as_mut_ptr(), 3, block.as_mut_ptr().cast(), &mut length, null_mut(), 0) };
        block.truncate(if failure == 0 { length } else { 0 });
        arguments_in_block(&block)
    }

    pub(in crate::os) fn user_id(&self) -> Option<u32> {
        Some(facts(self.id)?.pbi_uid)
    }
}

/// XNU's `sysctl_procargsx` gives their count, the program's path, some zeros, the arguments, and then the environment.
fn arguments_in_block(block: &[u8]) -> Vec<OsString> {
    let Some((count, strings)) = block.split_first_chunk() else { return Vec::new() };
    let after_path = strings.split(|&byte| byte == 0).skip(1);
    let arguments = after_path.skip_while(|padding| padding.is_empty()).take(u32::from_ne_bytes(*count) as usize);
    arguments.map(|argument| OsString::from_vec(argument.into())).collect()
}
