//! Real applications, which `jobs/jobs.toml` lists.

use std::path::Path;

use crate::cost::{self, Cost, median, print_row};
use crate::support;

/// Each kind of job, and how often it is run on each side.
const KINDS: [(&str, usize); 2] = [("short", 9), ("long", 1)];

pub fn time_all(jdk: &Path, is_wanted: impl Fn(&str) -> bool) {
    let folder = support::root().join("tests/bench/jobs");
    let all: toml::Table = std::fs::read_to_string(folder.join("jobs.toml")).unwrap().parse().unwrap();
    for (kind, runs) in KINDS {
        let mut jobs: Vec<_> = all[kind].as_table().unwrap().iter().collect();
        jobs.retain(|(name, _)| is_wanted(kind) || is_wanted(name));
        if jobs.is_empty() {
            continue;
        }
        print_row(&format!("{kind} job"), ["Cortado", "java", "ratio", "its MiB", "java's"]);
        let ratios = jobs.into_iter().map(|(name, job)| time(name, job, runs, &folder, jdk));
        let mean = format!("{:.2}", cost::geometric_mean(ratios));
        print_row("geometric mean", ["", "", &mean, "", ""]);
        println!();
    }
}

/// Prints the job's row, and returns how many times as fast Cortado is, by the clock.
fn time(name: &str, job: &toml::Value, runs: usize, sources: &Path, jdk: &Path) -> f64 {
    let text = |key| job.get(key).and_then(toml::Value::as_str).unwrap_or_default();
    let scratch = tempfile::tempdir().unwrap();
    support::copy_folder(sources, scratch.path());
    let mut setup = support::command("bash", scratch.path());
    setup.args(["-ec", text("setup")]).env("JAVA_HOME", jdk);
    setup.env("PATH", format!("{}/bin:{}", jdk.display(), std::env::var("PATH").unwrap()));
    assert_eq!(support::run(&mut setup).status, 0, "{name} needs {}", text("needs"));

    let run_on = |launcher: String| {
        let line: Vec<String> = std::iter::once(launcher).chain(text("args").split(' ').map(String::from)).collect();
        cost::measure(&line, scratch.path(), jdk)
    };
    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    for _ in 0..runs {
        let (our_cost, our_output) = run_on(support::binary());
        let (their_cost, their_output) = run_on(jdk.join("bin/java").display().to_string());
        assert!(job.get("varies").is_some() || our_output == their_output, "{name} prints something else");
        ours.push(our_cost);
        theirs.push(their_cost);
    }
    let seconds = |costs: &[Cost]| median(costs.iter().map(|cost| cost.wall_seconds));
    let memory = |costs: &[Cost]| format!("{:.0}", median(costs.iter().map(|cost| cost.peak_mib)));
    let ratio = seconds(&theirs) / seconds(&ours);
    let clock = |costs: &[Cost]| format!("{:.3} s", seconds(costs));
    print_row(name, [clock(&ours), clock(&theirs), format!("{ratio:.2}"), memory(&ours), memory(&theirs)]);
    ratio
}
