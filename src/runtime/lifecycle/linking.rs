//! Linking: verification (JVMS 5.4.1) and preparation (JVMS 5.4.2). Resolution waits until an instruction needs it.
//!
//! A loaded class is only known to be well formed. Linking makes it safe to run, and gives its static fields their
//! memory, but runs none of its code. It happens as late as it may: just before the class is initialized.

use std::rc::Rc;

use typed_arena::Arena;

use super::constraints::{self, constrained_names};
use super::state::change_state;
use super::{constants, loading};
use crate::classfile::ClassFile;
use crate::heap::Ref;
use crate::runtime::memory::mirror;
use crate::runtime::{Change, Class, Event, LoadReason, Result, State, Thread, Throw, Work};
use crate::verify::{self, Failure};

/// Links `class` and its supertypes, unless that is done. A class that fails stays unlinked, and fails again.
pub fn link(thread: &Thread, class: &Rc<Class>) -> Result<()> {
    if class.state.get() != State::Loaded {
        return Ok(());
    }
    thread.check_native_stack()?;
    for supertype in class.superclass.iter().chain(&class.direct_interfaces) {
        link(thread, supertype)?;
    }
    if class.needs_verifying() {
        verify(thread, class).inspect_err(|_| thread.tell(Event::NotVerified(class)))?;
    } else if cfg!(debug_assertions) && class.host().is_some() {
        recheck(thread, class);
    }
    if !class.is_trusted() {
        constrain_overriding_methods(thread, class)?;
    }
    mirror::of(thread, class)?;
    // The verifier may have run a loader, and with it other threads.
    if class.state.get() == State::Loaded {
        prepare(thread, class)?;
    }
    Ok(())
}

fn verify(thread: &Thread, class: &Rc<Class>) -> Result<()> {
    let _work = thread.during(Work::Verify(class));
    let load = |name: &str| loading::load(thread, &class.loader, name, LoadReason::Verifier(class.name.to_string()));
    if thread.vm.library.is_verified_ahead(class, &load)? {
        return Ok(());
    }
    let hierarchy = Hierarchy { load: &load, current: class, loaded: &Arena::new() };
    verify::verify(class.file(), &hierarchy).map_err(|failure| match failure {
        Failure::Verify(message) => thread.throw("java/lang/VerifyError", message),
        Failure::Format(message) => thread.throw("java/lang/ClassFormatError", message),
        Failure::Load(throw) => throw,
    })
}

/// The static fields are in the mirror, which starts out zeroed. Constants get their values now, as on HotSpot.
fn prepare(thread: &Thread, class: &Rc<Class>) -> Result<()> {
    for field in class.fields() {
        if let Some(index) = field.info().constant_value {
            let value = thread.scope(|| constants::resolve_constant(thread, class, index))?;
            if class.state.get() != State::Loaded {
                // Another thread has prepared it while this one waited for memory.
                return Ok(());
            }
            thread.vm.write(class.prepared_mirror(), field.offset(), field.kind(), value);
        }
    }
    change_state(thread, class, Change::Linked);
    Ok(())
}

/// A method and the one that it overrides must mean the same classes by their descriptor.
fn constrain_overriding_methods(thread: &Thread, class: &Rc<Class>) -> Result<()> {
    for supertype in class.ancestors().skip(1).chain(class.superinterfaces()) {
        let is_foreign = |other: &Class| !Rc::ptr_eq(&other.loader, &supertype.loader);
        // A class may also implement an interface with a method that it inherits.
        let may_differ = is_foreign(class)
            || supertype.is_interface()
                && class.ancestors().chain(class.superinterfaces()).any(|it| it.superclass.is_some() && is_foreign(it));
        if !may_differ {
            continue;
        }
        for &index in constrained_methods(supertype) {
            if let method = supertype.method(index)
                && method.can_override()
                && let Some(selected) = class.overrider_of(method)
            {
                let occasion = || format!("selecting overriding method '{}'", selected.source_name());
                constraints::impose_constraints(thread, &selected.class(), supertype, method.descriptor(), occasion)?;
            }
        }
    }
    Ok(())
}

/// The indices of the methods whose descriptors name a class about which loaders could disagree.
fn constrained_methods(class: &Class) -> &[usize] {
    let ClassFile { methods, pool, .. } = &**class.file();
    let is_constrained = |&index: &usize| constrained_names(pool.utf8(methods[index].descriptor)).next().is_some();
    class.lazy.constrained_methods.get_or_init(|| (0..methods.len()).filter(is_constrained).collect())
}

/// For debug builds: verifies a class that the VM has made. So that programs cannot tell, it stops at a class that
/// is not yet loaded.
fn recheck(thread: &Thread, class: &Rc<Class>) {
    let loaders = [&class.loader, &thread.vm.boot_loader];
    let load = |name: &str| loaders.iter().find_map(|it| it.find_loaded(name)).ok_or(Throw(Ref::NULL));
    let hierarchy = Hierarchy { load: &load, current: class, loaded: &Arena::new() };
    if let Err(Failure::Verify(problem) | Failure::Format(problem)) = verify::infer(class.file(), &hierarchy) {
        panic!("the VM has made a class that does not verify: {problem}");
    }
}

/// What the verifier may ask about other classes.
struct Hierarchy<'a> {
    load: &'a dyn Fn(&str) -> Result<Rc<Class>>,
    current: &'a Class,
    /// Holds the classes that the verifier has borrowed.
    loaded: &'a Arena<Rc<Class>>,
}

impl<'a> verify::Hierarchy for Hierarchy<'a> {
    type Class = &'a Class;
    type Error = Throw;

    fn current(&self) -> &'a Class {
        self.current
    }

    fn load(&self, name: &str) -> Result<&'a Class> {
        Ok(self.loaded.alloc((self.load)(name)?))
    }

    fn is_hidden(&self) -> bool {
        self.current.is_hidden
    }

    fn superclass(&self, class: &'a Class) -> Option<&'a Class> {
        class.superclass.as_deref()
    }

    fn file(&self, class: &'a Class) -> &ClassFile {
        class.file()
    }

    fn same_package(&self, first: &'a Class, second: &'a Class) -> bool {
        first.shares_package_with(second)
    }
}
