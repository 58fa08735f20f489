//! Files that a program maps. WASI cannot do that.

use std::fs::File;
use std::io;

use super::lacks;
use crate::os::memory::Address;

pub enum Mode {
    Read,
    Write,
    Copy,
}

pub fn map(_: &File, _position: u64, _length: usize, _: Mode) -> io::Result<u64> {
    Err(lacks("mapped files"))
}

pub fn unmap(_: Address) {}

pub fn flush(_: Address, _length: usize) -> io::Result<()> {
    Err(lacks("mapped files"))
}

#[inline]
pub fn is_lost(_: Address, _length: usize) -> bool {
    false
}
