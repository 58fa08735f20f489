//! The views of a run: narration, trace, page and `-verbose:class`. `docs/explain.md` is their manual.
//!
//! `story` turns the VM's events into moments worth showing and adds what follows from them, such as `warnings`.
//! `narrator` words the moments, for the terminal and the page alike.

mod class_log;
mod constants;
mod disassemble;
mod initializer;
mod names;
mod narrator;
mod page;
mod settings;
mod sources;
mod story;
mod terminal;
mod text;
mod trace;
mod warnings;
mod wording;

use std::cell::RefCell;
use std::fs::File;
use std::io;
use std::path::Path;

pub use settings::{Language, LibraryReason, Settings};
pub use text::printable;

use crate::events::{Event, Machine, Sink, What};
use class_log::ClassLog;
use names::Names;
use narrator::Narrator;
use page::Page;
use sources::Sources;
use story::{Fact, Story};
use terminal::Terminal;
use trace::Trace;

/// All the views that are on. Their files are complete once they have seen [`What::Exit`].
pub struct Views {
    settings: Settings,
    class_log: Option<ClassLog>,
    state: RefCell<State>,
}

struct State {
    story: Story,
    names: Names,
    sources: Sources,
    narrator: Narrator,
    terminal: Option<Terminal>,
    trace: Option<Trace>,
    page: Option<Page>,
}

impl Views {
    /// Creates the views' files, or says why it cannot. `jdk` is absent for the embedded library.
    pub fn open(settings: Settings, jdk: Option<&Path>, reason: &LibraryReason) -> Result<Option<Views>, String> {
        if !(settings.narrate || settings.verbose_class || settings.trace.is_some() || settings.report.is_some()) {
            return Ok(None);
        }
        if settings.trace.is_some() && settings.trace == settings.report {
            return Err("Error: --trace and --report name the same file".into());
        }
        let create = |path: &Path| File::create(path).map_err(|error| format!("Error: {}", cannot_write(path, &error)));
        let mut state = State {
            story: Story::new(&settings),
            names: Names::default(),
            sources: Sources::new(&settings),
            narrator: Narrator::new(&settings),
            terminal: settings.narrate.then(Terminal::new),
            trace: settings.trace.as_deref().map(create).transpose()?.map(Trace::new),
            page: settings.report.as_deref().map(create).transpose()?.map(|file| Page::new(file, &settings)),
        };
        if let Some(terminal) = &mut state.terminal {
            terminal.print(None, &settings.language.library(jdk, reason));
        }
        let class_log = settings.verbose_class.then(ClassLog::new);
        Ok(Some(Views { settings, class_log, state: RefCell::new(state) }))
    }

    fn finish(&self, state: &mut State) {
        let trace = state.trace.take().map(Trace::finish).zip(self.settings.trace.as_ref());
        let page = state.page.take().map(Page::finish).zip(self.settings.report.as_ref());
        for (outcome, path) in trace.into_iter().chain(page) {
            if let Err(error) = outcome {
                anstream::eprintln!("Warning: {}", cannot_write(path, &error));
            }
        }
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    printable(&format!("cannot write {}: {error}", path.display()))
}

impl Sink for Views {
    fn record(&self, mut event: Event, machine: &dyn Machine) {
        if let What::Load { class, source, .. } = &mut event.what {
            self.class_log.iter().for_each(|log| log.print(class, source));
            *source = sources::class_file_path(class, source);
        }
        let state = &mut *self.state.borrow_mut();
        let is_last = matches!(event.what, What::Exit { .. });
        for moment in state.story.follow(event, &mut state.sources) {
            if let Some(trace) = &mut state.trace {
                trace.write(&moment, &mut state.names);
            }
            let is_worded = state.terminal.is_some() || state.page.is_some();
            let lines = if is_worded { state.narrator.tell(&moment, &mut state.names) } else { Vec::new() };
            if let Some(terminal) = &mut state.terminal {
                lines.iter().for_each(|line| terminal.print(Some(&moment.thread), line));
                if let Fact::Event(What::Output { is_error, bytes }) = &moment.fact {
                    terminal.note_output(*is_error, bytes);
                }
            }
            if let Some(page) = &mut state.page {
                page.record(&moment, &lines, machine, &mut state.names, &mut state.sources);
            }
        }
        if is_last {
            self.finish(state);
        }
    }

    fn wants_steps(&self) -> bool {
        self.state.borrow().page.as_ref().is_some_and(Page::is_recording)
    }

    fn wants_library(&self) -> bool {
        self.settings.all || self.settings.verbose_class
    }
}
