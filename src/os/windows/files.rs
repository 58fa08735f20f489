//! Files by name. Of the rights of Unix, Windows has only a flag for read-only.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io;
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::*;

use super::{checked, text_from, wide};
use crate::os::files::{Disk, Durability, WRITE, names_in};

/// A longer path names no file.
pub const LONGEST_PATH: usize = 32_767;
/// A folder must leave 12 of the 260 characters of `MAX_PATH` for a name in it.
const SHORTEST_LONG_PATH: usize = 248;

/// The absolute path of a file that exists, without links, and without the prefix that Rust's has.
pub fn canonical(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let path = fs::canonicalize(path)?.display().to_string();
    let of_share = path.strip_prefix(r"\\?\UNC").map(|rest| format!(r"\{rest}"));
    Ok(of_share.as_deref().or(path.strip_prefix(r"\\?\")).unwrap_or(&path).into())
}

/// Opens anything but a folder. As with `java`, the file cannot be deleted while it is open.
pub fn open(path: &str, options: &mut OpenOptions, durability: Durability) -> io::Result<File> {
    let flags = if durability == Durability::Nothing { 0 } else { FILE_FLAG_WRITE_THROUGH };
    if path.eq_ignore_ascii_case("NUL") {
        // The device has no length to cut.
        options.truncate(false);
    }
    options.share_mode(FILE_SHARE_READ | FILE_SHARE_WRITE).custom_flags(flags).open(path)
}

pub fn is_slow_to_open(_: &str) -> bool {
    false
}

pub fn is_hidden(file: &Metadata) -> bool {
    file.file_attributes() & FILE_ATTRIBUTE_HIDDEN != 0
}

pub fn is_accessible(path: &str, access: u32) -> bool {
    fs::metadata(path).is_ok_and(|found| access != WRITE || found.is_dir() || !found.permissions().readonly())
}

/// The other rights can only be granted, which they are already.
pub fn permit(path: &str, access: u32, is_on: bool, _is_for_owner: bool) -> io::Result<()> {
    let found = fs::metadata(path)?;
    if access != WRITE || found.is_dir() {
        return if is_on && access != WRITE { Ok(()) } else { Err(io::ErrorKind::Unsupported.into()) };
    }
    let mut permissions = found.permissions();
    permissions.set_readonly(!is_on);
    fs::set_permissions(path, permissions)
}

/// As with `java`, it replaces no file, and may move to another drive.
pub fn rename(from: &str, to: &str) -> io::Result<()> {
    let from = wide(&of_any_length(from)?);
    let to = wide(&of_any_length(to)?);
    // SAFETY: the paths are borrowed strings.
    checked(unsafe { MoveFileExW(from.as_ptr(), to.as_ptr(), MOVEFILE_COPY_ALLOWED) })
}

/// Windows takes a long path only with a prefix, which Rust's own functions add by themselves.
fn of_any_length(path: &str) -> io::Result<String> {
    let absolute = std::path::absolute(path)?.display().to_string();
    let has_prefix = absolute.starts_with(r"\\?\") || absolute.starts_with(r"\\.\");
    if absolute.len() < SHORTEST_LONG_PATH || has_prefix {
        return Ok(absolute);
    }
    Ok(match absolute.strip_prefix(r"\\") {
        Some(on_share) => format!(r"\\?\UNC\{on_share}"),
        None => format!(r"\\?\{absolute}"),
    })
}

/// Opens a file or folder with just these rights.
pub(super) fn open_for(path: &str, rights: u32) -> io::Result<File> {
    File::options().access_mode(rights).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path)
}

/// Whether the access control list of a file grants these rights. Windows checks that before it checks sharing.
pub fn grants(path: &str, rights: u32) -> io::Result<bool> {
    match open_for(path, rights) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(false),
        other => other.map(|_| true),
    }
}

pub fn set_modified(path: &str, time: SystemTime) -> io::Result<()> {
    open_for(path, FILE_WRITE_ATTRIBUTES)?.set_modified(time)
}

/// The root of the volume that a file is on.
pub fn volume_of(path: &str) -> io::Result<String> {
    // SAFETY: the path is a borrowed string, and the buffer comes with its length.
    text_from(|buffer, length| unsafe { GetVolumePathNameW(wide(path).as_ptr(), buffer, length) })
}

pub fn disk(path: &str) -> io::Result<Disk> {
    let root = wide(&fs::metadata(path).and(volume_of(path))?);
    let mut disk = Disk { total: 0, free: 0, usable: 0 };
    // SAFETY: the pointers are to a borrowed string and to live numbers.
    checked(unsafe { GetDiskFreeSpaceExW(root.as_ptr(), &mut disk.usable, &mut disk.total, &mut disk.free) })?;
    Ok(disk)
}

#[derive(Default)]
pub struct Volume {
    pub name: String,
    pub file_system: String,
    pub serial_number: u32,
    pub longest_name: u32,
    pub flags: u32,
}

pub fn volume(root: &str) -> io::Result<Volume> {
    const LENGTH: u32 = 261;
    let mut it = Volume::default();
    let [mut name, mut system] = [[0; LENGTH as usize]; 2];
    let root = wide(root);
    let serial = &mut it.serial_number;
    let longest = &mut it.longest_name;
    let flags = &mut it.flags;
    // SAFETY: the pointers are to a borrowed string, to live numbers and to buffers with their lengths.
    checked(unsafe {
        GetVolumeInformationW(
            root.as_ptr(),
            name.as_mut_ptr(),
            LENGTH,
            serial,
            longest,
            flags,
            system.as_mut_ptr(),
            LENGTH,
        )
    })?;
    Ok(Volume { name: super::narrow(&name), file_system: super::narrow(&system), ..it })
}

pub fn longest_name(folder: &str) -> Option<i64> {
    Some(volume(&volume_of(folder).ok()?).ok()?.longest_name.into())
}

/// A bit for each drive, from `A:` on.
pub fn drives() -> u32 {
    // SAFETY: the call takes nothing.
    unsafe { GetLogicalDrives() }
}

/// The roots of the file system.
pub fn roots() -> Vec<String> {
    let drives = drives();
    ('A'..='Z').enumerate().filter(|(bit, _)| drives >> bit & 1 != 0).map(|(_, drive)| format!(r"{drive}:\")).collect()
}

/// Gives a file or folder a second name. A symbolic link would take a privilege, so each file is linked or copied.
pub fn link(original: &Path, new: &Path) -> io::Result<()> {
    if !original.is_dir() {
        let _ = fs::remove_file(new);
        return fs::hard_link(original, new).or_else(|_| fs::copy(original, new).map(drop));
    }
    fs::create_dir_all(new)?;
    names_in(original)?.iter().try_for_each(|name| link(&original.join(name), &new.join(name)))
}

/// Copies a file, or a folder without its files.
pub fn copy(source: &Path, target: &Path) -> io::Result<()> {
    if source.is_dir() { fs::create_dir(target) } else { fs::copy(source, target).map(drop) }
}

/// A new file has the rights of its folder, and each user has a private folder for temporary files.
pub fn create_private_file(path: &Path) -> io::Result<()> {
    File::create_new(path).map(drop)
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir(path)
}
