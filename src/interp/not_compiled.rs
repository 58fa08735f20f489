//! Stands in for `compiled.rs` in a build without the compiler.

use super::frame::Stack;
use super::machine::Stop;
use crate::runtime::{Method, Translation, Vm};

pub fn run(_: Stack) -> Option<Stop> {
    None
}

pub fn compile(_: &Vm, _: &Translation) -> Option<usize> {
    None
}

pub fn discard(_: &Translation) {}

pub fn make_callable(_: &Method) {}
