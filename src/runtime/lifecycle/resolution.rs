//! Resolution: from a symbolic reference in the constant pool to the class, field or method itself (JVMS 5.4.3).
//!
//! `Single.counter2` in a class file is only text. Resolving it loads `Single`, looks for the field there and in its
//! supertypes, and checks that the asking class may use it. That happens when an instruction first needs the entry, and
//! the outcome is kept, even if it is an error.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::{access_control, constraints, loading};
use crate::classfile::{MemberKind, MemberRef, access, descriptor};
use crate::heap::Ref;
use crate::runtime::{Class, Event, Field, Flaw, Method, Mismatch, Resolved, Result, Thread, Throw, backtrace, throw};

/// Resolves entry `index` of `class` with `attempt`, unless that was done before.
pub fn resolve(
    thread: &Thread,
    class: &Rc<Class>,
    index: u16,
    attempt: impl FnOnce() -> Result<Resolved>,
) -> Result<Resolved> {
    let known = || class.lazy.resolved.borrow().get(index).filter(|it| !matches!(it, Resolved::UnderWay(_))).cloned();
    let again =
        |entry| if let Resolved::Failed(error) = entry { Err(throw::throw_again(thread, error)) } else { Ok(entry) };
    if let Some(entry) = known() {
        return again(entry);
    }
    let outcome = attempt();
    let entry = match &outcome {
        Ok(entry) => Some(entry.clone()),
        Err(throw) => lasting_error(thread, class, throw.0, throw::cause_of(thread, throw.0)).map(Resolved::Failed),
    };
    // Another thread may have been quicker, and all must see one outcome.
    if let Some(entry) = known() {
        return again(entry);
    }
    *class.lazy.resolved.borrow_mut().entry(index) = entry;
    match outcome {
        Ok(Resolved::Value(_)) => thread.tell(Event::ValueResolved(class, index)),
        Ok(_) => thread.tell(Event::Resolved(class, index)),
        Err(_) => {}
    }
    outcome
}

/// If an attempt has failed for good, `class` keeps the error that later ones are modelled on (JVMS 5.4.3).
pub fn lasting_error(thread: &Thread, class: &Class, thrown: Ref, cause: Option<Ref>) -> Option<Ref> {
    let vm = thread.vm;
    if !vm.is_a(thrown, "java/lang/LinkageError") {
        return None;
    }
    let model = || -> Result<Ref> {
        let model = throw::bare_copy(thread, thrown)?;
        if let Some(cause) = cause {
            let is_harmless = !backtrace::keeps_other_classes(vm, cause, class);
            vm.set_field(model, "cause", if is_harmless { cause } else { throw::bare_copy(thread, cause)? });
        }
        Ok(model)
    };
    // One of the program's own errors is thrown again as it is.
    let error = if vm.class_of(thrown).is_library() { model().unwrap_or(thrown) } else { thrown };
    class.keep(error);
    Some(error)
}

/// JVMS 5.4.3.1
pub fn resolve_class(thread: &Thread, class: &Rc<Class>, index: u16) -> Result<Rc<Class>> {
    let resolved = resolve(thread, class, index, || {
        let target = loading::load_for(thread, class, class.file().pool.class_name(index))?;
        access_control::check_class_access(thread, class, &target)?;
        Ok(Resolved::Class(target))
    })?;
    let Resolved::Class(target) = resolved else { unreachable!("a class constant resolves to a class") };
    Ok(target)
}

pub fn resolve_field(thread: &Thread, class: &Rc<Class>, index: u16) -> Result<Field> {
    let resolved = resolve(thread, class, index, || {
        let member = class.file().pool.member(index);
        let named = resolve_class(thread, class, member.class_index)?;
        find_field(thread, Some(class), &named, member.name, member.descriptor).map(Resolved::Field)
    })?;
    let Resolved::Field(field) = resolved else { unreachable!("a field reference resolves to a field") };
    Ok(field)
}

pub fn resolve_method(thread: &Thread, class: &Rc<Class>, index: u16) -> Result<Rc<Method>> {
    let resolved = resolve(thread, class, index, || {
        let member = class.file().pool.member(index);
        let named = resolve_class(thread, class, member.class_index)?;
        if named.is_interface() != (member.kind == MemberKind::InterfaceMethod) {
            return Err(wrong_sort(thread, &named, member));
        }
        find_method(thread, Some(class), &named, member.name, member.descriptor).map(Resolved::Method)
    })?;
    let Resolved::Method(method) = resolved else { unreachable!("a method reference resolves to a method") };
    Ok(method)
}

/// A class was named as an interface, or the other way round. HotSpot words it differently for a static method.
fn wrong_sort(thread: &Thread, named: &Rc<Class>, member: MemberRef) -> Throw {
    let is_static = named.declared_method(member.name, member.descriptor).is_some_and(|it| it.access.is_static());
    let method = descriptor::source_method(&named.name, member.name, member.descriptor);
    let name = named.java_name();
    let message = match (named.is_interface(), is_static) {
        (true, true) => format!("Method '{method}' must be InterfaceMethodref constant"),
        (false, true) => format!("Method '{method}' must be Methodref constant"),
        (true, false) => format!("Found interface {name}, but class was expected"),
        (false, false) => format!("Found class {name}, but interface was expected"),
    };
    Mismatch::of(named, if named.is_interface() { Flaw::Interface } else { Flaw::NotInterface }).tell(thread);
    incompatible(thread, message)
}

/// Field resolution (JVMS 5.4.3.2), on behalf of `accessor`.
pub fn find_field(
    thread: &Thread,
    accessor: Option<&Rc<Class>>,
    named: &Rc<Class>,
    name: &str,
    descriptor: &str,
) -> Result<Field> {
    let Some(field) = named.look_up_field(name, descriptor) else {
        Mismatch::of(named, Flaw::Missing).in_member(name, descriptor).tell(thread);
        return Err(thread.throw("java/lang/NoSuchFieldError", format!("{name}{}", advice_about(thread, named))));
    };
    if let Some(accessor) = accessor {
        access_control::check_member_access(thread, accessor, named, &field.class, field.access(), (name, descriptor))?;
        constraints::impose_constraints(thread, accessor, &field.class, descriptor, || {
            format!("resolving field \"{name}\"")
        })?;
    }
    Ok(field)
}

/// Method and interface method resolution (JVMS 5.4.3.3 and 5.4.3.4), on behalf of `accessor`.
pub fn find_method(
    thread: &Thread,
    accessor: Option<&Rc<Class>>,
    named: &Rc<Class>,
    name: &str,
    descriptor: &str,
) -> Result<Rc<Method>> {
    let Some(method) = named.look_up_method(name, descriptor) else {
        Mismatch::of(named, Flaw::Missing).in_member(name, descriptor).tell(thread);
        let method = descriptor::source_method(&named.name, name, descriptor);
        return Err(thread.throw("java/lang/NoSuchMethodError", format!("'{method}'{}", advice_about(thread, named))));
    };
    // An array's `clone` is public (JLS 10.7).
    if let Some(accessor) = accessor.filter(|_| !(named.is_array() && name == "clone")) {
        let owner = method.class();
        let occasion = || format!("resolving method '{}'", method.source_name());
        access_control::check_member_access(thread, accessor, named, &owner, method.access, (name, descriptor))?;
        constraints::impose_constraints(thread, accessor, &owner, descriptor, occasion)?;
    }
    Ok(method)
}

fn advice_about(thread: &Thread, class: &Class) -> String {
    // A program's class may have counted on inheriting the member, though hardly from one of these.
    let is_bare = |name: &str| ["java/lang/Object", "java/lang/Record", "java/lang/Enum"].contains(&name);
    let mut supertypes = std::iter::successors(class.superclass.as_deref(), |it| it.superclass.as_deref());
    let inherited = supertypes.find(|it| it.is_library() && !is_bare(&it.name)).filter(|_| !class.is_array());
    let advice = |class: &Class| thread.vm.library.advice_if_missing(&class.name);
    advice(class).or_else(|| advice(inherited?)).unwrap_or_default()
}

pub fn incompatible(thread: &Thread, message: String) -> Throw {
    thread.throw("java/lang/IncompatibleClassChangeError", message)
}

impl Class {
    /// What a `Class` constant has been resolved to, if it has.
    pub fn resolved_class(&self, index: u16) -> Option<Rc<Class>> {
        if let Resolved::Class(class) = self.lazy.resolved.borrow().get(index)? { Some(class.clone()) } else { None }
    }

    /// The class itself, then its superinterfaces, then its superclass, and so on. No interface is searched twice.
    fn look_up_field(self: &Rc<Class>, name: &str, descriptor: &str) -> Option<Field> {
        let mut pending: SmallVec<[&Rc<Class>; 8]> = smallvec![self];
        let mut seen = FxHashSet::default();
        while let Some(class) = pending.pop() {
            if class.is_interface() && !seen.insert(class.id) {
                continue;
            }
            if let Some(index) = class.file.as_ref()?.field_index(name, descriptor) {
                return Some(Field { class: class.clone(), index });
            }
            pending.extend(class.superclass.iter().chain(class.direct_interfaces.iter().rev()));
        }
        None
    }

    pub fn look_up_method(self: &Rc<Class>, name: &str, descriptor: &str) -> Option<Rc<Method>> {
        let own = self.declared_method(name, descriptor).or_else(|| self.polymorphic_method(name));
        if own.is_some() || name == "<init>" {
            return own.cloned();
        }
        // An interface has only the public instance methods of `Object`.
        let is_inherited =
            |method: &&Rc<Method>| !self.is_interface() || (method.access.is_public() && !method.access.is_static());
        let inherited =
            self.ancestors().skip(1).find_map(|class| class.declared_method(name, descriptor)).filter(is_inherited);
        inherited.cloned().or_else(|| {
            let candidates = self.maximally_specific_methods(name, descriptor);
            candidates.iter().find(|method| !method.access.is_abstract()).or(candidates.first()).cloned()
        })
    }

    /// The superinterfaces' methods of this name and descriptor that no subinterface declares again (JVMS 5.4.3.3).
    pub fn maximally_specific_methods(&self, name: &str, descriptor: &str) -> Vec<Rc<Method>> {
        let declared = self
            .superinterfaces()
            .filter_map(|interface| Some((interface, interface.declared_method(name, descriptor)?)));
        let declared: Vec<_> = declared.filter(|(_, method)| method.can_override()).collect();
        let hidden: FxHashSet<_> =
            declared.iter().flat_map(|(interface, _)| interface.superinterfaces()).map(|it| it.id).collect();
        declared
            .into_iter()
            .filter(|(interface, _)| !hidden.contains(&interface.id))
            .map(|(_, method)| method.clone())
            .collect()
    }

    /// A signature polymorphic method, which matches any descriptor (JVMS 2.9.3).
    pub fn polymorphic_method(&self, name: &str) -> Option<&Rc<Method>> {
        let is_holder = matches!(&*self.name, "java/lang/invoke/MethodHandle" | "java/lang/invoke/VarHandle");
        let method = is_holder.then(|| self.method_named(name)).flatten()?;
        (method.access.is_native() && method.access.has(access::VARARGS)).then_some(method)
    }
}
