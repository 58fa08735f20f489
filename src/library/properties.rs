//! The system properties that do not depend on the class library.

use std::env;

use crate::os::process;

/// The language and the country of a locale such as `de_CH.UTF-8`. One that the system lacks counts as English, like `C`.
pub fn locale() -> (String, String) {
    let name =
        ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(|name| env::var(name).ok().filter(|it| !it.is_empty()));
    let parts = name.as_deref().and_then(|name| name.split(['.', '@']).next()?.split_once('_'));
    let (language, country) =
        parts.filter(|&parts| parts != ("en", "US") && process::has_locale()).unwrap_or(("en", "US"));
    (language.into(), country.into())
}

pub fn common(release: u16) -> Vec<(String, String)> {
    let ((user, home), (language, country)) = (process::user().unwrap_or(("?".into(), "?".into())), locale());
    let fixed = [
        ("java.vm.specification.name", "Java Virtual Machine Specification"),
        ("java.vm.specification.vendor", "Oracle Corporation"),
        ("java.vm.name", "Cortado 64-Bit VM"),
        ("java.vm.vendor", "Cortado"),
        ("java.vm.version", env!("CARGO_PKG_VERSION")),
        ("java.library.path", ""),
        ("java.io.tmpdir", "/tmp"),
        ("os.name", "Linux"),
        ("os.arch", if cfg!(target_arch = "x86_64") { "amd64" } else { env::consts::ARCH }),
        ("sun.arch.data.model", "64"),
        ("sun.cpu.endian", "little"),
        ("file.separator", "/"),
        ("path.separator", ":"),
        ("line.separator", "\n"),
        ("user.name", &user),
        ("user.home", &home),
        ("user.language", &language),
        ("user.country", &country),
        ("user.dir", &env::current_dir().unwrap_or_default().display().to_string()),
        ("os.version", &process::kernel_release()),
        ("java.vm.specification.version", &release.to_string()),
    ];
    let encodings =
        ["file", "native", "stdin", "stdout", "stderr", "sun.jnu"].map(|it| (format!("{it}.encoding"), "UTF-8".into()));
    fixed.into_iter().map(|(key, value)| (key.into(), value.into())).chain(encodings).collect()
}
