//! Cortado, a small, fast JVM that explains itself.
//!
//! A module imports only from those listed above it. `docs/architecture.md` is the guided tour.

mod classfile;
mod classpath;
mod code;
mod events;
mod explain;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod heap;
mod interp;
mod launcher;
mod library;
mod natives;
mod os;
mod runtime;
#[cfg(test)]
mod tests;
mod translate;
mod verify;

pub use launcher::run;
