//! Waiting. Files are in memory and the input is given beforehand, so there is only time to wait for.

use std::io;
use std::time::Duration;

use crate::os::{Descriptor, Interest, Watch};

/// Stands for a bell, which nothing rings here.
const NEVER_READY: Descriptor = Descriptor::MAX;
const LONGEST_SLEEP: Duration = Duration::from_secs(86_400);

impl Watch {
    pub fn is_ready(self) -> bool {
        self.descriptor != NEVER_READY
    }
}

pub enum Poller {}

impl Poller {
    pub fn new() -> io::Result<Poller> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn arm(&self, _: Descriptor, _: Option<Interest>) -> io::Result<()> {
        match *self {}
    }

    pub fn watch(&self) -> Watch {
        match *self {}
    }

    pub fn take_ready(&mut self) -> Vec<Watch> {
        match *self {}
    }
}

pub struct Bell;
pub struct Button;

impl Bell {
    pub fn new() -> io::Result<(Bell, Button)> {
        Ok((Bell, Button))
    }

    pub fn watch(&self) -> Watch {
        Watch::reading(NEVER_READY)
    }

    pub fn silence(&self) {}
}

impl Button {
    pub fn press(&self) {}
}

/// Waits until a watch is ready or the time is up, and tells for each watch whether it is ready.
pub fn poll(watches: &[Watch], timeout: Option<Duration>) -> Vec<bool> {
    let ready: Vec<bool> = watches.iter().map(|watch| watch.is_ready()).collect();
    if !ready.contains(&true) {
        std::thread::sleep(timeout.unwrap_or(LONGEST_SLEEP).min(LONGEST_SLEEP));
    }
    ready
}
