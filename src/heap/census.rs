//! Finds the objects in the heap, for those who want to count or dump them. `visit` must not allocate.

use super::{FIRST_CELL, Heap, Ref};

impl Heap {
    /// Visits each object that no collection has freed.
    pub fn for_each_object(&self, mut visit: impl FnMut(Ref)) {
        self.for_each_marked(&mut visit);
        self.for_each_young(visit);
    }

    pub fn for_each_marked(&self, visit: impl FnMut(Ref)) {
        self.marks.objects(FIRST_CELL..self.extent()).for_each(visit);
    }

    /// Visits the objects that were made since the last sweep. They lie side by side, or with zeros between them.
    pub fn for_each_young(&self, mut visit: impl FnMut(Ref)) {
        for cells in self.holes.borrow().nursery() {
            let mut cell = cells.start;
            while cell < cells.end {
                let object = Ref(cell as u32);
                let bytes = self.size_of(object);
                if bytes > 0 {
                    visit(object);
                }
                cell += (bytes / 8).max(1);
            }
        }
    }
}
