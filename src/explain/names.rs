//! What classes, loaders, places and values are called. Objects are numbered, class by class, as they are first shown.

use std::rc::Rc;

use rustc_hash::FxHashMap;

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
}

impl Names {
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
