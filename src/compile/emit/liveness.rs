//! Where each value is *live*: on the paths from its node to its uses. Since there is only one such node, they are found
//! by going back from each use until it is reached. A constant is never live, since it can be made anywhere.

use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;

use crate::compile::ir::{BlockId, Graph, Value};

pub struct Liveness {
    /// For each block. Its own phis are not live at its start, and its successor's get their inputs at its end.
    at_start: Vec<FixedBitSet>,
    at_end: Vec<FixedBitSet>,
    /// For each value, the first and the last node at which it is live, counted in the graph's order.
    spans: Vec<(u32, u32)>,
}

impl Liveness {
    pub fn of(graph: &Graph) -> Liveness {
        let sets = vec![FixedBitSet::with_capacity(graph.nodes.len()); graph.blocks.len()];
        let mut liveness = Liveness { at_start: sets.clone(), at_end: sets, spans: vec![(0, 0); graph.nodes.len()] };
        let mut pending = Vec::new();
        let mut time = 0;
        for &block in &graph.order {
            for &phi in &graph[block].phis {
                liveness.spans[phi.index()] = (time, time);
                for (&input, &predecessor) in graph[phi].inputs.iter().zip(&graph[block].predecessors) {
                    pending.push(predecessor);
                    liveness.spread(graph, input, &mut pending);
                }
            }
            for &node in &graph[block].nodes {
                time += 1;
                liveness.spans[node.index()] = (time, time);
                graph[node].for_each_use(|used| {
                    liveness.spans[used.index()].1 = time;
                    liveness.enter(graph, used, block, &mut pending);
                    liveness.spread(graph, used, &mut pending);
                });
            }
            time += 1;
        }
        for &block in &graph.order {
            let (end, _) = liveness.spans[graph[block].nodes[graph[block].nodes.len() - 1].index()];
            for value in liveness.at_end[block.index()].ones() {
                liveness.spans[value].1 = liveness.spans[value].1.max(end);
            }
        }
        liveness
    }

    /// The value is live somewhere in the block, and so at its start unless it is made there.
    #[inline]
    fn enter(&mut self, graph: &Graph, value: Value, block: BlockId, pending: &mut Vec<BlockId>) {
        if graph[value].block != block
            && graph.bits(value).is_none()
            && !self.at_start[block.index()].put(value.index())
        {
            pending.extend(&graph[block].predecessors);
        }
    }

    /// The value is live at the ends of the pending blocks.
    #[inline]
    fn spread(&mut self, graph: &Graph, value: Value, pending: &mut Vec<BlockId>) {
        while let Some(block) = pending.pop() {
            if graph.bits(value).is_none() && !self.at_end[block.index()].put(value.index()) {
                self.enter(graph, value, block, pending);
            }
        }
    }

    pub fn is_live_into(&self, block: BlockId, value: Value) -> bool {
        self.at_start[block.index()].contains(value.index())
    }

    pub fn live_into(&self, block: BlockId) -> impl Iterator<Item = Value> {
        self.at_start[block.index()].ones().map(|index| Value(index as u32))
    }

    /// Two values whose spans are apart are never live at once.
    pub fn span(&self, value: Value) -> RangeInclusive<u32> {
        let (first, last) = self.spans[value.index()];
        first..=last
    }

    /// What is live before a block's first node. Adds to `deaths` each node with a value that it is the last to use,
    /// which is its own if nothing uses that; from the block's end backwards.
    pub fn before(&self, graph: &Graph, block: BlockId, deaths: &mut Vec<(Value, Value)>) -> FixedBitSet {
        let mut live = self.at_end[block.index()].clone();
        for &node in graph[block].nodes.iter().rev() {
            if !live.contains(node.index()) {
                deaths.push((node, node));
            }
            live.remove(node.index());
            graph[node].for_each_use(|used| {
                if graph.bits(used).is_none() && !live.put(used.index()) {
                    deaths.push((node, used));
                }
            });
        }
        live
    }
}
