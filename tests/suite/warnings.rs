//! Each class in `tests/fixtures/warnings` has a comment with the warnings that it must raise, and it raises no other.

use std::fs;

use libtest_mimic::Trial;
use serde_json::Value;

use crate::questions::assert_says;
use crate::support::{self, root, test, tests};

pub fn tests() -> Vec<Trial> {
    let mut tests = tests![no_benchmark_raises_one, each_linkage_error_gets_its_diagnosis];
    let sources = support::children(&root().join("tests/fixtures/warnings"));
    for line in sources.iter().map(|file| fs::read_to_string(file).unwrap()).collect::<String>().lines() {
        let Some((declaration, expected)) = line.split_once(" { // ") else { continue };
        let class = declaration.split(' ').nth(1).unwrap().to_owned();
        let expected = expected.replace("none", "");
        tests.push(test(format!("warnings::{class}"), move || {
            let (_, trace) = support::traced(&support::fixture("warnings"), &["Main", &class]);
            assert!(trace.iter().any(|event| event["event"] == "clinit" && event["class"] == class));
            assert_eq!(warnings(&trace), expected);
        }));
    }
    tests
}

fn warnings(trace: &[Value]) -> String {
    let name =
        |event: &Value| ["kind", "field"].iter().filter_map(|key| event[key].as_str()).collect::<Vec<_>>().join(":");
    trace.iter().filter(|event| event["event"] == "warning").map(name).collect::<Vec<_>>().join(" ")
}

fn no_benchmark_raises_one() {
    let sources = root().join("tests/bench/programs");
    for program in support::children(&sources).iter().map(|file| support::file_name(file).replace(".java", "")) {
        let (outcome, trace) = support::traced(&support::built(&sources, 17), &[&program, "0.02"]);
        assert_eq!((outcome.status, warnings(&trace)), (0, String::new()), "{program}");
    }
}

fn each_linkage_error_gets_its_diagnosis() {
    for (case, diagnosis) in [
        ("method", "NoSuchMethodError: Parts has no void greet(String, int), but void greet(String)."),
        ("field", "NoSuchFieldError: Parts has no long count, but int count."),
        ("private", "IllegalAccessError: void hidden() in Parts is private."),
        ("static", "IncompatibleClassChangeError: void shared() in Parts is static."),
        ("interface", "IncompatibleClassChangeError: Parts$Shape is a class, not an interface."),
        ("final", "IncompatibleClassChangeError: Parts$Closed is final."),
        ("abstract", "AbstractMethodError: Parts$Impl does not implement void stop()."),
    ] {
        let mut command = support::cortado(&support::fixture("linkage"));
        let outcome = support::run(command.args(["--explain", "-cp", "classes:old.jar", "Main", case]));
        assert_says(&outcome.stderr, &[diagnosis, "asked, from classes", "answered, from old.jar"]);
    }
}
