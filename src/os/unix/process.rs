//! The machine, this process and the others.

use std::ffi::CStr;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io};

use super::filled;
pub use super::host::process::free_pages;
use super::host::process::version;
use crate::os::IS_MACOS;
use crate::os::files::paths_in;
use crate::os::process::{Process, ProcessorTime, User};

pub(in crate::os) fn setting(name: i32) -> u64 {
    // SAFETY: `sysconf` only reads settings.
    unsafe { libc::sysconf(name) as u64 }
}

pub fn physical_memory() -> u64 {
    setting(libc::_SC_PHYS_PAGES) * setting(libc::_SC_PAGESIZE)
}

#[cfg(test)]
thread_local! {
    static PRETENDED_PAGE_SIZE: std::cell::Cell<Option<usize>> = const { std::cell::Cell::new(None) };
}

/// Lets a test have the larger pages of another machine.
#[cfg(test)]
pub fn pretend_page_size(bytes: usize) {
    PRETENDED_PAGE_SIZE.set(Some(bytes));
}

pub fn page_size() -> usize {
    #[cfg(test)]
    if let Some(bytes) = PRETENDED_PAGE_SIZE.get() {
        return bytes;
    }
    setting(libc::_SC_PAGESIZE) as usize
}

/// How much this process may map (`ulimit -v`).
pub(in crate::os) fn address_space() -> u64 {
    // SAFETY: an `rlimit` is plain numbers.
    match unsafe { filled(|limit| libc::getrlimit(libc::RLIMIT_AS, limit)) } {
        Ok(limit) if limit.rlim_cur != libc::RLIM_INFINITY => limit.rlim_cur,
        _ => u64::MAX,
    }
}

pub fn processor_time() -> ProcessorTime {
    let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    // SAFETY: an `rusage` is plain numbers.
    let usage = unsafe { filled(|usage| libc::getrusage(libc::RUSAGE_SELF, usage)) };
    let usage = usage.expect("a process can ask about itself");
    ProcessorTime { user: duration(usage.ru_utime), system: duration(usage.ru_stime) }
}

/// A monotonic clock that moves in steps of some milliseconds, and costs next to nothing to read.
pub fn coarse_nanos() -> u64 {
    #[cfg(target_os = "linux")]
    const CLOCK: libc::clockid_t = libc::CLOCK_MONOTONIC_COARSE;
    #[cfg(not(target_os = "linux"))]
    const CLOCK: libc::clockid_t = libc::CLOCK_MONOTONIC_RAW_APPROX;
    // SAFETY: a `timespec` is plain numbers.
    let time = unsafe { filled(|time| libc::clock_gettime(CLOCK, time)) }.expect("the system has this clock");
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

/// Lets this process open as many files as it may ask for, as HotSpot does.
pub fn raise_open_file_limit() {
    // SAFETY: an `rlimit` is plain numbers, and the second call only reads it.
    unsafe {
        if let Ok(limit) = filled(|limit| libc::getrlimit(libc::RLIMIT_NOFILE, limit)) {
            // macOS refuses more than its `OPEN_MAX`, whatever the hard limit.
            let most = if IS_MACOS { limit.rlim_max.min(10_240).max(limit.rlim_cur) } else { limit.rlim_max };
            libc::setrlimit(libc::RLIMIT_NOFILE, &libc::rlimit { rlim_cur: most, ..limit });
        }
    }
}

/// The system properties whose values are particular to this system.
pub fn properties() -> Vec<(&'static str, String)> {
    vec![
        ("os.name", if IS_MACOS { "Mac OS X" } else { "Linux" }.into()),
        ("os.version", version()),
        ("os.arch", if cfg!(target_arch = "x86_64") && !IS_MACOS { "amd64" } else { env::consts::ARCH }.into()),
        ("java.io.tmpdir", if IS_MACOS { env::temp_dir().display().to_string() } else { "/tmp".into() }),
        ("path.separator", ":".into()),
    ]
}

pub fn user() -> Option<User> {
    // SAFETY: the call takes nothing.
    account(unsafe { libc::getuid() })
}

fn account(id: u32) -> Option<User> {
    // SAFETY: the entry and its strings stay valid until the next lookup, and they are copied at once.
    unsafe {
        let entry = libc::getpwuid(id).as_ref()?;
        let text = |pointer| CStr::from_ptr(pointer).to_string_lossy().into_owned();
        Some(User { name: text(entry.pw_name), home: text(entry.pw_dir) })
    }
}

/// The folders that may be the homes of JDKs.
pub fn usual_java_homes() -> Vec<PathBuf> {
    if IS_MACOS {
        return java_homes_of_a_mac(Path::new("/"), &env::home_dir().unwrap_or("/".into()));
    }
    paths_in(Path::new("/usr/lib/jvm"))
}

fn java_homes_of_a_mac(root: &Path, user: &Path) -> Vec<PathBuf> {
    // Installers use the system's folder, and IntelliJ the user's.
    let mut bundles = paths_in(&root.join("Library/Java/JavaVirtualMachines"));
    bundles.extend(paths_in(&user.join("Library/Java/JavaVirtualMachines")));
    // Homebrew has one place on Apple's processors, and another on Intel's.
    for formulas in ["opt/homebrew/opt", "usr/local/opt"] {
        bundles.extend(paths_in(&root.join(formulas)).iter().map(|formula| formula.join("libexec/openjdk.jdk")));
    }
    let mut homes: Vec<PathBuf> = bundles.iter().map(|bundle| bundle.join("Contents/Home")).collect();
    homes.extend(paths_in(&user.join(".sdkman/candidates/java")));
    homes
}

pub fn utc_offset_seconds() -> i64 {
    // SAFETY: all zeros is a valid `tm`, and both pointers are to live values.
    unsafe {
        let mut local: libc::tm = std::mem::zeroed();
        libc::localtime_r(&libc::time(std::ptr::null_mut()), &mut local);
        local.tm_gmtoff
    }
}

/// The language and the country of a locale such as `de_CH.UTF-8`. One that the system lacks counts as English, like `C`.
pub fn locale() -> (String, String) {
    let name =
        ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(|name| env::var(name).ok().filter(|it| !it.is_empty()));
    let parts = name.as_deref().and_then(|name| name.split(['.', '@']).next()?.split_once('_'));
    let (language, country) = parts.filter(|&parts| parts != ("en", "US") && has_locale()).unwrap_or(("en", "US"));
    (language.into(), country.into())
}

/// Whether the system has the locales that the environment names.
fn has_locale() -> bool {
    // SAFETY: the name is a terminated string, and the new locale is freed once, unused.
    unsafe {
        let locale = libc::newlocale(libc::LC_ALL_MASK, c"".as_ptr(), std::ptr::null_mut());
        if !locale.is_null() {
            libc::freelocale(locale);
        }
        !locale.is_null()
    }
}

impl Process {
    pub fn user(&self) -> Option<String> {
        Some(account(self.user_id()?)?.name)
    }

    pub fn end(&self, by_force: bool) -> bool {
        // SAFETY: the call takes numbers.
        unsafe { libc::kill(self.id as i32, if by_force { libc::SIGKILL } else { libc::SIGTERM }) == 0 }
    }
}

/// The exit status of a child that has ended, as a shell gives it.
pub fn try_wait(child: i64, reap: bool) -> io::Result<Option<i32>> {
    let flags = libc::WEXITED | libc::WNOHANG | if reap { 0 } else { libc::WNOWAIT };
    // SAFETY: a `siginfo_t` is plain numbers, and `waitid` sets the two that are read.
    unsafe {
        let info = filled(|info| libc::waitid(libc::P_PID, child as u32, info, flags))?;
        Ok((info.si_pid() != 0).then(|| info.si_status() + if info.si_code == libc::CLD_EXITED { 0 } else { 128 }))
    }
}

#[test]
fn a_mac_has_jdks_in_five_places() {
    let root = tempfile::tempdir().unwrap();
    let homes = [
        "Library/Java/JavaVirtualMachines/temurin-21.jdk/Contents/Home",
        "me/Library/Java/JavaVirtualMachines/openjdk-25/Contents/Home",
        "opt/homebrew/opt/openjdk@21/libexec/openjdk.jdk/Contents/Home",
        "usr/local/opt/openjdk/libexec/openjdk.jdk/Contents/Home",
        "me/.sdkman/candidates/java/21.0.5-tem",
    ];
    let homes = homes.map(|home| root.path().join(home));
    for home in &homes {
        std::fs::create_dir_all(home).unwrap();
    }
    assert_eq!(java_homes_of_a_mac(root.path(), &root.path().join("me")), homes);
}
