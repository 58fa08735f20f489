//! The life of a class, in the order of JVMS chapter 5:
//!
//! | step | file | with |
//! | --- | --- | --- |
//! | 5.3 | `loading` | `delegation`, `constraints` |
//! | 5.4.1, 5.4.2 | `linking` | |
//! | 5.4.3 | `resolution` | `constants`, `access_control`, `selection` |
//! | 5.5 | `initialization` | |
//!
//! `state` changes a class's state. `first_use` and `first_run` are the instructions that set all this going.
//! Unloading is the collector's work: `memory/unloading.rs`.

pub mod access_control;
pub mod constants;
pub mod constraints;
pub mod delegation;
pub mod first_run;
pub mod first_use;
pub mod initialization;
pub mod linking;
pub mod loading;
pub mod resolution;
pub mod selection;
pub mod state;
