//! Range-check elimination: an index that follows a loop's counter is checked before the loop, at both of its ends.
//!
//! ```text
//!                                          Guard first + 1 >= 0
//!                                          Guard (n - 1) + 1 < a.length
//! for (i = first; i < n; i++)      →       for (i = first; i < n; i++)
//!     Guard i + 1 is inside a                  … a[i + 1] …
//!     … a[i + 1] …
//! ```
//!
//! The sums are in 64 bits, so they cannot overflow. As in `hoist`, a guard that fails only deoptimizes too soon.

use crate::compile::ir::loops::{self, Counter, Loop};
use crate::compile::ir::{BlockId, Condition, Graph, Integer, Node, Operation, Reason, Size, Test, Value, Width};
use crate::runtime::Vm;

/// In a loop with fewer rounds, the checks before it cost more than they save.
const LEAST_ROUNDS: f32 = 4.0;

/// A test that leaves the loop unless its counter is on the near side of an invariant bound.
struct Exit {
    counter: Counter,
    bound: Value,
    is_counting_up: bool,
    /// Whether the counter may be equal to the bound.
    is_inclusive: bool,
    /// The block at which the loop goes on.
    inside: BlockId,
}

/// Adds nodes before a loop.
struct Ahead<'a> {
    graph: &'a mut Graph,
    of: &'a Loop,
}

pub fn run(_: &Vm, graph: &mut Graph) -> bool {
    let mut has_changed = false;
    for inner in &loops::find(graph) {
        let rounds = graph[inner.header].frequency / graph[inner.preheader(graph)].frequency;
        if rounds < LEAST_ROUNDS || !inner.may_check_ahead(graph) {
            continue;
        }
        let spine = inner.spine(graph);
        for &block in &spine {
            if let Some(exit) = exit_at(graph, inner, block) {
                has_changed |= remove_checks(graph, inner, &spine, &exit);
            }
        }
    }
    has_changed
}

fn exit_at(graph: &Graph, inner: &Loop, block: BlockId) -> Option<Exit> {
    let jump = graph.jump(block);
    let (Operation::Branch(Test::LESS), &[left, right]) = (jump.operation, &jump.inputs[..]) else { return None };
    let [if_less, otherwise] = graph[block].successors[..] else { return None };
    let stays_if_less = inner.contains(if_less);
    // Each round must come by here, or the counter could run on unseen.
    let is_unavoidable = graph[inner.header].predecessors[1..].iter().all(|&latch| graph.dominates(block, latch));
    if stays_if_less == inner.contains(otherwise) || !is_unavoidable {
        return None;
    }
    let counter = inner.counter(graph, left).or_else(|| inner.counter(graph, right))?;
    let is_on_left = counter.phi == left;
    let bound = if is_on_left { right } else { left };
    let is_counting_up = is_on_left == stays_if_less;
    let is_backwards = graph.integer(counter.step, Size::Narrow).is_some_and(|step| (step > 0) != is_counting_up);
    let inside = if stays_if_less { if_less } else { otherwise };
    let exit = Exit { counter, bound, is_counting_up, is_inclusive: !stays_if_less, inside };
    (inner.is_invariant(graph, bound) && !is_backwards).then_some(exit)
}

/// If `guard` checks an index that is the counter plus an invariant: that offset, and what the index must be below.
fn followed_check(graph: &Graph, inner: &Loop, counter: Counter, guard: Value) -> Option<(Value, Value)> {
    let Operation::Guard { test, expected: true, .. } = graph[guard].operation else { return None };
    let (Test::InBounds | Test::Compare(Condition::Below, Size::Narrow)) = test else { return None };
    let [index, limit] = graph[guard].inputs[..] else { return None };
    let offset = inner.offset_from(graph, index, counter.phi)?;
    // Until the loop has cast it, it may be no array.
    let casts_it = |node: Value| {
        let is_cast =
            matches!(graph[node].operation.test(), Some(Test::HasClass(_) | Test::IsInstance(_) | Test::Fits(_)));
        is_cast && graph[node].inputs[0] == limit
    };
    (inner.is_invariant(graph, limit) && !inner.nodes(graph).any(casts_it)).then_some((offset, limit))
}

fn remove_checks(graph: &mut Graph, inner: &Loop, spine: &[BlockId], exit: &Exit) -> bool {
    let behind_exit = spine.iter().skip_while(|&&block| block != exit.inside);
    let nodes = behind_exit.flat_map(|&block| &graph[block].nodes);
    let checks: Vec<(Value, (Value, Value))> =
        nodes.filter_map(|&guard| Some((guard, followed_check(graph, inner, exit.counter, guard)?))).collect();
    if checks.is_empty() {
        return false;
    }
    let mut ahead = Ahead { graph, of: inner };
    let [lowest, highest] = ahead.range_of(exit);
    for (guard, (offset, limit)) in checks {
        let is_array = ahead.graph[guard].operation.test() == Some(Test::InBounds);
        let length = if is_array { ahead.add(Operation::Length, &[limit]) } else { limit };
        let length = ahead.widen(length);
        let offset = ahead.widen(offset);
        let first_index = ahead.sum(lowest, offset);
        let last_index = ahead.sum(highest, offset);
        ahead.require_less(first_index, Value::ZERO, false);
        ahead.require_less(last_index, length, true);
        let block = ahead.graph[guard].block;
        ahead.graph[block].nodes.retain(|&mut node| node != guard);
    }
    true
}

impl Ahead<'_> {
    fn add(&mut self, operation: Operation, inputs: &[Value]) -> Value {
        let preheader = self.of.preheader(self.graph);
        let value = self.graph.add(preheader, Node::new(operation, inputs));
        self.graph.put_before_jump(preheader, value);
        value
    }

    fn widen(&mut self, int: Value) -> Value {
        self.add(Operation::Extend(Width::I32), &[int])
    }

    fn sum(&mut self, left: Value, right: Value) -> Value {
        self.add(Operation::Integer(Integer::Add, Size::Wide), &[left, right])
    }

    fn require_less(&mut self, left: Value, right: Value, expected: bool) {
        let test = Test::Compare(Condition::Less, Size::Wide);
        let guard = self.add(Operation::Guard { test, expected, reason: Reason::CheckAhead }, &[left, right]);
        self.graph[guard].state = Some(self.of.entry_state(self.graph));
    }

    /// The lowest and the highest value that the counter can have behind the exit.
    fn range_of(&mut self, exit: &Exit) -> [Value; 2] {
        let direction: i64 = if exit.is_counting_up { 1 } else { -1 };
        let first = self.widen(exit.counter.first);
        let bound = self.widen(exit.bound);
        let step = self.widen(exit.counter.step);
        let shortfall = self.graph.constant(if exit.is_inclusive { 0 } else { -direction });
        let last = self.sum(bound, shortfall);
        // It must move towards the bound, and not wrap around as it passes that.
        self.require_less(step, Value::ZERO, !exit.is_counting_up);
        let is_safe = !exit.is_inclusive && self.graph.integer(exit.counter.step, Size::Narrow) == Some(direction);
        if !is_safe {
            let beyond = self.sum(last, step);
            let end = self.graph.constant(direction << 31);
            self.require_less(beyond, end, exit.is_counting_up);
        }
        if exit.is_counting_up { [first, last] } else { [last, first] }
    }
}
