//! `--explore`: looks for a seed under which the program fails.
//!
//! This Cortado starts no VM. It starts the `runs`, each of which ends with its `verdict`, and tells the `findings`.

mod findings;
mod runs;
pub mod verdict;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::Language;
use crate::launcher::{Choice, LaunchError, Options};
use crate::os::files::TemporaryFolder;
use crate::os::{self, Errand, Signal, Signals};
use findings::Findings;
use runs::Runner;

/// Does what `--explore` asks, if the command line has it, and returns the exit status.
pub fn explore(arguments: &[String], options: &Options, choice: &Choice) -> Option<Result<i32, LaunchError>> {
    let settings = &options.views;
    let count = settings.explore.filter(|_| !settings.is_explored)?;
    if settings.has_seed() || settings.has_view() {
        let error = LaunchError::new("Error: --explore makes many runs, but --seed and the views are about one");
        return Some(Err(
            error.hint("Explore first. Then give the seed that it finds to --explain or --report.".to_owned())
        ));
    }
    let explorer = Explorer { arguments, options, choice, count, language: options.views.language };
    Some(explorer.run().map_err(|error| LaunchError::new(format!("Error: cannot explore: {error}"))))
}

struct Explorer<'a> {
    arguments: &'a [String],
    options: &'a Options,
    choice: &'a Choice,
    count: u64,
    language: Language,
}

enum Outcome {
    Found(Findings),
    NeedsInput,
    Interrupted(Signal),
}

impl Explorer<'_> {
    fn run(&self) -> io::Result<i32> {
        let signals = Signals::catch()?;
        // Most programs read nothing, and their input may be a terminal or a pipe that never ends.
        let mut outcome = self.sample(None, &signals)?;
        if let Outcome::NeedsInput = outcome {
            let folder = TemporaryFolder::new()?;
            let input = folder.path().join("input");
            outcome = match self.save_input(&input, &signals)? {
                Some(signal) => Outcome::Interrupted(signal),
                None => self.sample(Some(&input), &signals)?,
            };
        }
        let findings = match outcome {
            Outcome::Found(findings) => findings,
            Outcome::Interrupted(signal) => return Ok(signal.exit_status()),
            Outcome::NeedsInput => unreachable!("the runs have had their input"),
        };
        match &findings.failure {
            Some(run) if run.verdict.as_ref().is_some_and(|it| it.is_refused) => {
                io::stderr().write_all(&run.output.bytes)?
            }
            // A closed pipe changes nothing about the status.
            _ => _ = io::stdout().write_all(findings.answer(self.language, |seed| self.replay(seed)).as_bytes()),
        }
        Ok(findings.failure.is_some().into())
    }

    fn sample(&self, input: Option<&Path>, signals: &Signals) -> io::Result<Outcome> {
        let arguments = self.arguments_of_run();
        let runner = Runner { executable: std::env::current_exe()?, arguments, input: input.map(Path::to_owned) };
        let mut findings = Findings::default();
        let mut early_end = None;
        let mut progress = Progress::new();
        runner.run_all(self.count, |run| {
            if let Some(signal) = signals.take_ending() {
                early_end = Some(Outcome::Interrupted(signal));
            }
            match run {
                Some(run) if input.is_none() && run.verdict.as_ref().is_some_and(|it| it.has_read_input) => {
                    early_end.get_or_insert(Outcome::NeedsInput);
                }
                Some(run) => findings.add(run),
                None => {}
            }
            progress.show(self.language.progress(findings.runs, self.count));
            let last = findings.failure.as_ref().map_or(self.count, |run| run.seed);
            if early_end.is_some() { 0 } else { last }
        })?;
        // Ctrl-C reaches the runs too, and one of them may have ended first.
        let interruption = signals.take_ending().map(Outcome::Interrupted);
        Ok(interruption.or(early_end).unwrap_or(Outcome::Found(findings)))
    }

    /// Returns the signal that has cut it short, if any.
    fn save_input(&self, path: &Path, signals: &Signals) -> io::Result<Option<Signal>> {
        if io::stdin().is_terminal() {
            anstream::eprintln!("{}", self.language.ask_for_input());
        }
        let mut file = File::create(path)?;
        let copying = Errand::start(move || io::copy(&mut io::stdin(), &mut file))?;
        while !copying.watch().is_ready() {
            if os::poll(&[signals.watch(), copying.watch()], None)[0] {
                signals.acknowledge();
            }
            if let Some(signal) = signals.take_ending() {
                return Ok(Some(signal));
            }
        }
        copying.result().map(|_| None)
    }

    /// The runs need not find out again what this Cortado has.
    fn arguments_of_run(&self) -> Vec<String> {
        let library = self.choice.jdk.as_ref().map_or("--no-jdk".into(), |home| format!("--jdk={}", home.display()));
        let library = Some(library).filter(|_| self.options.home.is_none());
        let compiled = self.options.source_launch.as_ref().and_then(|launch| launch.classes.parent());
        let compiled = compiled.map(|folder| format!("-XX:CompiledSource={}", folder.display()));
        library.into_iter().chain(compiled).chain(self.arguments.iter().cloned()).collect()
    }

    /// The command line, with the seed in the place of `--explore`.
    fn replay(&self, seed: u64) -> String {
        let mut words: Vec<String> = self.arguments.iter().map(|word| quoted(word)).collect();
        let own = self.arguments.iter().position(|word| word == "--explore" || word.starts_with("--explore="));
        let position = own.unwrap_or(0);
        words.splice(position..position + usize::from(own.is_some()), [format!("--seed {seed}")]);
        format!("cortado {}", words.join(" "))
    }
}

/// As one word for the system's shell.
fn quoted(word: &str) -> String {
    let is_plain = |it: char| it.is_alphanumeric() || "-_./:=,+@".contains(it) || it == std::path::MAIN_SEPARATOR;
    match word {
        _ if !word.is_empty() && word.chars().all(is_plain) => word.into(),
        _ if os::IS_WINDOWS => format!("\"{}\"", word.replace('"', "\"\"")),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// One line on a terminal, which is wiped at the end.
struct Progress {
    is_shown: bool,
    last: String,
}

impl Progress {
    fn new() -> Progress {
        Progress { is_shown: io::stderr().is_terminal(), last: String::new() }
    }

    fn show(&mut self, text: String) {
        if self.is_shown && text != self.last {
            let _ = write!(io::stderr(), "\r{text}");
            self.last = text;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(2 * self.last.chars().count()));
        }
    }
}
