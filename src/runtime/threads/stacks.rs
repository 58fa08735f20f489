//! How large a thread's two stacks are (JVMS 2.5.2 and 2.5.6). Only what is touched takes memory, so the sizes matter
//! only where address space is limited.

use crate::os::address_space;

/// In bytes.
#[derive(Clone, Copy)]
pub struct StackSizes {
    /// For the frames of Java's methods.
    pub frames: usize,
    /// For Rust's code and machine code.
    pub native: usize,
}

impl StackSizes {
    /// Enough for what a task commonly does: ten thousand of these fit into 6 GB.
    const SMALL: StackSizes = StackSizes { frames: 144 << 10, native: 448 << 10 };
    /// Enough for a deep recursion too.
    const MEDIUM: StackSizes = StackSizes { frames: 768 << 10, native: 448 << 10 };

    /// For the size that `-Xss` or a `Thread`'s constructor names.
    pub fn for_request(bytes: u64) -> StackSizes {
        // More could not be had where a `usize` has 32 bits.
        let bytes = bytes.min(usize::MAX as u64 / 8) as usize;
        // Twice the size asked for, because HotSpot's compiled frames are that much smaller than its others.
        let frames = 2 * bytes.max(128 << 10).next_multiple_of(4096);
        StackSizes { frames, native: frames + (1 << 20) }
    }

    /// Programs start virtual threads by the thousand. So the more threads are `living`, the smaller a new one's stacks
    /// are: each size is handed out until that many of it would take a certain part of the address space.
    pub fn for_virtual_thread(usual: StackSizes, living: usize) -> StackSizes {
        let take_under =
            |sizes: StackSizes, part: u64| living as u64 * (sizes.total() as u64) < address_space::limit() / part;
        if take_under(usual, 64) {
            usual
        } else if take_under(StackSizes::MEDIUM, 12) {
            StackSizes::MEDIUM
        } else {
            StackSizes::SMALL
        }
    }

    pub fn total(self) -> usize {
        self.frames + self.native
    }
}
