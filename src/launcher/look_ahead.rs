//! Finds what a program refers to that a class library lacks. It reads class files, but loads nothing.

use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::classfile::{ClassFile, Constant, MemberKind, MemberRef, ParseOptions, access, descriptor};
use crate::classpath::{ClassPath, Entry};

const SERVICES: &str = "META-INF/services/";

type FindClass<'a> = Box<dyn Fn(&str) -> Option<&'static [u8]> + 'a>;

/// The VM links the call sites of these bootstrap classes itself, so no library needs to have them.
const LINKED_BY_THE_VM: [&str; 4] = [
    "java/lang/invoke/LambdaMetafactory",
    "java/lang/invoke/StringConcatFactory",
    "java/lang/runtime/ObjectMethods",
    "java/lang/runtime/SwitchBootstraps",
];

/// A class, or a member of it, that `user` refers to.
#[derive(Debug, PartialEq, Eq)]
pub struct Need {
    pub user: String,
    class: String,
    member: Option<(MemberKind, String, String)>,
}

impl fmt::Display for Need {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.class.replace('/', "."))?;
        match &self.member {
            Some((MemberKind::Field, name, _)) => write!(formatter, ".{name}"),
            Some((_, name, method)) => write!(formatter, ".{name}({})", descriptor::source_parameters(method)),
            None => Ok(()),
        }
    }
}

/// A class library with a class path on top.
pub struct Classes<'a> {
    library: FindClass<'a>,
    class_path: &'a ClassPath,
    parsed: FxHashMap<String, Option<Rc<ClassFile>>>,
}

impl<'a> Classes<'a> {
    pub fn new(library: impl Fn(&str) -> Option<&'static [u8]> + 'a, class_path: &'a ClassPath) -> Self {
        Classes { library: Box::new(library), class_path, parsed: FxHashMap::default() }
    }

    pub fn get(&mut self, name: &str) -> Option<Rc<ClassFile>> {
        if let Some(known) = self.parsed.get(name) {
            return known.clone();
        }
        // A damaged class is refused when it is loaded, if it ever is.
        let class = match (self.library)(name) {
            Some(bytes) => ClassFile::parse_archived(bytes).ok(),
            None => self
                .class_path
                .find_class(name)
                .ok()
                .flatten()
                .and_then(|it| ClassFile::parse(it.bytes, ParseOptions::TRUSTED).ok().map(Rc::new)),
        };
        self.parsed.entry(name.into()).or_insert(class).clone()
    }

    pub fn has(&mut self, need: &Need) -> bool {
        match &need.member {
            Some((kind, name, descriptor)) => {
                self.has_member(MemberRef { kind: *kind, class_index: 0, class: &need.class, name, descriptor })
            }
            None => self.get(&need.class).is_some(),
        }
    }

    fn has_member(&mut self, member: MemberRef) -> bool {
        let declares = |class: &ClassFile| match member.kind {
            MemberKind::Field => class.find_field(member.name, member.descriptor).is_some(),
            _ => class.methods.iter().filter(|method| class.pool.utf8(method.name) == member.name).any(|method| {
                // `MethodHandle.invoke` and its kin take any descriptor (JVMS 2.9.3).
                let is_polymorphic = method.access.is_native() && method.access.has(access::VARARGS);
                is_polymorphic || class.pool.utf8(method.descriptor) == member.descriptor
            }),
        };
        let mut waiting = VecDeque::from_iter(self.get(member.class));
        let mut seen = FxHashSet::default();
        while let Some(class) = waiting.pop_front() {
            if declares(&class) {
                return true;
            }
            if member.name != "<init>" && seen.insert(Rc::as_ptr(&class)) {
                waiting.extend(
                    class.super_name().into_iter().chain(class.interface_names()).filter_map(|it| self.get(it)),
                );
            }
        }
        false
    }

    /// The first thing that is missing and `matters`, among all that the main class and the service files lead to.
    pub fn first_missing(&mut self, main_class: &str, mut matters: impl FnMut(&Need) -> bool) -> Option<Need> {
        let mut waiting = VecDeque::from([(String::new(), main_class.to_owned())]);
        waiting.extend(self.class_path.entries().flat_map(|entry| service_classes(&entry)));
        let mut seen = FxHashSet::default();
        while let Some((user, name)) = waiting.pop_front() {
            let Some(class) = self.get(&name) else {
                match Some(Need { user, class: name, member: None }).filter(&mut matters) {
                    None => continue,
                    missing => return missing,
                }
            };
            if (self.library)(&name).is_some() {
                continue;
            }
            let user = name.replace('/', ".");
            for mentioned in mentioned_classes(&class) {
                if (self.library)(mentioned).is_none()
                    && !LINKED_BY_THE_VM.contains(&mentioned)
                    && seen.insert(mentioned.to_owned())
                {
                    waiting.push_back((user.clone(), mentioned.into()));
                }
            }
            for (_, constant) in class.pool.iter() {
                let Constant::Member(member) = constant else { continue };
                if LINKED_BY_THE_VM.contains(&member.class)
                    || self.get(member.class).is_none()
                    || self.has_member(member)
                {
                    continue;
                }
                let parts = (member.kind, member.name.into(), member.descriptor.into());
                let need = Need { user: user.clone(), class: member.class.into(), member: Some(parts) };
                if matters(&need) {
                    return Some(need);
                }
            }
        }
        None
    }
}

/// The classes that a class names in its constants and in the types of its members and call sites.
fn mentioned_classes(class: &ClassFile) -> Vec<&str> {
    let mut types: Vec<&str> = class.fields.iter().map(|field| class.pool.utf8(field.descriptor)).collect();
    let mut methods: Vec<&str> = class.methods.iter().map(|method| class.pool.utf8(method.descriptor)).collect();
    let mut names = Vec::new();
    for (_, constant) in class.pool.iter() {
        match constant {
            Constant::Class(array) if array.starts_with('[') => types.push(array),
            Constant::Class(name) => names.push(name),
            Constant::InvokeDynamic(site) => methods.push(site.descriptor),
            _ => {}
        }
    }
    types.extend(methods.into_iter().flat_map(|it| descriptor::parameters(it).chain([descriptor::return_type(it)])));
    names.extend(types.into_iter().filter_map(|field| descriptor::class_name(field.trim_start_matches('['))));
    names
}

/// Each service and provider that an entry's service files name, with the file.
fn service_classes(entry: &Entry) -> Vec<(String, String)> {
    let in_folder = entry.path.join(SERVICES).read_dir().into_iter().flatten().flatten();
    let in_folder = in_folder.map(|file| format!("{SERVICES}{}", file.file_name().display()));
    let mut classes = Vec::new();
    for file in entry.file_names().into_iter().chain(in_folder) {
        let Some(service) = file.strip_prefix(SERVICES) else { continue };
        let text = String::from_utf8_lossy(&entry.read(&file).ok().flatten().unwrap_or_default()).into_owned();
        let providers = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
        let names = providers.chain([service]).filter(|name| !name.is_empty());
        classes.extend(names.map(|name| (file.clone(), name.replace('.', "/"))));
    }
    classes
}
