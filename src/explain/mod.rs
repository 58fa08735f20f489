//! An add-on: the views of a run. `docs/explain.md` is their manual, and `absent/explain.rs` lists what the JVM asks of it.
//!
//! `observe` hears what the runtime tells, and describes it as `events`. All else here knows only those.
//! `story` turns the VM's events into moments worth showing and adds what follows from them, such as `warnings`.
//! `trace` writes the moments down, and `narrator` words them, for the `terminal` and the `page` alike. The `logs`, the
//! `timeline` and `why` read the events as they are.

mod constants;
mod disassemble;
mod events;
mod filter;
mod heap_dump;
mod initializer;
mod logs;
mod names;
mod narrator;
mod observe;
mod output;
mod page;
mod places;
mod searches;
mod settings;
mod shadows;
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

use crate::explain::events::{Event, Inspector, Sink, Step, What};
use crate::launcher::Options;
use crate::launcher::{Choice, LaunchError};
use crate::os::printable;
use crate::runtime::Observer;
use filter::Filter;
pub use heap_dump::dump_heap;
use logs::Logs;
use names::Names;
use narrator::Narrator;
use output::Output;
use page::Page;
use places::Places;
use searches::Searches;
pub use settings::{Language, Settings};
use sources::Sources;
use story::{Fact, Story};
use terminal::Terminal;
use timeline::Timeline;
use trace::Trace;
use why::Why;

/// Whoever is to watch the run, if the command line asks for any view.
pub fn observer(options: &Options, choice: &Choice) -> Result<Option<Box<dyn Observer>>, LaunchError> {
    let Some(views) = Views::open(Settings::of(options), choice).map_err(LaunchError::new)? else { return Ok(None) };
    Ok(Some(Box::new(observe::Recorder::new(Box::new(views)))))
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
        if !settings.tells_story() && settings.timeline.is_none() && settings.why.is_empty() && settings.logs.is_empty()
        {
            if !settings.only.is_empty() {
                eprintln!("Warning: --only narrows --explain, --trace, --timeline and --report, but none is given");
            }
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
        let (places, searches) = Default::default();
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
        };
        if settings.narrate {
            for jdk in &choice.passed_over {
                state.terminal.print(None, &settings.language.passed_over(jdk));
            }
            state.terminal.print(None, &settings.language.library(choice.jdk.as_deref(), &choice.reason));
        }
        if !settings.is_silent_until_the_end() {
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
        lines.iter().for_each(|line| state.terminal.print(None, line));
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
            (What::Quit, _) => {
                let lines = state.why.answer(self.settings.language, &mut state.shared, inspector);
                return lines.iter().for_each(|line| state.terminal.print(None, line));
            }
            _ => {}
        }
        state.shared.searches.follow(&event);
        state.why.record(&event, &mut state.shared, inspector);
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
