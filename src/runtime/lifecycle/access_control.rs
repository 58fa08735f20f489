//! Access control (JVMS 5.4.4).

use std::rc::Rc;
use std::sync::Arc;

use super::resolution;
use crate::classfile::{Access, descriptor};
use crate::runtime::method_area::{loader, module};
use crate::runtime::threads::monitor;
use crate::runtime::{Audience, Class, Flaw, Mismatch, Result, Thread, Throw, UPCALLS, Vm};

impl Class {
    /// The class whose rights this one has.
    fn principal(self: &Rc<Class>) -> &Rc<Class> {
        self.host().unwrap_or(self)
    }

    /// What the VM makes may also call the library's side of `java.lang.invoke`.
    fn has_all_rights_to(&self, class: &Class) -> bool {
        self.is_trusted() || (self.host().is_some() && class.is_library() && &*class.name == UPCALLS)
    }
}

/// Why `accessor` may not name `class`, as the end of a message; none if it may.
fn class_refusal(thread: &Thread, accessor: &Rc<Class>, class: &Class) -> Option<String> {
    let has_all_rights = accessor.has_all_rights_to(class);
    let accessor = accessor.principal();
    let class = class.element();
    if has_all_rights || class.is_primitive() || class.shares_package_with(accessor) {
        return None;
    }
    let (why, flaw) = match class.access.is_public() {
        true => (module_refusal(thread.vm, class, accessor)?, Flaw::NotExported),
        false => (format!("({})", loader::whereabouts(thread.vm, class, accessor)), package_flaw(accessor, class)),
    };
    Mismatch::of(class, flaw).for_class(accessor).tell(thread);
    Some(why)
}

pub fn check_class_access(thread: &Thread, accessor: &Rc<Class>, class: &Class) -> Result<()> {
    let Some(why) = class_refusal(thread, accessor, class) else { return Ok(()) };
    let name = class.element().java_name();
    let theirs = accessor.principal().java_name();
    Err(illegal_access(
        thread,
        match class.access.is_public() {
            true => {
                let user = module_name(thread.vm, accessor.principal());
                let owner = module_name(thread.vm, class);
                format!("class {theirs} (in {user}) cannot access class {name} (in {owner}) {why}")
            }
            false => format!("failed to access class {name} from class {theirs} {why}"),
        },
    ))
}

pub fn check_supertype_access(thread: &Thread, class: &Rc<Class>, supertype: &Class, role: &str) -> Result<()> {
    let Some(mut why) = class_refusal(thread, class, supertype) else { return Ok(()) };
    if !supertype.access.is_public() {
        why = format!("({})", loader::whereabouts(thread.vm, class, supertype));
    }
    Err(illegal_access(
        thread,
        format!("class {} cannot access its {role} {} {why}", class.java_name(), supertype.java_name()),
    ))
}

/// Checks that `accessor` may use a member of `owner`, which it has named as a member of `named`.
pub fn check_member_access(
    thread: &Thread,
    accessor: &Rc<Class>,
    named: &Class,
    owner: &Rc<Class>,
    access: Access,
    (name, descriptor): (&str, &str),
) -> Result<()> {
    if accessor.id == owner.id || accessor.has_all_rights_to(owner) || access.is_public() {
        return Ok(());
    }
    let accessor = accessor.principal();
    let is_allowed = if access.is_private() {
        are_nestmates(thread, accessor, owner)?
    } else {
        let is_related = access.is_static() || named.is_subtype_of(accessor) || accessor.is_subtype_of(named);
        let inherits = access.is_protected() && !accessor.is_interface() && accessor.is_subtype_of(owner);
        accessor.shares_package_with(owner) || (inherits && is_related)
    };
    if is_allowed {
        return Ok(());
    }
    let (level, flaw) = match access {
        _ if access.is_private() => ("private ", Flaw::Private),
        _ if access.is_protected() => ("protected ", Flaw::Protected),
        _ => ("", package_flaw(accessor, owner)),
    };
    Mismatch::of(owner, flaw).in_member(name, descriptor).for_class(accessor).tell(thread);
    let member = match descriptor.starts_with('(') {
        true => format!("method '{}'", descriptor::source_method(&owner.name, name, descriptor)),
        false => format!("field {}.{name}", owner.java_name()),
    };
    let name = accessor.java_name();
    let place = loader::whereabouts(thread.vm, accessor, owner);
    let is_abstract = if access.is_abstract() { "abstract " } else { "" };
    Err(illegal_access(thread, format!("class {name} tried to access {is_abstract}{level}{member} ({place})")))
}

fn package_flaw(accessor: &Class, class: &Class) -> Flaw {
    if accessor.package() == class.package() { Flaw::OtherLoader } else { Flaw::NotPublic }
}

pub fn are_nestmates(thread: &Thread, one: &Rc<Class>, other: &Rc<Class>) -> Result<bool> {
    Ok(one.id == other.id || nest_host(thread, one)?.id == nest_host(thread, other)?.id)
}

/// A class whose claim to a nest does not hold is the host of its own.
pub fn nest_host(thread: &Thread, class: &Rc<Class>) -> Result<Rc<Class>> {
    if let Some(host) = &*class.lazy.nest_host.borrow() {
        return Ok(host.clone());
    }
    let Some(index) = class.file.as_ref().and_then(|file| file.nest_host()).filter(|_| !class.is_hidden) else {
        return Ok(class.clone());
    };
    let admits = |host: &Rc<Class>| {
        let is_listed = |file: &Arc<crate::classfile::ClassFile>| {
            file.nest_members().any(|it| file.pool.class_name(it) == &*class.name)
        };
        host.shares_package_with(class) && host.file.as_ref().is_some_and(is_listed)
    };
    let host = match resolution::resolve_class(thread, class, index) {
        Err(throw) if thread.vm.is_a(throw.0, "java/lang/VirtualMachineError") => return Err(throw),
        claimed => claimed.ok().filter(admits).unwrap_or_else(|| class.clone()),
    };
    *class.lazy.nest_host.borrow_mut() = Some(host.clone());
    Ok(host)
}

pub fn illegal_access(thread: &Thread, message: String) -> Throw {
    thread.throw("java/lang/IllegalAccessError", message)
}

/// Why modules keep `class` from `accessor`, as the end of a message; none if they do not (JVMS 5.4.4).
pub fn module_refusal(vm: &Vm, class: &Class, accessor: &Class) -> Option<String> {
    let module = module::module_of(vm, class);
    let theirs = module::module_of(vm, accessor);
    let package = class.package();
    if module.as_ref().map(Rc::as_ptr) == theirs.as_ref().map(Rc::as_ptr) {
        return None;
    }
    let includes = |audiences: &[Audience], class: &Class| {
        audiences.iter().any(|audience| match *audience {
            Audience::Everyone => true,
            Audience::AllUnnamed => module::module_of(vm, class).is_none(),
            Audience::Only(object) => object == module::module_object(vm, class),
        })
    };
    // An unnamed module reads all others, and all read `java.base`.
    let is_base = module.as_ref().is_some_and(|module| module.name == "java.base");
    let is_read = is_base || theirs.is_none_or(|theirs| includes(&theirs.reads.borrow(), class));
    let is_exported = module.is_none_or(|module| {
        module.is_open
            || (module.object.is_null() && embedded_library_exports(vm, package))
            || module.exports.borrow().get(package).is_some_and(|audiences| includes(audiences, accessor))
    });
    if is_read && is_exported {
        return None;
    }
    let owner = module_name(vm, class);
    let user = module_name(vm, accessor);
    Some(match is_read {
        true => format!("because {owner} does not export {} to {user}", package.replace('/', ".")),
        false => format!("because {user} does not read {owner}"),
    })
}

fn embedded_library_exports(vm: &Vm, package: &str) -> bool {
    let wanted = || format!("=java.base/{}=", package.replace('/', "."));
    package.starts_with("java/")
        || package.starts_with("javax/")
        || vm.options.given.iter().any(|it| it.starts_with("--add-") && it.contains(&wanted()))
}

/// `module java.sql` or `unnamed module @0x1b6d3586`, as HotSpot's messages put it.
pub fn module_name(vm: &Vm, class: &Class) -> String {
    match (module::module_of(vm, class), module::module_object(vm, class).non_null()) {
        (Some(module), _) => format!("module {}", module.name),
        (None, Some(object)) => format!("unnamed module @{:#x}", monitor::identity_hash(vm, object)),
        (None, None) => "unnamed module".into(),
    }
}
