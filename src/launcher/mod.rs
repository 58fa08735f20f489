//! The `java` command line.

mod argument_file;
mod assertions;
mod choice;
mod error;
mod hints;
mod jdk;
mod look_ahead;
mod options;
mod plan;
mod source_file;
#[cfg(test)]
mod tests;
