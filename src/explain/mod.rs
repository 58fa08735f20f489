mod settings;
mod text;

pub use settings::{Language, LibraryReason, Settings};
pub use text::printable;
