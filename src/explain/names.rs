//! What classes, loaders, places and values are called. Objects are numbered as they are first shown.
//!
//! An object's name has only the simple name of its class. So classes of one simple name share one count, whatever their
//! package or loader, and no two objects have the same name.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::Settings;
use super::text::{decimal, literal};
use crate::classfile::descriptor;
use crate::explain::events::{ClassInfo, Loader, Object, Site, Value};
use crate::launcher::SourceLaunch;

/// An object keeps its number until this many others have been shown since it last was. That bounds the memory.
const REMEMBERED: usize = 100_000;
const LONGEST_STRING: usize = 60;

#[derive(Default)]
pub struct Names {
    recent: FxHashMap<u64, u64>,
    older: FxHashMap<u64, u64>,
    /// By the simple name of the class.
    counts: FxHashMap<String, u64>,
    current_folder: PathBuf,
    source_launch: Option<SourceLaunch>,
    /// The source of each class file that a source launch has made.
    compiled_from: FxHashMap<PathBuf, PathBuf>,
}

impl Names {
    pub fn new(settings: &Settings) -> Names {
        let current_folder = std::env::current_dir().unwrap_or_default();
        Names { current_folder, source_launch: settings.source_launch.clone(), ..Names::default() }
    }

    /// The user never sees the class files of a source launch, so each goes by the name of its source.
    pub fn note_load(&mut self, class: &ClassInfo, class_file: &Path) {
        let Some(launch) = &self.source_launch else { return };
        let Ok(in_package) = class_file.strip_prefix(&launch.classes) else { return };
        let Some(name) = class.file.as_ref().and_then(|file| file.source_file()) else { return };
        // Only the file that was launched may lie outside the folder of its package.
        let source = launch.root.join(in_package.with_file_name(name));
        if source.is_file() && !same_file(&source, &launch.source) {
            self.compiled_from.insert(class_file.into(), source);
        }
    }

    /// As the user would name it from the current folder.
    pub fn path(&self, path: &Path) -> String {
        let path = self.compiled_from.get(path).map_or(path, PathBuf::as_path);
        match &self.source_launch {
            Some(launch) if path.starts_with(&launch.classes) => launch.source.display().to_string(),
            _ if path == self.current_folder => ".".into(),
            _ => path.strip_prefix(&self.current_folder).unwrap_or(path).display().to_string(),
        }
    }

    pub fn has_shown(&self, object: &Object) -> bool {
        self.recent.contains_key(&object.key) || self.older.contains_key(&object.key)
    }

    pub fn number(&mut self, object: &Object) -> u64 {
        let known = self.recent.get(&object.key).or_else(|| self.older.get(&object.key)).copied();
        let number = known.unwrap_or_else(|| self.next_number(&object.class));
        if self.recent.len() >= REMEMBERED {
            self.older = std::mem::take(&mut self.recent);
        }
        self.recent.insert(object.key, number);
        number
    }

    /// For an object that is shown for the first time.
    pub fn next_number(&mut self, class: &str) -> u64 {
        let count = self.counts.entry(simple_name(class)).or_default();
        *count += 1;
        *count
    }

    pub fn object(&mut self, object: &Object) -> String {
        format!("{}#{}", simple_name(&object.class), self.number(object))
    }

    pub fn loader(&mut self, loader: &Loader) -> String {
        match loader {
            Loader::Bootstrap => "bootstrap".into(),
            Loader::Platform => "platform".into(),
            Loader::App => "app".into(),
            Loader::Custom(object) => format!("{}#{}", object.class, self.number(object)),
        }
    }

    /// A class's name, with its loader if there could be another of that name.
    pub fn class(&mut self, class: &ClassInfo) -> String {
        match &class.loader {
            Loader::Custom(loader) => format!("{} ({})", source_name(&class.name), self.object(loader)),
            _ => source_name(&class.name),
        }
    }

    pub fn value(&mut self, value: &Value) -> String {
        match value {
            Value::Null => "null".into(),
            Value::Boolean(truth) => truth.to_string(),
            Value::Char(unit) => literal(&[*unit], '\'', 1),
            Value::Integer(number) => number.to_string(),
            Value::Float(number) => decimal(*number),
            Value::Double(number) => decimal(*number),
            Value::String(units) => literal(units, '"', LONGEST_STRING),
            Value::Object(object) => self.object(object),
        }
    }
}

fn same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().ok() == other.canonicalize().ok()
}

/// `[Lp.C;` or `[Lp/C;` → `p.C[]`.
pub fn source_name(class: &str) -> String {
    if class.starts_with('[') { descriptor::source_type(class) } else { class.replace('/', ".") }
}

/// Without the package, and without the serial number of a class that the VM made.
pub fn simple_name(class: &str) -> String {
    let name = source_name(class.split("/0x").next().unwrap_or(class));
    let simple = name.rsplit('.').next().unwrap_or(&name);
    match simple.split_once("$$Lambda$") {
        Some((host, serial)) if serial.bytes().all(|byte| byte.is_ascii_digit()) => format!("{host}$$Lambda"),
        _ => simple.into(),
    }
}

/// `Single.java:7`, or the method if the class file has no lines.
pub fn place(site: &Site) -> String {
    match site.source_file().zip(site.line()) {
        Some((file, line)) => format!("{file}:{line}"),
        None => format!("{}.{}", site.class.name, site.method_name()),
    }
}

/// As a line of a stack trace has it.
pub fn frame(site: &Site) -> String {
    let place = match (site.source_file(), site.line()) {
        (Some(file), Some(line)) => format!("{file}:{line}"),
        (file, _) => file.unwrap_or("Unknown Source").into(),
    };
    format!("{}.{}({place})", site.class.name, site.method_name())
}
