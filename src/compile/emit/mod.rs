//! Graph → machine code. It goes through the blocks once, and emits a *template*, a fixed piece of code, for each node.
//! Registers are allocated on the way.
//!
//! | file | job |
//! | --- | --- |
//! | `layout`, `liveness`, `hints` | what must be known beforehand |
//! | `registers`, `edges` | which value is where, within a block and between blocks |
//! | `arithmetic`, `objects`, `conditions`, `calls` | the templates |
//! | `points` | the ways out to Rust, and what it must know there |
//! | `assembler`, `x86_64`, `aarch64` | a make-believe processor, and the two real ones |

#[cfg(target_arch = "aarch64")]
mod aarch64;
mod arithmetic;
pub mod assembler;
mod calls;
mod conditions;
mod edges;
mod hints;
mod layout;
mod liveness;
mod objects;
mod points;
mod registers;

#[cfg(target_arch = "x86_64")]
mod x86_64;

use fixedbitset::FixedBitSet;

use super::ir::{BlockId, Graph, Operation, Value};
use super::run::{CodeCache, PointKind, Tables};
use crate::runtime::Vm;
pub use assembler::has_instruction;
use assembler::{Assembler, Hard, Label, Processor, STACK_STEP, TEMP};
pub use calls::CALL_FUEL;
use edges::WaitingEdge;
use hints::Hints;
use layout::Layout;
use liveness::Liveness;
use registers::{Held, Slots};

/// What an instruction of each processor can reach.
const LARGEST_FRAME: usize = 4000;

/// Code that seldom runs, and so goes after all the rest.
type Stub = (Label, Box<dyn FnOnce(&mut Emitter)>);

struct Emitter<'a> {
    vm: &'a Vm,
    cache: &'a CodeCache,
    graph: &'a Graph,
    layout: &'a Layout,
    liveness: &'a Liveness,
    hints: &'a Hints,

    asm: Processor,
    exit_routine: Label,
    call_routine: Label,
    stubs: Vec<Stub>,
    tables: Tables,
    slots: Slots,
    /// Where the stack is moved by the size of the frame, which is not known until the end; and in which direction.
    frame_moves: Vec<(usize, i32)>,
    blocks: Vec<BlockStart>,

    // Where the emission stands.
    block: BlockId,
    node: Value,
    /// How many nodes have come before, in the order of the layout.
    time: u32,
    held: Held,
    live: FixedBitSet,
    /// The values that the rest of the block uses for the last time, each with that node; the next one last.
    deaths: Vec<(Value, Value)>,
    /// The registers that the current node is using, and those of them that hold no value.
    busy: u64,
    borrowed: u64,
    /// The register that each value was in last.
    homes: Vec<Option<Hard>>,
    /// The object that has been allocated last, if nothing can have collected since.
    fresh: Option<Value>,
}

struct BlockStart {
    label: Label,
    /// Where the values are, once that has been decided.
    arrangement: Option<Held>,
    waiting: Vec<WaitingEdge>,
    /// For a loop's header, where a latch goes when the fuel is used up.
    safepoint: Option<Label>,
    position: usize,
}

pub struct Emitted {
    pub bytes: Vec<u8>,
    pub frame_bytes: usize,
    pub tables: Tables,
}

/// None if the code or its frame is too large for the processor.
pub fn emit(vm: &Vm, cache: &CodeCache, graph: &Graph) -> Option<Emitted> {
    let layout = &Layout::of(graph);
    let mut asm = Processor::new();
    let block_start =
        |label| BlockStart { label, arrangement: None, waiting: Vec::new(), safepoint: None, position: 0 };
    let mut emitter = Emitter {
        vm,
        cache,
        graph,
        layout,
        liveness: &Liveness::of(graph),
        hints: &Hints::of(graph, layout),
        exit_routine: asm.label(),
        call_routine: asm.label(),
        blocks: graph.blocks.iter().map(|_| block_start(asm.label())).collect(),
        asm,
        stubs: Vec::with_capacity(graph.nodes.len() / 2),
        tables: Tables::for_nodes(graph.nodes.len()),
        slots: Slots::new(graph),
        frame_moves: Vec::new(),
        block: BlockId::ENTRY,
        node: Value::ZERO,
        time: 0,
        held: Held::NOTHING,
        live: FixedBitSet::new(),
        deaths: Vec::new(),
        busy: 0,
        borrowed: 0,
        homes: vec![None; graph.nodes.len()],
        fresh: None,
    };
    emitter.prologue();
    for (place, &block) in layout.order.iter().enumerate() {
        emitter.block(block, layout.order.get(place + 1).copied());
    }
    emitter.finish()
}

impl Emitter<'_> {
    /// `next` is the block that the code runs on to, if it does not jump.
    fn block(&mut self, block: BlockId, next: Option<BlockId>) {
        self.start_block(block);
        self.liveness.before(self.graph, block, &mut self.live, &mut self.deaths);
        // Only a use frees a phi's register.
        debug_assert!(self.graph[block].phis.iter().all(|phi| self.live.contains(phi.index())), "a phi is unused");
        for &node in &self.graph[block].nodes {
            self.node = node;
            self.stress();
            self.template(next);
            self.release_dead();
            self.busy = 0;
            self.borrowed = 0;
            self.time += 1;
        }
    }

    fn template(&mut self, next: Option<BlockId>) {
        let e = self;
        match e.graph[e.node].operation {
            Operation::Constant(_) | Operation::Phi => unreachable!("it is in no block's list"),
            Operation::Parameter(number) => e.parameter(number.into()),
            Operation::Caught => e.write_from(TEMP),

            Operation::Integer(operator, size) => e.integer(operator, size),
            Operation::Float(operator, size) => e.float(operator, size),
            Operation::Unary(operator, size) => e.unary(operator, size),
            Operation::FusedMultiplyAdd(size) => e.fused_multiply_add(size),
            Operation::Extend(width) => e.extend(width),
            Operation::Convert { from, to } => e.convert(from, to),
            Operation::Sign { kind, nan } => e.sign(kind, nan),
            Operation::Select(condition, size) => e.select(condition, size),

            Operation::Length => e.length(),
            Operation::Mirror => e.mirror(),
            Operation::Target(site) => e.target(site),
            Operation::Linked => e.linked(),
            Operation::Load(access) => e.load(access),
            Operation::Store(access) => e.store(access),
            Operation::New { class, bytes } => e.new_object(class, bytes),
            Operation::NewArray { class, shift } => e.new_array(class, shift),
            Operation::NewMultiArray(class) => e.new_multi_array(class),
            Operation::Box(boxing) => e.new_box(boxing),
            Operation::MonitorEnter => e.monitor(true),
            Operation::MonitorExit => e.monitor(false),
            Operation::Fence | Operation::KeepAlive => {}
            Operation::Call => e.call(),
            Operation::Guard { test, expected, reason } => e.guard(test, expected, reason),
            Operation::Safepoint => e.safepoint(),

            Operation::Goto => e.goto(next),
            Operation::Branch(test) => e.branch(test, next),
            Operation::Switch(cases) => e.switch(&e.graph.switches[cases as usize]),
            Operation::Catch => e.catch(next),
            Operation::Return => e.return_value(),
            Operation::Throw => e.throw(),
            Operation::Trap(reason) => e.trap(reason),
        }
    }

    fn input(&self, place: usize) -> Value {
        self.graph[self.node].inputs[place]
    }

    /// The label of a stub that `emit` will fill. That must not touch the allocation of registers.
    fn out_of_line(&mut self, emit: impl FnOnce(&mut Emitter) + 'static) -> Label {
        let label = self.asm.label();
        self.stubs.push((label, Box::new(emit)));
        label
    }

    fn finish(mut self) -> Option<Emitted> {
        for (label, emit) in std::mem::take(&mut self.stubs) {
            self.asm.bind(label);
            emit(&mut self);
        }
        self.asm.bind(self.exit_routine);
        self.asm.jump_to_address(self.cache.exit_routine);
        self.asm.bind(self.call_routine);
        self.asm.jump_to_address(self.cache.call_routine);
        for point in &mut self.tables.points {
            if let PointKind::Call { handler: Some(handler) } = &mut point.kind {
                *handler = self.blocks[*handler as usize].position as u32;
            }
        }
        let frame_bytes = (self.slots.count() * 8).next_multiple_of(STACK_STEP);
        let mut bytes = self.asm.finish().filter(|_| frame_bytes <= LARGEST_FRAME && self.tables.is_within_limits())?;
        for direction in [-1, 1] {
            let mut asm = Processor::new();
            asm.move_stack(direction * frame_bytes as i32);
            let instruction = asm.finish()?;
            for &(position, _) in self.frame_moves.iter().filter(|&&(_, its_direction)| its_direction == direction) {
                bytes[position..position + instruction.len()].copy_from_slice(&instruction);
            }
        }
        Some(Emitted { bytes, frame_bytes, tables: self.tables })
    }
}
