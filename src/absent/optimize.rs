//! Stands in for `optimize/` without the feature `optimize`.

use crate::interp::Stack;
use crate::natives::Table;
use crate::runtime::Translation;

/// Rust functions for the common cases of methods that have bytecode too.
pub const LEAVES: &[Table] = &[];

/// The instruction at this index has been rewritten.
pub fn after_rewrite(_: &Translation, _: usize) {}

/// The top frame has used up a portion of fuel.
pub fn at_safepoint(_: Stack) {}
