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

pub use allocate::SizeClass;
pub use collect::{Layout, Marker, Shape, Strength};
pub use object::{ELEMENTS, HEADER, LENGTH, LOCK_WORD};
pub use value::{ClassId, Plain, Ref, Slot};

use crate::os::Mapping;
use allocate::{BLOCK_BYTES, Blocks, Run, SIZE_CLASSES};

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
}

impl Heap {
    pub fn new(max_bytes: u64, stress: bool) -> io::Result<Heap> {
        // Nothing moves, so spare address space is what lets a large array fit into a fragmented heap.
        let reserved = (max_bytes.saturating_mul(3) + (8 << 20)).min(MAX_BYTES - BLOCK_BYTES as u64) as usize;
        let memory = Mapping::reserve(reserved)?;
        // Small programs stay small; the others take fewer page faults.
        memory.prefer_huge_pages(4 << 20);
        Ok(Heap {
            memory,
            marks: Mapping::reserve(reserved / 64 + 8)?,
            runs: std::array::from_fn(|_| Cell::default()),
            blocks: RefCell::new(Blocks::new(max_bytes as usize / BLOCK_BYTES, reserved / BLOCK_BYTES)),
            layouts: RefCell::default(),
            stress,
        })
    }

    /// The address of cell 0.
    pub fn base(&self) -> *mut u8 {
        self.memory.start()
    }
}

#[cfg(test)]
mod tests;
