//! Waiting until descriptors are ready.

use std::io;
use std::thread::JoinHandle;

use super::Descriptor;
use super::system::wait::Bell;
pub use super::system::wait::{Poller, poll};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Interest {
    Read,
    Write,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Watch {
    pub descriptor: Descriptor,
    pub interest: Interest,
}

impl Watch {
    pub fn reading(descriptor: Descriptor) -> Watch {
        Watch { descriptor, interest: Interest::Read }
    }
}

/// A blocking call, under way on another thread of the system.
pub struct Errand<T> {
    thread: JoinHandle<io::Result<T>>,
    done: Bell,
}

impl<T: Send + 'static> Errand<T> {
    pub fn start(call: impl FnOnce() -> io::Result<T> + Send + 'static) -> io::Result<Errand<T>> {
        let (done, button) = Bell::new()?;
        let thread = std::thread::Builder::new().spawn(move || {
            let result = call();
            button.press();
            result
        })?;
        Ok(Errand { thread, done })
    }

    pub fn watch(&self) -> Watch {
        self.done.watch()
    }

    pub fn result(self) -> io::Result<T> {
        self.thread.join().expect("a system call does not panic")
    }
}
