//! The static constraints (JVMS 4.9.1): what an instruction's operands must be, whatever the types around it.

use super::method::MethodVerifier;
use super::{Hierarchy, Outcome};
use crate::classfile::{Constant, Instruction, Invoke, Kind, MemberKind, descriptor};

const BAD_CONSTANT: &str = "Illegal type at constant pool entry";

fn dimensions(class: &str) -> usize {
    class.bytes().take_while(|&byte| byte == b'[').count()
}

impl<'a, H: Hierarchy> MethodVerifier<'_, 'a, H> {
    pub fn check_operands(&self, instruction: Instruction) -> Outcome<(), H> {
        use Instruction::*;
        self.require(
            instruction.targets(self.bytecode).all(|target| self.is_start(target)),
            "Illegal target of jump or branch",
        )?;
        match instruction {
            Load(kind, slot) | Store(kind, slot) => self.check_slot(slot, kind),
            Increment { local, .. } | Ret(local) => self.check_slot(local, Kind::Int),
            Ldc(index) => self.check_loadable(index, 1),
            Ldc2(index) => self.check_loadable(index, 2),
            Switch(_) => {
                let padding = &self.bytecode[self.pc + 1..(self.pc + 1).next_multiple_of(4)];
                let is_legal = self.class.major_version >= 51 || padding.iter().all(|&byte| byte == 0);
                self.require(is_legal, "Nonzero padding byte in lookupswitch or tableswitch")
            }
            GetStatic(index) | PutStatic(index) => self.field_class(index).map(drop),
            GetField(index) | PutField(index) => {
                self.require(dimensions(self.field_class(index)?) == 0, "Expecting reference to class, not to array")
            }
            Invoke(how, index) => self.check_invoke(how, index),
            InvokeDynamic(index) => {
                let Constant::InvokeDynamic(site) = self.class.pool.get(index) else {
                    return Err(self.bad_constant(index, "a call site"));
                };
                self.require(!site.name.starts_with('<'), "Illegal call to internal method")?;
                let rest = &self.bytecode[self.pc + 3..self.pc + 5];
                self.require(rest == [0, 0], "Third and fourth operand bytes of invokedynamic must be zero")
            }
            New(index) => self.require(dimensions(self.class_operand(index)?) == 0, "Illegal new instruction"),
            NewReferenceArray(index) => {
                self.require(dimensions(self.class_operand(index)?) < 255, "Array with too many dimensions")
            }
            NewMultiArray { class, dimensions: given } => {
                let is_legal = (1..=dimensions(self.class_operand(class)?)).contains(&given.into());
                self.require(is_legal, "Illegal dimension in multianewarray instruction")
            }
            CheckCast(index) | InstanceOf(index) => self.class_operand(index).map(drop),
            _ => Ok(()),
        }
    }

    fn check_slot(&self, slot: u16, kind: Kind) -> Outcome<(), H> {
        let last = usize::from(slot) + kind.slots() - 1;
        let count = self.code.max_locals;
        if last < count.into() {
            return Ok(());
        }
        Err(self.explained("Illegal local variable number", format_args!("expected one below {count}, found {last}")))
    }

    fn check_loadable(&self, index: u16, slots: usize) -> Outcome<(), H> {
        let found = match self.class.pool.get(index) {
            Constant::Integer(_) | Constant::Float(_) | Constant::String(_) => 1,
            Constant::MethodHandle(..) | Constant::MethodType(_) => 1,
            Constant::Class(_) if self.class.major_version >= 49 => 1,
            Constant::Long(_) | Constant::Double(_) => 2,
            Constant::Dynamic(dynamic) => Kind::of(dynamic.descriptor).slots(),
            _ => 0,
        };
        let expected = if slots == 1 { "a loadable constant of one slot" } else { "a long or double" };
        if found == slots { Ok(()) } else { Err(self.bad_constant(index, expected)) }
    }

    fn class_operand(&self, index: u16) -> Outcome<&'a str, H> {
        self.class.pool.try_class_name(index).ok_or_else(|| self.bad_constant(index, "a class"))
    }

    fn field_class(&self, index: u16) -> Outcome<&'a str, H> {
        match self.class.pool.get(index) {
            Constant::Member(field) if field.kind == MemberKind::Field => Ok(field.class),
            _ => Err(self.bad_constant(index, "a field")),
        }
    }

    fn check_invoke(&self, how: Invoke, index: u16) -> Outcome<(), H> {
        let suits = |kind| match (kind, how) {
            (MemberKind::Field, _) | (MemberKind::InterfaceMethod, Invoke::Virtual) => false,
            (MemberKind::InterfaceMethod, _) => how == Invoke::Interface || self.class.major_version >= 52,
            (MemberKind::Method, _) => how != Invoke::Interface,
        };
        let method = match self.class.pool.get(index) {
            Constant::Member(method) if suits(method.kind) => method,
            _ if how == Invoke::Interface => return Err(self.bad_constant(index, "an interface method")),
            _ => return Err(self.bad_constant(index, "a method")),
        };
        let is_construction = how == Invoke::Special && method.name == "<init>";
        self.require(is_construction || !method.name.starts_with('<'), "Illegal call to internal method")?;
        if how == Invoke::Interface {
            let is_right =
                usize::from(self.bytecode[self.pc + 3]) == 1 + descriptor::parameter_slots(method.descriptor);
            self.require(is_right, "Inconsistent args count operand in invokeinterface")?;
            self.require(self.bytecode[self.pc + 4] == 0, "Fourth operand byte of invokeinterface must be zero")?;
        }
        Ok(())
    }

    fn bad_constant(&self, index: u16, expected: &str) -> super::Failure<H::Error> {
        let found = match self.class.pool.get(index) {
            Constant::Unusable => "no constant",
            Constant::Class(_) => "a class",
            Constant::Member(member) if member.kind == MemberKind::Field => "a field",
            Constant::Member(member) if member.kind == MemberKind::Method => "a method of a class",
            Constant::Member(_) => "an interface method",
            _ => "another kind of constant",
        };
        self.explained(&format!("{BAD_CONSTANT} {index}"), format_args!("expected {expected}, found {found}"))
    }
}
