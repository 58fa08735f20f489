//! The mistakes that a run can show: each is a fact about what happened, and correct code has none.

use std::path::PathBuf;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::filter::Filter;
use super::initializer::{first_assignment, is_final, is_in_static_block, previous_field};
use super::sources::Sources;
use crate::explain::events::{Class, Event, Exception, ExitCause, Loader, Site, SiteKey, Thread, Value, What};

pub enum Warning {
    /// `above` is the field whose initializer led to the earlier store.
    Overwritten {
        class: Class,
        field: String,
        stored_at: Site,
        above: Option<String>,
    },
    ReadTooEarly {
        class: Class,
        field: String,
        read_at: Site,
        value: Value,
    },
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

/// What has become of a static field while its class is being initialized.
#[derive(Default)]
struct FieldHistory {
    /// `<clinit>` has stored it, which ends its history.
    is_assigned: bool,
    early_read: Option<(Site, Value)>,
    /// Where other code stored it, and the last store that `<clinit>` had made by then.
    early_store: Option<(Site, Option<usize>)>,
}

#[derive(Default)]
struct Initialization {
    fields: IndexMap<String, FieldHistory>,
    last_store: Option<usize>,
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
}

impl Warnings {
    pub fn check(&mut self, event: &Event, sources: &mut Sources) -> Vec<Warning> {
        let mut is_new = |name: &str| self.given.insert((name.into(), event.at.as_ref().map(Site::key)));
        match (&event.what, &event.at) {
            (What::InitBegin { class, .. }, _) if !class.is_library => {
                self.running.insert(class.key, Initialization::default());
            }
            (What::StaticRead { class, field, value }, Some(at)) => {
                let history = self.running.get_mut(&class.key).map(|it| it.fields.entry(field.clone()).or_default());
                if let Some(history) = history.filter(|it| !it.is_assigned && it.early_store.is_none()) {
                    history.early_read.get_or_insert_with(|| (at.clone(), value.clone()));
                }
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

fn is_initializer_of(class: &Class, site: &Site) -> bool {
    site.class.key == class.key && site.method_name() == "<clinit>"
}

impl Initialization {
    fn store(
        &mut self,
        class: &Class,
        field: &str,
        [old, new]: [&Value; 2],
        at: &Site,
        sources: &mut Sources,
    ) -> Option<Warning> {
        let history = self.fields.entry(field.into()).or_default();
        if !is_initializer_of(class, at) {
            history.early_store.get_or_insert_with(|| (at.clone(), self.last_store));
            return None;
        }
        self.last_store = Some(at.pc);
        let history = std::mem::replace(history, FieldHistory { is_assigned: true, ..FieldHistory::default() });
        let is_untouched = history.early_read.is_none() && history.early_store.is_none();
        if history.is_assigned || is_untouched || old == new {
            return None;
        }
        first_assignment(class, field).filter(|first| first.pc == at.pc || is_final(class, field))?;
        let is_statement = is_in_static_block(at, field, sources);
        let class = class.clone();
        let field = field.to_owned();
        match (history.early_store, history.early_read) {
            (Some((stored_at, after)), _) => (!is_statement).then(|| Warning::Overwritten {
                above: previous_field(at, after),
                class,
                field,
                stored_at,
            }),
            (None, Some((read_at, value))) if !(is_statement && is_initializer_of(&class, &read_at)) => {
                Some(Warning::ReadTooEarly { class, field, read_at, value })
            }
            _ => None,
        }
    }

    fn unanswered_reads(self, class: &Class) -> Vec<Warning> {
        let warning = |(field, history): (String, FieldHistory)| {
            let (read_at, value) = history.early_read.filter(|_| history.early_store.is_none())?;
            first_assignment(class, &field)?;
            Some(Warning::ReadTooEarly { class: class.clone(), field, read_at, value })
        };
        self.fields.into_iter().filter_map(warning).collect()
    }
}
