//! Young and full collections, as a user sees them. `tests/programs/memory` has what a program can see.

use libtest_mimic::Trial;
use serde_json::json;

use crate::support::{self, cortado, needing, root, run, test, tests};

pub fn tests() -> Vec<Trial> {
    let memory = test("generations::scattered_survivors_take_little_memory", scattered_survivors_take_little_memory);
    let mut all =
        tests![xmn_says_how_often_to_collect, the_trace_tells_what_has_grown_old, deep_stacks_are_seldom_searched];
    all.push(needing(memory, support::on_path("time").is_some(), "GNU time"));
    all
}

/// It makes about 9 MiB of garbage, between two calls of `System.gc()`.
const LESSON: [&str; 3] = ["-cp", "samples/growing-old", "Main"];

fn xmn_says_how_often_to_collect() {
    let young_pauses = |option| {
        let log = run(cortado(root()).args([option, "-Xlog:gc"]).args(LESSON)).success();
        assert_eq!(log.matches("Pause Full").count(), 2);
        log.matches("Pause Young (Allocation Failure)").count()
    };
    assert_eq!(["-Xmn2m", "-Xmn4m", "-Xmn16m"].map(young_pauses), [4, 2, 0]);
}

fn the_trace_tells_what_has_grown_old() {
    let (_, events) = support::traced(root(), &[&["-Xmn4m"], &LESSON[..]].concat());
    let collections = events.iter().filter(|event| event["event"] == "gc");
    let told: Vec<_> = collections.map(|gc| json!([gc["pause"], gc["freed"], gc["promoted"]])).collect();
    let expected = json!([
        ["full", {}, {}],
        ["young", {"Node": 1}, {"Node": 1}],
        ["young", {}, {"Node": 1}],
        ["full", {"Node": 2}, {}],
    ]);
    assert_eq!(json!(told), expected);
}

fn scattered_survivors_take_little_memory() {
    let folder = support::built(&root().join("tests/programs/pressure/survivors-of-many-sizes"), 17);
    let mut command = support::command("time", &folder);
    let outcome = run(command.args(["-f", "%M", &support::binary(), "--no-jdk", "-Xmx64m", "-cp", "classes", "Main"]));
    assert_eq!(outcome.status, 0);
    let kibibytes: u64 = outcome.stderr.trim().parse().unwrap();
    assert!(kibibytes < 128 << 10, "the peak is {kibibytes} KiB");
}

/// Each collection searches the whole stack. With a nursery of a fixed size, ten times the depth would take ten times
/// as many of them, and a hundred times as long.
fn deep_stacks_are_seldom_searched() {
    let folder = support::fixture("deep-stack");
    let pauses = |depth| {
        let log = run(cortado(&folder).args(["-Xlog:gc", "-cp", "classes", "Main", depth])).success();
        log.matches("Pause").count()
    };
    let [shallow, deep] = ["100000", "1000000"].map(pauses);
    assert!(deep < 5 * shallow, "{shallow} collections have become {deep}");
}
