//! Intrinsics for a few characters of a `String` or a `StringBuilder`.

use std::rc::Rc;

use super::{Builder, Outcome};
use crate::classfile::Kind;
use crate::compile::ir::Size::{Narrow, Wide};
use crate::compile::ir::{Access, Condition, Integer, Location, Operation, Test, Unary, Value};
use crate::heap::ELEMENTS;
use crate::natives::string::latin1;
use crate::runtime::Class;

pub const LOWEST_BIT: Operation = Operation::Unary(Unary::TrailingZeros, Wide);
const BUILDER_FIELDS: [&str; 3] = ["value", "coder", "count"];

impl Builder<'_> {
    pub(super) fn string_field(&mut self, name: &str, string: Value) -> Value {
        self.get_named(&self.vm.known().string, name, string)
    }

    /// The `coder` is 0 for one byte to a character, and 1 for two.
    pub(super) fn char_at(&mut self, target: Value, arguments: &[Value], outcomes: &mut Vec<Outcome>) -> bool {
        let &[string, index] = arguments else { unreachable!("it takes two") };
        let bytes = self.string_field("value", string);
        let coder = self.string_field("coder", string);
        let is_latin1 = self.usually(Test::EQUAL, &[coder, Value::ZERO], true, |builder| {
            let unit = builder.utf16_unit(&[bytes, index], |builder| builder.call(target, arguments, outcomes));
            outcomes.extend(unit.map(|unit| builder.outcome(unit)));
        });
        if is_latin1 && self.usually(Test::InBounds, &[index, bytes], true, |it| it.call(target, arguments, outcomes)) {
            let unit = self.latin1_unit(bytes, index);
            outcomes.push(self.outcome(unit));
        }
        true
    }

    /// Loads two bytes of an array as a `char`, or stores the third argument there.
    pub(super) fn utf16_unit(&mut self, arguments: &[Value], otherwise: impl FnOnce(&mut Self)) -> Option<Value> {
        let bytes = self.length(arguments[0]);
        let units = self.with_constant(Integer::UnsignedShiftRight, Narrow, bytes, 1);
        if !self.usually(Test::Compare(Condition::Below, Narrow), &[arguments[1], units], true, otherwise) {
            return None;
        }
        let index = self.add(Operation::Extend(Kind::Int.into()), &arguments[1..2]);
        let doubled = self.with_constant(Integer::ShiftLeft, Wide, index, 1);
        let offset = self.with_constant(Integer::Add, Wide, doubled, ELEMENTS);
        let access = Access::new(Location::Anywhere, Kind::Char);
        Some(match arguments.get(2) {
            Some(&unit) => self.add(Operation::Store(access), &[arguments[0], offset, unit]),
            None => self.add(Operation::Load(access), &[arguments[0], offset]),
        })
    }

    fn latin1_unit(&mut self, bytes: Value, index: Value) -> Value {
        let byte = self.add(Operation::Load(Access::new(Location::Element, Kind::Byte)), &[bytes, index]);
        self.with_constant(Integer::And, Narrow, byte, 0xFF)
    }

    /// `index` if `objection` is 0. If that is positive, a negative number. So one test of bounds asks about both.
    fn index_unless(&mut self, objection: Value, index: Value) -> Value {
        let negated = self.add(Operation::Integer(Integer::Subtract, Narrow), &[Value::ZERO, objection]);
        self.add(Operation::Integer(Integer::Or, Narrow), &[index, negated])
    }

    /// For Latin-1 text.
    pub(super) fn builder_char_at(
        &mut self,
        class: &Rc<Class>,
        arguments: &[Value],
        mut call: impl FnMut(&mut Self),
    ) -> Option<Value> {
        let [bytes, coder, count] = BUILDER_FIELDS.map(|name| self.get_named(class, name, arguments[0]));
        let index = self.index_unless(coder, arguments[1]);
        let is_inside = self.usually(Test::Compare(Condition::Below, Narrow), &[index, count], true, &mut call)
            && self.usually(Test::InBounds, &[index, bytes], true, &mut call);
        is_inside.then(|| self.latin1_unit(bytes, index))
    }

    /// While the text stays Latin-1 and there is room.
    pub(super) fn append_char(
        &mut self,
        class: &Rc<Class>,
        arguments: &[Value],
        call: impl FnOnce(&mut Self),
    ) -> Option<Value> {
        let &[builder, unit] = arguments else { unreachable!("it takes two") };
        let [bytes, coder, count] = BUILDER_FIELDS.map(|name| self.get_named(class, name, builder));
        let high_byte = self.with_constant(Integer::UnsignedShiftRight, Narrow, unit, 8);
        let needs_two_bytes = self.add(Operation::Integer(Integer::Or, Narrow), &[high_byte, coder]);
        let index = self.index_unless(needs_two_bytes, count);
        if !self.mostly(Test::InBounds, &[index, bytes], true, call) {
            return None;
        }
        self.add(Operation::Store(Access::new(Location::Element, Kind::Byte)), &[bytes, index, unit]);
        let longer = self.with_constant(Integer::Add, Narrow, count, 1);
        self.put_field(&class.field_named("count").expect("it has just been read"), builder, longer);
        Some(builder)
    }

    /// Latin-1 text of one to eight characters is moved as one word. What follows an array's last element is zero.
    pub(super) fn append_string(
        &mut self,
        class: &Rc<Class>,
        arguments: &[Value],
        mut call: impl FnMut(&mut Self),
    ) -> Option<Value> {
        let &[builder, string] = arguments else { unreachable!("it takes two") };
        if !self.usually(Test::EQUAL, &[string, Value::ZERO], false, &mut call) {
            return None;
        }
        let [bytes, coder, count] = BUILDER_FIELDS.map(|name| self.get_named(class, name, builder));
        let [text, text_coder] = ["value", "coder"].map(|name| self.string_field(name, string));
        let length = self.length(text);
        let last = self.with_constant(Integer::Add, Narrow, length, -1);
        let more_words = self.with_constant(Integer::UnsignedShiftRight, Narrow, last, 3);
        let coders = self.add(Operation::Integer(Integer::Or, Narrow), &[coder, text_coder]);
        let objection = self.add(Operation::Integer(Integer::Or, Narrow), &[coders, more_words]);
        let end_of_word = self.with_constant(Integer::Add, Narrow, count, 7);
        // Threads that race for a builder can leave its count negative.
        let sign = self.with_constant(Integer::And, Narrow, count, i32::MIN);
        let signed_end = self.add(Operation::Integer(Integer::Or, Narrow), &[end_of_word, sign]);
        let index = self.index_unless(objection, signed_end);
        if !self.mostly(Test::InBounds, &[index, bytes], true, call) {
            return None;
        }
        let word = self.first_word(text);
        let start = self.add(Operation::Extend(Kind::Int.into()), &[count]);
        let offset = self.with_constant(Integer::Add, Wide, start, ELEMENTS);
        self.add(Operation::Store(Access::new(Location::Anywhere, Kind::Long)), &[bytes, offset, word]);
        let longer = self.add(Operation::Integer(Integer::Add, Narrow), &[count, length]);
        self.put_field(&class.field_named("count").expect("it has just been read"), builder, longer);
        Some(builder)
    }

    /// For Latin-1 texts that differ in one of their first eight characters.
    pub(super) fn compare_text(&mut self, strings: &[Value], mut call: impl FnMut(&mut Self)) -> Option<Value> {
        const BELOW: Test = Test::Compare(Condition::Below, Narrow);
        if !self.usually(Test::EQUAL, &[strings[1], Value::ZERO], false, &mut call) {
            return None;
        }
        let [texts, coders] = ["value", "coder"].map(|name| [0, 1].map(|it| self.string_field(name, strings[it])));
        let lengths = texts.map(|text| self.length(text));
        let shorter = self.if_less(Narrow, lengths, lengths);
        let is_wide = self.add(Operation::Integer(Integer::Or, Narrow), &coders);
        let first = self.index_unless(is_wide, Value::ZERO);
        if !self.mostly(BELOW, &[first, shorter], true, &mut call) {
            return None;
        }
        let words = texts.map(|text| self.first_word(text));
        let differences = self.add(Operation::Integer(Integer::Xor, Wide), &words);
        let lowest_bit = self.add(LOWEST_BIT, &[differences]);
        // With equal words, the place is 8.
        let place = self.with_constant(Integer::UnsignedShiftRight, Narrow, lowest_bit, 3);
        let are_equal = self.with_constant(Integer::And, Narrow, place, 8);
        let index = self.index_unless(are_equal, place);
        if !self.mostly(BELOW, &[index, shorter], true, &mut call) {
            return None;
        }
        let first_bit = self.with_constant(Integer::And, Narrow, lowest_bit, !7);
        let units = words.map(|word| {
            let shifted = self.add(Operation::Integer(Integer::UnsignedShiftRight, Wide), &[word, first_bit]);
            self.with_constant(Integer::And, Narrow, shifted, 0xFF)
        });
        Some(self.add(Operation::Integer(Integer::Subtract, Narrow), &units))
    }

    /// The first eight bytes of an array that is not empty.
    fn first_word(&mut self, bytes: Value) -> Value {
        let offset = self.graph.constant(ELEMENTS);
        self.add(Operation::Load(Access::new(Location::Anywhere, Kind::Long)), &[bytes, offset])
    }

    /// Says whether it has been replaced, which takes a constant prefix of one to eight Latin-1 characters.
    pub(super) fn starts_with(&mut self, target: Value, arguments: &[Value], outcomes: &mut Vec<Outcome>) -> bool {
        let vm = self.vm;
        let prefix = self.graph.constant_object(arguments[1]).filter(|&it| vm.is_a(it, "java/lang/String"));
        let Some(prefix) = prefix.and_then(|it| latin1(vm, it)).filter(|it| (1..=8).contains(&it.len())) else {
            return false;
        };
        let [bytes, coder] = ["value", "coder"].map(|name| self.string_field(name, arguments[0]));
        let last = self.graph.constant(prefix.len() as u32 - 1);
        let is_comparable = self
            .usually(Test::EQUAL, &[coder, Value::ZERO], true, |it| it.call(target, arguments, outcomes))
            && self.mostly(Test::InBounds, &[last, bytes], true, |it| outcomes.push(it.outcome(Value::ZERO)));
        if is_comparable {
            let word = self.first_word(bytes);
            let start = self.with_constant(Integer::And, Wide, word, u64::MAX >> (64 - 8 * prefix.len()));
            let wanted = prefix.iter().rfold(0, |word, byte| word << 8 | u64::from(byte.get()));
            let wanted = self.graph.constant(wanted);
            self.truth_of(Test::Compare(Condition::Equal, Wide), &[start, wanted], outcomes);
        }
        true
    }
}
