//! Verifying a class before it is loaded.
//!
//! The verifier asks about other classes, and loading those is something that a program can see. So the helper thread
//! answers from the class files alone, and notes what it has *assumed*. When the class is linked, the VM loads those
//! classes, in the same order. If each is the file that was assumed, the verifier would have gone the same way.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use typed_arena::Arena;

use super::helper::Helper;
use crate::classfile::ClassFile;
use crate::classfile::descriptor::package_of;
use crate::runtime::{Class, Result};
use crate::verify::{self, Hierarchy};

/// With a longer chain of superclasses, which may be a circle, a class is left to the VM.
const MAX_DEPTH: usize = 64;

/// A class has passed the verifier, if these assumptions hold.
pub struct Verdict {
    own: Assumed,
    /// In the order in which the verifier asked for them.
    others: Vec<Assumed>,
}

/// What a name was taken to mean.
struct Assumed {
    file: Arc<ClassFile>,
    is_library: bool,
    superclass: Option<Box<Assumed>>,
}

impl PartialEq for Assumed {
    fn eq(&self, other: &Assumed) -> bool {
        self.file.name() == other.file.name()
    }
}

impl Assumed {
    fn for_name(name: &str, helper: &mut Helper, depth: usize) -> Option<Assumed> {
        let in_image = helper.shelf.image.class(name);
        let file = match in_image {
            _ if depth > MAX_DEPTH => return None,
            Some((_module, bytes)) => ClassFile::parse_archived(bytes).ok()?,
            None => helper.file_named(name)?,
        };
        let superclass = match file.super_name() {
            Some(name) => Some(Box::new(Assumed::for_name(name, helper, depth + 1)?)),
            None => None,
        };
        Some(Assumed { file, is_library: in_image.is_some(), superclass })
    }

    /// Whether it is true of `class` and its superclasses. The library has one class of a name, and so has a loader.
    fn is(&self, class: &Class, verified: &Class) -> bool {
        let ours = self.file.bytes();
        let theirs = class.file().bytes();
        let has_same_loader = Rc::ptr_eq(&class.loader, &verified.loader);
        let is_from_there = if self.is_library { class.is_library() } else { !class.is_library() && has_same_loader };
        let has_same_superclass = match (&self.superclass, &class.superclass) {
            (Some(assumed), Some(superclass)) => assumed.is(superclass, verified),
            (assumed, superclass) => assumed.is_none() && superclass.is_none(),
        };
        is_from_there && has_same_superclass && (std::ptr::eq(ours, theirs) || ours == theirs)
    }
}

impl Verdict {
    /// None unless the class passes. Any error is the VM's to find.
    pub fn on(name: &str, helper: &mut Helper) -> Option<Verdict> {
        let own = Assumed::for_name(name, helper, 0).filter(|own| !own.is_library)?;
        let others = Arena::new();
        let files =
            Files { helper: RefCell::new(helper), current: &own, others: &others, has_missed: Cell::new(false) };
        let has_passed = verify::verify(&own.file, &files).is_ok() && !files.has_missed.get();
        has_passed.then(|| Verdict { own, others: others.into_vec() })
    }

    /// It stops at the first class that is not as assumed, so it loads only what the verifier would.
    pub fn holds_for(&self, class: &Class, load: &dyn Fn(&str) -> Result<Rc<Class>>) -> bool {
        let is_right = |assumed: &Assumed| load(assumed.file.name()).is_ok_and(|other| assumed.is(&other, class));
        self.own.is(class, class) && self.others.iter().all(is_right)
    }
}

struct Files<'a, 'h> {
    helper: RefCell<&'h mut Helper>,
    current: &'a Assumed,
    others: &'a Arena<Assumed>,
    /// The verifier may go on without a class, but the VM could have one.
    has_missed: Cell<bool>,
}

impl<'a> Hierarchy for Files<'a, '_> {
    type Class = &'a Assumed;
    type Error = ();

    fn current(&self) -> &'a Assumed {
        self.current
    }

    fn load(&self, name: &str) -> std::result::Result<&'a Assumed, ()> {
        match Assumed::for_name(name, &mut self.helper.borrow_mut(), 0) {
            Some(assumed) => Ok(self.others.alloc(assumed)),
            None => {
                self.has_missed.set(true);
                Err(())
            }
        }
    }

    fn superclass(&self, class: &'a Assumed) -> Option<&'a Assumed> {
        class.superclass.as_deref()
    }

    fn file(&self, class: &'a Assumed) -> &ClassFile {
        &class.file
    }

    fn same_package(&self, first: &'a Assumed, second: &'a Assumed) -> bool {
        first.is_library == second.is_library && package_of(first.file.name()) == package_of(second.file.name())
    }
}
