//! Finds the source file of a class.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Settings;
use crate::events::ClassInfo;

const LARGEST_SOURCE: u64 = 4 << 20;

pub struct Sources {
    roots: Vec<PathBuf>,
    read: FxHashMap<PathBuf, Option<Rc<[String]>>>,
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
        Sources { roots, read: FxHashMap::default() }
    }

    pub fn lines(&mut self, class: &ClassInfo) -> Option<Rc<[String]>> {
        // The name comes from the class file, and must not lead to any other file of the user's.
        let name = class.file.as_ref()?.source_file().filter(|name| !name.contains('/') && is_source(name))?;
        let package = class.name.rsplit_once('.').map_or(String::new(), |(package, _)| package.replace('.', "/"));
        let path = Path::new(&package).join(name);
        let find = |path: &PathBuf| {
            let in_package = self.roots.iter().map(|root| root.join(path));
            in_package.chain(self.roots.iter().map(|root| root.join(name))).find_map(|file| read(&file))
        };
        self.read.entry(path).or_insert_with_key(find).clone()
    }
}

/// A class library gives the URL of a folder or jar. This makes it the path of the class file or jar.
pub fn class_file_path(class: &ClassInfo, source: &str) -> String {
    let Some(url) = source.strip_prefix("file:") else { return source.into() };
    let path = percent_encoding::percent_decode_str(url).decode_utf8_lossy();
    if path.ends_with('/') { format!("{path}{}.class", class.name.replace('.', "/")) } else { path.into() }
}

fn is_source(name: &str) -> bool {
    [".java", ".kt", ".scala", ".groovy", ".clj", ".j"].iter().any(|extension| name.ends_with(extension))
}

fn read(file: &Path) -> Option<Rc<[String]>> {
    file.metadata().ok().filter(|found| found.is_file() && found.len() <= LARGEST_SOURCE)?;
    let text = String::from_utf8_lossy(&std::fs::read(file).ok()?).replace("\r\n", "\n");
    Some(text.trim_start_matches('\u{FEFF}').trim_end().split(['\n', '\r']).map(str::to_owned).collect())
}
