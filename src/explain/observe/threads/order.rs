//! Happens-before (JLS 17.4.5) by vector clocks, and the data races that it leaves.
//!
//! Each thread counts its own time, and its *clock* says up to which time of every thread it has seen all. A variable
//! that synchronizes carries a clock from its writers to its later readers.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::explain::schedule::{Action, Effect, Variable};
use crate::runtime::{Location, Thread};

/// A clock has this many entries at most. Threads that share one seem ordered, which may hide a race but makes none up.
const LANES: u64 = 512;
/// So many variables are remembered. Forgetting them may likewise only hide a race.
const MAX_VARIABLES: usize = 1 << 20;

#[derive(Clone, Default)]
struct Clock(SmallVec<[u64; 4]>);

impl Clock {
    fn get(&self, lane: usize) -> u64 {
        self.0.get(lane).copied().unwrap_or(0)
    }

    fn entry(&mut self, lane: usize) -> &mut u64 {
        if self.0.len() <= lane {
            self.0.resize(lane + 1, 0);
        }
        &mut self.0[lane]
    }

    fn join(&mut self, other: &Clock) {
        for (lane, &time) in other.0.iter().enumerate().rev() {
            let own = self.entry(lane);
            *own = time.max(*own);
        }
    }
}

#[derive(Clone)]
pub struct Access {
    /// The thread's key.
    pub thread: u64,
    pub at: Location,
    pub is_write: bool,
    /// How often the thread has made it in a row.
    pub count: u32,
    time: u64,
}

#[derive(Default)]
pub struct Order {
    /// By lane.
    threads: FxHashMap<usize, Clock>,
    carriers: FxHashMap<Variable, Clock>,
    /// For each variable its last write, and each thread's last read since.
    accesses: FxHashMap<Variable, SmallVec<[Access; 1]>>,
}

fn lane_of(key: u64) -> usize {
    (key % LANES) as usize
}

impl Order {
    fn clock(&mut self, thread: &Thread) -> &mut Clock {
        let lane = lane_of(thread.key);
        let clock = self.threads.entry(lane).or_default();
        let own = clock.entry(lane);
        *own = (*own).max(1);
        clock
    }

    /// What the thread has seen so far. What it does from now on is later.
    fn tick(&mut self, thread: &Thread) -> Clock {
        let clock = self.clock(thread);
        let seen = clock.clone();
        *clock.entry(lane_of(thread.key)) += 1;
        seen
    }

    /// The edges of JLS 17.4.4 that go through a variable or a monitor.
    pub fn synchronize(&mut self, thread: &Thread, Action { variable, effect, .. }: Action) {
        if effect != Effect::Write {
            self.acquire(thread, variable);
        }
        if effect != Effect::Read {
            self.release(thread, variable);
        }
    }

    /// The thread sees all that was released to this variable.
    pub fn acquire(&mut self, thread: &Thread, variable: Variable) {
        if let Some(carried) = self.carriers.get(&variable) {
            self.threads.entry(lane_of(thread.key)).or_default().join(carried);
        }
    }

    pub fn release(&mut self, thread: &Thread, variable: Variable) {
        let seen = self.tick(thread);
        self.carriers.entry(variable).or_default().join(&seen);
    }

    /// Those that go straight to a thread, by starting, interrupting or unparking it.
    pub fn pass_on(&mut self, thread: &Thread, other: &Thread) {
        let seen = self.tick(thread);
        self.clock(other).join(&seen);
    }

    /// Orders all that has happened before all that will.
    pub fn forget(&mut self) {
        self.carriers.clear();
        self.accesses.clear();
    }

    /// Notes a plain access. Returns it with an earlier one, if the two are a data race.
    pub fn access(&mut self, thread: &Thread, action: Action, at: Location) -> Option<[Access; 2]> {
        if self.accesses.len() >= MAX_VARIABLES {
            self.accesses.clear();
        }
        let lane = lane_of(thread.key);
        let time = self.clock(thread).get(lane);
        let clock = &self.threads[&lane];
        let is_write = action.effect != Effect::Read;
        let mut access = Access { thread: thread.key, at, is_write, count: 1, time };
        let earlier = self.accesses.entry(action.variable).or_default();
        let is_race = |it: &&Access| (is_write || it.is_write) && it.time > clock.get(lane_of(it.thread));
        let rival = earlier.iter().find(is_race).cloned();
        if is_write {
            earlier.clear();
        } else if let Some(index) = earlier.iter().position(|it| !it.is_write && lane_of(it.thread) == lane) {
            access.count = earlier.swap_remove(index).count.saturating_add(1);
        }
        let race = rival.map(|rival| [rival, access.clone()]);
        earlier.push(access);
        race
    }
}
