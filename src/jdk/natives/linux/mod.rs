//! What only a JDK for Linux has.

mod channels;
mod platform;
mod process;
mod unix_native_dispatcher;

use std::io;

use crate::heap::Slot;
use crate::natives::table::{Table, ok};
use crate::runtime::Result;

pub const TABLES: &[Table] = &[channels::TABLE, platform::TABLE, process::TABLE, unix_native_dispatcher::TABLE];

fn error_number(error: &io::Error) -> i32 {
    error.raw_os_error().unwrap_or(libc::EINVAL)
}

/// 0, or the error's number.
fn number<T>(result: io::Result<T>) -> Result<Slot> {
    ok(result.map_or_else(|error| error_number(&error), |_| 0))
}
