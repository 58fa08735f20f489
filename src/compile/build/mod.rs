//! Register code → graph. The builder runs the method in its mind: where the loop would have a number in a register,
//! it has the node that will compute that number.
//!
//! ```text
//! register code              the registers afterwards       the graph gets
//! IAddImm r2 = r1 + 1        r1: v1   r2: v2                v2 = Add v1, 1
//! Move    r1 = r2            r1: v2   r2: v2                nothing
//! ```
//!
//! A branch splits the run in two. Each part waits, as an [`Edge`], until all others that lead to its instruction have
//! come. Then they are merged, with a phi for each register that they disagree on. A way that the profile has never seen
//! taken is not followed at all, and gets a guard or a trap instead.
//!
//! | file | job |
//! | --- | --- |
//! | `outline` | what must be known of a method beforehand |
//! | `control` | branches, merges and loops |
//! | `instructions`, `objects`, `exceptions` | what each instruction is made of |
//! | `calls`, `inlining`, `intrinsics` | finding a call's target, and putting something better in its place |

mod calls;
mod control;
mod exceptions;
mod inlining;
mod instructions;
pub mod intrinsics;
mod objects;
pub mod outline;

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ir::{BlockId, FrameState, Graph, Inputs, Level, Node, Operation, Position, Reason, Test, Value};
use super::passes::facts::Facts;
use super::passes::fold::{fold, simplify_test};
use super::tiers::Effort;
use crate::runtime::{Observed, Pointer, Reg, Translation, VirtualSite, Vm};
pub use inlining::MOST_REGISTERS;
use outline::Outline;

/// A path that waits to be merged: an unfinished block, and the registers at its end.
struct Edge {
    block: BlockId,
    registers: Registers,
}

type Registers = SmallVec<[Value; 16]>;

/// A path on which a call has returned or thrown: an unfinished block, and the result or the exception.
#[derive(Clone, Copy)]
struct Outcome {
    block: BlockId,
    value: Value,
}

/// A method that is being gone through: the one to compile, or one that is inlined.
struct Frame {
    level: u16,
    code: Rc<Translation>,
    outline: Rc<Outline>,
    /// Turns a count of its profile into a frequency.
    scale: f32,
    callers: Callers,

    // Where the run stands.
    index: usize,
    registers: Registers,
    /// The paths that wait, by the rank of their instruction; and the last rank whose turn has come.
    waiting: BTreeMap<u32, (usize, Vec<Edge>)>,
    passed: Option<u32>,
    /// For each loop's first instruction, its header and the registers there.
    headers: FxHashMap<usize, Edge>,
    returns: Vec<Outcome>,
    throws: Vec<Outcome>,
}

/// The frames below an inlined one. They stay as they are until it ends.
#[derive(Default)]
struct Callers {
    registers: Vec<(Reg, Value)>,
    /// Those among them with a locked object.
    locks: Vec<(Reg, Value)>,
    /// Whether one of them has something to do about an exception.
    have_handlers: bool,
}

struct Builder<'vm> {
    vm: &'vm Vm,
    graph: Graph,
    facts: Facts<'vm>,
    frame: Frame,
    /// The unfinished block that nodes are added to.
    block: BlockId,
    effort: Effort,
    /// For each key of the inline cache, the first site that had it. So equal questions are equal nodes.
    sites: FxHashMap<u64, Pointer<VirtualSite>>,
}

/// Makes the graph of a method from the instruction at `start` on. Its parameters are the values of `parameters`.
pub fn build(vm: &Vm, code: &Rc<Translation>, start: usize, parameters: &[Reg], effort: Effort) -> Option<Graph> {
    let mut graph = Graph::new();
    graph.class(&code.method.class());
    graph.levels.push(Level { code: code.clone(), caller: None, base: Reg(0) });
    let mut builder = Builder {
        vm,
        graph,
        facts: Facts::new(vm),
        frame: Frame::new(0, code, Outline::of(code)?, inlining::root_scale(code), Callers::default()),
        block: BlockId::ENTRY,
        effort,
        sites: FxHashMap::default(),
    };
    builder.open(BlockId::ENTRY);
    for (&reg, number) in parameters.iter().zip(0..) {
        let parameter = builder.append(Operation::Parameter(number), &[], None);
        builder.graph[parameter].is_reference = builder.holds_reference(reg, start);
        builder.set(reg, parameter);
    }
    if start == outline::first_instruction(code)
        && !code.method.access.is_static()
        && !builder.frame.outline.is_header(start)
    {
        builder.facts.learn_not_null(builder.get(Reg(0)));
    }
    builder.run_from(start);
    builder.graph.find_order();
    Some(builder.graph)
}

impl Frame {
    fn new(level: u16, code: &Rc<Translation>, outline: Rc<Outline>, scale: f32, callers: Callers) -> Frame {
        Frame {
            level,
            code: code.clone(),
            outline,
            scale,
            callers,
            index: 0,
            registers: Registers::from_elem(Value::ZERO, code.registers),
            waiting: BTreeMap::new(),
            passed: None,
            headers: FxHashMap::default(),
            returns: Vec::new(),
            throws: Vec::new(),
        }
    }
}

impl Builder<'_> {
    fn get(&self, reg: Reg) -> Value {
        self.frame.registers[reg.index()]
    }

    fn set(&mut self, reg: Reg, value: Value) {
        self.frame.registers[reg.index()] = value;
    }

    /// What the frame map says before the instruction at `index`.
    fn holds_reference(&self, reg: Reg, index: usize) -> bool {
        self.frame.code.maps.has(self.frame.code.origins[index].map, reg)
    }

    /// The current instruction's profile.
    fn observed(&self) -> &Observed {
        &self.frame.code.instructions[self.frame.index].observed
    }

    /// Whether a rare case has come up at the current instruction, so that it is no good to bet against that again.
    fn has_failed(&self) -> bool {
        self.observed().has_failed.get()
    }

    fn frequency(&self) -> f32 {
        self.graph[self.block].frequency
    }

    /// Goes on adding nodes to an unfinished block.
    fn open(&mut self, block: BlockId) {
        self.block = block;
        self.facts.enter(&self.graph, block);
    }

    fn position(&self) -> Position {
        Position { level: self.frame.level, index: self.frame.index as u16 }
    }

    /// The values of some of the frame's registers, after those of its callers.
    fn with_registers(&self, of_callers: &[(Reg, Value)], own: impl Iterator<Item = Reg>) -> Vec<(Reg, Value)> {
        let base = self.graph.levels[usize::from(self.frame.level)].base;
        let mut registers = Vec::with_capacity(of_callers.len() + 8);
        registers.extend_from_slice(of_callers);
        registers.extend(own.map(|reg| (base.plus(reg.index()), self.get(reg))));
        registers
    }

    fn state_with(&self, registers: Vec<(Reg, Value)>) -> Box<FrameState> {
        Box::new(FrameState { position: self.position(), registers, objects: Vec::new() })
    }

    /// The frames before the current instruction.
    fn state(&self) -> Box<FrameState> {
        self.state_with(
            self.with_registers(&self.frame.callers.registers, self.frame.outline.live_at(self.frame.index)),
        )
    }

    /// Adds a node just as it is.
    fn append(&mut self, operation: Operation, inputs: &[Value], state: Option<Box<FrameState>>) -> Value {
        let value = self.graph.append(self.block, Node::new(operation, inputs));
        self.graph[value].state = state;
        self.facts.note(&self.graph, value);
        value
    }

    /// The result of an operation: a new node, unless it is known already.
    fn add(&mut self, mut operation: Operation, inputs: &[Value]) -> Value {
        let mut inputs = Inputs::from_slice(inputs);
        if let Some(known) = fold(&mut self.graph, &mut self.facts, &mut operation, &mut inputs) {
            return known;
        }
        let state = operation.needs_state().then(|| self.state());
        self.append(operation, &inputs, state)
    }

    /// The outcome of a test, if that is known here.
    fn decide(&mut self, mut test: Test, inputs: &[Value]) -> Option<bool> {
        let mut inputs = Inputs::from_slice(inputs);
        let is_same = simplify_test(&mut self.graph, &self.facts, &mut test, &mut inputs);
        self.facts.decide(&self.graph, test, &inputs).map(|outcome| outcome == is_same)
    }

    /// From here on, the test has come out as expected.
    fn guard(&mut self, mut test: Test, inputs: &[Value], expected: bool, reason: Reason) {
        let mut inputs = Inputs::from_slice(inputs);
        let expected = expected == simplify_test(&mut self.graph, &self.facts, &mut test, &mut inputs);
        if self.facts.decide(&self.graph, test, &inputs) != Some(expected) {
            self.append(Operation::Guard { test, expected, reason }, &inputs, Some(self.state()));
        }
    }

    /// A guard for what the specification requires. If it fails, the interpreter throws.
    fn check(&mut self, test: Test, inputs: &[Value]) {
        self.guard(test, inputs, true, Reason::Check);
    }

    fn non_null(&mut self, object: Value) -> Value {
        self.guard(Test::EQUAL, &[object, Value::ZERO], false, Reason::Check);
        object
    }

    /// Ends the path: the interpreter takes over before the current instruction.
    fn trap(&mut self, reason: Reason) {
        self.add(Operation::Trap(reason), &[]);
    }

    fn outcome(&self, value: Value) -> Outcome {
        Outcome { block: self.block, value }
    }
}
