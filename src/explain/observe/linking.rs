//! Where one class does not fit another.

use super::Witness;
use crate::explain::events::{self, Flaw, Member, What};
use crate::heap::Ref;
use crate::runtime::{Class, Location, Method, Mismatch};

/// An `instanceof` is followed this often, and then runs at full speed.
const TYPE_TESTS: u32 = 64;

impl Witness<'_> {
    pub fn report_mismatch(&self, Mismatch { asker, answerer, member, flaw }: Mismatch) {
        // The error's own message says that the embedded library lacks it.
        let is_told = flaw == Flaw::Missing && self.vm.library.advice_if_missing(&answerer.name).is_some();
        if is_told || !self.recorder.sink.wants_story() {
            return;
        }
        let answerer = self.vm.classes.get(answerer.id);
        let answerers = answerer.ancestors().chain(answerer.superinterfaces()).map(|it| self.describe(it)).collect();
        let member = member.map(|(name, descriptor)| Member { name: name.into(), descriptor: descriptor.into() });
        let is_new = asker.filter(|asker| !self.recorder.classes.borrow().contains_key(&asker.id));
        let mismatch = events::Mismatch { asker: asker.map(|it| self.describe(it)), answerers, member, flaw };
        // A class whose supertypes do not fit is dropped, and another gets its id.
        if let Some(asker) = is_new {
            self.recorder.classes.borrow_mut().remove(&asker.id);
        }
        self.report(What::Mismatch(Box::new(mismatch)));
    }

    pub fn report_same_name(&self, one: &Class, other: &Class) {
        let loaders = [one, other].map(|class| self.describe_loader(&class.loader));
        self.report(What::SameName { name: one.java_name(), loaders });
    }

    /// An `instanceof` of the class at `index` of the constant pool. Returns whether it is still to be followed.
    pub fn follow_type_test(&self, method: &Method, pc: u16, index: u16, object: Ref) -> bool {
        let Some(target) = method.class().resolved_class(index).filter(|it| !it.is_internal()) else { return false };
        let own = self.vm.class_of(object);
        let namesake = own.ancestors().chain(own.superinterfaces()).find(|it| it.name == target.name);
        if let Some(namesake) = namesake.filter(|_| !own.is_subtype_of(&target)) {
            self.report_same_name(namesake, &target);
            return false;
        }
        let site = self.describe_site(&Location { method: method.to_rc(), pc });
        let mut type_tests = self.recorder.type_tests.borrow_mut();
        let count = type_tests.entry(site.key()).or_default();
        *count += 1;
        *count < TYPE_TESTS
    }
}
