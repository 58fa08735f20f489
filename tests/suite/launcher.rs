//! What the launcher does beyond running a program: its choice of library, a made home, and what it leaves out.

use std::fs;

use libtest_mimic::Trial;

use crate::support::{self, command, cortado, fixture, root, run, tests};

pub fn tests() -> Vec<Trial> {
    tests![
        the_look_ahead_sees_constant_arguments,
        a_made_home_answers_as_its_jdk_and_keeps_forks_on_cortado,
        the_narration_tells_what_an_agent_changed,
        what_is_left_out_says_so,
    ]
}

fn the_look_ahead_sees_constant_arguments() {
    let choice = |arguments: &str| {
        let outcome = run(cortado(&fixture("choice"))
            .args(["--explain", "--dry-run", "-cp", "classes"])
            .args(arguments.split(' ')));
        outcome.stderr.lines().next().unwrap().to_owned()
    };
    for arguments in ["FirstCourse", "-Dfile.encoding=UTF-8 -Down=1 FirstCourse"] {
        assert!(choice(arguments).contains(" embedded "), "{}", choice(arguments));
    }
    for (arguments, reason) in [
        ("Date", "format that is no simple constant"),
        ("EitherFormat", "format that is no simple constant"),
        ("FormatReference", "format that is no simple constant"),
        ("Lookbehind", "pattern that is no simple constant"),
        ("Version", "property that may be the library's"),
        ("ByName", "Class.forName"),
        ("OwnList", "a subtype of java.util.ArrayList"),
        ("IteratorName", "getClass() beside collections"),
        ("-Duser.language=tr FirstCourse", "the property user.language"),
    ] {
        assert!(choice(arguments).contains(reason), "{arguments}: {}", choice(arguments));
    }
}

fn a_made_home_answers_as_its_jdk_and_keeps_forks_on_cortado() {
    let (scratch, jdk, folder) = (tempfile::tempdir().unwrap(), support::compiler(17).unwrap(), fixture("choice"));
    let home = scratch.path().canonicalize().unwrap().join("我的 home");
    let make = || run(cortado(&folder).arg("--jdk").arg(&jdk).arg("--make-home").arg(&home));
    make().success();
    make().success();
    let version = |home: &std::path::Path| run(command(home.join("bin/java"), &folder).arg("-version")).stderr;
    assert_eq!(version(&home).lines().next(), version(&jdk).lines().next());
    let forked = run(command(home.join("bin/java"), &folder).args(["-cp", "classes", "Fork"])).success();
    assert_eq!(forked, format!("Cortado 64-Bit VM in {}\n", home.display()));
    fs::remove_file(home.join("cortado-home")).unwrap();
    assert!(make().stderr.contains("it is not empty"));
}

fn the_narration_tells_what_an_agent_changed() {
    let folder = support::built(&root().join("tests/programs/stand-in/agent"), 17);
    let outcome = run(cortado(&folder).args(["--explain", "-javaagent:agent.jar", "-cp", "classes", "Main"]));
    let changes: Vec<_> = outcome.stderr.lines().filter(|line| line.contains("by the agent Agent")).collect();
    assert!(changes.len() == 2 && changes[1].contains("Main$Broken"), "{}", outcome.stderr);
}

fn what_is_left_out_says_so() {
    for (arguments, sentence) in [
        ("Drawing", "no windows, Graphics2D"),
        ("Window", "no windows, Graphics2D"),
        ("-Djava.awt.headless=false Window", "no windows, Graphics2D"),
        ("Foreign", "does not support JNI"),
        ("-agentlib:jdwp=transport=dt_socket Foreign", "no debugger agent"),
    ] {
        let outcome = run(cortado(&fixture("choice")).args(["-cp", "classes"]).args(arguments.split(' ')));
        assert!(outcome.status == 1 && outcome.stderr.contains(sentence), "{arguments}: {}", outcome.stderr);
        assert!(outcome.stderr.contains("with java"), "{arguments}: {}", outcome.stderr);
    }
}
