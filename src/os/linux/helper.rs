//! What Linux can do for the helper thread. All of it is only for speed, so a refusal does not matter.

pub fn current_processor() -> usize {
    // SAFETY: the call takes nothing.
    unsafe { libc::sched_getcpu() as usize }
}

/// Has the calling thread run on any of its processors but this one.
pub fn keep_off(processor: usize) {
    if processor >= libc::CPU_SETSIZE as usize {
        return;
    }
    // SAFETY: a set is plain bits, has room for that processor, and is passed with its size.
    unsafe {
        let mut set: libc::cpu_set_t = std::mem::zeroed();
        if libc::sched_getaffinity(0, size_of_val(&set), &mut set) == 0 {
            libc::CPU_CLR(processor, &mut set);
            libc::sched_setaffinity(0, size_of_val(&set), &set);
        }
    }
}

/// Gives these pages their memory. It takes Linux 5.14.
pub fn populate(start: usize, bytes: usize) {
    // SAFETY: the call changes no contents, and refuses a range that is not mapped.
    unsafe { libc::madvise(std::ptr::without_provenance_mut(start), bytes, libc::MADV_POPULATE_WRITE) };
}
