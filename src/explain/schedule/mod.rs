//! `--seed`: one number decides how the threads interleave.
//!
//! A thread runs undisturbed until it comes to an `action` that others can notice. There it becomes a *contender*, and
//! once every runnable thread is one, the `strategy` picks who acts. Nothing else counts, so work on locals makes no
//! switch less likely. `observe/threads` finds the actions.

mod action;
mod clock;
mod lull;
mod monotony;
mod random;
mod strategy;

use std::cell::RefCell;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::runtime::threads::{deadlock, scheduler};
use crate::runtime::{Schedule, Scheduler, Thread, backtrace};
pub use action::{Action, Effect, Origin, Variable};
use clock::Clock;
pub use clock::{jumps_when_idle, polls_outside};
use lull::Lull;
use monotony::Monotony;
use random::Random;
use strategy::{Contender, Grain, Strategy, draw_priority};

/// Only the threads that have been runnable longest contend, so that a step takes no longer among ten thousand.
const MAX_CONTENDERS: usize = 256;
/// For a seed that is after what is new: so many runs of one instruction by one thread are steps.
const NOVEL_RUNS: u32 = 2;
/// The longest sleep that may end while the other threads are stalled.
const LONGEST_STALL: Duration = Duration::from_secs(1);
/// The classes that take the date only to make random numbers from it.
const GENERATORS: [&str; 3] = ["ThreadLocalRandom", "SplittableRandom", "RandomSupport"];

pub struct Seeded {
    clock: Clock,
    /// Sleepers whose deadlines are this close wake together, as they would on a real machine.
    slack: Duration,
    state: RefCell<State>,
}

struct State {
    random: Random,
    strategy: Strategy,
    grain: Grain,
    /// Whether an instruction stops being a step once a thread has run it a few times. Then a long loop does not keep
    /// its thread from meeting the others at what follows.
    wants_novelty: bool,
    lull: Lull,
    /// By id.
    threads: Vec<Option<Progress>>,
    /// The thread that has made the last action, and the one that has been chosen but has yet to get its turn.
    last: u32,
    chosen: Option<u32>,
    /// How many repetitions a thread may make before it gives way.
    patience: usize,
    /// How many steps a thread may make alone after it has started another. So it can start all its children first.
    head_start: usize,
    /// The thread that is using that, and what is left of it.
    parent: Option<(u32, usize)>,
    /// A machine may hold up the running threads. After so many steps beside a sleeper, that one wakes.
    stall: Option<usize>,
    lowest_priority: i64,
}

struct Progress {
    /// Tells it from an earlier thread with its id.
    key: u64,
    contender: Contender,
    is_contending: bool,
    /// How often it had waited at its last action.
    waits: u64,
    monotony: Monotony,
    runs: FxHashMap<Origin, u32>,
}

impl Seeded {
    pub fn new(seed: u64, takes_real_time: bool) -> Seeded {
        let mut random = Random(Random(seed).bits());
        // A `new Random()` goes by the clock, and is to differ between seeds.
        let clock = Clock::new(Duration::from_nanos(random.below(1_000_000) as u64), takes_real_time);
        let slack = Duration::from_micros(random.one_of(&[0, 100, 1000]));
        let state = State {
            strategy: Strategy::draw(&mut random),
            grain: Grain::draw(&mut random),
            wants_novelty: random.below(4) == 0,
            lull: Lull::default(),
            patience: random.magnitude(4..15),
            head_start: random.one_of(&[0, 0, 4, 1000]),
            stall: (random.below(4) == 0).then(|| random.magnitude(0..8)).map(|bound| random.below(bound)),
            random,
            threads: Vec::new(),
            last: 0,
            chosen: None,
            parent: None,
            lowest_priority: 0,
        };
        Seeded { clock, slack, state: RefCell::new(state) }
    }

    /// Returns when it is this thread's turn to make the action.
    pub fn await_turn(&self, thread: &Thread, action: Action, origin: Option<Origin>) {
        let scheduler = &thread.vm.scheduler;
        let mut state = self.state.borrow_mut();
        self.clock.advance(clock::ACTION);
        let progress = state.progress(thread);
        let previous = progress.previous_origin(thread);
        progress.contender.origin = origin;
        progress.monotony.note_action(action.variable);
        let mut is_circling = progress.monotony.is_too_much();
        if let Some(time) = state.lull.note(action, origin.is_some_and(|it| it.is_in_open_loop)) {
            match state.are_all_in_open_loops(scheduler) {
                true => self.clock.hurry(scheduler, time),
                // Whoever has work to do must get on with it first.
                false => is_circling = true,
            }
        }
        let is_step = state.grain.counts(&action, origin, previous) && state.is_novel(thread, origin, previous);
        if !is_circling && !is_step {
            return scheduler.wake_sleepers();
        }
        state.contend(thread, action, origin != previous);
        if is_circling {
            state.lower(thread);
        }
        self.stall_if_due(&mut state, scheduler);
        scheduler.wake_sleepers();
        let chosen = state.choose(scheduler, Some(thread));
        if chosen != thread.id {
            state.chosen = Some(chosen);
            drop(state);
            scheduler::pause(thread);
        }
    }

    pub fn note_start(&self, parent: &Thread) {
        let mut state = self.state.borrow_mut();
        state.parent = Some((parent.id, state.head_start));
    }

    /// Call this before the user could see that the clock has jumped.
    pub fn catch_up(&self, scheduler: &Scheduler) {
        self.clock.catch_up(scheduler);
    }

    fn stall_if_due(&self, state: &mut State, scheduler: &Scheduler) {
        let Some(steps) = state.stall else { return };
        let Some(rest) = self.clock.until_sleep_ends(scheduler).filter(|&rest| rest <= LONGEST_STALL) else { return };
        state.stall = steps.checked_sub(1);
        if steps == 0 {
            self.clock.jump(rest);
        }
    }
}

impl Progress {
    /// That of its last action, unless it has waited since.
    fn previous_origin(&mut self, thread: &Thread) -> Option<Origin> {
        let waits = thread.waited_count.get() + thread.blocked_count.get();
        if std::mem::replace(&mut self.waits, waits) == waits {
            return self.contender.origin;
        }
        self.monotony.interrupt();
        None
    }
}

impl State {
    fn progress(&mut self, thread: &Thread) -> &mut Progress {
        let index = thread.id as usize;
        if self.threads.len() <= index {
            self.threads.resize_with(index + 1, || None);
        }
        self.threads[index].take_if(|progress| progress.key != thread.key);
        self.threads[index].get_or_insert_with(|| Progress {
            key: thread.key,
            contender: Contender {
                id: thread.id,
                action: None,
                origin: None,
                priority: draw_priority(&mut self.random),
            },
            is_contending: false,
            waits: 0,
            monotony: Monotony::new(self.patience),
            runs: FxHashMap::default(),
        })
    }

    fn are_all_in_open_loops(&mut self, scheduler: &Scheduler) -> bool {
        let mut origin_of = |&id: &u32| self.progress(&scheduler.thread(id)).contender.origin;
        scheduler.runnable().iter().take(MAX_CONTENDERS).all(|id| origin_of(id).is_some_and(|it| it.is_in_open_loop))
    }

    fn is_novel(&mut self, thread: &Thread, origin: Option<Origin>, previous: Option<Origin>) -> bool {
        let Some(own) = origin.filter(|_| self.wants_novelty) else { return true };
        let runs = self.progress(thread).runs.entry(own).or_default();
        // One call into the library may make many actions.
        if origin != previous || !own.is_in_library {
            *runs = runs.saturating_add(1);
        }
        *runs <= NOVEL_RUNS
    }

    fn contend(&mut self, thread: &Thread, action: Action, is_new_instruction: bool) {
        let priority = self.strategy.ranks_actions().then(|| draw_priority(&mut self.random));
        let progress = self.progress(thread);
        progress.is_contending = true;
        progress.contender.action = Some(action);
        progress.contender.priority = priority.unwrap_or(progress.contender.priority);
        if let Some((_, steps)) = self.parent.as_mut().filter(|(id, _)| *id == thread.id && is_new_instruction) {
            *steps = steps.saturating_sub(1);
        }
    }

    /// Puts a thread behind all others.
    fn lower(&mut self, thread: &Thread) {
        // PCT's change points have the priorities in between.
        self.lowest_priority -= 8;
        self.strategy.note_giving_way();
        self.progress(thread).contender.priority = self.lowest_priority;
        self.parent.take_if(|(id, _)| *id == thread.id);
    }

    /// The id of the thread that goes on: a runnable one, or the one that is `running`.
    fn choose(&mut self, scheduler: &Scheduler, running: Option<&Thread>) -> u32 {
        let mut contenders: SmallVec<[Contender; 8]> = SmallVec::new();
        for &id in scheduler.runnable().iter().take(MAX_CONTENDERS) {
            let progress = self.progress(&scheduler.thread(id));
            // It has just started or woken. Nobody can notice what it does until its next action.
            if !progress.is_contending {
                return id;
            }
            contenders.push(progress.contender);
        }
        contenders.extend(running.map(|thread| self.progress(thread).contender));
        let is_parent = |it: &Contender| self.parent.is_some_and(|(id, steps)| id == it.id && steps > 0);
        let index = match contenders.iter().position(is_parent) {
            Some(parent) => parent,
            None if contenders.len() == 1 => 0,
            None => self.strategy.choose(&mut contenders, self.last, &mut self.random),
        };
        self.last = contenders[index].id;
        for contender in contenders {
            let progress = self.threads[contender.id as usize].as_mut().expect("a contender has made progress");
            progress.contender = contender;
            progress.is_contending = contender.id != self.last;
        }
        self.last
    }
}

impl Schedule for Seeded {
    fn next(&self, scheduler: &Scheduler) -> usize {
        if scheduler.runnable().is_empty() {
            return 0;
        }
        let mut state = self.state.borrow_mut();
        let id = state.chosen.take().unwrap_or_else(|| state.choose(scheduler, None));
        if !scheduler.thread(id).is_daemon.get() {
            self.clock.catch_up(scheduler);
        }
        let runnable = scheduler.runnable();
        let is_last = runnable.back() == Some(&id);
        let position = if is_last { Some(runnable.len() - 1) } else { runnable.iter().position(|&it| it == id) };
        position.expect("only a runnable thread is chosen")
    }

    fn draw(&self, bound: usize) -> usize {
        self.state.borrow_mut().random.below(bound)
    }

    fn give_way(&self, thread: &Thread) {
        let mut state = self.state.borrow_mut();
        let progress = state.progress(thread);
        progress.is_contending = true;
        progress.contender.action = None;
        state.lower(thread);
        self.clock.advance(clock::ACTION);
    }

    fn note_work(&self, thread: &Thread, portions: u64) {
        self.clock.advance(clock::PORTION * portions as u32);
        let is_circling = self.state.borrow_mut().progress(thread).monotony.note_work(portions);
        if is_circling {
            scheduler::yield_now(thread);
        }
    }

    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn date(&self, thread: &Thread) -> Duration {
        let is_generator = |name: &str| GENERATORS.iter().any(|generator| name.ends_with(generator));
        // A generator looks only in its initializer, and that is the VM's own work.
        let callers = if scheduler::is_unmetered(thread) { backtrace::frames(thread, 2) } else { Vec::new() };
        let is_for_generator = callers.iter().any(|frame| is_generator(frame.method.file.name()));
        if is_for_generator { self.clock.now() } else { self.clock.date() }
    }

    fn idle(&self, scheduler: &Scheduler, timeout: Option<Duration>) {
        let watch = scheduler.descriptors.watch();
        if let Some(timeout) = timeout.filter(|_| jumps_when_idle(scheduler)) {
            self.clock.jump(timeout + self.slack);
            // A run that is stuck need not keep its user waiting to hear so.
            if !scheduler.all_user_threads(|thread| deadlock::waits_for_others(thread)) {
                self.clock.catch_up(scheduler);
            }
            return;
        }
        // The world outside goes by real time.
        self.clock.catch_up(scheduler);
        let started = Instant::now();
        let is_ready = scheduler.await_news(watch.as_slice(), timeout);
        let waited = started.elapsed().min(timeout.unwrap_or(Duration::MAX));
        // What was ready all along has taken no time.
        self.clock.advance(if is_ready { Duration::from_millis(waited.as_millis() as u64) } else { waited });
    }
}
