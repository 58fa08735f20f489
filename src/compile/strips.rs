//! Strip mining: a counted loop gets a second, faster copy, which runs a strip of rounds that are known to be safe.
//!
//! ```text
//! header:  burn fuel
//!          limit = the least of the bound, counter + STRIP, and each array's length
//!          if counter >= limit, go to careful
//! fast:    the body, without those bounds checks and without fuel
//!          if counter < limit, go to fast;  else test as the loop does, and go to header or leave
//! careful: the body as it is, for one round; this is where an exception is thrown
//! ```

use super::Compiler;
use super::assembler::Condition::*;
use super::assembler::Integer::*;
use super::assembler::Size::{Narrow, Wide};
use super::assembler::{Assembler, Bank, FUEL, Hard, Label, Place, SPARE, TEMP, Width};
use super::counted::{CountedLoop, Invariant, Value};
use super::registers::{registers_of, slot};
use crate::heap::{ELEMENTS, LENGTH};
use crate::runtime::Reg;

const STRIP: i64 = 512;

/// The fast copy that is being emitted.
pub struct Strip<'a> {
    pub counted: &'a CountedLoop,
    /// The registers with the addresses of the loop's arrays.
    pub arrays: Vec<Hard>,
}

impl<'a> Compiler<'a> {
    /// Emits all but the careful copy, which follows as any other code does.
    pub fn fast_copy(&mut self, counted: &'a CountedLoop) {
        let header = counted.header;
        let held = self.held;
        let fast = self.asm.label();
        let careful = self.asm.label();
        let mut spare = Hard::all_in(registers_of(Bank::General) & !held.used);
        let limit = spare.next().expect("the loop's arrangement leaves room");
        let arrays: Vec<Hard> = spare.take(counted.arrays.len()).collect();
        self.find_limit(counted, limit, &arrays, careful);

        self.reserved = arrays.iter().chain([&limit]).map(|hard| hard.bit()).sum();
        self.strip = Some(Strip { counted, arrays });
        self.asm.align();
        self.asm.bind(fast);
        while self.index < counted.latch {
            let from_above = self.lower_current();
            self.move_to(self.index + 1, from_above);
            if self.graph.nodes[self.index].is_join {
                self.start_join(from_above);
            }
        }
        let counter = self.read(counted.counter);
        self.asm.compare(Narrow, counter, limit);
        let again = self.held.only(self.liveness[header].needed).shuffle_to(&held);
        self.loop_back(Less, again, fast, header);
        self.reserved = 0;
        self.strip = None;
        self.lower_current();
        self.jump_to(counted.latch + 1);

        self.asm.bind(careful);
        self.index = header;
        self.held = held;
        self.operands = 0;
    }

    fn find_limit(&mut self, counted: &CountedLoop, limit: Hard, arrays: &[Hard], careful: Label) {
        self.evaluate(&counted.bound, limit, careful);
        // How far below 0 an index may be from the counter.
        let mut lowest = 0;
        for (array, &address) in counted.arrays.iter().zip(arrays) {
            self.evaluate(&array.value, address, careful);
            self.asm.address(address, Place::inside(address, 0));
            let length = Place::at(address, LENGTH as i32);
            for index in &array.indices {
                match index {
                    Value::Fixed(index) => {
                        self.evaluate(index, TEMP, careful);
                        self.asm.compare_with(TEMP, length);
                        self.asm.jump_if(AboveOrEqual, careful);
                    }
                    &Value::Counter(offset) => {
                        lowest = lowest.min(offset);
                        self.asm.load(Width::U32, TEMP, length);
                        if offset > 0 {
                            self.asm.integer(Add, Narrow, TEMP, TEMP, -i64::from(offset));
                        }
                        self.lower_limit(limit);
                    }
                }
            }
        }
        // A counter this far from both ends cannot overflow within a strip.
        self.peek(counted.counter, SPARE);
        self.asm.integer(Add, Narrow, TEMP, SPARE, i64::from(lowest));
        self.asm.compare(Narrow, TEMP, 1 << 30);
        self.asm.jump_if(AboveOrEqual, careful);
        self.asm.integer(Add, Narrow, TEMP, SPARE, STRIP);
        self.lower_limit(limit);
        self.asm.compare(Narrow, SPARE, limit);
        self.asm.jump_if(GreaterOrEqual, careful);
        self.asm.integer(Subtract, Narrow, TEMP, limit, SPARE);
        self.asm.integer(
            ShiftLeft,
            Narrow,
            TEMP,
            TEMP,
            i64::from(((counted.latch - counted.header) / 4).max(1).ilog2()),
        );
        self.asm.integer(Subtract, Wide, FUEL, FUEL, TEMP);
    }

    /// `limit = min(limit, TEMP)`
    fn lower_limit(&mut self, limit: Hard) {
        self.asm.compare(Narrow, TEMP, limit);
        self.asm.copy_if(Less, limit, TEMP);
    }

    /// Gets the low half of a register without changing what is held.
    fn peek(&mut self, reg: Reg, to: Hard) {
        match self.held.find(reg) {
            Some(hard) => {
                self.asm.copy(to, hard);
                self.asm.extend(Width::U32, to, to);
            }
            None => self.asm.load(Width::U32, to, slot(reg)),
        }
    }

    /// Works out an invariant, or jumps if that would throw.
    fn evaluate(&mut self, value: &Invariant, to: Hard, throws: Label) {
        match *value {
            Invariant::Register(reg) => self.peek(reg, to),
            Invariant::Constant(bits) => self.asm.constant(to, bits.into()),
            Invariant::Static(cell) => {
                self.asm.constant(to, cell.into());
                self.asm.load(Width::U32, to, Place::inside(to, 0));
            }
            Invariant::Field(ref object, offset) => {
                self.evaluate(object, to, throws);
                self.asm.compare(Narrow, to, 0);
                self.asm.jump_if(Equal, throws);
                self.asm.load(Width::U32, to, Place::inside(to, offset));
            }
            Invariant::Element(ref array, index) => {
                self.evaluate(array, to, throws);
                self.peek(index, SPARE);
                self.asm.address(to, Place::inside(to, 0));
                self.asm.compare_with(SPARE, Place::at(to, LENGTH as i32));
                self.asm.jump_if(AboveOrEqual, throws);
                self.asm.load(Width::U32, to, Place { base: to, index: Some((SPARE, 2)), offset: ELEMENTS as i32 });
            }
        }
    }
}
