//! Memory, which cannot be mapped here. It comes from the allocator, and the browser backs only what is touched.

use std::alloc::{self, Layout};
use std::arch::wasm32;
use std::cell::RefCell;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::ptr::NonNull;

use super::files::canonical;

/// Memory grows by pages of this size.
const PAGE_BYTES: usize = 64 << 10;
const STACK_ALIGNMENT: usize = 16;

/// A range of memory, which is zero where it has been committed.
pub struct Mapping {
    start: NonNull<u8>,
    layout: Layout,
}

impl Mapping {
    pub fn reserve(bytes: usize) -> io::Result<Mapping> {
        let layout = Layout::from_size_align(bytes.max(1), STACK_ALIGNMENT).map_err(|_| io::ErrorKind::OutOfMemory)?;
        let layout = layout.pad_to_align();
        // SAFETY: the size is not zero. The compiler must not leave out an allocation that only tests for room.
        let start = std::hint::black_box(unsafe { alloc::alloc(layout) });
        Ok(Mapping { start: NonNull::new(start).ok_or(io::ErrorKind::OutOfMemory)?, layout })
    }

    /// Call this before a range is first used.
    pub fn commit(&self, range: Range<usize>) -> io::Result<()> {
        assert!(range.end <= self.size());
        // SAFETY: the range is inside the mapping, whose bytes are only ever reached through cells and raw pointers.
        unsafe { self.start().wrapping_add(range.start).write_bytes(0, range.len()) };
        Ok(())
    }

    /// A stack needs no `commit`, because nothing on it is read before it is written.
    pub fn for_stack(bytes: usize) -> io::Result<Mapping> {
        Mapping::reserve(bytes)
    }

    pub fn start(&self) -> *mut u8 {
        self.start.as_ptr()
    }

    pub fn size(&self) -> usize {
        self.layout.size()
    }

    /// A browser takes no memory back.
    pub fn release(&self, _: Range<usize>) {}

    pub fn prefer_huge_pages(&self, _: usize) {}
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout.
        unsafe { alloc::dealloc(self.start(), self.layout) }
    }
}

/// Zeros for the rest of the run. The allocator would write them all; new pages are zero untouched.
pub fn zeroed_pairs(count: usize) -> &'static mut [[u64; 2]] {
    let layout = Layout::array::<[u64; 2]>(count).expect("it fits into memory");
    let first_page = wasm32::memory_grow::<0>(layout.size().div_ceil(PAGE_BYTES));
    if first_page == usize::MAX {
        alloc::handle_alloc_error(layout);
    }
    // SAFETY: the pages are new, and the allocator uses only those that it has asked for itself.
    unsafe { std::slice::from_raw_parts_mut(std::ptr::with_exposed_provenance_mut(first_page * PAGE_BYTES), count) }
}

thread_local! {
    static READ_FILES: RefCell<Vec<(PathBuf, &'static [u8])>> = const { RefCell::new(Vec::new()) };
}

/// Reads a file that nobody changes, such as a JDK's image, once for the rest of the run.
pub fn map_file(path: &Path) -> io::Result<&'static [u8]> {
    let path = canonical(path)?;
    READ_FILES.with_borrow_mut(|files| {
        if let Some(&(_, bytes)) = files.iter().find(|(other, _)| *other == path) {
            return Ok(bytes);
        }
        let bytes: &[u8] = std::fs::read(&path)?.leak();
        files.push((path, bytes));
        Ok(bytes)
    })
}
