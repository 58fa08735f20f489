//! `--report`: records the steps of a run, and writes them into one HTML file with the script that shows them.
//!
//! `data.js` describes the JSON that passes between the two.

mod picture;

use std::fs::File;
use std::io::{self, Write};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use super::names::Names;
use super::narrator::{Line, Tone};
use super::sources::Sources;
use super::story::{Fact, Moment, is_about_library};
use super::{Language, Settings, disassemble, printable};
use crate::events::{Loader, Machine, Site, Snapshot, What};

const MAX_STEPS: usize = 20_000;
const MAX_OUTPUT_BYTES: usize = 256 << 10;

const SCRIPTS: [&str; 5] = [
    include_str!("data.js"),
    include_str!("words.js"),
    include_str!("picture.js"),
    include_str!("panels.js"),
    include_str!("stepper.js"),
];

pub struct Page {
    file: File,
    language: Language,
    title: Option<String>,
    steps: Vec<Json>,
    is_cut_short: bool,
    /// Frames, objects and lists of them, as JSON. Most are the same from step to step, and are stored once.
    parts: IndexSet<String>,
    methods: IndexMap<(u64, usize), Json>,
    sources: IndexSet<std::rc::Rc<[String]>>,
    lanes: IndexMap<u64, Json>,
    /// Each loader's parent.
    loaders: IndexMap<String, Option<String>>,
    /// The step that each piece follows, its stream, and its bytes.
    output: Vec<(usize, &'static str, Vec<u8>)>,
    output_bytes: usize,
    /// Each thread's method, line and depth at its last instruction.
    last_lines: FxHashMap<u64, (usize, Option<u16>, usize)>,
}

impl Page {
    pub fn new(file: File, settings: &Settings) -> Page {
        let (steps, parts, methods, sources, lanes, output, last_lines) = Default::default();
        let built_in = [("bootstrap", None), ("platform", Some("bootstrap")), ("app", Some("platform"))];
        let loaders = built_in.into_iter().map(|(name, parent)| (name.into(), parent.map(str::to_owned))).collect();
        let (language, title, is_cut_short, output_bytes) = (settings.language, None, false, 0);
        Page {
            file,
            language,
            title,
            steps,
            is_cut_short,
            parts,
            methods,
            sources,
            lanes,
            loaders,
            output,
            output_bytes,
            last_lines,
        }
    }

    pub fn is_recording(&self) -> bool {
        !self.is_cut_short
    }

    pub fn record(
        &mut self,
        moment: &Moment,
        lines: &[Line],
        machine: &dyn Machine,
        names: &mut Names,
        sources: &mut Sources,
    ) {
        let what = if let Fact::Event(what) = &moment.fact { Some(what) } else { None };
        match what {
            Some(What::Output { is_error, bytes }) => {
                return self.add_output(if *is_error { "err" } else { "out" }, bytes);
            }
            Some(What::Input { bytes }) => return self.add_output("in", bytes),
            Some(What::Exit { .. }) => {}
            _ if self.is_cut_short => return,
            // The library's own start-up would use up the steps.
            Some(what) if self.title.is_none() && is_about_library(what) => return,
            Some(what) => self.advance_lane(what, names),
            None => {}
        }
        let is_instruction = matches!(what, Some(What::Step));
        if lines.is_empty() && !is_instruction {
            return;
        }
        let mut snapshot = machine.snapshot(picture::MAX_FRAMES);
        if let Some(What::StaticWrite { class, field, new, .. }) = what {
            // The event comes just before the store, but its step should show the result.
            let owner = snapshot.classes.iter_mut().filter(|statics| statics.class.key == class.key);
            owner.flat_map(|it| &mut it.fields).filter(|(name, _)| name == field).for_each(|it| it.1 = new.clone());
        }
        let site = moment.detour.as_ref().map_or(&moment.at, |detour| &detour.from);
        let site = site.as_ref().filter(|at| !at.class.is_library && !at.class.is_filtered);
        let at = site.map(|at| (self.method(at, sources), at.pc, at.line()));
        let grain = match at.filter(|_| is_instruction) {
            Some((method, _, line)) if self.starts_line(moment.thread.key, method, line, &snapshot) => 1,
            Some(_) => 2,
            None => 0,
        };
        let request = lines.iter().find_map(|line| line.request.as_ref()).map(|(path, owner)| {
            let path: Vec<String> = path.iter().map(|loader| self.loader(loader, machine, names)).collect();
            json!({"path": path, "owner": self.loader(owner, machine, names)})
        });
        let picture = picture::draw(&snapshot, machine, names, &mut self.parts);
        let (thread, lines) = (printable(&moment.thread.name), lines.iter().map(caption).collect::<Json>());
        self.steps.push(json!([grain, thread, at, picture, lines, request]));
        self.is_cut_short |= self.steps.len() >= MAX_STEPS;
    }

    fn starts_line(&mut self, thread: u64, method: usize, line: Option<u16>, snapshot: &Snapshot) -> bool {
        let depth =
            snapshot.threads.iter().find(|it| it.thread.key == thread).map_or(0, |it| it.frames.len() + it.omitted);
        self.last_lines.insert(thread, (method, line, depth)) != Some((method, line, depth)) || line.is_none()
    }

    fn add_output(&mut self, stream: &'static str, bytes: &[u8]) {
        let bytes = &bytes[..bytes.len().min(MAX_OUTPUT_BYTES.saturating_sub(self.output_bytes))];
        self.output_bytes += bytes.len();
        match self.output.last_mut() {
            Some((step, last, text)) if *step == self.steps.len() && *last == stream => text.extend(bytes),
            _ if bytes.is_empty() => {}
            _ => self.output.push((self.steps.len(), stream, bytes.into())),
        }
    }

    /// Notes the first step at which a class is in each stage.
    fn advance_lane(&mut self, what: &What, names: &mut Names) {
        let Some(class) = what.subject().filter(|class| class.file.is_some()) else { return };
        let stage = match what {
            What::Load { .. } => "load",
            What::Verify { .. } => "verify",
            What::Prepare { .. } => "prepare",
            What::Resolve { .. } => "resolve",
            What::InitBegin { .. } => "init",
            What::InitEnd { .. } => "use",
            What::InitError { .. } => "failed",
            What::Unload { .. } => "unload",
            _ => return,
        };
        self.title.get_or_insert_with(|| printable(&class.name));
        let new_lane = || {
            let (name, loader) = (printable(&class.name), printable(&names.loader(&class.loader)));
            json!({"key": class.key, "name": name, "loader": loader, "stages": {}})
        };
        let since = &mut self.lanes.entry(class.key).or_insert_with(new_lane)["stages"][stage];
        if since.is_null() {
            *since = self.steps.len().into();
        }
    }

    /// Enters a loader and its ancestors into the tree.
    fn loader(&mut self, loader: &Loader, machine: &dyn Machine, names: &mut Names) -> String {
        let mut next = Some(loader.clone());
        while let Some(child) = next.take() {
            let name = printable(&names.loader(&child));
            if !self.loaders.contains_key(&name) {
                next = machine.parent(&child);
                self.loaders.insert(name, next.as_ref().map(|parent| printable(&names.loader(parent))));
            }
        }
        printable(&names.loader(loader))
    }

    fn method(&mut self, site: &Site, sources: &mut Sources) -> usize {
        let entry = self.methods.entry((site.class.key, site.method));
        let index = entry.index();
        entry.or_insert_with(|| {
            let listing = site.code().map(|(file, code)| disassemble::listing(file, &code)).unwrap_or_default();
            json!({
                "name": picture::method_name(site),
                "file": site.source_file().map(printable),
                "source": sources.lines(&site.class).map(|lines| self.sources.insert_full(lines).0),
                "code": listing.iter().map(|(pc, text)| json!([pc, printable(text)])).collect::<Json>(),
            })
        });
        index
    }

    pub fn finish(mut self) -> io::Result<()> {
        let language = if self.language == Language::Chinese { "zh" } else { "en" };
        let lines = |text: &str| {
            text.split('\n').map(|line| printable(line.trim_end_matches('\r'))).collect::<Vec<_>>().join("\n")
        };
        let output = self
            .output
            .iter()
            .map(|(step, stream, bytes)| json!([step, stream, lines(&String::from_utf8_lossy(bytes))]));
        let sources = self.sources.iter().map(|source| source.iter().map(|line| printable(line)).collect::<Json>());
        let run = json!({
            "language": language,
            "title": self.title,
            "stepLimit": self.is_cut_short.then_some(MAX_STEPS),
            "isOutputCut": self.output_bytes >= MAX_OUTPUT_BYTES,
            "steps": self.steps,
            "parts": self.parts.iter().map(|part| serde_json::from_str(part)).collect::<Result<Vec<Json>, _>>()?,
            "methods": self.methods.into_values().collect::<Json>(),
            "sources": sources.collect::<Json>(),
            "lanes": self.lanes.into_values().collect::<Json>(),
            "loaders": self.loaders.into_iter().map(|pair| json!(pair)).collect::<Json>(),
            "output": output.collect::<Json>(),
        });
        // The program's text comes last and without any `<`, so it can neither end its element nor pose as a marker.
        let html = include_str!("page.html")
            .replace("/* STYLE */", include_str!("page.css"))
            .replace("/* SCRIPT */", &SCRIPTS.concat())
            .replace("/* RUN */", &run.to_string().replace('<', "\\u003c"));
        self.file.write_all(html.as_bytes())
    }
}

fn caption(line: &Line) -> Json {
    let label = if matches!(line.tone, Tone::Ready | Tone::Failed) { "" } else { line.label };
    let text: Vec<String> = line.text.iter().map(|text| printable(text)).collect();
    let tone = format!("{:?}", line.tone).to_lowercase();
    json!({"tone": tone, "label": label, "subject": printable(&line.subject), "text": text})
}
