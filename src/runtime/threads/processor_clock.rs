//! The processor time of each thread. The system knows only that of all threads together, so the clock is read at each
//! change of thread. That takes a system call, and is done only once a program has asked.

use std::cell::Cell;

use crate::os::process::{self, ProcessorTime};
use crate::runtime::{Thread, Vm};

#[derive(Default)]
pub struct ProcessorClock {
    /// None until a program asks.
    last_reading: Cell<Option<ProcessorTime>>,
    turns: Cell<u64>,
}

/// What one thread has had of the processor.
#[derive(Default)]
pub struct Usage {
    time: Cell<ProcessorTime>,
    turns: Cell<u64>,
}

impl ProcessorClock {
    pub fn count_turn(&self, thread: &Thread) {
        self.turns.update(|turns| turns + 1);
        thread.usage.turns.update(|turns| turns + 1);
    }

    /// Gives the time since the last reading to the thread that has been running.
    pub fn charge(&self, thread: &Thread) {
        let Some(before) = self.last_reading.get() else { return };
        let now = process::processor_time();
        self.last_reading.set(Some(now));
        let mut time = thread.usage.time.get();
        time.user += now.user.saturating_sub(before.user);
        time.system += now.system.saturating_sub(before.system);
        thread.usage.time.set(time);
    }

    /// The time so far is divided among the threads by the turns that they have had.
    fn start(&self, vm: &Vm) {
        let now = process::processor_time();
        self.last_reading.set(Some(now));
        for thread in vm.scheduler.threads() {
            let share = thread.usage.turns.get() as f64 / self.turns.get() as f64;
            thread.usage.time.set(ProcessorTime { user: now.user.mul_f64(share), system: now.system.mul_f64(share) });
        }
    }
}

/// How much processor time `thread` has used. The one that is `running` asks.
pub fn processor_time(running: &Thread, thread: &Thread) -> ProcessorTime {
    let clock = &running.vm.scheduler.processor_clock;
    if clock.last_reading.get().is_none() {
        clock.start(running.vm);
    }
    clock.charge(running);
    thread.usage.time.get()
}
