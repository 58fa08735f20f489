//! What the threads do to each other. With a seed, each of their `actions` passes through here: it waits for its turn in
//! the `schedule` if its object is in `sharing`, and then takes its place in the happens-before `order`.

mod actions;
mod order;
mod sharing;
pub mod standstill;
mod waits;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Witness;
use crate::explain::events::{self, Race, Subject, Turn, What};
use crate::explain::loops::Loop;
use crate::explain::schedule::{Action, Effect, Origin, Seeded, Variable};
use crate::heap::{ClassId, Ref};
use crate::runtime::threads::{monitor, scheduler};
use crate::runtime::{Change, Class, Event, Field, Location, Method, State, Thread, Vm};
use order::Order;
use sharing::Sharing;

/// So many of the last actions are kept, to tell how a failure came about.
const HISTORY: usize = 4096;
/// A loop that waits is looked for in so many of the program's frames.
const CALLERS: usize = 3;

pub struct Interleaving {
    seeded: Rc<Seeded>,
    /// The key of the program's first thread after the main one. Until it starts, nothing can interleave.
    first_key: Cell<Option<u64>>,
    /// The first run of a `getstatic` or `putstatic` is about to tell of an access that has had its turn.
    is_static_announced: Cell<bool>,
    sharing: RefCell<Sharing>,
    order: RefCell<Order>,
    /// The program's classes whose initialization has ended since then.
    initialized: RefCell<FxHashSet<ClassId>>,
    /// By key. A thread may have ended by the time that its access turns out to race.
    names: RefCell<FxHashMap<u64, Rc<str>>>,
    /// The pairs of instructions whose race has been reported.
    reported: RefCell<FxHashSet<[events::SiteKey; 2]>>,
    history: RefCell<VecDeque<Past>>,
    /// What `is_loop_counted` has found, by the method's address and the position.
    loops: RefCell<FxHashMap<(usize, u16), Option<bool>>>,
}

struct Past {
    thread: u64,
    at: events::Site,
    action: Action,
}

impl Interleaving {
    pub fn new(seeded: Rc<Seeded>) -> Interleaving {
        Interleaving {
            seeded,
            first_key: Cell::new(None),
            is_static_announced: Cell::new(false),
            sharing: RefCell::default(),
            order: RefCell::default(),
            initialized: RefCell::default(),
            names: RefCell::default(),
            reported: RefCell::default(),
            history: RefCell::default(),
            loops: RefCell::default(),
        }
    }

    fn has_begun(&self) -> bool {
        self.first_key.get().is_some()
    }

    /// This comes before any view hears of the event, since other threads may run meanwhile.
    pub fn hear(&self, thread: &Witness, event: &Event) {
        match *event {
            Event::Started(child) if thread.vm.is_booted.get() => self.start(thread, child),
            _ if !self.has_begun() => {}
            // If the monitor is taken, the thread will wait and then try again.
            Event::Entering(object) if monitor::owner(thread.vm, object) == 0 => self.enter(thread, object),
            Event::Entering(object) => self.see_last_exit(thread, object),
            Event::Exiting(object) => self.exit(thread, object),
            Event::Interrupted => {
                let status = thread.variable(thread.object(), "interrupted");
                self.order.borrow_mut().acquire(thread, status);
            }
            Event::Ends => {
                for variable in thread.liveness(thread.object()) {
                    self.order.borrow_mut().release(thread, variable);
                }
            }
            Event::InitializationWanted(class, _) => self.want(thread, class),
            Event::Changed(class, Change::Initialized | Change::Failed(_)) if !class.is_internal() => {
                self.initialized.borrow_mut().insert(class.id);
                let mut order = self.order.borrow_mut();
                order.release(thread, state_of(class));
                order.release(thread, Variable::INITIALIZERS);
            }
            Event::StaticRead(field) => self.use_static(thread, field, None),
            Event::StaticWrite(field, value) => self.use_static(thread, field, Some(value)),
            // Shutdown hooks and finalizers come after what the other threads have done (JLS 17.4.5).
            Event::Attached => self.order.borrow_mut().forget(),
            Event::Marked { unloaded } => {
                if !unloaded.is_empty() {
                    self.loops.borrow_mut().clear();
                }
                self.order.borrow_mut().forget();
                self.sharing.borrow_mut().forget_unmarked(&thread.vm.heap);
            }
            _ => {}
        }
    }

    fn start(&self, thread: &Witness, child: &Thread) {
        let vm = thread.vm;
        if !self.has_begun() {
            self.first_key.set(Some(child.key));
            self.sharing.borrow_mut().start(vm);
            vm.wants_announcements.set(true);
        }
        self.sharing.borrow_mut().share(vm, child.object());
        self.order.borrow_mut().pass_on(thread, child);
        self.seeded.note_start(thread);
    }

    fn enter(&self, thread: &Witness, object: Ref) {
        if object.is_null() || monitor::owner(thread.vm, object) == thread.id {
            return;
        }
        let action = Action::synchronizing(Effect::Update, Variable::monitor_of(object));
        // Any thread can reach a string, if it is a literal.
        let is_string = thread.vm.heap.class_id(object) == thread.vm.known().string.id;
        if is_string || self.sharing.borrow().is_shared(thread.vm, object) {
            self.await_turn(thread, action);
        }
        self.see_last_exit(thread, object);
    }

    fn see_last_exit(&self, thread: &Witness, object: Ref) {
        self.order.borrow_mut().acquire(thread, Variable::monitor_of(object));
    }

    /// A switch just before this would show nothing that one just after does not.
    fn exit(&self, thread: &Witness, object: Ref) {
        self.order.borrow_mut().release(thread, Variable::monitor_of(object));
    }

    /// JLS 12.4.2 has a lock for each class, which orders its initializer before every later use.
    fn want(&self, thread: &Witness, class: &Class) {
        if class.is_internal() {
            return;
        }
        if !class.is_initialized() && class.state.get() != State::Initializing(thread.id) {
            self.await_turn(thread, Action::synchronizing(Effect::Update, state_of(class)));
        }
        self.use_class(thread, class);
    }

    /// Returns whether using the class orders anything.
    fn use_class(&self, thread: &Witness, class: &Class) -> bool {
        let orders = self.initialized.borrow().contains(&class.id);
        if orders {
            self.order.borrow_mut().acquire(thread, state_of(class));
        }
        orders || !class.is_initialized()
    }

    fn act(&self, thread: &Witness, action: Action) {
        if self.sharing.borrow().is_shared(thread.vm, action.variable.object) {
            self.await_turn(thread, action);
        }
        if action.synchronizes {
            self.order.borrow_mut().synchronize(thread, action);
        }
    }

    fn await_turn(&self, thread: &Witness, action: Action) {
        // The threads that the library has started for itself.
        let is_auxiliary = thread.key != 0 && Some(thread.key) < self.first_key.get();
        if is_auxiliary || scheduler::is_unmetered(thread) {
            return;
        }
        let (at, origin) = self.origin(thread).unzip();
        self.seeded.await_turn(thread, action, origin);
        if let Some(at) = at.filter(|_| thread.recorder.sink.is_explored()) {
            self.remember_name(thread);
            let mut history = self.history.borrow_mut();
            if history.len() == HISTORY {
                history.pop_front();
            }
            history.push_back(Past { thread: thread.key, at: thread.describe_site(&at), action });
        }
    }

    /// The innermost frame outside the class library.
    fn origin(&self, thread: &Thread) -> Option<(Location, Origin)> {
        let mut found = None;
        let mut is_in_library = false;
        let mut is_counted = None;
        let mut frames = 0;
        thread.vm.engine.walk(thread, &mut |method, pc| {
            if method.class().is_internal() {
                is_in_library |= found.is_none();
                return true;
            }
            found.get_or_insert_with(|| Location { method: method.clone(), pc });
            is_counted = self.is_loop_counted(method, pc);
            frames += 1;
            is_counted.is_none() && frames < CALLERS
        });
        let at = found?;
        let method = Rc::as_ptr(&at.method).addr();
        let origin = Origin { method, pc: at.pc, is_in_library, is_in_open_loop: is_counted == Some(false) };
        Some((at, origin))
    }

    /// None if there is no loop around this instruction.
    fn is_loop_counted(&self, method: &Rc<Method>, pc: u16) -> Option<bool> {
        let look = || Some(Loop::around(&method.file, method.code.as_ref()?, pc.into())?.is_counted());
        *self.loops.borrow_mut().entry((Rc::as_ptr(method).addr(), pc)).or_insert_with(look)
    }

    fn store(&self, vm: &Vm, holder: Ref, value: Ref) {
        let mut sharing = self.sharing.borrow_mut();
        if sharing.is_shared(vm, holder) {
            sharing.share(vm, value);
        }
    }

    /// Reports a data race, if this is a plain access by the program's code that makes one.
    fn check(&self, thread: &Witness, action: Action, at: Location, subject: impl FnOnce() -> Subject) {
        if action.synchronizes || !thread.recorder.sink.wants_races() || at.method.class().is_internal() {
            return;
        }
        self.remember_name(thread);
        let Some(accesses) = self.order.borrow_mut().access(thread, action, at) else { return };
        let accesses = accesses.map(|it| events::Access {
            thread: self.described(it.thread),
            at: thread.describe_site(&it.at),
            is_write: it.is_write,
            count: it.count,
        });
        if self.reported.borrow_mut().insert(accesses.each_ref().map(|it| it.at.key())) {
            thread.report(What::DataRace(Box::new(Race { subject: subject(), accesses })));
        }
    }

    fn remember_name(&self, thread: &Witness) {
        self.names.borrow_mut().entry(thread.key).or_insert_with(|| thread.described().name);
    }

    fn described(&self, key: u64) -> events::Thread {
        events::Thread { key, name: self.names.borrow()[&key].clone() }
    }

    /// The last turns, with only those actions whose order mattered: each conflicts with one of another thread's.
    pub fn turns(&self) -> Vec<Turn> {
        let history = self.history.borrow();
        let mut users = FxHashMap::<Variable, FxHashSet<u64>>::default();
        let mut changed = FxHashSet::default();
        for past in history.iter() {
            users.entry(past.action.variable).or_default().insert(past.thread);
            changed.extend((past.action.effect != Effect::Read).then_some(past.action.variable));
        }
        let is_contested = |variable| changed.contains(&variable) && users[&variable].len() > 1;
        let mut turns: Vec<Turn> = Vec::new();
        for past in history.iter().filter(|past| is_contested(past.action.variable)) {
            match turns.last_mut().filter(|turn| turn.thread.key == past.thread) {
                Some(turn) => turn.sites.push(past.at.clone()),
                None => turns.push(Turn { thread: self.described(past.thread), sites: vec![past.at.clone()] }),
            }
        }
        turns
    }
}

fn state_of(class: &Class) -> Variable {
    Variable::state_of(class.prepared_mirror())
}

impl Witness<'_> {
    /// The variables by which others see that the thread of this `Thread` has ended.
    fn liveness(&self, object: Ref) -> [Variable; 2] {
        [self.variable(object, "eetop"), self.variable(self.vm.thread_fields(object), "threadStatus")]
    }

    fn variable(&self, object: Ref, field: &str) -> Variable {
        Variable { object, offset: self.vm.class_of(object).offset_of(field).into() }
    }

    fn field_subject(&self, field: &Field) -> Subject {
        Subject::Field { class: self.describe(&field.class), name: field.name().into() }
    }
}
