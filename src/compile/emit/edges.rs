//! Between blocks. The first path to come to a join decides where the values are there, and the others conform to that
//! *arrangement*. A phi is no instruction: it is one more move on each way in.
//!
//! ```text
//! v3 in rbx ───────────────────────╮
//!                                  ├─→  v9 = Phi v3, v5     in rbx
//! v5 in rsi ──── mov rbx, rsi ─────╯
//! ```

use std::ops::Range;

use smallvec::SmallVec;

use super::Emitter;
use super::assembler::{Assembler, Bank, FLOAT_TEMP, Hard, Label, SPARE, TEMP, When};
use super::registers::{Held, place_of, registers_of};
use crate::compile::ir::loops::Loop;
use crate::compile::ir::{BlockId, Graph, Integer, Operation, Size, Test, Value, Width};
use crate::compile::run::Spot;

/// How many registers of each bank a loop leaves free for the values that it computes on the way.
const FREE_IN_LOOP: usize = 3;
/// A loop of fewer nodes is worth aligning.
const SHORT_LOOP: usize = 40;
/// A switch with no more keys than this compares with each.
const FEW_KEYS: usize = 3;
const COMMON_CASE: f32 = 0.4;

/// Copies that are made as if all at once, each to the first spot from the second.
pub type Moves = SmallVec<[(Spot, Spot); 8]>;

/// A jump to a join whose arrangement has not been decided yet.
pub struct WaitingEdge {
    label: Label,
    from: BlockId,
    held: Held,
}

impl Emitter<'_> {
    pub fn start_block(&mut self, block: BlockId) {
        self.block = block;
        self.fresh = None;
        let mut aliases = Vec::new();
        for WaitingEdge { label, from, held } in std::mem::take(&mut self.blocks[block.index()].waiting) {
            self.settle(&held, from, block);
            let moves = self.moves_into(&held, from, block);
            if moves.is_empty() {
                aliases.push(label);
            } else {
                self.move_on_the_way(label, moves, block);
            }
        }
        let is_short_loop = |it: &Loop| it.header == block && self.loop_times(it).len() < SHORT_LOOP;
        if self.graph.is_header(block) && self.layout.is_hot(block) && self.layout.loops.iter().any(is_short_loop) {
            self.asm.align();
        }
        let start = &mut self.blocks[block.index()];
        start.position = self.asm.position();
        self.held = start.arrangement.expect("a block comes after one of its predecessors");
        for label in aliases.into_iter().chain([start.label]) {
            self.asm.bind(label);
        }
    }

    /// From its header to its last latch that is as hot.
    pub fn loop_times(&self, of: &Loop) -> Range<u32> {
        let times = |block: BlockId| &self.layout.blocks[block.index()].times;
        let latches = self.graph[of.header].predecessors[1..]
            .iter()
            .filter(|&&latch| self.layout.is_hot(latch) == self.layout.is_hot(of.header));
        times(of.header).start..latches.chain([&of.header]).map(|&it| times(it).end).max().unwrap_or(0)
    }

    /// Decides the arrangement of a block, unless that is done.
    fn settle(&mut self, held: &Held, from: BlockId, to: BlockId) {
        if self.blocks[to.index()].arrangement.is_some() {
            return;
        }
        let arrangement = match self.layout.loops.iter().find(|it| it.header == to) {
            Some(entered) => self.arrange_loop(held, entered),
            None => self.arrange_join(held, from, to),
        };
        self.blocks[to.index()].arrangement = Some(arrangement);
    }

    /// Values stay where they are, and a phi takes its input's place if it can.
    fn arrange_join(&self, held: &Held, from: BlockId, to: BlockId) -> Held {
        let mut goal = held.only(|value| self.liveness.is_live_into(to, value));
        let mut homeless: SmallVec<[Value; 4]> = SmallVec::new();
        for &phi in &self.graph[to].phis {
            let input = self.graph[phi].inputs[self.graph.place_among_predecessors(from, to)];
            match held.find(input).filter(|hard| goal.used & hard.bit() == 0) {
                Some(hard) => goal.hold(hard, phi, true),
                None => homeless.push(phi),
            }
        }
        for phi in homeless {
            if let Some(hard) = Hard::all_in(registers_of(self.hints.bank(phi)) & !goal.used).next() {
                goal.hold(hard, phi, true);
            }
        }
        goal
    }

    /// The values that the loop uses most, where they already are if possible. Unless there is room for all, they are
    /// spilled before it, so that it need not do that in each round. A call would drive them out of the registers anyway.
    fn arrange_loop(&self, held: &Held, entered: &Loop) -> Held {
        let graph = self.graph;
        let times = self.loop_times(entered);
        let is_usual = |block: &BlockId| graph[*block].frequency >= graph[entered.header].frequency / 2.0;
        let calls = entered
            .blocks()
            .filter(is_usual)
            .flat_map(|block| &graph[block].nodes)
            .any(|&it| graph[it].operation == Operation::Call);
        let uses =
            |value: Value| self.hints.uses_from(value, times.start).iter().take_while(|&&it| it < times.end).count();
        let invariants = self
            .liveness
            .live_into(entered.header)
            .filter(|&value| !calls && (uses(value) > 0 || held.find(value).is_some()));
        let mut wanted: Vec<Value> = graph[entered.header].phis.iter().copied().chain(invariants).collect();
        let is_phi = |value: Value| graph[value].block == entered.header;
        wanted.sort_by_key(|&value| std::cmp::Reverse(uses(value) + 2 * usize::from(is_phi(value))));

        let mut goal = Held::NOTHING;
        for bank in [Bank::General, Bank::Float] {
            let room = registers_of(bank).count_ones() as usize - FREE_IN_LOOP;
            let mut chosen: Vec<Value> =
                wanted.iter().copied().filter(|&it| self.hints.bank(it) == bank).take(room).collect();
            let has_room = chosen.len() < room && times.len() < SHORT_LOOP;
            chosen.retain(|&value| has_room || is_phi(value) || uses(value) > 0);
            let home = |value: Value| held.find(if is_phi(value) { graph[value].inputs[0] } else { value });
            chosen.sort_by_key(|&value| home(value).is_none());
            for value in chosen {
                let free = registers_of(bank) & !goal.used;
                let hard = home(value).filter(|hard| free & hard.bit() != 0).or(Hard::all_in(free).next());
                goal.hold(hard.expect("there is room"), value, is_phi(value) || (has_room && held.is_dirty(value)));
            }
        }
        goal
    }

    /// What turns `held` into the arrangement of `to`.
    fn moves_into(&mut self, held: &Held, from: BlockId, to: BlockId) -> Moves {
        let goal = self.blocks[to.index()].arrangement.expect("it has been settled");
        let mut moves = Moves::new();
        for hard in Hard::all_in(held.dirty) {
            let value = held.value_in(hard);
            if self.liveness.is_live_into(to, value) && !goal.is_dirty(value) {
                moves.push((Spot::Slot(self.slot(value)), Spot::Hard(hard)));
            }
        }
        for hard in Hard::all_in(goal.used).filter(|&hard| self.liveness.is_live_into(to, goal.value_in(hard))) {
            moves.push((Spot::Hard(hard), self.spot(held, goal.value_in(hard))));
        }
        for &phi in &self.graph[to].phis {
            let input = self.graph[phi].inputs[self.graph.place_among_predecessors(from, to)];
            moves.push((self.spot(&goal, phi), self.spot(held, input)));
        }
        moves.retain(|(to, from)| to != from);
        moves
    }

    /// A move is safe once no other still has to read its target. If none is, they form a cycle.
    pub fn make_moves(&mut self, mut moves: Moves) {
        while let Some(&(_, first_source)) = moves.first() {
            if let Some(safe) = moves.iter().position(|&(to, _)| moves.iter().all(|&(_, from)| from != to)) {
                let (to, from) = moves.swap_remove(safe);
                self.make_move(to, from);
            } else {
                self.make_move(Spot::Hard(FLOAT_TEMP), first_source);
                moves.iter_mut().filter(|(_, from)| *from == first_source).for_each(|it| it.1 = Spot::Hard(FLOAT_TEMP));
            }
        }
    }

    pub fn make_move(&mut self, to: Spot, from: Spot) {
        match (to, from) {
            (Spot::Hard(to), Spot::Hard(from)) => self.asm.copy(to, from),
            (Spot::Hard(to), Spot::Slot(slot)) => self.asm.load(Width::U64, to, place_of(slot)),
            (Spot::Hard(to), Spot::Constant(index)) => self.asm.constant(to, self.tables.bits(index) as i64),
            (Spot::Slot(slot), Spot::Hard(from)) => self.asm.store(Width::U64, place_of(slot), from),
            (Spot::Slot(_), _) => {
                self.make_move(Spot::Hard(SPARE), from);
                self.make_move(to, Spot::Hard(SPARE));
            }
            _ => unreachable!("a move is to a register or a slot"),
        }
    }

    fn move_on_the_way(&mut self, label: Label, moves: Moves, to: BlockId) {
        let target = self.blocks[to.index()].label;
        let stub = move |e: &mut Emitter| {
            e.make_moves(moves);
            e.asm.jump(target);
        };
        self.stubs.push((label, Box::new(stub)));
    }

    /// The label that takes the registers as they are now to a successor of the current fork.
    fn edge_to(&mut self, successor: BlockId) -> Label {
        let held = self.held.only(|value| self.liveness.is_live_into(successor, value));
        let label = self.blocks[successor.index()].label;
        if !self.layout.blocks[successor.index()].is_skipped {
            self.blocks[successor.index()].arrangement = Some(held);
            return label;
        }
        let join = self.graph[successor].successors[0];
        if self.layout.is_hot(successor) && self.graph[successor].frequency * 2.0 >= self.graph[join].frequency {
            self.settle(&held, successor, join);
        }
        if self.blocks[join.index()].arrangement.is_none() {
            self.blocks[join.index()].waiting.push(WaitingEdge { label, from: successor, held });
            return label;
        }
        let moves = self.moves_into(&held, successor, join);
        if moves.is_empty() {
            return self.blocks[join.index()].label;
        }
        self.move_on_the_way(label, moves, join);
        label
    }

    pub fn goto(&mut self, next: Option<BlockId>) {
        let to = self.graph[self.block].successors[0];
        self.conform(self.block, to);
        let label = self.blocks[to.index()].label;
        if Graph::is_back_edge(self.block, to) {
            // A longer round burns more.
            let length = self.time.saturating_sub(self.layout.blocks[to.index()].times.start);
            self.asm.burn(1 + length.min(200) as i32 / 4);
            self.asm.jump_if(When::GreaterOrEqual, label);
            self.asm.jump(self.blocks[to.index()].safepoint.expect("a header comes before its latches"));
        } else if next != Some(to) {
            self.asm.jump(label);
        }
    }

    pub fn branch(&mut self, test: Test, next: Option<BlockId>) {
        let [if_so, otherwise] = self.graph[self.block].successors[..] else { unreachable!("a branch has two") };
        let tested = self.read_tested(test);
        let preference = |side: BlockId| (Some(self.destination(side)) == next, self.graph[side].frequency);
        let jumps_if = preference(if_so) < preference(otherwise);
        let (away, onwards) = if jumps_if { (if_so, otherwise) } else { (otherwise, if_so) };
        let label = self.edge_to(away);
        self.jump_if(test, tested, jumps_if, label);
        self.go_on_to(onwards, next);
    }

    /// The block whose code comes next on the way to a successor.
    fn destination(&self, successor: BlockId) -> BlockId {
        if self.layout.blocks[successor.index()].is_skipped { self.graph[successor].successors[0] } else { successor }
    }

    fn go_on_to(&mut self, successor: BlockId, next: Option<BlockId>) {
        let to = self.destination(successor);
        if to == successor {
            self.edge_to(successor);
        } else {
            self.conform(successor, to);
        }
        if next != Some(to) {
            self.asm.jump(self.blocks[to.index()].label);
        }
    }

    /// Emits the moves of an edge that leads to a join.
    fn conform(&mut self, from: BlockId, to: BlockId) {
        let held = self.held;
        self.settle(&held, from, to);
        let moves = self.moves_into(&held, from, to);
        self.make_moves(moves);
    }

    /// The call's point leads to the second successor, with nothing in the registers.
    pub fn catch(&mut self, next: Option<BlockId>) {
        let [returned, thrown] = self.graph[self.block].successors[..] else { unreachable!("a catch has two") };
        self.blocks[thrown.index()].arrangement = Some(Held::NOTHING);
        self.go_on_to(returned, next);
    }

    pub fn switch(&mut self, cases: &[(i32, usize)]) {
        let key = self.read(0);
        let labels: Vec<Label> = self.graph[self.block].successors.iter().map(|&it| self.edge_to(it)).collect();
        // A comparison is easier to predict than a jump through a table. A few keys get one each anyway.
        let candidates = if cases.len() > FEW_KEYS { cases } else { &[] };
        for &(value, successor) in candidates {
            let share =
                self.graph[self.graph[self.block].successors[successor]].frequency / self.graph[self.block].frequency;
            if share > COMMON_CASE && cases.iter().filter(|&&(_, other)| other == successor).count() == 1 {
                self.asm.compare(Size::Narrow, key, i64::from(value));
                self.asm.jump_if(When::Equal, labels[successor]);
            }
        }
        let cases: Vec<(i32, Label)> = cases.iter().map(|&(key, successor)| (key, labels[successor])).collect();
        self.search(key, &cases, labels[labels.len() - 1]);
    }

    /// A binary search, spelled out, down to where the keys are few, or dense enough for a table.
    fn search(&mut self, key: Hard, cases: &[(i32, Label)], default: Label) {
        if cases.len() <= FEW_KEYS {
            for &(value, label) in cases {
                self.asm.compare(Size::Narrow, key, i64::from(value));
                self.asm.jump_if(When::Equal, label);
            }
            return self.asm.jump(default);
        }
        let (lowest, _) = cases[0];
        let (highest, _) = cases[cases.len() - 1];
        let span = highest.abs_diff(lowest) as usize + 1;
        if span <= 8 * cases.len() {
            let mut table = vec![default; span];
            cases.iter().for_each(|&(value, label)| table[value.abs_diff(lowest) as usize] = label);
            self.asm.integer(Integer::Add, Size::Narrow, TEMP, key, i64::from(lowest.wrapping_neg()));
            self.asm.compare(Size::Narrow, TEMP, span as i64);
            self.asm.jump_if(When::AboveOrEqual, default);
            return self.asm.jump_table(&table);
        }
        let (lower, upper) = cases.split_at(cases.len() / 2);
        let at_upper = self.asm.label();
        self.asm.compare(Size::Narrow, key, i64::from(upper[0].0));
        self.asm.jump_if(When::GreaterOrEqual, at_upper);
        self.search(key, lower, default);
        self.asm.bind(at_upper);
        self.search(key, upper, default);
    }
}
