//! The heap's address space, and its dealings with the system. Only what has been touched takes memory.
//!
//! ```text
//! | the cards | null | objects and holes . . . . . . . | never used, and so still zero . . . . . . . . . |
//!             ↑ base                                   ↑ touched         ↑ committed
//! ```
//!
//! The maximum (`-Xmx`) counts the bytes of objects, not of holes. Nothing moves, so an object may fit no hole though
//! the heap is half empty. There is spare address space for that, and the holes' pages go back to the system meanwhile.

use std::cell::Cell;
use std::io;
use std::ops::Range;

use super::barrier::CARD_SHIFT;
use super::{Heap, MAX_BYTES};
use crate::os::helper;
use crate::os::{self, HUGE_PAGE_BYTES, Mapping};

/// Memory is committed in steps of this many cells.
const STEP_CELLS: usize = 32 << 10;

pub struct Memory {
    mapping: Mapping,
    base: *mut u8,
    /// In bytes, from `base` on.
    size: usize,
    /// Both in cells.
    touched: Cell<usize>,
    committed: Cell<usize>,
}

impl Memory {
    /// How many bytes of address space the objects get.
    pub fn size_for(max_bytes: u64, address_space: u64) -> usize {
        // Under a limit, threads need their share too.
        let spacious = (max_bytes + max_bytes / 2).clamp(address_space / 16, address_space / 2);
        let least = max_bytes + max_bytes / 8 + (8 << 20);
        let bytes = spacious.max(least).min(MAX_BYTES - HUGE_PAGE_BYTES as u64);
        // Linux starts a mapping of such a size on a huge page.
        let bytes = bytes.next_multiple_of(HUGE_PAGE_BYTES as u64);
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }

    pub fn card_bytes(size: usize) -> usize {
        (size >> CARD_SHIFT).next_multiple_of(HUGE_PAGE_BYTES)
    }

    pub fn reserve(size: usize) -> io::Result<Memory> {
        let card_bytes = Memory::card_bytes(size);
        let mapping = Mapping::reserve(size.saturating_add(card_bytes))?;
        mapping.prefer_huge_pages(card_bytes + os::small_page_bytes());
        let base = mapping.start().wrapping_add(card_bytes);
        Ok(Memory { mapping, base, size, touched: Cell::new(0), committed: Cell::new(0) })
    }

    #[inline(always)]
    pub fn cards(&self) -> *mut u8 {
        self.mapping.start()
    }

    #[inline(always)]
    pub fn base(&self) -> *mut u8 {
        self.base
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn cells(&self) -> usize {
        self.size / 8
    }

    /// The first cell that was never handed out.
    pub fn touched(&self) -> usize {
        self.touched.get()
    }

    /// Where these cells are in the mapping.
    fn bytes_of(&self, cells: Range<usize>) -> Range<usize> {
        let card_bytes = Memory::card_bytes(self.size);
        card_bytes + cells.start * 8..card_bytes + cells.end * 8
    }

    /// Makes cells ready for new objects. It is done just before they are used, which brings them into the cache.
    #[inline]
    pub fn zero(&self, cells: Range<usize>) {
        assert!(cells.end <= self.committed.get());
        let dirty_cells = cells.end.min(self.touched.get()).saturating_sub(cells.start);
        // SAFETY: the cells are committed, and are only ever reached through `Cell`s and raw pointers.
        unsafe { self.base.cast::<u64>().wrapping_add(cells.start).write_bytes(0, dirty_cells) };
        self.touched.update(|touched| touched.max(cells.end));
    }

    /// Gives the pages inside these cells back to the system.
    pub fn release(&self, cells: Range<usize>) {
        let end = cells.end.min(self.touched.get());
        if cells.start < end {
            self.mapping.release(self.bytes_of(cells.start..end));
        }
    }

    /// Has huge pages made ready before the heap grows into them: the larger it is, the farther ahead.
    fn touch_ahead(&self, new_cells: Range<usize>) {
        const WORTH_A_HELPER: usize = 16 << 20;
        let lead = |bytes: usize| (bytes / 16).clamp(HUGE_PAGE_BYTES / 4, HUGE_PAGE_BYTES * helper::MOST_AHEAD / 2);
        let page_after = |cell: usize| (cell * 8 + lead(cell * 8)) / HUGE_PAGE_BYTES;
        if (new_cells.start * 8..new_cells.end * 8).contains(&WORTH_A_HELPER) {
            helper::start_for_memory();
        }
        // The pages of a huge array may never be used.
        let first = (page_after(new_cells.start) + 1).max(new_cells.end * 8 / HUGE_PAGE_BYTES);
        for page in (first..=page_after(new_cells.end)).filter(|page| (page + 1) * HUGE_PAGE_BYTES <= self.size) {
            helper::touch_ahead(self.base.wrapping_add(page * HUGE_PAGE_BYTES));
        }
    }
}

impl Heap {
    /// Makes sure of the memory for the cells up to `end`, and for their cards and marks.
    pub(super) fn commit(&self, end: usize) -> io::Result<()> {
        let memory = &self.memory;
        let cells = memory.committed.get()..end.next_multiple_of(STEP_CELLS);
        if cells.is_empty() {
            return Ok(());
        }
        memory.mapping.commit(memory.bytes_of(cells.clone()))?;
        memory.mapping.commit((cells.start * 8) >> CARD_SHIFT..(cells.end * 8) >> CARD_SHIFT)?;
        self.marks.commit(cells.clone())?;
        memory.committed.set(cells.end);
        memory.touch_ahead(cells);
        Ok(())
    }

    /// Gives back the pages of all holes, so that they do not add to the memory that the process takes.
    pub(super) fn release_holes(&self) {
        for hole in self.holes.borrow().long_ones() {
            self.memory.release(hole);
        }
    }
}

/// Has the processor start to fetch what lies at `address`.
#[inline(always)]
#[allow(unused, reason = "WebAssembly has no such instruction")]
pub fn prefetch(address: *const u8) {
    // SAFETY: it is only a hint, whatever the address.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::asm!("prefetcht0 [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
}
