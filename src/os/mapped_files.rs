//! Files that a program has mapped, and that someone may cut short meanwhile.
//!
//! Windows forbids that. On Unix, touching a page beyond a file's end raises SIGBUS. The handler puts blank pages
//! there, so that the access can finish, and marks them as lost. Whoever reads or writes raw memory then asks
//! `is_lost`, and throws.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io;
use std::ops::Range;

use memmap2::{MmapOptions, MmapRaw};

use super::address_space::{self, Need};
use super::memory::Address;

pub enum Mode {
    Read,
    Write,
    /// Writes go to a private copy.
    Copy,
}

struct MappedFile {
    mapping: MmapRaw,
    addresses: Range<usize>,
    lost_from: Cell<usize>,
}

thread_local! {
    static MAPPED: RefCell<Vec<MappedFile>> = const { RefCell::new(Vec::new()) };
    static IS_ANY_LOST: Cell<bool> = const { Cell::new(false) };
}

/// Returns the address.
pub fn map(file: &File, position: u64, length: usize, mode: Mode) -> io::Result<u64> {
    #[cfg(unix)]
    catch_bus_errors();
    if !address_space::has_room(Need::Buffer, length) {
        return Err(io::ErrorKind::OutOfMemory.into());
    }
    let mut options = MmapOptions::new();
    options.offset(position).len(length);
    let mapping = match mode {
        Mode::Read => options.map_raw_read_only(file)?,
        Mode::Write => options.map_raw(file)?,
        // SAFETY: it becomes a raw mapping at once, so no reference sees the file change.
        Mode::Copy => unsafe { options.map_copy(file) }?.into(),
    };
    let start = mapping.as_mut_ptr().expose_provenance();
    let file = MappedFile { mapping, addresses: start..start + length, lost_from: Cell::new(start + length) };
    MAPPED.with_borrow_mut(|mapped| mapped.push(file));
    Ok(start as u64)
}

pub fn unmap(address: Address) {
    MAPPED.with_borrow_mut(|mapped| mapped.retain(|file| file.addresses.start != address.0));
}

/// Writes the changes in a range to the disk.
pub fn flush(address: Address, length: usize) -> io::Result<()> {
    MAPPED.with_borrow(|mapped| match mapped.iter().find(|file| file.addresses.contains(&address.0)) {
        Some(file) => file.mapping.flush_range(address.0 - file.addresses.start, length),
        None => Err(io::ErrorKind::InvalidInput.into()),
    })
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

/// For machine code: the byte there is 0 as long as nothing is lost.
#[allow(dead_code, reason = "only the compiler asks")]
pub fn address_of_loss_flag() -> usize {
    IS_ANY_LOST.with(|flag| flag.as_ptr().expose_provenance())
}

#[cfg(unix)]
fn catch_bus_errors() {
    // SAFETY: all zeros is a valid `sigaction`, and the handler has the form that `SA_SIGINFO` asks for.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = on_bus_error as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO;
        libc::sigaction(libc::SIGBUS, &action, std::ptr::null_mut());
    }
}

/// It runs at the faulting access, during which nothing changes the list.
#[cfg(unix)]
extern "C" fn on_bus_error(_: i32, info: *mut libc::siginfo_t, _: *mut libc::c_void) {
    // SAFETY: the system passes a valid `siginfo_t`.
    let address = unsafe { (*info).si_addr() }.addr();
    let page = address - address % super::process::page_size();
    MAPPED.with_borrow(|mapped| match mapped.iter().find(|file| file.addresses.contains(&address)) {
        Some(file) => {
            let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANON | libc::MAP_NORESERVE;
            let start = std::ptr::with_exposed_provenance_mut(page);
            let length = file.addresses.end - page;
            // SAFETY: the pages are the end of this mapping, and no longer have anything behind them.
            unsafe { libc::mmap(start, length, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) };
            file.lost_from.set(page);
            IS_ANY_LOST.set(true);
        }
        // SAFETY: it restores the default, so that the access ends the process when it is tried again.
        None => _ = unsafe { libc::signal(libc::SIGBUS, libc::SIG_DFL) },
    });
}
