//! Which class library a program runs on, and why. Without the add-on `jdk` there is only the embedded one.

use std::fmt;
use std::path::PathBuf;

use super::options::{Options, Start};
use crate::classpath::Entry;
use crate::os;

pub struct Choice {
    /// The JDK's home. Absent for the embedded library.
    pub jdk: Option<PathBuf>,
    pub reason: LibraryReason,
    pub passed_over: Vec<PassedOver>,
}

impl Choice {
    pub fn embedded(reason: LibraryReason) -> Choice {
        Choice { jdk: None, reason, passed_over: Vec::new() }
    }
}

/// Why the program runs on the class library that it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LibraryReason {
    Requested,
    /// This build cannot run a JDK's.
    #[allow(dead_code, reason = "only the stand-in for the add-on `jdk` gives it")]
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
    /// `jlink` has left modules out, and a program may need one without naming it, as the provider of a service.
    Trimmed,
}

impl fmt::Display for Unfit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Unfit::NoRelease => write!(out, "it has no file 'release' that names a JAVA_VERSION"),
            Unfit::Unreadable(problem) => write!(out, "{problem}"),
            Unfit::OtherSystem => write!(out, "it is for another operating system"),
            Unfit::TooOld { release } => write!(out, "it is Java {release}, and Cortado runs on 17 and later"),
            Unfit::OlderThanProgram { release, needed } => {
                write!(out, "it is Java {release}, and the program is for Java {needed}")
            }
            Unfit::Unknown { release } => write!(out, "it is Java {release}, which is newer than Cortado knows"),
            Unfit::LacksModule { module, user } => write!(out, "it lacks the module {module}, which {user} needs"),
            Unfit::Trimmed => write!(out, "it is a trimmed image, not a whole JDK"),
        }
    }
}

/// For an error's hint: a sentence on each JDK that was not taken.
pub fn sentences_on(passed_over: &[PassedOver]) -> String {
    passed_over.iter().map(|it| format!(" {} was passed over: {}.", it.home.display(), it.why)).collect()
}

/// What the embedded library cannot do at all.
pub fn needs_jdk(options: &Options, start: &Start, jar: Option<&Entry>) -> Option<&'static str> {
    let has = |keys: &[&str]| keys.iter().any(|key| options.properties.contains_key(&format!("jdk.module.{key}")));
    if matches!(start, Start::Module(_))
        || has(&["path", "upgrade.path", "patch.0", "limitmods", "showModuleResolution"])
    {
        Some("the module system")
    } else if !options.agents.is_empty() || jar.is_some_and(|jar| jar.manifest.get("Launcher-Agent-Class").is_some()) {
        Some("an agent")
    } else if options.properties.get("line.separator").is_some_and(|it| it != os::LINE_SEPARATOR) {
        Some("another line.separator")
    } else if options.properties.contains_key("java.system.class.loader") {
        Some("a system class loader of the program's")
    } else {
        options.questions.iter().any(|question| options.is_for_jdk(question)).then_some("a question about the platform")
    }
}
