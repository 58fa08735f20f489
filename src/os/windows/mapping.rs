//! Address space. Windows promises memory for each page that is *committed*, and has only so much to promise. So space is
//! reserved first, and committed as it is needed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::sync::Once;

pub use corosensei::stack::DefaultStack as NativeStack;
use windows_sys::Win32::Foundation::EXCEPTION_ACCESS_VIOLATION;
use windows_sys::Win32::System::Diagnostics::Debug::*;
use windows_sys::Win32::System::Memory::*;

use super::checked;

/// A stack grows by this much at a time.
const STACK_STEP: usize = 16 << 10;
/// Each time that there are this many stacks more, the margin is checked. It is large enough for them and for the VM.
const STACKS_PER_CHECK: usize = 256;
const MARGIN_PIECES: usize = 2048;

thread_local! {
    /// The start and the end of each mapping that is committed when it is touched.
    static STACKS: RefCell<BTreeMap<usize, usize>> = const { RefCell::new(BTreeMap::new()) };
}

/// Zeroed address space.
pub struct Mapping {
    start: *mut u8,
    size: usize,
}

impl Mapping {
    pub fn reserve(size: usize) -> io::Result<Mapping> {
        // SAFETY: without an address, a new reservation replaces nothing.
        let start = unsafe { VirtualAlloc(std::ptr::null(), size, MEM_RESERVE, PAGE_READWRITE) }.cast::<u8>();
        checked((!start.is_null()).into()).map(|()| Mapping { start, size })
    }

    /// Call this before a range is first used.
    pub fn commit(&self, range: Range<usize>) -> io::Result<()> {
        self.change(range, MEM_COMMIT)
    }

    /// Like `reserve`, but it needs no `commit`.
    pub fn for_stack(size: usize) -> io::Result<Mapping> {
        static HANDLER: Once = Once::new();
        // SAFETY: the handler has the form that is asked for, and is never removed.
        HANDLER.call_once(|| _ = unsafe { AddVectoredExceptionHandler(1, Some(grow_stack)) });
        let count = STACKS.with_borrow(BTreeMap::len) + 1;
        if count.is_multiple_of(STACKS_PER_CHECK) && Mapping::try_margin().is_err() {
            return Err(io::Error::other("the system has no more memory for stacks"));
        }
        let mapping = Mapping::reserve(size)?;
        mapping.commit(0..STACK_STEP.min(size))?;
        let start = mapping.start.expose_provenance();
        STACKS.with_borrow_mut(|all| all.insert(start, start + size));
        Ok(mapping)
    }

    /// A stack that cannot grow, or an allocation that fails, ends the process. So a new thread is refused while there is
    /// still memory to commit. It is tried in separate pieces, because under Wine their number runs out first.
    fn try_margin() -> io::Result<()> {
        let margin = Mapping::reserve(2 * MARGIN_PIECES * STACK_STEP)?;
        for start in (0..margin.size).step_by(2 * STACK_STEP) {
            margin.commit(start..start + STACK_STEP)?;
        }
        Ok(())
    }

    pub fn start(&self) -> *mut u8 {
        self.start
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Gives the pages that lie wholly inside a range back to the system; their contents are lost.
    pub fn release(&self, range: Range<usize>) {
        let page = super::process::page_size();
        let start = range.start.next_multiple_of(page);
        let end = range.end - range.end % page;
        if start < end {
            let _ = self.change(start..end, MEM_RESET);
        }
    }

    /// Huge pages take a privilege that programs do not have.
    pub fn prefer_huge_pages(&self, _: usize) {}

    fn change(&self, range: Range<usize>, how: VIRTUAL_ALLOCATION_TYPE) -> io::Result<()> {
        assert!(range.end <= self.size);
        // SAFETY: the range is inside the mapping, whose bytes are only ever reached through cells and raw pointers.
        let pages = unsafe { VirtualAlloc(self.start.add(range.start).cast(), range.len(), how, PAGE_READWRITE) };
        checked((range.is_empty() || !pages.is_null()).into())
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        let _ = STACKS.try_with(|all| all.borrow_mut().remove(&self.start.addr()));
        // SAFETY: the reservation is this mapping's own.
        unsafe { VirtualFree(self.start.cast(), 0, MEM_RELEASE) };
    }
}

/// Windows calls this at any fault. If a stack was touched where it had no memory yet, the access is tried again.
unsafe extern "system" fn grow_stack(fault: *mut EXCEPTION_POINTERS) -> i32 {
    // SAFETY: the system passes a valid record.
    let record = unsafe { &*(*fault).ExceptionRecord };
    let address = record.ExceptionInformation[1];
    let end = STACKS.try_with(|all| Some(*all.try_borrow().ok()?.range(..=address).next_back()?.1)).ok().flatten();
    let Some(end) = end.filter(|&end| record.ExceptionCode == EXCEPTION_ACCESS_VIOLATION && address < end) else {
        return EXCEPTION_CONTINUE_SEARCH;
    };
    // SAFETY: the range is inside that stack, and committing keeps whatever is there.
    let pages = unsafe { VirtualAlloc(address as _, STACK_STEP.min(end - address), MEM_COMMIT, PAGE_READWRITE) };
    if pages.is_null() { EXCEPTION_CONTINUE_SEARCH } else { EXCEPTION_CONTINUE_EXECUTION }
}

/// Windows grows this kind by itself, from the guard page that each has. Machine code never steps over a page.
pub fn native_stack(bytes: usize, _is_guarded: bool) -> io::Result<NativeStack> {
    NativeStack::new(bytes)
}

/// Makes whole pages either executable or writable.
///
/// # Safety
/// They must be a [`Mapping`]'s, and nothing may be using them in the other way.
pub unsafe fn set_executable(start: *mut u8, length: usize, is_executable: bool) -> io::Result<()> {
    let access = if is_executable { PAGE_EXECUTE_READ } else { PAGE_READWRITE };
    // SAFETY: the caller's promise.
    checked(unsafe { VirtualProtect(start.cast(), length, access, &mut 0) })
}
