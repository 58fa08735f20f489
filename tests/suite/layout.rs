//! The modules depend one way, and the minimal JVM does without its add-ons.

use std::fs;
use std::process::Command;

use libtest_mimic::Trial;

use crate::support::{self, children, file_name, files_under, root, run, tests};

const JVM: [&str; 11] = [
    "classfile",
    "verify",
    "os",
    "classpath",
    "heap",
    "runtime",
    "translate",
    "interp",
    "natives",
    "library",
    "launcher",
];
const ADD_ONS: [&str; 4] = ["optimize", "compile", "jdk", "explain"];
const RUNTIME: [&str; 4] = ["method_area", "threads", "memory", "lifecycle"];

pub fn tests() -> Vec<Trial> {
    let mut tests = tests![
        a_module_imports_only_from_those_before_it,
        a_folder_of_the_runtime_imports_only_from_those_before_it,
        the_views_know_the_vm_by_its_events_alone,
        features_are_asked_for_in_few_places,
        the_tour_and_the_glossary_name_files_that_exist,
        unsafe_code_stays_in_four_modules,
        only_os_and_the_natives_of_one_system_know_the_system
    ];
    if support::wants_all() {
        tests.extend(tests![the_add_ons_can_be_deleted]);
    }
    tests
}

/// The module, name and text of each source file, apart from the unit tests.
fn sources() -> Vec<(String, String, String)> {
    let modules = children(&root().join("src")).into_iter().filter(|path| path.is_dir() && !path.ends_with("tests"));
    let files = modules.flat_map(|module| files_under(&module).into_iter().map(move |file| (file_name(&module), file)));
    let files = files.filter(|(_, file)| file_name(file).ends_with(".rs") && !file.ends_with("tests.rs"));
    files.map(|(module, file)| (module, file.display().to_string(), fs::read_to_string(file).unwrap())).collect()
}

/// The first name of each path that starts with `prefix`, and each name of a `{…}` that follows it.
fn names_after(text: &str, prefix: &str) -> Vec<String> {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut names = Vec::new();
    for path in text.split(prefix).skip(1) {
        let list = match path.strip_prefix('{') {
            Some(rest) => rest.split('}').next().unwrap(),
            None => path.split(|letter| !is_letter(letter)).next().unwrap(),
        };
        names.extend(list.split(',').map(|name| name.trim().to_owned()));
    }
    names
}

/// What the JVM takes from an add-on must be in its stand-in too, which the build without features checks.
fn a_module_imports_only_from_those_before_it() {
    for (module, file, text) in sources() {
        if module == "absent" || ADD_ONS.contains(&&*module) {
            continue;
        }
        let position = JVM.iter().position(|name| *name == module).expect("a new module needs its place in the order");
        let is_foundation = position < JVM.iter().position(|name| *name == "runtime").unwrap();
        for used in names_after(&text, "crate::") {
            let is_seam = ADD_ONS.contains(&&*used) && !is_foundation;
            assert!(is_seam || JVM[..=position].contains(&&*used), "{file} imports from `{used}`");
        }
    }
}

fn a_folder_of_the_runtime_imports_only_from_those_before_it() {
    let exports = fs::read_to_string(root().join("src/runtime/mod.rs")).unwrap();
    for (position, folder) in RUNTIME.iter().enumerate() {
        let mut forbidden: Vec<&str> = RUNTIME[position + 1..].into();
        for export in exports.split("pub use ").filter(|it| RUNTIME[position + 1..].iter().any(|f| it.starts_with(f))) {
            let names = export.split(';').next().unwrap().rsplit("::").next().unwrap();
            forbidden.extend(names.split(['{', '}', ',', ' ', '\n']).filter(|name| !name.is_empty()));
        }
        for (_, file, text) in sources().iter().filter(|(_, file, _)| file.contains(&format!("/runtime/{folder}/"))) {
            for used in names_after(text, "crate::runtime::").into_iter().chain(names_after(text, "super::super::")) {
                assert!(!forbidden.contains(&&*used), "{file} imports `{used}`");
            }
        }
    }
}

fn the_views_know_the_vm_by_its_events_alone() {
    let may_look = ["/observe/", "/schedule/", "/events/mod.rs", "/heap_dump.rs", "/explain/mod.rs", "/settings.rs"];
    for (module, file, text) in sources() {
        if module == "explain" && !may_look.iter().any(|part| file.contains(part)) {
            for used in names_after(&text, "crate::") {
                let allowed = ["explain", "classfile", "os", "classpath", "launcher"];
                assert!(allowed.contains(&&*used), "{file} imports from `{used}`");
            }
        }
    }
}

fn features_are_asked_for_in_few_places() {
    for (_, file, text) in sources() {
        let is_asking = ["feature = ", "cfg(jit", "cfg!(jit"].iter().any(|condition| text.contains(condition));
        let may_ask = ["/interp/mod.rs", "/interp/run.rs", "/os/mod.rs"].iter().any(|name| file.ends_with(name));
        assert!(may_ask || !is_asking, "{file} asks for a feature: use the add-on's stand-in");
    }
}

fn the_tour_and_the_glossary_name_files_that_exist() {
    for page in ["architecture.md", "glossary.md"] {
        let text = fs::read_to_string(root().join("docs").join(page)).unwrap();
        let is_path = |word: &&str| word.contains('/') && !word.contains(char::is_whitespace);
        for path in text.split('`').filter(is_path) {
            assert!(root().join("src").join(path).exists() || root().join(path).exists(), "{page} names {path}");
        }
    }
}

fn the_add_ons_can_be_deleted() {
    let copy = tempfile::tempdir().unwrap();
    let mut cp = Command::new("cp");
    cp.current_dir(root()).args(["-r", "Cargo.toml", "Cargo.lock", "build.rs", "src", "jdk-stubs", "tests"]);
    run(cp.arg(copy.path())).success();
    for add_on in ADD_ONS {
        fs::remove_dir_all(copy.path().join("src").join(add_on)).unwrap();
    }
    let target = root().join("target/minimal");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(copy.path()).args(["build", "--locked", "--no-default-features", "--profile", "checked"]);
    assert!(cargo.arg("--target-dir").arg(&target).status().unwrap().success());

    let cortado = |arguments: &[&str]| run(support::command(target.join("checked/cortado"), root()).args(arguments));
    let single = ["-cp", "samples/single-counter", "SingleTest"];
    assert_eq!(cortado(&single).success(), "counter1=1\ncounter2=0\n");
    for (option, feature) in [("--explain", "`explain`"), ("--jdk=.", "`jdk`"), ("-Xcomp", "`jit`")] {
        let said = cortado(&[&[option], &single[..]].concat()).stderr;
        assert!(said.contains(&format!("the feature {feature}")), "{option}: {said}");
    }
}

fn unsafe_code_stays_in_four_modules() {
    for (module, file, text) in sources() {
        assert!(
            ["compile", "heap", "interp", "os"].contains(&&*module) || !text.contains("unsafe_code"),
            "{file} allows unsafe code"
        );
    }
}

fn only_os_and_the_natives_of_one_system_know_the_system() {
    let is_condition = |line: &str| {
        line.contains("cfg")
            && ["unix", "windows", "target_os", "target_env", "target_family", "target_vendor"]
                .iter()
                .any(|it| line.contains(it))
    };
    for (module, file, text) in sources() {
        if module == "os"
            || ["unix", "linux", "wasi", "windows"].iter().any(|it| file.contains(&format!("/natives/{it}/")))
        {
            continue;
        }
        for line in text.lines() {
            assert!(
                !["libc::", "std::os::", "windows_sys", "os::call"].iter().any(|it| line.contains(it)),
                "{file}: {line}"
            );
            // These compile for WASI, and fail there. `os` has its own.
            let is_portable =
                !["env::split_paths", "env::join_paths", "std::process::id"].iter().any(|it| line.contains(it));
            assert!(is_portable || file.ends_with("/tests.rs") || file.ends_with("/testing.rs"), "{file}: {line}");
            // The list of the natives' folders must say which system each is for.
            assert!(!is_condition(line) || file.ends_with("/jdk/natives/mod.rs"), "{file}: {line}");
        }
    }
}
