//! The system properties that do not depend on the class library.

use std::env;

use crate::os::{self, process};

pub fn common(release: u16) -> Vec<(String, String)> {
    let user = process::user().unwrap_or(process::User { name: "?".into(), home: "?".into() });
    let (language, country) = process::locale();
    let fixed = [
        ("java.vm.specification.name", "Java Virtual Machine Specification"),
        ("java.vm.specification.vendor", "Oracle Corporation"),
        ("java.vm.name", "Cortado 64-Bit VM"),
        ("java.vm.vendor", "Cortado"),
        ("java.vm.version", env!("CARGO_PKG_VERSION")),
        ("java.library.path", ""),
        ("sun.arch.data.model", "64"),
        ("sun.cpu.endian", "little"),
        ("file.separator", std::path::MAIN_SEPARATOR_STR),
        ("line.separator", os::LINE_SEPARATOR),
        ("user.name", &user.name),
        ("user.home", &user.home),
        ("user.language", &language),
        ("user.country", &country),
        ("user.dir", &env::current_dir().unwrap_or_default().display().to_string()),
        ("java.vm.specification.version", &release.to_string()),
    ];
    let encodings =
        ["file", "native", "stdin", "stdout", "stderr", "sun.jnu"].map(|it| (format!("{it}.encoding"), "UTF-8".into()));
    let of_system = process::properties().into_iter().map(|(key, value)| (key.into(), value));
    fixed.into_iter().map(|(key, value)| (key.into(), value.into())).chain(encodings).chain(of_system).collect()
}
