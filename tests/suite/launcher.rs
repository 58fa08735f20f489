//! What the launcher does beyond running a program: its choice of library, a made home, and what it leaves out.

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::Trial;

use crate::support::{self, command, cortado, fixture, root, run, tests};

pub fn tests() -> Vec<Trial> {
    tests![
        the_look_ahead_sees_constant_arguments,
        a_made_home_answers_as_its_jdk_and_keeps_forks_on_cortado,
        the_narration_tells_what_an_agent_changed,
        what_is_left_out_says_so,
        a_jdk_that_is_passed_over_is_named,
        a_newer_jdk_is_the_last_resort,
        a_whole_jdk_beats_a_trimmed_image,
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
    let scratch = tempfile::tempdir().unwrap();
    let jdk = support::compiler(17).unwrap();
    let folder = fixture("choice");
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

/// A home with the classes of JDK 17 or later, which calls itself `version`.
fn home_called(folder: &Path, version: &str) -> PathBuf {
    let home = folder.canonicalize().unwrap().join(format!("jdk {version}"));
    fs::create_dir(&home).unwrap();
    run(command("ln", &home).arg("-s").arg(support::compiler(17).unwrap().join("lib"))).success();
    fs::write(home.join("release"), format!("JAVA_VERSION=\"{version}\"\r\n")).unwrap();
    home
}

/// What is said about running a class of the fixture with this `JAVA_HOME`.
fn with_java_home(home: &Path, classes: &Path, arguments: &[&str]) -> support::Outcome {
    let mut cortado = cortado(classes);
    cortado.env("JAVA_HOME", home).env("PATH", support::compiler(17).unwrap().join("bin"));
    run(cortado.args(arguments))
}

fn a_jdk_that_is_passed_over_is_named() {
    let scratch = tempfile::tempdir().unwrap();
    let home = home_called(scratch.path(), "11.0.2");
    let told = with_java_home(&home, &fixture("choice").join("classes"), &["--explain", "--dry-run", "Date"]).stderr;
    let first = told.lines().next().unwrap();
    assert!(
        first.contains(home.to_str().unwrap()) && first.ends_with("it is Java 11, and Cortado runs on 17 and later")
    );

    let mut class = fs::read(fixture("choice").join("classes/Date.class")).unwrap();
    class[7] = 44 + 99;
    fs::write(scratch.path().join("Date.class"), class).unwrap();
    let error = with_java_home(&home, scratch.path(), &["Date"]).stderr;
    assert!(
        error.contains("was passed over: it is Java 11") && error.contains("the program is for Java 99"),
        "{error}"
    );
}

fn a_newer_jdk_is_the_last_resort() {
    let scratch = tempfile::tempdir().unwrap();
    let home = home_called(scratch.path(), "98");
    let told = with_java_home(&home, &fixture("choice").join("classes"), &["--explain", "--dry-run", "Date"]).stderr;
    assert!(told.lines().next().unwrap().ends_with("it is Java 98, which is newer than Cortado knows"), "{told}");

    let mut class = fs::read(fixture("choice").join("classes/FirstCourse.class")).unwrap();
    class[7] = 44 + 98;
    fs::write(scratch.path().join("FirstCourse.class"), class).unwrap();
    let outcome = with_java_home(&home, scratch.path(), &["--explain", "--dry-run", "FirstCourse"]);
    let used = outcome.stderr.lines().find(|line| line.starts_with("use")).unwrap();
    assert!(outcome.status == 0 && used.contains(home.to_str().unwrap()), "{}", outcome.stderr);
}

fn a_whole_jdk_beats_a_trimmed_image() {
    let scratch = tempfile::tempdir().unwrap();
    let home = scratch.path().canonicalize().unwrap().join("trimmed");
    let mut jlink = command(support::compiler(17).unwrap().join("bin/jlink"), scratch.path());
    run(jlink.args(["--add-modules", "java.base", "--output"]).arg(&home)).success();
    let classes = fixture("choice").join("classes");
    let first_line = |arguments: &[&str]| {
        let told = with_java_home(&home, &classes, &[&["--explain", "--dry-run"], arguments].concat()).stderr;
        told.lines().next().unwrap().to_owned()
    };
    assert!(first_line(&["Date"]).ends_with("it is a trimmed image, not a whole JDK"));
    assert!(first_line(&["--lang", "zh", "Date"]).contains("不是完整的 JDK"));
    assert_eq!(with_java_home(&home, &classes, &["German"]).success(), "Montag\n");
    assert!(first_line(&["Drawing"]).ends_with("it lacks the module java.desktop, which Drawing needs"));
    assert!(first_line(&["--add-modules", "java.sql", "Date"]).contains("java.sql, which the command line needs"));
    let error = with_java_home(&home, &classes, &["--jdk", home.to_str().unwrap(), "Drawing"]).stderr;
    assert!(error.contains("lacks the module java.desktop: run with --jdk"), "{error}");
}
