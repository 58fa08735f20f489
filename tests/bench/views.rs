//! `cargo bench --bench views`: what `--explain` and `--trace` cost on Tomcat's start, and how that grows with the
//! number of classes; what a long run's page costs; how fast `--explore` is; and how soon the playground answers an edit,
//! once `make playground` has built it. `-- page`, `-- explore` or `-- playground` measures only that.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../suite/browser.rs"]
mod browser;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../suite/file_server.rs"]
mod file_server;
#[allow(dead_code, unused_imports, unused_macros, reason = "the tests use the rest")]
#[path = "../suite/support.rs"]
mod support;

use std::path::Path;

use browser::{Brand, Browser};
use file_server::FileServer;

const RUNS: usize = 5;
const VIEWS: [&str; 3] = ["", "--explain", "--trace run.jsonl"];

/// Each of these rounds of `Busy` takes 95 instructions.
const ROUNDS: [usize; 2] = [2_650, 10_600];

/// The median and the worst milliseconds of each kind of move. A jump starts from anywhere in the run.
const MOVING: &str = "
    async function time(count, prepare, move) {
        const times = [];
        for (let turn = 0; turn < count; turn++) {
            prepare(turn / count);
            await new Promise(requestAnimationFrame);
            const start = performance.now();
            move();
            document.body.getBoundingClientRect();
            times.push(performance.now() - start);
        }
        times.sort((one, other) => one - other);
        return `${Math.round(times[count >> 1])}/${Math.round(times.at(-1))} ms`;
    }
    const click = (selector) => () => document.querySelector(selector).click();
    const inMain = (share) => show(nearestRun(lineRuns[0].get(17), (0.1 + 0.9 * share) * timeline.length, FORWARD));
    show(Math.floor(0.9 * timeline.length));
    const forward = await time(100, () => {}, actions.forward);
    const back = await time(100, () => {}, actions.back);
    const line = await time(20, inMain, click('#source > :nth-child(19) .number'));
    const variable = await time(20, inMain, click('.cell[data-name=rounds]'));
    const element = await time(20, inMain, click(`[data-name='int[]#1'] .shortcut`));
    return `${timeline.length} steps: forward ${forward}, back ${back}, to a line ${line}, `
        + `to a variable's write ${variable}, to an element's ${element}`;";

/// A visit's first run of javac, and the median and the worst of those after it.
const EDITING: &str = "
    await finished();
    byId('editor').click();
    // The time in which somebody makes an edit, and javac arrives.
    await new Promise((done) => setTimeout(done, 3000));
    const times = [];
    for (let turn = 0; turn < 10; turn++) {
        paste(`// Edit ${turn}\n`);
        const start = performance.now();
        await run();
        times.push(Math.round(performance.now() - start));
        check(document.querySelector('iframe'), true);
    }
    const first = times.shift();
    times.sort((one, other) => one - other);
    return `first ${first} ms, then median ${times[4]} ms, worst ${times.at(-1)} ms`;";

fn main() {
    let parts: [(&str, fn()); 4] =
        [("narration", narration_and_trace), ("page", page), ("explore", explore), ("playground", playground)];
    let is_named = |name: &str| std::env::args().any(|argument| argument == name);
    let wants_all = !parts.iter().any(|(name, _)| is_named(name));
    for (_, measure) in parts.iter().filter(|(name, _)| wants_all || is_named(name)) {
        measure();
    }
}

fn playground() {
    let folder = support::root().join("target/playground");
    if !folder.exists() {
        return println!("\nThe playground is not built: run `make playground`.");
    }
    println!("\nThe playground: from Run after an edit until the page is drawn, with javac downloaded.\n");
    let server = FileServer::start(&folder);
    let helpers = std::fs::read_to_string(support::root().join("tests/playground/helpers.js")).unwrap();
    for brand in [Brand::Chromium, Brand::Firefox].into_iter().filter(|brand| brand.program().is_some()) {
        let mut browser = Browser::start(brand);
        browser.resize(1280, 720);
        for lesson in ["single-counter", "memory-areas", "two-loaders"] {
            browser.visit(&format!("{}#lesson={lesson}", server.address()));
            let times = browser.evaluate(&format!("{helpers} {EDITING}"));
            println!("{:<10}{lesson:<16}{}", format!("{brand:?}"), times.as_str().unwrap());
        }
    }
}

fn explore() {
    println!("\n--explore on the lesson `lost-update`, by the clock. The best of {RUNS} runs.\n");
    let on_jdks = [17, 25].into_iter().filter_map(support::jdk).map(|it| (format!("--jdk={}", it.display()), 100));
    for (library, seeds) in [("--no-jdk".to_owned(), 1000)].into_iter().chain(on_jdks) {
        let time = |_| {
            let mut command = support::cortado(&support::root().join("samples/lost-update"));
            let start = std::time::Instant::now();
            support::run(command.args([&library, &format!("--explore={seeds}"), "Main"])).success();
            start.elapsed()
        };
        let best = (0..RUNS).map(time).min().unwrap();
        println!("{:5.0} schedules a second with {library}", f64::from(seeds) / best.as_secs_f64());
    }
}

fn page() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = support::fixture("pages").join("structures");
    let cortado = support::binary();
    println!("\nThe page. Recording and opening are the best of {RUNS} runs; a move is the median/worst.\n");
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
            println!("  {brand:?} opens it in {opening} ms; {}", browser.evaluate(MOVING).as_str().unwrap());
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
