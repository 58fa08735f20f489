//! Finds out whether a program stays in the core. It reads class files, but loads nothing.

mod arguments;
pub mod core;

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::arguments::Value;
use self::core::{Condition, Core};
use crate::classfile::{ClassFile, Constant, MemberKind, MemberRef, NEWEST_VERSION, ParseOptions, descriptor};
use crate::classpath::{ClassPath, embedded};
use crate::launcher::LibraryReason;
use crate::library::is_platform;
use crate::os;

/// The VM resolves the call sites of these bootstrap classes itself, the same way on both libraries.
const LINKED_BY_THE_VM: [&str; 4] = [
    "java/lang/invoke/LambdaMetafactory",
    "java/lang/invoke/StringConcatFactory",
    "java/lang/runtime/ObjectMethods",
    "java/lang/runtime/SwitchBootstraps",
];

/// javac names this in every class with a call site. All its members are outside the core.
const LOOKUP: [&str; 2] = ["java/lang/invoke/MethodHandles", "java/lang/invoke/MethodHandles$Lookup"];

/// Something that the embedded library is not known to do as a JDK's does.
enum Doubt {
    Missing(String),
    OutsideCore(String),
}

pub struct LookAhead<'a> {
    core: Core,
    class_path: &'a ClassPath,
    parsed: FxHashMap<String, Option<Arc<ClassFile>>>,
    /// A class that looks at the `Class` of an object that may be the library's.
    shows_classes: Option<String>,
    uses_collections: bool,
}

fn dotted(class: &str) -> String {
    class.replace('/', ".")
}

impl<'a> LookAhead<'a> {
    pub fn new(class_path: &'a ClassPath) -> Self {
        let parsed = FxHashMap::default();
        LookAhead { core: Core::new(), class_path, parsed, shows_classes: None, uses_collections: false }
    }

    /// A class of the embedded library or the program. A damaged one is refused when it is loaded, if it ever is.
    pub fn get(&mut self, name: &str) -> Option<Arc<ClassFile>> {
        if let Some(known) = self.parsed.get(name) {
            return known.clone();
        }
        let class = match embedded::class(name) {
            Some(bytes) => ClassFile::parse_archived(bytes).ok(),
            None => {
                let found = self.class_path.find_class(name).ok().flatten();
                found.and_then(|it| ClassFile::parse(it.bytes, ParseOptions::INSPECT).ok().map(Arc::new))
            }
        };
        self.parsed.entry(name.into()).or_insert(class).clone()
    }

    /// The first reason for a JDK, among all the classes that the main class leads to.
    pub fn first_doubt(&mut self, main_class: &str) -> Option<LibraryReason> {
        let mut waiting = VecDeque::from([main_class.to_owned()]);
        let mut seen = FxHashSet::default();
        while let Some(name) = waiting.pop_front() {
            let checked = match self.get(&name) {
                _ if is_platform(&name) => Err(outside(&name)),
                Some(class) => self.check(&class).map(|others| {
                    waiting.extend(others.into_iter().filter(|other| seen.insert(other.clone())));
                }),
                // It is just as missing on a JDK.
                None => Ok(()),
            };
            let user = dotted(&name);
            match checked {
                Ok(()) => {}
                Err(Doubt::Missing(what)) => return Some(LibraryReason::Lacks { what, user }),
                Err(Doubt::OutsideCore(what)) => return Some(LibraryReason::OutsideCore { what, user }),
            }
        }
        if !self.uses_collections {
            return None;
        }
        let user = self.shows_classes.take()?;
        Some(LibraryReason::OutsideCore { what: "getClass() beside collections".into(), user })
    }

    /// Returns the program's classes that this one names.
    fn check(&mut self, class: &ClassFile) -> Result<Vec<String>, Doubt> {
        if class.major_version > NEWEST_VERSION {
            return Err(Doubt::Missing(format!("class file version {}", class.major_version)));
        }
        let mut others = Vec::new();
        for name in mentioned_classes(class) {
            if !is_platform(name) {
                others.push(name.into());
            } else if self.core.class(name).is_some() {
                self.uses_collections |= name.starts_with("java/util/") && name != "java/util/Objects";
            } else if !LINKED_BY_THE_VM.contains(&name) && !LOOKUP.contains(&name) {
                return Err(outside(name));
            }
        }
        for supertype in class.super_name().into_iter().chain(class.interface_names()) {
            if is_platform(supertype) && !self.core.class(supertype).is_some_and(|it| it.is_open) {
                return Err(Doubt::OutsideCore(format!("a subtype of {}", dotted(supertype))));
            }
        }
        let mut conditions = FxHashMap::default();
        for (index, constant) in class.pool.iter() {
            match constant {
                Constant::Member(member) if LINKED_BY_THE_VM.contains(&member.class) => {}
                Constant::Member(member) => match self.condition(member)? {
                    Condition::None => {}
                    condition => _ = conditions.insert(index, condition),
                },
                _ => {}
            }
        }
        if !conditions.is_empty() {
            self.check_conditions(class, &conditions)?;
        }
        Ok(others)
    }

    /// Resolves a member much as JVMS 5.4.3 does, and finds its place in the core.
    fn condition(&mut self, member: MemberRef) -> Result<Condition, Doubt> {
        let declares = |class: &ClassFile| match member.kind {
            MemberKind::Field => class.find_field(member.name, member.descriptor).is_some(),
            _ => class.find_method(member.name, member.descriptor).is_some(),
        };
        let owner = if member.class.starts_with('[') { "java/lang/Object" } else { member.class };
        let mut waiting = VecDeque::from_iter(self.get(owner));
        let mut seen = FxHashSet::default();
        let mut is_declared = false;
        let mut may_be_inherited = false;
        let mut listed = None;
        if waiting.is_empty() && !is_platform(owner) {
            return Ok(Condition::None);
        }
        while let Some(class) = waiting.pop_front() {
            if declares(&class) && !is_platform(class.name()) && !is_declared && listed.is_none() {
                return Ok(Condition::None);
            }
            is_declared |= declares(&class);
            may_be_inherited |= is_platform(class.name()) && class.name() != "java/lang/Object";
            listed = listed.or_else(|| self.core.class(class.name())?.member(member.name, member.descriptor));
            if is_declared && listed.is_some() {
                break;
            }
            if member.name != "<init>" && seen.insert(Arc::as_ptr(&class)) {
                let supertypes = class.super_name().into_iter().chain(class.interface_names());
                waiting.extend(supertypes.filter_map(|it| self.get(it)));
            }
        }
        let has_core_types =
            types_in(member.descriptor).all(|name| !is_platform(name) || self.core.class(name).is_some());
        match listed {
            Some(condition) if is_declared && has_core_types => Ok(condition),
            _ if is_declared => Err(Doubt::OutsideCore(describe(member))),
            // The program's own class lacks it, which no library can mend.
            _ if !may_be_inherited && !is_platform(owner) => Ok(Condition::None),
            _ => Err(Doubt::Missing(describe(member))),
        }
    }

    fn check_conditions(&mut self, class: &ClassFile, conditions: &FxHashMap<u16, Condition>) -> Result<(), Doubt> {
        let mut calls = Vec::new();
        for method in &class.methods {
            let unreadable = || Doubt::OutsideCore("code that the look ahead cannot follow".into());
            calls.extend(arguments::calls(class, method).ok_or_else(unreadable)?);
        }
        // What a method reference is called with cannot be seen.
        for (_, constant) in class.pool.iter() {
            if let Constant::MethodHandle(_, index) = constant {
                calls.push(arguments::Call { index, arguments: Vec::new(), hides_result: false });
            }
        }
        let is_english = std::cell::LazyCell::new(|| os::process::locale() == ("en".into(), "US".into()));
        for call in calls {
            let Some(&condition) = conditions.get(&call.index) else { continue };
            let member = class.pool.member(call.index);
            // The text in question is the first parameter, or else the receiver.
            let parameters = descriptor::parameters(member.descriptor).count();
            let position =
                if member.descriptor.starts_with("(Ljava/lang/String;") { parameters } else { parameters + 1 };
            let value = call.arguments.iter().nth_back(position - 1).copied();
            let is_text = |is_safe: fn(&str) -> bool| matches!(value, Some(Value::Text(text)) if is_safe(text));
            let unmet = match condition {
                Condition::Locale | Condition::Format if !*is_english => "in this locale",
                Condition::Format if !is_text(core::is_common_format) => "with a format that is no simple constant",
                Condition::Pattern if !is_text(core::is_plain_pattern) => "with a pattern that is no simple constant",
                Condition::Property if !is_text(core::is_common_property) => "for a property that may be the library's",
                Condition::Class if value != Some(Value::This) && !call.hides_result => {
                    self.shows_classes.get_or_insert_with(|| dotted(class.name()));
                    continue;
                }
                _ => continue,
            };
            return Err(Doubt::OutsideCore(format!("{} {unmet}", describe(member))));
        }
        Ok(())
    }
}

fn outside(class: &str) -> Doubt {
    if embedded::class(class).is_some() { Doubt::OutsideCore(dotted(class)) } else { Doubt::Missing(dotted(class)) }
}

fn describe(member: MemberRef) -> String {
    match member.kind {
        MemberKind::Field => format!("{}.{}", dotted(member.class), member.name),
        _ => format!("{}.{}({})", dotted(member.class), member.name, descriptor::source_parameters(member.descriptor)),
    }
}

/// The classes in the descriptor of a field or a method.
fn types_in(text: &str) -> impl Iterator<Item = &str> {
    let is_method = text.starts_with('(');
    let last = if is_method { descriptor::return_type(text) } else { text };
    let types = descriptor::parameters(if is_method { text } else { "()V" }).chain([last]);
    types.filter_map(|field| descriptor::class_name(field.trim_start_matches('[')))
}

/// The classes that a class names in its constants and in the types of its members and call sites.
pub fn mentioned_classes(class: &ClassFile) -> Vec<&str> {
    let fields = class.fields.iter().map(|field| field.descriptor);
    let members = fields.chain(class.methods.iter().map(|method| method.descriptor));
    let mut names: Vec<&str> = members.flat_map(|index| types_in(class.pool.utf8(index))).collect();
    for (_, constant) in class.pool.iter() {
        match constant {
            Constant::Class(array) if array.starts_with('[') => names.extend(types_in(array)),
            Constant::Class(name) => names.push(name),
            Constant::InvokeDynamic(site) | Constant::Dynamic(site) => names.extend(types_in(site.descriptor)),
            Constant::MethodType(method) => names.extend(types_in(method)),
            _ => {}
        }
    }
    names
}
