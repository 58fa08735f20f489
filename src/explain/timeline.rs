//! `--timeline`: the VM's work in the Trace Event Format, as "complete" events that are written when they end.

use std::io;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use super::filter::Filter;
use super::output::Output;
use crate::explain::events::{Thread, Work};

/// How many initializers are named at the end.
const SLOWEST: usize = 5;

pub struct Initializer {
    pub class: String,
    /// Without the work that was done for other classes meanwhile, except for the class library's.
    pub own: Duration,
    pub total: Duration,
}

/// Work that is under way.
struct Span {
    work: Work,
    start: Duration,
    /// How much of its time so far was not its own.
    lent: Duration,
    /// A search that led to it has taken its place, so that reading the file counts as loading too.
    is_replaced: bool,
}

#[derive(Default)]
struct Track {
    /// The name that the file gives the thread so far.
    name: String,
    /// Outermost first.
    spans: Vec<Span>,
}

pub struct Timeline {
    output: Output,
    started: Instant,
    /// Whether the class library's initializers compete with the program's.
    ranks_library: bool,
    /// By the thread's key.
    tracks: FxHashMap<u64, Track>,
    slowest: Vec<Initializer>,
}

impl Timeline {
    pub fn new(mut output: Output, ranks_library: bool) -> Timeline {
        let process =
            json!({"ph": "M", "name": "process_name", "pid": 1, "tid": 1, "ts": 0, "args": {"name": "cortado"}});
        output.write(format_args!("{{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n{process}"));
        Timeline { output, started: Instant::now(), ranks_library, tracks: FxHashMap::default(), slowest: Vec::new() }
    }

    pub fn begin(&mut self, thread: &Thread, work: Work) {
        let track = self.tracks.entry(thread.key).or_default();
        let is_search_for = |span: &&mut Span, wanted: &str| matches!(&span.work, Work::Search(name) if name == wanted);
        let search = match &work {
            Work::Load { name, .. } => track.spans.iter_mut().rev().take_while(|it| is_search_for(it, name)).last(),
            _ => None,
        };
        let is_replaced = search.is_some();
        if let Some(search) = search {
            search.work = work.clone();
        }
        track.spans.push(Span { work, start: self.started.elapsed(), lent: Duration::ZERO, is_replaced });
        if track.name != *thread.name {
            track.name = thread.name.to_string();
            self.write(thread.key, json!({"ph": "M", "name": "thread_name", "ts": 0, "args": {"name": &*thread.name}}));
        }
    }

    pub fn end(&mut self, thread: u64, filter: &Filter) {
        let Some(track) = self.tracks.get_mut(&thread) else { return };
        let Some(span) = track.spans.pop() else { return };
        let end = self.started.elapsed();
        let total = end - span.start;
        let (category, name, is_library) = match &span.work {
            Work::Search(_) => (None, "", true),
            Work::Load { name, is_library } => ((!span.is_replaced).then_some("load"), name.as_str(), *is_library),
            Work::Verify(class) => (Some("verify"), class.name.as_str(), class.is_library),
            Work::Initialize(class) => (Some("init"), class.name.as_str(), class.is_library),
            Work::Wait => (None, "", false),
            Work::Collect => (Some("gc"), "collection", false),
            Work::Compile(class, _) => (Some("compile"), class.name.as_str(), class.is_library),
        };
        let is_ranked = !is_library || self.ranks_library;
        if let Some(outer) = track.spans.last_mut() {
            outer.lent += if is_ranked { total } else { span.lent };
        }
        let Some(category) = category.filter(|&category| category == "gc" || !filter.hides(name)) else { return };
        // Both ends are rounded the same way, so that the events nest exactly.
        let [start, end] = [span.start, end].map(|time| time.as_micros() as u64);
        let mut event = json!({"ph": "X", "cat": category, "name": name, "ts": start, "dur": end - start});
        if let Work::Compile(_, method) = &span.work {
            event["args"] = json!({"method": method});
        }
        self.write(thread, event);
        if is_ranked && matches!(&span.work, Work::Initialize(class) if class.has_initializer()) {
            self.slowest.push(Initializer { class: name.into(), own: total.saturating_sub(span.lent), total });
            self.slowest.sort_by_key(|initializer| std::cmp::Reverse(initializer.own));
            self.slowest.truncate(SLOWEST);
        }
    }

    pub fn note_launch_error(&mut self, thread: u64, message: &str) {
        let time = self.started.elapsed().as_micros() as u64;
        self.write(thread, json!({"ph": "i", "cat": "launch_error", "name": message, "ts": time}));
    }

    fn write(&mut self, thread: u64, mut event: Json) {
        event["pid"] = 1.into();
        event["tid"] = (thread + 1).into();
        self.output.write(format_args!(",\n{event}"));
    }

    /// Ends what is still under way, as when an initializer calls `System.exit`.
    pub fn finish(mut self, filter: &Filter) -> (Vec<Initializer>, io::Result<()>) {
        let open: Vec<u64> =
            self.tracks.iter().flat_map(|(&key, track)| track.spans.iter().map(move |_| key)).collect();
        for thread in open {
            self.end(thread, filter);
        }
        self.output.write(format_args!("\n]}}\n"));
        (self.slowest, self.output.finish())
    }
}
