//! The calls whose target is known only as they run: virtual ones, and those through method handles.

use std::rc::Rc;

use crate::classfile::HandleKind;
use crate::heap::{ClassId, Ref};
use crate::runtime::{
    CacheKey, Class, INJECTED, MEMBER_METHOD, MEMBER_RECEIVER, MEMBER_SELECTED, Method, Receivers, Vm,
};

/// An `invokevirtual` or `invokeinterface`.
pub struct VirtualSite {
    /// Which method does it reach? Sites that ask the same share a key.
    pub cache_key: CacheKey,
    pub receivers: Receivers,
    pub resolved: Rc<Method>,
    /// The interface that the receiver must implement, where selecting `resolved` does not prove that.
    pub interface: Option<Rc<Class>>,
    /// For an `invokespecial` in an interface, `resolved` is the method to run, once the receiver has been checked.
    pub is_special: bool,
    /// It is an `invokeinterface`.
    pub is_interface_call: bool,
}

/// A call through `java.lang.invoke`.
pub enum HandleSite {
    /// Calls `adapter`, with one more argument unless that is null.
    Adapter { adapter: Rc<Method>, appendix: Ref, has_receiver: bool },
    /// `invokeBasic` calls the method behind the receiver's `form.vmentry`. These are the fields' offsets.
    Basic { form: u32, vmentry: u32 },
    /// `linkToStatic` and its kin call the `MemberName` that is the last of `count` arguments.
    LinkTo { kind: HandleKind, count: usize },
}

impl HandleSite {
    /// Whether its first argument must not be null.
    pub fn has_receiver(&self) -> bool {
        match *self {
            HandleSite::Adapter { has_receiver, .. } => has_receiver,
            HandleSite::Basic { .. } => true,
            HandleSite::LinkTo { kind, .. } => kind != HandleKind::InvokeStatic,
        }
    }

    /// Whether the method to run depends on the receiver's class.
    pub fn needs_selection(&self) -> bool {
        matches!(self, HandleSite::LinkTo { kind: HandleKind::InvokeVirtual | HandleKind::InvokeInterface, .. })
    }
}

impl VirtualSite {
    /// What `class` selects, if it has done so before.
    #[inline]
    pub fn selected_by<'a>(&'a self, class: &'a Class) -> Option<&'a Rc<Method>> {
        let selected = if self.is_special { Some(&self.resolved) } else { class.selected(&self.resolved) };
        selected.filter(|_| self.interface.as_ref().is_none_or(|it| class.is_subtype_of(it)))
    }

    /// The same for a class that need not fit the call, as one from the profile.
    pub fn target_for(&self, class: &Class) -> Option<Rc<Method>> {
        if class.is_subtype_of(&self.resolved.class()) { self.selected_by(class).cloned() } else { None }
    }
}

/// The method that a resolved `MemberName` stands for.
pub fn method_of_member(vm: &Vm, member: Ref) -> Rc<Method> {
    vm.classes.get(vm.heap.get(member, INJECTED)).method(vm.heap.get::<u32>(member, INJECTED + 4) as usize).clone()
}

pub fn set_method_of_member(vm: &Vm, member: Ref, method: &Method) {
    vm.heap.set(member, INJECTED, method.class().id);
    vm.heap.set(member, INJECTED + 4, u32::from(method.index));
    vm.heap.set(member, MEMBER_METHOD, std::ptr::from_ref(method).expose_provenance() as u64);
    vm.heap.set(member, MEMBER_RECEIVER, ClassId::default());
}

/// Notes what `receiver` has selected for `member`. The collector sees neither the id nor the address, so the class must
/// live as long as the member does anyway.
pub fn remember_selection(vm: &Vm, member: Ref, receiver: &Class, selected: &Method) {
    if receiver.keeper().is_null() || receiver.keeper() == method_of_member(vm, member).class().keeper() {
        vm.heap.set(member, MEMBER_RECEIVER, receiver.id);
        vm.heap.set(member, MEMBER_SELECTED, std::ptr::from_ref(selected).expose_provenance() as u64);
    }
}
