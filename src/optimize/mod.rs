//! An add-on: makes hot methods faster, still as register code. `absent/optimize.rs` lists what the JVM asks of it.
//!
//! | file | job |
//! | --- | --- |
//! | `tiers` | decides when a method is translated again, and when it is compiled |
//! | `inlining`, `guesses`, `intrinsics` | put something better in the place of a call |
//! | `jumps`, `escape` | the passes over a whole translation |
//! | `superinstructions`, `sampling` | fewer dispatches, for the loop in `interp/dispatch.rs` |
//! | `leaves` | Rust functions for the common cases of the library's methods |

mod escape;
mod guesses;
mod inlining;
pub mod intrinsics;
mod jumps;
mod leaves;
mod sampling;
pub mod superinstructions;
pub mod tiers;

pub use inlining::replace_call;
pub use jumps::straighten as improve_listing;
pub use leaves::TABLES as LEAVES;
pub use tiers::{after_first_translation, after_slow_call, at_safepoint};

use crate::runtime::{Op, Style, Translation};

pub fn improve_code(code: &mut Translation) {
    escape::replace_scalars(code);
    superinstructions::choose_in(code, 0..code.instructions.len());
}

pub fn after_rewrite(code: &Translation, index: usize) {
    code.was_rewritten.set(true);
    if code.style != Style::Optimized {
        return code.instructions[index].dispatch_alone();
    }
    // It was part of no superinstruction, and may now end one.
    superinstructions::choose_in(code, index.saturating_sub(superinstructions::LONGEST - 1)..index + 1);
    if !matches!(code.op(index), Op::InvokeHandle { .. }) {
        code.outdated.set(true);
    }
}
