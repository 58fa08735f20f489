//! The machine and this process, which is the only one.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::{Duration, Instant, UNIX_EPOCH};
use std::{env, io};

use super::accounts;
use crate::os::process::{Process, ProcessorTime, User};

static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
static STARTED_AT: LazyLock<Duration> = LazyLock::new(|| UNIX_EPOCH.elapsed().unwrap_or_default());

#[link(wasm_import_module = "cortado")]
unsafe extern "C" {
    /// Returns once the JDK is in `/jdk`. The host downloads it only for a program that needs it.
    safe fn await_jdk();
    safe fn utc_offset_minutes() -> i32;
}

/// WASI has no current folder, so the C library keeps one. The host calls this before `main`.
#[unsafe(no_mangle)]
extern "C" fn enter_working_folder() {
    env::set_current_dir(env::var_os("PWD").unwrap_or("/".into())).expect("the host has made the folder");
}

pub fn id() -> u32 {
    1
}

/// A browser does not tell. With this much, the default heap of 256 MiB suits a tablet.
pub fn physical_memory() -> u64 {
    1 << 30
}

pub fn page_size() -> usize {
    4096
}

/// As `build.rs` tells the linker. Addresses above it would reach JavaScript as negative numbers.
pub(in crate::os) fn address_space() -> u64 {
    2 << 30
}

/// A browser has only the clock, so this includes the time spent waiting.
pub fn processor_time() -> ProcessorTime {
    ProcessorTime { user: STARTED.elapsed(), system: Duration::ZERO }
}

pub fn coarse_nanos() -> u64 {
    STARTED.elapsed().as_nanos() as u64
}

pub fn raise_open_file_limit() {}

/// The system properties whose values are particular to this system.
pub fn properties() -> Vec<(&'static str, String)> {
    let properties = [
        // The JDK is one for Linux, and some of it refuses to start under another name.
        ("os.name", "Linux"),
        ("os.version", "WASI"),
        ("os.arch", "wasm32"),
        ("java.io.tmpdir", "/tmp"),
        ("path.separator", ":"),
    ];
    properties.map(|(key, value)| (key, value.into())).into()
}

pub fn user() -> Option<User> {
    Some(User { name: accounts::NAME.into(), home: "/home".into() })
}

pub fn usual_java_homes() -> Vec<PathBuf> {
    await_jdk();
    vec!["/jdk".into()]
}

pub fn utc_offset_seconds() -> i64 {
    i64::from(utc_offset_minutes()) * 60
}

/// The same for every reader, so that a shared program prints the same.
pub fn locale() -> (String, String) {
    ("en".into(), "US".into())
}

impl Process {
    pub fn find(wanted: i64) -> Option<Process> {
        Process::all().find(|process| process.id == wanted)
    }

    pub fn all() -> impl Iterator<Item = Process> {
        let started = STARTED_AT.as_millis() as i64;
        std::iter::once(Process { id: id().into(), parent: 0, started, cpu_nanos: coarse_nanos() as i64 })
    }

    pub fn program(&self) -> Option<PathBuf> {
        None
    }

    pub fn arguments(&self) -> Vec<OsString> {
        env::args_os().collect()
    }

    pub fn user(&self) -> Option<String> {
        Some(accounts::NAME.into())
    }

    pub fn end(&self, _by_force: bool) -> bool {
        false
    }
}

pub fn try_wait(_child: i64, _reap: bool) -> io::Result<Option<i32>> {
    Err(super::lacks("processes"))
}
