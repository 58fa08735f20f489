//! Register allocation, by the kind of linear scan that is called *second-chance binpacking* (Traub, Holloway and Smith).
//! The registers are a cache for the slots of the frame, which lies on the native stack:
//!
//! ```text
//! slots      | v1: this | v2: n |
//!                 ↑
//! registers      rdi          rbx: v7        n is only in its slot
//!               clean         dirty          v7 has no copy in a slot yet, and may never need one
//! ```
//!
//! A value is *spilled* only when its register is wanted for another, or at a call. At its next use it gets a second
//! chance, in whichever register is free then. It never changes, so once it is clean it stays so.

use std::ops::RangeInclusive;

use super::Emitter;
use super::assembler::{ALLOCATABLE, Assembler, Bank, Hard, Place, STACK};
use super::hints::Goal;
use crate::compile::ir::{Graph, Value, Width};
use crate::compile::run::Spot;

/// Which values are in registers.
#[derive(Clone, Copy)]
pub struct Held {
    values: [Value; Hard::COUNT],
    pub used: u64,
    /// Those whose values are not in their slots.
    pub dirty: u64,
}

impl Held {
    pub const NOTHING: Held = Held { values: [Value::ZERO; Hard::COUNT], used: 0, dirty: 0 };

    pub fn value_in(&self, hard: Hard) -> Value {
        self.values[usize::from(hard.0)]
    }

    pub fn find(&self, value: Value) -> Option<Hard> {
        Hard::all_in(self.used).find(|&hard| self.value_in(hard) == value)
    }

    pub fn is_dirty(&self, value: Value) -> bool {
        Hard::all_in(self.dirty).any(|hard| self.value_in(hard) == value)
    }

    pub fn hold(&mut self, hard: Hard, value: Value, is_dirty: bool) {
        self.values[usize::from(hard.0)] = value;
        self.used |= hard.bit();
        self.dirty = self.dirty & !hard.bit() | if is_dirty { hard.bit() } else { 0 };
    }

    pub fn release(&mut self, mask: u64) {
        self.used &= !mask;
        self.dirty &= !mask;
    }

    /// Forgets the other values.
    pub fn only(mut self, is_wanted: impl Fn(Value) -> bool) -> Held {
        self.release(Hard::all_in(self.used).filter(|&hard| !is_wanted(self.value_in(hard))).map(Hard::bit).sum());
        self
    }
}

/// A value gets its slot when it is first spilled. It shares that with values that are never live at the same time.
pub struct Slots {
    of_values: Vec<Option<u16>>,
    /// For each slot, the times from the first to the last at which it is taken.
    taken: Vec<RangeInclusive<u32>>,
}

impl Slots {
    pub fn new(graph: &Graph) -> Slots {
        Slots { of_values: vec![None; graph.nodes.len()], taken: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.taken.len()
    }

    fn find(&mut self, value: Value, span: RangeInclusive<u32>) -> u16 {
        *self.of_values[value.index()].get_or_insert_with(|| {
            let is_apart = |taken: &RangeInclusive<u32>| taken.end() < span.start() || span.end() < taken.start();
            let Some(slot) = self.taken.iter().position(is_apart) else {
                self.taken.push(span);
                return self.taken.len() as u16 - 1;
            };
            let taken = &mut self.taken[slot];
            *taken = *taken.start().min(span.start())..=*taken.end().max(span.end());
            slot as u16
        })
    }
}

pub fn registers_of(bank: Bank) -> u64 {
    ALLOCATABLE & if bank == Bank::General { 0xFFFF_FFFF } else { !0xFFFF_FFFF }
}

pub fn place_of(slot: u16) -> Place {
    Place::at(STACK, i32::from(slot) * 8)
}

impl Emitter<'_> {
    pub fn slot(&mut self, value: Value) -> u16 {
        self.slots.find(value, self.liveness.span(value))
    }

    /// Where a live value is, if the registers are as `held` says.
    pub fn spot(&mut self, held: &Held, value: Value) -> Spot {
        match self.graph.bits(value) {
            Some(bits) => self.tables.constant(bits),
            None => held.find(value).map_or_else(|| Spot::Slot(self.slot(value)), Spot::Hard),
        }
    }

    /// Brings an input of the current node into a register of `bank`.
    pub fn read_in(&mut self, bank: Bank, input: usize) -> Hard {
        let value = self.input(input);
        if let Some(bits) = self.graph.bits(value) {
            let hard = self.borrow_in(bank);
            self.asm.constant(hard, bits as i64);
            return hard;
        }
        let found = self.held.find(value);
        self.busy |= found.map_or(0, Hard::bit);
        if let Some(found) = found {
            if found.bank() == bank {
                return found;
            }
            let hard = self.borrow_in(bank);
            self.asm.copy(hard, found);
            return hard;
        }
        let hard = self.take(bank, value, 0);
        let slot = self.slot(value);
        self.asm.load(Width::U64, hard, place_of(slot));
        self.held.hold(hard, value, false);
        self.busy |= hard.bit();
        hard
    }

    pub fn read(&mut self, input: usize) -> Hard {
        self.read_in(Bank::General, input)
    }

    /// For an input that is only moved.
    pub fn read_any(&mut self, input: usize) -> Hard {
        let value = self.input(input);
        let liked = if self.graph.bits(value).is_some() { Bank::General } else { self.hints.bank(value) };
        self.read_in(self.held.find(value).map_or(liked, Hard::bank), input)
    }

    /// One more register for a template to work in.
    pub fn borrow_in(&mut self, bank: Bank) -> Hard {
        let free = self.free_in(bank);
        let hard = Hard::all_in(free & !self.loop_registers()).chain(Hard::all_in(free)).next().expect("one is free");
        self.busy |= hard.bit();
        self.borrowed |= hard.bit();
        hard
    }

    /// The register for the current node's result. It may be an input's, so a template writes it last.
    pub fn write_in(&mut self, bank: Bank) -> Hard {
        let is_used = self.is_result_used();
        self.release_dead();
        self.borrowed = 0;
        let hard = self.take(bank, self.node, self.busy & !self.held.used);
        if is_used {
            self.held.hold(hard, self.node, true);
            self.live.insert(self.node.index());
        }
        hard
    }

    pub fn is_result_used(&self) -> bool {
        !self.deaths.iter().rev().take_while(|&&(node, _)| node == self.node).any(|&(_, value)| value == self.node)
    }

    pub fn write(&mut self) -> Hard {
        self.write_in(Bank::General)
    }

    /// For a result that is only moved.
    pub fn write_any(&mut self) -> Hard {
        self.write_in(self.hints.bank(self.node))
    }

    pub fn write_from(&mut self, source: Hard) {
        let result = self.write_any();
        self.asm.copy(result, source);
    }

    /// Lets go of the values that the current node is the last to use.
    pub fn release_dead(&mut self) {
        while let Some((_, value)) = self.deaths.pop_if(|&mut (node, _)| node == self.node) {
            self.live.remove(value.index());
            self.held.release(self.held.find(value).map_or(0, Hard::bit));
        }
    }

    /// Where the innermost loop has its values at its header.
    fn loop_arrangement(&self) -> Option<&Held> {
        let header = self.layout.loops[self.layout.blocks[self.block.index()].within?].header;
        self.blocks[header.index()].arrangement.as_ref()
    }

    fn loop_registers(&self) -> u64 {
        self.loop_arrangement().map_or(0, |held| held.used)
    }

    /// At least one register.
    fn free_in(&mut self, bank: Bank) -> u64 {
        let free = registers_of(bank) & !self.held.used & !self.borrowed;
        if free == 0 { self.evict(bank).bit() } else { free }
    }

    /// A free register for `value`. The best is one that saves a copy: at a later jump or call, or now, as one of
    /// `vacated` does.
    fn take(&mut self, bank: Bank, value: Value, vacated: u64) -> Hard {
        let free = self.free_in(bank);
        let in_loop = self.loop_arrangement().and_then(|held| held.find(value));
        let goal = match self.hints.goal(value) {
            Some(Goal::Phi(phi)) => {
                self.blocks[self.graph[phi].block.index()].arrangement.as_ref().and_then(|held| held.find(phi))
            }
            Some(Goal::Argument(hard)) => Some(hard),
            None => None,
        };
        let bits = |hard: Option<Hard>| hard.map_or(0, Hard::bit);
        let outside_loop = !self.loop_registers();
        let home = bits(self.homes[value.index()]);
        let wishes = [bits(in_loop), bits(goal), vacated, home & outside_loop, outside_loop, free];
        let hard = wishes.into_iter().flat_map(|wish| Hard::all_in(wish & free)).next().expect("one is free");
        self.homes[value.index()] = Some(hard);
        hard
    }

    /// How long it is until a value is wanted in a register. A loop comes round again before what follows it does.
    pub fn distance(&self, value: Value) -> u32 {
        const AFTER_LOOP: u32 = 1 << 20;
        let next = self.hints.uses_from(value, self.time).first().copied();
        let ahead = next.map_or(u32::MAX, |next| next - self.time);
        let Some(within) = self.layout.blocks[self.block.index()].within else { return ahead };
        let times = self.loop_times(&self.layout.loops[within]);
        if next.is_some_and(|next| next < times.end) || !times.contains(&self.time) {
            return ahead;
        }
        let is_invariant = self.layout.loops[within].is_invariant(self.graph, value);
        match self.hints.uses_from(value, times.start).first().filter(|&&next| is_invariant && next < self.time) {
            Some(next_round) => (times.end - self.time) + (next_round - times.start),
            None => ahead.saturating_add(AFTER_LOOP),
        }
    }

    /// Frees the register whose value is wanted last.
    fn evict(&mut self, bank: Bank) -> Hard {
        let candidates = Hard::all_in(registers_of(bank) & self.held.used & !self.busy);
        let victim =
            candidates.max_by_key(|&hard| self.distance(self.held.value_in(hard))).expect("a node has few inputs");
        self.spill(victim.bit());
        self.held.release(victim.bit());
        victim
    }

    /// Makes these registers clean.
    pub fn spill(&mut self, mask: u64) {
        for hard in Hard::all_in(self.held.dirty & mask) {
            let slot = self.slot(self.held.value_in(hard));
            self.asm.store(Width::U64, place_of(slot), hard);
        }
        self.held.dirty &= !mask;
    }
}
