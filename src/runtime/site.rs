//! What an instruction with a symbolic reference does the first time it runs: it resolves the reference, makes the
//! checks that JVMS 6.5 lists as its "linking exceptions", and initializes a class if it is one of the four that do.

use std::cell::Cell;
use std::rc::Rc;

use super::answers::Question;
use super::{Class, Field, INJECTED, LoaderKind, MEMBER_METHOD, Method, Result, Thread, Vm};
use crate::classfile::{Constant, HandleKind, Instruction, Invoke, Kind};
use crate::events::{InitCause, NoInitReason, What};
use crate::heap::{ClassId, Ref, Slot};

/// All that is left to do for an instruction once it is linked.
#[derive(Clone)]
pub enum Link {
    Constant(Slot),
    GetField {
        offset: u32,
        kind: Kind,
    },
    PutField {
        offset: u32,
        kind: Kind,
    },
    GetStatic {
        cell: u32,
    },
    PutStatic {
        cell: u32,
    },
    New(Rc<Class>),
    /// These two have the array's class, not its element's.
    NewArray(Rc<Class>),
    NewMultiArray(Rc<Class>, u8),
    CheckCast(Rc<Class>),
    InstanceOf(Rc<Class>),
    /// A call whose target does not depend on the receiver.
    Direct(Rc<Method>),
    Virtual(Rc<VirtualSite>),
    Handle(Rc<HandleSite>),
    /// A call site whose bootstrap method threw this error.
    Failed(Ref),
}

/// A receiver's class counts as steady if it has been the same for this many calls.
const STEADY: u32 = 20;

/// An `invokevirtual` or `invokeinterface`.
pub struct VirtualSite {
    /// Which method does it reach?
    pub question: Question,
    /// The last receiver's class, and how many calls in a row have had it. They are only a hint for the optimizer.
    pub streak: Cell<(ClassId, u32)>,
    pub resolved: Rc<Method>,
    /// The interface that the receiver must implement, where selecting `resolved` does not prove that.
    pub interface: Option<Rc<Class>>,
    /// For an `invokespecial` in an interface, `resolved` is the method to run, once the receiver has been checked.
    is_special: bool,
    /// The loader of the calling class.
    caller: Ref,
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
    /// Links the instruction at `pc`, which is about to store `operand` if it is a `putstatic`.
    ///
    /// Also says whether the link holds for good. Mostly it does not while the class is being initialized: other threads
    /// must still wait for that, and it may yet fail.
    pub fn link_instruction(&self, method: &Method, pc: u16, operand: Slot) -> Result<(Link, bool)> {
        let (link, is_final) = match method.link_at(pc) {
            Some(link) => (link, true),
            None => self.link_anew(method, pc, operand)?,
        };
        // Another thread may have linked it meanwhile, and a dynamic call site is linked only once.
        let link = if is_final { method.links.borrow_mut().entry(pc).or_insert(link).clone() } else { link };
        if let Link::Failed(error) = link { Err(self.throw_again(error)) } else { Ok((link, is_final)) }
    }

    fn link_anew(&self, method: &Method, pc: u16, operand: Slot) -> Result<(Link, bool)> {
        let class = &method.class();
        let link = match method.instruction_at(pc).expect("an origin is the start of an instruction") {
            // The four instructions that initialize a class.
            Instruction::New(index) => return self.link_new(method, index),
            Instruction::GetStatic(index) => return self.link_getstatic(method, index),
            Instruction::PutStatic(index) => return self.link_putstatic(method, index, operand),
            Instruction::Invoke(Invoke::Static, index) => return self.link_invokestatic(method, index),

            Instruction::Ldc(index) | Instruction::Ldc2(index) => {
                if let Constant::Class(_) = class.file().pool.get(index) {
                    self.report_no_init(&self.resolve_class(class, index)?, NoInitReason::ClassLiteral);
                }
                Link::Constant(self.resolve_constant(class, index)?)
            }
            Instruction::GetField(index) => {
                let field = self.accessed_field(class, index, false)?;
                Link::GetField { offset: field.offset(), kind: field.kind() }
            }
            Instruction::PutField(index) => {
                let field = self.accessed_field(class, index, false)?;
                self.check_final_write(method, &field)?;
                Link::PutField { offset: field.offset(), kind: field.kind() }
            }
            Instruction::Invoke(how, index) => self.link_instance_call(method, how, index)?,
            Instruction::InvokeDynamic(index) => match self.vm.library.link_call_site(self, class, index) {
                Ok(link) => link,
                Err(throw) => {
                    let error = self.as_linkage_failure(throw);
                    if self.is_a(error.0, "java/lang/LinkageError") {
                        class.keep(error.0);
                        method.links.borrow_mut().entry(pc).or_insert(Link::Failed(error.0));
                    }
                    return Err(error);
                }
            },
            Instruction::NewReferenceArray(index) => {
                Link::NewArray(self.passive_array(self.array_of(&self.resolve_class(class, index)?)?))
            }
            Instruction::NewMultiArray { class: index, dimensions } => {
                Link::NewMultiArray(self.passive_array(self.resolve_class(class, index)?), dimensions)
            }
            Instruction::CheckCast(index) => Link::CheckCast(self.resolve_class(class, index)?),
            Instruction::InstanceOf(index) => Link::InstanceOf(self.resolve_class(class, index)?),
            other => unreachable!("{other:?} has no symbolic reference"),
        };
        Ok((link, true))
    }

    fn passive_array(&self, array: Rc<Class>) -> Rc<Class> {
        self.report_no_init(&self.vm.classes.get(array.element().id), NoInitReason::Array);
        array
    }

    fn link_new(&self, method: &Method, index: u16) -> Result<(Link, bool)> {
        let class = &method.class();
        let target = self.resolve_class(class, index)?;
        if target.access.is_abstract() {
            return Err(self.throw("java/lang/InstantiationError", target.java_name()));
        }
        self.initialize(&target, InitCause::New)?;
        let is_final = self.needs_no_more_checks(method, &target);
        Ok((Link::New(target), is_final))
    }

    fn link_getstatic(&self, method: &Method, index: u16) -> Result<(Link, bool)> {
        let class = &method.class();
        let field = self.accessed_field(class, index, true)?;
        let owner = &field.class;
        self.initialize_owner(class, index, owner, InitCause::GetStatic)?;
        let value = self.vm.load(owner.statics(), field.offset(), field.kind());
        if !owner.is_initialized() {
            self.report_about(owner, |class| What::StaticRead {
                class,
                field: field.name().into(),
                value: self.describe_value(field.kind(), value),
            });
        }
        // `System.setOut` changes a final field, and before Java 9 so could any method of the field's class.
        let is_constant = owner.is_initialized()
            && field.access().is_final()
            && owner.file().major_version >= 53
            && &*owner.name != "java/lang/System";
        if is_constant && field.kind() == Kind::Reference {
            // The code will hold it, even if `Unsafe` overwrites the field.
            class.keep(value.get());
        }
        let link = if is_constant { Link::Constant(value) } else { Link::GetStatic { cell: field.cell() } };
        Ok((link, self.needs_no_more_checks(method, owner)))
    }

    fn link_putstatic(&self, method: &Method, index: u16, value: Slot) -> Result<(Link, bool)> {
        let class = &method.class();
        let field = self.accessed_field(class, index, true)?;
        self.check_final_write(method, &field)?;
        let owner = &field.class;
        self.initialize_owner(class, index, owner, InitCause::PutStatic)?;
        if self.vm.scheduler.initializing.get() > 0 {
            self.report_about(owner, |class| {
                let old =
                    self.describe_value(field.kind(), self.vm.load(owner.statics(), field.offset(), field.kind()));
                // The view's picture is to show the new value.
                self.vm.store(owner.statics(), field.offset(), field.kind(), value);
                What::StaticWrite {
                    class,
                    field: field.name().into(),
                    old,
                    new: self.describe_value(field.kind(), value),
                }
            });
        }
        // A view must see the writes that some later initializer makes, too.
        Ok((
            Link::PutStatic { cell: field.cell() },
            self.needs_no_more_checks(method, owner) && !self.is_watching(owner),
        ))
    }

    fn link_invokestatic(&self, method: &Method, index: u16) -> Result<(Link, bool)> {
        let class = &method.class();
        let target = self.resolve_method(class, index)?;
        if !target.access.is_static() {
            return Err(self.incompatible(format!("Expected static method '{}'", target.source_name())));
        }
        let owner = target.class();
        self.initialize_owner(class, index, &owner, InitCause::InvokeStatic)?;
        let link = self.polymorphic_link(class, index, &target)?.unwrap_or(Link::Direct(target));
        Ok((link, self.needs_no_more_checks(method, &owner)))
    }

    /// Whether an instruction in `method` can do without the steps of JVMS 5.5 for `class` from now on. In a static
    /// method of that class it can at once: whoever runs one has been through those steps to call it.
    fn needs_no_more_checks(&self, method: &Method, class: &Class) -> bool {
        class.is_initialized()
            || (method.access.is_static() && method.class().id == class.id && !self.is_watching(class))
    }

    /// Only the class that declares a static member is initialized, whichever subclass the instruction names.
    fn initialize_owner(&self, class: &Rc<Class>, index: u16, owner: &Rc<Class>, cause: InitCause) -> Result<()> {
        self.initialize(owner, cause)?;
        if self.vm.observer.is_some() {
            self.report_no_init(
                &self.resolve_class(class, class.file().pool.member(index).class_index)?,
                NoInitReason::InheritedMember,
            );
        }
        Ok(())
    }

    fn link_instance_call(&self, caller: &Method, how: Invoke, index: u16) -> Result<Link> {
        let class = &caller.class();
        let resolved = self.resolve_method(class, index)?;
        if resolved.access.is_static() {
            let expected = if how == Invoke::Virtual { "Expecting non-static" } else { "Expected instance not static" };
            return Err(self.incompatible(format!("{expected} method '{}'", resolved.source_name())));
        }
        if let Some(link) = self.polymorphic_link(class, index, &resolved)? {
            return Ok(link);
        }
        let named = self.resolve_class(class, class.file().pool.member(index).class_index)?;
        let is_fixed = resolved.access.is_private() || resolved.access.is_final() || resolved.class().access.is_final();
        let site = |resolved, interface, is_special| {
            let (question, streak, caller) = (Question::new(), Cell::default(), class.loader.object);
            Link::Virtual(Rc::new(VirtualSite { question, streak, resolved, interface, is_special, caller }))
        };
        // The verifier lets any object pass for an interface. javac does not.
        let needs_check = |named: &Class| named.is_interface() && !class.has_javac_habits();
        Ok(match how {
            Invoke::Special if resolved.is_constructor() => Link::Direct(caller.constructor_to_run(resolved)),
            Invoke::Special if needs_check(class) => {
                site(self.select_special(class, &named, &resolved)?, Some(class.clone()), true)
            }
            Invoke::Special => Link::Direct(self.select_special(class, &named, &resolved)?),
            Invoke::Virtual if is_fixed => Link::Direct(resolved),
            _ if needs_check(&named) && named.id != resolved.class().id => site(resolved, Some(named), false),
            _ => site(resolved, None, false),
        })
    }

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

    fn polymorphic_link(&self, class: &Rc<Class>, index: u16, method: &Method) -> Result<Option<Link>> {
        let holder = method.class();
        let link = |_| self.vm.library.link_polymorphic(self, class, &holder, class.file().pool.member(index));
        holder.polymorphic_method(method.name()).map(link).transpose()
    }

    fn accessed_field(&self, class: &Rc<Class>, index: u16, as_static: bool) -> Result<Field> {
        let field = self.resolve_field(class, index)?;
        if field.access().is_static() != as_static {
            let (expected, named) =
                (if as_static { "static" } else { "non-static" }, class.file().pool.member(index).class);
            return Err(self.incompatible(format!(
                "Expected {expected} field {}.{}",
                named.replace('/', "."),
                field.name()
            )));
        }
        Ok(field)
    }

    /// Only its own class may write a final field, and from Java 9 on only in an initializer.
    fn check_final_write(&self, method: &Method, field: &Field) -> Result<()> {
        let class = method.class();
        let (sort, initializer) =
            if field.access().is_static() { ("static", "<clinit>") } else { ("non-static", "<init>") };
        let culprit =
            if !field.access().is_final() || (class.is_library() && class.loader.kind == LoaderKind::Privileged) {
                return Ok(());
            } else if class.id != field.class.id {
                format!("class ({}) than the field's declaring class", class.java_name())
            } else if class.file().major_version >= 53 && method.name() != initializer {
                format!("method ({}) than the initializer method {initializer} ", method.name())
            } else {
                return Ok(());
            };
        let field = format!("{}.{}", field.class.java_name(), field.name());
        Err(self.illegal_access(format!("Update to {sort} final field {field} attempted from a different {culprit}")))
    }
}

impl Field {
    /// The heap cell of a static field.
    fn cell(&self) -> u32 {
        self.class.statics().0 + self.offset() / 8
    }
}
