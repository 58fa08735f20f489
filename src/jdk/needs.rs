//! What a program asks of a JDK's modules, to say why a trimmed image is passed over, and to choose among such images.

use std::collections::VecDeque;
use std::path::PathBuf;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::installed::Jdk;
use super::look_ahead::mentioned_classes;
use crate::classfile::{ClassFile, Constant, ParseOptions};
use crate::classpath::{ClassPath, Entry};
use crate::launcher::{Options, Start, Unfit};
use crate::library::is_platform;
use crate::os;
use crate::os::files::paths_in;

/// Classes that only find a service, each with a class of the module that provides it.
const PROVIDERS: [(&str, &str); 2] =
    [("javax/tools/ToolProvider", "com/sun/tools/javac/Main"), ("java/util/spi/ToolProvider", "sun/tools/jar/Main")];

pub struct Needs {
    /// The platform's classes that the program names, each with the first class that does.
    classes: IndexMap<String, String>,
    /// Those of `--add-modules` and `-m`.
    modules: Vec<String>,
    /// The `module-info.class` of each module on the module path.
    declarations: Vec<Vec<u8>>,
}

impl Needs {
    pub fn of(options: &Options, start: &Start, class_path: &ClassPath) -> Needs {
        let mut modules = Vec::new();
        for (key, names) in &options.properties {
            if key.starts_with("jdk.module.addmods") || key == "jdk.module.main" {
                modules.extend(names.split(',').map(str::to_owned));
            }
        }
        let classes = match start {
            Start::Class(main_class) => platform_classes(main_class, class_path),
            Start::Module(_) | Start::Nothing => IndexMap::new(),
        };
        Needs { classes, modules, declarations: module_declarations(options) }
    }

    /// A module that the program needs, which `jdk` lacks and one of the `others` has.
    pub fn missing_in(&self, jdk: &Jdk, mut others: impl Iterator<Item = Jdk>) -> Option<Unfit> {
        others.find_map(|other| {
            let mut absent = other.modules().into_iter().filter(|module| !jdk.has_module(module));
            absent.find_map(|module| {
                let user = self.user_of(&module, &other)?;
                Some(Unfit::LacksModule { module, user })
            })
        })
    }

    /// Who needs this module of `jdk`, if anyone does.
    fn user_of(&self, module: &str, jdk: &Jdk) -> Option<String> {
        if self.modules.iter().any(|named| named == module) {
            return Some("the command line".into());
        }
        // A declaration has the name of each module that it requires as a constant: its length, then its text.
        let constant = [&(module.len() as u16).to_be_bytes(), module.as_bytes()].concat();
        if self.declarations.iter().any(|bytes| bytes.windows(constant.len()).any(|window| window == constant)) {
            return Some("the module path".into());
        }
        let is_inside = |class: &str| jdk.image.class(class).is_some_and(|(owner, _)| owner == module);
        self.classes.iter().find(|(class, _)| is_inside(class)).map(|(_, user)| user.replace('/', "."))
    }
}

/// Reads each class that the main class leads to. A string counts too, since it may be for `Class.forName`.
fn platform_classes(main_class: &str, class_path: &ClassPath) -> IndexMap<String, String> {
    let mut classes = IndexMap::new();
    let mut seen = FxHashSet::default();
    let mut waiting = VecDeque::from([main_class.to_owned()]);
    while let Some(user) = waiting.pop_front() {
        let Ok(Some(found)) = class_path.find_class(&user) else { continue };
        let Ok(file) = ClassFile::parse(found.bytes, ParseOptions::INSPECT) else { continue };
        let mut names: Vec<String> = mentioned_classes(&file).into_iter().map(str::to_owned).collect();
        for (_, constant) in file.pool.iter() {
            if let Constant::String(text) = constant
                && text.contains('.')
                && text.split('.').all(is_identifier)
            {
                names.push(text.replace('.', "/"));
            }
        }
        for name in names.into_iter().filter(|name| seen.insert(name.clone())) {
            if let Some((_, provider)) = PROVIDERS.iter().find(|(finder, _)| *finder == name) {
                classes.insert(provider.to_string(), user.clone());
            }
            if is_platform(&name) {
                classes.insert(name.clone(), user.clone());
            }
            // A jar may have classes in `javax` too.
            waiting.push_back(name);
        }
    }
    classes
}

fn is_identifier(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || "_$".contains(letter))
}

/// The `module-info.class` of each module on the module path, whose entries are modules or folders of them.
pub fn module_declarations(options: &Options) -> Vec<Vec<u8>> {
    let mut modules: Vec<PathBuf> = Vec::new();
    for entry in options.properties.get("jdk.module.path").into_iter().flat_map(os::files::split_paths) {
        modules.extend(paths_in(&entry));
        modules.push(entry);
    }
    let declaration = |module: &PathBuf| Entry::open(module, 0).ok()?.read("module-info.class").ok()?;
    modules.iter().filter_map(declaration).collect()
}
