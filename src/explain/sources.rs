//! Finds the source file of a class. Nothing ties the two together but a name, so each candidate is held against the class.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use encoding_rs::{Encoding, UTF_8};
use rustc_hash::FxHashMap;

use super::Settings;
use crate::classfile::{ClassFile, Constant};
use crate::explain::events::{ClassInfo, Site};

const LARGEST_SOURCE: u64 = 4 << 20;
/// Copying or unpacking a project gives its files times that are a little apart, in any order.
const SAME_TIME: Duration = Duration::from_secs(2);

#[derive(PartialEq, Eq, Hash)]
pub struct Source {
    pub path: PathBuf,
    pub lines: Vec<String>,
    /// It is not in the encoding that it was read with.
    pub is_garbled: bool,
    modified: Option<SystemTime>,
}

/// What speaks against a candidate, the gravest first. The least fits best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    misfits: usize,
    is_outside_package: bool,
    /// The user has not named its folder.
    is_guessed: bool,
    absent_strings: usize,
    /// It was changed after the class was compiled.
    is_newer: bool,
}

pub struct Sources {
    roots: Vec<PathBuf>,
    /// How many of the roots the user has named.
    named: usize,
    class_path: Vec<PathBuf>,
    encoding: &'static Encoding,
    read: FxHashMap<PathBuf, Option<Rc<Source>>>,
    /// The class that was asked about last, by its key.
    last: Option<(u64, Option<Rc<Source>>)>,
}

impl Sources {
    pub fn new(settings: &Settings) -> Sources {
        let mut roots = settings.source_path.clone();
        for entry in &settings.class_path {
            let entry = std::path::absolute(Path::new(".").join(entry)).unwrap_or_default();
            // `classes` beside the sources or beside `src`, and Maven's `target/classes`.
            for folder in entry.ancestors().take(2) {
                roots.extend([folder.to_owned(), folder.join("src")]);
            }
            roots.extend(entry.ancestors().nth(2).map(|project| project.join("src/main/java")));
        }
        let named = settings.source_path.len();
        let class_path = settings.class_path.clone();
        let encoding = settings.source_encoding.unwrap_or(UTF_8);
        Sources { roots, named, class_path, encoding, read: FxHashMap::default(), last: None }
    }

    pub fn of(&mut self, class: &ClassInfo) -> Option<Rc<Source>> {
        if self.last.as_ref().is_none_or(|(key, _)| *key != class.key) {
            self.last = Some((class.key, self.find(class).map(|(source, _)| source)));
        }
        self.last.as_ref()?.1.clone()
    }

    /// The text of an instruction's line.
    pub fn line(&mut self, site: &Site) -> Option<String> {
        self.of(&site.class)?.lines.get(usize::from(site.line()?).checked_sub(1)?).cloned()
    }

    /// The file that fits best, and why it may still be the wrong one: it `differs`, is `newer`, or has `rivals`.
    pub fn find(&mut self, class: &ClassInfo) -> Option<(Rc<Source>, Option<&'static str>)> {
        let file = class.file.as_deref()?;
        // The name comes from the class file, and must not lead to any other file of the user's.
        let name = file.source_file().filter(|name| !name.contains(['/', '\\']) && is_source(name))?;
        let package = class.name.rsplit_once('.').map_or(String::new(), |(package, _)| package.replace('.', "/"));
        let stored = |entry: &PathBuf| {
            modified(&if entry.is_file() { entry.clone() } else { entry.join(format!("{}.class", file.name())) })
        };
        let compiled = self.class_path.iter().find_map(stored);
        let mut found = Vec::new();
        for folder in [&*package, ""] {
            for (position, root) in self.roots.iter().enumerate() {
                let entry = self.read.entry(root.join(folder).join(name));
                let Some(source) = entry.or_insert_with_key(|path| read(path, self.encoding)).clone() else { continue };
                let is_newer = source.modified.zip(compiled).is_some_and(|(edited, then)| edited > then + SAME_TIME);
                let misfits = if name.ends_with(".java") { misfits(file, &source.lines) } else { 0 };
                let fit = Fit {
                    misfits,
                    is_outside_package: folder != package,
                    is_guessed: position >= self.named,
                    absent_strings: absent_strings(file, &source),
                    is_newer,
                };
                found.push((fit, source));
            }
        }
        found.sort_by_key(|(fit, source)| (*fit, Reverse(source.modified)));
        let (fit, best) = found.first()?.clone();
        let has_rivals = found.iter().any(|(other, source)| *other == fit && source.lines != best.lines);
        let doubt = match fit {
            _ if fit.misfits > 0 => Some("differs"),
            _ if fit.is_newer => Some("newer"),
            _ if has_rivals => Some("rivals"),
            _ => None,
        };
        Some((best, doubt))
    }
}

/// How many of the class's lines have no code in the source, and how many of its variables are not in their method.
fn misfits(file: &ClassFile, lines: &[String]) -> usize {
    let mut count = 0;
    for code in file.methods.iter().filter_map(|method| file.code(method)) {
        let numbers: Vec<usize> = file.line_numbers(&code).map(|(_, line)| line.into()).collect();
        let is_code = |line: &String| !line.trim().is_empty() && !line.trim().starts_with("//");
        count += numbers.iter().filter(|&&number| !lines.get(number.wrapping_sub(1)).is_some_and(is_code)).count();
        let (Some(&first), Some(&last)) = (numbers.iter().min(), numbers.iter().max()) else { continue };
        let text = lines.get(first.saturating_sub(2)..last.min(lines.len())).unwrap_or_default().concat();
        let declared =
            file.local_variables(&code).filter(|it| it.start > 0 && it.name.is_ascii() && !it.name.contains('$'));
        count += declared.filter(|variable| !text.contains(variable.name)).count();
    }
    count
}

/// A string may have been copied from another class, so this only tells candidates apart.
fn absent_strings(file: &ClassFile, source: &Source) -> usize {
    let text = source.lines.concat();
    let is_absent = |constant: &Constant| matches!(constant, Constant::String(it) if it.split('\u{1}').any(|part| !text.contains(part)));
    file.pool.iter().map(|(_, constant)| constant).filter(is_absent).count()
}

/// A class library gives the URL of a folder or jar. This makes it the path of the class file or jar.
pub fn class_file_path(class: &ClassInfo, source: &str) -> String {
    let Some(url) = source.strip_prefix("file:") else { return source.into() };
    let path = crate::classpath::url::decoded(url);
    if path.ends_with('/') { format!("{path}{}.class", class.name.replace('.', "/")) } else { path }
}

fn is_source(name: &str) -> bool {
    [".java", ".kt", ".scala", ".groovy", ".clj", ".j"].iter().any(|extension| name.ends_with(extension))
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

fn read(file: &Path, encoding: &'static Encoding) -> Option<Rc<Source>> {
    file.metadata().ok().filter(|found| found.is_file() && found.len() <= LARGEST_SOURCE)?;
    let bytes = std::fs::read(file).ok()?;
    let (text, _, is_garbled) = encoding.decode(&bytes);
    let lines = text.replace("\r\n", "\n").trim_end().split(['\n', '\r']).map(str::to_owned).collect();
    Some(Rc::new(Source { path: file.components().collect(), lines, is_garbled, modified: modified(file) }))
}
