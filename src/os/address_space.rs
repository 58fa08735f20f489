//! What is left under a limit on address space (`ulimit -v`).
//!
//! Rust ends the process when its allocator fails. So whatever a program can ask for without end is refused, with an
//! `OutOfMemoryError`, while a margin is still free for the VM's own needs.

use std::sync::LazyLock;

use super::Mapping;

static LIMIT: LazyLock<u64> = LazyLock::new(super::process::address_space);

/// Each with the part of the limit that it must leave free. A program that has run out of one can still have the next,
/// which it takes to report the error.
#[derive(Clone, Copy)]
pub enum Need {
    Stacks = 16,
    Buffer = 32,
    Class = 64,
}

/// In bytes; `u64::MAX` if there is none.
pub fn limit() -> u64 {
    *LIMIT
}

pub fn has_room(need: Need, bytes: usize) -> bool {
    let margin = (limit() / need as u64) as usize;
    limit() == u64::MAX || Mapping::reserve(bytes.saturating_add(margin)).is_ok()
}
