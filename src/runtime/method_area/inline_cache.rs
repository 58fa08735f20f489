//! The inline caches, all in one table.
//!
//! Running code asks four questions about an object's class: which method a call site reaches, whether it is a subtype
//! of some class, whether an array can hold it, and what its mirror is. Finding out is slow, but the same few classes
//! keep coming. An *inline cache* remembers the answer at the place that asks.
//!
//! Each such place has a key, and a row that a class's id indexes. So a call costs the same however often its receiver's
//! class changes. The rows overlap, and an entry has the key that it belongs to:
//!
//! ```text
//! entries   | . | K7: draw | . | K7: draw | K9: yes | . | K9: no | ...
//!             ↑ row of K7      ↑ row of K9
//! ```
//!
//! If two keys want one entry, the newer answer replaces the older. The entries keep nothing alive, so unloading a class
//! clears them all.

use std::cell::Cell;

use crate::heap::ClassId;
use crate::os;

/// How many classes there can be at once.
pub const MAX_CLASSES: usize = 1 << 21;

/// All rows start before this entry.
const ROWS: usize = 1 << 18;
/// Each new key moves the rows that follow it on by this many entries. So a small program touches few pages, and a
/// large one has room.
const ROOM_PER_KEY: usize = 8;

/// Only the pages that are used take memory.
const SIZE: usize = MAX_CLASSES + ROWS;

/// Stands for a question: that of the calls of one method, of one class that objects are tested against, or of one class of arrays.
#[derive(Clone, Copy)]
pub struct CacheKey {
    number: u64,
    /// Where its row starts.
    row: u32,
}

pub struct InlineCache {
    /// The number of a key, then the address of a method, a mirror, or 0 or 1.
    entries: &'static [Cell<[u64; 2]>; SIZE],
}

thread_local! {
    /// How many keys have been made.
    static KEYS: Cell<usize> = const { Cell::new(0) };
}

impl CacheKey {
    /// The key with the number `n` has its row at `n * STRIDE % SPREAD`, so neighbours lie far apart: 157, 314, 471, …
    pub const STRIDE: u32 = 157;
    pub const SPREAD: u32 = 8192;

    /// What is the class's mirror?
    pub const MIRROR: CacheKey = CacheKey::numbered(MAX_CLASSES as u64);

    pub fn new() -> CacheKey {
        KEYS.set(KEYS.get() + 1);
        let CacheKey { number, row } = CacheKey::numbered((MAX_CLASSES + KEYS.get()) as u64);
        CacheKey { number, row: ((row as usize + KEYS.get() * ROOM_PER_KEY) % ROWS) as u32 }
    }

    /// Can an array of this class hold the object?
    #[inline(always)]
    pub fn of_array(class: ClassId) -> CacheKey {
        CacheKey::numbered(class.0.into())
    }

    #[inline(always)]
    const fn numbered(number: u64) -> CacheKey {
        CacheKey { number, row: (number as u32).wrapping_mul(CacheKey::STRIDE) % CacheKey::SPREAD }
    }

    pub fn number(self) -> u64 {
        self.number
    }
}

impl InlineCache {
    pub fn new() -> InlineCache {
        let cells = Cell::from_mut(os::zeroed_pairs(SIZE)).as_slice_of_cells();
        InlineCache { entries: cells.try_into().expect("there are SIZE of them") }
    }

    #[inline(always)]
    fn entry(&self, key: CacheKey, class: ClassId) -> &Cell<[u64; 2]> {
        // The remainders change nothing, but spare a check of the bounds.
        &self.entries[key.row as usize % ROWS + class.0 as usize % MAX_CLASSES]
    }

    #[inline(always)]
    pub fn get(&self, key: CacheKey, class: ClassId) -> Option<usize> {
        let [number, value] = self.entry(key, class).get();
        (number == key.number).then_some(value as usize)
    }

    pub fn set(&self, key: CacheKey, class: ClassId, value: usize) {
        self.entry(key, class).set([key.number, value as u64]);
    }

    /// Forgets everything. No class has had an id from `end` on.
    pub fn clear(&self, end: usize) {
        let rows = ROWS.min(CacheKey::SPREAD as usize + KEYS.get() * ROOM_PER_KEY);
        for entry in self.entries[..rows + end].iter().filter(|entry| entry.get()[0] != 0) {
            entry.set([0; 2]);
        }
    }
}

/// For machine code.
impl InlineCache {
    /// Its offset within an entry.
    pub const VALUE: i32 = 8;

    pub fn start(&self) -> usize {
        self.entries.as_ptr().expose_provenance()
    }

    pub fn row(&self, key: CacheKey) -> usize {
        std::ptr::from_ref(self.entry(key, ClassId(0))).expose_provenance()
    }
}
