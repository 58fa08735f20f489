//! Small questions about the machine: its time zone, its load and its limits; and the locks on preferences.

use std::ffi::CString;
use std::{env, fs, io};

use super::{number, numbers};
use crate::classfile::Kind;
use crate::heap::Slot;
use crate::natives::class::optional_string;
use crate::natives::fd;
use crate::natives::table::{Table, native, ok};
use crate::os::descriptors::{self, Lock};
use crate::os::{call, process};
use crate::runtime::memory::{allocation, strings};
use crate::runtime::{Arguments, Result, Thread};

pub const TABLE: Table = &[
    (
        "java/util/TimeZone",
        &[native("getSystemTimeZoneID", |thread, _| ok(optional_string(thread, time_zone().as_deref())?))],
    ),
    (
        "com/sun/management/internal/OperatingSystemImpl",
        &[
            native("getFreeMemorySize0", |thread, _| {
                let free = process::free_pages().map(|pages| pages * process::page_size() as u64);
                fd::io_result(thread, free.map(|free| free.min(process::usable_memory())))
            }),
            native("getMaxFileDescriptorCount0", |thread, _| fd::io_result(thread, call::sysconf(libc::_SC_OPEN_MAX))),
            native("getOpenFileDescriptorCount0", |thread, _| {
                // Listing them takes one.
                fd::io_result(thread, fs::read_dir("/dev/fd").map(|files| files.count() as i64 - 1))
            }),
        ],
    ),
    (
        "jdk/internal/misc/Unsafe",
        &[native("getLoadAverage0", |thread, args| {
            let mut loads = call::load_averages();
            loads.truncate(args.size(2));
            thread.vm.heap.write(args.object(1), 0, &loads);
            ok(loads.len() as u32)
        })],
    ),
    (
        "java/util/prefs/FileSystemPreferences",
        &[
            native("chmod", |thread, args| {
                number(thread, call::fchmodat(libc::AT_FDCWD, &c_path(thread, args)?, args.get(1), 0))
            }),
            native("lockFile0", lock_preferences),
            native("unlockFile0", |thread, args| number(thread, call::close(args.int(0)))),
        ],
    ),
];

/// Such as `Asia/Shanghai`.
fn time_zone() -> Option<String> {
    let from_link = || Some(fs::read_link("/etc/localtime").ok()?.to_str()?.split_once("zoneinfo/")?.1.to_owned());
    let from_file = || fs::read_to_string("/etc/timezone").ok();
    let name = env::var("TZ").ok().filter(|name| !name.is_empty()).or_else(from_link).or_else(from_file)?;
    Some(name.trim().trim_start_matches(':').trim_start_matches("posix/").into())
}

fn c_path(thread: &Thread, args: Arguments) -> Result<CString> {
    Ok(CString::new(strings::text_of(thread, args.object(0))?).unwrap_or_default())
}

/// Returns the descriptor that holds the lock, or 0, and the error's number.
fn lock_preferences(thread: &Thread, args: Arguments) -> Result<Slot> {
    let is_shared = args.get(2);
    let flags = if is_shared { libc::O_RDONLY } else { libc::O_WRONLY | libc::O_CREAT };
    let kind = if is_shared { Lock::Shared } else { Lock::Exclusive };
    let opened = call::openat(libc::AT_FDCWD, &c_path(thread, args)?, flags, args.get(1));
    let locked = opened.and_then(|file| match descriptors::lock(file, kind, 0, i64::MAX) {
        Ok(true) => Ok(file),
        other => {
            call::close(file)?;
            other?;
            Err(io::Error::from_raw_os_error(libc::EAGAIN))
        }
    });
    ok(allocation::new_primitives(
        thread,
        Kind::Int,
        &locked.map_or_else(|error| [0, numbers::of_error(thread, &error)], |file| [file, 0]),
    )?)
}
