//! What one run of a command costs.

use std::path::Path;
use std::time::Instant;

use crate::support;

#[derive(Clone, Copy)]
pub struct Cost {
    pub processor_seconds: f64,
    pub wall_seconds: f64,
    pub peak_mib: f64,
}

/// Runs a command line, which must succeed. Returns its standard output too.
pub fn measure(line: &[String], folder: &Path, jdk: &Path) -> (Cost, Vec<u8>) {
    let mut command = support::command("time", folder);
    command.args(["-f", "%U %S %M"]).args(line).env("JAVA_HOME", jdk);
    let start = Instant::now();
    let output = command.output().expect("the benchmarks need GNU time");
    let wall_seconds = start.elapsed().as_secs_f64();

    let report = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{line:?} fails: {report}");
    let figures: Vec<f64> = report.lines().last().unwrap().split(' ').map(|it| it.parse().unwrap()).collect();
    let [user, system, peak_kib] = figures[..] else { panic!("time has said {report}") };
    (Cost { processor_seconds: user + system, wall_seconds, peak_mib: peak_kib / 1024.0 }, output.stdout)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

/// How many times as fast Cortado is: in processor time, and by the clock.
pub fn ratios(ours: Cost, theirs: Cost) -> [f64; 2] {
    [theirs.processor_seconds / ours.processor_seconds, theirs.wall_seconds / ours.wall_seconds]
}

pub fn cell([processor, wall]: [f64; 2]) -> String {
    format!("{wall:.2} ({processor:.2})")
}

pub fn mean_cell(ratios: &[[f64; 2]]) -> String {
    cell([0, 1].map(|kind| geometric_mean(ratios.iter().map(|it| it[kind]))))
}

pub fn print_row(name: &str, cells: impl IntoIterator<Item = impl AsRef<str>>) {
    println!("| {name:<14} |{}", cells.into_iter().map(|it| format!(" {:>12} |", it.as_ref())).collect::<String>());
}
