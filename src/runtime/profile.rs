//! What a virtual call has met so far (a *type profile*), and which of its targets are therefore worth inlining.

use std::cell::Cell;
use std::rc::Rc;

use super::{Class, Method, VirtualSite, Vm};
use crate::heap::ClassId;

/// A receiver's class counts as steady if it has been the same for this many calls.
const STEADY: u32 = 20;

/// Its classes are only hints: one may have been unloaded since, and its id given to any other.
#[derive(Default)]
pub struct Profile {
    /// The last receiver's class, and how many calls in a row have had it. Machine code does not count.
    streak: Cell<(ClassId, u32)>,
    /// The first three classes. With a third, the site is *megamorphic*.
    classes: [Cell<ClassId>; 3],
    /// The address of the first method that it reached. It never changes, so a guard may compare with it.
    first_target: Cell<usize>,
    has_other_targets: Cell<bool>,
}

/// A method that a call is likely to reach.
pub struct Guess {
    pub method: Rc<Method>,
    /// The receiver's class. None stands for all that select the site's first target.
    pub class: Option<ClassId>,
}

impl Profile {
    #[inline(always)]
    pub fn count(&self, class: ClassId) {
        let (last, count) = self.streak.get();
        self.streak.set((class, count.wrapping_add(1) * u32::from(class == last)));
    }

    /// `class` was not in the inline cache, and selects the method at `target`.
    pub fn note(&self, class: ClassId, target: usize) {
        if let Some(place) = self.classes.iter().find(|place| [class, ClassId::default()].contains(&place.get())) {
            place.set(class);
        }
        if self.first_target.get() == 0 {
            self.first_target.set(target);
        }
        self.has_other_targets.update(|before| before || target != self.first_target.get());
    }

    #[inline(always)]
    pub fn first_target(&self) -> usize {
        self.first_target.get()
    }
}

impl VirtualSite {
    /// At most two, the likelier first.
    pub fn guesses(&self, vm: &Vm) -> Vec<Guess> {
        let profile = &self.profile;
        let ((last, count), [first, second, third]) = (profile.streak.get(), profile.classes.each_ref().map(Cell::get));
        let guess = |class| Some(Guess { method: self.lasting_target(vm, class)?, class: Some(class) });
        let is_seen = |class| class != ClassId::default();
        if is_seen(second) && !profile.has_other_targets.get() && count < STEADY {
            let inherited = self.lasting_target(vm, first).filter(|it| Rc::as_ptr(it).addr() == profile.first_target());
            return inherited.map(|method| Guess { method, class: None }).into_iter().collect();
        }
        let classes = match (is_seen(second), is_seen(third)) {
            _ if count >= STEADY => vec![last],
            (false, _) => vec![first],
            (true, false) if last == second => vec![second, first],
            (true, false) => vec![first, second],
            _ => Vec::new(),
        };
        classes.into_iter().filter_map(guess).collect()
    }

    /// What a class selects here, if it lives as long as the caller does.
    fn lasting_target(&self, vm: &Vm, id: ClassId) -> Option<Rc<Method>> {
        let class: Rc<Class> = vm.classes.by_id.borrow()[id.0 as usize].clone()?;
        let is_lasting = class.keeper().is_null() || self.caller.contains(&class.keeper());
        self.target_for(&class).filter(|_| is_lasting)
    }

    /// What `class` has selected here, if anything. It need not fit the call: in dead code the translator can think that
    /// a receiver has the wrong class.
    pub fn target_for(&self, class: &Class) -> Option<Rc<Method>> {
        if class.is_subtype_of(&self.resolved.class()) { self.selected_by(class).cloned() } else { None }
    }
}
