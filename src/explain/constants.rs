//! Infers that a class uses another's compile-time constants (JLS 13.1).
//!
//! javac copies the value, so no instruction names the other class. But it leaves a `Class` entry in the constant pool.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use crate::classfile::{ClassFile, Constant, Instruction, ParseOptions, instructions};
use crate::classpath::ClassPath;
use crate::explain::events::{Class, What};

pub struct Copied {
    pub user: Class,
    /// The class that declares the constants, as `Class.getName` would give it.
    pub name: String,
}

pub struct Constants {
    class_path: ClassPath,
    initialized: FxHashSet<String>,
}

impl Default for Constants {
    fn default() -> Constants {
        Constants::new(&[])
    }
}

impl Constants {
    pub fn new(class_path: &[PathBuf]) -> Constants {
        Constants { class_path: ClassPath::new(class_path.iter().cloned()), initialized: FxHashSet::default() }
    }

    /// Looks at a class once it is ready to run.
    pub fn check(&mut self, what: &What) -> Vec<Copied> {
        match what {
            What::InitBegin { class, .. } if !class.is_library => _ = self.initialized.insert(class.name.clone()),
            What::InitEnd { class } if !class.is_library && !class.is_filtered => {
                let names = class.file.iter().flat_map(|file| unused_classes(file));
                let copied = names.map(|name| Copied { user: class.clone(), name: name.replace('/', ".") });
                return copied
                    .filter(|it| !self.initialized.contains(&it.name) && self.has_constants(&it.name))
                    .collect();
            }
            _ => {}
        }
        Vec::new()
    }

    fn has_constants(&self, name: &str) -> bool {
        let Ok(Some(found)) = self.class_path.find_class(&name.replace('.', "/")) else { return false };
        let file = ClassFile::parse(found.bytes, ParseOptions::INSPECT);
        file.is_ok_and(|file| file.fields.iter().any(|field| field.constant_value.is_some()))
    }
}

fn unused_classes(file: &ClassFile) -> Vec<&str> {
    let mut used: FxHashSet<u16> = file.interfaces.iter().chain(&file.super_class).copied().collect();
    used.insert(file.this_class);
    for (_, constant) in file.pool.iter() {
        match constant {
            Constant::Member(member) => _ = used.insert(member.class_index),
            Constant::Dynamic(site) | Constant::InvokeDynamic(site) => {
                used.extend(file.bootstrap_method(site.bootstrap).arguments);
            }
            _ => {}
        }
    }
    for code in file.methods.iter().filter_map(|method| file.code(method)) {
        use Instruction::*;
        used.extend(file.handlers(&code).filter_map(|handler| handler.catch_type));
        used.extend(instructions(file.bytecode(&code)).filter_map(|(_, instruction)| match instruction {
            Ldc(class) | New(class) | NewReferenceArray(class) | CheckCast(class) | InstanceOf(class) => Some(class),
            _ => None,
        }));
    }
    // javac generates all code before it writes the first attribute. Later entries are there for attributes alone.
    let from_code = file.pool.iter().take_while(|(_, constant)| *constant != Constant::Utf8("Code"));
    from_code
        .filter(|(index, _)| !used.contains(index))
        .filter_map(|(index, _)| file.pool.try_class_name(index))
        .collect()
}
