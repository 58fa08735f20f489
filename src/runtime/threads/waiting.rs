//! Waiting for files, pipes and sockets. All threads share one of the system's, so none may block in a system call: it
//! waits in the scheduler until the call will not.

use std::cell::RefCell;
use std::io;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::scheduler;
use crate::os::{self, Descriptor, Interest, Poller, Watch};
use crate::runtime::{Scheduler, Thread, Wait};

/// How long a thread sleeps before it looks again at a descriptor that the system cannot watch.
const RETRY: Duration = Duration::from_millis(5);

#[derive(Default)]
pub struct Descriptors {
    /// The ids of the threads that wait for each.
    waiters: RefCell<FxHashMap<Descriptor, Vec<u32>>>,
    /// Made for the first wait.
    poller: RefCell<Option<Poller>>,
}

impl Descriptors {
    /// What is ready when any of them is; none if no thread waits for one.
    pub fn watch(&self) -> Option<Watch> {
        self.poller.borrow().as_ref().filter(|_| !self.waiters.borrow().is_empty()).map(Poller::watch)
    }

    /// The ids of the threads that wait for any.
    pub fn waiting(&self) -> Vec<u32> {
        self.waiters.borrow().values().flatten().copied().collect()
    }

    fn add(&self, thread: &Thread, watch: Watch) -> io::Result<()> {
        let mut waiters = self.waiters.borrow_mut();
        let mut poller = self.poller.borrow_mut();
        let poller = if let Some(poller) = &mut *poller { poller } else { poller.insert(Poller::new()?) };
        let is_shared = waiters.contains_key(&watch.descriptor);
        poller.arm(watch.descriptor, if is_shared { None } else { Some(watch.interest) })?;
        waiters.entry(watch.descriptor).or_default().push(thread.id);
        Ok(())
    }

    fn remove(&self, thread: &Thread, descriptor: Descriptor) {
        let mut waiters = self.waiters.borrow_mut();
        if let Some(mut others) = waiters.remove(&descriptor) {
            others.retain(|&id| id != thread.id);
            waiters.extend((!others.is_empty()).then_some((descriptor, others)));
        }
    }
}

impl Scheduler {
    pub fn wake_ready_descriptors(&self) {
        if self.descriptors.watch().is_none() {
            return;
        }
        for watch in self.descriptors.poller.borrow_mut().iter_mut().flat_map(Poller::take_ready) {
            self.wake_waiters(watch.descriptor, |wait| wait == Wait::Descriptor(watch));
        }
    }

    /// Wakes the threads that wait for a descriptor which is being closed.
    pub fn wake_descriptor(&self, descriptor: Descriptor) {
        self.wake_waiters(descriptor, |_| true);
    }

    fn wake_waiters(&self, descriptor: Descriptor, is_over: impl Fn(Wait) -> bool) {
        for &id in self.descriptors.waiters.borrow().get(&descriptor).into_iter().flatten() {
            let thread = self.thread(id);
            if thread.waits_for.get().is_some_and(&is_over) {
                self.wake(&thread);
            }
        }
    }

    /// Wakes the thread with this id if it waits for a descriptor, as a signal would end a system call.
    #[allow(dead_code, reason = "only a JDK for Unix asks for it")]
    pub fn end_descriptor_wait(&self, id: u32) {
        if let Some(thread) = self.try_thread(id).filter(|it| matches!(it.waits_for.get(), Some(Wait::Descriptor(_)))) {
            self.wake(&thread);
        }
    }
}

/// Lets others run until a descriptor may be ready or closed, or until `timeout` has passed.
pub fn await_ready(thread: &Thread, watch: Watch, timeout: Option<Duration>) {
    let descriptors = &thread.vm.scheduler.descriptors;
    let is_watched = descriptors.add(thread, watch).is_ok();
    scheduler::block(
        thread,
        Wait::Descriptor(watch),
        if is_watched { timeout } else { Some(timeout.unwrap_or(RETRY).min(RETRY)) },
    );
    descriptors.remove(thread, watch.descriptor);
}

/// Waits until standard output or error can take more. If a slow reader let other threads run, a run would not
/// repeat, so they wait too. A signal ends that.
pub fn await_standard_stream(thread: &Thread, descriptor: Descriptor) {
    let scheduler = &thread.vm.scheduler;
    let watch = Watch { descriptor, interest: Interest::Write };
    while !scheduler.signals.has_ever_arrived() {
        if scheduler.await_news(&[watch], None) {
            return;
        }
    }
    while !watch.is_ready() {
        await_ready(thread, watch, None);
    }
}

/// Writes one of the VM's own messages.
pub fn write_standard_output(thread: &Thread, bytes: &[u8]) {
    for piece in bytes.chunks(os::descriptors::ATOMIC_WRITE) {
        await_standard_stream(thread, 1);
        let _ = os::descriptors::write(1, piece);
    }
}

/// Makes a system call that cannot help blocking, on a thread of the system's of its own.
pub fn off_thread<T: Send + 'static>(
    thread: &Thread,
    call: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<T> {
    let errand = os::Errand::start(call)?;
    while !errand.watch().is_ready() {
        await_ready(thread, errand.watch(), None);
    }
    errand.result()
}
