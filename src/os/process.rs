//! Facts about this process and the machine.

use std::ffi::CStr;

pub fn physical_memory() -> u64 {
    // SAFETY: `sysconf` only reads settings.
    unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) as u64 * libc::sysconf(libc::_SC_PAGESIZE) as u64 }
}

pub fn page_size() -> usize {
    // SAFETY: `sysconf` only reads settings.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

/// How much this process may map (`ulimit -v`).
pub fn address_space() -> u64 {
    // SAFETY: an `rlimit` is plain numbers.
    unsafe { super::call::filled(|limit| libc::getrlimit(libc::RLIMIT_AS, limit)) }.map_or(u64::MAX, |it| it.rlim_cur)
}

/// Lets this process open as many files as it may ask for, as HotSpot does.
pub fn raise_open_file_limit() {
    // SAFETY: an `rlimit` is plain numbers, and the second call only reads it.
    unsafe {
        if let Ok(limit) = super::call::filled(|limit| libc::getrlimit(libc::RLIMIT_NOFILE, limit)) {
            libc::setrlimit(libc::RLIMIT_NOFILE, &libc::rlimit { rlim_cur: limit.rlim_max, ..limit });
        }
    }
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

/// The name of the local time zone, such as `Asia/Shanghai`.
pub fn time_zone() -> Option<String> {
    let from_link = || Some(std::fs::read_link("/etc/localtime").ok()?.to_str()?.split_once("zoneinfo/")?.1.to_owned());
    let from_file = || std::fs::read_to_string("/etc/timezone").ok();
    let name = std::env::var("TZ").ok().filter(|name| !name.is_empty()).or_else(from_link).or_else(from_file)?;
    Some(name.trim().trim_start_matches(':').trim_start_matches("posix/").into())
}

pub fn utc_offset_seconds() -> i64 {
    // SAFETY: all zeros is a valid `tm`, and both pointers are to live values.
    unsafe {
        let mut local: libc::tm = std::mem::zeroed();
        libc::localtime_r(&libc::time(std::ptr::null_mut()), &mut local);
        local.tm_gmtoff
    }
}

pub fn free_memory() -> u64 {
    // SAFETY: `sysconf` only reads settings.
    unsafe { libc::sysconf(libc::_SC_AVPHYS_PAGES) as u64 * libc::sysconf(libc::_SC_PAGESIZE) as u64 }
}

/// Over the last 1, 5 and 15 minutes, as far as the system tells.
pub fn load_averages() -> Vec<f64> {
    let text = std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
    text.split(' ').take(3).filter_map(|load| load.parse().ok()).collect()
}

/// Whether the system has the locales that the environment names.
pub fn has_locale() -> bool {
    // SAFETY: the name is a terminated string, and the new locale is freed once, unused.
    unsafe {
        let locale = libc::newlocale(libc::LC_ALL_MASK, c"".as_ptr(), std::ptr::null_mut());
        if !locale.is_null() {
            libc::freelocale(locale);
        }
        !locale.is_null()
    }
}

/// Lets a child inherit only the three standard descriptors. It is then started by `execvp`, which gives a script
/// without `#!` to the shell.
pub fn keep_descriptors_from(child: &mut std::process::Command) {
    let names = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten().map(|file| file.file_name());
    let others: Vec<i32> = names.filter_map(|name| name.to_str()?.parse().ok()).filter(|&file| file > 2).collect();
    // SAFETY: between `fork` and `exec` the closure only calls `fcntl`, which is safe there.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(child, move || {
            others.iter().for_each(|&file| _ = libc::fcntl(file, libc::F_SETFD, libc::FD_CLOEXEC));
            Ok(())
        });
    }
}

/// Gets the next `bytes` of Rust's allocations in huge pages, which spares a fault for every 4 KiB of them.
pub fn expect_allocations(bytes: usize) {
    #[cfg(target_env = "gnu")]
    // SAFETY: these calls change how memory is backed and when it is given back, never its contents.
    unsafe {
        let start = libc::sbrk(0);
        libc::mallopt(libc::M_TOP_PAD, bytes as i32);
        libc::mallopt(libc::M_MMAP_THRESHOLD, bytes as i32);
        // This grows the allocator's memory, and shows where its free part starts. What lies before the first whole
        // huge page is passed over, untouched.
        let probe = std::hint::black_box(Vec::<u8>::with_capacity(256 << 10));
        let free = probe.as_ptr().addr();
        drop(probe);
        libc::madvise(start, libc::sbrk(0) as usize - start as usize, libc::MADV_HUGEPAGE);
        std::hint::black_box(Vec::<u8>::with_capacity(free.next_multiple_of(2 << 20) - free)).leak();
    }
}
