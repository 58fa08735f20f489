//! Threads: how they start, take turns, lock, wait and end. Start with `scheduler`, then `monitor`.

pub mod deadlock;
pub mod life;
pub mod monitor;
pub mod processor_clock;
pub mod scheduler;
pub mod shutdown;
pub mod stacks;
pub mod thread_dump;
pub mod waiting;
