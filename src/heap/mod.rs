//! The heap (JVMS 2.5.3): objects, arrays, allocation, and a generational mark-sweep collector that moves nothing.
//!
//! It is one reserved mapping, counted in 8-byte cells, and a reference is the number of an object's first cell.
//!
//! Most objects die young. So most collections look only at the *young* ones, those made since the last collection.
//! What survives keeps its mark, and that is all there is to being *old*: the next collection finds it marked, and
//! goes no further. Only a *full* collection clears the marks, and so finds out which old objects have died.
//!
//! ```text
//!                  ■ old    □ young    · free
//!
//! allocate         ■■■□□□□■■□□□□□□■□□□·······     new objects fill the holes between the old ones
//! mark             ■■■□■□□■■□□□□■■■□□□·······     from the roots, and from the old objects that were written to
//! sweep            ■■■·■··■■····■■■··········     what has no mark is a hole again
//! ```
//!
//! | file | its question |
//! | --- | --- |
//! | `value`, `object`, `layout` | What is in an object? |
//! | `allocate`, `holes`, `segregation` | Where does a new one go? |
//! | `budget` | When is it time to collect, and how much? |
//! | `collect`, `marks` | Which objects are alive? |
//! | `barrier` | Which old objects may point to young ones? |
//! | `sweep` | What is free afterwards? |
//! | `census` | Which objects are there? |
//! | `memory` | What does the system provide? |
#![allow(unsafe_code)]

mod allocate;
mod barrier;
mod budget;
mod census;
mod collect;
mod holes;
mod layout;
mod marks;
mod memory;
mod object;
mod search;
mod segregation;
mod sweep;
mod value;

use std::cell::{Cell, RefCell};
use std::io;

pub use allocate::SMALL_BYTES;
pub use budget::Pause;
pub use collect::Marker;
pub use layout::{ELEMENTS, HEADER, LENGTH, LOCK_WORD, Layout, MIRROR_SIZE, Shape, Strength, array_bytes};
pub use object::ReferenceCell;
pub use value::{ClassId, Plain, Primitive, Ref, Slot};
#[allow(unused_imports, reason = "only machine code needs them")]
pub use {
    allocate::CURSOR, allocate::LIMIT, allocate::REGIONS_END, barrier::CARD_SHIFT, barrier::DIRTY,
    segregation::GROUP_TABLE, segregation::Site,
};

use budget::Budget;
use holes::Holes;
use marks::Marks;
use memory::Memory;
use segregation::Survey;

/// The largest heap that 32-bit references to 8-byte cells can address.
pub const MAX_BYTES: u64 = 32 << 30;

/// No object starts below this cell, so `null` is none. What lies there is zero, or the VM's own.
const FIRST_CELL: usize = 4096;

pub struct Heap {
    memory: Memory,
    marks: Marks,
    holes: RefCell<Holes>,
    budget: RefCell<Budget>,
    survey: RefCell<Survey>,
    /// Where each group's region has started.
    region_starts: [Cell<u32>; 3],
    /// What the objects of each class look like, by class id.
    layouts: RefCell<Vec<Layout>>,
    /// Collect at every allocation and poison what is freed, so that a missed root or barrier shows at once.
    stress: bool,
    /// Under stress: how many bytes have been allocated since freed cells were last used again.
    quarantined: Cell<u64>,
    leaf_attempts: Cell<u32>,
    /// How many bytes Rust code has worked through since the last [`Heap::settle_bill`].
    bill: Cell<usize>,
}

impl Heap {
    /// How much address space a heap takes, with its tables.
    pub fn reservation(max_bytes: u64, address_space: u64) -> usize {
        let bytes = Memory::size_for(max_bytes, address_space);
        bytes.saturating_add(Memory::card_bytes(bytes)).saturating_add(Marks::bytes_for(bytes / 8))
    }

    /// `young_bytes` is how much may be allocated between two collections, if the user has said so.
    pub fn new(max_bytes: u64, young_bytes: Option<u64>, address_space: u64, stress: bool) -> io::Result<Heap> {
        let memory = Memory::reserve(Memory::size_for(max_bytes, address_space))?;
        let heap = Heap {
            marks: Marks::reserve(memory.cells())?,
            holes: RefCell::new(Holes::new(FIRST_CELL..memory.cells())),
            memory,
            budget: RefCell::new(Budget::new(max_bytes, young_bytes, stress)),
            survey: RefCell::default(),
            region_starts: Default::default(),
            layouts: RefCell::default(),
            stress,
            quarantined: Cell::new(0),
            leaf_attempts: Cell::new(0),
            bill: Cell::new(0),
        };
        crate::os::address_space::set_margin_for_heap(max_bytes, Heap::reservation(max_bytes, address_space) as u64);
        heap.commit(FIRST_CELL).map(|()| heap)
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
    #[inline(always)]
    pub fn base(&self) -> *mut u8 {
        self.memory.base()
    }
}

#[cfg(test)]
mod tests;
