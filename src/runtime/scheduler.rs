//! Runs the threads in turn, all on one thread of the system.
//!
//! A thread runs until it waits or has used up its fuel, which jumps and calls burn. No timer is involved, so a run
//! repeats exactly unless the program looks at the clock or at input. With a seed the portions of fuel and the next
//! thread are drawn from it, and sleepers wake by a clock that counts fuel.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::os::fd::RawFd;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::thread::status;
use super::{Thread, Vm};
use crate::events::{ExitCause, What};
use crate::heap::{ClassId, Ref};
use crate::os::{self, Coroutine, Signals, Watch};

/// A portion of fuel. It is prime, so that pauses do not keep hitting the same spot of a loop.
const FUEL: u32 = 2003;
const UNMETERED_FUEL: u32 = 1 << 26;
const PORTIONS_PER_TURN: u64 = 8;
/// How long a unit of fuel lasts on a seeded run's clock.
const NANOS_PER_FUEL: u64 = 10;
/// While threads are running, descriptors and deadlocks are looked at once in this many turns.
const TURNS_PER_CHECK: u64 = 16;
/// A lock word has room for this many thread ids.
const MAX_THREADS: usize = 1 << 20;

/// What a thread is waiting for.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Wait {
    /// To enter this object's monitor.
    Monitor(Ref),
    /// In `Object.wait` on this object.
    Notification(Ref),
    Initialization(ClassId),
    Sleep,
    Park,
    Descriptor(Watch),
    /// For the collector to clear a `Reference`.
    References,
    /// For all other non-daemon threads to end.
    LastThread,
}

pub struct Scheduler {
    /// By id. There is no thread 0.
    threads: RefCell<Vec<Option<Rc<Thread>>>>,
    free_ids: RefCell<Vec<u32>>,
    runnable: RefCell<VecDeque<u32>>,
    /// Threads by their deadline on the scheduler's clock and a serial number, each with its deadline in real time.
    timers: RefCell<BTreeMap<(u64, u64), (u32, Instant)>>,
    /// The threads whose wait has no queue of its own, such as a monitor has.
    listeners: RefCell<Vec<u32>>,
    /// The id of the thread whose turn it is, and its `Thread` object.
    pub(super) running: Cell<u32>,
    pub current: Cell<Ref>,
    serial: Cell<u64>,
    /// How many portions of fuel have been used up.
    ticks: Cell<u64>,
    /// How many classes are being initialized.
    pub(super) initializing: Cell<u32>,
    started: Instant,
    /// For a seeded run, the state of its random numbers and its clock.
    random: Option<Cell<u64>>,
    seeded_clock: Cell<u64>,
    signals: Signals,
    /// A signal has asked the program to end.
    is_signalled: Cell<bool>,
    exit_status: Cell<Option<i32>>,
}

impl Scheduler {
    pub(super) fn new(seed: Option<u64>) -> io::Result<Scheduler> {
        Ok(Scheduler {
            threads: RefCell::new(vec![None]),
            free_ids: RefCell::default(),
            runnable: RefCell::default(),
            timers: RefCell::default(),
            listeners: RefCell::default(),
            running: Cell::default(),
            current: Cell::default(),
            serial: Cell::new(0),
            ticks: Cell::new(0),
            initializing: Cell::new(0),
            started: Instant::now(),
            random: seed.map(Cell::new),
            seeded_clock: Cell::new(0),
            signals: Signals::catch()?,
            is_signalled: Cell::new(false),
            exit_status: Cell::new(None),
        })
    }

    pub fn thread(&self, id: u32) -> Rc<Thread> {
        self.try_thread(id).expect("an id in use belongs to a thread")
    }

    pub(super) fn try_thread(&self, id: u32) -> Option<Rc<Thread>> {
        self.threads.borrow().get(id as usize)?.clone()
    }

    pub fn threads(&self) -> Vec<Rc<Thread>> {
        self.threads.borrow().iter().flatten().cloned().collect()
    }

    /// The threads that keep the VM from ending.
    pub(super) fn all_user_threads(&self, holds: impl Fn(&Rc<Thread>) -> bool) -> bool {
        let is_user =
            |thread: &&Rc<Thread>| !thread.is_daemon.get() && thread.waits_for.get() != Some(Wait::LastThread);
        self.threads.borrow().iter().flatten().filter(is_user).all(holds)
    }

    pub(super) fn next_serial(&self) -> u64 {
        self.serial.replace(self.serial.get() + 1)
    }

    /// A number below `bound` for a seeded run, from the SplitMix64 generator.
    fn draw(&self, bound: u64) -> Option<u64> {
        let state = self.random.as_ref()?;
        state.update(|state| state.wrapping_add(0x9E37_79B9_7F4A_7C15));
        let bits = (state.get() ^ state.get() >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        Some((bits ^ bits >> 31) % bound)
    }

    /// A seed gives portions of every order of size, so that both short and long races show.
    pub(super) fn new_fuel(&self) -> u32 {
        let fuel = self.draw(10).and_then(|magnitude| self.draw(2 << magnitude)).map_or(FUEL, |fuel| fuel as u32 + 1);
        self.seeded_clock.update(|nanos| nanos.saturating_add(u64::from(fuel) * NANOS_PER_FUEL));
        fuel
    }

    pub fn uptime(&self) -> Duration {
        self.started.elapsed()
    }

    fn now(&self) -> u64 {
        if self.random.is_some() { self.seeded_clock.get() } else { self.started.elapsed().as_nanos() as u64 }
    }

    /// Makes a waiting thread runnable.
    pub fn wake(&self, thread: &Thread) {
        if thread.waits_for.take().is_some() {
            self.cancel_timer(thread);
            self.runnable.borrow_mut().push_back(thread.id);
        }
    }

    pub(super) fn cancel_timer(&self, thread: &Thread) {
        thread.timer.take().map(|key| self.timers.borrow_mut().remove(&key));
    }

    pub(super) fn wake_all(&self, wait: Wait) {
        self.wake_listeners(|other| other == wait);
    }

    /// Wakes the threads that wait for a descriptor which is being closed.
    pub fn wake_descriptor(&self, descriptor: RawFd) {
        self.wake_listeners(|wait| matches!(wait, Wait::Descriptor(watch) if watch.descriptor == descriptor));
    }

    /// Wakes the thread with this id if it waits for a descriptor, as a signal would end a system call.
    pub fn end_descriptor_wait(&self, id: u32) {
        if let Some(thread) = self.try_thread(id).filter(|it| matches!(it.waits_for.get(), Some(Wait::Descriptor(_)))) {
            self.wake(&thread);
        }
    }

    fn wake_listeners(&self, is_over: impl Fn(Wait) -> bool) {
        for &id in self.listeners.borrow().iter() {
            let thread = self.thread(id);
            if thread.waits_for.get().is_some_and(&is_over) {
                self.wake(&thread);
            }
        }
    }

    fn wake_sleepers(&self) {
        loop {
            let first = self.timers.borrow().first_key_value().map(|(&(deadline, _), &timer)| (deadline, timer));
            let Some((_, (id, real_deadline))) = first.filter(|&(deadline, _)| deadline <= self.now()) else { return };
            // A seeded clock may run ahead, but no sleep may be short.
            if real_deadline > Instant::now() {
                os::poll(&[self.signals.watch()], Some(real_deadline - Instant::now()));
            }
            self.wake(&self.thread(id));
        }
    }

    /// Wakes the threads whose descriptors are ready. If `is_idle`, waits for that, a deadline or a signal.
    fn poll(&self, is_idle: bool) {
        let watch = |&id: &u32| {
            if let Some(Wait::Descriptor(watch)) = self.thread(id).waits_for.get() { Some((id, watch)) } else { None }
        };
        let (ids, mut watches): (Vec<u32>, Vec<Watch>) = self.listeners.borrow().iter().filter_map(watch).unzip();
        if !is_idle && ids.is_empty() {
            return;
        }
        watches.push(self.signals.watch());
        let first = self.timers.borrow().first_key_value().map(|(&(deadline, _), &(_, real))| (deadline, real));
        let timeout = if is_idle {
            first.map(|(_, real)| real.saturating_duration_since(Instant::now()))
        } else {
            Some(Duration::ZERO)
        };
        let ready = os::poll(&watches, timeout);
        if ready[ids.len()] {
            self.signals.acknowledge();
        }
        ids.iter().zip(&ready).filter(|(_, ready)| **ready).for_each(|(&id, _)| self.wake(&self.thread(id)));
        if let Some((deadline, _)) = first.filter(|&(_, real)| is_idle && real <= Instant::now()) {
            self.seeded_clock.update(|nanos| nanos.max(deadline));
        }
    }

    fn next_runnable(&self) -> Option<Rc<Thread>> {
        let mut runnable = self.runnable.borrow_mut();
        let drawn = if runnable.len() > 1 { self.draw(runnable.len() as u64) } else { None };
        Some(self.thread(runnable.swap_remove_front(drawn.unwrap_or(0) as usize)?))
    }
}

impl Vm {
    /// Runs `main` as the first thread, and the threads that it starts, until one halts the VM. Returns the exit status.
    pub fn run(&'static self, main: impl FnOnce(&Thread) + 'static) -> io::Result<i32> {
        let scheduler = &self.scheduler;
        self.spawn(0, main)?;
        let mut turns = 0u64;
        while scheduler.exit_status.get().is_none() {
            if let Some(signal) = scheduler.signals.take() {
                self.spawn(0, move |thread| thread.end_by_signal(signal))?;
            }
            scheduler.wake_sleepers();
            let next = scheduler.next_runnable();
            turns += 1;
            if next.is_none() || turns.is_multiple_of(TURNS_PER_CHECK) {
                if (next.is_none() || turns.is_multiple_of(TURNS_PER_CHECK * 64)) && self.report_deadlock() {
                    break;
                }
                scheduler.poll(next.is_none());
            }
            let Some(thread) = next else { continue };
            scheduler.running.set(thread.id);
            scheduler.current.set(thread.object());
            let has_ended = thread.coroutine.borrow_mut().as_mut().is_some_and(Coroutine::resume);
            if has_ended {
                scheduler.threads.borrow_mut()[thread.id as usize] = None;
                scheduler.free_ids.borrow_mut().push(thread.id);
                thread.coroutine.take();
                if scheduler.all_user_threads(|_| false) {
                    scheduler.wake_all(Wait::LastThread);
                }
            }
        }
        Ok(scheduler.exit_status.get().unwrap_or(super::DEADLOCK_STATUS))
    }

    pub(super) fn spawn(
        &'static self,
        stack_bytes: usize,
        body: impl FnOnce(&Thread) + 'static,
    ) -> io::Result<Rc<Thread>> {
        let scheduler = &self.scheduler;
        let id = scheduler.free_ids.borrow().last().map_or(scheduler.threads.borrow().len(), |&id| id as usize);
        if id >= MAX_THREADS {
            return Err(io::Error::other(format!("there are {MAX_THREADS} already")));
        }
        let stack_bytes = if stack_bytes == 0 { self.options.stack_bytes } else { stack_bytes }.max(128 << 10);
        let thread = Rc::new(Thread::new(self, id as u32, scheduler.next_serial(), stack_bytes)?);
        let own = thread.clone();
        *thread.coroutine.borrow_mut() = Some(Coroutine::new((1 << 20) + 2 * stack_bytes, move || body(&own))?);
        if scheduler.free_ids.borrow_mut().pop().is_none() {
            scheduler.threads.borrow_mut().push(None);
        }
        scheduler.threads.borrow_mut()[id] = Some(thread.clone());
        scheduler.runnable.borrow_mut().push_back(thread.id);
        let living = scheduler.threads.borrow().len() - 1 - scheduler.free_ids.borrow().len();
        self.counters.started_threads.update(|count| count + 1);
        self.counters.peak_threads.update(|peak| peak.max(living as u64));
        Ok(thread)
    }

    /// The running thread of a `Thread` object.
    pub fn thread_of(&self, object: Ref) -> Option<Rc<Thread>> {
        self.scheduler.try_thread(self.peek::<i64>(object, "eetop") as u32)
    }
}

impl Thread {
    /// The fuel is used up: gets more, and lets others run if it is their turn.
    pub fn refuel(&self) {
        let scheduler = &self.vm.scheduler;
        self.fuel.set(scheduler.new_fuel());
        scheduler.ticks.update(|ticks| ticks + 1);
        if scheduler.random.is_some() || scheduler.ticks.get().is_multiple_of(PORTIONS_PER_TURN) {
            self.yield_now();
        }
    }

    /// Runs `action` without using up a seeded run's fuel. Starting and the built-in loaders take more steps for a longer
    /// path, and a seed must give the same schedule wherever the files are.
    pub fn unmetered<R>(&self, action: impl FnOnce() -> R) -> R {
        if self.vm.scheduler.random.is_none() {
            return action();
        }
        let fuel = self.fuel.replace(UNMETERED_FUEL);
        let result = action();
        self.fuel.set(fuel);
        result
    }

    pub fn yield_now(&self) {
        self.vm.scheduler.runnable.borrow_mut().push_back(self.id);
        os::suspend();
    }

    /// Lets others run until this thread is woken or `timeout` has passed.
    pub fn block(&self, wait: Wait, timeout: Option<Duration>) {
        let scheduler = &self.vm.scheduler;
        self.waits_for.set(Some(wait));
        // A century is as good as for ever, and keeps the sums from overflowing.
        if let Some(timeout) = timeout.map(|timeout| timeout.min(Duration::from_secs(100 * 365 * 86_400))) {
            let key = (scheduler.now().saturating_add(timeout.as_nanos() as u64), scheduler.next_serial());
            scheduler.timers.borrow_mut().insert(key, (self.id, Instant::now() + timeout));
            self.timer.set(Some(key));
        }
        let listens =
            matches!(wait, Wait::Initialization(_) | Wait::Descriptor(_) | Wait::References | Wait::LastThread);
        if listens {
            scheduler.listeners.borrow_mut().push(self.id);
        } else {
            let waiting = if timeout.is_some() { status::TIMED_WAITING } else { status::WAITING };
            self.set_status(if matches!(wait, Wait::Monitor(_)) { status::BLOCKED } else { waiting });
        }
        os::suspend();
        self.set_status(status::RUNNABLE);
        if listens {
            scheduler.listeners.borrow_mut().retain(|&id| id != self.id);
        }
    }

    /// Waits until a descriptor is ready or closed. Returns false if `timeout` passed first.
    pub fn await_ready(&self, watch: Watch, timeout: Option<Duration>) -> bool {
        let is_ready = || os::poll(&[watch], Some(Duration::ZERO))[0];
        is_ready() || {
            self.block(Wait::Descriptor(watch), timeout);
            timeout.is_none() || is_ready()
        }
    }

    /// Gives this thread its permit, and ends its `park`.
    pub fn unpark(&self) {
        self.has_permit.set(true);
        if self.waits_for.get() == Some(Wait::Park) {
            self.vm.scheduler.wake(self);
        }
    }

    /// Ends the waits that an interrupt ends. The library has set the status already.
    pub fn interrupt(&self) {
        self.unpark();
        if matches!(self.waits_for.get(), Some(Wait::Sleep | Wait::Notification(_))) {
            self.vm.scheduler.wake(self);
        }
    }

    /// Waits for the last non-daemon thread, runs the shutdown hooks, and halts (JVMS 5.7).
    pub fn destroy_vm(&self, status: i32, cause: ExitCause) -> ! {
        while !self.vm.scheduler.all_user_threads(|thread| thread.id == self.id) {
            self.block(Wait::LastThread, None);
        }
        // Hooks are a courtesy: if there is no memory left to run them, the VM still ends.
        if self.vm.library.attach(self, "DestroyJavaVM").is_ok() && self.vm.library.needs_shutdown(self.vm) {
            let _ = self.call_static("java/lang/Shutdown", "shutdown", "()V", &[]);
        }
        self.halt(status, cause)
    }

    fn end_by_signal(&self, signal: i32) {
        let library = &self.vm.library;
        self.vm.scheduler.is_signalled.set(true);
        // Before the library is up there are no hooks to run.
        if !self.vm.is_booted.get()
            || library.attach(self, "Signal Dispatcher").and_then(|()| library.handle_signal(self, signal)).is_err()
        {
            self.halt(128 + signal, ExitCause::Signal)
        }
        self.finish(Ok(()));
    }

    /// Ends the VM at once.
    pub fn halt(&self, status: i32, cause: ExitCause) -> ! {
        let scheduler = &self.vm.scheduler;
        let cause = if cause == ExitCause::Exit && scheduler.is_signalled.get() { ExitCause::Signal } else { cause };
        self.report(What::Exit { status, cause });
        scheduler.exit_status.set(Some(status));
        loop {
            os::suspend();
        }
    }
}
