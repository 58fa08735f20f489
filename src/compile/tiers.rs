//! Tiered execution: decides when a method is compiled, and how hard.
//!
//! ```text
//! interpreted ─ hot ─→ queued ─→ compiled quickly ─ still hot ─→ compiled thoroughly
//!                                    ↑    │ many bets lost           ↑    │
//!                                    └────┘                          └────┘
//! ```
//!
//! Whenever a thread runs out of fuel, the code that it is in gets some heat. A step is taken once about as much time has
//! been lost as the step will take. Making memory executable takes half as long as a quick compilation, so hot methods
//! wait in a queue to share that. They are compiled along with the next one that cannot wait, such as a running loop.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use super::build::outline::{Outline, first_instruction};
use super::ir::{Position, Reason};
use super::run::{CodeCache, MachineCode};
use super::{announce, build, emit, passes};
use crate::interp::Stack;
use crate::runtime::{CompileReason, Method, Mode, Reg, Style, Thread, Translation, Work};

/// The heat of a portion of fuel in the loop, of a change between machine code and the loop, and of a deoptimization.
const PORTION: u32 = 100;
pub const HANDOVER: u32 = 1;
const DEOPTIMIZATION: u32 = 10;
/// What a first compilation takes, in heat: for any method, and for each of its instructions.
const FIXED_COST: u32 = 150;
const INSTRUCTION_COST: u32 = 3;
/// What compiling again takes, for each node that the graph has had.
const NODE_COST: u32 = 4;
/// A method that has got hot in so few calls has done so in its loops.
const FEW_CALLS: u32 = 8;
/// How many portions of fuel quick code must have ended, before it is worth compiling thoroughly.
const SAMPLES: u32 = 32;
const LONGEST_QUEUE: usize = 16;

thread_local! {
    static QUEUE: RefCell<Vec<Weak<Method>>> = const { RefCell::new(Vec::new()) };
}

/// How hard the compiler tries. Most methods never run long enough to pay for more than a quick compilation.
#[derive(Clone, Copy, PartialEq, Default)]
pub enum Effort {
    /// It inlines only trivial methods, and leaves out most passes.
    #[default]
    Quick,
    Thorough,
}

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
    effort: Cell<Effort>,
}

impl Tier {
    pub(super) fn code_from(&self, start: usize) -> Option<Rc<MachineCode>> {
        self.entries.borrow().iter().find(|code| code.start == start).cloned()
    }
}

/// A method that is to be compiled from the instruction at `start` on, for the first time or again.
struct Task {
    code: Rc<Translation>,
    start: usize,
    reason: CompileReason,
}

impl Task {
    fn whole(code: Rc<Translation>, reason: CompileReason) -> Task {
        Task { start: first_instruction(&code), code, reason }
    }

    fn again(code: &MachineCode, reason: CompileReason) -> Task {
        Task { code: code.translation().clone(), start: code.start, reason }
    }
}

fn mode(thread: &Thread) -> Mode {
    thread.vm.options.flags.mode()
}

/// With `-Xcomp`, a method is compiled at once.
pub fn after_translation(thread: &Thread, code: &Rc<Translation>) {
    if mode(thread) == Mode::Compiled {
        carry_out(thread, Task::whole(code.clone(), CompileReason::FirstCall));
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
    let Some(start) = starts.find(|&start| code.tier.code_from(start).is_none()) else { return };
    if Some(start) == whole && mode(thread) == Mode::Mixed && try_to_queue(&code.method) {
        return;
    }
    let code = code.method.translation.borrow().clone().expect("it is running");
    carry_out(thread, Task { code, start, reason: CompileReason::Hot });
}

/// Puts a method into the queue, and says so. It refuses if that is full, and takes out one that has waited there until
/// it has got hot again.
fn try_to_queue(method: &Rc<Method>) -> bool {
    let method = Rc::downgrade(method);
    QUEUE.with_borrow_mut(|queue| {
        let has_waited = queue.extract_if(.., |other| other.ptr_eq(&method)).count() > 0;
        let waits = !has_waited && queue.len() < LONGEST_QUEUE;
        queue.extend(waits.then_some(method));
        waits
    })
}

/// Machine code has used up a portion of fuel.
pub fn sample(thread: &Thread, code: &MachineCode) {
    code.samples.update(|samples| samples.saturating_add(1));
    if code.effort == Effort::Quick && code.samples.get() == SAMPLES && !code.is_discarded.get() {
        code.translation().tier.effort.set(Effort::Thorough);
        carry_out(thread, Task::again(code, CompileReason::StillHot));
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
        carry_out(thread, Task::again(code, CompileReason::MoreResolved));
    }
}

/// Carries out a task, and those of the methods in the queue.
fn carry_out(thread: &Thread, task: Task) {
    let Some(cache) = Outline::of(&task.code).and_then(|_| CodeCache::get_or_create(thread.vm)) else { return };
    // A method that has been unloaded meanwhile has no translation.
    let queued = QUEUE.take().into_iter().filter_map(|method| method.upgrade()?.translation.borrow().clone());
    let tasks = queued.map(|code| Task::whole(code, CompileReason::Hot)).chain([task]);
    let mut pieces = Vec::new();
    let mut news = Vec::new();
    for task in tasks {
        if let Some((code, bytes)) = compile(thread, cache, &task) {
            news.push((task, code.effort, bytes.len()));
            pieces.push((code, bytes));
        }
    }
    if !pieces.is_empty() && cache.install(thread.vm, pieces) {
        _ = thread.scope(|| {
            // Telling may give other threads a turn, and no frame keeps a queued method's class loaded.
            for (task, ..) in &news {
                thread.root(task.code.method.class().keeper());
            }
            for (task, effort, machine_bytes) in news {
                announce::announce(thread, &task.code.method, task.reason, effort, machine_bytes);
            }
            Ok(())
        });
    }
}

/// The compiler's three steps.
fn compile(thread: &Thread, cache: &CodeCache, task: &Task) -> Option<(MachineCode, Vec<u8>)> {
    let &Task { ref code, start, .. } = task;
    let _work = thread.during(Work::Compile(&code.method));
    let tier = &code.tier;
    tier.compilations.update(|count| count.saturating_add(1));
    let is_whole = start == first_instruction(code);
    let parameters: Vec<Reg> = match is_whole {
        true => (0..code.method.argument_count).map(Reg).collect(),
        false => Outline::of(code)?.live_at(start).collect(),
    };
    let effort = if mode(thread) == Mode::Compiled { Effort::Thorough } else { tier.effort.get() };

    let mut graph = build::build(thread.vm, code, start, &parameters, effort)?;
    passes::optimize(thread.vm, &mut graph, effort);
    let emitted = emit::emit(thread.vm, cache, &graph)?;

    if is_whole {
        tier.nodes.set(graph.nodes.len());
    }
    Some((MachineCode::new(graph, emitted.tables, emitted.frame_bytes, start, parameters, effort), emitted.bytes))
}
