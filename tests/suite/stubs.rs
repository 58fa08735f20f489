//! The embedded class library: it is built from its sources, and agrees with a JDK's.

use std::fs;
use std::process::Command;

use libtest_mimic::Trial;

use crate::support::{self, command, needing, root, run, tests};

pub fn tests() -> Vec<Trial> {
    let mut with_jdk = tests![every_public_member_exists_in_jdk_25, each_library_reads_what_the_other_serialized];
    if support::wants_all() {
        with_jdk.extend(tests![the_core_is_the_same_on_both_libraries, patterns_match_as_on_a_jdk]);
    }
    let with_jdk = with_jdk.into_iter().map(|test| needing(test, support::jdk(25).is_some(), "JDK 25"));
    with_jdk.chain(tests![the_archive_is_as_new_as_its_sources]).collect()
}

fn the_archive_is_as_new_as_its_sources() {
    let stubs = root().join("jdk-stubs");
    let files = support::files_under(&stubs);
    let mut names: Vec<_> = files.iter().map(|file| file.strip_prefix(&stubs).unwrap().to_str().unwrap()).collect();
    names.retain(|name| name.ends_with(".java"));
    names.sort();
    let line = |name: &str| format!("{}  {name}\n", support::sha256(&fs::read(stubs.join(name)).unwrap()));
    let digest = support::sha256(names.into_iter().map(line).collect::<String>().as_bytes());
    assert_eq!(fs::read_to_string(stubs.join("sources.sha256")).unwrap().trim(), digest, "run `make stubs`");
}

fn every_public_member_exists_in_jdk_25() {
    let mut java = command(support::jdk(25).unwrap().join("bin/java"), root());
    let report = run(java.args(["tests/tools/CompareWithJdk.java", "jdk-stubs/classes.jar"])).success();
    assert_eq!(report, "");
}

/// Runs a fixture on the embedded library and on JDK 25's, and demands the same output.
fn compare(name: &str, arguments: &[&str]) -> support::Outcome {
    let jdk = support::jdk(25).unwrap();
    let [embedded, real] = [vec!["--no-jdk"], vec!["--jdk", jdk.to_str().unwrap()]].map(|library| {
        run(support::cortado(&support::fixture(name))
            .args(library)
            .args(["-Xmx64m", "-cp", "classes", "Main"])
            .args(arguments))
    });
    let first_difference = embedded.stdout.lines().zip(real.stdout.lines()).find(|(one, other)| one != other);
    assert_eq!(first_difference, None, "{}{}", embedded.stderr, real.stderr);
    assert_eq!((embedded.stdout.len(), embedded.status), (real.stdout.len(), real.status), "{}", embedded.stderr);
    embedded
}

fn the_core_is_the_same_on_both_libraries() {
    let mut list = support::cortado(&support::fixture("core"));
    list.args(["--no-jdk", "-cp", "classes", "Main", "list"]).arg(root().join("src/jdk/look_ahead/core.txt"));
    let members = tempfile::NamedTempFile::new().unwrap();
    fs::write(&members, run(&mut list).success()).unwrap();
    let seed = std::env::var("CORTADO_TEST_SEED").unwrap_or("1".into());
    let outcome = compare("core", &["walk", members.path().to_str().unwrap(), &seed, "6"]);
    assert_eq!(outcome.status, 7, "{}", outcome.stderr);
}

fn patterns_match_as_on_a_jdk() {
    assert!(compare("patterns", &["1", "3000"]).success().lines().count() >= 3000);
}

fn each_library_reads_what_the_other_serialized() {
    let program = root().join("tests/programs/library/serialized-forms");
    let classes = support::built(&program, 17).join("classes");
    let expected = fs::read_to_string(program.join("expected.out")).unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let java = || command(support::jdk(25).unwrap().join("bin/java"), scratch.path());
    let cortado = || {
        let mut cortado = support::cortado(scratch.path());
        cortado.arg("--no-jdk");
        cortado
    };
    let step = |mut vm: Command, step: &str| run(vm.arg("-cp").arg(&classes).args(["Main", step])).success();
    for (writer, reader) in [(java(), cortado()), (cortado(), java())] {
        step(writer, "write");
        assert_eq!(step(reader, "read"), expected);
    }
}
