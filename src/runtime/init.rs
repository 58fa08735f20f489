//! Initialization (JVMS 5.5). The steps are numbered as there.
//!
//! The specification guards each class with a lock. Here a thread runs undisturbed until it calls Java code or waits,
//! which has the same effect.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Class, Result, State, Thread, Throw, Wait};
use crate::events::{InitCause, NoInitReason, What, Work};
use crate::heap::{ClassId, Ref};

impl Thread {
    /// Initializes `class`, unless that is done or under way on this thread.
    pub fn initialize(&self, class: &Rc<Class>, cause: InitCause) -> Result<()> {
        self.link(class)?;
        loop {
            match class.state.get() {
                // Step 3. This is how a constructor can see static fields whose initializers have not run yet.
                State::Initializing(owner) if owner == self.id => {
                    self.report_about(class, |class| What::InitReenter { class, cause });
                    return Ok(());
                }
                // Step 2.
                State::Initializing(owner) => {
                    self.report_about(class, |class| What::InitWait {
                        class,
                        owner: self.vm.scheduler.thread(owner).described(),
                    });
                    let _work = self.begin(|| Work::Wait);
                    self.block(Wait::Initialization(class.id), None);
                }
                // Step 4.
                State::Initialized => return Ok(()),
                // Step 5.
                State::Erroneous => return Err(self.failed_earlier(class)),
                State::Loaded | State::Linked => break,
            }
        }
        self.check_native_stack()?;

        // Step 6.
        class.state.set(State::Initializing(self.id));
        let _work = self.begin(|| Work::Initialize(self.describe(class)));
        self.report_about(class, |class| What::InitBegin { class, cause: self.apparent_cause(cause) });
        self.vm.scheduler.initializing.update(|count| count + 1);
        let supertypes = self.initialize_supertypes(class);
        let outcome = supertypes.and_then(|()| self.run_initializer(class));
        self.vm.scheduler.initializing.update(|count| count - 1);

        // Steps 10 and 12.
        class.state.set(if outcome.is_ok() { State::Initialized } else { State::Erroneous });
        self.vm.scheduler.wake_all(Wait::Initialization(class.id));
        let Err(Throw(exception)) = outcome else {
            self.report_about(class, |class| What::InitEnd { class });
            return Ok(());
        };
        self.report_about(class, |class| What::InitError { class, exception: self.describe_exception(exception) });
        class.lazy.failure.set(self.summarize_failure(exception).unwrap_or_default());

        // Step 11.
        if self.is_a(exception, "java/lang/Error") {
            return Err(Throw(exception));
        }
        Err(self.wrap("java/lang/ExceptionInInitializerError", exception))
    }

    /// One of the library's classes, ready for use.
    pub fn initialized_class(&self, name: &str) -> Result<Rc<Class>> {
        let class = self.library_class(name)?;
        self.initialize(&class, InitCause::Reflection)?;
        Ok(class)
    }

    /// Step 7: the superclass, then the superinterfaces that have default methods. An interface initializes neither.
    fn initialize_supertypes(&self, class: &Rc<Class>) -> Result<()> {
        if class.is_interface() {
            class
                .direct_interfaces
                .iter()
                .for_each(|interface| self.report_no_init(interface, NoInitReason::Interface));
            return Ok(());
        }
        if let Some(superclass) = &class.superclass {
            self.initialize(superclass, InitCause::Subclass)?;
        }
        self.initialize_superinterfaces(class, &mut FxHashSet::default())
    }

    fn initialize_superinterfaces(&self, class: &Class, seen: &mut FxHashSet<ClassId>) -> Result<()> {
        for interface in &class.direct_interfaces {
            if !seen.insert(interface.id) {
                continue;
            }
            self.check_native_stack()?;
            self.initialize_superinterfaces(interface, seen)?;
            if interface.file().methods.iter().any(|method| !method.access.is_abstract() && !method.access.is_static())
            {
                self.initialize(interface, InitCause::Subclass)?;
            } else {
                self.report_no_init(interface, NoInitReason::Interface);
            }
        }
        Ok(())
    }

    /// Step 9.
    fn run_initializer(&self, class: &Rc<Class>) -> Result<()> {
        self.report_about(class, |class| What::Clinit { class });
        match class.declared_method("<clinit>", "()V") {
            Some(initializer) if initializer.access.is_static() => self.call(initializer, &[]).map(drop),
            _ => Ok(()),
        }
    }

    /// What later errors give as their cause. It has the first exception's text and trace, but keeps nothing else alive.
    fn summarize_failure(&self, exception: Ref) -> Result<Ref> {
        let (vm, name) = (self.vm, self.vm.class_of(exception).java_name());
        let message = vm
            .try_text(vm.unrooted_field(exception, "detailMessage"))
            .map_or(String::new(), |text| format!(": {text}"));
        let text = format!("Exception {name}{message} [in thread \"{}\"]", self.name());
        let summary = self.construct(
            "java/lang/ExceptionInInitializerError",
            "(Ljava/lang/String;)V",
            &[self.new_string(&text)?.into()],
        )?;
        for offset in [vm.known().throwable_backtrace, vm.known().throwable_depth] {
            vm.heap.set(summary, offset, vm.heap.get::<u32>(exception, offset));
        }
        Ok(summary)
    }

    fn failed_earlier(&self, class: &Rc<Class>) -> Throw {
        self.report_about(class, |class| What::InitRefused { class });
        let error =
            self.throw("java/lang/NoClassDefFoundError", format!("Could not initialize class {}", class.java_name()));
        self.caused_by(error, class.lazy.failure.get())
    }
}
