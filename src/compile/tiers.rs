//! Tiered execution: decides when a method is compiled, and how hard.
//!
//! ```text
//! interpreted ─ hot ─→ compiled quickly ─ still hot ─→ compiled thoroughly
//!                          ↑    │ many bets lost           ↑    │
//!                          └────┘                          └────┘
//! ```
//!
//! Whenever a thread runs out of fuel, the code that it is in gets some heat. A step is taken once about as much time has
//! been lost as the step will take.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use super::build::outline::{Outline, first_instruction};
use super::build::{self, Built, Effort};
use super::ir::{Position, Reason};
use super::run::{CodeCache, MachineCode};
use super::{announce, emit, passes};
use crate::interp::Stack;
use crate::runtime::{CompileReason, Mode, Reg, Style, Thread, Translation, Work};

/// The heat of a portion of fuel in the loop, of a change between machine code and the loop, and of a deoptimization.
const PORTION: u32 = 100;
pub const HANDOVER: u32 = 1;
const DEOPTIMIZATION: u32 = 10;
/// What compiling takes, in heat: for any method, and for each of its instructions or nodes.
const FIXED_COST: u32 = 600;
const INSTRUCTION_COST: u32 = 10;
const NODE_COST: u32 = 4;
/// A method that has got hot in so few calls has done so in its loops.
const FEW_CALLS: u32 = 8;
/// How many portions of fuel quick code must have ended, before it is worth compiling thoroughly.
const SAMPLES: u32 = 24;

/// What the compiler keeps about a method.
#[derive(Default)]
pub struct Tier {
    pub(super) outline: OnceCell<Option<Rc<Outline>>>,
    /// Its machine code: for the whole method, and from each loop that a running frame has had to enter.
    pub(super) entries: RefCell<Vec<Rc<MachineCode>>>,
    /// How large the graph of the whole method has been.
    pub(super) nodes: Cell<usize>,
    heat: Cell<u32>,
    compilations: Cell<u32>,
    has_stayed_hot: Cell<bool>,
}

impl Tier {
    pub(super) fn code_from(&self, start: usize) -> Option<Rc<MachineCode>> {
        self.entries.borrow().iter().find(|code| code.start == start).cloned()
    }
}

fn mode(thread: &Thread) -> Mode {
    thread.vm.options.flags.mode()
}

/// With `-Xcomp`, a method is compiled at once.
pub fn after_translation(thread: &Thread, code: &Rc<Translation>) {
    if mode(thread) == Mode::Compiled {
        compile(thread, code, first_instruction(code), CompileReason::FirstCall);
    }
}

pub fn at_safepoint(stack: Stack) {
    warm(stack, PORTION);
}

/// Such a call is slow until its target has machine code.
pub fn after_slow_call(stack: Stack) {
    warm(stack, HANDOVER);
}

/// Adds heat to the method of the top frame.
#[inline]
pub fn warm(stack: Stack, heat: u32) {
    let Some((code, index)) = stack.top().code() else { return };
    let tier = &code.tier;
    if code.style == Style::Plain || code.instructions[index].leads_to_machine_code() {
        return;
    }
    tier.heat.update(|before| before.saturating_add(heat));
    let cost = match mode(stack.0) {
        Mode::Interpreted => return,
        // A start is over before machine code has paid for the code cache.
        Mode::Mixed if !stack.0.vm.is_booted.get() => return,
        Mode::Mixed => FIXED_COST + INSTRUCTION_COST * code.instructions.len() as u32,
        Mode::Compiled => DEOPTIMIZATION,
    };
    if tier.heat.get() >= cost.saturating_mul(1 + tier.compilations.get() / 2) {
        tier.heat.set(0);
        compile_hot(stack.0, code, index);
    }
}

/// A frame that is in a long loop would never get to the method's start again. So that loop gets code of its own, which
/// the frame enters in its next round (*on-stack replacement*).
#[cold]
fn compile_hot(thread: &Thread, code: &Translation, index: usize) {
    let Some(outline) = Outline::of(code) else { return };
    let whole = Some(first_instruction(code)).filter(|_| code.method.calls.get() > FEW_CALLS);
    let mut starts = whole.into_iter().chain(outline.header_around(index));
    if let Some(start) = starts.find(|&start| code.tier.code_from(start).is_none()) {
        let code = code.method.translation.borrow().clone().expect("it is running");
        compile(thread, &code, start, CompileReason::Hot);
    }
}

/// Machine code has used up a portion of fuel.
pub fn sample(thread: &Thread, code: &MachineCode) {
    code.samples.update(|samples| samples.saturating_add(1));
    if code.samples.get() == SAMPLES && !code.is_discarded.get() {
        code.translation().tier.has_stayed_hot.set(true);
        if code.could_inline_more {
            compile(thread, code.translation(), code.start, CompileReason::StillHot);
        }
    }
}

/// The same for the code that the top frame is about to enter, if there is any.
pub fn sample_entry(stack: Stack) {
    if let Some(code) = stack.top().code().and_then(|(code, index)| code.tier.code_from(index)) {
        sample(stack.0, &code);
    }
}

/// Machine code has given up at `position`. Its frames are the interpreter's by now.
pub fn after_deoptimization(thread: &Thread, code: &MachineCode, position: Position, reason: Reason) {
    let observed = &position.instruction(&code.levels).observed;
    log::debug!("{reason:?} in {}", position.describe(&code.levels));
    match reason {
        Reason::Unseen => {}
        Reason::Rare => observed.has_failed.set(true),
        Reason::CheckAhead => observed.has_failed_ahead.set(true),
        // New code would be no different.
        Reason::Check => return,
        Reason::OtherLoop => return warm(Stack(thread), DEOPTIMIZATION),
    }
    if code.is_discarded.get() {
        return;
    }
    code.heat.update(|heat| heat.saturating_add(DEOPTIMIZATION));
    let compilations = code.translation().tier.compilations.get();
    let cost = match mode(thread) {
        Mode::Compiled => DEOPTIMIZATION.saturating_mul(2_u32.saturating_pow(compilations)),
        _ => (DEOPTIMIZATION * 4 + NODE_COST * code.nodes as u32).saturating_mul(1 + compilations / 4),
    };
    if code.heat.get() >= cost {
        code.heat.set(0);
        compile(thread, code.translation(), code.start, CompileReason::MoreResolved);
    }
}

/// Gives a method machine code from the instruction at `start` on, or new machine code.
fn compile(thread: &Thread, code: &Rc<Translation>, start: usize, reason: CompileReason) {
    let Some(outline) = Outline::of(code) else { return };
    let Some(cache) = CodeCache::get_or_create(thread.vm) else { return };
    let work = thread.during(Work::Compile(&code.method));
    let tier = &code.tier;
    tier.compilations.update(|count| count.saturating_add(1));
    let is_whole = start == first_instruction(code);
    let parameters: Vec<Reg> =
        if is_whole { (0..code.method.argument_count).map(Reg).collect() } else { outline.live_at(start).collect() };
    let is_thorough = tier.has_stayed_hot.get() || mode(thread) == Mode::Compiled;
    let effort = if is_thorough { Effort::Thorough } else { Effort::Quick };

    let Some(Built { mut graph, could_inline_more }) = build::build(thread.vm, code, start, &parameters, effort) else {
        return;
    };
    passes::optimize(thread.vm, &mut graph);
    let Some(emitted) = emit::emit(thread.vm, cache, &graph) else { return };
    let machine_bytes = emitted.bytes.len();
    let machine_code =
        MachineCode::new(graph, emitted.tables, emitted.frame_bytes, start, parameters, could_inline_more);
    if is_whole {
        tier.nodes.set(machine_code.nodes);
    }
    let is_installed = cache.install(thread.vm, machine_code, &emitted.bytes);
    drop(work);
    if is_installed {
        announce::announce(thread, &code.method, reason, effort, machine_bytes);
    }
}
