//! Turns moments into lines. It remembers the context that a sentence needs; the sentences are in `wording`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::names::{Names, place, source_name};
use super::story::{Fact, Moment};
use super::{Language, Settings, disassemble};
use crate::events::{Class, LoadReason, Loader, Site, SiteKey, Value, What};

/// A store in a loop is told this often.
const STORES_PER_SITE: u32 = 3;
/// Requests that nobody answers are forgotten beyond this many.
const OPEN_REQUESTS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Load,
    Link,
    Init,
    /// Something that a line of the program did.
    Code,
    Ready,
    Failed,
    Passive,
    Warning,
    /// About the run as a whole.
    Run,
}

pub struct Line {
    pub tone: Tone,
    pub label: &'static str,
    pub subject: String,
    /// One sentence, or for a warning one more with the way out.
    pub text: Vec<String>,
    /// How many initializations are under way around it.
    pub depth: usize,
    /// For a request, the loaders that were asked in turn, and the one that answered.
    pub request: Option<(Vec<Loader>, Loader)>,
}

impl Line {
    pub fn new(tone: Tone, label: &'static str, subject: impl Into<String>, text: String) -> Line {
        Line { tone, label, subject: subject.into(), text: vec![text], depth: 0, request: None }
    }
}

/// An initialization that is under way.
struct Open {
    class: Class,
    /// Its supertypes are done.
    is_running: bool,
    has_lines: bool,
    stores: FxHashMap<SiteKey, u32>,
    /// The latest value of each field whose latest store was not told.
    untold: IndexMap<String, Value>,
}

pub struct Narrator {
    language: Language,
    tells_all: bool,
    compiled_from: Option<(PathBuf, PathBuf)>,
    /// By the thread's key, outermost first.
    open: FxHashMap<u64, Vec<Open>>,
    /// The loaders that a thread has asked for a name so far.
    requests: IndexMap<(u64, String), Vec<Loader>>,
    /// A path is told only when it differs from the one before.
    last_request: Option<(Vec<Loader>, Loader)>,
    defined: FxHashMap<String, Vec<Loader>>,
    /// By key, which is the order of loading.
    never_initialized: BTreeMap<u64, Class>,
}

impl Narrator {
    pub fn new(settings: &Settings) -> Narrator {
        let (open, requests, last_request, defined, never_initialized) = Default::default();
        let (language, tells_all, compiled_from) = (settings.language, settings.all, settings.compiled_from.clone());
        Narrator { language, tells_all, compiled_from, open, requests, last_request, defined, never_initialized }
    }

    pub fn tell(&mut self, moment: &Moment, names: &mut Names) -> Vec<Line> {
        let thread = moment.thread.key;
        let line = match &moment.fact {
            Fact::Event(What::Exit { status, cause }) => {
                let idle: Vec<String> = self.never_initialized.values().map(|class| names.class(class)).collect();
                let closing = (!idle.is_empty()).then(|| self.language.never_initialized(&idle));
                return [self.language.exit(*status, *cause)].into_iter().chain(closing).collect();
            }
            Fact::Event(what) => self.tell_event(what, moment, names),
            Fact::Warning(warning) => Some(self.language.warning(warning, moment.at.as_ref(), names)),
            Fact::Copied(copied) => Some(self.language.copied(&copied.name, &copied.user.name)),
        };
        let Some(mut line) = line else { return Vec::new() };
        let open = self.open.entry(thread).or_default();
        open.last_mut().into_iter().for_each(|innermost| innermost.has_lines = true);
        line.depth = open.len();
        if let Fact::Event(What::InitBegin { class, .. }) = &moment.fact {
            let (stores, untold) = Default::default();
            open.push(Open { class: class.clone(), is_running: false, has_lines: false, stores, untold });
        } else if open.is_empty() {
            self.open.remove(&thread);
        }
        vec![line]
    }

    fn tell_event(&mut self, what: &What, moment: &Moment, names: &mut Names) -> Option<Line> {
        let (language, thread, at) = (self.language, moment.thread.key, moment.at.as_ref());
        let innermost = self.open.get_mut(&thread).and_then(|open| open.last_mut());
        let code = |text| Line::new(Tone::Code, "", at.map(place).unwrap_or_default(), text);
        Some(match what {
            What::Ask { name, loader, .. } => return self.ask(thread, name, loader, names),
            What::Load { class, source, reason } => self.load(thread, class, source, reason, at, names),
            What::Prepare { class, fields } => language.link(class, fields, names),
            What::Resolve { class, index } if self.tells_all => {
                language.resolve(names.class(class), &disassemble::constant(class.file.as_deref()?, *index))
            }
            What::InitBegin { class, cause } => {
                self.never_initialized.remove(&class.key);
                let subtype = innermost.filter(|open| !open.is_running).map(|open| &*open.class.name);
                language.init(class, *cause, at, subtype, names)
            }
            What::Clinit { class } => {
                let open = innermost?;
                open.is_running = true;
                open.has_lines |= class.file.as_ref().is_some_and(|file| file.find_method("<clinit>", "()V").is_some());
                return None;
            }
            What::StaticWrite { class, field, old, new } => {
                // Another thread's initialization is no reason to tell this thread's stores.
                let open = innermost?;
                let field = if class.key == open.class.key { field.clone() } else { format!("{}.{field}", class.name) };
                let count = open.stores.entry(at?.key()).or_default();
                *count = count.saturating_add(1);
                if *count > STORES_PER_SITE {
                    open.untold.insert(field, new.clone());
                    return (*count == STORES_PER_SITE + 1).then(|| code(language.more_stores()));
                }
                open.untold.shift_remove(&field);
                code(format!("{field}  {} → {}", names.value(old), names.value(new)))
            }
            What::InitReenter { class, cause } => code(language.reenter(class, *cause, at)),
            What::InitWait { class, owner } => language.wait(names.class(class), at, &owner.name),
            What::InitEnd { class } => {
                let open = self.open.get_mut(&thread)?.pop().filter(|open| open.has_lines)?;
                let fields: Vec<_> = open.untold.into_iter().collect();
                language.ready(&names.class(class), &fields, names)
            }
            What::InitError { class, exception } => {
                self.open.get_mut(&thread)?.pop();
                language.failed(&names.class(class), exception)
            }
            What::NoInit { class, reason } => {
                language.passive(names.class(class), *reason, at, innermost.map(|open| &*open.class))
            }
            What::Gc { bytes_before, bytes_after } if self.tells_all => {
                language.collection(*bytes_before, *bytes_after)
            }
            What::Unload { class } => {
                self.never_initialized.remove(&class.key);
                self.defined.get_mut(&class.name)?.retain(|loader| *loader != class.loader);
                language.unload(names.class(class))
            }
            What::Uncaught { exception } => language.uncaught(&moment.thread.name, exception),
            _ => return None,
        })
    }

    /// A request makes a line of its own only if an ancestor has the class already.
    fn ask(&mut self, thread: u64, name: &str, loader: &Loader, names: &mut Names) -> Option<Line> {
        if self.requests.len() > OPEN_REQUESTS {
            self.requests.shift_remove_index(0);
        }
        let key = (thread, name.to_owned());
        let path = self.requests.entry(key.clone()).or_default();
        if path.contains(loader) || path.last() == Some(&Loader::Bootstrap) {
            path.clear();
        }
        path.push(loader.clone());
        self.defined.get(name).filter(|loaders| loaders.contains(loader))?;
        let path = self.requests.shift_remove(&key).filter(|path| path.len() > 1)?;
        let line = self.language.found(name, &names.loader(&path[0]), &names.loader(loader));
        Some(Line { request: Some((path, loader.clone())), ..line })
    }

    fn load(
        &mut self,
        thread: u64,
        class: &Class,
        source: &str,
        reason: &LoadReason,
        at: Option<&Site>,
        names: &mut Names,
    ) -> Line {
        let loader = names.loader(&class.loader);
        if class.file.is_none() {
            return self.language.array(source_name(&class.name), &loader);
        }
        self.defined.entry(class.name.clone()).or_default().push(class.loader.clone());
        if !class.is_library {
            self.never_initialized.insert(class.key, class.clone());
        }
        let path = self.requests.shift_remove(&(thread, class.name.clone())).unwrap_or_default();
        let request = Some((path.clone(), class.loader.clone()));
        let is_news = std::mem::replace(&mut self.last_request, request.clone()) != request;
        let told: Vec<String> = path.iter().filter(|_| is_news).map(|loader| names.loader(loader)).collect();
        let line = self.language.load(&class.name, &loader, &self.short_source(source), reason, at, &told);
        Line { request, ..line }
    }

    /// As the user would name it from the current folder.
    fn short_source(&self, source: &str) -> String {
        let path = Path::new(source);
        let short = match &self.compiled_from {
            Some((folder, file)) if path.starts_with(folder) => file,
            _ => std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path),
        };
        short.display().to_string()
    }
}
