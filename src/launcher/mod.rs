//! The `java` command line.

mod argument_file;
mod assertions;
mod choice;
mod error;
mod hints;
mod main_method;
mod options;
mod plan;
mod run;
#[cfg(test)]
mod tests;
mod tuning;

pub use choice::{Choice, LibraryReason, PassedOver, Unfit, sentences_on};
pub use error::LaunchError;
pub use main_method::system_loader;
pub use options::{LibraryRequest, OptionValue, Options, Question, SourceLaunch, Start};
pub use plan::joined;
pub use run::{bindings, run};
