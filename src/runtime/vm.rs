//! The virtual machine: what all threads share, and what the runtime needs from the modules built on it.

use std::cell::{Cell, OnceCell, RefCell};
use std::io;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::agents::Agents;
use super::class::ClassTable;
use super::constraints::Constraints;
use super::finalize::Finalizers;
use super::inline_cache::InlineCache;
use super::monitor::Monitors;
use super::observe::Observer;
use super::open_files::OpenFiles;
use super::scheduler::Scheduler;
use super::strings::Interned;
use super::{Binding, Class, ClassBytes, Loader, Method, Module, Resolution, Result, Thread};
use crate::classfile::{self, ClassFile, Kind, MemberRef};
use crate::events::{LoadReason, Sink};
use crate::heap::{Heap, Ref, Slot};

pub struct Options {
    pub max_heap_bytes: u64,
    /// How much of it the process may use. The heap takes a share, and at least what `max_heap_bytes` needs.
    pub address_space: u64,
    /// As `-Xss`.
    pub stack_bytes: usize,
    /// Collect at every allocation.
    pub stress: bool,
    /// Whether to go beyond the plain translation.
    pub optimize: bool,
    /// Picks the interleaving of threads.
    pub seed: Option<u64>,
    pub preview: bool,
    pub helpful_null_messages: bool,
    /// The file or folder for a heap dump, until the first `OutOfMemoryError` takes it.
    pub heap_dump_path: Cell<Option<std::path::PathBuf>>,
    /// The system properties that the command line sets.
    pub properties: IndexMap<String, String>,
    /// The command line's options, for programs that ask.
    pub given: Vec<String>,
    pub assertions: AssertionStatus,
    pub flags: Flags,
}

/// Those of HotSpot's options that tune the runtime here too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    /// None unless the command line names one.
    pub mode: Option<Mode>,
    pub print_compilation: bool,
    pub sample_runs: bool,
    /// `-XX:Fuel`: how many jumps and calls a portion of fuel lasts for.
    pub fuel: Option<u32>,
    pub max_metaspace: Option<u64>,
    pub disable_explicit_gc: bool,
    pub disable_finalization: bool,
    pub exit_on_out_of_memory: bool,
}

/// Whether assertions are on, given a class's binary name and whether the bootstrap loader defined it.
type AssertionStatus = Box<dyn Fn(&str, bool) -> bool>;

/// The three ways to execute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// `-Xint`
    Interpreted,
    /// `-Xmixed`: hot methods are compiled.
    Mixed,
    /// `-Xcomp`: each method is compiled at its first call.
    Compiled,
}

impl Flags {
    /// A build without the compiler can only interpret.
    pub fn mode(&self) -> Mode {
        if cfg!(jit) { self.mode.unwrap_or(Mode::Mixed) } else { Mode::Interpreted }
    }
}

impl Mode {
    /// As `-version` and `java.vm.info` name it.
    pub fn name(self) -> &'static str {
        match self {
            Mode::Interpreted => "interpreted mode",
            Mode::Mixed => "mixed mode",
            Mode::Compiled => "compiled mode",
        }
    }
}

type FindClass = Box<dyn Fn(&str) -> Option<ClassBytes>>;

/// Totals for programs that ask, through `java.lang.management`.
#[derive(Default)]
pub struct Counters {
    pub collections: Cell<u64>,
    pub collection_time: Cell<std::time::Duration>,
    pub unloaded_classes: Cell<u64>,
    pub compilations: Cell<u64>,
    pub metaspace_bytes: Cell<usize>,
    pub started_threads: Cell<u64>,
    pub peak_threads: Cell<u64>,
}

/// Runs methods, and so knows what frames look like.
pub trait Engine {
    fn call(&self, thread: &Thread, method: &Method, arguments: &[Slot]) -> Result<Slot>;

    /// Visits each frame's method and position, innermost first, for as long as `visit` returns true.
    fn walk(&self, thread: &Thread, visit: &mut dyn FnMut(&Rc<Method>, u16) -> bool);

    /// The objects whose monitors each frame that `walk` visits has entered, the latest first.
    fn locks(&self, thread: &Thread) -> Vec<Vec<Ref>>;

    /// Visits the references that the frames hold, each with its frame's method.
    fn roots(&self, thread: &Thread, visit: &mut dyn FnMut(&Method, Ref));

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

    /// What `getMessage` would say of a `NullPointerException` that the VM has thrown.
    fn helpful_message(&self, vm: &Vm, exception: Ref) -> Option<String>;
}

/// The seam: all that differs between the embedded class library and a real JDK's.
pub trait Library {
    /// The Java release that the library belongs to.
    fn release(&self) -> u16;

    /// The system properties that the command line may add to.
    fn properties(&self) -> Vec<(String, String)>;

    /// One of the library's classes for the bootstrap loader.
    fn boot_class(&self, vm: &Vm, name: &str) -> Option<ClassBytes>;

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

/// The classes and fields that the VM itself uses all the time. Both libraries name them alike.
pub struct Known {
    pub object: Rc<Class>,
    pub class: Rc<Class>,
    pub string: Rc<Class>,
    pub string_value: u32,
    pub string_coder: u32,
    pub string_hash: u32,
    pub throwable_backtrace: u32,
    pub throwable_depth: u32,
    pub throwable_cause: u32,
    pub throwable_message: u32,
    /// The first of each of the commonest exceptions.
    pub blanks: [Cell<Ref>; 4],
    /// `StringBuilder`'s `value`, `coder` and `count`, once there is one.
    pub builder_fields: OnceCell<[u32; 3]>,
    /// `Reference`'s `referent`, likewise.
    pub referent: OnceCell<u32>,
}

pub struct Vm {
    pub heap: Heap,
    pub options: Options,
    pub library: Box<dyn Library>,
    pub engine: Box<dyn Engine>,
    pub(super) natives: Box<dyn Natives>,
    /// Finds a class on `-Xbootclasspath/a:`.
    pub(super) appended: FindClass,
    pub agents: Agents,

    // The method area (JVMS 2.5.4).
    pub classes: ClassTable,
    pub inline_cache: InlineCache,
    pub boot_loader: Rc<Loader>,
    /// The other loaders, by their `ClassLoader` objects.
    pub(super) loaders: RefCell<IndexMap<Ref, Rc<Loader>, FxBuildHasher>>,
    pub(super) constraints: Constraints,
    /// The module of library classes whose package is in no module that the library has defined.
    pub(super) base_module: Rc<Module>,
    pub(super) known: OnceCell<Known>,
    pub(super) interned: Interned,

    /// The library is up, and can run a program.
    pub(super) is_booted: Cell<bool>,
    pub scheduler: Scheduler,
    pub counters: Counters,
    pub finalizers: Finalizers,
    pub open_files: OpenFiles,
    pub(super) monitors: Monitors,
    pub(super) observer: Option<Observer>,
    /// Objects that the VM holds on to, by name.
    pub(super) globals: RefCell<IndexMap<&'static str, Ref>>,
}

impl Vm {
    /// A VM lives as long as the process, which is what lets suspended threads share it.
    pub fn new(
        options: Options,
        library: Box<dyn Library>,
        engine: Box<dyn Engine>,
        natives: Box<dyn Natives>,
        appended: FindClass,
        sink: Option<Box<dyn Sink>>,
    ) -> io::Result<&'static Vm> {
        Ok(Box::leak(Box::new(Vm {
            heap: Heap::new(options.max_heap_bytes, options.address_space, options.stress)?,
            scheduler: Scheduler::new(options.seed, options.flags.fuel)?,
            options,
            library,
            engine,
            natives,
            appended,
            agents: Agents::default(),
            classes: ClassTable::default(),
            inline_cache: InlineCache::new(),
            boot_loader: Rc::new(Loader::bootstrap()),
            loaders: RefCell::default(),
            constraints: Constraints::default(),
            base_module: Rc::new(Module::base()),
            known: OnceCell::new(),
            interned: Interned::default(),
            is_booted: Cell::new(false),
            counters: Counters::default(),
            finalizers: Finalizers::default(),
            open_files: OpenFiles::default(),
            monitors: Monitors::default(),
            observer: sink.map(Observer::new),
            globals: RefCell::default(),
        })))
    }

    #[inline]
    pub fn known(&self) -> &Known {
        self.known.get().expect("the first classes are loaded before anything else happens")
    }

    /// Whether some view wants to hear of events.
    #[cfg(jit)]
    pub fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    /// All system properties. Some take a while to find out, so this waits until the library asks.
    pub fn properties(&self) -> IndexMap<String, String> {
        let (mode, mut properties) = (self.options.flags.mode(), self.library.properties());
        properties.push(("java.vm.info".into(), mode.name().into()));
        if mode != Mode::Interpreted {
            properties.push(("sun.management.compiler".into(), "Cortado's compiler".into()));
        }
        properties.into_iter().chain(self.options.properties.clone()).collect()
    }

    pub fn global(&self, name: &'static str) -> Ref {
        self.globals.borrow().get(name).copied().unwrap_or_default()
    }

    pub fn set_global(&self, name: &'static str, object: Ref) {
        self.globals.borrow_mut().insert(name, object);
    }
}

impl Thread {
    /// Starts the VM up (JVMS 5.2), short of the main class.
    pub fn boot(&self) -> Result<()> {
        let vm = self.vm;
        let load = |name| self.load(&vm.boot_loader, name, LoadReason::Request);
        let (object, class) = (load("java/lang/Object")?, load("java/lang/Class")?);
        let (string, throwable) = (load("java/lang/String")?, load("java/lang/Throwable")?);
        let known = Known {
            string_value: string.offset_of("value"),
            string_coder: string.offset_of("coder"),
            string_hash: string.offset_of("hash"),
            throwable_backtrace: throwable.offset_of("backtrace"),
            throwable_depth: throwable.offset_of("depth"),
            throwable_cause: throwable.offset_of("cause"),
            throwable_message: throwable.offset_of("detailMessage"),
            blanks: Default::default(),
            builder_fields: OnceCell::new(),
            referent: OnceCell::new(),
            object,
            class,
            string,
        };
        assert!(vm.known.set(known).is_ok(), "a VM boots once");
        self.create_primitive_classes()?;
        vm.library.boot(self)?;
        self.prepare_errors()?;
        vm.is_booted.set(true);
        Ok(())
    }
}
