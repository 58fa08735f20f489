//! Picks the events that are worth showing, and adds what can be concluded from them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::constants::{Constants, Copied};
use super::filter::Filter;
use super::searches::Missing;
use super::warnings::{Warning, Warnings};
use super::{Settings, Shared};
use crate::explain::events::{
    Class, Event, InitCause, Inspector, LoadReason, NoInitReason, Outcome, Population, Site, SiteKey, Thread, Value,
    What,
};

/// How many classes are named for a full heap.
const LARGEST: usize = 4;
/// How many failed searches of each outcome get their near misses, which take a pass over all classes.
const LOOKS_AROUND: u32 = 32;

pub struct Moment {
    pub thread: Thread,
    pub at: Option<Site>,
    /// Present if `--only` hides the cause.
    pub detour: Option<Detour>,
    pub fact: Fact,
}

/// A cause that passes through hidden classes.
pub struct Detour {
    /// The nearest frame of a shown class behind them.
    pub from: Option<Site>,
}

pub enum Fact {
    Event(What),
    Warning(Warning),
    Copied(Copied),
    Missing(Missing),
    FullHeap(FullHeap),
}

/// Why an allocation of `bytes` for an object of the class `wanted` gets `OutOfMemoryError`.
pub struct FullHeap {
    pub wanted: Class,
    pub bytes: u64,
    pub max_bytes: u64,
    /// The classes whose objects take a good part of the heap.
    pub largest: Vec<Population>,
}

/// What is shown only once for a class.
#[derive(PartialEq, Eq, Hash)]
enum Repeat {
    NoInit(NoInitReason, Option<SiteKey>),
    /// With the key of the class whose code came back to it.
    Reenter(Option<u64>),
}

#[derive(Default)]
pub struct Story {
    shows_all: bool,
    /// The page draws the path of each request of the program's, even of one whose failure is caught.
    has_page: bool,
    seen: FxHashMap<u64, FxHashSet<Repeat>>,
    /// A name with the place that wanted it, and what became of it.
    failed_searches: FxHashSet<(String, Option<SiteKey>, Outcome)>,
    looked_around: FxHashMap<Outcome, u32>,
    full_heaps: FxHashSet<Option<SiteKey>>,
    has_full_metaspace: bool,
    /// The classes that each thread is initializing, by its key.
    initializing: FxHashMap<u64, Vec<Class>>,
    warnings: Warnings,
    constants: Constants,
}

impl Story {
    pub fn new(settings: &Settings) -> Story {
        let shows_all = settings.all;
        let has_page = settings.report.is_some();
        Story { shows_all, has_page, constants: Constants::new(&settings.class_path), ..Story::default() }
    }

    pub fn follow(
        &mut self,
        event: Event,
        filter: &Filter,
        shared: &mut Shared,
        inspector: &dyn Inspector,
    ) -> Vec<Moment> {
        if let What::NotFound { .. } = event.what {
            return self.failed_search(event, filter, shared, inspector).into_iter().collect();
        }
        let mut warnings = self.warnings.check(&event, shared, inspector);
        warnings.retain(|warning| !warning.is_filtered(event.at.as_ref(), filter));
        let mut copied = self.constants.check(&event.what);
        copied.retain(|it| !filter.hides(&it.name));
        let is_shown = self.is_shown(&event, filter);
        let detour = if is_shown { self.detour(&event, filter, inspector) } else { None };
        match &event.what {
            What::InitBegin { class, .. } => self.initializing.entry(event.thread.key).or_default().push(class.clone()),
            What::InitEnd { .. } | What::InitError { .. } => {
                _ = self.initializing.get_mut(&event.thread.key).map(Vec::pop)
            }
            _ => {}
        }

        let Event { thread, at, what } = event;
        let moment = |at, fact| Moment { thread: thread.clone(), at, detour: None, fact };
        let mut moments: Vec<_> = warnings.into_iter().map(|it| moment(at.clone(), Fact::Warning(it))).collect();
        // A warning follows its event, unless that event ends what the warning is about.
        let position = if matches!(what, What::Exit { .. } | What::InitError { .. }) { moments.len() } else { 0 };
        if is_shown {
            moments.insert(position, Moment { detour, ..moment(at, self.fact(what, filter, inspector)) });
        }
        moments.extend(copied.into_iter().map(|it| moment(None, Fact::Copied(it))));
        moments
    }

    fn fact(&self, mut what: What, filter: &Filter, inspector: &dyn Inspector) -> Fact {
        if let What::OutOfMemory { class, bytes, max_bytes } = what {
            let mut largest = inspector.census();
            largest.truncate(LARGEST);
            let least =
                if bytes < max_bytes / 2 { largest.first().map_or(0, |it| it.bytes / 10) } else { max_bytes / 20 };
            largest.retain(|population| population.bytes >= least);
            return Fact::FullHeap(FullHeap { wanted: class, bytes, max_bytes, largest });
        }
        if let What::Gc(gc) = &mut what {
            for objects in [&mut gc.harvest.freed, &mut gc.harvest.finalizable, &mut gc.promoted] {
                objects.counts.retain(|(class, _)| !class.is_filtered && (self.shows_all || !class.is_library));
            }
            gc.harvest
                .cleared
                .retain(|it| !matches!(&it.referent, Value::Object(object) if filter.hides(&object.class)));
        }
        Fact::Event(what)
    }

    fn is_shown(&mut self, Event { at, what, .. }: &Event, filter: &Filter) -> bool {
        if !self.shows_all && is_about_library(what) || what.subject().is_some_and(|class| class.is_filtered) {
            return false;
        }
        let mut is_first = |class: &Class, repeat| self.seen.entry(class.key).or_default().insert(repeat);
        match what {
            What::Ask { name, .. } => !filter.hides(name),
            // Printing the error's stack trace is likely to run out again.
            What::OutOfMemory { .. } => {
                (self.full_heaps.is_empty() || at.as_ref().is_some_and(|at| !at.class.is_library))
                    && self.full_heaps.insert(at.as_ref().map(Site::key))
            }
            What::NoInit { class, reason } => is_first(class, Repeat::NoInit(*reason, at.as_ref().map(Site::key))),
            What::InitReenter { class, cause } => {
                // Every initializer uses its own static members. That is no news.
                let user = at.as_ref().map(|at| at.class.key);
                (user != Some(class.key) || *cause == InitCause::New) && is_first(class, Repeat::Reenter(user))
            }
            What::Unload { class } => {
                self.seen.remove(&class.key);
                true
            }
            What::StaticRead { .. } | What::InitRefused { .. } | What::SameName { .. } | What::Mismatch(_) => false,
            What::EarlyUse { .. } | What::DataRace(_) | What::Stuck { .. } => false,
            What::MetaspaceFull { .. } => !std::mem::replace(&mut self.has_full_metaspace, true),
            _ => true,
        }
    }

    fn detour(&self, event: &Event, filter: &Filter, inspector: &dyn Inspector) -> Option<Detour> {
        let is_hidden = |site: Option<&Site>| site.is_some_and(|site| site.class.is_filtered);
        let (start, is_detour) = match &event.what {
            What::Load { reason: LoadReason::Resolution | LoadReason::Request, wanted_at, .. } => {
                (wanted_at.as_ref(), is_hidden(wanted_at.as_ref().or(event.at.as_ref())))
            }
            What::Load { reason, wanted_at, .. } => (wanted_at.as_ref(), is_wanted_by_hidden(reason, filter)),
            What::InitBegin { cause: InitCause::Subclass, .. } => {
                let subtype = self.initializing.get(&event.thread.key).and_then(|classes| classes.last());
                (None, subtype.is_some_and(|subtype| subtype.is_filtered))
            }
            What::InitBegin { .. } | What::InitWait { .. } | What::StaticWrite { .. } | What::OutOfMemory { .. } => {
                (None, is_hidden(event.at.as_ref()))
            }
            What::NoInit { reason, .. } if !matches!(reason, NoInitReason::LoadClass | NoInitReason::Interface) => {
                (None, is_hidden(event.at.as_ref()))
            }
            _ => return None,
        };
        let is_shown = |site: &Site| !site.class.is_filtered && !site.class.is_library;
        is_detour.then(|| Detour { from: inspector.stack(start).into_iter().find(is_shown) })
    }

    fn failed_search(
        &mut self,
        event: Event,
        filter: &Filter,
        shared: &mut Shared,
        inspector: &dyn Inspector,
    ) -> Option<Moment> {
        let What::NotFound { outcome, frames, reason, .. } = &event.what else { return None };
        let is_drawn = self.has_page && frames.first().is_some_and(|at| !at.class.is_library);
        if *outcome == Outcome::Caught && !self.shows_all && !is_drawn {
            return None;
        }
        let mut missing = shared.searches.missing(&event.what, &mut shared.places, inspector)?;
        let at = frames.first().cloned();
        let from = frames.iter().find(|frame| !frame.class.is_filtered && !frame.class.is_library).cloned();
        let is_detour = at.as_ref().is_some_and(|at| at.class.is_filtered) || is_wanted_by_hidden(reason, filter);
        // A class that the program lacks matters to each caller, but a probe only to the class that makes it.
        let is_concerned = if *outcome == Outcome::Caught { !is_detour } else { !is_detour || from.is_some() };
        if !is_concerned && filter.hides(&missing.name)
            || !self.failed_searches.insert((missing.name.clone(), at.as_ref().map(Site::key), *outcome))
        {
            return None;
        }
        let count = self.looked_around.entry(*outcome).or_default();
        if *count < LOOKS_AROUND {
            *count += 1;
            missing.look_around(&mut shared.places, inspector);
        }
        let detour = is_detour.then_some(Detour { from });
        Some(Moment { thread: event.thread, at, detour, fact: Fact::Missing(missing) })
    }
}

fn is_wanted_by_hidden(reason: &LoadReason, filter: &Filter) -> bool {
    matches!(reason, LoadReason::Supertype(class) | LoadReason::Verifier(class) if filter.hides(&class.replace('/', ".")))
}

pub fn is_about_library(what: &What) -> bool {
    matches!(what, What::Ask { is_library: true, .. }) || what.subject().is_some_and(|class| class.is_library)
}
