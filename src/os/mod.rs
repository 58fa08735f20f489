//! What Cortado needs from the operating system. All that is particular to Linux stays in here.
#![allow(unsafe_code)]

mod mapping;

pub use mapping::map_file;
