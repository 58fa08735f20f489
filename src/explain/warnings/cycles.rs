//! `init_cycle`: initializers that need each other. One thread gets through, since it may enter an initialization again
//! (JVMS 5.5, step 3). Two that start from different classes each wait for the other (step 2).

use rustc_hash::{FxHashMap, FxHashSet};

use crate::classfile::{ClassFile, Constant, Instruction, instructions};
use crate::explain::events::{Class, Event, InitCause, Inspector, Site, What};

pub struct Cycle {
    /// Each needs the next, and the last needs the first.
    pub links: Vec<Link>,
    /// The one at which the cycle is best broken.
    pub weakest: usize,
}

#[derive(Clone)]
pub struct Link {
    pub class: Class,
    /// Where its initializer needs the next class. None if that is its supertype.
    pub at: Option<Site>,
}

impl Link {
    /// The static field that the initializer was working out there.
    pub fn field(&self) -> Option<&str> {
        let at = self.at.as_ref()?;
        let (file, code) = at.code()?;
        let rest = instructions(file.bytecode(&code)).skip_while(|&(pc, _)| pc < at.pc);
        let mut line = rest.take_while(|&(pc, _)| file.line_at(&code, pc).is_none_or(|line| Some(line) >= at.line()));
        line.find_map(|(_, instruction)| match instruction {
            Instruction::PutStatic(index) => Some(file.pool.member(index).name),
            _ => None,
        })
    }
}

#[derive(Default)]
pub struct Cycles {
    /// The program's classes that each thread is initializing, by its key, outermost first.
    open: FxHashMap<u64, Vec<(Class, InitCause)>>,
    /// The keys of the first and the last class.
    seen: FxHashSet<[u64; 2]>,
}

impl Cycles {
    pub fn innermost(&self, thread: u64) -> Option<&Class> {
        self.open.get(&thread)?.last().map(|(class, _)| class)
    }

    pub fn check(&mut self, event: &Event, inspector: &dyn Inspector) -> Option<Cycle> {
        event.what.subject().filter(|class| !class.is_library)?;
        match &event.what {
            What::InitBegin { class, cause } => {
                self.open.entry(event.thread.key).or_default().push((class.clone(), *cause));
            }
            What::InitEnd { .. } | What::InitError { .. } => _ = self.open.get_mut(&event.thread.key)?.pop(),
            What::InitReenter { class, .. } => return self.close(event.thread.key, class, inspector),
            _ => {}
        }
        None
    }

    fn close(&mut self, thread: u64, first: &Class, inspector: &dyn Inspector) -> Option<Cycle> {
        let open = self.open.get(&thread)?;
        let members = &open[open.iter().position(|(class, _)| class.key == first.key)?..];
        let (last, _) = members.last().filter(|_| members.len() > 1)?;
        // No other thread of the program's exists before its main class is initialized.
        if members[0].1 == InitCause::MainClass || !self.seen.insert([first.key, last.key]) {
            return None;
        }
        let classes: Vec<&Class> = members.iter().map(|(class, _)| class).collect();
        classes[1..].iter().find(|class| is_entrance(class, &classes, inspector))?;
        let stack = inspector.stack(None);
        let link = |class: &&Class| {
            let at = stack.iter().find(|site| site.class.key == class.key && site.method_name() == "<clinit>");
            Link { class: Class::clone(class), at: at.cloned() }
        };
        let links: Vec<Link> = classes.iter().map(link).collect();
        // A class cannot do without its supertype, so that must do without the class.
        let supertype = links.iter().position(|link| link.at.is_none()).map_or(0, |subtype| subtype + 1);
        let mut candidates = (supertype..supertype + links.len()).map(|index| index % links.len());
        Some(Cycle { weakest: candidates.find(|&index| links[index].at.is_some())?, links })
    }
}

/// Whether code outside the cycle can start the initialization of `class`.
fn is_entrance(class: &Class, cycle: &[&Class], inspector: &dyn Inspector) -> bool {
    let Some(file) = class.file.as_deref() else { return false };
    let own_entry = file.inner_classes().find(|entry| file.pool.class_name(entry.inner) == file.name());
    let is_nameable = own_entry.is_none_or(|entry| entry.outer.is_some() && !entry.access.is_private());
    let methods = file.methods.iter().filter(|it| it.access.is_static() || file.pool.utf8(it.name) == "<init>");
    let methods = methods.filter(|it| file.pool.utf8(it.name) != "<clinit>").map(|it| it.access);
    let fields = file.fields.iter().filter(|it| it.access.is_static() && it.constant_value.is_none());
    let mut triggers = methods.chain(fields.map(|it| it.access));
    if is_nameable && triggers.any(|access| !access.is_private() && !access.has(crate::classfile::access::SYNTHETIC)) {
        return true;
    }
    // What is private can still be used by the rest of its source file.
    let outermost = |class: &Class| class.name.split('$').next().map(str::to_owned);
    let is_in_cycle = |name: &str| cycle.iter().any(|class| class.name == name.replace('/', "."));
    let neighbours = inspector.classes().into_iter().filter(|other| outermost(other) == outermost(class));
    let files = neighbours.filter_map(|other| other.file.clone());
    let mut outsiders =
        files.filter(|other| !is_in_cycle(other.name()) && !other.super_name().is_some_and(is_in_cycle));
    outsiders.any(|other| can_initialize(&other, file))
}

fn can_initialize(user: &ClassFile, class: &ClassFile) -> bool {
    (1..user.pool.count()).any(|index| match user.pool.get(index) {
        Constant::Member(member) if member.class == class.name() => {
            let field = class.find_field(member.name, member.descriptor).map(|it| it.access);
            let method = class.find_method(member.name, member.descriptor).map(|it| it.access);
            member.name == "<init>" || field.or(method).is_some_and(|access| access.is_static())
        }
        _ => false,
    })
}
