//! What the runtime needs from the modules that are built on it. The launcher plugs these in.

use std::rc::Rc;
use std::time::Duration;

use crate::classfile::{self, ClassFile, Kind, MemberRef};
use crate::heap::{Pause, Ref, Slot};
use crate::runtime::{Binding, Class, ClassBytes, Loader, Method, Resolution, Result, Scheduler, Thread, Vm};

/// Runs methods, and so knows what frames look like.
pub trait Engine {
    fn call(&self, thread: &Thread, method: &Method, arguments: &[Slot]) -> Result<Slot>;

    /// Visits each frame's method and position, innermost first, for as long as `visit` returns true.
    fn walk(&self, thread: &Thread, visit: &mut dyn FnMut(&Rc<Method>, u16) -> bool);

    /// The objects whose monitors each frame that `walk` visits has entered, the latest first.
    fn locks(&self, thread: &Thread) -> Vec<Vec<Ref>>;

    /// Visits the references that the frames hold, each with its frame's method.
    fn roots(&self, thread: &Thread, visit: &mut dyn FnMut(&Method, Ref));

    /// Marking is done. Lets go of the code that names an object or a class which is about to go.
    fn forget_unmarked(&self, vm: &Vm, pause: Pause);

    /// Visits the frames that the stepper follows, innermost first, for as long as `visit` returns true.
    fn stepped_frames(&self, thread: &Thread, visit: &mut dyn FnMut(FrameValues) -> bool);
}

pub struct FrameValues {
    /// Its place in the stack, counting the frames that are not followed.
    pub depth: usize,
    pub method: Rc<Method>,
    pub pc: u16,
    pub locals: Vec<(u16, Kind, Slot)>,
    pub stack: Vec<(Kind, Slot)>,
}

/// Finds the Rust functions that stand behind the library's methods.
pub trait Natives {
    fn bind(&self, class: &ClassFile, method: &classfile::Method) -> Binding;
}

/// A class library, the embedded one or a JDK's: where its classes are, how it starts, and how it links call sites.
pub trait Library {
    /// The Java release that the library belongs to.
    fn release(&self) -> u16;

    /// The system properties that the command line may add to.
    fn properties(&self) -> Vec<(String, String)>;

    /// One of the library's classes for the bootstrap loader.
    fn boot_class(&self, vm: &Vm, name: &str) -> Option<ClassBytes>;

    /// A class that an agent has added to the bootstrap loader's search.
    fn boot_class_of_agent(&self, _name: &str) -> Option<ClassBytes> {
        None
    }

    /// Lets agents change the bytes of a class that `loader` is about to define, with this protection domain.
    fn transform(
        &self,
        _: &Thread,
        _: &Rc<Loader>,
        _name: Option<&str>,
        _domain: Ref,
        bytes: ClassBytes,
    ) -> Result<ClassBytes> {
        Ok(bytes)
    }

    /// Defines the class that `loader` is about to look for, if the outcome is certain without the loader's help.
    fn load_at_once(&self, _: &Thread, _: &Rc<Loader>, _name: &str) -> Result<Option<Rc<Class>>> {
        Ok(None)
    }

    /// Whether `class` has passed the verifier already. If so, `load` has been asked for all that the verifier wanted.
    fn is_verified_ahead(&self, _: &Rc<Class>, _load: &dyn Fn(&str) -> Result<Rc<Class>>) -> Result<bool> {
        Ok(false)
    }

    /// Whether the library has such a class, for any of its loaders.
    fn has_class(&self, name: &str) -> bool;

    /// What to add to the error for a class or member that the platform has but this library lacks.
    fn advice_if_missing(&self, class: &str) -> Option<String>;

    /// What to add to the error for one of the library's native methods that nothing implements.
    fn advice_if_unbound(&self, _class: &str) -> Option<String> {
        None
    }

    /// Whether the library itself makes the classes of this loader, and counts on their going unchecked.
    fn is_privileged(&self, loader_class: &str) -> bool;

    /// Gives `thread` its `Thread` object, and brings the library up to where it can run a program.
    fn boot(&self, thread: &Thread) -> Result<()>;

    /// Gives a thread that the VM started its `Thread` object.
    fn attach(&self, thread: &Thread, name: &str) -> Result<()>;

    /// Whether there can be anything to do at shutdown, such as a hook to run.
    fn needs_shutdown(&self, _: &Vm) -> bool {
        true
    }

    /// Acts on a signal that is the program's to handle.
    fn handle_signal(&self, thread: &Thread, signal: i32) -> Result<()>;

    /// Resolves a dynamic call site (JVMS 5.4.3.6).
    fn resolve_call_site(&self, thread: &Thread, class: &Rc<Class>, index: u16) -> Result<Resolution>;

    /// Resolves a call of a signature polymorphic method (JVMS 2.9.3), which `holder` declares.
    fn resolve_polymorphic(
        &self,
        thread: &Thread,
        class: &Rc<Class>,
        holder: &Rc<Class>,
        member: MemberRef,
    ) -> Result<Resolution>;
}

/// Takes the scheduler's decisions, and keeps its clock, so that they follow from `--seed` alone.
pub trait Schedule {
    /// The position, among the runnable threads, of the one that goes on.
    fn next(&self, scheduler: &Scheduler) -> usize;

    /// A number below `bound`.
    fn draw(&self, bound: usize) -> usize;

    /// The thread asks for the others to go first.
    fn give_way(&self, thread: &Thread);

    /// The thread has used up so many portions of fuel.
    fn note_work(&self, thread: &Thread, portions: u64);

    fn now(&self) -> Duration;

    fn date(&self, thread: &Thread) -> Duration;

    /// No thread can run. Lets the time pass, unless a descriptor or a signal comes first.
    fn idle(&self, scheduler: &Scheduler, timeout: Option<Duration>);
}
