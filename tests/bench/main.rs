//! `make bench`: times real applications, library calls and small programs on Cortado and on `java`, taking turns in
//! one run. `ONLY=` takes `short`, `long`, `calls`, `programs`, or the names of single ones.

mod calls;
mod cost;
mod jobs;
#[allow(dead_code, unused_imports, unused_macros, reason = "the tests use the rest")]
#[path = "../suite/support.rs"]
mod support;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use cost::{Cost, print_row};

/// This program measures start-up: by the clock, more often, and outside the means.
const START_UP: &str = "Hello";
const START_UP_RUNS: usize = 20;

/// Two command lines that get the same work: `scale` times a program's unit.
struct Match {
    title: &'static str,
    cortado: Vec<String>,
    java: Vec<String>,
    scale: u32,
    runs: usize,
}

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|it| it == name);
    let jdk = support::jdk(25).expect("the peer is JDK 25: install it, or set JDK25_HOME");
    jobs::time_all(&jdk, is_wanted);
    calls::time_all(&jdk, is_wanted);
    time_programs(&jdk, is_wanted);
}

fn time_programs(jdk: &Path, is_wanted: impl Fn(&str) -> bool) {
    let sources = support::root().join("tests/bench/programs");
    let folder = support::built(&sources, 17);
    let matches = matches(jdk);
    let names = support::children(&sources).into_iter().map(|file| support::file_name(&file).replace(".java", ""));

    let names: Vec<String> = names.filter(|name| is_wanted("programs") || is_wanted(name)).collect();
    if names.is_empty() {
        return;
    }

    println!("How many times as fast Cortado is, by the clock and (in processor time).\n");
    print_row("program", ["Cortado", "its MiB", "java's"].into_iter().chain(matches.iter().map(|it| it.title)));
    let mut ratios = vec![Vec::new(); matches.len()];
    for program in names.into_iter().filter(|name| name != START_UP) {
        let costs: Vec<[Cost; 2]> = matches.iter().map(|it| it.play(&program, &folder, jdk)).collect();
        let [ours, theirs] = costs[0];
        let mut cells = vec![format!("{:.2} s", ours.processor_seconds)];
        cells.extend([ours, theirs].map(|it| format!("{:.0}", it.peak_mib)));
        for (&[ours, theirs], column) in costs.iter().zip(&mut ratios) {
            let both = cost::ratios(ours, theirs);
            cells.push(cost::cell(both));
            column.push(both);
        }
        print_row(&program, cells);
    }
    if !ratios[0].is_empty() {
        let means = ratios.iter().map(|column| cost::mean_cell(column));
        print_row("geometric mean", vec![String::new(); 3].into_iter().chain(means));
    }
    if is_wanted("programs") || is_wanted(START_UP) {
        for it in &matches[..2] {
            let [ours, theirs] = it.start_up(&folder).map(|seconds| seconds * 1e3);
            println!("{START_UP}, as in `{}`: {ours:.1} ms against {theirs:.1} ms, {:.1}×", it.title, theirs / ours);
        }
    }
}

fn matches(jdk: &Path) -> Vec<Match> {
    let line = |program: PathBuf, options: &[&str]| {
        [&[program.to_str().unwrap()], options].concat().into_iter().map(String::from).collect()
    };
    let new = |title, ours: &[&str], theirs: &[&str], scale, runs| {
        let cortado = line(support::binary().into(), ours);
        let java = line(jdk.join("bin/java"), theirs);
        Match { title, cortado, java, scale, runs }
    };
    vec![
        new("scale 10", &[], &[], 10, 2),
        new("--jdk", &["--jdk", jdk.to_str().unwrap()], &[], 10, 1),
        new("scale 50", &[], &[], 50, 1),
        new("-Xint", &["-Xint"], &["-Xint"], 1, 1),
    ]
}

impl Match {
    /// For each side, the run that took the least processor time.
    fn play(&self, program: &str, folder: &Path, jdk: &Path) -> [Cost; 2] {
        let mut costs = [Vec::new(), Vec::new()];
        let mut expected = None;
        for _ in 0..self.runs {
            for (line, costs) in [&self.cortado, &self.java].into_iter().zip(&mut costs) {
                let arguments = ["-cp", "classes", program, &self.scale.to_string()].map(String::from);
                let (cost, output) = cost::measure(&[line, &arguments[..]].concat(), folder, jdk);
                assert_eq!(*expected.get_or_insert_with(|| output.clone()), output, "{program} on {line:?}");
                costs.push(cost);
            }
        }
        costs.map(|it| {
            it.into_iter().min_by(|one, other| one.processor_seconds.total_cmp(&other.processor_seconds)).unwrap()
        })
    }

    /// The median wall time of each side. Starting GNU time would take a good part of what Cortado does.
    fn start_up(&self, folder: &Path) -> [f64; 2] {
        let mut samples = [Vec::new(), Vec::new()];
        for _ in 0..START_UP_RUNS {
            for (line, samples) in [&self.cortado, &self.java].into_iter().zip(&mut samples) {
                samples.push(wall_time(
                    support::command(&line[0], folder).args(&line[1..]).args(["-cp", "classes", START_UP]),
                ));
            }
        }
        samples.map(cost::median)
    }
}

fn wall_time(command: &mut Command) -> f64 {
    let start = Instant::now();
    assert!(command.output().unwrap().status.success());
    start.elapsed().as_secs_f64()
}
