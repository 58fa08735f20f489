//! `overwritten` and `read_too_early`: a field is used before its initializer has run.

use indexmap::IndexMap;

use super::initializer::{
    assignment_in, expects_default, first_assignment, is_declaration, is_final, is_in_static_block, previous_field,
};
use super::{Early, Warning};
use crate::explain::events::{Class, Site, Value};
use crate::explain::sources::Sources;

/// What has become of a static field while its class is being initialized.
#[derive(Default)]
struct FieldHistory {
    /// `<clinit>` has stored it, which ends its history.
    is_assigned: bool,
    early_read: Option<EarlyRead>,
    early_store: Option<EarlyStore>,
}

struct EarlyRead {
    at: Site,
    value: Value,
    cause: Early,
}

impl EarlyRead {
    fn into_warning(self, class: Class, field: String) -> Warning {
        Warning::ReadTooEarly { class, field, read_at: self.at, value: self.value, cause: self.cause }
    }
}

/// By other code than `<clinit>`.
struct EarlyStore {
    at: Site,
    /// The position of the last store that `<clinit>` had made by then.
    after: Option<usize>,
}

#[derive(Default)]
pub struct Initialization {
    fields: IndexMap<String, FieldHistory>,
    last_store: Option<usize>,
}

fn is_initializer_of(class: &Class, site: &Site) -> bool {
    site.class.key == class.key && site.method_name() == "<clinit>"
}

impl Initialization {
    /// `cause` is asked for only if the read is too early.
    pub fn read(&mut self, field: &str, at: &Site, value: &Value, cause: impl FnOnce() -> Early) {
        let history = self.fields.entry(field.into()).or_default();
        if !history.is_assigned && history.early_store.is_none() {
            history.early_read.get_or_insert_with(|| EarlyRead {
                at: at.clone(),
                value: value.clone(),
                cause: cause(),
            });
        }
    }

    pub fn store(
        &mut self,
        class: &Class,
        field: &str,
        [old, new]: [&Value; 2],
        at: &Site,
        sources: &mut Sources,
    ) -> Option<Warning> {
        let history = self.fields.entry(field.into()).or_default();
        if !is_initializer_of(class, at) {
            history.early_store.get_or_insert_with(|| EarlyStore { at: at.clone(), after: self.last_store });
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
        if let Some(store) = history.early_store {
            let cause = Early::Order { above: previous_field(at, store.after) };
            return (!is_statement).then_some(Warning::Overwritten { class, field, stored_at: store.at, cause });
        }
        let read = history.early_read?;
        let is_deliberate = is_statement && is_initializer_of(&class, &read.at);
        (!is_deliberate).then(|| read.into_warning(class, field))
    }

    pub fn unanswered_reads(self, class: &Class) -> Vec<Warning> {
        let warning = |(field, history): (String, FieldHistory)| {
            let read = history.early_read.filter(|_| history.early_store.is_none())?;
            first_assignment(class, &field)?;
            Some(read.into_warning(class.clone(), field))
        };
        self.fields.into_iter().filter_map(warning).collect()
    }
}

pub enum EarlyUse<'a> {
    Read { at: &'a Site, value: &'a Value },
    Store { at: &'a Site, replaced_at: &'a Site },
}

/// For an instance field that was used while its superclass's constructor ran.
pub fn check_early_use(field: &str, constructor: &Site, early: EarlyUse) -> Option<Warning> {
    let class = constructor.class.clone();
    let field = field.to_owned();
    let cause = Early::SuperclassConstructor;
    match early {
        EarlyUse::Store { at, replaced_at } => {
            is_declaration(replaced_at).then(|| Warning::Overwritten { class, field, stored_at: at.clone(), cause })
        }
        EarlyUse::Read { at, value } => {
            assignment_in(constructor, &field).filter(|_| !expects_default(at, &field))?;
            Some(Warning::ReadTooEarly { class, field, read_at: at.clone(), value: value.clone(), cause })
        }
    }
}
