//! Turns moments into lines. It remembers the context that a sentence needs; the sentences are in `wording`.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::names::{Names, source_name};
use super::story::{Fact, Moment};
use super::{Language, Settings, disassemble};
use crate::explain::events::{Class, Collection, GcCause, Harvest, Loader, Site, SiteKey, Value, What};

/// A store in a loop is told this often, and so is a collection that changes nothing.
const REPEATS_PER_SITE: u32 = 3;
/// How many routine collections are told with `-Xmn`.
const ROUTINE_COLLECTIONS: u32 = 16;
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
    /// A failed search.
    Missing,
    Memory,
    /// What `--why` and `--timeline` have to say.
    Answer,
    /// About the run as a whole.
    Run,
}

pub struct Line {
    pub tone: Tone,
    pub label: &'static str,
    pub subject: String,
    /// One sentence, and perhaps more with the details or the way out.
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

#[derive(Default)]
pub struct Narrator {
    language: Language,
    tells_all: bool,
    tells_compilations: bool,
    /// By the thread's key, outermost first.
    open: FxHashMap<u64, Vec<Open>>,
    /// The loaders that a thread has asked for a name so far.
    requests: IndexMap<(u64, String), Vec<Loader>>,
    /// A path is told only when it differs from the one before.
    last_request: Option<(Vec<Loader>, Loader)>,
    defined: FxHashMap<String, Vec<Loader>>,
    /// By key, which is the order of loading.
    never_initialized: BTreeMap<u64, Class>,
    /// How many routine collections have been told.
    told_routine: u32,
    /// What routine collections have done since the last one that was told.
    untold: Harvest,
    launch_error: String,
    idle_collections: FxHashMap<Option<SiteKey>, u32>,
}

impl Narrator {
    pub fn new(settings: &Settings) -> Narrator {
        let tells_compilations = settings.all || settings.names_mode;
        Narrator { language: settings.language, tells_all: settings.all, tells_compilations, ..Narrator::default() }
    }

    pub fn tell(&mut self, moment: &Moment, names: &mut Names) -> Vec<Line> {
        let thread = moment.thread.key;
        let line = match &moment.fact {
            Fact::Event(What::Exit { status, cause }) => {
                let idle: Vec<String> = self.never_initialized.values().map(|class| names.class(class)).collect();
                let closing = (!idle.is_empty()).then(|| self.language.never_initialized(&idle));
                let mut exit = self.language.exit(*status, *cause);
                exit.text.extend(self.launch_error.lines().map(str::to_owned));
                return [exit].into_iter().chain(closing.filter(|_| self.launch_error.is_empty())).collect();
            }
            Fact::Event(what) => self.tell_event(what, moment, names),
            Fact::Warning(warning) => Some(self.language.warning(warning, moment.at.as_ref(), names)),
            Fact::Copied(copied) => Some(self.language.copied(&copied.name, &copied.user.name)),
            Fact::Missing(missing) => Some(self.language.missing(missing, moment.at.as_ref(), names)),
            Fact::FullHeap(heap) => Some(self.language.full_heap(heap, moment.at.as_ref())),
        };
        let Some(mut line) = line else { return Vec::new() };
        if let Some(detour) = &moment.detour {
            line.text[0] += &self.language.detour(detour);
        }
        let open = self.open.entry(thread).or_default();
        if let Some(innermost) = open.last_mut() {
            innermost.has_lines = true;
        }
        line.depth = open.len();
        if let Fact::Event(What::InitBegin { class, .. }) = &moment.fact {
            let stores = FxHashMap::default();
            let untold = IndexMap::new();
            open.push(Open { class: class.clone(), is_running: false, has_lines: false, stores, untold });
        } else if open.is_empty() {
            self.open.remove(&thread);
        }
        vec![line]
    }

    fn tell_event(&mut self, what: &What, moment: &Moment, names: &mut Names) -> Option<Line> {
        let language = self.language;
        let thread = moment.thread.key;
        let at = moment.at.as_ref();
        let innermost = self.open.get_mut(&thread).and_then(|open| open.last_mut());
        let code = |text| Line::new(Tone::Code, "", at.map(|at| language.place(Some(at))).unwrap_or_default(), text);
        Some(match what {
            What::Ask { name, loader, .. } => return self.ask(thread, name, loader, names),
            What::Load { class, source, reason, wanted_at } => {
                let reason =
                    language.load_reason(&class.name, reason, wanted_at.as_ref().or(at), moment.detour.is_some());
                self.load(thread, class, source, &reason, names)
            }
            What::Transform { name, agent } => language.transform(name, agent),
            What::Prepare { class, fields } => language.link(class, fields, names),
            What::Resolve { class, index } if self.tells_all => {
                language.resolve(names.class(class), &disassemble::constant(class.file.as_deref()?, *index))
            }
            What::InitBegin { class, cause } => {
                self.never_initialized.remove(&class.key);
                let subtype = innermost.filter(|open| !open.is_running).map(|open| &*open.class.name);
                let subtype = if moment.detour.is_some() { Some(language.hidden_class()) } else { subtype };
                language.init(class, *cause, at, subtype, names)
            }
            What::Clinit { class } => {
                let open = innermost?;
                open.is_running = true;
                open.has_lines |= class.has_initializer();
                return None;
            }
            What::StaticWrite { class, field, old, new } => {
                // Another thread's initialization is no reason to tell this thread's stores.
                let open = innermost?;
                let field = if class.key == open.class.key { field.clone() } else { format!("{}.{field}", class.name) };
                let count = open.stores.entry(at?.key()).or_default();
                *count = count.saturating_add(1);
                if *count > REPEATS_PER_SITE {
                    open.untold.insert(field, new.clone());
                    return (*count == REPEATS_PER_SITE + 1).then(|| code(language.more_stores()));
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
            What::Gc(gc) => return self.collection(gc, at, names),
            What::MetaspaceFull { bytes, classes, loaders } => {
                language.full_metaspace(*bytes, *classes, loaders.as_ref(), at)
            }
            What::Unload { class } => {
                self.never_initialized.remove(&class.key);
                self.defined.get_mut(&class.name)?.retain(|loader| *loader != class.loader);
                language.unload(names.class(class))
            }
            What::Compile { class, method, descriptor, reason, .. } if self.tells_compilations => {
                language.compile(names.class(class), method, descriptor, *reason)
            }
            What::LaunchError { message } => {
                self.launch_error = message.clone();
                return None;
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

    fn collection(&mut self, gc: &Collection, at: Option<&Site>, names: &mut Names) -> Option<Line> {
        let is_wanted = self.tells_all || gc.cause == GcCause::Allocation && self.tells_routine(gc);
        if gc.cause == GcCause::Allocation && !is_wanted {
            self.untold.add(&gc.harvest, |object| names.has_shown(object));
            return None;
        }
        let earlier = std::mem::take(&mut self.untold);
        if gc.harvest.is_empty() && earlier.is_empty() && !is_wanted {
            let count = self.idle_collections.entry(at.map(Site::key)).or_default();
            *count = count.saturating_add(1);
            let is_library = at.is_none_or(|at| at.class.is_library);
            if *count > REPEATS_PER_SITE || gc.cause != GcCause::Request && (*count > 1 || is_library) {
                return None;
            }
        }
        // The sizes depend on the class library, and even on the length of a path.
        Some(self.language.collection(gc, &earlier, at, self.tells_all, names))
    }

    /// Whoever sets the size of the young generation wants to see it at work on the program's objects, for a while.
    fn tells_routine(&mut self, gc: &Collection) -> bool {
        let concerns_program = !gc.harvest.freed.counts.is_empty() || !gc.promoted.counts.is_empty();
        let is_told = gc.has_chosen_nursery && concerns_program && self.told_routine < ROUTINE_COLLECTIONS;
        self.told_routine += u32::from(is_told);
        is_told
    }

    fn load(&mut self, thread: u64, class: &Class, source: &str, reason: &str, names: &mut Names) -> Line {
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
        let line = self.language.load(&class.name, &loader, &names.path(source.as_ref()), reason, &told);
        Line { request, ..line }
    }
}
