//! `cargo bench --bench views`: what `--explain` and `--trace` cost on Tomcat's start, and how that grows with the
//! number of classes.

#[allow(dead_code, unused_imports, unused_macros, reason = "the tests use the rest")]
#[path = "../suite/support.rs"]
mod support;

use std::path::Path;

const RUNS: usize = 5;
const VIEWS: [&str; 3] = ["", "--explain", "--trace run.jsonl"];

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    support::copy_folder(&support::fixture("tomcat"), scratch.path());
    let tomcat = measure(scratch.path(), &format!("-cp classes:{} Server base", support::TOMCAT));
    support::copy_folder(&support::fixture("many-classes"), scratch.path());
    let [few, many] = [2_000, 20_000].map(|count| {
        support::run(support::cortado(scratch.path()).args(["-cp", "classes", "Maker", &count.to_string()])).success();
        measure(scratch.path(), &format!("-cp classes:made.jar Main {count}"))
    });
    println!(
        "Best CPU time of {RUNS} runs.\n\n{:<20}{:>24}{:>36}",
        "view", "Tomcat's start", "2,000 and 20,000 classes"
    );
    for (index, view) in VIEWS.iter().enumerate() {
        let start = format!("{:.2} s {:5.2}x", tomcat[index], tomcat[index] / tomcat[0]);
        let growth = format!("{:.2} s {:.2} s {:5.1}x", few[index], many[index], many[index] / few[index]);
        println!("{view:<20}{start:>24}{growth:>36}");
    }
}

/// The seconds with each of the views, which take turns.
fn measure(folder: &Path, line: &str) -> [f64; 3] {
    let mut best = [f64::INFINITY; 3];
    for _ in 0..RUNS {
        for (view, best) in VIEWS.iter().zip(&mut best) {
            // The shell's `time` counts milliseconds.
            let script = format!("TIMEFORMAT='%3U %3S'; time \"$0\" {view} {line} 2>/dev/null >&2");
            let outcome =
                support::run(support::command("bash", folder).args(["-c", &script, env!("CARGO_BIN_EXE_cortado")]));
            assert_eq!(outcome.status, 0, "{view} {line}");
            *best = best.min(outcome.stderr.split_whitespace().map(|seconds| seconds.parse::<f64>().unwrap()).sum());
        }
    }
    best
}
