//! Green threads: Java's threads are coroutines, which take turns on one thread of the system. So the VM needs no locks.
//!
//! A thread runs until it waits or has used up its *fuel*, a counter that jumps and calls lower. Then it is at a
//! *safepoint*, where its frames are in order and another thread may go on. No timer is involved, so a run repeats
//! exactly unless the program looks at the clock or at input.
//!
//! Threads go on in the order in which they became runnable, unless `--seed` has plugged in a [`Schedule`].

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::ops::Bound::{Excluded, Unbounded};
use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::{Duration, Instant, SystemTime};

use super::{deadlock, shutdown};
use crate::heap::{ClassId, Ref};
use crate::os::address_space::{self, Need};
use crate::os::{self, Coroutine, Signals, Watch};
use crate::runtime::{DEADLOCK_STATUS, Descriptors, ProcessorClock, Schedule, StackSizes, Thread, Vm, status};

/// A portion of fuel. It is prime, so that safepoints do not keep hitting the same spot of a loop.
const FUEL: u32 = 2003;
/// Bulk work on this many bytes takes about as long as a portion lasts.
const PORTION_BYTES: usize = 256 << 10;
const UNMETERED_FUEL: u32 = 1 << 26;
const PORTIONS_PER_TURN: u64 = 8;
/// While threads are running, descriptors are looked at once in this many turns.
const TURNS_PER_CHECK: u64 = 4;
/// A parked thread runs at once after one in this many wakes. It is prime, so as not to keep step with a loop.
const WAKES_PER_HANDOFF: u64 = 5;
/// A lock word has room for this many thread ids.
const MAX_THREADS: usize = 1 << 20;
/// A JDK starts about this many for itself, so they may use the margin of the address space.
const ESSENTIAL_THREADS: usize = 8;
/// A guard page under a stack uses up two of the 65,000 mappings that a process may have. It is only a second line of
/// defence, behind `check_native_stack`, so the threads beyond this many do without.
const GUARDED_THREADS: usize = 8192;

/// What a thread is waiting for.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Wait {
    /// To enter this object's monitor.
    Monitor(Ref),
    /// In `Object.wait` on this object.
    Notification(Ref),
    Initialization(ClassId),
    Sleep,
    /// For a moment, to look again at what the system cannot watch, such as a process or a file's lock.
    Outside,
    Park,
    Descriptor(Watch),
    /// For the collector to clear a `Reference`.
    References,
    /// For objects to finalize, or for them to be finalized.
    Finalization,
    /// For all other non-daemon threads to end.
    LastThread,
}

pub struct Scheduler {
    /// By id. There is no thread 0.
    threads: RefCell<Vec<Option<Rc<Thread>>>>,
    free_ids: RefCell<Vec<u32>>,
    runnable: RefCell<VecDeque<u32>>,
    /// Threads by their deadline on the scheduler's clock, and a serial number.
    timers: RefCell<BTreeMap<(Duration, u64), u32>>,
    /// The threads whose wait has no queue of its own, such as a monitor has.
    listeners: RefCell<Vec<u32>>,
    pub descriptors: Descriptors,
    /// The lowest id that a non-daemon thread may have. It spares a search when threads end by the thousand.
    first_user_thread: Cell<usize>,
    /// How many threads are waiting for cleaners to free some memory.
    pub awaiting_room: Cell<u32>,
    /// The id of the thread whose turn it is, and its `Thread` object.
    pub running: Cell<u32>,
    pub current: Cell<Ref>,
    pub portion: u32,
    serial: Cell<u64>,
    /// How many portions of fuel have been used up.
    pub ticks: Cell<u64>,
    started: Instant,
    pub processor_clock: ProcessorClock,
    pub schedule: Option<Rc<dyn Schedule>>,
    pub signals: Signals,
    /// A signal has asked the program to end.
    pub is_signalled: Cell<bool>,
    pub exit_status: Cell<Option<i32>>,
}

impl Scheduler {
    pub fn new(schedule: Option<Rc<dyn Schedule>>, portion: Option<u32>) -> io::Result<Scheduler> {
        Ok(Scheduler {
            threads: RefCell::new(vec![None]),
            free_ids: RefCell::default(),
            runnable: RefCell::default(),
            timers: RefCell::default(),
            listeners: RefCell::default(),
            descriptors: Descriptors::default(),
            first_user_thread: Cell::new(0),
            awaiting_room: Cell::new(0),
            running: Cell::default(),
            current: Cell::default(),
            portion: portion.unwrap_or(FUEL),
            serial: Cell::new(0),
            ticks: Cell::new(0),
            started: Instant::now(),
            processor_clock: ProcessorClock::default(),
            schedule,
            signals: Signals::catch()?,
            is_signalled: Cell::new(false),
            exit_status: Cell::new(None),
        })
    }

    pub fn thread(&self, id: u32) -> Rc<Thread> {
        self.try_thread(id).expect("an id in use belongs to a thread")
    }

    pub fn try_thread(&self, id: u32) -> Option<Rc<Thread>> {
        self.threads.borrow().get(id as usize)?.clone()
    }

    pub fn threads(&self) -> Vec<Rc<Thread>> {
        self.threads.borrow().iter().flatten().cloned().collect()
    }

    pub fn thread_count(&self) -> usize {
        self.threads.borrow().len() - 1 - self.free_ids.borrow().len()
    }

    /// Whether something holds for all the threads that keep the VM from ending.
    pub fn all_user_threads(&self, holds: impl Fn(&Rc<Thread>) -> bool) -> bool {
        let is_user = |thread: &Rc<Thread>| !thread.is_daemon.get() && thread.waits_for.get() != Some(Wait::LastThread);
        let threads = self.threads.borrow();
        let rest = &threads[self.first_user_thread.get()..];
        let skipped = rest.iter().take_while(|thread| !thread.as_ref().is_some_and(is_user)).count();
        self.first_user_thread.update(|first| first + skipped);
        rest[skipped..].iter().flatten().filter(|thread| is_user(thread)).all(holds)
    }

    pub fn is_daemon_runnable(&self) -> bool {
        self.runnable.borrow().iter().any(|&id| self.thread(id).is_daemon.get())
    }

    pub fn runnable(&self) -> std::cell::Ref<'_, VecDeque<u32>> {
        self.runnable.borrow()
    }

    pub fn listeners(&self) -> Vec<Rc<Thread>> {
        self.listeners.borrow().iter().map(|&id| self.thread(id)).collect()
    }

    /// The threads that will wake when their time is up, earliest first, each with that time.
    pub fn sleepers(&self) -> impl Iterator<Item = (Duration, Rc<Thread>)> {
        let after = |key| self.timers.borrow().range((Excluded(key), Unbounded)).next().map(|(&key, &id)| (key, id));
        let first = self.timers.borrow().first_key_value().map(|(&key, &id)| (key, id));
        let timers = std::iter::successors(first, move |&(key, _)| after(key));
        timers.map(|((deadline, _), id)| (deadline, self.thread(id)))
    }

    pub fn until_first_deadline(&self) -> Option<Duration> {
        self.sleepers().next().map(|(deadline, _)| deadline.saturating_sub(self.now()))
    }

    pub fn next_serial(&self) -> u64 {
        self.serial.replace(self.serial.get() + 1)
    }

    pub fn uptime(&self) -> Duration {
        self.started.elapsed()
    }

    /// The clock of deadlines and of `System.nanoTime`.
    pub fn now(&self) -> Duration {
        self.schedule.as_ref().map_or_else(|| self.uptime(), |schedule| schedule.now())
    }

    /// The time since 1970.
    pub fn date(&self) -> Duration {
        match &self.schedule {
            Some(schedule) => schedule.date(&self.thread(self.running.get())),
            None => SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
        }
    }

    /// The first in a queue of threads goes on first, and a schedule may say which that is.
    pub fn draw_first<T>(&self, queue: &mut VecDeque<T>) {
        if let Some(schedule) = self.schedule.as_ref().filter(|_| queue.len() > 1) {
            queue.rotate_left(schedule.draw(queue.len()));
        }
    }

    /// Makes a waiting thread runnable.
    pub fn wake(&self, thread: &Thread) {
        if thread.waits_for.take().is_some() {
            self.cancel_timer(thread);
            self.runnable.borrow_mut().push_back(thread.id);
        }
    }

    pub fn cancel_timer(&self, thread: &Thread) {
        thread.timer.take().map(|key| self.timers.borrow_mut().remove(&key));
    }

    pub fn wake_all(&self, wait: Wait) {
        for &id in self.listeners.borrow().iter() {
            let thread = self.thread(id);
            if thread.waits_for.get() == Some(wait) {
                self.wake(&thread);
            }
        }
    }

    pub fn wake_sleepers(&self) {
        while let Some((_, thread)) = self.sleepers().next().filter(|&(deadline, _)| deadline <= self.now()) {
            self.wake(&thread);
        }
    }

    /// No thread can run. Waits for a descriptor, a deadline or a signal, but no longer than `limit`.
    fn idle(&self, limit: Option<Duration>) {
        // A busy server's next request has mostly come already, and looking costs less than preparing to wait.
        if self.schedule.is_none() {
            self.wake_ready_descriptors();
        }
        if !self.runnable().is_empty() {
            return;
        }
        let timeout = self.until_first_deadline().into_iter().chain(limit).min();
        match &self.schedule {
            Some(schedule) => schedule.idle(self, timeout),
            None => _ = self.await_news(self.descriptors.watch().as_slice(), timeout),
        }
        self.wake_ready_descriptors();
    }

    /// Stops all threads until one of `watches` is ready, a signal arrives or the time is up. Tells if it was the first.
    pub fn await_news(&self, watches: &[Watch], timeout: Option<Duration>) -> bool {
        let ready = self.processor_clock.pause(|| os::poll(&[&[self.signals.watch()], watches].concat(), timeout));
        if ready[0] {
            self.signals.acknowledge();
        }
        ready[1..].contains(&true)
    }

    fn give_turn_to(&self, thread: &Thread) {
        let previous = self.running.replace(thread.id);
        if previous != thread.id
            && let Some(previous) = self.try_thread(previous)
        {
            self.processor_clock.charge(&previous);
        }
        self.current.set(thread.object());
    }

    fn next_runnable(&self) -> Option<Rc<Thread>> {
        let position = self.schedule.as_ref().map_or(0, |schedule| schedule.next(self));
        let id = self.runnable.borrow_mut().remove(position)?;
        Some(self.thread(id))
    }
}

/// Runs `main` as the first thread, and the threads that it starts, until one halts the VM. Returns the exit status.
pub fn run(vm: &'static Vm, main: impl FnOnce(&Thread) + 'static) -> io::Result<i32> {
    let scheduler = &vm.scheduler;
    spawn(vm, StackSizes::for_request(vm.options.stack_bytes), main)?;
    let mut turns = 0u64;
    while scheduler.exit_status.get().is_none() {
        shutdown::deliver_signals(vm);
        scheduler.wake_sleepers();
        let next = scheduler.next_runnable();
        turns += 1;
        if next.is_none() && deadlock::report_deadlock(vm) {
            break;
        }
        let patience = match vm.observer.as_ref().map(|observer| observer.between_turns(vm, next.as_deref())) {
            Some(ControlFlow::Break(())) => break,
            Some(ControlFlow::Continue(patience)) => patience,
            None => None,
        };
        if next.is_none() {
            scheduler.idle(patience);
        } else if turns.is_multiple_of(TURNS_PER_CHECK) {
            scheduler.wake_ready_descriptors();
        }
        let Some(thread) = next else { continue };
        scheduler.give_turn_to(&thread);
        thread.has_run.set(true);
        let has_ended = thread.coroutine.borrow_mut().as_mut().is_some_and(Coroutine::resume);
        if has_ended {
            scheduler.processor_clock.charge(&thread);
            scheduler.threads.borrow_mut()[thread.id as usize] = None;
            scheduler.free_ids.borrow_mut().push(thread.id);
            thread.coroutine.take();
            if scheduler.all_user_threads(|_| false) {
                scheduler.wake_all(Wait::LastThread);
            }
        }
    }
    Ok(scheduler.exit_status.get().unwrap_or(DEADLOCK_STATUS))
}

pub fn spawn(vm: &'static Vm, stacks: StackSizes, body: impl FnOnce(&Thread) + 'static) -> io::Result<Rc<Thread>> {
    let scheduler = &vm.scheduler;
    let id = scheduler.free_ids.borrow().last().map_or(scheduler.threads.borrow().len(), |&id| id as usize);
    if id >= MAX_THREADS {
        return Err(io::Error::other(format!("there are {MAX_THREADS} already")));
    }
    if id > ESSENTIAL_THREADS && !address_space::has_room(Need::Stacks, stacks.total()) {
        return Err(io::Error::other("the address space is used up"));
    }
    let thread = Rc::new(Thread::new(vm, id as u32, scheduler.next_serial(), stacks.frames)?);
    let own = thread.clone();
    *thread.coroutine.borrow_mut() = Some(Coroutine::new(stacks.native, id <= GUARDED_THREADS, move || body(&own))?);
    if scheduler.free_ids.borrow_mut().pop().is_none() {
        scheduler.threads.borrow_mut().push(None);
    }
    scheduler.threads.borrow_mut()[id] = Some(thread.clone());
    scheduler.first_user_thread.update(|first| first.min(id));
    scheduler.runnable.borrow_mut().push_back(thread.id);
    vm.counters.started_threads.update(|count| count + 1);
    vm.counters.peak_threads.update(|peak| peak.max(scheduler.thread_count() as u64));
    Ok(thread)
}

/// Starts a thread that does the VM's own work.
pub fn spawn_daemon(vm: &'static Vm, body: impl FnOnce(&Thread) + 'static) -> io::Result<Rc<Thread>> {
    spawn(vm, StackSizes::for_request(vm.options.stack_bytes), body).inspect(|thread| thread.is_daemon.set(true))
}

/// The running thread of a `Thread` object.
pub fn thread_of(vm: &Vm, object: Ref) -> Option<Rc<Thread>> {
    vm.scheduler.try_thread(vm.unrooted_field::<i64>(object, "eetop") as u32)
}

/// The fuel is used up: gets more, and lets others run if it is their turn.
pub fn refuel(thread: &Thread) {
    let scheduler = &thread.vm.scheduler;
    thread.fuel.set(scheduler.portion);
    let before = scheduler.ticks.get();
    let portions = (thread.vm.heap.settle_bill() / PORTION_BYTES).max(1) as u64;
    scheduler.ticks.set(before + portions);
    if let Some(schedule) = &scheduler.schedule {
        schedule.note_work(thread, portions);
    }
    if scheduler.ticks.get() / PORTIONS_PER_TURN > before / PORTIONS_PER_TURN {
        pause(thread);
    }
}

/// Lets the others run at the next safepoint.
pub fn end_turn(thread: &Thread) {
    thread.vm.scheduler.ticks.update(|ticks| (ticks + 1).next_multiple_of(PORTIONS_PER_TURN) - 1);
}

/// Whether Rust code has done so much bulk work that the rest of the portion is used up.
#[inline]
pub fn owes_fuel(thread: &Thread) -> bool {
    is_bill_due(thread.vm) && !is_unmetered(thread)
}

#[inline]
pub fn is_bill_due(vm: &Vm) -> bool {
    vm.heap.open_bill() >= PORTION_BYTES
}

#[inline]
pub fn is_unmetered(thread: &Thread) -> bool {
    thread.fuel.get() >= UNMETERED_FUEL / 2
}

/// Hides `action` from a schedule, since it is the VM's own work. Starting and the built-in loaders take more steps for
/// a longer path, and a seed must give the same schedule wherever the files are.
pub fn unmetered<R>(thread: &Thread, action: impl FnOnce() -> R) -> R {
    if thread.vm.scheduler.schedule.is_none() {
        return action();
    }
    let fuel = thread.fuel.replace(UNMETERED_FUEL);
    let result = unbilled(thread, action);
    thread.fuel.set(fuel);
    result
}

/// Runs `action` without charging for its bulk work, so that it does not change whose turn it is.
pub fn unbilled<R>(thread: &Thread, action: impl FnOnce() -> R) -> R {
    let bill = thread.vm.heap.settle_bill();
    let result = action();
    thread.vm.heap.settle_bill();
    thread.vm.heap.bill(bill);
    result
}

/// Lets the others go first.
pub fn yield_now(thread: &Thread) {
    if let Some(schedule) = &thread.vm.scheduler.schedule {
        schedule.give_way(thread);
    }
    pause(thread);
}

/// Ends the turn of a thread that could go on.
pub fn pause(thread: &Thread) {
    thread.vm.scheduler.runnable.borrow_mut().push_back(thread.id);
    os::suspend();
}

/// Lets others run until this thread is woken or `timeout` has passed.
pub fn block(thread: &Thread, wait: Wait, timeout: Option<Duration>) {
    let scheduler = &thread.vm.scheduler;
    thread.waits_for.set(Some(wait));
    // A century is as good as for ever, and keeps the sums from overflowing.
    if let Some(timeout) = timeout.map(|timeout| timeout.min(Duration::from_secs(100 * 365 * 86_400))) {
        let key = (scheduler.now() + timeout, scheduler.next_serial());
        scheduler.timers.borrow_mut().insert(key, thread.id);
        thread.timer.set(Some(key));
    }
    let listens = matches!(wait, Wait::Initialization(_) | Wait::References | Wait::Finalization | Wait::LastThread);
    if listens {
        scheduler.listeners.borrow_mut().push(thread.id);
    }
    match wait {
        Wait::Monitor(_) => {
            thread.blocked_count.update(|count| count + 1);
            thread.set_status(status::BLOCKED);
        }
        Wait::Notification(_) | Wait::Sleep | Wait::Outside | Wait::Park | Wait::Finalization => {
            thread.waited_count.update(|count| count + 1);
            thread.set_status(if timeout.is_some() { status::TIMED_WAITING } else { status::WAITING });
        }
        // As on HotSpot, a thread that waits inside the VM counts as running.
        _ => {}
    }
    os::suspend();
    thread.set_status(status::RUNNABLE);
    if listens {
        scheduler.listeners.borrow_mut().retain(|&id| id != thread.id);
    }
}

/// Gives this thread its permit, and ends its `park`.
pub fn unpark(thread: &Thread) {
    thread.has_permit.set(true);
    if thread.waits_for.get() == Some(Wait::Park) {
        thread.vm.scheduler.wake(thread);
    }
}

/// `LockSupport.unpark`. A lock of the library lets its last owner take it again before the woken thread has run,
/// and here that owner would win every time. So now and then the woken thread goes first.
pub fn unpark_other(thread: &Thread, other: &Thread) {
    let was_parked = other.waits_for.get() == Some(Wait::Park);
    unpark(other);
    let is_due = was_parked && other.waited_count.get().is_multiple_of(WAKES_PER_HANDOFF);
    if is_due && thread.vm.scheduler.schedule.is_none() {
        // From the back of the queue to its front.
        thread.vm.scheduler.runnable.borrow_mut().rotate_right(1);
        yield_now(thread);
    }
}

/// Ends the waits that an interrupt ends. The library has set the status already.
pub fn interrupt(thread: &Thread) {
    unpark(thread);
    if matches!(thread.waits_for.get(), Some(Wait::Sleep | Wait::Outside | Wait::Notification(_))) {
        thread.vm.scheduler.wake(thread);
    }
}
