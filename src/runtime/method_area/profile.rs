//! What a virtual call has met so far (a *type profile*). `optimize` inlines by it.

use std::cell::Cell;

use crate::heap::ClassId;

/// Its classes are only hints: one may have been unloaded since, and its id given to any other.
#[derive(Default)]
pub struct Profile {
    /// The last receiver's class, and how many calls in a row have had it. Machine code does not count.
    pub streak: Cell<(ClassId, u32)>,
    /// The first three classes. With a third, the site is *megamorphic*.
    pub classes: [Cell<ClassId>; 3],
    /// The address of the first method that it reached. It never changes, so a guard may compare with it.
    first_target: Cell<usize>,
    pub has_other_targets: Cell<bool>,
    /// The class that has reached it, if that is never unloaded. So this one is more than a hint.
    lasting_class: Cell<Option<ClassId>>,
}

impl Profile {
    #[inline(always)]
    pub fn count(&self, class: ClassId) {
        let (last, count) = self.streak.get();
        self.streak.set((class, count.wrapping_add(1) * u32::from(class == last)));
    }

    /// `class` was not in the inline cache, and selects the method at `target`.
    pub fn note(&self, class: ClassId, is_lasting: bool, target: usize) {
        if let Some(place) = self.classes.iter().find(|place| [class, ClassId::default()].contains(&place.get())) {
            place.set(class);
        }
        if self.first_target.get() == 0 {
            self.first_target.set(target);
            self.lasting_class.set(is_lasting.then_some(class));
        }
        self.has_other_targets.update(|before| before || target != self.first_target.get());
    }

    /// Whether `class` is known to select the first target, and is never unloaded. Most sites never see another.
    #[inline(always)]
    pub fn is_first(&self, class: ClassId) -> bool {
        self.lasting_class.get() == Some(class)
    }

    #[inline(always)]
    pub fn first_target(&self) -> usize {
        self.first_target.get()
    }
}
