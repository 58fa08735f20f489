//! The folders and jars that loaders look in, and what else lies there.
//!
//! A loader stops at the first copy of a class, and says nothing of where it looked. So the views read the same places
//! again, on their own.

use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::time::SystemTime;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::classpath::Entry;
use crate::explain::events::{Inspector, Loader};

/// The program needs its file descriptors for itself.
const MAX_OPEN_JARS: usize = 16;
/// How many files a search through a folder looks at.
const MAX_FILES: usize = 20_000;

/// An entry of a class path.
pub struct Place {
    /// As it was given.
    pub path: PathBuf,
    pub real_path: PathBuf,
    pub contents: Contents,
}

pub enum Contents {
    Folder,
    Jar(Rc<Jar>),
    Missing,
    /// A file that is no jar.
    Unreadable,
    /// A URL that does not end in a slash stands for a jar, whatever is there.
    FolderWithoutSlash,
    /// A URL of something other than a file.
    Remote,
}

pub struct Jar {
    /// The names of its class files.
    classes: FxHashSet<String>,
    dependencies: Vec<PathBuf>,
}

impl Place {
    /// `file` is as in `p/C.class`.
    pub fn has(&self, file: &str) -> bool {
        match &self.contents {
            Contents::Folder => self.real_path.join(file).is_file(),
            Contents::Jar(jar) => jar.classes.contains(file),
            _ => false,
        }
    }

    /// Whether the `source` of a class, which is a jar or a class file, is this place's copy of `file`.
    pub fn is_source(&self, source: &str, file: &str) -> bool {
        let own = if matches!(self.contents, Contents::Folder) { &self.real_path.join(file) } else { &self.real_path };
        Path::new(source).canonicalize().is_ok_and(|source| own.canonicalize().is_ok_and(|own| own == source))
    }

    pub fn is_same(&self, other: &Place) -> bool {
        self.real_path == other.real_path
    }

    /// The names of the class files that satisfy `is_wanted`, sorted.
    pub fn classes(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let mut found: Vec<String> = match &self.contents {
            Contents::Jar(jar) => jar.classes.iter().filter(|file| is_wanted(file)).cloned().collect(),
            Contents::Folder => files_under(&self.real_path).into_iter().filter(|file| is_wanted(file)).collect(),
            _ => Vec::new(),
        };
        found.sort();
        found
    }
}

/// With slashes, relative to `root`, nearest first.
fn files_under(root: &Path) -> Vec<String> {
    let mut files = Vec::new();
    let mut folders = vec![String::new()];
    let mut next = 0;
    while next < folders.len() && files.len() + folders.len() < MAX_FILES {
        for file in root.join(&folders[next]).read_dir().into_iter().flatten().flatten() {
            let name = format!("{}{}", folders[next], file.file_name().to_string_lossy());
            if file.file_type().is_ok_and(|kind| kind.is_dir()) { folders.push(name + "/") } else { files.push(name) }
        }
        next += 1;
    }
    files
}

#[derive(Default)]
struct ClassPath {
    places: Rc<Vec<Rc<Place>>>,
    real_paths: FxHashSet<PathBuf>,
    /// How many of the loader's own entries are in it. A loader may get more.
    entries: usize,
}

#[derive(Default)]
pub struct Places {
    class_paths: FxHashMap<Loader, ClassPath>,
    /// By real path and the time of the last change, since a redeployment replaces jars.
    jars: FxHashMap<(PathBuf, Option<SystemTime>), Weak<Jar>>,
    open: IndexMap<PathBuf, Entry>,
    /// The jars that lie in a folder.
    neighbours: FxHashMap<PathBuf, Vec<Rc<Place>>>,
}

impl Places {
    /// Where `loader` looks, in order, each jar followed by those of its manifest. Empty if only its code knows.
    pub fn of(&mut self, loader: &Loader, inspector: &dyn Inspector) -> Rc<Vec<Rc<Place>>> {
        let mut class_path = self.class_paths.remove(loader).unwrap_or_default();
        for entry in inspector.class_path(loader, class_path.entries) {
            class_path.entries += 1;
            let mut waiting =
                vec![if matches!(loader, Loader::Custom(_)) { self.at_url(&entry) } else { self.at(entry.into()) }];
            while let Some(place) = waiting.pop() {
                if !class_path.real_paths.insert(place.real_path.clone()) {
                    continue;
                }
                if let Contents::Jar(jar) = &place.contents {
                    waiting.extend(jar.dependencies.iter().rev().map(|path| self.at(path.clone())));
                }
                Rc::make_mut(&mut class_path.places).push(Rc::new(place));
            }
        }
        self.class_paths.entry(loader.clone()).or_insert(class_path).places.clone()
    }

    pub fn forget(&mut self, loader: &Loader) {
        if self.class_paths.remove(loader).is_some() {
            self.jars.retain(|_, jar| jar.strong_count() > 0);
        }
    }

    fn at_url(&mut self, url: &str) -> Place {
        let inner = url.strip_prefix("jar:").and_then(|inner| inner.strip_suffix("!/")).unwrap_or(url);
        let Some(path) = inner.strip_prefix("file:") else {
            return Place { path: url.into(), real_path: url.into(), contents: Contents::Remote };
        };
        let mut place = self.at(crate::classpath::url::decoded(path).into());
        if matches!(place.contents, Contents::Folder) && !url.ends_with('/') {
            place.contents = Contents::FolderWithoutSlash;
        }
        place
    }

    fn at(&mut self, path: PathBuf) -> Place {
        let path = if path.as_os_str().is_empty() { ".".into() } else { path };
        let Ok(real_path) = crate::os::files::canonical(&path) else {
            return Place { real_path: path.clone(), path, contents: Contents::Missing };
        };
        let contents = match real_path.is_dir() {
            true => Contents::Folder,
            false => self.jar(&path, &real_path).map_or(Contents::Unreadable, Contents::Jar),
        };
        Place { path, real_path, contents }
    }

    fn jar(&mut self, path: &Path, real_path: &Path) -> Option<Rc<Jar>> {
        let key = (real_path.to_owned(), real_path.metadata().ok()?.modified().ok());
        if let Some(jar) = self.jars.get(&key).and_then(Weak::upgrade) {
            return Some(jar);
        }
        self.open.shift_remove(real_path);
        let entry = Entry::open(path, 0).ok()?;
        let classes = entry.file_names().into_iter().filter(|file| file.ends_with(".class")).collect();
        let jar = Rc::new(Jar { classes, dependencies: entry.dependencies() });
        self.jars.insert(key, Rc::downgrade(&jar));
        Some(jar)
    }

    /// The bytes that a loader would get from `place`.
    pub fn read(&mut self, place: &Place, file: &str, inspector: &dyn Inspector) -> Option<Vec<u8>> {
        let entry = self.open.shift_remove(&place.real_path);
        let entry = entry.or_else(|| Entry::open(&place.real_path, inspector.release()).ok())?;
        let bytes = entry.read(file).ok().flatten();
        if self.open.len() == MAX_OPEN_JARS {
            self.open.shift_remove_index(0);
        }
        self.open.insert(place.real_path.clone(), entry);
        bytes
    }

    /// The jars that lie beside `place` or, as after `-cp lib` for `-cp lib/*`, in it.
    pub fn near(&mut self, place: &Place) -> Vec<Rc<Place>> {
        let inside = matches!(place.contents, Contents::Folder).then_some(&*place.path);
        let mut found = Vec::new();
        for folder in place.path.parent().into_iter().chain(inside) {
            if !self.neighbours.contains_key(folder) {
                let files = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
                let mut jars: Vec<PathBuf> = files.map(|file| folder.join(file.file_name())).collect();
                jars.retain(|file| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jar")));
                jars.sort();
                let jars = jars.into_iter().map(|jar| Rc::new(self.at(jar))).collect();
                self.neighbours.insert(folder.into(), jars);
            }
            found.extend(self.neighbours[folder].iter().cloned());
        }
        found
    }
}

/// `p.C` → `p/C.class`
pub fn class_file(class: &str) -> String {
    class.replace('.', "/") + ".class"
}
