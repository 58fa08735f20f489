//! `java.io.FileSystem`, which does the work of `File`. A JDK has a subclass for each system.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use super::fd;
use super::table::{Table, native, ok};
use crate::heap::{Ref, Slot};
use crate::os::files;
use crate::runtime::memory::strings;
use crate::runtime::{Arguments, Result, Thread, known};

pub const TABLE: Table = &[(
    "java/io/FileSystem|java/io/UnixFileSystem|java/io/WinNTFileSystem",
    &[
        native("canonicalize0", |thread, args| canonicalize(thread, args.object(1))),
        native("getBooleanAttributes0", attributes),
        native("checkAccess|checkAccess0", |thread, args| {
            ok(files::is_accessible(&path(thread, args, 1)?, args.get(2)))
        }),
        native("getLastModifiedTime|getLastModifiedTime0", |thread, args| {
            let time = fs::metadata(path(thread, args, 1)?).and_then(|found| found.modified()).unwrap_or(UNIX_EPOCH);
            ok(match time.duration_since(UNIX_EPOCH) {
                Ok(since) => since.as_millis() as i64,
                Err(before) => -(before.duration().as_nanos().div_ceil(1_000_000) as i64),
            })
        }),
        native("setLastModifiedTime|setLastModifiedTime0", |thread, args| {
            let path = path(thread, args, 1)?;
            let time = UNIX_EPOCH.checked_add(Duration::from_millis(args.get(2)));
            ok(time.is_some_and(|time| files::set_modified(&path, time).is_ok()))
        }),
        native("getLength|getLength0", |thread, args| {
            ok(fs::metadata(path(thread, args, 1)?).map_or(0, |found| found.len()))
        }),
        native("setPermission|setPermission0", |thread, args| {
            ok(files::permit(&path(thread, args, 1)?, args.get(2), args.get(3), args.get(4)).is_ok())
        }),
        native("createFileExclusively|createFileExclusively0", |thread, args| {
            let path = strings::text_of(thread, args.object(1))?;
            match fs::File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists || Path::new(&path).is_dir() => ok(false),
                other => fd::io_result(thread, other.map(|_| true)),
            }
        }),
        native("createDirectory|createDirectory0", |thread, args| ok(fs::create_dir(path(thread, args, 1)?).is_ok())),
        native("delete0", |thread, args| {
            let path = path(thread, args, 1)?;
            ok(fs::remove_file(&path).or_else(|_| fs::remove_dir(&path)).is_ok())
        }),
        native("rename0", |thread, args| ok(files::rename(&path(thread, args, 1)?, &path(thread, args, 2)?).is_ok())),
        native("list|list0", |thread, args| match files::names_in(path(thread, args, 1)?.as_ref()) {
            Ok(names) => ok(strings::new_strings(thread, names.iter().map(|name| name.to_string_lossy()))?),
            Err(_) => ok(Ref::NULL),
        }),
        native("getSpace|getSpace0", |thread, args| {
            let Ok(disk) = files::disk(&path(thread, args, 1)?) else { return ok(0_i64) };
            // JDK 17 numbers free and usable space the other way round.
            let is_usable =
                known::library_class(thread, "java/io/FileSystem")?.int_constant("SPACE_USABLE").unwrap_or(2)
                    == args.int(2);
            ok(match args.int(2) {
                0 => disk.total,
                _ if is_usable => disk.usable,
                _ => disk.free,
            })
        }),
    ],
)];

/// The path of a `File` argument. A subclass may have a field of that name too.
pub fn path(thread: &Thread, args: Arguments, index: usize) -> Result<String> {
    let offset = known::library_class(thread, "java/io/File")?.offset_of("path");
    strings::text_of(thread, thread.vm.heap.get(thread.non_null(args.object(index))?, offset))
}

/// A bit each: it exists, is a regular file, is a folder, is hidden.
pub fn attributes(thread: &Thread, args: Arguments) -> Result<Slot> {
    let Ok(found) = fs::metadata(path(thread, args, 1)?) else { return ok(0) };
    ok(1 | i32::from(found.is_file()) << 1 | i32::from(found.is_dir()) << 2 | i32::from(files::is_hidden(&found)) << 3)
}

pub fn canonicalize(thread: &Thread, path: Ref) -> Result<Slot> {
    let path = canonical(Path::new(&strings::text_of(thread, path)?)).map_err(|error| fd::io_error(thread, error))?;
    ok(strings::new_string(thread, &path.to_string_lossy())?)
}

/// Follows the links in as much of the path as exists, and drops `.` and `..` from the rest.
fn canonical(path: &Path) -> io::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    let mut rest = path;
    for start in path.ancestors() {
        match files::canonical(start) {
            Ok(found) => {
                resolved = found;
                rest = path.strip_prefix(start).unwrap_or(path);
                break;
            }
            Err(error) if start == path && path.as_os_str().len() < files::LONGEST_PATH || is_absence(&error) => {}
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
