//! Ends a run that can never go on, where HotSpot would hang: threads wait for each other in a cycle, every non-daemon
//! thread is in it or behind it, and no other thread will ever wake to do something about it.

use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;
use std::time::Duration;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::{monitor, scheduler};
use crate::heap::Ref;
use crate::runtime::{Event, ExitCause, State, Thread, Vm, Wait, backtrace};

pub const DEADLOCK_STATUS: i32 = 99;
/// An idle thread that wakes sooner than this is waited for. So the thousands of a pool are not all looked at as each ends.
const SOON: Duration = Duration::from_millis(200);

/// The one thread that can end this one's wait, if there is such a thread, and what the wait is for.
pub fn obstacle(vm: &Vm, thread: &Thread) -> Option<(Rc<Thread>, String)> {
    let is_a = |object, name: &str| vm.class_of(object).ancestors().any(|class| &*class.name == name);
    match thread.waits_for.get().filter(|_| thread.timer.get().is_none())? {
        Wait::Monitor(object) => {
            let what = vm
                .try_mirrored(object)
                .map_or_else(|| format!("a {}", vm.class_of(object).java_name()), |it| it.java_name() + ".class");
            Some((
                vm.scheduler.try_thread(monitor::owner(vm, object))?,
                format!("waits to lock {what}, which is held by"),
            ))
        }
        Wait::Initialization(id) => {
            let class = vm.classes.get(id);
            let State::Initializing(owner) = class.state.get() else { return None };
            Some((
                vm.scheduler.thread(owner),
                format!("waits for class {}, which is being initialized by", class.java_name()),
            ))
        }
        Wait::Notification(object) if is_a(object, "java/lang/Thread") => {
            let is_joining = backtrace::frames(thread, 4).iter().any(|frame| frame.method.name() == "join");
            // A thread that joins itself means to wait for ever.
            Some((
                scheduler::thread_of(vm, object).filter(|other| is_joining && other.id != thread.id)?,
                "waits to join".into(),
            ))
        }
        Wait::Park => {
            let lock = vm.unrooted_field::<Ref>(thread.object(), "parkBlocker").non_null()?;
            let is_owned = is_a(lock, "java/util/concurrent/locks/AbstractOwnableSynchronizer");
            let owner = is_owned.then(|| vm.unrooted_field::<Ref>(lock, "exclusiveOwnerThread"))?.non_null()?;
            let name = vm.class_of(lock).java_name();
            Some((
                scheduler::thread_of(vm, owner)?,
                format!("waits for a {}, which is held by", name.split('$').next()?),
            ))
        }
        _ => None,
    }
}

/// The owner of the monitor or lock that a thread waits to take.
pub fn lock_owner(vm: &Vm, thread: &Thread) -> Option<Rc<Thread>> {
    let wants_lock = matches!(thread.waits_for.get(), Some(Wait::Monitor(_) | Wait::Park));
    obstacle(vm, thread).filter(|_| wants_lock).map(|(owner, _)| owner)
}

/// The groups of threads that wait for each other, by the edges that `next` gives, whether or not others can go on.
pub fn cycles(vm: &Vm, next: impl Fn(&Thread) -> Option<Rc<Thread>>) -> Vec<Vec<Rc<Thread>>> {
    // For each thread that was met, the thread from which the search had started.
    let mut met_from = FxHashMap::default();
    let mut cycles = Vec::new();
    for start in vm.scheduler.threads() {
        let mut path: Vec<Rc<Thread>> = Vec::new();
        for thread in std::iter::successors(Some(start.clone()), |thread| next(thread)) {
            if let Some(&from) = met_from.get(&thread.id) {
                let entry = path.iter().position(|it| it.id == thread.id).filter(|_| from == start.id);
                cycles.extend(entry.map(|entry| path.split_off(entry)));
                break;
            }
            met_from.insert(thread.id, start.id);
            path.push(thread);
        }
    }
    cycles
}

/// An initializer that waits for a task cannot say which thread it waits for. If nothing can run, it is one that waits
/// for the class.
fn task_of_initializer(vm: &Vm, initializer: &Thread) -> Option<(Rc<Thread>, String)> {
    let waits_for_it = |other: &Rc<Thread>| match other.waits_for.get() {
        Some(Wait::Initialization(id)) => vm.classes.get(id).state.get() == State::Initializing(initializer.id),
        _ => false,
    };
    let tasks = vm.scheduler.listeners().into_iter().filter(waits_for_it);
    let task = tasks.min_by_key(|task| !task.is_daemon.get())?;
    Some((task, "is in an initializer, and waits there for the work of".into()))
}

/// Whether a thread of the library waits for work. If it wakes by itself, that is only to find none, or to end.
pub fn is_idle(thread: &Thread) -> bool {
    let frames = backtrace::frames(thread, 24);
    let is_at = |class: &str, method: &str| {
        frames.iter().any(|frame| frame.method.file.name().ends_with(class) && frame.method.name() == method)
    };
    let is_cleaner = is_at("/CleanerImpl", "run") && is_at("/ReferenceQueue", "remove");
    let is_worker = is_at("/ThreadPoolExecutor", "getTask") || is_at("/ForkJoinPool", "awaitWork");
    let is_scheduled = is_at("$DelayedWorkQueue", "take") || is_at("$DelayedWorkQueue", "poll");
    // Its end matters if it then returns to the program's code, or if a thread has joined it.
    let has_sequel = || {
        frames.iter().any(|frame| !frame.method.class().is_trusted())
            || monitor::has_waiters(thread.vm, thread.object())
    };
    (is_cleaner || is_worker) && (thread.timer.get().is_none() || !is_scheduled && !has_sequel())
}

/// Whether only another thread can give this one anything to do.
pub fn waits_for_others(thread: &Thread) -> bool {
    match thread.waits_for.get() {
        None | Some(Wait::Sleep | Wait::Outside | Wait::Descriptor(_)) => false,
        Some(_) => thread.timer.get().is_none() || is_idle(thread),
    }
}

/// Whether nothing will happen any more, given that no thread can run now.
pub fn is_at_rest(vm: &Vm) -> bool {
    let scheduler = &vm.scheduler;
    scheduler.descriptors.watch().is_none()
        && !scheduler.signals.is_pending()
        && scheduler.sleepers().all(|(deadline, thread)| deadline >= scheduler.now() + SOON && is_idle(&thread))
}

/// No thread can run. If the run is deadlocked, says so on standard error and returns true.
pub fn report_deadlock(vm: &Vm) -> bool {
    if !is_at_rest(vm) {
        return false;
    }
    let obstacle = |vm, thread: &Thread| obstacle(vm, thread).or_else(|| task_of_initializer(vm, thread));
    // A thread is stuck if following its obstacles leads to a thread that was met before.
    let stuck = RefCell::new(IndexSet::new());
    let is_stuck = |start: &Rc<Thread>| {
        let known = stuck.borrow().len();
        let mut thread = start.clone();
        while stuck.borrow_mut().insert(thread.id) {
            let Some((next, _)) = obstacle(vm, &thread) else {
                stuck.borrow_mut().truncate(known);
                return false;
            };
            thread = next;
        }
        true
    };
    // Whoever waits for a class that will never be ready keeps some other thread waiting too.
    let mut listeners = vm.scheduler.listeners().into_iter();
    let lacks_class = listeners.any(|it| matches!(it.waits_for.get(), Some(Wait::Initialization(_))) && is_stuck(&it));
    let is_hopeless = vm.scheduler.all_user_threads(|thread| is_stuck(thread) || lacks_class || is_idle(thread));
    if !is_hopeless || vm.scheduler.all_user_threads(|thread| is_idle(thread)) || stuck.borrow().is_empty() {
        return false;
    }
    let stuck: Vec<Rc<Thread>> = stuck.take().into_iter().map(|id| vm.scheduler.thread(id)).collect();
    let mut report = String::from("Deadlock: these threads wait for each other, so the program can never go on.\n");
    for (thread, (obstacle, why)) in stuck.iter().filter_map(|thread| Some((thread, obstacle(vm, thread)?))) {
        let _ = writeln!(report, "\n\"{}\" {why} \"{}\"", thread.name(), obstacle.name());
        for frame in backtrace::frames(thread, 64) {
            let _ = writeln!(report, "\tat {frame}");
        }
    }
    eprint!("{}", for_terminal(&report));
    stuck[0].tell(Event::Exit(DEADLOCK_STATUS, ExitCause::Deadlock));
    true
}

/// Names come from the program, and must not act on the terminal.
pub fn for_terminal(text: &str) -> String {
    text.replace(|it: char| it.is_control() && !matches!(it, '\n' | '\t'), "\u{FFFD}")
}
