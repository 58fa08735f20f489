//! Escape analysis and scalar replacement: an object that nothing else can see is never made.
//!
//! Inlining brings the whole life of many an object into one graph. It *escapes* if it is used for anything but loads
//! and stores of its own fields. If it does not, each field becomes a variable, with phis where paths meet:
//!
//! ```text
//! v2 = New Point
//! Store v2.x = v1
//! Guard …  {r3: v2}      →      Guard …  {r3: v2}, v2 is virtual: [v1]
//! v3 = Load v2.x                v1
//! ```
//!
//! A frame state does not let it escape. It notes the fields instead, and deoptimization makes the object after all.
//! One that was stored only into such an object gets its turn in the next round.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::facts::known_length;
use super::loads::reuse;
use crate::compile::ir::{Access, BlockId, Graph, Location, Operation, Value, VirtualObject};
use crate::heap::ELEMENTS;
use crate::runtime::Vm;

const LONGEST_ARRAY: u32 = 16;
/// Each variable has a value in each block, and may need a phi there. This keeps their product from filling the memory.
const MOST_VALUES: usize = 200_000;

/// A field, by its object and its offset.
type Variable = (Value, u32);

struct Replacer<'a> {
    vm: &'a Vm,
    objects: FxHashSet<Value>,
    /// Those that are ever stored to. A list of their values is in this order.
    variables: IndexMap<Variable, Access, FxBuildHasher>,
}

pub fn run(vm: &Vm, graph: &mut Graph) -> bool {
    if vm.observer.as_ref().is_some_and(|observer| observer.counts_objects()) {
        return false;
    }
    let mut replacer = Replacer { vm, objects: FxHashSet::default(), variables: IndexMap::default() };
    replacer.find_objects(graph);
    if replacer.objects.is_empty() {
        return false;
    }
    replacer.find_variables(graph);
    if replacer.variables.len() * graph.order.len() > MOST_VALUES {
        return false;
    }
    let mut at_ends: Vec<Vec<Value>> = vec![Vec::new(); graph.blocks.len()];
    let mut loop_phis = Vec::new();
    for block in graph.order.clone() {
        let mut values = replacer.at_start(graph, &at_ends, block, &mut loop_phis);
        let mut nodes = std::mem::take(&mut graph[block].nodes);
        nodes.retain(|&mut node| replacer.stays(graph, &mut values, node));
        graph[block].nodes = nodes;
        at_ends[block.index()] = values;
    }
    for (phi, variable) in loop_phis {
        let predecessors = &graph[graph[phi].block].predecessors;
        graph[phi].inputs = predecessors.iter().map(|from| at_ends[from.index()][variable]).collect();
    }
    true
}

impl Replacer<'_> {
    /// The variable that a load or a store means, if it is certain which.
    fn variable(&self, graph: &Graph, node: Value) -> Option<(Variable, Access)> {
        let (Operation::Load(access) | Operation::Store(access)) = graph[node].operation else { return None };
        let object = *graph[node].inputs.first()?;
        // In code that never runs, an object may be taken for what it is not.
        let offset = match (access.location, graph[object].operation) {
            (Location::Field { owner, offset }, Operation::New { class, .. }) => {
                self.vm.classes.is_subtype(class, owner).then_some(offset)?
            }
            // `Unsafe`, and so a `VarHandle`, names a field by its offset alone.
            (Location::Anywhere, Operation::New { class, .. }) => {
                let offset = u32::try_from(graph.bits(graph[node].inputs[1])?).ok()?;
                let class = self.vm.classes.get(class);
                let field = class.instance_fields().find(|field| field.offset() == offset)?;
                Access::new(Location::Anywhere, field.kind()).overlaps(access).then_some(offset)?
            }
            (Location::Element, Operation::NewArray { class, shift }) => {
                let index = graph.bits(graph[node].inputs[1])? as u32;
                let element = Access::new(Location::Element, self.vm.classes.element_kind(class)?);
                let length = known_length(self.vm, graph, object).filter(|&length| length <= LONGEST_ARRAY)?;
                (element.overlaps(access) && index < length).then(|| ELEMENTS + (index << shift))?
            }
            _ => return None,
        };
        Some(((object, offset), access))
    }

    fn find_objects(&mut self, graph: &Graph) {
        let is_candidate = |&value: &Value| match graph[value].operation {
            // The collector sees a weak reference, even if nothing else does.
            Operation::New { class, .. } => self.vm.classes.get(class).reference_strength().is_none(),
            Operation::Box(_) => true,
            Operation::NewArray { .. } => known_length(self.vm, graph, value).is_some_and(|it| it <= LONGEST_ARRAY),
            _ => false,
        };
        self.objects = graph.values().filter(is_candidate).collect();
        for node in graph.values() {
            if self.objects.is_empty() {
                return;
            }
            let is_harmless = self.variable(graph, node).is_some();
            for input in graph[node].inputs.iter().skip(is_harmless.into()) {
                self.objects.remove(input);
            }
        }
    }

    fn find_variables(&mut self, graph: &Graph) {
        let stores = graph.values().filter(|&node| matches!(graph[node].operation, Operation::Store(_)));
        let variables = stores.filter_map(|store| self.variable(graph, store));
        self.variables = variables.filter(|((object, _), _)| self.objects.contains(object)).collect();
    }

    /// A loop's phis get their inputs once its latches have been seen.
    fn at_start(
        &self,
        graph: &mut Graph,
        at_ends: &[Vec<Value>],
        block: BlockId,
        loop_phis: &mut Vec<(Value, usize)>,
    ) -> Vec<Value> {
        let predecessors = graph[block].predecessors.clone();
        let Some(first) = predecessors.first() else { return vec![Value::ZERO; self.variables.len()] };
        let mut values = at_ends[first.index()].clone();
        for (variable, (&(object, _), access)) in self.variables.iter().enumerate().filter(|_| predecessors.len() > 1) {
            let birthplace = graph[object].block;
            if birthplace == block || !graph.dominates(birthplace, block) {
                values[variable] = Value::ZERO;
            } else if graph.is_header(block) {
                values[variable] = graph.add_phi(block, &[], access.is_reference);
                loop_phis.push((values[variable], variable));
            } else {
                let inputs: Vec<Value> = predecessors.iter().map(|from| at_ends[from.index()][variable]).collect();
                if inputs.iter().any(|&input| input != inputs[0]) {
                    values[variable] = graph.add_phi(block, &inputs, access.is_reference);
                }
            }
        }
        values
    }

    fn stays(&self, graph: &mut Graph, values: &mut [Value], node: Value) -> bool {
        if self.objects.contains(&node) {
            return false;
        }
        if !graph[node].inputs.first().is_some_and(|object| self.objects.contains(object)) {
            self.describe_objects(graph, values, node);
            return true;
        }
        let (variable, access) = self.variable(graph, node).expect("any other use lets an object escape");
        let place = self.variables.get_index_of(&variable);
        if let (Operation::Store(_), Some(place)) = (graph[node].operation, place) {
            values[place] = *graph[node].inputs.last().expect("a store has a value");
        } else {
            reuse(graph, node, access.width, place.map_or(Value::ZERO, |place| values[place]));
        }
        matches!(graph[node].operation, Operation::Extend(_))
    }

    /// Tells the node's frame state what its objects would hold by now.
    fn describe_objects(&self, graph: &mut Graph, values: &[Value], node: Value) {
        let Some(mut state) = graph[node].state.take() else { return };
        let mentioned: Vec<Value> = state.values().filter(|value| self.objects.contains(value)).collect();
        for allocation in mentioned {
            if state.object(allocation).is_none() {
                let own = self.variables.iter().zip(values).filter(|&((&(object, _), _), _)| object == allocation);
                let fields = match graph[allocation].operation {
                    Operation::Box(it) => vec![(it.offset.into(), it.kind.into(), graph[allocation].inputs[0])],
                    _ => own.map(|((&(_, offset), access), &value)| (offset, access.width, value)).collect(),
                };
                state.objects.push(VirtualObject { allocation, fields });
            }
        }
        graph[node].state = Some(state);
    }
}
