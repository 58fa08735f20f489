//! Sweeping: what has no mark becomes a hole. It reads only the marks, so a dead object costs nothing.
//!
//! ```text
//! after marking    ■■■□■□□■■□□□□■■■□□□····
//! after sweeping   ■■■·■··■■····■■■·······      the marks stay, and so the survivors are old
//! ```

use std::ops::Range;

use super::segregation::Group;
use super::{FIRST_CELL, Heap, Marker, Pause};

/// What freed cells hold under stress. As a class id or a reference it is far out of range.
pub(super) const POISON: u64 = 0xDEAD_DEAD_DEAD_DEAD;
/// Of a large object, so many cells are poisoned.
const POISONED_CELLS: usize = 4096;
/// Under stress the poison stays in place until so many bytes have been allocated.
const QUARANTINE_BYTES: u64 = 256 << 10;

impl Marker<'_> {
    /// Ends the collection. Returns how many bytes it has worked through.
    pub fn sweep(self) -> usize {
        let heap = self.heap;
        let extent = heap.extent() as u64 * 8;
        heap.revise_groups();
        for group in Group::ALL {
            heap.set_region(group, 0..0);
        }
        match self.pause {
            _ if heap.stress => self.sweep_under_stress(),
            Pause::Young => heap.holes.borrow_mut().find_in_nursery(&heap.marks),
            Pause::Full => heap.holes.borrow_mut().find_everywhere(&heap.marks),
        }
        heap.budget.borrow_mut().settle(self.pause, self.tally);
        if self.pause == Pause::Full && heap.budget.borrow_mut().is_release_due(extent) {
            heap.release_holes();
        }
        (self.tally.marked + self.tally.scanned) as usize
    }

    fn sweep_under_stress(&self) {
        let heap = self.heap;
        for cells in &self.at_risk {
            for dead in heap.marks.holes(cells.clone()) {
                heap.fill(dead.start..dead.end.min(dead.start + POISONED_CELLS), POISON);
            }
        }
        heap.quarantined.update(|bytes| bytes + heap.budget.borrow().young_bytes());
        if heap.quarantined.get() < QUARANTINE_BYTES || self.pause == Pause::Young {
            heap.holes.borrow_mut().pass_over_nursery();
        } else {
            heap.quarantined.set(0);
            heap.holes.borrow_mut().find_everywhere(&heap.marks);
        }
    }
}

impl Heap {
    /// Before a collection: where the objects are that it may free.
    pub(super) fn cells_at_risk(&self, pause: Pause) -> Vec<Range<usize>> {
        let mut cells: Vec<Range<usize>> = self.holes.borrow().nursery().collect();
        if pause == Pause::Full {
            cells.extend(self.marks.occupied(FIRST_CELL..self.extent()));
        }
        cells
    }
}
