//! Load elimination: a load is not needed if the same place has been loaded or stored, and nothing has changed it since.
//!
//! ```text
//! Store v1.size = v2          Store v1.size = v2
//! Store v3.next = v4     →    Store v3.next = v4      another field, so it changes nothing
//! v5 = Load v1.size           v2
//! ```
//!
//! Where paths meet, only what they agree on stays known. At a loop's header, only what the loop leaves alone does.

use crate::compile::ir::loops::{self, Loop};
use crate::compile::ir::{Access, BlockId, Effect, Graph, Location, Node, Operation, Value, Width};
use crate::runtime::Vm;

/// So that the time does not grow with the square of a method's size.
const MOST_KNOWN: usize = 48;

#[derive(Clone, Copy, PartialEq)]
struct Known {
    access: Access,
    /// The object and the index, as far as the location has them.
    address: [Value; 2],
    value: Value,
}

pub fn run(_: &Vm, graph: &mut Graph) -> bool {
    let loops = loops::find(graph);
    let mut at_ends: Vec<Vec<Known>> = vec![Vec::new(); graph.blocks.len()];
    let mut has_changed = false;
    for place in 0..graph.order.len() {
        let block = graph.order[place];
        let mut known = at_start(graph, &loops, &at_ends, block);
        for index in 0..graph[block].nodes.len() {
            has_changed |= visit(graph, &mut known, graph[block].nodes[index]);
        }
        at_ends[block.index()] = known;
    }
    // They stay until here, since a loop's blocks are looked at from its header.
    for block in graph.order.clone().into_iter().filter(|_| has_changed) {
        let mut nodes = std::mem::take(&mut graph[block].nodes);
        nodes.retain(|&mut value| graph.resolve(value) == value);
        graph[block].nodes = nodes;
    }
    has_changed
}

fn at_start(graph: &Graph, loops: &[Loop], at_ends: &[Vec<Known>], block: BlockId) -> Vec<Known> {
    let Some((first, others)) = graph[block].predecessors.split_first() else { return Vec::new() };
    let mut known = at_ends[first.index()].clone();
    if !graph.is_header(block) {
        known.retain(|entry| others.iter().all(|other| at_ends[other.index()].contains(entry)));
    } else if let Some(stores) = loops.iter().find(|it| it.header == block).and_then(|it| it.stores(graph)) {
        known.retain(|entry| !stores.iter().any(|store| store.overlaps(entry.access)));
    } else {
        known.clear();
    }
    known
}

fn address(inputs: &[Value]) -> [Value; 2] {
    [0, 1].map(|place| inputs.get(place).copied().unwrap_or(Value::ZERO))
}

/// Returns whether the node is a load that has been done away with.
fn visit(graph: &mut Graph, known: &mut Vec<Known>, value: Value) -> bool {
    graph.resolve_inputs(value);
    let Node { operation, ref inputs, .. } = graph[value];
    let entry = match operation {
        _ if operation.effect() == Effect::Anything => {
            known.clear();
            return false;
        }
        Operation::Load(access) if access.location != Location::Anywhere => {
            let address = address(inputs);
            if let Some(same) = known.iter().find(|entry| entry.access == access && entry.address == address) {
                reuse(graph, value, access.width, same.value);
                return true;
            }
            Known { access, address, value }
        }
        Operation::Store(access) => {
            let (&stored, inputs) = inputs.split_last().expect("a store has a value");
            let address = address(inputs);
            known.retain(|entry| !entry.access.overlaps(access) || are_distinct(graph, entry.address, address));
            Known { access, address, value: stored }
        }
        _ => return false,
    };
    if known.len() == MOST_KNOWN {
        known.remove(0);
    }
    known.push(entry);
    false
}

/// Has `load` give what was stored. A store of 8 or 16 bits has cut that down.
pub fn reuse(graph: &mut Graph, load: Value, width: Width, stored: Value) {
    if width.shift() >= 2 {
        return graph.replace(load, stored);
    }
    graph[load].operation = Operation::Extend(width);
    graph[load].inputs = [stored][..].into();
}

/// Whether two addresses are sure to differ: by being in objects that were made apart, or by their constant indices.
fn are_distinct(graph: &Graph, [object, index]: [Value; 2], [other_object, other_index]: [Value; 2]) -> bool {
    let is_new = |value: Value| graph[value].operation.effect() == Effect::Allocates;
    let indices = graph.bits(index).zip(graph.bits(other_index));
    (object != other_object && is_new(object) && is_new(other_object))
        || indices.is_some_and(|(one, other)| one as u32 != other as u32)
}
