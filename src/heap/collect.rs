//! The collector: mark what the roots reach, then free the rest. The runtime knows the roots and drives it.

use std::cell::Cell;
use std::ops::Range;
use std::slice;

use super::allocate::{BLOCK_CELLS, Block, SizeClass, cells_of, index_of};
use super::{ClassId, ELEMENTS, Heap, Ref};
use crate::os::address_space::{self, Need};

/// What freed cells hold under stress. As a class id or a reference it is far out of range.
pub(super) const POISON: u64 = 0xDEAD_DEAD_DEAD_DEAD;

const WORDS_PER_BLOCK: usize = BLOCK_CELLS / 64;

/// A block is *crowded* if more than one in this many of its objects is alive.
const CROWDED_PART: usize = 4;
/// How many objects the marker takes from its stack at once.
const BATCH: usize = 32;
/// The marker's lists have room for this many items, even if they cannot grow.
const FIRST_CAPACITY: usize = 1024;

/// What the collector knows about the objects of one class.
#[derive(Clone, Default)]
pub struct Layout {
    pub shape: Shape,
    /// The offsets of the fields that hold references, without a `Reference`'s referent.
    pub references: Box<[u32]>,
    /// What keeps the class loaded, if it can be unloaded: an object keeps its class alive.
    pub keeper: Ref,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shape {
    #[default]
    Instance,
    /// With the size of an element.
    PrimitiveArray(u8),
    ReferenceArray,
    /// A `java.lang.ref.Reference`, with the offset of its referent.
    Reference(Strength, u32),
}

/// From the strongest down.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Strength {
    Soft,
    Weak,
    Phantom,
}

/// A collection under way.
pub struct Marker<'heap> {
    heap: &'heap Heap,
    /// Marked objects whose fields are still to be followed. An explicit stack, so that a long list cannot overflow.
    pending: Vec<Ref>,
    /// A limit on address space keeps the marker's lists from growing.
    is_cramped: bool,
    /// Some marked objects have found no room in `pending`.
    has_overflowed: bool,
    /// The `Reference` objects met so far, each with the offset of its referent.
    references: Vec<(Ref, Strength, u32)>,
    clear_soft: bool,
    /// Under stress, the marks of all objects that existed before.
    previous: Vec<u64>,
}

impl Heap {
    pub fn set_layout(&self, class: ClassId, layout: Layout) {
        let mut layouts = self.layouts.borrow_mut();
        let index = class.0 as usize;
        if layouts.len() <= index {
            layouts.resize_with(index + 1, Layout::default);
        }
        layouts[index] = layout;
    }

    /// Starts a collection. Soft references are cleared only on request, which is the last step before running out.
    pub fn start_collection(&self, clear_soft: bool) -> Marker<'_> {
        let words = &self.mark_words()[..self.blocks.borrow().table.len() * WORDS_PER_BLOCK];
        let previous = if self.stress { words.iter().map(Cell::get).collect() } else { Vec::new() };
        words.iter().for_each(|word| word.set(0));
        Marker {
            heap: self,
            pending: Vec::with_capacity(FIRST_CAPACITY),
            is_cramped: false,
            has_overflowed: false,
            references: Vec::with_capacity(FIRST_CAPACITY),
            clear_soft,
            previous,
        }
    }

    #[inline]
    fn mark_words(&self) -> &[Cell<u64>] {
        // SAFETY: the mapping is page-aligned, lives as long as `self`, and is only ever reached through these cells.
        unsafe { slice::from_raw_parts(self.marks.start().cast(), self.marks.size() / 8) }
    }

    #[inline]
    pub fn is_marked(&self, object: Ref) -> bool {
        self.mark_words()[object.0 as usize / 64].get() >> (object.0 % 64) & 1 != 0
    }

    #[inline]
    pub(super) fn set_mark(&self, object: Ref) {
        let word = &self.mark_words()[object.0 as usize / 64];
        word.set(word.get() | 1 << (object.0 % 64));
    }

    /// Has the processor start to fetch an object's first fields. Marking spends most of its time waiting for those.
    #[inline]
    #[allow(unused, reason = "WebAssembly has no such instruction")]
    fn prefetch(&self, object: Ref) {
        for offset in [0, 16] {
            let address = self.base().wrapping_add(object.0 as usize * 8 + offset);
            // SAFETY: it is only a hint, whatever the address.
            unsafe {
                #[cfg(target_arch = "x86_64")]
                std::arch::asm!("prefetcht0 [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
                #[cfg(target_arch = "aarch64")]
                std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
            }
        }
    }

    /// The bytes that the marked objects of a block need, without what rounding up to their size class has added.
    fn live_bytes(&self, block: usize, size: SizeClass) -> usize {
        let layouts = self.layouts.borrow();
        let objects = cells_of(block, size).step_by(size.cells()).map(|cell| Ref(cell as u32));
        let bytes = |object| match layouts[self.class_id(object).0 as usize].shape {
            Shape::PrimitiveArray(element) => ELEMENTS as usize + self.length(object) * usize::from(element),
            Shape::ReferenceArray => ELEMENTS as usize + self.length(object) * size_of::<Ref>(),
            _ => size.cells() * 8,
        };
        objects.filter(|&object| self.is_marked(object)).map(|object| bytes(object).next_multiple_of(8)).sum()
    }

    /// The first marked cell of `cells`, or else their end.
    pub(super) fn next_mark(&self, cells: Range<usize>) -> usize {
        let mut cell = cells.start;
        while cell < cells.end {
            match self.mark_words()[cell / 64].get() >> (cell % 64) {
                0 => cell = (cell / 64 + 1) * 64,
                bits => return (cell + bits.trailing_zeros() as usize).min(cells.end),
            }
        }
        cells.end
    }
}

/// Whether `list` can take one more item. Rust would end the process if it failed to grow.
#[inline]
fn make_room<T>(list: &mut Vec<T>, is_cramped: &mut bool) -> bool {
    list.len() < list.capacity() || grow(list, is_cramped)
}

#[cold]
fn grow<T>(list: &mut Vec<T>, is_cramped: &mut bool) -> bool {
    if !*is_cramped {
        let has_grown = address_space::has_room(Need::Class, 2 * size_of_val(&list[..])) && list.try_reserve(1).is_ok();
        *is_cramped = !has_grown;
    }
    !*is_cramped
}

impl Marker<'_> {
    /// As if the address space were used up.
    #[cfg(test)]
    pub(super) fn cramp(&mut self) {
        self.is_cramped = true;
    }

    #[inline]
    pub fn mark(&mut self, object: Ref) {
        if !object.is_null() && !self.heap.is_marked(object) {
            self.heap.set_mark(object);
            if make_room(&mut self.pending, &mut self.is_cramped) {
                self.pending.push(object);
                self.heap.prefetch(object);
            } else {
                self.has_overflowed = true;
            }
        }
    }

    /// Marks everything that the objects marked so far reach.
    pub fn trace(&mut self) {
        let mut batch = Vec::with_capacity(BATCH);
        self.drain(&mut batch);
        // The objects that found no room are among the marked ones, so all of those are followed once more.
        while std::mem::take(&mut self.has_overflowed) {
            self.references.clear();
            let end = self.heap.blocks.borrow().table.len() * BLOCK_CELLS;
            let mut cell = self.heap.next_mark(0..end);
            while cell < end {
                self.pending.push(Ref(cell as u32));
                self.drain(&mut batch);
                cell = self.heap.next_mark(cell + 1..end);
            }
        }
    }

    fn drain(&mut self, batch: &mut Vec<Ref>) {
        let heap = self.heap;
        let layouts = heap.layouts.borrow();
        while !self.pending.is_empty() {
            // Taking several at once gives the latest prefetches the time to arrive.
            batch.extend(self.pending.drain(self.pending.len().saturating_sub(BATCH)..));
            for object in batch.drain(..) {
                self.follow(object, &layouts[heap.class_id(object).0 as usize]);
            }
        }
    }

    #[inline]
    fn follow(&mut self, object: Ref, layout: &Layout) {
        let heap = self.heap;
        self.mark(layout.keeper);
        for &offset in &layout.references {
            self.mark(heap.get(object, offset));
        }
        match layout.shape {
            Shape::Instance | Shape::PrimitiveArray(_) => {}
            Shape::ReferenceArray => heap.elements(object).iter().for_each(|element| self.mark(element.get())),
            Shape::Reference(Strength::Soft, referent) if !self.clear_soft => self.mark(heap.get(object, referent)),
            Shape::Reference(strength, referent) if make_room(&mut self.references, &mut self.is_cramped) => {
                self.references.push((object, strength, referent));
            }
            // It can be cleared by a later collection.
            Shape::Reference(_, referent) => self.mark(heap.get(object, referent)),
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

    /// Frees the blocks without a mark, and leaves the gaps in the others for allocation to find.
    pub fn sweep(self) {
        let heap = self.heap;
        let blocks = &mut *heap.blocks.borrow_mut();
        self.poison_the_dead(&blocks.table);
        // Under stress, allocation goes on where it was, so that poison stays in place for a while.
        let resumed: Vec<Range<usize>> = match heap.stress {
            true => blocks.unswept.iter().filter_map(|list| list.last().filter(|it| !it.is_empty()).cloned()).collect(),
            false => Vec::new(),
        };
        heap.runs.iter().for_each(|run| run.set(Default::default()));
        blocks.unswept.iter_mut().for_each(Vec::clear);
        blocks.crowded.clear();
        let mut spare = if heap.stress || self.clear_soft { 0 } else { blocks.spare_bytes() };
        blocks.live = 0;
        blocks.allocated = 0;
        blocks.collections += 1;
        for index in (0..blocks.table.len()).rev() {
            let words = &heap.mark_words()[index * WORDS_PER_BLOCK..][..WORDS_PER_BLOCK];
            let dead_blocks = match blocks.table[index] {
                Block::Free | Block::Taken => 0,
                Block::Large(cells) if words[0].get() == 0 => (cells as usize).div_ceil(BLOCK_CELLS),
                Block::Large(cells) => {
                    blocks.live += cells as usize * 8;
                    0
                }
                Block::Small(size) => {
                    let live = words.iter().map(|word| word.get().count_ones() as usize).sum::<usize>() * size.cells();
                    blocks.live += if size.is_exact() || live == 0 { live * 8 } else { heap.live_bytes(index, size) };
                    if resumed.iter().any(|stretch| stretch.start / BLOCK_CELLS == index) {
                        continue;
                    }
                    let free = cells_of(index, size).len() - live;
                    // A crowded block's gaps are so short that finding them costs more than they are worth.
                    if live * CROWDED_PART > cells_of(index, size).len() && free * 8 <= spare {
                        spare -= free * 8;
                        blocks.crowded.push(cells_of(index, size));
                    } else if live > 0 && free > 0 {
                        blocks.unswept[index_of(size)].push(cells_of(index, size));
                    }
                    usize::from(live == 0)
                }
            };
            blocks.table[index..index + dead_blocks].fill(Block::Free);
        }
        for stretch in resumed {
            if let Block::Small(size) = blocks.table[stretch.start / BLOCK_CELLS] {
                blocks.unswept[index_of(size)].push(stretch);
            }
        }
        blocks.free.clear();
        for index in (0..blocks.table.len()).rev().filter(|&index| blocks.table[index] == Block::Free) {
            match blocks.free.last_mut() {
                Some(stretch) if stretch.start == index + 1 => stretch.start = index,
                _ => blocks.free.push(index..index + 1),
            }
        }
    }

    fn poison_the_dead(&self, table: &[Block]) {
        for (index, (before, now)) in self.previous.iter().zip(self.heap.mark_words()).enumerate() {
            let mut dead = before & !now.get();
            while dead != 0 {
                let cell = index * 64 + dead.trailing_zeros() as usize;
                let cells = if let Block::Small(size) = table[cell / BLOCK_CELLS] { size.cells() } else { BLOCK_CELLS };
                self.heap.fill(cell..cell + cells, POISON);
                dead &= dead - 1;
            }
        }
    }
}
