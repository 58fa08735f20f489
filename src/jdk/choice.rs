//! Which class library a program runs on.

use std::cell::LazyCell;

use super::agents::Agent;
use super::installed::{self, Jdk, Search};
use super::look_ahead::LookAhead;
use super::look_ahead::core::is_library_property;
use super::needs::{Needs, module_declarations};
use super::platform::Platform;
use crate::classpath::{ClassPath, Entry};
use crate::launcher::{
    Choice, LaunchError, LibraryReason, LibraryRequest, Options, PassedOver, Start, Unfit, sentences_on,
};

const COMMAND_LINE: &str = "the command line";

/// Decides between the embedded library and a JDK's. `needed` is what only a JDK can do, if the launch has any such thing.
pub fn choose(
    options: &mut Options,
    start: &Start,
    jar: Option<&Entry>,
    needed: Option<&'static str>,
) -> Result<(Choice, Option<Platform>), LaunchError> {
    let mut agents = options.agents.iter().map(|it| Agent::of_option(it)).collect::<Result<Vec<_>, _>>()?;
    agents.extend(jar.and_then(Agent::of_executable));
    if !agents.is_empty() {
        options.set_module_property("jdk.module.addmods.", "java.instrument".into());
        options.boot_class_path.extend(agents.iter().flat_map(|agent| agent.boot_class_path.clone()));
    }
    if let Start::Module(name) = start {
        options.properties.insert("jdk.module.main".into(), name.split('/').next().unwrap_or(name).into());
    }
    let (Search { found, passed_over }, reason) = search(options, start, needed, Jdk::installed)?;
    let choice = Choice { jdk: found.as_ref().map(|jdk| jdk.home.clone()), reason, passed_over };
    let attribute = |name| jar?.manifest.get(name).map(str::to_owned);
    let platform =
        found.map(|jdk| Platform { jdk, agents, exports: attribute("Add-Exports"), opens: attribute("Add-Opens") });
    Ok((choice, platform))
}

/// No JDK if the program stays in the embedded library's core, else the best of `installed`.
pub(super) fn search<I: Iterator<Item = Result<Jdk, PassedOver>>>(
    options: &Options,
    start: &Start,
    needed: Option<&'static str>,
    installed: impl Fn() -> I,
) -> Result<(Search, LibraryReason), LaunchError> {
    if let (LibraryRequest::Jdk(home), _) | (_, Some(home)) = (&options.library, &options.home) {
        let found = Some(Jdk::open(home)?);
        return Ok((Search { found, ..Search::default() }, LibraryReason::Requested));
    }
    let class_path = ClassPath::new(options.boot_class_path.iter().chain(&options.class_path).cloned());
    let mut look_ahead = LookAhead::new(&class_path);
    let Some(reason) = reason_for_jdk(options, start, needed, &class_path, &mut look_ahead) else {
        return Ok((Search::default(), LibraryReason::Suffices));
    };
    let mut release = modules_release(options);
    if let Start::Class(name) = start
        && let Some(class) = look_ahead.get(name)
    {
        release = release.max(release_of(class.bytes()));
    }
    // Finding out what the program needs takes reading all of it, which only a trimmed image is worth.
    let needs = LazyCell::new(|| Needs::of(options, start, &class_path));
    let lacks_module = |jdk: &Jdk| if jdk.is_trimmed() { needs.missing_in(jdk, installed().flatten()) } else { None };
    let too_old = |jdk: &Jdk| jdk.too_old_for(release);
    let visibly_unfit = |jdk: &Jdk| too_old(jdk).or_else(|| lacks_module(jdk));

    // Best is a whole JDK: a program does not name the modules that provide its locales, ciphers or file systems.
    let Search { found: mut jdk, mut passed_over } =
        Search::among(installed(), |jdk| visibly_unfit(jdk).or_else(|| jdk.is_trimmed().then_some(Unfit::Trimmed)));
    if jdk.is_none() {
        jdk = Search::among(installed(), visibly_unfit).found;
    }
    // The program may never get to the module that is missing.
    if jdk.is_none() {
        jdk = Search::among(installed(), too_old).found;
    }
    // If nothing else can start it, even a JDK that is too old is taken, and says what is wrong.
    if let (None, Some(what)) = (&jdk, needed) {
        let hint = format!("{}{}", installed::ADVICE, sentences_on(&passed_over));
        jdk = Some(installed().flatten().next().ok_or_else(|| LaunchError::needs_jdk(what, &hint))?);
    }
    if let Some(jdk) = &jdk {
        passed_over.retain(|other| other.home != jdk.home);
    }
    Ok((Search { found: jdk, passed_over }, reason))
}

/// The first sign that the program leaves the embedded library's core: in the command line, its classes or its jars.
fn reason_for_jdk(
    options: &Options,
    start: &Start,
    needed: Option<&'static str>,
    class_path: &ClassPath,
    look_ahead: &mut LookAhead,
) -> Option<LibraryReason> {
    if let Some(what) = needed {
        return Some(LibraryReason::Lacks { what: what.into(), user: COMMAND_LINE.into() });
    }
    if let Some(what) = special_option(options) {
        return Some(LibraryReason::OutsideCore { what, user: COMMAND_LINE.into() });
    }
    if let Start::Class(name) = start
        && let Some(doubt) = look_ahead.first_doubt(name)
    {
        return Some(doubt);
    }
    for jar in class_path.entries() {
        let special = if jar.is_signed { Some("a signature") } else { jar.manifest.special() };
        if let Some(what) = special {
            return Some(LibraryReason::OutsideCore { what: what.into(), user: jar.path.to_string_lossy().into() });
        }
    }
    None
}

/// An option that only a JDK honours.
fn special_option(options: &Options) -> Option<String> {
    let is_special = |(key, value): &(&String, &String)| match key.as_str() {
        "jdk.launcher.sourcefile" => false,
        // IDEs pass these, and they say what holds anyway.
        "file.encoding" | "stdout.encoding" | "stderr.encoding" | "sun.stdout.encoding" | "sun.stderr.encoding" => {
            !value.eq_ignore_ascii_case("UTF-8")
        }
        _ => is_library_property(key),
    };
    let property = options.properties.iter().find(is_special).map(|(key, _)| format!("the property {key}"));
    property
        .or_else(|| options.given.iter().find(|it| matches!(it.as_str(), "-esa" | "-enablesystemassertions")).cloned())
}

/// The Java release that a class file is for.
fn release_of(class: &[u8]) -> u16 {
    class.get(6..8).map_or(0, |version| u16::from_be_bytes([version[0], version[1]]).saturating_sub(44))
}

/// The newest release that a module on the module path was compiled for.
fn modules_release(options: &Options) -> u16 {
    module_declarations(options).iter().map(|class| release_of(class)).max().unwrap_or(0)
}
