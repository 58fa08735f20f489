//! The runtime's side of the heap: making objects, and finding out which can go. Start with `allocation`, then
//! `collection` and `roots`. How objects lie in memory, and marking and sweeping, are in `heap/`.

pub mod allocation;
pub mod boxing;
pub mod collection;
pub mod finalization;
pub mod mirror;
pub mod open_files;
pub mod roots;
pub mod strings;
pub mod unloading;
mod young_roots;
