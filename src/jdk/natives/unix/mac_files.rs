//! What `sun.nio.fs` has in a Mac's JDK alone.

use std::ffi::CStr;
use std::io;
use std::os::fd::RawFd;

use unicode_normalization::UnicodeNormalization;

use super::{mount_entries, unix, unix_exception};
use crate::classfile::Kind;
use crate::heap::{Ref, Slot};
use crate::natives::table::{Table, native, ok, replace};
use crate::os::call;
use crate::runtime::memory::allocation;
use crate::runtime::{Arguments, Result, Thread};

/// The bits by which the JDK says which times to set, and how.
const BIRTH_TIME: i32 = 0x200;
const MODIFICATION_TIME: i32 = 0x400;
const ACCESS_TIME: i32 = 0x1000;
const NO_FOLLOW: i64 = 1;
/// Its number for the form of Unicode in which an accent stands apart from its letter.
const DECOMPOSED: i32 = 0;

pub const TABLE: Table = &[
    (
        "sun/nio/fs/BsdNativeDispatcher",
        &[
            native("getmntonname0", |thread, args| {
                let folder = call::mount_point(&args.c_string(0)).map_err(|error| unix_exception(thread, error))?;
                ok(allocation::new_bytes(thread, &folder)?)
            }),
            // The library then copies the file.
            native("clonefile0", |thread, _| Err(unix_exception(thread, io::Error::from_raw_os_error(libc::ENOTSUP)))),
            native("setattrlist0", |thread, args| {
                unix(thread, set_times(libc::AT_FDCWD, Some(&args.c_string(0)), args))
            }),
            native("fsetattrlist0", |thread, args| unix(thread, set_times(args.int(0), None, args))),
        ],
    ),
    ("sun/nio/fs/BsdFileSystem", &[replace("getMountEntries()", |thread, _| mount_entries(thread, call::mounts()))]),
    ("sun/nio/fs/MacOSXNativeDispatcher", &[native("normalizepath", normalize)]),
    // Null says that this detector cannot tell. The library then goes by its own table of extensions.
    ("sun/nio/fs/UTIFileTypeDetector", &[native("probe0", |_, _| ok(Ref::NULL))]),
];

/// After the file, the arguments are which times to set; those of modification, access and birth; and options.
fn set_times(file: RawFd, path: Option<&CStr>, args: Arguments) -> io::Result<()> {
    let given = |bit, index| (args.int(1) & bit != 0).then(|| i128::from(args.long(index)));
    let flags = if args.long(5) & NO_FOLLOW == 0 { 0 } else { libc::AT_SYMLINK_NOFOLLOW };
    let times = [given(ACCESS_TIME, 3), given(MODIFICATION_TIME, 2)];
    if times != [None, None] {
        call::set_times(file, path, times, flags)?;
    }
    if let Some(nanos) = given(BIRTH_TIME, 4) {
        call::set_birth_time(file, path, nanos, flags)?;
    }
    Ok(())
}

fn normalize(thread: &Thread, args: Arguments) -> Result<Slot> {
    // Half of a surrogate pair is no character. The library refuses such a name later.
    let Ok(path) = String::from_utf16(&thread.vm.heap.to_vec(args.object(0))) else { return ok(args.object(0)) };
    let normal: String = if args.int(1) == DECOMPOSED { path.nfd().collect() } else { path.nfc().collect() };
    let units: Vec<u16> = normal.encode_utf16().collect();
    ok(allocation::new_primitives(thread, Kind::Char, &units)?)
}
