//! The command line, as `java` reads it.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::assertions::Assertions;
use super::error::LaunchError;
use super::{argument_file, hints};
use crate::explain::Settings;
use crate::jdk;
use crate::os;
use crate::runtime::Mode;

pub const USAGE: &str = include_str!("usage.txt");

/// References are 32 bits wide and count 8-byte cells.
const LARGEST_HEAP: u64 = 32 << 30;
const SMALLEST_HEAP: u64 = 2 << 20;
const SMALLEST_STACK: u64 = 136 << 10;
const LARGEST_STACK: u64 = 1 << 30;

/// Each with the property that a JDK reads it from, and what it takes. A property that ends in a dot is numbered.
const MODULE_OPTIONS: [(&str, &str, &str); 11] = [
    ("--module-path", "jdk.module.path", "module path specification"),
    ("--upgrade-module-path", "jdk.module.upgrade.path", "module path specification"),
    ("--limit-modules", "jdk.module.limitmods", "modules to be specified"),
    ("--add-modules", "jdk.module.addmods.", "modules to be specified"),
    ("--add-reads", "jdk.module.addreads.", "modules to be specified"),
    ("--add-exports", "jdk.module.addexports.", "modules to be specified"),
    ("--add-opens", "jdk.module.addopens.", "modules to be specified"),
    ("--patch-module", "jdk.module.patch.", "modules to be specified"),
    ("--enable-native-access", "jdk.module.enable.native.access.", "modules to be specified"),
    ("--illegal-native-access", "jdk.module.illegal.native.access", "a value"),
    ("--sun-misc-unsafe-memory-access", "sun.misc.unsafe.memory.access", "a value"),
];

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    Run(Program, Box<Options>),
    /// Print this and exit.
    Print {
        text: String,
        to_standard_error: bool,
        status: i32,
    },
    /// `--make-home`: the folder, and the JDK to make it from.
    MakeHome(PathBuf, LibraryRequest),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Program {
    /// The name as it was typed.
    Class(String),
    Jar(PathBuf),
    Source(PathBuf),
    /// `module` or `module/class`.
    Module(String),
    /// There are only `Options::questions` to answer.
    None,
}

/// Where a `Program` starts, once its jar has been opened or its source compiled.
pub enum Start {
    /// The main class's internal name.
    Class(String),
    /// `module` or `module/class`.
    Module(String),
    Nothing,
}

impl Start {
    pub fn at_class(name: &str) -> Start {
        Start::Class(name.replace('.', "/"))
    }
}

/// What a JDK's library prints for the launcher, before any program runs.
#[derive(Debug, PartialEq, Eq)]
pub enum Question {
    Version {
        to_standard_error: bool,
    },
    /// The whole option, such as `-XshowSettings:vm`.
    Settings(String),
    ListModules,
    DescribeModule(String),
    ValidateModules,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum LibraryRequest {
    #[default]
    Automatic,
    Embedded,
    Jdk(PathBuf),
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// For `main`.
    pub arguments: Vec<String>,
    /// The options themselves, for programs that ask how the VM was started.
    pub given: Vec<String>,
    /// With wildcards expanded. An empty path means the current folder.
    pub class_path: Vec<PathBuf>,
    /// `-Xbootclasspath/a:`.
    pub boot_class_path: Vec<PathBuf>,
    /// `-D`, and `--add-opens` and its kin as the `jdk.module.` properties that class libraries read them from.
    pub properties: IndexMap<String, String>,
    pub assertions: Assertions,
    /// In bytes.
    pub max_heap: Option<u64>,
    pub initial_heap: Option<u64>,
    pub stack_size: Option<u64>,
    /// `-XX:MaxRAM`, and the share of it that `-XX:MaxRAMPercentage` gives the heap.
    pub max_ram: Option<u64>,
    pub heap_millionths: Option<u64>,
    pub flags: crate::runtime::Flags,
    pub library: LibraryRequest,
    /// The home that `--make-home` made, if this is its `bin/java`.
    pub home: Option<PathBuf>,
    /// Each `-javaagent:`, as `jar` or `jar=options`.
    pub agents: Vec<String>,
    pub questions: Vec<Question>,
    /// `--dry-run`.
    pub stops_before_main: bool,
    /// `-XX:CompiledSource`: the folder into which another Cortado has compiled the source file.
    pub compiled_source: Option<PathBuf>,
    pub preview: bool,
    /// `--source`: the release that a source file is compiled for.
    pub source_release: Option<String>,
    /// `-XX:+StressGC`.
    pub stress_collector: bool,
    /// `-XX:-Optimize`.
    pub plain_translation: bool,
    /// `-XX:-ShowCodeDetailsInExceptionMessages`.
    pub bare_null_messages: bool,
    pub views: Settings,
    /// The options that tune a part of HotSpot which Cortado does not have.
    pub without_effect: Vec<String>,
    pub runs_jar: bool,
    pub source_launch: Option<SourceLaunch>,
    /// Lines for standard error, before the program starts.
    pub notices: Vec<String>,
}

/// A program that was started from its source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLaunch {
    pub source: PathBuf,
    /// The folder in which its package starts.
    pub root: PathBuf,
    /// The temporary folder of its classes.
    pub classes: PathBuf,
}

/// Gets the value of the option that is being read. It is given what the option requires, for the error.
pub type OptionValue<'a> = &'a mut dyn FnMut(&str) -> Result<String, LaunchError>;

impl Options {
    /// Whether only a JDK's library can answer.
    pub fn is_for_jdk(&self, question: &Question) -> bool {
        !matches!(question, Question::Version { .. }) || self.home.is_some()
    }

    pub fn set_module_property(&mut self, key: &str, value: String) {
        let count = self.properties.keys().filter(|other| other.starts_with(key)).count();
        self.properties.insert(if key.ends_with('.') { format!("{key}{count}") } else { key.into() }, value);
    }

    /// The options about modules, as the compiler takes them too.
    pub fn for_compiler(&self) -> impl Iterator<Item = &String> {
        let shared = ["--module-path=", "--upgrade-", "--limit-", "--add-modules=", "--add-exports="];
        self.given.iter().filter(move |option| shared.iter().any(|start| option.starts_with(start)))
    }
}

/// Reads the arguments after the command's own name. `variable` looks into the environment.
pub fn parse(arguments: Vec<String>, variable: impl Fn(&str) -> Option<String>) -> Result<Command, LaunchError> {
    let mut parser = Parser { waiting: arguments.into(), class_path: variable("CLASSPATH"), ..Parser::default() };
    let variable = |name: &str| variable(name).filter(|value| !value.trim().is_empty());
    for (name, prefix) in [("JDK_JAVA_OPTIONS", "NOTE: "), ("JAVA_TOOL_OPTIONS", "")] {
        let Some(text) = variable(name) else { continue };
        parser.options.notices.push(format!("{prefix}Picked up {name}: {text}"));
        for argument in argument_file::split_variable(name, &text)?.into_iter().rev() {
            parser.waiting.push_front(argument);
            parser.variables.push_front(name);
        }
    }
    parser.overrides = variable("_JAVA_OPTIONS");
    parser.options.home = jdk::own_home();
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable).unwrap_or_default();
    parser.options.views = Settings::for_locale(&locale);
    parser.run()
}

pub fn version(flags: &crate::runtime::Flags) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let mode = flags.mode().name();
    format!("cortado version \"{version}\"\nCortado 64-Bit VM (build {version}, {mode}, Java 1.1 to 25)\n")
}

/// The answer to `-fullversion`, which has quotes, or to `--full-version`.
fn full_version(home: Option<&Path>, is_quoted: bool) -> String {
    let (name, version) = match home.and_then(jdk::version_of) {
        Some(version) => ("openjdk", version),
        None => ("cortado", env!("CARGO_PKG_VERSION").into()),
    };
    if is_quoted { format!("{name} full version \"{version}\"\n") } else { format!("{name} {version}\n") }
}

#[derive(Default)]
struct Parser {
    options: Options,
    waiting: VecDeque<String>,
    /// The first of the waiting arguments may be from the environment. This has the variable's name for each of those.
    variables: VecDeque<&'static str>,
    /// The variable that the latest argument is from, perhaps by way of a file.
    variable: Option<&'static str>,
    /// How many of the waiting arguments came from an argument file. Such files do not nest.
    from_file: usize,
    class_path: Option<String>,
    is_jar: bool,
    /// `--disable-@files`.
    ignores_files: bool,
    /// `_JAVA_OPTIONS`, which comes after the command line.
    overrides: Option<String>,
    home_to_make: Option<PathBuf>,
}

impl Parser {
    fn run(mut self) -> Result<Command, LaunchError> {
        let print =
            |text: &str, to_standard_error, status| Command::Print { text: text.into(), to_standard_error, status };
        while let Some(argument) = self.next()? {
            if let Some(variable) = self.variable {
                check_in_variable(variable, &argument)?;
            }
            match argument.as_str() {
                "-h" | "-help" | "-?" | "-X" | "--help" | "--help-extra" => {
                    return Ok(print(USAGE, !argument.starts_with("--"), 0));
                }
                "-fullversion" | "--full-version" | "-Xinternalversion" => {
                    let text = full_version(self.options.home.as_deref(), argument == "-fullversion");
                    return Ok(print(&text, argument == "-fullversion", 0));
                }
                "-version" | "--version" if self.options.home.is_none() && self.options.questions.is_empty() => {
                    return Ok(print(&version(&self.options.flags), argument == "-version", 0));
                }
                "-showversion" if self.options.home.is_none() => {
                    self.options.notices.push(version(&self.options.flags).trim_end().into())
                }
                "-version" | "--version" | "-showversion" | "--show-version" => {
                    self.options.questions.push(Question::Version { to_standard_error: !argument.starts_with("--") });
                    if !argument.contains("show") {
                        return self.finish(Program::None);
                    }
                }
                "-m" | "--module" => {
                    let missing = || LaunchError::new(format!("Error: {argument} requires module name"));
                    let module = self.next()?.ok_or_else(missing)?;
                    return self.finish(Program::Module(module));
                }
                option if option.starts_with("--module=") => {
                    return self.finish(Program::Module(option["--module=".len()..].into()));
                }
                "-jar" => self.is_jar = true,
                option if option.starts_with('-') => self.option(option)?,
                _ if self.is_jar => return self.finish(Program::Jar(argument.into())),
                file if self.options.source_release.is_some()
                    || file.ends_with(".java") && Path::new(file).is_file() =>
                {
                    return self.finish(Program::Source(argument.into()));
                }
                _ => return self.finish(Program::Class(argument)),
            }
        }
        if self.is_jar {
            return Err(LaunchError::new("Error: -jar requires jar file specification"));
        }
        if self.home_to_make.is_some() || !self.options.questions.is_empty() {
            return self.finish(Program::None);
        }
        Ok(print(USAGE, true, 1))
    }

    fn next(&mut self) -> Result<Option<String>, LaunchError> {
        while let Some(argument) = self.waiting.pop_front() {
            if self.from_file > 0 {
                self.from_file -= 1;
                return Ok(Some(argument));
            }
            self.variable = self.variables.pop_front();
            let Some(file) = argument.strip_prefix('@').filter(|file| !file.is_empty() && !self.ignores_files) else {
                return Ok(Some(argument));
            };
            if file.starts_with('@') {
                return Ok(Some(file.into()));
            }
            let arguments = argument_file::read(file)?;
            self.from_file = arguments.len();
            for argument in arguments.into_iter().rev() {
                self.waiting.push_front(argument);
            }
        }
        Ok(None)
    }

    fn option(&mut self, option: &str) -> Result<(), LaunchError> {
        let (name, attached) = match option.split_once('=') {
            Some((name, value)) if option.starts_with("--") => (name, Some(value)),
            _ => (option, None),
        };
        let mut views = std::mem::take(&mut self.options.views);
        let mut value = |what: &str| match attached {
            Some(value) => Ok(value.to_owned()),
            None => self.next()?.ok_or_else(|| LaunchError::new(format!("Error: {name} requires {what}"))),
        };
        let is_for_views = views.accept(name, attached, &mut value)?;
        match name {
            _ if is_for_views => {}
            "-cp" | "-classpath" | "--class-path" => self.class_path = Some(value("class path specification")?),
            "--jdk" => self.options.library = LibraryRequest::Jdk(value("a JDK's folder")?.into()),
            "--make-home" => self.home_to_make = Some(value("a folder")?.into()),
            "--source" => self.options.source_release = Some(value("source version")?),
            _ if let Some(folder) = name.strip_prefix("-XX:CompiledSource=") => {
                self.options.compiled_source = Some(folder.into());
            }
            "-d" | "--describe-module" => {
                let module = value("module name")?;
                self.options.questions.push(Question::DescribeModule(module));
            }
            "--finalization" => self.options.flags.disable_finalization = value("enabled or disabled")? == "disabled",
            "--illegal-access" => self.options.without_effect.push(option.into()),
            _ if let Some((long, key, what)) = module_option(name) => {
                let text = value(what)?;
                self.options.given.push(format!("{long}={text}"));
                self.options.set_module_property(key, text);
            }
            _ => self.switch(option)?,
        }
        self.options.views = views;
        // Programs pass these on to another `java`, which would not know Cortado's own.
        let is_for_vm = !option.starts_with("--") && !matches!(name, "-cp" | "-classpath" | "-p" | "-d");
        if is_for_vm || name == "--enable-preview" {
            self.options.given.push(option.into());
        }
        Ok(())
    }

    /// An option that is a single word.
    fn switch(&mut self, option: &str) -> Result<(), LaunchError> {
        let options = &mut self.options;
        let after = |prefixes: &[&str]| prefixes.iter().find_map(|prefix| option.strip_prefix(prefix));
        let size = |text, what| parse_size(text).map(Some).ok_or_else(|| hints::bad_size(what, option));
        if let Some(property) = after(&["-D"]) {
            match property.split_once('=').unwrap_or((property, "")) {
                ("java.class.path", path) => self.class_path = Some(path.into()),
                (name, value) => _ = options.properties.insert(name.into(), value.into()),
            }
        } else if let Some(text) = after(&["-Xmx", "-XX:MaxHeapSize="]) {
            options.max_heap = size(text, "maximum heap")?;
        } else if let Some(text) = after(&["-Xms", "-XX:InitialHeapSize="]) {
            options.initial_heap = size(text, "initial heap")?;
        } else if let Some(text) = after(&["-Xmn"]) {
            options.flags.young_bytes = size(text, "initial young generation")?;
            if options.flags.young_bytes == Some(0) {
                return Err(hints::bad_size("initial young generation", option));
            }
        } else if let Some(text) = after(&["-Xss"]) {
            options.stack_size = size(text, "thread stack")?.filter(|&size| size > 0);
        } else if let Some(path) = after(&["-Xbootclasspath/a:"]) {
            options.boot_class_path.extend(split_path(path));
        } else if let Some(high) = after(&["-XX:AutoBoxCacheMax="]) {
            options.properties.insert("java.lang.Integer.IntegerCache.high".into(), high.into());
        } else if after(&["-XshowSettings"]).is_some() {
            options.questions.push(Question::Settings(option.into()));
        } else if let Some(agent) = after(&["-javaagent:"]) {
            options.agents.push(agent.into());
        } else if let Some(library) = after(&["-agentlib:", "-agentpath:", "-Xrun"]) {
            return Err(hints::native_agent(option, library));
        } else {
            match option {
                "--dry-run" => options.stops_before_main = true,
                "--disable-@files" => self.ignores_files = true,
                "--list-modules" => options.questions.push(Question::ListModules),
                "--validate-modules" => {
                    options.questions.push(Question::ValidateModules);
                    options.properties.insert("jdk.module.validation".into(), "true".into());
                }
                "--show-module-resolution" => {
                    options.properties.insert("jdk.module.showModuleResolution".into(), "true".into());
                }
                "--no-jdk" => options.library = LibraryRequest::Embedded,
                "--enable-preview" => options.preview = true,
                "-XX:+StressGC" | "-XX:-StressGC" => options.stress_collector = option.contains('+'),
                "-XX:-Optimize" | "-XX:+Optimize" => options.plain_translation = !option.contains('+'),
                "-XX:-ShowCodeDetailsInExceptionMessages" | "-XX:+ShowCodeDetailsInExceptionMessages" => {
                    options.bare_null_messages = !option.contains('+');
                }
                "-noverify" | "-Xverify:none" => {
                    options.notices.push(format!("Warning: {option} is ignored: Cortado always verifies."));
                }
                _ if options.tune(option)? || options.assertions.accept(option) => {}
                _ if is_tuning(option) => options.without_effect.push(option.into()),
                _ => return Err(hints::unknown_option(option)),
            }
        }
        Ok(())
    }

    fn finish(mut self, mut program: Program) -> Result<Command, LaunchError> {
        let arguments = std::mem::take(&mut self.waiting).into();
        if let Some(text) = self.overrides.take() {
            self.options.notices.push(format!("Picked up _JAVA_OPTIONS: {text}"));
            for option in argument_file::split_variable("_JAVA_OPTIONS", &text)? {
                self.option(&option)?;
            }
        }
        let mut options = Options { arguments, ..self.options };
        if let Some(folder) = self.home_to_make {
            return Ok(Command::MakeHome(folder, options.library));
        }
        if options.questions.iter().any(|it| !matches!(it, Question::Version { .. } | Question::Settings(_))) {
            program = Program::None;
        }
        check_sizes(&options)?;
        if options.flags.mode == Some(Mode::Compiled) && options.flags.mode() != Mode::Compiled {
            let warning = "Warning: -Xcomp is ignored: it takes the feature `jit`, on x86-64 or AArch64.";
            options.notices.push(warning.into());
        }
        // All that a first size can do is to raise the default maximum.
        if options.max_heap.is_some() {
            let is_first_size = |option: &&String| option.starts_with("-Xms") || option.starts_with("-XX:InitialHeap");
            options.without_effect.extend(options.given.iter().filter(is_first_size).cloned());
        }
        if options.views.has_seed() {
            let is_compiling = |option: &&String| ["-Xcomp", "-Xmixed"].contains(&option.as_str());
            options.without_effect.extend(options.given.iter().filter(is_compiling).cloned());
        }
        options.class_path =
            split_path(&self.class_path.unwrap_or_default()).into_iter().flat_map(expand_wildcard).collect();
        if options.properties.contains_key("java.ext.dirs") {
            if matches!(options.library, LibraryRequest::Jdk(_)) {
                let hint = "Only the embedded library has an extension loader: leave out --jdk.".to_owned();
                return Err(LaunchError::new("-Djava.ext.dirs is not supported with --jdk").hint(hint));
            }
            options.library = LibraryRequest::Embedded;
        }
        Ok(Command::Run(program, Box::new(options)))
    }
}

/// The row of `MODULE_OPTIONS` for an option.
fn module_option(name: &str) -> Option<(&'static str, &'static str, &'static str)> {
    let name = if name == "-p" { "--module-path" } else { name };
    MODULE_OPTIONS.into_iter().find(|&(long, _, _)| long == name)
}

/// A variable applies to every launch, so it may neither name the program nor keep it from running.
fn check_in_variable(variable: &str, argument: &str) -> Result<(), LaunchError> {
    let decisive =
        "-jar -m --module --dry-run -h -help -? --help -X --help-extra -version --version -fullversion --full-version";
    let name = argument.split('=').next().unwrap_or(argument);
    let is_option = argument.starts_with('-');
    if is_option && !decisive.split(' ').any(|option| option == name) {
        return Ok(());
    }
    Err(if variable != "JDK_JAVA_OPTIONS" {
        LaunchError::new(format!("Unrecognized option: {argument}"))
            .hint(format!("Move it from {variable} to the command line."))
    } else if is_option {
        LaunchError::new(format!("Error: Option {argument} is not allowed in environment variable {variable}"))
    } else {
        LaunchError::new(format!("Error: Cannot specify main class in environment variable {variable}"))
    })
}

/// Whether an option tunes a part of HotSpot that Cortado does not have.
fn is_tuning(option: &str) -> bool {
    let words = "-server -client -Xbatch -Xrs -Xdiag -Xdebug -Xfuture -Xnoclassgc -Xcheck:jni -verify -verbosegc -Xlog";
    let prefixes = "-XX: -Xshare: -Xlog: -Xloggc: -Xverify: -verbose:gc -verbose:jni -verbose:module -splash:";
    words.split(' ').any(|word| word == option) || prefixes.split(' ').any(|prefix| option.starts_with(prefix))
}

pub(super) fn parse_size(text: &str) -> Option<u64> {
    let (digits, unit) = text.split_at(text.find(|it: char| !it.is_ascii_digit()).unwrap_or(text.len()));
    let power = ["", "k", "m", "g", "t"].iter().position(|known| known.eq_ignore_ascii_case(unit))?;
    digits.parse::<u64>().ok()?.checked_mul(1 << (10 * power))
}

fn check_sizes(options: &Options) -> Result<(), LaunchError> {
    let refuse = |problem: &str| LaunchError::new(format!("Error occurred during initialization of VM\n{problem}"));
    let max_heap = options.max_heap.unwrap_or(LARGEST_HEAP);
    if max_heap < SMALLEST_HEAP {
        return Err(refuse("Too small maximum heap").hint(hints::missing_unit("-Xmx", max_heap, 'm', "2m")));
    }
    if max_heap > LARGEST_HEAP {
        return Err(refuse("Too large maximum heap").hint("Cortado's heap is at most 32 GiB: -Xmx32g.".to_owned()));
    }
    if options.initial_heap.is_some_and(|initial| initial > max_heap) {
        return Err(refuse("Initial heap size set to a larger value than the maximum heap size"));
    }
    match options.stack_size {
        Some(size @ ..SMALLEST_STACK) => {
            let error = LaunchError::new("The Java thread stack size specified is too small. Specify at least 136k");
            Err(error.hint(hints::missing_unit("-Xss", size, if size < 136 { 'm' } else { 'k' }, "136k")))
        }
        Some(size) if size > LARGEST_STACK => Err(LaunchError::new("Invalid thread stack size: the largest is -Xss1g")),
        _ => Ok(()),
    }
}

fn split_path(path: &str) -> Vec<PathBuf> {
    os::files::split_paths(path).collect()
}

/// `lib/*` stands for the jars directly in `lib`. Without any it stays as it is, and names nothing.
fn expand_wildcard(entry: PathBuf) -> Vec<PathBuf> {
    let jars = match entry.parent() {
        Some(folder) if entry.ends_with("*") => hints::jars_in(folder),
        _ => Vec::new(),
    };
    if jars.is_empty() { vec![entry] } else { jars }
}
