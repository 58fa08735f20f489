//! Plays the stories of `tests/page` in a browser, which is started once for all of them.
//! `STORY=tree make test ONLY=page::` plays those whose names contain `tree`.

use std::collections::HashMap;
use std::fs;

use libtest_mimic::Trial;
use serde_json::Value;

use crate::browser::{Brand, Browser};
use crate::support::{self, cortado, fixture, needing, root, run, tests};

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
    let (mut browser, scratch) = (Browser::start(brand), tempfile::tempdir().unwrap());
    let stories = browser.evaluate(&format!("{scripts} return stories.map((it) => ({{ ...it, play: null }}))"));
    let (wanted, mut failures) = (std::env::var("STORY").unwrap_or_default(), Vec::new());
    let wants_all = support::wants_all();
    let mut recorded: HashMap<String, Vec<u8>> = HashMap::new();
    for (index, story) in stories.as_array().unwrap().iter().enumerate() {
        let [name, command, link] = ["name", "command", "link"].map(|key| story[key].as_str().unwrap());
        if !name.contains(&wanted) {
            continue;
        }
        let page = scratch.path().join(format!("{index}.html"));
        fs::write(&page, recorded.entry(command.into()).or_insert_with(|| record(story))).unwrap();
        browser.resize(story["screen"][0].as_u64().unwrap(), story["screen"][1].as_u64().unwrap());
        browser.open(&page, link);
        if let Value::String(failure) = browser.evaluate(&format!("{scripts} return play({index}, {wants_all})")) {
            failures.push(format!("{name}: {failure}"));
        }
    }
    assert!(!recorded.is_empty() && failures.is_empty(), "\n{}", failures.join("\n"));
}

/// A story's command is a program of `fixtures/pages`, a fixture or a lesson, and then the arguments.
fn record(story: &Value) -> Vec<u8> {
    let (program, arguments) = story["command"].as_str().unwrap().split_once(' ').unwrap();
    let (folder, class_path) = match program.split_once('/') {
        Some(("samples", _)) => (root().join(program), "."),
        Some(("fixtures", name)) => (fixture(name), "classes"),
        _ => (fixture("pages").join(program), "classes"),
    };
    let (page, jdk) = (tempfile::NamedTempFile::new().unwrap(), support::compiler(17).unwrap());
    let mut command = cortado(&folder);
    command.arg("--report").arg(page.path()).args(["-cp", class_path]);
    command.args(arguments.split(' ').map(|it| if it == "$JDK" { jdk.as_os_str() } else { it.as_ref() }));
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
