//! Machine code at run time. Its frames lie on the thread's native stack, between those of the Rust code that has
//! called it and the Rust code that it calls. One entry frame among the interpreter's stands for each such row.
//!
//! ```text
//! the interpreter's frames   | main | entry ─────────────── | h |
//! the native stack           | interpret | enter | f | g | on_exit | interpret |
//!                                                  └ machine code ┘
//! ```
//!
//! | file | job |
//! | --- | --- |
//! | `cache`, `routines`, `words` | where machine code lies, and what all of it shares |
//! | `code`, `frames` | what is known about a piece of it, and about its frames |
//! | `enter` | from the interpreter to machine code |
//! | `exits`, `assists`, `deoptimize` | from machine code to Rust, and perhaps back |

mod assists;
mod cache;
mod code;
mod deoptimize;
mod enter;
mod exits;
mod frames;
mod remainder;
mod routines;
pub mod words;

pub use assists::Assist;
pub use cache::{CodeCache, forget_unmarked, make_callable};
pub use code::{MachineCode, Point, PointKind, Recipe, Spot, Tables};
pub use enter::run;
pub use frames::{Activations, Frames};
