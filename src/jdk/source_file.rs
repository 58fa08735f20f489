//! `cortado Hello.java`: the JDK's compiler runs on a Cortado of its own, and the program then starts like any other.
//! So the views show nothing of the compiler, and a program that the embedded library suffices for runs on that.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use super::installed::{self, Jdk, Search};
use crate::launcher::{LaunchError, LibraryRequest, Options, SourceLaunch, Start, Unfit, joined, sentences_on};
use crate::os;
use crate::os::files::TemporaryFolder;
use crate::os::{Signal, Signals};

/// The one class of `jdk-stubs/tools/SourceCompiler.java`, which runs on a JDK.
static SOURCE_COMPILER: &[u8] = include_bytes!("../../jdk-stubs/tools/SourceCompiler.class");

/// The file that keeps what the compiler has said.
const ANSWER: &str = "answer";
/// While the compiler runs, a signal is noticed within this time.
const SIGNAL_PATIENCE: Duration = Duration::from_millis(20);

/// The classes of a source file. Dropping this removes them.
pub struct Compiled {
    folder: PathBuf,
    /// None if another Cortado has made the folder, as `--explore` does for its runs.
    _owner: Option<TemporaryFolder>,
    /// Until the VM catches signals itself, one would end the process and leave the folder behind.
    signals: Signals,
    /// The binary name.
    pub main_class: String,
    /// The folder in which the file's package starts, where its neighbours and resources are.
    root: PathBuf,
    /// The module that a `module-info.java` in the root declares.
    pub module: Option<String>,
}

impl Compiled {
    /// The signal that has asked the run to end since the compiler ended, if any.
    pub fn interruption(&self) -> Option<Signal> {
        self.signals.take_ending()
    }

    fn add_to(&self, options: &mut Options, source: &Path) {
        let classes = self.folder.join("classes");
        if self.module.is_some() {
            let others = options.properties.get("jdk.module.path").into_iter().flat_map(os::files::split_paths);
            let path: Vec<_> = std::iter::once(classes.clone()).chain(others).collect();
            options.set_module_property("jdk.module.path", joined(&path));
        } else {
            options.class_path.insert(0, classes.clone());
            options.class_path.push(self.root.clone());
        }
        let absolute = std::path::absolute(source).unwrap_or_else(|_| source.into());
        options.properties.insert("jdk.launcher.sourcefile".into(), absolute.display().to_string());
        options.source_launch = Some(SourceLaunch { source: source.into(), root: self.root.clone(), classes });
    }
}

/// Compiles a source file, and puts its classes where the program will find them.
pub fn compile(source: &Path, options: &mut Options) -> Result<(Start, Compiled), LaunchError> {
    let compiled = match &options.compiled_source {
        Some(folder) => take_over(folder).map_err(|error| cannot_compile(source, error))??,
        None => run(source, options)?,
    };
    compiled.add_to(options, source);
    let start = match &compiled.module {
        Some(module) => Start::Module(format!("{module}/{}", compiled.main_class)),
        None => Start::at_class(&compiled.main_class),
    };
    Ok((start, compiled))
}

fn run(source: &Path, options: &Options) -> Result<Compiled, LaunchError> {
    if !source.is_file() {
        return Err(LaunchError::new(format!("error: source file not found: {}", source.display())));
    }
    let jdk = match (&options.library, &options.home) {
        (LibraryRequest::Jdk(home), _) | (_, Some(home)) => Jdk::open(home)?,
        _ => {
            let needed = options.source_release.as_ref().and_then(|it| it.parse().ok()).unwrap_or(0);
            find_compiler(needed)?
        }
    };
    if !jdk.has_module("jdk.compiler") {
        let message = format!("Error: running a source file takes a compiler, and {} has none", jdk.home.display());
        return Err(LaunchError::new(message).hint(installed::ADVICE.to_owned()));
    }
    let failed = |error| cannot_compile(source, error);
    let signals = Signals::catch().map_err(failed)?;
    let folder = TemporaryFolder::new().map_err(failed)?;
    let compiler = compiler(&jdk, source, folder.path(), options).map_err(failed)?;
    let answer = match run_compiler(compiler, &signals).map_err(failed)? {
        Outcome::Answer(answer) => answer,
        Outcome::Interrupted(signal) => {
            drop(folder);
            std::process::exit(signal.exit_status())
        }
    };
    std::fs::write(folder.path().join(ANSWER), &answer).map_err(failed)?;
    let compiled = read_answer(&answer, folder.path(), signals)?;
    Ok(Compiled { _owner: Some(folder), ..compiled })
}

fn take_over(folder: &Path) -> io::Result<Result<Compiled, LaunchError>> {
    Ok(read_answer(&std::fs::read_to_string(folder.join(ANSWER))?, folder, Signals::catch()?))
}

fn cannot_compile(source: &Path, error: io::Error) -> LaunchError {
    LaunchError::new(format!("error: cannot compile {}: {error}", source.display()))
}

fn read_answer(answer: &str, folder: &Path, signals: Signals) -> Result<Compiled, LaunchError> {
    match answer.lines().collect::<Vec<_>>()[..] {
        ["compiled", main_class, root, ref module @ ..] => Ok(Compiled {
            folder: folder.into(),
            _owner: None,
            signals,
            main_class: main_class.into(),
            root: root.into(),
            module: module.first().map(|&name| name.into()),
        }),
        ["refused", why] => Err(LaunchError::new(format!("error: {why}"))),
        _ => Err(LaunchError::new("error: compilation failed")),
    }
}

/// A JDK with a compiler, for the release `needed` if there is such a one. Otherwise the compiler will say so.
fn find_compiler(needed: u16) -> Result<Jdk, LaunchError> {
    let lacks_compiler = |jdk: &Jdk| {
        let lack = Unfit::LacksModule { module: "jdk.compiler".into(), user: "a source file".into() };
        (!jdk.has_module("jdk.compiler")).then_some(lack)
    };
    let unfit = |jdk: &Jdk| lacks_compiler(jdk).or_else(|| jdk.too_old_for(needed));
    // A trimmed image's compiler knows only the modules that are left.
    let search =
        Search::among(Jdk::installed(), |jdk| unfit(jdk).or_else(|| jdk.is_trimmed().then_some(Unfit::Trimmed)));
    let found = search.found.or_else(|| Search::among(Jdk::installed(), unfit).found);
    found.or_else(|| Search::among(Jdk::installed(), lacks_compiler).found).ok_or_else(|| {
        let message = "Error: running a source file takes a JDK's compiler, and none was found";
        LaunchError::new(message).hint(format!("{}{}", installed::ADVICE, sentences_on(&search.passed_over)))
    })
}

/// The command that runs `jdk-stubs/tools/SourceCompiler.java`, which knows the source launcher's rules.
fn compiler(jdk: &Jdk, source: &Path, folder: &Path, options: &Options) -> io::Result<Command> {
    const DRIVER: &str = "SourceCompiler";
    std::fs::write(folder.join(DRIVER).with_extension("class"), SOURCE_COMPILER)?;
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("--jdk").arg(&jdk.home);
    for variable in ["JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "CLASSPATH"] {
        command.env_remove(variable);
    }
    // The sources are read in the program's default charset. The answer is UTF-8, whichever property a JDK goes by.
    let charset = options.properties.get("file.encoding").map_or("UTF-8", String::as_str);
    command.arg(format!("-Dfile.encoding={charset}"));
    command.args(["-Dstdout.encoding=UTF-8", "-Dsun.stdout.encoding=UTF-8", "-cp"]).arg(folder).arg(DRIVER);
    command.arg(source).arg(folder.join("classes"));
    command.arg("-cp").arg(joined(&options.class_path)).args(options.for_compiler());
    let release = options.source_release.clone().unwrap_or_else(|| jdk.release.to_string());
    // `--release` would forbid `--add-exports`.
    command.arg(if release == jdk.release.to_string() { "--source" } else { "--release" }).arg(release);
    command.args(options.preview.then_some("--enable-preview"));
    Ok(command)
}

enum Outcome {
    Answer(String),
    Interrupted(Signal),
}

fn run_compiler(mut command: Command, signals: &Signals) -> io::Result<Outcome> {
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
    let output = child.stdout.take().expect("it was asked for");
    let (sender, answer) = mpsc::channel();
    std::thread::Builder::new().spawn(move || sender.send(io::read_to_string(output)))?;
    loop {
        let answer = answer.recv_timeout(SIGNAL_PATIENCE);
        if let Some(signal) = signals.take_ending() {
            child.kill()?;
            child.wait()?;
            return Ok(Outcome::Interrupted(signal));
        }
        if let Ok(answer) = answer {
            child.wait()?;
            return answer.map(Outcome::Answer);
        }
    }
}
