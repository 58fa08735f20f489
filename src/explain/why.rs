//! `--why`: gathers the life of each class of one name, and tells it at the end.

use std::path::PathBuf;

use indexmap::{IndexMap, IndexSet};

use super::names::{frame, simple_name};
use super::narrator::Line;
use super::places::class_file;
use super::searches::Missing;
use super::{Language, Shared};
use crate::explain::events::{
    Class, Event, Exception, Hold, InitCause, Inspector, LoadReason, Loader, Population, Reference, Site, What,
};

/// How many frames of a stack are told.
const FRAMES: usize = 4;
/// How many of the unloaded classes of a name are told in full: the latest.
const UNLOADED: usize = 2;

/// How many classes in a row are told in full, if the same is true of each.
const ALIKE: usize = 2;

/// The innermost frames outside the class library.
#[derive(Clone, PartialEq)]
pub struct Stack {
    pub thread: String,
    pub frames: Vec<String>,
    pub omitted: usize,
}

pub struct Life {
    pub class: Class,
    pub source: String,
    /// The places with a copy that was not taken, and whether that copy has the same bytes.
    pub lost: IndexMap<PathBuf, bool>,
    pub loading: (LoadReason, Stack),
    pub initialization: Option<(InitCause, Stack)>,
    pub is_initialized: bool,
    pub failure: Option<Exception>,
    pub is_unloaded: bool,
    /// What kept its loader alive just before the main thread ended.
    pub earlier_hold: Option<Hold>,
}

#[derive(Default)]
struct Question {
    /// By the class's key.
    lives: IndexMap<u64, Life>,
    /// How many more were unloaded.
    forgotten: usize,
    failed_search: Option<(Missing, Option<Site>)>,
}

/// By the name that was asked about.
pub struct Why(IndexMap<String, Question>);

impl Why {
    pub fn new(names: &[String]) -> Why {
        Why(names.iter().map(|name| (name.clone(), Question::default())).collect())
    }

    pub fn record(&mut self, event: &Event, shared: &mut Shared, inspector: &dyn Inspector) {
        if self.0.is_empty() {
            return;
        }
        match &event.what {
            What::Load { class, source, reason, wanted_at } => {
                let Some(question) = self.0.get_mut(&class.name) else { return };
                let mut life = Life {
                    class: class.clone(),
                    source: source.clone(),
                    lost: IndexMap::new(),
                    loading: (reason.clone(), stack(event, wanted_at.as_ref(), inspector)),
                    initialization: None,
                    is_initialized: false,
                    failure: None,
                    is_unloaded: false,
                    earlier_hold: None,
                };
                life.note_lost_copies(shared, inspector);
                // Loaders are numbered in the order of their first mention, which is to be that of loading.
                shared.names.loader(&class.loader);
                question.lives.insert(class.key, life);
            }
            // A child's own copy loses to the class that its parent has already.
            What::Ask { name, loader, has_it: true, .. } => {
                let lives = self.0.get_mut(name).into_iter().flat_map(|question| question.lives.values_mut());
                for life in lives.filter(|life| life.class.loader == *loader) {
                    life.note_lost_copies(shared, inspector);
                }
            }
            What::NotFound { message, frames, .. } => {
                if let Some(question) = shared.searches.named_in(message).and_then(|name| self.0.get_mut(&name)) {
                    let missing = shared.searches.missing(&event.what, &mut shared.places, inspector);
                    question.failed_search = missing.map(|missing| (missing, frames.first().cloned()));
                }
            }
            What::MainEnds => {
                for (name, question) in &mut self.0 {
                    let has_own_loader = question.lives.values().any(|it| matches!(it.class.loader, Loader::Custom(_)));
                    for population in if has_own_loader { inspector.populations(name) } else { Vec::new() } {
                        if let Some(life) = question.lives.get_mut(&population.class.key) {
                            life.earlier_hold = population.hold;
                        }
                    }
                }
            }
            what => {
                let Some(class) = what.subject() else { return };
                let Some(question) = self.0.get_mut(&class.name) else { return };
                let Some(life) = question.lives.get_mut(&class.key) else { return };
                match what {
                    What::InitBegin { cause, .. } => {
                        life.initialization = Some((*cause, stack(event, None, inspector)))
                    }
                    What::InitEnd { .. } => life.is_initialized = true,
                    What::InitError { exception, .. } => life.failure = Some(exception.clone()),
                    What::Unload { .. } => {
                        life.is_unloaded = true;
                        question.forget_oldest();
                    }
                    _ => {}
                }
            }
        }
    }

    pub fn answer(&mut self, language: Language, shared: &mut Shared, inspector: &dyn Inspector) -> Vec<Line> {
        let mut lines = Vec::new();
        for (name, question) in &mut self.0 {
            if question.lives.is_empty() {
                let file = class_file(name);
                let class_path = shared.places.of(&Loader::App, inspector);
                let copies: Vec<PathBuf> =
                    class_path.iter().filter(|it| it.has(&file)).map(|it| it.path.clone()).collect();
                let last_name = |name: &str| simple_name(&name.replace('$', ".")).to_lowercase();
                let is_namesake = |other: &str| other != name && last_name(other) == last_name(name);
                let mut namesakes: IndexSet<String> = inspector.classes().iter().map(|it| it.name.clone()).collect();
                let files = class_path.iter().flat_map(|place| place.classes(|file| file.ends_with(".class")));
                namesakes.extend(files.map(|file| file.trim_end_matches(".class").replace('/', ".")));
                namesakes.retain(|other| is_namesake(other));
                lines.push(language.never_loaded(name, &copies, &Vec::from_iter(namesakes), &shared.names));
                if let Some((missing, at)) = &mut question.failed_search {
                    missing.near_misses.clear();
                    missing.look_around(&mut shared.places, inspector);
                    lines.push(language.missing(missing, at.as_ref(), &mut shared.names));
                }
                continue;
            }
            lines.extend((question.forgotten > 0).then(|| language.more_unloaded(name, question.forgotten)));
            let populations: IndexMap<u64, _> =
                inspector.populations(name).into_iter().map(|it| (it.class.key, it)).collect();
            let lives: Vec<_> = question.lives.values().map(|life| (life, populations.get(&life.class.key))).collect();
            let mut previous = None;
            for alike in lives.chunk_by(|one, other| are_alike(*one, *other)) {
                let (told, others) = alike.split_at(alike.len().min(ALIKE));
                for &(life, population) in told {
                    lines.push(language.life(life, previous.replace(life), population, &mut shared.names));
                }
                let loaders: Vec<String> =
                    others.iter().map(|(life, _)| shared.names.loader(&life.class.loader)).collect();
                lines.extend((!others.is_empty()).then(|| language.more_alike(name, &loaders)));
            }
        }
        lines
    }
}

impl Question {
    fn forget_oldest(&mut self) {
        let mut unloaded = self.lives.values().enumerate().filter(|(_, life)| life.is_unloaded).map(|(index, _)| index);
        if let (Some(oldest), Some(_)) = (unloaded.next(), unloaded.nth(UNLOADED - 1)) {
            self.lives.shift_remove_index(oldest);
            self.forgotten += 1;
        }
    }
}

impl Life {
    /// Looks through the class paths of the loaders that were asked, and of those that could have been.
    fn note_lost_copies(&mut self, shared: &mut Shared, inspector: &dyn Inspector) {
        let file = class_file(&self.class.name);
        let parents = std::iter::successors(Some(self.class.loader.clone()), |loader| inspector.parent(loader));
        let loaders: IndexSet<Loader> = shared.searches.asked(&self.class.name).cloned().chain(parents).collect();
        let class_paths: Vec<_> = loaders.iter().map(|loader| shared.places.of(loader, inspector)).collect();
        let copies = class_paths.iter().flat_map(|places| places.iter()).filter(|place| place.has(&file));
        let (used, lost): (Vec<_>, Vec<_>) = copies.partition(|place| place.is_source(&self.source, &file));
        let loaded = || self.class.file.as_ref().map(|file| file.bytes().to_vec());
        let bytes = used.first().and_then(|used| shared.places.read(used, &file, inspector)).or_else(loaded);
        for place in lost {
            let is_same = shared.places.read(place, &file, inspector) == bytes;
            // A loader that names no source may have read this very file.
            if !(is_same && self.source.is_empty()) {
                self.lost.insert(place.path.clone(), is_same);
            }
        }
    }
}

/// Whether only the loaders differ, and the positions in arrays on the way to them.
fn are_alike(one: (&Life, Option<&Population>), other: (&Life, Option<&Population>)) -> bool {
    let facts = |(life, population): (&Life, Option<&Population>)| {
        let hold = population.and_then(|it| it.hold.as_ref()).or(life.earlier_hold.as_ref());
        let steps = hold.iter().flat_map(|hold| &hold.steps).filter(|step| !matches!(step.0, Reference::Element(_)));
        let survival = population.map(|it| (it.count, it.hold.is_some()));
        (steps.cloned().collect::<Vec<_>>(), survival, life.is_initialized, life.failure.is_some())
    };
    let first = one.0;
    let second = other.0;
    (&first.source, &first.lost, &first.loading.1) == (&second.source, &second.lost, &second.loading.1)
        && first.initialization == second.initialization
        && facts(one) == facts(other)
}

/// From `start` outwards, which leaves a loader's own frames out.
fn stack(event: &Event, start: Option<&Site>, inspector: &dyn Inspector) -> Stack {
    let mut sites = inspector.stack(start);
    if start.is_none() && matches!(event.what, What::Load { .. }) {
        sites.drain(..sites.iter().rposition(|site| site.method_name() == "loadClass").map_or(0, |last| last + 1));
    }
    if sites.iter().any(|site| !site.class.is_library) {
        sites.retain(|site| !site.class.is_library);
    }
    let frames = sites.iter().take(FRAMES).map(frame).collect();
    Stack { thread: event.thread.name.to_string(), frames, omitted: sites.len().saturating_sub(FRAMES) }
}
