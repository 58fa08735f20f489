//! The instructions that use fields and methods (JVMS 4.10.1.9), with the check of protected access (JVMS 4.10.1.8).

use smallvec::SmallVec;

use super::method::{BAD_OPERAND, MethodVerifier};
use super::types::{OBJECT, Type};
use super::{Hierarchy, Outcome};
use crate::classfile::{Instruction, Invoke, MemberKind, MemberRef, decode, descriptor};

impl<'a, H: Hierarchy> MethodVerifier<'_, 'a, H> {
    pub fn get_field(&mut self, index: u16, has_object: bool) -> Outcome<(), H> {
        let field = self.class.pool.member(index);
        if has_object {
            self.pop_receiver(field)?;
        }
        let value = self.types.of_descriptor(field.descriptor);
        self.push(value)
    }

    pub fn put_field(&mut self, index: u16, has_object: bool) -> Outcome<(), H> {
        let field = self.class.pool.member(index);
        let value = self.types.of_descriptor(field.descriptor);
        self.pop(value)?;
        if !has_object {
            return Ok(());
        }
        // A constructor may set the class's own fields before `super()`: inner classes store their outer object so.
        let is_own =
            || field.class == self.class.name() && self.class.find_field(field.name, field.descriptor).is_some();
        if self.frame.stack.last() == Some(&Type::UninitializedThis) && is_own() {
            return self.pop_all(&[Type::UninitializedThis]);
        }
        self.pop_receiver(field)
    }

    pub fn invoke(&mut self, how: Invoke, index: u16) -> Outcome<(), H> {
        let method = self.class.pool.member(index);
        let is_construction = method.name == "<init>";
        if how == Invoke::Special && !is_construction {
            self.check_special_target(method)?;
        }
        self.pop_arguments(method.descriptor)?;
        match how {
            Invoke::Static => {}
            Invoke::Special if is_construction => self.construct(method)?,
            Invoke::Special => self.pop_all(&[self.types.current])?,
            Invoke::Virtual => self.pop_receiver(method)?,
            Invoke::Interface => {
                let interface = self.types.named(method.class);
                self.pop(interface)?;
            }
        }
        self.push_result(method.descriptor)
    }

    pub fn pop_arguments(&mut self, method: &'a str) -> Outcome<(), H> {
        let types: SmallVec<[Type; 8]> =
            descriptor::parameters(method).map(|it| self.types.of_descriptor(it)).collect();
        self.spend(method.len())?;
        self.pop_all(&types)
    }

    pub fn push_result(&mut self, method: &'a str) -> Outcome<(), H> {
        let result = descriptor::return_type(method);
        if result == "V" {
            return Ok(());
        }
        let result = self.types.of_descriptor(result);
        self.push(result)
    }

    /// `invokespecial` may name only this class, a superclass or a direct superinterface (JVMS 4.9.2).
    fn check_special_target(&mut self, method: MemberRef<'a>) -> Outcome<(), H> {
        let mut near = self.class.interface_names().chain(self.class.super_name()).chain([self.class.name()]);
        if near.any(|name| name == method.class) {
            return Ok(());
        }
        let target = self.types.named(method.class);
        let problem = "Bad invokespecial instruction: current class isn't assignable to reference class.";
        self.expect(self.types.current, target, problem)?;
        let problem = "Bad invokespecial instruction: interface method reference is in an indirect superinterface.";
        self.require(method.kind != MemberKind::InterfaceMethod, problem)
    }

    /// A constructor call turns every copy of the uninitialized object into a usable one.
    fn construct(&mut self, constructor: MemberRef<'a>) -> Outcome<(), H> {
        let object = self.pop_reference()?;
        let constructed = match object {
            Type::UninitializedThis => {
                let is_near =
                    constructor.class == self.class.name() || Some(constructor.class) == self.class.super_name();
                self.require(is_near, "Bad <init> method call")?;
                self.frame.is_this_uninitialized = false;
                self.types.current
            }
            Type::Uninitialized(pc) => {
                let Ok((Instruction::New(index), _)) = decode(self.bytecode, pc.into()) else {
                    return Err(self.refusal("Expecting new instruction"));
                };
                // A stack map can name a `new` further down, whose operand has not been checked yet.
                let is_same = self.class.pool.try_class_name(index) == Some(constructor.class);
                self.require(is_same, "Call to wrong <init> method")?;
                let made = self.types.named(constructor.class);
                self.check_protected(constructor, made)?;
                made
            }
            _ => return Err(self.mismatch("Bad operand type when invoking <init>", "an uninitialized object", object)),
        };
        self.frame.replace(|slot| slot == object, constructed);
        self.spend(self.frame.size())
    }

    fn pop_receiver(&mut self, member: MemberRef<'a>) -> Outcome<(), H> {
        let class = self.types.named(member.class);
        let object = self.pop_any(|this| this.types.describe(class))?;
        self.expect(object, class, BAD_OPERAND)?;
        self.check_protected(member, object)
    }

    /// A protected member of a superclass in another package may be used only on objects of the current class.
    fn check_protected(&mut self, member: MemberRef, object: Type) -> Outcome<(), H> {
        let current = self.types.current;
        if object == current || !self.is_foreign_protected(member) {
            return Ok(());
        }
        // Arrays make `Object.clone` public.
        if member.class == "java/lang/Object"
            && member.name == "clone"
            && self.types.element_descriptor(object).is_some()
        {
            return Ok(());
        }
        // `Object` passes for any interface, but that must not let an interface call `clone` on it.
        if object != OBJECT && self.types.is_assignable(object, current)? {
            return Ok(());
        }
        Err(self.mismatch("Bad access to protected data", self.types.describe(current), object))
    }

    fn is_foreign_protected(&self, member: MemberRef) -> bool {
        let hierarchy = self.types.hierarchy;
        let current = hierarchy.current();
        let superclasses = self.types.ancestors(current).skip(1);
        // The declaration is looked for from the class that the reference names upwards, if that is a superclass.
        for class in superclasses.skip_while(|&class| hierarchy.file(class).name() != member.class) {
            let file = hierarchy.file(class);
            let declared = match member.kind {
                MemberKind::Field => file.find_field(member.name, member.descriptor).map(|field| field.access),
                _ => file.find_method(member.name, member.descriptor).map(|method| method.access),
            };
            if let Some(access) = declared {
                return access.is_protected() && !hierarchy.same_package(class, current);
            }
        }
        false
    }
}
