//! What `sun.nio.ch` has on Windows alone. Its selector expects `epoll`, which a poller of `os` stands in for.

use std::cell::RefCell;
use std::fs::File;
use std::time::Duration;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::heap::{Ref, Slot};
use crate::natives::fd;
use crate::natives::fd::timeout;
use crate::natives::table::{Table, native, nothing_to_do, ok};
use crate::os::{Descriptor, Interest, Poller, Watch, descriptors};
use crate::runtime::{Arguments, Result, Thread};

/// The numbers of `WEPoll`.
const EVENTS: [(Interest, u32); 2] = [(Interest::Read, 1), (Interest::Write, 4)];
const ONE_SHOT: u32 = 1 << 31;
const DELETE: i32 = 3;
/// An event is two words: what has happened, and to which socket.
type Event = [u64; 2];

struct Selector {
    poller: Poller,
    /// The events that are wanted of each socket.
    wanted: FxHashMap<Descriptor, u32>,
    last_told: Descriptor,
}

thread_local! {
    /// By the number of their poller.
    static SELECTORS: RefCell<FxHashMap<Descriptor, Selector>> = RefCell::default();
}

pub const TABLE: Table = &[
    (
        "sun/nio/ch/WEPoll",
        &[
            native("eventSize", |_, _| ok(size_of::<Event>() as u32)),
            native("eventsOffset", |_, _| ok(0)),
            native("dataOffset", |_, _| ok(8)),
            native("create", |thread, _| {
                let poller = Poller::new().map_err(|error| fd::io_error(thread, error))?;
                let number = poller.watch().descriptor;
                let selector = Selector { poller, wanted: FxHashMap::default(), last_told: 0 };
                SELECTORS.with_borrow_mut(|all| all.insert(number, selector));
                ok(number)
            }),
            native("ctl", |thread, args| {
                with_selector(args, |it| it.want(args.int(2), if args.int(1) == DELETE { 0 } else { args.get(3) }));
                // A thread that waits must look at this socket too.
                thread.vm.scheduler.wake_descriptor(args.int(0));
                ok(0)
            }),
            native("wait(JJII)", select),
            native("close", |_, args| ok(drop(SELECTORS.with_borrow_mut(|all| all.remove(&args.int(0)))))),
        ],
    ),
    (
        "sun/nio/ch/SocketDispatcher",
        &[native("close0", |thread, args| fd::io_result(thread, fd::close(thread, args.int(0))))],
    ),
    (
        "sun/nio/ch/FileDispatcherImpl",
        &[native("duplicateHandle", |thread, args| {
            fd::io_result(thread, descriptors::with_file(args.int(0), File::try_clone).map(descriptors::adopt))
        })],
    ),
    (
        "sun/nio/ch/FileKey",
        &[
            native("init(Ljava/io/FileDescriptor;)", |thread, args| {
                let [volume, high, low] = identity(thread, args.object(1))?.map(Slot::from);
                let fields = [("dwVolumeSerialNumber", volume), ("nFileIndexHigh", high), ("nFileIndexLow", low)];
                ok(thread.vm.fill(args.object(0), &fields))
            }),
            native("init(Ljava/io/FileDescriptor;[I)", |thread, args| {
                ok(thread.vm.heap.write(args.object(1), 0, &identity(thread, args.object(0))?))
            }),
        ],
    ),
    // The first may always say no, and the others are only advice.
    ("java/nio/MappedMemoryUtils", &[native("isLoaded0", |_, _| ok(false)), native("load0|unload0", nothing_to_do)]),
    // As on older releases of Windows, there are none of these, and no options beyond the standard ones.
    ("sun/nio/ch/UnixDomainSockets", &[native("init", |_, _| ok(false))]),
    ("jdk/net/WindowsSocketOptions", &[native("keepAliveOptionsSupported0", |_, _| ok(false))]),
];

impl Selector {
    fn want(&mut self, descriptor: Descriptor, events: u32) {
        for (interest, bit) in EVENTS {
            if events & bit == 0 {
                self.poller.disarm(Watch { descriptor, interest });
            } else {
                let _ = self.poller.arm(descriptor, Some(interest));
            }
        }
        self.wanted.remove(&descriptor);
        self.wanted.extend((events != 0).then_some((descriptor, events)));
    }

    fn take_events(&mut self, most: usize) -> IndexMap<Descriptor, u32> {
        let mut events = IndexMap::new();
        for watch in self.poller.ready() {
            for (interest, bit) in EVENTS {
                if interest == watch.interest {
                    *events.entry(watch.descriptor).or_default() |= bit;
                }
            }
        }
        // Sockets take turns by their numbers, so that none is left out for ever when there are too many.
        events.sort_by_cached_key(|&socket, _| (socket <= self.last_told, socket));
        events.truncate(most);
        for &socket in events.keys() {
            self.last_told = socket;
            if self.wanted[&socket] & ONE_SHOT != 0 {
                self.want(socket, 0);
            }
        }
        events
    }
}

fn with_selector<R: Default>(args: Arguments, action: impl FnOnce(&mut Selector) -> R) -> R {
    SELECTORS.with_borrow_mut(|all| all.get_mut(&args.int(0)).map(action).unwrap_or_default())
}

/// The arguments are the selector, an array for the events, its length, and a timeout.
fn select(thread: &Thread, args: Arguments) -> Result<Slot> {
    let deadline = timeout(args.int(3).into()).map(|time| thread.vm.scheduler.uptime() + time);
    loop {
        let left = deadline.map(|deadline| deadline.saturating_sub(thread.vm.scheduler.uptime()));
        if fd::becomes_ready(thread, args.int(0), Interest::Read, left) || left == Some(Duration::ZERO) {
            break;
        }
    }
    let events = with_selector(args, |selector| selector.take_events(args.size(2)));
    for (index, (&socket, &bits)) in events.iter().enumerate() {
        args.address(1).plus(index * size_of::<Event>()).write::<Event>([bits.into(), socket as u64]);
    }
    ok(events.len() as u32)
}

fn identity(thread: &Thread, file: Ref) -> Result<[u32; 3]> {
    let [volume, file] =
        descriptors::identity(fd::number_in(thread, file)).map_err(|error| fd::io_error(thread, error))?;
    Ok([volume as u32, (file >> 32) as u32, file as u32])
}
