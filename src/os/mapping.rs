//! Memory mappings.

pub use super::system::mapping::Mapping;
#[cfg(target_os = "wasi")]
pub use super::system::mapping::{map_file, zeroed_pairs};

/// Maps a file that nobody changes, such as a JDK's image, for the rest of the run.
#[cfg(not(target_os = "wasi"))]
pub fn map_file(path: &std::path::Path) -> std::io::Result<&'static [u8]> {
    // SAFETY: the mapping is read-only, and callers map only installed files, which do not change under a program.
    let mapping = unsafe { memmap2::Mmap::map(&std::fs::File::open(path)?)? };
    Ok(Box::leak(Box::new(mapping)))
}

/// Zeros for the rest of the run. The allocator takes many straight from the system, so only the pages that are used
/// take memory.
#[cfg(not(target_os = "wasi"))]
pub fn zeroed_pairs(count: usize) -> &'static mut [[u64; 2]] {
    vec![[0; 2]; count].leak()
}
