//! Loop-invariant code motion: what gives the same in each round is done once, before the loop.
//!
//! ```text
//!                                      Guard v1 != null    {the state before the loop}
//!                                      v2 = Load v1.items
//! loop: Guard v1 != null       →       loop:
//!       v2 = Load v1.items                   v3 = Load v2[i]
//!       v3 = Load v2[i]
//! ```
//!
//! A guard may now fail where the loop would never have come to it. That only deoptimizes too soon: the interpreter
//! runs the loop as it is written, and the next compilation leaves this loop's guards alone.

use crate::compile::ir::loops::{self, Loop};
use crate::compile::ir::{Access, Effect, Graph, Location, Node, Operation, Reason, Test, Value};
use crate::runtime::Vm;

struct Hoister<'a> {
    from: &'a Loop,
    stores: Option<Vec<Access>>,
    may_check_ahead: bool,
    /// A test of invariants has stayed in the loop. It may be only thanks to that test that they can be used, and not
    /// just they: to cast an array is to cast its elements. So nothing that could go wrong moves past it.
    is_behind_test: bool,
}

pub fn run(_: &Vm, graph: &mut Graph) -> bool {
    let mut has_changed = false;
    for from in &loops::find(graph) {
        let stores = from.stores(graph);
        let mut hoister = Hoister { from, stores, may_check_ahead: from.may_check_ahead(graph), is_behind_test: false };
        let spine = from.spine(graph);
        for block in from.blocks() {
            let is_usual = spine.contains(&block);
            for value in graph[block].nodes.clone() {
                if is_usual && hoister.can_move(graph, value) {
                    hoister.move_out(graph, value);
                    has_changed = true;
                } else {
                    hoister.is_behind_test |= hoister.tests_invariants(graph, value);
                }
            }
        }
    }
    has_changed
}

impl Hoister<'_> {
    fn has_invariant_inputs(&self, graph: &Graph, value: Value) -> bool {
        graph[value].inputs.iter().all(|&input| self.from.is_invariant(graph, input))
    }

    fn can_move(&self, graph: &Graph, value: Value) -> bool {
        let node = &graph[value];
        let is_safe = !self.is_behind_test || node.inputs.is_empty();
        self.has_invariant_inputs(graph, value)
            && (node.state.is_none() || self.may_check_ahead)
            && match (node.operation.effect(), node.operation) {
                (Effect::Pure, _) => true,
                (Effect::Pinned | Effect::Checks, _) => is_safe,
                (Effect::Reads, Operation::Load(access)) => self.leaves_alone(access) && is_safe,
                _ => false,
            }
    }

    fn leaves_alone(&self, load: Access) -> bool {
        let is_unchanged = |stores: &Vec<Access>| !stores.iter().any(|store| store.overlaps(load));
        load.location != Location::Anywhere && self.stores.as_ref().is_some_and(is_unchanged)
    }

    fn move_out(&self, graph: &mut Graph, value: Value) {
        let block = graph[value].block;
        graph[block].nodes.retain(|&mut other| other != value);
        let operation = graph[value].operation;
        // These test for null themselves, but only a guard leaves a note when it fails.
        let tests_for_null = matches!(operation, Operation::Target(_) | Operation::Mirror | Operation::Linked);
        // This has left that to a test of bounds, which may stay behind.
        let needs_array = operation.test() == Some(Test::CanStore);
        if tests_for_null || needs_array {
            let not_null = Operation::Guard { test: Test::EQUAL, expected: false, reason: Reason::CheckAhead };
            let mut guard = Node::new(not_null, &[graph[value].inputs[0], Value::ZERO]);
            guard.state = Some(self.from.entry_state(graph));
            let guard = graph.add(block, guard);
            graph.put_before_jump(self.from.preheader(graph), guard);
        }
        if graph[value].state.is_some() {
            graph[value].state = Some(self.from.entry_state(graph));
        }
        if let Operation::Guard { reason, .. } = &mut graph[value].operation {
            *reason = Reason::CheckAhead;
        }
        graph.put_before_jump(self.from.preheader(graph), value);
    }

    fn tests_invariants(&self, graph: &Graph, value: Value) -> bool {
        let node = &graph[value];
        match node.operation {
            // Once a load of this element has been eliminated, any test of the array is a test of what is stored.
            Operation::Store(Access { location: Location::Element, is_reference: true, .. }) => {
                let stored = node.inputs[2];
                stored != Value::ZERO && self.from.is_invariant(graph, stored)
            }
            Operation::Guard { .. } | Operation::Branch(_) => self.has_invariant_inputs(graph, value),
            // These test their inputs too, and a call may do nothing else.
            Operation::Target(_) | Operation::Mirror | Operation::Call => self.has_invariant_inputs(graph, value),
            _ => false,
        }
    }
}
