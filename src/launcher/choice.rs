//! Which class library a program runs on.

use std::cell::LazyCell;

use super::agents::Agent;
use super::core::is_library_property;
use super::error::LaunchError;
use super::jdk::{self, Jdk, Search};
use super::look_ahead::LookAhead;
use super::needs::{Needs, module_declarations};
use super::options::{LibraryRequest, Options};
use super::plan::Start;
use crate::classpath::ClassPath;
use crate::explain::{LibraryReason, PassedOver, Unfit};
use crate::os;

const COMMAND_LINE: &str = "the command line";

pub struct Choice {
    /// Absent for the embedded library.
    pub jdk: Option<Jdk>,
    pub reason: LibraryReason,
    pub passed_over: Vec<PassedOver>,
}

impl Choice {
    fn without_search(jdk: Option<Jdk>, reason: LibraryReason) -> Choice {
        Choice { jdk, reason, passed_over: Vec::new() }
    }
}

/// The embedded library if the program stays in its core, else the first of `installed` that has what the program needs.
pub fn choose<I: Iterator<Item = Result<Jdk, PassedOver>>>(
    options: &Options,
    start: &Start,
    agents: &[Agent],
    installed: impl Fn() -> I,
) -> Result<Choice, LaunchError> {
    let needed = needs_jdk(options, start, agents);
    let refuse =
        |what, hint: &str| LaunchError::new(format!("Error: {what} takes a JDK's class library")).hint(hint.to_owned());
    match (&options.library, &options.home) {
        (LibraryRequest::Embedded, _) => {
            let choice = Choice::without_search(None, LibraryReason::Requested);
            return needed.map_or(Ok(choice), |what| Err(refuse(what, "Run with --jdk HOME.")));
        }
        (LibraryRequest::Jdk(home), _) | (_, Some(home)) => {
            return Ok(Choice::without_search(Some(Jdk::open(home)?.for_library()?), LibraryReason::Requested));
        }
        (LibraryRequest::Automatic, None) => {}
    }
    if os::JDK_MARK.is_none() {
        let choice = Choice::without_search(None, LibraryReason::OnlyOne);
        return needed.map_or(Ok(choice), |what| Err(refuse(what, jdk::NO_LIBRARY)));
    }
    let class_path = ClassPath::new(options.boot_class_path.iter().chain(&options.class_path).cloned());
    let mut look_ahead = LookAhead::new(&class_path);
    let outside = |what: &str, user: &str| LibraryReason::OutsideCore { what: what.into(), user: user.into() };
    let mut doubt = needed.map(|what| LibraryReason::Lacks { what: what.into(), user: COMMAND_LINE.into() });
    doubt = doubt.or_else(|| Some(outside(&special_option(options)?, COMMAND_LINE)));
    let mut release = modules_release(options);
    if let Start::Class(name) = start {
        release = release.max(look_ahead.get(name).map_or(0, |class| release_of(class.bytes())));
        doubt = doubt.or_else(|| look_ahead.first_doubt(name));
    }
    let special_jar =
        || class_path.entries().find_map(|jar| Some(outside(jar.manifest.special()?, &jar.path.to_string_lossy())));
    let Some(reason) = doubt.or_else(special_jar) else {
        return Ok(Choice::without_search(None, LibraryReason::Suffices));
    };
    let too_old = |jdk: &Jdk| {
        (jdk.release < release).then_some(Unfit::OlderThanProgram { release: jdk.release, needed: release })
    };
    // Finding out what the program needs takes reading all of it, which only a trimmed image is worth.
    let needs = LazyCell::new(|| Needs::of(options, start, &class_path));
    let lacks_module = |jdk: &Jdk| jdk.is_trimmed().then(|| needs.missing_in(jdk, installed().flatten()))?;
    let Search { found, mut passed_over } =
        Search::among(installed(), |jdk| too_old(jdk).or_else(|| lacks_module(jdk)));
    // The program may never get to what the best of them lacks, or the JDK says what is wrong.
    let mut jdk = found.or_else(|| Search::among(installed(), too_old).found);
    if let (None, Some(what)) = (&jdk, needed) {
        let hint = format!("{}{}", jdk::ADVICE, jdk::sentences_on(&passed_over));
        jdk = Some(installed().flatten().next().ok_or_else(|| refuse(what, &hint))?);
    }
    passed_over.retain(|other| jdk.as_ref().is_none_or(|jdk| jdk.home != other.home));
    Ok(Choice { jdk, reason, passed_over })
}

/// What the embedded library cannot do at all.
fn needs_jdk(options: &Options, start: &Start, agents: &[Agent]) -> Option<&'static str> {
    let has = |keys: &[&str]| keys.iter().any(|key| options.properties.contains_key(&format!("jdk.module.{key}")));
    if matches!(start, Start::Module(_))
        || has(&["path", "upgrade.path", "patch.0", "limitmods", "showModuleResolution"])
    {
        Some("the module system")
    } else if !agents.is_empty() {
        Some("an agent")
    } else if options.properties.get("line.separator").is_some_and(|it| it != os::LINE_SEPARATOR) {
        Some("another line.separator")
    } else if options.properties.contains_key("java.system.class.loader") {
        Some("a system class loader of the program's")
    } else {
        options.questions.iter().any(|question| question.needs_jdk(options)).then_some("a question about the platform")
    }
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
