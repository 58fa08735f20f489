//! What the allocation of registers likes to know of a value's future.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use super::assembler::{ARGUMENTS, Bank, Hard};
use super::layout::Layout;
use crate::compile::ir::{Graph, Operation, Size, Test, Unary, Value, Width};

pub struct Hints {
    /// When each value is wanted in a register, in the order of the layout. A frame state takes it from anywhere.
    uses: Vec<SmallVec<[u32; 4]>>,
    goals: Vec<Option<Goal>>,
    floating: FixedBitSet,
    /// This one is more than a hint: the values that may have bits set in their upper half.
    wide: FixedBitSet,
}

/// Where a value is going to be copied, which is saved if it is made there.
#[derive(Clone, Copy)]
pub enum Goal {
    Phi(Value),
    Argument(Hard),
}

/// The banks of an operation's result and of its first inputs, where these must be floating point.
fn floating_parts(operation: Operation) -> (bool, usize) {
    match operation {
        Operation::Float(..) | Operation::FusedMultiplyAdd(_) => (true, 3),
        Operation::Unary(operator, _) if operator.is_floating() => (true, 1),
        Operation::Convert { from, to } => (Bank::of(to) == Bank::Float, (Bank::of(from) == Bank::Float).into()),
        Operation::Sign { kind, .. } if Bank::of(kind) == Bank::Float => (false, 2),
        Operation::Select(condition, _) if condition.is_floating() => (false, 2),
        _ if matches!(operation.test(), Some(Test::Compare(condition, _)) if condition.is_floating()) => (false, 2),
        _ if matches!(operation.test(), Some(Test::SameNumber(_))) => (false, 2),
        _ => (false, 0),
    }
}

/// Whether its template ends in an operation on 32 bits. A phi and a select are as their inputs are.
fn gives_narrow(operation: Operation) -> bool {
    match operation {
        Operation::Constant(bits) => bits >> 32 == 0,
        Operation::Integer(_, size) => size == Size::Narrow,
        Operation::Unary(Unary::CountOnes | Unary::LeadingZeros | Unary::TrailingZeros, _) => true,
        Operation::Extend(width) => !matches!(width, Width::I32 | Width::U64),
        Operation::Load(access) => access.width != Width::U64,
        _ => matches!(operation, Operation::Length | Operation::Phi | Operation::Select(..)),
    }
}

impl Hints {
    pub fn of(graph: &Graph, layout: &Layout) -> Hints {
        let count = graph.nodes.len();
        let mut hints = Hints {
            uses: vec![SmallVec::new(); count],
            goals: vec![None; count],
            floating: FixedBitSet::with_capacity(count),
            wide: (0..count)
                .filter(|&it| !graph.nodes[it].is_reference && !gives_narrow(graph.nodes[it].operation))
                .collect(),
        };
        hints.wide.grow(count);
        for &block in &layout.order {
            for (&node, time) in graph[block].nodes.iter().zip(layout.blocks[block.index()].times.clone()) {
                hints.note_node(graph, node, time);
            }
            for &successor in &graph[block].successors {
                let is_skipped = layout.blocks[successor.index()].is_skipped;
                let [from, to] =
                    if is_skipped { [successor, graph[successor].successors[0]] } else { [block, successor] };
                for &phi in &graph[to].phis {
                    let input = graph[phi].inputs[graph.place_among_predecessors(from, to)];
                    hints.uses[input.index()].push(layout.blocks[block.index()].times.end - 1);
                    hints.goals[input.index()].get_or_insert(Goal::Phi(phi));
                }
            }
        }
        let choices: Vec<Value> = graph
            .values()
            .filter(|&it| matches!(graph[it].operation, Operation::Phi | Operation::Select(..)))
            .collect();
        while hints.spread(graph, &choices) {}
        hints
    }

    fn note_node(&mut self, graph: &Graph, node: Value, time: u32) {
        let inputs = &graph[node].inputs;
        let (gives_float, floating_inputs) = floating_parts(graph[node].operation);
        self.floating.extend(gives_float.then_some(node.index()));
        self.floating.extend(inputs.iter().take(floating_inputs).map(|input| input.index()));
        for input in inputs {
            self.uses[input.index()].push(time);
        }
        if graph[node].operation == Operation::Call {
            for (argument, hard) in inputs[1..].iter().zip(ARGUMENTS) {
                self.goals[argument.index()].get_or_insert(Goal::Argument(hard));
            }
        }
    }

    /// A phi and its inputs like the same bank. Returns whether anything has changed.
    fn spread(&mut self, graph: &Graph, choices: &[Value]) -> bool {
        let mut has_changed = false;
        for &choice in choices {
            let inputs = graph[choice].inputs.iter().map(|input| input.index());
            if inputs.clone().any(|input| self.wide.contains(input)) {
                has_changed |= !self.wide.put(choice.index());
            }
            let family = inputs.filter(|&it| graph.bits(Value(it as u32)).is_none()).chain([choice.index()]);
            if graph[choice].operation == Operation::Phi && family.clone().any(|it| self.floating.contains(it)) {
                family.for_each(|member| has_changed |= !self.floating.put(member));
            }
        }
        has_changed
    }

    pub fn bank(&self, value: Value) -> Bank {
        if self.floating.contains(value.index()) { Bank::Float } else { Bank::General }
    }

    /// Whether it has zeros in its upper half, and so can index memory as it is.
    pub fn is_narrow(&self, value: Value) -> bool {
        !self.wide.contains(value.index())
    }

    pub fn goal(&self, value: Value) -> Option<Goal> {
        self.goals[value.index()]
    }

    pub fn uses_from(&self, value: Value, time: u32) -> &[u32] {
        let uses = &self.uses[value.index()];
        &uses[uses.partition_point(|&it| it < time)..]
    }
}
