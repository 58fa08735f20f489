//! The virtual machine: what all threads share.

use std::cell::{Cell, OnceCell, RefCell};
use std::io;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::heap::{Heap, Pause, Ref};
use crate::runtime::{
    Class, ClassBytes, ClassTable, Constraints, Engine, Finalizers, InlineCache, Interned, Known, Library, Loader,
    Method, Mode, Module, Monitors, Natives, Observer, OpenFiles, Options, Scheduler,
};

type FindClass = Box<dyn Fn(&str) -> Option<ClassBytes>>;

/// Totals for programs that ask, through `java.lang.management`.
#[derive(Default)]
pub struct Counters {
    pub young_pauses: Pauses,
    pub full_pauses: Pauses,
    pub unloaded_classes: Cell<u64>,
    pub compilations: Cell<u64>,
    pub metaspace_bytes: Cell<usize>,
    pub started_threads: Cell<u64>,
    pub peak_threads: Cell<u64>,
}

/// The collections of one kind.
#[derive(Default)]
pub struct Pauses {
    pub count: Cell<u64>,
    pub time: Cell<std::time::Duration>,
}

impl Counters {
    pub fn pauses(&self, kind: Pause) -> &Pauses {
        match kind {
            Pause::Young => &self.young_pauses,
            Pause::Full => &self.full_pauses,
        }
    }
}

pub struct Vm {
    pub heap: Heap,
    pub options: Options,
    pub library: Box<dyn Library>,
    pub engine: Box<dyn Engine>,
    pub natives: Box<dyn Natives>,
    /// Finds a class on `-Xbootclasspath/a:`.
    pub appended: FindClass,
    properties: OnceCell<IndexMap<String, String>>,

    // The method area (JVMS 2.5.4).
    pub classes: ClassTable,
    pub inline_cache: InlineCache,
    pub boot_loader: Rc<Loader>,
    /// The other loaders, by their `ClassLoader` objects.
    pub loaders: RefCell<IndexMap<Ref, Rc<Loader>, FxBuildHasher>>,
    pub constraints: Constraints,
    /// The module of library classes whose package is in no module that the library has defined.
    pub base_module: Rc<Module>,
    pub known: OnceCell<Known>,
    pub interned: Interned,

    /// The library is up, and can run a program.
    pub is_booted: Cell<bool>,
    pub scheduler: Scheduler,
    pub counters: Counters,
    pub finalizers: Finalizers,
    pub open_files: OpenFiles,
    pub monitors: Monitors,
    pub observer: Option<Box<dyn Observer>>,
    /// Until the observer sets this, the loop passes over `Op::Announce`.
    pub wants_announcements: Cell<bool>,
    /// Objects that the VM holds on to, by name.
    pub globals: RefCell<IndexMap<&'static str, Ref>>,
}

impl Vm {
    /// A VM lives as long as the process, which is what lets suspended threads share it.
    pub fn new(
        options: Options,
        library: Box<dyn Library>,
        engine: Box<dyn Engine>,
        natives: Box<dyn Natives>,
        appended: FindClass,
        observer: Option<Box<dyn Observer>>,
    ) -> io::Result<&'static Vm> {
        Ok(Box::leak(Box::new(Vm {
            heap: Heap::new(options.max_heap_bytes, options.flags.young_bytes, options.address_space, options.stress)?,
            scheduler: Scheduler::new(options.schedule.clone(), options.flags.fuel)?,
            options,
            library,
            engine,
            natives,
            appended,
            properties: OnceCell::new(),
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
            observer,
            wants_announcements: Cell::new(false),
            globals: RefCell::default(),
        })))
    }

    #[inline]
    pub fn known(&self) -> &Known {
        self.known.get().expect("the first classes are loaded before anything else happens")
    }

    /// Whether some view wants to hear of events.
    pub fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    /// Whether the page follows the instructions of this class.
    pub fn steps_through(&self, class: &Class) -> bool {
        self.observer.as_ref().is_some_and(|observer| observer.steps_through(class))
    }

    /// Whether the observer wants to hear beforehand what this method does to fields and monitors.
    pub fn announces(&self, method: &Method) -> bool {
        self.observer.as_ref().is_some_and(|observer| observer.follows(self, method))
    }

    /// All system properties. Some take a while to find out, so this waits until the library asks.
    pub fn properties(&self) -> &IndexMap<String, String> {
        self.properties.get_or_init(|| self.find_properties())
    }

    fn find_properties(&self) -> IndexMap<String, String> {
        let mode = self.options.flags.mode();
        let mut properties = self.library.properties();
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
