//! Which views are on, and what they must know about how the program was started.

use std::path::PathBuf;

use super::heap_dump;
use super::logs::Request;
use crate::launcher::Options;
use crate::launcher::{LaunchError, OptionValue, SourceLaunch};
use crate::os;
use crate::runtime::OnOutOfMemory;

const DEFAULT_SEEDS: &str = "1000";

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
    pub seed: Option<u64>,
    /// `--explore`, with the number of seeds.
    pub explore: Option<u64>,
    /// This is one of its runs, whose command line starts with `-XX:ExploredSeed`.
    pub is_explored: bool,
    pub trace: Option<PathBuf>,
    pub report: Option<PathBuf>,
    pub timeline: Option<PathBuf>,
    /// The patterns of `--only`, and the classes of `--why`.
    pub only: Vec<String>,
    pub why: Vec<String>,
    pub logs: Vec<Request>,
    /// `-XX:+HeapDumpOnOutOfMemoryError`, and `-XX:HeapDumpPath`.
    pub dumps_heap: bool,
    pub heap_dump_path: PathBuf,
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

impl Settings {
    pub fn for_locale(locale: &str) -> Settings {
        let language = if locale.starts_with("zh") { Language::Chinese } else { Language::English };
        Settings { language, ..Settings::default() }
    }

    /// Takes an option of the command line, if it is about the views. `attached` is what follows its `=`.
    pub fn accept(&mut self, name: &str, attached: Option<&str>, value: OptionValue) -> Result<bool, LaunchError> {
        let invalid = |value: &str, hint: &str| LaunchError::invalid_value(name, value, hint);
        match name {
            "--explain" => {
                if let Some(other) = attached.filter(|&scope| scope != "all") {
                    return Err(invalid(other, "Write --explain or --explain=all."));
                }
                self.narrate = true;
                self.all = attached.is_some();
            }
            "--seed" => {
                let seed = value("a number")?;
                self.seed = Some(seed.parse().map_err(|_| invalid(&seed, "Give a whole number, 0 or more."))?);
            }
            "--explore" => {
                let count = attached.unwrap_or(DEFAULT_SEEDS);
                let valid = count.parse().ok().filter(|&count| count > 0);
                self.explore = Some(valid.ok_or_else(|| invalid(count, "Give the number of runs: --explore=5000"))?);
            }
            _ if let Some(seed) = name.strip_prefix("-XX:ExploredSeed=") => {
                self.seed = Some(seed.parse().map_err(|_| invalid(seed, "Give a whole number."))?);
                self.is_explored = true;
            }
            "--trace" => self.trace = Some(value("a file name")?.into()),
            "--report" => self.report = Some(value("a file name")?.into()),
            "--timeline" => self.timeline = Some(value("a file name")?.into()),
            "--only" => self.only.extend(class_names(name, &value("a list of classes")?)?),
            "--why" => self.why.extend(class_names(name, &value("a class name")?)?),
            "--source-path" => self.source_path = os::files::split_paths(&value("a list of folders")?).collect(),
            "--source-encoding" => {
                let label = value("an encoding")?;
                let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
                let unknown = || invalid(&label, "Try UTF-8, GBK, Big5, Shift_JIS or windows-1252.");
                self.source_encoding = Some(encoding.ok_or_else(unknown)?);
            }
            "--lang" => {
                self.language = match value("en or zh")?.as_str() {
                    "en" => Language::English,
                    "zh" => Language::Chinese,
                    other => return Err(invalid(other, "The languages are en and zh.")),
                }
            }
            "-XX:+HeapDumpOnOutOfMemoryError" => self.dumps_heap = true,
            "-XX:-HeapDumpOnOutOfMemoryError" => self.dumps_heap = false,
            _ if let Some(path) = name.strip_prefix("-XX:HeapDumpPath=") => self.heap_dump_path = path.into(),
            _ => return Ok(self.accept_log(name)),
        }
        Ok(true)
    }

    /// These settings, with what the launcher has found out about the program.
    pub(super) fn of(options: &Options) -> Settings {
        let mut settings = Settings {
            names_mode: options.flags.mode.is_some(),
            without_effect: options.without_effect.clone(),
            class_path: options.class_path.clone(),
            arguments: options.arguments.clone(),
            runs_jar: options.runs_jar,
            source_launch: options.source_launch.clone(),
            ..options.views.clone()
        };
        if let Some(launch) = &options.source_launch {
            settings.source_path.extend(launch.source.parent().map(PathBuf::from));
            settings.source_path.push(launch.root.clone());
        }
        settings
    }

    /// Dumps the heap at the first error, if that was asked for.
    pub fn on_out_of_memory(&self) -> Option<OnOutOfMemory> {
        if !self.dumps_heap {
            return None;
        }
        let unused_path = std::cell::Cell::new(Some(self.heap_dump_path.clone()));
        Some(Box::new(move |thread, message| {
            if let Some(path) = unused_path.take().filter(|_| thread.vm.is_booted.get()) {
                heap_dump::dump_heap_for(thread, &path, message);
            }
        }))
    }

    /// Takes an option that asks for one of HotSpot's logs, and returns false for any other.
    fn accept_log(&mut self, option: &str) -> bool {
        let request = Request::parse(option);
        let is_log = request.is_some();
        self.logs.extend(request);
        if option == "-Xlog:disable" {
            self.logs.clear();
            return true;
        }
        is_log
    }

    pub fn has_seed(&self) -> bool {
        self.seed.is_some()
    }

    pub(super) fn has_view(&self) -> bool {
        self.tells_story() || self.timeline.is_some() || !self.why.is_empty()
    }

    /// As a seed does, on its own.
    pub(super) fn explains_only_its_end(&self) -> bool {
        self.has_seed() && !self.narrate && !self.is_explored
    }

    pub(super) fn tells_story(&self) -> bool {
        self.narrate || self.trace.is_some() || self.report.is_some()
    }

    /// As `--why` is, on its own.
    pub(super) fn is_silent_until_the_end(&self) -> bool {
        !self.why.is_empty() && !self.narrate
    }
}

/// The value of `--only` or `--why`: binary names, with commas between them.
fn class_names(option: &str, list: &str) -> Result<Vec<String>, LaunchError> {
    let names = list.split([',', '，']).map(str::trim).filter(|name| !name.is_empty());
    let names: Vec<String> = names.map(|name| name.trim_end_matches(".class").replace('/', ".")).collect();
    if names.first().is_none_or(|name| name.starts_with('-')) {
        let hint = format!("Name classes with their packages: {option} com.shop.Cart,Main");
        return Err(LaunchError::new(format!("Error: invalid value for {option}: {list}")).hint(hint));
    }
    Ok(names)
}
