//! Global value numbering: goes down the graph once, and drops each node and test whose result is known by then.
//!
//! ```text
//! v2 = Add v1, 1              v2 = Add v1, 1
//! Guard v0 != null            Guard v0 != null
//! v3 = Add v1, 1         →
//! Guard v0 != null
//! Store v0.x = v3             Store v0.x = v2
//! ```
//!
//! `fold` and `facts` do the thinking. The builder asks them too, about each node before it is made.

use super::facts::Facts;
use super::fold::{fold, simplify_test};
use crate::compile::ir::{BlockId, Graph, Inputs, Operation, Value};
use crate::runtime::Vm;

pub fn run(vm: &Vm, graph: &mut Graph) -> bool {
    let mut facts = Facts::new(vm);
    for block in graph.order.clone() {
        let is_reached = graph[block].predecessors.iter().any(|&from| !Graph::is_back_edge(from, block));
        if !is_reached && block != BlockId::ENTRY {
            graph.cut_off(block);
            continue;
        }
        if graph[block].predecessors.len() == 1 {
            for phi in std::mem::take(&mut graph[block].phis) {
                graph.replace(phi, graph[phi].inputs[0]);
            }
        }
        facts.enter(graph, block);
        let mut nodes = std::mem::take(&mut graph[block].nodes);
        nodes.retain(|&mut value| stays(graph, &mut facts, value));
        graph[block].nodes = nodes;
    }
    graph.find_order();
    true
}

fn stays(graph: &mut Graph, facts: &mut Facts, value: Value) -> bool {
    graph.resolve_inputs(value);
    let block = graph[value].block;
    let mut operation = graph[value].operation;
    let mut inputs = Inputs::from_slice(&graph[value].inputs);
    match &mut operation {
        Operation::Guard { test, expected, .. } => {
            *expected = *expected == simplify_test(graph, facts, test, &mut inputs);
            if facts.decide(graph, *test, &inputs) == Some(*expected) {
                return false;
            }
        }
        Operation::Branch(test) => {
            if !simplify_test(graph, facts, test, &mut inputs) {
                graph[block].successors.swap(0, 1);
            }
            if let Some(outcome) = facts.decide(graph, *test, &inputs) {
                let untaken = graph[block].successors.remove(usize::from(outcome));
                graph.remove_predecessor(untaken, block);
                operation = Operation::Goto;
                inputs.clear();
            }
        }
        _ => {
            if let Some(same) = fold(graph, facts, &mut operation, &mut inputs) {
                graph.replace(value, same);
                return false;
            }
        }
    }
    graph[value].operation = operation;
    graph[value].inputs = inputs;
    facts.note(graph, value);
    true
}
