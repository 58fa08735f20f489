//! What a JDK's reflection asks beyond the embedded library's: signers, type annotations, and how to call a method.

use std::sync::Arc;

use crate::classfile::{ClassFile, Constant};
use crate::heap::{Ref, Slot};
use crate::natives::class::{attribute_bytes, own_attribute, this};
use crate::natives::constant_pool::entry;
use crate::natives::members::{TYPE_ANNOTATIONS, field_of, method_of};
use crate::natives::reflection::{NATIVE_ACCESSOR, callers, invoke};
use crate::natives::table::{Table, native, ok, replace};
use crate::runtime::{Arguments, Result, Thread};

const FIELD_ACCESSOR: &str = "jdk/internal/reflect/DirectFieldAccessor";
const METHOD_ACCESSOR: &str = "jdk/internal/reflect/TieredMethodAccessor";
const CONSTRUCTOR_ACCESSOR: &str = "jdk/internal/reflect/TieredConstructorAccessor";
const HANDLE_FACTORY: &str = "jdk/internal/reflect/MethodHandleAccessorFactory";

/// The classes of `jdk-stubs/tools` that the bootstrap loader adds to a JDK's.
pub fn added_class(name: &str) -> Option<&'static [u8]> {
    Some(match name {
        FIELD_ACCESSOR => include_bytes!("../../../jdk-stubs/tools/DirectFieldAccessor.class"),
        METHOD_ACCESSOR => include_bytes!("../../../jdk-stubs/tools/TieredMethodAccessor.class"),
        CONSTRUCTOR_ACCESSOR => include_bytes!("../../../jdk-stubs/tools/TieredConstructorAccessor.class"),
        _ => return None,
    })
}

pub const TABLE: Table = &[
    (
        "java/lang/Class",
        &[
            native("getClassAccessFlagsRaw0", |thread, args| ok(this(thread, args).access.0)),
            native("getClassFileVersion0", |thread, args| {
                let version =
                    |file: &Arc<ClassFile>| u32::from(file.minor_version) << 16 | u32::from(file.major_version);
                ok(this(thread, args)
                    .element()
                    .file
                    .as_ref()
                    .map_or(u32::from(thread.vm.library.release()) + 44, version))
            }),
            native("getRawTypeAnnotations", |thread, args| {
                own_attribute(thread, args, "RuntimeVisibleTypeAnnotations")
            }),
            native("getProtectionDomain0", |thread, args| ok(this(thread, args).element().protection_domain.get())),
            native("getSigners", |thread, args| ok(this(thread, args).signers.get())),
            native("setSigners", |thread, args| {
                let class = this(thread, args);
                ok(class.signers.set(if class.file.is_some() {
                    class.loader.remember(args.object(1))
                } else {
                    Ref::NULL
                }))
            }),
        ],
    ),
    (
        "java/lang/reflect/Executable",
        &[native("getTypeAnnotationBytes0", |thread, args| {
            let method = method_of(thread.vm, args.object(0));
            ok(attribute_bytes(thread, &method.file, method.info.attributes, TYPE_ANNOTATIONS)?)
        })],
    ),
    (
        "java/lang/reflect/Field",
        &[
            native("getTypeAnnotationBytes0", |thread, args| {
                let field = field_of(thread.vm, args.object(0));
                ok(attribute_bytes(thread, field.class.file(), field.info().attributes, TYPE_ANNOTATIONS)?)
            }),
            replace("acquireFieldAccessor()", |thread, args| acquire_accessor(thread, args.object(0), false)),
            replace("acquireOverrideFieldAccessor()", |thread, args| acquire_accessor(thread, args.object(0), true)),
        ],
    ),
    (
        "jdk/internal/reflect/ConstantPool",
        &[
            native("getSize0", |thread, args| ok(thread.vm.class(args.object(1)).file().pool.count())),
            native("getStringAt0", |thread, args| entry(thread, args, |it| matches!(it, Constant::String(_)))),
            native("getClassAt0", |thread, args| entry(thread, args, |it| matches!(it, Constant::Class(_)))),
        ],
    ),
    (
        "jdk/internal/reflect/Reflection",
        &[native("getClassAccessFlags", |thread, args| ok(this(thread, args).access.0))],
    ),
    // For a method that asks who called it. JDK 21's version hands the caller on in the wrong place, and later ones
    // generate a class for it. Here `callers` is told.
    (
        NATIVE_ACCESSOR,
        &[replace("invoke(Ljava/lang/Object;[Ljava/lang/Object;Ljava/lang/Class;)", |thread, args| {
            let slots = [thread.rooted_field(args.object(0), "method").into(), args.get(1), args.get(2)];
            let outer = thread.reflective_caller.replace(args.object(3));
            let result = invoke(thread, Arguments { slots: &slots, ..args });
            thread.reflective_caller.set(outer);
            result
        })],
    ),
    // A JDK would generate code for reflection at once, or after a few calls. That pays only after very many.
    (
        "jdk/internal/reflect/ReflectionFactory",
        &[
            replace("inflationThreshold", |_, _| ok(CALLS_BEFORE_GENERATING)),
            replace("useNativeAccessorOnly", |thread, _| ok(!is_generating(thread))),
        ],
    ),
    ("jdk/internal/reflect/DirectMethodHandleAccessor", &[replace("nativeAccessor", method_accessor)]),
    ("jdk/internal/reflect/DirectConstructorHandleAccessor", &[replace("nativeAccessor", constructor_accessor)]),
    (
        METHOD_ACCESSOR,
        &[native("generate", |thread, args| {
            let descriptor = "(Ljava/lang/reflect/Method;Z)Ljdk/internal/reflect/MethodAccessorImpl;";
            thread.call_static(HANDLE_FACTORY, "newMethodAccessor", descriptor, &[args.get(0), false.into()])
        })],
    ),
    (
        CONSTRUCTOR_ACCESSOR,
        &[native("generate", |thread, args| {
            let descriptor = "(Ljava/lang/reflect/Constructor;)Ljdk/internal/reflect/ConstructorAccessorImpl;";
            thread.call_static(HANDLE_FACTORY, "newConstructorAccessor", descriptor, &[args.get(0)])
        })],
    ),
    // HotSpot initializes method handles at its start, and a JDK keeps no accessor until then. Here their first use does.
    ("jdk/internal/misc/VM", &[replace("isJavaLangInvokeInited", |_, _| ok(true))]),
];

/// So many calls through a native take about as long as generating code for them.
const CALLS_BEFORE_GENERATING: i32 = 30_000;

/// Whether the JDK's factory is asking on behalf of a tiered accessor's `generate`, which is then among the latest few callers.
fn is_generating(thread: &Thread) -> bool {
    callers(thread, 4).iter().any(|class| [METHOD_ACCESSOR, CONSTRUCTOR_ACCESSOR].contains(&&*class.name))
}

/// The second argument says whether the method asks who called it. Such a one stays with its native accessor.
fn method_accessor(thread: &Thread, args: Arguments) -> Result<Slot> {
    let method = args.get(0);
    if args.get(1) {
        let descriptor = "(Ljava/lang/reflect/Method;Ljava/lang/reflect/Method;)V";
        return ok(thread.construct(NATIVE_ACCESSOR, descriptor, &[method, Ref::NULL.into()])?);
    }
    let native = thread.construct(NATIVE_ACCESSOR, "(Ljava/lang/reflect/Method;)V", &[method])?;
    let descriptor = "(Ljava/lang/reflect/Method;Ljdk/internal/reflect/MethodAccessor;I)V";
    tiered(thread, METHOD_ACCESSOR, descriptor, method, native)
}

fn constructor_accessor(thread: &Thread, args: Arguments) -> Result<Slot> {
    let class = "jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor";
    let native = thread.construct(class, "(Ljava/lang/reflect/Constructor;)V", &[args.get(0)])?;
    let descriptor = "(Ljava/lang/reflect/Constructor;Ljdk/internal/reflect/ConstructorAccessor;I)V";
    tiered(thread, CONSTRUCTOR_ACCESSOR, descriptor, args.get(0), native)
}

/// Wraps a native accessor in one that replaces it in time, unless the JDK has just found that there is no better.
fn tiered(thread: &Thread, class: &str, descriptor: &str, member: Slot, native: Ref) -> Result<Slot> {
    if is_generating(thread) {
        return ok(native);
    }
    ok(thread.construct(class, descriptor, &[member, native.into(), CALLS_BEFORE_GENERATING.into()])?)
}

/// Gives a `Field` the object that reads and writes for it. `overrides` says that `setAccessible` has been called.
fn acquire_accessor(thread: &Thread, object: Ref, overrides: bool) -> Result<Slot> {
    let vm = thread.vm;
    let place = if overrides { "overrideFieldAccessor" } else { "fieldAccessor" };
    // The program gets copies, which share the accessor of their original.
    let root = thread.rooted_field(object, "root").non_null().unwrap_or(object);
    let mut accessor = thread.rooted_field(root, place);
    if accessor.is_null() {
        let field = field_of(vm, root);
        let is_writable = !field.access().is_final() || (overrides && !field.is_trusted_final());
        let arguments = [root.into(), overrides.into(), is_writable.into()];
        accessor = thread.construct(FIELD_ACCESSOR, "(Ljava/lang/reflect/Field;ZZ)V", &arguments)?;
        vm.set_field(root, place, accessor);
    }
    vm.set_field(object, place, accessor);
    ok(accessor)
}
