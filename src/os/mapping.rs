//! Memory mappings.

use std::fs::File;
use std::io;
use std::path::Path;

pub use super::system::mapping::Mapping;

/// Maps a file that nobody changes, such as a JDK's image, for the rest of the run.
pub fn map_file(path: &Path) -> io::Result<&'static [u8]> {
    // SAFETY: the mapping is read-only, and callers map only installed files, which do not change under a program.
    let mapping = unsafe { memmap2::Mmap::map(&File::open(path)?)? };
    Ok(Box::leak(Box::new(mapping)))
}
