//! Memory for machine code. No page is ever writable and executable at once.

use std::io;

use super::Mapping;
use super::address_space::{self, Need};
use super::system::mapping::set_executable;

pub struct CodeMemory(Mapping);

impl CodeMemory {
    pub fn reserve(bytes: usize) -> io::Result<CodeMemory> {
        if !address_space::has_room(Need::Buffer, bytes) {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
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
        self.0.commit(offset..offset + code.len())?;
        let start = self.0.start().wrapping_add(first_page);
        let length = offset + code.len() - first_page;
        // SAFETY: the pages are the mapping's, and nothing runs in them just now.
        let protect = |is_executable| unsafe { set_executable(start, length, is_executable) };
        protect(false)?;
        // SAFETY: the range is inside the mapping, and writable.
        let target = unsafe { std::slice::from_raw_parts_mut(self.0.start().add(offset), code.len()) };
        target.copy_from_slice(code);
        protect(true)?;
        dynasmrt::cache_control::synchronize_icache(target);
        Ok(())
    }
}
