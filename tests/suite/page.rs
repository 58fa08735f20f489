//! Plays the stories of `tests/page` in a browser, which is started once for all of them.
//! `STORY=tree make test ONLY=page::` plays those whose names contain `tree`.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use libtest_mimic::Trial;
use serde_json::{Value, json};

use crate::browser::{Brand, Browser};
use crate::support::{self, cortado, fixture, needing, root, run, tests};

const BLOB_PROGRAM: &str = "endings Fib";

pub fn tests() -> Vec<Trial> {
    let [chromium, firefox] = <[Trial; 2]>::try_from(tests![stories_in_chromium, stories_in_firefox]).unwrap();
    let mut tests = tests![a_launch_error_is_in_every_view, a_launch_error_keeps_an_earlier_page];
    tests.push(needing(chromium, std::env::var_os("STORY").is_some(), "make test-all, or STORY"));
    tests.push(needing(firefox, false, "make test-all"));
    tests
}

fn stories_in_chromium() {
    play_stories(Brand::Chromium);
}

fn stories_in_firefox() {
    play_stories(Brand::Firefox);
}

fn play_stories(brand: Brand) {
    let files = support::children(&root().join("tests/page"));
    let scripts: String = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    let mut browser = Browser::start(brand);
    let scratch = tempfile::tempdir().unwrap();
    let stories = browser.evaluate(&format!("{scripts} return stories.map((it) => ({{ ...it, play: null }}))"));
    let wanted = std::env::var("STORY").unwrap_or_default();
    let mut failures = Vec::new();
    // What is laid out where hardly depends on the browser, so one of them tries the many cases.
    let is_thorough = support::wants_all() && matches!(brand, Brand::Chromium);
    let mut recorded: HashMap<(&str, &str), Vec<u8>> = HashMap::new();
    for (index, story) in stories.as_array().unwrap().iter().enumerate() {
        let [name, command, input, link] = ["name", "command", "input", "link"].map(|key| story[key].as_str().unwrap());
        if !name.contains(&wanted) {
            continue;
        }
        let page = scratch.path().join(format!("{index}.html"));
        fs::write(&page, recorded.entry((command, input)).or_insert_with(|| record(story))).unwrap();
        browser.resize(story["screen"][0].as_u64().unwrap(), story["screen"][1].as_u64().unwrap());
        browser.open(&page, link);
        if let Value::String(failure) = browser.evaluate(&format!("{scripts} return play({index}, {is_thorough})")) {
            failures.push(format!("{name}: {failure}"));
        }
    }
    assert!(!recorded.is_empty() && failures.is_empty(), "\n{}", failures.join("\n"));
    if let Some(page) = recorded.get(&(BLOB_PROGRAM, "")) {
        step_in_a_blob(&mut browser, scratch.path(), page);
    }
}

/// Steps, follows a link, and tells the page around it what the counter and the address said.
const STEPS_IN_A_FRAME: &str = "<script>(async () => {
    const pause = () => new Promise((done) => setTimeout(done, 400));
    while (document.body.ariaBusy) await pause();
    byId('forward').click();
    await pause();
    const seen = [counter.value, location.hash];
    document.querySelector('#stages a').click();
    await pause();
    parent.postMessage([...seen, counter.value], '*');
})()</script>";

/// Another page may show this one in a frame, from memory.
fn step_in_a_blob(browser: &mut Browser, scratch: &Path, page: &[u8]) {
    let host = scratch.join("host.html");
    fs::write(&host, "<!doctype html><link rel=icon href=data:,><body>").unwrap();
    browser.open(&host, "");
    let html = Value::from(format!("{}{STEPS_IN_A_FRAME}", String::from_utf8_lossy(page)));
    let script = format!(
        "const frame = document.body.appendChild(document.createElement('iframe'));
        frame.src = URL.createObjectURL(new Blob([{html}], {{ type: 'text/html' }})) + '#step=12&by=instruction';
        return new Promise((done) => {{
            addEventListener('message', (event) => Array.isArray(event.data) && done(event.data));
            setTimeout(done, 30000);
        }});"
    );
    assert_eq!(browser.evaluate(&script), json!(["13", "#step=13&by=instruction", "1"]));
}

/// A story's command is its program and then the arguments. The program is a folder of `fixtures/pages`, a fixture, a
/// lesson, or `launched` for a source file of `fixtures/launched`.
fn record(story: &Value) -> Vec<u8> {
    let (program, arguments) = story["command"].as_str().unwrap().split_once(' ').unwrap();
    let (folder, class_path) = match program.split_once('/') {
        Some(("samples", _)) => (root().join(program), "."),
        Some(("fixtures", name)) => (fixture(name), "classes"),
        _ if program == "launched" => (root().join("tests/fixtures/launched"), "."),
        _ => (fixture("pages").join(program), "classes"),
    };
    let page = tempfile::NamedTempFile::new().unwrap();
    let mut command = cortado(&folder);
    command.arg("--report").arg(page.path()).args(["-cp", class_path]);
    for argument in arguments.split(' ') {
        match argument.strip_prefix("$JDK") {
            Some(release) => command.arg(support::compiler(release.parse().unwrap()).expect("the JDK is installed")),
            None => command.arg(argument),
        };
    }
    support::run_with_input(&mut command, story["input"].as_str().unwrap());
    fs::read(page).unwrap()
}

fn a_launch_error_is_in_every_view() {
    for (class, error) in [("NoMain", "Main method not found"), ("Typo", "Could not find or load main class Typo")] {
        let folder = tempfile::tempdir().unwrap();
        let mut command = cortado(folder.path());
        command.args(["--explain", "--trace", "trace", "--timeline", "timeline", "-cp"]);
        let outcome = run(command.arg(fixture("pages").join("endings/classes")).arg(class));
        assert_eq!((outcome.status, outcome.stderr.matches(error).count()), (1, 2), "{}", outcome.stderr);
        assert!(outcome.stderr.contains("could not be started") && !outcome.stderr.contains("halt"));
        for view in ["trace", "timeline"] {
            assert!(fs::read_to_string(folder.path().join(view)).unwrap().contains(error), "{view}");
        }
    }
}

fn a_launch_error_keeps_an_earlier_page() {
    let folder = tempfile::tempdir().unwrap();
    let page_after = |class| {
        let classes = fixture("pages").join("endings/classes");
        run(cortado(folder.path()).args(["--report", "run.html", "-cp"]).arg(classes).arg(class));
        fs::read(folder.path().join("run.html")).unwrap()
    };
    let good = page_after("Fib");
    assert!(page_after("Fbi") == good && page_after("Kid") != good);
}
