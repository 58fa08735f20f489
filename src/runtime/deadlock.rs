//! Ends a run that can never go on, where HotSpot would hang: threads wait for each other in a cycle, and every
//! non-daemon thread is in it or behind it.

use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;

use indexmap::IndexSet;

use super::{State, Thread, Vm, Wait};
use crate::events::{ExitCause, What};
use crate::heap::Ref;

pub const DEADLOCK_STATUS: i32 = 99;

impl Vm {
    /// The one thread that can end this one's wait, if there is such a thread, and what the wait is for.
    fn obstacle(&self, thread: &Thread) -> Option<(Rc<Thread>, String)> {
        let is_a = |object, name: &str| self.class_of(object).ancestors().any(|class| &*class.name == name);
        match thread.waits_for.get().filter(|_| thread.timer.get().is_none())? {
            Wait::Monitor(object) => {
                let what = self
                    .try_mirrored(object)
                    .map_or_else(|| format!("a {}", self.class_of(object).java_name()), |it| it.java_name() + ".class");
                Some((
                    self.scheduler.try_thread(self.monitor_owner(object))?,
                    format!("waits to lock {what}, which is held by"),
                ))
            }
            Wait::Initialization(id) => {
                let class = self.classes.get(id);
                let State::Initializing(owner) = class.state.get() else { return None };
                Some((
                    self.scheduler.thread(owner),
                    format!("waits for class {}, which is being initialized by", class.java_name()),
                ))
            }
            Wait::Notification(object) if is_a(object, "java/lang/Thread") => {
                let is_joining = thread.frames(4).iter().any(|frame| frame.method.name() == "join");
                Some((self.thread_of(object).filter(|_| is_joining)?, "waits to join".into()))
            }
            Wait::Park => {
                let lock = self.peek::<Ref>(thread.object(), "parkBlocker").non_null()?;
                let is_owned = is_a(lock, "java/util/concurrent/locks/AbstractOwnableSynchronizer");
                let owner = is_owned.then(|| self.peek::<Ref>(lock, "exclusiveOwnerThread"))?.non_null()?;
                let name = self.class_of(lock).java_name();
                Some((self.thread_of(owner)?, format!("waits for a {}, which is held by", name.split('$').next()?)))
            }
            _ => None,
        }
    }

    /// The owner of the monitor or lock that a thread waits to take.
    pub fn lock_owner(&self, thread: &Thread) -> Option<Rc<Thread>> {
        let wants_lock = matches!(thread.waits_for.get(), Some(Wait::Monitor(_) | Wait::Park));
        self.obstacle(thread).filter(|_| wants_lock).map(|(owner, _)| owner)
    }

    /// The threads that wait for each other's locks, whether or not others can go on.
    pub fn threads_in_cycles(&self) -> Vec<Rc<Thread>> {
        let threads = self.scheduler.threads();
        let is_in_cycle = |start: &&Rc<Thread>| {
            let owners = std::iter::successors(self.lock_owner(start), |thread| self.lock_owner(thread));
            owners.take(threads.len()).any(|thread| thread.id == start.id)
        };
        threads.iter().filter(is_in_cycle).cloned().collect()
    }

    /// If the run is deadlocked, says so on standard error and returns true.
    pub(super) fn report_deadlock(&self) -> bool {
        // A thread is stuck if following its obstacles leads to a thread that was met before.
        let stuck = RefCell::new(IndexSet::new());
        let is_stuck = |start: &Rc<Thread>| {
            let mut thread = start.clone();
            while stuck.borrow_mut().insert(thread.id) {
                let Some((next, _)) = self.obstacle(&thread) else { return false };
                thread = next;
            }
            true
        };
        if !self.scheduler.all_user_threads(is_stuck) || stuck.borrow().is_empty() {
            return false;
        }
        let stuck: Vec<Rc<Thread>> = stuck.take().into_iter().map(|id| self.scheduler.thread(id)).collect();
        let mut report = String::from("Deadlock: these threads wait for each other, so the program can never go on.\n");
        for (thread, (obstacle, why)) in stuck.iter().filter_map(|thread| Some((thread, self.obstacle(thread)?))) {
            let _ = writeln!(report, "\n\"{}\" {why} \"{}\"", thread.name(), obstacle.name());
            thread.frames(64).iter().for_each(|frame| _ = writeln!(report, "\tat {frame}"));
        }
        // Names come from the program, and must not act on the terminal.
        eprint!("{}", report.replace(|it: char| it.is_control() && !matches!(it, '\n' | '\t'), "\u{FFFD}"));
        stuck[0].report(What::Exit { status: DEADLOCK_STATUS, cause: ExitCause::Deadlock });
        true
    }
}
