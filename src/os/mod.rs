//! What Cortado needs from the operating system. All that is particular to Linux stays in here.
#![allow(unsafe_code)]

pub mod accounts;
pub mod call;
#[cfg(jit)]
mod code_memory;
mod coroutine;
pub mod files;
pub mod mapped_files;
mod mapping;
pub mod memory;
pub mod net;
mod poll;
pub mod process;
mod signals;

#[cfg(jit)]
pub use code_memory::CodeMemory;
pub use coroutine::{Coroutine, stack_left, suspend};
pub use mapping::{Mapping, map_file};
pub use poll::{ATOMIC_WRITE, Descriptor, Errand, Interest, Poller, Watch, poll};
pub use signals::{Disposition, Signal, Signals};
