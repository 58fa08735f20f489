//! A debug build checks the graph after each pass.

use super::{Effect, Graph, Operation, Value};

/// Panics at a broken promise.
pub fn check(graph: &Graph, pass: &str) {
    let require =
        |holds: bool, value: Value, promise: &str| assert!(holds, "after {pass}, {value}: {promise}\n{graph}");
    // Where each node is in its block. Phis and constants come before all.
    let mut places = vec![None; graph.nodes.len()];
    for &block in &graph.order {
        let phis = graph[block].phis.iter().map(|&phi| (phi, 0));
        for (value, place) in phis.chain(graph[block].nodes.iter().copied().zip(1..)) {
            require(places[value.index()].replace(place).is_none(), value, "it is listed once");
            require(graph[value].block == block, value, "it knows its block");
        }
    }
    let is_available = |value: Value, block, before: usize| match places[value.index()] {
        None => graph.bits(value).is_some(),
        Some(place) if graph[value].block == block => place < before,
        Some(_) => graph.dominates(graph[value].block, block),
    };
    for &block in &graph.order {
        let predecessors = &graph[block].predecessors;
        for &phi in &graph[block].phis {
            require(graph[phi].inputs.len() == predecessors.len(), phi, "it has an input for each predecessor");
            for (&input, &predecessor) in graph[phi].inputs.iter().zip(predecessors) {
                require(is_available(input, predecessor, usize::MAX), phi, "each input is there on its edge");
                let is_reference = graph[input].is_reference || input == Value::ZERO;
                require(is_reference || !graph[phi].is_reference, phi, "a reference comes from references");
            }
        }
        let nodes = &graph[block].nodes;
        for (index, &value) in nodes.iter().enumerate() {
            let node = &graph[value];
            node.for_each_use(|used| require(is_available(used, block, index + 1), value, "it follows what it uses"));
            require(
                node.state.is_some() == node.operation.needs_state(),
                value,
                "it has a frame state if it needs one",
            );
            let starts_loop = index == 0 && graph.is_header(block);
            require(!starts_loop || node.operation == Operation::Safepoint, value, "a loop starts with a safepoint");
            if node.operation == Operation::Catch {
                require(graph[nodes[index - 1]].operation == Operation::Call, value, "it follows its call");
            }
        }
        let last = nodes[nodes.len() - 1];
        let successors = &graph[block].successors;
        let count = match graph[last].operation {
            Operation::Return | Operation::Throw | Operation::Trap(_) => 0,
            Operation::Goto => 1,
            Operation::Switch(_) => successors.len(),
            _ => 2,
        };
        require(
            graph[last].operation.effect() == Effect::Control && successors.len() == count,
            last,
            "it ends a block",
        );
        for &successor in successors {
            let ways_in = &graph[successor].predecessors;
            require(ways_in.contains(&block), last, "its successors know of it");
            require(count == 1 || ways_in.len() == 1, last, "no edge leads from a fork straight to a join");
            let is_latch = Graph::is_back_edge(block, successor);
            require(!is_latch || graph.dominates(successor, block), last, "a loop has one way in");
        }
    }
}
