//! Finds a method's basic blocks, and the kind of each local variable and stack entry where a block starts.
//!
//! A subroutine gets a copy of its blocks for each `jsr` that leads there. So `ret` has one known target, and a local
//! can be an int for one caller and a reference for another.
//!
//! A block is also copied for each number of values that the stack can have there. The verifier counts slots, and lets
//! a `long` on one path meet two ints on another if nothing uses them again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::Input;
use super::effects::{Effect, Shuffle, effect};
use crate::classfile::opcode::{IRETURN, RETURN};
use crate::classfile::{Code, Handler, Instruction, Kind, decode};

/// The most entries that the states of all blocks may have together, and the most blocks.
const MAX_ENTRIES: usize = 32 << 20;
const MAX_BLOCKS: usize = 1 << 17;

/// The method is past one of the limits above, or needs more registers than an instruction can name.
#[derive(Debug)]
pub struct TooComplex;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Type {
    /// An int has a narrower kind if it is known to fit that.
    Value(Kind),
    ReturnAddress(u16),
    Unusable,
}

impl Type {
    pub fn kind(self) -> Kind {
        if let Type::Value(kind) = self { kind } else { Kind::Int }
    }

    fn merge(self, other: Type) -> Type {
        match (self, other) {
            _ if self == other => self,
            (Type::Value(one), Type::Value(other)) if one.computational() == other.computational() => {
                Type::Value(Kind::Int)
            }
            _ => Type::Unusable,
        }
    }
}

/// The types in a frame: the locals by their position (see `Flow::position`), and then the operand stack.
#[derive(Clone)]
pub struct State {
    types: Vec<Type>,
    local_count: usize,
}

impl State {
    pub fn locals(&self) -> &[Type] {
        &self.types[..self.local_count]
    }

    pub fn stack(&self) -> &[Type] {
        &self.types[self.local_count..]
    }
}

/// Which return addresses a state holds, and where. Blocks are copied for each.
type Context = Vec<(usize, u16)>;

/// What tells one copy of a block from another. Blocks are emitted in the order of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct BlockKey {
    /// An index into `Search::contexts`.
    context: u32,
    pc: u16,
    stack_depth: u16,
}

pub struct Block {
    /// A range of `Flow::instructions`.
    pub instructions: std::ops::Range<usize>,
    pub entry: State,
    /// The blocks for the last instruction's `targets()`, then the one that it falls through or returns to.
    pub successors: SmallVec<[usize; 2]>,
    /// The class that each handler catches, and its block.
    pub handlers: Vec<(Option<u16>, usize)>,
    key: BlockKey,
    is_pending: bool,
}

/// An instruction with its pc, and its [`effect`].
#[derive(Clone, Copy)]
pub struct Located {
    pub instruction: Instruction,
    pub pc: u16,
    pops: u16,
    pushes: Kind,
}

impl Located {
    pub fn effect(&self) -> Effect {
        Effect { pops: self.pops.into(), pushes: self.pushes }
    }
}

pub struct Flow {
    pub instructions: Vec<Located>,
    /// Block 0 is the entry.
    pub blocks: Vec<Block>,
    /// The blocks in the order of the bytecode.
    pub order: Vec<usize>,
    /// For each local variable that the code uses, its position in the frame. Unused ones get none.
    pub positions: Vec<Option<u16>>,
    /// For each position, whether its value may be other than the argument that the method got there.
    pub is_written: Vec<bool>,
}

/// What is needed only while the blocks are being found.
struct Search<'a> {
    bytecode: &'a [u8],
    handlers: Vec<Handler>,
    /// For each pc, whether a block starts there; and how many do.
    is_leader: Vec<bool>,
    leaders: usize,
    has_subroutines: bool,
    contexts: IndexSet<Context, FxBuildHasher>,
    /// The index of each block.
    known: FxHashMap<BlockKey, usize>,
    /// Blocks whose entry state has changed, by their pc.
    pending: BinaryHeap<Reverse<(usize, usize)>>,
    entries: usize,
}

impl Search<'_> {
    fn add_leader(&mut self, pc: usize) {
        self.leaders += usize::from(!self.is_leader[pc]);
        self.is_leader[pc] = true;
    }

    fn context_of(&mut self, state: &State) -> u32 {
        if !self.has_subroutines {
            return 0;
        }
        let mut context = Context::new();
        for (place, entry) in state.types.iter().enumerate() {
            if let Type::ReturnAddress(address) = *entry {
                context.push((place, address));
            }
        }
        let (index, _) = self.contexts.insert_full(context);
        index as u32
    }
}

impl Flow {
    pub fn of(method: &Input, code: &Code) -> Result<Flow, TooComplex> {
        let bytecode = method.file.bytecode(code);
        let mut flow = Flow {
            instructions: Vec::with_capacity(bytecode.len()),
            blocks: Vec::new(),
            order: Vec::new(),
            positions: vec![None; usize::from(code.max_locals) + 1],
            is_written: Vec::with_capacity(code.max_locals.into()),
        };
        let mut search = Search {
            bytecode,
            handlers: method.file.handlers(code).collect(),
            is_leader: vec![false; bytecode.len() + 1],
            leaders: 0,
            has_subroutines: false,
            contexts: IndexSet::default(),
            known: FxHashMap::default(),
            pending: BinaryHeap::new(),
            entries: 0,
        };
        let mut types = Vec::with_capacity(usize::from(code.max_locals) + usize::from(code.max_stack) + 1);
        flow.place_parameters(method, &mut types);
        flow.read_instructions(method, &mut search);
        types.resize(flow.is_written.len(), Type::Unusable);
        let mut state = State { local_count: types.len(), types };

        flow.blocks.reserve_exact(search.leaders);
        search.known.reserve(search.leaders);
        flow.reach(&mut search, 0, &state)?;
        while let Some(Reverse((_, block))) = search.pending.pop() {
            flow.blocks[block].is_pending = false;
            flow.visit(&mut search, block, &mut state)?;
        }
        flow.order = (0..flow.blocks.len()).collect();
        flow.order.sort_unstable_by_key(|&block| flow.blocks[block].key);
        Ok(flow)
    }

    pub fn position(&self, local: u16) -> usize {
        self.positions[usize::from(local)].expect("every local that the code names has a position").into()
    }

    /// The parameters get the first positions.
    fn place_parameters(&mut self, method: &Input, types: &mut Vec<Type>) {
        let mut local = 0;
        for kind in method.argument_kinds() {
            self.positions[local] = Some(types.len() as u16);
            self.is_written.push(false);
            types.push(Type::Value(kind.computational()));
            local += kind.slots();
        }
    }

    /// Any other local gets the next position when it is first named.
    fn place_local(&mut self, local: u16, is_written: bool) {
        let Some(position) = self.positions.get_mut(usize::from(local)) else { return };
        match *position {
            Some(position) => self.is_written[usize::from(position)] |= is_written,
            None => {
                *position = Some(self.is_written.len() as u16);
                self.is_written.push(true);
            }
        }
    }

    /// Decodes the bytecode. On the way it places the locals, and finds the *leaders*, at which blocks start.
    fn read_instructions(&mut self, method: &Input, search: &mut Search) {
        use Instruction::*;
        let bytecode = search.bytecode;
        search.add_leader(0);
        for Handler { start, end, handler, .. } in search.handlers.clone() {
            for pc in [start, end, handler] {
                search.add_leader(pc);
            }
        }
        let is_plain = method.is_plain();
        let may_return_at_once = !is_plain && search.handlers.is_empty() && !method.is_synchronized();
        let mut pc = 0;
        while let Ok((mut instruction, next)) = decode(bytecode, pc) {
            match instruction {
                Load(_, local) | Ret(local) => self.place_local(local, false),
                Store(_, local) | Increment { local, .. } => self.place_local(local, true),
                Jsr(_) => search.has_subroutines = true,
                // A jump to a return becomes a return, so that each side of `return a ? b : c` delivers its own result.
                Goto(target) if may_return_at_once && (IRETURN..=RETURN).contains(&bytecode[target]) => {
                    (instruction, _) = decode(bytecode, target).expect("a return has no operands");
                }
                _ => {}
            }
            if instruction.is_conditional() || !instruction.falls_through() {
                search.add_leader(next);
                for target in instruction.targets(bytecode) {
                    search.add_leader(target);
                }
            }
            let Effect { pops, pushes } = effect(instruction, &method.file.pool);
            self.instructions.push(Located { instruction, pc: pc as u16, pops: pops as u16, pushes });
            pc = next;
        }
    }

    /// Control arrives at `pc` in `state`. Returns the block there.
    fn reach(&mut self, search: &mut Search, pc: usize, state: &State) -> Result<usize, TooComplex> {
        let key =
            BlockKey { context: search.context_of(state), pc: pc as u16, stack_depth: state.stack().len() as u16 };
        let index = *search.known.entry(key).or_insert(self.blocks.len());
        let mut changed = index == self.blocks.len();
        if changed {
            search.entries += state.types.len();
            if search.entries > MAX_ENTRIES || index == MAX_BLOCKS {
                return Err(TooComplex);
            }
            let start = self.instructions.partition_point(|it| it.pc < key.pc);
            let is_inside = |it: &&Located| !search.is_leader[usize::from(it.pc)];
            let rest = self.instructions[start + 1..].iter().take_while(is_inside).count();
            self.blocks.push(Block {
                instructions: start..start + 1 + rest,
                entry: state.clone(),
                successors: SmallVec::new(),
                handlers: Vec::new(),
                key,
                is_pending: false,
            });
        } else {
            for (known, &arriving) in self.blocks[index].entry.types.iter_mut().zip(&state.types) {
                let merged = known.merge(arriving);
                changed |= merged != *known;
                *known = merged;
            }
        }
        if changed && !self.blocks[index].is_pending {
            self.blocks[index].is_pending = true;
            search.pending.push(Reverse((pc, index)));
        }
        Ok(index)
    }

    /// Takes a block's entry state through it, and on to its successors. `state` only lends its memory.
    fn visit(&mut self, search: &mut Search, index: usize, state: &mut State) -> Result<(), TooComplex> {
        if !search.handlers.is_empty() {
            self.reach_handlers(search, index)?;
        }
        let range = self.blocks[index].instructions.clone();
        let last = self.instructions[range.end - 1].instruction;
        if let Instruction::Return(_) | Instruction::Throw = last {
            return Ok(());
        }
        state.types.clone_from(&self.blocks[index].entry.types);
        for position in range.clone() {
            self.apply(state, position);
        }

        let next = match last {
            Instruction::Ret(local) => {
                let address = state.types[self.position(local)];
                let Type::ReturnAddress(next) = address else { return Err(TooComplex) };
                // The address is spent, so the code after the call needs no copy of its own.
                for local in &mut state.types[..state.local_count] {
                    if *local == address {
                        *local = Type::Unusable;
                    }
                }
                Some(next)
            }
            _ => last.falls_through().then(|| self.instructions[range.end].pc),
        };
        self.blocks[index].successors.clear();
        for target in last.targets(search.bytecode).chain(next.map(usize::from)) {
            let successor = self.reach(search, target, state)?;
            self.blocks[index].successors.push(successor);
        }
        Ok(())
    }

    /// A handler can count on the locals as they are before every instruction of the block that it guards.
    fn reach_handlers(&mut self, search: &mut Search, index: usize) -> Result<(), TooComplex> {
        let block = &self.blocks[index];
        let is_guard = |handler: &Handler| (handler.start..handler.end).contains(&block.key.pc.into());
        let guards: Vec<Handler> = search.handlers.iter().copied().filter(is_guard).collect();
        if guards.is_empty() {
            return Ok(());
        }
        let mut state = block.entry.clone();
        let mut caught = State { types: [state.locals(), &[REFERENCE]].concat(), ..state };
        for position in block.instructions.start..block.instructions.end - 1 {
            self.apply(&mut state, position);
            if let Instruction::Store(_, local) = self.instructions[position].instruction {
                let local = self.position(local);
                caught.types[local] = caught.types[local].merge(state.types[local]);
            }
        }
        self.blocks[index].handlers.clear();
        for guard in &guards {
            let handler = self.reach(search, guard.handler, &caught)?;
            self.blocks[index].handlers.push((guard.catch_type, handler));
        }
        Ok(())
    }

    /// The effect of the instruction at `position` on the kinds in the frame.
    #[inline(always)]
    pub fn apply(&self, state: &mut State, position: usize) {
        use Instruction::*;
        let Located { instruction, pops, pushes, .. } = self.instructions[position];
        let types = &mut state.types;
        match instruction {
            Store(_, local) => {
                types[self.position(local)] = match types[types.len() - 1] {
                    Type::Value(kind) => Type::Value(kind.computational()),
                    other => other,
                };
            }
            Jsr(_) => {
                let next = self.instructions.get(position + 1).map_or(0, |next| next.pc);
                return types.push(Type::ReturnAddress(next));
            }
            Pop | Pop2 | Dup | DupX1 | DupX2 | Dup2 | Dup2X1 | Dup2X2 | Swap => return shuffle(instruction, types),
            _ => {}
        }
        types.truncate(types.len() - usize::from(pops));
        if pushes != Kind::Void {
            types.push(Type::Value(pushes));
        }
    }
}

fn shuffle(instruction: Instruction, stack: &mut Vec<Type>) {
    let Shuffle { copied, under, dropped } = Shuffle::of(instruction, stack.iter().map(|it| it.kind()));
    let top = stack.len() - copied;
    for place in top..top + copied {
        stack.push(stack[place]);
    }
    if under > 0 {
        stack[top - under..].rotate_right(copied);
    }
    stack.truncate(stack.len() - dropped);
}

const REFERENCE: Type = Type::Value(Kind::Reference);
