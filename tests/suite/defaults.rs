//! What must hold with no option: nothing is left behind, shown to other users, run unchecked or lost in silence.

use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use libtest_mimic::Trial;

use crate::support::{self, children, command, cortado, fixture, root, run, send_signal, start_until, tests};

pub fn tests() -> Vec<Trial> {
    tests![
        the_binary_is_position_independent,
        a_signed_jar_does_not_run_unchecked,
        temporary_files_are_private,
        the_classes_of_a_source_file_are_private_and_go_on_ctrl_c,
        a_folder_that_cannot_be_read_to_its_end_says_so,
        running_out_of_address_space_is_an_error,
        a_collection_needs_no_room_for_a_wide_array,
        too_little_address_space_to_start_is_refused,
        a_source_file_runs_with_a_stale_temporary_folder,
        a_class_stays_loaded_until_its_compilation_has_been_told,
    ]
}

fn rights(path: &Path) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

/// Cortado in the fixture's folder, after a command of the shell.
fn after(setting: &str) -> Command {
    let mut shell = command("sh", &fixture("defaults"));
    shell.args(["-c", &format!(r#"{setting}; exec "$0" -cp classes "$@""#), &support::binary()]);
    shell
}

fn the_binary_is_position_independent() {
    const ELF_TYPE: usize = 16;
    const ET_DYN: u8 = 3;
    assert_eq!(fs::read(support::binary()).unwrap()[ELF_TYPE], ET_DYN);
}

fn a_signed_jar_does_not_run_unchecked() {
    let folder = fixture("signed");
    assert_eq!(run(cortado(&folder).args(["-jar", "signed.jar"])).success(), "genuine");
    for library in [&[][..], &["--no-jdk"]] {
        let outcome = run(cortado(&folder).args(library).args(["-jar", "tampered.jar"]));
        assert!(outcome.status == 1 && outcome.stdout.is_empty(), "{outcome:?}");
        assert!(outcome.stderr.contains("SecurityException"), "{outcome:?}");
    }
    // Repackaging leaves such files behind. It takes a JDK to see that they sign nothing.
    assert_eq!(run(cortado(&folder).args(["-jar", "remains.jar"])).success(), "genuine");
    // A signed jar from which nothing is taken is no obstacle.
    assert_eq!(run(cortado(&folder).args(["--no-jdk", "-cp", "forged:signed.jar", "Main"])).success(), "forgery");
}

fn temporary_files_are_private() {
    let scratch = tempfile::tempdir().unwrap();
    let option = format!("-Djava.io.tmpdir={}", scratch.path().display());
    run(after("umask 0").args(["--no-jdk", &option, "Main", "temporary"])).success();
    assert_eq!(children(scratch.path()).iter().map(|it| rights(it)).collect::<Vec<_>>(), [0o700, 0o600, 0o600]);
}

fn the_classes_of_a_source_file_are_private_and_go_on_ctrl_c() {
    let scratch = tempfile::tempdir().unwrap();
    let launcher = || {
        let mut launcher = after("umask 0");
        launcher.env("TMPDIR", scratch.path()).arg(root().join("tests/fixtures/defaults/Main.java")).arg("wait");
        launcher
    };
    let interrupt = |child| {
        while children(scratch.path()).is_empty() {
            std::thread::sleep(Duration::from_millis(1));
        }
        assert_eq!(rights(&children(scratch.path())[0]), 0o700);
        // SIGINT takes the same way, but a test that runs in the background ignores it.
        send_signal(&child, "TERM");
        assert_eq!(support::wait(child), 143);
        assert!(children(scratch.path()).is_empty());
    };
    // While it is being compiled, and while it runs.
    interrupt(launcher().spawn().unwrap());
    interrupt(start_until(&mut launcher(), "ready"));
}

fn a_folder_that_cannot_be_read_to_its_end_says_so() {
    assert_eq!(run(cortado(&fixture("defaults")).args(["-cp", "classes", "Listing"])).success(), "failed");
}

fn running_out_of_address_space_is_an_error() {
    for what in ["buffers", "deflaters", "objects", "pool", "texts"] {
        let outcome = run(after("ulimit -v 600000").args(["-XX:MaxDirectMemorySize=8g", "Main", "threads", what]));
        assert_eq!(outcome.success(), "[OutOfMemoryError]".repeat(2), "{what}");
    }
}

fn a_collection_needs_no_room_for_a_wide_array() {
    let outcome = run(after("ulimit -v 585000").args(["-Xmx256m", "Main", "objects"]));
    assert_eq!(outcome.success(), "[OutOfMemoryError]");
}

fn too_little_address_space_to_start_is_refused() {
    let jdk = format!("--jdk={}", support::compiler(17).unwrap().display());
    for (library, limits) in [("--no-jdk", 60..=220), (&jdk, 100..=520)] {
        let mut statuses = Vec::new();
        for mebibytes in limits.step_by(20) {
            let outcome = run(after(&format!("ulimit -v {}", mebibytes << 10)).args([library, "Main", "wait"]));
            let refusal = "Error occurred during initialization of VM\nThe address space is limited to";
            assert!(outcome.stdout == "ready" || outcome.stderr.starts_with(refusal), "{mebibytes}: {outcome:?}");
            statuses.push(outcome.status);
        }
        statuses.dedup();
        assert_eq!(statuses, [1, 0], "{library}");
    }
}

fn a_source_file_runs_with_a_stale_temporary_folder() {
    let mut launcher = cortado(&root().join("tests/fixtures/signed"));
    assert_eq!(run(launcher.env("TMPDIR", "/no/such/folder").arg("Main.java")).success(), "genuine");
}

/// After a signal, a slow reader of the output lets the other threads run.
fn a_class_stays_loaded_until_its_compilation_has_been_told() {
    let mut launcher = cortado(&fixture("defaults"));
    let mut child = start_until(launcher.args(["-XX:+PrintCompilation", "-cp", "classes", "Discards"]), " ");
    send_signal(&child, "QUIT");
    let mut output = child.stdout.take().unwrap();
    while output.read(&mut [0; 4096]).unwrap() > 0 {
        std::thread::sleep(Duration::from_millis(40));
    }
    assert_eq!(support::wait(child), 0);
}
