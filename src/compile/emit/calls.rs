//! The templates for calls and returns.
//!
//! A call passes its first arguments in registers, any others in `words::ARGUMENTS`, and the method in `TEMP`. It keeps
//! no register, so the collector finds a caller's references in its slots. The result comes back in `TEMP`.
//!
//! A method that has no machine code has the call routine for its entry. One that finds no fuel or no room on the native
//! stack goes there too, and so is called as if it had none.

use super::Emitter;
use super::assembler::{ARGUMENTS, Assembler, HEAP, Hard, Place, SPARE, TEMP, When};
use super::conditions::class_of;
use super::edges::Moves;
use super::registers::Held;
use crate::compile::ir::{BlockId, Operation, Size, Width};
use crate::compile::run::{Assist, PointKind, Spot, words};
use crate::runtime::{MEMBER_METHOD, MEMBER_RECEIVER, MEMBER_SELECTED, Method, Pointer, VirtualSite};

/// The most fuel that the start of a method burns.
pub const CALL_FUEL: i32 = 48;

const ENTRY: i32 = std::mem::offset_of!(Method, machine_entry) as i32;

impl Emitter<'_> {
    /// A method that calls nothing cannot recurse, and its loops burn fuel themselves.
    pub fn prologue(&mut self) {
        let graph = self.graph;
        if graph.values().any(|value| graph[value].operation == Operation::Call) {
            self.asm.compare_stack(Place::at(HEAP, words::STACK_LIMIT as i32));
            self.asm.jump_if(When::Below, self.call_routine);
            self.asm.burn((8 + graph.nodes.len() as i32 / 16).min(CALL_FUEL));
            self.asm.jump_if(When::Less, self.call_routine);
        }
        self.asm.push_return_address();
        self.move_by_frame(-1);
        let mut held = Held::NOTHING;
        for &node in &graph[BlockId::ENTRY].nodes {
            if let Operation::Parameter(number) = graph[node].operation
                && let Some(&hard) = ARGUMENTS.get(usize::from(number))
            {
                held.hold(hard, node, true);
            }
        }
        self.blocks[BlockId::ENTRY.index()].arrangement = Some(held);
    }

    fn move_by_frame(&mut self, direction: i32) {
        self.frame_moves.push((self.asm.position(), direction));
        self.asm.move_stack(0);
    }

    pub fn parameter(&mut self, number: usize) {
        if number < ARGUMENTS.len() {
            return self.live.insert(self.node.index());
        }
        let result = self.write_any();
        self.asm.load(Width::U64, result, words::argument(number));
    }

    /// Copies an input to a register that holds no value.
    pub fn input_to(&mut self, hard: Hard, input: usize) {
        let spot = self.spot(&self.held.clone(), self.input(input));
        self.make_move(Spot::Hard(hard), spot);
    }

    pub fn pass_in_memory(&mut self, input: usize, number: usize) {
        self.input_to(TEMP, input);
        self.asm.store(Width::U64, words::argument(number), TEMP);
    }

    pub fn return_value(&mut self) {
        self.input_to(TEMP, 0);
        self.move_by_frame(1);
        self.asm.return_to_caller();
    }

    pub fn call(&mut self) {
        let inputs = &self.graph[self.node].inputs;
        let held = self.held;
        for input in 1 + ARGUMENTS.len()..inputs.len() {
            self.pass_in_memory(input, input - 1);
        }
        let mut moves = Moves::new();
        for (&input, hard) in inputs.iter().zip(std::iter::once(TEMP).chain(ARGUMENTS)) {
            moves.push((Spot::Hard(hard), self.spot(&held, input)));
        }
        moves.retain(|(to, from)| to != from);

        // What has been locked may be asked for meanwhile, even if nothing else needs it any more.
        let is_used = self.is_result_used();
        let locks = self.graph[self.node].state.as_ref().expect("a call has one");
        self.spill(held.only(|value| locks.values().any(|lock| lock == value)).used);
        self.release_dead();
        self.spill(u64::MAX);
        self.make_moves(moves);
        self.held = Held::NOTHING;
        self.fresh = None;
        self.transfer();

        let block = &self.graph[self.block];
        let is_caught = block.nodes.ends_with(&[self.node, block.nodes[block.nodes.len() - 1]])
            && self.graph.jump(self.block).operation == Operation::Catch;
        let point = self.point(PointKind::Call { handler: is_caught.then(|| block.successors[1].0) });
        self.add_point(point);
        if is_used {
            self.write_from(TEMP);
        }
    }

    fn transfer(&mut self) {
        if let Some(address) = self.graph.bits(self.input(0)) {
            // SAFETY: the builder has put a method's address there, and the graph depends on its class.
            let method = unsafe { &*std::ptr::with_exposed_provenance::<Method>(address as usize) };
            self.cache.make_callable(self.vm, method);
        }
        self.asm.call_through(Place::at(TEMP, ENTRY));
    }

    /// The cache has no entry for null.
    pub fn target(&mut self, site: Pointer<VirtualSite>) {
        let receiver = self.read(0);
        let done = self.asm.label();
        let miss = self.assist(Assist::Select(site), &[receiver], done);
        // SAFETY: the site's method is one of the graph's levels, which keeps it alive.
        let target = self.ask(unsafe { site.get() }.cache_key, receiver, miss);
        self.asm.load(Width::U64, TEMP, target);
        self.asm.bind(done);
        self.write_from(TEMP);
    }

    /// A `MemberName` remembers its method, and what its last receiver has selected.
    pub fn linked(&mut self) {
        let operands: Vec<Hard> = (0..self.graph[self.node].inputs.len()).map(|input| self.read(input)).collect();
        let done = self.asm.label();
        let miss = self.assist(Assist::Link { has_receiver: operands.len() > 1 }, &operands, done);
        let member = operands[0];
        if let Some(&receiver) = operands.get(1) {
            self.asm.load(Width::U32, SPARE, class_of(receiver));
            self.asm.compare_with(Size::Narrow, SPARE, Place::inside(member, MEMBER_RECEIVER));
            self.asm.jump_if(When::NotEqual, miss);
        }
        self.asm.load(
            Width::U64,
            TEMP,
            Place::inside(member, if operands.len() > 1 { MEMBER_SELECTED } else { MEMBER_METHOD }),
        );
        self.asm.compare(Size::Wide, TEMP, 0);
        self.asm.jump_if(When::Equal, miss);
        // A method that has never been called from machine code has no entry yet.
        self.asm.compare_stored(Size::Wide, Place::at(TEMP, ENTRY), 0);
        self.asm.jump_if(When::Equal, miss);
        self.asm.bind(done);
        self.write_from(TEMP);
    }
}
