//! The rows of `docs/limits.md`: below a limit all is well, and past it comes a Java error, with no crash or hang.

use libtest_mimic::Trial;

use crate::support::{self, needing, test};

/// A name, the jar, the commands of `tests/fixtures/limits/Main.java`, and their outcomes.
const ROWS: &[[&str; 4]] = &[
    ["recursion", "others", "recurse:10000 recurse:100000000", "ok StackOverflowError"],
    ["recursion_through_reflection", "others", "reflect:1000 reflect:100000000", "ok StackOverflowError"],
    ["nested_initializers", "initializers", "initialize:Link400 initialize:Link19999", "ok StackOverflowError"],
    ["superclasses_child_first", "hierarchy", "initialize:Level100 initialize:Level4999", "ok StackOverflowError"],
    [
        "superclasses_parent_first",
        "hierarchy",
        "parents-first:1000 initialize:Level999 parents-first:5000",
        "ok ok LinkageError",
    ],
    ["nested_annotation", "others", "initialize:Annotated annotations:Annotated", "ok StackOverflowError"],
    ["interface_lattice", "lattice", "run:Bottom methods:Bottom", "ok ok"],
    ["large_frames", "others", "run:Locals run:Huge run:Frames", "ok StackOverflowError ok"],
    ["arrays", "others", "array:4000000 array:100000000 array:2147483647", "ok OutOfMemoryError OutOfMemoryError"],
    ["inflating_jar_entry", "bomb", "run:Bomb run:Fine", "OutOfMemoryError ok"],
];

pub fn tests() -> Vec<Trial> {
    let mut tests = Vec::new();
    for &[name, jar, commands, expected] in ROWS {
        let check = move |library: &[&str]| {
            let mut command = support::cortado(&support::fixture("limits"));
            command
                .args(library)
                .args(["-Xmx64m", "-cp", &format!("classes:{jar}.jar"), "Main"])
                .args(commands.split(' '));
            assert_eq!(support::run(&mut command).success(), expected);
        };
        tests.push(test(format!("limits::embedded::{name}"), move || check(&["--no-jdk"])));
        let on_jdk = move || check(&["--jdk", support::compiler(17).unwrap().to_str().unwrap()]);
        tests.extend(support::wants_all().then(|| test(format!("limits::jdk::{name}"), on_jdk)));
    }
    tests.push(test("limits::refuses_the_mutants_that_hotspot_refuses", refuses_the_mutants_that_hotspot_refuses));
    // The second frees machine code too.
    for (mode, times) in [("-Xmixed", 10_000), ("-Xcomp", 6000)] {
        let reloading = test(format!("limits::reloading_takes_flat_memory{mode}"), move || reload(mode, times));
        if support::wants_all() {
            tests.push(needing(reloading, support::on_path("time").is_some(), "GNU time"));
        }
    }
    tests
}

fn reload(mode: &str, times: u32) {
    let [few, many] = [times, 5 * times].map(|times| {
        let mut command = support::command("time", &support::fixture("limits"));
        command.args(["-f", "%M", &support::binary(), "--no-jdk", mode, "-cp", "classes", "Main"]);
        let outcome = support::run(command.arg(format!("reload:{times}")));
        assert_eq!(outcome.stdout, "ok");
        outcome.stderr.trim().parse::<u64>().unwrap()
    });
    assert!(many < few * 3 / 2, "the peak grows from {few} KiB to {many} KiB");
}

fn refuses_the_mutants_that_hotspot_refuses() {
    let mutants = if support::wants_all() { 5000 } else { 1000 };
    let folder = support::fixture("mutants");
    let java = support::compiler(17).unwrap().join("bin/java");
    let verdicts = |mut vm: std::process::Command| {
        support::run(vm.args(["-cp", "classes", "Main", &mutants.to_string(), "1"])).success()
    };
    let ours = verdicts(support::cortado(&folder));
    let theirs = verdicts(support::command(java, &folder));
    assert_eq!([ours.lines().count(), theirs.lines().count()], [mutants; 2]);
    for (number, (ours, theirs)) in ours.lines().zip(theirs.lines()).enumerate() {
        assert_eq!(ours == "ok", theirs == "ok", "mutant {number}: {ours}, and on HotSpot {theirs}");
    }
}
