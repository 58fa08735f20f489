//! Where each value is *live*: on the paths from its node to its uses. Since there is only one such node, they are found
//! by going back from each use until it is reached. A constant is never live, since it can be made anywhere.

use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;

use crate::compile::ir::{BlockId, Graph, Value};

const WORD_BITS: usize = fixedbitset::Block::BITS as usize;

pub struct Liveness {
    /// A row of bits for each block. Its own phis are not live at its start, and its successor's get their inputs at its end.
    at_start: FixedBitSet,
    at_end: FixedBitSet,
    /// In bits. Each row has whole words.
    row_length: usize,
    /// For each value, the first and the last node at which it is live, counted in the graph's order.
    spans: Vec<(u32, u32)>,
}

impl Liveness {
    pub fn of(graph: &Graph) -> Liveness {
        let row_length = graph.nodes.len().next_multiple_of(WORD_BITS);
        let [at_start, at_end] = [(); 2].map(|()| FixedBitSet::with_capacity(row_length * graph.blocks.len()));
        let mut liveness = Liveness { at_start, at_end, row_length, spans: vec![(0, 0); graph.nodes.len()] };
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
        for bit in liveness.at_end.ones() {
            let jump = graph.blocks[bit / row_length].nodes.last().expect("a block ends in a jump");
            let (end, _) = liveness.spans[jump.index()];
            let (_, last) = &mut liveness.spans[bit % row_length];
            *last = end.max(*last);
        }
        liveness
    }

    #[inline]
    fn bit(&self, block: BlockId, value: Value) -> usize {
        block.index() * self.row_length + value.index()
    }

    /// The value is live somewhere in the block, and so at its start unless it is made there.
    #[inline]
    fn enter(&mut self, graph: &Graph, value: Value, block: BlockId, pending: &mut Vec<BlockId>) {
        if graph[value].block != block && graph.bits(value).is_none() && !self.at_start.put(self.bit(block, value)) {
            pending.extend(&graph[block].predecessors);
        }
    }

    /// The value is live at the ends of the pending blocks.
    #[inline]
    fn spread(&mut self, graph: &Graph, value: Value, pending: &mut Vec<BlockId>) {
        while let Some(block) = pending.pop() {
            if graph.bits(value).is_none() && !self.at_end.put(self.bit(block, value)) {
                self.enter(graph, value, block, pending);
            }
        }
    }

    pub fn is_live_into(&self, block: BlockId, value: Value) -> bool {
        self.at_start.contains(self.bit(block, value))
    }

    pub fn live_into(&self, block: BlockId) -> impl Iterator<Item = Value> {
        (0..self.row_length as u32).map(Value).filter(move |&value| self.is_live_into(block, value))
    }

    /// Two values whose spans are apart are never live at once.
    pub fn span(&self, value: Value) -> RangeInclusive<u32> {
        let (first, last) = self.spans[value.index()];
        first..=last
    }

    /// Makes `live` what is live before a block's first node. Adds to `deaths` each node with a value that it is the last to use,
    /// which is its own if nothing uses that; from the block's end backwards.
    pub fn before(&self, graph: &Graph, block: BlockId, live: &mut FixedBitSet, deaths: &mut Vec<(Value, Value)>) {
        let row_words = self.row_length / WORD_BITS;
        let row = &self.at_end.as_slice()[block.index() * row_words..][..row_words];
        live.grow(self.row_length);
        live.as_mut_slice().copy_from_slice(row);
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
    }
}
