//! Reports what happens as `events`, if anyone watches. Describing things runs no Java code and allocates no object,
//! so watching changes nothing. `observe_loading` and `observe_heap` go on from here.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Class, FrameValues, Loader, LoaderKind, Location, State, Thread, Vm};
use crate::classfile::Kind;
use crate::events::{self, Event, HeapObject, InitCause, NoInitReason, Population, Sink, Value, What, Work};
use crate::heap::{Heap, Ref, Slot};

/// How much of a string is described.
const MAX_STRING_UNITS: usize = 4096;

pub(super) struct Observer {
    pub sink: Box<dyn Sink>,
    /// Addresses are used again, so each object that an event mentions has a key of its own. These map both ways.
    mentioned: RefCell<FxHashMap<Ref, events::Object>>,
    objects: RefCell<FxHashMap<u64, Ref>>,
    /// Those of them that the latest collection freed.
    dead: RefCell<Vec<events::Object>>,
    next_key: Cell<u64>,
    pub last_ask: RefCell<(Ref, String)>,
}

impl Observer {
    pub fn new(sink: Box<dyn Sink>) -> Observer {
        let (mentioned, objects, dead, next_key, last_ask) = Default::default();
        Observer { sink, mentioned, objects, dead, next_key, last_ask }
    }

    pub fn forget_unmarked(&self, heap: &Heap) {
        let mentioned = &mut *self.mentioned.borrow_mut();
        self.dead.replace(mentioned.extract_if(|object, _| !heap.is_marked(*object)).map(|(_, it)| it).collect());
        self.objects.borrow_mut().retain(|_, object| heap.is_marked(*object));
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

impl Vm {
    pub fn is_stepping(&self) -> bool {
        self.observer.as_ref().is_some_and(|observer| observer.sink.wants_steps())
    }

    /// Whether the page follows the instructions of this class.
    pub fn steps_through(&self, class: &Class) -> bool {
        let is_filtered = |observer: &Observer| observer.sink.filters_out(&class.java_name());
        self.is_stepping() && !class.is_backstage() && !self.observer.as_ref().is_some_and(is_filtered)
    }
}

/// Work lasts as long as this. It is empty unless someone wants to know.
pub struct Working<'a>(Option<&'a Thread>);

impl Drop for Working<'_> {
    fn drop(&mut self) {
        if let Some(thread) = self.0 {
            thread.report(What::End);
        }
    }
}

impl Thread {
    pub(super) fn observer(&self) -> &Observer {
        self.vm.observer.as_ref().expect("things are described only for an observer")
    }

    pub fn is_watching(&self, class: &Class) -> bool {
        self.vm.observer.as_ref().is_some_and(|observer| observer.sink.wants_class(&class.name, class.is_backstage()))
    }

    /// Reports an event that is cheap to make.
    pub fn report(&self, what: What) {
        let Some(observer) = &self.vm.observer else { return };
        observer.sink.record(Event { thread: self.described(), at: self.cause(), what }, self);
    }

    /// The innermost frame outside the class library, else the innermost.
    pub(super) fn cause(&self) -> Option<events::Site> {
        let mut at = None;
        self.vm.engine.walk(self, &mut |method, pc| {
            let is_library = method.class().is_backstage();
            if at.is_none() || !is_library {
                at = Some(Location { method: method.clone(), pc });
            }
            is_library
        });
        at.map(|at| self.describe_site(&at))
    }

    /// Reports that some work begins, and that it ends when the result is dropped.
    pub fn begin(&self, work: impl FnOnce() -> Work) -> Working<'_> {
        if !self.vm.observer.as_ref().is_some_and(|observer| observer.sink.wants_work()) {
            return Working(None);
        }
        self.report(What::Begin(work()));
        Working(Some(self))
    }

    /// Inside a class library, a method handle initializes a class as reflection does. The program sees which it called.
    pub(super) fn apparent_cause(&self, cause: InitCause) -> InitCause {
        let mut is_handle = false;
        self.vm.engine.walk(self, &mut |method, _| {
            let class = method.class();
            if class.is_backstage() && !class.is_hidden {
                is_handle = class.name.starts_with("java/lang/invoke/");
            }
            class.is_backstage()
        });
        if is_handle && cause == InitCause::Reflection { InitCause::MethodHandle } else { cause }
    }

    /// Reports an event that is made only if someone watches.
    pub fn report_with(&self, what: impl FnOnce() -> What) {
        if self.vm.observer.is_some() {
            self.report(what());
        }
    }

    pub(super) fn report_about(&self, class: &Rc<Class>, what: impl FnOnce(events::Class) -> What) {
        if self.is_watching(class) {
            self.report(what(self.describe(class)));
        }
    }

    /// Reports a use that did not initialize `class`, unless something else has.
    pub fn report_no_init(&self, class: &Rc<Class>, reason: NoInitReason) {
        if matches!(class.state.get(), State::Loaded | State::Linked) {
            self.report_about(class, |class| What::NoInit { class, reason });
        }
    }

    pub(super) fn report_same_name(&self, one: &Class, other: &Class) {
        self.report_with(|| What::SameName {
            name: one.java_name(),
            loaders: [one, other].map(|it| self.describe_loader(&it.loader)),
        });
    }

    pub(super) fn described(&self) -> events::Thread {
        events::Thread { key: self.key, name: self.name().into() }
    }

    pub(super) fn describe(&self, class: &Class) -> events::Class {
        let describe = || events::ClassInfo {
            key: self.observer().new_key(),
            name: class.java_name(),
            loader: self.describe_loader(&class.loader),
            is_library: class.is_backstage(),
            is_filtered: self.observer().sink.filters_out(&class.java_name()),
            file: class.file.clone(),
        };
        class.lazy.described.get_or_init(|| Rc::new(describe())).clone()
    }

    pub(super) fn describe_loader(&self, loader: &Loader) -> events::Loader {
        match loader.kind {
            LoaderKind::Bootstrap => events::Loader::Bootstrap,
            LoaderKind::Platform => events::Loader::Platform,
            LoaderKind::App => events::Loader::App,
            LoaderKind::Privileged | LoaderKind::User => events::Loader::Custom(self.describe_object(loader.object)),
        }
    }

    fn describe_object(&self, object: Ref) -> events::Object {
        let observer = self.observer();
        let new = || {
            let key = observer.new_key();
            observer.objects.borrow_mut().insert(key, object);
            events::Object { key, class: self.vm.class_of(object).java_name().into() }
        };
        observer.mentioned.borrow_mut().entry(object).or_insert_with(new).clone()
    }

    pub(super) fn describe_site(&self, at: &Location) -> events::Site {
        events::Site { class: self.describe(&at.method.class()), method: at.method.index.into(), pc: at.pc.into() }
    }

    pub(super) fn describe_value(&self, kind: Kind, value: Slot) -> Value {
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
                        && !self.vm.string_parts(object).0.is_null() =>
                {
                    Value::String(self.vm.first_units(object, MAX_STRING_UNITS))
                }
                Some(object) => Value::Object(self.describe_object(object)),
            },
            _ => Value::Integer(value.get::<i32>().into()),
        }
    }

    fn describe_fields(&self, class: &Rc<Class>, holder: Ref, are_static: bool) -> Vec<(String, Value)> {
        let fields = class.fields().filter(|field| field.access().is_static() == are_static);
        fields
            .map(|it| (it.name().into(), self.describe_value(it.kind(), self.vm.load(holder, it.offset(), it.kind()))))
            .collect()
    }

    pub(super) fn describe_statics(&self, class: &Rc<Class>) -> Vec<(String, Value)> {
        if class.state.get() == State::Loaded {
            Vec::new()
        } else {
            self.describe_fields(class, class.prepared_mirror(), true)
        }
    }

    pub(super) fn describe_exception(&self, exception: Ref) -> events::Exception {
        let vm = self.vm;
        let helpful = || vm.try_unrooted_field(exception, "extendedMessage").and_then(|message| vm.try_text(message));
        events::Exception {
            class: vm.class_of(exception).java_name(),
            message: vm.try_text(vm.unrooted_field(exception, "detailMessage")).or_else(helpful),
            frames: vm.recorded_frames(exception).iter().map(|frame| self.describe_site(frame)).collect(),
        }
    }

    fn describe_frame(&self, frame: FrameValues) -> events::FrameState {
        let mut locals = vec![None; frame.locals.last().map_or(0, |&(local, ..)| usize::from(local) + 1)];
        for (local, kind, value) in frame.locals {
            locals[usize::from(local)] = Some(self.describe_value(kind, value));
        }
        let operands =
            frame.stack.into_iter().map(|(kind, value)| self.describe_value(kind.computational(), value)).collect();
        events::FrameState {
            site: self.describe_site(&Location { method: frame.method, pc: frame.pc }),
            locals,
            operands,
        }
    }
}

impl events::Machine for Thread {
    fn snapshot(&self, frame_limit: usize) -> events::Snapshot {
        let vm = self.vm;
        let thread_state = |thread: &Rc<Thread>| {
            let (frames, omitted) = vm.engine.stepped_frames(thread, frame_limit);
            let frames: Vec<_> = frames.into_iter().map(|it| self.describe_frame(it)).collect();
            (!frames.is_empty()).then(|| events::ThreadState { thread: thread.described(), frames, omitted })
        };
        let statics = |class: &Rc<Class>| events::Statics {
            class: self.describe(class),
            mirror: class.prepared_mirror().non_null().map(|mirror| self.describe_object(mirror)),
            fields: self.describe_statics(class),
        };
        let classes = vm.classes.by_id.borrow();
        events::Snapshot {
            threads: vm.scheduler.threads().iter().filter_map(thread_state).collect(),
            classes: classes
                .iter()
                .flatten()
                .filter(|class| !class.is_backstage() && !class.is_array() && !self.describe(class).is_filtered)
                .map(statics)
                .collect(),
        }
    }

    fn parent(&self, loader: &events::Loader) -> Option<events::Loader> {
        let events::Loader::Custom(loader) = loader else { return None };
        let object = *self.observer().objects.borrow().get(&loader.key)?;
        Some(self.describe_loader(&self.vm.loader(self.vm.unrooted_field(object, "parent"))))
    }

    fn release(&self) -> u16 {
        self.vm.library.release()
    }

    fn class_path(&self, loader: &events::Loader, known: usize) -> Vec<String> {
        let (kind, object) = match loader {
            events::Loader::Bootstrap => (LoaderKind::Bootstrap, Some(Ref::NULL)),
            events::Loader::Platform => (LoaderKind::Platform, Some(Ref::NULL)),
            events::Loader::App => (LoaderKind::App, Some(Ref::NULL)),
            events::Loader::Custom(it) => (LoaderKind::User, self.observer().objects.borrow().get(&it.key).copied()),
        };
        object.map(|object| self.class_path_of(kind, object, known)).unwrap_or_default()
    }

    fn stack(&self, start: Option<&events::Site>) -> Vec<events::Site> {
        let mut sites: Vec<_> = self.frames(usize::MAX).iter().map(|frame| self.describe_site(frame)).collect();
        let first = start.and_then(|start| sites.iter().position(|site| site.key() == start.key()));
        sites.split_off(first.unwrap_or(0))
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

    fn object(&self, object: &events::Object, limit: usize) -> Option<HeapObject> {
        let (vm, object) = (self.vm, *self.observer().objects.borrow().get(&object.key)?);
        let class = vm.class_of(object);
        Some(if let Some(mirrored) = vm.try_mirrored(object) {
            HeapObject::Mirror { name: mirrored.java_name() }
        } else if let Some(component) = &class.component {
            let element = |index| {
                let (holder, offset) = Vm::element_place(object, index, component.kind);
                self.describe_value(component.kind, vm.load(holder, offset, component.kind))
            };
            let length = vm.heap.length(object);
            HeapObject::Array { length, elements: (0..length.min(limit)).map(element).collect() }
        } else {
            // Of a user's object, only what the user declared, and an enum constant's name.
            let classes: Vec<_> = class
                .ancestors()
                .filter(|it| class.is_backstage() || !it.is_backstage() || &*it.name == "java/lang/Enum")
                .collect();
            let fields = classes.into_iter().rev().flat_map(|class| self.describe_fields(class, object, false));
            HeapObject::Instance { is_library: class.is_backstage(), fields: fields.take(limit).collect() }
        })
    }
}
