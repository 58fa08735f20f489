//! The time of a seeded run. It follows from what the threads do, so timeouts and `System.nanoTime` repeat too.

use std::cell::Cell;
use std::time::{Duration, Instant, SystemTime};

use crate::runtime::{Scheduler, Wait};

/// What an action and a portion of fuel take: somewhat less than they really do.
pub const ACTION: Duration = Duration::from_nanos(100);
pub const PORTION: Duration = Duration::from_micros(4);
/// When a sleep is cut short for the others, that leaves each timeout this much, so that none runs out where it never really would.
const MARGIN: Duration = Duration::from_secs(1);
/// How many sleepers are looked at for that.
const SLEEPERS: usize = 64;

pub struct Clock {
    now: Cell<Duration>,
    /// The date at which it showed 0.
    start: Duration,
    /// The moment in real time that all its jumps have led to. None if sleeps take no real time.
    due: Cell<Option<Instant>>,
}

impl Clock {
    pub fn new(now: Duration, takes_real_time: bool) -> Clock {
        let start = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().saturating_sub(now);
        Clock { now: Cell::new(now), start, due: Cell::new(takes_real_time.then(Instant::now)) }
    }

    pub fn now(&self) -> Duration {
        self.now.get()
    }

    pub fn date(&self) -> Duration {
        self.start + self.now()
    }

    /// For time that has really passed.
    pub fn advance(&self, time: Duration) {
        self.now.update(|now| now + time);
    }

    /// For time that has yet to pass, in `catch_up`.
    pub fn jump(&self, time: Duration) {
        self.advance(time);
        self.due.update(|due| due.map(|due| due.max(Instant::now()) + time));
    }

    /// Stops all threads until real time has made up for the jumps, or a signal comes.
    pub fn catch_up(&self, scheduler: &Scheduler) {
        while let Some(rest) = self.due.get().and_then(|due| due.checked_duration_since(Instant::now())) {
            if scheduler.signals.is_pending() {
                return self.due.set(Some(Instant::now()));
            }
            scheduler.await_news(&[], Some(rest));
        }
    }

    /// How long the first sleeper has still to sleep, unless a timeout comes before that or soon after.
    pub fn until_sleep_ends(&self, scheduler: &Scheduler) -> Option<Duration> {
        let (deadline, _) = scheduler.sleepers().next()?;
        let near = scheduler.sleepers().take(SLEEPERS).take_while(|&(other, _)| other < deadline + MARGIN);
        let are_asleep = near.into_iter().all(|(_, thread)| thread.waits_for.get() == Some(Wait::Sleep));
        are_asleep.then(|| deadline.saturating_sub(self.now()))
    }

    /// Jumps, but no further than the next deadline, and not while the world outside may answer.
    pub fn hurry(&self, scheduler: &Scheduler, time: Duration) {
        if !awaits_outside(scheduler) {
            self.jump(scheduler.until_first_deadline().map_or(time, |rest| rest.min(time)));
        }
    }
}

/// Whether an idle run jumps to its next deadline, and does not wait for it in real time.
pub fn jumps_when_idle(scheduler: &Scheduler) -> bool {
    scheduler.sleepers().next().is_some() && !awaits_outside(scheduler)
}

/// Whether a thread waits for something that goes by real time.
fn awaits_outside(scheduler: &Scheduler) -> bool {
    scheduler.descriptors.watch().is_some() || polls_outside(scheduler)
}

/// Such a thread sleeps only for a moment, so it is among the first.
pub fn polls_outside(scheduler: &Scheduler) -> bool {
    let mut first = scheduler.sleepers().take(SLEEPERS);
    first.any(|(_, thread)| matches!(thread.waits_for.get(), Some(Wait::Outside | Wait::Descriptor(_))))
}
