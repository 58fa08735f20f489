//! What the standard library can do to files only system by system.

#[cfg(not(target_os = "wasi"))]
pub use std::env::{split_paths, temp_dir as temporary_folder};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

pub use super::system::files::*;

/// Java's bits for the kinds of access are those of Unix: 4 to read, 2 to write, 1 to execute.
pub const WRITE: u32 = 2;

/// In bytes.
pub struct Disk {
    pub total: u64,
    pub free: u64,
    /// What this user may fill.
    pub usable: u64,
}

/// What must be on the disk before a write returns.
#[derive(Clone, Copy, PartialEq)]
pub enum Durability {
    Nothing,
    Contents,
    Everything,
}

/// A list such as a class path.
#[cfg(not(target_os = "wasi"))]
pub fn join_paths(paths: &[PathBuf]) -> String {
    std::env::join_paths(paths).unwrap_or_default().display().to_string()
}

/// All the names in a folder, or an error: never only those that could be read.
pub fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    folder.read_dir()?.map(|entry| Ok(entry?.file_name())).collect()
}

/// For a search in which a folder that cannot be read is as good as empty.
pub fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let names = names_in(folder).unwrap_or_default();
    names.into_iter().map(|name| folder.join(name)).collect()
}

/// A folder that only this user can enter. Dropping it removes it, with all that is in it.
pub struct TemporaryFolder(PathBuf);

impl TemporaryFolder {
    /// It is in the folder that `TMPDIR` names. If that one is gone or closed, it is in `/tmp`, where `java` has its own.
    pub fn new() -> io::Result<TemporaryFolder> {
        let parent = temporary_folder();
        let mut made = TemporaryFolder::inside(&parent);
        if made.is_err() && !super::IS_WINDOWS {
            made = TemporaryFolder::inside(Path::new("/tmp")).or(made);
        }
        made.map_err(|error| {
            io::Error::other(format!(
                "no temporary folder can be made in {}: {}",
                parent.display(),
                super::describe(&error)
            ))
        })
    }

    fn inside(parent: &Path) -> io::Result<TemporaryFolder> {
        let name = format!("cortado-{}", unguessable_number()?);
        let path = std::path::absolute(parent.join(name))?;
        create_private_folder(&path)?;
        Ok(TemporaryFolder(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for TemporaryFolder {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.0);
    }
}

/// For the name of a temporary file, which nobody else must be able to take first.
pub fn unguessable_number() -> io::Result<u64> {
    getrandom::u64().map_err(|error| io::Error::other(error.to_string()))
}
