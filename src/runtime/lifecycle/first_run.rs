//! What an instruction with a symbolic reference does the first time it runs: it resolves the reference, and makes the
//! checks that JVMS 6.5 lists as its "linking exceptions". Those that may initialize a class are in `first_use`.

use std::rc::Rc;

use super::{access_control, constants, first_use, resolution, selection};
use crate::classfile::{Constant, Instruction, Invoke};
use crate::heap::Slot;
use crate::runtime::threads::scheduler;
use crate::runtime::{
    Announced, Announcement, CacheKey, Class, Event, Field, Flaw, LoaderKind, Method, Mismatch, NoInitReason,
    Receivers, Resolution, Result, Thread, VirtualSite, throw,
};

pub struct FirstRun {
    pub resolution: Resolution,
    /// Whether that holds for good, so that the instruction can be rewritten.
    pub is_permanent: bool,
}

/// The first run of the instruction at `pc`, with the `operand` that a `putstatic` stores or an `instanceof` tests.
pub fn resolve_instruction(thread: &Thread, method: &Method, pc: u16, operand: Slot) -> Result<FirstRun> {
    let mut run = match method.resolution_at(pc) {
        Some(resolution) => FirstRun { resolution, is_permanent: true },
        None => resolve_anew(thread, method, pc, operand)?,
    };
    if run.is_permanent {
        // Another thread may have resolved it meanwhile, and a dynamic call site is resolved only once.
        run.resolution = method.resolutions.borrow_mut().entry(pc).get_or_insert(run.resolution).clone();
    }
    if let Resolution::Failed(error) = run.resolution { Err(throw::throw_again(thread, error)) } else { Ok(run) }
}

fn resolve_anew(thread: &Thread, method: &Method, pc: u16, operand: Slot) -> Result<FirstRun> {
    let class = &method.class();
    let resolution = match method.instruction_at(pc).expect("an origin is the start of an instruction") {
        Instruction::GetStatic(index) => return first_use::first_getstatic(thread, method, index),
        Instruction::PutStatic(index) => return first_use::first_putstatic(thread, method, index, operand),
        Instruction::Invoke(Invoke::Static, index) => return first_use::first_invokestatic(thread, method, index),
        Instruction::New(index) => return first_use::first_new(thread, method, index),
        Instruction::NewReferenceArray(index) => return first_use::first_anewarray(thread, method, index),

        Instruction::Ldc(index) | Instruction::Ldc2(index) => {
            if let Constant::Class(_) = class.file().pool.get(index) {
                thread.tell(Event::PassiveUse(
                    &resolution::resolve_class(thread, class, index)?,
                    NoInitReason::ClassLiteral,
                ));
            }
            Resolution::Constant(constants::resolve_constant(thread, class, index)?)
        }
        Instruction::GetField(index) => {
            let field = accessed_field(thread, class, index, false)?;
            Resolution::GetField { offset: field.offset(), kind: field.kind() }
        }
        Instruction::PutField(index) => {
            let field = accessed_field(thread, class, index, false)?;
            check_final_write(thread, method, &field)?;
            Resolution::PutField { offset: field.offset(), kind: field.kind() }
        }
        Instruction::Invoke(how, index) => resolve_instance_call(thread, method, how, index)?,
        Instruction::InvokeDynamic(index) => match resolve_call_site(thread, class, index) {
            Ok(resolution) => {
                thread.tell(Event::ValueResolved(class, index));
                resolution
            }
            Err(throw) => {
                let error = constants::as_linkage_failure(thread, throw);
                // As on HotSpot, later errors of a call site have no cause.
                let failure = resolution::lasting_error(thread, class, error.0, None).map(Resolution::Failed);
                // Another thread may have been quicker.
                let Some(resolution) = method.resolution_at(pc) else {
                    *method.resolutions.borrow_mut().entry(pc) = failure;
                    return Err(error);
                };
                resolution
            }
        },
        Instruction::NewMultiArray { class: index, dimensions } => Resolution::NewMultiArray(
            first_use::passive_array(thread, resolution::resolve_class(thread, class, index)?),
            dimensions,
        ),
        Instruction::CheckCast(index) => Resolution::CheckCast(resolution::resolve_class(thread, class, index)?),
        Instruction::InstanceOf(index) => {
            let target = resolution::resolve_class(thread, class, index)?;
            let announcement = Announcement { subject: Announced::Instruction, method, pc, operands: &[operand] };
            let is_followed = thread.vm.observer.as_ref().map_or(Ok(false), |it| it.announce(thread, announcement))?;
            return Ok(FirstRun { resolution: Resolution::InstanceOf(target), is_permanent: !is_followed });
        }
        other => unreachable!("{other:?} has no symbolic reference"),
    };
    Ok(FirstRun { resolution, is_permanent: true })
}

fn resolve_call_site(thread: &Thread, class: &Rc<Class>, index: u16) -> Result<Resolution> {
    scheduler::unmetered(thread, || thread.vm.library.resolve_call_site(thread, class, index))
}

fn resolve_instance_call(thread: &Thread, caller: &Method, how: Invoke, index: u16) -> Result<Resolution> {
    let class = &caller.class();
    let resolved = resolution::resolve_method(thread, class, index)?;
    if resolved.access.is_static() {
        Mismatch::of(&resolved.class(), Flaw::Static).in_member(resolved.name(), resolved.descriptor()).tell(thread);
        let expected = if how == Invoke::Virtual { "Expecting non-static" } else { "Expected instance not static" };
        return Err(resolution::incompatible(thread, format!("{expected} method '{}'", resolved.source_name())));
    }
    if let Some(resolution) = polymorphic_resolution(thread, class, index, &resolved)? {
        return Ok(resolution);
    }
    let named = resolution::resolve_class(thread, class, class.file().pool.member(index).class_index)?;
    let is_fixed = resolved.access.is_private() || resolved.access.is_final() || resolved.class().access.is_final();
    let site = |resolved: Rc<Method>, interface: Option<Rc<Class>>, is_special| {
        let shared_key = *resolved.cache_key.get_or_init(CacheKey::new);
        Resolution::Virtual(Rc::new(VirtualSite {
            cache_key: if interface.is_some() { CacheKey::new() } else { shared_key },
            receivers: Receivers::default(),
            resolved,
            interface,
            is_special,
            is_interface_call: how == Invoke::Interface,
        }))
    };
    // The verifier lets any object pass for an interface. javac does not.
    let needs_check = |named: &Class| named.is_interface() && !class.has_javac_habits();
    Ok(match how {
        Invoke::Special if resolved.is_constructor() => Resolution::Direct(caller.constructor_to_run(resolved)),
        Invoke::Special if needs_check(class) => {
            site(selection::select_special(thread, class, &named, &resolved)?, Some(class.clone()), true)
        }
        Invoke::Special => Resolution::Direct(selection::select_special(thread, class, &named, &resolved)?),
        Invoke::Virtual if is_fixed => Resolution::Direct(resolved),
        _ if needs_check(&named) && named.id != resolved.class().id => site(resolved, Some(named), false),
        _ => site(resolved, None, false),
    })
}

pub fn polymorphic_resolution(
    thread: &Thread,
    class: &Rc<Class>,
    index: u16,
    method: &Method,
) -> Result<Option<Resolution>> {
    let holder = method.class();
    let resolve = || thread.vm.library.resolve_polymorphic(thread, class, &holder, class.file().pool.member(index));
    holder.polymorphic_method(method.name()).map(|_| scheduler::unmetered(thread, resolve)).transpose()
}

pub fn accessed_field(thread: &Thread, class: &Rc<Class>, index: u16, as_static: bool) -> Result<Field> {
    let field = resolution::resolve_field(thread, class, index)?;
    if field.access().is_static() != as_static {
        let flaw = if as_static { Flaw::NotStatic } else { Flaw::Static };
        Mismatch::of(&field.class, flaw).in_member(field.name(), field.descriptor()).tell(thread);
        let expected = if as_static { "static" } else { "non-static" };
        let named = class.file().pool.member(index).class;
        return Err(resolution::incompatible(
            thread,
            format!("Expected {expected} field {}.{}", named.replace('/', "."), field.name()),
        ));
    }
    Ok(field)
}

/// Only its own class may write a final field, and from Java 9 on only in an initializer.
pub fn check_final_write(thread: &Thread, method: &Method, field: &Field) -> Result<()> {
    let class = method.class();
    let (sort, initializer) =
        if field.access().is_static() { ("static", "<clinit>") } else { ("non-static", "<init>") };
    let culprit = if !field.access().is_final() || (class.is_library() && class.loader.kind == LoaderKind::Privileged) {
        return Ok(());
    } else if class.id != field.class.id {
        format!("class ({}) than the field's declaring class", class.java_name())
    } else if class.file().major_version >= 53 && method.name() != initializer {
        format!("method ({}) than the initializer method {initializer} ", method.name())
    } else {
        return Ok(());
    };
    Mismatch::of(&field.class, Flaw::Final).in_member(field.name(), field.descriptor()).tell(thread);
    let field = format!("{}.{}", field.class.java_name(), field.name());
    Err(access_control::illegal_access(
        thread,
        format!("Update to {sort} final field {field} attempted from a different {culprit}"),
    ))
}
