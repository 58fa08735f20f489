//! All that is settled before a VM exists: the main class, the class path, the agents and the class library.

use std::path::{Path, PathBuf};

use super::agents::Agent;
use super::choice::{Choice, choose};
use super::error::LaunchError;
use super::hints;
use super::jdk::Jdk;
use super::options::{Options, Program};
use super::source_file::{Compiled, compile};
use crate::classpath::{Entry, Manifest};

pub struct Plan {
    /// Its `class_path` is final, and its `properties` include `java.class.path` and `sun.java.command`.
    pub options: Options,
    pub start: Start,
    pub agents: Vec<Agent>,
    /// That of the jar that is run.
    pub manifest: Manifest,
    pub choice: Choice,
    /// To be dropped before the process exits.
    pub compiled: Option<Compiled>,
}

pub enum Start {
    /// The main class's internal name.
    Class(String),
    /// `module` or `module/class`.
    Module(String),
    Nothing,
}

impl Plan {
    pub fn new(program: Program, mut options: Options) -> Result<Plan, LaunchError> {
        let mut agents = options.agents.iter().map(|it| Agent::of_option(it)).collect::<Result<Vec<_>, _>>()?;
        let (mut compiled, mut manifest) = (None, Manifest::default());
        let class = |name: &str| Start::Class(name.replace('.', "/"));
        let (start, target) = match program {
            Program::Class(name) => (class(&name), name),
            Program::Module(name) => (Start::Module(name.clone()), name),
            Program::None => (Start::Nothing, String::new()),
            Program::Jar(path) => {
                options.class_path = vec![path.clone()];
                options.views.runs_jar = true;
                let jar = open_executable(&path)?;
                let start = class(jar.manifest.get("Main-Class").ok_or_else(|| hints::no_main_attribute(&jar))?);
                agents.extend(Agent::of_executable(&jar));
                manifest = jar.manifest;
                (start, path.display().to_string())
            }
            Program::Source(source) => {
                let compiled = compiled.insert(compile(&source, &options)?);
                compiled.add_to(&mut options, &source);
                let start = match &compiled.module {
                    Some(module) => Start::Module(format!("{module}/{}", compiled.main_class)),
                    None => class(&compiled.main_class),
                };
                (start, source.display().to_string())
            }
        };
        if let Start::Module(name) = &start {
            options.properties.insert("jdk.module.main".into(), name.split('/').next().unwrap_or(name).into());
        }
        if !agents.is_empty() {
            options.set_module_property("jdk.module.addmods.", "java.instrument".into());
            options.boot_class_path.extend(agents.iter().flat_map(|agent| agent.boot_class_path.clone()));
        }
        let choice = choose(&options, &start, &agents, Jdk::installed)?;
        // A JDK takes these from the manifest, once it runs.
        for package in manifest.get("Add-Opens").filter(|_| choice.jdk.is_none()).unwrap_or_default().split_whitespace()
        {
            options.set_module_property("jdk.module.addopens.", format!("{package}=ALL-UNNAMED"));
        }
        options.properties.shift_insert(0, "java.class.path".into(), joined(&options.class_path));
        options.properties.insert("sun.java.command".into(), [&[target], &options.arguments[..]].concat().join(" "));
        options.views.class_path = options.class_path.clone();
        options.views.arguments = options.arguments.clone();
        Ok(Plan { options, start, agents, manifest, choice, compiled })
    }
}

pub fn joined(path: &[PathBuf]) -> String {
    std::env::join_paths(path).unwrap_or_default().display().to_string()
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
