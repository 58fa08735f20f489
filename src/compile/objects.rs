//! The templates for fields, arrays, strings, allocation, casts and monitors.

use super::Compiler;
use super::assembler::Condition::*;
use super::assembler::Integer::*;
use super::assembler::Size::{Narrow, Wide};
use super::assembler::{Assembler, HEAP, Hard, Label, Operand, Place, SPARE, TEMP, Width};
use crate::classfile::Kind;
use crate::heap::{CARD_SHIFT, CURSOR, ClassId, DIRTY, ELEMENTS, LENGTH, LIMIT, LOCK_WORD, SMALL_BYTES};
use crate::runtime::{CacheKey, Class, InlineCache, OBJECT_ARRAY, THIN_COUNT, THIN_ONE, primitive_array_id};
use crate::runtime::{Op, Reg};

/// How many instructions after a cast a guard may be, to count as a hint for it.
const GUARD_DISTANCE: usize = 6;

/// Where an object has the id of its class. Null reads as having none.
fn class_of(object: Hard) -> Place {
    Place::inside(object, 0)
}

impl Compiler<'_> {
    /// What a compiled method does about a null: it stops before the instruction, and the interpreter throws.
    pub fn non_null(&mut self, reg: Reg) -> Hard {
        let object = self.read(reg);
        if !self.facts[self.index].non_null.has(reg) {
            self.asm.compare(Narrow, object, 0);
            self.stop_if(Equal);
        }
        object
    }

    /// Floating point can only be moved whole.
    fn load_result(&mut self, width: Width, dst: Reg, place: Place) {
        let result = if width.shift() < 2 { self.write(dst) } else { self.write_any(dst) };
        self.asm.load(width, result, place);
    }

    fn read_to_store(&mut self, width: Width, src: Reg) -> Hard {
        if width.shift() < 2 { self.read(src) } else { self.read_any(src) }
    }

    pub fn get_field(&mut self, width: Width, dst: Reg, object: Reg, offset: u32) {
        let object = self.non_null(object);
        self.load_result(width, dst, Place::inside(object, offset));
    }

    pub fn put_field(&mut self, width: Width, object: Reg, src: Reg, offset: u32) {
        let object = self.non_null(object);
        let value = self.read_to_store(width, src);
        self.asm.store(width, Place::inside(object, offset), value);
    }

    pub fn put_reference(&mut self, object: Reg, src: Reg, offset: u32) {
        self.put_field(Width::U32, object, src, offset);
        let object = self.read(object);
        self.asm.integer(UnsignedShiftRight, Narrow, TEMP, object, i64::from(CARD_SHIFT - 3));
        self.dirty_card();
    }

    /// The write barrier, for a store to `place`.
    fn write_barrier(&mut self, place: Place) {
        self.asm.address(TEMP, place);
        self.asm.integer(Subtract, Wide, TEMP, TEMP, HEAP);
        self.asm.integer(UnsignedShiftRight, Wide, TEMP, TEMP, i64::from(CARD_SHIFT));
        self.dirty_card();
    }

    /// `TEMP` is the card's number.
    fn dirty_card(&mut self) {
        self.asm.integer(Add, Wide, TEMP, TEMP, HEAP);
        self.asm.constant(SPARE, DIRTY.into());
        self.asm.store(Width::I8, Place::at(TEMP, self.vm.heap.cards_offset()), SPARE);
    }

    fn anywhere(&mut self, object: Reg, offset: Reg) -> Place {
        let object = self.read(object);
        let offset = self.read(offset);
        self.asm.address(TEMP, Place::inside(object, 0));
        Place { base: TEMP, index: Some((offset, 0)), offset: 0 }
    }

    pub fn unsafe_get(&mut self, width: Width, dst: Reg, object: Reg, offset: Reg) {
        let place = self.anywhere(object, offset);
        self.load_result(width, dst, place);
    }

    pub fn unsafe_put(&mut self, kind: Kind, object: Reg, offset: Reg, src: Reg) {
        let value = self.read_to_store(kind.into(), src);
        let place = self.anywhere(object, offset);
        self.asm.store(kind.into(), place, value);
        if kind == Kind::Reference {
            self.write_barrier(place);
        }
    }

    fn static_field(&mut self, cell: u32) -> Place {
        if let Ok(offset) = i32::try_from(u64::from(cell) * 8) {
            return Place::at(HEAP, offset);
        }
        self.asm.constant(TEMP, cell.into());
        Place::inside(TEMP, 0)
    }

    pub fn get_static(&mut self, dst: Reg, cell: u32) {
        let place = self.static_field(cell);
        self.load_result(Width::U64, dst, place);
    }

    pub fn put_static(&mut self, src: Reg, cell: u32) {
        let value = self.read_any(src);
        let place = self.static_field(cell);
        self.asm.store(Width::U64, place, value);
    }

    /// An int as all 64 bits of a register.
    fn widened(&mut self, reg: Reg, hard: Hard) -> Hard {
        if self.facts[self.index].narrow.has(reg) {
            return hard;
        }
        self.asm.extend(Width::U32, SPARE, hard);
        SPARE
    }

    /// Without sign, a negative index is too large, and null has no elements: one comparison does for all.
    fn check_bounds(&mut self, array: Reg, index: Reg) {
        let length = match self.pinned_array() {
            Some((_, true)) => return,
            Some((address, false)) => Place::at(address, LENGTH as i32),
            None => Place::inside(self.read(array), LENGTH),
        };
        let index = self.read(index);
        self.asm.compare_with(index, length);
        self.stop_if(AboveOrEqual);
    }

    /// In the fast copy of a loop: the register with the address of the current instruction's array, and whether the
    /// index has been checked.
    fn pinned_array(&self) -> Option<(Hard, bool)> {
        let strip = self.strip.as_ref()?;
        strip.counted.accesses.get(&self.index).map(|access| (strip.arrays[access.array], access.is_checked_ahead))
    }

    fn element(&mut self, width: Width, array: Reg, index: Reg) -> Place {
        let hard = self.read(index);
        let base = self.pinned_array().map(|(address, _)| address).unwrap_or_else(|| {
            let array = self.read(array);
            self.asm.address(TEMP, Place::inside(array, 0));
            TEMP
        });
        Place { base, index: Some((self.widened(index, hard), width.shift())), offset: ELEMENTS as i32 }
    }

    pub fn load_element(&mut self, width: Width, dst: Reg, array: Reg, index: Reg) {
        self.check_bounds(array, index);
        let place = self.element(width, array, index);
        self.load_result(width, dst, place);
    }

    pub fn store_element(&mut self, width: Width, array: Reg, index: Reg, src: Reg) {
        self.check_bounds(array, index);
        let value = self.read_to_store(width, src);
        let place = self.element(width, array, index);
        self.asm.store(width, place, value);
    }

    /// A `boolean[]` takes only the lowest bit (JVMS 6.5, `bastore`).
    pub fn store_byte(&mut self, array: Reg, index: Reg, src: Reg) {
        let before = self.graph.nodes[self.index.saturating_sub(1)].op;
        if !self.graph.nodes[self.index].is_join && matches!(before, Op::Const { dst, bits: 0 | 1 } if dst == src) {
            return self.store_element(Width::I8, array, index, src);
        }
        self.check_bounds(array, index);
        let object = self.read(array);
        let value = self.read(src);
        self.asm.constant(TEMP, primitive_array_id(Kind::Boolean).0.into());
        let masked = self.asm.label();
        self.asm.compare_with(TEMP, class_of(object));
        self.asm.jump_if(NotEqual, masked);
        self.asm.compare(Narrow, value, 2);
        self.stop_if(AboveOrEqual);
        self.asm.bind(masked);
        let place = self.element(Width::I8, array, index);
        self.asm.store(Width::I8, place, value);
    }

    pub fn store_reference(&mut self, array: Reg, index: Reg, src: Reg) {
        self.check_bounds(array, index);
        let object = self.read(array);
        let value = self.read(src);
        let _ = self.read(index);
        self.assisted(|c, assist, _| {
            let fits = c.asm.label();
            c.asm.load(Width::U32, TEMP, class_of(object));
            c.asm.compare(Narrow, TEMP, i64::from(OBJECT_ARRAY.0));
            c.asm.jump_if(Equal, fits);
            c.asm.compare(Narrow, value, 0);
            c.asm.jump_if(Equal, fits);
            // As `CacheKey::of_array` and `InlineCache::get` do. Only a yes is ever entered.
            c.asm.integer(Multiply, Narrow, TEMP, TEMP, i64::from(CacheKey::STRIDE));
            c.asm.integer(And, Narrow, TEMP, TEMP, i64::from(CacheKey::SPREAD - 1));
            c.asm.load(Width::U32, SPARE, class_of(value));
            c.asm.integer(Add, Narrow, TEMP, TEMP, SPARE);
            let entry = c.entry_from(c.vm.inline_cache.start());
            c.asm.load(Width::U64, TEMP, entry);
            c.asm.load(Width::U32, SPARE, class_of(object));
            c.asm.compare(Wide, TEMP, SPARE);
            c.asm.jump_if(NotEqual, assist);
            c.asm.bind(fits);
            let place = c.element(Width::U32, array, index);
            c.asm.store(Width::U32, place, value);
            c.write_barrier(place);
        });
    }

    /// The cache's entry that is `TEMP` entries on from `first`. It starts with its key.
    fn entry_from(&mut self, first: usize) -> Place {
        self.asm.integer(Add, Narrow, TEMP, TEMP, TEMP);
        self.asm.constant(SPARE, first as i64);
        Place { base: SPARE, index: Some((TEMP, 3)), offset: 0 }
    }

    /// Finds the cached value for `cache_key` and the class of `object`.
    pub fn ask(&mut self, cache_key: CacheKey, object: Hard, miss: Label) -> Place {
        self.asm.load(Width::U32, TEMP, class_of(object));
        let entry = self.entry_from(self.vm.inline_cache.row(cache_key));
        match i32::try_from(cache_key.number()) {
            Ok(number) => self.asm.compare_stored(Wide, entry, number),
            Err(_) => self.asm.jump(miss),
        }
        self.asm.jump_if(NotEqual, miss);
        Place { offset: InlineCache::VALUE, ..entry }
    }

    pub fn compare_class(&mut self, object: Hard, id: u32) {
        self.asm.compare_stored(Narrow, class_of(object), id as i32);
    }

    /// Where one class is likely, only the test for that one is in line.
    pub fn check_cast(&mut self, dst: Reg, reg: Reg, class: &Class) {
        let object = self.read(reg);
        let cache_key = class.cache_key;
        let fits = self.asm.label();
        let test_in_full = move |c: &mut Compiler| {
            let assist = c.assist(fits);
            if !c.facts[c.index].non_null.has(reg) {
                c.asm.compare(Narrow, object, 0);
                c.asm.jump_if(Equal, fits);
            }
            let is_instance = c.ask(cache_key, object, assist);
            c.asm.compare_stored(Wide, is_instance, 0);
            c.asm.jump_if(Equal, assist);
        };
        if let Some(likely) = self.likely_class(dst, class) {
            let otherwise = self.out_of_line(move |c| {
                test_in_full(c);
                c.asm.jump(fits);
            });
            self.compare_class(object, likely);
            self.asm.jump_if(NotEqual, otherwise);
        } else {
            test_in_full(self);
        }
        self.asm.bind(fits);
        if dst != reg {
            self.copy(dst, reg);
        }
    }

    /// A subtype of `class` that `reg` is likely to have: what a guard soon after expects, or else the class itself.
    fn likely_class(&self, reg: Reg, class: &Class) -> Option<u32> {
        let guarded = self.graph.nodes[self.index..].iter().take(GUARD_DISTANCE).find_map(|node| match node.op {
            Op::IfClassIsNot { object, class, .. } if object == reg => Some(class),
            _ => None,
        });
        let own = (!class.element().access.is_abstract() || class.has_no_subtypes()).then_some(class.id.0);
        guarded.filter(|&id| self.vm.classes.is_subtype(ClassId(id), class.id)).or(own)
    }

    pub fn instance_of(&mut self, reg: Reg, class: &Class) {
        let object = self.read(reg);
        self.assisted(|c, assist, done| {
            c.asm.constant(TEMP, 0);
            if class.has_no_subtypes() {
                c.compare_class(object, class.id.0);
                c.asm.constant(SPARE, 1);
                return c.asm.copy_if(Equal, TEMP, SPARE);
            }
            c.asm.compare(Narrow, object, 0);
            c.asm.jump_if(Equal, done);
            let is_instance = c.ask(class.cache_key, object, assist);
            c.asm.load(Width::U64, TEMP, is_instance);
        });
    }

    /// The cache has no entry for null.
    pub fn get_class(&mut self, reg: Reg) {
        let object = self.read(reg);
        self.assisted(|c, assist, _| {
            let mirror = c.ask(CacheKey::MIRROR, object, assist);
            c.asm.load(Width::U64, TEMP, mirror);
        });
    }

    pub fn new_object(&mut self, class: u32, bytes: u32) {
        self.assisted(|c, assist, _| c.bump(class, i64::from(bytes.div_ceil(8)), assist));
    }

    pub fn new_array(&mut self, class: u32, length: Reg, shift: u8) {
        let length = self.read(length);
        let cells = self.borrow_register();
        self.assisted(|c, assist, _| {
            let longest = (SMALL_BYTES - ELEMENTS as usize) >> shift;
            c.asm.compare(Narrow, length, longest as i64 + 1);
            c.asm.jump_if(AboveOrEqual, assist);
            c.asm.integer(ShiftLeft, Narrow, cells, length, i64::from(shift));
            c.asm.integer(Add, Narrow, cells, cells, i64::from(ELEMENTS) + 7);
            c.asm.integer(UnsignedShiftRight, Narrow, cells, cells, 3);
            c.bump(class, cells, assist);
            c.asm.store(Width::U32, Place::inside(TEMP, LENGTH), length);
        });
    }

    /// As `Heap::bump` does. The new object is in `TEMP`.
    fn bump(&mut self, class: u32, cells: impl Into<Operand> + Copy, is_used_up: Label) {
        let cursor = Place::at(HEAP, CURSOR as i32);
        self.asm.load(Width::U32, TEMP, cursor);
        self.asm.integer(Add, Narrow, TEMP, TEMP, cells);
        self.asm.load(Width::U32, SPARE, Place::at(HEAP, LIMIT as i32));
        self.asm.compare(Narrow, SPARE, TEMP);
        self.asm.jump_if(Below, is_used_up);
        self.asm.store(Width::U32, cursor, TEMP);
        self.asm.integer(Subtract, Narrow, TEMP, TEMP, cells);
        self.asm.constant(SPARE, class.into());
        self.asm.store(Width::U64, class_of(TEMP), SPARE);
    }

    /// Enters or exits a thin lock. `TEMP` is the object's lock word, and `SPARE` that of a first entry by this thread.
    pub fn monitor(&mut self, reg: Reg, is_entering: bool) {
        let object = self.non_null(reg);
        self.assisted(|c, assist, _| {
            let asm = &mut c.asm;
            let word = Place::inside(object, LOCK_WORD);
            let outermost = asm.label();
            asm.constant(SPARE, c.cache.thin_lock.as_ptr().expose_provenance() as i64);
            asm.load(Width::U32, SPARE, Place::at(SPARE, 0));
            asm.load(Width::U32, TEMP, word);
            if is_entering {
                asm.compare(Narrow, TEMP, 0);
                asm.jump_if(Equal, outermost);
            }
            // For a lock of this thread's, what is left is the count of re-entries: 0 at the outermost exit.
            asm.integer(Xor, Narrow, SPARE, SPARE, TEMP);
            if is_entering {
                asm.integer(Add, Narrow, SPARE, SPARE, i64::from(THIN_ONE));
            }
            asm.compare(Narrow, SPARE, 0);
            asm.jump_if(Equal, if is_entering { assist } else { outermost });
            asm.integer(And, Narrow, SPARE, SPARE, i64::from(!THIN_COUNT));
            asm.compare(Narrow, SPARE, 0);
            asm.jump_if(NotEqual, assist);
            asm.integer(Add, Narrow, SPARE, TEMP, if is_entering { 1 } else { -1 } * i64::from(THIN_ONE));
            asm.bind(outermost);
            asm.store(Width::U32, word, SPARE);
        });
    }

    /// `TEMP` = the `value` of a string, and `SPARE` = its `coder`: 0 for Latin-1, 1 for UTF-16.
    fn string_parts(&mut self, string: Hard) {
        self.asm.load(Width::U32, TEMP, Place::inside(string, self.vm.known().string_value));
        self.asm.load(Width::I8, SPARE, Place::inside(string, self.vm.known().string_coder));
        self.asm.compare(Narrow, SPARE, 0);
    }

    pub fn string_length(&mut self, dst: Reg, string: Reg) {
        let string = self.non_null(string);
        let done = self.asm.label();
        let result = self.write(dst);
        self.string_parts(string);
        self.asm.load(Width::U32, result, Place::inside(TEMP, LENGTH));
        self.asm.jump_if(Equal, done);
        self.asm.integer(UnsignedShiftRight, Narrow, result, result, 1);
        self.asm.bind(done);
    }

    pub fn char_at(&mut self, dst: Reg, string: Reg, index: Reg) {
        let string = self.read(string);
        let position = self.read(index);
        let outside = self.edge_to(self.target());
        let latin1 = self.asm.label();
        let done = self.asm.label();
        let result = self.write(dst);
        self.string_parts(string);
        self.asm.jump_if(Equal, latin1);
        for width in [Width::U16, Width::I8] {
            self.asm.load(Width::U32, SPARE, Place::inside(TEMP, LENGTH));
            if width == Width::U16 {
                self.asm.integer(UnsignedShiftRight, Narrow, SPARE, SPARE, 1);
            }
            self.asm.compare(Narrow, position, SPARE);
            self.asm.jump_if(AboveOrEqual, outside);
            self.asm.address(TEMP, Place::inside(TEMP, 0));
            let index = Some((self.widened(index, position), width.shift()));
            self.asm.load(width, result, Place { base: TEMP, index, offset: ELEMENTS as i32 });
            if width == Width::U16 {
                self.asm.jump(done);
                self.asm.bind(latin1);
            }
        }
        self.asm.integer(And, Narrow, result, result, 0xFF);
        self.asm.bind(done);
    }
}
