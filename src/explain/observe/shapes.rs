//! Describes the fields that the page shows of a class's objects, or of the class itself.

use std::rc::Rc;

use crate::classfile::{ClassFile, Code, Instruction, instructions};
use crate::explain::events::{self, Lambda, Shape};
use crate::runtime::memory::boxing::boxed_kind;
use crate::runtime::{Class, Field};

/// The library's classes in `java.util` that hold the program's data have one of these in their names.
const CONTAINERS: [&str; 13] = [
    "List",
    "Map",
    "Set",
    "NavigableKeys",
    "Deque",
    "Queue",
    "Vector",
    "Hashtable",
    "Properties",
    "Tree",
    "Collections",
    "Atomic",
    "Optional",
];

/// Those of the superclasses come first.
pub fn instance_fields(class: &Rc<Class>) -> Vec<Field> {
    let ancestors: Vec<_> = class.ancestors().collect();
    let fields = ancestors.into_iter().rev().flat_map(|ancestor| ancestor.fields());
    fields.filter(|field| !field.access().is_static() && is_shown(field)).collect()
}

pub fn static_fields(class: &Rc<Class>) -> Vec<Field> {
    class.fields().filter(|field| field.access().is_static() && is_shown(field)).collect()
}

pub fn shape_of(class: &Rc<Class>, fields: &[Field]) -> Shape {
    // A field of the type `Object` could hold anything, so it is no link.
    let supertypes = || class.ancestors().chain(class.superinterfaces()).filter(|it| it.superclass.is_some());
    let describe = |field: &Field| events::Field {
        name: field.name().into(),
        declaring_class: field.class.java_name(),
        kind: field.kind(),
        is_library: field.class.is_library(),
        is_link: supertypes().any(|it| it.descriptor() == field.descriptor()),
    };
    Shape {
        fields: fields.iter().map(describe).collect(),
        element: class.component.as_ref().map(|component| component.kind),
        library_classes: class.ancestors().filter(|it| it.is_library()).map(|it| it.java_name()).collect(),
        lambda: lambda_of(class),
    }
}

/// Boxes and collections hold the program's data. The insides of a thread or a stream would only crowd it out.
fn is_shown(field: &Field) -> bool {
    match (&*field.class.name, field.name()) {
        _ if !field.class.is_library() => true,
        ("java/lang/String" | "java/lang/Class", _) => false,
        ("java/lang/Throwable", "detailMessage" | "cause")
        | ("java/lang/Thread", "name")
        | ("java/lang/Enum", "name" | "ordinal")
        | ("java/lang/ref/Reference", "referent")
        | ("java/math/BigInteger", "signum" | "mag")
        | ("java/math/BigDecimal", "intVal" | "intCompact" | "scale")
        | ("java/time/LocalDate" | "java/time/LocalTime" | "java/time/LocalDateTime", _)
        | ("java/util/concurrent/locks/ReentrantLock", "sync")
        | (_, "exclusiveOwnerThread") => true,
        (class, _) if class.starts_with("java/util/") => CONTAINERS.iter().any(|it| class.contains(it)),
        (class, _) if class.starts_with("java/lang/") => boxed_kind(class).is_some() || class.contains("StringBu"),
        (class, _) => class.starts_with("cortado/internal/MapViews"),
    }
}

fn lambda_of(class: &Rc<Class>) -> Option<Lambda> {
    if !class.is_hidden || !class.is_internal() || !class.name.contains("$$Lambda") {
        return None;
    }
    let mut lambda = Lambda { interface: class.direct_interfaces.first()?.java_name(), ..Lambda::default() };
    let host = class.lazy.nest_host.borrow().clone().filter(|_| class.host().is_none());
    let Some(host) = class.host().or(host.as_ref()) else { return Some(lambda) };
    // The captured values are the first parameters of the method that javac has made of the lambda's body.
    let file = host.file();
    if let Some(code) = body_called_by(class.file(), file) {
        let mut parameters: Vec<_> = file.local_variables(&code).filter(|variable| variable.start == 0).collect();
        parameters.sort_by_key(|variable| variable.slot);
        lambda.line = file.line_at(&code, 0);
        lambda.parameters = parameters.iter().map(|variable| variable.name.into()).collect();
    }
    Some(lambda)
}

/// The code of the method of `host` that a lambda's class passes its calls on to. A method reference has none.
fn body_called_by(lambda: &ClassFile, host: &ClassFile) -> Option<Code> {
    for code in lambda.methods.iter().filter_map(|method| lambda.code(method)) {
        for (_, instruction) in instructions(lambda.bytecode(&code)) {
            let Instruction::Invoke(_, index) = instruction else { continue };
            let called = lambda.pool.member(index);
            if called.class == host.name() && called.name.starts_with("lambda$") {
                return host.code(host.find_method(called.name, called.descriptor)?);
            }
        }
    }
    None
}
