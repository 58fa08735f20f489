//! The modes of execution, and what they tell of themselves.

use libtest_mimic::Trial;
use serde_json::json;

use crate::support::{self, cortado, fixture, root, run, tests};

pub fn tests() -> Vec<Trial> {
    if !cfg!(jit) {
        return Vec::new();
    }
    tests![
        the_version_names_the_mode,
        each_compilation_can_be_printed,
        a_compilation_is_in_the_trace_and_the_timeline,
        a_heap_dump_keeps_no_code_alive
    ]
}

fn the_version_names_the_mode() {
    for (options, mode) in [(&[][..], "mixed mode"), (&["-Xint"], "interpreted mode"), (&["-Xcomp"], "compiled mode")] {
        let text = run(cortado(root()).args(options).arg("-version")).stderr;
        assert!(text.contains(mode), "{text}");
    }
}

fn each_compilation_can_be_printed() {
    let compiled = |mode| {
        let arguments = [mode, "-XX:+PrintCompilation", "-cp", "samples/execution-modes", "Main"];
        let text = run(cortado(root()).args(arguments)).success();
        ["Main::sumOfSquares (", "Main::greet ("].map(|method| text.contains(method))
    };
    assert_eq!(["-Xint", "-Xmixed", "-Xcomp"].map(compiled), [[false, false], [true, false], [true, true]]);
}

fn a_compilation_is_in_the_trace_and_the_timeline() {
    let timeline = tempfile::NamedTempFile::new().unwrap();
    let arguments = ["--explain", "--timeline", timeline.path().to_str().unwrap(), "-cp", ".", "Main"];
    let (outcome, trace) = support::traced(&root().join("samples/execution-modes"), &arguments);
    assert!(!outcome.stderr.contains("machine code"), "no mode was named: {}", outcome.stderr);

    let event = trace.iter().find(|event| event["event"] == "compile").unwrap();
    let found = ["class", "method", "descriptor", "reason"].map(|field| event[field].as_str().unwrap());
    assert_eq!(found, ["Main", "sumOfSquares", "(I)J", "hot"]);
    assert!(event["machine_bytes"].as_u64() > event["bytecode_bytes"].as_u64());

    let timeline: serde_json::Value = serde_json::from_reader(timeline).unwrap();
    let mut spans = timeline["traceEvents"].as_array().unwrap().iter().filter(|span| span["cat"] == "compile");
    assert!(spans.any(|span| span["name"] == "Main" && span["args"] == json!({"method": "sumOfSquares"})));
}

fn a_heap_dump_keeps_no_code_alive() {
    let scratch = tempfile::tempdir().unwrap();
    let dump = scratch.path().join("heap.hprof");
    let mut command = cortado(&fixture("unloading-after-dump"));
    command.args(["--no-jdk", "-Xmx64m", "-XX:+HeapDumpOnOutOfMemoryError"]);
    command.arg(format!("-XX:HeapDumpPath={}", dump.display()));
    let text = run(command.args(["-cp", "classes", "Main"])).stdout;
    assert!(dump.exists() && text.ends_with("full\n2\n"), "{text}");
}
