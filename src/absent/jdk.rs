//! Stands in for `jdk/` without the feature `jdk`. Every program then runs on the embedded library.

use std::path::{Path, PathBuf};

use crate::classpath::Entry;
use crate::launcher::{Choice, LaunchError, LibraryReason, LibraryRequest, Options, Start};
use crate::natives::Table;
use crate::os::Signal;
use crate::runtime::{self, Library, Thread};
use crate::translate::{Draft, Input};

/// The native methods that only a JDK's library has.
pub const NATIVES: &[&[Table]] = &[];

/// A JDK that the program is to run on.
pub enum Platform {}

/// The classes of a source file.
pub enum Compiled {}

/// Decides between the embedded library and a JDK's. `needed` is what only a JDK can do, if the launch has any such thing.
pub fn choose(
    options: &mut Options,
    _: &Start,
    _: Option<&Entry>,
    needed: Option<&'static str>,
) -> Result<(Choice, Option<Platform>), LaunchError> {
    match needed {
        _ if options.library != LibraryRequest::Automatic => Err(LaunchError::needs_feature("--jdk", "jdk")),
        Some(what) => Err(LaunchError::needs_feature(what, "jdk")),
        None => Ok((Choice::embedded(LibraryReason::OnlyOne), None)),
    }
}

pub fn compile(_: &Path, _: &mut Options) -> Result<(Start, Compiled), LaunchError> {
    Err(LaunchError::needs_feature("running a source file", "jdk"))
}

pub fn make_home(_: &Path, _: &LibraryRequest) -> Result<String, LaunchError> {
    Err(LaunchError::needs_feature("--make-home", "jdk"))
}

/// The made home whose `bin/java` is running, if one is.
pub fn own_home() -> Option<PathBuf> {
    None
}

pub fn version_of(_: &Path) -> Option<String> {
    None
}

/// What translating `input` gives, if another thread has done that already.
pub fn translated_ahead(_: &Input) -> Option<Draft> {
    None
}

impl Platform {
    pub fn library(&self, _: &Options) -> Box<dyn Library> {
        match *self {}
    }

    /// Answers the command line's questions, and starts the agents.
    pub fn before_main(&self, _: &Thread, _: &Options) -> runtime::Result<()> {
        match *self {}
    }

    pub fn main_class_of_module(&self, _: &Thread, _: &str) -> runtime::Result<String> {
        match *self {}
    }
}

impl Compiled {
    pub fn interruption(&self) -> Option<Signal> {
        match *self {}
    }
}
