//! Stands in for `optimize/` without the feature `optimize`. Each method then stays in its first translation.

use crate::interp::Stack;
use crate::natives::Table;
use crate::runtime::{Reg, Translation};
use crate::translate::{Cursor, Listing, Translator};

/// Rust functions for the common cases of methods that have bytecode too.
pub const LEAVES: &[Table] = &[];

/// A method has got its first translation.
pub fn after_first_translation(_: Stack, _: &Translation) {}

/// The instruction at this index has been rewritten.
pub fn after_rewrite(_: &Translation, _: usize) {}

/// The top frame has used up a portion of fuel.
pub fn at_safepoint(_: Stack) {}

/// The top frame was entered by way of the slow path.
pub fn after_slow_call(_: Stack) {}

/// Emits something better than a call, and says whether it did.
pub fn replace_call(_: &mut Translator, _: &Cursor, _: Reg) -> bool {
    false
}

/// Improves an optimized translation before it is assembled, and after.
pub fn improve_listing(_: &mut Listing) {}
pub fn improve_code(_: &mut Translation) {}
