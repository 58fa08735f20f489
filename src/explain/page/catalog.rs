//! What the log refers to by number: classes and their files, methods, and the shapes of objects.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde_json::{Value as Json, json};

use crate::classfile::{Access, ClassFile, Constant, Instruction, MemberKind, access, descriptor, instructions};
use crate::events::{Class, Loader, Shape, Site, What};
use crate::explain::names::{Names, simple_name, source_name};
use crate::explain::sources::{Source, Sources};
use crate::explain::{disassemble, printable};

#[derive(Default)]
pub struct Catalog {
    /// By key, each with what has happened to it.
    classes: IndexMap<u64, (Class, Json), FxBuildHasher>,
    methods: IndexMap<(u64, usize), Site, FxBuildHasher>,
    shapes: Vec<Json>,
    shape_of_class: FxHashMap<u64, usize>,
    selections: serde_json::Map<String, Json>,
}

impl Catalog {
    pub fn first_class(&self) -> Option<&Class> {
        self.classes.first().map(|(_, (class, _))| class)
    }

    /// Notes the first step at which a class is in each stage, and at which each of its constants is resolved.
    pub fn advance(&mut self, what: &What, step: usize, names: &mut Names) {
        let Some(class) = what.subject().filter(|class| class.file.is_some()) else { return };
        let stage = match what {
            What::Load { .. } => "load",
            What::Verify { .. } => "verify",
            What::VerifyError { .. } => "rejected",
            What::Prepare { .. } => "prepare",
            What::Resolve { .. } => "resolve",
            What::InitBegin { .. } => "init",
            What::InitEnd { .. } => "use",
            What::InitError { .. } => "failed",
            What::Unload { .. } => "unload",
            _ => return,
        };
        let (_, life) = self.classes.entry(class.key).or_insert_with(|| {
            let (name, loader) = (printable(&class.name), loader_name(&class.loader, names));
            let life = json!({"key": class.key, "name": name, "loader": loader, "stages": {}, "resolved": {}});
            (class.clone(), life)
        });
        if life["stages"][stage].is_null() {
            life["stages"][stage] = step.into();
        }
        let resolved = match (what, class.file.as_deref().filter(|_| !class.is_library)) {
            (What::Resolve { index, .. }, Some(_)) => vec![*index],
            (What::Load { .. }, Some(file)) => supertype_constants(file),
            _ => Vec::new(),
        };
        for index in resolved {
            if life["resolved"][index.to_string()].is_null() {
                life["resolved"][index.to_string()] = step.into();
            }
        }
    }

    pub fn method(&mut self, site: &Site) -> usize {
        let entry = self.methods.entry((site.class.key, site.method));
        let index = entry.index();
        entry.or_insert_with(|| site.clone());
        index
    }

    pub fn shape(&mut self, class: &Class, shape: Option<Shape>, names: &mut Names) -> usize {
        if let Some(shape) = shape {
            let index = self.statics(class, &shape, names);
            self.shape_of_class.insert(class.key, index);
        }
        self.shape_of_class[&class.key]
    }

    pub fn statics(&mut self, class: &Class, shape: &Shape, names: &mut Names) -> usize {
        let fields = shape.fields.iter().map(|field| {
            let (name, kind) = (printable(&field.name), field.kind.name());
            json!({"name": name, "kind": kind, "isLibrary": field.is_library, "isLink": field.is_link})
        });
        self.shapes.push(json!({
            "key": class.key,
            "name": printable(&simple_name(&class.name)),
            "loader": loader_name(&class.loader, names),
            "isLibrary": class.is_library,
            "libraryClasses": shape.library_classes,
            "element": shape.element.map(|kind| kind.name()),
            "fields": fields.collect::<Json>(),
        }));
        self.shapes.len() - 1
    }

    pub fn select(&mut self, caller: &Class, index: u16, receiver: &Class, method: &Site) {
        self.selections.insert(format!("{} {index} {}", caller.key, receiver.key), method_name(method).into());
    }

    pub fn finish(self, sources: &mut Sources, names: &Names) -> Json {
        // A class that is loaded many times has one entry in each of these.
        let (mut files, mut bodies, mut texts) = (IndexMap::new(), IndexMap::new(), IndexSet::<Rc<Source>>::new());
        let mut classes = Vec::new();
        for (class, life) in self.classes.values() {
            let mut life = life.clone();
            if let Some(file) = class.file.as_deref().filter(|_| !class.is_library) {
                let entry = files.entry(file.bytes());
                life["file"] = entry.index().into();
                entry.or_insert_with(|| class_file(file));
            }
            classes.push(life);
        }
        let (mut methods, mut source_of_class) = (Vec::new(), FxHashMap::default());
        for site in self.methods.values() {
            let entry = bodies.entry((site.class.file.as_deref().map(ClassFile::bytes), site.method));
            methods.push(json!({"key": site.class.key, "body": entry.index()}));
            entry.or_insert_with(|| {
                let found = source_of_class.entry(site.class.key).or_insert_with(|| sources.find(&site.class));
                let (source, doubt) = found.clone().unzip();
                let mut body = method_body(site);
                body["source"] = source.map(|source| texts.insert_full(source).0).into();
                body["doubt"] = doubt.flatten().into();
                body
            });
        }
        let text = |source: &Rc<Source>| {
            let lines: Json = source.lines.iter().map(|line| printable(line)).collect();
            json!({"path": printable(&names.path(&source.path)), "isGarbled": source.is_garbled, "lines": lines})
        };
        json!({
            "classes": classes,
            "files": files.into_values().collect::<Json>(),
            "methods": methods,
            "bodies": bodies.into_values().collect::<Json>(),
            "sources": texts.iter().map(text).collect::<Json>(),
            "shapes": self.shapes,
            "selections": self.selections,
        })
    }
}

pub fn loader_name(loader: &Loader, names: &mut Names) -> String {
    printable(&names.loader(loader))
}

/// Loading a class resolves these (JVMS 5.3.5).
fn supertype_constants(file: &ClassFile) -> Vec<u16> {
    let names: Vec<_> = file.super_name().into_iter().chain(file.interface_names()).collect();
    let is_supertype = |constant: &Constant| matches!(constant, Constant::Class(name) if names.contains(name));
    file.pool.iter().filter(|(_, constant)| is_supertype(constant)).map(|(index, _)| index).collect()
}

fn method_name(site: &Site) -> String {
    printable(&format!("{}.{}", simple_name(&site.class.name), site.method_name()))
}

fn method_body(site: &Site) -> Json {
    let (Some((file, method)), Some((_, code))) = (site.declaration(), site.code()) else { return json!({}) };
    let instruction = |((pc, text), (_, instruction)): ((usize, String), (usize, Instruction))| {
        let arguments = match instruction {
            Instruction::Invoke(_, index) => descriptor::parameters(file.pool.member(index).descriptor).count(),
            _ => 0,
        };
        json!([pc, printable(&text), file.line_at(&code, pc), instruction.pool_index(), arguments])
    };
    let listing = disassemble::listing(file, &code).into_iter().zip(instructions(file.bytecode(&code)));
    let variables = file.local_variables(&code).map(|it| {
        json!({"slot": it.slot, "start": it.start, "end": it.end, "name": printable(it.name), "type": it.descriptor})
    });
    let handlers = file.handlers(&code).map(|it| json!([it.handler, it.catch_type.is_none()]));
    json!({
        "name": method_name(site),
        "descriptor": file.pool.utf8(method.descriptor),
        "isStatic": method.access.is_static(),
        "file": site.source_file().map(printable),
        "locals": code.max_locals,
        "operands": code.max_stack,
        "code": listing.map(instruction).collect::<Json>(),
        "variables": variables.collect::<Json>(),
        "handlers": handlers.collect::<Json>(),
    })
}

fn class_file(file: &ClassFile) -> Json {
    let member = |access: Access, name, descriptor| {
        let words = [
            (access::PUBLIC, "public "),
            (access::PROTECTED, "protected "),
            (access::PRIVATE, "private "),
            (access::ABSTRACT, "abstract "),
            (access::STATIC, "static "),
            (access::FINAL, "final "),
        ];
        let modifiers: String = words.into_iter().filter(|it| access.has(it.0)).map(|it| it.1).collect();
        json!([printable(&format!("{modifiers}{}", file.pool.utf8(name))), printable(file.pool.utf8(descriptor))])
    };
    let constant = |(index, constant)| {
        let plain = || disassemble::constant(file, index);
        let (tag, text) = match constant {
            Constant::Unusable => return None,
            Constant::Utf8(text) => {
                ("Utf8", text.chars().take(200).chain(text.chars().nth(200).map(|_| '…')).collect())
            }
            Constant::Integer(_) => ("Integer", plain()),
            Constant::Float(_) => ("Float", plain()),
            Constant::Long(_) => ("Long", plain()),
            Constant::Double(_) => ("Double", plain()),
            Constant::Class(name) => ("Class", name.into()),
            Constant::String(_) => ("String", plain()),
            Constant::Member(member) => {
                let tag = match member.kind {
                    MemberKind::Field => "Fieldref",
                    MemberKind::Method => "Methodref",
                    MemberKind::InterfaceMethod => "InterfaceMethodref",
                };
                (tag, format!("{}.{}:{}", member.class, member.name, member.descriptor))
            }
            Constant::NameAndType { name, descriptor } => ("NameAndType", format!("{name}:{descriptor}")),
            Constant::MethodHandle(..) => ("MethodHandle", plain()),
            Constant::MethodType(_) => ("MethodType", plain()),
            Constant::Dynamic(site) => ("Dynamic", format!("{}:{}", site.name, site.descriptor)),
            Constant::InvokeDynamic(site) => ("InvokeDynamic", format!("{}:{}", site.name, site.descriptor)),
        };
        Some(json!([index, tag, printable(&text)]))
    };
    let supertypes = file.super_name().into_iter().chain(file.interface_names());
    json!({
        "version": [file.major_version, file.minor_version],
        "supertypes": supertypes.map(|it| printable(&source_name(it))).collect::<Json>(),
        "fields": file.fields.iter().map(|it| member(it.access, it.name, it.descriptor)).collect::<Json>(),
        "methods": file.methods.iter().map(|it| member(it.access, it.name, it.descriptor)).collect::<Json>(),
        "pool": file.pool.iter().filter_map(constant).collect::<Json>(),
    })
}
