//! Loops. A loop is its header, and the blocks from which a latch can be reached without going through the header.
//!
//! ```text
//! preheader → header → … → latch        A *counter* is a phi of the header that each latch moves on by the same
//!               ↑  ╲_exit    │          step. A loop that leaves when its counter has come far enough is *counted*.
//!               └────────────┘
//! ```

use fixedbitset::FixedBitSet;

use super::{Access, BlockId, Condition, Effect, FrameState, Graph, Integer, Operation, Size, Test, Value};

pub struct Loop {
    pub header: BlockId,
    blocks: FixedBitSet,
}

/// `for (phi = first; …; phi += step)`, on ints.
#[derive(Clone, Copy)]
pub struct Counter {
    pub phi: Value,
    pub first: Value,
    pub step: Value,
}

/// Each loop comes before those around it.
pub fn find(graph: &Graph) -> Vec<Loop> {
    graph.order.iter().rev().filter(|&&block| graph.is_header(block)).map(|&header| Loop::at(graph, header)).collect()
}

impl Loop {
    fn at(graph: &Graph, header: BlockId) -> Loop {
        let mut blocks = FixedBitSet::with_capacity(graph.blocks.len());
        blocks.insert(header.index());
        let mut pending = graph[header].predecessors[1..].to_vec();
        while let Some(block) = pending.pop() {
            if !blocks.put(block.index()) {
                pending.extend(&graph[block].predecessors);
            }
        }
        Loop { header, blocks }
    }

    pub fn contains(&self, block: BlockId) -> bool {
        self.blocks.contains(block.index())
    }

    /// In the graph's order.
    pub fn blocks(&self) -> impl Iterator<Item = BlockId> {
        self.blocks.ones().map(|index| BlockId(index as u32))
    }

    pub fn nodes(&self, graph: &Graph) -> impl Iterator<Item = Value> {
        self.blocks().flat_map(|block| &graph[block].nodes).copied()
    }

    pub fn preheader(&self, graph: &Graph) -> BlockId {
        graph[self.header].predecessors[0]
    }

    /// Whether a value is the same in each round.
    pub fn is_invariant(&self, graph: &Graph, value: Value) -> bool {
        !self.contains(graph[value].block)
    }

    /// The blocks that a usual round cannot avoid, from the header down.
    pub fn spine(&self, graph: &Graph) -> Vec<BlockId> {
        let latches = graph[self.header].predecessors[1..].iter().copied();
        let usual = latches.max_by(|&one, &other| graph[one].frequency.total_cmp(&graph[other].frequency));
        let upwards = graph.dominators(usual.expect("a loop has a latch"));
        let mut spine: Vec<BlockId> = upwards.take_while(|&block| self.contains(block)).collect();
        spine.reverse();
        spine
    }

    /// The frames as they are before the first round.
    pub fn entry_state(&self, graph: &Graph) -> Box<FrameState> {
        let safepoint = graph[self.header].nodes[0];
        let mut state = graph[safepoint].state.clone().expect("a safepoint has one");
        let is_own_phi = |value: Value| graph[value].operation == Operation::Phi && graph[value].block == self.header;
        state.map_values(|value| if is_own_phi(value) { graph[value].inputs[0] } else { value });
        state
    }

    /// Whether checks may be made ahead of it, which has gone wrong if they have failed before.
    pub fn may_check_ahead(&self, graph: &Graph) -> bool {
        let safepoint = graph[self.header].nodes[0];
        let position = graph[safepoint].state.as_ref().expect("a safepoint has one").position;
        !position.instruction(&graph.levels).observed.has_failed_ahead.get()
    }

    pub fn counter(&self, graph: &Graph, phi: Value) -> Option<Counter> {
        let is_own_phi = graph[phi].operation == Operation::Phi && graph[phi].block == self.header;
        let (&first, from_latches) = graph[phi].inputs.split_first().filter(|_| is_own_phi)?;
        let mut steps = from_latches.iter().map(|&next| self.offset_from(graph, next, phi));
        let step = steps.next()?.filter(|&step| step != Value::ZERO)?;
        steps.all(|other| other == Some(step)).then_some(Counter { phi, first, step })
    }

    /// The invariant by which the int `value` is more than `base`.
    pub fn offset_from(&self, graph: &Graph, value: Value, base: Value) -> Option<Value> {
        match (graph[value].operation, &graph[value].inputs[..]) {
            _ if value == base => Some(Value::ZERO),
            (Operation::Integer(Integer::Add, Size::Narrow), &[left, right]) => {
                let other = if left == base { Some(right) } else { (right == base).then_some(left) };
                other.filter(|&other| self.is_invariant(graph, other))
            }
            _ => None,
        }
    }

    /// Whether each round tests a counter, to leave the loop.
    fn is_counted(&self, graph: &Graph) -> bool {
        let counters: Vec<Counter> = graph[self.header].phis.iter().filter_map(|&it| self.counter(graph, it)).collect();
        let follows_counter = |value| counters.iter().any(|it| self.offset_from(graph, value, it.phi).is_some());
        let latches = &graph[self.header].predecessors[1..];
        self.blocks().any(|block| {
            let jump = graph.jump(block);
            matches!(jump.operation, Operation::Branch(Test::Compare(Condition::Less | Condition::Equal, Size::Narrow)))
                && graph[block].successors.iter().any(|&successor| !self.contains(successor))
                && jump.inputs.iter().any(|&input| follows_counter(input))
                && latches.iter().all(|&latch| graph.dominates(block, latch))
        })
    }

    /// What it may store to; none if that can be anything.
    ///
    /// Other threads run at its safepoint. Unless it synchronizes, it need not see what they store (JLS 17.4). But one
    /// that might wait for such a store for ever is made to look again.
    pub fn stores(&self, graph: &Graph) -> Option<Vec<Access>> {
        let mut stores = Vec::new();
        for value in self.nodes(graph) {
            match graph[value].operation {
                operation if operation.effect() == Effect::Anything => return None,
                Operation::Store(access) => stores.push(access),
                _ => {}
            }
        }
        self.is_counted(graph).then_some(stores)
    }
}
