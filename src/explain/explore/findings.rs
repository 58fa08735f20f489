//! What the runs of `--explore` add up to, and the answer that tells it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::runs::{Output, Run};
use super::verdict::Step;
use crate::explain::Language;
use crate::os::printable;

// The answer is to fit a screen.
const OUTPUTS: usize = 6;
const LINES_PER_OUTPUT: usize = 3;
const RACES: usize = 3;
const LAST_LINES: usize = 3;
const WIDEST_LINE: usize = 100;
/// Beyond so many different outputs, no more are told apart.
const KEPT_OUTPUTS: usize = 256;

#[derive(Default)]
pub struct Findings {
    pub runs: u64,
    /// That of the lowest seed.
    pub failure: Option<Run>,
    outputs: FxHashMap<Output, Tally>,
    has_more_outputs: bool,
    /// By key.
    races: BTreeMap<String, Sighting>,
}

/// A data race, as the lowest seed shows it.
struct Sighting {
    seed: u64,
    text: Vec<String>,
}

#[derive(Clone, Copy)]
struct Tally {
    count: u64,
    seed: u64,
}

impl Findings {
    pub fn add(&mut self, run: Run) {
        self.runs += 1;
        let verdict = run.verdict.as_ref();
        if run.status != Some(0) || verdict.is_some_and(|it| !it.failure.is_empty()) {
            if self.failure.as_ref().is_none_or(|known| run.seed < known.seed) {
                self.failure = Some(run);
            }
            return;
        }
        for race in verdict.iter().flat_map(|it| &it.races) {
            // A run tells of a variable again if it finds out more.
            if self.races.get(&race.key).is_none_or(|known| run.seed <= known.seed) {
                self.races.insert(race.key.clone(), Sighting { seed: run.seed, text: race.text.clone() });
            }
        }
        if self.outputs.len() >= KEPT_OUTPUTS && !self.outputs.contains_key(&run.output) {
            self.has_more_outputs = true;
            return;
        }
        let tally = self.outputs.entry(run.output).or_insert(Tally { count: 0, seed: run.seed });
        tally.count += 1;
        tally.seed = tally.seed.min(run.seed);
    }

    /// `replay` gives the command for a seed.
    pub fn answer(&self, language: Language, replay: impl Fn(u64) -> String) -> String {
        let lines = match &self.failure {
            Some(run) => tell_failure(run, language, replay(run.seed)),
            None => self.tell_sample(language, replay),
        };
        lines.iter().map(|line| printable(line).trim_end().to_owned() + "\n").collect()
    }

    fn tell_sample(&self, language: Language, replay: impl Fn(u64) -> String) -> Vec<String> {
        let mut outputs: Vec<(&Output, Tally)> = self.outputs.iter().map(|(output, &tally)| (output, tally)).collect();
        outputs.sort_by_key(|(_, tally)| (std::cmp::Reverse(tally.count), tally.seed));
        let mut lines = vec![language.none_failed(self.runs, outputs.len(), self.has_more_outputs), String::new()];
        let texts: Vec<Vec<String>> = outputs.iter().take(OUTPUTS).map(|(output, _)| lines_of(output)).collect();
        // What all have in common says nothing about the schedule.
        let is_common =
            |&index: &usize| texts.iter().all(|text| text.len() > index + 1 && text[index] == texts[0][index]);
        let common = (0..).take_while(is_common).take_while(|_| texts.len() > 1).count();
        for ((_, tally), text) in outputs.iter().zip(&texts) {
            let skipped = common.min(text.len().saturating_sub(LINES_PER_OUTPUT));
            let head = language.tally(tally.count, tally.seed);
            lines.extend(beside(&head, &excerpt(text, skipped, language)));
        }
        if outputs.len() > OUTPUTS {
            lines.push(format!("  {}", language.more_outputs(outputs.len() - OUTPUTS)));
        }
        let mut races: Vec<&Sighting> = self.races.values().collect();
        races.sort_by_key(|race| race.seed);
        for Sighting { seed, text } in races.iter().take(RACES) {
            lines.push(String::new());
            lines.extend(headed(&language.with_seed(*seed), text));
        }
        if races.len() > RACES {
            lines.push(language.more_races(races.len() - RACES));
        }
        let rarest = outputs.last().filter(|_| outputs.len() > 1).map(|(_, tally)| tally.seed);
        let example = races.first().map(|race| race.seed).or(rarest);
        lines.extend([String::new(), language.only_a_sample()]);
        lines.extend(example.map(|seed| language.replay_one(&replay(seed))));
        lines
    }
}

fn tell_failure(run: &Run, language: Language, command: String) -> Vec<String> {
    let verdict = run.verdict.clone().unwrap_or_default();
    let is_explained = !verdict.failure.is_empty();
    let failure = if is_explained { verdict.failure } else { vec![language.broke_off(run.status)] };
    let mut lines = headed(&language.seed_fails(run.seed), &failure);
    if failure.len() == 1 && run.status != Some(0) {
        // A bare status says little, but the program has probably said why.
        let text = lines_of(&run.output);
        let last = text.iter().rev().filter(|line| !line.trim().is_empty()).take(LAST_LINES).collect::<Vec<_>>();
        lines.extend(last.iter().rev().map(|line| format!("  | {}", shortened(line))));
    }
    if verdict.steps.iter().any(|step| step.thread != verdict.steps[0].thread) {
        lines.extend([String::new(), language.how_it_came(verdict.is_cut)]);
        let threads = verdict.steps.iter().map(|step| step.thread.width()).max().unwrap_or(0);
        let places = verdict.steps.iter().map(|step| step.place.width()).max().unwrap_or(0);
        for Step { thread, place, text } in &verdict.steps {
            lines.push(format!("  {}  {}  {}", padded(thread, threads), padded(place, places), shortened(text)));
        }
    }
    if let Some(race) = verdict.races.first() {
        lines.push(String::new());
        lines.extend(headed(&language.in_that_run(), &race.text));
    }
    lines.extend([String::new(), language.replay_failure(), format!("  {command}")]);
    lines
}

fn lines_of(output: &Output) -> Vec<String> {
    String::from_utf8_lossy(&output.bytes).lines().map(str::to_owned).collect()
}

fn excerpt(text: &[String], skipped: usize, language: Language) -> Vec<String> {
    let mut shown: Vec<String> = text[skipped..].iter().take(LINES_PER_OUTPUT).map(|line| shortened(line)).collect();
    match shown.as_mut_slice() {
        [] => return vec![language.no_output()],
        [first, ..] if skipped > 0 => first.insert_str(0, "… "),
        _ => {}
    }
    if let Some(last) = shown.last_mut().filter(|_| text.len() > skipped + LINES_PER_OUTPUT) {
        last.push_str(" …");
    }
    shown
}

/// The first sentence follows the heading, and the others stand below.
fn headed(heading: &str, text: &[String]) -> Vec<String> {
    let line = |(index, line): (usize, &String)| format!("{}{line}", if index == 0 { heading } else { "  " });
    text.iter().enumerate().map(line).collect()
}

fn beside(head: &str, text: &[String]) -> Vec<String> {
    let line =
        |(index, line): (usize, &String)| format!("  {} | {line}", padded(if index == 0 { head } else { "" }, 22));
    text.iter().enumerate().map(line).collect()
}

fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

fn shortened(line: &str) -> String {
    match line.char_indices().nth(WIDEST_LINE) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.into(),
    }
}
