//! The order of the blocks in memory. A jump that is not taken is cheaper, and code that lies together shares the cache.
//!
//! ```text
//! | entry | the likelier side | the other | where they meet | a loop's blocks | what follows it | … | cold blocks | stubs |
//! ```

use std::ops::Range;

use crate::compile::ir::loops::{self, Loop};
use crate::compile::ir::{BlockId, Graph, Operation};

/// A way out of a fork is cold if it is taken less often than this.
const COLD_SHARE: f32 = 0.015;

pub struct Layout {
    /// Each comes after at least one of its predecessors, and after all that are hot, latches apart.
    pub order: Vec<BlockId>,
    /// Each before those around it.
    pub loops: Vec<Loop>,
    pub blocks: Vec<Placed>,
}

#[derive(Clone, Default)]
pub struct Placed {
    pub is_hot: bool,
    /// It has nothing but a jump, which the fork before it makes instead. So it is not in the order.
    pub is_skipped: bool,
    /// The innermost loop that it is in, and how many it is in.
    pub within: Option<usize>,
    depth: usize,
    /// When its nodes come, counting those of all blocks in the order.
    pub times: Range<u32>,
}

fn is_only_an_edge(graph: &Graph, block: BlockId) -> bool {
    let ([_], &[fork], &[join]) =
        (&graph[block].nodes[..], &graph[block].predecessors[..], &graph[block].successors[..])
    else {
        return false;
    };
    graph[fork].successors.len() > 1
        && graph[block].phis.is_empty()
        && !graph.is_header(join)
        && graph.jump(block).operation == Operation::Goto
}

impl Layout {
    pub fn of(graph: &Graph) -> Layout {
        let mut layout = Layout {
            order: Vec::new(),
            loops: loops::find(graph),
            blocks: vec![Placed::default(); graph.blocks.len()],
        };
        for (number, each) in layout.loops.iter().enumerate() {
            for block in each.blocks() {
                let placed = &mut layout.blocks[block.index()];
                placed.within.get_or_insert(number);
                placed.depth += 1;
            }
        }
        layout.find_hot(graph);
        for &block in &graph.order {
            layout.blocks[block.index()].is_skipped = is_only_an_edge(graph, block);
        }
        layout.place_hot(graph);
        layout.order.extend(graph.order.iter().filter(|block| !layout.blocks[block.index()].is_hot));
        layout.order.retain(|block| !layout.blocks[block.index()].is_skipped);
        let mut time = 0;
        for &block in &layout.order {
            let end = time + graph[block].nodes.len() as u32;
            layout.blocks[block.index()].times = time..end;
            time = end;
        }
        layout
    }

    pub fn is_hot(&self, block: BlockId) -> bool {
        self.blocks[block.index()].is_hot
    }

    fn find_hot(&mut self, graph: &Graph) {
        let leavings = |of: &Loop| -> f32 {
            let exits =
                of.blocks().flat_map(|block| &graph[block].successors).filter(|&&successor| !of.contains(successor));
            exits.map(|&exit| graph[exit].frequency).sum()
        };
        let leavings: Vec<f32> = self.loops.iter().map(leavings).collect();
        self.blocks[BlockId::ENTRY.index()].is_hot = true;
        for &block in &graph.order {
            if !self.is_hot(block) {
                continue;
            }
            let total: f32 = graph[block].successors.iter().map(|&it| graph[it].frequency).sum();
            for &successor in &graph[block].successors {
                // However long a loop runs, it is left in the end. So a way out is compared with the other ways out.
                let left = self.blocks[block.index()].within.filter(|&it| !self.loops[it].contains(successor));
                let whole = left.map_or(total, |left| leavings[left].min(total));
                let is_trap = matches!(graph[graph[successor].nodes[0]].operation, Operation::Trap(_));
                self.blocks[successor.index()].is_hot |= graph[successor].frequency >= COLD_SHARE * whole && !is_trap;
            }
        }
    }

    /// A block is ready once its hot predecessors have been placed. The likeliest successor is the last to get ready,
    /// and so the next, unless it leaves a loop that has more blocks.
    fn place_hot(&mut self, graph: &Graph) {
        let hot_entries = |block: BlockId| {
            graph[block]
                .predecessors
                .iter()
                .filter(|&&from| self.is_hot(from) && !Graph::is_back_edge(from, block))
                .count()
        };
        let mut missing: Vec<usize> = (0..graph.blocks.len() as u32).map(BlockId).map(hot_entries).collect();
        let mut ready = vec![BlockId::ENTRY];
        let urgency = |block: BlockId| (self.blocks[block.index()].is_skipped, self.blocks[block.index()].depth);
        while let Some(place) = (0..ready.len()).max_by_key(|&place| urgency(ready[place])) {
            let block = ready.remove(place);
            self.order.push(block);
            let mut successors = graph[block].successors.clone();
            successors.sort_by(|&one, &other| graph[one].frequency.total_cmp(&graph[other].frequency));
            for successor in successors {
                if self.blocks[successor.index()].is_hot && !Graph::is_back_edge(block, successor) {
                    missing[successor.index()] -= 1;
                    ready.extend((missing[successor.index()] == 0).then_some(successor));
                }
            }
        }
    }
}
