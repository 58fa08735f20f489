//! Opens the class library that was chosen.

use super::choice::Choice;
use super::jdk::{self, Jdk};
use super::options::Options;
use crate::classfile::{ClassFile, ParseOptions};
use crate::classpath::{ClassPath, Image};
use crate::library::{OpenJdk, Stubs, is_platform};
use crate::natives::Bindings;
use crate::runtime::Library;

pub fn open(choice: &Choice, options: &Options) -> Box<dyn Library> {
    let Some(jdk) = choice.jdk.clone() else {
        return Box::new(Stubs { passed_over: jdk::sentences_on(&choice.passed_over) });
    };
    log_absent_natives(&jdk.image);
    let Jdk { home, release, image } = jdk.clone();
    let is_known = jdk::KNOWN_RELEASES.contains(&release);
    let why_absent = Box::new(move |class: &str| why_absent(&jdk, class));
    Box::new(OpenJdk { home, release, is_known, image, why_absent, patches: patches(options) })
}

/// Names the module that `jlink` has left out, if that is why `jdk` lacks a class.
fn why_absent(jdk: &Jdk, class: &str) -> Option<String> {
    if !is_platform(class) || !jdk.is_trimmed() || jdk.image.module_of_package(class.rsplit_once('/')?.0).is_some() {
        return None;
    }
    let home = jdk.home.display();
    for other in Jdk::installed().flatten() {
        if let Some((module, _)) = other.image.class(class) {
            return Some(format!("{home} lacks the module {module}: run with --jdk {}", other.home.display()));
        }
    }
    // Only a JDK has classes in `java`.
    class.starts_with("java/").then(|| format!("{home} lacks its module: run with --jdk HOME of a whole JDK"))
}

/// `RUST_LOG=absent` lists the native methods of `java.base` that Cortado lacks.
fn log_absent_natives(image: &Image) {
    if !log::log_enabled!(target: "absent", log::Level::Info) {
        return;
    }
    let bindings = Bindings::new();
    let classes = image.class_names("java.base").into_iter().filter_map(|name| image.class(&name));
    for class in classes.filter_map(|(_, bytes)| ClassFile::parse(bytes, ParseOptions::TRUSTED).ok()) {
        for method in bindings.unbound(&class) {
            log::info!(target: "absent", "{}.{method}", class.name());
        }
    }
}

fn patches(options: &Options) -> Vec<(String, ClassPath)> {
    let given = options.given.iter().filter_map(|option| option.strip_prefix("--patch-module=")?.split_once('='));
    given.map(|(module, path)| (module.into(), ClassPath::new(std::env::split_paths(path)))).collect()
}
