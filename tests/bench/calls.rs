//! Everyday calls of the library, which `calls/LibraryCalls.java` lists.

use std::path::Path;

use crate::cost::{self, print_row};
use crate::support;

/// Prints the kinds from the slowest on.
pub fn time_all(jdk: &Path, is_wanted: impl Fn(&str) -> bool) {
    let sources = support::root().join("tests/bench/calls");
    let source = std::fs::read_to_string(sources.join("LibraryCalls.java")).unwrap();
    let cases = source.lines().filter(|line| line.contains("-> repeat("));
    let kinds = cases.map(|line| line.split('"').nth(1).expect("a case has a name"));
    let kinds: Vec<&str> = kinds.filter(|kind| is_wanted("calls") || is_wanted(kind)).collect();
    if kinds.is_empty() {
        return;
    }
    let folder = support::built(&sources, 17);
    let mut rows: Vec<(&str, [f64; 2])> = kinds.into_iter().map(|kind| (kind, time(kind, &folder, jdk))).collect();
    rows.sort_by(|(_, one), (_, other)| one[0].total_cmp(&other[0]));

    print_row("kind of call", ["ratio"]);
    for (kind, ratios) in &rows {
        print_row(kind, [cost::cell(*ratios)]);
    }
    let ratios: Vec<[f64; 2]> = rows.into_iter().map(|(_, ratios)| ratios).collect();
    print_row("geometric mean", [cost::mean_cell(&ratios)]);
    println!();
}

fn time(kind: &str, folder: &Path, jdk: &Path) -> [f64; 2] {
    let [(ours, our_output), (theirs, their_output)] = [support::binary(), jdk.join("bin/java").display().to_string()]
        .map(|launcher| {
            let line = [&launcher, "-cp", "classes", "LibraryCalls", kind].map(String::from);
            cost::measure(&line, folder, jdk)
        });
    assert_eq!(our_output, their_output, "{kind} prints something else");
    cost::ratios(ours, theirs)
}
