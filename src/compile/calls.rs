//! The templates for calls.
//!
//! A compiled call is the processor's own, with the first arguments in hardware registers. It writes no `Frame`: its
//! return address says all that one would, and the interpreter makes the frames from those if the code stops.
//!
//! A method starts by burning fuel in step with the size of its frame. Compiled code never gets more fuel than there is
//! stack left, so that one test is both its safepoint and its check for a stack overflow.

use super::Compiler;
use super::assembler::Condition::*;
use super::assembler::Integer::*;
use super::assembler::Size::{Narrow, Wide};
use super::assembler::{ARGUMENTS, Assembler, FRAME, FUEL, Hard, Place, SPARE, TEMP, Width};
use super::cache::{HeldValue, Point, PointKind};
use super::dataflow::needed_by_handlers;
use super::registers::{Held, slot};
use super::set::Set;
use crate::runtime::{HandleSite, MEMBER_METHOD, MEMBER_RECEIVER, MEMBER_SELECTED, Method, Reg, VirtualSite};

/// What the leaf routine leaves in `SPARE`.
pub const LEAF_GAVE_UP: usize = 0;
pub const LEAF_DONE: usize = 1;
/// Done, but with so much work that the fuel is used up.
pub const LEAF_EXHAUSTED: usize = 2;

const ENTRY: i32 = std::mem::offset_of!(Method, machine_entry) as i32;

impl Compiler<'_> {
    pub fn prologue(&mut self, frame_bytes: usize) {
        self.asm.bind(self.start);
        self.asm.burn((frame_bytes / 8) as i32, self.exit_routine);
        self.asm.prologue();
        for (&hard, index) in ARGUMENTS.iter().zip(0..self.code.scopes[0].method.argument_count) {
            self.held.hold(hard, Reg(index), true);
        }
    }

    pub fn return_value(&mut self, src: Reg) {
        let value = self.read_any(src);
        self.asm.copy(TEMP, value);
        self.asm.return_to_caller();
    }

    pub fn call_direct(&mut self, method: &Method) {
        self.call(|c| c.transfer_to(method));
        self.take_result();
    }

    fn transfer_to(&mut self, method: &Method) {
        // An older translation may be running beside the newest, which is the one that calls go to.
        if std::ptr::eq(method, &*self.code.scopes[0].method) && method.entry.get() == self.code.instructions.as_ptr() {
            return self.asm.call(self.start);
        }
        self.cache.make_callable(method);
        self.asm.constant(TEMP, std::ptr::from_ref(method).expose_provenance() as i64);
        self.asm.call_through(Place::at(TEMP, ENTRY));
    }

    pub fn call_virtual(&mut self, site: &VirtualSite) {
        self.call(|c| {
            let retry = c.asm.label();
            let miss = c.out_of_line(move |c| {
                c.asm.call(c.exit_routine);
                c.points.push(c.call_point(PointKind::Miss));
                c.asm.jump(retry);
            });
            c.asm.bind(retry);
            let target = c.ask(site.cache_key, ARGUMENTS[0], miss);
            c.asm.load(Width::U64, TEMP, target);
            c.asm.call_through(Place::at(TEMP, ENTRY));
        });
        self.take_result();
    }

    /// Jumps unless the call is known to reach the site's first target.
    pub fn guard_method(&mut self, object: Reg, site: &VirtualSite) {
        let object = self.read(object);
        let otherwise = self.edge_to(self.target());
        let target = self.ask(site.cache_key, object, otherwise);
        self.asm.load(Width::U64, TEMP, target);
        self.asm.compare(Wide, TEMP, site.profile.first_target() as i64);
        self.asm.jump_if(NotEqual, otherwise);
    }

    pub fn call_handle(&mut self, site: &HandleSite, first: Reg, base: Reg) {
        if site.has_receiver() {
            self.non_null(first);
        }
        match *site {
            HandleSite::Adapter { ref adapter, appendix, .. } => {
                let position = usize::from(adapter.argument_count).saturating_sub(1);
                self.call(|c| {
                    if !appendix.is_null() {
                        let hard = ARGUMENTS.get(position).copied().unwrap_or(TEMP);
                        c.asm.constant(hard, appendix.0.into());
                        c.asm.store(Width::U64, slot(Reg(position as u16)), hard);
                    }
                    c.transfer_to(adapter);
                });
                return self.take_result();
            }
            HandleSite::Basic { form, vmentry } => {
                let handle = self.read(first);
                self.asm.load(Width::U32, SPARE, Place::inside(handle, form));
                self.asm.load(Width::U32, SPARE, Place::inside(SPARE, vmentry));
            }
            HandleSite::LinkTo { count, .. } => {
                let member = self.read(if count == 1 { first } else { base.plus(count - 1) });
                if site.needs_selection() {
                    let receiver = self.read(first);
                    self.asm.load(Width::U32, TEMP, Place::inside(receiver, 0));
                    self.asm.compare_with(TEMP, Place::inside(member, MEMBER_RECEIVER));
                    self.stop_if(NotEqual);
                }
                self.asm.copy(SPARE, member);
            }
        }
        let target = if site.needs_selection() { MEMBER_SELECTED } else { MEMBER_METHOD };
        // A method that has never been called from machine code has no address yet.
        self.asm.load(Width::U64, SPARE, Place::inside(SPARE, target));
        self.asm.compare(Wide, SPARE, 0);
        self.stop_if(Equal);
        self.asm.load(Width::U64, TEMP, Place::at(SPARE, ENTRY));
        self.asm.compare(Wide, TEMP, 0);
        self.stop_if(Equal);
        self.call(|c| c.asm.call_through(Place::at(SPARE, ENTRY)));
        self.take_result();
    }

    /// Stores what the caller needs later, passes the arguments, and lets `transfer` emit the call.
    fn call(&mut self, transfer: impl FnOnce(&mut Self)) {
        let index = self.index;
        let operands = self.graph.nodes[self.index].operands;
        let (base, result) = operands.base.zip(operands.result).expect("a call has a base and a result");
        self.store_for_call(base, result);
        let mut passed = Held::NOTHING;
        for (position, reg) in operands.reads().enumerate() {
            match ARGUMENTS.get(position) {
                Some(&hard) => passed.hold(hard, reg, true),
                None => self.store_dirty(self.held.find(reg).map_or(0, Hard::bit)),
            }
        }
        self.held.dirty = 0;
        self.shuffle(self.held.shuffle_to(&passed), index);
        self.held = Held::NOTHING;

        let distance = base.index() as i64 * 8;
        self.asm.integer(Add, Wide, FRAME, FRAME, distance);
        transfer(self);
        self.points.push(self.call_point(PointKind::Call { base, result }));
        self.asm.integer(Add, Wide, FRAME, FRAME, -distance);
        self.check_for_exception();
    }

    /// Stores the values below `base` that are needed after the call, in a handler, or by the collector meanwhile.
    fn store_for_call(&mut self, base: Reg, result: Reg) {
        let references = Set::from_words(self.code.maps.words(self.code.origins[self.index].map));
        let later = self.liveness[self.index + 1].needed.without(Some(result));
        let needed = references | later | needed_by_handlers(self.code, self.liveness, self.index);
        self.store_dirty(self.held.holding(needed & Set::below(base)));
    }

    fn take_result(&mut self) {
        let result = self.graph.nodes[self.index].operands.result;
        if let Some(result) = result.filter(|&result| self.liveness[self.index + 1].needed.has(result)) {
            let hard = self.write_any(result);
            self.asm.copy(hard, TEMP);
        }
    }

    /// If a call does not get through, the interpreter makes it again, from the arguments as they were.
    fn call_point(&self, kind: PointKind) -> Point {
        let arguments = self.graph.nodes[self.index].operands.reads().zip(ARGUMENTS);
        let held = arguments.map(|(reg, hard)| HeldValue { reg, hard, is_narrow: false }).collect();
        Point { held, ..self.point(kind, 0) }
    }

    /// Has the slow path carry out the instruction. Its result is in the frame afterwards.
    pub fn call_runtime(&mut self) {
        self.store_dirty(u64::MAX);
        self.held = Held::NOTHING;
        self.stop(PointKind::Runtime);
    }

    /// Tries the leaf of `method` on the arguments from `base` on. The outcome is compared with `LEAF_GAVE_UP`.
    fn try_leaf(&mut self, method: &Method, base: Reg) {
        let in_time = self.asm.label();
        self.held = Held::NOTHING;
        self.asm.address(TEMP, slot(base));
        self.asm.constant(SPARE, std::ptr::from_ref(method).expose_provenance() as i64);
        self.asm.call_address(self.cache.leaf.get());
        self.asm.compare(Narrow, SPARE, LEAF_EXHAUSTED as i64);
        self.asm.jump_if(NotEqual, in_time);
        self.asm.constant(FUEL, 0);
        self.asm.bind(in_time);
        self.asm.compare(Narrow, SPARE, LEAF_GAVE_UP as i64);
    }

    /// At the start of a method that has a leaf.
    pub fn leaf_or_body(&mut self) {
        let body = self.asm.label();
        self.store_dirty(u64::MAX);
        self.try_leaf(&self.code.scopes[0].method, Reg(0));
        self.asm.jump_if(Equal, body);
        self.asm.return_to_caller();
        self.asm.bind(body);
    }

    /// The leaf if it works, and else the call.
    pub fn call_leaf(&mut self, method: &Method, base: Reg, first: Reg) {
        let done = self.asm.label();
        if method.argument_count > 0 {
            let value = if method.access.is_static() { self.read_any(first) } else { self.non_null(first) };
            self.asm.store(Width::U64, slot(base), value);
        }
        self.store_dirty(u64::MAX);
        self.try_leaf(method, base);
        self.asm.jump_if(NotEqual, done);
        self.call(|c| c.transfer_to(method));
        self.asm.bind(done);
        self.take_result();
    }
}
