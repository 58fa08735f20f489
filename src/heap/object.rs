//! Reading and writing objects. Each access is checked to lie inside the heap, so a mistake cannot reach other memory.

use std::cell::Cell;
use std::cmp::Ordering;
use std::slice;

use super::{ClassId, Heap, Plain, Ref};
use crate::os::memory::{Address, Warrant};

/// Byte offsets within an object.
pub const LOCK_WORD: u32 = 4;
pub const HEADER: u32 = 8;
pub const LENGTH: u32 = 8;
pub const ELEMENTS: u32 = 16;

/// The size of an array. Where a `usize` has 32 bits it may not fit, and is then more than any heap has.
#[inline(always)]
pub fn array_bytes(length: usize, element_bytes: usize) -> usize {
    let bytes = u64::from(ELEMENTS) + length as u64 * element_bytes as u64;
    usize::try_from(bytes).unwrap_or(usize::MAX)
}

impl Heap {
    /// `count` values that start `offset` bytes into `object`.
    #[inline]
    pub fn cells<T: Plain>(&self, object: Ref, offset: usize, count: usize) -> &[Cell<T>] {
        // In 64 bits, so that nothing wraps where a `usize` has 32.
        let start = u64::from(object.0) * 8 + offset as u64;
        let end = start + count as u64 * size_of::<T>() as u64;
        if cfg!(debug_assertions) {
            self.check_bounds(object, offset + count * size_of::<T>());
        }
        assert!(end <= self.memory.size() as u64 && start.is_multiple_of(align_of::<T>() as u64));
        // SAFETY: the range is aligned and inside the mapping, any bits are a `T`, and cells may alias.
        unsafe { slice::from_raw_parts(self.base().add(start as usize).cast(), count) }
    }

    /// For debug builds: `object` must be where an object starts, and have `bytes` of room.
    pub fn check_bounds(&self, object: Ref, bytes: usize) {
        let room = if object.is_null() { Some(usize::MAX) } else { self.room_of(object) };
        assert!(room.is_some_and(|room| bytes <= room), "{object:?} has room for {room:?} bytes, not {bytes}");
    }

    #[inline]
    pub fn cell<T: Plain>(&self, object: Ref, offset: usize) -> &Cell<T> {
        &self.cells(object, offset, 1)[0]
    }

    /// A static field, by the number of its cell.
    pub fn static_cell(&self, cell: u32) -> &Cell<u64> {
        self.cell(Ref::NULL, cell as usize * 8)
    }

    #[inline]
    pub fn get<T: Plain>(&self, object: Ref, offset: u32) -> T {
        self.cell(object, offset as usize).get()
    }

    #[inline]
    pub fn set<T: Plain>(&self, object: Ref, offset: u32, value: T) {
        self.cell(object, offset as usize).set(value);
    }

    #[inline]
    pub fn class_id(&self, object: Ref) -> ClassId {
        self.get(object, 0)
    }

    #[inline]
    pub fn length(&self, array: Ref) -> usize {
        self.get::<u32>(array, LENGTH) as usize
    }

    #[inline]
    pub fn elements<T: Plain>(&self, array: Ref) -> &[Cell<T>] {
        self.cells(array, ELEMENTS as usize, self.length(array))
    }

    pub fn to_vec<T: Plain>(&self, array: Ref) -> Vec<T> {
        self.bill(self.length(array) * size_of::<T>());
        self.elements(array).iter().map(Cell::get).collect()
    }

    /// Stores `values` into `array` from index `start` on.
    pub fn write<T: Plain>(&self, array: Ref, start: usize, values: &[T]) {
        self.bill(size_of_val(values));
        for (element, &value) in self.elements(array)[start..start + values.len()].iter().zip(values) {
            element.set(value);
        }
    }

    /// Copies between two ranges of one length, which may overlap.
    #[inline]
    pub fn copy<T: Plain>(&self, from: &[Cell<T>], to: &[Cell<T>]) {
        self.bill(size_of_val(from));
        assert_eq!(from.len(), to.len());
        // SAFETY: both ranges are valid for that length, and cells may be written through a shared reference.
        unsafe { std::ptr::copy(from.as_ptr(), to.as_ptr().cast_mut(), from.len()) }
    }

    /// Compares two ranges as unsigned bytes.
    #[inline]
    pub fn compare(&self, left: &[Cell<u8>], right: &[Cell<u8>]) -> Ordering {
        self.bill(left.len().min(right.len()));
        // SAFETY: nothing writes during the comparison.
        unsafe { bytes_of(left).cmp(bytes_of(right)) }
    }

    /// Where `wanted` first occurs in `text`.
    pub fn find(&self, text: &[Cell<u8>], wanted: &[Cell<u8>]) -> Option<usize> {
        /// A clever search takes as long to set up as a plain one does for this many places.
        const NEAR: usize = 100;
        // SAFETY: nothing writes during the search.
        let (text, wanted) = unsafe { (bytes_of(text), bytes_of(wanted)) };
        let position = match wanted {
            [] => Some(0),
            [byte] => memchr::memchr(*byte, text),
            [first, ..] => {
                let is_there = |window: &[u8]| window[0] == *first && window == wanted;
                let near = text.windows(wanted.len()).take(NEAR).position(is_there);
                near.or_else(|| Some(NEAR + memchr::memmem::find(text.get(NEAR..)?, wanted)?))
            }
        };
        self.bill(position.unwrap_or(text.len()) + wanted.len());
        position
    }

    pub fn sort<T: Plain + Ord>(&self, values: &[Cell<T>]) {
        self.bill(size_of_val(values).saturating_mul(values.len().max(1).ilog2() as usize));
        // SAFETY: cells may be written through a shared reference, and only the sort uses them meanwhile.
        unsafe { slice::from_raw_parts_mut(values.as_ptr().cast::<T>().cast_mut(), values.len()) }.sort_unstable();
    }

    /// The address that `Unsafe` means by an object and an offset. With `null`, the offset is the address.
    #[inline]
    pub fn address(&self, warrant: Warrant, object: Ref, offset: i64) -> Address {
        let start = if object.is_null() { 0 } else { self.base().expose_provenance() + object.0 as usize * 8 };
        warrant.address(start).plus(offset as usize)
    }
}

/// # Safety
/// Nothing may write to the cells while the result is in use.
unsafe fn bytes_of(cells: &[Cell<u8>]) -> &[u8] {
    // SAFETY: the caller's promise. A `Cell<u8>` is laid out as a `u8`.
    unsafe { slice::from_raw_parts(cells.as_ptr().cast(), cells.len()) }
}
