//! The templates for tests, which guards and branches share.

use super::Emitter;
use super::assembler::{Assembler, Bank, Hard, Label, Operand, Place, SPARE, TEMP, When};
use crate::compile::ir::Integer::{Add, And, Multiply, UnsignedShiftRight};
use crate::compile::ir::Size::{Narrow, Wide};
use crate::compile::ir::{Test, Width};
use crate::compile::run::Assist;
use crate::heap::{ClassId, ELEMENTS, LENGTH};
use crate::runtime::{CacheKey, InlineCache, OBJECT_ARRAY};

/// The registers or constants of a test.
#[derive(Clone, Copy)]
pub enum Tested {
    Compared((Operand, Operand)),
    One(Hard),
    Two(Hard, Hard),
    /// With two more to work in.
    Strings([Hard; 4]),
}

/// Where an object has the id of its class. Null reads as having none.
pub fn class_of(object: Hard) -> Place {
    Place::inside(object, 0)
}

impl Emitter<'_> {
    /// This comes first, since it may change what is in the registers.
    pub fn read_tested(&mut self, test: Test) -> Tested {
        match test {
            Test::Compare(condition, size) => Tested::Compared(self.read_compared(condition, size)),
            Test::SameNumber(_) => Tested::Two(self.read_in(Bank::Float, 0), self.read_in(Bank::Float, 1)),
            Test::InBounds => match self.graph.integer(self.input(0), Narrow).filter(|&index| index >= 0) {
                Some(index) => Tested::Compared((index.into(), self.read(1).into())),
                None => Tested::Two(self.read(0), self.read(1)),
            },
            Test::HasClass(_) | Test::IsInstance(_) | Test::Fits(_) => Tested::One(self.read(0)),
            Test::CanStore => Tested::Two(self.read(0), self.read(1)),
            Test::SameText => Tested::Strings([
                self.read(0),
                self.read(1),
                self.borrow_in(Bank::General),
                self.borrow_in(Bank::General),
            ]),
        }
    }

    /// Jumps if the test has this outcome.
    pub fn jump_if(&mut self, test: Test, tested: Tested, outcome: bool, target: Label) {
        let onwards = self.asm.label();
        let [holds, fails] = if outcome { [target, onwards] } else { [onwards, target] };
        // Each template may jump to those two, and ends in a comparison.
        let when_it_holds = match (test, tested) {
            (Test::Compare(condition, size), Tested::Compared(compared)) => self.compare(condition, size, compared),
            (Test::SameNumber(size), Tested::Two(left, right)) => {
                self.asm.compare_floats(size, left, right);
                self.asm.jump_if(When::Unordered, fails);
                When::Equal
            }
            (Test::InBounds, Tested::Compared((Operand::Constant(index), Operand::Hard(array)))) => {
                self.asm.compare_stored(Narrow, Place::inside(array, LENGTH), index as i32);
                When::Greater
            }
            // Without sign, a negative index is too large.
            (Test::InBounds, Tested::Two(index, array)) => {
                self.asm.compare_with(Narrow, index, Place::inside(array, LENGTH));
                When::Below
            }
            (Test::HasClass(class), Tested::One(object)) => self.compare_class(object, class),
            (Test::IsInstance(class), Tested::One(object)) => self.is_instance(object, class, holds, false),
            (Test::Fits(class), Tested::One(object)) => self.is_instance(object, class, holds, true),
            (Test::CanStore, Tested::Two(array, value)) => self.can_store(array, value, holds),
            (Test::SameText, Tested::Strings(registers)) => self.same_text(registers, holds, fails),
            _ => unreachable!("`read_tested` has read what the test needs"),
        };
        self.asm.jump_if(if outcome { when_it_holds } else { when_it_holds.negated() }, target);
        self.asm.bind(onwards);
    }

    fn compare_class(&mut self, object: Hard, class: ClassId) -> When {
        self.asm.compare_stored(Narrow, class_of(object), class.0 as i32);
        When::Equal
    }

    /// The cache's entry that is `TEMP` entries on from `first`. It starts with its key.
    fn entry_from(&mut self, first: usize) -> Place {
        self.asm.integer(Add, Narrow, TEMP, TEMP, TEMP);
        self.asm.constant(SPARE, first as i64);
        Place { base: SPARE, index: Some((TEMP, 3)), offset: 0 }
    }

    /// Finds the inline cache's value for `cache_key` and the class of `object`.
    pub fn ask(&mut self, cache_key: CacheKey, object: Hard, miss: Label) -> Place {
        self.asm.load(Width::U32, TEMP, class_of(object));
        let entry = self.entry_from(self.vm.inline_cache.row(cache_key));
        match i32::try_from(cache_key.number()) {
            Ok(number) => self.asm.compare_stored(Wide, entry, number),
            Err(_) => self.asm.jump(miss),
        }
        self.asm.jump_if(When::NotEqual, miss);
        Place { offset: InlineCache::VALUE, ..entry }
    }

    /// The cache has 1 for an instance, 0 for another object, and 2 for null.
    fn is_instance(&mut self, object: Hard, id: ClassId, holds: Label, takes_null: bool) -> When {
        let class = self.vm.classes.get(id);
        if !class.element().access.is_abstract() || class.has_no_subtypes() {
            self.compare_class(object, id);
            self.asm.jump_if(When::Equal, holds);
        }
        if takes_null && class.has_no_subtypes() {
            self.asm.compare(Narrow, object, 0);
            return When::Equal;
        }
        let answered = self.asm.label();
        let miss = self.assist(Assist::IsInstance(id), &[object], answered);
        let answer = self.ask(class.cache_key, object, miss);
        self.asm.load(Width::U32, TEMP, answer);
        self.asm.bind(answered);
        self.asm.compare(Narrow, TEMP, if takes_null { 0 } else { 1 });
        if takes_null { When::NotEqual } else { When::Equal }
    }

    fn can_store(&mut self, array: Hard, value: Hard, holds: Label) -> When {
        self.asm.load(Width::U32, TEMP, class_of(array));
        self.asm.compare(Narrow, TEMP, i64::from(OBJECT_ARRAY.0));
        self.asm.jump_if(When::Equal, holds);
        self.asm.compare(Narrow, value, 0);
        self.asm.jump_if(When::Equal, holds);
        // As `CacheKey::of_array` and `InlineCache::get` do. Only a yes is ever entered.
        self.asm.integer(Multiply, Narrow, TEMP, TEMP, i64::from(CacheKey::STRIDE));
        self.asm.integer(And, Narrow, TEMP, TEMP, i64::from(CacheKey::SPREAD - 1));
        self.asm.load(Width::U32, SPARE, class_of(value));
        self.asm.integer(Add, Narrow, TEMP, TEMP, SPARE);
        let entry = self.entry_from(self.vm.inline_cache.start());
        self.asm.load(Width::U64, TEMP, entry);
        self.asm.load(Width::U32, SPARE, class_of(array));
        self.asm.compare(Wide, TEMP, SPARE);
        self.asm.jump_if(When::Equal, holds);
        let answered = self.asm.label();
        let miss = self.assist(Assist::CanStore, &[array, value], answered);
        self.asm.jump(miss);
        self.asm.bind(answered);
        self.asm.compare(Narrow, TEMP, 0);
        When::NotEqual
    }

    /// Compares a cell at a time, from the one with the length on. What follows an array's last element is zero.
    fn same_text(&mut self, [this, other, left, right]: [Hard; 4], holds: Label, fails: Label) -> When {
        let known = self.vm.known();
        self.asm.compare(Narrow, this, other);
        self.asm.jump_if(When::Equal, holds);
        self.compare_class(other, known.string.id);
        self.asm.jump_if(When::NotEqual, fails);
        self.asm.load(Width::U32, left, Place::inside(this, known.string_value));
        self.asm.load(Width::U32, right, Place::inside(other, known.string_value));
        // `TEMP` = the number of the left array's last cell, less one.
        self.asm.load(Width::U32, TEMP, Place::inside(left, LENGTH));
        self.asm.integer(Add, Narrow, TEMP, TEMP, i64::from(ELEMENTS - LENGTH) - 1);
        self.asm.integer(UnsignedShiftRight, Narrow, TEMP, TEMP, 3);
        self.asm.integer(Add, Narrow, TEMP, TEMP, left);
        let again = self.asm.label();
        self.asm.bind(again);
        self.asm.load(Width::U64, SPARE, Place::inside(left, LENGTH));
        self.asm.compare_with(Wide, SPARE, Place::inside(right, LENGTH));
        self.asm.jump_if(When::NotEqual, fails);
        self.asm.compare(Narrow, left, TEMP);
        self.asm.address(left, Place::at(left, 1));
        self.asm.address(right, Place::at(right, 1));
        self.asm.jump_if(When::Below, again);
        self.asm.load(Width::I8, TEMP, Place::inside(this, known.string_coder));
        self.asm.load(Width::I8, SPARE, Place::inside(other, known.string_coder));
        self.asm.compare(Narrow, TEMP, SPARE);
        When::Equal
    }
}
