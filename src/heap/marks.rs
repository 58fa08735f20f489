//! The marks: two bits for each cell. They outlast a collection, so between two they say which objects are old.
//!
//! ```text
//! cells      | an old object | young | free  | old   | old           |
//! starts       1   0   0   0   0   0   0   0   1   0   1   0   0   0      set when the collector reaches it
//! covered      1   1   1   1   0   0   0   0   1   1   1   1   1   1      set when it has read it, and knows its size
//! ```
//!
//! With the second row, sweeping finds the holes without reading any object.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::{io, iter, slice};

use super::memory::prefetch;
use super::{Heap, Ref};
use crate::os::{HUGE_PAGE_BYTES, Mapping};

/// How many cells a `Word` is for.
pub const WORD_CELLS: usize = 64;
/// The search for the start of an object goes back no further than to a multiple of this.
const SECTION_CELLS: usize = 4096;

#[repr(C)]
struct Word {
    starts: Cell<u64>,
    covered: Cell<u64>,
}

pub struct Marks {
    mapping: Mapping,
    /// For each section, the marked object that reaches into it from before, if there is one.
    overhangs: RefCell<Vec<Ref>>,
}

impl Heap {
    /// After marking: whether the object survives. Between collections: whether it is old.
    #[inline]
    pub fn is_marked(&self, object: Ref) -> bool {
        self.marks.is_start(object.0 as usize)
    }
}

impl Marks {
    pub fn bytes_for(cells: usize) -> usize {
        cells / WORD_CELLS * size_of::<Word>()
    }

    pub fn reserve(cells: usize) -> io::Result<Marks> {
        let mapping = Mapping::reserve(Marks::bytes_for(cells))?;
        mapping.prefer_huge_pages(HUGE_PAGE_BYTES);
        Ok(Marks { mapping, overhangs: RefCell::default() })
    }

    pub fn commit(&self, cells: Range<usize>) -> io::Result<()> {
        self.overhangs.borrow_mut().resize(cells.end.div_ceil(SECTION_CELLS), Ref::NULL);
        self.mapping.commit(Marks::bytes_for(cells.start)..Marks::bytes_for(cells.end))
    }

    #[inline(always)]
    fn words(&self) -> &[Word] {
        // SAFETY: the mapping is aligned, lives as long as `self`, and is only ever reached through these cells.
        unsafe { slice::from_raw_parts(self.mapping.start().cast(), self.mapping.size() / size_of::<Word>()) }
    }

    #[inline(always)]
    fn word(&self, cell: usize) -> &Word {
        &self.words()[cell / WORD_CELLS]
    }

    #[inline(always)]
    pub fn prefetch(&self, cell: usize) {
        prefetch(self.mapping.start().wrapping_add(Marks::bytes_for(cell)));
    }

    #[inline(always)]
    pub fn is_start(&self, cell: usize) -> bool {
        self.word(cell).starts.get() & bit(cell) != 0
    }

    #[inline(always)]
    pub fn is_covered(&self, cell: usize) -> bool {
        self.word(cell).covered.get() & bit(cell) != 0
    }

    #[inline(always)]
    pub fn set_start(&self, cell: usize) {
        self.word(cell).starts.update(|bits| bits | bit(cell));
    }

    /// Notes that one object takes these cells.
    #[inline(always)]
    pub fn cover(&self, cells: Range<usize>) {
        let last = cells.end - 1;
        if cells.start / WORD_CELLS == last / WORD_CELLS {
            self.word(last).covered.update(|bits| bits | bits_from(cells.start) & bits_through(last));
        } else {
            self.cover_across_words(cells.start, last);
        }
    }

    fn cover_across_words(&self, first: usize, last: usize) {
        self.word(first).covered.update(|bits| bits | bits_from(first));
        for word in &self.words()[first / WORD_CELLS + 1..last / WORD_CELLS] {
            word.covered.set(u64::MAX);
        }
        self.word(last).covered.update(|bits| bits | bits_through(last));
        for section in first / SECTION_CELLS..last / SECTION_CELLS {
            self.overhangs.borrow_mut()[section + 1] = Ref(first as u32);
        }
    }

    /// Makes all objects below the cell `end` young again.
    pub fn clear(&self, end: usize) {
        for word in &self.words()[..end.div_ceil(WORD_CELLS)] {
            word.starts.set(0);
            word.covered.set(0);
        }
    }

    /// The object that covers `cell`.
    pub fn object_at(&self, cell: usize) -> Ref {
        let mut index = cell / WORD_CELLS;
        let mut starts = self.word(cell).starts.get() & bits_through(cell);
        while starts == 0 {
            if (index * WORD_CELLS).is_multiple_of(SECTION_CELLS) {
                return self.overhangs.borrow()[cell / SECTION_CELLS];
            }
            index -= 1;
            starts = self.words()[index].starts.get();
        }
        Ref((index * WORD_CELLS) as u32 + starts.ilog2())
    }

    /// The covered objects that start in `cells`, which all belong to one word.
    #[inline(always)]
    pub fn objects_in_word(&self, cells: Range<usize>) -> impl Iterator<Item = Ref> {
        let word = self.word(cells.start);
        let mut bits =
            (word.starts.get() & word.covered.get() & bits_through(cells.end - 1)) >> (cells.start % WORD_CELLS);
        iter::from_fn(move || {
            let object = (bits != 0).then(|| Ref(cells.start as u32 + bits.trailing_zeros()));
            bits &= bits.wrapping_sub(1);
            object
        })
    }

    /// The marked objects that start in `cells`.
    pub fn objects(&self, mut cells: Range<usize>) -> impl Iterator<Item = Ref> {
        iter::from_fn(move || {
            let start = self.first(cells.clone(), |word| word.starts.get());
            cells.start = start + 1;
            (start < cells.end).then_some(Ref(start as u32))
        })
    }

    /// The stretches of `cells` that no object covers.
    pub fn holes(&self, cells: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        self.stretches(cells, |word| !word.covered.get())
    }

    /// The stretches between the holes.
    pub fn occupied(&self, cells: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        self.stretches(cells, |word| word.covered.get())
    }

    fn stretches(&self, mut cells: Range<usize>, bits_of: impl Fn(&Word) -> u64) -> impl Iterator<Item = Range<usize>> {
        iter::from_fn(move || {
            let start = self.first(cells.clone(), &bits_of);
            let end = self.first(start..cells.end, |word| !bits_of(word));
            cells.start = end;
            (start < end).then_some(start..end)
        })
    }

    /// The first of `cells` whose bit is set, or else their end.
    #[inline(always)]
    fn first(&self, cells: Range<usize>, bits_of: impl Fn(&Word) -> u64) -> usize {
        let mut cell = cells.start;
        while cell < cells.end {
            match bits_of(self.word(cell)) >> (cell % WORD_CELLS) {
                0 => cell = (cell / WORD_CELLS + 1) * WORD_CELLS,
                bits => return (cell + bits.trailing_zeros() as usize).min(cells.end),
            }
        }
        cells.end
    }
}

/// A cell's bit in its word.
#[inline(always)]
fn bit(cell: usize) -> u64 {
    1 << (cell % WORD_CELLS)
}

/// That bit, and those of the later cells.
#[inline(always)]
fn bits_from(cell: usize) -> u64 {
    u64::MAX << (cell % WORD_CELLS)
}

/// That bit, and those of the earlier cells.
#[inline(always)]
fn bits_through(cell: usize) -> u64 {
    u64::MAX >> (WORD_CELLS - 1 - cell % WORD_CELLS)
}
