//! Why a linkage error is thrown: a class is not what another was compiled against.

use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::classfile::{Instruction, descriptor};
use crate::explain::events::{Class, Event, Flaw, Inspector, Member, Mismatch, Site, What};
use crate::explain::places::{Places, class_file};

/// So many members are offered in the place of a missing one.
const ALTERNATIVES: usize = 3;

pub struct Diagnosis {
    pub asker: Party,
    pub answerer: Party,
    pub member: Option<Member>,
    pub flaw: Flaw,
    /// For a member that is missing, those of the same or a like name.
    pub instead: Vec<Member>,
}

pub struct Party {
    pub class: Class,
    /// A class file or a jar. None for one of the library's, or if its loader has not said.
    pub source: Option<PathBuf>,
}

#[derive(Default)]
pub struct Linkage {
    /// By the class's key.
    sources: FxHashMap<u64, PathBuf>,
    given: FxHashSet<(String, String, Option<Member>)>,
}

impl Linkage {
    pub fn check(&mut self, event: &Event, places: &mut Places, inspector: &dyn Inspector) -> Option<Diagnosis> {
        match &event.what {
            What::Load { class, source, .. } if !class.is_library && !source.is_empty() => {
                self.sources.insert(class.key, source.into());
            }
            What::Unload { class } => _ = self.sources.remove(&class.key),
            What::Mismatch(mismatch) => return self.diagnose(mismatch, event.at.as_ref(), places, inspector),
            _ => {}
        }
        None
    }

    fn diagnose(
        &mut self,
        mismatch: &Mismatch,
        at: Option<&Site>,
        places: &mut Places,
        inspector: &dyn Inspector,
    ) -> Option<Diagnosis> {
        let Mismatch { asker, answerers, member, flaw } = mismatch;
        let asker = asker.as_ref().or(at.map(|at| &at.class)).filter(|asker| !asker.is_library)?;
        if *flaw == Flaw::Missing && !at.zip(member.as_ref()).is_some_and(|(at, member)| refers_to(at, member)) {
            // It was a question, through a method handle, and gets an exception that is no error.
            return None;
        }
        if !self.given.insert((asker.name.clone(), answerers[0].name.clone(), member.clone())) {
            return None;
        }
        let mut party = |class: &Class| {
            // A class whose supertypes do not fit was never loaded.
            let source = self.sources.get(&class.key).cloned().or_else(|| {
                let class_path = places.of(&class.loader, inspector);
                let place = class_path.iter().find(|place| place.has(&class_file(&class.name)))?;
                Some(place.path.clone())
            });
            Party { class: class.clone(), source: source.filter(|_| !class.is_library) }
        };
        let instead = member.iter().filter(|_| *flaw == Flaw::Missing).flat_map(|it| alternatives(answerers, it));
        let instead = instead.collect();
        Some(Diagnosis {
            asker: party(asker),
            answerer: party(&answerers[0]),
            member: member.clone(),
            flaw: *flaw,
            instead,
        })
    }
}

fn refers_to(at: &Site, member: &Member) -> bool {
    use Instruction::{GetField, GetStatic, Invoke, InvokeDynamic, Ldc, PutField, PutStatic};
    match at.instruction().zip(at.class.file.as_deref()) {
        Some((GetField(index) | PutField(index) | GetStatic(index) | PutStatic(index) | Invoke(_, index), file)) => {
            file.pool.member(index).name == member.name
        }
        Some((InvokeDynamic(_) | Ldc(_), _)) => true,
        _ => false,
    }
}

fn alternatives(classes: &[Class], wanted: &Member) -> Vec<Member> {
    let classes = if wanted.name == "<init>" { &classes[..1] } else { classes };
    let mut members = Vec::new();
    for file in classes.iter().filter_map(|class| class.file.as_deref()) {
        let methods = file.methods.iter().map(|it| (it.name, it.descriptor));
        for (name, descriptor) in methods.chain(file.fields.iter().map(|it| (it.name, it.descriptor))) {
            members.push(Member { name: file.pool.utf8(name).into(), descriptor: file.pool.utf8(descriptor).into() });
        }
    }
    let has_same_name = members.iter().any(|it| it.name == wanted.name);
    let is_renamed = |it: &Member| it.descriptor == wanted.descriptor && strsim::jaro(&it.name, &wanted.name) > 0.75;
    members.retain(|it| if has_same_name { it.name == wanted.name } else { is_renamed(it) });
    members.dedup();
    members.truncate(ALTERNATIVES);
    members
}

impl Member {
    /// As its declaration has it, such as `int size(String)`.
    pub fn declaration(&self, class: &str) -> String {
        let Member { name, descriptor } = self;
        let text = match descriptor.starts_with('(') {
            true if name == "<init>" => format!("{class}({})", descriptor::source_parameters(descriptor)),
            true => {
                let result = descriptor::source_type(descriptor::return_type(descriptor));
                format!("{result} {name}({})", descriptor::source_parameters(descriptor))
            }
            false => format!("{} {name}", descriptor::source_type(descriptor)),
        };
        text.replace("java.lang.", "")
    }
}

impl Diagnosis {
    /// The simple name of the error's class.
    pub fn error(&self) -> &'static str {
        let is_method = self.member.as_ref().map(|member| member.descriptor.starts_with('('));
        match (self.flaw, is_method) {
            (Flaw::Missing, Some(true)) => "NoSuchMethodError",
            (Flaw::Missing, _) => "NoSuchFieldError",
            (Flaw::Private | Flaw::Protected | Flaw::NotPublic | Flaw::OtherLoader | Flaw::NotExported, _) => {
                "IllegalAccessError"
            }
            (Flaw::Final, Some(false)) => "IllegalAccessError",
            (Flaw::Unimplemented | Flaw::UnimplementedByLambda, _) => "AbstractMethodError",
            (Flaw::Abstract, _) => "InstantiationError",
            // The others are its subclasses, so this is never wrong.
            _ => "IncompatibleClassChangeError",
        }
    }
}
