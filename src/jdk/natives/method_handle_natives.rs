//! `java.lang.invoke.MethodHandleNatives`: how a real JDK turns a `MemberName` into a field or method.

use std::rc::Rc;

use crate::classfile::assemble::ClassWriter;
use crate::classfile::opcode::{ATHROW, DUP, NEW};
use crate::classfile::{HandleKind, Invoke, Kind, access};
use crate::heap::{Ref, Slot};
use crate::natives::members::{field_of, method_of};
use crate::natives::table::{Table, native, nothing_to_do, ok};
use crate::runtime::lifecycle::{initialization, linking, loading, resolution, selection};
use crate::runtime::memory::{allocation, boxing, mirror, strings};
use crate::runtime::method_area::call_site;
use crate::runtime::{
    Arguments, Class, ClassBytes, Definition, Field, INJECTED, InitCause, Method, Provenance, Result, Thread, Throw, Vm,
};

pub const TABLE: Table = &[(
    "java/lang/invoke/MethodHandleNatives",
    &[
        native("init", from_reflection),
        native("resolve", |thread, args| match resolve(thread, args.object(0), thread.vm.try_class(args.object(1))) {
            Err(throw) if args.get(3) && thread.vm.is_a(throw.0, "java/lang/LinkageError") => ok(Ref::NULL),
            outcome => outcome.map(|()| args.get(0)),
        }),
        native("expand", |thread, args| {
            let member = args.object(0);
            let method = call_site::method_of_member(thread.vm, args.object(0));
            let name = strings::intern(thread, method.name())?;
            let descriptor = strings::intern(thread, method.descriptor())?;
            ok(thread.vm.fill(member, &[("name", name.into()), ("type", descriptor.into())]))
        }),
        native("objectFieldOffset|staticFieldOffset", |thread, args| {
            ok(thread.vm.heap.get::<u32>(args.object(0), INJECTED + 4))
        }),
        native("staticFieldBase", |thread, args| ok(thread.rooted_field(args.object(0), "clazz"))),
        native("setCallSiteTargetNormal|setCallSiteTargetVolatile", |thread, args| {
            ok(thread.vm.set_field(args.object(0), "target", args.object(1)))
        }),
        // With assertions on, the library compares its constants with those that the VM names. This one names none.
        native("getNamedCon", |_, _| ok(0)),
        native("getMemberVMInfo", index_and_target),
        // No compiled code depends on a call site.
        native("clearCallSiteContext", nothing_to_do),
    ],
)];

const INCOMPATIBLE: &str = "java/lang/IncompatibleClassChangeError";

// The flags of a `MemberName`, beside the member's own.
const IS_METHOD: i32 = 0x1_0000;
const IS_CONSTRUCTOR: i32 = 0x2_0000;
const IS_FIELD: i32 = 0x4_0000;
pub const CALLER_SENSITIVE: i32 = 0x10_0000;
const TRUSTED_FINAL: i32 = 0x20_0000;
pub const HIDDEN_MEMBER: i32 = 0x40_0000;
const KIND_SHIFT: i32 = 24;

/// For the library's assertions: a field's offset and class, or a method's index, if it is selected by the receiver.
fn index_and_target(thread: &Thread, args: Arguments) -> Result<Slot> {
    let vm = thread.vm;
    let member = args.object(0);
    let flags = vm.unrooted_field::<i32>(member, "flags");
    let index = vm.heap.get::<u32>(member, INJECTED + 4);
    let is_selected = [HandleKind::InvokeVirtual, HandleKind::InvokeInterface]
        .map(|it| it as i32)
        .contains(&(flags >> KIND_SHIFT & 0xF));
    let (index, target) = match flags & IS_FIELD {
        0 => (if is_selected { i64::from(index) } else { -1 }, member),
        _ => (i64::from(index), thread.rooted_field(member, "clazz")),
    };
    ok(allocation::new_array_of(
        thread,
        &vm.known().object,
        &[boxing::boxed(thread, Kind::Long, index.into())?, target],
    )?)
}

fn from_reflection(thread: &Thread, args: Arguments) -> Result<Slot> {
    let member = args.object(0);
    let reflected = args.object(1);
    if thread.vm.is_a(reflected, "java/lang/reflect/Field") {
        return ok(set_field(thread, member, &field_of(thread.vm, reflected), false)?);
    }
    let method = method_of(thread.vm, reflected);
    // The library has its own way with the signature polymorphic methods, if they stay unresolved.
    if method.class().polymorphic_method(method.name()).is_none() {
        set_method(thread, member, &method, &method.class(), true)?;
    }
    ok(())
}

fn resolve(thread: &Thread, member: Ref, caller: Option<Rc<Class>>) -> Result<()> {
    let vm = thread.vm;
    let flags = thread.vm.unrooted_field::<i32>(member, "flags");
    let named = mirror::class_of(thread, vm.unrooted_field(member, "clazz"))?;
    let name = strings::text_of(thread, vm.unrooted_field(member, "name"))?;
    let descriptor = descriptor_of(vm, thread.non_null(vm.unrooted_field(member, "type"))?);
    let kind = HandleKind::from_number((flags >> KIND_SHIFT & 0xF) as u8);
    linking::link(thread, &named)?;
    if flags & IS_FIELD != 0 {
        // The library checks a field's access itself.
        let field = resolution::find_field(thread, None, &named, &name, &descriptor)?;
        return set_field(thread, member, &field, matches!(kind, Some(HandleKind::PutField | HandleKind::PutStatic)));
    }
    let mut method = resolution::find_method(thread, caller.as_ref(), &named, &name, &descriptor)?;
    if method.access.is_static() != (kind == Some(HandleKind::InvokeStatic)) {
        let expected = if method.access.is_static() { "non-static" } else { "static" };
        return Err(thread.throw(INCOMPATIBLE, format!("Expected {expected} method '{}'", method.source_name())));
    }
    if kind == Some(HandleKind::InvokeSpecial) {
        let caller = caller.as_ref().unwrap_or(&named);
        // The rule that the verifier has for the instruction (JVMS 4.9.2).
        if named.is_interface() && caller != &named && !caller.direct_interfaces.contains(&named) {
            let method = method.source_name();
            let caller = caller.java_name();
            let message =
                format!("Interface method reference: '{method}', is in an indirect superinterface of {caller}");
            return Err(thread.throw(INCOMPATIBLE, message));
        }
        match selection::select_special(thread, caller, &named, &method) {
            Ok(selected) => method = selected,
            Err(Throw(error)) if named.has_conflict_for(&method) => {
                set_method(thread, member, &method, &named, false)?;
                let thrower = thrower(thread, &named, &method, error)?;
                call_site::set_method_of_member(vm, member, &thrower);
                // The handle keeps the class that the stand-in was made for.
                vm.set_field(member, "clazz", mirror::of(thread, &named)?);
                return Ok(());
            }
            Err(throw) => return Err(throw),
        }
    }
    set_method(
        thread,
        member,
        &method,
        &named,
        matches!(kind, Some(HandleKind::InvokeVirtual | HandleKind::InvokeInterface)),
    )
}

/// A stand-in for default methods that conflict in `class`: a handle for them can be made, and fails when it is called.
fn thrower(thread: &Thread, class: &Rc<Class>, method: &Method, error: Ref) -> Result<Rc<Method>> {
    let message = thread.vm.units(thread.vm.unrooted_field(error, "detailMessage"));
    let mut writer = ClassWriter::new(access::FINAL, &format!("{}$$Conflict", class.file().name()), "java/lang/Object");
    writer.method(access::PUBLIC, method.name(), method.descriptor(), 3, |code| {
        code.class_op(NEW, INCOMPATIBLE).op(DUP).string(message);
        code.invoke(Invoke::Special, INCOMPATIBLE, "<init>", "(Ljava/lang/String;)V").op(ATHROW);
    });
    let provenance = Provenance::MadeFor(class.clone());
    let bytes = ClassBytes { bytes: writer.finish().into(), source: class.java_name(), provenance };
    let made = loading::define(thread, &class.loader, bytes, Definition { is_hidden: true, ..Definition::default() })?;
    initialization::initialize(thread, &made, InitCause::New)?;
    Ok(made.method(0).clone())
}

/// The descriptor of a `Class` or `MethodType`, or one that is given as text.
fn descriptor_of(vm: &Vm, object: Ref) -> String {
    if let Some(class) = vm.try_mirrored(object) {
        class.descriptor()
    } else if vm.class_of(object) == vm.known().string {
        vm.text(object)
    } else {
        let parameters: String = vm
            .heap
            .to_vec(vm.unrooted_field(object, "ptypes"))
            .into_iter()
            .map(|it| vm.class(it).descriptor())
            .collect();
        format!("({parameters}){}", vm.class(vm.unrooted_field(object, "rtype")).descriptor())
    }
}

fn set_field(thread: &Thread, member: Ref, field: &Field, is_setter: bool) -> Result<()> {
    let getter = if field.access().is_static() { HandleKind::GetStatic } else { HandleKind::GetField };
    let kind = getter as i32 + if is_setter { HandleKind::PutField as i32 - HandleKind::GetField as i32 } else { 0 };
    let flags = i32::from(field.access().0)
        | IS_FIELD
        | kind << KIND_SHIFT
        | if field.is_trusted_final() { TRUSTED_FINAL } else { 0 };
    thread.vm.heap.set(member, INJECTED + 4, field.offset());
    thread.vm.fill(member, &[("clazz", mirror::of(thread, &field.class)?.into()), ("flags", flags.into())]);
    Ok(())
}

/// Makes `member` stand for `method`, which was found through `named`.
pub fn set_method(thread: &Thread, member: Ref, method: &Method, named: &Rc<Class>, is_dispatched: bool) -> Result<()> {
    let owner = method.class();
    let is_fixed =
        method.is_constructor() || method.access.is_private() || method.access.is_final() || owner.access.is_final();
    let (kind, holder) = match () {
        _ if method.access.is_static() => (HandleKind::InvokeStatic, &owner),
        _ if is_fixed || !is_dispatched => (HandleKind::InvokeSpecial, &owner),
        _ if !owner.is_interface() => (HandleKind::InvokeVirtual, &owner),
        _ if named.is_interface() => (HandleKind::InvokeInterface, &owner),
        // A class that inherits an interface's method counts as declaring it.
        _ => (HandleKind::InvokeVirtual, named),
    };
    let sort = if method.is_constructor() { IS_CONSTRUCTOR } else { IS_METHOD };
    let sensitive = if method.is_marked("CallerSensitive") { CALLER_SENSITIVE } else { 0 };
    let flags = i32::from(method.access.0) | sort | sensitive | (kind as i32) << KIND_SHIFT;
    call_site::set_method_of_member(thread.vm, member, method);
    thread.vm.fill(member, &[("clazz", mirror::of(thread, holder)?.into()), ("flags", flags.into())]);
    Ok(())
}
