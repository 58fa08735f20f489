//! Branches, merges and loops.

use rustc_hash::FxHashMap;

use super::instructions::Comparison;
use super::{Builder, Edge, Outcome, Registers};
use crate::compile::ir::{BlockId, Inputs, Operation, Reason, Test, Value};
use crate::compile::passes::fold::simplify_test;
use crate::runtime::{Keys, Mode, Op, SwitchTable};

/// The share of a way that is compiled although it has hardly been taken.
pub const RARELY: f32 = 0.001;
/// How often a loop is taken to go round, until its test says.
const ROUNDS: f32 = 8.0;
/// How many jumps a path is followed through before it waits for others.
const MOST_HOPS: usize = 4;

impl Builder<'_> {
    /// Goes through the frame's method, until each path has returned, thrown or trapped.
    pub fn run_from(&mut self, start: usize) {
        self.wait_at(start);
        while let Some((rank, (index, edges))) = self.frame.waiting.pop_first() {
            self.frame.passed = Some(rank);
            self.frame.index = index;
            self.merge(edges);
            if self.frame.outline.is_header(index) {
                self.start_loop();
            }
            while self.instruction() {
                let next = self.frame.index + 1;
                if self.frame.outline.is_join(next) {
                    self.go_to(next);
                    break;
                }
                self.frame.index = next;
            }
        }
    }

    /// The current path goes on at an instruction. The frame stays as it is, for the next path to start from.
    ///
    /// *Jump threading*: it is followed further while it is clear where it leads. An inlined `hasNext()` returns 1 on one
    /// path and 0 on another, and so neither needs the test that comes next.
    pub fn go_to(&mut self, mut index: usize) {
        for _ in 0..MOST_HOPS {
            let op = self.frame.code.op(index);
            let target = self.frame.code.targets(index).next();
            let is_taken = match op {
                _ if self.frame.outline.is_header(index) => None,
                Op::Goto { .. } => Some(true),
                Op::Return { src } => return self.return_value(self.get(src)),
                Op::ReturnVoid => return self.return_value(Value::ZERO),
                _ => self.comparison(op).and_then(|it| Some(self.decide(it.test, &it.inputs)? == it.jumps_if)),
            };
            let Some(is_taken) = is_taken else { break };
            index = target.filter(|_| is_taken).unwrap_or(index + 1);
        }
        if self.frame.passed < Some(self.frame.outline.rank(index)) {
            self.wait_at(index);
        } else {
            self.close_loop(index);
        }
    }

    fn wait_at(&mut self, index: usize) {
        let edge = Edge { block: self.block, registers: Registers::from_slice(&self.frame.registers) };
        let (_, edges) = self.frame.waiting.entry(self.frame.outline.rank(index)).or_insert((index, Vec::new()));
        edges.push(edge);
    }

    pub fn return_value(&mut self, value: Value) {
        if self.frame.level == 0 {
            self.add(Operation::Return, &[value]);
        } else {
            self.frame.returns.push(self.outcome(value));
        }
    }

    /// Ends each block with a jump to a new one, and goes on there.
    pub fn join(&mut self, blocks: &[BlockId]) {
        for &block in blocks {
            self.block = block;
            self.append(Operation::Goto, &[], None);
        }
        let frequency = blocks.iter().map(|&block| self.graph[block].frequency).sum();
        let joined = self.graph.add_block(blocks, frequency);
        self.open(joined);
    }

    /// The value that is the one of `inputs` for the way by which the current block is entered.
    fn choose(&mut self, inputs: &[Value], is_reference: bool) -> Value {
        if inputs.iter().all(|&input| input == inputs[0]) {
            return inputs[0];
        }
        self.graph.add_phi(self.block, inputs, is_reference)
    }

    fn merge(&mut self, mut edges: Vec<Edge>) {
        if edges.len() == 1 {
            let Edge { block, registers } = edges.remove(0);
            self.frame.registers = registers;
            return self.open(block);
        }
        self.join(&edges.iter().map(|edge| edge.block).collect::<Vec<_>>());
        for reg in self.frame.outline.clone().live_at(self.frame.index) {
            let inputs: Inputs = edges.iter().map(|edge| edge.registers[reg.index()]).collect();
            let value = self.choose(&inputs, self.holds_reference(reg, self.frame.index));
            self.set(reg, value);
        }
    }

    /// Makes one path of several that all have an exception. Returns that, unless there is no path.
    pub fn merge_exceptions(&mut self, throws: &[Outcome]) -> Option<Value> {
        match throws {
            [] => return None,
            [only] => self.open(only.block),
            _ => self.join(&throws.iter().map(|outcome| outcome.block).collect::<Vec<_>>()),
        }
        let exception = self.choose(&throws.iter().map(|outcome| outcome.value).collect::<Inputs>(), true);
        self.facts.learn_not_null(exception);
        Some(exception)
    }

    /// It is not yet known what the loop will write, so each register that it might gets a phi.
    fn start_loop(&mut self) {
        let index = self.frame.index;
        let outline = self.frame.outline.clone();
        self.join(&[self.block]);
        self.graph[self.block].frequency *= ROUNDS;
        for reg in outline.live_at(index).filter(|&reg| outline.loop_writes(index, reg)) {
            let phi = self.graph.add_phi(self.block, &[self.get(reg)], self.holds_reference(reg, index));
            self.set(reg, phi);
        }
        self.add(Operation::Safepoint, &[]);
        self.frame
            .headers
            .insert(index, Edge { block: self.block, registers: Registers::from_slice(&self.frame.registers) });
    }

    /// A jump back. It cannot be made if this code has started inside that loop, or has come in by its side.
    fn close_loop(&mut self, index: usize) {
        let outline = self.frame.outline.clone();
        let fits = |header: &&Edge| {
            let is_foreseen = |reg| outline.loop_writes(index, reg) || header.registers[reg.index()] == self.get(reg);
            self.graph.dominates(header.block, self.block) && outline.live_at(index).all(is_foreseen)
        };
        let Some(header) = self.frame.headers.get(&index).filter(fits).map(|header| header.block) else {
            let here = std::mem::replace(&mut self.frame.index, index);
            self.trap(Reason::OtherLoop);
            self.frame.index = here;
            return;
        };
        let with_phis = outline.live_at(index).filter(|&reg| outline.loop_writes(index, reg));
        for (place, reg) in with_phis.enumerate() {
            let phi = self.graph[header].phis[place];
            let value = self.get(reg);
            self.graph[phi].inputs.push(value);
        }
        self.append(Operation::Goto, &[], None);
        self.graph.add_edge(self.block, header);
    }

    /// Ends the block with a branch. Returns the blocks for if the test holds, and if not; none for what cannot happen.
    pub fn fork(&mut self, mut test: Test, inputs: &[Value], likelihood: f32) -> [Option<BlockId>; 2] {
        let mut inputs = Inputs::from_slice(inputs);
        let is_same = simplify_test(&mut self.graph, &self.facts, &mut test, &mut inputs);
        let mut sides = match self.facts.decide(&self.graph, test, &inputs) {
            Some(true) => [Some(self.block), None],
            Some(false) => [None, Some(self.block)],
            None => {
                self.append(Operation::Branch(test), &inputs, None);
                let likelihood = if is_same { likelihood } else { 1.0 - likelihood };
                let frequency = self.frequency();
                [likelihood, 1.0 - likelihood].map(|share| Some(self.graph.add_block(&[self.block], frequency * share)))
            }
        };
        if !is_same {
            sides.swap(0, 1);
        }
        sides
    }

    /// With `-Xcomp` there is no profile to trust.
    pub fn trusts_profile(&self) -> bool {
        self.vm.options.flags.mode() != Mode::Compiled
    }

    pub fn branch(&mut self, Comparison { test, inputs, jumps_if }: Comparison) {
        let index = self.frame.index;
        let target = self.frame.code.targets(index).next().expect("a branch has one");
        let place_if = |holds: bool| if holds == jumps_if { target } else { index + 1 };
        if let Some(holds) = self.decide(test, &inputs) {
            return self.go_to(place_if(holds));
        }
        let counts = [true, false].map(|holds| f32::from(self.observed().branch_count(holds == jumps_if)));
        let is_unseen = counts.map(|count| count == 0.0 && self.trusts_profile());
        // The test of a loop stays a branch, since the passes look for that.
        let tests_loop =
            self.graph[self.block].nodes.first().is_some_and(|&it| self.graph[it].operation == Operation::Safepoint);
        match is_unseen {
            [true, true] => return self.trap(Reason::Unseen),
            [_, holds] if is_unseen.contains(&true) && !tests_loop => {
                self.guard(test, &inputs, holds, Reason::Unseen);
                return self.go_to(place_if(holds));
            }
            _ => {}
        }
        let total = counts[0] + counts[1];
        // The counts know better how often a loop goes round, and how often it is left.
        self.graph[self.block].frequency = self.frequency().max(total * self.frame.scale);
        let sides = self.fork(test, &inputs, (counts[0] + RARELY) / (total + 2.0 * RARELY));
        for (side, holds) in [(0, true), (1, false)] {
            self.open(sides[side].expect("the outcome is not known"));
            if is_unseen[side] {
                self.trap(Reason::Unseen);
            } else {
                self.go_to(place_if(holds));
            }
        }
    }

    pub fn switch(&mut self, key: Value, table: &SwitchTable) {
        let targets: Vec<usize> = self.frame.code.targets(self.frame.index).collect();
        let keys: Vec<i32> = match &table.keys {
            Keys::ConsecutiveFrom(low) => (*low..=i32::MAX).take(targets.len() - 1).collect(),
            Keys::Sorted(keys) => keys.to_vec(),
        };
        if let Some(bits) = self.graph.bits(key) {
            return self.go_to(targets[keys.binary_search(&(bits as i32)).unwrap_or(keys.len())]);
        }
        let mut counts: FxHashMap<usize, f32> = FxHashMap::default();
        for (&target, count) in targets.iter().zip(&table.counts) {
            *counts.entry(target).or_default() += count.get() as f32 + if self.trusts_profile() { 0.0 } else { 1.0 };
        }
        // All the places that have never been reached share one trap. The default's way comes last.
        let way_to = |target: usize| Some(target).filter(|target| counts[target] > 0.0);
        let default = way_to(targets[keys.len()]);
        let mut ways: Vec<Option<usize>> = targets.iter().map(|&it| way_to(it)).filter(|&way| way != default).collect();
        ways.sort_unstable();
        ways.dedup();
        let number = |(key, target): (i32, usize)| Some((key, ways.binary_search(&way_to(target)).ok()?));
        let cases = keys.into_iter().zip(targets).filter_map(number).collect();
        ways.push(default);

        let from = self.block;
        let scale = self.frequency() / counts.values().sum::<f32>().max(1.0);
        self.append(Operation::Switch(self.graph.switches.len() as u32), &[key], None);
        self.graph.switches.push(cases);
        for way in ways {
            let block = self.graph.add_block(&[from], way.map_or(RARELY, |target| counts[&target]) * scale);
            self.open(block);
            match way {
                Some(target) => self.go_to(target),
                None => self.trap(Reason::Unseen),
            }
        }
    }
}
