//! A class path: entries that are searched in order, and opened when the search first gets to them.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Entry, ReadError};

pub struct ClassPath {
    /// The runtime's Java release, which picks the classes of multi-release jars.
    release: u16,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    opened: Vec<Rc<Entry>>,
    /// The next to open comes last.
    waiting: Vec<PathBuf>,
    /// Manifests may name each other in a circle.
    jars_with_dependencies: FxHashSet<PathBuf>,
}

/// A file from a class path.
pub struct Found {
    pub bytes: Vec<u8>,
    /// Its own path if it lies in a folder, else the jar's.
    pub source: String,
}

impl ClassPath {
    /// A class path for the embedded library's release. An empty path means the current folder.
    pub fn new(entries: impl IntoIterator<Item = PathBuf>) -> ClassPath {
        let or_current = |path: PathBuf| if path.as_os_str().is_empty() { ".".into() } else { path };
        let mut waiting: Vec<PathBuf> = entries.into_iter().map(or_current).collect();
        waiting.reverse();
        ClassPath { release: 25, state: RefCell::new(State { waiting, ..State::default() }) }
    }

    pub fn for_release(self, release: u16) -> ClassPath {
        ClassPath { release, ..self }
    }

    /// The entries that exist and can be opened, each jar followed by those of its manifest.
    pub fn entries(&self) -> impl Iterator<Item = Rc<Entry>> {
        (0..).map_while(|index| self.entry(index))
    }

    fn entry(&self, index: usize) -> Option<Rc<Entry>> {
        let state = &mut *self.state.borrow_mut();
        while state.opened.len() <= index {
            // Like `java`, pass over an entry that is missing or damaged. The launcher's hints point those out.
            let Ok(entry) = Entry::open(&state.waiting.pop()?, self.release) else { continue };
            let dependencies = entry.dependencies();
            if !dependencies.is_empty() {
                let Ok(real_path) = entry.path.canonicalize() else { continue };
                let is_first_visit = state.jars_with_dependencies.insert(real_path);
                if !is_first_visit {
                    continue;
                }
            }
            state.waiting.extend(dependencies.into_iter().rev());
            state.opened.push(Rc::new(entry));
        }
        Some(state.opened[index].clone())
    }

    /// The first file with a name such as `META-INF/services/p.S`.
    pub fn find(&self, name: &str) -> Result<Option<Found>, ReadError> {
        for entry in self.entries() {
            if let Some(bytes) = entry.read(name)? {
                let source = if entry.is_jar() { entry.path.clone() } else { entry.path.join(name) };
                let source = source.strip_prefix(".").unwrap_or(&source).display().to_string();
                return Ok(Some(Found { bytes, source }));
            }
        }
        Ok(None)
    }

    /// The file of the class with this internal name.
    pub fn find_class(&self, name: &str) -> Result<Option<Found>, ReadError> {
        self.find(&format!("{name}.class"))
    }
}
