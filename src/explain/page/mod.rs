//! `--report`: records the steps of a run, and writes them into one HTML file with the script that shows them.
//!
//! Two things pass to the script: the `log` of what happened, and the `catalog` of what that refers to, as the JSON
//! that `data.js` describes.

mod catalog;
mod class_file;
mod console;
mod log;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::IndexMap;
use log::Log;
use serde_json::{Value as Json, json};

use super::names::Names;
use super::narrator::{Line, Tone};
use super::sources::Sources;
use super::story::{Fact, Moment, is_about_library};
use super::{Language, Settings};
use crate::explain::events::{Change, Exception, ExitCause, Inspector, LoadReason, Loader, Look, Site, Step, What};
use crate::os::printable;
use catalog::{Catalog, loader_name};
use console::{Console, Stream};

const MAX_STEPS: usize = 1_500_000;

const SCRIPTS: &[&str] = &[
    include_str!("data.js"),
    include_str!("helpers.js"),
    include_str!("words.js"),
    include_str!("code.js"),
    include_str!("replay.js"),
    include_str!("names.js"),
    include_str!("library.js"),
    include_str!("structures.js"),
    include_str!("lost-updates.js"),
    include_str!("reachability.js"),
    include_str!("scene.js"),
    include_str!("collections.js"),
    include_str!("heap.js"),
    include_str!("measure.js"),
    include_str!("layout.js"),
    include_str!("graph-layout.js"),
    include_str!("routing.js"),
    include_str!("fit.js"),
    include_str!("picture.js"),
    include_str!("viewport.js"),
    include_str!("navigation.js"),
    include_str!("moves.js"),
    include_str!("watch.js"),
    include_str!("predict.js"),
    include_str!("caption.js"),
    include_str!("source.js"),
    include_str!("console.js"),
    include_str!("classes.js"),
    include_str!("classfile.js"),
    include_str!("stepper.js"),
];

pub struct Page {
    file: File,
    language: Language,
    main_class: Option<String>,
    log: Log,
    console: Console,
    catalog: Catalog,
    changes: Vec<Change>,
    steps: usize,
    is_stepping: bool,
    has_started: bool,
    /// Each loader's name and parent, and the step at which it was collected.
    loaders: IndexMap<Loader, Json>,
    /// What ended the main thread, which the last step tells again.
    uncaught: Option<Exception>,
}

impl Page {
    /// What the file holds stays until there is something better.
    pub fn open(path: &Path, settings: &Settings) -> io::Result<Page> {
        let built_in = [
            (Loader::Bootstrap, json!({"name": "bootstrap", "parent": null})),
            (Loader::Platform, json!({"name": "platform", "parent": "bootstrap"})),
            (Loader::App, json!({"name": "app", "parent": "platform"})),
        ];
        Ok(Page {
            file: File::options().write(true).create(true).truncate(false).open(path)?,
            language: settings.language,
            main_class: None,
            log: Log::new(),
            console: Console::default(),
            catalog: Catalog::default(),
            changes: Vec::new(),
            steps: 0,
            is_stepping: true,
            has_started: true,
            loaders: built_in.into(),
            uncaught: None,
        })
    }

    /// Returns whether it wants more steps.
    pub fn step(&mut self, step: &Step, inspector: &dyn Inspector, names: &mut Names) -> bool {
        self.follow_input(inspector);
        let look = if let Step::Instruction = step { Look::Instruction } else { Look::Unwinding };
        self.look(look, inspector, names);
        match step {
            Step::Throw(exception) => self.add(&json!({"kind": "throw", "exception": describe(exception)})),
            Step::Leave => self.add(&json!({"kind": "leave"})),
            Step::Instruction if self.steps >= MAX_STEPS || self.log.is_full() => {
                self.look(Look::Thorough, inspector, names);
                self.add(&json!({"kind": "stop"}));
                self.is_stepping = false;
            }
            Step::Instruction => {
                self.log.line(format_args!("."));
                self.steps += 1;
            }
        }
        self.is_stepping
    }

    /// Makes a step of an event, if the narration has `lines` for it.
    pub fn record(&mut self, moment: &Moment, lines: &[Line], inspector: &dyn Inspector, names: &mut Names) {
        let mut note = json!({"kind": "event"});
        let mut look = Look::Event;
        let mut exception = None;
        match &moment.fact {
            Fact::Event(What::Output { is_error, bytes }) => {
                self.follow_input(inspector);
                return self.console.add(if *is_error { Stream::Err } else { Stream::Out }, bytes);
            }
            Fact::Event(What::Input { bytes }) => return self.console.add_input(bytes),
            // The library's own start-up is not the program's story.
            Fact::Event(what) if self.catalog.first_class().is_none() && is_about_library(what) => return,
            Fact::Event(What::Uncaught { exception: uncaught }) => {
                exception = Some(uncaught.clone());
                let is_main_thread = moment.thread.key == 0;
                if is_main_thread {
                    self.uncaught = exception.clone();
                }
            }
            Fact::Event(What::Exit { cause, .. }) => {
                self.follow_input(inspector);
                self.write_console(true);
                self.has_started = *cause != ExitCause::Launch;
                look = Look::Thorough;
                exception = self.uncaught.take().filter(|_| *cause == ExitCause::Uncaught);
            }
            Fact::Event(What::Gc(gc)) => {
                for object in &gc.harvest.freed.mentioned {
                    if let Some(loader) = self.loaders.get_mut(&Loader::Custom(object.clone())) {
                        loader["freed"] = self.steps.into();
                    }
                }
                note["kind"] = "collection".into();
            }
            Fact::Event(What::InitWait { class, .. }) => look = Look::Waiting(class.key),
            Fact::Event(what) => {
                if let What::Load { class, reason: LoadReason::MainClass, .. } = what {
                    self.main_class = Some(class.name.clone());
                }
                self.catalog.advance(what, self.steps, names);
            }
            Fact::Missing(missing) => {
                let path: Json =
                    missing.asked.iter().map(|(loader, _)| self.loader(loader, inspector, names)).collect();
                note["request"] = json!({"path": path, "owner": null});
            }
            _ => {}
        }
        // A routine collection has no line, but it is a step if objects go from the picture.
        let is_routine = self.is_stepping && note["kind"] == "collection";
        if lines.is_empty() && !is_routine {
            return;
        }
        let has_freed = self.look(look, inspector, names);
        if lines.is_empty() && !has_freed {
            return;
        }

        let cause = moment.detour.as_ref().map_or(&moment.at, |detour| &detour.from);
        let thrown_at = exception.iter().flat_map(|it| &it.frames);
        let is_shown = |site: &&Site| !site.class.is_library && !site.class.is_filtered;
        let site = thrown_at.chain(cause).find(is_shown);
        note["at"] = site.map(|site| json!([self.catalog.method(site), site.pc])).into();
        note["exception"] = exception.as_ref().map(describe).into();
        note["captions"] = lines.iter().map(caption).collect();
        if let Some((path, owner)) = lines.iter().find_map(|line| line.request.as_ref()) {
            let path: Json = path.iter().map(|loader| self.loader(loader, inspector, names)).collect();
            note["request"] = json!({"path": path, "owner": self.loader(owner, inspector, names)});
        }
        self.add(&note);
    }

    fn follow_input(&mut self, inspector: &dyn Inspector) {
        if self.console.has_read_ahead()
            && let Some(unread) = inspector.read_ahead()
        {
            self.console.use_input(unread);
        }
    }

    fn write_console(&mut self, is_last: bool) {
        for entry in self.console.take(self.log.is_full(), is_last) {
            self.log.line(format_args!(">{entry}"));
        }
    }

    /// Logs what has changed, and returns whether an object was freed.
    fn look(&mut self, look: Look, inspector: &dyn Inspector, names: &mut Names) -> bool {
        self.write_console(false);
        inspector.changes(look, &mut self.changes);
        let has_freed = self.changes.iter().any(|change| matches!(change, Change::Freed(_)));
        for change in self.changes.drain(..) {
            self.log.change(change, self.steps, &mut self.catalog, names);
        }
        has_freed
    }

    fn add(&mut self, note: &Json) {
        self.log.line(format_args!("!{note}"));
        self.steps += 1;
    }

    /// Enters a loader and its ancestors into the tree.
    fn loader(&mut self, loader: &Loader, inspector: &dyn Inspector, names: &mut Names) -> String {
        let mut next = Some(loader.clone());
        while let Some(child) = next.take().filter(|child| !self.loaders.contains_key(child)) {
            next = inspector.parent(&child);
            let name = loader_name(&child, names);
            let parent = next.as_ref().map(|it| loader_name(it, names));
            self.loaders.insert(child, json!({"name": name, "parent": parent, "since": self.steps}));
        }
        loader_name(loader, names)
    }

    /// A page that says only that the program did not start is no reason to lose an earlier one.
    pub fn keeps_earlier_page(&self) -> bool {
        !self.has_started && self.file.metadata().is_ok_and(|file| file.len() > 0)
    }

    pub fn finish(mut self, sources: &mut Sources, names: &Names) -> io::Result<()> {
        let title = self.main_class.or_else(|| self.catalog.first_class().map(|class| class.name.clone()));
        let mut run = self.catalog.finish(sources, names);
        run["language"] = if self.language == Language::Chinese { "zh" } else { "en" }.into();
        run["title"] = title.as_deref().map(printable).into();
        run["steps"] = self.steps.into();
        run["loaders"] = self.loaders.into_values().collect();
        run["log"] = BASE64_STANDARD.encode(self.log.finish()?).into();
        // The program's text comes last and without any `<`, so it can neither end its element nor pose as a marker.
        let html = include_str!("page.html")
            .replace("/* STYLE */", include_str!("page.css"))
            .replace("/* SCRIPT */", &SCRIPTS.concat())
            .replace("/* RUN */", &run.to_string().replace('<', "\\u003c"));
        if self.file.metadata()?.is_file() {
            self.file.set_len(0)?;
        }
        self.file.write_all(html.as_bytes())
    }
}

fn describe(exception: &Exception) -> String {
    let message = exception.message.as_ref().map_or(String::new(), |message| format!(": {message}"));
    printable(&format!("{}{message}", exception.class))
}

fn caption(line: &Line) -> Json {
    let label = if matches!(line.tone, Tone::Ready | Tone::Failed) { "" } else { line.label };
    let text: Vec<String> = line.text.iter().map(|text| printable(text)).collect();
    let tone = format!("{:?}", line.tone).to_lowercase();
    json!({"tone": tone, "label": label, "subject": printable(&line.subject), "text": text})
}
