//! Verifying a class before it is loaded.
//!
//! The verifier asks about other classes, and loading those is something that a program can see. So the helper thread
//! answers from the class files alone, and notes what it has *assumed*. When the class is linked, the VM loads those
//! classes, in the same order. If each is the file that was assumed, the verifier would have gone the same way.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use typed_arena::Arena;

use super::guesser::Guesser;
use crate::classfile::ClassFile;
use crate::classfile::descriptor::package_of;
use crate::runtime::{Class, Result};
use crate::verify::{self, Hierarchy};

/// With a longer chain of superclasses, which may be a circle, a class is left to the VM.
const MAX_DEPTH: usize = 64;
/// From this version on, a class is verified by type checking alone, which ends at the first class that fails to load.
const TYPE_CHECKED: u16 = 51;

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
    fn for_name(name: &str, guesser: &mut Guesser, depth: usize) -> Option<Assumed> {
        let in_image = guesser.shelf.image.class(name);
        let file = match in_image {
            _ if depth > MAX_DEPTH => return None,
            Some((_module, bytes)) => ClassFile::parse_archived(bytes).ok()?,
            None => guesser.file_named(name)?,
        };
        let superclass = match file.super_name() {
            Some(name) => Some(Box::new(Assumed::for_name(name, guesser, depth + 1)?)),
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
    pub fn on(name: &str, guesser: &mut Guesser) -> Option<Verdict> {
        let own = Assumed::for_name(name, guesser, 0)?;
        if own.is_library || own.file.major_version < TYPE_CHECKED {
            return None;
        }
        let others = Arena::new();
        let files =
            Files { guesser: RefCell::new(guesser), current: &own, others: &others, has_missed: Cell::new(false) };
        let has_passed = verify::verify(&own.file, &files).is_ok() && !files.has_missed.get();
        has_passed.then(|| Verdict { own, others: others.into_vec() })
    }

    /// It stops at the first class that is not as assumed or fails to load, so it loads only what the verifier would.
    pub fn holds_for(&self, class: &Class, load: &dyn Fn(&str) -> Result<Rc<Class>>) -> Result<bool> {
        if !self.own.is(class, class) {
            return Ok(false);
        }
        for assumed in &self.others {
            let other = load(assumed.file.name())?;
            if !assumed.is(&other, class) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

struct Files<'a, 'h> {
    guesser: RefCell<&'h mut Guesser>,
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
        match Assumed::for_name(name, &mut self.guesser.borrow_mut(), 0) {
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
