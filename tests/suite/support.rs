//! Finding JDKs, compiling Java, and running a command with a time limit.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use libtest_mimic::Trial;
use sha2::{Digest, Sha256};

const RELEASES: [u16; 3] = [17, 21, 25];
pub const TOMCAT: &str = "/usr/share/java/tomcat10-embed-core.jar:/usr/share/java/tomcat10-annotations-api.jar";

/// Options with which HotSpot spends less on compiling code that will soon end.
const SHORT_LIVED: &str = "-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=5 -XX:+UseSerialGC";

/// Whether this is `make test-all`, which tries each JDK and mode and leaves nothing out.
pub fn wants_all() -> bool {
    std::env::var_os("CORTADO_TEST_ALL").is_some()
}

/// The JDKs that a test is repeated on.
pub fn releases() -> Vec<u16> {
    if wants_all() { RELEASES.into() } else { Vec::new() }
}

/// Further runtimes, which need no compiler: other releases and updates, from `CORTADO_TEST_JDKS`. Each with its release.
pub fn further_jdks() -> Vec<(u16, PathBuf)> {
    let homes = std::env::var_os("CORTADO_TEST_JDKS").filter(|_| wants_all());
    homes.iter().flat_map(std::env::split_paths).map(|home| (release_of(&home).expect("no JDK"), home)).collect()
}

pub fn version_of(home: &Path) -> Option<String> {
    let text = fs::read_to_string(home.join("release")).ok()?;
    Some(text.split_once("JAVA_VERSION=\"")?.1.split('"').next()?.into())
}

fn release_of(home: &Path) -> Option<u16> {
    version_of(home)?.split(['.', '-']).next()?.parse().ok()
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A test that fails by panicking.
pub fn test(name: impl Into<String>, body: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        body();
        Ok(())
    })
}

/// Marks a test as ignored, with the reason in its name, unless it has what it `needs`.
pub fn needing(test: Trial, is_there: bool, needs: &str) -> Trial {
    if is_there || wants_all() {
        return test;
    }
    test.with_kind(format!("needs {needs}")).with_ignored_flag(true)
}

/// Makes a test of each function, named after it.
macro_rules! tests {
    ($($function:ident),* $(,)?) => {
        vec![$({
            let name = concat!(module_path!(), "::", stringify!($function)).trim_start_matches("suite::");
            $crate::support::test(name, $function)
        }),*]
    };
}
pub(crate) use tests;

pub fn on_path(program: &str) -> Option<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH")?).find_map(|folder| folder.join(program).canonicalize().ok())
}

/// `JDK17_HOME` and the like, else `JAVA_HOME`, the `javac` on the `PATH` or a system-wide JDK, if of that release.
pub fn jdk(release: u16) -> Option<PathBuf> {
    installed_jdks().into_iter().find(|(found, _)| *found == release).map(|(_, home)| home)
}

/// The oldest JDK that can compile for `release`.
pub fn compiler(release: u16) -> Option<PathBuf> {
    installed_jdks().into_iter().filter(|(found, _)| *found >= release).min_by_key(|it| it.0).map(|(_, home)| home)
}

fn installed_jdks() -> Vec<(u16, PathBuf)> {
    let variables = RELEASES.map(|release| format!("JDK{release}_HOME")).into_iter().chain(["JAVA_HOME".into()]);
    let on_path = on_path("javac").and_then(|javac| Some(javac.ancestors().nth(2)?.to_owned()));
    let homes = variables.filter_map(std::env::var_os).map(PathBuf::from).chain(on_path);
    let homes = homes.chain(children(Path::new("/usr/lib/jvm"))).filter(|home| home.join("bin/javac").exists());
    homes.filter_map(|home| Some((release_of(&home)?, home))).collect()
}

/// Sorted, and empty for anything but a folder.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

pub fn files_under(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() { children(path).iter().flat_map(|child| files_under(child)).collect() } else { vec![path.into()] }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap().to_string_lossy().into()
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn copy_folder(from: &Path, to: &Path) {
    assert!(Command::new("cp").arg("-a").arg(from.join(".")).arg(to).status().unwrap().success());
}

/// A copy of a folder of sources with their `classes`, or with whatever its `build.sh` makes. It is kept between runs.
pub fn built(sources: &Path, release: u16) -> PathBuf {
    let jdk = compiler(release).unwrap_or_else(|| panic!("this needs JDK {release} or later"));
    let tools = root().join("tests/tools");
    let mut identity = jdk.display().to_string().into_bytes();
    for file in
        files_under(sources).into_iter().chain([tools.join("classgen.py")]).filter(|it| !it.ends_with("case.toml"))
    {
        identity.extend([file.display().to_string().into_bytes(), fs::read(file).unwrap()].concat());
    }
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let folder = cache.join(format!("{}-{}", file_name(sources), &sha256(&identity)[..16]));
    if !folder.exists() {
        let work = tempfile::tempdir_in(cache).unwrap();
        copy_folder(sources, work.path());
        match fs::read_to_string(sources.join("build.sh")) {
            Err(_) => compile(&jdk, release, work.path()),
            Ok(script) => {
                let path = format!("{}/bin:{}", jdk.display(), std::env::var("PATH").unwrap());
                let mut build = command("bash", work.path());
                build.args(["-ec", &script]).env("PATH", path).env("JAVA_TOOL_OPTIONS", quick_start(&jdk));
                run(build.env("TEST_TOOLS", tools).env("PYTHONDONTWRITEBYTECODE", "1")).success();
            }
        }
        // Another test may have been quicker.
        assert!(fs::rename(work.path(), &folder).is_ok() || folder.exists());
    }
    folder
}

/// Options for the tools that a `build.sh` starts. With javac's classes in an archive, it takes half the time.
fn quick_start(jdk: &Path) -> String {
    static MAKING: Mutex<()> = Mutex::new(());
    let _alone = MAKING.lock().unwrap();
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let archive = cache.join(format!("javac-{}.jsa", &sha256(jdk.as_os_str().as_encoded_bytes())[..16]));
    if !archive.exists() {
        let mut javac = command(jdk.join("bin/javac"), cache);
        javac.env("JAVA_TOOL_OPTIONS", format!("{SHORT_LIVED} '-XX:ArchiveClassesAtExit={}'", archive.display()));
        run(javac.args(["-g", "-d", "."]).arg(root().join("tests/tools/ResidentJavac.java")));
    }
    format!("{SHORT_LIVED} -Xlog:disable '-XX:SharedArchiveFile={}'", archive.display())
}

/// Compiles all the sources under `folder` into its `classes`.
fn compile(jdk: &Path, release: u16, folder: &Path) {
    static COMPILERS: Mutex<BTreeMap<PathBuf, Child>> = Mutex::new(BTreeMap::new());
    let classes = folder.join("classes").display().to_string();
    let sources = files_under(folder).into_iter().map(|it| it.display().to_string()).filter(|it| it.ends_with(".java"));
    let line = format!("--release\t{release}\t-g\t-d\t{classes}\t{}\n", sources.collect::<Vec<_>>().join("\t"));

    let mut compilers = COMPILERS.lock().unwrap();
    let javac = compilers.entry(jdk.into()).or_insert_with(|| {
        let mut java = command(jdk.join("bin/java"), &root().join("tests/tools"));
        java.args(SHORT_LIVED.split(' ')).arg("ResidentJavac.java");
        java.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
    });
    let mut status = [0; 2];
    javac.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
    javac.stdout.as_mut().unwrap().read_exact(&mut status).unwrap();
    drop(compilers);
    assert_eq!(&status, b"0\n", "javac has said why");
}

/// A command whose environment holds nothing that would change what a JVM does.
pub fn command(program: impl AsRef<std::ffi::OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    for variable in
        ["CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "RUST_LOG", "CLICOLOR_FORCE"]
    {
        command.env_remove(variable);
    }
    command.current_dir(folder).env("LC_ALL", "C.UTF-8");
    command
}

/// The binary under test: this build's, unless `CORTADO_TEST_BINARY` names another.
pub fn binary() -> String {
    std::env::var("CORTADO_TEST_BINARY").unwrap_or(env!("CARGO_BIN_EXE_cortado").into())
}

pub fn cortado(folder: &Path) -> Command {
    command(binary(), folder)
}

/// The folder of a program in `tests/fixtures`, with its `classes`.
pub fn fixture(name: &str) -> PathBuf {
    built(&root().join("tests/fixtures").join(name), 17)
}

pub fn read_trace(file: &Path) -> Vec<serde_json::Value> {
    fs::read_to_string(file).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Runs a program with `--trace`.
pub fn traced(folder: &Path, arguments: &[&str]) -> (Outcome, Vec<serde_json::Value>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let outcome = run(cortado(folder).arg("--trace").arg(file.path()).args(["-cp", "classes"]).args(arguments));
    (outcome, read_trace(file.path()))
}

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Standard output, of a command that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }
}

pub fn run(command: &mut Command) -> Outcome {
    run_with_input(command, "")
}

pub fn run_with_input(command: &mut Command, input: &str) -> Outcome {
    let [mut stdin, stdout, stderr] = [(); 3].map(|()| tempfile::tempfile().unwrap());
    stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
    command.stdin(stdin).stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
    Outcome { status: wait(command.spawn().unwrap()), stdout: contents(stdout), stderr: contents(stderr) }
}

/// Both streams as a terminal would show them, and the exit status.
pub fn transcript(command: &mut Command) -> (String, i32) {
    let screen = tempfile::tempfile().unwrap();
    let child = command.stdout(screen.try_clone().unwrap()).stderr(screen.try_clone().unwrap()).spawn().unwrap();
    let status = wait(child);
    (contents(screen), status)
}

/// The exit status. The limit is there to end a hang, not to judge speed.
pub fn wait(mut child: Child) -> i32 {
    let deadline = Instant::now() + Duration::from_secs(180);
    while Instant::now() < deadline {
        if let Some(status) = child.try_wait().unwrap() {
            return status.code().unwrap_or_else(|| panic!("the process died: {status}"));
        }
        std::thread::sleep(Duration::from_millis(3));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    panic!("the process hangs");
}

fn contents(mut file: File) -> String {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
    String::from_utf8_lossy(&bytes).into()
}

/// Starts a program, and waits until it has printed `text`.
pub fn start_until(command: &mut Command, text: &str) -> Child {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut printed = vec![0; text.len()];
    child.stdout.as_mut().unwrap().read_exact(&mut printed).unwrap();
    assert_eq!(printed, text.as_bytes());
    child
}

pub fn send_signal(child: &Child, signal: &str) {
    run(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())])).success();
}
