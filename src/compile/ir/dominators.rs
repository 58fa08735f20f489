//! The order of the blocks, and their dominators. A block *dominates* another if each path to that one goes through it.
//!
//! ```text
//!      a            a
//!     ╱ ╲         ╱ │ ╲          b does not dominate d, since c leads there too.
//!    b   c       b  d  c         So what b has computed or tested is of no use in d.
//!     ╲ ╱
//!      d        the tree
//! ```
//!
//! A loop has only one way in, so its latches make no difference, and one pass over the blocks finds the tree.

use super::{Block, BlockId, Graph};

impl Graph {
    /// A new block that comes after all of `predecessors`.
    pub fn add_block(&mut self, predecessors: &[BlockId], frequency: f32) -> BlockId {
        let block = BlockId(self.blocks.len() as u32);
        self.blocks.push(Block { frequency, ..Block::default() });
        for &predecessor in predecessors {
            self.add_edge(predecessor, block);
        }
        self.set_dominator(block, predecessors.len());
        block
    }

    /// Goes by the first `count` predecessors.
    fn set_dominator(&mut self, block: BlockId, count: usize) {
        let predecessors = self[block].predecessors[..count].iter().copied();
        let dominator = predecessors.reduce(|one, other| self.common_dominator(one, other));
        self[block].dominator = dominator;
        self[block].depth = dominator.map_or(0, |it| self[it].depth + 1);
    }

    fn common_dominator(&self, mut one: BlockId, mut other: BlockId) -> BlockId {
        while one != other {
            let deeper = if self[one].depth > self[other].depth { &mut one } else { &mut other };
            *deeper = self[*deeper].dominator.expect("the entry dominates all");
        }
        one
    }

    /// The block itself, and then its dominators up to the entry.
    pub fn dominators(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        std::iter::successors(Some(block), |&block| self[block].dominator)
    }

    pub fn dominates(&self, upper: BlockId, lower: BlockId) -> bool {
        self.dominators(lower).find(|&block| self[block].depth <= self[upper].depth) == Some(upper)
    }

    /// A block is made after those that lead to it, so only a latch has an edge to one that is no younger.
    pub fn is_back_edge(from: BlockId, to: BlockId) -> bool {
        to.0 <= from.0
    }

    pub fn is_header(&self, block: BlockId) -> bool {
        self[block].predecessors.last().is_some_and(|&last| Graph::is_back_edge(last, block))
    }

    /// Brings the order and the dominators up to date, and cuts off the blocks that can no longer be reached.
    pub fn find_order(&mut self) {
        self.order.clear();
        for block in (0..self.blocks.len() as u32).map(BlockId) {
            let entries = self[block].predecessors.iter().filter(|&&from| !Graph::is_back_edge(from, block)).count();
            if entries == 0 && block != BlockId::ENTRY {
                self.cut_off(block);
            } else {
                self.set_dominator(block, entries);
                self.order.push(block);
            }
        }
    }

    /// Takes away the edges that leave a block which never runs.
    pub fn cut_off(&mut self, block: BlockId) {
        for successor in std::mem::take(&mut self[block].successors) {
            self.remove_predecessor(successor, block);
        }
    }
}
