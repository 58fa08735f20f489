//! An add-on, the just-in-time compiler: register code → machine code. `absent/compile.rs` lists what is asked of it.
//!
//! It goes through a hot translation once, and emits a *template*, a fixed piece of code, for each instruction (`lower`).
//! The templates are written for a make-believe processor (`assembler`), and keep values in hardware registers
//! (`registers`).
//!
//! One rule keeps it small: **compiled code does only the common case.** At a null, a full heap or a safepoint it stops
//! *before* the instruction, and the interpreter carries that out as it always does. For `point.x`:
//!
//! ```text
//!  machine code (`non_null`, objects.rs)   a `Point`: what holds here      exits.rs
//!
//!  if rdi is null, leave ───────────────→  this is instruction 7       →   writes the frames as the loop would
//!  rax = the field x of rdi                register 2 is in rbx            have them, and runs instruction 7.
//!                                          register 5 is in rdi            That stops, and `slow` throws.
//! ```
//!
//! This is *deoptimization*. All compiled callers stop too, and each gets an ordinary frame. So the collector, stack
//! traces and the scheduler know nothing of machine code, and it can be thrown away at any time. The interpreter hands
//! back at a method's start, a handler, the start of a loop (on-stack replacement), and after a call.
//!
//! A stop is slow, so a few frequent things do without. A leaf, or an *assist* that finds more free memory or fills the
//! inline cache, needs no frames. A native method gets them only for its own duration. A throw is a kind of return.
#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod aarch64;
mod announce;
mod arithmetic;
mod assembler;
mod cache;
mod calls;
mod control;
mod counted;
mod dataflow;
mod exceptions;
mod exits;
mod graph;
mod handover;
mod if_conversion;
mod lower;
mod objects;
mod registers;
mod set;
mod strips;
#[cfg(target_arch = "x86_64")]
mod x86_64;

use rustc_hash::FxHashMap;

use assembler::{FRAME, FUEL, HEAP, TEMP};
pub use cache::MachineCode;
use cache::{CodeCache, Point, PointKind};
use exceptions::EXCEPTION;
pub use handover::{compile, discard, make_callable, run};

use crate::runtime::{Op, Translation, Vm};
use assembler::{Assembler, Hard, Label, Processor};
use control::{Join, JoinKey, Stub};
use counted::CountedLoop;
use dataflow::{Facts, Liveness};
use graph::Graph;
use registers::Held;
use set::Set;
use strips::Strip;

pub const IS_PRESENT: bool = true;

/// A longer translation stays with the interpreter.
const MAX_INSTRUCTIONS: usize = 20_000;

struct Compiler<'a> {
    vm: &'a Vm,
    cache: &'static CodeCache,
    code: &'a Translation,
    graph: &'a Graph,
    liveness: &'a [Liveness],
    facts: &'a [Facts],
    /// By their headers.
    counted_loops: &'a FxHashMap<usize, CountedLoop>,

    asm: Processor,
    start: Label,
    exit_routine: Label,
    /// Returns with the exception that is on its way.
    pass_on: Label,
    joins: FxHashMap<JoinKey, Join>,
    /// Jumps that need no shuffle, each with the instruction that its label is to be bound at.
    aliases: Vec<(JoinKey, Label)>,
    stubs: Vec<Stub>,
    points: Vec<Point>,

    // Where the compilation stands.
    index: usize,
    held: Held,
    /// The hardware registers with the current instruction's operands.
    operands: u64,
    /// Those that hold none of the frame's values just now, and must be left alone.
    reserved: u64,
    strip: Option<Strip<'a>>,
    /// The arrangement at the start of the innermost loop; then, for each loop, its end and the arrangement outside it.
    loop_held: Held,
    outer_loops: Vec<(usize, Held)>,
    /// The hardware register that each of the frame's was in last.
    last_home: [Hard; Set::CAPACITY],
}

/// Compiles a translation whose frame takes `frame_bytes`, unless it is too large. See [`Graph::of`] for `is_thorough`.
fn generate(
    vm: &Vm,
    cache: &'static CodeCache,
    code: &Translation,
    frame_bytes: usize,
    is_thorough: bool,
) -> Option<MachineCode> {
    if code.registers > Set::CAPACITY || code.instructions.len() > MAX_INSTRUCTIONS {
        return None;
    }
    let mut graph = Graph::of(code, is_thorough);
    let mut asm = Processor::new();
    let headers = (0..graph.nodes.len()).filter(|&index| !graph.nodes[index].latches.is_empty());
    let counted_loops: FxHashMap<_, _> =
        headers.filter_map(|it| Some((it, CountedLoop::at(code, &graph, it)?))).collect();
    for counted in counted_loops.values() {
        // Both of its copies end there.
        graph.nodes[counted.latch + 1].is_join = true;
    }
    let graph = &graph;
    let mut compiler = Compiler {
        vm,
        cache,
        code,
        graph,
        liveness: &dataflow::liveness(code, graph),
        facts: &dataflow::facts(code, graph),
        counted_loops: &counted_loops,
        start: asm.label(),
        exit_routine: asm.label(),
        pass_on: asm.label(),
        asm,
        joins: FxHashMap::default(),
        aliases: Vec::new(),
        stubs: Vec::new(),
        points: Vec::new(),
        index: 0,
        held: Held::NOTHING,
        operands: 0,
        reserved: 0,
        strip: None,
        loop_held: Held::NOTHING,
        outer_loops: Vec::new(),
        last_home: [TEMP; Set::CAPACITY],
    };
    compiler.prologue(frame_bytes);
    compiler.body();
    compiler.emit_stubs();
    let bytes = compiler.asm.finish()?;
    let machine_code = cache.install(&bytes, compiler.points)?;
    log::debug!("{} at {:#x}: {bytes:02x?}", code.scopes[0].method.source_name(), machine_code.start());
    Some(machine_code)
}

impl Compiler<'_> {
    fn body(&mut self) {
        let mut next = 0;
        let mut from_above = true;
        while let Some(index) = self.graph.compiled_from(next) {
            let node = &self.graph.nodes[index];
            self.move_to(index, from_above);
            while let Some((_, outside)) = self.outer_loops.pop_if(|(end, _)| *end < index) {
                self.loop_held = outside;
            }
            if node.is_join {
                self.start_join(from_above);
            }
            if node.is_entry {
                self.points.push(self.point(PointKind::Entry, self.held.used));
            }
            if let Some(counted) = self.counted_loops.get(&index) {
                self.fast_copy(counted);
            }
            from_above = self.lower_current();
            next = self.index + 1;
        }
    }

    /// Starts on the instruction at `index`. `from_above` says that the code so far runs on to it.
    fn move_to(&mut self, index: usize, from_above: bool) {
        self.index = index;
        self.operands = 0;
        self.held = if from_above { self.held.only(self.liveness[index].needed) } else { Held::NOTHING };
    }

    /// Emits the current instruction, or a few from there on. Returns whether the code runs on.
    fn lower_current(&mut self) -> bool {
        let node = &self.graph.nodes[self.index];
        match self.select_here() {
            Some(select) => self.select(select),
            None if matches!(node.op, Op::Goto { .. })
                && self.graph.compiled_from(self.index + 1) == Some(self.target()) =>
            {
                return true;
            }
            // SAFETY: it is the current instruction.
            None => unsafe { self.lower(node.op) },
        }
        self.check_reserved();
        node.runs_on()
    }

    /// For debug builds: no value of the frame has been put into a reserved register.
    fn check_reserved(&self) {
        debug_assert_eq!(self.held.used & self.reserved, 0, "a reserved register is overwritten at {}", self.index);
    }
}
