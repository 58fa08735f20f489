//! An add-on: the views of a run. `docs/explain.md` is their manual, and `absent/explain.rs` lists what the JVM asks of it.
//!
//! `observe` hears what the runtime tells, and describes it as `events`. The views know only those, except for
//! `heap_dump`, which reads the heap. Nothing here may run Java code or allocate a Java object.
//!
//! `story` turns the VM's events into moments worth showing and adds what follows from them, such as `warnings`.
//! `trace` writes the moments down, and `narrator` words them, for the `terminal` and the `page` alike. The `logs`, the
//! `timeline` and `why` read the events as they are.
//!
//! `schedule` is what `--seed` plugs into the scheduler, and `explore` tries one seed after another.

mod constants;
mod disassemble;
mod events;
mod explore;
mod filter;
mod heap_dump;
mod logs;
mod loops;
mod names;
mod narrator;
mod observe;
mod output;
mod page;
mod places;
mod schedule;
mod searches;
mod settings;
mod sources;
mod story;
mod terminal;
mod text;
mod timeline;
mod trace;
mod warnings;
mod why;
mod wording;

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::explain::events::{Event, Inspector, Sink, Step, What};
use crate::launcher::Options;
use crate::launcher::{Choice, LaunchError};
use crate::os::printable;
use crate::runtime::Observer;
pub use explore::explore;
use explore::verdict::Judge;
use filter::Filter;
pub use heap_dump::dump_heap;
use logs::Logs;
use names::Names;
use narrator::Narrator;
use output::Output;
use page::Page;
use places::Places;
use schedule::Seeded;
use searches::Searches;
pub use settings::{Language, Settings};
use sources::Sources;
use story::{Fact, Story};
use terminal::Terminal;
use timeline::Timeline;
use trace::Trace;
use why::Why;

/// What `--seed` asks for.
pub fn schedule(options: &Options) -> Option<Rc<Seeded>> {
    let Settings { seed, is_explored, .. } = options.views;
    Some(Rc::new(Seeded::new(seed?, !is_explored)))
}

/// Whoever is to watch the run, if the command line asks for any view or has a seed.
pub fn observer(
    options: &Options,
    choice: &Choice,
    schedule: Option<Rc<Seeded>>,
) -> Result<Option<Box<dyn Observer>>, LaunchError> {
    let Some(views) = Views::open(Settings::of(options), choice).map_err(LaunchError::new)? else { return Ok(None) };
    Ok(Some(Box::new(observe::Recorder::new(Box::new(views), schedule))))
}

/// All the views that are on. Their files are complete once they have seen [`What::Exit`].
struct Views {
    settings: Settings,
    filter: Filter,
    wants_all_classes: bool,
    wants_steps: Cell<bool>,
    state: RefCell<State>,
}

struct State {
    shared: Shared,
    story: Story,
    narrator: Narrator,
    terminal: Terminal,
    trace: Option<Trace>,
    page: Option<Page>,
    timeline: Option<Timeline>,
    why: Why,
    logs: Logs,
    judge: Option<Judge>,
}

/// What several views must know, and must agree on.
struct Shared {
    names: Names,
    sources: Sources,
    places: Places,
    searches: Searches,
}

impl Views {
    /// Creates the views' files, or says why it cannot.
    fn open(settings: Settings, choice: &Choice) -> Result<Option<Views>, String> {
        if !settings.has_view() && !settings.only.is_empty() {
            eprintln!("Warning: --only narrows --explain, --trace, --timeline and --report, but none is given");
        }
        if !settings.has_view() && settings.logs.is_empty() && !settings.has_seed() {
            return Ok(None);
        }
        let files = [("--trace", &settings.trace), ("--report", &settings.report), ("--timeline", &settings.timeline)];
        for (index, (option, file)) in files.iter().enumerate() {
            if let Some((earlier, _)) = files[..index].iter().find(|(_, other)| file.is_some() && other == file) {
                return Err(format!("Error: {earlier} and {option} name the same file"));
            }
        }
        let create = |path: &Option<PathBuf>| {
            let create = |path| File::create(path).map_err(|error| format!("Error: {}", cannot_write(path, &error)));
            path.as_deref().map(create).transpose()
        };
        let open_page = |path| Page::open(path, &settings).map_err(|it| format!("Error: {}", cannot_write(path, &it)));
        let judge = settings.is_explored.then(|| Judge::new(settings.language)).transpose();
        let places = Places::default();
        let searches = Searches::default();
        let mut state = State {
            shared: Shared { names: Names::new(&settings), sources: Sources::new(&settings), places, searches },
            story: Story::new(&settings),
            narrator: Narrator::new(&settings),
            terminal: Terminal::new(),
            trace: create(&settings.trace)?.map(|file| Trace::new(Output::new(file))),
            page: settings.report.as_deref().map(open_page).transpose()?,
            timeline: create(&settings.timeline)?.map(|file| Timeline::new(Output::new(file), settings.all)),
            why: Why::new(&settings.why),
            logs: Logs::open(&settings.logs),
            judge: judge.map_err(|error| format!("Error: cannot explore: {error}"))?,
        };
        if settings.narrate {
            for jdk in &choice.passed_over {
                state.terminal.print(None, &settings.language.passed_over(jdk));
            }
            state.terminal.print(None, &settings.language.library(choice.jdk.as_deref(), &choice.reason));
        }
        if !settings.is_silent_until_the_end() && (settings.has_view() || !settings.logs.is_empty()) {
            state.tell_options(&settings);
        }
        let filter = Filter::new(&settings.only);
        let wants_all_classes = settings.all || Logs::are_about_classes(&settings.logs);
        let wants_steps = Cell::new(state.page.is_some());
        Ok(Some(Views { settings, filter, wants_all_classes, wants_steps, state: RefCell::new(state) }))
    }

    fn tell_story(&self, event: Event, state: &mut State, inspector: &dyn Inspector) {
        for moment in state.story.follow(event, &self.filter, &mut state.shared, inspector) {
            let names = &mut state.shared.names;
            let is_for_all = self.settings.all || !matches!(&moment.fact, Fact::Missing(it) if it.is_caught);
            if let Some(trace) = state.trace.as_mut().filter(|_| is_for_all) {
                trace.write(&moment, names);
            }
            let is_worded = self.settings.narrate || state.page.is_some();
            let lines = if is_worded { state.narrator.tell(&moment, names) } else { Vec::new() };
            for line in lines.iter().filter(|_| self.settings.narrate && is_for_all) {
                state.terminal.print(Some(&moment.thread), line);
            }
            if let Some(page) = &mut state.page {
                page.record(&moment, &lines, inspector, names);
            }
        }
    }

    fn finish(&self, state: &mut State, inspector: &dyn Inspector) {
        let Settings { language, trace, report, timeline, .. } = &self.settings;
        let (slowest, written) = state.timeline.take().map(|it| it.finish(&self.filter)).unzip();
        if let (Some(_), Some(path)) = (state.page.take_if(|page| page.keeps_earlier_page()), report) {
            anstream::eprintln!("Note: {} is left as it was", printable(&path.display().to_string()));
        }
        let Shared { names, sources, .. } = &mut state.shared;
        let outcomes = [
            (state.trace.take().map(Trace::finish), trace),
            (state.page.take().map(|page| page.finish(sources, names)), report),
            (written, timeline),
        ];
        for (outcome, path) in outcomes {
            if let (Some(Err(error)), Some(path)) = (outcome, path) {
                anstream::eprintln!("Warning: {}", cannot_write(path, &error));
            }
        }
        if self.settings.is_silent_until_the_end() {
            state.tell_options(&self.settings);
        }
        let unmatched = self.filter.unmatched().filter(|_| self.settings.tells_story() || slowest.is_some());
        let mut lines: Vec<_> = unmatched.map(|pattern| language.unmatched(pattern)).collect();
        lines.extend(slowest.map(|slowest| language.slowest(&slowest)));
        lines.extend(state.why.answer(*language, &mut state.shared, inspector));
        for line in &lines {
            state.terminal.print(None, line);
        }
        if let Some(judge) = &state.judge {
            judge.finish();
        }
    }
}

impl State {
    fn tell_options(&mut self, settings: &Settings) {
        for option in &settings.without_effect {
            self.terminal.print(None, &settings.language.without_effect(option));
        }
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    printable(&format!("cannot write {}: {error}", path.display()))
}

impl Sink for Views {
    fn record(&self, mut event: Event, inspector: &dyn Inspector) {
        let state = &mut *self.state.borrow_mut();
        state.logs.record(&event.what);
        match (&mut event.what, &mut state.timeline) {
            (What::Begin(work), Some(timeline)) => return timeline.begin(&event.thread, work.clone()),
            (What::End, Some(timeline)) => return timeline.end(event.thread.key, &self.filter),
            (What::LaunchError { message }, Some(timeline)) => timeline.note_launch_error(event.thread.key, message),
            (What::Load { class, source, .. }, _) => {
                *source = sources::class_file_path(class, source);
                state.shared.names.note_load(class, source.as_ref());
            }
            (What::Unload { class }, _) => state.shared.places.forget(&class.loader),
            (What::Output { is_error, bytes }, _) => state.terminal.note_output(*is_error, bytes),
            // The run is about to end with a status that needs explaining.
            (What::Stuck { waits, is_final }, _) if self.settings.explains_only_its_end() => {
                let language = self.settings.language;
                state.terminal.print(None, &language.as_warning(language.stuck(waits, *is_final)));
            }
            (What::Quit, _) => {
                for line in state.why.answer(self.settings.language, &mut state.shared, inspector) {
                    state.terminal.print(None, &line);
                }
                return;
            }
            _ => {}
        }
        state.shared.searches.follow(&event);
        state.why.record(&event, &mut state.shared, inspector);
        if let Some(judge) = &mut state.judge {
            judge.record(&event, &mut state.shared, inspector);
        }
        let is_last = matches!(event.what, What::Exit { .. });
        if self.settings.tells_story() {
            self.tell_story(event, state, inspector);
        }
        if is_last {
            self.finish(state, inspector);
        }
    }

    fn step(&self, step: Step, inspector: &dyn Inspector) -> bool {
        let State { page, shared, .. } = &mut *self.state.borrow_mut();
        let Some(page) = page.as_mut().filter(|_| self.wants_steps.get()) else { return false };
        self.wants_steps.set(page.step(&step, inspector, &mut shared.names));
        true
    }

    fn wants_class(&self, name: &str, is_library: bool) -> bool {
        let is_asked_about = |asked: &String| asked.split('.').eq(name.split('/'));
        self.wants_all_classes
            || !is_library && self.settings.tells_story()
            || self.settings.why.iter().any(is_asked_about)
    }

    fn wants_story(&self) -> bool {
        self.settings.tells_story()
    }

    fn wants_races(&self) -> bool {
        self.settings.tells_story() || self.settings.is_explored
    }

    fn is_explored(&self) -> bool {
        self.settings.is_explored
    }

    fn wants_work(&self) -> bool {
        self.settings.timeline.is_some()
    }

    fn wants_steps(&self) -> bool {
        self.wants_steps.get()
    }

    fn filters_out(&self, class: &str) -> bool {
        self.filter.hides(class)
    }
}
