//! Instructions and constants as text.

use super::names::{simple_name, source_name};
use super::text::{decimal, literal};
use crate::classfile::{ClassFile, Code, Constant, Instruction, MemberKind, Switch, descriptor, instructions, opcode};
use crate::explain::events::Site;

/// A constant pool entry as source code would name it: `Single.instance()`.
pub fn constant(file: &ClassFile, index: u16) -> String {
    match file.pool.get(index) {
        Constant::Integer(number) => number.to_string(),
        Constant::Long(number) => number.to_string(),
        Constant::Float(number) => decimal(number),
        Constant::Double(number) => decimal(number),
        Constant::String(_) | Constant::Utf8(_) => literal(&file.pool.string_units(index), '"', 60),
        Constant::Class(name) => source_name(name),
        Constant::Member(member) if member.kind == MemberKind::Field => {
            format!("{}.{}", simple_name(member.class), member.name)
        }
        Constant::Member(member) => {
            let types = descriptor::parameters(member.descriptor).map(|it| simple_name(&descriptor::source_type(it)));
            format!("{}.{}({})", simple_name(member.class), member.name, types.collect::<Vec<_>>().join(", "))
        }
        Constant::MethodHandle(_, member) => constant(file, member),
        Constant::MethodType(descriptor) => descriptor.into(),
        Constant::Dynamic(site) | Constant::InvokeDynamic(site) => site.name.into(),
        Constant::NameAndType { name, .. } => name.into(),
        Constant::Unusable => format!("#{index}"),
    }
}

/// What the instruction at `site` refers to.
pub fn reference(site: &Site) -> Option<String> {
    Some(constant(site.code()?.0, site.instruction()?.pool_index()?))
}

/// The class that the instruction at `site` names, by itself, as an array's element or as a member's owner.
pub fn named_class(site: &Site) -> Option<String> {
    let name = match site.code()?.0.pool.get(site.instruction()?.pool_index()?) {
        Constant::Class(name) => name,
        Constant::Member(member) => member.class,
        _ => return None,
    };
    Some(source_name(name).replace("[]", ""))
}

/// Each instruction with its position.
pub fn listing(file: &ClassFile, code: &Code) -> Vec<(usize, String)> {
    let bytes = file.bytecode(code);
    let line = |(pc, instruction): (usize, Instruction)| {
        let mnemonic = opcode::mnemonic(bytes[if bytes[pc] == opcode::WIDE { pc + 1 } else { pc }]);
        let operands = match (instruction, instruction.pool_index()) {
            (_, Some(index)) => constant(file, index),
            _ if mnemonic.contains("const_") || mnemonic.contains("load_") || mnemonic.contains("store_") => {
                String::new()
            }
            (Instruction::Int(number), _) => number.to_string(),
            (Instruction::Load(_, slot) | Instruction::Store(_, slot) | Instruction::Ret(slot), _) => slot.to_string(),
            (Instruction::Increment { local, by }, _) => format!("{local}, {by}"),
            (Instruction::NewArray(kind), _) => kind.name().into(),
            (Instruction::Switch(_), _) => {
                let switch = Switch::at(bytes, pc);
                let cases = switch.cases().map(|(key, target)| format!("{key} →{target}, "));
                format!("{}default →{}", cases.collect::<String>(), switch.default)
            }
            _ => instruction.targets(bytes).map(|target| format!("→{target}")).collect::<Vec<_>>().join(" "),
        };
        (pc, format!("{mnemonic} {operands}").trim_end().to_owned())
    };
    instructions(bytes).map(line).collect()
}
