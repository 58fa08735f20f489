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
const _: () = assert!(CARD_CELLS <= WORD_CELLS, "a card's marks lie in one word");
/// Cards are searched this many at a time: a *deck*.
const DECK: usize = size_of::<u64>();
const DECK_CELLS: usize = DECK * CARD_CELLS;
/// So many dirty ones are read at a time.
const BATCH: usize = 64;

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
        // A young object needs no note, and a needless one has the collector read its old neighbours.
        if self.is_brand_new(object) || !self.is_marked(object) {
            return;
        }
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

    /// The cards of all objects, in decks.
    fn decks(&self) -> &[Cell<u64>] {
        let count = self.extent().div_ceil(DECK_CELLS);
        // SAFETY: as in `write_barrier_for_all`. They are aligned, and committed in whole decks.
        unsafe { slice::from_raw_parts(self.memory.cards().cast(), count) }
    }

    /// Their numbers.
    fn dirty_cards(&self) -> impl Iterator<Item = usize> {
        let decks = self.decks().iter().enumerate().filter(|(_, deck)| deck.get() != 0);
        decks.flat_map(|(index, deck)| {
            let cards = deck.get().to_ne_bytes();
            (0..DECK).filter(move |&position| cards[position] != 0).map(move |position| index * DECK + position)
        })
    }

    /// Adds the old objects that lie on a card, wholly or in part, each with the card.
    #[inline(always)]
    fn list_old_objects(&self, card: usize, objects: &mut Vec<(Ref, usize)>) {
        let first_cell = card * CARD_CELLS;
        let is_overlapped = self.marks.is_covered(first_cell) && !self.marks.is_start(first_cell);
        let mut add = |object| {
            self.prefetch(object);
            objects.push((object, card));
        };
        if is_overlapped {
            add(self.marks.object_at(first_cell));
            self.prefetch(Ref(first_cell as u32));
        }
        self.marks.objects_in_word(first_cell..first_cell + CARD_CELLS).for_each(add);
    }

    /// Adds what an object points to; of an array, only from this card. Returns how many bytes that has taken.
    #[inline(always)]
    fn list_targets(&self, object: Ref, card: usize, layouts: &[Layout], targets: &mut Vec<Ref>) -> usize {
        let mut add = |target: Ref| {
            self.marks.prefetch(target.0 as usize);
            targets.push(target);
        };
        let layout = &layouts[self.peek::<ClassId>(object, 0).0 as usize];
        for &offset in &layout.references {
            add(self.peek(object, offset));
        }
        match layout.shape {
            Shape::ReferenceArray => {
                let elements = self.references(object);
                let first_element = object.0 as usize + ELEMENTS as usize / 8;
                let index_at = |cell: usize| (2 * cell.saturating_sub(first_element)).min(elements.len());
                let on_card = &elements[index_at(card * CARD_CELLS)..index_at((card + 1) * CARD_CELLS)];
                on_card.iter().for_each(|element| add(element.get()));
                return size_of_val(on_card);
            }
            // The reference itself may be dead, and a dead one must not be enqueued. A full collection will tell.
            Shape::Reference(_, referent) => add(self.peek(object, referent)),
            Shape::Instance | Shape::Mirror | Shape::PrimitiveArray(_) => {}
        }
        layout.bytes as usize
    }

    /// Cleans the decks of cards that lie wholly inside `cells`, where no old object needs a note.
    pub(super) fn clean_cards(&self, cells: Range<usize>) {
        let inside = cells.start.div_ceil(DECK_CELLS)..cells.end / DECK_CELLS;
        let decks = self.decks().get(inside).unwrap_or_default();
        // Writing to a page that was never touched would make it take memory.
        decks.iter().filter(|deck| deck.get() != 0).for_each(|deck| deck.set(0));
    }

    /// After a collection no object is young, so no card needs to be dirty.
    pub(super) fn clean_all_cards(&self) {
        self.clean_cards(0..self.extent().next_multiple_of(DECK_CELLS));
    }
}

impl Marker<'_> {
    /// Marks what the old objects on dirty cards point to. It comes before all tracing, while only they are covered.
    ///
    /// Most of the time would go on waiting for memory. So it works in batches, and each step has the processor fetch
    /// what the next one reads.
    pub(super) fn mark_from_dirty_cards(&mut self) {
        let heap = self.heap;
        let layouts = heap.layouts.borrow();
        // Machine code does not ask whether an object is old, so most dirty cards are the nursery's.
        heap.holes.borrow().nursery().for_each(|cells| heap.clean_cards(cells));
        let mut batch = Vec::new();
        let mut objects = Vec::new();
        let mut targets = Vec::new();
        let mut cards = heap.dirty_cards().peekable();
        while cards.peek().is_some() {
            for card in cards.by_ref().take(BATCH) {
                heap.marks.prefetch(card * CARD_CELLS);
                batch.push(card);
            }
            for card in batch.drain(..) {
                heap.list_old_objects(card, &mut objects);
            }
            for (object, card) in objects.drain(..) {
                self.tally.scanned += heap.list_targets(object, card, &layouts, &mut targets) as u64;
            }
            for target in targets.drain(..) {
                self.mark(target);
            }
        }
    }

    /// For debug builds, right after `mark_from_dirty_cards`: the cards have led to all that the old objects hold.
    pub(super) fn check_barrier(&self) {
        let heap = self.heap;
        let layouts = heap.layouts.borrow();
        for old in heap.marks.objects(FIRST_CELL..heap.extent()).filter(|it| heap.marks.is_covered(it.0 as usize)) {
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
