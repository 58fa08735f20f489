//! What surrounds the process: signals, full streams and limits. `tests/programs/pressure` has what a program can see.

use std::io::{BufRead, BufReader};
use std::process::Command;

use libtest_mimic::Trial;

use crate::support::{self, cortado, fixture, root, run, send_signal, start_until, tests};

pub fn tests() -> Vec<Trial> {
    tests![
        sigquit_prints_a_thread_dump,
        sigterm_works_while_the_output_is_full,
        its_own_messages_survive_a_full_disk,
        starts_in_a_small_address_space,
        the_heap_can_be_a_share_of_the_memory,
    ]
}

fn program(what: &str) -> Command {
    let mut command = cortado(&fixture("pressure"));
    command.args(["-cp", "classes", "Main", what]);
    command
}

fn sigquit_prints_a_thread_dump() {
    let mut child = start_until(&mut program("cycle"), "ready");
    send_signal(&child, "QUIT");
    let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    let dump = lines.take_while(|line| line != "Found 1 deadlock.").collect::<Vec<_>>().join("\n");
    for part in [
        "\n\"main\" #",
        "java.lang.Thread.State: TIMED_WAITING (sleeping)",
        "java.lang.Thread.State: BLOCKED (on object monitor)\n\tat Main.lockBoth(Main.java:",
        "\t- waiting to lock <0x",
        "> (a java.lang.Class for java.lang.String)",
        "\t- locked <0x",
        "Found one Java-level deadlock:",
    ] {
        assert!(dump.contains(part), "{dump} lacks {part}");
    }
    send_signal(&child, "TERM");
    assert_eq!(support::wait(child), 143);
}

fn sigterm_works_while_the_output_is_full() {
    // One write is more than a pipe holds.
    let child = start_until(&mut program("flood"), "xxx");
    send_signal(&child, "TERM");
    assert_eq!(support::wait(child), 143);
}

fn in_shell(script: &str) -> support::Outcome {
    run(support::command("sh", root()).args(["-c", script, &support::binary()]))
}

fn its_own_messages_survive_a_full_disk() {
    let scripts = [r#""$0" --help >/dev/full"#, r#""$0" -version 2>/dev/full"#, r#""$0" Missing 2>/dev/full"#];
    assert_eq!(scripts.map(|script| in_shell(script).status), [0, 0, 1]);
}

fn starts_in_a_small_address_space() {
    let outcome = in_shell(r#"ulimit -v 8000000; "$0" -cp samples/execution-modes Main"#);
    assert_eq!(outcome.success(), "hello\n385\n6666766667000000\n");
    // A JDK's library has threads of its own, and is compiled while it starts.
    let jdk = support::compiler(17).unwrap();
    let script = format!(r#"ulimit -v 1000000; "$0" --jdk '{}' -cp samples/execution-modes Main"#, jdk.display());
    assert_eq!(in_shell(&script).success(), "hello\n385\n6666766667000000\n");
}

fn the_heap_can_be_a_share_of_the_memory() {
    let mut command = program("heap");
    assert_eq!(run(command.env("JDK_JAVA_OPTIONS", "-XX:MaxRAM=1g -XX:MaxRAMPercentage=12.5")).success(), "128");
}
