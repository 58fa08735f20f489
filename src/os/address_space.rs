//! What is left under a limit on address space (`ulimit -v`).
//!
//! Rust ends the process when its allocator fails. So whatever a program can ask for without end is refused, with an
//! `OutOfMemoryError`, while a margin is still free for the VM's own needs.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Mapping;

static LIMIT: LazyLock<u64> = LazyLock::new(super::process::address_space);
static MARGIN: AtomicU64 = AtomicU64::new(0);

/// Each with the part of the margin that it must leave free. A program that has run out of one can still have the next,
/// which it takes to report the error.
#[derive(Clone, Copy)]
pub enum Need {
    Stacks = 1,
    Buffer = 2,
    Class = 4,
}

/// In bytes; `u64::MAX` if there is none.
pub fn limit() -> u64 {
    *LIMIT
}

/// What the VM needs beside the heap, such as the collector's stack, grows with the heap.
pub fn set_margin_for_heap(max_bytes: u64, reserved: u64) {
    let wanted = max_bytes.max(limit() / 16);
    let affordable = limit().saturating_sub(reserved) / 4;
    MARGIN.store(wanted.min(affordable), Relaxed);
}

pub fn has_room(need: Need, bytes: usize) -> bool {
    let margin = (MARGIN.load(Relaxed) / need as u64) as usize;
    limit() == u64::MAX || Mapping::reserve(bytes.saturating_add(margin)).is_ok()
}
