//! Allocation. The heap is cut into blocks; a block holds small objects of one size, or a part of one large object.
//!
//! Small objects are handed out by bumping a cursor through a run of free cells. Runs are the gaps between the objects
//! that the last collection marked, and they are found only when needed, so there is no separate sweep over objects.
//!
//! ```text
//! the heap    | null | 2-cell objects | 3-cell objects | free | one large array . . . . . . | free | …
//!                                    ╱                  ╲
//! one block           | live | live | new | new | zeros . . . . . | live | dead | dead | live |
//! its mark bits         1      1      0     0     0                 1      0      0      1
//!                                               ↑ cursor          ↑ limit └ the next run ┘
//! ```
//!
//! The maximum (`-Xmx`) counts the bytes of objects, not blocks. Nothing moves, so a few survivors can pin many blocks;
//! the mapping has spare address space for that.

use std::ops::Range;

use super::{ClassId, Heap, Ref};
use crate::os::HUGE_PAGE_BYTES;
use crate::os::helper::{self, Region};

pub const BLOCK_BYTES: usize = 32 << 10;
pub const BLOCK_CELLS: usize = BLOCK_BYTES / 8;

/// The object sizes, in cells. Above 16 cells, at most a third of an object's room is wasted.
const CELLS: [u16; SIZE_CLASSES] = [
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 20, 24, 28, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192,
    224, 256, 315, 372, 455, 512, 585, 682, 819, 1024, 1365, 2048,
];
pub const SIZE_CLASSES: usize = 42;

/// The least that a program may allocate between two collections.
const MIN_BUDGET: usize = 6 << 20;
const GENEROUS_BUDGET: usize = 48 << 20;
const SHORT_RUN_COLLECTIONS: usize = 20;

/// Room beyond the maximum, which only the making of an `OutOfMemoryError` may use.
const RESERVE_BYTES: usize = 512 << 10;
/// A collection must leave this part of the heap free. With less, the program would do little but collect.
const LEAST_FREE_PART: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct SizeClass {
    index: u16,
    cells: u16,
}

impl SizeClass {
    /// Up to this many cells, each size has a class of its own.
    pub const EXACT_CELLS: usize = 16;

    /// The smallest size class that holds `bytes`; none for a large object.
    #[inline(always)]
    pub fn of(bytes: usize) -> Option<SizeClass> {
        let cells = bytes.div_ceil(8).max(1);
        if cells <= Self::EXACT_CELLS {
            return Some(SizeClass { index: cells as u16 - 1, cells: cells as u16 });
        }
        Self::of_many(cells)
    }

    #[inline(never)]
    fn of_many(cells: usize) -> Option<SizeClass> {
        let index = CELLS.partition_point(|&size| usize::from(size) < cells);
        Some(SizeClass { index: index as u16, cells: *CELLS.get(index)? })
    }

    /// Whether its objects need all of their cells.
    pub(super) fn is_exact(self) -> bool {
        self.cells() <= Self::EXACT_CELLS
    }

    pub fn cells(self) -> usize {
        self.cells.into()
    }
}

/// Zeroed cells, from `cursor` up to `limit`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Run {
    cursor: u32,
    limit: u32,
}

/// For machine code.
impl Run {
    pub const CURSOR: i32 = std::mem::offset_of!(Run, cursor) as i32;
    pub const LIMIT: i32 = std::mem::offset_of!(Run, limit) as i32;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Block {
    Free,
    Small(SizeClass),
    /// The first of the blocks that hold one object of this many cells.
    Large(u32),
    /// The rest of a large object, or block 0, which keeps `null` from being an object.
    Taken,
}

pub struct Blocks {
    /// Every block that was ever used. Those beyond are untouched, and so still zero.
    pub table: Vec<Block>,
    /// The stretches of free blocks in `table`, lowest last.
    pub free: Vec<Range<usize>>,
    /// For each size class, the stretches of cells still to search for runs.
    pub unswept: [Vec<Range<usize>>; SIZE_CLASSES],
    /// The cells of the crowded blocks, which are not searched at all.
    pub crowded: Vec<Range<usize>>,
    max: usize,
    /// Bytes beyond `max` that may be used just now.
    reserve: usize,
    /// How many blocks the mapping has.
    mapped: usize,
    /// Bytes that survived the last collection, and bytes handed out since.
    pub live: usize,
    pub allocated: usize,
    pub collections: usize,
}

impl Blocks {
    pub fn new(max: usize, mapped: usize) -> Blocks {
        let unswept = std::array::from_fn(|_| Vec::new());
        let (free, crowded) = Default::default();
        Blocks {
            table: vec![Block::Taken],
            free,
            unswept,
            crowded,
            max,
            reserve: 0,
            mapped,
            live: 0,
            allocated: 0,
            collections: 0,
        }
    }

    /// A budget in step with the live bytes keeps the collector's share of the time constant. A small heap can afford
    /// a more generous one, once the run has proved to be a long one.
    fn budget(&self) -> usize {
        let is_long_run = self.collections >= SHORT_RUN_COLLECTIONS;
        let generous = if is_long_run { GENEROUS_BUDGET.min(4 * self.live) } else { 0 };
        (self.live + self.live / 2).max(generous).max(MIN_BUDGET)
    }

    /// How many free bytes a collection may leave unused, in crowded blocks.
    pub fn spare_bytes(&self) -> usize {
        (self.max / 16).min(GENEROUS_BUDGET)
    }

    fn has_room_for(&self, bytes: usize) -> bool {
        (self.live + self.allocated).saturating_add(bytes) <= self.max + self.reserve
    }
}

impl Heap {
    /// The fast path: takes the next cells of the current run, if it has any.
    #[inline(always)]
    pub fn bump(&self, class: ClassId, size: SizeClass) -> Option<Ref> {
        // SAFETY: a size class is made only from an index into `CELLS`, which is as long as `runs`.
        let run = unsafe { self.runs.get_unchecked(usize::from(size.index)) };
        let Run { cursor, limit } = run.get();
        if cursor == limit {
            return None;
        }
        run.set(Run { cursor: cursor + u32::from(size.cells), limit });
        // SAFETY: runs lie inside the mapping.
        unsafe { self.base().cast::<u64>().add(cursor as usize).write(class.0.into()) };
        Some(Ref(cursor))
    }

    pub fn run_address(&self, size: SizeClass) -> usize {
        self.runs[usize::from(size.index)].as_ptr().expose_provenance()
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

    /// A zeroed object of `bytes`, or none if it is time to collect.
    #[inline]
    pub fn allocate(&self, class: ClassId, bytes: usize) -> Option<Ref> {
        SizeClass::of(bytes).and_then(|size| self.bump(class, size)).or_else(|| {
            let due = self.stress || {
                let blocks = self.blocks.borrow();
                !blocks.has_room_for(bytes) || blocks.allocated + bytes > blocks.budget()
            };
            if due { None } else { self.take(class, bytes) }
        })
    }

    /// A zeroed object of `bytes`, or none if the heap is full. Call it right after a collection.
    pub fn allocate_now(&self, class: ClassId, bytes: usize) -> Option<Ref> {
        let has_room = {
            let blocks = self.blocks.borrow();
            blocks.has_room_for(bytes) && (blocks.reserve > 0 || blocks.has_room_for(blocks.max / LEAST_FREE_PART))
        };
        if has_room { self.take(class, bytes) } else { None }
    }

    fn take(&self, class: ClassId, bytes: usize) -> Option<Ref> {
        self.bill(bytes);
        let blocks = &mut *self.blocks.borrow_mut();
        let object = if let Some(size) = SizeClass::of(bytes) {
            self.bump(class, size).or_else(|| {
                let run = self.next_run(blocks, size)?;
                blocks.allocated += run.len() * 8;
                self.runs[usize::from(size.index)].set(Run { cursor: run.start as u32, limit: run.end as u32 });
                self.bump(class, size)
            })?
        } else {
            let cells = bytes.div_ceil(8);
            let first = self.take_blocks(blocks, cells, Block::Large(cells as u32))?;
            blocks.allocated += cells * 8;
            let object = Ref((first * BLOCK_CELLS) as u32);
            self.set(object, 0, class);
            object
        };
        if self.stress {
            // So that the next collection can tell what died.
            self.set_mark(object);
        }
        Some(object)
    }

    fn next_run(&self, blocks: &mut Blocks, size: SizeClass) -> Option<Range<usize>> {
        // Under stress a run holds one object, so that the fast path always fails.
        let longest = if self.stress { size.cells() } else { BLOCK_CELLS };
        loop {
            let unswept = &mut blocks.unswept[usize::from(size.index)];
            let Some(stretch) = unswept.last_mut() else {
                let cells = cells_of(self.take_blocks(blocks, BLOCK_CELLS, Block::Small(size))?, size);
                if !self.stress {
                    return Some(cells);
                }
                blocks.unswept[usize::from(size.index)].push(cells);
                continue;
            };
            while stretch.start < stretch.end && self.is_marked(Ref(stretch.start as u32)) {
                stretch.start += size.cells();
            }
            if stretch.start == stretch.end {
                unswept.pop();
                continue;
            }
            let run = stretch.start..self.next_mark(stretch.clone()).min(stretch.start + longest);
            stretch.start = run.end;
            self.fill(run.clone(), 0);
            return Some(run);
        }
    }

    /// Finds adjacent blocks for this many cells, and zeroes the cells.
    fn take_blocks(&self, blocks: &mut Blocks, cells: usize, kind: Block) -> Option<usize> {
        let count = cells.div_ceil(BLOCK_CELLS);
        let first = if let Some(index) = blocks.free.iter().rposition(|stretch| stretch.len() >= count) {
            let first = blocks.free[index].start;
            blocks.free[index].start += count;
            if blocks.free[index].is_empty() {
                blocks.free.remove(index);
            }
            self.fill(first * BLOCK_CELLS..first * BLOCK_CELLS + cells, 0);
            first
        } else {
            let first = blocks.table.len();
            if first + count > blocks.mapped || self.commit(first..first + count).is_err() {
                return None;
            }
            if (first + count) * BLOCK_BYTES > blocks.max || count * BLOCK_BYTES > MIN_BUDGET {
                // The gaps are too small for this object. They must not add to the memory that it takes.
                for stretch in &blocks.free {
                    self.memory.release(stretch.start * BLOCK_BYTES..stretch.end * BLOCK_BYTES);
                }
            }
            blocks.table.resize(first + count, Block::Free);
            self.touch_ahead(first..first + count);
            first
        };
        blocks.table[first..first + count].fill(Block::Taken);
        blocks.table[first] = kind;
        Some(first)
    }

    /// Has the next huge page made ready when the heap has grown to near the end of one.
    fn touch_ahead(&self, new_blocks: Range<usize>) {
        let page_after = |block: usize| (block * BLOCK_BYTES + HUGE_PAGE_BYTES / 4) / HUGE_PAGE_BYTES;
        let page = page_after(new_blocks.end);
        if page != page_after(new_blocks.start) && (page + 1) * HUGE_PAGE_BYTES <= self.memory.size() {
            helper::touch_ahead(Region::JavaHeap, self.base().wrapping_add(page * HUGE_PAGE_BYTES));
        }
    }

    /// Makes sure of the memory for blocks that were never used, and for their marks.
    pub(super) fn commit(&self, blocks: Range<usize>) -> std::io::Result<()> {
        let bytes = blocks.start * BLOCK_BYTES..blocks.end * BLOCK_BYTES;
        self.marks.commit(bytes.start / 64..bytes.end / 64 + 8).and_then(|()| self.memory.commit(bytes))
    }

    pub(super) fn fill(&self, cells: Range<usize>, bits: u64) {
        self.cells::<u64>(Ref::NULL, cells.start * 8, cells.len()).iter().for_each(|cell| cell.set(bits));
    }

    /// How many bytes the object that starts at this cell can have; none if no object can start there.
    pub(super) fn room_of(&self, object: Ref) -> Option<usize> {
        // The allocator and the collector know what they are doing while they hold the table.
        let Ok(blocks) = self.blocks.try_borrow() else { return Some(usize::MAX) };
        let cells = match *blocks.table.get(object.0 as usize / BLOCK_CELLS)? {
            Block::Small(size) => size.cells(),
            Block::Large(cells) => cells as usize,
            Block::Free | Block::Taken => return None,
        };
        (object.0 as usize % BLOCK_CELLS).is_multiple_of(cells).then_some(cells * 8)
    }

    /// Counts memory outside the heap that only a collection can free, such as a class's, towards the next one.
    pub fn charge(&self, bytes: usize) {
        self.blocks.borrow_mut().allocated += bytes;
    }

    /// Runs `action` with a little more room than the maximum.
    pub fn with_reserve<R>(&self, action: impl FnOnce() -> R) -> R {
        self.blocks.borrow_mut().reserve = RESERVE_BYTES;
        let result = action();
        self.blocks.borrow_mut().reserve = 0;
        result
    }

    pub fn is_using_reserve(&self) -> bool {
        self.blocks.borrow().reserve > 0
    }

    pub fn max_bytes(&self) -> usize {
        self.blocks.borrow().max
    }

    /// The size that the heap grows to before the next collection.
    pub fn total_bytes(&self) -> usize {
        let blocks = self.blocks.borrow();
        let planned = (blocks.live + blocks.budget().max(blocks.allocated)).next_multiple_of(BLOCK_BYTES);
        planned.max(blocks.table.len() * BLOCK_BYTES).min(blocks.max)
    }

    pub fn used_bytes(&self) -> usize {
        let unused: usize = self.runs.iter().map(|run| (run.get().limit - run.get().cursor) as usize * 8).sum();
        let blocks = self.blocks.borrow();
        (blocks.live + blocks.allocated - unused).min(blocks.max)
    }
}

/// The cells of a block that whole objects of `size` cover.
pub fn cells_of(block: usize, size: SizeClass) -> Range<usize> {
    block * BLOCK_CELLS..block * BLOCK_CELLS + BLOCK_CELLS / size.cells() * size.cells()
}

/// The list in `Blocks::unswept` that belongs to `size`.
pub fn index_of(size: SizeClass) -> usize {
    size.index.into()
}
