//! Notices that no non-daemon thread can go on, or that a run of `--explore` does not end.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::explain::events::{ExitCause, What};
use crate::explain::observe::{Recorder, Witness};
use crate::runtime::threads::deadlock;
use crate::runtime::{DEADLOCK_STATUS, Thread, Vm, Wait, backtrace};

/// A daemon may yet set the others free, so a run is stuck only after so long on its own clock.
const GRACE: Duration = Duration::from_secs(10);
/// A run of `--explore` does not end if it goes on for so long in real time without loading a class of the program's.
pub const ENDLESS: Duration = Duration::from_secs(8);
/// The same, once an exception has made it fail anyway.
const AFTER_FAILURE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Standstill {
    /// When the last non-daemon thread began to wait for others.
    since: Cell<Option<Duration>>,
    is_reported: Cell<bool>,
    /// For a run of `--explore`.
    deadline: Cell<Option<Instant>>,
    has_failed: Cell<bool>,
}

impl Standstill {
    pub fn note_progress(&self) {
        if !self.has_failed.get() {
            self.deadline.set(Some(Instant::now() + ENDLESS));
        }
    }

    pub fn note_failure(&self) {
        if !self.has_failed.replace(true) {
            self.deadline.set(Some(Instant::now() + AFTER_FAILURE));
        }
    }
}

impl Recorder {
    /// See `Observer::between_turns`.
    pub fn look_for_standstill(&self, vm: &Vm, next: Option<&Thread>) -> ControlFlow<(), Option<Duration>> {
        let deadline = self.standstill.deadline.get().filter(|_| self.sink.is_explored());
        let time_left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        if time_left == Some(Duration::ZERO) {
            return self.end_run(vm, ExitCause::Endless);
        }
        let grace_left = self.grace_left(vm, next);
        if grace_left != Some(Duration::ZERO) {
            // A seeded clock must not depend on real time, and it jumps to any sleeper's deadline at once.
            let is_jumping = vm.scheduler.sleepers().next().is_some() && vm.scheduler.descriptors.watch().is_none();
            return ControlFlow::Continue(grace_left.into_iter().chain(time_left.filter(|_| !is_jumping)).min());
        }
        self.standstill.is_reported.set(true);
        let is_final = next.is_none() && deadlock::is_at_rest(vm);
        self.on_first_thread(vm, |thread| thread.report(What::Stuck { waits: thread.all_waits(), is_final }));
        if self.interleaving.is_some() { self.end_run(vm, ExitCause::Stuck) } else { ControlFlow::Continue(None) }
    }

    /// How long until the run counts as stuck. None if it is not on the way there.
    fn grace_left(&self, vm: &Vm, next: Option<&Thread>) -> Option<Duration> {
        let Standstill { since, is_reported, .. } = &self.standstill;
        let scheduler = &vm.scheduler;
        let is_wanted = self.sink.wants_story() || self.interleaving.is_some();
        if !is_wanted || is_reported.get() || next.is_some_and(|thread| !thread.is_daemon.get()) {
            since.set(None);
            return None;
        }
        if since.get().is_none() {
            // An idle worker with a time limit keeps nobody waiting: it is about to end.
            let is_standstill = !scheduler.all_user_threads(|thread| thread.timer.get().is_some())
                && scheduler.all_user_threads(|thread| deadlock::waits_for_others(thread))
                && scheduler.all_user_threads(|thread| !joins_itself(thread));
            since.set(is_standstill.then(|| scheduler.now()));
        }
        let end = since.get()? + GRACE;
        let is_final = next.is_none() && deadlock::is_at_rest(vm);
        Some(if is_final { Duration::ZERO } else { end.saturating_sub(scheduler.now()) })
    }

    fn end_run(&self, vm: &Vm, cause: ExitCause) -> ControlFlow<(), Option<Duration>> {
        self.on_first_thread(vm, |thread| thread.report(What::Exit { status: DEADLOCK_STATUS, cause }));
        ControlFlow::Break(())
    }

    /// An event needs a thread, and between two turns none is running.
    fn on_first_thread(&self, vm: &Vm, action: impl FnOnce(&Witness)) {
        let threads = vm.scheduler.threads();
        let first = threads.iter().min_by_key(|thread| (thread.is_daemon.get(), thread.object().is_null()));
        action(&Witness { thread: first.expect("the main thread never ends"), recorder: self });
    }
}

/// That is how a program says that it means to wait for ever.
fn joins_itself(thread: &Thread) -> bool {
    let Some(Wait::Notification(object)) = thread.waits_for.get() else { return false };
    object == thread.object() && backtrace::frames(thread, 4).iter().any(|frame| frame.method.name() == "join")
}
