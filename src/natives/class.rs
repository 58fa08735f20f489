//! `java.lang.Class`, apart from its members.

use std::rc::Rc;
use std::sync::Arc;

use super::table::{Table, leaf, native, native_leaf, ok, some};
use crate::classfile::{Attributes, ClassFile, Kind, access};
use crate::heap::{Ref, Slot};
use crate::runtime::lifecycle::{access_control, initialization, loading, resolution};
use crate::runtime::memory::{allocation, mirror, strings};
use crate::runtime::method_area::loader;
use crate::runtime::{Arguments, Class, Event, InitCause, LoadReason, NoInitReason, Result, Thread};

pub const TABLE: Table = &[(
    "java/lang/Class",
    &[
        native("forName0", for_name),
        native("getPrimitiveClass", primitive_class),
        native("initClassName", |thread, args| {
            let name = strings::intern(thread, &this(thread, args).java_name())?;
            thread.vm.set_field(args.object(0), "name", name);
            ok(name)
        }),
        native_leaf("isArray", |vm, args| some(vm.class(args.object(0)).is_array())),
        native_leaf("isPrimitive", |vm, args| some(vm.class(args.object(0)).is_primitive())),
        native_leaf("isInterface", |vm, args| some(vm.class(args.object(0)).is_interface())),
        leaf("isHidden", |vm, args| some(vm.class(args.object(0)).is_hidden)),
        leaf("isInstance", |vm, args| {
            let class = vm.mirrored_id(args.object(0));
            some(args.object(1).non_null().is_some_and(|it| vm.classes.is_subtype(vm.heap.class_id(it), class)))
        }),
        leaf("isAssignableFrom", |vm, args| {
            some(vm.try_class(args.object(1))?.is_subtype_of(&vm.class(args.object(0))))
        }),
        native("isAssignableFrom", |thread, _| Err(thread.null_pointer())),
        native("isRecord0", |thread, args| ok(this(thread, args).is_record())),
        native("getModifiers", |thread, args| ok(this(thread, args).modifiers())),
        native("getSuperclass", |thread, args| {
            let class = this(thread, args);
            // The class file names `Object` for an interface, and reflection does not.
            if class.is_interface() { ok(Ref::NULL) } else { optional_mirror(thread, class.superclass.clone()) }
        }),
        native("getInterfaces0", |thread, args| {
            ok(mirror::array_of(thread, this(thread, args).direct_interfaces.iter().cloned().map(Ok))?)
        }),
        native("getPermittedSubclasses0", |thread, args| {
            let class = this(thread, args);
            let Some(permitted) = class.file.as_ref().and_then(|file| file.permitted_subclasses()) else {
                return ok(Ref::NULL);
            };
            ok(mirror::array_of(
                thread,
                permitted.map(|index| resolution::resolve_class(thread, &class, index)).filter(Result::is_ok),
            )?)
        }),
        native("getNestHost0", |thread, args| {
            ok(mirror::of(thread, &*access_control::nest_host(thread, &this(thread, args))?)?)
        }),
        native("getNestMembers0", nest_members),
        native("getDeclaringClass0", declaring_class),
        native("getDeclaredClasses0", |thread, args| {
            let class = this(thread, args);
            let members = class
                .file
                .iter()
                .flat_map(|file| file.inner_classes().filter(|it| is_named(file, it.outer, file.name())));
            ok(mirror::array_of(thread, members.map(|entry| resolution::resolve_class(thread, &class, entry.inner)))?)
        }),
        native("getEnclosingMethod0", enclosing_method),
        native("getSimpleBinaryName0", |thread, args| {
            ok(optional_string(thread, this(thread, args).own_inner_class_entry().and_then(|entry| entry.simple_name))?)
        }),
        native("getGenericSignature0", |thread, args| {
            ok(optional_string(
                thread,
                this(thread, args).file.as_ref().and_then(|file| file.signature(file.attributes)),
            )?)
        }),
        native("getRawAnnotations", |thread, args| own_attribute(thread, args, "RuntimeVisibleAnnotations")),
        native("getConstantPool", |thread, args| match this(thread, args).file {
            Some(_) => ok(allocation::new_filled(
                thread,
                "jdk/internal/reflect/ConstantPool",
                &[("constantPoolOop", args.get(0))],
            )?),
            None => ok(Ref::NULL),
        }),
        native("desiredAssertionStatus0", |thread, args| {
            let class = this(thread, args);
            ok((thread.vm.options.assertions)(&class.java_name(), class.loader.object.is_null()))
        }),
    ],
)];

impl Class {
    pub fn is_record(&self) -> bool {
        let extends_record = self.superclass.as_ref().is_some_and(|it| &*it.name == "java/lang/Record");
        extends_record && self.access.has(access::FINAL) && self.file().record_components().is_some()
    }
}

/// The class that the first argument mirrors.
pub fn this(thread: &Thread, args: Arguments) -> Rc<Class> {
    thread.vm.class(args.object(0))
}

pub fn optional_mirror(thread: &Thread, class: Option<Rc<Class>>) -> Result<Slot> {
    class.map_or(Ok(Ref::NULL), |class| mirror::of(thread, &class)).map(Slot::from)
}

pub fn optional_string(thread: &Thread, text: Option<&str>) -> Result<Ref> {
    text.map_or(Ok(Ref::NULL), |text| strings::intern(thread, text))
}

/// An attribute's body as a `byte[]`, or null.
pub fn attribute_bytes(thread: &Thread, file: &ClassFile, attributes: Attributes, name: &'static str) -> Result<Ref> {
    file.attribute(attributes, name).map_or(Ok(Ref::NULL), |bytes| allocation::new_bytes(thread, bytes))
}

pub fn own_attribute(thread: &Thread, args: Arguments, name: &'static str) -> Result<Slot> {
    let class = this(thread, args);
    ok(class.file.as_ref().map_or(Ok(Ref::NULL), |file| attribute_bytes(thread, file, file.attributes, name))?)
}

/// JVMS 4.2.1 and 4.3.2: a binary name in internal form, or an array's descriptor.
fn can_name_class(name: &str) -> bool {
    let element = name.trim_start_matches('[');
    let is_binary_name = |name: &str| name.split('/').all(|part| !part.is_empty() && !part.contains([';', '[']));
    match element.strip_prefix('L').and_then(|rest| rest.strip_suffix(';')) {
        _ if element == name => is_binary_name(name),
        Some(class) => is_binary_name(class),
        None => element.len() == 1 && "BCDFIJSZ".contains(element),
    }
}

fn for_name(thread: &Thread, args: Arguments) -> Result<Slot> {
    let name = strings::text_of(thread, args.object(0))?;
    let loader = loader::of(thread.vm, args.object(2));
    let internal = name.replace('.', "/");
    let found = if name.contains('/') || !can_name_class(&internal) {
        None
    } else {
        loading::find(thread, &loader, &internal, LoadReason::Request)?
    };
    let Some(class) = found else {
        let advice = thread.vm.library.advice_if_missing(&internal).unwrap_or_default();
        return Err(thread.throw(
            "java/lang/ClassNotFoundException",
            format!("{}{advice}", if name.contains('/') { &name } else { &internal }),
        ));
    };
    if args.get(1) {
        initialization::initialize(thread, &class, InitCause::Reflection)?;
    } else {
        thread.tell(Event::PassiveUse(&class, NoInitReason::ForName));
    }
    ok(mirror::of(thread, &class)?)
}

fn primitive_class(thread: &Thread, args: Arguments) -> Result<Slot> {
    let name = strings::text_of(thread, args.object(0))?;
    let kind = Kind::PRIMITIVES.into_iter().find(|kind| kind.name() == name);
    let kind = kind.ok_or_else(|| thread.throw("java/lang/ClassNotFoundException", name))?;
    ok(mirror::of(thread, &thread.vm.classes.primitive(kind))?)
}

fn nest_members(thread: &Thread, args: Arguments) -> Result<Slot> {
    let host = access_control::nest_host(thread, &this(thread, args))?;
    let mut members = vec![host.clone()];
    for index in host.file.iter().flat_map(|file| file.nest_members()) {
        // A class that cannot be loaded, or that names another host, is left out in silence.
        if let Ok(member) = resolution::resolve_class(thread, &host, index)
            && access_control::nest_host(thread, &member).is_ok_and(|theirs| theirs == host)
        {
            members.push(member);
        }
    }
    ok(mirror::array_of(thread, members.into_iter().map(Ok))?)
}

fn is_named(file: &ClassFile, index: Option<u16>, name: &str) -> bool {
    index.is_some_and(|index| file.pool.class_name(index) == name)
}

fn declaring_class(thread: &Thread, args: Arguments) -> Result<Slot> {
    let class = this(thread, args);
    let Some(index) = class.own_inner_class_entry().and_then(|entry| entry.outer) else { return ok(Ref::NULL) };
    let outer = resolution::resolve_class(thread, &class, index)?;
    let agrees = |file: &Arc<ClassFile>| {
        file.inner_classes().any(|entry| is_named(file, Some(entry.inner), class.file().name()))
    };
    if !outer.file.as_ref().is_some_and(agrees) {
        let message = format!("{} and {} disagree on InnerClasses attribute", outer.java_name(), class.java_name());
        return Err(thread.throw("java/lang/IncompatibleClassChangeError", message));
    }
    ok(mirror::of(thread, &outer)?)
}

/// The class, the method's name and its descriptor.
fn enclosing_method(thread: &Thread, args: Arguments) -> Result<Slot> {
    let class = this(thread, args);
    let Some(enclosing) = class.file.as_ref().and_then(|file| file.enclosing_method()) else { return ok(Ref::NULL) };
    let (name, descriptor) = enclosing.method.unzip();
    let outer = mirror::of(thread, &*resolution::resolve_class(thread, &class, enclosing.class)?)?;
    ok(allocation::new_array_of(
        thread,
        &thread.vm.known().object,
        &[outer, optional_string(thread, name)?, optional_string(thread, descriptor)?],
    )?)
}
