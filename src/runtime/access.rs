//! Access control (JVMS 5.4.4).

use std::rc::Rc;

use super::dynamic::UPCALLS;
use super::{Class, Result, Thread};
use crate::classfile::Access;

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

impl Thread {
    /// Why `accessor` may not name `class`, as the end of a message; none if it may.
    fn class_refusal(&self, accessor: &Rc<Class>, class: &Class) -> Option<String> {
        let (has_all_rights, accessor, class) =
            (accessor.has_all_rights_to(class), accessor.principal(), class.element());
        if has_all_rights || class.is_primitive() || class.shares_package_with(accessor) {
            None
        } else if !class.access.is_public() {
            Some(format!("({})", self.vm.whereabouts(class, accessor)))
        } else {
            self.vm.module_refusal(class, accessor)
        }
    }

    pub fn check_class_access(&self, accessor: &Rc<Class>, class: &Class) -> Result<()> {
        let Some(why) = self.class_refusal(accessor, class) else { return Ok(()) };
        let (name, theirs) = (class.element().java_name(), accessor.principal().java_name());
        Err(self.illegal_access(match class.access.is_public() {
            true => {
                let (user, owner) = (self.vm.module_name(accessor.principal()), self.vm.module_name(class));
                format!("class {theirs} (in {user}) cannot access class {name} (in {owner}) {why}")
            }
            false => format!("failed to access class {name} from class {theirs} {why}"),
        }))
    }

    pub(super) fn check_supertype_access(&self, class: &Rc<Class>, supertype: &Class, role: &str) -> Result<()> {
        let Some(mut why) = self.class_refusal(class, supertype) else { return Ok(()) };
        if !supertype.access.is_public() {
            why = format!("({})", self.vm.whereabouts(class, supertype));
        }
        Err(self.illegal_access(format!(
            "class {} cannot access its {role} {} {why}",
            class.java_name(),
            supertype.java_name()
        )))
    }

    /// Checks that `accessor` may use a member of `owner`, which it has named as a member of `named`.
    pub(super) fn check_member_access(
        &self,
        accessor: &Rc<Class>,
        named: &Class,
        owner: &Rc<Class>,
        access: Access,
        member: impl FnOnce() -> String,
    ) -> Result<()> {
        if accessor.id == owner.id || accessor.has_all_rights_to(owner) || access.is_public() {
            return Ok(());
        }
        let accessor = accessor.principal();
        let is_allowed = if access.is_private() {
            self.are_nestmates(accessor, owner)?
        } else {
            let is_related = access.is_static() || named.is_subtype_of(accessor) || accessor.is_subtype_of(named);
            let inherits = access.is_protected() && !accessor.is_interface() && accessor.is_subtype_of(owner);
            accessor.shares_package_with(owner) || (inherits && is_related)
        };
        if is_allowed {
            return Ok(());
        }
        let level = if access.is_private() {
            "private "
        } else if access.is_protected() {
            "protected "
        } else {
            ""
        };
        let (name, place) = (accessor.java_name(), self.vm.whereabouts(accessor, owner));
        let is_abstract = if access.is_abstract() { "abstract " } else { "" };
        Err(self.illegal_access(format!("class {name} tried to access {is_abstract}{level}{} ({place})", member())))
    }

    pub fn are_nestmates(&self, one: &Rc<Class>, other: &Rc<Class>) -> Result<bool> {
        Ok(one.id == other.id || self.nest_host(one)?.id == self.nest_host(other)?.id)
    }

    /// A class whose claim to a nest does not hold is the host of its own.
    pub fn nest_host(&self, class: &Rc<Class>) -> Result<Rc<Class>> {
        if let Some(host) = &*class.lazy.nest_host.borrow() {
            return Ok(host.clone());
        }
        let Some(index) = class.file.as_ref().and_then(|file| file.nest_host()).filter(|_| !class.is_hidden) else {
            return Ok(class.clone());
        };
        let admits = |host: &Rc<Class>| {
            let is_listed = |file: &Rc<crate::classfile::ClassFile>| {
                file.nest_members().any(|it| file.pool.class_name(it) == &*class.name)
            };
            host.shares_package_with(class) && host.file.as_ref().is_some_and(is_listed)
        };
        let host = match self.resolve_class(class, index) {
            Err(throw) if self.is_a(throw.0, "java/lang/VirtualMachineError") => return Err(throw),
            claimed => claimed.ok().filter(admits).unwrap_or_else(|| class.clone()),
        };
        *class.lazy.nest_host.borrow_mut() = Some(host.clone());
        Ok(host)
    }

    pub(super) fn illegal_access(&self, message: String) -> super::Throw {
        self.throw("java/lang/IllegalAccessError", message)
    }
}
