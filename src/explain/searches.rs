//! Why a class was not found: who was asked, where each looked, and what came close.

use std::path::PathBuf;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use super::places::{Place, Places, class_file};
use crate::classfile::{ClassFile, ParseOptions};
use crate::explain::events::{Event, Inspector, LoadReason, Loader, Outcome, What};

/// How many names' latest searches are remembered, at the least.
const REMEMBERED: usize = 1024;
/// Of each kind.
const MAX_NEAR_MISSES: usize = 3;

pub struct Missing {
    pub name: String,
    /// `NoClassDefFoundError` or `ClassNotFoundException`.
    pub error: &'static str,
    pub reason: LoadReason,
    /// The program has dealt with it.
    pub is_caught: bool,
    /// In the order of asking, each with where it looks.
    pub asked: Vec<(Loader, Rc<Vec<Rc<Place>>>)>,
    pub near_misses: Vec<NearMiss>,
}

pub enum NearMiss {
    /// A jar or folder that is on no class path has it.
    Beside(PathBuf),
    /// A place that was searched has a class of that name in another package, or in other letter case.
    Namesake { place: PathBuf, class: String },
    /// A loader that was not asked has loaded it, or would find it.
    Unasked(Loader),
    /// The name was written as a path, so no loader was asked.
    Slashes,
}

impl Missing {
    pub fn places(&self) -> impl Iterator<Item = &Rc<Place>> {
        self.asked.iter().flat_map(|(_, places)| places.iter())
    }

    pub fn look_around(&mut self, places: &mut Places, inspector: &dyn Inspector) {
        let file = class_file(&self.name);
        let searched: Vec<Rc<Place>> = self.places().cloned().collect();

        let mut beside: Vec<Rc<Place>> = Vec::new();
        for jar in searched.iter().flat_map(|place| places.near(place)).filter(|jar| jar.has(&file)) {
            if !searched.iter().chain(&beside).any(|other| other.is_same(&jar)) {
                beside.push(jar);
            }
        }
        self.near_misses.extend(beside.iter().take(MAX_NEAR_MISSES).map(|jar| NearMiss::Beside(jar.path.clone())));

        // `Outer.Inner` is a common slip for `Outer$Inner`.
        let last_name = |file: &str| file.rsplit('/').next().unwrap_or(file).to_lowercase();
        let wanted = last_name(&file);
        let is_namesake =
            |other: &str| other != file && (last_name(other) == wanted || other.replace('$', "/") == file);
        let namesakes =
            searched.iter().flat_map(|place| place.classes(is_namesake).into_iter().map(move |it| (place, it)));
        for (place, other) in namesakes.take(MAX_NEAR_MISSES) {
            let bytes = places.read(place, &other, inspector);
            let Some(class) = bytes.and_then(|it| ClassFile::parse(it, ParseOptions::INSPECT).ok()) else { continue };
            // The class path may end above the package's root, or inside the package.
            let root = match (other.strip_suffix(&file), file.strip_suffix(&other)) {
                (Some(folder), _) => Some(place.path.join(folder.trim_end_matches('/'))),
                (_, Some(package)) if place.real_path.ends_with(package) => {
                    let depth = package.matches('/').count();
                    let path = if place.path.ends_with(package) { &place.path } else { &place.real_path };
                    path.ancestors().nth(depth).map(|it| if it.as_os_str().is_empty() { ".".into() } else { it.into() })
                }
                _ => None,
            };
            self.near_misses.push(match root.filter(|_| class_file(class.name()) == file) {
                Some(root) => NearMiss::Beside(root),
                None => NearMiss::Namesake { place: place.path.clone(), class: class.name().replace('/', ".") },
            });
        }

        let mut others: IndexSet<Loader> =
            inspector.classes().iter().filter(|it| it.name == self.name).map(|it| it.loader.clone()).collect();
        others.extend(places.of(&Loader::App, inspector).iter().any(|place| place.has(&file)).then_some(Loader::App));
        others.retain(|loader| self.asked.iter().all(|(asked, _)| asked != loader));
        self.near_misses.extend(others.into_iter().take(MAX_NEAR_MISSES).map(NearMiss::Unasked));
    }
}

struct Search {
    thread: u64,
    asked: IndexSet<Loader>,
    is_over: bool,
}

/// The latest search for each name.
#[derive(Default)]
pub struct Searches(IndexMap<String, Search>);

impl Searches {
    pub fn follow(&mut self, Event { thread, what, .. }: &Event) {
        let name = match what {
            What::Ask { name, loader, has_it, .. } => {
                if self.0.len() == 2 * REMEMBERED {
                    self.0.drain(..REMEMBERED);
                }
                let new = || Search { thread: thread.key, asked: IndexSet::new(), is_over: false };
                let search = self.0.entry(name.clone()).or_insert_with(new);
                if search.is_over || search.thread != thread.key {
                    *search = new();
                }
                search.asked.insert(loader.clone());
                has_it.then(|| name.clone())
            }
            What::Load { class, .. } => Some(class.name.clone()),
            What::NotFound { message, .. } => self.named_in(message),
            _ => None,
        };
        if let Some(search) = name.and_then(|name| self.0.get_mut(&name)) {
            search.is_over = true;
        }
    }

    /// The class that an exception's message is about. A loader may word that as it likes.
    pub fn named_in(&self, message: &str) -> Option<String> {
        let message = message.replace('/', ".");
        let words = message.split(|it: char| !it.is_alphanumeric() && !"._$".contains(it));
        let mut candidates = [message.as_str()]
            .into_iter()
            .chain(words.map(|word| word.trim_end_matches(".class").trim_end_matches('.')));
        candidates.find(|word| self.0.contains_key(*word)).map(String::from)
    }

    pub fn asked(&self, name: &str) -> impl Iterator<Item = &Loader> {
        self.0.get(name).into_iter().flat_map(|search| &search.asked)
    }

    /// What is known of the search behind a [`What::NotFound`], unless there was none.
    pub fn missing(&self, what: &What, places: &mut Places, inspector: &dyn Inspector) -> Option<Missing> {
        let What::NotFound { message, reason, outcome, .. } = what else { return None };
        let is_path = *outcome != Outcome::Error && message.contains('/') && !message.contains(' ');
        let (name, near_misses) = match self.named_in(message) {
            Some(name) => (name, Vec::new()),
            None if is_path => (message.clone(), vec![NearMiss::Slashes]),
            None => return None,
        };
        let asked = self.asked(&name).map(|loader| (loader.clone(), places.of(loader, inspector))).collect();
        let reason = reason.clone();
        let is_caught = *outcome == Outcome::Caught;
        Some(Missing { name, error: outcome.error(), reason, is_caught, asked, near_misses })
    }
}
