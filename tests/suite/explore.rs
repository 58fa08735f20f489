//! `--explore`, and what a seed does besides interleaving.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use libtest_mimic::Trial;

use crate::questions::assert_says;
use crate::support::{self, Outcome, cortado, fixture, needing, root, run, test, tests};

const LOG4J: &str = "/usr/share/java/log4j-1.2.jar";
const JUNIT: &str = "/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar";

pub fn tests() -> Vec<Trial> {
    let mut tests = tests![
        sound_programs_get_no_alarm,
        every_run_gets_the_same_input,
        sleeps_take_no_real_time,
        a_status_is_a_failure,
        work_on_locals_changes_no_schedule,
        random_numbers_follow_the_seed,
        a_stuck_run_says_what_each_thread_waits_for,
        without_a_seed_a_stuck_run_goes_on,
        waiting_for_what_will_come_is_no_failure,
        a_failure_is_heard_with_the_streams_closed,
        an_initializer_that_waits_for_a_task_is_a_deadlock,
        an_interrupt_leaves_nothing_behind,
        bad_options_are_refused,
    ];
    for source in support::children(&root().join("tests/fixtures/bugs")) {
        let name = support::file_name(&source).replace(".java", "");
        tests.push(test(format!("explore::finds_{name}"), move || {
            _ = find_and_replay(&fixture("bugs"), "classes", &name)
        }));
    }
    let has = |files: &str| files.split(':').all(|file| Path::new(file).exists());
    tests.push(needing(test("explore::log4j_deadlocks", log4j_deadlocks), has(LOG4J), "liblog4j1.2-java"));
    if support::wants_all() {
        tests.extend(tests![a_junit_run_fails, a_run_that_does_not_end_fails]);
    }
    tests
}

fn explored(arguments: &str) -> Outcome {
    run(cortado(&fixture("explored")).args(["-cp", "classes"]).args(arguments.split(' ')))
}

/// Returns the answer.
fn find_and_replay(folder: &Path, class_path: &str, program: &str) -> String {
    let answer = run(cortado(folder).args(["--explore", "-cp", class_path]).args(program.split(' ')));
    assert_eq!(answer.status, 1, "{answer:?}");
    assert!(answer.stdout.lines().count() <= 36, "{}", answer.stdout);
    let command = answer.stdout.lines().last().unwrap().strip_prefix("  cortado ").unwrap();
    let trace = tempfile::NamedTempFile::new().unwrap();
    for view in [&[][..], &["--trace", trace.path().to_str().unwrap()]] {
        let replay = run(cortado(folder).args(view).args(command.split(' ')));
        assert!(replay.status != 0 || replay.stderr.contains("Exception in thread"), "{command}: {replay:?}");
    }
    answer.stdout
}

fn sound_programs_get_no_alarm() {
    let on_jdks = support::releases().into_iter().filter_map(support::jdk).map(|it| format!("--jdk={}", it.display()));
    let on_jdks = on_jdks.flat_map(|jdk| [(jdk.clone(), "Core", 8), (jdk, "Library", 8)]);
    for (library, program, runs) in on_jdks.chain([("--no-jdk".into(), "Core", 100)]) {
        let explore = format!("--explore={}", if support::wants_all() { 4 * runs } else { runs });
        let answer = run(cortado(&fixture("sound")).args([&explore, &library, "-cp", "classes", program])).success();
        assert!(answer.contains("All gave the same output") && !answer.contains("data race"), "{library}: {answer}");
    }
}

fn every_run_gets_the_same_input() {
    let mut command = cortado(&fixture("explored"));
    let answer = support::run_with_input(command.args(["--explore=9", "-cp", "classes", "Echo"]), "你好\r\n").success();
    assert_says(&answer, &["9 × as seed 1", "| got 你好", "not a proof"]);
}

fn sleeps_take_no_real_time() {
    assert_says(&explored("--explore=3 LongSleep").success(), &["| 60 minutes"]);
}

fn a_status_is_a_failure() {
    let answer = explored("--explore Status");
    assert_eq!(answer.status, 1);
    assert_says(
        &answer.stdout,
        &["ends it with status 3", r"| \u001b[2J gave up", "cortado -cp classes --seed 1 Status"],
    );
    assert_says(&explored("--lang zh --explore Status").stdout, &["种子 1 失败"]);
}

fn work_on_locals_changes_no_schedule() {
    let outputs = |rounds| (1..=30).map(move |seed| explored(&format!("--seed {seed} LocalWork {rounds}")).success());
    let without: Vec<String> = outputs(0).collect();
    assert!(["12\n", "21\n", "1\n", "2\n"].iter().all(|it| without.contains(&it.to_string())), "{without:?}");
    assert_eq!(outputs(3000).collect::<Vec<_>>(), without);
}

fn random_numbers_follow_the_seed() {
    for library in ["--no-jdk".into(), format!("--jdk={}", support::compiler(17).unwrap().display())] {
        let [first, again, other] = [1, 1, 2].map(|seed| explored(&format!("{library} --seed {seed} Dice")).success());
        assert!(first == again && first != other, "{first} {again} {other}");
    }
}

fn a_stuck_run_says_what_each_thread_waits_for() {
    for (program, sentence) in [
        ("OpenLatch", "no thread can ever go on"),
        ("OpenLatch", "for a latch"),
        ("TickingDaemon", "for ten seconds only daemon threads have run"),
        ("ForgottenPool", "call shutdown()"),
    ] {
        let outcome = explored(&format!("--seed 1 {program}"));
        assert_eq!(outcome.status, 99, "{outcome:?}");
        assert_says(&outcome.stderr, &[sentence]);
    }
}

fn without_a_seed_a_stuck_run_goes_on() {
    let trace = tempfile::NamedTempFile::new().unwrap();
    let mut command = cortado(&fixture("explored"));
    command.arg("--trace").arg(trace.path()).args(["-cp", "classes", "OpenLatch"]);
    let child = support::start_until(&mut command, "waiting\n");
    std::thread::sleep(Duration::from_millis(500));
    support::send_signal(&child, "TERM");
    assert_eq!(support::wait(child), 143);
    let stuck = support::read_trace(trace.path()).into_iter().find(|event| event["kind"] == "stuck").unwrap();
    assert_eq!(stuck["waits"][0]["for"], "latch");
}

fn waiting_for_what_will_come_is_no_failure() {
    let programs =
        "JoinsItself SpinsUntilTimeout WorksBesideTicker WaitsForProcess JoinsIdleWorker InitializesByHandle";
    for program in programs.split(' ') {
        let answer = explored(&format!("--explore=4 {program}")).success();
        assert!(!answer.contains("data race"), "{answer}");
    }
}

fn a_failure_is_heard_with_the_streams_closed() {
    assert_says(&explored("--explore ClosesItsStreams").stdout, &["Seed 1 fails", "unheard"]);
}

fn an_initializer_that_waits_for_a_task_is_a_deadlock() {
    for program in
        ["InitializerAndPool", "-Djava.util.concurrent.ForkJoinPool.common.parallelism=2 InitializerAndStream"]
    {
        let outcome = explored(program);
        assert_eq!(outcome.status, 99, "{outcome:?}");
        assert_says(&outcome.stderr, &["is in an initializer, and waits there for the work of"]);
    }
}

/// The source file is compiled once, into a temporary folder.
fn an_interrupt_leaves_nothing_behind() {
    let [folder, temporary] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let body = "new java.io.File(\"\" + ProcessHandle.current().pid()).createNewFile(); while (true) { }";
    let source = format!("class Main {{ public static void main(String[] args) throws Exception {{ {body} }} }}");
    fs::write(folder.path().join("Main.java"), source).unwrap();
    let mut command = cortado(folder.path());
    let child = command.args(["--explore", "Main.java"]).env("TMPDIR", temporary.path()).stdin(Stdio::null()).spawn();
    let mut child = child.unwrap();
    while support::children(folder.path()).len() < 2 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(support::children(temporary.path()).len(), 1);
    support::send_signal(&child, "TERM");
    assert_eq!(support::wait(child), 143);
    assert!(support::children(temporary.path()).is_empty());
    for pid in support::children(folder.path()).iter().map(|file| support::file_name(file)) {
        assert_ne!(run(support::command("sh", folder.path()).args(["-c", &format!("kill -0 {pid}")])).status, 0);
    }
}

fn bad_options_are_refused() {
    for (arguments, message) in [
        ("--explore=0 Echo", "--explore=5000"),
        ("--explore --seed 1 Echo", "Explore first"),
        ("--explore --explain Echo", "Explore first"),
        ("--explore Nowhere", "Could not find or load main class Nowhere"),
    ] {
        let outcome = explored(arguments);
        assert_eq!((outcome.status, &*outcome.stdout), (1, ""));
        assert_says(&outcome.stderr, &[message]);
    }
}

fn a_run_that_does_not_end_fails() {
    assert_says(&explored("--explore Spins").stdout, &["Seed 1 fails: it does not end", "\"main\" is running at"]);
}

fn log4j_deadlocks() {
    let answer = find_and_replay(&fixture("log4j"), &format!("classes:{LOG4J}"), "Main");
    assert_says(&answer, &["deadlock", "org.apache.log4j.Level", "org.apache.log4j.Priority", "holder class"]);
}

fn a_junit_run_fails() {
    let answer =
        find_and_replay(&fixture("junit"), &format!("classes:{JUNIT}"), "org.junit.runner.JUnitCore CounterTest");
    assert_says(&answer, &["status 1", "data race on CounterTest.count"]);
}
