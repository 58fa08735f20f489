//! Facts about the machine, this process and the others.

#[cfg(not(target_os = "wasi"))]
pub use std::process::id;
use std::time::Duration;

pub use super::system::process::*;

/// The machine's memory, or the part of it that this process's container may use.
pub fn usable_memory() -> u64 {
    physical_memory().min(super::container::memory_limit().unwrap_or(u64::MAX))
}

#[derive(Clone, Copy, Default)]
pub struct ProcessorTime {
    pub user: Duration,
    /// What the system has spent on the process's behalf.
    pub system: Duration,
}

pub struct Process {
    pub id: i64,
    pub parent: i64,
    /// In milliseconds since 1970. It tells a process from a later one with the same id.
    pub started: i64,
    pub cpu_nanos: i64,
}

pub struct User {
    pub name: String,
    pub home: String,
}
