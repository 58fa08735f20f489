//! Address space, on systems that find memory for a page when it is first touched.

use std::io;
use std::ops::Range;

use corosensei::stack::{Stack, StackPointer};

use super::process::page_size;
use crate::os::IS_MACOS;

/// Zeroed address space. Only the pages that are touched take memory.
pub struct Mapping(memmap2::MmapRaw);

impl Mapping {
    pub fn reserve(bytes: usize) -> io::Result<Mapping> {
        Ok(Mapping(memmap2::MmapOptions::new().len(bytes).no_reserve_swap().map_anon()?.into()))
    }

    /// Call this before a range is first used. Only Windows needs it.
    pub fn commit(&self, _: Range<usize>) -> io::Result<()> {
        Ok(())
    }

    /// Like `reserve`, but it needs no `commit`, and is never in huge pages: most of a stack is never touched.
    pub fn for_stack(bytes: usize) -> io::Result<Mapping> {
        // Linux would align a round size, and the gaps would keep it from counting all stacks as one mapping.
        let bytes = if bytes.is_multiple_of(2 << 20) { bytes + page_size() } else { bytes };
        let mapping = Mapping::reserve(bytes)?;
        #[cfg(target_os = "linux")]
        let _ = mapping.0.advise(memmap2::Advice::NoHugePage);
        Ok(mapping)
    }

    pub fn start(&self) -> *mut u8 {
        self.0.as_mut_ptr()
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// Gives the pages that lie wholly inside a range back to the system; their contents are lost.
    pub fn release(&self, range: Range<usize>) {
        assert!(range.end <= self.size());
        let page = page_size();
        let start = range.start.next_multiple_of(page);
        let end = range.end - range.end % page;
        if start >= end {
            return;
        }
        let address = self.start().wrapping_add(start).cast();
        // SAFETY: the pages are inside the mapping, whose bytes are only ever reached through cells and raw pointers.
        unsafe {
            if IS_MACOS {
                // There `MADV_DONTNEED` only pages them out sooner (XNU's `vm_map_behavior_set`). So new ones replace them.
                let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANON;
                libc::mmap(address, end - start, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0);
            } else {
                libc::madvise(address, end - start, libc::MADV_DONTNEED);
            }
        }
    }

    /// Asks for huge pages from `offset` on. It is only advice, so a refusal does not matter.
    pub fn prefer_huge_pages(&self, offset: usize) {
        if offset < self.size() {
            #[cfg(target_os = "linux")]
            let _ = self.0.advise_range(memmap2::Advice::HugePage, offset, self.size() - offset);
        }
    }
}

pub struct NativeStack(Mapping);

// SAFETY: the mapping is page-aligned and its own. Where it has no guard page, its user checks `stack_left` in time.
unsafe impl Stack for NativeStack {
    fn base(&self) -> StackPointer {
        self.limit().saturating_add(self.0.size())
    }

    fn limit(&self) -> StackPointer {
        StackPointer::new(self.0.start().expose_provenance()).expect("nothing is mapped at address 0")
    }
}

pub fn native_stack(bytes: usize, is_guarded: bool) -> io::Result<NativeStack> {
    let guard = if is_guarded { page_size() } else { 0 };
    let stack = Mapping::for_stack(bytes.next_multiple_of(page_size()) + guard)?;
    // SAFETY: the page is the mapping's first, and nothing is on the stack yet.
    if is_guarded && unsafe { libc::mprotect(stack.start().cast(), page_size(), libc::PROT_NONE) } != 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(NativeStack(stack))
}

/// Makes whole pages either executable or writable.
///
/// # Safety
/// They must be a [`Mapping`]'s, and nothing may be using them in the other way.
pub unsafe fn set_executable(start: *mut u8, length: usize, is_executable: bool) -> io::Result<()> {
    let access = libc::PROT_READ | if is_executable { libc::PROT_EXEC } else { libc::PROT_WRITE };
    // SAFETY: the caller's promise.
    super::checked(|| unsafe { libc::mprotect(start.cast(), length, access) }.into()).map(drop)
}
