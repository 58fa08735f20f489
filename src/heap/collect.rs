//! Marking: finding all that the roots reach. The runtime knows the roots, and drives a collection:
//!
//! ```text
//! start_collection    young: mark from the dirty cards      full: clear all marks
//! mark_root …         put each object that has no mark yet on a stack
//! trace               take one from the stack, and mark what it points to, until the stack is empty
//! clear_references    weak ones, whose referents have no mark
//! sweep               in `sweep.rs`
//! ```
//!
//! Only the first step differs between the two kinds. Nothing may be allocated until the last is done.

use std::ops::Range;

use super::budget::Tally;
use super::memory::prefetch;
use super::{ClassId, FIRST_CELL, Heap, Layout, Pause, Ref, Shape, Strength};
use crate::os::address_space::{self, Need};

/// How many objects the marker takes from its stack at once.
const BATCH: usize = 32;
const PREFETCHED_ELEMENTS: usize = 48;
/// The marker's lists have room for this many items, even if they cannot grow.
const FIRST_CAPACITY: usize = 1024;

/// A collection under way.
pub struct Marker<'heap> {
    pub(super) heap: &'heap Heap,
    pub(super) pause: Pause,
    pub(super) tally: Tally,
    /// Under stress, the cells of the objects that may die.
    pub(super) at_risk: Vec<Range<usize>>,
    /// Marked objects whose fields are still to be followed. An explicit stack, so that a long list cannot overflow.
    pending: Vec<Ref>,
    /// A limit on address space keeps the marker's lists from growing.
    is_cramped: bool,
    /// Some marked objects have found no room in `pending`.
    has_overflowed: bool,
    /// The `Reference` objects met so far, each with the offset of its referent.
    references: Vec<(Ref, Strength, u32)>,
    clear_soft: bool,
}

impl Heap {
    /// Starts a collection. Soft references are cleared only on request, which is the last step before running out.
    pub fn start_collection(&self, pause: Pause, clear_soft: bool) -> Marker<'_> {
        let mut marker = Marker {
            heap: self,
            pause,
            tally: Tally::default(),
            at_risk: if self.stress { self.cells_at_risk(pause) } else { Vec::new() },
            pending: Vec::with_capacity(FIRST_CAPACITY),
            is_cramped: false,
            has_overflowed: false,
            references: Vec::with_capacity(FIRST_CAPACITY),
            clear_soft,
        };
        match pause {
            Pause::Young => marker.mark_from_dirty_cards(),
            Pause::Full => self.marks.clear(self.extent()),
        }
        if cfg!(debug_assertions) && pause == Pause::Young {
            marker.check_barrier();
        }
        self.clean_all_cards();
        marker
    }

    /// No object lies at this cell or above it.
    pub(super) fn extent(&self) -> usize {
        self.holes.borrow().top().start
    }

    /// Has the processor start to fetch an object's first fields. Marking spends most of its time waiting for those.
    #[inline(always)]
    pub(super) fn prefetch(&self, object: Ref) {
        let start = self.base().wrapping_add(object.0 as usize * 8);
        prefetch(start);
        prefetch(start.wrapping_add(16));
    }

    /// The same for the marks of what it points to. In a large heap, those are no nearer than the objects.
    #[inline(always)]
    fn prefetch_marks_of_targets(&self, object: Ref, layout: &Layout) {
        for &offset in &layout.references {
            self.marks.prefetch(self.peek::<Ref>(object, offset).0 as usize);
        }
        if layout.shape == Shape::ReferenceArray {
            for element in self.references(object).iter().take(PREFETCHED_ELEMENTS) {
                self.marks.prefetch(element.get().0 as usize);
            }
        }
    }
}

/// Says whether `list` could take the item. Rust would end the process if it failed to grow.
#[inline(always)]
pub(super) fn push_if_room<T>(list: &mut Vec<T>, item: T, is_cramped: &mut bool) -> bool {
    let has_room = list.len() < list.capacity() || grow(list, is_cramped);
    if has_room {
        list.push(item);
    }
    has_room
}

#[cold]
fn grow<T>(list: &mut Vec<T>, is_cramped: &mut bool) -> bool {
    // A short list fits into the margin of the address space.
    let is_short = list.len() < FIRST_CAPACITY;
    if !is_short && !*is_cramped {
        let has_grown = address_space::has_room(Need::Class, 2 * size_of_val(&list[..])) && list.try_reserve(1).is_ok();
        *is_cramped = !has_grown;
    }
    is_short || !*is_cramped
}

impl Marker<'_> {
    /// As if the address space were used up.
    #[cfg(test)]
    pub(super) fn cramp(&mut self) {
        self.is_cramped = true;
    }

    /// Like `mark`, for a place that each collection has to look at.
    #[inline]
    pub fn mark_root(&mut self, object: Ref) {
        self.tally.roots += 1;
        self.mark(object);
    }

    #[inline(always)]
    pub fn mark(&mut self, object: Ref) {
        if !self.heap.is_marked(object) & !object.is_null() {
            self.heap.marks.set_start(object.0 as usize);
            self.heap.prefetch(object);
            if !push_if_room(&mut self.pending, object, &mut self.is_cramped) {
                self.has_overflowed = true;
            }
        }
    }

    /// Marks everything that the objects marked so far reach.
    pub fn trace(&mut self) {
        let heap = self.heap;
        self.drain();
        // The objects that found no room on the stack are marked, but not yet covered.
        while std::mem::take(&mut self.has_overflowed) {
            for object in heap.marks.objects(FIRST_CELL..heap.extent()) {
                if !heap.marks.is_covered(object.0 as usize) {
                    self.pending.push(object);
                    self.drain();
                }
            }
        }
    }

    fn drain(&mut self) {
        let heap = self.heap;
        let layouts = heap.layouts.borrow();
        let mut batch = [Ref::NULL; BATCH];
        while !self.pending.is_empty() {
            // Taking several at once gives the latest prefetches the time to arrive.
            let mut count = 0;
            while count < BATCH
                && let Some(object) = self.pending.pop()
            {
                batch[count] = object;
                count += 1;
            }
            let layout_of = |object| &layouts[heap.peek::<ClassId>(object, 0).0 as usize];
            for &object in batch[..count].iter().rev() {
                heap.prefetch_marks_of_targets(object, layout_of(object));
            }
            for &object in batch[..count].iter().rev() {
                self.follow(object, layout_of(object));
            }
        }
    }

    #[inline(always)]
    fn follow(&mut self, object: Ref, layout: &Layout) {
        let heap = self.heap;
        let start = object.0 as usize;
        let cells = layout.cells_of(heap, object);
        debug_assert!(cells > 0, "{object:?} is no object");
        heap.marks.cover(start..start + cells);
        self.tally.marked += cells as u64 * 8;

        self.mark(layout.keeper);
        for &offset in &layout.references {
            self.mark(heap.peek(object, offset));
        }
        match layout.shape {
            Shape::Instance | Shape::Mirror | Shape::PrimitiveArray(_) => {}
            Shape::ReferenceArray => heap.references(object).iter().for_each(|element| self.mark(element.get())),
            Shape::Reference(strength, referent) => self.follow_reference(object, strength, referent),
        }
    }

    fn follow_reference(&mut self, reference: Ref, strength: Strength, referent: u32) {
        let may_clear = strength != Strength::Soft || self.clear_soft;
        // One that finds no room in the list can be cleared by a later collection.
        if !may_clear || !push_if_room(&mut self.references, (reference, strength, referent), &mut self.is_cramped) {
            self.mark(self.heap.get(reference, referent));
        }
    }

    /// Clears the references, down to those of strength `weakest`, whose referents were not reached. Returns them.
    pub fn clear_references(&mut self, weakest: Strength) -> Vec<Ref> {
        let mut cleared = Vec::new();
        for (reference, _, offset) in self.references.extract_if(.., |&mut (_, strength, _)| strength <= weakest) {
            if self.heap.get::<Ref>(reference, offset).non_null().is_some_and(|it| !self.heap.is_marked(it)) {
                self.heap.set(reference, offset, Ref::NULL);
                cleared.push(reference);
            }
        }
        cleared
    }
}
