//! The shape of a translation's control flow: what gets compiled, where paths meet, and which of those places are loops.

use smallvec::SmallVec;

use crate::runtime::{Op, Operands, Role, Translation};

pub struct Node {
    pub op: Op,
    pub operands: Operands,
    /// Where it may jump, apart from going on to the next.
    pub targets: SmallVec<[u32; 2]>,
    /// Machine code can get here. What follows an instruction that has never run is left to the interpreter.
    pub is_compiled: bool,
    /// The interpreter hands over here.
    pub is_entry: bool,
    /// Control can arrive other than from the instruction before.
    pub is_join: bool,
    /// If a loop starts here, the instructions that jump back.
    pub latches: SmallVec<[u32; 2]>,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    /// For each instruction that is jumped to, those that jump there.
    pub sources: Vec<SmallVec<[u32; 2]>>,
}

impl Node {
    /// Whether machine code can go on to the next instruction.
    pub fn runs_on(&self) -> bool {
        self.op.falls_through() && !self.always_stops()
    }

    pub fn always_stops(&self) -> bool {
        matches!(self.op, Op::Unresolved { role, .. } if role != Role::TypeTest)
    }
}

impl Graph {
    /// With `is_thorough`, what follows an unresolved instruction is compiled too.
    pub fn of(code: &Translation, is_thorough: bool) -> Graph {
        let node = |index| {
            let op = code.op(index);
            let targets = code.targets(index).map(|target| target as u32).collect();
            let (is_compiled, is_entry, is_join, latches) = Default::default();
            Node { op, operands: op.operands(), targets, is_compiled, is_entry, is_join, latches }
        };
        let nodes: Vec<Node> = (0..code.instructions.len()).map(node).collect();
        let mut graph = Graph { sources: vec![SmallVec::new(); nodes.len()], nodes };
        let handlers = code.scopes.iter().flat_map(|scope| &scope.catches).map(|catch| catch.target as usize);
        let mut roots: Vec<usize> = std::iter::once(0).chain(handlers).collect();
        graph.find_loops(&roots);
        roots.extend((0..graph.nodes.len()).filter(|&index| !graph.nodes[index].latches.is_empty()));
        graph.mark_compiled(roots, is_thorough);
        graph
    }

    /// A search in depth. An edge to an instruction that is still on its path closes a loop.
    fn find_loops(&mut self, roots: &[usize]) {
        #[derive(Clone, Copy, PartialEq)]
        enum Visit {
            NotYet,
            OnPath,
            Done,
        }
        let mut visits = vec![Visit::NotYet; self.nodes.len()];
        // Each instruction on the path, and how many of its edges have been taken.
        let mut path: Vec<(usize, usize)> = Vec::new();
        for &root in roots {
            path.extend((visits[root] == Visit::NotYet).then_some((root, 0)));
            while let Some((index, taken)) = path.pop() {
                visits[index] = Visit::OnPath;
                let node = &self.nodes[index];
                let next = match taken.checked_sub(node.op.falls_through().into()) {
                    None => Some(index + 1),
                    Some(jump) => node.targets.get(jump).map(|&target| target as usize),
                };
                let Some(next) = next else {
                    visits[index] = Visit::Done;
                    continue;
                };
                path.push((index, taken + 1));
                match visits[next] {
                    Visit::NotYet => path.push((next, 0)),
                    Visit::OnPath => self.nodes[next].latches.push(index as u32),
                    Visit::Done => {}
                }
            }
        }
    }

    fn mark_compiled(&mut self, mut pending: Vec<usize>, is_thorough: bool) {
        for &root in &pending {
            self.nodes[root].is_entry = true;
            self.nodes[root].is_join = true;
        }
        while let Some(index) = pending.pop() {
            if std::mem::replace(&mut self.nodes[index].is_compiled, true) {
                continue;
            }
            for target in self.nodes[index].targets.clone() {
                self.nodes[target as usize].is_join = true;
                self.sources[target as usize].push(index as u32);
                pending.push(target as usize);
            }
            let node = &self.nodes[index];
            if node.op.falls_through() && (is_thorough || node.runs_on() || !matches!(node.op, Op::Unresolved { .. })) {
                self.nodes[index + 1].is_entry |=
                    node.always_stops() || node.operands.base.is_some() || node.op == Op::Native;
                pending.push(index + 1);
            }
        }
    }

    /// The first instruction from `index` on that gets machine code.
    pub fn compiled_from(&self, index: usize) -> Option<usize> {
        (index..self.nodes.len()).find(|&index| self.nodes[index].is_compiled)
    }

    /// The instructions on which the loop at `header` can go round without a call. None if it cannot.
    pub fn loop_at(&self, header: usize) -> Option<Vec<usize>> {
        /// The search may run on where a loop has a second way in, and it is only for a guess.
        const MOST: usize = 600;
        let mut pending: Vec<usize> = self.nodes[header].latches.iter().map(|&latch| latch as usize).collect();
        let mut body = indexmap::IndexSet::<usize, rustc_hash::FxBuildHasher>::default();
        while let Some(index) = pending.pop().filter(|_| body.len() < MOST) {
            let node = &self.nodes[index];
            let is_plain = node.is_compiled && node.operands.base.is_none() && !node.always_stops();
            if is_plain && body.insert(index) && index != header {
                pending.extend(self.sources[index].iter().map(|&source| source as usize));
                pending.extend(index.checked_sub(1).filter(|&before| self.nodes[before].runs_on()));
            }
        }
        body.contains(&header).then(|| body.into_iter().collect())
    }
}
