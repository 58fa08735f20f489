//! What a JDK's reflection asks beyond the embedded library's: signers, type annotations, and how to call a method.

use crate::classfile::{ClassFile, Constant};
use crate::heap::Ref;
use crate::natives::class::{attribute_bytes, own_attribute, this};
use crate::natives::constant_pool::entry;
use crate::natives::members::{TYPE_ANNOTATIONS, field_of, method_of};
use crate::natives::reflection::{NATIVE_ACCESSOR, invoke};
use crate::natives::table::{Table, native, ok, replace};
use crate::runtime::Arguments;
use std::sync::Arc;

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
                ok(class.signers.set(if class.file.is_some() { args.object(1) } else { Ref::NULL }))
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
        &[native("getTypeAnnotationBytes0", |thread, args| {
            let field = field_of(thread.vm, args.object(0));
            ok(attribute_bytes(thread, field.class.file(), field.info().attributes, TYPE_ANNOTATIONS)?)
        })],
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
        &[
            replace("inflationThreshold", |_, _| ok(i32::MAX)),
            replace("useNativeAccessorOnly", |_, _| ok(true)),
            replace("useFieldHandleAccessor", |_, _| ok(false)),
        ],
    ),
];
