//! What the standard library can do to files only system by system.

pub use super::system::files::*;

/// Java's bits for the kinds of access are those of Unix: 4 to read, 2 to write, 1 to execute.
pub const WRITE: u32 = 2;

/// In bytes.
pub struct Disk {
    pub total: u64,
    pub free: u64,
    /// What this user may fill.
    pub usable: u64,
}

/// What must be on the disk before a write returns.
#[derive(Clone, Copy, PartialEq)]
pub enum Durability {
    Nothing,
    Contents,
    Everything,
}
