//! What classes, loaders, places and values are called. Objects are numbered, class by class, as they are first shown.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Settings;
use super::text::{decimal, literal};
use crate::classfile::descriptor;
use crate::events::{ClassInfo, Loader, Object, Site, Value};

/// An object keeps its number until this many others have been shown since it last was. That bounds the memory.
const REMEMBERED: usize = 100_000;
const LONGEST_STRING: usize = 60;

#[derive(Default)]
pub struct Names {
    recent: FxHashMap<u64, u64>,
    older: FxHashMap<u64, u64>,
    counts: FxHashMap<Rc<str>, u64>,
    current_folder: PathBuf,
    compiled_from: Option<(PathBuf, PathBuf)>,
}

impl Names {
    pub fn new(settings: &Settings) -> Names {
        let current_folder = std::env::current_dir().unwrap_or_default();
        Names { current_folder, compiled_from: settings.compiled_from.clone(), ..Names::default() }
    }

    /// As the user would name it from the current folder.
    pub fn path(&self, path: &Path) -> String {
        match &self.compiled_from {
            Some((folder, file)) if path.starts_with(folder) => file.display().to_string(),
            _ if path == self.current_folder => ".".into(),
            _ => path.strip_prefix(&self.current_folder).unwrap_or(path).display().to_string(),
        }
    }

    pub fn has_shown(&self, object: &Object) -> bool {
        self.recent.contains_key(&object.key) || self.older.contains_key(&object.key)
    }

    pub fn number(&mut self, object: &Object) -> u64 {
        let known = self.recent.get(&object.key).or_else(|| self.older.get(&object.key)).copied();
        let number = known.unwrap_or_else(|| {
            let count = self.counts.entry(object.class.clone()).or_default();
            *count += 1;
            *count
        });
        if self.recent.len() >= REMEMBERED {
            self.older = std::mem::take(&mut self.recent);
        }
        self.recent.insert(object.key, number);
        number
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

/// `[Lp.C;` or `[Lp/C;` → `p.C[]`.
pub fn source_name(class: &str) -> String {
    if class.starts_with('[') { descriptor::source_type(class) } else { class.replace('/', ".") }
}

/// Without the package, and without the serial number of a class that the VM made.
pub fn simple_name(class: &str) -> String {
    let name = source_name(class.split("/0x").next().unwrap_or(class));
    name.rsplit('.').next().unwrap_or(&name).into()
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
