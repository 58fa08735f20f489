//! All that is settled before a VM exists: the main class, the class path and the class library.

use std::path::Path;

use super::choice::{Choice, choose};
use super::error::LaunchError;
use super::hints;
use super::jdk::Jdk;
use super::options::{Options, Program};
use super::source_file::{Compiled, compile};
use crate::classpath::Entry;

pub struct Plan {
    /// Its `class_path` is final, and its `properties` include `java.class.path` and `sun.java.command`.
    pub options: Options,
    /// The internal name.
    pub main_class: String,
    pub choice: Choice,
    /// To be dropped before the process exits.
    pub compiled: Option<Compiled>,
}

impl Plan {
    pub fn new(program: Program, mut options: Options) -> Result<Plan, LaunchError> {
        let mut compiled = None;
        let (main_class, target) = match program {
            Program::Class(name) => (name.clone(), name),
            Program::Jar(jar) => {
                options.class_path = vec![jar.clone()];
                options.views.runs_jar = true;
                (main_class_of_jar(&jar)?, jar.display().to_string())
            }
            Program::Source(source) => {
                let compiled = compiled.insert(compile(&source, &options)?);
                options.class_path.insert(0, compiled.folder.path().into());
                options.views.source_path.extend(source.parent().map(Path::to_owned));
                options.views.compiled_from = Some((compiled.folder.path().into(), source.clone()));
                (compiled.main_class.clone(), source.display().to_string())
            }
        };
        let main_class = main_class.replace('.', "/");
        let class_path = std::env::join_paths(&options.class_path).unwrap_or_default().display().to_string();
        options.properties.shift_insert(0, "java.class.path".into(), class_path);
        options.properties.insert("sun.java.command".into(), [&[target], &options.arguments[..]].concat().join(" "));
        options.views.class_path = options.class_path.clone();
        options.views.arguments = options.arguments.clone();
        let choice = choose(&options, &main_class, Jdk::installed)?;
        Ok(Plan { options, main_class, choice, compiled })
    }
}

fn main_class_of_jar(path: &Path) -> Result<String, LaunchError> {
    let jar = Entry::open(path, 0).and_then(|entry| match entry.is_jar() {
        true => Ok(entry),
        false => Err(std::io::ErrorKind::IsADirectory.into()),
    });
    let jar = jar.map_err(|error| hints::unopenable_jar(path, &error))?;
    if let Some(line) = &jar.manifest.malformed {
        return Err(hints::malformed_manifest(&jar, line));
    }
    jar.manifest.get("Main-Class").map(str::to_owned).ok_or_else(|| hints::no_main_attribute(&jar))
}
