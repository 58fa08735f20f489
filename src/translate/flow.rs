//! Finds a method's basic blocks, and the kind of each local variable and stack entry where a block starts.
//!
//! A subroutine gets a copy of its blocks for each `jsr` that leads there. So `ret` has one known target, and a local
//! can be an int for one caller and a reference for another.
//!
//! A block is also copied for each number of values that the stack can have there. The verifier counts slots, and lets
//! a `long` on one path meet two ints on another if nothing uses them again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::classfile::{Constant, ConstantPool, Handler, Instruction, Invoke, Kind, descriptor, instructions};
use crate::runtime::{Method, Style};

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

pub struct State {
    /// By position in the frame; see `Flow::position`.
    pub locals: SmallVec<[Type; 12]>,
    pub stack: SmallVec<[Type; 8]>,
}

impl Clone for State {
    /// `SmallVec` would copy its elements one by one.
    fn clone(&self) -> State {
        State { locals: SmallVec::from_slice(&self.locals), stack: SmallVec::from_slice(&self.stack) }
    }
}

/// Which return addresses a state holds, and where. Blocks are copied for each.
type Context = Vec<(usize, u16)>;

/// What tells one copy of a block from another. Blocks are emitted in the order of these.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct BlockKey {
    context: Context,
    pc: usize,
    stack_depth: usize,
}

pub struct Block {
    /// A range of `Flow::instructions`.
    pub instructions: std::ops::Range<usize>,
    pub entry: State,
    /// The blocks for the last instruction's `targets()`, then the one that it falls through or returns to.
    pub successors: SmallVec<[usize; 2]>,
    /// The class that each handler catches, and its block.
    pub handlers: Vec<(Option<u16>, usize)>,
    pub is_loop_header: bool,
    is_pending: bool,
}

/// An instruction with its position in the bytecode.
#[derive(Clone, Copy)]
pub struct Located<'a> {
    pub pc: usize,
    pub instruction: Instruction<'a>,
}

pub struct Flow<'a> {
    pub instructions: Vec<Located<'a>>,
    /// The [`effect`] of each.
    pub effects: Vec<Effect>,
    /// Block 0 is the entry.
    pub blocks: Vec<Block>,
    /// The blocks in the order of the bytecode.
    pub order: Vec<usize>,
    /// For each local variable that the code uses, its position in the frame. Unused ones get none.
    pub positions: Vec<Option<u16>>,
    /// For each position, whether the code stores there.
    pub is_written: Vec<bool>,
    pub max_depth: usize,
}

/// What is needed only while the blocks are being found.
struct Search {
    handlers: Vec<Handler>,
    is_leader: Vec<bool>,
    has_subroutines: bool,
    /// The index of each block.
    known: FxHashMap<BlockKey, usize>,
    /// Blocks whose entry state has changed, by their position.
    pending: BinaryHeap<Reverse<(usize, usize)>>,
    entries: usize,
}

impl<'a> Flow<'a> {
    pub fn of(method: &'a Method, style: Style) -> Result<Flow<'a>, TooComplex> {
        let code = method.code.as_ref().expect("only a method with code has a flow");
        let bytecode = method.file.bytecode(code);
        let mut flow = Flow {
            instructions: Vec::with_capacity(bytecode.len()),
            effects: Vec::new(),
            blocks: Vec::new(),
            order: Vec::new(),
            positions: vec![None; usize::from(code.max_locals) + 1],
            is_written: Vec::new(),
            max_depth: 0,
        };
        flow.instructions.extend(instructions(bytecode).map(|(pc, instruction)| Located { pc, instruction }));
        let mut search = Search {
            handlers: method.file.handlers(code).collect(),
            is_leader: vec![false; bytecode.len() + 1],
            has_subroutines: false,
            known: FxHashMap::default(),
            pending: BinaryHeap::new(),
            entries: 0,
        };
        if style != Style::Plain && search.handlers.is_empty() && !method.is_synchronized() {
            flow.return_at_once();
        }
        flow.effects = flow.instructions.iter().map(|it| effect(it.instruction, &method.file.pool)).collect();
        let entry = flow.place_locals(method);
        flow.find_leaders(&mut search);
        let leaders = 1 + search.is_leader.iter().filter(|&&it| it).count();
        flow.blocks.reserve_exact(leaders);
        search.known.reserve(leaders);
        flow.reach(&mut search, 0, &entry)?;
        while let Some(Reverse((_, block))) = search.pending.pop() {
            flow.blocks[block].is_pending = false;
            flow.visit(&mut search, block)?;
        }
        let mut order: Vec<_> = search.known.into_iter().collect();
        order.sort_unstable();
        flow.order = order.into_iter().map(|(_, block)| block).collect();
        Ok(flow)
    }

    pub fn position(&self, local: u16) -> usize {
        self.positions[usize::from(local)].expect("every local that the code names has a position").into()
    }

    /// Turns a jump to a return into a return, so that each side of `return a ? b : c` delivers its own result.
    fn return_at_once(&mut self) {
        for position in 0..self.instructions.len() {
            if let Instruction::Goto(target) = self.instructions[position].instruction
                && let Ok(target) = self.instructions.binary_search_by_key(&target, |it| it.pc)
                && let Instruction::Return(kind) = self.instructions[target].instruction
            {
                self.instructions[position].instruction = Instruction::Return(kind);
            }
        }
    }

    /// Gives the parameters the first positions and the other locals the next, and returns the state on entry.
    fn place_locals(&mut self, method: &Method) -> State {
        let mut locals = SmallVec::new();
        let mut local = 0;
        for kind in method.argument_kinds() {
            self.positions[local] = Some(locals.len() as u16);
            locals.push(Type::Value(kind.computational()));
            local += kind.slots();
        }
        self.is_written = vec![false; locals.len()];
        for &Located { instruction, .. } in &self.instructions {
            use Instruction::*;
            if let Load(_, local) | Store(_, local) | Increment { local, .. } | Ret(local) = instruction
                && let Some(position) = self.positions.get_mut(usize::from(local))
            {
                let position = usize::from(*position.get_or_insert(locals.len() as u16));
                if position == locals.len() {
                    locals.push(Type::Unusable);
                    self.is_written.push(true);
                }
                self.is_written[position] |= matches!(instruction, Store(..) | Increment { .. });
            }
        }
        State { locals, stack: SmallVec::new() }
    }

    fn find_leaders(&self, search: &mut Search) {
        for handler in &search.handlers {
            for pc in [handler.start, handler.end, handler.handler] {
                search.is_leader[pc] = true;
            }
        }
        let mut after_branch = false;
        for &Located { pc, instruction } in &self.instructions {
            search.is_leader[pc] |= after_branch;
            search.has_subroutines |= matches!(instruction, Instruction::Jsr(_));
            after_branch = !instruction.falls_through();
            for target in instruction.targets() {
                search.is_leader[target] = true;
                after_branch = true;
            }
        }
    }

    /// Control arrives at `pc` in `state`. Returns the block there.
    fn reach(&mut self, search: &mut Search, pc: usize, state: &State) -> Result<usize, TooComplex> {
        let mut context = Context::new();
        if search.has_subroutines {
            for (place, entry) in state.locals.iter().chain(&state.stack).enumerate() {
                if let Type::ReturnAddress(address) = *entry {
                    context.push((place, address));
                }
            }
        }
        let key = BlockKey { context, pc, stack_depth: state.stack.len() };
        let index = *search.known.entry(key).or_insert(self.blocks.len());
        let mut changed = index == self.blocks.len();
        if changed {
            search.entries += state.locals.len() + state.stack.len();
            if search.entries > MAX_ENTRIES || index == MAX_BLOCKS {
                return Err(TooComplex);
            }
            let start = self.instructions.partition_point(|it| it.pc < pc);
            let rest = self.instructions[start + 1..].iter().take_while(|it| !search.is_leader[it.pc]).count();
            self.blocks.push(Block {
                instructions: start..start + 1 + rest,
                entry: state.clone(),
                successors: SmallVec::new(),
                handlers: Vec::new(),
                is_loop_header: false,
                is_pending: false,
            });
        } else {
            let entry = &mut self.blocks[index].entry;
            let known = entry.locals.iter_mut().chain(&mut entry.stack);
            for (known, &arriving) in known.zip(state.locals.iter().chain(&state.stack)) {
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

    fn visit(&mut self, search: &mut Search, index: usize) -> Result<(), TooComplex> {
        let mut state = self.blocks[index].entry.clone();
        let range = self.blocks[index].instructions.clone();
        let start = self.instructions[range.start].pc;
        let guards: Vec<Handler> =
            search.handlers.iter().copied().filter(|it| (it.start..it.end).contains(&start)).collect();
        // What the handlers can count on: the locals as they are before every instruction of the block.
        let mut throughout = if guards.is_empty() { SmallVec::new() } else { state.locals.clone() };
        for position in range.clone() {
            self.max_depth = self.max_depth.max(state.stack.len());
            let instruction = self.instructions[position].instruction;
            self.apply(&mut state, position);
            if let Instruction::Store(_, local) = instruction
                && !guards.is_empty()
                && position + 1 < range.end
            {
                let local = self.position(local);
                throughout[local] = throughout[local].merge(state.locals[local]);
            }
        }
        self.max_depth = self.max_depth.max(state.stack.len());

        if !guards.is_empty() {
            let caught = State { locals: throughout, stack: SmallVec::from_slice(&[REFERENCE]) };
            self.blocks[index].handlers.clear();
            for guard in &guards {
                let handler = self.reach(search, guard.handler, &caught)?;
                self.blocks[index].handlers.push((guard.catch_type, handler));
            }
        }

        let Located { pc, instruction: last } = self.instructions[range.end - 1];
        let next = match last {
            Instruction::Ret(local) => {
                let address = state.locals[self.position(local)];
                let Type::ReturnAddress(next) = address else { return Err(TooComplex) };
                // The address is spent, so the code after the call needs no copy of its own.
                for local in &mut state.locals {
                    if *local == address {
                        *local = Type::Unusable;
                    }
                }
                Some(next.into())
            }
            _ => last.falls_through().then(|| self.instructions[range.end].pc),
        };
        self.blocks[index].successors.clear();
        for target in last.targets().chain(next) {
            let successor = self.reach(search, target, &state)?;
            self.blocks[successor].is_loop_header |= target <= pc;
            self.blocks[index].successors.push(successor);
        }
        Ok(())
    }

    /// The effect of the instruction at `position` on the kinds in the frame.
    pub fn apply(&self, state: &mut State, position: usize) {
        use Instruction::*;
        let instruction = self.instructions[position].instruction;
        let stack = &mut state.stack;
        let Effect { pops, pushes } = match instruction {
            Store(_, local) => {
                let value = stack.pop().expect("verified");
                state.locals[self.position(local)] = match value {
                    Type::Value(kind) => Type::Value(kind.computational()),
                    other => other,
                };
                return;
            }
            Jsr(_) => {
                let next = self.instructions.get(position + 1).map_or(0, |next| next.pc as u16);
                return stack.push(Type::ReturnAddress(next));
            }
            Pop | Pop2 | Dup | DupX1 | DupX2 | Dup2 | Dup2X1 | Dup2X2 | Swap => {
                let Shuffle { copied, under, dropped } = Shuffle::of(instruction, stack.iter().map(|it| it.kind()));
                let top = stack.len() - copied;
                for place in top..top + copied {
                    stack.push(stack[place]);
                }
                stack[top - under..].rotate_right(copied);
                Effect { pops: dropped, pushes: Kind::Void }
            }
            _ => self.effects[position],
        };
        stack.truncate(stack.len() - pops);
        if pushes != Kind::Void {
            stack.push(Type::Value(pushes));
        }
    }
}

const REFERENCE: Type = Type::Value(Kind::Reference);

/// What an instruction does to the operand stack.
#[derive(Clone, Copy)]
pub struct Effect {
    /// In values, not slots.
    pub pops: usize,
    pub pushes: Kind,
}

/// `Shuffle` covers the instructions that only rearrange the stack.
pub fn effect(instruction: Instruction, pool: &ConstantPool) -> Effect {
    use Instruction::*;
    let field = |index| Kind::of(pool.descriptor(index));
    let call = |method, receiver: bool| {
        (descriptor::parameters(method).count() + usize::from(receiver), descriptor::return_kind(method))
    };
    let (pops, pushes) = match instruction {
        Null | New(_) => (0, Kind::Reference),
        Int(0 | 1) => (0, Kind::Boolean),
        Int(_) | Jsr(_) => (0, Kind::Int),
        Long(_) => (0, Kind::Long),
        Float(_) => (0, Kind::Float),
        Double(_) => (0, Kind::Double),
        Ldc(index) | Ldc2(index) => match pool.get(index) {
            Constant::Integer(_) => (0, Kind::Int),
            Constant::Float(_) => (0, Kind::Float),
            Constant::Long(_) => (0, Kind::Long),
            Constant::Double(_) => (0, Kind::Double),
            Constant::Dynamic(dynamic) => (0, Kind::of(dynamic.descriptor)),
            _ => (0, Kind::Reference),
        },
        Load(kind, _) => (0, kind),
        ArrayLoad(kind) | Arithmetic(_, kind) => (2, kind),
        ArrayStore(_) => (3, Kind::Void),
        Negate(to) | Convert { to, .. } => (1, to),
        Compare { .. } => (2, Kind::Int),
        IfInts(..) | IfReferences(..) | PutField(_) => (2, Kind::Void),
        Return(Kind::Void) => (0, Kind::Void),
        Store(..) | If(..) | IfNull(..) | Switch(_) | Return(_) | PutStatic(_) | Throw => (1, Kind::Void),
        MonitorEnter | MonitorExit => (1, Kind::Void),
        GetStatic(index) => (0, field(index)),
        GetField(index) => (1, field(index)),
        Invoke(how, index) => call(pool.descriptor(index), how != self::Invoke::Static),
        InvokeDynamic(index) => call(pool.descriptor(index), false),
        NewArray(_) | NewReferenceArray(_) | CheckCast(_) => (1, Kind::Reference),
        NewMultiArray { dimensions, .. } => (dimensions.into(), Kind::Reference),
        ArrayLength => (1, Kind::Int),
        InstanceOf(_) => (1, Kind::Boolean),
        Nop | Increment { .. } | Goto(_) | Ret(_) => (0, Kind::Void),
        Pop | Pop2 | Dup | DupX1 | DupX2 | Dup2 | Dup2X1 | Dup2X2 | Swap => (0, Kind::Void),
    };
    Effect { pops, pushes }
}

/// `pop`, `dup`, `swap` and their kin, counted in values: a copy of the top `copied` goes beneath the `under` below
/// them, then the top `dropped` go.
pub struct Shuffle {
    pub copied: usize,
    pub under: usize,
    pub dropped: usize,
}

impl Shuffle {
    pub fn of(instruction: Instruction, stack: impl DoubleEndedIterator<Item = Kind>) -> Shuffle {
        let mut stack = stack.rev();
        let mut values_in = |mut slots: usize| {
            let mut values = 0;
            while slots > 0 {
                slots = slots.saturating_sub(stack.next().map_or(1, Kind::slots));
                values += 1;
            }
            values
        };
        // In slots, as JVMS 6.5 has them.
        let slots = match instruction {
            Instruction::Pop => Shuffle { copied: 0, under: 0, dropped: 1 },
            Instruction::Pop2 => Shuffle { copied: 0, under: 0, dropped: 2 },
            Instruction::Dup => Shuffle { copied: 1, under: 0, dropped: 0 },
            Instruction::DupX1 => Shuffle { copied: 1, under: 1, dropped: 0 },
            Instruction::DupX2 => Shuffle { copied: 1, under: 2, dropped: 0 },
            Instruction::Dup2 => Shuffle { copied: 2, under: 0, dropped: 0 },
            Instruction::Dup2X1 => Shuffle { copied: 2, under: 1, dropped: 0 },
            Instruction::Dup2X2 => Shuffle { copied: 2, under: 2, dropped: 0 },
            // `swap` is a `dup_x1` and a `pop`.
            _ => Shuffle { copied: 1, under: 1, dropped: 1 },
        };
        // Each call goes on down the stack from where the one before has stopped.
        let copied = values_in(slots.copied);
        let under = values_in(slots.under);
        let dropped = values_in(slots.dropped);
        Shuffle { copied, under, dropped }
    }
}
