//! Files by name. They have no owners, rights or symbolic links.

use std::ffi::{CString, OsStr};
use std::fs::{self, File, Metadata, OpenOptions};
use std::io;
use std::os::wasi::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::{call, lacks};
use crate::os::files::{Disk, Durability};

pub const LONGEST_PATH: usize = 4096;
const EXECUTE: u32 = 1;

/// The entries of a list such as a class path.
pub fn split_paths<T: AsRef<OsStr> + ?Sized>(list: &T) -> impl Iterator<Item = PathBuf> {
    list.as_ref().as_bytes().split(|&byte| byte == b':').map(|entry| OsStr::from_bytes(entry).into())
}

pub fn join_paths(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>().join(":")
}

pub fn temporary_folder() -> PathBuf {
    "/tmp".into()
}

/// The absolute path of a file that exists.
pub fn canonical(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    fs::metadata(&path)?;
    let mut resolved = PathBuf::new();
    for component in std::env::current_dir()?.join(path).components() {
        match component {
            Component::ParentDir => _ = resolved.pop(),
            name => resolved.push(name),
        }
    }
    Ok(resolved)
}

/// Opens anything but a folder. There is no disk to wait for.
pub fn open(path: &str, options: &mut OpenOptions, _: Durability) -> io::Result<File> {
    if Path::new(path).is_dir() { Err(io::Error::from_raw_os_error(libc::EISDIR)) } else { options.open(path) }
}

pub fn is_slow_to_open(_: &str) -> bool {
    false
}

pub fn is_hidden(_: &Metadata) -> bool {
    false
}

/// No file is a program.
pub fn is_accessible(path: &str, access: u32) -> bool {
    fs::metadata(path).is_ok_and(|found| access & EXECUTE == 0 || found.is_dir())
}

pub fn permit(_path: &str, _access: u32, _is_on: bool, _is_for_owner: bool) -> io::Result<()> {
    Err(lacks("rights to files"))
}

pub fn rename(from: &str, to: &str) -> io::Result<()> {
    fs::rename(from, to)
}

pub fn set_modified(path: &str, time: SystemTime) -> io::Result<()> {
    let nanos = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos().cast_signed();
    call::set_times(libc::AT_FDCWD, Some(&CString::new(path)?), [None, Some(nanos)], 0).map(drop)
}

pub fn disk(_: &str) -> io::Result<Disk> {
    Err(lacks("disks"))
}

pub fn longest_name(_: &str) -> Option<i64> {
    None
}

pub fn roots() -> Vec<String> {
    vec!["/".into()]
}

pub fn link(_original: &Path, _link: &Path) -> io::Result<()> {
    Err(lacks("symbolic links"))
}

/// Copies a file, or a folder without its files.
pub fn copy(source: &Path, target: &Path) -> io::Result<()> {
    if source.is_dir() {
        return fs::create_dir(target);
    }
    let mut original = File::open(source)?;
    io::copy(&mut original, &mut File::create_new(target)?).map(drop)
}

/// Every file is private to the run.
pub fn create_private_file(path: &Path) -> io::Result<()> {
    File::create_new(path).map(drop)
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir(path)
}
