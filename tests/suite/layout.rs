//! The modules depend one way.

use std::fs;

use libtest_mimic::Trial;

use crate::support::{children, file_name, files_under, root, tests};

const ORDER: [&str; 15] = [
    "classfile",
    "verify",
    "code",
    "events",
    "os",
    "classpath",
    "heap",
    "runtime",
    "translate",
    "compile",
    "interp",
    "natives",
    "library",
    "explain",
    "launcher",
];

pub fn tests() -> Vec<Trial> {
    tests![
        a_module_imports_only_from_those_before_it,
        unsafe_code_stays_in_four_modules,
        only_os_and_the_natives_of_one_system_know_the_system
    ]
}

/// The module, name and text of each source file, apart from the unit tests.
fn sources() -> Vec<(String, String, String)> {
    let modules = children(&root().join("src")).into_iter().filter(|path| path.is_dir() && !path.ends_with("tests"));
    let files = modules.flat_map(|module| files_under(&module).into_iter().map(move |file| (file_name(&module), file)));
    let files = files.filter(|(_, file)| file_name(file).ends_with(".rs") && !file.ends_with("tests.rs"));
    files.map(|(module, file)| (module, file.display().to_string(), fs::read_to_string(file).unwrap())).collect()
}

fn a_module_imports_only_from_those_before_it() {
    for (module, file, text) in sources() {
        let position =
            ORDER.iter().position(|name| *name == module).expect("a new module needs its place in the order");
        // The views know the VM by its events alone.
        let allowed = if module == "explain" {
            &["events", "classfile", "os", "classpath", "explain"]
        } else {
            &ORDER[..=position]
        };
        for path in text.split("crate::").skip(1) {
            let used: String = path.chars().take_while(char::is_ascii_lowercase).collect();
            assert!(allowed.contains(&&*used), "{file} imports from `{used}`");
        }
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
        if module == "os" || file.contains("/natives/linux/") || file.contains("/natives/windows/") {
            continue;
        }
        for line in text.lines() {
            assert!(
                !["libc::", "std::os::", "windows_sys", "os::linux"].iter().any(|it| line.contains(it)),
                "{file}: {line}"
            );
            // The list of the natives' folders must say which system each is for.
            assert!(!is_condition(line) || file.ends_with("/natives/mod.rs"), "{file}: {line}");
        }
    }
}
