//! The launcher's errors: HotSpot's first line, then the fix, worked out from what is on disk.

use std::io;
use std::path::{self, Path, PathBuf};

use super::error::LaunchError;
use crate::classfile::{ClassFile, ParseOptions, descriptor};
use crate::classpath::{ClassPath, Entry};
use crate::os;

/// How many files a search for a misplaced class looks at.
const SEARCH_LIMIT: usize = 5_000;

const KNOWN_OPTIONS: &str = "--class-path -classpath -cp -jar -version --help --explain --trace --report --source-path \
                             --lang --seed --explore --jdk --no-jdk --enable-preview --add-opens --module-path --module --make-home --dry-run \
                             -verbose:class -ea -da \
                             --only --why --timeline --source-encoding";

/// The candidate that `word` is most likely a slip for.
fn nearest<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let distance = |candidate: &str| strsim::damerau_levenshtein(&word.to_lowercase(), &candidate.to_lowercase());
    let nearest = candidates.filter(|&candidate| candidate != word).min_by_key(|candidate| distance(candidate))?;
    (distance(nearest) <= (word.chars().count() / 3).min(2)).then_some(nearest)
}

/// A word as it must be typed into a shell.
fn typed(word: impl AsRef<Path>) -> String {
    let word = word.as_ref().to_string_lossy();
    let is_plain = word.chars().all(|it| it.is_alphanumeric() || "./_-:".contains(it) || path::is_separator(it));
    match is_plain {
        true => word.into(),
        // No name of a file has a double quote in it there.
        false if os::IS_WINDOWS => format!("\"{word}\""),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let names = os::files::names_in(or_current(folder)).unwrap_or_default();
    let mut files: Vec<_> = names.into_iter().map(|name| folder.join(name)).collect();
    files.sort();
    files
}

pub fn jars_in(folder: &Path) -> Vec<PathBuf> {
    files_in(folder).into_iter().filter(|file| file.extension().is_some_and(|it| it == "jar" || it == "JAR")).collect()
}

/// The files under a folder, nearest first, relative to it.
fn files_under(root: &Path) -> Vec<PathBuf> {
    let mut found = files_in(root);
    let mut next = 0;
    while next < found.len() && found.len() < SEARCH_LIMIT {
        let is_hidden = found[next].file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        if !is_hidden && !found[next].is_symlink() {
            found.extend(files_in(&found[next]));
        }
        next += 1;
    }
    found.iter().filter_map(|file| file.strip_prefix(root).ok().map(Path::to_owned)).collect()
}

pub fn unknown_option(option: &str) -> LaunchError {
    let hint = match nearest(option.split('=').next().unwrap_or(option), KNOWN_OPTIONS.split_whitespace()) {
        Some(known) => format!("Did you mean {known}?"),
        None => "cortado --help lists the options. A program's own arguments go after its class name.".into(),
    };
    LaunchError::new(format!("Unrecognized option: {option}")).hint(hint)
}

/// `library` is what follows `-agentlib:`, `-agentpath:` or `-Xrun`.
pub fn native_agent(option: &str, library: &str) -> LaunchError {
    let hint = match library.starts_with("jdwp") {
        true => {
            "Cortado has no debugger agent. Debug with java, or step through a run on the page of --report FILE.html."
        }
        false => "Cortado loads no native agents, only those of -javaagent. Run with java to use this one.",
    };
    LaunchError::new(format!("Error: {option} is not supported")).hint(hint.to_owned())
}

pub fn bad_size(what: &str, option: &str) -> LaunchError {
    let hint = "A size is a whole number and one of k, m or g, with no space: -Xmx512m.";
    LaunchError::new(format!("Invalid {what} size: {option}")).hint(hint.to_owned())
}

pub fn missing_unit(option: &str, bytes: u64, unit: char, least: &str) -> String {
    if bytes == 0 || (bytes.is_multiple_of(1024) && bytes > 16 << 10) {
        return format!("The least is {option}{least}.");
    }
    format!("That is {bytes} bytes. Did you mean {option}{bytes}{unit}?")
}

/// The main class, as typed, could not be loaded. `error` is the dotted class of the throwable.
pub fn main_class_failed(name: &str, error: &str, message: &str, class_path: &[PathBuf]) -> LaunchError {
    if !matches!(error, "java.lang.ClassNotFoundException" | "java.lang.NoClassDefFoundError") {
        let hint = if error == "java.lang.UnsupportedClassVersionError" { too_new(message) } else { None };
        let headline = format!("Error: LinkageError occurred while loading main class {name}");
        return LaunchError::new(format!("{headline}\n\t{error}: {message}")).hint(hint);
    }
    let hint = if let Some((_, actual)) = message.split_once("(wrong name: ") {
        misplaced(name, actual.trim_end_matches(')'), class_path)
    } else if error == "java.lang.NoClassDefFoundError" {
        Some(format!("{name} was found, but it needs {}. {}", message.replace('/', "."), searched(class_path)))
    } else {
        Some(not_found(name, class_path))
    };
    LaunchError::new(format!("Error: Could not find or load main class {name}\nCaused by: {error}: {message}"))
        .hint(hint)
}

fn too_new(message: &str) -> Option<String> {
    let release_after = |text: &str| {
        let (_, version) = message.split_once(text)?;
        let (major, _) = version.split_once('.')?;
        major.parse::<u16>().ok()?.checked_sub(44)
    };
    let compiled = release_after("(class file version ")?;
    let known = release_after("versions up to ")?;
    Some(format!(
        "It was compiled for Java {compiled}, and this run is Java {known}. Compile with javac --release {known}."
    ))
}

fn searched(class_path: &[PathBuf]) -> String {
    let entries: Vec<_> = class_path.iter().map(|entry| or_current(entry).display().to_string()).collect();
    format!("Looked in: {}", entries.join(", "))
}

/// The command that runs the class `actual`, whose file is at `file`.
fn command_for(file: &Path, actual: &str) -> Option<String> {
    let mut root = file.parent()?.to_owned();
    for package in actual.split('/').rev().skip(1) {
        if !or_current(&root).canonicalize().ok()?.ends_with(package) {
            return None;
        }
        if root.ends_with(package) { _ = root.pop() } else { root.push("..") }
    }
    let root = root.strip_prefix(".").unwrap_or(&root);
    let option = if root.as_os_str().is_empty() { String::new() } else { format!("-cp {} ", typed(root)) };
    Some(format!("cortado {option}{}", typed(actual.replace('/', "."))))
}

fn command_for_file(file: &Path) -> Option<String> {
    let class = ClassFile::parse(std::fs::read(file).ok()?, ParseOptions::TRUSTED).ok()?;
    command_for(file, class.name())
}

fn misplaced(name: &str, actual: &str, class_path: &[PathBuf]) -> Option<String> {
    let found = ClassPath::new(class_path.to_vec()).find_class(&name.replace('.', "/")).ok()??;
    let dotted = actual.replace('/', ".");
    let has_right_name = found.source.ends_with(&format!("{}.class", simple_name(actual)));
    let command = if has_right_name { command_for(Path::new(&found.source), actual) } else { None };
    Some(match (command, dotted.rsplit_once('.')) {
        (Some(command), Some((package, _))) => format!("This class is in package {package}. Run: {command}"),
        (Some(command), None) => format!("This class is in no package. Run: {command}"),
        (None, _) => {
            format!("This file holds the class {dotted}, so it must be at {actual}.class. javac -d . puts it there.")
        }
    })
}

fn simple_name(class: &str) -> &str {
    class.rsplit(['.', '/']).next().unwrap_or(class)
}

fn not_found(name: &str, class_path: &[PathBuf]) -> String {
    if name.starts_with('\u{FEFF}') {
        return "The argument file starts with a byte order mark. Save it as UTF-8 without one.".into();
    }
    if name.starts_with(['–', '—']) {
        return "That starts with a dash from a word processor. Type a plain - instead.".into();
    }
    if let Some(class) = name.strip_suffix(".class") {
        let command = command_for_file(Path::new(name)).unwrap_or_else(|| format!("cortado {}", typed(class)));
        return format!("Give the class, not the file: {command}");
    }
    if name.ends_with(".jar") && Path::new(name).is_file() {
        return format!("A jar runs with: cortado -jar {}", typed(name));
    }
    if name.ends_with(".java") {
        return format!("There is no file {name} in {}", current_folder());
    }
    bad_entry(class_path).unwrap_or_else(|| match near_miss(name, class_path) {
        Some(advice) => format!("{}. {advice}", searched(class_path)),
        None => searched(class_path),
    })
}

fn current_folder() -> String {
    std::env::current_dir().unwrap_or_default().display().to_string()
}

fn bad_entry(class_path: &[PathBuf]) -> Option<String> {
    class_path.iter().find_map(|entry| {
        let error = Entry::open(or_current(entry), 0).err()?;
        let entry = entry.display().to_string();
        Some(match error.kind() {
            // Only a drive's letter has a colon after it.
            _ if os::IS_WINDOWS && entry.rfind(':').is_some_and(|place| place != 1 || entry.starts_with('.')) => {
                format!("No entry {entry} exists. The separator here is ';'.")
            }
            io::ErrorKind::NotFound if entry.contains(';') && !os::IS_WINDOWS => {
                format!("No entry {entry} exists. The separator here is ':'.")
            }
            io::ErrorKind::NotFound if entry.contains('\\') && !os::IS_WINDOWS => {
                format!("No entry {entry} exists. Paths here use '/'.")
            }
            io::ErrorKind::NotFound => format!("No entry {entry} exists. {}", searched(class_path)),
            _ if entry.ends_with(".class") => format!("The class path takes the folder of {entry}, not the file."),
            _ => format!("The entry {entry} cannot be read as a jar: {error}"),
        })
    })
}

/// A class file in another folder or package, a source file, or a class with a similar name.
fn near_miss(name: &str, class_path: &[PathBuf]) -> Option<String> {
    let simple = simple_name(name);
    let roots = class_path.iter().map(PathBuf::as_path).chain([Path::new("")]);
    let files: Vec<PathBuf> =
        roots.flat_map(|root| files_under(root).into_iter().map(|file| root.join(file))).collect();
    let named = |extension| files.iter().filter(move |file| file.ends_with(format!("{simple}.{extension}")));
    if let Some(command) = named("class").find_map(|file| command_for_file(file)) {
        return Some(format!("Did you mean: {command}"));
    }
    if let Some(source) = named("java").next() {
        return Some(format!("Found {simple}.java but no {simple}.class. Compile it first: javac {}", typed(source)));
    }
    let listing = |entry: &Entry| match entry.is_jar() {
        true => entry.file_names(),
        false => files_under(&entry.path).iter().map(|file| file.display().to_string()).collect(),
    };
    let files: Vec<String> = ClassPath::new(class_path.to_vec()).entries().flat_map(|entry| listing(&entry)).collect();
    let classes: Vec<String> =
        files.iter().filter_map(|file| Some(file.strip_suffix(".class")?.replace(path::is_separator, "."))).collect();
    let classes = || classes.iter().map(String::as_str);
    let meant = classes().find(|class| simple_name(class) == simple).or_else(|| nearest(name, classes()))?;
    Some(format!("Did you mean {meant}?"))
}

/// The class has no method that counts as `main`.
pub fn no_main_method(class: &ClassFile) -> LaunchError {
    const DEFINE: &str = "please define the main method as:\n   public static void main(String[] args)";
    let name = class.name().replace('/', ".");
    let methods = class.methods.iter().map(|it| (it.access, class.pool.utf8(it.name), class.pool.utf8(it.descriptor)));
    let takes_strings = |method: &str| method.starts_with("([Ljava/lang/String;)");
    let candidates = methods.filter(|(_, name, _)| name.eq_ignore_ascii_case("main"));
    let Some((access, spelling, method)) = candidates.max_by_key(|&(_, name, it)| (name == "main", takes_strings(it)))
    else {
        return LaunchError::new(format!("Error: Main method not found in class {name}, {DEFINE}"));
    };
    let found = format!("{spelling}({})", descriptor::source_parameters(method).replace("java.lang.", ""));
    let newer = format!("This class was compiled for Java {}; from Java 25 on", class.major_version - 44);
    let (problem, hint) = if spelling != "main" {
        ("not found", format!("Found {found}; the name must be main, in lower case."))
    } else if method == "()V" && class.major_version < 69 {
        ("not found", format!("Found {found}; it needs String[]. {newer} it may do without."))
    } else if !takes_strings(method) && !method.starts_with("()") {
        ("not found", format!("Found {found}; it needs String[]."))
    } else if access.is_private() || (!access.is_public() && class.major_version < 69) {
        ("not found", format!("Found {found}, but it is not public."))
    } else if !method.ends_with(")V") {
        ("must return a value of type void", format!("Found {found}; set an exit status with System.exit."))
    } else {
        ("is not static", format!("Add static. {newer} main may be an instance method."))
    };
    LaunchError::new(format!("Error: Main method {problem} in class {name}, {DEFINE}")).hint(hint)
}

pub fn unopenable_jar(jar: &Path, error: &io::Error) -> LaunchError {
    if jar.exists() && error.kind() != io::ErrorKind::PermissionDenied {
        let error_line = format!("Error: Invalid or corrupt jarfile {}", jar.display());
        return LaunchError::new(error_line).hint(format!("It is no zip file, or it was cut short: {error}"));
    }
    let jars: Vec<_> = jars_in(jar.parent().unwrap_or(jar)).iter().map(|jar| jar.display().to_string()).collect();
    let hint = match error.kind() {
        io::ErrorKind::NotFound if jars.is_empty() => {
            format!("No such file. The current folder is {}", current_folder())
        }
        io::ErrorKind::NotFound => format!("No such file. The jars there are: {}", jars.join(", ")),
        _ => error.to_string(),
    };
    LaunchError::new(format!("Error: Unable to access jarfile {}", jar.display())).hint(hint)
}

pub fn malformed_manifest(jar: &Entry, line: &str) -> LaunchError {
    let hint = match line.starts_with('\u{FEFF}') {
        true => "Its manifest starts with a byte order mark. Save it as UTF-8 without one.".into(),
        false => format!("Its manifest has the line \"{line}\". A line must be a name, a colon, a space and a value."),
    };
    LaunchError::new(format!("Error: Invalid or corrupt jarfile {}", jar.path.display())).hint(hint)
}

pub fn no_main_attribute(jar: &Entry) -> LaunchError {
    let runnable = |file: &String| {
        let class = ClassFile::parse(jar.read(file).ok()??, ParseOptions::TRUSTED).ok()?;
        class.find_method("main", "([Ljava/lang/String;)V").or(class.find_method("main", "()V"))?;
        let name = class.name().replace('/', ".");
        Some(format!("{name} in this jar has a main method: cortado -cp {} {}", typed(&jar.path), typed(&name)))
    };
    let manifest = jar.read("META-INF/MANIFEST.MF").ok().flatten().unwrap_or_default();
    let hint = if jar.manifest.unterminated.is_some() && manifest.windows(10).any(|word| word == b"Main-Class") {
        Some("The manifest's last line has no line break after it, so it does not count.".into())
    } else if manifest.windows(11).any(|word| word == b"\nMain-Class") {
        Some("Main-Class comes after a blank line in the manifest, which ends its main section.".into())
    } else {
        jar.file_names().iter().filter(|file| file.ends_with(".class")).take(SEARCH_LIMIT).find_map(runnable)
    };
    LaunchError::new(format!("no main manifest attribute, in {}", jar.path.display())).hint(hint)
}
