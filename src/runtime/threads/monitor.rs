//! Monitors (JVMS 2.11.10, JLS 17.2) and identity hashes, which share an object's lock word:
//!
//! ```text
//! | hash, or 0           | 00 |   not locked
//! | thread id | re-entries | 01 |   thin: locked, with no hash and nobody waiting
//! | index of a `Monitor` | 10 |   inflated, until the monitor is free and nobody waits
//! ```

use std::cell::{Cell, RefCell, RefMut};
use std::collections::VecDeque;
use std::time::Duration;

use super::scheduler;
use crate::heap::{LOCK_WORD, Ref};
use crate::runtime::{Event, Result, Thread, Throw, Vm, Wait, status};

const TAG: u32 = 0b11;
const THIN: u32 = 0b01;
const INFLATED: u32 = 0b10;
/// The bits of a thin lock that count re-entries, and one re-entry.
pub const THIN_COUNT: u32 = 0xFFC;
pub const THIN_ONE: u32 = 4;

#[derive(Default)]
struct Monitor {
    object: Ref,
    hash: u32,
    /// A thread's id, or 0.
    owner: u32,
    count: usize,
    /// Threads that want to enter, each with whether it has been passed over before.
    entering: VecDeque<(u32, bool)>,
    wait_set: VecDeque<u32>,
}

#[derive(Default)]
pub struct Monitors {
    table: RefCell<Vec<Monitor>>,
    free: RefCell<Vec<u32>>,
    hashes: Cell<u32>,
}

impl Monitors {
    pub fn objects(&self) -> impl Iterator<Item = Ref> {
        self.table.borrow().iter().map(|monitor| monitor.object).collect::<Vec<_>>().into_iter()
    }
}

/// The object's monitor, made from its lock word if it has none.
fn inflate(vm: &Vm, object: Ref) -> RefMut<'_, Monitor> {
    let word = vm.heap.get::<u32>(object, LOCK_WORD);
    let mut table = vm.monitors.table.borrow_mut();
    let mut index = word >> 2;
    if word & TAG != INFLATED {
        index = vm.monitors.free.borrow_mut().pop().unwrap_or_else(|| {
            table.push(Monitor::default());
            table.len() as u32 - 1
        });
        let monitor = &mut table[index as usize];
        monitor.object = object;
        let is_thin = word & TAG == THIN;
        monitor.hash = if is_thin { 0 } else { word >> 2 };
        monitor.owner = if is_thin { word >> 12 } else { 0 };
        monitor.count = if is_thin { 1 + ((word & THIN_COUNT) / THIN_ONE) as usize } else { 0 };
        vm.heap.set(object, LOCK_WORD, index << 2 | INFLATED);
    }
    RefMut::map(table, |table| &mut table[index as usize])
}

/// Frees the monitor and wakes the next thread. The last owner may well enter again before that one runs, which
/// saves switching; so that nobody starves, a thread that lost this way once is made the owner outright.
fn release(vm: &Vm, mut monitor: RefMut<Monitor>) {
    monitor.owner = 0;
    monitor.count = 0;
    vm.scheduler.draw_first(&mut monitor.entering);
    if let Some((next, was_passed_over)) = monitor.entering.pop_front() {
        monitor.owner = if was_passed_over { next } else { 0 };
        vm.scheduler.wake(&vm.scheduler.thread(next));
    } else if monitor.wait_set.is_empty() {
        let object = std::mem::take(&mut monitor.object);
        vm.monitors.free.borrow_mut().push(vm.heap.get::<u32>(object, LOCK_WORD) >> 2);
        vm.heap.set(object, LOCK_WORD, monitor.hash << 2);
    }
}

/// The id of the thread that holds the object's monitor, or 0.
pub fn owner(vm: &Vm, object: Ref) -> u32 {
    let word = vm.heap.get::<u32>(object, LOCK_WORD);
    match word & TAG {
        THIN => word >> 12,
        INFLATED => inflate(vm, object).owner,
        _ => 0,
    }
}

pub fn has_waiters(vm: &Vm, object: Ref) -> bool {
    vm.heap.get::<u32>(object, LOCK_WORD) & TAG == INFLATED && !inflate(vm, object).wait_set.is_empty()
}

/// Hashes are dealt out in a fixed order. So they depend on neither addresses nor the collector, and runs repeat.
pub fn identity_hash(vm: &Vm, object: Ref) -> i32 {
    let or_new = |mut hash: u32| {
        while hash == 0 {
            vm.monitors.hashes.update(|count| count.wrapping_add(1));
            let bits = vm.monitors.hashes.get().wrapping_mul(0x9E37_79B9);
            hash = (bits ^ bits >> 15).wrapping_mul(0x85EB_CA6B) >> 2;
        }
        hash
    };
    let word = vm.heap.get::<u32>(object, LOCK_WORD);
    if word & TAG == 0 {
        let hash = or_new(word >> 2);
        vm.heap.set(object, LOCK_WORD, hash << 2);
        return hash as i32;
    }
    let mut monitor = inflate(vm, object);
    monitor.hash = or_new(monitor.hash);
    monitor.hash as i32
}

/// The lock word of an object that this thread has entered once.
#[inline]
pub fn thin_lock(thread: &Thread) -> u32 {
    thread.id << 12 | THIN
}

/// The interpreter handles thin locks itself; this works for all.
pub fn enter(thread: &Thread, object: Ref) {
    acquire(thread, object, 1, false);
}

/// Enters `count` times, unless that would mean waiting.
#[cold]
#[inline(never)]
pub fn try_enter(thread: &Thread, object: Ref, count: usize) -> bool {
    let mut monitor = inflate(thread.vm, object);
    let is_free = monitor.owner == 0 || monitor.owner == thread.id;
    if is_free {
        monitor.owner = thread.id;
        monitor.count += count;
    }
    is_free
}

fn acquire(thread: &Thread, object: Ref, count: usize, mut was_passed_over: bool) {
    loop {
        thread.tell(Event::Entering(object));
        if try_enter(thread, object, count) {
            return;
        }
        match was_passed_over {
            true => inflate(thread.vm, object).entering.push_front((thread.id, true)),
            false => inflate(thread.vm, object).entering.push_back((thread.id, false)),
        }
        scheduler::block(thread, Wait::Monitor(object), None);
        was_passed_over = true;
    }
}

pub fn exit(thread: &Thread, object: Ref) -> Result<()> {
    thread.tell(Event::Exiting(object));
    if try_exit(thread, object) { Ok(()) } else { Err(not_owner(thread)) }
}

/// Exits once, unless this thread is not the owner.
#[cold]
#[inline(never)]
pub fn try_exit(thread: &Thread, object: Ref) -> bool {
    let Some(mut monitor) = owned_monitor(thread, object) else { return false };
    monitor.count -= 1;
    if monitor.count == 0 {
        release(thread.vm, monitor);
    }
    true
}

pub fn synchronized<T>(thread: &Thread, object: Ref, action: impl FnOnce() -> Result<T>) -> Result<T> {
    enter(thread, object);
    let result = action();
    exit(thread, object).and(result)
}

fn owned_monitor(thread: &Thread, object: Ref) -> Option<RefMut<'_, Monitor>> {
    (owner(thread.vm, object) == thread.id).then(|| inflate(thread.vm, object))
}

fn not_owner(thread: &Thread) -> Throw {
    thread.throw("java/lang/IllegalMonitorStateException", "current thread is not owner")
}

/// JLS 17.2.1
pub fn wait(thread: &Thread, object: Ref, timeout: Option<Duration>) -> Result<()> {
    drop(owned_monitor(thread, object).ok_or_else(|| not_owner(thread))?);
    thread.check_interrupt(None)?;
    let mut monitor = inflate(thread.vm, object);
    let count = monitor.count;
    monitor.wait_set.push_back(thread.id);
    release(thread.vm, monitor);
    scheduler::block(thread, Wait::Notification(object), timeout);

    // Still being in the wait set means a timeout or an interrupt.
    let mut monitor = inflate(thread.vm, object);
    let position = monitor.wait_set.iter().position(|&id| id == thread.id);
    let was_notified = position.and_then(|position| monitor.wait_set.remove(position)).is_none();
    drop(monitor);
    acquire(thread, object, count, was_notified);
    if was_notified { Ok(()) } else { thread.check_interrupt(None) }
}

/// Moves up to `count` threads from the wait set to those that want to enter (JLS 17.2.2).
pub fn notify(thread: &Thread, object: Ref, mut count: usize) -> Result<()> {
    if thread.vm.heap.get::<u32>(object, LOCK_WORD) & !THIN_COUNT == thin_lock(thread) {
        // Nobody waits for a thin lock.
        return Ok(());
    }
    let monitor = &mut *owned_monitor(thread, object).ok_or_else(|| not_owner(thread))?;
    thread.vm.scheduler.draw_first(&mut monitor.wait_set);
    let mut position = 0;
    while count > 0
        && let Some(&id) = monitor.wait_set.get(position)
    {
        let waiter = thread.vm.scheduler.thread(id);
        // One that has timed out or been interrupted is on its way already, and must not use up a notification.
        if waiter.waits_for.get().is_none() {
            position += 1;
            continue;
        }
        monitor.wait_set.remove(position);
        monitor.entering.push_back((id, false));
        thread.vm.scheduler.cancel_timer(&waiter);
        waiter.waits_for.set(Some(Wait::Monitor(object)));
        waiter.set_status(status::BLOCKED);
        waiter.blocked_count.update(|count| count + 1);
        count -= 1;
    }
    Ok(())
}
