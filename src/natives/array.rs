//! `java.lang.reflect.Array`

use std::rc::Rc;

use super::reflection::{assign, widen};
use super::table::{Table, native, ok};
use crate::classfile::Kind;
use crate::heap::{Ref, Slot};
use crate::runtime::memory::{allocation, boxing, mirror};
use crate::runtime::method_area::arrays;
use crate::runtime::{Arguments, Class, Event, NoInitReason, Result, Thread, Vm};

pub const TABLE: Table = &[(
    "java/lang/reflect/Array",
    &[
        native("newArray", |thread, args| {
            // HotSpot finds fault with the length before it does with `void`.
            thread.non_null(args.object(0))?;
            allocation::array_length(thread, args.int(1))?;
            ok(allocation::new_array(thread, &*array_class(thread, args.object(0), 1)?, args.int(1))?)
        }),
        native("multiNewArray", |thread, args| {
            let lengths: Vec<i32> = thread.vm.heap.to_vec(thread.non_null(args.object(1))?);
            ok(allocation::new_multi_array(thread, &*array_class(thread, args.object(0), lengths.len())?, &lengths)?)
        }),
        native("getLength", |thread, args| {
            // This throws for anything but an array.
            component(thread, args.object(0))?;
            ok(thread.vm.heap.length(args.object(0)) as u32)
        }),
        native("get", |thread, args| {
            let Element { component, object, offset } = element(thread, args)?;
            ok(boxing::boxed(thread, component.kind, thread.vm.read(object, offset, component.kind))?)
        }),
        native("set", |thread, args| {
            let Element { component, object, offset } = element(thread, args)?;
            let mismatch =
                if component.is_primitive() { "argument type mismatch" } else { "array element type mismatch" };
            let value = assign(thread, &component, args.object(2)).ok_or_else(|| thread.illegal_argument(mismatch))?;
            ok(thread.vm.write(object, offset, component.kind, value))
        }),
        native("getBoolean", |thread, args| get(thread, args, Kind::Boolean)),
        native("getByte", |thread, args| get(thread, args, Kind::Byte)),
        native("getChar", |thread, args| get(thread, args, Kind::Char)),
        native("getShort", |thread, args| get(thread, args, Kind::Short)),
        native("getInt", |thread, args| get(thread, args, Kind::Int)),
        native("getLong", |thread, args| get(thread, args, Kind::Long)),
        native("getFloat", |thread, args| get(thread, args, Kind::Float)),
        native("getDouble", |thread, args| get(thread, args, Kind::Double)),
        native("setBoolean", |thread, args| set(thread, args, Kind::Boolean)),
        native("setByte", |thread, args| set(thread, args, Kind::Byte)),
        native("setChar", |thread, args| set(thread, args, Kind::Char)),
        native("setShort", |thread, args| set(thread, args, Kind::Short)),
        native("setInt", |thread, args| set(thread, args, Kind::Int)),
        native("setLong", |thread, args| set(thread, args, Kind::Long)),
        native("setFloat", |thread, args| set(thread, args, Kind::Float)),
        native("setDouble", |thread, args| set(thread, args, Kind::Double)),
    ],
)];

fn array_class(thread: &Thread, component: Ref, dimensions: usize) -> Result<Rc<Class>> {
    let component = mirror::class_of(thread, component)?;
    let own_dimensions = component.name.bytes().take_while(|&byte| byte == b'[').count();
    if component.kind == Kind::Void || dimensions == 0 || own_dimensions + dimensions > 255 {
        return Err(thread.new_exception("java/lang/IllegalArgumentException", None));
    }
    thread.tell(Event::PassiveUse(&component, NoInitReason::Array));
    (0..dimensions).try_fold(component, |class, _| arrays::array_of(thread, &class))
}

fn component(thread: &Thread, array: Ref) -> Result<Rc<Class>> {
    let class = thread.vm.class_of(thread.non_null(array)?);
    class.component.clone().ok_or_else(|| thread.illegal_argument("Argument is not an array"))
}

struct Element {
    component: Rc<Class>,
    object: Ref,
    offset: u64,
}

/// The element that the first two arguments name.
fn element(thread: &Thread, args: Arguments) -> Result<Element> {
    let array = args.object(0);
    let index = args.get::<u32>(1) as usize;
    let component = component(thread, array)?;
    if index >= thread.vm.heap.length(array) {
        return Err(thread.new_exception("java/lang/ArrayIndexOutOfBoundsException", None));
    }
    let (object, offset) = Vm::element_place(array, index, component.kind);
    Ok(Element { component, object, offset })
}

fn get(thread: &Thread, args: Arguments, kind: Kind) -> Result<Slot> {
    let Element { component, object, offset } = element(thread, args)?;
    let problem =
        if component.is_primitive() { "argument type mismatch" } else { "Argument is not an array of primitive type" };
    widen(component.kind, kind, thread.vm.read(object, offset, component.kind))
        .ok_or_else(|| thread.illegal_argument(problem))
}

fn set(thread: &Thread, args: Arguments, kind: Kind) -> Result<Slot> {
    let Element { component, object, offset } = element(thread, args)?;
    let value =
        widen(kind, component.kind, args.get(2)).ok_or_else(|| thread.illegal_argument("argument type mismatch"))?;
    ok(thread.vm.write(object, offset, component.kind, value))
}
