//! Finds all the objects in the heap, for those who want to count or dump them.

use std::ops::Range;

use super::allocate::{BLOCK_CELLS, Block, cells_of};
use super::{ClassId, Heap, Ref};

impl Heap {
    /// The objects that have blocks of their own.
    pub fn large_objects(&self) -> Vec<Ref> {
        let blocks = self.blocks.borrow();
        let starts = blocks.table.iter().enumerate().filter(|(_, block)| matches!(block, Block::Large(_)));
        starts.map(|(index, _)| Ref((index * BLOCK_CELLS) as u32)).collect()
    }

    /// Visits each object that no collection has freed, in the order of their addresses. `visit` must not allocate.
    pub fn for_each_object(&self, mut visit: impl FnMut(Ref)) {
        let blocks = self.blocks.borrow();
        // Where allocation has not come, the dead still lie between the marked. Elsewhere a free cell is zero.
        let mut unswept: Vec<Range<usize>> = vec![0..0; blocks.table.len()];
        for stretch in blocks.unswept.iter().flatten().chain(&blocks.crowded).filter(|stretch| !stretch.is_empty()) {
            unswept[stretch.start / BLOCK_CELLS] = stretch.clone();
        }
        for (index, block) in blocks.table.iter().enumerate() {
            match *block {
                Block::Free | Block::Taken => {}
                Block::Large(_) => visit(Ref((index * BLOCK_CELLS) as u32)),
                Block::Small(size) => {
                    for cell in cells_of(index, size).step_by(size.cells()) {
                        let object = Ref(cell as u32);
                        // Under stress, every new object is marked.
                        let goes_by_mark = self.stress || unswept[index].contains(&cell);
                        let is_object =
                            if goes_by_mark { self.is_marked(object) } else { self.class_id(object) != ClassId(0) };
                        if is_object {
                            visit(object);
                        }
                    }
                }
            }
        }
    }
}
