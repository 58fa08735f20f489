//! The objects by which reflection knows members: `Field`, `Method`, `Constructor`, `Parameter` and `RecordComponent`.
//!
//! Their `slot` is the member's index in its class file.

use std::rc::Rc;

use super::class::{attribute_bytes, optional_string, this};
use super::table::{Table, native, ok};
use crate::classfile::{Attributes, descriptor};
use crate::heap::{Ref, Slot};
use crate::runtime::lifecycle::{linking, loading};
use crate::runtime::memory::{allocation, mirror, strings};
use crate::runtime::{Arguments, Class, Field, Method, Result, Thread, Vm, known};

pub const TABLE: Table = &[
    (
        "java/lang/Class",
        &[
            native("getDeclaredFields0", declared_fields),
            native("getDeclaredMethods0", |thread, args| declared_executables(thread, args, false)),
            native("getDeclaredConstructors0", |thread, args| declared_executables(thread, args, true)),
            native("getRecordComponents0", record_components),
        ],
    ),
    ("java/lang/reflect/Executable", &[native("getParameters0", parameters)]),
];

pub const TYPE_ANNOTATIONS: &str = "RuntimeVisibleTypeAnnotations";

/// The method behind a `Method` or `Constructor`.
pub fn method_of(vm: &Vm, executable: Ref) -> Rc<Method> {
    vm.class(vm.unrooted_field(executable, "clazz"))
        .method(vm.unrooted_field::<u32>(executable, "slot") as usize)
        .clone()
}

pub fn field_of(vm: &Vm, field: Ref) -> Field {
    Field {
        class: vm.class(vm.unrooted_field(field, "clazz")),
        index: vm.unrooted_field::<u32>(field, "slot") as usize,
    }
}

impl Field {
    /// Whether not even reflection may write it.
    pub fn is_trusted_final(&self) -> bool {
        self.access().is_final() && (self.access().is_static() || self.class.is_hidden || self.class.is_record())
    }
}

/// An object with the fields that all members have, and `more`.
fn new_member(
    thread: &Thread,
    sort: &str,
    class: &Class,
    name: &str,
    attributes: Attributes,
    more: &[(&str, Slot)],
) -> Result<Ref> {
    let common = [
        ("clazz", mirror::of(thread, class)?.into()),
        ("name", strings::intern(thread, name)?.into()),
        ("signature", optional_string(thread, class.file().signature(attributes))?.into()),
        ("annotations", attribute_bytes(thread, class.file(), attributes, "RuntimeVisibleAnnotations")?.into()),
    ];
    allocation::new_filled(thread, sort, &[&common, more].concat())
}

fn type_mirror(thread: &Thread, class: &Rc<Class>, descriptor: &str) -> Result<Slot> {
    ok(mirror::of(thread, &*loading::load_type(thread, class, descriptor)?)?)
}

fn array_of(thread: &Thread, sort: &str, members: impl Iterator<Item = Result<Ref>>) -> Result<Slot> {
    ok(allocation::new_array_of(thread, &known::library_class(thread, sort)?, &members.collect::<Result<Vec<_>>>()?)?)
}

fn declared_fields(thread: &Thread, args: Arguments) -> Result<Slot> {
    const SORT: &str = "java/lang/reflect/Field";
    let class = this(thread, args);
    linking::link(thread, &class)?;
    let new_field = |field: Field| {
        let more = [
            ("slot", (field.index as u32).into()),
            ("type", type_mirror(thread, &class, field.descriptor())?),
            ("modifiers", field.access().0.into()),
            ("trustedFinal", field.is_trusted_final().into()),
        ];
        new_member(thread, SORT, &class, field.name(), field.info().attributes, &more)
    };
    array_of(
        thread,
        SORT,
        class.fields().filter(|field| field.access().is_public() || !args.get::<bool>(1)).map(new_field),
    )
}

fn sort_of(is_constructor: bool) -> &'static str {
    if is_constructor { "java/lang/reflect/Constructor" } else { "java/lang/reflect/Method" }
}

fn declared_executables(thread: &Thread, args: Arguments, constructors: bool) -> Result<Slot> {
    let class = this(thread, args);
    linking::link(thread, &class)?;
    let is_wanted = |method: &&Rc<Method>| {
        method.is_constructor() == constructors
            && method.name() != "<clinit>"
            && (method.access.is_public() || !args.get::<bool>(1))
    };
    array_of(
        thread,
        sort_of(constructors),
        class.methods().filter(is_wanted).map(|method| new_executable(thread, method)),
    )
}

fn new_executable(thread: &Thread, method: &Method) -> Result<Ref> {
    let class = method.class();
    let file = &method.file;
    let attributes = method.info.attributes;
    let parameters =
        descriptor::parameters(method.descriptor()).map(|parameter| loading::load_type(thread, &class, parameter));
    let exceptions =
        file.exceptions(&method.info).map(|index| loading::load_for(thread, &class, file.pool.class_name(index)));
    let more = [
        ("slot", method.index.into()),
        ("modifiers", method.access.0.into()),
        ("parameterTypes", mirror::array_of(thread, parameters)?.into()),
        ("returnType", type_mirror(thread, &class, descriptor::return_type(method.descriptor()))?),
        ("exceptionTypes", mirror::array_of(thread, exceptions)?.into()),
        (
            "parameterAnnotations",
            attribute_bytes(thread, file, attributes, "RuntimeVisibleParameterAnnotations")?.into(),
        ),
        ("annotationDefault", attribute_bytes(thread, file, attributes, "AnnotationDefault")?.into()),
    ];
    new_member(thread, sort_of(method.is_constructor()), &class, method.name(), attributes, &more)
}

fn parameters(thread: &Thread, args: Arguments) -> Result<Slot> {
    const SORT: &str = "java/lang/reflect/Parameter";
    let method = method_of(thread.vm, args.object(0));
    let Some(declared) = method.file.method_parameters(&method.info) else { return ok(Ref::NULL) };
    let parameters = declared.into_iter().zip(0i32..).map(|((name, access), index)| {
        let text = |name| {
            method.file.pool.try_utf8(name).ok_or_else(|| thread.illegal_argument("Wrong type at constant pool index"))
        };
        let name = optional_string(thread, name.map(text).transpose()?)?;
        let fields = [
            ("name", name.into()),
            ("modifiers", access.0.into()),
            ("executable", args.get(0)),
            ("index", index.into()),
        ];
        allocation::new_filled(thread, SORT, &fields)
    });
    array_of(thread, SORT, parameters)
}

fn record_components(thread: &Thread, args: Arguments) -> Result<Slot> {
    const SORT: &str = "java/lang/reflect/RecordComponent";
    let class = this(thread, args);
    let Some(declared) = class.file.as_ref().and_then(|file| file.record_components()) else { return ok(Ref::NULL) };
    linking::link(thread, &class)?;
    let components = declared.into_iter().map(|component| {
        let accessor = class.declared_method(component.name, &format!("(){}", component.descriptor));
        let more = [
            ("type", type_mirror(thread, &class, component.descriptor)?),
            ("accessor", accessor.map_or(Ok(Ref::NULL), |method| new_executable(thread, method))?.into()),
            ("typeAnnotations", attribute_bytes(thread, class.file(), component.attributes, TYPE_ANNOTATIONS)?.into()),
        ];
        new_member(thread, SORT, &class, component.name, component.attributes, &more)
    });
    array_of(thread, SORT, components)
}
