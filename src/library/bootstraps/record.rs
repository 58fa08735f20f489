//! `ObjectMethods`: a record's `toString`, `hashCode` and `equals`.

use super::concat::{STRING, append, finish_text, start_text};
use super::{Site, SiteClass};
use crate::classfile::assemble::CodeWriter;
use crate::classfile::opcode::{CHECKCAST, GETFIELD, IADD, IF_ICMPNE, IFEQ, IFNE, IMUL, INSTANCEOF};
use crate::classfile::{Constant, HandleKind, Invoke, Kind, MemberRef};
use crate::runtime::memory::boxing::box_class;

pub fn build<'a>(site: &Site<'a>) -> Option<SiteClass<'a>> {
    let record = site.class.file().name();
    let &[_class, names, ref getters @ ..] = site.arguments else { return None };
    let Constant::String(names) = site.pool.get(names) else { return None };
    let mut fields = Vec::new();
    for &getter in getters {
        let Constant::MethodHandle(HandleKind::GetField, index) = site.pool.get(getter) else { return None };
        fields.push(site.pool.member(index));
    }
    if fields.len() > 255 || fields.iter().any(|field| field.class != record) {
        return None;
    }
    let mut site_class = SiteClass::new(site.class, "Record");
    site_class.function(site.descriptor, |code| {
        match (site.name, site.descriptor.strip_prefix("(L")?.strip_prefix(record)?) {
            ("toString", ";)Ljava/lang/String;") => {
                let nested = site.class.own_inner_class_entry().and_then(|entry| entry.simple_name);
                to_string(code, nested.or(record.rsplit('/').next())?, names.split(';').zip(&fields));
            }
            ("hashCode", ";)I") => hash_code(code, &fields),
            ("equals", ";Ljava/lang/Object;)Z") => equals(code, record, &fields),
            _ => return None,
        }
        Some(())
    })?;
    Some(site_class)
}

fn get(code: &mut CodeWriter, local: usize, field: &MemberRef) {
    code.load(Kind::Reference, local).field(GETFIELD, field.class, field.name, field.descriptor);
}

fn to_string<'a>(code: &mut CodeWriter, record: &str, components: impl Iterator<Item = (&'a str, &'a MemberRef<'a>)>) {
    start_text(code, 64);
    append(code.string(record.encode_utf16().chain("[".encode_utf16())), STRING);
    for (index, (name, field)) in components.enumerate() {
        append(code.string(format!("{}{name}=", if index == 0 { "" } else { ", " }).encode_utf16()), STRING);
        get(code, 0, field);
        append(code, field.descriptor);
    }
    append(code.string("]".encode_utf16()), STRING);
    finish_text(code);
}

fn hash_code(code: &mut CodeWriter, fields: &[MemberRef]) {
    code.int(0);
    for field in fields {
        let kind = Kind::of(field.descriptor);
        get(code.int(31).op(IMUL), 0, field);
        code.invoke(
            Invoke::Static,
            box_class(kind).unwrap_or("java/util/Objects"),
            "hashCode",
            &format!("({})I", kind.descriptor()),
        );
        code.op(IADD);
    }
}

fn equals(code: &mut CodeWriter, record: &str, fields: &[MemberRef]) {
    let differs = code.label();
    code.load(Kind::Reference, 1).class_op(INSTANCEOF, record).branch(IFEQ, differs);
    code.load(Kind::Reference, 1).class_op(CHECKCAST, record).store(Kind::Reference, 2);
    for field in fields {
        let kind = Kind::of(field.descriptor);
        get(code, 0, field);
        get(code, 2, field);
        let both = kind.descriptor().repeat(2);
        match box_class(kind) {
            _ if kind.computational() == Kind::Int => code.branch(IF_ICMPNE, differs),
            Some(class) => code.invoke(Invoke::Static, class, "compare", &format!("({both})I")).branch(IFNE, differs),
            None => {
                code.invoke(Invoke::Static, "java/util/Objects", "equals", &format!("({both})Z")).branch(IFEQ, differs)
            }
        };
    }
    code.int(1).return_value(Kind::Int).bind(differs).int(0);
}
