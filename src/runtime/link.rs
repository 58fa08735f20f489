//! Linking: verification (JVMS 5.4.1) and preparation (JVMS 5.4.2). Resolution waits until an instruction needs it.

use std::rc::Rc;

use typed_arena::Arena;

use super::{Class, Result, State, Thread, Throw};
use crate::classfile::ClassFile;
use crate::events::{LoadReason, What};
use crate::verify::{self, Failure};

impl Thread {
    /// Links `class` and its supertypes, unless that is done. A class that fails stays unlinked, and fails again.
    pub fn link(&self, class: &Rc<Class>) -> Result<()> {
        if class.state.get() != State::Loaded {
            return Ok(());
        }
        self.check_native_stack()?;
        for supertype in class.superclass.iter().chain(&class.direct_interfaces) {
            self.link(supertype)?;
        }
        if !class.is_library {
            self.verify(class)?;
            self.constrain_overriding_methods(class)?;
        }
        self.mirror(class)?;
        // The verifier may have run a loader, and with it other threads.
        if class.state.get() == State::Loaded {
            if !class.is_library {
                self.report_about(class, |class| What::Verify { class });
            }
            self.prepare(class)?;
        }
        Ok(())
    }

    fn verify(&self, class: &Rc<Class>) -> Result<()> {
        let hierarchy = Hierarchy { thread: self, current: class, loaded: &Arena::new() };
        verify::verify(class.file(), &hierarchy).map_err(|failure| match failure {
            Failure::Verify(message) => self.throw("java/lang/VerifyError", message),
            Failure::Format(message) => self.throw("java/lang/ClassFormatError", message),
            Failure::Load(throw) => throw,
        })
    }

    /// The static fields are in the mirror, which starts out zeroed. Constants get their values now, as on HotSpot.
    fn prepare(&self, class: &Rc<Class>) -> Result<()> {
        for field in class.fields() {
            if let Some(index) = field.info().constant_value {
                let value = self.scope(|| self.resolve_constant(class, index))?;
                self.vm.store(class.statics(), field.offset(), field.kind(), value);
            }
        }
        class.state.set(State::Linked);
        self.report_about(class, |described| What::Prepare { class: described, fields: self.describe_statics(class) });
        Ok(())
    }

    /// A method and the one that it overrides must mean the same classes by their descriptor.
    fn constrain_overriding_methods(&self, class: &Rc<Class>) -> Result<()> {
        let supertypes = class.ancestors().skip(1).chain(class.superinterfaces());
        // A supertype in `java` mentions only classes about which all loaders agree.
        for supertype in supertypes.filter(|it| !it.name.starts_with("java/")) {
            let is_foreign = |other: &Class| !Rc::ptr_eq(&other.loader, &supertype.loader);
            // A class may also implement an interface with a method that it inherits.
            let may_differ = is_foreign(class)
                || supertype.is_interface()
                    && class
                        .ancestors()
                        .chain(class.superinterfaces())
                        .any(|it| it.superclass.is_some() && is_foreign(it));
            if !may_differ {
                continue;
            }
            for method in supertype.methods().filter(|method| method.can_override()) {
                if let Some(selected) = class.overrider_of(method) {
                    let occasion = || format!("selecting overriding method '{}'", selected.source_name());
                    self.impose_constraints(&selected.class(), supertype, method.descriptor(), occasion)?;
                }
            }
        }
        Ok(())
    }
}

/// What the verifier may ask about other classes.
struct Hierarchy<'a> {
    thread: &'a Thread,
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
        let reason = LoadReason::Verifier(self.current.name.to_string());
        Ok(self.loaded.alloc(self.thread.load(&self.current.loader, name, reason)?))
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
