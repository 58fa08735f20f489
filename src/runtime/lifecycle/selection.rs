//! Overriding and method selection (JVMS 5.4.5 and 5.4.6).
//!
//! A class selects a method the first time that it is called on one of its objects, and remembers the answer. These
//! memories are its virtual and interface tables.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{access_control, resolution};
use crate::classfile::{access, descriptor};
use crate::runtime::{Class, Flaw, Method, Mismatch, Result, Selector, Thread, Throw, VirtualSite};

impl Method {
    /// Whether it takes part in overriding at all.
    pub fn can_override(&self) -> bool {
        !self.access.has(access::STATIC | access::PRIVATE) && !self.is_constructor()
    }

    /// Whether it overrides `other`, of the same name and descriptor, with no method in between to help.
    pub fn overrides(&self, other: &Method) -> bool {
        other.access.has(access::PUBLIC | access::PROTECTED) || self.class().shares_package_with(&other.class())
    }
}

impl Class {
    #[inline]
    fn selection_index(&self, resolved: &Method) -> Option<usize> {
        Some(match resolved.selector {
            Selector::Virtual(index) => index as usize,
            Selector::Interface(id) => {
                let (_, start) = self.interfaces.iter().find(|(interface, _)| interface.id == id)?;
                *start as usize + usize::from(resolved.index)
            }
        })
    }

    /// What this class has selected for `resolved` before.
    #[inline]
    pub fn selected(&self, resolved: &Method) -> Option<&Rc<Method>> {
        self.lazy.selections.get()?.get(self.selection_index(resolved)?)?.get()
    }

    fn remember(&self, resolved: &Method, selected: &Rc<Method>) {
        let count = match self.interfaces.last() {
            Some((interface, start)) => *start as usize + interface.methods.len(),
            None => self.virtual_count() as usize,
        };
        let selections = self.lazy.selections.get_or_init(|| vec![OnceCell::new(); count].into());
        if let Some(index) = self.selection_index(resolved) {
            selections[index].get_or_init(|| selected.clone());
        }
    }

    /// The lowest method in this class and its superclasses that can override `resolved`.
    fn overrider_in_classes(self: &Rc<Class>, resolved: &Rc<Method>) -> Option<Rc<Method>> {
        let owner = resolved.class();
        let below = self.ancestors().take_while(|class| class.id != owner.id);
        let candidates: Vec<_> =
            below.filter_map(|class| class.declared_method(resolved.name(), resolved.descriptor())).collect();
        // From the top down, because a package-private method is also overridden by way of one that overrides it.
        let mut overriders = vec![resolved];
        for candidate in candidates.into_iter().rev().filter(|candidate| candidate.can_override()) {
            if overriders.iter().rev().any(|other| candidate.overrides(other)) {
                overriders.push(candidate);
            }
        }
        (overriders.len() > 1 || !owner.is_interface()).then(|| overriders[overriders.len() - 1].clone())
    }

    /// The default methods that compete for a name and descriptor.
    fn defaults_for(&self, resolved: &Method) -> Vec<Rc<Method>> {
        let mut defaults = self.maximally_specific_methods(resolved.name(), resolved.descriptor());
        defaults.retain(|method| !method.access.is_abstract());
        defaults
    }

    /// Whether it inherits several default methods for `resolved`, and no class decides between them.
    pub fn has_conflict_for(self: &Rc<Class>, resolved: &Rc<Method>) -> bool {
        resolved.can_override()
            && self.overrider_in_classes(resolved).is_none()
            && self.defaults_for(resolved).len() > 1
    }

    pub fn overrider_of(self: &Rc<Class>, resolved: &Rc<Method>) -> Option<Rc<Method>> {
        self.overrider_in_classes(resolved).or_else(|| self.defaults_for(resolved).pop())
    }
}

/// The method that `invokevirtual` or `invokeinterface` runs on an object of `receiver` (JVMS 5.4.6).
pub fn select(thread: &Thread, receiver: &Rc<Class>, resolved: &Rc<Method>) -> Result<Rc<Method>> {
    if let Some(selected) = receiver.selected(resolved) {
        return Ok(selected.clone());
    }
    check_implements(thread, receiver, &resolved.class())?;
    let declared =
        if resolved.access.is_private() { Some(resolved.clone()) } else { receiver.overrider_in_classes(resolved) };
    let selected = or_default(thread, declared, receiver, resolved)?;
    if resolved.class().is_interface() && !selected.access.has(access::PUBLIC | access::PRIVATE) {
        Mismatch::of(&selected.class(), Flaw::NotPublic).in_member(selected.name(), selected.descriptor()).tell(thread);
        let method = descriptor::source_method(&receiver.name, selected.name(), selected.descriptor());
        return Err(access_control::illegal_access(thread, format!("'{method}'")));
    }
    receiver.remember(resolved, &selected);
    Ok(selected)
}

/// The same for `invokeinterface`. Before Java 25, HotSpot takes default methods that conflict for none at all.
pub fn select_for_interface_call(thread: &Thread, receiver: &Rc<Class>, resolved: &Rc<Method>) -> Result<Rc<Method>> {
    let is_old_rule = thread.vm.library.release() < 25 && receiver.selected(resolved).is_none();
    if is_old_rule && receiver.is_subtype_of(&resolved.class()) && receiver.has_conflict_for(resolved) {
        return Err(abstract_method(thread, receiver, resolved));
    }
    select(thread, receiver, resolved)
}

/// The method that `invokespecial` in `current` runs (JVMS 6.5).
pub fn select_special(
    thread: &Thread,
    current: &Rc<Class>,
    named: &Rc<Class>,
    resolved: &Rc<Method>,
) -> Result<Rc<Method>> {
    if resolved.is_constructor() {
        return Ok(resolved.clone());
    }
    // `super.m()` starts at the direct superclass, whichever superclass the compiler saw the method in.
    let is_super_call = !named.is_interface() && named.id != current.id && current.is_subtype_of(named);
    let start = current.superclass.as_ref().filter(|_| is_super_call).unwrap_or(named);
    let mut declared =
        start.ancestors().filter_map(|class| class.declared_method(resolved.name(), resolved.descriptor()));
    or_default(thread, declared.find(|method| !method.access.is_static()).cloned(), start, resolved)
}

/// A class's method wins; failing that, the one maximally specific default method.
fn or_default(thread: &Thread, declared: Option<Rc<Method>>, class: &Class, resolved: &Method) -> Result<Rc<Method>> {
    let candidates = declared.map_or_else(|| class.defaults_for(resolved), |method| vec![method]);
    match &candidates[..] {
        [method] if !method.access.is_abstract() => Ok(method.clone()),
        [] | [_] => Err(abstract_method(thread, class, resolved)),
        several => {
            Mismatch::of(class, Flaw::Ambiguous).in_member(resolved.name(), resolved.descriptor()).tell(thread);
            let names: Vec<String> = several.iter().map(|it| format!("{}.{}", it.file.name(), it.name())).collect();
            Err(resolution::incompatible(thread, format!("Conflicting default methods: {}", names.join(" "))))
        }
    }
}

/// The verifier lets any object pass for an interface, so this is checked at the call.
pub fn check_implements(thread: &Thread, receiver: &Class, interface: &Class) -> Result<()> {
    if receiver.is_subtype_of(interface) {
        return Ok(());
    }
    Mismatch::of(receiver, Flaw::NotSubtype).tell(thread);
    let receiver = receiver.java_name();
    let interface = interface.java_name();
    Err(resolution::incompatible(
        thread,
        format!("Class {receiver} does not implement the requested interface {interface}"),
    ))
}

fn abstract_method(thread: &Thread, receiver: &Class, resolved: &Method) -> Throw {
    let owner = resolved.class();
    let signature = resolved.descriptor();
    let mismatch = match receiver.host() {
        Some(host) => Mismatch::of(host, Flaw::UnimplementedByLambda),
        None if receiver.defaults_for(resolved).len() > 1 => Mismatch::of(receiver, Flaw::Ambiguous),
        None => Mismatch::of(receiver, Flaw::Unimplemented),
    };
    mismatch.in_member(resolved.name(), signature).tell(thread);
    let message = format!(
        "Receiver class {} does not define or inherit an implementation of the resolved method '{}{} {}({})' of {} {}.",
        receiver.java_name(),
        if resolved.access.is_abstract() { "abstract " } else { "" },
        descriptor::source_type(descriptor::return_type(signature)),
        resolved.name(),
        descriptor::source_parameters(signature),
        owner.sort(),
        owner.java_name(),
    );
    thread.throw("java/lang/AbstractMethodError", message)
}

/// The method that `site` runs on an object of `receiver`.
pub fn select_at(thread: &Thread, site: &VirtualSite, receiver: &Rc<Class>) -> Result<Rc<Method>> {
    match &site.interface {
        Some(current) if site.is_special && !receiver.is_subtype_of(current) => {
            let receiver = receiver.java_name();
            let current = current.java_name();
            let problem = format!("Receiver class {receiver} must be the current class or a subtype of interface");
            return Err(access_control::illegal_access(thread, format!("{problem} {current}")));
        }
        Some(_) if site.is_special => return Ok(site.resolved.clone()),
        Some(interface) => check_implements(thread, receiver, interface)?,
        None => {}
    }
    if site.is_interface_call {
        return select_for_interface_call(thread, receiver, &site.resolved);
    }
    select(thread, receiver, &site.resolved)
}
