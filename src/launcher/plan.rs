//! All that is settled before a VM exists: the main class, the class path and the class library.

use std::path::{Path, PathBuf};

use super::choice::{Choice, LibraryReason, needs_jdk};
use super::error::LaunchError;
use super::hints;
use super::options::{LibraryRequest, Options, Program, Start};
use crate::classpath::Entry;
use crate::jdk::{self, Compiled, Platform};
use crate::os;

pub struct Plan {
    /// Its `class_path` is final, and its `properties` include `java.class.path` and `sun.java.command`.
    pub options: Options,
    pub start: Start,
    pub choice: Choice,
    /// Absent on the embedded library.
    pub platform: Option<Platform>,
    /// To be dropped before the process exits.
    pub compiled: Option<Compiled>,
}

impl Plan {
    pub fn new(program: Program, mut options: Options) -> Result<Plan, LaunchError> {
        let mut compiled = None;
        let mut jar = None;
        // The second is how the command line has named the program.
        let (start, target) = match program {
            Program::Class(name) => (Start::at_class(&name), name),
            Program::Module(name) => (Start::Module(name.clone()), name),
            Program::None => (Start::Nothing, String::new()),
            Program::Jar(path) => {
                options.class_path = vec![path.clone()];
                options.runs_jar = true;
                let jar = jar.insert(open_executable(&path)?);
                let main_class = jar.manifest.get("Main-Class").ok_or_else(|| hints::no_main_attribute(jar))?;
                (Start::at_class(main_class), path.display().to_string())
            }
            Program::Source(source) => {
                let (start, classes) = jdk::compile(&source, &mut options)?;
                compiled = Some(classes);
                (start, source.display().to_string())
            }
        };

        let (choice, platform) = match needs_jdk(&options, &start, jar.as_ref()) {
            needed if options.library != LibraryRequest::Embedded => {
                jdk::choose(&mut options, &start, jar.as_ref(), needed)?
            }
            Some(what) => return Err(LaunchError::needs_jdk(what, "Run with --jdk HOME.")),
            None => (Choice::embedded(LibraryReason::Requested), None),
        };
        // A JDK takes these from the manifest, once it runs.
        if let (Some(jar), None) = (&jar, &platform) {
            for package in jar.manifest.get("Add-Opens").unwrap_or_default().split_whitespace() {
                options.set_module_property("jdk.module.addopens.", format!("{package}=ALL-UNNAMED"));
            }
        }

        options.properties.shift_insert(0, "java.class.path".into(), joined(&options.class_path));
        options.properties.insert("sun.java.command".into(), [&[target], &options.arguments[..]].concat().join(" "));
        Ok(Plan { options, start, choice, platform, compiled })
    }
}

pub fn joined(path: &[PathBuf]) -> String {
    os::files::join_paths(path)
}

fn open_executable(path: &Path) -> Result<Entry, LaunchError> {
    let jar = Entry::open(path, 0).and_then(|entry| match entry.is_jar() {
        true => Ok(entry),
        false => Err(std::io::ErrorKind::IsADirectory.into()),
    });
    let jar = jar.map_err(|error| hints::unopenable_jar(path, &error))?;
    match &jar.manifest.malformed {
        Some(line) => Err(hints::malformed_manifest(&jar, line)),
        None => Ok(jar),
    }
}
