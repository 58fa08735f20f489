//! Intrinsics for what any object has, for classes, and for boxes.

use std::rc::Rc;

use super::{Builder, Outcome};
use crate::classfile::Kind;
use crate::compile::ir::Size::Narrow;
use crate::compile::ir::{Access, Boxing, Integer, Location, Operation, Reason, Test, Value};
use crate::compile::passes::facts::known_length;
use crate::heap::{LOCK_WORD, Ref};
use crate::natives::object::is_cloneable;
use crate::natives::reflection::as_caller;
use crate::optimize::leaves::classes::can_allocate_at_once;
use crate::runtime::method_area::layout::INJECTED;
use crate::runtime::{Class, Field, Method, size_of_kind};

impl Builder<'_> {
    fn word_at(&mut self, object: Value, offset: u32) -> Value {
        let offset = self.graph.constant(offset);
        self.add(Operation::Load(Access::new(Location::Anywhere, Kind::Int)), &[object, offset])
    }

    fn constant_class(&self, mirror: Value) -> Option<Rc<Class>> {
        self.vm.try_mirrored(self.graph.constant_object(mirror)?)
    }

    /// `runtime/threads/monitor.rs` shows the lock word. Null reads as an object that has no hash yet.
    pub(super) fn identity_hash(&mut self, object: Value, mut call: impl FnMut(&mut Self)) -> Option<Value> {
        let word = self.word_at(object, LOCK_WORD);
        let tag = self.with_constant(Integer::And, Narrow, word, 0b11);
        let has_hash = self.mostly(Test::EQUAL, &[tag, Value::ZERO], true, &mut call)
            && self.mostly(Test::EQUAL, &[word, Value::ZERO], false, &mut call);
        has_hash.then(|| self.with_constant(Integer::UnsignedShiftRight, Narrow, word, 2))
    }

    pub(super) fn answer_now(&self, method: &Method, arguments: &[Value]) -> Option<bool> {
        let class = self.constant_class(arguments[0])?;
        Some(match method.name() {
            "isArray" => class.is_array(),
            "isPrimitive" => class.is_primitive(),
            "isInterface" => class.is_interface(),
            "isHidden" => class.is_hidden,
            _ => self.constant_class(arguments[1])?.is_subtype_of(&class),
        })
    }

    /// This is how a method handle for a constructor makes its object.
    pub(super) fn instance_of_constant(&mut self, mirror: Value) -> Option<Value> {
        let class = self.constant_class(mirror).filter(|class| can_allocate_at_once(self.vm, class))?;
        Some(self.new_instance(&class))
    }

    fn new_instance(&mut self, class: &Class) -> Value {
        let id = self.graph.class(class);
        self.add(Operation::New { class: id, bytes: class.instance_bytes }, &[])
    }

    /// A small object of a known class is copied piece by piece, so that escape analysis can see through the copy.
    pub(super) fn cloned(&mut self, original: Value) -> Option<Value> {
        const MOST_PIECES: u32 = 12;
        let class = self.facts.exact_class(&self.graph, original)?;
        if let Some(component) = &class.component {
            let length = known_length(self.vm, &self.graph, original).filter(|&length| length <= MOST_PIECES)?;
            return Some(self.copy_of_array(&class, component.kind, original, length));
        }
        let fields: Vec<Field> = class.instance_fields().collect();
        // The library's classes may have fields that only the VM sees.
        let is_plain = is_cloneable(&class) && !class.has_finalizer() && !class.is_library();
        if !is_plain || fields.len() > MOST_PIECES as usize {
            return None;
        }
        let copy = self.new_instance(&class);
        for field in &fields {
            let value = self.get_field(field, original);
            self.put_field(field, copy, value);
        }
        Some(copy)
    }

    fn copy_of_array(&mut self, class: &Class, kind: Kind, original: Value, length: u32) -> Value {
        let id = self.graph.class(class);
        let count = self.graph.constant(length);
        let copy = self.new_array(id, size_of_kind(kind).ilog2() as u8, count);
        let access = Access::new(Location::Element, kind);
        for index in 0..length {
            let index = self.graph.constant(index);
            let element = self.add(Operation::Load(access), &[original, index]);
            self.add(Operation::Store(access), &[copy, index, element]);
        }
        copy
    }

    pub(super) fn array_of_constant(&mut self, component: Value, length: Value) -> Option<Value> {
        // Else the native must run, to tell the views that making an array does not initialize the class.
        let component = self.constant_class(component).filter(|it| it.is_initialized())?;
        let class = self.graph.class(component.lazy.array.borrow().as_ref()?);
        self.guard(Test::LESS, &[length, Value::ZERO], false, Reason::Check);
        Some(self.new_array(class, size_of_kind(component.kind).ilog2() as u8, length))
    }

    /// Of a class that is not constant, most instances are of that very class.
    pub(super) fn is_instance(&mut self, target: Value, arguments: &[Value], outcomes: &mut Vec<Outcome>) {
        let &[mirror, object] = arguments else { unreachable!("it takes two") };
        if let Some(class) = self.constant_class(mirror) {
            let class = self.graph.class(&class);
            return self.truth_of(Test::IsInstance(class), &[object], outcomes);
        }
        // An object starts with the id of its class, and null reads as having none.
        let ids = [self.word_at(mirror, INJECTED), self.word_at(object, 0)];
        self.true_if_equal(ids, target, arguments, outcomes);
    }

    /// `type.isAssignableFrom(object.getClass())` is `type.isInstance(object)`.
    pub(super) fn is_assignable(&mut self, target: Value, arguments: &[Value], outcomes: &mut Vec<Outcome>) {
        let &[mirror, other] = arguments else { unreachable!("it takes two") };
        let Some(class) = self.constant_class(mirror).filter(|_| self.graph[other].operation == Operation::Mirror)
        else {
            return self.true_if_equal([mirror, other], target, arguments, outcomes);
        };
        let class = self.graph.class(&class);
        self.truth_of(Test::IsInstance(class), &[self.graph[other].inputs[0]], outcomes);
    }

    /// Else it calls `target`.
    fn true_if_equal(&mut self, pair: [Value; 2], target: Value, arguments: &[Value], outcomes: &mut Vec<Outcome>) {
        if self.mostly(Test::EQUAL, &pair, true, |builder| builder.call(target, arguments, outcomes)) {
            let truth = self.graph.constant(true);
            outcomes.push(self.outcome(truth));
        }
    }

    /// It is known if the method that asks has been inlined into its caller.
    pub(super) fn caller_class(&mut self) -> Option<Value> {
        let callers = self.position().with_callers(&self.graph.levels).skip(1);
        let class = callers.filter_map(|(level, _)| as_caller(&level.code.method)).next()?;
        let mirror = class.prepared_mirror().non_null()?;
        self.graph.depend_on(mirror);
        Some(self.graph.object(mirror))
    }

    /// Inlined, `valueOf` would end in a phi of a cached box and a new one, which no pass can see through.
    pub(super) fn boxed(&mut self, class: &Rc<Class>, value: Value) -> Option<Value> {
        let field = class.field_named("value").filter(|_| !self.vm.is_observed())?;
        let cache = self.cache_of_boxes(class)?;
        let boxing = Boxing { class: class.id, offset: field.offset() as u8, kind: field.kind(), cache };
        Some(self.add(Operation::Box(boxing), &[value]))
    }

    /// The embedded library has it in the class itself, and a JDK in a nested one: `Integer$IntegerCache`.
    fn cache_of_boxes(&self, class: &Rc<Class>) -> Option<Ref> {
        let nested = format!("{}${}Cache", class.name, class.name.rsplit('/').next()?);
        let (owner, name) = match self.vm.boot_loader.find_loaded(&nested) {
            Some(nested) => (nested, "cache"),
            None => (class.clone(), "CACHE"),
        };
        let is_ready = owner.is_initialized() && owner.field_named(name).is_some();
        is_ready.then(|| self.vm.unrooted_static(&owner, name))
    }
}
