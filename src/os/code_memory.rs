//! Memory for machine code. No page is ever writable and executable at once.

use std::io;

use super::Mapping;

pub struct CodeMemory(Mapping);

impl CodeMemory {
    pub fn reserve(bytes: usize) -> io::Result<CodeMemory> {
        Mapping::reserve(bytes).map(CodeMemory)
    }

    pub fn start(&self) -> usize {
        self.0.start().expose_provenance()
    }

    /// Puts code at `offset`, and makes it executable.
    ///
    /// # Safety
    /// No code in this memory may be running, and none that will run again may be overwritten.
    pub unsafe fn write(&self, offset: usize, code: &[u8]) -> io::Result<()> {
        assert!(offset + code.len() <= self.0.size());
        let first_page = offset - offset % super::process::page_size();
        let protect = |access| {
            let (start, length) = (self.0.start().wrapping_add(first_page), offset + code.len() - first_page);
            // SAFETY: the pages are the mapping's, and nothing runs in them just now.
            super::call::checked(|| unsafe { libc::mprotect(start.cast(), length, libc::PROT_READ | access) }.into())
        };
        protect(libc::PROT_WRITE)?;
        // SAFETY: the range is inside the mapping, and writable.
        let target = unsafe { std::slice::from_raw_parts_mut(self.0.start().add(offset), code.len()) };
        target.copy_from_slice(code);
        protect(libc::PROT_EXEC)?;
        dynasmrt::cache_control::synchronize_icache(target);
        Ok(())
    }
}
