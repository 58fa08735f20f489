//! Files that a program has mapped, and that someone may cut short meanwhile.
//!
//! Touching a page beyond a file's end raises SIGBUS. The handler puts blank pages there, so that the access can finish,
//! and marks them as lost. Whoever reads or writes raw memory then asks `is_lost`, and throws.

use std::cell::{Cell, RefCell};
use std::io;
use std::ops::Range;
use std::sync::Once;

use super::memory::Address;

struct MappedFile {
    addresses: Range<usize>,
    lost_from: Cell<usize>,
}

thread_local! {
    static MAPPED: RefCell<Vec<MappedFile>> = const { RefCell::new(Vec::new()) };
    static IS_ANY_LOST: Cell<bool> = const { Cell::new(false) };
}

pub fn map(length: usize, protection: i32, flags: i32, file: i32, position: i64) -> io::Result<i64> {
    static HANDLER: Once = Once::new();
    // SAFETY: all zeros is a valid `sigaction`, and the handler has the form that `SA_SIGINFO` asks for.
    HANDLER.call_once(|| unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (on_bus_error as *const () as usize, libc::SA_SIGINFO);
        libc::sigaction(libc::SIGBUS, &action, std::ptr::null_mut());
    });
    // SAFETY: without `MAP_FIXED`, a new mapping replaces nothing.
    let map =
        || unsafe { libc::mmap(std::ptr::null_mut(), length, protection, flags & !libc::MAP_FIXED, file, position) };
    let start = super::call::checked(|| map().expose_provenance() as i64)?;
    let addresses = start as usize..start as usize + length;
    MAPPED.with_borrow_mut(|mapped| mapped.push(MappedFile { lost_from: addresses.end.into(), addresses }));
    Ok(start)
}

pub fn unmap(address: Address, length: usize) -> io::Result<i64> {
    MAPPED.with_borrow_mut(|mapped| mapped.retain(|file| file.addresses.start != address.pointer::<u8>().addr()));
    super::call::munmap(address, length)
}

/// Whether some of the bytes belonged to a file that has been found too short.
#[inline]
pub fn is_lost(address: Address, length: usize) -> bool {
    // The handler may have run during the access before this call.
    std::sync::atomic::compiler_fence(std::sync::atomic::Ordering::SeqCst);
    let start = address.pointer::<u8>().addr();
    let overlaps = |file: &MappedFile| file.addresses.contains(&start) && start + length > file.lost_from.get();
    IS_ANY_LOST.get() && MAPPED.with_borrow(|mapped| mapped.iter().any(overlaps))
}

/// It runs at the faulting access, during which nothing changes the list.
extern "C" fn on_bus_error(_: i32, info: *mut libc::siginfo_t, _: *mut libc::c_void) {
    // SAFETY: the system passes a valid `siginfo_t`.
    let address = unsafe { (*info).si_addr() }.addr();
    let page = address - address % super::process::page_size();
    MAPPED.with_borrow(|mapped| match mapped.iter().find(|file| file.addresses.contains(&address)) {
        Some(file) => {
            let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANON | libc::MAP_NORESERVE;
            let (start, length) = (std::ptr::with_exposed_provenance_mut(page), file.addresses.end - page);
            // SAFETY: the pages are the end of this mapping, and no longer have anything behind them.
            unsafe { libc::mmap(start, length, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) };
            file.lost_from.set(page);
            IS_ANY_LOST.set(true);
        }
        // SAFETY: it restores the default, so that the access ends the process when it is tried again.
        None => _ = unsafe { libc::signal(libc::SIGBUS, libc::SIG_DFL) },
    });
}
