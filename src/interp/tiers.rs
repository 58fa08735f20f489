//! Tiered execution: decides when a method is translated, optimized and compiled.
//!
//! ```text
//! first call → baseline translation → hot → optimized translation → still hot → machine code
//!                                                  ↑_____ more has been resolved _____|
//! ```
//!
//! The code keeps no counters. Whenever a thread runs out of fuel, the translation that it is in gets some heat. A step
//! is taken once about as much time has been spent as the step will take.
//!
//! With `--seed`, and for what the page steps through, a method stays in its plain translation. Only there may another
//! thread get a turn between any read and write, and only there does each bytecode have an instruction.

use std::rc::Rc;

use super::frame::{Stack, bytes_for};
use super::{compiled, listing};
use crate::code::Style;
use crate::events::CompileReason;
use crate::runtime::{Method, Mode, Result, Translation};
use crate::translate::{TooComplex, translate};

/// The heat of a portion of fuel, and that of a change between machine code, the loop and the slow path.
const PORTION: u32 = 100;
pub const HANDOVER: u32 = 1;
/// The heat at which a method is optimized.
const HOT: u32 = 2 * PORTION;
/// What compiling costs: for any method, and for each instruction.
const COMPILING: [u32; 2] = [PORTION, 2];
const MAX_TRANSLATIONS: usize = 12;

impl Stack<'_> {
    pub fn ensure_translated(self, method: &Method) -> Result<()> {
        if method.stack_needed.get() != Method::UNTRANSLATED {
            return Ok(());
        }
        let vm = self.0.vm;
        let is_stepped = vm.steps_through(&method.class());
        let style = match vm.options.flags.mode() {
            _ if !vm.options.optimize || vm.options.seed.is_some() || is_stepped => Style::Plain,
            Mode::Compiled => Style::Optimized,
            Mode::Interpreted | Mode::Mixed => Style::Baseline,
        };
        let code = self.translate(method, style).map_err(|TooComplex| {
            // A frame that registers cannot number would not fit the stack either.
            let message = format!(
                "'{}' is past Cortado's limits on the size of a frame and the number of blocks",
                method.source_name()
            );
            self.0.throw("java/lang/StackOverflowError", message)
        })?;
        if style == Style::Optimized {
            self.compile(&code, CompileReason::FirstCall);
        }
        Ok(())
    }

    fn translate(self, method: &Method, style: Style) -> std::result::Result<Rc<Translation>, TooComplex> {
        let code = Rc::new(translate(self.0.vm, &method.to_rc(), style)?);
        listing::log_translation(&code);
        // What the method declares counts too, so that a frame is too large here when it is on HotSpot.
        let declared = method.code.map_or(0, |code| usize::from(code.max_locals) + usize::from(code.max_stack));
        // An older translation may still be running, and need more.
        let before = if method.translations.borrow().is_empty() { 0 } else { method.stack_needed.get() };
        method.stack_needed.set(bytes_for(code.registers.max(2 * declared)).max(before));
        method.entry.set(code.instructions.as_ptr());
        method.translations.borrow_mut().push(code.clone());
        Ok(code)
    }

    /// A safepoint: the fuel has run out, just before the top frame's current instruction.
    pub fn safepoint(self) -> Result<()> {
        if let Some(method) = self.top().method() {
            method.samples.update(|samples| samples.saturating_add(1));
            self.warm(PORTION);
            self.replace_on_stack(method);
        }
        self.0.refuel();
        Ok(())
    }

    /// Adds heat to the translation that the top frame is in.
    pub fn warm(self, heat: u32) {
        let Some((code, _)) = self.top().code().filter(|(code, _)| code.style != Style::Plain) else { return };
        // Each further improvement of a method has to wait longer.
        let earlier = code.scopes[0].method.improvements.get();
        let enough = match code.style {
            _ if self.0.vm.options.flags.mode() == Mode::Compiled => 2_u32.saturating_pow(earlier),
            Style::Optimized => (COMPILING[0] + COMPILING[1] * code.instructions.len() as u32).saturating_mul(earlier),
            _ => HOT,
        };
        code.heat.update(|before| before.saturating_add(heat));
        if code.heat.get() >= enough {
            code.heat.set(0);
            self.improve(code);
        }
    }

    fn improve(self, code: &Translation) {
        let method = &code.scopes[0].method;
        let (is_newest, was_compiled) =
            (method.entry.get() == code.instructions.as_ptr(), code.machine_code.borrow().is_some());
        let reason = if was_compiled { CompileReason::MoreResolved } else { CompileReason::Hot };
        let wants_translating = is_newest
            && (code.style == Style::Baseline || code.outdated.get())
            && method.runs_bytecode(self.0.vm)
            && method.translations.borrow().len() < MAX_TRANSLATIONS;
        // It runs on as it is if the optimizer cannot cope.
        if wants_translating && let Ok(better) = self.translate(method, Style::Optimized) {
            method.improvements.update(|count| count + 1);
            compiled::discard(code);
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
            thread.report_compilation(code, reason, || compiled::compile(thread.vm, code));
        }
    }

    /// On-stack replacement: moves the top frame to the method's newest translation, if it stands at the start of a
    /// block that both have. Otherwise a long loop in `main` would never get faster.
    fn replace_on_stack(self, method: &Method) -> Option<()> {
        let frame = self.top();
        let ((old, index), new) = (frame.code()?, method.translations.borrow().last()?.clone());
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
