//! Small questions about the machine: its drives, its time zone, its memory and its random numbers.

use std::path::{self, Path};

use crate::heap::{Ref, Slot};
use crate::natives::class::optional_string;
use crate::natives::fd;
use crate::natives::file_system::{attributes, canonicalize};
use crate::natives::table::{Table, native, ok};
use crate::os::{call, files, process};
use crate::runtime::memory::strings;
use crate::runtime::{Arguments, Result, Thread};

pub const TABLE: Table = &[
    (
        "java/io/WinNTFileSystem",
        &[
            native("getBooleanAttributes", attributes),
            native("getFinalPath0", |thread, args| canonicalize(thread, args.object(1))),
            native("canonicalizeWithPrefix0", |thread, args| canonicalize(thread, args.object(2))),
            native("listRoots0", |_, _| ok(files::drives())),
            native("getDriveDirectory", |thread, args| {
                ok(optional_string(thread, current_folder(args.get(1)).as_deref())?)
            }),
        ],
    ),
    ("java/util/TimeZone", &[native("getSystemTimeZoneID", time_zone)]),
    (
        "com/sun/management/internal/OperatingSystemImpl",
        &[native("getFreeMemorySize0", |_, _| ok(process::free_memory()))],
    ),
    // Windows keeps no such figure.
    ("jdk/internal/misc/Unsafe", &[native("getLoadAverage0", |_, _| ok(-1))]),
    (
        "sun/nio/fs/RegistryFileTypeDetector",
        &[native("queryStringValue", |thread, args| {
            ok(optional_string(thread, call::class_value(args.address(0), args.address(1)).as_deref())?)
        })],
    ),
    // The JDK then never logs the user in to a web site by itself.
    ("sun/net/www/protocol/http/ntlm/NTLMAuthentication", &[native("isTrustedSiteAvailable", |_, _| ok(false))]),
    (
        "sun/io/Win32ErrorMode",
        &[native("setErrorMode", |thread, args| {
            fd::io_result(thread, call::SetErrorMode(args.warrant, &[args.get(0)]))
        })],
    ),
    (
        "sun/security/provider/NativeSeedGenerator",
        &[native("nativeGenerateSeed", |thread, args| ok(randomize(thread, args.object(0))))],
    ),
];

/// Of drive 1, 2 and so on, without the drive's name. Only the root ends in a separator.
fn current_folder(drive: u8) -> Option<String> {
    let exists = files::drives() >> (drive - 1) & 1 != 0;
    if !exists {
        return None;
    }
    let folder = path::absolute(format!("{}:", char::from(b'@' + drive))).ok()?;
    let folder = folder.to_str()?.get(2..)?.trim_end_matches('\\');
    Some(if folder.is_empty() { "\\" } else { folder }.into())
}

/// The JDK has a table with lines such as `China Standard Time:001:Asia/Shanghai:`, where 001 is for any country.
fn time_zone(thread: &Thread, args: Arguments) -> Result<Slot> {
    let table = std::fs::read_to_string(Path::new(&strings::text_of(thread, args.object(0))?).join("lib/tzmappings"));
    let table = table.unwrap_or_default();
    let name = process::time_zone().0;
    let find = |country: &str| table.lines().find_map(|line| line.strip_prefix(&format!("{name}:{country}:")));
    let zone = find(&process::locale().1).or_else(|| find("001"));
    ok(optional_string(thread, zone.map(|zone| zone.trim_end_matches(':')))?)
}

fn randomize(thread: &Thread, array: Ref) -> bool {
    let mut bytes = vec![0; thread.vm.heap.length(array)];
    getrandom::fill(&mut bytes).inspect(|()| thread.vm.heap.write(array, 0, &bytes)).is_ok()
}
