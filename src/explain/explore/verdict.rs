//! What one run of `--explore` tells the Cortado that has started it. It comes last in the run's output, after a mark.

use std::fs::File;
use std::io::{self, Write};

use serde_json::{Value as Json, json};

use crate::explain::events::{Awaited, Event, ExitCause, Inspector, Site, Turn, Waiting, What};
use crate::explain::names::place;
use crate::explain::sources::Sources;
use crate::explain::warnings::races::Races;
use crate::explain::{Language, Shared};

const MARK: &[u8] = b"\0cortado verdict\0";
/// A process that the program has started may hold the pipe open after that.
pub const END: &[u8] = b"\0end of verdict\0";
/// So much is told of how a failure came about.
const TURNS: usize = 8;
const LINES_PER_TURN: usize = 2;

/// All its text is worded already.
#[derive(Default, Clone)]
pub struct Verdict {
    /// What went wrong, if anything.
    pub failure: Vec<String>,
    /// What led there.
    pub steps: Vec<Step>,
    /// Whether earlier steps are left out.
    pub is_cut: bool,
    /// The data races, whether or not the run failed.
    pub races: Vec<Race>,
    pub has_read_input: bool,
    /// The program could not be started, which no other seed will change.
    pub is_refused: bool,
}

#[derive(Clone)]
pub struct Step {
    pub thread: String,
    pub place: String,
    /// The source line, if there is a source.
    pub text: String,
}

#[derive(Clone)]
pub struct Race {
    /// Names its variable, alike in every run.
    pub key: String,
    pub text: Vec<String>,
}

impl Verdict {
    fn write(&self, mut pipe: &File) {
        let Verdict { failure, steps, is_cut, races, has_read_input, is_refused } = self;
        let steps: Json = steps.iter().map(|Step { thread, place, text }| json!([thread, place, text])).collect();
        let races: Json = races.iter().map(|Race { key, text }| json!([key, text])).collect();
        let json = json!([failure, steps, is_cut, races, has_read_input, is_refused]);
        let bytes = [MARK, json.to_string().as_bytes(), END].concat();
        let _ = pipe.write_all(&bytes);
    }

    /// Takes the verdict off the end of a run's output.
    pub fn take_from(output: &mut Vec<u8>) -> Option<Verdict> {
        let start = output.windows(MARK.len()).rposition(|bytes| bytes == MARK)?;
        let tail = output.split_off(start);
        let json: Json = serde_json::Deserializer::from_slice(&tail[MARK.len()..]).into_iter().next()?.ok()?;
        let (failure, steps, is_cut, races, has_read_input, is_refused) = serde_json::from_value(json).ok()?;
        let steps = Vec::into_iter(steps).map(|(thread, place, text)| Step { thread, place, text }).collect();
        let races = Vec::into_iter(races).map(|(key, text)| Race { key, text }).collect();
        Some(Verdict { failure, steps, is_cut, races, has_read_input, is_refused })
    }
}

/// The view that comes to a verdict.
pub struct Judge {
    language: Language,
    /// A copy of standard error, which the program may close.
    pipe: File,
    races: Races,
    verdict: Verdict,
}

impl Judge {
    pub fn new(language: Language) -> io::Result<Judge> {
        let pipe = crate::os::descriptors::with_file(2, File::try_clone)?;
        Ok(Judge { language, pipe, races: Races::default(), verdict: Verdict::default() })
    }

    pub fn record(&mut self, event: &Event, shared: &mut Shared, inspector: &dyn Inspector) {
        let language = self.language;
        let sources = &mut shared.sources;
        match &event.what {
            What::Input { .. } => self.verdict.has_read_input = true,
            What::DataRace(race) => {
                let Some(race) = self.races.check(race) else { return };
                self.verdict.races.push(Race { key: race.key(), text: language.data_race(&race) });
            }
            _ if !self.verdict.failure.is_empty() => {}
            What::Uncaught { exception } => {
                let mut turns = inspector.turns();
                // The others may have gone on while the stack trace was printed.
                let own = turns.iter().rposition(|turn| turn.thread.key == event.thread.key);
                turns.truncate(own.map_or(0, |own| own + 1));
                self.fail(language.failed_by(&event.thread.name, exception), turns, sources);
            }
            What::Stuck { waits, is_final } => self.fail(language.stuck(waits, *is_final), inspector.turns(), sources),
            What::Exit { cause: ExitCause::Deadlock, .. } => {
                let mut waits = inspector.waits();
                waits.retain(|it: &Waiting| !matches!(it.awaited, Awaited::Task));
                self.fail(language.deadlock(&waits), inspector.turns(), sources);
            }
            What::Exit { cause: ExitCause::Endless, .. } => {
                self.fail(language.endless(&inspector.waits()), inspector.turns(), sources);
            }
            What::Exit { cause: ExitCause::Launch, .. } => self.verdict.is_refused = true,
            &What::Exit { status, .. } if status != 0 => {
                self.fail(vec![language.failed_with(status, event.at.as_ref())], inspector.turns(), sources);
            }
            _ => {}
        }
    }

    pub fn finish(&self) {
        self.verdict.write(&self.pipe);
    }

    fn fail(&mut self, failure: Vec<String>, turns: Vec<Turn>, sources: &mut Sources) {
        let first = turns.len().saturating_sub(TURNS);
        self.verdict.failure = failure;
        self.verdict.is_cut = first > 0;
        for Turn { thread, sites } in &turns[first..] {
            let mut lines: Vec<&Site> = sites.iter().collect();
            lines.dedup_by_key(|site| (site.source_file(), site.line()));
            // Where it began matters, and where it had got to.
            if lines.len() > LINES_PER_TURN {
                lines.drain(1..lines.len() - 1);
            }
            for site in lines {
                let text = sources.line(site).unwrap_or_default().trim().into();
                self.verdict.steps.push(Step { thread: thread.name.to_string(), place: place(site), text });
            }
        }
    }
}
