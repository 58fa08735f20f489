//! What objects look like. One takes a whole number of cells, and its header and its class's `Layout` say how many.
//!
//! ```text
//! object   | class id | lock word | fields ...
//! array    | class id | lock word | length | unused | elements ...
//! byte     0          4           8        12       16
//! ```

use super::{ClassId, Heap, Ref};

/// Byte offsets within an object.
pub const LOCK_WORD: u32 = 4;
pub const HEADER: u32 = 8;
pub const LENGTH: u32 = 8;
pub const ELEMENTS: u32 = 16;
/// Where a mirror has its size in bytes, which depends on the static fields at its end.
pub const MIRROR_SIZE: u32 = 12;

/// What the collector knows about the objects of one class.
#[derive(Clone, Default)]
pub struct Layout {
    pub shape: Shape,
    /// The size of an instance.
    pub bytes: u32,
    /// The offsets of the fields that hold references, without a `Reference`'s referent.
    pub references: Box<[u32]>,
    /// What keeps the class loaded, if it can be unloaded: an object keeps its class alive.
    pub keeper: Ref,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shape {
    #[default]
    Instance,
    /// A `java.lang.Class`.
    Mirror,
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

/// The size of an array. Where a `usize` has 32 bits it may not fit, and is then more than any heap has.
#[inline(always)]
pub fn array_bytes(length: usize, element_bytes: usize) -> usize {
    let bytes = u64::from(ELEMENTS) + length as u64 * element_bytes as u64;
    usize::try_from(bytes).unwrap_or(usize::MAX)
}

impl Layout {
    /// How many cells one of the class's objects takes.
    #[inline(always)]
    pub(super) fn cells_of(&self, heap: &Heap, object: Ref) -> usize {
        let number_at = |offset| heap.peek::<u32>(object, offset) as usize;
        let bytes = match self.shape {
            Shape::Instance | Shape::Reference(..) => self.bytes as usize,
            Shape::Mirror => number_at(MIRROR_SIZE).max(self.bytes as usize),
            Shape::PrimitiveArray(element_bytes) => array_bytes(number_at(LENGTH), element_bytes.into()),
            Shape::ReferenceArray => array_bytes(number_at(LENGTH), size_of::<Ref>()),
        };
        bytes.div_ceil(8)
    }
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

    /// How many bytes an object takes; 0 if what lies there is no object's header.
    pub fn size_of(&self, object: Ref) -> usize {
        let class = self.peek::<ClassId>(object, 0);
        self.layouts.borrow().get(class.0 as usize).map_or(0, |layout| layout.cells_of(self, object) * 8)
    }
}
