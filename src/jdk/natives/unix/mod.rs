//! What a JDK for Linux and one for macOS have in common, and what only the second has.
//!
//! All of it runs on both systems, since `numbers` translates a Mac's constants. So Linux can test a Mac's library.
//! WASI has only the files.

#[cfg(unix)]
pub mod channels;
mod file_channels;
#[cfg(unix)]
mod kqueue;
#[cfg(unix)]
mod mac_files;
#[cfg(unix)]
pub mod numbers;
#[cfg(unix)]
mod platform;
#[cfg(unix)]
mod process;
mod unix_native_dispatcher;

use std::ffi::CString;
use std::io;

#[cfg(target_os = "wasi")]
pub use super::wasi::numbers;
use crate::heap::Slot;
use crate::natives::table::{Table, ok};
use crate::runtime::{Arguments, Result, Thread, Throw};
#[cfg(unix)]
use crate::{os::call::Mount, runtime::memory::allocation};

pub const TABLES: &[Table] = &[
    file_channels::TABLE,
    unix_native_dispatcher::TABLE,
    #[cfg(unix)]
    channels::TABLE,
    #[cfg(unix)]
    kqueue::TABLE,
    #[cfg(unix)]
    mac_files::TABLE,
    #[cfg(unix)]
    platform::TABLE,
    #[cfg(unix)]
    process::TABLE,
];

impl Arguments<'_> {
    /// The string at an address.
    pub(super) fn c_string(self, index: usize) -> CString {
        CString::new(self.address(index).c_string()).unwrap_or_default()
    }
}

/// 0, or the error's number.
pub fn number<T>(thread: &Thread, result: io::Result<T>) -> Result<Slot> {
    ok(result.map_or_else(|error| numbers::of_error(thread, &error), |_| 0))
}

fn unix_exception(thread: &Thread, error: io::Error) -> Throw {
    let number = numbers::of_error(thread, &error);
    thread.construct("sun/nio/fs/UnixException", "(I)V", &[number.into()]).map_or_else(|other| other, Throw)
}

/// The result of a native whose failure is a `UnixException`.
pub fn unix(thread: &Thread, result: io::Result<impl Into<Slot>>) -> Result<Slot> {
    result.map(Into::into).map_err(|error| unix_exception(thread, error))
}

/// A list of `UnixMountEntry`. As in the JDK, it is empty if the system's table cannot be read.
#[cfg(unix)]
pub fn mount_entries(thread: &Thread, mounts: io::Result<Vec<Mount>>) -> Result<Slot> {
    let entries = thread.construct("java/util/ArrayList", "()V", &[])?;
    for mount in mounts.unwrap_or_default() {
        let entry = allocation::new_filled(thread, "sun/nio/fs/UnixMountEntry", &[])?;
        let fields = [("name", mount.name), ("dir", mount.folder), ("fstype", mount.kind), ("opts", mount.options)];
        for (field, text) in fields {
            thread.vm.set_field(entry, field, allocation::new_bytes(thread, &text)?);
        }
        thread.call_virtual("add", "(Ljava/lang/Object;)Z", &[entries.into(), entry.into()])?;
    }
    ok(entries)
}
