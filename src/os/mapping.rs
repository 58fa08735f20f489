//! Memory mappings.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use super::system::mapping::Mapping;
#[cfg(target_os = "wasi")]
pub use super::system::mapping::{map_file, zeroed_pairs};

static IS_LARGE_RUN: AtomicBool = AtomicBool::new(false);

/// Says that this run is sure to use many megabytes.
pub fn expect_large_run() {
    IS_LARGE_RUN.store(true, Relaxed);
}

/// How much of a growing region is left in small pages. So a small program stays small, and the others take fewer page
/// faults.
pub fn small_page_bytes() -> usize {
    if IS_LARGE_RUN.load(Relaxed) { 0 } else { 4 << 20 }
}

/// Maps a file that nobody changes, such as a JDK's image, for the rest of the run.
#[cfg(not(target_os = "wasi"))]
pub fn map_file(path: &std::path::Path) -> std::io::Result<&'static [u8]> {
    // SAFETY: the mapping is read-only, and callers map only installed files, which do not change under a program.
    let mapping = unsafe { memmap2::Mmap::map(&std::fs::File::open(path)?)? };
    Ok(Box::leak(Box::new(mapping)))
}

/// Zeros for the rest of the run. Only the pages that are used take memory.
#[cfg(not(target_os = "wasi"))]
pub fn zeroed_pairs(count: usize) -> &'static mut [[u64; 2]] {
    let layout = std::alloc::Layout::array::<[u64; 2]>(count).expect("it fits into memory");
    let reserved = Mapping::reserve(layout.size()).and_then(|it| it.commit(0..layout.size()).map(|()| it));
    let mapping = std::mem::ManuallyDrop::new(reserved.unwrap_or_else(|_| std::alloc::handle_alloc_error(layout)));
    mapping.prefer_huge_pages(small_page_bytes());
    // SAFETY: the pages are new, zeroed and never unmapped.
    unsafe { std::slice::from_raw_parts_mut(mapping.start().cast(), count) }
}
