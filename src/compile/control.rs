//! Jumps, the places where paths meet, loops, and the ways out to the interpreter.

use super::Compiler;
use super::assembler::{Assembler, Bank, Condition, Hard, Integer, Label, Size, TEMP};
use super::cache::{HeldValue, Point, PointKind};
use super::registers::{Held, Shuffle, registers_of};
use super::set::Set;
use super::strips::Strip;
use crate::runtime::{Keys, Reg, SwitchTable};

/// How many registers of each bank a loop leaves free for the values that it computes on the way.
const FREE_IN_LOOP: usize = 2;
/// A loop of fewer instructions is worth aligning.
const SHORT_LOOP: usize = 32;
/// A switch with no more keys than this compares with each.
const FEW_KEYS: usize = 3;

/// An instruction that is jumped to.
pub enum Join {
    /// The jumps that have been seen so far, each with its registers.
    Open(Vec<(Label, Held)>),
    /// It has been decided where the values are to be.
    Settled(Label, Held),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct JoinKey {
    index: usize,
    is_in_fast_copy: bool,
}

/// Code that seldom runs, and so goes after all the rest. It starts with the instruction and the registers that its jump
/// had, and outside any loop's fast copy.
pub struct Stub {
    label: Label,
    index: usize,
    held: Held,
    emit: Box<dyn FnOnce(&mut Compiler)>,
}

impl Compiler<'_> {
    /// Starts the code of an instruction at which paths meet. `from_above` says that the one before runs on to it.
    pub fn start_join(&mut self, from_above: bool) {
        let index = self.index;
        let arriving = from_above.then_some(self.held);
        let (label, held) = self.settle(index, arriving);
        if from_above {
            self.shuffle(self.held.shuffle_to(&held), index);
        }
        self.held = held;
        self.check_reserved();
        let latches = &self.graph.nodes[index].latches;
        let length = latches.iter().map(|&latch| (latch as usize).abs_diff(index)).min();
        if length.is_some_and(|length| length < SHORT_LOOP) {
            self.asm.align();
        }
        self.asm.bind(label);
        let key = self.join_key(index);
        for (_, alias) in self.aliases.extract_if(.., |&mut (target, _)| target == key) {
            self.asm.bind(alias);
        }
        let Some(length) = length else { return };
        self.outer_loops.push((index + length, std::mem::replace(&mut self.loop_held, held)));
        // The safepoint of the loop. A longer round burns more.
        let exhausted = self.exit(PointKind::OutOfFuel);
        self.asm.burn(1 + length.min(200) as i32 / 4, exhausted);
    }

    fn join_key(&self, index: usize) -> JoinKey {
        let is_inside = |strip: &Strip| (strip.counted.header + 1..=strip.counted.latch).contains(&index);
        JoinKey { index, is_in_fast_copy: self.strip.as_ref().is_some_and(is_inside) }
    }

    /// Decides where values are at a join, unless that is done. It follows the path that brings the most.
    fn settle(&mut self, target: usize, arriving: Option<Held>) -> (Label, Held) {
        let key = self.join_key(target);
        let edges = match self.joins.remove(&key) {
            Some(Join::Open(edges)) => edges,
            None => Vec::new(),
            Some(Join::Settled(label, held)) => {
                self.joins.insert(key, Join::Settled(label, held));
                return (label, held);
            }
        };
        let live = self.liveness[target].live;
        let paths = edges.iter().map(|(_, held)| *held).chain(arriving);
        let mut held = paths.clone().max_by_key(|held| held.holding(live).count_ones()).unwrap_or(Held::NOTHING);
        for hard in Hard::all_in(held.used) {
            let reg = held.reg_in(hard);
            held.hold(hard, reg, paths.clone().any(|path| path.is_dirty(reg)));
        }
        if !self.graph.nodes[target].latches.is_empty() {
            held = self.arrangement_for_loop(target, &held);
        }
        let label = self.asm.label();
        self.joins.insert(key, Join::Settled(label, held));
        for (edge, path) in edges {
            let shuffle = path.shuffle_to(&held);
            if shuffle.is_empty() {
                self.aliases.push((key, edge));
            } else {
                self.shuffle_on_the_way(edge, shuffle, target, label);
            }
        }
        (label, held)
    }

    /// Makes `edge` lead to `join`, which is the label of the instruction at `target`.
    fn shuffle_on_the_way(&mut self, edge: Label, shuffle: Shuffle, target: usize, join: Label) {
        self.add_stub(edge, move |c| {
            c.shuffle(shuffle, target);
            c.asm.jump(join);
        });
    }

    /// The values that a loop uses most, where they already are if possible. A call would only drive them out again.
    fn arrangement_for_loop(&self, header: usize, before: &Held) -> Held {
        let mut held = Held::NOTHING;
        let Some(body) = self.graph.loop_at(header) else { return held };
        let mut uses = [0_u32; Set::CAPACITY];
        let mut written = Set::default();
        let counted = self.counted_loops.get(&header);
        for &index in &body {
            let operands = self.graph.nodes[index].operands;
            // The fast copy of a counted loop has registers of its own for its arrays and its limit.
            let is_pinned = counted.is_some_and(|counted| counted.accesses.contains_key(&index));
            let count = if counted.is_some_and(|counted| counted.latch == index) { 1 } else { usize::MAX };
            for reg in operands.reads().take(count).skip(is_pinned.into()).chain(operands.result) {
                uses[reg.index()] += 1;
            }
            if let Some(result) = operands.result {
                written.put(result, true);
            }
        }
        let is_wanted = |&reg: &Reg| uses[reg.index()] > 0 && self.liveness[header].live.has(reg);
        let mut wanted: Vec<Reg> = (0..self.code.registers as u16).map(Reg).filter(is_wanted).collect();
        wanted.sort_by_key(|reg| std::cmp::Reverse(uses[reg.index()]));
        for bank in [Bank::General, Bank::Float] {
            let pinned = counted.filter(|_| bank == Bank::General).map_or(0, |counted| 1 + counted.arrays.len());
            let room = registers_of(bank).count_ones() as usize - FREE_IN_LOOP - pinned;
            let chosen = wanted.iter().copied().filter(|&reg| self.bank_for(reg, header) == bank).take(room);
            let home = |reg| before.find(reg).filter(|hard| hard.bank() == bank);
            for reg in
                chosen.clone().filter(|&reg| home(reg).is_some()).chain(chosen.filter(|&reg| home(reg).is_none()))
            {
                let free = Hard::all_in(registers_of(bank) & !held.used).next();
                held.hold(home(reg).or(free).expect("there is room"), reg, written.has(reg));
            }
        }
        held
    }

    /// The label that takes the registers as they are now to the instruction at `target`.
    pub fn edge_to(&mut self, target: usize) -> Label {
        let held = self.held.only(self.liveness[target].needed);
        let edge = self.asm.label();
        let key = self.join_key(target);
        match self.joins.entry(key).or_insert(Join::Open(Vec::new())) {
            Join::Open(edges) => edges.push((edge, held)),
            &mut Join::Settled(label, goal) => match held.shuffle_to(&goal) {
                shuffle if shuffle.is_empty() => return label,
                shuffle => self.shuffle_on_the_way(edge, shuffle, target, label),
            },
        }
        edge
    }

    /// The current instruction's only target.
    pub fn target(&self) -> usize {
        self.graph.nodes[self.index].targets[0] as usize
    }

    pub fn jump_to(&mut self, target: usize) {
        let held = self.held.only(self.liveness[target].needed);
        let (label, goal) = self.settle(target, Some(held));
        self.shuffle(held.shuffle_to(&goal), target);
        self.asm.jump(label);
    }

    /// Jumps to the current instruction's target if the last comparison found `condition`.
    pub fn branch(&mut self, condition: Condition) {
        let target = self.target();
        if let Some(&Join::Settled(label, goal)) =
            self.joins.get(&self.join_key(target)).filter(|_| target <= self.index)
        {
            let shuffle = self.held.only(self.liveness[target].needed).shuffle_to(&goal);
            return self.loop_back(condition, shuffle, label, target);
        }
        let edge = self.edge_to(target);
        self.asm.jump_if(condition, edge);
    }

    /// A loop mostly goes round again, so its shuffle belongs in line.
    pub fn loop_back(&mut self, condition: Condition, shuffle: Shuffle, label: Label, header: usize) {
        if shuffle.is_empty() {
            return self.asm.jump_if(condition, label);
        }
        let leave = self.asm.label();
        self.asm.jump_if(condition.negated(), leave);
        self.shuffle(shuffle, header);
        self.asm.jump(label);
        self.asm.bind(leave);
    }

    pub fn switch(&mut self, key: Reg, table: &SwitchTable) {
        let key = self.read(key);
        let mut edges = rustc_hash::FxHashMap::default();
        let targets = self.graph.nodes[self.index].targets.iter();
        let labels: Vec<Label> =
            targets.map(|&it| *edges.entry(it).or_insert_with(|| self.edge_to(it as usize))).collect();
        let (&default, labels) = labels.split_last().expect("a switch has a default");
        match table.keys {
            Keys::ConsecutiveFrom(low) if labels.len() > FEW_KEYS => {
                self.asm.integer(Integer::Add, Size::Narrow, TEMP, key, i64::from(low.wrapping_neg()));
                self.asm.compare(Size::Narrow, TEMP, labels.len() as i64);
                self.asm.jump_if(Condition::AboveOrEqual, default);
                self.asm.jump_table(labels);
            }
            Keys::ConsecutiveFrom(low) => {
                self.search(key, &(low..=i32::MAX).take(labels.len()).collect::<Vec<_>>(), labels, default)
            }
            Keys::Sorted(ref keys) => self.search(key, keys, labels, default),
        }
    }

    /// A binary search, spelled out.
    fn search(&mut self, key: Hard, keys: &[i32], labels: &[Label], default: Label) {
        if keys.len() <= FEW_KEYS {
            for (&value, &label) in keys.iter().zip(labels) {
                self.asm.compare(Size::Narrow, key, i64::from(value));
                self.asm.jump_if(Condition::Equal, label);
            }
            return self.asm.jump(default);
        }
        let middle = keys.len() / 2;
        let upper = self.asm.label();
        self.asm.compare(Size::Narrow, key, i64::from(keys[middle]));
        self.asm.jump_if(Condition::GreaterOrEqual, upper);
        self.search(key, &keys[..middle], &labels[..middle], default);
        self.asm.bind(upper);
        self.search(key, &keys[middle..], &labels[middle..], default);
    }

    /// A point at the current instruction and position, with the values in these registers.
    pub fn point(&self, kind: PointKind, registers: u64) -> Point {
        let value = |hard| {
            let reg = self.held.reg_in(hard);
            HeldValue { reg, hard, is_narrow: self.facts[self.index].narrow.has(reg) }
        };
        let ip = &raw const self.code.instructions[self.index];
        let method = std::rc::Rc::as_ptr(&self.code.scopes[0].method);
        Point { kind, ip, method, address: self.asm.position(), held: Hard::all_in(registers).map(value).collect() }
    }

    fn add_stub(&mut self, label: Label, emit: impl FnOnce(&mut Compiler) + 'static) {
        self.stubs.push(Stub { label, index: self.index, held: self.held, emit: Box::new(emit) });
    }

    /// The label of a stub that `emit` will fill.
    pub fn out_of_line(&mut self, emit: impl FnOnce(&mut Compiler) + 'static) -> Label {
        let label = self.asm.label();
        self.add_stub(label, emit);
        label
    }

    /// Gives the current instruction to the interpreter. Its template must not have had any effect yet.
    pub fn stop(&mut self, kind: PointKind) {
        // The return address tells the exit routine which point this is.
        self.asm.call(self.exit_routine);
        self.points.push(self.point(kind, self.held.dirty));
    }

    /// The label of a stub that stops.
    pub fn exit(&mut self, kind: PointKind) -> Label {
        self.out_of_line(move |c| c.stop(kind))
    }

    pub fn stop_if(&mut self, condition: Condition) {
        let stop = self.exit(PointKind::Stop);
        self.asm.jump_if(condition, stop);
    }

    /// The label of a stub that has the interpreter's arm carry out the instruction, and goes on at `done`.
    pub fn assist(&mut self, done: Label) -> Label {
        self.out_of_line(move |c| {
            c.stop(PointKind::Assist);
            c.asm.jump(done);
        })
    }

    /// Emits `template`, which leaves any result in `TEMP` and may jump to the label that it is given to have the
    /// interpreter assist.
    pub fn assisted(&mut self, template: impl FnOnce(&mut Self, Label, Label)) {
        let done = self.asm.label();
        let assist = self.assist(done);
        template(self, assist, done);
        self.asm.bind(done);
        if let Some(result) = self.graph.nodes[self.index].operands.result {
            let result = self.write_any(result);
            self.asm.copy(result, TEMP);
        }
    }

    pub fn emit_stubs(&mut self) {
        while let Some(Stub { label, index, held, emit }) = self.stubs.pop() {
            self.index = index;
            self.held = held;
            self.asm.bind(label);
            emit(self);
        }
        self.asm.bind(self.pass_on);
        self.asm.return_to_caller();
        self.asm.bind(self.exit_routine);
        self.asm.jump_to_address(self.cache.exit_routine());
    }
}
