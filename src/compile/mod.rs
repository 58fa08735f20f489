//! An add-on, the just-in-time compiler. `absent/compile.rs` lists what the JVM asks of it.
//!
//! ```text
//!  register code ─ build ─→ graph ─ passes ─→ better graph ─ emit ─→ machine code
//!   ↑ and its profile       (ir)                                         │ run
//!   └──────────────────── deoptimization, when a bet is lost ←───────────┘
//! ```
//!
//! One rule keeps it small and its code fast: **machine code does only what has happened so far.** A branch that was never
//! taken, a class that never came, a null that never was: for each there is only a *guard*. If that fails, the frame is
//! turned into the interpreter's, and the interpreter does the rest as it always does. It also adds the news to the
//! profile, so if that happens often the method is compiled again. `tiers` decides when.
#![allow(unsafe_code)]

mod announce;
mod build;
mod emit;
mod ir;
mod passes;
mod run;
mod tiers;

pub use run::{Activations, Frames, forget_unmarked, make_callable, run};
pub use tiers::{Tier, after_slow_call, after_translation, at_safepoint};

pub const IS_PRESENT: bool = true;

#[cfg(test)]
pub use build::intrinsics::CLASSES as CLASSES_WITH_INTRINSICS;

#[cfg(test)]
pub fn is_intrinsic(method: &crate::runtime::Method) -> bool {
    build::intrinsics::find(method).is_some()
}
