//! What holds for all views: they are complete however a run ends, they change nothing, and text stays text.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use libtest_mimic::Trial;
use serde_json::{Value, json};

use crate::support::{self, cortado, fixture, needing, root, run, start_until, test, tests};

pub fn tests() -> Vec<Trial> {
    let mut tests = tests![
        are_complete_however_the_run_ends,
        are_complete_after_an_interrupt,
        an_unwritable_file_is_refused_before_the_program_starts,
        a_programs_text_cannot_act_on_the_terminal,
        a_long_run_outlasts_the_recording,
        a_seed_gives_one_schedule_with_any_view,
        a_seed_gives_one_schedule_wherever_the_classes_are,
        a_prompt_shows_while_another_thread_waits_for_input,
        the_trace_has_causes_and_values,
        a_trace_keeps_all_that_the_first_release_wrote,
        verbose_class_has_hotspots_format,
    ];
    for release in support::releases() {
        let same = test(format!("views::are_the_same_on_jdk{release}"), move || are_the_same_on(release));
        tests.push(needing(same, support::jdk(release).is_some(), &format!("JDK {release}")));
    }
    tests
}

fn with_all_views(folder: &Path, ending: &str) -> Command {
    let mut command = cortado(folder);
    command.args(["--explain", "--trace", "run.jsonl", "--report", "run.html", "-cp"]);
    command.arg(fixture("endings").join("classes")).args(["Main", ending]);
    command
}

#[track_caller]
fn assert_complete(folder: &Path, status: i32, cause: &str) {
    let last = support::read_trace(&folder.join("run.jsonl")).pop().unwrap();
    assert_eq!([&last["event"], &last["status"], &last["cause"]], [&json!("exit"), &json!(status), &json!(cause)]);
    if ["returned", "uncaught"].contains(&cause) {
        assert_eq!(last["thread"], "DestroyJavaVM");
    }
    assert!(fs::read_to_string(folder.join("run.html")).unwrap().ends_with("</html>\n"));
}

fn are_complete_however_the_run_ends() {
    for (cause, status) in [("returned", 0), ("exit", 3), ("halt", 4), ("uncaught", 1), ("deadlock", 99)] {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(run(&mut with_all_views(folder.path(), cause)).status, status);
        assert_complete(folder.path(), status, cause);
    }
}

fn are_complete_after_an_interrupt() {
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        let folder = tempfile::tempdir().unwrap();
        let direct = with_all_views(folder.path(), "wait");
        // A shell has its background jobs ignore Ctrl-C, and the tests may be one.
        let mut command = support::command("env", folder.path());
        let child = start_until(
            command.arg("--default-signal=INT").arg(direct.get_program()).args(direct.get_args()),
            "waiting",
        );
        support::send_signal(&child, signal);
        assert_eq!(support::wait(child), status);
        assert_complete(folder.path(), status, "signal");
    }
}

fn a_prompt_shows_while_another_thread_waits_for_input() {
    let mut child = start_until(cortado(&fixture("endings")).args(["-cp", "classes", "Main", "prompt"]), "name? ");
    child.stdin.take().unwrap().write_all(b"x").unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"hello, x\n");
}

fn an_unwritable_file_is_refused_before_the_program_starts() {
    for option in ["--trace", "--report"] {
        let outcome =
            run(cortado(&fixture("endings")).args([option, "no/such/file", "-cp", "classes", "Main", "returned"]));
        assert_eq!((outcome.status, &*outcome.stdout), (1, ""));
        assert!(outcome.stderr.starts_with("Error: cannot write no/such/file: No such file"), "{}", outcome.stderr);
    }
}

fn a_programs_text_cannot_act_on_the_terminal() {
    let narration = run(&mut with_all_views(tempfile::tempdir().unwrap().path(), "returned")).stderr;
    assert!(narration.contains(r"\u001b[2J\ud800") && !narration.contains('\x1b'), "{narration}");
}

fn a_long_run_outlasts_the_recording() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(&mut with_all_views(folder.path(), "long")).success(), "499999500000\n");
    assert_complete(folder.path(), 0, "returned");
}

fn a_seed_gives_one_schedule_with_any_view() {
    let folder = tempfile::tempdir().unwrap();
    let count = |seed: u32, view: &[&str]| {
        let mut command = cortado(folder.path());
        command.args(["--seed", &seed.to_string()]).args(view).arg("-cp").arg(root().join("samples/lost-update"));
        run(command.arg("Main")).success()
    };
    let counts: Vec<String> = (0..30).map(|seed| count(seed, &[])).collect();
    assert!(counts.iter().any(|count| count != "count = 100\n"));
    for view in [&["--explain=all"][..], &["--report", "run.html"]] {
        assert_eq!((0..30).map(|seed| count(seed, view)).collect::<Vec<_>>(), counts, "{view:?}");
    }
}

fn a_seed_gives_one_schedule_wherever_the_classes_are() {
    let folder = tempfile::tempdir().unwrap();
    let counts = ["a", "a/much/longer/path", "课 程"].map(|place| {
        fs::create_dir_all(folder.path().join(place)).unwrap();
        support::copy_folder(&root().join("samples/lost-update"), &folder.path().join(place));
        let count =
            |seed: u32| run(cortado(folder.path()).args(["--seed", &seed.to_string(), "-cp", place, "Main"])).success();
        (0..20).map(count).collect::<Vec<_>>()
    });
    assert_eq!([&counts[1], &counts[2]], [&counts[0]; 2]);
}

fn lesson_trace(lesson: &str, arguments: &[&str]) -> Vec<Value> {
    support::traced(&root().join("samples").join(lesson), &[&["-cp", "."], arguments].concat()).1
}

fn the_trace_has_causes_and_values() {
    let trace = lesson_trace("single-counter", &["SingleTest"]);
    assert_eq!(trace[0], json!({"event": "start", "format": 1}));
    let overwrite = trace.iter().rfind(|event| event["event"] == "static_write").unwrap();
    let at = json!({"class": "Single", "method": "<clinit>", "file": "Single.java", "line": 4});
    let expected = json!({
        "seq": overwrite["seq"], "thread": "main", "event": "static_write", "class": "Single", "loader": "app",
        "field": "counter2", "old": 1, "new": 0, "at": at,
    });
    assert_eq!(*overwrite, expected);

    let values = |lesson, event, key| {
        let trace = lesson_trace(lesson, &["Main"]);
        trace.iter().filter(|it| it["event"] == event).map(|it| it[key].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    let causes = "main_class new getstatic putstatic invokestatic reflection reflection method_handle";
    assert_eq!(values("active-uses", "init_begin", "cause"), causes);
    assert_eq!(
        values("passive-uses", "no_init", "reason"),
        "constant inherited_member array class_literal for_name load_class"
    );
}

/// Events and fields may be added. The files are what version 0.1.0 wrote for some lessons, on the embedded library.
fn a_trace_keeps_all_that_the_first_release_wrote() {
    for file in support::children(&root().join("tests/fixtures/first-traces")) {
        let lesson = support::file_name(&file).replace(".jsonl", "");
        let first = support::read_trace(&file);
        let mut now = lesson_trace(&lesson, &["--no-jdk", first[1]["class"].as_str().unwrap()]).into_iter();
        for event in &first {
            let is_kept = |new: &Value| {
                let varies = |field: &str| ["seq", "source", "bytes_before", "bytes_after"].contains(&field);
                let mut fields = event.as_object().unwrap().iter();
                fields.all(|(field, value)| new.get(field).is_some_and(|new| new == value || varies(field)))
            };
            assert!(now.any(|new| is_kept(&new)), "{lesson} has lost {event}");
        }
    }
}

fn are_the_same_on(release: u16) {
    let jdk = support::jdk(release).expect("that JDK is missing");
    for lesson in [
        "active-uses",
        "passive-uses",
        "interfaces",
        "failed-initialization",
        "child-first",
        "hot-deployment",
        "reachability",
        "finalization",
        "lazy-resolution",
    ] {
        let narration = |library: &[&str]| {
            let folder = format!("samples/{lesson}");
            let (text, _) =
                support::transcript(cortado(root()).args(library).args(["--explain", "-cp", &folder, "Main"]));
            // The first line names the library.
            text.lines().skip(1).map(str::to_owned).collect::<Vec<_>>()
        };
        assert_eq!(narration(&["--jdk", jdk.to_str().unwrap()]), narration(&["--no-jdk"]), "{lesson}");
    }
}

fn verbose_class_has_hotspots_format() {
    let log = run(cortado(root()).args(["-verbose:class", "-cp", "samples/single-counter", "SingleTest"])).success();
    let folder = root().join("samples/single-counter").canonicalize().unwrap();
    assert!(log.contains(&format!("s][info][class,load] Single source: file:{}/\n", folder.display())), "{log}");
    assert!(log.contains("s][info][class,load] java.lang.Object source: jrt:/java.base\n"), "{log}");
}
