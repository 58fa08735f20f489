//! `sun.nio.ch.KQueue`, on which a Mac's JDK builds its selectors. A poller of `os` stands in for the kernel's queue.
//!
//! A poller tells when something *becomes* ready, and the JDK expects to be told for as long as it *is*. So a queue
//! keeps what was ready last time, and looks at that again.

use std::cell::RefCell;
use std::io;
use std::mem::offset_of;
use std::time::Duration;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::number;
use crate::heap::Slot;
use crate::natives::fd::{self, timeout};
use crate::natives::table::{Table, native, ok};
use crate::os::{self, Descriptor, Interest, Poller, Watch};
use crate::runtime::{Arguments, Result, Thread};

/// The numbers of `KQueue`.
const READ_FILTER: i16 = -1;
const WRITE_FILTER: i16 = -2;
const DELETE: i32 = 0x2;
const ONE_SHOT: i32 = 0x10;

/// `poll` fails if it gets more watches than the process may have descriptors, and each of those can have two.
const WATCHES_PER_POLL: usize = 64;

/// The library asks how this is laid out.
#[derive(Clone, Copy)]
#[repr(C)]
struct Event {
    descriptor: i64,
    filter: i16,
    flags: i16,
}

struct Queue {
    poller: Poller,
    /// Each with whether it is wanted only once.
    wanted: FxHashMap<Watch, bool>,
    /// What may be ready, in the order in which it has its turn.
    candidates: IndexSet<Watch>,
}

thread_local! {
    /// By the number of their poller.
    static QUEUES: RefCell<FxHashMap<Descriptor, Queue>> = RefCell::default();
}

pub const TABLE: Table = &[(
    "sun/nio/ch/KQueue",
    &[
        native("keventSize", |_, _| ok(size_of::<Event>() as u32)),
        native("identOffset", |_, _| ok(offset_of!(Event, descriptor) as u32)),
        native("filterOffset", |_, _| ok(offset_of!(Event, filter) as u32)),
        native("flagsOffset", |_, _| ok(offset_of!(Event, flags) as u32)),
        native("create", |thread, _| fd::io_result(thread, create())),
        native("register", |thread, args| {
            let interest = if args.int(2) == i32::from(READ_FILTER) { Interest::Read } else { Interest::Write };
            let watch = Watch { descriptor: args.int(1), interest };
            number(thread, with_queue(args.int(0), |queue| queue.register(watch, args.int(3))))
        }),
        native("poll", poll),
    ],
)];

fn create() -> io::Result<Descriptor> {
    let queue = Queue { poller: Poller::new()?, wanted: FxHashMap::default(), candidates: IndexSet::new() };
    let descriptor = queue.poller.watch().descriptor;
    QUEUES.with_borrow_mut(|all| all.insert(descriptor, queue));
    Ok(descriptor)
}

/// The library closes a queue like any other descriptor. False if it is none.
pub fn close(thread: &Thread, descriptor: Descriptor) -> bool {
    let is_queue = QUEUES.with_borrow_mut(|all| all.remove(&descriptor)).is_some();
    if is_queue {
        thread.vm.scheduler.wake_descriptor(descriptor);
    }
    is_queue
}

fn with_queue<T>(descriptor: Descriptor, action: impl FnOnce(&mut Queue) -> io::Result<T>) -> io::Result<T> {
    QUEUES.with_borrow_mut(|all| action(all.get_mut(&descriptor).ok_or(io::Error::from_raw_os_error(libc::EBADF))?))
}

impl Queue {
    fn register(&mut self, watch: Watch, flags: i32) -> io::Result<()> {
        if flags & DELETE != 0 {
            self.wanted.remove(&watch);
            return Ok(());
        }
        self.wanted.insert(watch, flags & ONE_SHOT != 0);
        let wants = |interest| self.wanted.contains_key(&Watch { interest, ..watch });
        let wants_both = wants(Interest::Read) && wants(Interest::Write);
        self.poller.arm(watch.descriptor, if wants_both { None } else { Some(watch.interest) })
    }

    fn take_ready(&mut self, most: usize) -> Vec<Watch> {
        self.candidates.extend(self.poller.take_ready());
        let mut ready: Vec<Watch> = self.candidates.drain(..).filter(|it| self.wanted.contains_key(it)).collect();
        let look_at = |watches| os::poll(watches, Some(Duration::ZERO));
        let outcomes: Vec<bool> = ready.chunks(WATCHES_PER_POLL).flat_map(look_at).collect();
        let mut outcomes = outcomes.into_iter();
        ready.retain(|_| outcomes.next() == Some(true));
        // Those that find no room now come first next time.
        self.candidates.extend(ready.drain(most.min(ready.len())..));
        for &watch in &ready {
            let is_one_shot = self.wanted[&watch];
            if is_one_shot {
                self.wanted.remove(&watch);
            } else {
                self.candidates.insert(watch);
            }
        }
        ready
    }
}

/// The arguments are the queue, an array for the events, its length, and a timeout.
fn poll(thread: &Thread, args: Arguments) -> Result<Slot> {
    let deadline = timeout(args.long(3)).map(|time| thread.vm.scheduler.uptime() + time);
    let ready = loop {
        let ready = with_queue(args.int(0), |queue| Ok(queue.take_ready(args.size(2))));
        let ready = ready.map_err(|error| fd::io_error(thread, error))?;
        let left = deadline.map(|deadline| deadline.saturating_sub(thread.vm.scheduler.uptime()));
        if !ready.is_empty() || left == Some(Duration::ZERO) {
            break ready;
        }
        fd::becomes_ready(thread, args.int(0), Interest::Read, left);
    };
    for (index, watch) in ready.iter().enumerate() {
        let filter = if watch.interest == Interest::Read { READ_FILTER } else { WRITE_FILTER };
        let event = Event { descriptor: watch.descriptor.into(), filter, flags: 0 };
        args.address(1).plus(index * size_of::<Event>()).write(event);
    }
    ok(ready.len() as u32)
}
