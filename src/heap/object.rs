//! Reading and writing objects. Each access is checked to lie inside the heap, so a mistake cannot reach other memory.

use std::cell::Cell;
use std::cmp::Ordering;
use std::ops::Range;
use std::slice;

use super::{ClassId, ELEMENTS, Heap, LENGTH, Plain, Primitive, Ref};
use crate::os::memory::{Address, Warrant};

/// An element of an array of references. It can only be read: a store takes the barrier, and so the `Heap`.
#[repr(transparent)]
pub struct ReferenceCell(Cell<Ref>);

impl ReferenceCell {
    #[inline(always)]
    pub fn get(&self) -> Ref {
        self.0.get()
    }
}

impl Heap {
    /// `count` values that start `offset` bytes after the start of `object`, whatever its size.
    #[inline(always)]
    fn span<T: Plain>(&self, object: Ref, offset: usize, count: usize) -> &[Cell<T>] {
        // In 64 bits, so that nothing wraps where a `usize` has 32.
        let start = u64::from(object.0) * 8 + offset as u64;
        let end = start + count as u64 * size_of::<T>() as u64;
        assert!(end <= self.memory.size() as u64 && start.is_multiple_of(align_of::<T>() as u64));
        // SAFETY: the range is aligned and inside the mapping, any bits are a `T`, and cells may alias.
        unsafe { slice::from_raw_parts(self.base().add(start as usize).cast(), count) }
    }

    /// The same, and a debug build checks that they lie inside the object.
    #[inline(always)]
    fn inside<T: Plain>(&self, object: Ref, offset: usize, count: usize) -> &[Cell<T>] {
        if cfg!(debug_assertions) {
            self.check_bounds(object, offset + count * size_of::<T>());
        }
        self.span(object, offset, count)
    }

    /// For debug builds: `object` must be where an object starts, and have `bytes` of room.
    pub fn check_bounds(&self, object: Ref, bytes: usize) {
        let room = if object.is_null() { usize::MAX } else { self.size_of(object) };
        assert!(bytes <= room, "{object:?} has room for {room} bytes, not {bytes}");
    }

    /// Like `get`, for the heap's own code, which finds out the sizes that `get` checks.
    #[inline(always)]
    pub(super) fn peek<T: Plain>(&self, object: Ref, offset: u32) -> T {
        self.span(object, offset as usize, 1)[0].get()
    }

    pub(super) fn fill(&self, cells: Range<usize>, bits: u64) {
        self.span(Ref::NULL, cells.start * 8, cells.len()).iter().for_each(|cell| cell.set(bits));
    }

    /// `count` values that start `offset` bytes into `object`.
    #[inline]
    pub fn cells<T: Primitive>(&self, object: Ref, offset: usize, count: usize) -> &[Cell<T>] {
        self.inside(object, offset, count)
    }

    #[inline]
    pub fn cell<T: Primitive>(&self, object: Ref, offset: usize) -> &Cell<T> {
        &self.cells(object, offset, 1)[0]
    }

    /// A static field, by the number of its cell. It needs no barrier.
    pub fn static_cell(&self, cell: u32) -> &Cell<u64> {
        self.cell(Ref::NULL, cell as usize * 8)
    }

    #[inline]
    pub fn get<T: Plain>(&self, object: Ref, offset: u32) -> T {
        self.inside(object, offset as usize, 1)[0].get()
    }

    #[inline]
    pub fn set<T: Plain>(&self, object: Ref, offset: u32, value: T) {
        self.set_at(object, offset as usize, value);
    }

    /// Like `set`, with an offset that may be an element's.
    #[inline]
    pub fn set_at<T: Plain>(&self, object: Ref, offset: usize, value: T) {
        self.inside(object, offset, 1)[0].set(value);
        if T::IS_REFERENCE {
            self.write_barrier(object, offset);
        }
    }

    #[inline]
    pub fn class_id(&self, object: Ref) -> ClassId {
        self.get(object, 0)
    }

    #[inline]
    pub fn length(&self, array: Ref) -> usize {
        self.get::<u32>(array, LENGTH) as usize
    }

    #[inline(always)]
    fn all_elements<T: Plain>(&self, array: Ref) -> &[Cell<T>] {
        self.inside(array, ELEMENTS as usize, self.length(array))
    }

    #[inline]
    pub fn elements<T: Primitive>(&self, array: Ref) -> &[Cell<T>] {
        self.all_elements(array)
    }

    /// The elements of an array of references.
    #[inline]
    pub fn references(&self, array: Ref) -> &[ReferenceCell] {
        let elements = self.all_elements::<Ref>(array);
        // SAFETY: a `ReferenceCell` is laid out as the cell in it.
        unsafe { slice::from_raw_parts(elements.as_ptr().cast(), elements.len()) }
    }

    pub fn to_vec<T: Plain>(&self, array: Ref) -> Vec<T> {
        self.bill(self.length(array) * size_of::<T>());
        self.all_elements(array).iter().map(Cell::get).collect()
    }

    pub fn set_element<T: Plain>(&self, array: Ref, index: usize, value: T) {
        assert!(index < self.length(array));
        self.set_at(array, ELEMENTS as usize + index * size_of::<T>(), value);
    }

    /// Stores `values` into `array` from index `start` on.
    pub fn write<T: Plain>(&self, array: Ref, start: usize, values: &[T]) {
        self.bill(size_of_val(values));
        for (element, &value) in self.all_elements(array)[start..start + values.len()].iter().zip(values) {
            element.set(value);
        }
        if T::IS_REFERENCE {
            self.write_barrier_for_all(array, offsets_of_references(start, values.len()));
        }
    }

    /// Copies `count` elements from one array of references to another, or within one.
    #[inline]
    pub fn copy_references(&self, source: Ref, from: usize, target: Ref, to: usize, count: usize) {
        let bytes = |array, offsets: Range<usize>| self.cells::<u8>(array, offsets.start, offsets.len());
        self.copy(bytes(source, offsets_of_references(from, count)), bytes(target, offsets_of_references(to, count)));
        self.write_barrier_for_all(target, offsets_of_references(to, count));
    }

    /// Copies between two ranges of one length, which may overlap.
    #[inline]
    pub fn copy<T: Primitive>(&self, from: &[Cell<T>], to: &[Cell<T>]) {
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
    #[inline]
    pub fn find(&self, text: &[Cell<u8>], wanted: &[Cell<u8>]) -> Option<usize> {
        // SAFETY: nothing writes during the search.
        let position = unsafe { super::search::find(bytes_of(text), bytes_of(wanted)) };
        self.bill(position.unwrap_or(text.len()) + wanted.len());
        position
    }

    pub fn sort<T: Primitive + Ord>(&self, values: &[Cell<T>]) {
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

#[inline]
fn offsets_of_references(first: usize, count: usize) -> Range<usize> {
    let start = ELEMENTS as usize + first * size_of::<Ref>();
    start..start + count * size_of::<Ref>()
}

/// # Safety
/// Nothing may write to the cells while the result is in use.
unsafe fn bytes_of(cells: &[Cell<u8>]) -> &[u8] {
    // SAFETY: the caller's promise. A `Cell<u8>` is laid out as a `u8`.
    unsafe { slice::from_raw_parts(cells.as_ptr().cast(), cells.len()) }
}
