//! What an instruction with a symbolic reference does the first time it runs: it resolves the reference, and makes the
//! checks that JVMS 6.5 lists as its "linking exceptions". Those that may initialize a class are in `first_use`.

use std::rc::Rc;

use super::inline_cache::CacheKey;
use super::profile::Profile;
use super::{Class, Field, HandleSite, LoaderKind, Method, Result, Thread, VirtualSite};
use crate::classfile::{Constant, Instruction, Invoke, Kind};
use crate::events::NoInitReason;
use crate::heap::{Ref, Slot};

pub struct FirstRun {
    pub resolution: Resolution,
    /// Whether that holds for good, so that the instruction can be rewritten.
    pub is_permanent: bool,
}

/// All that is left to do for an instruction once it has been resolved. `translate::quicken` makes an `Op` of it.
#[derive(Clone)]
pub enum Resolution {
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

impl Thread {
    /// The first run of the instruction at `pc`, which is about to store `operand` if it is a `putstatic`.
    pub fn resolve_instruction(&self, method: &Method, pc: u16, operand: Slot) -> Result<FirstRun> {
        let mut run = match method.resolution_at(pc) {
            Some(resolution) => FirstRun { resolution, is_permanent: true },
            None => self.resolve_anew(method, pc, operand)?,
        };
        if run.is_permanent {
            // Another thread may have resolved it meanwhile, and a dynamic call site is resolved only once.
            run.resolution = method.resolutions.borrow_mut().entry(pc).or_insert(run.resolution).clone();
        }
        if let Resolution::Failed(error) = run.resolution { Err(self.throw_again(error)) } else { Ok(run) }
    }

    fn resolve_anew(&self, method: &Method, pc: u16, operand: Slot) -> Result<FirstRun> {
        let class = &method.class();
        let resolution = match method.instruction_at(pc).expect("an origin is the start of an instruction") {
            Instruction::GetStatic(index) => return self.first_getstatic(method, index),
            Instruction::PutStatic(index) => return self.first_putstatic(method, index, operand),
            Instruction::Invoke(Invoke::Static, index) => return self.first_invokestatic(method, index),
            Instruction::New(index) => return self.first_new(method, index),
            Instruction::NewReferenceArray(index) => return self.first_anewarray(method, index),

            Instruction::Ldc(index) | Instruction::Ldc2(index) => {
                if let Constant::Class(_) = class.file().pool.get(index) {
                    self.report_no_init(&self.resolve_class(class, index)?, NoInitReason::ClassLiteral);
                }
                Resolution::Constant(self.resolve_constant(class, index)?)
            }
            Instruction::GetField(index) => {
                let field = self.accessed_field(class, index, false)?;
                Resolution::GetField { offset: field.offset(), kind: field.kind() }
            }
            Instruction::PutField(index) => {
                let field = self.accessed_field(class, index, false)?;
                self.check_final_write(method, &field)?;
                Resolution::PutField { offset: field.offset(), kind: field.kind() }
            }
            Instruction::Invoke(how, index) => self.resolve_instance_call(method, how, index)?,
            Instruction::InvokeDynamic(index) => match self.vm.library.resolve_call_site(self, class, index) {
                Ok(resolution) => {
                    super::observe_steps::report_resolved(self, class, index);
                    resolution
                }
                Err(throw) => {
                    let error = self.as_linkage_failure(throw);
                    if self.is_a(error.0, "java/lang/LinkageError") {
                        class.keep(error.0);
                        method.resolutions.borrow_mut().entry(pc).or_insert(Resolution::Failed(error.0));
                    }
                    return Err(error);
                }
            },
            Instruction::NewMultiArray { class: index, dimensions } => {
                Resolution::NewMultiArray(self.passive_array(self.resolve_class(class, index)?), dimensions)
            }
            Instruction::CheckCast(index) => Resolution::CheckCast(self.resolve_class(class, index)?),
            Instruction::InstanceOf(index) => Resolution::InstanceOf(self.resolve_class(class, index)?),
            other => unreachable!("{other:?} has no symbolic reference"),
        };
        Ok(FirstRun { resolution, is_permanent: true })
    }

    fn resolve_instance_call(&self, caller: &Method, how: Invoke, index: u16) -> Result<Resolution> {
        let class = &caller.class();
        let resolved = self.resolve_method(class, index)?;
        if resolved.access.is_static() {
            let expected = if how == Invoke::Virtual { "Expecting non-static" } else { "Expected instance not static" };
            return Err(self.incompatible(format!("{expected} method '{}'", resolved.source_name())));
        }
        if let Some(resolution) = self.polymorphic_resolution(class, index, &resolved)? {
            return Ok(resolution);
        }
        let named = self.resolve_class(class, class.file().pool.member(index).class_index)?;
        let is_fixed = resolved.access.is_private() || resolved.access.is_final() || resolved.class().access.is_final();
        let site = |resolved, interface, is_special| {
            Resolution::Virtual(Rc::new(VirtualSite {
                cache_key: CacheKey::new(),
                profile: Profile::default(),
                resolved,
                interface,
                is_special,
                caller: [class.keeper(), class.loader.object],
                is_interface_call: how == Invoke::Interface,
            }))
        };
        // The verifier lets any object pass for an interface. javac does not.
        let needs_check = |named: &Class| named.is_interface() && !class.has_javac_habits();
        Ok(match how {
            Invoke::Special if resolved.is_constructor() => Resolution::Direct(caller.constructor_to_run(resolved)),
            Invoke::Special if needs_check(class) => {
                site(self.select_special(class, &named, &resolved)?, Some(class.clone()), true)
            }
            Invoke::Special => Resolution::Direct(self.select_special(class, &named, &resolved)?),
            Invoke::Virtual if is_fixed => Resolution::Direct(resolved),
            _ if needs_check(&named) && named.id != resolved.class().id => site(resolved, Some(named), false),
            _ => site(resolved, None, false),
        })
    }

    pub(super) fn polymorphic_resolution(
        &self,
        class: &Rc<Class>,
        index: u16,
        method: &Method,
    ) -> Result<Option<Resolution>> {
        let holder = method.class();
        let resolution = |_| self.vm.library.resolve_polymorphic(self, class, &holder, class.file().pool.member(index));
        holder.polymorphic_method(method.name()).map(resolution).transpose()
    }

    pub(super) fn accessed_field(&self, class: &Rc<Class>, index: u16, as_static: bool) -> Result<Field> {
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
    pub(super) fn check_final_write(&self, method: &Method, field: &Field) -> Result<()> {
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
