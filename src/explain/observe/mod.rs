//! The only part of `explain` that looks into the VM, apart from the heap dump and the `schedule`. It turns what the
//! runtime tells into `events`, which are plain data, and the views know only those.
//!
//! It may read anything. It runs no Java code and allocates no object, so watching changes nothing.

mod constructors;
mod heap;
mod hearing;
mod input;
mod linking;
mod loading;
mod overrides;
mod reach;
mod records;
mod shapes;
mod steps;
mod threads;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::classfile::Kind;
use crate::explain::events::{self, Change, Event, InitCause, Look, NoInitReason, Population, Sink, Value, What, Work};
use crate::explain::schedule::Seeded;
use crate::heap::{ClassId, Heap, Ref, Slot};
use crate::runtime::method_area::loader;
use crate::runtime::{Class, Field, Loader, LoaderKind, Location, Observer, State, Thread, backtrace};
use constructors::Constructors;
use input::InputBuffers;
use steps::Stepper;
use threads::Interleaving;
use threads::standstill::Standstill;

/// How much of a string is described.
const MAX_STRING_UNITS: usize = 4096;

pub struct Recorder {
    pub sink: Box<dyn Sink>,
    /// Addresses are used again, so each object that an event mentions has a key of its own. These map both ways.
    mentioned: RefCell<FxHashMap<Ref, events::Object>>,
    objects: RefCell<FxHashMap<u64, Ref>>,
    /// Those of them that the latest collection freed.
    dead: RefCell<Vec<events::Object>>,
    next_key: Cell<u64>,
    pub last_ask: RefCell<(Ref, String)>,
    pub stepper: RefCell<Stepper>,
    input: RefCell<InputBuffers>,
    pub has_page: bool,
    classes: RefCell<FxHashMap<ClassId, events::Class>>,
    /// For each thread, by its id, the classes that it is searching for.
    wanted: RefCell<FxHashMap<u32, Vec<loading::Wanted>>>,
    /// How many classes are being initialized, and the ids of the threads that wait for one.
    initializing: Cell<u32>,
    waiting: RefCell<FxHashSet<u32>>,
    /// During a collection: how things stood before, and the classes that it unloads.
    before_collection: RefCell<Option<heap::Before>>,
    farewells: RefCell<Vec<events::Class>>,
    constructors: RefCell<Constructors>,
    /// How often each `instanceof` has been followed.
    type_tests: RefCell<FxHashMap<events::SiteKey, u32>>,
    /// Present with a seed.
    interleaving: Option<Interleaving>,
    standstill: Standstill,
}

impl Recorder {
    pub fn new(sink: Box<dyn Sink>, schedule: Option<Rc<Seeded>>) -> Recorder {
        Recorder {
            has_page: sink.wants_steps(),
            sink,
            mentioned: Default::default(),
            objects: Default::default(),
            dead: Default::default(),
            next_key: Default::default(),
            last_ask: Default::default(),
            stepper: Default::default(),
            input: Default::default(),
            classes: Default::default(),
            wanted: Default::default(),
            initializing: Default::default(),
            waiting: Default::default(),
            before_collection: Default::default(),
            farewells: Default::default(),
            constructors: Default::default(),
            type_tests: Default::default(),
            interleaving: schedule.map(Interleaving::new),
            standstill: Default::default(),
        }
    }

    pub fn forget_unmarked(&self, heap: &Heap) {
        let mentioned = &mut *self.mentioned.borrow_mut();
        self.dead.replace(mentioned.extract_if(|object, _| !heap.is_marked(*object)).map(|(_, it)| it).collect());
        self.objects.borrow_mut().retain(|_, object| heap.is_marked(*object));
        self.stepper.borrow_mut().forget_unmarked(heap);
        self.input.borrow_mut().forget_unmarked(heap);
    }

    /// In the order of their first mention.
    pub fn take_dead(&self) -> Vec<events::Object> {
        let mut dead = self.dead.take();
        dead.sort_by_key(|object| object.key);
        dead
    }

    pub fn mentioned(&self, object: Ref) -> Option<events::Object> {
        self.mentioned.borrow().get(&object).cloned()
    }

    fn new_key(&self) -> u64 {
        self.next_key.replace(self.next_key.get() + 1)
    }
}

/// The recorder, at work on one thread.
pub struct Witness<'a> {
    thread: &'a Thread,
    recorder: &'a Recorder,
}

impl std::ops::Deref for Witness<'_> {
    type Target = Thread;

    fn deref(&self) -> &Thread {
        self.thread
    }
}

impl Witness<'_> {
    pub fn on<'b>(&'b self, thread: &'b Thread) -> Witness<'b> {
        Witness { thread, recorder: self.recorder }
    }

    pub fn is_watching(&self, class: &Class) -> bool {
        self.recorder.is_watching(class)
    }

    pub fn report(&self, what: What) {
        self.recorder.sink.record(Event { thread: self.described(), at: self.cause(), what }, self);
    }

    /// The innermost frame outside the class library, else the innermost.
    pub fn cause(&self) -> Option<events::Site> {
        let mut at = None;
        self.vm.engine.walk(self, &mut |method, pc| {
            let is_library = method.class().is_internal();
            if at.is_none() || !is_library {
                at = Some(Location { method: method.clone(), pc });
            }
            is_library
        });
        at.map(|at| self.describe_site(&at))
    }

    pub fn begin(&self, work: impl FnOnce() -> Work) {
        if self.recorder.sink.wants_work() {
            self.report(What::Begin(work()));
        }
    }

    pub fn end(&self) {
        if self.recorder.sink.wants_work() {
            self.report(What::End);
        }
    }

    /// Inside a class library, a method handle initializes a class as reflection does. The program sees which it called.
    pub fn apparent_cause(&self, cause: InitCause) -> InitCause {
        let mut is_handle = false;
        self.vm.engine.walk(self, &mut |method, _| {
            let class = method.class();
            if class.is_internal() && !class.is_hidden {
                is_handle = class.name.starts_with("java/lang/invoke/");
            }
            class.is_internal()
        });
        if is_handle && cause == InitCause::Reflection { InitCause::MethodHandle } else { cause }
    }

    pub fn report_about(&self, class: &Rc<Class>, what: impl FnOnce(events::Class) -> What) {
        if self.is_watching(class) {
            let observer = self.recorder;
            if observer.has_page && !class.is_internal() {
                observer.stepper.borrow_mut().classes.insert(self.describe(class).key, class.clone());
            }
            self.report(what(self.describe(class)));
        }
    }

    /// Reports a use that did not initialize `class`, unless something else has.
    pub fn report_no_init(&self, class: &Rc<Class>, reason: NoInitReason) {
        if matches!(class.state.get(), State::Loaded | State::Linked) {
            self.report_about(class, |class| What::NoInit { class, reason });
        }
    }

    pub fn described(&self) -> events::Thread {
        let mut name = self.name();
        // A virtual thread has none, unless it was given one.
        if name.is_empty() {
            name = format!("#{}", self.vm.try_unrooted_field::<i64>(self.object(), "tid").unwrap_or(self.key as i64));
        }
        events::Thread { key: self.key, name: name.into() }
    }

    pub fn describe(&self, class: &Class) -> events::Class {
        let describe = || events::ClassInfo {
            key: self.recorder.new_key(),
            name: class.java_name(),
            loader: self.describe_loader(&class.loader),
            is_library: class.is_internal(),
            is_filtered: self.recorder.sink.filters_out(&class.java_name()),
            file: class.file.clone(),
        };
        self.recorder.classes.borrow_mut().entry(class.id).or_insert_with(|| Rc::new(describe())).clone()
    }

    pub fn describe_loader(&self, loader: &Loader) -> events::Loader {
        match loader.kind {
            LoaderKind::Bootstrap => events::Loader::Bootstrap,
            LoaderKind::Platform => events::Loader::Platform,
            LoaderKind::App => events::Loader::App,
            LoaderKind::Privileged | LoaderKind::User => events::Loader::Custom(self.describe_object(loader.object)),
        }
    }

    pub fn describe_object(&self, object: Ref) -> events::Object {
        let observer = self.recorder;
        let new = || {
            let key = observer.new_key();
            observer.objects.borrow_mut().insert(key, object);
            events::Object { key, class: self.vm.class_of(object).java_name().into() }
        };
        observer.mentioned.borrow_mut().entry(object).or_insert_with(new).clone()
    }

    pub fn describe_site(&self, at: &Location) -> events::Site {
        events::Site { class: self.describe(&at.method.class()), method: at.method.index.into(), pc: at.pc.into() }
    }

    pub fn describe_value(&self, kind: Kind, value: Slot) -> Value {
        match kind {
            Kind::Boolean => Value::Boolean(value.get()),
            Kind::Char => Value::Char(value.get()),
            Kind::Long => Value::Integer(value.get()),
            Kind::Float => Value::Float(value.get()),
            Kind::Double => Value::Double(value.get()),
            Kind::Reference => match value.get::<Ref>().non_null() {
                None => Value::Null,
                // A string whose constructor has not run has no text yet.
                Some(object)
                    if self.vm.heap.class_id(object) == self.vm.known().string.id
                        && !self.vm.string_value(object).is_null() =>
                {
                    Value::String(self.vm.first_units(object, MAX_STRING_UNITS))
                }
                Some(object) => Value::Object(self.describe_object(object)),
            },
            _ => Value::Integer(value.get::<i32>().into()),
        }
    }

    pub fn describe_statics(&self, class: &Rc<Class>) -> Vec<(String, Value)> {
        let value =
            |it: &Field| self.describe_value(it.kind(), self.vm.read(class.prepared_mirror(), it.offset(), it.kind()));
        class.fields().filter(|it| it.access().is_static()).map(|it| (it.name().into(), value(&it))).collect()
    }

    pub fn describe_exception(&self, exception: Ref) -> events::Exception {
        let vm = self.vm;
        let helpful = || crate::natives::null_pointer_exception::helpful_message(vm, exception);
        events::Exception {
            class: vm.class_of(exception).java_name(),
            message: vm.try_text(vm.unrooted_field(exception, "detailMessage")).or_else(helpful),
            frames: backtrace::recorded_frames(vm, exception).iter().map(|frame| self.describe_site(frame)).collect(),
        }
    }
}

impl events::Inspector for Witness<'_> {
    fn changes(&self, look: Look, changes: &mut Vec<Change>) {
        self.recorder.stepper.borrow_mut().look(self, look, changes);
    }

    fn read_ahead(&self) -> Option<events::ReadAhead> {
        self.recorder.input.borrow_mut().read_ahead(self)
    }

    fn parent(&self, loader: &events::Loader) -> Option<events::Loader> {
        let events::Loader::Custom(loader) = loader else { return None };
        let object = *self.recorder.objects.borrow().get(&loader.key)?;
        Some(self.describe_loader(&loader::of(self.vm, self.vm.unrooted_field(object, "parent"))))
    }

    fn release(&self) -> u16 {
        self.vm.library.release()
    }

    fn class_path(&self, loader: &events::Loader, known: usize) -> Vec<String> {
        let (kind, object) = match loader {
            events::Loader::Bootstrap => (LoaderKind::Bootstrap, Some(Ref::NULL)),
            events::Loader::Platform => (LoaderKind::Platform, Some(Ref::NULL)),
            events::Loader::App => (LoaderKind::App, Some(Ref::NULL)),
            events::Loader::Custom(it) => (LoaderKind::User, self.recorder.objects.borrow().get(&it.key).copied()),
        };
        object.map(|object| self.class_path_of(kind, object, known)).unwrap_or_default()
    }

    fn stack(&self, start: Option<&events::Site>) -> Vec<events::Site> {
        let mut sites: Vec<_> =
            backtrace::frames(self, usize::MAX).iter().map(|frame| self.describe_site(frame)).collect();
        let first = start.and_then(|start| sites.iter().position(|site| site.key() == start.key()));
        sites.split_off(first.unwrap_or(0))
    }

    fn waits(&self) -> Vec<events::Waiting> {
        self.all_waits()
    }

    fn turns(&self) -> Vec<events::Turn> {
        self.recorder.interleaving.as_ref().map(Interleaving::turns).unwrap_or_default()
    }

    fn classes(&self) -> Vec<events::Class> {
        self.vm.classes.all().iter().filter(|class| class.file.is_some()).map(|class| self.describe(class)).collect()
    }

    fn populations(&self, name: &str) -> Vec<Population> {
        self.populations_named(name)
    }

    fn census(&self) -> Vec<Population> {
        self.largest_populations()
    }
}
