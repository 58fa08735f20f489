//! What a JDK's reflection asks beyond the embedded library's: signers, type annotations, and how to call a method.

use std::sync::Arc;

use crate::classfile::{ClassFile, Constant};
use crate::heap::{Ref, Slot};
use crate::natives::class::{attribute_bytes, own_attribute, this};
use crate::natives::constant_pool::entry;
use crate::natives::members::{TYPE_ANNOTATIONS, field_of, method_of};
use crate::natives::reflection::{NATIVE_ACCESSOR, invoke};
use crate::natives::table::{Table, native, ok, replace};
use crate::runtime::{Arguments, Result, Thread};

/// The class of `jdk-stubs/tools/DirectFieldAccessor.java`, which the bootstrap loader adds to a JDK's.
pub const FIELD_ACCESSOR: &str = "jdk/internal/reflect/DirectFieldAccessor";
pub static FIELD_ACCESSOR_BYTES: &[u8] = include_bytes!("../../../jdk-stubs/tools/DirectFieldAccessor.class");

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
    // A JDK would rather generate code for reflection, which pays only where there is a compiler.
    (
        "jdk/internal/reflect/ReflectionFactory",
        &[replace("inflationThreshold", |_, _| ok(i32::MAX)), replace("useNativeAccessorOnly", |_, _| ok(true))],
    ),
];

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
