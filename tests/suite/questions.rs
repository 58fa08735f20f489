//! The questions that engineers bring, on both class libraries. The program is `tests/fixtures/questions`.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use libtest_mimic::Trial;
use serde_json::{Value, json};

use crate::support::{self, Outcome, cortado, fixture, needing, run, test};

const CLASS_PATH: &str = "classes:lib/api-1.jar:same.jar:lib/api-2.jar";

/// The options that pick a class library.
struct Library(Vec<String>);

pub fn tests() -> Vec<Trial> {
    macro_rules! named {
        ($($function:ident),* $(,)?) => { [$((stringify!($function), $function as fn(&Library))),*] };
    }
    let questions = named![
        only_hides_other_classes_and_names_the_nearest_cause,
        only_spends_no_steps_elsewhere,
        a_load_names_what_wanted_the_class,
        a_missing_class_names_the_places,
        an_uncaught_request_names_each_loader,
        a_slip_in_a_name_or_a_path_is_pointed_out,
        a_caught_probe_shows_only_with_all,
        a_pair_of_entries_is_one_warning,
        why_tells_each_class_of_the_name,
        why_says_that_nothing_happened,
        why_answers_a_signal_and_the_program_goes_on,
        the_timeline_nests_and_ranks_by_own_time,
        collections_count_every_object,
        a_full_heap_names_its_holder,
        logs_have_hotspots_shape,
        an_option_without_effect_says_so_only_with_a_view,
    ];
    let mut tests = Vec::new();
    for (name, question) in questions {
        tests.push(test(format!("questions::embedded::{name}"), move || question(&Library(vec!["--no-jdk".into()]))));
        for release in support::releases() {
            let home = move || support::jdk(release).expect("that JDK is missing").display().to_string();
            let on_jdk = test(format!("questions::jdk{release}::{name}"), move || {
                question(&Library(vec!["--jdk".into(), home()]))
            });
            tests.push(needing(on_jdk, support::jdk(release).is_some(), &format!("JDK {release}")));
        }
    }
    tests
}

impl Library {
    fn run(&self, line: &str) -> Outcome {
        run(cortado(&fixture("questions")).args(&self.0).args(["-cp", CLASS_PATH]).args(line.split(' ')))
    }

    /// Runs with an option that names a file, and reads the file.
    fn run_into(&self, option: &str, line: &str) -> (Outcome, String) {
        let file = tempfile::NamedTempFile::new().unwrap();
        let outcome = self.run(&format!("{option} {} {line}", file.path().display()));
        (outcome, fs::read_to_string(file).unwrap())
    }

    /// Standard error, and the trace.
    fn trace(&self, line: &str) -> (String, Vec<Value>) {
        let (outcome, trace) = self.run_into("--trace", line);
        (outcome.stderr, trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
    }
}

fn events<'a>(trace: &'a [Value], name: &str) -> Vec<&'a Value> {
    trace.iter().filter(|event| event["event"] == name).collect()
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("`{part}` is missing or out of order in:\n{text}")).1;
    }
}

fn only_hides_other_classes_and_names_the_nearest_cause(library: &Library) {
    let (narration, trace) = library.trace("--explain --only Main,Hand*,Typo Main framework");
    assert_says(
        &narration,
        &["init  Handler", "hidden code", "reached from Main.main(Main.java:34)", "Typo matches no"],
    );
    assert!(!narration.contains("Api"), "{narration}");
    assert!(trace.iter().filter_map(|event| event["class"].as_str()).all(|class| ["Main", "Handler"].contains(&class)));
    let begin = events(&trace, "init_begin")[1];
    assert_eq!([&begin["at"]["class"], &begin["shown_at"]["class"]], ["lib.Api", "Main"]);
}

fn only_spends_no_steps_elsewhere(library: &Library) {
    // `Main` loops a million times, which would take megabytes.
    let (_, page) = library.run_into("--report", "--only Handler Main garbage");
    assert!(page.len() < 500_000 && !page.contains(r#""className":"Main""#));
    let (_, page) = library.run_into("--report", "--only Handler Main framework");
    assert!(page.contains(r#""className":"Handler""#));
}

fn a_load_names_what_wanted_the_class(library: &Library) {
    let (narration, trace) = library.trace("--explain Main own-loader");
    assert_says(&narration, &["load  Helper       by OwnLoader#1, to resolve Helper.help()"]);
    assert_eq!(events(&trace, "load").last().unwrap()["wanted_at"]["class"], "Plugin");
    assert!(events(&trace, "not_found").is_empty());
}

fn a_missing_class_names_the_places(library: &Library) {
    let (narration, trace) = library.trace("--explain -cp classes:lib/none.jar:Main.java Main field");
    let parts =
        ["Main.java:18 needs it", "app looked in classes", "does not exist: lib/none.jar", "readable jar: Main.java"];
    assert_says(&narration, &[&parts[..], &["lib/api-2.jar has it, but is not on the class path"]].concat());
    let [event] = events(&trace, "not_found")[..] else { panic!("{trace:?}") };
    assert_eq!(event["searched"], json!(["classes", "lib/none.jar", "Main.java"]));
    assert_eq!(event["asked"], json!(["app", "platform", "bootstrap"]));
}

fn a_slip_in_a_name_or_a_path_is_pointed_out(library: &Library) {
    assert_says(&library.run("--explain Main request p/Plugin").stderr, &["has dots, not slashes"]);
    assert_says(&library.run("--explain -cp classes:v2/lib Main field").stderr, &["v2 has it, but is not on the"]);
    assert_says(&library.run("--why java.lang.String Main probe").stderr, &["loaded by the VM itself"]);
}

fn an_uncaught_request_names_each_loader(library: &Library) {
    let parts = [
        "Main.java:28 asks",
        "URLClassLoader#1 looked in plugins, gone.jar, lib",
        "exist: gone.jar",
        "/: lib",
        "plugins has Plugin",
    ];
    assert_says(&library.run("--explain Main request p.Plugin").stderr, &parts);
    assert_says(&library.run("--explain --lang zh Main request p.Plugin").stderr, &["未找到", "并不存在：gone.jar"]);
}

fn a_caught_probe_shows_only_with_all(library: &Library) {
    let probes = |line| {
        events(&library.trace(line).1, "not_found").iter().filter(|it| it["class"] == "optional.Feature").count()
    };
    assert_eq!([probes("--explain Main probe"), probes("--explain=all Main probe")], [0, 1]);
}

fn a_pair_of_entries_is_one_warning(library: &Library) {
    for (symptom, member) in [("call", "lib.Api.inherited(),"), ("field", "lib.Api.added,")] {
        let (narration, trace) = library.trace(&format!("--explain Main {symptom}"));
        assert_says(&narration, &[member, "lib/api-1.jar lacks", "lib/api-2.jar has it"]);
        // The copy in `same.jar` has the same bytes.
        let [warning] = events(&trace, "warning")[..] else { panic!("{narration}") };
        assert_eq!(
            [&warning["kind"], &warning["used"], &warning["hidden"]],
            ["shadowed", "lib/api-1.jar", "lib/api-2.jar"]
        );
    }
}

fn why_tells_each_class_of_the_name(library: &Library) {
    let unloaded =
        ["were unloaded: 3", "#4 from plugins/Plugin.class", "other bytes lost: plugins.jar", "unloaded: nothing"];
    let soft = ["#6", "at Main.main(Main.java:37)", "1 instance", "soft reference", "static field Main.kept"];
    let local = ["#7", "no instance", "until the main thread ended", "thread \"main\"", ".value (Plugin)"];
    assert_says(&library.run("--why Plugin Main redeploy").stderr, &[&unloaded[..], &soft, &local].concat());
}

fn why_answers_a_signal_and_the_program_goes_on(library: &Library) {
    let mut command = cortado(&fixture("questions"));
    command.args(&library.0).args(["--why", "Plugin", "-cp", CLASS_PATH, "Main", "redeploy", "wait"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; "deployed".len()]).unwrap();
    run(support::command("sh", support::root()).args(["-c", &format!("kill -QUIT {}", child.id())])).success();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.ends_with("its loader is alive, held by:")));
    assert_says(&lines.next().unwrap(), &["thread \"main\""]);
    drop(child.stdin.take());
    assert_eq!(support::wait(child), 0);
}

fn why_says_that_nothing_happened(library: &Library) {
    let answer = library.run("--why Api,Handler,lib.Api,java.lang.ThreadLocal Main call").stderr;
    let never = ["never loaded", "did you mean lib.Api?", "why   Handler", "class path has it, in classes"];
    let idle = ["same bytes lost: same.jar", "other bytes lost: lib/api-2.jar", "never initialized", "by bootstrap"];
    assert_says(&answer, &[never, idle].concat());
}

/// The rules are those of the Trace Event Format's object form, for complete events and for metadata.
fn the_timeline_nests_and_ranks_by_own_time(library: &Library) {
    let (outcome, text) = library.run_into("--timeline", "Main slow");
    assert_says(&outcome.stderr, &["ms  Inner", "ms  Outer"]);
    let timeline: Value = serde_json::from_str(&text).unwrap();
    let (spans, metadata): (Vec<_>, Vec<_>) =
        timeline["traceEvents"].as_array().unwrap().iter().partition(|it| it["ph"] == "X");
    assert!(metadata.iter().all(|it| it["ph"] == "M" && it["args"]["name"].is_string()));
    let number = |event: &Value, field: &str| event[field].as_u64().unwrap();
    let interval = |span: &Value| (number(span, "ts"), number(span, "ts") + number(span, "dur"));
    for span in &spans {
        assert!(
            span["name"].is_string()
                && ["load", "verify", "init", "gc", "compile"].contains(&span["cat"].as_str().unwrap())
        );
        assert!(
            metadata
                .iter()
                .any(|it| it["name"] == "thread_name" && it["tid"] == span["tid"] && it["pid"] == span["pid"])
        );
    }
    let mut sorted: Vec<_> = spans.iter().map(|span| (number(span, "tid"), interval(span))).collect();
    sorted.sort_by_key(|&(thread, (start, end))| (thread, start, std::cmp::Reverse(end)));
    let mut open: Vec<(u64, u64)> = Vec::new();
    for (thread, (start, end)) in sorted {
        open.retain(|&outer| outer.0 == thread && outer.1 > start);
        assert!(open.iter().all(|outer| end <= outer.1), "events of one thread overlap");
        open.push((thread, end));
    }
    let of = |class: &str| spans.iter().filter(|span| span["name"] == class).collect::<Vec<_>>();
    assert_eq!(of("Inner").iter().map(|span| &span["cat"]).collect::<Vec<_>>(), ["load", "verify", "init"]);
    let outer = interval(of("Outer")[2]);
    let inner = interval(of("Inner")[2]);
    assert!(outer.0 <= inner.0 && inner.0 + 700_000 <= inner.1 && inner.1 <= outer.1);

    let (_, narrowed) = library.run_into("--timeline", "--only Link Main garbage");
    assert!(narrowed.contains(r#""cat":"gc""#) && narrowed.contains("Link") && !narrowed.contains("Main"));
}

fn collections_count_every_object(library: &Library) {
    let (narration, trace) = library.trace("--explain Main garbage");
    assert_says(&narration, &["Main.java:49 asks for a collection", "cleared 1 weak reference to Link", " × Link"]);
    let collections = events(&trace, "gc");
    assert_eq!(collections.iter().filter_map(|gc| gc["freed"]["Link"].as_u64()).sum::<u64>(), 1_000_001);
    assert_eq!([&collections[0]["cause"], &collections.last().unwrap()["cause"]], ["allocation", "request"]);
    assert_eq!(narration.lines().filter(|line| line.starts_with("gc")).count(), 1);
}

fn a_full_heap_names_its_holder(library: &Library) {
    let narration = |symptom| library.run(&format!("--explain -Xmx16m Main {symptom}")).stderr;
    assert_says(
        &narration("chain"),
        &["OutOfMemoryError", "× Link", "static field Main.kept", "Link.next", "more times"],
    );
    assert_says(&narration("arrays"), &["× long[]", "a frame of Main.main", "ArrayList.elementData"]);
    assert_says(&narration("100000000"), &["long[] of 762.9 MiB in a heap of 16 MiB", "too large"]);
}

fn logs_have_hotspots_shape(library: &Library) {
    let log = library.run("-verbose:gc -Xlog:class+init,class+unload Main redeploy").success();
    let parts = [
        "s][info][class,init] ",
        " Initializing 'Main' (0x",
        " Initializing 'Plugin'(no method) (0x",
        "s][info][gc] GC(",
    ];
    assert_says(
        &log,
        &[&parts[..], &[") Pause Full (System.gc()) ", "M->", "ms\n", "[class,unload] unloading class Plugin 0x"]]
            .concat(),
    );
    assert_eq!(log.matches("unloading class Plugin").count(), 5);
    assert!(
        library
            .run("-Xint -Xlog:gc:stderr:none Main garbage")
            .stderr
            .starts_with("Using Generational Mark Sweep\nGC(0) Pause Young (Allocation Failure)")
    );
}

fn an_option_without_effect_says_so_only_with_a_view(library: &Library) {
    let line = "-XX:NewRatio=2 -XX:+UseG1GC -Xmx64m -Xss1m Main 1";
    assert_eq!(library.run(line).stderr, "");
    let notes = library.run(&format!("-Xlog:gc {line}")).stderr;
    assert_says(&notes, &["NewRatio=2", "only -Xmn", "UseG1GC", "one collector"]);
    assert_eq!(notes.lines().count(), 2);
}
