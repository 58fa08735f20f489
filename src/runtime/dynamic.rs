//! Resolution of the constants that `ldc` loads: strings, method types, method handles and dynamically computed
//! constants (JVMS 5.1, 5.4.3.5 and 5.4.3.6).

use std::rc::Rc;

use super::resolve::Resolved;
use super::{Class, Result, Thread, Throw};
use crate::classfile::{Constant, HandleKind, Kind, MemberKind, descriptor};
use crate::heap::{Ref, Slot};

/// The library's side of `java.lang.invoke`.
pub(super) const UPCALLS: &str = "java/lang/invoke/MethodHandleNatives";

impl Thread {
    pub fn resolve_constant(&self, class: &Rc<Class>, index: u16) -> Result<Slot> {
        let pool = &class.file().pool;
        let object = |make: &dyn Fn() -> Result<Ref>| {
            self.resolve_value(class, index, || make().inspect(|&object| class.keep(object)).map(Slot::from))
        };
        match pool.get(index) {
            Constant::Integer(value) => Ok(value.into()),
            Constant::Float(value) => Ok(value.into()),
            Constant::Long(value) => Ok(value.into()),
            Constant::Double(value) => Ok(value.into()),
            Constant::Class(_) => self.mirror(&*self.resolve_class(class, index)?).map(Slot::from),
            Constant::String(_) => object(&|| self.intern_units(&pool.string_units(index))),
            Constant::MethodType(descriptor) => object(&|| self.method_type(class, descriptor)),
            Constant::MethodHandle(kind, member) => object(&|| self.method_handle(class, kind, member)),
            Constant::Dynamic(_) => self.resolve_value(class, index, || self.compute_constant(class, index)),
            other => unreachable!("the verifier lets no instruction load {other:?}"),
        }
    }

    fn resolve_value(&self, class: &Rc<Class>, index: u16, attempt: impl FnOnce() -> Result<Slot>) -> Result<Slot> {
        let resolved = self.resolve(class, index, || attempt().map(Resolved::Value))?;
        let Resolved::Value(value) = resolved else { unreachable!("a loadable constant resolves to a value") };
        Ok(value)
    }

    /// The `MethodType` that `descriptor` denotes in `class`.
    pub fn method_type(&self, class: &Rc<Class>, descriptor: &str) -> Result<Ref> {
        let mirror = |field: &str| {
            let resolved = self.load_type(class, field)?;
            self.check_class_access(class, &resolved)?;
            self.mirror(&resolved)
        };
        let parameters = descriptor::parameters(descriptor).map(mirror).collect::<Result<Vec<_>>>()?;
        let arguments =
            [mirror(descriptor::return_type(descriptor))?, self.new_array_of(&self.vm.known().class, &parameters)?];
        self.upcall("findMethodHandleType", &arguments.map(Slot::from))
    }

    fn method_handle(&self, class: &Rc<Class>, kind: HandleKind, index: u16) -> Result<Ref> {
        let member = class.file().pool.member(index);
        let named = self.resolve_class(class, member.class_index)?;
        let member_type = if member.kind == MemberKind::Field {
            self.resolve_field(class, index)?;
            self.mirror(&*self.load_type(class, member.descriptor)?)?
        } else {
            let method = self.resolve_method(class, index)?;
            // The rule that the verifier has for the instruction (JVMS 4.9.2).
            if kind == HandleKind::InvokeSpecial && !class.is_subtype_of(&named) {
                let (caller, method) = (class.java_name(), method.source_name());
                return Err(self.illegal_access(format!("class {caller} is no subtype of the class of '{method}'")));
            }
            self.method_type(class, member.descriptor)?
        };
        let (caller, named, name) = (self.mirror(class)?, self.mirror(&named)?, self.intern(member.name)?);
        self.upcall(
            "linkMethodHandleConstant",
            &[caller.into(), (kind as i32).into(), named.into(), name.into(), member_type.into()],
        )
    }

    fn compute_constant(&self, class: &Rc<Class>, index: u16) -> Result<Slot> {
        let earlier = class.lazy.resolved.borrow_mut().insert(index, Resolved::UnderWay(self.id));
        if matches!(earlier, Some(Resolved::UnderWay(thread)) if thread == self.id) {
            // The constant is among its own arguments.
            return Err(self.stack_overflow());
        }
        self.check_native_stack()?;
        let dynamic = class.file().pool.dynamic(index);
        let (bootstrap, arguments) = self.resolve_bootstrap(class, index)?;
        let constant_type = self.mirror(&*self.load_type(class, dynamic.descriptor)?)?;
        let (caller, name) = (self.mirror(class)?, self.intern(dynamic.name)?);
        let boxed = self
            .bootstrap_upcall("linkDynamicConstant", index, &[caller, bootstrap, name, constant_type, arguments])
            .map_err(|throw| self.as_linkage_failure(throw))?;
        class.keep(boxed);
        match Kind::of(dynamic.descriptor) {
            Kind::Reference => Ok(boxed.into()),
            kind => Ok(self.vm.read(boxed, self.vm.class_of(boxed).offset_of("value"), kind)),
        }
    }

    /// The bootstrap method of a dynamic constant or call site, and its static arguments as an `Object[]`.
    pub fn resolve_bootstrap(&self, class: &Rc<Class>, index: u16) -> Result<(Ref, Ref)> {
        let file = class.file();
        let bootstrap = file.bootstrap_method(file.pool.dynamic(index).bootstrap);
        let handle = self.resolve_constant(class, bootstrap.handle)?.get();
        let argument = |&index: &u16| {
            let kind = match file.pool.get(index) {
                Constant::Integer(_) => Kind::Int,
                Constant::Float(_) => Kind::Float,
                Constant::Long(_) => Kind::Long,
                Constant::Double(_) => Kind::Double,
                Constant::Dynamic(dynamic) => Kind::of(dynamic.descriptor),
                _ => Kind::Reference,
            };
            self.boxed(kind, self.resolve_constant(class, index)?)
        };
        let arguments = bootstrap.arguments.iter().map(argument).collect::<Result<Vec<_>>>()?;
        Ok((handle, self.new_array_of(&self.vm.known().object, &arguments)?))
    }

    /// Calls one of the library's linking methods, none of which is overloaded.
    pub fn upcall(&self, name: &str, arguments: &[Slot]) -> Result<Ref> {
        let upcalls = self.initialized_class(UPCALLS)?;
        let method = upcalls.method_named(name).unwrap_or_else(|| panic!("the library lacks {name}"));
        self.call(method, arguments).map(Slot::get)
    }

    /// Like `upcall`. In some releases the constant's index comes after the first argument.
    pub fn bootstrap_upcall(&self, name: &str, index: u16, arguments: &[Ref]) -> Result<Ref> {
        let mut arguments: Vec<Slot> = arguments.iter().map(|&argument| argument.into()).collect();
        if self
            .initialized_class(UPCALLS)?
            .method_named(name)
            .is_some_and(|it| usize::from(it.argument_count) > arguments.len())
        {
            arguments.insert(1, i32::from(index).into());
        }
        self.upcall(name, &arguments)
    }

    /// What a bootstrap method throws is wrapped, unless it is an `Error` already.
    pub(super) fn as_linkage_failure(&self, throw: Throw) -> Throw {
        if self.is_a(throw.0, "java/lang/Error") {
            return throw;
        }
        self.caused_by(
            self.throw("java/lang/BootstrapMethodError", "bootstrap method initialization exception"),
            throw.0,
        )
    }
}
