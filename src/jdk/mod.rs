//! An add-on: running on the class library of an installed JDK. `absent/jdk.rs` lists what the JVM asks of it.
//!
//! | file | job |
//! | --- | --- |
//! | `choice`, `look_ahead`, `needs`, `installed` | whether a program needs a JDK, and which |
//! | `image`, `library`, `natives` | its classes, its start, and its native methods |
//! | `platform`, `questions`, `agents`, `transformers` | what happens before `main`, and agents |
//! | `shortcut` | loading classes sooner than the library's own loaders would |
//! | `source_file`, `home` | `cortado Main.java`, and `--make-home` |

mod agents;
mod choice;
mod home;
pub mod image;
pub mod installed;
pub mod library;
mod look_ahead;
mod natives;
mod needs;
mod platform;
mod questions;
mod shortcut;
mod source_file;
#[cfg(test)]
mod tests;
mod transformers;

pub use choice::choose;
pub use home::{make as make_home, own as own_home, version_of};
pub use natives::GROUPS as NATIVES;
pub use platform::Platform;
pub use shortcut::start::translated_ahead;
pub use source_file::{Compiled, compile};
