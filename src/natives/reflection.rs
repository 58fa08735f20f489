//! `jdk.internal.reflect`: calling a `Method` or `Constructor`, and finding the caller.

use std::rc::Rc;

use smallvec::SmallVec;

use super::class::{optional_mirror, this};
use super::members::method_of;
use super::table::{Table, native, ok};
use crate::classfile::{Kind, access};
use crate::heap::{Ref, Slot};
use crate::runtime::lifecycle::{access_control, initialization, selection};
use crate::runtime::memory::{allocation, boxing, mirror};
use crate::runtime::{Arguments, Class, InitCause, Method, Result, Thread, throw};

pub const NATIVE_ACCESSOR: &str = "jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor";

pub const TABLE: Table = &[
    (
        "jdk/internal/reflect/Reflection",
        &[
            native("getCallerClass", |thread, _| optional_mirror(thread, callers(thread, 3).into_iter().nth(2))),
            native("areNestMates", |thread, args| {
                ok(access_control::are_nestmates(
                    thread,
                    &this(thread, args),
                    &mirror::class_of(thread, args.object(1))?,
                )?)
            }),
        ],
    ),
    (
        "jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor|jdk/internal/reflect/NativeMethodAccessorImpl",
        &[native("invoke0", invoke)],
    ),
    (
        "jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor|jdk/internal/reflect/NativeConstructorAccessorImpl",
        &[native("newInstance0", |thread, args| {
            let constructor = method_of(thread.vm, args.object(0));
            let object = allocate_instance(thread, &constructor.class())?;
            call(thread, &constructor, args.object(0), Some(object), args.object(1))?;
            ok(object)
        })],
    ),
    (
        "cortado/internal/Natives",
        &[
            native("construct", |thread, args| {
                call(thread, &method_of(thread.vm, args.object(0)), args.object(0), Some(args.object(1)), Ref::NULL)
            }),
            native("invokeSpecial", |thread, args| {
                let method = method_of(thread.vm, args.object(0));
                let result = call(thread, &method, args.object(0), Some(args.object(1)), args.object(2))?;
                ok(boxing::boxed(thread, method.return_kind(), result)?)
            }),
        ],
    ),
];

/// Whether a frame only passes a call on, for reflection or a method handle.
pub fn is_plumbing(method: &Method) -> bool {
    let class = method.class();
    let is_adapter = class.host().is_some() && class.file().name().ends_with("$$Adapter");
    let is_invoker = || match class.package() {
        "java/lang/reflect" => &*class.name == "java/lang/reflect/Method" && method.name() == "invoke",
        "jdk/internal/reflect" => method.name().starts_with("invoke"),
        "java/lang/invoke" => class.is_hidden || class.name.ends_with("$Holder") || method.name() == "call",
        _ => class.is_hidden && class.is_library(),
    };
    is_adapter || (class.is_trusted() && is_invoker())
}

/// The class that a frame of this method counts for, unless it is plumbing.
pub fn as_caller(method: &Method) -> Option<Rc<Class>> {
    (!is_plumbing(method)).then(|| method.class())
}

/// The classes of the innermost frames that are no plumbing.
pub fn callers(thread: &Thread, limit: usize) -> SmallVec<[Rc<Class>; 4]> {
    let mut classes = SmallVec::new();
    thread.vm.engine.walk(thread, &mut |method, _| {
        // The first two are the native itself and the method that asks.
        if classes.len() == 2 && method.argument_count == 4 && method.file.name() == NATIVE_ACCESSOR {
            classes.extend(thread.vm.try_class(thread.reflective_caller.get()));
        } else if classes.len() < 2 {
            classes.push(method.class());
        } else {
            classes.extend(as_caller(method));
        }
        classes.len() < limit
    });
    classes
}

/// An object on which no constructor has run.
pub fn allocate_instance(thread: &Thread, class: &Rc<Class>) -> Result<Ref> {
    if class.access.is_abstract() || class == &thread.vm.known().class {
        return Err(thread.throw("java/lang/InstantiationException", class.java_name()));
    }
    initialization::initialize(thread, class, InitCause::Reflection)?;
    allocation::new_object(thread, class)
}

pub fn invoke(thread: &Thread, args: Arguments) -> Result<Slot> {
    let executable = args.object(0);
    let declared = method_of(thread.vm, args.object(0));
    if declared.access.is_native()
        && declared.access.has(access::VARARGS)
        && declared.class().package() == "java/lang/invoke"
    {
        // A signature polymorphic method (JVMS 2.9.3) has a meaning only at a call site.
        let owner = declared.class().java_name().replace("java.lang.invoke.", "");
        let message = format!("{owner}.{} cannot be invoked reflectively", declared.name());
        return Err(throw::wrap(
            thread,
            TARGET_EXCEPTION,
            thread.throw("java/lang/UnsupportedOperationException", message).0,
        ));
    }
    let result = if declared.access.is_static() {
        initialization::initialize(thread, &declared.class(), InitCause::Reflection)?;
        call(thread, &declared, executable, None, args.object(2))?
    } else {
        let class = thread.vm.class_of(thread.non_null(args.object(1))?);
        if !class.is_subtype_of(&declared.class()) {
            return Err(thread.illegal_argument(match thread.vm.library.release() {
                ..22 => "object is not an instance of declaring class".into(),
                _ => format!(
                    "object of type {} is not an instance of {}",
                    class.java_name(),
                    declared.class().java_name()
                ),
            }));
        }
        let selected = selection::select(thread, &class, &declared)
            .map_err(|throw| throw::wrap(thread, TARGET_EXCEPTION, throw.0))?;
        call(thread, &selected, executable, Some(args.object(1)), args.object(2))?
    };
    ok(boxing::boxed(thread, declared.return_kind(), result)?)
}

const TARGET_EXCEPTION: &str = "java/lang/reflect/InvocationTargetException";

fn call(thread: &Thread, method: &Method, executable: Ref, receiver: Option<Ref>, boxed: Ref) -> Result<Slot> {
    let vm = thread.vm;
    let types = vm.heap.references(vm.unrooted_field(executable, "parameterTypes"));
    // Null reads as an empty array.
    let boxed = vm.heap.references(boxed);
    if types.len() != boxed.len() {
        return Err(thread.illegal_argument(match vm.library.release() {
            ..18 => "wrong number of arguments".into(),
            _ => format!("wrong number of arguments: {} expected: {}", boxed.len(), types.len()),
        }));
    }
    let mut arguments: SmallVec<[Slot; 8]> = SmallVec::new();
    if let Some(receiver) = receiver {
        arguments.push(receiver.into());
    }
    for (mirror, object) in types.iter().zip(boxed) {
        let class = vm.class(mirror.get());
        let object = thread.root(object.get());
        if class.is_primitive() && object.is_null() {
            return Err(thread.new_exception("java/lang/IllegalArgumentException", None));
        }
        arguments
            .push(assign(thread, &class, object).ok_or_else(|| thread.illegal_argument("argument type mismatch"))?);
    }
    thread.call(method, &arguments).map_err(|throw| throw::wrap(thread, TARGET_EXCEPTION, throw.0))
}

/// `object` as a value of `class`, unboxed and widened if need be.
pub fn assign(thread: &Thread, class: &Class, object: Ref) -> Option<Slot> {
    if class.is_primitive() {
        let (kind, value) = boxing::unboxed(thread.vm, object)?;
        return widen(kind, class.kind, value);
    }
    (object.is_null() || thread.vm.class_of(object).is_subtype_of(class)).then_some(object.into())
}

/// JLS 5.1.2
pub fn widen(from: Kind, to: Kind, value: Slot) -> Option<Slot> {
    if from == to {
        return Some(value);
    }
    if !from.widens_to(to) {
        return None;
    }
    let integer: i64 = if from == Kind::Long { value.get() } else { value.get::<i32>().into() };
    Some(match (from, to) {
        (Kind::Float, _) => f64::from(value.get::<f32>()).into(),
        (_, Kind::Float) => (integer as f32).into(),
        (_, Kind::Double) => (integer as f64).into(),
        _ => integer.into(),
    })
}
