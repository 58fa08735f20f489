//! Allocation. New objects lie side by side in the *region*, a piece of a hole that has just been zeroed. Making one
//! is to *bump* a cursor, and machine code does that itself.
//!
//! ```text
//! | old | new | new | new | zeros . . . . . . . | old | old | the next hole . . . . . | old |
//!                         ↑ cursor              ↑ limit
//! ```
//!
//! An object that does not fit gets the next region. But if the present one is still good for others, the object gets a
//! place of its own.

use std::cell::Cell;
use std::ops::Range;

use super::holes::LONG;
use super::{ClassId, Heap, Ref};

/// Where the heap has the region's cursor and limit, as offsets from its base. Both are `u32`s, and count cells.
pub const CURSOR: u32 = 120;
pub const LIMIT: u32 = 124;

/// Zeroing a larger object than this is bulk work, and is billed.
pub const SMALL_BYTES: usize = 2 << 10;

/// A region fits into the processor's first cache.
const REGION_CELLS: usize = 2048;
/// A region with fewer cells left is not worth keeping.
const SPENT_CELLS: usize = 32;
/// How many holes an object tries before the heap grows instead.
const FEW_TRIES: usize = 8;
/// If the heap must grow for an object of this many cells, the holes give their memory back first.
const HUGE_CELLS: usize = 1 << 20;

impl Heap {
    /// A zeroed object of `bytes`, or none if it is time to collect.
    #[inline(always)]
    pub fn allocate(&self, class: ClassId, bytes: usize) -> Option<Ref> {
        if bytes <= SMALL_BYTES
            && let Some(object) = self.bump(class, bytes.div_ceil(8))
        {
            return Some(object);
        }
        self.allocate_within_budget(class, bytes)
    }

    #[cold]
    #[inline(never)]
    fn allocate_within_budget(&self, class: ClassId, bytes: usize) -> Option<Ref> {
        let is_due = self.budget.borrow().is_collection_due(bytes as u64);
        if is_due { None } else { self.place(class, bytes) }
    }

    /// Like `allocate`, for a leaf, which gives up rather than collect. Under stress only some do, so that both of a
    /// leaf's ways are tested.
    #[inline]
    pub fn allocate_in_leaf(&self, class: ClassId, bytes: usize) -> Option<Ref> {
        self.allocate(class, bytes).or_else(|| {
            let is_lucky =
                self.stress && !self.leaf_attempts.replace(self.leaf_attempts.get().wrapping_add(1)).is_multiple_of(7);
            if is_lucky { self.allocate_now(class, bytes) } else { None }
        })
    }

    /// A zeroed object of `bytes`, or none if the heap is full. Call it right after a collection.
    pub fn allocate_now(&self, class: ClassId, bytes: usize) -> Option<Ref> {
        let has_room = self.budget.borrow().has_room_to_go_on(bytes as u64);
        if has_room { self.place(class, bytes) } else { None }
    }

    /// For those who cannot collect: it goes past the budget, and a little past the maximum.
    pub fn allocate_regardless(&self, class: ClassId, bytes: usize) -> Option<Ref> {
        let has_room = self.budget.borrow().has_room_at_a_pinch(bytes as u64);
        if has_room { self.place(class, bytes) } else { None }
    }

    #[inline(always)]
    fn region_word(&self, offset: u32) -> &Cell<u32> {
        // SAFETY: the heap's first cells are always there, and are only ever reached through cells and raw pointers.
        unsafe { &*self.base().add(offset as usize).cast() }
    }

    #[inline(always)]
    pub(super) fn region(&self) -> Range<usize> {
        self.region_word(CURSOR).get() as usize..self.region_word(LIMIT).get() as usize
    }

    /// Gives up what is left of the region for a new one.
    pub(super) fn set_region(&self, cells: Range<usize>) {
        self.budget.borrow_mut().refund(self.region().len() as u64 * 8);
        self.region_word(CURSOR).set(cells.start as u32);
        self.region_word(LIMIT).set(cells.end as u32);
    }

    #[inline(always)]
    fn bump(&self, class: ClassId, cells: usize) -> Option<Ref> {
        let region = self.region();
        if cells == 0 || cells > region.end - region.start {
            return None;
        }
        self.region_word(CURSOR).set((region.start + cells) as u32);
        // SAFETY: the region lies inside the heap, and this is its first cell.
        unsafe { self.base().cast::<u64>().add(region.start).write(class.0.into()) };
        Some(Ref(region.start as u32))
    }

    fn place(&self, class: ClassId, bytes: usize) -> Option<Ref> {
        let cells = bytes.div_ceil(8).max(1);
        if bytes > SMALL_BYTES {
            self.bill(bytes);
        }
        if let Some(object) = self.bump(class, cells) {
            return Some(object);
        }
        // Under stress there is never a region, so that the fast path always fails.
        let wants_region = cells <= LONG && self.region().len() < SPENT_CELLS && !self.stress;
        let found = if wants_region { self.find_region(cells)? } else { self.find_own_place(cells)? };
        self.memory.zero(found.clone());
        self.budget.borrow_mut().spend(found.len() as u64 * 8);
        if wants_region {
            self.set_region(found);
            return self.bump(class, cells);
        }
        let object = Ref(found.start as u32);
        self.fill(found.start..found.start + 1, class.0.into());
        Some(object)
    }

    /// At least `least` cells. Short regions save memory but cost time, so they come last.
    #[inline]
    fn find_region(&self, least: usize) -> Option<Range<usize>> {
        if let Some(region) = self.holes.borrow_mut().take_long(REGION_CELLS) {
            return Some(region);
        }
        let comfortable_cells = (self.budget.borrow().footprint() / 8) as usize;
        let end = self.holes.borrow().top().start + REGION_CELLS;
        if end <= comfortable_cells.max(self.memory.touched())
            && let Some(region) = self.take_from_top(REGION_CELLS)
        {
            return Some(region);
        }
        if let Some(region) = self.holes.borrow_mut().take_short(least) {
            return Some(region);
        }
        if let Some(region) = self.holes.borrow_mut().take_crumb(least, FEW_TRIES, &self.marks) {
            return Some(region);
        }
        self.take_from_top(least.max(SPENT_CELLS)).or_else(|| self.search_everywhere(least))
    }

    fn find_own_place(&self, cells: usize) -> Option<Range<usize>> {
        if let Some(place) = self.holes.borrow_mut().take_fitting(cells, FEW_TRIES) {
            return Some(place);
        }
        self.take_from_top(cells).or_else(|| self.search_everywhere(cells))
    }

    /// The last resort, when the address space is used up.
    fn search_everywhere(&self, cells: usize) -> Option<Range<usize>> {
        let mut holes = self.holes.borrow_mut();
        holes.take_fitting(cells, usize::MAX).or_else(|| holes.take_crumb(cells, usize::MAX, &self.marks))
    }

    fn take_from_top(&self, cells: usize) -> Option<Range<usize>> {
        let top = self.holes.borrow().top();
        if cells > top.len() {
            return None;
        }
        let end = top.start + cells;
        self.commit(end).ok()?;
        let is_growing = end > self.memory.touched();
        let place = self.holes.borrow_mut().take_from_top(cells);
        if is_growing && (cells >= HUGE_CELLS || self.budget.borrow_mut().is_release_due(end as u64 * 8)) {
            self.release_holes();
        }
        Some(place)
    }
}
