//! Picks the events that are worth showing, and adds what can be concluded from them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Settings;
use super::constants::{Constants, Copied};
use super::sources::Sources;
use super::warnings::{Warning, Warnings};
use crate::events::{Class, Event, InitCause, NoInitReason, Site, SiteKey, Thread, What};

pub struct Moment {
    pub thread: Thread,
    pub at: Option<Site>,
    pub fact: Fact,
}

pub enum Fact {
    Event(What),
    Warning(Warning),
    Copied(Copied),
}

/// What is shown only once for a class.
#[derive(PartialEq, Eq, Hash)]
enum Repeat {
    NoInit(NoInitReason, Option<SiteKey>),
    /// With the key of the class whose code came back to it.
    Reenter(Option<u64>),
}

pub struct Story {
    shows_library: bool,
    seen: FxHashMap<u64, FxHashSet<Repeat>>,
    warnings: Warnings,
    constants: Constants,
}

impl Story {
    pub fn new(settings: &Settings) -> Story {
        let constants = Constants::new(&settings.class_path);
        Story { shows_library: settings.all, seen: FxHashMap::default(), warnings: Warnings::default(), constants }
    }

    pub fn follow(&mut self, event: Event, sources: &mut Sources) -> Vec<Moment> {
        let warnings = self.warnings.check(&event, sources);
        let copied = self.constants.check(&event.what);
        let is_shown = self.is_shown(&event);
        let Event { thread, at, what } = event;
        let moment = |at, fact| Moment { thread: thread.clone(), at, fact };
        let mut moments: Vec<_> = warnings.into_iter().map(|it| moment(at.clone(), Fact::Warning(it))).collect();
        // A warning follows its event, unless that event ends what the warning is about.
        let position = if matches!(what, What::Exit { .. } | What::InitError { .. }) { moments.len() } else { 0 };
        if is_shown {
            moments.insert(position, moment(at, Fact::Event(what)));
        }
        moments.extend(copied.into_iter().map(|it| moment(None, Fact::Copied(it))));
        moments
    }

    fn is_shown(&mut self, Event { at, what, .. }: &Event) -> bool {
        if !self.shows_library && is_about_library(what) {
            return false;
        }
        let mut is_first = |class: &Class, repeat| self.seen.entry(class.key).or_default().insert(repeat);
        match what {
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
            What::StaticRead { .. } | What::InitRefused { .. } | What::SameName { .. } => false,
            _ => true,
        }
    }
}

pub fn is_about_library(what: &What) -> bool {
    matches!(what, What::Ask { is_library: true, .. }) || subject(what).is_some_and(|class| class.is_library)
}

/// The class that an event is about.
pub fn subject(what: &What) -> Option<&Class> {
    match what {
        What::Load { class, .. }
        | What::Verify { class }
        | What::Prepare { class, .. }
        | What::Resolve { class, .. }
        | What::InitBegin { class, .. }
        | What::Clinit { class }
        | What::StaticRead { class, .. }
        | What::StaticWrite { class, .. }
        | What::InitReenter { class, .. }
        | What::InitWait { class, .. }
        | What::InitEnd { class }
        | What::InitError { class, .. }
        | What::InitRefused { class }
        | What::NoInit { class, .. }
        | What::Unload { class } => Some(class),
        _ => None,
    }
}
