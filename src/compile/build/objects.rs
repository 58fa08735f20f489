//! Fields, arrays, casts and monitors. Each check that the loop makes on the way becomes a guard of its own.

use super::control::RARELY;
use super::{Builder, Outcome};
use crate::classfile::{Instruction, Kind, instructions};
use crate::compile::ir::{Access, Integer, Location, Mutability, Operation, Reason, Size, Test, Value};
use crate::heap::{ClassId, Ref};
use crate::runtime::{Class, Field, Resolved, Seen, primitive_array_id};

/// The library's packages whose final fields nothing overwrites, but with a value that is as good.
const TRUSTED_PACKAGES: [&str; 6] = [
    "java/lang",
    "java/lang/invoke",
    "java/lang/reflect",
    "sun/invoke",
    "jdk/internal/reflect",
    "java/util/concurrent/atomic",
];

fn mutability(field: &Field) -> Mutability {
    let class = &field.class;
    // The collector clears a referent, as another thread might.
    if field.access().is_volatile() || (class.is_library() && field.name() == "referent") {
        return Mutability::Volatile;
    }
    if field.access().is_final()
        && (class.is_hidden || (class.is_library() && TRUSTED_PACKAGES.contains(&class.package())))
    {
        return match class.package() {
            _ if &*class.name == CALL_SITE => Mutability::Volatile,
            // Their objects become constants only once they are complete.
            "java/lang/invoke" | "java/lang/reflect" | "jdk/internal/reflect" => Mutability::Final,
            _ => Mutability::Stable,
        };
    }
    if is_marked_stable(field) { Mutability::Stable } else { Mutability::Mutable }
}

/// Its `target` is final only in name.
const CALL_SITE: &str = "java/lang/invoke/CallSite";

fn is_marked_stable(field: &Field) -> bool {
    field.class.is_library() && field.class.file().has_marker(field.info().attributes, "Stable")
}

/// Only a field that is declared as an array promises that. One of type `Object` may hold any array of the program's.
fn has_stable_elements(field: &Field) -> bool {
    field.descriptor().starts_with('[') && is_marked_stable(field)
}

fn access_to(field: &Field) -> Access {
    let location = Location::Field { owner: field.class.id, offset: field.offset() };
    Access { mutability: mutability(field), ..Access::new(location, field.kind()) }
}

/// A static field has a whole cell.
fn access_to_static(field: &Field) -> Access {
    let mutability = if field.access().is_volatile() { Mutability::Volatile } else { Mutability::Mutable };
    let cell = Access::new(Location::Static(field.cell()), Kind::Long);
    Access { is_reference: field.kind() == Kind::Reference, mutability, ..cell }
}

/// Before Java 9, any method of a class could write its final fields. Hardly any does.
fn rewrites_finals(class: &Class) -> bool {
    *class.lazy.rewrites_finals.get_or_init(|| {
        let file = class.file();
        let is_final = |name| file.fields.iter().any(|it| it.access.is_final() && file.pool.utf8(it.name) == name);
        let writes_final =
            |(_, it)| matches!(it, Instruction::PutStatic(index) if is_final(file.pool.member(index).name));
        let others = file.methods.iter().filter(|method| file.pool.utf8(method.name) != "<clinit>");
        others.filter_map(|method| file.code(method)).any(|code| instructions(file.bytecode(&code)).any(writes_final))
    })
}

impl Builder<'_> {
    /// The bytecode that the current instruction comes from.
    pub fn bytecode(&self) -> Instruction {
        let code = &self.frame.code;
        code.method.instruction_at(code.origins[self.frame.index].pc).expect("an origin is the start of an instruction")
    }

    /// What the current bytecode's entry in the constant pool has been resolved to.
    pub fn named(&self) -> Option<Resolved> {
        self.frame.code.method.class().lazy.resolved.borrow().get(self.bytecode().pool_index()?).cloned()
    }

    pub fn named_field(&self) -> Field {
        let Some(Resolved::Field(field)) = self.named() else { unreachable!("the instruction has been resolved") };
        field
    }

    pub fn get_field(&mut self, field: &Field, object: Value) -> Value {
        self.non_null(object);
        let value = self.add(Operation::Load(access_to(field)), &[object]);
        if let Some(array) = self.graph.constant_object(value).filter(|_| has_stable_elements(field)) {
            self.facts.stable_arrays.insert(array);
        }
        let is_target = &*field.class.name == CALL_SITE && field.kind() == Kind::Reference;
        let known = self.graph.constant_object(object).filter(|_| is_target && !self.has_failed());
        // In code that never runs, the object may have any class.
        match known.filter(|&it| self.vm.is_a(it, CALL_SITE)) {
            Some(site) => self.expect_object(value, self.vm.heap.get(site, field.offset())),
            None => value,
        }
    }

    /// Bets that a value is the object that it was just now.
    fn expect_object(&mut self, value: Value, object: Ref) -> Value {
        self.graph.depend_on(object);
        let constant = self.graph.object(object);
        self.guard(Test::EQUAL, &[value, constant], true, Reason::Rare);
        constant
    }

    pub fn put_field(&mut self, field: &Field, object: Value, value: Value) -> Value {
        self.non_null(object);
        self.add(Operation::Store(access_to(field)), &[object, value])
    }

    pub fn get_static(&mut self, field: &Field) -> Value {
        let class = &field.class;
        let is_settled = class.is_initialized() && field.access().is_final() && &*class.name != "java/lang/System";
        if !is_settled || (class.file().major_version < 53 && rewrites_finals(class)) {
            return self.add(Operation::Load(access_to_static(field)), &[]);
        }
        let value = self.vm.read(class.prepared_mirror(), field.offset(), field.kind());
        if field.kind() != Kind::Reference {
            return self.graph.constant(value);
        }
        self.graph.depend_on(value.get());
        self.graph.object(value.get())
    }

    pub fn put_static(&mut self, field: &Field, value: Value) -> Value {
        self.add(Operation::Store(access_to_static(field)), &[value])
    }

    fn element(&self) -> Access {
        let (Instruction::ArrayLoad(kind) | Instruction::ArrayStore(kind)) = self.bytecode() else {
            unreachable!("only these use an element")
        };
        Access::new(Location::Element, kind)
    }

    pub fn length(&mut self, array: Value) -> Value {
        self.non_null(array);
        self.add(Operation::Length, &[array])
    }

    pub fn load_element(&mut self, array: Value, index: Value) -> Value {
        self.check(Test::InBounds, &[index, array]);
        self.add(Operation::Load(self.element()), &[array, index])
    }

    pub fn store_element(&mut self, array: Value, index: Value, value: Value) -> Value {
        let access = self.element();
        self.check(Test::InBounds, &[index, array]);
        if access.is_reference && value != Value::ZERO {
            self.expect_class_seen(array);
            self.check(Test::CanStore, &[array, value]);
        }
        self.add(Operation::Store(access), &[array, index, value])
    }

    /// A `boolean[]` takes only the lowest bit (JVMS 6.5, `bastore`).
    pub fn store_byte(&mut self, array: Value, index: Value, value: Value) -> Option<Value> {
        let is_boolean = Test::HasClass(primitive_array_id(Kind::Boolean));
        if self.frame.code.method.class().has_javac_habits() || matches!(self.graph.bits(value), Some(0 | 1)) {
            return Some(self.store_element(array, index, value));
        } else if !self.has_failed() {
            self.guard(is_boolean, &[array], false, Reason::Rare);
            return Some(self.store_element(array, index, value));
        }
        let mut outcomes = Vec::new();
        for (side, mask) in self.fork(is_boolean, &[array], 0.5).into_iter().zip([1, -1]) {
            let Some(side) = side else { continue };
            self.open(side);
            let mask = self.graph.constant(mask);
            let masked = self.add(Operation::Integer(Integer::And, Size::Narrow), &[value, mask]);
            let store = self.store_element(array, index, masked);
            outcomes.push(self.outcome(store));
        }
        self.go_on_with(&outcomes)
    }

    pub fn new_array(&mut self, class: ClassId, shift: u8, length: Value) -> Value {
        self.add(Operation::NewArray { class, shift }, &[length])
    }

    /// If the current instruction has met one class only, bets that `object` has that.
    fn expect_class_seen(&mut self, object: Value) {
        if let Seen::Only(id) = self.observed().seen()
            && let Some(class) = self.vm.classes.try_get(id)
            && self.trusts_profile()
            && self.facts.exact_class(&self.graph, object).is_none()
            && self.decide(Test::HasClass(id), &[object]).is_none()
        {
            let class = self.graph.class(&class);
            self.guard(Test::HasClass(class), &[object], true, Reason::Unseen);
        }
    }

    pub fn check_cast(&mut self, object: Value, class: &Class) -> Value {
        if self.decide(Test::Fits(class.id), &[object]) != Some(true) {
            self.expect_class_seen(object);
            self.check(Test::Fits(class.id), &[object]);
        }
        object
    }

    pub fn instance_of(&mut self, object: Value, class: &Class, outcomes: &mut Vec<Outcome>) {
        if self.decide(Test::IsInstance(class.id), &[object]).is_none() {
            self.expect_class_seen(object);
        }
        self.truth_of(Test::IsInstance(class.id), &[object], outcomes);
    }

    /// A test as a `boolean`. It is made of two paths, so that a branch on it can take them straight on.
    pub fn truth_of(&mut self, test: Test, inputs: &[Value], outcomes: &mut Vec<Outcome>) {
        // Mostly that branch comes next, and its profile is this test's too.
        let next = &self.frame.code.instructions[self.frame.index + 1];
        let likelihood =
            match self.comparison(next.op.get()).filter(|it| it.test == Test::EQUAL && it.inputs[1] == Value::ZERO) {
                Some(comparison) => {
                    let observed = &self.frame.code.instructions[self.frame.index + 1].observed;
                    let [zeros, ones] =
                        [true, false].map(|it| f32::from(observed.branch_count(it == comparison.jumps_if)));
                    (ones + RARELY) / (ones + zeros + 2.0 * RARELY)
                }
                None => 0.5,
            };
        for (side, truth) in self.fork(test, inputs, likelihood).into_iter().zip([1, 0]) {
            outcomes.extend(side.map(|block| Outcome { block, value: self.graph.constant(truth) }));
        }
    }

    pub fn monitor(&mut self, operation: Operation, object: Value) -> Value {
        self.non_null(object);
        self.add(operation, &[object])
    }
}
