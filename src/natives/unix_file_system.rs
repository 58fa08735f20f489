//! `java.io.UnixFileSystem`, which does the work of `File`.

use std::ffi::CString;
use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Component, Path, PathBuf};

use super::table::{Table, native, ok};
use crate::heap::{Ref, Slot};
use crate::os::call;
use crate::runtime::{Arguments, Result, Thread};

pub const TABLE: Table = &[(
    "java/io/UnixFileSystem",
    &[
        native("canonicalize0", |thread, args| {
            let path = canonical(Path::new(&thread.text(args.object(1))?)).map_err(|error| thread.io_error(error))?;
            ok(thread.new_string(&path.to_string_lossy())?)
        }),
        native("getBooleanAttributes0", |thread, args| {
            let bits = |found: fs::Metadata| 1 | i32::from(found.is_file()) << 1 | i32::from(found.is_dir()) << 2;
            ok(fs::metadata(path(thread, args, 1)?).map_or(0, bits))
        }),
        // Java's bits for reading, writing and executing are those of Unix.
        native(
            "checkAccess|checkAccess0",
            |thread, args| ok(call::access(&c_path(thread, args)?, args.int(2)).is_ok()),
        ),
        native("getLastModifiedTime|getLastModifiedTime0", |thread, args| {
            ok(fs::metadata(path(thread, args, 1)?)
                .map_or(0, |found| found.mtime() * 1000 + found.mtime_nsec() / 1_000_000))
        }),
        native("setLastModifiedTime|setLastModifiedTime0", |thread, args| {
            let times = [None, Some(i128::from(args.long(2)) * 1_000_000)];
            ok(call::set_times(libc::AT_FDCWD, Some(&c_path(thread, args)?), times, 0).is_ok())
        }),
        native("getLength|getLength0", |thread, args| {
            ok(fs::metadata(path(thread, args, 1)?).map_or(0, |found| found.len()))
        }),
        native("setPermission|setPermission0", |thread, args| {
            let bits = args.get::<u32>(2) * if args.get(4) { 0o100 } else { 0o111 };
            change_mode(&path(thread, args, 1)?, |mode| if args.get(3) { mode | bits } else { mode & !bits })
        }),
        native("setReadOnly|setReadOnly0", |thread, args| change_mode(&path(thread, args, 1)?, |mode| mode & !0o222)),
        native("createFileExclusively|createFileExclusively0", |thread, args| {
            let created = fs::File::create_new(thread.text(args.object(1))?).map(|_| true);
            thread.io_result(
                created.or_else(|error| if error.kind() == ErrorKind::AlreadyExists { Ok(false) } else { Err(error) }),
            )
        }),
        native("createDirectory|createDirectory0", |thread, args| ok(fs::create_dir(path(thread, args, 1)?).is_ok())),
        native("delete0", |thread, args| {
            let path = path(thread, args, 1)?;
            ok(fs::remove_file(&path).or_else(|_| fs::remove_dir(&path)).is_ok())
        }),
        native("rename0", |thread, args| ok(fs::rename(path(thread, args, 1)?, path(thread, args, 2)?).is_ok())),
        native("list|list0", |thread, args| match fs::read_dir(path(thread, args, 1)?) {
            Ok(entries) => {
                ok(thread
                    .new_strings(entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()))?)
            }
            Err(_) => ok(Ref::NULL),
        }),
        native("getSpace|getSpace0", |thread, args| {
            let Ok(disk) = call::statvfs(&c_path(thread, args)?) else { return ok(0_i64) };
            // JDK 17 numbers free and usable space the other way round.
            let is_usable =
                thread.library_class("java/io/FileSystem")?.int_constant("SPACE_USABLE").unwrap_or(2) == args.int(2);
            ok(disk.f_frsize
                * if args.int(2) == 0 {
                    disk.f_blocks
                } else if is_usable {
                    disk.f_bavail
                } else {
                    disk.f_bfree
                })
        }),
        native("getNameMax0", |thread, args| {
            let folder = CString::new(thread.vm.text(args.object(1))).unwrap_or_default();
            ok(call::pathconf(&folder, libc::_PC_NAME_MAX).unwrap_or(255))
        }),
    ],
)];

/// The path of a `File` argument. A subclass may have a field of that name too.
fn path(thread: &Thread, args: Arguments, index: usize) -> Result<String> {
    let offset = thread.library_class("java/io/File")?.offset_of("path");
    thread.text(thread.vm.heap.get(thread.non_null(args.object(index))?, offset))
}

/// A path with a zero in it names no file, and neither does the empty one.
fn c_path(thread: &Thread, args: Arguments) -> Result<CString> {
    Ok(CString::new(path(thread, args, 1)?).unwrap_or_default())
}

fn change_mode(path: &str, change: impl FnOnce(u32) -> u32) -> Result<Slot> {
    let changed = |found: fs::Metadata| fs::set_permissions(path, fs::Permissions::from_mode(change(found.mode())));
    ok(fs::metadata(path).and_then(changed).is_ok())
}

/// Follows the links in as much of the path as exists, and drops `.` and `..` from the rest.
fn canonical(path: &Path) -> io::Result<PathBuf> {
    let (mut resolved, mut rest) = (PathBuf::new(), path);
    for start in path.ancestors() {
        match start.canonicalize() {
            Ok(found) => {
                (resolved, rest) = (found, path.strip_prefix(start).unwrap_or(path));
                break;
            }
            Err(error) if start == path && path.as_os_str().len() < libc::PATH_MAX as usize || is_absence(&error) => {}
            Err(error) => return Err(error),
        }
    }
    for component in rest.components() {
        match component {
            Component::ParentDir => _ = resolved.pop(),
            Component::CurDir => {}
            name => resolved.push(name),
        }
    }
    Ok(resolved)
}

fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::PermissionDenied)
}
