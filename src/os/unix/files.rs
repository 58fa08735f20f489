//! Files by name, with the rights of Unix.

use std::ffi::CString;
use std::fs::{self, DirBuilder, File, Metadata, OpenOptions, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, FileTypeExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use super::{checked, filled};
use crate::os::files::{Disk, Durability};

/// A longer path names no file.
pub const LONGEST_PATH: usize = libc::PATH_MAX as usize;

/// The absolute path of a file that exists, without links.
pub fn canonical(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    fs::canonicalize(path)
}

/// Opens anything but a folder.
pub fn open(path: &str, options: &mut OpenOptions, durability: Durability) -> io::Result<File> {
    let flags = match durability {
        Durability::Nothing => 0,
        Durability::Contents => libc::O_DSYNC,
        Durability::Everything => libc::O_SYNC,
    };
    let file = options.custom_flags(flags).open(path)?;
    if file.metadata()?.is_dir() { Err(io::Error::from_raw_os_error(libc::EISDIR)) } else { Ok(file) }
}

/// Opening a named pipe waits until its other end is opened too.
pub fn is_slow_to_open(path: &str) -> bool {
    fs::metadata(path).is_ok_and(|found| found.file_type().is_fifo())
}

/// Only its name can hide a file.
pub fn is_hidden(_: &Metadata) -> bool {
    false
}

pub fn is_accessible(path: &str, access: u32) -> bool {
    // SAFETY: the path is a borrowed string.
    CString::new(path).is_ok_and(|path| unsafe { libc::access(path.as_ptr(), access as i32) } == 0)
}

pub fn permit(path: &str, access: u32, is_on: bool, is_for_owner: bool) -> io::Result<()> {
    let mode = fs::metadata(path)?.mode();
    let bits = access * if is_for_owner { 0o100 } else { 0o111 };
    fs::set_permissions(path, Permissions::from_mode(if is_on { mode | bits } else { mode & !bits }))
}

pub fn rename(from: &str, to: &str) -> io::Result<()> {
    fs::rename(from, to)
}

/// It takes no right to open the file.
pub fn set_modified(path: &str, time: std::time::SystemTime) -> io::Result<()> {
    let path = CString::new(path)?;
    let time = time.duration_since(UNIX_EPOCH).unwrap_or(Duration::ZERO);
    let modified = libc::timespec { tv_sec: time.as_secs() as i64, tv_nsec: time.subsec_nanos().into() };
    let times = [libc::timespec { tv_sec: 0, tv_nsec: libc::UTIME_OMIT }, modified];
    // SAFETY: the pointers are to a borrowed string and to two live times.
    checked(|| unsafe { libc::utimensat(libc::AT_FDCWD, path.as_ptr(), times.as_ptr(), 0) }.into()).map(drop)
}

#[allow(clippy::useless_conversion, reason = "macOS counts blocks in 32 bits")]
pub fn disk(path: &str) -> io::Result<Disk> {
    let path = CString::new(path)?;
    // SAFETY: a `statvfs` is plain numbers.
    let disk = unsafe { filled(|status| libc::statvfs(path.as_ptr(), status)) }?;
    let [total, free, usable] = [disk.f_blocks, disk.f_bfree, disk.f_bavail].map(|it| u64::from(it) * disk.f_frsize);
    Ok(Disk { total, free, usable })
}

pub fn longest_name(folder: &str) -> Option<i64> {
    let folder = CString::new(folder).ok()?;
    // SAFETY: the path is a borrowed string.
    Some(unsafe { libc::pathconf(folder.as_ptr(), libc::_PC_NAME_MAX) }).filter(|&length| length > 0)
}

/// The roots of the file system.
pub fn roots() -> Vec<String> {
    vec!["/".into()]
}

/// Gives a file or folder a second name.
pub fn link(original: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, link)
}

/// Copies a file, or a folder without its files. The copy has the same rights, less those that the umask withholds.
pub fn copy(source: &Path, target: &Path) -> io::Result<()> {
    let found = fs::metadata(source)?;
    if found.is_dir() {
        return DirBuilder::new().mode(found.mode()).create(target);
    }
    let mut original = File::open(source)?;
    io::copy(&mut original, &mut File::options().write(true).create_new(true).mode(found.mode()).open(target)?)
        .map(drop)
}

/// Makes a new, empty file to which only this user has any rights.
pub fn create_private_file(path: &Path) -> io::Result<()> {
    File::options().write(true).create_new(true).mode(0o600).open(path).map(drop)
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(path)
}
