//! Which targets of a virtual call are worth inlining, going by its profile.

use std::cell::Cell;
use std::rc::Rc;

use crate::heap::ClassId;
use crate::runtime::{Class, Method, VirtualSite, Vm};

/// A receiver's class counts as steady if it has been the same for this many calls.
const STEADY: u32 = 20;

/// A method that a call is likely to reach.
pub struct Guess {
    pub method: Rc<Method>,
    /// The receiver's class. None stands for all that select the site's first target.
    pub class: Option<ClassId>,
}

impl VirtualSite {
    /// At most two, the likelier first.
    pub fn guesses(&self, vm: &Vm) -> Vec<Guess> {
        let profile = &self.profile;
        let (last, count) = profile.streak.get();
        let [first, second, third] = profile.classes.each_ref().map(Cell::get);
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
