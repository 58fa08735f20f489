//! Tiered execution: decides when a method is translated, optimized and compiled.
//!
//! ```text
//! first call → baseline translation → hot → optimized translation → still hot → machine code
//!                                                  ↑_____ more has been resolved _____|
//! ```
//!
//! The code keeps no counters. Whenever a thread runs out of fuel, the translation that it is in gets some heat. A step
//! is taken once about as much time has been spent as the step will take.

use super::{sampling, superinstructions};
use crate::compile;
use crate::interp::{Stack, entry};
use crate::runtime::{CompileReason, Method, Mode, Style, Translation};

/// The heat of a portion of fuel, and that of a change between machine code, the loop and the slow path.
const PORTION: u32 = 100;
pub const HANDOVER: u32 = 1;
/// A portion takes about as long as optimizing or compiling 30 instructions. Optimizing alone saves little, so it waits
/// longer than its cost.
const OPTIMIZING: Cost = Cost { fixed: 5 * PORTION, per_instruction: 10 };
const COMPILING: Cost = Cost { fixed: 2 * PORTION, per_instruction: 4 };
const MAX_TRANSLATIONS: usize = 12;

/// The heat that a translation must gather before a step is taken.
struct Cost {
    fixed: u32,
    per_instruction: u32,
}

impl Cost {
    fn of(&self, code: &Translation) -> u32 {
        self.fixed + self.per_instruction * code.instructions.len() as u32
    }
}

/// With `-Xcomp`, a method is optimized and compiled at once.
pub fn after_first_translation(stack: Stack, code: &Translation) {
    if code.style == Style::Baseline
        && stack.0.vm.options.flags.mode() == Mode::Compiled
        && let Ok(better) = entry::translate_anew(stack.0.vm, &code.scopes[0].method, Style::Optimized)
    {
        stack.compile(&better, CompileReason::FirstCall);
    }
}

pub fn at_safepoint(stack: Stack) {
    let Some(method) = stack.top().method() else { return };
    method.samples.update(|samples| samples.saturating_add(1));
    // They cost little, so a method gets them at the first sign that it is worth anything.
    if method.samples.get() == 1
        && let Some((code, _)) = stack.top().code().filter(|(code, _)| code.style == Style::Baseline)
    {
        superinstructions::choose_in(code, 0..code.instructions.len());
    }
    stack.warm(PORTION);
    stack.replace_on_stack(method);
    if stack.0.vm.options.flags.sample_runs {
        sampling::sample_runs(stack);
    }
}

/// Whether it has been optimized and compiled already.
pub fn has_proved_hot(method: &Method) -> bool {
    method.improvements.get() >= 2
}

/// Such a call is slow until its target has machine code.
pub fn after_slow_call(stack: Stack) {
    stack.warm(HANDOVER);
}

impl Stack<'_> {
    /// Adds heat to the translation that the top frame is in.
    pub fn warm(self, heat: u32) {
        let Some((code, _)) = self.top().code().filter(|(code, _)| code.style != Style::Plain) else { return };
        // Each further improvement of a method has to wait longer.
        let earlier = code.scopes[0].method.improvements.get();
        let enough = match code.style {
            _ if self.0.vm.options.flags.mode() == Mode::Compiled => 2_u32.saturating_pow(earlier),
            Style::Optimized => COMPILING.of(code).saturating_mul(earlier),
            _ => OPTIMIZING.of(code),
        };
        code.heat.update(|before| before.saturating_add(heat));
        if code.heat.get() >= enough {
            code.heat.set(0);
            self.improve(code);
        }
    }

    fn improve(self, code: &Translation) {
        let method = &code.scopes[0].method;
        let is_newest = method.entry.get() == code.instructions.as_ptr();
        let was_compiled = code.machine_code.borrow().is_some();
        let has_news = code.outdated.get() || code.was_rewritten.get();
        let reason = if was_compiled && has_news { CompileReason::MoreResolved } else { CompileReason::Hot };
        let wants_more_inlining = code.could_inline_more && has_proved_hot(method);
        let wants_translating = is_newest
            && (code.style == Style::Baseline || code.outdated.get() || wants_more_inlining)
            && method.runs_bytecode(self.0.vm)
            && method.translations.borrow().len() < MAX_TRANSLATIONS;
        // It runs on as it is if the optimizer cannot cope.
        if wants_translating && let Ok(better) = entry::translate_anew(self.0.vm, method, Style::Optimized) {
            method.improvements.update(|count| count + 1);
            compile::discard(code);
            if code.style == Style::Optimized {
                self.compile(&better, reason);
            }
        } else if (!was_compiled || code.was_rewritten.get()) && (is_newest || code.style == Style::Optimized) {
            method.improvements.update(|count| count + 1);
            self.compile(code, reason);
        }
    }

    fn compile(self, code: &Translation, reason: CompileReason) {
        let thread = self.0;
        if thread.vm.options.flags.mode() != Mode::Interpreted {
            code.was_rewritten.set(false);
            compile::compile(thread, code, reason);
        }
    }

    /// On-stack replacement: moves the top frame to the method's newest translation, if it stands at the start of a
    /// block that both have. Otherwise a long loop in `main` would never get faster.
    fn replace_on_stack(self, method: &Method) -> Option<()> {
        let frame = self.top();
        let (old, index) = frame.code()?;
        let new = method.translations.borrow().last()?.clone();
        if std::ptr::eq(old, &*new) || !self.has_room(frame.registers, method.stack_needed.get()) {
            return None;
        }
        let start_in = |code: &Translation, block| {
            code.blocks.binary_search_by_key(&block, |it| it.0).ok().map(|it| code.blocks[it].1)
        };
        let mut here = old.blocks.iter().filter(|&&(_, start)| start as usize == index);
        frame.ip.set(&new.instructions[here.find_map(|&(block, _)| start_in(&new, block))? as usize]);
        Some(())
    }
}
