//! What the standard library can do to files only system by system.

use std::fs::{self, DirBuilder, File};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::Path;

/// Makes a symbolic link.
pub fn symlink(original: &Path, link: &Path) -> io::Result<()> {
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
