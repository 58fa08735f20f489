//! The one form that the compiler works on: a control-flow graph in *static single assignment* (SSA) form.
//!
//! Each node computes one value, once, and names the values that it needs. Where paths meet, a *phi* chooses by the way
//! that control has come. This is `for (int i = 0; i < a.length; i++) sum += a[i]`:
//!
//! ```text
//! b0:  v1 = Parameter(0)                     a
//!      Guard v1 != null          {r0: v1}    the braces are a frame state
//!      v2 = Length v1
//!      Goto b1
//! b1:  v3 = Phi 0, v7                        i:   0 from b0, v7 from b2
//!      v4 = Phi 0, v6                        sum
//!      Branch v3 < v2 → b2, b3
//! b2:  v5 = Load v1[v3]
//!      v6 = Add v4, v5
//!      v7 = Add v3, 1
//!      Goto b1
//! b3:  Return v4
//! ```
//!
//! A *guard* tests what the code after it takes for granted. If that fails, its *frame state* says which value goes to
//! which register of the interpreter's frames. `check` lists all that a graph promises.

mod check;
mod dominators;
mod listing;
pub mod loops;
mod operation;

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::heap::{ClassId, Ref, Slot};
use crate::runtime::{Class, Instruction, Method, Reg, Translation};
pub use check::check;
pub use operation::*;

/// A node, and the value that it computes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BlockId(pub u32);

impl Value {
    /// Zero of any type: `0`, `0.0`, `false` and `null`.
    pub const ZERO: Value = Value(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl BlockId {
    pub const ENTRY: BlockId = BlockId(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Tables start with room for a graph of this size, since growing takes much of a small compilation.
pub const USUAL_NODES: usize = 200;

pub type Inputs = SmallVec<[Value; 4]>;

pub struct Node {
    pub operation: Operation,
    pub inputs: Inputs,
    /// Whether the collector must see its value.
    pub is_reference: bool,
    /// A constant is in no block's list, and counts as the entry's.
    pub block: BlockId,
    pub state: Option<Box<FrameState>>,
    /// What a pass has found to stand for it.
    replacement: Option<Value>,
}

/// The interpreter's frames before one instruction. A call has only the registers with the objects that are locked.
#[derive(Clone)]
pub struct FrameState {
    pub position: Position,
    /// The registers that may yet be read. They are numbered through all levels, since frames overlap.
    pub registers: Vec<(Reg, Value)>,
    /// Those among the values that were never allocated.
    pub objects: Vec<VirtualObject>,
}

#[derive(Clone)]
pub struct VirtualObject {
    /// The `New`, `NewArray` or `Box` that has been taken out.
    pub allocation: Value,
    /// Each with its offset.
    pub fields: Vec<(u32, Width, Value)>,
}

/// An instruction of register code.
#[derive(Clone, Copy)]
pub struct Position {
    /// An index into `Graph::levels`.
    pub level: u16,
    pub index: u16,
}

/// The method that is compiled, or one call that is inlined into it.
pub struct Level {
    pub code: Rc<Translation>,
    pub caller: Option<Position>,
    /// Where its frame would start.
    pub base: Reg,
}

impl Position {
    pub fn instruction(self, levels: &[Level]) -> &Instruction {
        &levels[usize::from(self.level)].code.instructions[usize::from(self.index)]
    }

    /// Its level and index, and then those of the calls that it is inlined into.
    pub fn with_callers(self, levels: &[Level]) -> impl Iterator<Item = (&Level, usize)> {
        let level_of = |position: Position| &levels[usize::from(position.level)];
        let positions = std::iter::successors(Some(self), move |&position| level_of(position).caller);
        positions.map(move |position| (level_of(position), position.index.into()))
    }
}

#[derive(Default)]
pub struct Block {
    /// Each has an input for each predecessor.
    pub phis: Vec<Value>,
    /// The last one says where to go on. The first of a loop's header is its `Safepoint`.
    pub nodes: SmallVec<[Value; 8]>,
    /// A loop's header is entered from its first, the *preheader*. The others are its *latches*.
    pub predecessors: SmallVec<[BlockId; 2]>,
    pub successors: SmallVec<[BlockId; 2]>,
    /// How often it is expected to run for each time that the entry does.
    pub frequency: f32,
    /// The nearest block that all paths to it go through, and how many such blocks there are.
    pub dominator: Option<BlockId>,
    pub depth: u32,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    pub blocks: Vec<Block>,
    /// The blocks that can be reached, each after its predecessors but for latches (*reverse postorder*).
    pub order: Vec<BlockId>,
    pub levels: Vec<Level>,
    /// The cases of each `Switch`: a key, and the number of its successor. The last successor is the default.
    pub switches: Vec<Vec<(i32, usize)>>,
    /// What must stay alive for the code to be right: the objects that it names, and the keepers of its classes.
    pub dependencies: Vec<Ref>,
    constants: FxHashMap<(u64, bool), Value>,
    has_replacements: bool,
}

impl Index<Value> for Graph {
    type Output = Node;

    fn index(&self, value: Value) -> &Node {
        &self.nodes[value.index()]
    }
}

impl IndexMut<Value> for Graph {
    fn index_mut(&mut self, value: Value) -> &mut Node {
        &mut self.nodes[value.index()]
    }
}

impl Index<BlockId> for Graph {
    type Output = Block;

    fn index(&self, block: BlockId) -> &Block {
        &self.blocks[block.index()]
    }
}

impl IndexMut<BlockId> for Graph {
    fn index_mut(&mut self, block: BlockId) -> &mut Block {
        &mut self.blocks[block.index()]
    }
}

impl Node {
    pub fn new(operation: Operation, inputs: &[Value]) -> Node {
        let is_reference = operation.gives_reference();
        Node {
            operation,
            inputs: Inputs::from_slice(inputs),
            is_reference,
            block: BlockId::ENTRY,
            state: None,
            replacement: None,
        }
    }

    /// Calls `visit` with each value that it needs, also if only for its frame state.
    #[inline]
    pub fn for_each_use(&self, mut visit: impl FnMut(Value)) {
        self.inputs.iter().copied().for_each(&mut visit);
        if let Some(state) = &self.state {
            state.values().filter(|&value| state.object(value).is_none()).for_each(visit);
        }
    }
}

impl FrameState {
    pub fn values(&self) -> impl Iterator<Item = Value> {
        let fields = self.objects.iter().flat_map(|object| &object.fields);
        self.registers.iter().map(|&(_, value)| value).chain(fields.map(|&(_, _, value)| value))
    }

    /// The place of `value` among the virtual objects, if it is one.
    pub fn object(&self, value: Value) -> Option<usize> {
        self.objects.iter().position(|object| object.allocation == value)
    }

    pub fn map_values(&mut self, mut change: impl FnMut(Value) -> Value) {
        for (_, value) in &mut self.registers {
            *value = change(*value);
        }
        for (_, _, value) in self.objects.iter_mut().flat_map(|object| &mut object.fields) {
            *value = change(*value);
        }
    }
}

impl Graph {
    pub fn new() -> Graph {
        let mut graph = Graph {
            nodes: Vec::with_capacity(USUAL_NODES),
            blocks: Vec::with_capacity(USUAL_NODES / 4),
            order: Vec::new(),
            levels: Vec::new(),
            switches: Vec::new(),
            dependencies: Vec::new(),
            constants: FxHashMap::with_capacity_and_hasher(USUAL_NODES / 8, FxBuildHasher),
            has_replacements: false,
        };
        graph.add_block(&[], 1.0);
        graph.constant(0);
        graph
    }

    /// Makes a node of `block`. The caller gives it its place there.
    pub fn add(&mut self, block: BlockId, node: Node) -> Value {
        self.nodes.push(Node { block, ..node });
        Value(self.nodes.len() as u32 - 1)
    }

    pub fn append(&mut self, block: BlockId, node: Node) -> Value {
        let value = self.add(block, node);
        self[block].nodes.push(value);
        value
    }

    /// Moves a node to the end of a finished block, short of its jump.
    pub fn put_before_jump(&mut self, block: BlockId, value: Value) {
        self[value].block = block;
        let nodes = &mut self[block].nodes;
        nodes.insert(nodes.len() - 1, value);
    }

    pub fn add_phi(&mut self, block: BlockId, inputs: &[Value], is_reference: bool) -> Value {
        let phi = self.add(block, Node { is_reference, ..Node::new(Operation::Phi, inputs) });
        self[block].phis.push(phi);
        phi
    }

    pub fn constant(&mut self, bits: impl Into<Slot>) -> Value {
        self.intern(bits.into().0, false)
    }

    /// A constant that some class keeps alive, or one that the code depends on.
    pub fn object(&mut self, object: Ref) -> Value {
        self.intern(object.0.into(), !object.is_null())
    }

    fn intern(&mut self, bits: u64, is_reference: bool) -> Value {
        *self.constants.entry((bits, is_reference)).or_insert_with(|| {
            self.nodes.push(Node { is_reference, ..Node::new(Operation::Constant(bits), &[]) });
            Value(self.nodes.len() as u32 - 1)
        })
    }

    pub fn depend_on(&mut self, object: Ref) {
        if !object.is_null() && !self.dependencies.contains(&object) {
            self.dependencies.push(object);
        }
    }

    /// The id of a class that the code names. Once the class is unloaded, it would mean another.
    pub fn class(&mut self, class: &Class) -> ClassId {
        self.depend_on(class.keeper());
        class.id
    }

    pub fn address_of(&mut self, method: &Method) -> Value {
        self.class(&method.class());
        self.constant(std::ptr::from_ref(method).expose_provenance() as u64)
    }

    #[inline]
    pub fn bits(&self, value: Value) -> Option<u64> {
        if let Operation::Constant(bits) = self[value].operation { Some(bits) } else { None }
    }

    /// A constant as a signed number of this size.
    pub fn integer(&self, value: Value, size: Size) -> Option<i64> {
        self.bits(value).map(|bits| size.signed(bits))
    }

    /// A constant other than null.
    pub fn constant_object(&self, value: Value) -> Option<Ref> {
        self.bits(value).filter(|_| self[value].is_reference).map(|bits| Slot(bits).get())
    }

    /// The node that ends a block.
    pub fn jump(&self, block: BlockId) -> &Node {
        &self[*self[block].nodes.last().expect("a block ends in a jump")]
    }

    pub fn add_edge(&mut self, from: BlockId, to: BlockId) {
        self[from].successors.push(to);
        self[to].predecessors.push(from);
    }

    /// `block` is no longer entered from `predecessor`.
    pub fn remove_predecessor(&mut self, block: BlockId, predecessor: BlockId) {
        let place = self.place_among_predecessors(predecessor, block);
        self[block].predecessors.remove(place);
        for phi in &self.blocks[block.index()].phis {
            self.nodes[phi.index()].inputs.remove(place);
        }
    }

    /// Which input the phis of `to` take if control comes from `from`.
    pub fn place_among_predecessors(&self, from: BlockId, to: BlockId) -> usize {
        self[to].predecessors.iter().position(|&it| it == from).expect("there is such an edge")
    }

    /// From now on `new` stands for `old`, which its block must drop. A pass ends with [`Graph::apply_replacements`].
    pub fn replace(&mut self, old: Value, new: Value) {
        self[old].replacement = Some(new);
        self.has_replacements = true;
    }

    #[inline]
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Some(replacement) = self[value].replacement {
            value = replacement;
        }
        value
    }

    #[inline]
    pub fn resolve_inputs(&mut self, value: Value) {
        for place in 0..self[value].inputs.len() {
            self[value].inputs[place] = self.resolve(self[value].inputs[place]);
        }
    }

    pub fn resolve_state(&mut self, value: Value) {
        if let Some(mut state) = self[value].state.take() {
            state.map_values(|value| self.resolve(value));
            self[value].state = Some(state);
        }
    }

    pub fn apply_replacements(&mut self) {
        if !std::mem::take(&mut self.has_replacements) {
            return;
        }
        let mut values = Vec::with_capacity(self.nodes.len());
        self.values().for_each(|value| values.push(value));
        for value in values {
            self.resolve_inputs(value);
            self.resolve_state(value);
        }
    }

    /// The phis and nodes of all blocks, in their order.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.order.iter().flat_map(|&block| self[block].phis.iter().chain(&self[block].nodes)).copied()
    }
}
