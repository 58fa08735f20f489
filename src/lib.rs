//! Cortado, a small, fast JVM that explains itself.
//!
//! A module imports only from those listed above it. `docs/architecture.md` is the guided tour.

mod classfile;
mod classpath;
mod events;
mod explain;
mod launcher;
mod os;
mod verify;
