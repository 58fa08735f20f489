//! Memory mappings.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::Path;

/// Maps a file that nobody changes, such as a JDK's image, for the rest of the run.
pub fn map_file(path: &Path) -> io::Result<&'static [u8]> {
    // SAFETY: the mapping is read-only, and callers map only installed files, which do not change under a program.
    let mapping = unsafe { memmap2::Mmap::map(&File::open(path)?)? };
    Ok(Box::leak(Box::new(mapping)))
}

/// Zeroed address space. Only the pages that are touched take memory.
pub struct Mapping(memmap2::MmapRaw);

impl Mapping {
    pub fn reserve(bytes: usize) -> io::Result<Mapping> {
        Ok(Mapping(memmap2::MmapOptions::new().len(bytes).no_reserve_swap().map_anon()?.into()))
    }

    /// Like `reserve`, but never in huge pages: most of a stack is never touched.
    pub fn for_stack(bytes: usize) -> io::Result<Mapping> {
        // Linux would align a round size, and the gaps would keep it from counting all stacks as one mapping.
        let bytes = if bytes.is_multiple_of(2 << 20) { bytes + super::process::page_size() } else { bytes };
        Mapping::reserve(bytes).inspect(|mapping| _ = mapping.0.advise(memmap2::Advice::NoHugePage))
    }

    pub fn start(&self) -> *mut u8 {
        self.0.as_mut_ptr()
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// Gives whole pages back to the system; they read as zeros afterwards.
    pub fn release(&self, range: Range<usize>) {
        assert!(range.end <= self.size());
        // SAFETY: the range is inside the mapping, whose bytes are only ever reached through cells and raw pointers.
        let _ = unsafe { self.0.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, range.start, range.len()) };
    }

    /// Asks for huge pages from `offset` on. It is only advice, so a refusal does not matter.
    pub fn prefer_huge_pages(&self, offset: usize) {
        if offset < self.size() {
            let _ = self.0.advise_range(memmap2::Advice::HugePage, offset, self.size() - offset);
        }
    }
}
