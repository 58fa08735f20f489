//! What Cortado needs from the operating system. Elsewhere, a small difference asks `IS_WINDOWS` or the like.
//!
//! The files here hold what all systems have in common. Most add the rest from the file of the same name in `unix`,
//! which serves Linux and macOS, in `windows` or in `wasi`. `linux` and `macos` have what those two do differently.
//! `call`, `accounts` and `child` are for the natives that a JDK has on some systems alone.
#![allow(unsafe_code)]

pub mod address_space;
#[cfg(all(feature = "optimize", not(fuzzing), not(target_family = "wasm")))]
mod allocator;
#[cfg(jit)]
mod code_memory;
mod container;
#[cfg(not(target_os = "wasi"))]
mod coroutine;
pub mod descriptors;
pub mod files;
pub mod helper;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(not(target_os = "wasi"))]
pub mod mapped_files;
mod mapping;
pub mod memory;
pub mod net;
pub mod process;
mod signals;
#[cfg(not(windows))]
mod status;
mod terminal;
#[cfg(unix)]
mod unix;
#[cfg(feature = "optimize")]
pub mod vectors;
mod wait;
#[cfg(target_os = "wasi")]
mod wasi;
#[cfg(windows)]
mod windows;

#[cfg(jit)]
pub use code_memory::CodeMemory;
pub use coroutine::{Coroutine, stack_end, stack_left, suspend};
pub use descriptors::Descriptor;
pub use helper::{HUGE_PAGE_BYTES, processors};
pub use mapping::{Mapping, expect_large_run, map_file, small_page_bytes, zeroed_pairs};
pub use signals::{Disposition, Signal, Signals};
pub use terminal::printable;
#[cfg(unix)]
use unix as system;
#[cfg(unix)]
pub use unix::{accounts, call};
pub use wait::{Errand, Interest, Poller, Watch, poll};
#[cfg(target_os = "wasi")]
use wasi::{self as system, coroutine};
#[cfg(target_os = "wasi")]
pub use wasi::{accounts, call, lacks, mapped_files};
#[cfg(windows)]
use windows as system;
#[cfg(windows)]
pub use windows::{call, child};

pub const IS_WINDOWS: bool = cfg!(windows);
pub const IS_MACOS: bool = cfg!(target_os = "macos");
/// In a browser.
pub const IS_WASI: bool = cfg!(target_os = "wasi");
pub const LINE_SEPARATOR: &str = if IS_WINDOWS { "\r\n" } else { "\n" };

/// A class that only a Mac's JDKs have.
pub const MAC_JDK_MARK: &str = "sun/nio/fs/MacOSXFileSystem";

/// A class that only this system's JDKs have.
pub const JDK_MARK: &str = if IS_WINDOWS {
    "sun/nio/fs/WindowsFileSystem"
} else if IS_MACOS {
    MAC_JDK_MARK
} else {
    "sun/nio/fs/LinuxFileSystem"
};

/// The system's own words for an error, without the number that Rust adds.
pub fn describe(error: &std::io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().trim_end_matches('.').into()
}
