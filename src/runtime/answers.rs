//! A cache for the two questions that running code asks about an object's class: which method a call site reaches, and
//! whether it is a subtype of some class.
//!
//! It has room for many classes at once, so a call costs the same however often its receiver's class changes.

use std::cell::Cell;

use crate::heap::ClassId;

/// The allocator takes this much straight from the system, so only the pages that are used need clearing.
const SIZE: usize = 8192;

/// Stands for one call site, or one class that objects are tested against.
#[derive(Clone, Copy)]
pub struct Question(u64);

pub struct Answers {
    /// A question and a class, with the address of a method, or 0 or 1.
    entries: &'static [Cell<(u64, usize)>; SIZE],
}

impl Question {
    pub(super) fn new() -> Question {
        thread_local!(static COUNT: Cell<u64> = const { Cell::new(0) });
        // The high half tells questions apart, and the low half spreads them over the entries.
        Question((COUNT.replace(COUNT.get() + 1) + 1).wrapping_mul((1 << 32) + 157))
    }

    #[inline(always)]
    fn about(self, class: ClassId) -> u64 {
        self.0.wrapping_add(class.0.into())
    }
}

impl Answers {
    pub(super) fn new() -> Answers {
        let cells = Cell::from_mut(vec![(0, 0); SIZE].leak()).as_slice_of_cells();
        Answers { entries: cells.try_into().expect("there are SIZE of them") }
    }

    #[inline(always)]
    pub fn get(&self, question: Question, class: ClassId) -> Option<usize> {
        let (key, answer) = self.entries[question.about(class) as usize % SIZE].get();
        (key == question.about(class)).then_some(answer)
    }

    pub fn set(&self, question: Question, class: ClassId, answer: usize) {
        self.entries[question.about(class) as usize % SIZE].set((question.about(class), answer));
    }

    /// The ids of unloaded classes will be given to new ones.
    pub(super) fn clear(&self) {
        self.entries.iter().for_each(|entry| entry.set((0, 0)));
    }
}
