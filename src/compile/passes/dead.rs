//! Dead-code elimination: keeps what has an effect, and what that needs. It works as a collector's marking does.
//!
//! ```text
//! v2 = Load v1.x
//! v3 = Add v2, 1       →
//! Return v1                   Return v1
//! ```

use fixedbitset::FixedBitSet;

use crate::compile::ir::{Effect, Graph, Operation, Value};
use crate::runtime::Vm;

pub fn run(_: &Vm, graph: &mut Graph) -> bool {
    let mut pending: Vec<Value> = graph.values().filter(|&value| is_needed_anyway(graph, value)).collect();
    let mut is_needed = FixedBitSet::with_capacity(graph.nodes.len());
    is_needed.extend(pending.iter().map(|value| value.index()));
    while let Some(value) = pending.pop() {
        graph[value].for_each_use(|used| {
            if !is_needed.put(used.index()) {
                pending.push(used);
            }
        });
    }
    for block in &graph.order {
        let block = &mut graph.blocks[block.index()];
        block.phis.retain(|phi| is_needed.contains(phi.index()));
        block.nodes.retain(|node| is_needed.contains(node.index()));
    }
    true
}

fn is_needed_anyway(graph: &Graph, value: Value) -> bool {
    let node = &graph[value];
    match node.operation {
        Operation::Phi | Operation::Parameter(_) => false,
        // Its loop may have turned out never to go round.
        Operation::Safepoint => graph.is_header(node.block),
        // These two stand in for a test of null too.
        Operation::Target(_) | Operation::Mirror => true,
        operation => !matches!(operation.effect(), Effect::Pure | Effect::Pinned | Effect::Reads),
    }
}
