//! Stands in for `compile/` without the feature `jit`, and on processors that the compiler does not know.

use crate::interp::{Stack, Stop};
use crate::runtime::{CompileReason, Method, Thread, Translation};

pub const IS_PRESENT: bool = false;

pub enum MachineCode {}

/// Runs machine code, if the top frame has some.
pub fn run(_: Stack) -> Option<Stop> {
    None
}

/// `method` is about to be the target of a call that machine code may make.
pub fn make_callable(_: &Method) {}

// The JVM itself never calls these two. `optimize` does.

pub fn compile(_: &Thread, _: &Translation, _: CompileReason) {}

pub fn discard(_: &Translation) {}
