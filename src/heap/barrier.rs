//! The write barrier. A young collection does not read the old objects, yet one of them may hold the only reference to
//! a young one. That reference was stored since the last collection. So each store of a reference leaves a note.
//!
//! The heap is cut into *cards* of 512 bytes, and the note is one byte that says that the card is *dirty*:
//!
//! ```text
//! old.next = young;
//!
//! the heap     |  ■■■■  ■■■ ■■■■■ | ■■ [old] ■■■■■■■ | ■■■■    □□□□□□□ | □□□ [young] □□□□ |
//! the cards    |      clean       |      dirty       |      clean      |      clean       |
//! ```
//!
//! For an element, the card is the element's own, so little of a large array is read. For a field it may be any card
//! that the object touches. Static fields have no barrier: they are roots.
//!
//! **Whoever stores a reference into an object must call the barrier**, unless the object was made since the last chance
//! of a collection. `Heap::set` does, and no `Cell` of a reference is to be had for going round it. Where bytes are
//! copied or addresses are raw, the types cannot help, so a debug build checks at each young collection.

use std::cell::Cell;
use std::ops::Range;
use std::slice;

use super::collect::Marker;
use super::marks::WORD_CELLS;
use super::{ClassId, ELEMENTS, FIRST_CELL, Heap, Layout, Ref, Shape};

/// A byte's offset in the heap, shifted right by this, is the number of its card.
pub const CARD_SHIFT: u32 = 9;
/// Any byte but 0 counts as this.
pub const DIRTY: u8 = 1;

const CARD_CELLS: usize = (1 << CARD_SHIFT) / 8;
const _: () = assert!(CARD_CELLS == WORD_CELLS, "a card has one word of marks");
/// Cards are searched this many at a time.
const GROUP: usize = size_of::<u64>();

impl Heap {
    /// For machine code: where the first card is, counted from the base.
    #[allow(dead_code, reason = "only machine code needs it")]
    pub fn cards_offset(&self) -> i32 {
        -((self.base().addr() - self.memory.cards().addr()) as i32)
    }

    /// Notes that a reference has been stored `offset` bytes into `object`.
    #[inline]
    pub fn write_barrier(&self, object: Ref, offset: usize) {
        self.write_barrier_for_all(object, offset..offset + size_of::<Ref>());
    }

    /// The same, for all the references in a range of offsets.
    #[inline]
    pub fn write_barrier_for_all(&self, object: Ref, offsets: Range<usize>) {
        // SAFETY: the cards lie before the base, and are only ever reached through cells and raw pointers.
        let cards = unsafe { slice::from_raw_parts(self.memory.cards().cast(), self.memory.size() >> CARD_SHIFT) };
        let cards: &[Cell<u8>] = cards;
        let start = object.0 as usize * 8;
        for card in &cards[(start + offsets.start) >> CARD_SHIFT..(start + offsets.end).div_ceil(1 << CARD_SHIFT)] {
            card.set(DIRTY);
        }
    }

    /// For the interpreter's loop.
    ///
    /// # Safety
    /// The offset must lie inside the object.
    #[inline(always)]
    pub unsafe fn write_barrier_unchecked(&self, object: Ref, offset: usize) {
        let card = (object.0 as usize * 8).wrapping_add(offset) >> CARD_SHIFT;
        // SAFETY: each byte of an object has a card.
        unsafe { self.memory.cards().add(card).write(DIRTY) };
    }

    /// The cards of all objects, in groups.
    fn card_groups(&self) -> &[Cell<u64>] {
        let count = self.end().div_ceil(CARD_CELLS * GROUP);
        // SAFETY: as in `write_barrier_for_all`. They are aligned, and committed in whole groups.
        unsafe { slice::from_raw_parts(self.memory.cards().cast(), count) }
    }

    /// After a collection no object is young, so no card needs to be dirty.
    pub(super) fn clean_cards(&self) {
        // Writing to a page that was never touched would make it take memory.
        self.card_groups().iter().filter(|group| group.get() != 0).for_each(|group| group.set(0));
    }
}

impl Marker<'_> {
    /// Marks what the old objects on dirty cards point to. It comes before all tracing, while only they are covered.
    pub(super) fn mark_from_dirty_cards(&mut self) {
        let heap = self.heap;
        let layouts = heap.layouts.borrow();
        for (index, group) in heap.card_groups().iter().enumerate().filter(|(_, group)| group.get() != 0) {
            for (position, card) in group.get().to_ne_bytes().into_iter().enumerate() {
                if card != 0 {
                    self.mark_from_card((index * GROUP + position) * CARD_CELLS, &layouts);
                }
            }
        }
    }

    #[inline(always)]
    fn mark_from_card(&mut self, first_cell: usize, layouts: &[Layout]) {
        let marks = &self.heap.marks;
        if marks.is_covered(first_cell) && !marks.is_start(first_cell) {
            self.mark_from_old(marks.object_at(first_cell), first_cell, layouts);
        }
        for object in marks.objects_in_word(first_cell) {
            self.mark_from_old(object, first_cell, layouts);
        }
    }

    #[inline(always)]
    fn mark_from_old(&mut self, object: Ref, card_start: usize, layouts: &[Layout]) {
        let heap = self.heap;
        let layout = &layouts[heap.peek::<ClassId>(object, 0).0 as usize];
        self.effort.scanned += u64::from(layout.bytes);
        for &offset in &layout.references {
            self.mark(heap.peek(object, offset));
        }
        match layout.shape {
            Shape::ReferenceArray => {
                let elements = heap.references(object);
                let first_element = object.0 as usize + ELEMENTS as usize / 8;
                let index_at = |cell: usize| (2 * cell.saturating_sub(first_element)).min(elements.len());
                let on_card = &elements[index_at(card_start)..index_at(card_start + CARD_CELLS)];
                self.effort.scanned += size_of_val(on_card) as u64;
                on_card.iter().for_each(|element| self.mark(element.get()));
            }
            // The reference itself may be dead, and a dead one must not be enqueued. A full collection will tell.
            Shape::Reference(_, referent) => self.mark(heap.peek(object, referent)),
            Shape::Instance | Shape::Mirror | Shape::PrimitiveArray(_) => {}
        }
    }

    /// For debug builds, right after `mark_from_dirty_cards`: the cards have led to all that the old objects hold.
    pub(super) fn check_barrier(&self) {
        let heap = self.heap;
        let layouts = heap.layouts.borrow();
        for old in heap.marks.objects(FIRST_CELL..heap.end()).filter(|it| heap.marks.is_covered(it.0 as usize)) {
            let class = heap.peek::<ClassId>(old, 0);
            let check = |held: Ref| {
                let is_found = held.is_null() || heap.is_marked(held);
                assert!(is_found, "a store of {held:?} into {old:?}, of {class:?}, has missed the barrier");
            };
            let layout = &layouts[class.0 as usize];
            layout.references.iter().for_each(|&offset| check(heap.peek(old, offset)));
            match layout.shape {
                Shape::ReferenceArray => heap.references(old).iter().for_each(|element| check(element.get())),
                Shape::Reference(_, referent) => check(heap.peek(old, referent)),
                Shape::Instance | Shape::Mirror | Shape::PrimitiveArray(_) => {}
            }
        }
    }
}
