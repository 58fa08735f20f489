//! A class file and its methods, as the JSON that `data.js` describes.

use serde_json::{Value as Json, json};

use crate::classfile::{Access, ClassFile, Constant, Instruction, MemberKind, access, descriptor, instructions};
use crate::explain::disassemble;
use crate::explain::events::Site;
use crate::os::printable;

const LONGEST_CONSTANT: usize = 200;

const MODIFIERS: [(u16, &str); 6] = [
    (access::PUBLIC, "public "),
    (access::PROTECTED, "protected "),
    (access::PRIVATE, "private "),
    (access::ABSTRACT, "abstract "),
    (access::STATIC, "static "),
    (access::FINAL, "final "),
];

pub fn describe(file: &ClassFile) -> Json {
    let java_name = |name: &str| printable(&name.replace('/', "."));
    json!({
        "version": [file.major_version, file.minor_version],
        "isInterface": file.access.is_interface(),
        "isSynthetic": file.access.has(access::SYNTHETIC),
        "superclass": file.super_name().map(java_name),
        "interfaces": file.interface_names().map(java_name).collect::<Json>(),
        "fields": file.fields.iter().map(|it| member(file, it.access, it.name, it.descriptor)).collect::<Json>(),
        "methods": file.methods.iter().map(|it| member(file, it.access, it.name, it.descriptor)).collect::<Json>(),
        "pool": file.pool.iter().filter_map(|(index, _)| constant(file, index)).collect::<Json>(),
    })
}

fn member(file: &ClassFile, access: Access, name: u16, descriptor: u16) -> Json {
    let mut declaration = String::new();
    for (flag, word) in MODIFIERS {
        if access.has(flag) {
            declaration += word;
        }
    }
    declaration += file.pool.utf8(name);
    json!([printable(&declaration), printable(file.pool.utf8(descriptor))])
}

fn constant(file: &ClassFile, index: u16) -> Option<Json> {
    let plain = || disassemble::constant(file, index);
    let (tag, text) = match file.pool.get(index) {
        Constant::Unusable => return None,
        Constant::Utf8(text) => match text.char_indices().nth(LONGEST_CONSTANT) {
            Some((end, _)) => ("Utf8", format!("{}…", &text[..end])),
            None => ("Utf8", text.into()),
        },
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
}

/// Loading a class resolves these (JVMS 5.3.5).
pub fn supertype_constants(file: &ClassFile) -> Vec<u16> {
    let names: Vec<_> = file.super_name().into_iter().chain(file.interface_names()).collect();
    let is_supertype = |constant: &Constant| matches!(constant, Constant::Class(name) if names.contains(name));
    file.pool.iter().filter(|(_, constant)| is_supertype(constant)).map(|(index, _)| index).collect()
}

/// The constants that are resolved as a part of resolving this one (JVMS 5.4.3.2 to 5.4.3.6). The VM links javac's call
/// sites without making objects of them, but it has no more use for their symbolic references either.
pub fn resolved_with(file: &ClassFile, index: u16) -> Vec<u16> {
    match file.pool.get(index) {
        Constant::Dynamic(site) | Constant::InvokeDynamic(site) => {
            let bootstrap = file.bootstrap_method(site.bootstrap);
            [vec![bootstrap.handle], bootstrap.arguments].concat()
        }
        Constant::MethodHandle(_, member) => vec![member],
        Constant::Member(member) => vec![member.class_index],
        _ => Vec::new(),
    }
}

pub fn method_body(site: &Site) -> Json {
    let Some((file, method)) = site.declaration() else { return json!({}) };
    let Some(code) = file.code(method) else { return json!({}) };
    let texts = disassemble::listing(file, &code);
    let mut listing = Vec::new();
    for ((pc, instruction), (_, text)) in instructions(file.bytecode(&code)).zip(texts) {
        let parameters = match instruction {
            Instruction::Invoke(_, index) => descriptor::parameters(file.pool.member(index).descriptor).count(),
            _ => 0,
        };
        listing.push(json!([pc, printable(&text), file.line_at(&code, pc), instruction.pool_index(), parameters]));
    }
    let variables = file.local_variables(&code).map(|it| {
        json!({"slot": it.slot, "start": it.start, "end": it.end, "name": printable(it.name), "type": it.descriptor})
    });
    let handlers = file.handlers(&code).map(|it| json!([it.handler, it.catch_type.is_none()]));
    json!({
        "className": printable(&file.name().replace('/', ".")),
        "name": printable(site.method_name()),
        "descriptor": file.pool.utf8(method.descriptor),
        "isStatic": method.access.is_static(),
        "isSynthetic": method.access.has(access::SYNTHETIC) || file.access.has(access::SYNTHETIC),
        "file": site.source_file().map(printable),
        "source": null,
        "doubt": null,
        "locals": code.max_locals,
        "operands": code.max_stack,
        "code": listing,
        "variables": variables.collect::<Json>(),
        "handlers": handlers.collect::<Json>(),
    })
}
