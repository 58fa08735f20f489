//! The mistakes that a run can show: each is a fact about what happened, and correct code has none.

pub mod cycles;
mod fields;
mod initializer;
pub mod linkage;
pub mod races;
mod shadows;

use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Shared;
use super::filter::Filter;
use super::sources::Sources;
use crate::explain::events::{
    Class, Event, Exception, ExitCause, Inspector, Loader, Site, SiteKey, Thread, Value, Waiting, What,
};
use cycles::{Cycle, Cycles};
use fields::{EarlyUse, Initialization};
use linkage::{Diagnosis, Linkage};
use races::{DataRace, Races};
use shadows::Shadows;

/// Why a field was used before its initializer ran.
pub enum Early {
    /// Initializers run top to bottom. `above` is the field whose initializer led to the use.
    Order {
        above: Option<String>,
    },
    /// The class's initialization had led to this one's, which used it.
    Cycle(Class),
    /// An enum's `values()` was called from here while its constants were being made.
    Values(Site),
    SuperclassConstructor,
}

pub enum Warning {
    Overwritten {
        class: Class,
        field: String,
        stored_at: Site,
        cause: Early,
    },
    ReadTooEarly {
        class: Class,
        field: String,
        read_at: Site,
        value: Value,
        cause: Early,
    },
    InitCycle(Cycle),
    DataRace(DataRace),
    Stuck {
        waits: Vec<Waiting>,
        is_final: bool,
    },
    Unlinkable(Box<Diagnosis>),
    InitDeadlock(Vec<Waiter>),
    FailedEarlier {
        class: Class,
        exception: Exception,
    },
    SameName {
        name: String,
        loaders: [Loader; 2],
    },
    /// `used` and `hidden` are entries of one class path.
    Shadowed {
        class: Class,
        used: PathBuf,
        hidden: PathBuf,
    },
    /// The class lacks a member that its hidden copy has.
    HiddenMember {
        class: Class,
        name: String,
        descriptor: String,
        used: PathBuf,
        hidden: PathBuf,
    },
}

impl Warning {
    /// Whether `--only` hides both what it is about and, if it explains an error, the code that gets that.
    pub fn is_filtered(&self, at: Option<&Site>, filter: &Filter) -> bool {
        let is_elsewhere = at.is_none_or(|at| at.class.is_filtered);
        match self {
            Warning::Overwritten { class, .. } | Warning::Shadowed { class, .. } => class.is_filtered,
            Warning::ReadTooEarly { class, read_at, .. } => class.is_filtered && read_at.class.is_filtered,
            Warning::InitDeadlock(waiters) => waiters.iter().all(|waiter| waiter.class.is_filtered),
            Warning::FailedEarlier { class, .. } | Warning::HiddenMember { class, .. } => {
                class.is_filtered && is_elsewhere
            }
            Warning::InitCycle(cycle) => cycle.links.iter().all(|link| link.class.is_filtered),
            Warning::DataRace(found) => found.race.accesses.iter().all(|access| access.at.class.is_filtered),
            Warning::Stuck { .. } => false,
            Warning::Unlinkable(it) => it.asker.class.is_filtered && it.answerer.class.is_filtered && is_elsewhere,
            Warning::SameName { name, .. } => filter.hides(name) && is_elsewhere,
        }
    }
}

#[derive(Clone)]
pub struct Waiter {
    pub thread: Thread,
    pub class: Class,
    pub owner: Thread,
}

#[derive(Default)]
pub struct Warnings {
    /// By the class's key, as are the failures.
    running: FxHashMap<u64, Initialization>,
    failures: FxHashMap<u64, Exception>,
    waiters: Vec<Waiter>,
    has_deadlock: bool,
    /// A class's name with the place that a warning about it was given for.
    given: FxHashSet<(String, Option<SiteKey>)>,
    cycles: Cycles,
    races: Races,
    shadows: Shadows,
    linkage: Linkage,
}

impl Warnings {
    pub fn check(&mut self, event: &Event, shared: &mut Shared, inspector: &dyn Inspector) -> Vec<Warning> {
        let mut warnings = self.follow(event, &mut shared.sources, inspector);
        warnings.extend(self.cycles.check(event, inspector).map(Warning::InitCycle));
        warnings.extend(self.shadows.check(&event.what, &mut shared.places, inspector));
        let diagnosis = self.linkage.check(event, &mut shared.places, inspector);
        // A shadowed copy that has the member says more.
        if !matches!(warnings.last(), Some(Warning::HiddenMember { .. })) {
            warnings.extend(diagnosis.map(Box::new).map(Warning::Unlinkable));
        }
        warnings
    }

    fn follow(&mut self, event: &Event, sources: &mut Sources, inspector: &dyn Inspector) -> Vec<Warning> {
        let mut is_new = |name: &str| self.given.insert((name.into(), event.at.as_ref().map(Site::key)));
        match (&event.what, &event.at) {
            (What::InitBegin { class, .. }, _) if !class.is_library => {
                self.running.insert(class.key, Initialization::default());
            }
            (What::StaticRead { class, field, value }, Some(at)) => {
                let other = self.cycles.innermost(event.thread.key).filter(|other| other.key != class.key);
                let cause = || match other {
                    _ if let Some(caller) = caller_of_values(at, inspector) => Early::Values(caller),
                    Some(other) => Early::Cycle(other.clone()),
                    None => Early::Order { above: None },
                };
                if let Some(initialization) = self.running.get_mut(&class.key) {
                    initialization.read(field, at, value, cause);
                }
            }
            (What::EarlyUse { field, constructor, early_at, is_write, value }, Some(at)) if is_new(field) => {
                let early = match is_write {
                    true => EarlyUse::Store { at: early_at, replaced_at: at },
                    false => EarlyUse::Read { at: early_at, value },
                };
                return fields::check_early_use(field, constructor, early).into_iter().collect();
            }
            (What::DataRace(race), _) => return self.races.check(race).map(Warning::DataRace).into_iter().collect(),
            (What::Stuck { waits, is_final }, _) => {
                return vec![Warning::Stuck { waits: waits.clone(), is_final: *is_final }];
            }
            (What::StaticWrite { class, field, old, new }, Some(at)) => {
                let running = self.running.get_mut(&class.key);
                return running.and_then(|it| it.store(class, field, [old, new], at, sources)).into_iter().collect();
            }
            (What::InitEnd { class }, _) => _ = self.end(class),
            (What::InitError { class, exception }, _) => {
                self.failures.insert(class.key, exception.clone());
                // The initializers that were still to come never run, and an early read may well be the reason.
                return self.end(class).map(|it| it.unanswered_reads(class)).unwrap_or_default();
            }
            (What::InitRefused { class }, _) if !class.is_library && is_new(&class.name) => {
                let warning = |it: &Exception| Warning::FailedEarlier { class: class.clone(), exception: it.clone() };
                return self.failures.get(&class.key).map(warning).into_iter().collect();
            }
            (What::SameName { name, loaders }, _) if is_new(name) => {
                return vec![Warning::SameName { name: name.clone(), loaders: loaders.clone() }];
            }
            (What::InitWait { class, owner }, _) => {
                self.waiters.retain(|waiter| waiter.thread.key != event.thread.key);
                self.waiters.push(Waiter { thread: event.thread.clone(), class: class.clone(), owner: owner.clone() });
                let cycle = self.cycle_from(&event.thread);
                self.has_deadlock |= cycle.is_some();
                return cycle.map(Warning::InitDeadlock).into_iter().collect();
            }
            // The cycle goes through something else too, as when an initializer joins a thread that uses its class.
            (What::Exit { cause: ExitCause::Deadlock, .. }, _) if !self.has_deadlock && !self.waiters.is_empty() => {
                return vec![Warning::InitDeadlock(self.waiters.clone())];
            }
            (What::Unload { class }, _) => _ = self.failures.remove(&class.key),
            _ => {}
        }
        Vec::new()
    }

    fn end(&mut self, class: &Class) -> Option<Initialization> {
        self.waiters.retain(|waiter| waiter.class.key != class.key);
        self.running.remove(&class.key)
    }

    fn cycle_from(&self, start: &Thread) -> Option<Vec<Waiter>> {
        let waiter = |thread: &Thread| self.waiters.iter().find(|waiter| waiter.thread.key == thread.key);
        let chain = std::iter::successors(waiter(start), |it| waiter(&it.owner)).take(self.waiters.len());
        let last = chain.clone().position(|waiter| waiter.owner.key == start.key)?;
        Some(chain.take(last + 1).cloned().collect())
    }
}

/// If `at` is in the `values()` that javac gives an enum, the code that has called it.
fn caller_of_values(at: &Site, inspector: &dyn Inspector) -> Option<Site> {
    let is_enum = at.class.file.as_ref()?.super_name() == Some("java/lang/Enum");
    let callers = (is_enum && at.method_name() == "values").then(|| inspector.stack(Some(at)))?;
    let is_made_by_javac = |site: &Site| matches!(site.method_name(), "values" | "valueOf");
    callers.into_iter().find(|site| !site.class.is_library && !is_made_by_javac(site))
}
