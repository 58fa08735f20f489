//! The heap: objects, arrays, allocation and a non-moving mark-sweep collector (JVMS 2.5.3).
//!
//! It is one reserved mapping, counted in 8-byte cells, and a reference is the number of an object's first cell.
//!
//! ```text
//! object   | class id | lock word | fields ...
//! array    | class id | lock word | length | unused | elements ...
//! byte     0          4           8        12       16
//! ```
#![allow(unsafe_code)]

mod allocate;
mod census;
mod collect;
mod object;
mod value;

use std::cell::{Cell, RefCell};
use std::io;

pub use allocate::{Run, SizeClass};
pub use collect::{Layout, Marker, Shape, Strength};
pub use object::{ELEMENTS, HEADER, LENGTH, LOCK_WORD, array_bytes};
pub use value::{ClassId, Plain, Ref, Slot};

use crate::os::{self, HUGE_PAGE_BYTES, Mapping};
use allocate::{BLOCK_BYTES, Blocks, SIZE_CLASSES};

/// The largest heap that 32-bit references to 8-byte cells can address.
pub const MAX_BYTES: u64 = 32 << 30;

pub struct Heap {
    memory: Mapping,
    /// One bit for each cell, set at the start of each object that the last collection reached.
    marks: Mapping,
    /// For each size class, the free cells that allocation is working through.
    runs: [Cell<Run>; SIZE_CLASSES],
    blocks: RefCell<Blocks>,
    /// Where the references are in the objects of each class, by class id.
    layouts: RefCell<Vec<Layout>>,
    /// Collect at every allocation and poison what is freed, so that a missed root shows at once.
    stress: bool,
    leaf_attempts: Cell<u32>,
    /// How many bytes Rust code has worked through since the last [`Heap::settle_bill`].
    bill: Cell<usize>,
}

impl Heap {
    /// How much address space the objects of a heap get.
    pub fn reservation(max_bytes: u64, address_space: u64) -> usize {
        // Spare address space is what lets new objects fit into a fragmented heap. It costs no memory.
        // Under a limit, threads need their share too.
        let spacious = (max_bytes + max_bytes / 2).clamp(address_space / 16, address_space / 2);
        let least = max_bytes + max_bytes / 8 + (8 << 20);
        let bytes = spacious.max(least).min(MAX_BYTES - HUGE_PAGE_BYTES as u64);
        // Linux starts a mapping of such a size on a huge page.
        let bytes = bytes.next_multiple_of(HUGE_PAGE_BYTES as u64);
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }

    pub fn new(max_bytes: u64, address_space: u64, stress: bool) -> io::Result<Heap> {
        let reserved = Heap::reservation(max_bytes, address_space);
        let memory = Mapping::reserve(reserved)?;
        os::address_space::set_margin_for_heap(max_bytes, reserved as u64);
        memory.prefer_huge_pages(os::small_page_bytes());
        let heap = Heap {
            memory,
            marks: Mapping::reserve(reserved / 64 + 8)?,
            runs: std::array::from_fn(|_| Cell::default()),
            blocks: RefCell::new(Blocks::new(max_bytes as usize, reserved / BLOCK_BYTES)),
            layouts: RefCell::default(),
            stress,
            leaf_attempts: Cell::new(0),
            bill: Cell::new(0),
        };
        heap.commit(0..1).map(|()| heap)
    }

    /// Notes work on this many bytes. The running thread pays for it in fuel, so bulk work cannot starve other threads.
    #[inline]
    pub fn bill(&self, bytes: usize) {
        self.bill.update(|bill| bill.wrapping_add(bytes));
    }

    #[inline]
    pub fn open_bill(&self) -> usize {
        self.bill.get()
    }

    pub fn settle_bill(&self) -> usize {
        self.bill.take()
    }

    /// The address of cell 0.
    pub fn base(&self) -> *mut u8 {
        self.memory.start()
    }
}

#[cfg(test)]
mod tests;
