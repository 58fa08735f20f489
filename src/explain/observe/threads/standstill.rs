//! Notices that no non-daemon thread can go on, or that a run of `--explore` does not end.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::explain::events::{ExitCause, What};
use crate::explain::observe::{Recorder, Witness};
use crate::explain::schedule::{jumps_when_idle, polls_outside};
use crate::runtime::threads::deadlock;
use crate::runtime::{DEADLOCK_STATUS, Thread, Vm, Wait, backtrace};

/// A daemon may yet set the others free, so a run is stuck only after so long on its own clock.
const GRACE: Duration = Duration::from_secs(10);
/// A run of `--explore` does not end if it goes on for so long in real time without loading a class of the program's.
const ENDLESS: Duration = Duration::from_secs(60);
/// This is enough if its own clock has run that far meanwhile, since then it mostly sleeps or spins.
const ENDLESS_WAITING: Duration = Duration::from_secs(4);
/// And this, once an exception has made it fail anyway.
const AFTER_FAILURE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Standstill {
    /// When the last non-daemon thread began to wait for others.
    since: Cell<Option<Duration>>,
    is_reported: Cell<bool>,
    /// For a run of `--explore`: when it last made progress, and what its own clock showed then.
    progress: Cell<Option<(Instant, Duration)>>,
    has_failed: Cell<bool>,
}

impl Standstill {
    pub fn note_progress(&self, vm: &Vm) {
        if !self.has_failed.get() {
            self.progress.set(Some((Instant::now(), vm.scheduler.now())));
        }
    }

    pub fn note_failure(&self, vm: &Vm) {
        self.note_progress(vm);
        self.has_failed.set(true);
    }

    /// How much real time a run of `--explore` has left.
    fn time_left(&self, vm: &Vm) -> Option<Duration> {
        let (real, own) = self.progress.get()?;
        let limit = match vm.scheduler.now() - own {
            _ if self.has_failed.get() => AFTER_FAILURE,
            passed if passed >= ENDLESS => ENDLESS_WAITING,
            _ => ENDLESS,
        };
        Some(limit.saturating_sub(real.elapsed()))
    }
}

impl Recorder {
    /// See `Observer::between_turns`.
    pub fn look_for_standstill(&self, vm: &Vm, next: Option<&Thread>) -> ControlFlow<(), Option<Duration>> {
        let time_left = self.sink.is_explored().then(|| self.standstill.time_left(vm)).flatten();
        if time_left == Some(Duration::ZERO) {
            return self.end_run(vm, ExitCause::Endless);
        }
        let grace_left = self.grace_left(vm, next);
        if grace_left != Some(Duration::ZERO) {
            // A seeded clock must not depend on real time, and it jumps to any sleeper's deadline at once.
            let is_jumping = jumps_when_idle(&vm.scheduler);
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
        // A daemon of the library waits for each process that the program has started.
        if polls_outside(scheduler) {
            since.set(None);
            return None;
        }
        if since.get().is_none() {
            // An idle worker with a time limit keeps nobody waiting: it is about to end.
            let is_standstill = !scheduler.all_user_threads(|thread| thread.timer.get().is_some())
                && scheduler.all_user_threads(|thread| deadlock::waits_for_others(thread))
                && scheduler.all_user_threads(|thread| !joins_itself(thread) && !joins_busy_daemon(thread));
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

/// The program means to wait for that one, as for a virtual thread.
fn joins_busy_daemon(thread: &Thread) -> bool {
    let is_joining = matches!(thread.waits_for.get(), Some(Wait::Notification(_)));
    let other = is_joining.then(|| deadlock::obstacle(thread.vm, thread)).flatten();
    other.is_some_and(|(other, _)| !deadlock::waits_for_others(&other))
}
