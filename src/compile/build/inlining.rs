//! Inlining: the builder runs on into the callee, with a frame of its own, and comes back with its returns.
//!
//! That saves the call. More important, the callee's code now meets the caller's constants and facts. Its frame states
//! name both frames, so a stack trace or a deoptimization finds what the interpreter would have had.

use std::rc::Rc;

use super::outline::{Outline, first_instruction};
use super::{Builder, Callers, Frame, Outcome};
use crate::compile::ir::{Level, Value};
use crate::compile::tiers::Effort;
use crate::runtime::method_area::member;
use crate::runtime::{Method, Op, Reg, Translation};

/// In instructions. A trivial callee is no larger than its call.
const TRIVIAL: usize = 8;
const SMALL: usize = 30;
const LARGEST: usize = 160;
/// Hardly any trivial method has more bytecode.
const TRIVIAL_BYTES: usize = 32;
/// A call is worth a small callee if it runs at least so often for each run of the compiled method, and is worth a large one
/// from the second frequency on.
const WARM: f32 = 0.01;
const HOT: f32 = 0.1;
/// In nodes. A callee that has grown to more than this when it was compiled itself is left alone.
const LARGEST_COMPILED: usize = 500;
/// In nodes, for the whole graph.
const BUDGET: usize = 1200;
const MOST_LEVELS: usize = 14;
/// The library asks for some methods to be inlined, since it counts on their constants being folded. For those, only
/// these limits hold.
const MOST_LEVELS_IF_FORCED: usize = 48;
const MOST_NODES_IF_FORCED: usize = 6000;
/// A callee may add no node at all, so the calls are counted too. A `Position` numbers them with 16 bits.
const MOST_CALLS: usize = 2000;
/// In all the frames that deoptimization can make of one.
pub const MOST_REGISTERS: usize = 2000;

/// The compiled method counts as running once. If its loops do most of the work, a few of their rounds do instead.
pub fn root_scale(code: &Translation) -> f32 {
    const ROUNDS: f32 = 8.0;
    let branches = code.instructions.iter().filter(|instruction| instruction.op.get().jump().is_some());
    let busiest = branches.map(|it| it.observed.branch_count(true).max(it.observed.branch_count(false))).max();
    1.0 / (code.method.calls.get() as f32).max(f32::from(busiest.unwrap_or(0)) / ROUNDS).max(1.0)
}

/// In instructions. Where one has never run, neither have a few around it, and none of them will be compiled.
fn expected_size(code: &Translation) -> usize {
    let all = code.instructions.len();
    let unresolved = code.instructions.iter().filter(|it| matches!(it.op.get(), Op::Unresolved { .. })).count();
    all.saturating_sub(2 * unresolved).max(all / 4)
}

impl Builder<'_> {
    /// Whether a call that has this share of the current path would be inlined.
    pub fn would_inline(&self, method: &Method, share: f32) -> bool {
        super::intrinsics::find(method).is_some() || self.body_to_inline(method, self.frequency() * share).is_some()
    }

    fn body_to_inline(&self, method: &Method, frequency: f32) -> Option<(Rc<Translation>, Rc<Outline>)> {
        let is_quick = self.effort == Effort::Quick;
        // That spares reading the instructions of most callees.
        if is_quick && method.bytecode().len() > TRIVIAL_BYTES {
            return None;
        }
        let code = method.translation.borrow().clone()?;
        let size = expected_size(&code);
        let nodes = self.graph.nodes.len();
        let callers = || self.position().with_callers(&self.graph.levels);
        let levels = callers().count();
        let is_possible = member::binding(self.vm, method).leaf.is_none()
            && levels < MOST_LEVELS_IF_FORCED
            && nodes < MOST_NODES_IF_FORCED
            && self.graph.levels.len() < MOST_CALLS
            && self.callee_base().index() + code.registers <= MOST_REGISTERS;
        let recursions = callers().filter(|(level, _)| Rc::ptr_eq(&level.code, &code)).count();
        // The calls in a method's loops come first, wherever they are.
        let budget = if frequency >= 1.0 { BUDGET + BUDGET / 2 } else { BUDGET };
        let is_worthwhile = match size {
            _ if levels > MOST_LEVELS || recursions > 1 => false,
            ..=TRIVIAL => true,
            _ if is_quick || nodes + size > budget || code.tier.nodes.get() > LARGEST_COMPILED => false,
            _ if size <= SMALL => frequency >= WARM,
            _ => size <= LARGEST && frequency >= HOT,
        };
        let is_forced = || method.is_marked("ForceInline") || method.is_marked("LambdaForm$Compiled");
        let is_wanted = is_worthwhile || (!is_quick && frequency >= WARM && is_forced());
        if !is_possible || !is_wanted {
            return None;
        }
        Some((code.clone(), Outline::of(&code)?))
    }

    fn callee_base(&self) -> Reg {
        let own = self.frame.code.op(self.frame.index).operands().base.expect("a call has a base");
        self.graph.levels[usize::from(self.frame.level)].base.plus(own.index())
    }

    /// Says whether it has.
    pub fn inline(&mut self, method: &Method, arguments: &[Value], outcomes: &mut Vec<Outcome>) -> bool {
        let Some((code, outline)) = self.body_to_inline(method, self.frequency()) else { return false };
        let Frame { code: caller, index, callers, .. } = &self.frame;
        let callers = Callers {
            registers: self.with_registers(&callers.registers, self.frame.outline.live_during_call(caller, *index)),
            locks: self.with_registers(&callers.locks, caller.locks_at(*index)),
            have_handlers: self.has_handlers(),
        };
        let level = self.graph.levels.len() as u16;
        self.graph.class(&method.class());
        self.graph.levels.push(Level { code: code.clone(), caller: Some(self.position()), base: self.callee_base() });
        let scale = self.frequency() / method.calls.get().max(1) as f32;
        let mut callee = Frame::new(level, &code, outline, scale, callers);
        callee.registers[..arguments.len()].copy_from_slice(arguments);

        let caller = std::mem::replace(&mut self.frame, callee);
        self.run_from(first_instruction(&code));
        let callee = std::mem::replace(&mut self.frame, caller);
        if let Some(exception) = self.merge_exceptions(&callee.throws) {
            self.throw(exception);
        }
        outcomes.extend(callee.returns);
        true
    }
}
