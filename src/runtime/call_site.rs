//! The calls whose target is known only as they run: virtual ones, and those through method handles.

use std::cell::Cell;
use std::rc::Rc;

use super::{CacheKey, Class, INJECTED, MEMBER_METHOD, Method, Result, Thread, Vm};
use crate::classfile::HandleKind;
use crate::heap::{ClassId, Ref};

/// A receiver's class counts as steady if it has been the same for this many calls.
const STEADY: u32 = 20;

/// An `invokevirtual` or `invokeinterface`.
pub struct VirtualSite {
    /// Which method does it reach?
    pub cache_key: CacheKey,
    /// The last receiver's class, and how many calls in a row have had it. They are only a hint for the optimizer.
    pub streak: Cell<(ClassId, u32)>,
    pub resolved: Rc<Method>,
    /// The interface that the receiver must implement, where selecting `resolved` does not prove that.
    pub interface: Option<Rc<Class>>,
    /// For an `invokespecial` in an interface, `resolved` is the method to run, once the receiver has been checked.
    pub(super) is_special: bool,
    /// The loader of the calling class.
    pub(super) caller: Ref,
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
        matches!(self, HandleSite::LinkTo { kind: HandleKind::InvokeVirtual, .. })
    }
}

impl VirtualSite {
    /// What `class` selects, if it has done so before.
    #[inline]
    pub fn selected_by<'a>(&'a self, class: &'a Class) -> Option<&'a Rc<Method>> {
        let selected = if self.is_special { Some(&self.resolved) } else { class.selected(&self.resolved) };
        selected.filter(|_| self.interface.as_ref().is_none_or(|it| class.is_subtype_of(it)))
    }

    /// The receiver's class and its method, if they have not changed lately and live as long as the caller does.
    pub fn steady_target(&self, vm: &Vm) -> Option<(Rc<Class>, Rc<Method>)> {
        let (id, count) = self.streak.get();
        // The class may have been unloaded, and its id given to any other.
        let class = vm.classes.by_id.borrow()[id.0 as usize].clone();
        let class = class.filter(|class| count >= STEADY && class.is_subtype_of(&self.resolved.class()))?;
        let method = self.selected_by(&class)?.clone();
        (class.loader.is_built_in() || class.loader.object == self.caller).then_some((class, method))
    }
}

impl Vm {
    /// The method that a resolved `MemberName` stands for.
    pub fn method_of_member(&self, member: Ref) -> Rc<Method> {
        self.classes
            .get(self.heap.get(member, INJECTED))
            .method(self.heap.get::<u32>(member, INJECTED + 4) as usize)
            .clone()
    }

    pub fn set_method_of_member(&self, member: Ref, method: &Method) {
        self.heap.set(member, INJECTED, method.class().id);
        self.heap.set(member, INJECTED + 4, u32::from(method.index));
        self.heap.set(member, MEMBER_METHOD, std::ptr::from_ref(method).expose_provenance() as u64);
    }
}

impl Thread {
    /// The method that `site` runs on an object of `receiver`.
    pub fn select_at(&self, site: &VirtualSite, receiver: &Rc<Class>) -> Result<Rc<Method>> {
        match &site.interface {
            Some(current) if site.is_special && !receiver.is_subtype_of(current) => {
                let (receiver, current) = (receiver.java_name(), current.java_name());
                let problem = format!("Receiver class {receiver} must be the current class or a subtype of interface");
                return Err(self.illegal_access(format!("{problem} {current}")));
            }
            Some(_) if site.is_special => return Ok(site.resolved.clone()),
            Some(interface) => self.check_implements(receiver, interface)?,
            None => {}
        }
        self.select(receiver, &site.resolved)
    }
}
