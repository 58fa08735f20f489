//! An add-on: makes the interpreter faster. `absent/optimize.rs` lists what the JVM asks of it.
//!
//! | file | job |
//! | --- | --- |
//! | `superinstructions`, `sampling` | fewer dispatches, for the loop in `interp/dispatch.rs` |
//! | `leaves` | Rust functions for the common cases of the library's methods |

pub mod leaves;
mod sampling;
pub mod superinstructions;

pub use leaves::TABLES as LEAVES;

use crate::interp::Stack;
use crate::runtime::{Style, Translation};

pub fn after_rewrite(code: &Translation, index: usize) {
    if code.has_superinstructions.get() {
        // It was part of no superinstruction, and may now end one.
        superinstructions::choose_in(code, index.saturating_sub(superinstructions::LONGEST - 1)..index + 1);
    } else {
        code.instructions[index].dispatch_alone();
    }
}

pub fn at_safepoint(stack: Stack) {
    let Some((code, _)) = stack.top().code() else { return };
    // They cost little, so a method gets them at the first sign that it is worth anything.
    if code.style == Style::Baseline && !code.has_superinstructions.replace(true) {
        superinstructions::choose_in(code, 0..code.instructions.len());
    }
    if stack.0.vm.options.flags.sample_runs {
        sampling::sample_runs(stack);
    }
}
