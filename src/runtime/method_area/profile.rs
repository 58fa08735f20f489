//! The *profile*: what the loop notes as it runs. The add-on `compile` bets that the future will be alike.
//!
//! It is all hints. A class in it may have been unloaded since, and its id given to any other.

use std::cell::Cell;

use crate::heap::ClassId;

/// What one instruction has met: a branch counts its two ways, and a test of a class notes the classes.
#[derive(Default)]
pub struct Observed {
    /// How often it has gone on, and how often it has jumped. Or else the two halves of a [`Seen`].
    halves: [Cell<u16>; 2],
    /// Machine code has had to give up at a rare case of this instruction,
    pub has_failed: Cell<bool>,
    /// or at a check that was moved out of the loop which starts here.
    pub has_failed_ahead: Cell<bool>,
}

/// The classes that a test has met. Null counts as class 0.
#[derive(Clone, Copy, PartialEq)]
pub enum Seen {
    Nothing,
    Only(ClassId),
    Several,
}

impl Observed {
    const SEVERAL: u32 = u32::MAX;

    #[inline(always)]
    pub fn count_branch(&self, is_taken: bool) {
        self.halves[usize::from(is_taken)].update(|count| count.saturating_add(1));
    }

    pub fn branch_count(&self, is_taken: bool) -> u16 {
        self.halves[usize::from(is_taken)].get()
    }

    #[inline(always)]
    fn bits(&self) -> u32 {
        u32::from(self.halves[0].get()) | u32::from(self.halves[1].get()) << 16
    }

    #[inline(always)]
    pub fn note_class(&self, class: ClassId) {
        let before = self.bits();
        let only = class.0 + 1;
        let bits = if before == 0 || before == only { only } else { Observed::SEVERAL };
        self.halves[0].set(bits as u16);
        self.halves[1].set((bits >> 16) as u16);
    }

    pub fn seen(&self) -> Seen {
        match self.bits() {
            0 => Seen::Nothing,
            Observed::SEVERAL => Seen::Several,
            only => Seen::Only(ClassId(only - 1)),
        }
    }
}

/// The classes of a virtual call's receivers (a *type profile*).
#[derive(Default)]
pub struct Receivers {
    /// The commonest classes, each with how often it came.
    pub rows: [Cell<(ClassId, u32)>; 4],
    /// How many calls the rows do not account for.
    pub others: Cell<u32>,
}

impl Receivers {
    #[inline(always)]
    pub fn count(&self, class: ClassId) {
        match self.rows[0].get() {
            (first, count) if first == class => self.rows[0].set((class, count.wrapping_add(1))),
            _ => self.count_another(class),
        }
    }

    #[inline(never)]
    fn count_another(&self, class: ClassId) {
        for (index, row) in self.rows.iter().enumerate() {
            let (known, count) = row.get();
            if known == class || count == 0 {
                row.set((class, count.saturating_add(1)));
                // So the commonest class moves to the front, and the rarest to the back.
                if index > 0 && count >= self.rows[index - 1].get().1 {
                    row.swap(&self.rows[index - 1]);
                }
                return;
            }
        }
        // The rarest gives way, since a class that comes late may yet be the commonest.
        let [.., last] = &self.rows;
        let (_, count) = last.get();
        last.set(if count == 1 { (class, 1) } else { (last.get().0, count - 1) });
        self.others.update(|others| others.saturating_add(if count == 1 { 1 } else { 2 }));
    }
}
