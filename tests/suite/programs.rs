//! Runs each folder of `tests/programs` on each class library, and compares with what HotSpot printed.

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::Trial;
use toml::{Table, Value};

use crate::support::{self, children, file_name, needing, test};

const FURTHER_AREAS: [&str; 3] = ["full-library", "system", "threads"];

#[derive(Clone, Copy)]
enum Runner {
    /// On the embedded library if that will do, and else on a JDK's. Only this one is outside `make test-all`.
    Mixed,
    /// On the embedded library, collecting at every allocation.
    Stress,
    Jdk(u16),
    /// The same as `Mixed`, with `-Xcomp`.
    Compiled,
    /// The same as `Stress`, with `-Xcomp` and so little fuel that machine code stops wherever it can.
    CompiledStress,
    /// The same as `Stress`, with so little fuel that it compiles early, and deoptimizing wherever it can.
    DeoptimizedStress,
    /// Checks the expectation itself.
    HotSpot,
}

#[derive(Clone)]
pub struct Case {
    pub folder: PathBuf,
    settings: Table,
}

pub fn tests() -> Vec<Trial> {
    let mut runners = vec![("mixed".to_owned(), Runner::Mixed)];
    if support::wants_all() {
        runners.extend([("stress".into(), Runner::Stress), ("compiled".into(), Runner::Compiled)]);
        runners.push(("compiled-stress".into(), Runner::CompiledStress));
        runners.push(("deoptimized-stress".into(), Runner::DeoptimizedStress));
    }
    runners.extend(support::releases().into_iter().map(|release| (format!("jdk{release}"), Runner::Jdk(release))));
    if std::env::var_os("CORTADO_TEST_HOTSPOT").is_some() {
        runners.push(("hotspot".into(), Runner::HotSpot));
    }
    let cases = cases();
    let mut tests = Vec::new();
    for (label, runner) in runners {
        let jdk = if let Runner::Jdk(release) = runner { support::jdk(release).ok_or(release).err() } else { None };
        for case in cases.clone().into_iter().filter(|case| case.suits(&label, runner)) {
            let name = format!("programs::{label}::{}", case.name());
            let lacks_jdk = jdk.or_else(|| support::compiler(case.release()).is_none().then(|| case.release()));
            let lacks_file = case.text("needs").filter(|file| !Path::new(file).exists()).map(str::to_owned);
            let lacks = lacks_jdk.map(|release| format!("JDK {release}")).or(lacks_file);
            tests.push(needing(test(name, move || case.check(runner)), lacks.is_none(), &lacks.unwrap_or_default()));
        }
    }
    tests.extend(on_further_jdks(&cases));
    tests
}

/// The programs that use much of a JDK's library, on the other releases and updates.
fn on_further_jdks(cases: &[Case]) -> Vec<Trial> {
    let mut tests = Vec::new();
    for (release, home) in support::further_jdks() {
        let version = support::version_of(&home).unwrap();
        // Each release is much like the long-lived one before or after it.
        let is_suited = |case: &Case| {
            let around = [17, 21, 25].into_iter().filter(|other: &u16| other.abs_diff(release) < 4);
            around.into_iter().all(|other| case.suits_jdk(other))
        };
        let is_wanted = |case: &Case| FURTHER_AREAS.iter().any(|area| case.name().starts_with(area));
        for case in cases.iter().filter(|case| is_wanted(case) && is_suited(case)) {
            let case = case.clone();
            let home = home.clone();
            tests.push(test(format!("programs::jdk{version}::{}", case.name()), move || {
                let scratch = case.scratch();
                case.run(support::cortado(scratch.path()).arg("--jdk").arg(home));
            }));
        }
    }
    tests
}

pub fn cases() -> Vec<Case> {
    children(&support::root().join("tests/programs")).iter().flat_map(|it| children(it)).map(Case::read).collect()
}

pub fn read(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap()).into()
}

impl Case {
    fn read(folder: PathBuf) -> Case {
        let text = fs::read_to_string(folder.join("case.toml")).unwrap_or_default();
        let settings: Table = text.parse().unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
        let keys = "about args stdin env exit stderr jdk library feature except needs \
                    not-on-windows not-on-aarch64 not-on-mac-library not-on-java-exe not-on-wasm";
        for key in settings.keys() {
            assert!(keys.split(' ').any(|known| known == key), "{}: no test reads `{key}`", folder.display());
        }
        Case { settings, folder }
    }

    pub fn name(&self) -> String {
        format!("{}::{}", file_name(self.folder.parent().unwrap()), file_name(&self.folder))
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.settings.get(key)?.as_str()
    }

    fn number(&self, key: &str) -> Option<i64> {
        self.settings.get(key)?.as_integer()
    }

    fn list(&self, key: &str) -> Option<Vec<&str>> {
        self.settings.get(key)?.as_array()?.iter().map(Value::as_str).collect()
    }

    pub fn release(&self) -> u16 {
        self.number("jdk").map_or(17, |release| release as u16)
    }

    pub fn needs_jdk(&self) -> bool {
        self.text("library") == Some("jdk")
    }

    pub fn excepts(&self, label: &str) -> bool {
        self.list("except").unwrap_or_default().contains(&label)
    }

    pub fn arguments(&self) -> Vec<&str> {
        self.list("args").unwrap_or(vec!["-cp", "classes", "Main"])
    }

    pub fn variables(&self) -> Vec<(&String, &str)> {
        let variables = self.settings.get("env").and_then(Value::as_table).into_iter().flatten();
        variables.map(|(name, value)| (name, value.as_str().unwrap())).collect()
    }

    /// A folder to run it in.
    pub fn scratch(&self) -> tempfile::TempDir {
        let scratch = tempfile::tempdir().unwrap();
        support::copy_folder(&support::built(&self.folder, self.release()), scratch.path());
        scratch
    }

    pub fn suits_jdk(&self, release: u16) -> bool {
        self.suits(&format!("jdk{release}"), Runner::Jdk(release))
    }

    fn suits(&self, label: &str, runner: Runner) -> bool {
        let has_library = match runner {
            Runner::Stress | Runner::CompiledStress | Runner::DeoptimizedStress => !self.needs_jdk(),
            Runner::Jdk(release) => release >= self.release() && self.text("library") != Some("embedded"),
            Runner::Mixed | Runner::Compiled | Runner::HotSpot => true,
        };
        has_library && self.has_its_feature() && !label.split('-').any(|part| self.excepts(part))
    }

    fn has_its_feature(&self) -> bool {
        let feature = if self.needs_jdk() { Some("jdk") } else { self.text("feature") };
        match feature {
            None => true,
            Some("optimize") => cfg!(feature = "optimize"),
            Some("jit") => cfg!(feature = "jit"),
            Some("jdk") => cfg!(feature = "jdk"),
            Some("explain") => cfg!(feature = "explain"),
            Some(other) => panic!("{}: there is no feature `{other}`", self.folder.display()),
        }
    }

    pub fn library(&self) -> Vec<PathBuf> {
        if self.needs_jdk() {
            return vec!["--jdk".into(), support::compiler(self.release()).unwrap()];
        }
        vec!["--no-jdk".into()]
    }

    fn check(&self, runner: Runner) {
        let scratch = self.scratch();
        let mut command = support::cortado(scratch.path());
        match runner {
            Runner::Mixed => _ = command.args(self.library()),
            Runner::Stress => _ = command.args(["--no-jdk", "-XX:+StressGC"]),
            Runner::Compiled => _ = command.arg("-Xcomp").args(self.library()),
            Runner::CompiledStress => _ = command.args(["-Xcomp", "--no-jdk", "-XX:+StressGC", "-XX:Fuel=40"]),
            Runner::DeoptimizedStress => {
                command.args(["--no-jdk", "-XX:+StressGC", "-XX:Fuel=3", "-XX:+StressDeoptimization"]);
            }
            Runner::Jdk(release) => _ = command.arg("--jdk").arg(support::jdk(release).expect("that JDK is missing")),
            Runner::HotSpot => {
                command = support::command(support::compiler(self.release()).unwrap().join("bin/java"), scratch.path());
            }
        }
        self.run(&mut command);
    }

    pub fn run(&self, command: &mut std::process::Command) {
        command.args(self.arguments()).envs(self.variables());
        let outcome = support::run_with_input(command, self.text("stdin").unwrap_or_default());
        self.judge(&outcome, &read(&self.folder.join("expected.out")));
    }

    pub fn judge(&self, outcome: &support::Outcome, expected: &str) {
        let stderr: String = outcome.stderr.chars().take(2000).collect();
        let line = expected.lines().zip(outcome.stdout.lines()).take_while(|(one, other)| one == other).count();
        let [wanted, found] = [expected, &outcome.stdout].map(|text| text.lines().nth(line));
        assert!(outcome.stdout == expected, "line {}: expected {wanted:?}, found {found:?}\n{stderr}", line + 1);
        assert_eq!(i64::from(outcome.status), self.number("exit").unwrap_or(0), "the exit status\n{stderr}");
        for text in self.list("stderr").unwrap_or_default() {
            assert!(outcome.stderr.contains(text), "standard error lacks {text:?}\n{stderr}");
        }
    }
}
