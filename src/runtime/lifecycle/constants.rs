//! Resolution of the constants that `ldc` loads: strings, method types, method handles and dynamically computed
//! constants (JVMS 5.1, 5.4.3.5 and 5.4.3.6).

use std::rc::Rc;

use super::{access_control, loading, resolution};
use crate::classfile::{Constant, HandleKind, Kind, MemberKind, descriptor};
use crate::heap::{Ref, Slot};
use crate::runtime::memory::{allocation, boxing, mirror, strings};
use crate::runtime::{Class, Resolved, Result, Thread, Throw, known, throw};

/// The library's side of `java.lang.invoke`.
pub const UPCALLS: &str = "java/lang/invoke/MethodHandleNatives";

pub fn resolve_constant(thread: &Thread, class: &Rc<Class>, index: u16) -> Result<Slot> {
    let pool = &class.file().pool;
    let object = |make: &dyn Fn() -> Result<Ref>| {
        resolve_value(thread, class, index, || make().inspect(|&object| class.keep(object)).map(Slot::from))
    };
    match pool.get(index) {
        Constant::Integer(value) => Ok(value.into()),
        Constant::Float(value) => Ok(value.into()),
        Constant::Long(value) => Ok(value.into()),
        Constant::Double(value) => Ok(value.into()),
        Constant::Class(_) => mirror::of(thread, &*resolution::resolve_class(thread, class, index)?).map(Slot::from),
        Constant::String(_) => object(&|| strings::intern_units(thread, &pool.string_units(index))),
        Constant::MethodType(descriptor) => object(&|| method_type(thread, class, descriptor)),
        Constant::MethodHandle(kind, member) => object(&|| method_handle(thread, class, kind, member)),
        Constant::Dynamic(_) => resolve_value(thread, class, index, || compute_constant(thread, class, index)),
        other => unreachable!("the verifier lets no instruction load {other:?}"),
    }
}

fn resolve_value(
    thread: &Thread,
    class: &Rc<Class>,
    index: u16,
    attempt: impl FnOnce() -> Result<Slot>,
) -> Result<Slot> {
    let resolved = resolution::resolve(thread, class, index, || attempt().map(Resolved::Value))?;
    let Resolved::Value(value) = resolved else { unreachable!("a loadable constant resolves to a value") };
    Ok(value)
}

/// The `MethodType` that `descriptor` denotes in `class`.
pub fn method_type(thread: &Thread, class: &Rc<Class>, descriptor: &str) -> Result<Ref> {
    let mirror = |field: &str| {
        let resolved = loading::load_type(thread, class, field)?;
        access_control::check_class_access(thread, class, &resolved)?;
        mirror::of(thread, &resolved)
    };
    let parameters = descriptor::parameters(descriptor).map(mirror).collect::<Result<Vec<_>>>()?;
    let arguments = [
        mirror(descriptor::return_type(descriptor))?,
        allocation::new_array_of(thread, &thread.vm.known().class, &parameters)?,
    ];
    upcall(thread, "findMethodHandleType", &arguments.map(Slot::from))
}

fn method_handle(thread: &Thread, class: &Rc<Class>, kind: HandleKind, index: u16) -> Result<Ref> {
    let member = class.file().pool.member(index);
    let named = resolution::resolve_class(thread, class, member.class_index)?;
    let member_type = if member.kind == MemberKind::Field {
        resolution::resolve_field(thread, class, index)?;
        mirror::of(thread, &*loading::load_type(thread, class, member.descriptor)?)?
    } else {
        let method = resolution::resolve_method(thread, class, index)?;
        // The rule that the verifier has for the instruction (JVMS 4.9.2).
        if kind == HandleKind::InvokeSpecial && !class.is_subtype_of(&named) {
            let caller = class.java_name();
            let method = method.source_name();
            return Err(access_control::illegal_access(
                thread,
                format!("class {caller} is no subtype of the class of '{method}'"),
            ));
        }
        method_type(thread, class, member.descriptor)?
    };
    let caller = mirror::of(thread, class)?;
    let named = mirror::of(thread, &named)?;
    let name = strings::intern(thread, member.name)?;
    upcall(
        thread,
        "linkMethodHandleConstant",
        &[caller.into(), (kind as i32).into(), named.into(), name.into(), member_type.into()],
    )
}

fn compute_constant(thread: &Thread, class: &Rc<Class>, index: u16) -> Result<Slot> {
    let earlier = class.lazy.resolved.borrow_mut().entry(index).replace(Resolved::UnderWay(thread.id));
    if matches!(earlier, Some(Resolved::UnderWay(owner)) if owner == thread.id) {
        // The constant is among its own arguments.
        return Err(thread.stack_overflow());
    }
    thread.check_native_stack()?;
    let dynamic = class.file().pool.dynamic(index);
    let (bootstrap, arguments) = resolve_bootstrap(thread, class, index)?;
    let constant_type = mirror::of(thread, &*loading::load_type(thread, class, dynamic.descriptor)?)?;
    let caller = mirror::of(thread, class)?;
    let name = strings::intern(thread, dynamic.name)?;
    let boxed =
        bootstrap_upcall(thread, "linkDynamicConstant", index, &[caller, bootstrap, name, constant_type, arguments])
            .map_err(|throw| as_linkage_failure(thread, throw))?;
    class.keep(boxed);
    match Kind::of(dynamic.descriptor) {
        Kind::Reference => Ok(boxed.into()),
        kind => Ok(thread.vm.read(boxed, thread.vm.class_of(boxed).offset_of("value"), kind)),
    }
}

/// The bootstrap method of a dynamic constant or call site, and its static arguments as an `Object[]`.
pub fn resolve_bootstrap(thread: &Thread, class: &Rc<Class>, index: u16) -> Result<(Ref, Ref)> {
    let file = class.file();
    let bootstrap = file.bootstrap_method(file.pool.dynamic(index).bootstrap);
    let handle = resolve_constant(thread, class, bootstrap.handle)?.get();
    let argument = |&index: &u16| {
        let kind = match file.pool.get(index) {
            Constant::Integer(_) => Kind::Int,
            Constant::Float(_) => Kind::Float,
            Constant::Long(_) => Kind::Long,
            Constant::Double(_) => Kind::Double,
            Constant::Dynamic(dynamic) => Kind::of(dynamic.descriptor),
            _ => Kind::Reference,
        };
        boxing::boxed(thread, kind, resolve_constant(thread, class, index)?)
    };
    let arguments = bootstrap.arguments.iter().map(argument).collect::<Result<Vec<_>>>()?;
    Ok((handle, allocation::new_array_of(thread, &thread.vm.known().object, &arguments)?))
}

/// Calls one of the library's linking methods, none of which is overloaded.
pub fn upcall(thread: &Thread, name: &str, arguments: &[Slot]) -> Result<Ref> {
    let upcalls = known::initialized_class(thread, UPCALLS)?;
    let method = upcalls.method_named(name).unwrap_or_else(|| panic!("the library lacks {name}"));
    thread.call(method, arguments).map(Slot::get)
}

/// Like `upcall`. In some releases the constant's index comes after the first argument.
pub fn bootstrap_upcall(thread: &Thread, name: &str, index: u16, arguments: &[Ref]) -> Result<Ref> {
    let mut arguments: Vec<Slot> = arguments.iter().map(|&argument| argument.into()).collect();
    if known::initialized_class(thread, UPCALLS)?
        .method_named(name)
        .is_some_and(|it| usize::from(it.argument_count) > arguments.len())
    {
        arguments.insert(1, i32::from(index).into());
    }
    upcall(thread, name, &arguments)
}

/// What a bootstrap method throws is wrapped, unless it is an `Error` already.
pub fn as_linkage_failure(thread: &Thread, throw: Throw) -> Throw {
    if thread.vm.is_a(throw.0, "java/lang/Error") {
        return throw;
    }
    throw::caused_by(
        thread,
        thread.throw("java/lang/BootstrapMethodError", "bootstrap method initialization exception"),
        throw.0,
    )
}
