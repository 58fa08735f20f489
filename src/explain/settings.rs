//! Which views are on, and what they must know about how the program was started.

use std::path::PathBuf;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub narrate: bool,
    /// Whether the class library's classes are shown too.
    pub all: bool,
    pub trace: Option<PathBuf>,
    pub report: Option<PathBuf>,
    pub verbose_class: bool,
    pub language: Language,
    pub source_path: Vec<PathBuf>,
    pub class_path: Vec<PathBuf>,
    pub arguments: Vec<String>,
    pub runs_jar: bool,
    /// The temporary folder of a source file's classes, and that file.
    pub compiled_from: Option<(PathBuf, PathBuf)>,
}

/// Why the program runs on the class library that it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LibraryReason {
    Requested,
    /// The embedded library has all that the program refers to.
    Suffices,
    /// `user` refers to `what`, which the embedded library lacks.
    Lacks {
        what: String,
        user: String,
    },
}
