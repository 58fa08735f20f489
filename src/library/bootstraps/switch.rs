//! `SwitchBootstraps`: a method that finds the first label, from a given one on, that matches a value.

use super::{Site, SiteClass};
use crate::classfile::assemble::{CodeWriter, Label};
use crate::classfile::opcode::{CHECKCAST, GOTO, IF_ICMPGT, IF_ICMPNE, IFEQ, IFNONNULL, INSTANCEOF};
use crate::classfile::{Constant, Invoke, Kind, descriptor};

/// So that the method stays within 65,535 bytes.
const MAX_LABELS: usize = 1000;

pub fn build<'a>(site: &Site<'a>) -> Option<SiteClass<'a>> {
    let selector = descriptor::class_name(site.descriptor.strip_prefix('(')?.strip_suffix("I)I")?)?;
    if descriptor::parameters(site.descriptor).count() != 2 || site.arguments.len() > MAX_LABELS {
        return None;
    }
    let mut site_class = SiteClass::new(site.class, "Switch");
    site_class.function(site.descriptor, |code| {
        let first = code.label();
        code.load(Kind::Reference, 0).branch(IFNONNULL, first).int(-1).return_value(Kind::Int).bind(first);
        for (&label, number) in site.arguments.iter().zip(0..) {
            let next = code.label();
            code.load(Kind::Int, 1).int(number).branch(IF_ICMPGT, next);
            match site.pool.get(label) {
                Constant::Class(class) => test_class(code, class, next),
                Constant::String(name) if site.name == "enumSwitch" => test_enum(code, selector, name, next),
                Constant::String(_) => {
                    test_equals(code.string(site.pool.string_units(label)).load(Kind::Reference, 0), next)
                }
                Constant::Integer(value) => test_integer(code, value, next),
                _ => {
                    let (class, name) = enum_constant(site, label)?;
                    test_enum(code, &class, name, next);
                }
            }
            code.int(number).return_value(Kind::Int).bind(next);
        }
        code.int(site.arguments.len() as i32);
        Some(())
    })?;
    Some(site_class)
}

fn test_class(code: &mut CodeWriter, class: &str, otherwise: Label) {
    code.load(Kind::Reference, 0).class_op(INSTANCEOF, class).branch(IFEQ, otherwise);
}

fn test_equals(code: &mut CodeWriter, otherwise: Label) {
    code.invoke(Invoke::Virtual, "java/lang/String", "equals", "(Ljava/lang/Object;)Z").branch(IFEQ, otherwise);
}

fn call_on_value(code: &mut CodeWriter, class: &str, method: &str, signature: &str) {
    code.load(Kind::Reference, 0).class_op(CHECKCAST, class).invoke(Invoke::Virtual, class, method, signature);
}

fn test_enum(code: &mut CodeWriter, class: &str, name: &str, otherwise: Label) {
    test_class(code, class, otherwise);
    call_on_value(code.string(name.encode_utf16()), "java/lang/Enum", "name", "()Ljava/lang/String;");
    test_equals(code, otherwise);
}

fn test_integer(code: &mut CodeWriter, value: i32, otherwise: Label) {
    let is_no_number = code.label();
    let compare = code.label();
    test_class(code, "java/lang/Number", is_no_number);
    call_on_value(code, "java/lang/Number", "intValue", "()I");
    test_class(code.branch(GOTO, compare).bind(is_no_number), "java/lang/Character", otherwise);
    call_on_value(code, "java/lang/Character", "charValue", "()C");
    code.bind(compare).int(value).branch(IF_ICMPNE, otherwise);
}

/// javac writes a qualified constant as the dynamic constant `EnumDesc.of(ClassDesc.of(class), name)`.
fn enum_constant<'a>(site: &Site<'a>, label: u16) -> Option<(String, &'a str)> {
    let arguments_of = |index, wanted: &str| match site.pool.get(index) {
        Constant::Dynamic(constant) if constant.descriptor == wanted => {
            Some(site.class.file().bootstrap_method(constant.bootstrap).arguments)
        }
        _ => None,
    };
    let [_, class, name] = arguments_of(label, "Ljava/lang/Enum$EnumDesc;")?[..] else { return None };
    let [_, class] = arguments_of(class, "Ljava/lang/constant/ClassDesc;")?[..] else { return None };
    let Constant::String(class) = site.pool.get(class) else { return None };
    let Constant::String(name) = site.pool.get(name) else { return None };
    Some((class.replace('.', "/"), name))
}
