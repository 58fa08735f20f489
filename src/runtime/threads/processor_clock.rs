//! The processor time of each thread. The system knows only that of all threads together, so it is read at each change
//! of thread. That takes a system call, and is done only once a program has asked. Until then a cheap, coarse clock
//! measures how long each thread has run, and the first answer divides the process's time in that proportion.

use std::cell::Cell;

use crate::os::process::{self, ProcessorTime};
use crate::runtime::{Thread, Vm};

pub struct ProcessorClock {
    /// None until a program asks.
    last_reading: Cell<Option<ProcessorTime>>,
    /// When the running thread took over, by the coarse clock.
    since: Cell<u64>,
    /// The sum of `Usage::coarse_nanos`, with the threads that have ended.
    coarse_nanos: Cell<u64>,
}

/// What one thread has had of the processor.
#[derive(Default)]
pub struct Usage {
    time: Cell<ProcessorTime>,
    coarse_nanos: Cell<u64>,
}

impl Default for ProcessorClock {
    fn default() -> ProcessorClock {
        let since = Cell::new(process::coarse_nanos());
        ProcessorClock { last_reading: Cell::new(None), since, coarse_nanos: Cell::new(0) }
    }
}

impl ProcessorClock {
    /// Gives the time since the last change of thread to the one that has been running.
    pub fn charge(&self, thread: &Thread) {
        let Some(before) = self.last_reading.get() else { return self.charge_coarsely(thread) };
        let now = process::processor_time();
        self.last_reading.set(Some(now));
        let mut time = thread.usage.time.get();
        time.user += now.user.saturating_sub(before.user);
        time.system += now.system.saturating_sub(before.system);
        thread.usage.time.set(time);
    }

    fn charge_coarsely(&self, thread: &Thread) {
        let now = process::coarse_nanos();
        // At least one, so that there is something to divide by even before the clock's first step.
        let nanos = now.saturating_sub(self.since.get()).max(1);
        self.since.set(now);
        self.coarse_nanos.update(|sum| sum + nanos);
        thread.usage.coarse_nanos.update(|sum| sum + nanos);
    }

    /// Runs `wait`, during which no thread has the processor.
    pub fn pause<R>(&self, wait: impl FnOnce() -> R) -> R {
        let before = process::coarse_nanos();
        let result = wait();
        let waited = process::coarse_nanos() - before;
        self.since.update(|since| since + waited);
        result
    }

    fn start(&self, vm: &Vm) {
        let now = process::processor_time();
        self.last_reading.set(Some(now));
        for thread in vm.scheduler.threads() {
            let share = thread.usage.coarse_nanos.get() as f64 / self.coarse_nanos.get() as f64;
            thread.usage.time.set(ProcessorTime { user: now.user.mul_f64(share), system: now.system.mul_f64(share) });
        }
    }
}

/// How much processor time `thread` has used. The one that is `running` asks.
pub fn processor_time(running: &Thread, thread: &Thread) -> ProcessorTime {
    let clock = &running.vm.scheduler.processor_clock;
    clock.charge(running);
    if clock.last_reading.get().is_none() {
        clock.start(running.vm);
    }
    thread.usage.time.get()
}
