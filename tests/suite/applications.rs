//! The views on real applications, and heap dumps in a real reader. All of them are Debian's packages.

use std::fs;
use std::path::Path;

use libtest_mimic::Trial;

use crate::questions::assert_says;
use crate::support::{self, TOMCAT, cortado, fixture, needing, root, run, test};

const VISUALVM: &str = "/usr/share/visualvm/visualvm/modules/org-graalvm-visualvm-lib-jfluid-heap.jar";

pub fn tests() -> Vec<Trial> {
    let with = |name: &str, files: &str, package: &str, body: Box<dyn FnOnce() + Send>| {
        let is_there = support::jdk(17).is_some() && files.split(':').all(|file| Path::new(file).exists());
        needing(test(format!("applications::{name}"), body), is_there, &format!("JDK 17{package}"))
    };
    let quiet = |name: &'static str, jars: &'static str, package| {
        with(&format!("{name}_raises_no_warning"), jars, package, Box::new(move || raises_no_warning(name, jars)))
    };
    let dump = |name: &str, line| {
        with(&format!("visualvm_reads_{name}"), VISUALVM, " and visualvm", Box::new(move || is_read_back(line)))
    };
    vec![
        with(
            "why_finds_the_leak_in_tomcat",
            TOMCAT,
            " and libtomcat10-embed-java",
            Box::new(why_finds_the_leak_in_tomcat),
        ),
        quiet("junit4", "/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar", " and junit4"),
        quiet("h2", "/usr/share/java/h2.jar", " and libh2-java"),
        quiet("javac", ".", ""),
        dump(
            "a_dump_on_the_embedded_library",
            "--no-jdk -Xmx64m -XX:+HeapDumpOnOutOfMemoryError -XX:HeapDumpPath=FILE Main",
        ),
        dump("a_dump_on_a_jdk", "--jdk JDK -Xmx64m -XX:+HeapDumpOnOutOfMemoryError -XX:HeapDumpPath=FILE Main"),
        dump("a_dump_by_the_bean", "--jdk JDK Main FILE"),
    ]
}

fn jdk() -> String {
    support::jdk(17).expect("JDK 17 is missing").display().to_string()
}

#[track_caller]
fn assert_quiet(trace: &[serde_json::Value]) {
    let complaints: Vec<_> = trace.iter().filter(|it| it["event"] == "warning" || it["event"] == "not_found").collect();
    assert!(complaints.is_empty(), "{complaints:#?}");
}

fn why_finds_the_leak_in_tomcat() {
    let base = tempfile::tempdir().unwrap();
    let class_path = format!("classes:{TOMCAT}");
    let options = ["--jdk", &jdk(), "--why", "com.shop.CartServlet", "-cp", &class_path];
    let arguments = ["Server", base.path().to_str().unwrap(), "redeploy"];
    let (outcome, mut trace) = support::traced(&fixture("tomcat"), &[&options[..], &arguments].concat());
    assert_eq!((outcome.status, &*outcome.stdout), (0, "one cart\none cart\n"), "{}", outcome.stderr);
    // This one is true: its initializer makes a subclass, whose constructor is public.
    trace.retain(|it| it["kind"] != "init_cycle" || it["class"] != "org.apache.tomcat.util.compat.JreCompat");
    assert_quiet(&trace);

    let answer = &outcome.stderr[outcome.stderr.find("why   com.shop").unwrap()..];
    let path = [
        "held by:\n",
        "thread \"http-nio-127.0.0.1",
        "Thread.threadLocals",
        "Map.table",
        "Entry.value (Cart)",
        "the loader of",
    ];
    assert_says(answer, &[&["Loader#1"], &path[..], &["Loader#2"]].concat());
    assert!(answer.lines().count() < 40, "{answer}");
}

fn raises_no_warning(program: &str, jars: &str) {
    let folder = support::built(&root().join("tests/programs/apps").join(program), 17);
    let (outcome, trace) = support::traced(&folder, &["--jdk", &jdk(), "-cp", &format!("classes:{jars}"), "Main"]);
    outcome.success();
    assert_quiet(&trace);
}

fn is_read_back(line: &str) {
    let folder = fixture("heap-dump");
    let scratch = tempfile::tempdir().unwrap();
    let file = scratch.path().join("heap.hprof");
    let arguments = line.split(' ').map(|word| word.replace("JDK", &jdk()).replace("FILE", file.to_str().unwrap()));
    let dump = || run(cortado(&folder).args(["-cp", "classes"]).args(arguments.clone()));
    let outcome = dump();
    let bytes = fs::read(&file).unwrap();
    assert!(!line.contains("OutOfMemory") || outcome.stdout.contains(&format!("created [{} bytes", bytes.len())));
    let again = dump();
    assert!((again.stdout + &again.stderr).contains("File exists") && fs::read(&file).unwrap() == bytes);

    let mut reader = support::command(format!("{}/bin/java", jdk()), &folder);
    let found = run(reader.args(["-cp", &format!("classes:{VISUALVM}"), "Reader"]).arg(file)).success();
    let fields = "price -2.5\nid 1099511627776\nrebate -3\nisPaid true\ngrade 20248\ncustomer [65, 100, 97]";
    assert_eq!(
        found,
        format!("1 Order\n{fields}\nlarge 1048576 7\nparts true\nretains the array true\nlocal of Main.main\n")
    );
}
