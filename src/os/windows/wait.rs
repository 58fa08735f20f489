//! Waiting, where only sockets can be polled.
//!
//! Whatever else takes time is done by another thread of the system, which then presses a [`Button`]. That wakes the VM's
//! thread, whether it is parked or polling. A [`Bell`] and a [`Poller`] have odd numbers, which no handle has.

use std::cell::{Cell, RefCell};
use std::io;
use std::net::{Ipv4Addr, UdpSocket};
use std::os::windows::io::AsRawSocket;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use std::thread::{self, Thread};
use std::time::Duration;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use windows_sys::Win32::Networking::WinSock::{POLLRDNORM, POLLWRNORM, WSAPOLLFD, WSAPoll};

use super::{descriptors, net};
use crate::os::{Descriptor, Interest, Watch};

/// The timeouts of Windows may be late by this much. Only a plain sleep is exact.
const TICK: Duration = Duration::from_millis(16);
const SHORT_SLEEP: Duration = Duration::from_millis(1);

enum Made {
    Bell(Arc<AtomicBool>),
    /// It is ready when any of these is.
    Poller(IndexSet<Watch>),
}

thread_local! {
    static MADE: RefCell<FxHashMap<Descriptor, Made>> = RefCell::default();
    static LAST_NUMBER: Cell<Descriptor> = const { Cell::new(1) };
}

/// A datagram to this socket ends a poll. It is made for the first one.
static ALARM: OnceLock<Option<UdpSocket>> = OnceLock::new();

fn number_for(made: Made) -> Descriptor {
    MADE.with_borrow_mut(|all| {
        // A number is not used again soon, because a poller may still be armed with it.
        let mut numbers = (LAST_NUMBER.get()..=i32::MAX).step_by(2).skip(1).chain((3..).step_by(2));
        let number = numbers.find(|number| !all.contains_key(number)).expect("there are fewer threads than numbers");
        all.insert(number, made);
        LAST_NUMBER.set(number);
        number
    })
}

fn forget(number: Descriptor) {
    let _ = MADE.try_with(|all| all.borrow_mut().remove(&number));
}

/// Something to wait for, which another thread of the system makes ready with the [`Button`].
pub struct Bell(Descriptor, Arc<AtomicBool>);
pub struct Button(Thread, Arc<AtomicBool>);

impl Bell {
    pub fn new() -> io::Result<(Bell, Button)> {
        let rings = Arc::new(AtomicBool::new(false));
        Ok((Bell(number_for(Made::Bell(rings.clone())), rings.clone()), Button(thread::current(), rings)))
    }

    pub fn watch(&self) -> Watch {
        Watch::reading(self.0)
    }

    pub fn silence(&self) {
        self.1.store(false, SeqCst);
    }
}

impl Drop for Bell {
    fn drop(&mut self) {
        forget(self.0);
    }
}

impl Button {
    pub fn press(&self) {
        self.1.store(true, SeqCst);
        self.0.unpark();
        std::sync::atomic::fence(SeqCst);
        if let Some(Some(alarm)) = ALARM.get() {
            let _ = alarm.send(&[0]);
        }
    }
}

/// Watches many descriptors. Unlike on Unix, each look costs a little for each of them.
pub struct Poller(Descriptor);

impl Poller {
    pub fn new() -> io::Result<Poller> {
        Ok(Poller(number_for(Made::Poller(IndexSet::new()))))
    }

    fn with_watches<R>(&self, action: impl FnOnce(&mut IndexSet<Watch>) -> R) -> R {
        MADE.with_borrow_mut(|all| match all.get_mut(&self.0) {
            Some(Made::Poller(watches)) => action(watches),
            _ => unreachable!("a poller keeps its number"),
        })
    }

    /// Asks to be told when a descriptor is ready, also if it is so already. No interest stands for both.
    pub fn arm(&self, descriptor: Descriptor, interest: Option<Interest>) -> io::Result<()> {
        let wanted = [Interest::Read, Interest::Write].into_iter().filter(|&it| interest.is_none_or(|one| one == it));
        self.with_watches(|watches| watches.extend(wanted.map(|interest| Watch { descriptor, interest })));
        Ok(())
    }

    pub fn disarm(&self, watch: Watch) {
        self.with_watches(|watches| watches.swap_remove(&watch));
    }

    /// Is ready when [`Poller::take_ready`] has something.
    pub fn watch(&self) -> Watch {
        Watch::reading(self.0)
    }

    /// What is ready, without waiting.
    pub fn ready(&self) -> Vec<Watch> {
        let watches: Vec<Watch> = self.with_watches(|watches| watches.iter().copied().collect());
        let outcomes = poll(&watches, Some(Duration::ZERO));
        watches.into_iter().zip(outcomes).filter_map(|(watch, is_ready)| is_ready.then_some(watch)).collect()
    }

    /// The same, and it is then watched no longer.
    pub fn take_ready(&mut self) -> Vec<Watch> {
        let ready = self.ready();
        for &watch in &ready {
            self.disarm(watch);
        }
        ready
    }
}

impl Drop for Poller {
    fn drop(&mut self) {
        forget(self.0);
    }
}

impl Watch {
    pub fn is_ready(self) -> bool {
        poll(&[self], Some(Duration::ZERO))[0]
    }
}

/// Waits until a watch is ready or the time is up, or for less, and tells for each watch whether it is ready.
/// A closed or broken descriptor counts as ready: using it reports the error.
pub fn poll(watches: &[Watch], timeout: Option<Duration>) -> Vec<bool> {
    let mut sockets = Vec::new();
    let mut owners = Vec::new();
    let mut ready = Vec::new();
    for (index, &watch) in watches.iter().enumerate() {
        ready.push(look_at(watch, &mut sockets));
        owners.resize(sockets.len(), index);
    }
    let timeout = if ready.contains(&true) { Some(Duration::ZERO) } else { timeout };
    if sockets.is_empty() {
        match timeout {
            Some(Duration::ZERO) => {}
            Some(time) if time <= TICK => thread::sleep(time.min(SHORT_SLEEP)),
            Some(time) => thread::park_timeout(time - TICK),
            None => thread::park(),
        }
        return ready;
    }
    poll_sockets(&mut sockets, timeout);
    for (socket, owner) in sockets.iter().zip(owners) {
        ready[owner] |= socket.revents != 0;
    }
    ready
}

/// Tells whether a watch is ready for a reason other than its sockets, and adds those to the list.
fn look_at(watch: Watch, sockets: &mut Vec<WSAPOLLFD>) -> bool {
    if net::is_socket(watch.descriptor) {
        let events = if watch.interest == Interest::Read { POLLRDNORM } else { POLLWRNORM };
        sockets.push(WSAPOLLFD { fd: watch.descriptor as usize, events, revents: 0 });
        return net::has_failed_to_connect(watch.descriptor);
    }
    let mut parts = Vec::new();
    let is_ready = MADE.with_borrow(|all| match all.get(&watch.descriptor)? {
        Made::Bell(rings) => Some(rings.load(SeqCst)),
        Made::Poller(watches) => {
            parts.extend(watches.iter().copied());
            Some(false)
        }
    });
    let mut is_ready =
        is_ready.unwrap_or_else(|| watch.interest == Interest::Write || descriptors::is_readable(watch.descriptor));
    // Each part is looked at even once the answer is known, since that collects its sockets.
    for part in parts {
        is_ready |= look_at(part, sockets);
    }
    is_ready
}

fn poll_sockets(sockets: &mut Vec<WSAPOLLFD>, timeout: Option<Duration>) {
    let connected_to_itself = || {
        let alarm = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).ok()?;
        alarm.connect(alarm.local_addr().ok()?).ok()?;
        alarm.set_nonblocking(true).ok()?;
        // A button may have been pressed just before there was an alarm.
        alarm.send(&[0]).ok()?;
        Some(alarm)
    };
    let alarm = ALARM.get_or_init(connected_to_itself).as_ref();
    sockets.extend(alarm.map(|it| WSAPOLLFD { fd: it.as_raw_socket() as usize, events: POLLRDNORM, revents: 0 }));
    let may_miss_news = alarm.is_none() || sockets.iter().any(|socket| net::is_connecting(socket.fd as Descriptor));
    let timeout = if may_miss_news { Some(timeout.unwrap_or(TICK).min(TICK)) } else { timeout };
    let milliseconds = timeout.map_or(-1, |time| time.as_nanos().div_ceil(1_000_000).min(i32::MAX as u128) as i32);
    // SAFETY: the count is the vector's length.
    unsafe { WSAPoll(sockets.as_mut_ptr(), sockets.len() as u32, milliseconds) };
    let Some(alarm) = alarm else { return };
    let has_rung = sockets.pop().is_some_and(|it| it.revents != 0);
    if has_rung {
        while alarm.recv(&mut [0]).is_ok() {}
    }
}
