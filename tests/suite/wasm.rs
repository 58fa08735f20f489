//! `make playground-test`: the WebAssembly build, under the playground's engine on Node.
//!
//! `CORTADO_TEST_ENGINE` names the folder that `playground/build-engine.sh` has filled, and `CORTADO_TEST_NODE` a Node
//! with JSPI. Without them there are no such tests.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use base64::prelude::*;
use libtest_mimic::Trial;
use serde_json::{Value, json};

use crate::programs::{self, Case};
use crate::support::{self, children, file_name, root, test, tests};

/// The playground's JDK as a folder, so that the native binary has the same library.
static JDK: LazyLock<String> = LazyLock::new(|| {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("playground-jdk");
    let script =
        r#"rm -rf "$1"; mkdir "$1"; gunzip < "$CORTADO_TEST_ENGINE"/jdk-*.bin | tar -xC "$1"; chmod -R u+w "$1""#;
    support::run(Command::new("bash").args(["-ec", script, "bash"]).arg(&home)).success();
    home.display().to_string()
});

pub fn tests() -> Vec<Trial> {
    if std::env::var_os("CORTADO_TEST_ENGINE").is_none() {
        return Vec::new();
    }
    let mut tests = tests![
        sizes_do_not_wrap_at_32_bits,
        deep_recursion_is_a_stack_overflow_error,
        what_a_browser_lacks_is_named_in_an_exception,
        files_can_be_used,
        two_thousand_threads_fit,
        a_heap_that_does_not_fit_is_refused,
        the_main_class_is_found,
        errors_have_their_places,
        a_flood_keeps_its_start_and_its_end,
        input_and_arguments_may_be_chinese,
    ];
    for lesson in children(&root().join("samples")).into_iter().filter(|path| path.is_dir()) {
        tests.push(test(format!("wasm::lessons::{}", file_name(&lesson)), move || compare_lesson(&lesson)));
    }
    for case in programs::cases() {
        let name = format!("wasm::programs::{}", case.name());
        tests.push(match case.text("not-on-wasm") {
            Some(reason) => test(format!("{name} ({reason})"), || {}).with_ignored_flag(true),
            None => test(name, move || check_program(&case)),
        });
    }
    tests
}

fn cortado(folder: &Path) -> Command {
    let variable = |name| std::env::var_os(name).unwrap_or_else(|| panic!("{name} is not set"));
    let mut command = support::command(variable("CORTADO_TEST_NODE"), folder);
    // Node can deadlock at its exit while it compiles JavaScript in the background (nodejs/node#54918).
    command.args(["--no-concurrent-recompilation", "--no-concurrent-sparkplug"]);
    command.arg(root().join("tests/tools/wasm-cortado.mjs")).arg(variable("CORTADO_TEST_ENGINE"));
    command
}

/// It runs on the library that it has natively, which may have modules that the playground's lacks.
fn check_program(case: &Case) {
    case.run(cortado(case.scratch().path()).args(case.library()));
}

/// Each command of the lesson must print, trace and report what the native interpreter does.
fn compare_lesson(lesson: &Path) {
    let scratch = tempfile::tempdir().unwrap();
    let copy = scratch.path().join("samples").join(file_name(lesson));
    fs::create_dir_all(&copy).unwrap();
    support::copy_folder(lesson, &copy);
    let readme = fs::read_to_string(lesson.join("README.md")).unwrap();
    let sleeps = fs::read_to_string(lesson.join("Main.java")).is_ok_and(|source| source.contains("Thread.sleep"));
    for line in readme.lines().filter_map(|line| line.strip_prefix("    cortado ")) {
        // Exploring starts processes, so one of its runs stands for it. There is no compiler to choose a mode of.
        let arguments = line.split(' ').flat_map(|argument| match argument {
            _ if argument.starts_with("--explore") => vec!["--seed", "2"],
            "-Xcomp" | "-Xmixed" => vec![],
            _ => vec![argument],
        });
        let mut arguments: Vec<&str> = arguments.collect();
        // Who wakes first depends on the machine's load, unless a seed makes the clock.
        if sleeps && !arguments.contains(&"--seed") {
            arguments.splice(..0, ["--seed", "2"]);
        }
        let libraries = [&["--no-jdk"][..], &["--jdk", &JDK]];
        for library in libraries.into_iter().take(if arguments.contains(&"--no-jdk") { 1 } else { 2 }) {
            let play = |command: Command| transcript(command, scratch.path(), &[library, &arguments].concat());
            let native = play(support::cortado(scratch.path()));
            let wasm = play(cortado(scratch.path()));
            assert_same(&native, &wasm, &format!("{} {line}", library[0]));
        }
    }
}

/// The output, the status, the trace and, on the embedded library, the page. A JDK's start depends on the clock, since
/// that orders `Set.of` and `Map.of`. So there even two native pages differ, in the numbers of classes and in the
/// step at which garbage is noticed.
fn transcript(mut command: Command, folder: &Path, arguments: &[&str]) -> String {
    let views = ["trace.jsonl", "page.html"].map(|name| folder.join(name));
    command.args(["-Xint", "-Xmx256m", "--trace", "trace.jsonl", "--report", "page.html"]);
    // A lesson may name a page of its own.
    let mut rest = arguments.iter();
    while let Some(&argument) = rest.next() {
        if argument == "--report" { _ = rest.next() } else { _ = command.arg(argument) }
    }
    let (screen, status) = support::transcript(command.stdin(Stdio::null()));
    let [trace, page] = views.map(|file| {
        let text = programs::read(&file);
        fs::remove_file(file).unwrap();
        text
    });
    let page = if arguments.contains(&"--jdk") { String::new() } else { with_log_unpacked(&page) };
    without_heap_sizes(&format!("{screen}status {status}\n{trace}{page}"))
}

/// The compressor's choices depend on the processor.
fn with_log_unpacked(page: &str) -> String {
    let (before, rest) = page.split_once(r#""log":""#).unwrap();
    let (packed, after) = rest.split_once('"').unwrap();
    let packed = BASE64_STANDARD.decode(packed).unwrap();
    let log = std::io::read_to_string(flate2::read::ZlibDecoder::new(&packed[..])).unwrap();
    format!("{before}{log}{after}")
}

/// The heap also holds the system properties, such as `os.name`, whose lengths differ.
fn without_heap_sizes(text: &str) -> String {
    let mut text = text.to_owned();
    for key in [r#""bytes_before":"#, r#""bytes_after":"#] {
        let parts = text.split(key).map(|part| part.trim_start_matches(|it: char| it.is_ascii_digit()));
        text = parts.collect::<Vec<_>>().join(key);
    }
    text
}

fn assert_same(expected: &str, found: &str, what: &str) {
    let same = expected.chars().zip(found.chars()).take_while(|(one, other)| one == other).count();
    let around = |text: &str| text.chars().skip(same.saturating_sub(200)).take(400).collect::<String>();
    assert!(expected == found, "{what}\nexpected: {}\nfound:    {}", around(expected), around(found));
}

/// Runs a class of `fixtures/wasm` on both libraries.
fn outputs_of(class: &str) -> [String; 2] {
    [&["--no-jdk"][..], &["--jdk", "/jdk"]].map(|library| output_on(library, class))
}

fn output_on(library: &[&str], class: &str) -> String {
    let scratch = tempfile::tempdir().unwrap();
    support::copy_folder(&support::fixture("wasm"), scratch.path());
    support::run(cortado(scratch.path()).args(library).args(["-cp", "classes", class])).success()
}

fn sizes_do_not_wrap_at_32_bits() {
    for output in outputs_of("Sizes") {
        assert_eq!(output, "refused 29 of 29\n");
    }
}

fn deep_recursion_is_a_stack_overflow_error() {
    for output in outputs_of("Recursion") {
        assert_eq!(output, "calls true\nreflection true\nlambdas true\nin a thread true\n");
    }
}

fn what_a_browser_lacks_is_named_in_an_exception() {
    let output = output_on(&["--jdk", "/jdk"], "Lacking");
    assert_eq!(output.lines().count(), 10, "{output}");
    for line in output.lines() {
        assert!(line.contains("Exception: ") && line.contains("are not available in a browser"), "{output}");
    }
    let embedded = output_on(&["--no-jdk"], "LackingSockets");
    assert_eq!(embedded, "java.net.SocketException: sockets are not available in a browser\n");
}

fn files_can_be_used() {
    let folder = support::fixture("wasm");
    let scratch = tempfile::tempdir().unwrap();
    let classes = folder.join("classes");
    let java = support::compiler(17).unwrap().join("bin/java");
    let expected = support::run(support::command(java, scratch.path()).arg("-cp").arg(classes).arg("Disk")).success();
    assert_eq!(outputs_of("Disk"), [expected.as_str(); 2]);
}

fn a_heap_that_does_not_fit_is_refused() {
    for size in ["-Xmx2g", "-Xmx4g", "-Xmx4100m", "-Xmx32g"] {
        let outcome = support::run(cortado(tempfile::tempdir().unwrap().path()).args([size, "Main"]));
        assert!(outcome.status == 1 && outcome.stderr.contains("Ask for a smaller heap"), "{outcome:?}");
    }
}

/// What the page gets for these files, with the output as `pieces`.
fn job(files: &[(&str, &str)], more: Value) -> Value {
    let files: Vec<Value> = files.iter().map(|(name, text)| json!({"name": name, "text": text})).collect();
    let mut request = json!({"files": files, "options": [], "args": [], "stdin": "", "language": "en"});
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let outcome = support::run_with_input(cortado(root()).arg("--job"), &request.to_string());
    serde_json::from_str(&outcome.success()).unwrap()
}

fn printed(result: &Value, stream: &str) -> String {
    let pieces = result["pieces"].as_array().unwrap().iter().filter(|piece| piece["stream"] == stream);
    pieces.map(|piece| piece["text"].as_str().unwrap()).collect()
}

fn class_with_main(name: &str, body: &str) -> String {
    format!("class {name} {{ public static void main(String[] args) throws Exception {{ {body} }} }}\n")
}

fn the_main_class_is_found() {
    let says = |name: &str| class_with_main(name, &format!("System.out.print(\"{name}\" + 1L + 2.5);"));
    let first = format!("package shop;\n{}{}", says("Other"), says("First"));
    let result = job(&[("Data.java", "class Data {}"), ("First.java", &first), ("A.java", &says("A"))], json!({}));
    assert_eq!(printed(&result, "out"), "First12.5");
    assert!(result["page"].as_str().unwrap().contains("package shop;"), "the page lacks the source");

    let misnamed = job(&[("Main.java", &format!("\u{FEFF}public {}", says("问候")))], json!({}));
    assert_eq!(printed(&misnamed, "out"), "问候12.5");
    let without = job(&[("Data.java", "class Data {}")], json!({}));
    assert!(printed(&without, "err").contains("Main method not found in class Data"), "{without}");
}

fn errors_have_their_places() {
    let result = job(&[("A.java", "class A {}"), ("B.java", "class B {\r\n\tint x = \"\";\r\n}")], json!({}));
    let message = "incompatible types: java.lang.String cannot be converted to int";
    let expected = json!([{"file": "B.java", "line": 2, "column": 10, "severity": "error", "message": message}]);
    assert_eq!(result["diagnostics"], expected);
}

fn two_thousand_threads_fit() {
    let body = "var go = new java.util.concurrent.CountDownLatch(1);
        for (int i = 0; i < 2000; i++) new Thread(() -> { try { go.await(); } catch (Exception e) {} }).start();
        go.countDown();
        System.out.print(new java.security.SecureRandom().getAlgorithm());";
    let result = job(&[("Main.java", &class_with_main("Main", body))], json!({}));
    // That one reads `/dev/urandom`.
    assert_eq!(printed(&result, "out") + &printed(&result, "err"), "NativePRNG");
}

fn a_flood_keeps_its_start_and_its_end() {
    let flood = class_with_main("Main", "for (int i = 100000; i < 130000; i++) System.out.println(i);");
    let result = job(&[("Main.java", &flood)], json!({}));
    let expected: String = (100_000..105_000).chain(129_900..130_000).map(|line| format!("{line}\n")).collect();
    assert_same(&expected, &printed(&result, "out"), "the flood");
    assert_eq!(result["isCut"], true);
    assert!(printed(&result, "err").contains("[174,300 characters are left out.]"));
}

fn input_and_arguments_may_be_chinese() {
    let body = "System.out.print(args[0] + new java.util.Scanner(System.in).nextLine()); System.err.print(args[1]);";
    let more = json!({"args": ["你好，", "😀"], "stdin": "世界\r\n", "options": ["--explain"], "language": "zh"});
    let result = job(&[("Main.java", &class_with_main("Main", body))], more);
    assert_eq!(printed(&result, "out"), "你好，世界");
    assert_eq!(printed(&result, "err"), "😀");
    assert!(printed(&result, "narration").contains("因为它是主类"));
}
