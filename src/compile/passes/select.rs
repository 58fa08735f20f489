//! If-conversion: a small `c ? a : b` is computed both ways and chosen without a jump, which the processor could
//! mispredict.
//!
//! ```text
//!          Branch v1 < v2                     v3 = Add v1, 1
//!         ╱              ╲                    v4 = Select v1 < v2 ? v3 : v2
//! v3 = Add v1, 1          │          →
//!         ╲              ╱
//!         v4 = Phi v3, v2
//! ```

use crate::compile::ir::{BlockId, Graph, Integer, Node, Operation, Test, Value};
use crate::runtime::Vm;

/// The most nodes on either side, and the most phis.
const LONGEST: usize = 3;
const MOST_PHIS: usize = 2;
/// A branch that goes one way less often than this is easy to predict.
const LEAST_SHARE: f32 = 0.15;

pub fn run(_: &Vm, graph: &mut Graph) -> bool {
    let mut has_changed = false;
    for fork in graph.order.clone() {
        if let Some(join) = small_diamond(graph, fork) {
            convert(graph, fork, join);
            has_changed = true;
        }
    }
    if has_changed {
        graph.find_order();
    }
    has_changed
}

/// Where the two sides of a fork meet again, if it is worth converting.
fn small_diamond(graph: &Graph, fork: BlockId) -> Option<BlockId> {
    let [one, other] = graph[fork].successors[..] else { return None };
    let Operation::Branch(Test::Compare(..)) = graph.jump(fork).operation else { return None };
    let [join] = graph[one].successors[..] else { return None };
    let is_cheap = |&value: &Value| match graph[value].operation {
        Operation::Integer(operator, _) => !matches!(operator, Integer::Divide | Integer::Remainder),
        operation => matches!(operation, Operation::Extend(_) | Operation::Goto),
    };
    let total = graph[one].frequency + graph[other].frequency;
    let is_fit = |side: BlockId| {
        let side = &graph[side];
        side.successors[..] == [join]
            && side.nodes.len() <= LONGEST + 1
            && side.nodes.iter().all(is_cheap)
            && side.frequency > LEAST_SHARE * total
    };
    let is_floating =
        |&value: &Value| matches!(graph[value].operation, Operation::Float(..) | Operation::Convert { .. });
    let phis = &graph[join].phis;
    let has_few_integers = phis.len() <= MOST_PHIS && !phis.iter().flat_map(|&phi| &graph[phi].inputs).any(is_floating);
    (is_fit(one) && is_fit(other) && graph[join].predecessors.len() == 2 && has_few_integers).then_some(join)
}

fn convert(graph: &mut Graph, fork: BlockId, join: BlockId) {
    let sides = std::mem::take(&mut graph[fork].successors);
    let places = [0, 1].map(|side| graph.place_among_predecessors(sides[side], join));
    let branch = graph[fork].nodes.pop().expect("it ends in a branch");
    let Operation::Branch(Test::Compare(condition, size)) = graph[branch].operation else { unreachable!("it is one") };
    for side in sides {
        let mut nodes = std::mem::take(&mut graph[side].nodes);
        nodes.pop();
        for value in nodes {
            graph[value].block = fork;
            graph[fork].nodes.push(value);
        }
        graph[side].predecessors.clear();
        graph[side].successors.clear();
    }
    for phi in std::mem::take(&mut graph[join].phis) {
        let choices = places.map(|place| graph[phi].inputs[place]);
        let inputs = [&graph[branch].inputs[..], &choices].concat();
        let mut node = Node::new(Operation::Select(condition, size), &inputs);
        node.is_reference = graph[phi].is_reference;
        let select = graph.append(fork, node);
        graph.replace(phi, select);
    }
    graph.append(fork, Node::new(Operation::Goto, &[]));
    graph[join].predecessors.clear();
    graph.add_edge(fork, join);
}
