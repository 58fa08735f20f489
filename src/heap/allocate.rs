//! Allocation. New objects lie side by side in a *region*, a piece of a hole that has just been zeroed. Making one
//! is to *bump* a cursor, and machine code does that itself.
//!
//! ```text
//! | old | new | new | new | zeros . . . . . . . | old | old | the next hole . . . . . | old |
//!                         ↑ cursor              ↑ limit
//! ```
//!
//! An object that does not fit gets the next region. But if the present one is still good for others, the object gets a
//! place of its own. There is a region for each of the three groups of `segregation`.

use std::cell::Cell;
use std::ops::Range;

use super::holes::LONG;
use super::segregation::{Group, Site};
use super::{ClassId, FIRST_CELL, Heap, Plain, Ref};

/// Where the heap has the first region's cursor and limit, as offsets from its base. Both are `u32`s, and count cells.
pub const CURSOR: u32 = 40;
pub const LIMIT: u32 = 44;
/// Those of the other regions follow, up to here.
pub const REGIONS_END: u32 = CURSOR + 8 * Group::ALL.len() as u32;

/// Zeroing a larger object than this is bulk work, and is billed.
pub const SMALL_BYTES: usize = 2 << 10;

/// In cells: the shortest holes that are good for a region. Survivors fill the gaps between their kind, once. Garbage
/// comes back after each collection, and needs more room.
const GAP: usize = 64;
const ROOMY: usize = 512;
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
        self.allocate_at(Site::for_class(class), class, bytes)
    }

    #[inline(always)]
    pub fn allocate_at(&self, site: Site, class: ClassId, bytes: usize) -> Option<Ref> {
        if bytes <= SMALL_BYTES
            && let Some(object) = self.bump(site, class, bytes.div_ceil(8))
        {
            return Some(object);
        }
        self.allocate_within_budget(site, class, bytes)
    }

    #[cold]
    #[inline(never)]
    fn allocate_within_budget(&self, site: Site, class: ClassId, bytes: usize) -> Option<Ref> {
        let is_due = self.budget.borrow().is_collection_due(bytes as u64, self.unused_bytes());
        if is_due { None } else { self.place(site, class, bytes) }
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
        if has_room { self.place(Site::for_class(class), class, bytes) } else { None }
    }

    /// For those who cannot collect: it goes past the budget, and a little past the maximum.
    pub fn allocate_regardless(&self, class: ClassId, bytes: usize) -> Option<Ref> {
        let has_room = self.budget.borrow().has_room_at_a_pinch(bytes as u64);
        if has_room { self.place(Site::for_class(class), class, bytes) } else { None }
    }

    /// One of the words in the heap's first cells.
    #[inline(always)]
    pub(super) fn own_word<T: Plain>(&self, offset: u32) -> &Cell<T> {
        let offset = offset as usize;
        assert!(offset < FIRST_CELL * 8 && offset.is_multiple_of(size_of::<T>()));
        // SAFETY: the heap's first cells are always there, and are only ever reached through cells and raw pointers.
        unsafe { &*self.base().add(offset).cast() }
    }

    #[inline(always)]
    fn cursor(&self, group: Group) -> &Cell<u32> {
        self.own_word(CURSOR + 8 * group as u32)
    }

    #[inline(always)]
    fn limit(&self, group: Group) -> &Cell<u32> {
        self.own_word(LIMIT + 8 * group as u32)
    }

    #[inline(always)]
    pub(super) fn region(&self, group: Group) -> Range<usize> {
        self.cursor(group).get() as usize..self.limit(group).get() as usize
    }

    /// Gives up what is left of a region for a new one.
    pub(super) fn set_region(&self, group: Group, cells: Range<usize>) {
        self.budget.borrow_mut().refund(self.region(group).len() as u64 * 8);
        self.region_starts[group as usize].set(cells.start as u32);
        self.cursor(group).set(cells.start as u32);
        self.limit(group).set(cells.end as u32);
    }

    /// Whether an object lies in one of the present regions. That is quicker to find out than whether it has a mark.
    #[inline]
    pub(super) fn is_brand_new(&self, object: Ref) -> bool {
        let mut regions = self.region_starts.iter().zip(Group::ALL);
        regions.any(|(start, group)| (start.get()..self.cursor(group).get()).contains(&object.0))
    }

    #[inline(always)]
    fn bump(&self, site: Site, class: ClassId, cells: usize) -> Option<Ref> {
        let group = self.group_of(site);
        let region = self.region(group);
        if cells == 0 || cells > region.end - region.start {
            return None;
        }
        self.cursor(group).set((region.start + cells) as u32);
        // SAFETY: the region lies inside the heap, and this is its first cell.
        unsafe { self.base().cast::<u64>().add(region.start).write(class.0.into()) };
        Some(Ref(region.start as u32))
    }

    fn place(&self, site: Site, class: ClassId, bytes: usize) -> Option<Ref> {
        let cells = bytes.div_ceil(8).max(1);
        if bytes > SMALL_BYTES {
            self.bill(bytes);
        }
        if let Some(object) = self.bump(site, class, cells) {
            return Some(object);
        }
        let group = self.group_of(site);
        // Under stress there is never a region, so that the fast path always fails.
        let wants_region = cells <= LONG && self.region(group).len() < SPENT_CELLS && !self.stress;
        let found = if wants_region { self.find_region(cells, group)? } else { self.find_own_place(cells)? };
        self.memory.zero(found.clone());
        self.budget.borrow_mut().spend(found.len() as u64 * 8);
        if wants_region {
            self.set_region(group, found);
            return self.bump(site, class, cells).inspect(|&object| self.offer_sample(object, site));
        }
        let object = Ref(found.start as u32);
        self.fill(found.start..found.start + 1, class.0.into());
        Some(object)
    }

    /// At least `least` cells: a hole that is good for the group, or else fresh memory within reason, or else any hole.
    #[inline]
    fn find_region(&self, least: usize, group: Group) -> Option<Range<usize>> {
        let most = self.budget.borrow().region_cells();
        let comfortable_cells = (self.budget.borrow().footprint() / 8) as usize;
        // Stray survivors in each roomy hole would have the heap grow for every large array.
        let has_sprawled = self.extent() > comfortable_cells + comfortable_cells / 4;
        let good = match group {
            Group::ShortLived if has_sprawled => LONG,
            Group::ShortLived => ROOMY,
            Group::Lasting | Group::Mixed => GAP,
        };
        if let Some(region) = self.holes.borrow_mut().take_shortest(good.max(least), most) {
            return Some(region);
        }
        let end = self.extent() + most;
        if end <= comfortable_cells.max(self.memory.touched())
            && let Some(region) = self.take_from_top(most)
        {
            return Some(region);
        }
        if let Some(region) = self.holes.borrow_mut().take_longest(least, most) {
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
