//! Facts about the machine, this process and the others.

pub use super::system::process::*;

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
