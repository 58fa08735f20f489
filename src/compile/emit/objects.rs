//! The templates for fields, arrays, allocation and monitors.

use super::Emitter;
use super::assembler::{Assembler, Bank, HEAP, Hard, Operand, Place, SPARE, TEMP, When};
use super::conditions::class_of;
use crate::compile::ir::Integer::{Add, And, ShiftLeft, Subtract, UnsignedShiftRight, Xor};
use crate::compile::ir::Size::{Narrow, Wide};
use crate::compile::ir::{Access, Boxing, Location, Size, Value, Width};
use crate::compile::run::{Assist, words};
use crate::heap::{self, CARD_SHIFT, CURSOR, ClassId, DIRTY, ELEMENTS, LENGTH, LIMIT, LOCK_WORD, SMALL_BYTES, Site};
use crate::runtime::{CacheKey, THIN_COUNT, THIN_ONE};

impl Emitter<'_> {
    pub fn length(&mut self) {
        let array = self.read(0);
        let result = self.write();
        self.asm.load(Width::U32, result, Place::inside(array, LENGTH));
    }

    /// Reads the inputs that name a location. The place may use `TEMP` and `SPARE`.
    fn locate(&mut self, access: Access) -> Place {
        let near = |offset: i64| i32::try_from(offset).ok();
        match access.location {
            Location::Field { offset, .. } => {
                match self.graph.bits(self.input(0)).and_then(|it| near(it as i64 * 8 + i64::from(offset))) {
                    Some(in_constant) => Place::at(HEAP, in_constant),
                    None => Place::inside(self.read(0), offset),
                }
            }
            Location::Static(cell) => near(i64::from(cell) * 8).map(|it| Place::at(HEAP, it)).unwrap_or_else(|| {
                self.asm.constant(TEMP, cell.into());
                Place::inside(TEMP, 0)
            }),
            Location::Element => {
                let array = self.read(0);
                let constant = self.graph.integer(self.input(1), Narrow);
                if let Some(offset) =
                    constant.and_then(|index| near(i64::from(ELEMENTS) + (index << access.width.shift())))
                {
                    return Place::inside(array, offset as u32);
                }
                let mut index = self.read(1);
                if !self.hints.is_narrow(self.input(1)) {
                    self.asm.extend(Width::U32, SPARE, index);
                    index = SPARE;
                }
                self.asm.address(TEMP, Place::inside(array, 0));
                Place { base: TEMP, index: Some((index, access.width.shift())), offset: ELEMENTS as i32 }
            }
            Location::Anywhere => {
                let object = self.read(0);
                if let Some(offset) = self.graph.integer(self.input(1), Wide).and_then(near) {
                    return Place::inside(object, offset as u32);
                }
                let offset = self.read(1);
                self.asm.address(TEMP, Place::inside(object, 0));
                Place { base: TEMP, index: Some((offset, 0)), offset: 0 }
            }
        }
    }

    /// Floating point can only be moved whole.
    pub fn load(&mut self, access: Access) {
        let place = self.locate(access);
        let result = if access.width.shift() < 2 { self.write() } else { self.write_any() };
        self.asm.load(access.width, result, place);
    }

    pub fn store(&mut self, access: Access) {
        let last = self.graph[self.node].inputs.len() - 1;
        let value = self.input(last);
        let size = if access.width == Width::U64 { Wide } else { Narrow };
        let constant = self.graph.integer(value, size).and_then(|it| i32::try_from(it).ok());
        let place = if let Some(constant) = constant.filter(|_| access.width.shift() != 1) {
            let place = self.locate(access);
            self.asm.store_constant(access.width, place, constant);
            place
        } else {
            let source = if access.width.shift() < 2 { self.read(last) } else { self.read_any(last) };
            let place = self.locate(access);
            self.asm.store(access.width, place, source);
            place
        };
        let is_static = matches!(access.location, Location::Static(_));
        if access.is_reference && !is_static && value != Value::ZERO && self.fresh != Some(self.input(0)) {
            self.mark_card(access.location, place);
        }
    }

    /// The write barrier. An instance has the card of its start marked, and an array that of the element.
    fn mark_card(&mut self, location: Location, place: Place) {
        if let (Location::Field { .. }, Some((object, _))) = (location, place.index) {
            self.asm.integer(UnsignedShiftRight, Narrow, TEMP, object, i64::from(CARD_SHIFT) - 3);
        } else {
            self.asm.address(TEMP, place);
            self.asm.integer(Subtract, Wide, TEMP, TEMP, HEAP);
            self.asm.integer(UnsignedShiftRight, Wide, TEMP, TEMP, i64::from(CARD_SHIFT));
        }
        let card = Place { base: HEAP, index: Some((TEMP, 0)), offset: self.vm.heap.cards_offset() };
        self.asm.store_constant(Width::I8, card, DIRTY.into());
    }

    /// The cache has no entry for null.
    pub fn mirror(&mut self) {
        let object = self.read(0);
        let done = self.asm.label();
        let miss = self.assist(Assist::Mirror, &[object], done);
        let mirror = self.ask(CacheKey::MIRROR, object, miss);
        self.asm.load(Width::U64, TEMP, mirror);
        self.asm.bind(done);
        self.write_from(TEMP);
    }

    pub fn new_object(&mut self, class: ClassId, bytes: u32) {
        let group = self.borrow_in(Bank::General);
        let site = self.vm.heap.new_site(class);
        self.allocate(Assist::New { site, class, bytes }, &[], |e, assist| {
            e.bump(site, class, i64::from(bytes.div_ceil(8)).into(), group, assist);
        });
    }

    pub fn new_array(&mut self, class: ClassId, shift: u8) {
        let longest = (SMALL_BYTES - ELEMENTS as usize) >> shift;
        let constant = self.graph.bits(self.input(0)).map(|it| it as u32 as usize).filter(|&it| it <= longest);
        let length = self.read(0);
        let group = self.borrow_in(Bank::General);
        let site = self.vm.heap.new_site(class);
        self.allocate(Assist::NewArray { site, class, shift }, &[length], |e, assist| {
            let mut cells = Operand::Hard(SPARE);
            if let Some(length) = constant {
                cells = Operand::Constant(heap::array_bytes(length, 1 << shift).div_ceil(8) as i64);
            } else {
                e.asm.compare(Narrow, length, longest as i64 + 1);
                e.asm.jump_if(When::AboveOrEqual, assist);
                e.asm.integer(ShiftLeft, Narrow, SPARE, length, i64::from(shift));
                e.asm.integer(Add, Narrow, SPARE, SPARE, i64::from(ELEMENTS) + 7);
                e.asm.integer(UnsignedShiftRight, Narrow, SPARE, SPARE, 3);
            }
            e.bump(site, class, cells, group, assist);
            e.asm.store(Width::U32, Place::inside(TEMP, LENGTH), length);
        });
    }

    pub fn new_box(&mut self, boxing: Boxing) {
        let Boxing { class, offset, kind, cache } = boxing;
        let bytes = self.vm.classes.get(class).instance_bytes;
        let shared = self.vm.heap.references(cache);
        let value = self.read(0);
        let group = self.borrow_in(Bank::General);
        let site = self.vm.heap.new_site(class);
        let [is_not_shared, is_made, done] = [(); 3].map(|()| self.asm.label());
        let assist = self.assist(Assist::New { site, class, bytes }, &[], is_made);
        self.asm.integer(Add, Size::of(kind), TEMP, value, -Boxing::LOWEST_CACHED);
        self.asm.compare(Size::of(kind), TEMP, shared.len() as i64);
        self.asm.jump_if(When::AboveOrEqual, is_not_shared);
        self.asm.constant(SPARE, shared.as_ptr().addr() as i64);
        self.asm.load(Width::U32, TEMP, Place { base: SPARE, index: Some((TEMP, 2)), offset: 0 });
        self.asm.jump(done);
        self.asm.bind(is_not_shared);
        self.bump(site, class, i64::from(bytes.div_ceil(8)).into(), group, assist);
        self.asm.bind(is_made);
        self.asm.store(kind.into(), Place::inside(TEMP, offset.into()), value);
        self.asm.bind(done);
        self.write_from(TEMP);
    }

    pub fn new_multi_array(&mut self, class: ClassId) {
        let dimensions = self.graph[self.node].inputs.len();
        (0..dimensions).for_each(|input| self.pass_in_memory(input, input));
        self.allocate(Assist::NewMultiArray { class, dimensions: dimensions as u8 }, &[], |e, assist| {
            e.asm.jump(assist)
        });
        // Making its rows may have collected.
        self.fresh = None;
    }

    /// `template` leaves the object in `TEMP`, or jumps to the label that it is given.
    fn allocate(&mut self, assist: Assist, operands: &[Hard], template: impl FnOnce(&mut Self, super::Label)) {
        let done = self.asm.label();
        let assist = self.assist(assist, operands, done);
        template(self, assist);
        self.asm.bind(done);
        self.write_from(TEMP);
        self.fresh = Some(self.node);
    }

    /// As `Heap::bump` does. `group` is a register to work in.
    fn bump(&mut self, site: Site, class: ClassId, cells: Operand, group: Hard, is_used_up: super::Label) {
        let in_region = |offset: u32| Place { base: HEAP, index: Some((group, 3)), offset: offset as i32 };
        let cursor = in_region(CURSOR);
        self.asm.load(Width::I8, group, Place::at(HEAP, site.offset() as i32));
        self.asm.load(Width::U32, TEMP, cursor);
        self.asm.integer(Add, Narrow, SPARE, TEMP, cells);
        self.asm.compare_with(Narrow, SPARE, in_region(LIMIT));
        self.asm.jump_if(When::Above, is_used_up);
        self.asm.store(Width::U32, cursor, SPARE);
        self.asm.store_constant(Width::U32, class_of(TEMP), class.0 as i32);
    }

    /// Enters or exits a thin lock. `TEMP` is the object's lock word, and `SPARE` that of a first entry by this thread.
    pub fn monitor(&mut self, is_entering: bool) {
        let operands: Vec<Hard> = (0..self.graph[self.node].inputs.len()).map(|input| self.read(input)).collect();
        let done = self.asm.label();
        let assist = if is_entering { Assist::Enter } else { Assist::Exit { has_thrown: operands.len() > 1 } };
        let assist = self.assist(assist, &operands, done);
        let asm = &mut self.asm;
        let word = Place::inside(operands[0], LOCK_WORD);
        let outermost = asm.label();
        asm.load(Width::U32, SPARE, Place::at(HEAP, words::THIN_LOCK as i32));
        asm.load(Width::U32, TEMP, word);
        if is_entering {
            asm.compare(Narrow, TEMP, 0);
            asm.jump_if(When::Equal, outermost);
        }
        // For a lock of this thread's, what is left is the count of re-entries: 0 at the outermost exit.
        asm.integer(Xor, Narrow, SPARE, SPARE, TEMP);
        if is_entering {
            asm.integer(Add, Narrow, SPARE, SPARE, i64::from(THIN_ONE));
        }
        asm.compare(Narrow, SPARE, 0);
        asm.jump_if(When::Equal, if is_entering { assist } else { outermost });
        asm.integer(And, Narrow, SPARE, SPARE, i64::from(!THIN_COUNT));
        asm.compare(Narrow, SPARE, 0);
        asm.jump_if(When::NotEqual, assist);
        asm.integer(Add, Narrow, SPARE, TEMP, if is_entering { 1 } else { -1 } * i64::from(THIN_ONE));
        asm.bind(outermost);
        asm.store(Width::U32, word, SPARE);
        asm.bind(done);
    }
}
