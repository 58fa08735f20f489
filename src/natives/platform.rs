//! Small questions about the machine and the JDK: `TimeZone`, `NativeImageBuffer`, `CgroupMetrics` and preferences.

use std::ffi::CString;
use std::path::Path;

use super::io::error_number;
use super::table::{Table, native, ok, replace};
use super::unix_native_dispatcher::number;
use crate::classfile::Kind;
use crate::heap::{Ref, Slot};
use crate::os::{self, call};
use crate::runtime::{Arguments, Result, Thread};

pub const TABLE: Table = &[
    (
        "java/util/TimeZone",
        &[
            native("getSystemTimeZoneID", |thread, _| {
                os::process::time_zone().map_or(ok(Ref::NULL), |zone| ok(thread.new_string(&zone)?))
            }),
            native("getSystemGMTOffsetID", |thread, _| {
                let minutes = os::process::utc_offset_seconds() / 60;
                let offset = format!(
                    "{}{:02}:{:02}",
                    if minutes < 0 { '-' } else { '+' },
                    minutes.abs() / 60,
                    minutes.abs() % 60
                );
                ok(thread.new_string(&format!("GMT{}", if minutes == 0 { "" } else { &offset }))?)
            }),
        ],
    ),
    // A display would not help.
    (
        "java/awt/GraphicsEnvironment",
        &[replace("getHeadlessMessage", |thread, _| {
            let advice = thread.vm.library.advice_if_unbound("java/awt/Window").unwrap_or_default();
            ok(thread.new_string(advice.trim_start_matches(": "))?)
        })],
    ),
    ("jdk/internal/jimage/NativeImageBuffer", &[native("getNativeMap", map_image)]),
    // As with `-XX:-UseContainerSupport`.
    ("jdk/internal/platform/CgroupMetrics", &[native("isUseContainerSupport", |_, _| ok(false))]),
    (
        "java/util/prefs/FileSystemPreferences",
        &[
            native("chmod", |thread, args| {
                number(call::fchmodat(libc::AT_FDCWD, &c_path(thread, args)?, args.get(1), 0))
            }),
            native("lockFile0", lock_preferences),
            native("unlockFile0", |_, args| number(call::close(args.int(0)))),
        ],
    ),
];

fn c_path(thread: &Thread, args: Arguments) -> Result<CString> {
    Ok(CString::new(thread.text(args.object(0))?).unwrap_or_default())
}

fn map_image(thread: &Thread, args: Arguments) -> Result<Slot> {
    let Ok(image) = os::map_file(Path::new(&thread.text(args.object(0))?)) else { return ok(Ref::NULL) };
    let takes_long = thread.library_class("java/nio/DirectByteBuffer")?.declared_method("<init>", "(JJ)V").is_some();
    let arguments = [image.as_ptr().expose_provenance(), image.len()].map(|number| (number as u64).into());
    ok(thread.construct("java/nio/DirectByteBuffer", if takes_long { "(JJ)V" } else { "(JI)V" }, &arguments)?)
}

/// Returns the descriptor that holds the lock, or 0, and the error's number.
fn lock_preferences(thread: &Thread, args: Arguments) -> Result<Slot> {
    let (flags, kind) =
        if args.get(2) { (libc::O_RDONLY, libc::F_RDLCK) } else { (libc::O_WRONLY | libc::O_CREAT, libc::F_WRLCK) };
    let opened = call::openat(libc::AT_FDCWD, &c_path(thread, args)?, flags, args.get(1));
    let locked =
        opened.and_then(|file| call::lock(file, kind, 0, 0).map(|_| file).inspect_err(|_| _ = call::close(file)));
    ok(thread.new_primitives(Kind::Int, &locked.map_or_else(|error| [0, error_number(&error)], |file| [file, 0]))?)
}
