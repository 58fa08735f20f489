//! Which methods of a class may run before its constructor does, because a superclass's constructor calls them.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::classfile::{ClassFile, Instruction, Invoke, Kind, instructions};
use crate::runtime::Class;

/// A method, by the place of its class in the lineage, where the class itself is 0, and by its index there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Member {
    level: usize,
    index: usize,
}

struct Lineage<'a>(Vec<&'a Rc<Class>>);

/// The indices of those that use the class's fields. If there are any, those of its constructors too.
pub fn methods_to_follow(class: &Rc<Class>) -> FxHashSet<usize> {
    let lineage = Lineage(class.ancestors().collect());
    let mut waiting: Vec<Member> = (1..lineage.0.len()).flat_map(|level| lineage.named(level, "<init>")).collect();
    let mut reached: FxHashSet<Member> = waiting.iter().copied().collect();
    while let Some(caller) = waiting.pop() {
        waiting.extend(lineage.callees(caller).into_iter().filter(|&callee| reached.insert(callee)));
    }
    reached.retain(|&method| method.level == 0 && lineage.uses_own_field(method));
    if !reached.is_empty() {
        reached.extend(lineage.named(0, "<init>"));
    }
    reached.into_iter().map(|method| method.index).collect()
}

impl Lineage<'_> {
    fn file(&self, level: usize) -> &ClassFile {
        self.0[level].file()
    }

    fn named(&self, level: usize, name: &str) -> impl Iterator<Item = Member> {
        let file = self.file(level);
        let indices = (0..file.methods.len()).filter(move |&index| file.pool.utf8(file.methods[index].name) == name);
        indices.map(move |index| Member { level, index })
    }

    fn body(&self, method: Member) -> impl Iterator<Item = Instruction> {
        let file = self.file(method.level);
        let bytecode = file.code(&file.methods[method.index]).map_or(&[][..], |code| file.bytecode(&code));
        instructions(bytecode).map(|(_, instruction)| instruction)
    }

    fn callees(&self, caller: Member) -> Vec<Member> {
        let pool = &self.file(caller.level).pool;
        let mut callees = Vec::new();
        // Each `this` that no field or method of its own uses up is handed to other code.
        let mut handed_out = 0;
        for instruction in self.body(caller) {
            match instruction {
                Instruction::Load(Kind::Reference, 0) => handed_out += 1,
                Instruction::GetField(_) | Instruction::PutField(_) => handed_out -= 1,
                Instruction::Invoke(how, index) if self.0.iter().any(|it| &*it.name == pool.member(index).class) => {
                    handed_out -= i32::from(how != Invoke::Static);
                    let member = pool.member(index);
                    for level in (0..self.0.len()).filter(|_| member.name != "<init>") {
                        let index = self.file(level).method_index(member.name, member.descriptor);
                        callees.extend(index.map(|index| Member { level, index }));
                    }
                }
                _ => {}
            }
        }
        if handed_out > 0 && !self.0[caller.level].is_internal() {
            callees.extend(self.overriding_methods());
        }
        callees
    }

    fn overriding_methods(&self) -> impl Iterator<Item = Member> {
        let file = self.file(0);
        let overrides = move |&index: &usize| {
            let name = file.pool.utf8(file.methods[index].name);
            let descriptor = file.pool.utf8(file.methods[index].descriptor);
            name != "<init>" && (1..self.0.len()).any(|level| self.file(level).find_method(name, descriptor).is_some())
        };
        (0..file.methods.len()).filter(overrides).map(|index| Member { level: 0, index })
    }

    fn uses_own_field(&self, method: Member) -> bool {
        let file = self.file(method.level);
        self.body(method).any(|instruction| match instruction {
            Instruction::GetField(index) | Instruction::PutField(index) => {
                let member = file.pool.member(index);
                file.find_field(member.name, member.descriptor).is_some()
            }
            _ => false,
        })
    }
}
