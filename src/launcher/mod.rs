//! The `java` command line.

mod agents;
mod argument_file;
mod arguments;
mod assertions;
mod choice;
mod core;
mod error;
mod hints;
mod home;
mod jdk;
mod library;
mod look_ahead;
mod main_method;
mod needs;
mod options;
mod plan;
mod questions;
mod run;
mod source_file;
#[cfg(test)]
mod tests;
mod tuning;

pub use run::run;
