//! The `java` command line.

mod argument_file;
mod assertions;
mod choice;
mod error;
mod hints;
mod jdk;
mod look_ahead;
mod main_method;
mod options;
mod plan;
mod run;
mod source_file;
#[cfg(test)]
mod tests;
mod tuning;

pub use run::run;
