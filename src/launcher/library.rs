//! Opens the class library that was chosen.

use super::choice::Choice;
use super::options::Options;
use crate::classfile::{ClassFile, ParseOptions};
use crate::classpath::{ClassPath, Image};
use crate::library::{OpenJdk, Stubs};
use crate::natives::Bindings;
use crate::runtime::Library;

pub fn open(choice: &Choice, options: &Options) -> Box<dyn Library> {
    let Some(jdk) = choice.jdk.clone() else { return Box::new(Stubs) };
    log_absent_natives(&jdk.image);
    Box::new(OpenJdk { home: jdk.home, release: jdk.release, image: jdk.image, patches: patches(options) })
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
