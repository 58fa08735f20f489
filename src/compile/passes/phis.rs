//! Removes the phis that have no choice. A loop gets a phi for each register that it might write, and many it does not:
//!
//! ```text
//! v2 = Phi v1, v2      →      v1
//! ```

use crate::compile::ir::{Graph, Value};
use crate::runtime::Vm;

pub fn run(_: &Vm, graph: &mut Graph) -> bool {
    let mut has_changed = false;
    // One that goes may leave another without a choice.
    while remove_once(graph) {
        has_changed = true;
    }
    has_changed
}

fn remove_once(graph: &mut Graph) -> bool {
    let mut has_removed = false;
    for place in 0..graph.order.len() {
        let block = graph.order[place];
        let mut phis = std::mem::take(&mut graph[block].phis);
        phis.retain(|&phi| {
            let Some(only) = only_input(graph, phi) else { return true };
            graph.replace(phi, only);
            has_removed = true;
            false
        });
        graph[block].phis = phis;
    }
    has_removed
}

fn only_input(graph: &Graph, phi: Value) -> Option<Value> {
    let mut others = graph[phi].inputs.iter().map(|&input| graph.resolve(input)).filter(|&input| input != phi);
    let first = others.next()?;
    others.all(|other| other == first).then_some(first)
}
