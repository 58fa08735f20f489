//! `cargo bench --bench views`: what `--explain` and `--trace` cost on Tomcat's start, and how that grows with the
//! number of classes; and what a long run's page costs. `-- page` measures only the page.

#[path = "../suite/browser.rs"]
mod browser;
#[allow(dead_code, unused_imports, unused_macros, reason = "the tests use the rest")]
#[path = "../suite/support.rs"]
mod support;

use std::path::Path;

use browser::{Brand, Browser};

const RUNS: usize = 5;
const VIEWS: [&str; 3] = ["", "--explain", "--trace run.jsonl"];

/// Each of these rounds of `Busy` takes 95 instructions.
const ROUNDS: [usize; 3] = [2_650, 5_300, 10_600];

/// The number of steps, and the median and worst milliseconds of 100 steps forward and back.
const STEPPING: &str = "
    const figures = [timeline.length];
    show(Math.floor(0.9 * timeline.length));
    for (const move of [actions.forward, actions.back]) {
        const times = [];
        while (times.length < 100) {
            await new Promise(requestAnimationFrame);
            const start = performance.now();
            move();
            document.body.getBoundingClientRect();
            times.push(performance.now() - start);
        }
        times.sort((one, other) => one - other);
        figures.push(times[50], times[99]);
    }
    return figures.map(Math.round);";

fn main() {
    if !std::env::args().any(|argument| argument == "page") {
        narration_and_trace();
    }
    page();
}

fn page() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = support::fixture("pages").join("structures");
    let cortado = support::binary();
    println!("\nThe page. Recording and opening are the best of {RUNS} runs; a step is the median/worst of 100.\n");
    for rounds in ROUNDS {
        let page = |run| scratch.path().join(format!("{rounds}-{run}.html"));
        let record = |run| {
            let mut command = support::command("/usr/bin/time", &folder);
            command.args(["-f", "%e %M", &cortado, "--report"]).arg(page(run));
            let outcome = support::run(command.args(["-cp", "classes", "Busy", &rounds.to_string()]));
            let (seconds, kib) = outcome.stderr.trim().split_once(' ').unwrap();
            (seconds.parse::<f64>().unwrap(), kib.parse::<u64>().unwrap() / 1024)
        };
        let (seconds, mib) = (0..RUNS).map(record).min_by(|one, other| one.0.total_cmp(&other.0)).unwrap();
        let size = page(0).metadata().unwrap().len() as f64 / 1e6;
        println!("{rounds} rounds: {size:.1} MB, recorded in {seconds:.2} s and {mib} MiB");
        for brand in [Brand::Chromium, Brand::Firefox].into_iter().filter(|brand| brand.program().is_some()) {
            let mut browser = Browser::start(brand);
            browser.resize(1280, 720);
            let open = |run| {
                browser.open(&page(run), "");
                browser.evaluate("return Math.round(performance.now())").as_u64().unwrap()
            };
            let opening = (0..RUNS).map(open).min().unwrap();
            let it = browser.evaluate(STEPPING);
            let forward = format!("{}/{}", it[1], it[2]);
            let back = format!("{}/{}", it[3], it[4]);
            println!("  {brand:?}: {} steps open in {opening} ms; forward {forward} ms, back {back} ms", it[0]);
        }
    }
}

fn narration_and_trace() {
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
            let outcome = support::run(support::command("bash", folder).args(["-c", &script, &support::binary()]));
            assert_eq!(outcome.status, 0, "{view} {line}");
            *best = best.min(outcome.stderr.split_whitespace().map(|seconds| seconds.parse::<f64>().unwrap()).sum());
        }
    }
    best
}
