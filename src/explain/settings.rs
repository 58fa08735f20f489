//! Which views are on, and what they must know about how the program was started.

use std::path::PathBuf;

use super::logs::Request;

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
    /// The command line names a mode of execution, so its user cares what is compiled.
    pub names_mode: bool,
    pub trace: Option<PathBuf>,
    pub report: Option<PathBuf>,
    pub timeline: Option<PathBuf>,
    /// The patterns of `--only`, and the classes of `--why`.
    pub only: Vec<String>,
    pub why: Vec<String>,
    pub logs: Vec<Request>,
    /// The options that tune a part of HotSpot which Cortado does not have.
    pub without_effect: Vec<String>,
    pub language: Language,
    pub source_path: Vec<PathBuf>,
    pub source_encoding: Option<&'static encoding_rs::Encoding>,
    pub class_path: Vec<PathBuf>,
    pub arguments: Vec<String>,
    pub runs_jar: bool,
    pub source_launch: Option<SourceLaunch>,
}

/// A program that was started from its source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLaunch {
    pub source: PathBuf,
    /// The folder in which its package starts.
    pub root: PathBuf,
    /// The temporary folder of its classes.
    pub classes: PathBuf,
}

impl Settings {
    /// Takes an option that asks for one of HotSpot's logs, and returns false for any other.
    pub fn accept_log(&mut self, option: &str) -> bool {
        let request = Request::parse(option);
        let is_log = request.is_some();
        self.logs.extend(request);
        if option == "-Xlog:disable" {
            self.logs.clear();
            return true;
        }
        is_log
    }

    pub(super) fn tells_story(&self) -> bool {
        self.narrate || self.trace.is_some() || self.report.is_some()
    }

    /// As `--why` is, on its own.
    pub(super) fn is_silent_until_the_end(&self) -> bool {
        !self.why.is_empty() && !self.narrate
    }
}

/// Why the program runs on the class library that it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LibraryReason {
    Requested,
    /// On this system Cortado cannot run a JDK's.
    OnlyOne,
    /// The embedded library has all that the program refers to.
    Suffices,
    /// `user` refers to `what`, which the embedded library lacks.
    Lacks {
        what: String,
        user: String,
    },
    /// `user` uses `what`, for which the two libraries are not known to be equal.
    OutsideCore {
        what: String,
        user: String,
    },
}

/// An installed JDK that the launcher has looked at, and has not taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PassedOver {
    pub home: PathBuf,
    pub why: Unfit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unfit {
    NoRelease,
    /// With the system's words for it.
    Unreadable(String),
    OtherSystem,
    /// For Cortado.
    TooOld {
        release: u16,
    },
    OlderThanProgram {
        release: u16,
        needed: u16,
    },
    /// It is newer than Cortado.
    Unknown {
        release: u16,
    },
    LacksModule {
        module: String,
        user: String,
    },
}

impl std::fmt::Display for Unfit {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&Language::English.unfit(self))
    }
}
