//! What the builder must know of a method before it starts: the order to go in, the loops, and which registers are
//! *live*, in that some path reads them before it writes them. Resolving an instruction changes none of that.

use std::ops::Range;
use std::rc::Rc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::runtime::{Op, Reg, Style, Translation};

/// A larger method stays with the interpreter.
const MOST_INSTRUCTIONS: usize = 20_000;
const MOST_REGISTERS: usize = 480;

pub struct Outline {
    /// Each instruction's place in the reverse postorder. Only a jump that closes a loop leads to no higher rank.
    ranks: Vec<u32>,
    /// Whether control can arrive other than from the instruction before.
    joins: FixedBitSet,
    /// By their first instructions.
    loops: FxHashMap<usize, Loop>,
    /// A row of bits for each instruction, and how many words a row has.
    live: Vec<u64>,
    words: usize,
}

struct Loop {
    last_rank: u32,
    /// The registers that it may write.
    written: FixedBitSet,
}

/// Where machine code for a whole method starts. Its leaf has been tried by then.
pub fn first_instruction(code: &Translation) -> usize {
    usize::from(code.op(0) == Op::TryLeaf)
}

/// Handlers too.
fn successors(code: &Translation, index: usize) -> SmallVec<[usize; 4]> {
    let mut successors: SmallVec<[usize; 4]> = code.targets(index).collect();
    successors.extend(code.op(index).falls_through().then_some(index + 1));
    successors.extend(code.scope_at(index).catches.iter().map(|catch| catch.target as usize));
    successors
}

impl Outline {
    /// None if the method cannot be compiled.
    pub fn of(code: &Translation) -> Option<Rc<Outline>> {
        let outline = code.tier.outline.get_or_init(|| {
            let is_native = code.instructions.iter().any(|instruction| instruction.op.get() == Op::Native);
            let fits = code.instructions.len() <= MOST_INSTRUCTIONS && code.registers <= MOST_REGISTERS;
            (code.style == Style::Baseline && !is_native && fits).then(|| Rc::new(Outline::new(code)))
        });
        outline.clone()
    }

    fn new(code: &Translation) -> Outline {
        let count = code.instructions.len();
        let words = code.registers.div_ceil(64);
        let successors: Vec<_> = (0..count).map(|index| successors(code, index)).collect();
        let order = reverse_postorder(&successors);
        let mut outline = Outline {
            ranks: vec![u32::MAX; count],
            joins: FixedBitSet::with_capacity(count),
            loops: FxHashMap::default(),
            live: vec![0; count * words],
            words,
        };
        for (&index, rank) in order.iter().zip(0..) {
            outline.ranks[index] = rank;
            outline.joins.extend(code.targets(index));
        }
        outline.joins.extend(code.scopes.iter().flat_map(|scope| &scope.catches).map(|catch| catch.target as usize));
        outline.find_loops(code, &successors, &order);
        while outline.spread_liveness(code, &order) && !outline.loops.is_empty() {}
        outline
    }

    /// A loop is taken to be all the ranks from its first instruction to the last jump back. That may be too many, which
    /// only costs phis. `control` makes sure that it is never too few.
    fn find_loops(&mut self, code: &Translation, successors: &[SmallVec<[usize; 4]>], order: &[usize]) {
        let mut ends: FxHashMap<usize, usize> = FxHashMap::default();
        for (rank, &index) in order.iter().enumerate() {
            for &target in successors[index].iter().filter(|&&target| self.ranks[target] as usize <= rank) {
                ends.insert(target, rank);
            }
        }
        for (&header, &own_end) in &ends {
            let mut written = FixedBitSet::with_capacity(code.registers);
            let mut end = own_end;
            for (rank, index) in order.iter().enumerate().skip(self.ranks[header] as usize) {
                if rank > end {
                    break;
                }
                end = end.max(ends.get(index).copied().unwrap_or(0));
                written.extend(code.op(*index).operands().result.map(Reg::index));
                written.extend(code.scope_at(*index).catches.iter().map(|catch| catch.exception.index()));
            }
            self.loops.insert(header, Loop { last_rank: own_end as u32, written });
        }
    }

    fn row(&self, index: usize) -> Range<usize> {
        index * self.words..(index + 1) * self.words
    }

    /// Goes backwards through the method once. Returns whether it has found anything new.
    fn spread_liveness(&mut self, code: &Translation, order: &[usize]) -> bool {
        let mut has_changed = false;
        for &index in order.iter().rev() {
            let mut live = self.needed_afterwards(code, index, true);
            for reg in code.op(index).operands().reads() {
                live[reg.index() / 64] |= 1 << (reg.0 % 64);
            }
            let row = self.row(index);
            has_changed |= self.live[row.clone()] != live[..];
            self.live[row].copy_from_slice(&live);
        }
        has_changed
    }

    /// What is read after the instruction has thrown; with `may_complete`, also after it has done its work.
    fn needed_afterwards(&self, code: &Translation, index: usize, may_complete: bool) -> SmallVec<[u64; 2]> {
        let mut needed: SmallVec<[u64; 2]> = SmallVec::from_elem(0, self.words);
        let mut add = |successor: usize, written: Option<Reg>| {
            for (place, (word, &live)) in needed.iter_mut().zip(&self.live[self.row(successor)]).enumerate() {
                let overwritten = written.filter(|reg| reg.index() / 64 == place).map_or(0, |reg| 1 << (reg.0 % 64));
                *word |= live & !overwritten;
            }
        };
        let op = code.op(index);
        if may_complete {
            code.targets(index).for_each(|target| add(target, None));
        }
        if may_complete && op.falls_through() {
            add(index + 1, op.operands().result);
        }
        let scope = code.scope_at(index);
        for catch in &scope.catches {
            add(catch.target as usize, Some(catch.exception));
        }
        if let Some(lock) = scope.lock {
            needed[lock.index() / 64] |= 1 << (lock.0 % 64);
        }
        needed
    }

    pub fn rank(&self, index: usize) -> u32 {
        self.ranks[index]
    }

    pub fn is_join(&self, index: usize) -> bool {
        self.joins.contains(index) || self.is_header(index)
    }

    pub fn is_header(&self, index: usize) -> bool {
        !self.loops.is_empty() && self.loops.contains_key(&index)
    }

    pub fn loop_writes(&self, header: usize, reg: Reg) -> bool {
        self.loops[&header].written.contains(reg.index())
    }

    /// The first instruction of the innermost loop around this one.
    pub fn header_around(&self, index: usize) -> Option<usize> {
        let around =
            self.loops.iter().filter(|&(&header, it)| (self.ranks[header]..=it.last_rank).contains(&self.ranks[index]));
        around.map(|(&header, _)| header).max_by_key(|&header| self.ranks[header])
    }

    /// Before the instruction at `index`.
    pub fn live_at(&self, index: usize) -> impl Iterator<Item = Reg> {
        Reg::all_in(self.live[self.row(index)].iter().copied())
    }

    /// While the call at `index` runs.
    pub fn live_during_call(&self, code: &Translation, index: usize) -> impl Iterator<Item = Reg> {
        Reg::all_in(self.needed_afterwards(code, index, true))
    }

    pub fn live_after_throw(&self, code: &Translation, index: usize) -> impl Iterator<Item = Reg> {
        Reg::all_in(self.needed_afterwards(code, index, false))
    }
}

/// A search in depth, which goes to the later instructions first. So the order is near to that of the source.
fn reverse_postorder(successors: &[SmallVec<[usize; 4]>]) -> Vec<usize> {
    let mut is_seen = FixedBitSet::with_capacity(successors.len());
    let mut order = Vec::with_capacity(successors.len());
    // Each instruction is pushed twice: to be entered, and to be finished.
    let mut pending = vec![(0, false)];
    while let Some((index, is_finished)) = pending.pop() {
        if is_finished {
            order.push(index);
        } else if !is_seen.put(index) {
            pending.push((index, true));
            let start = pending.len();
            pending.extend(successors[index].iter().map(|&successor| (successor, false)));
            pending[start..].sort_unstable();
        }
    }
    order.reverse();
    order
}
