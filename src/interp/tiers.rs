//! Decides when a method is translated: quickly at its first call, and with care once it has shown itself to be hot.
//!
//! No counters are kept. Whenever a thread runs out of fuel, the method that it is in gets a sample.

use std::rc::Rc;

use super::frame::{Stack, bytes_for};
use crate::code::Style;
use crate::runtime::{Method, Result, Translation, Vm};
use crate::translate::{TooComplex, translate};

/// The samples after which a method is optimized. Each doubling is a chance to take in what was linked since.
const HOT: u32 = 4;
const MAX_TRANSLATIONS: usize = 8;

impl Stack<'_> {
    pub fn ensure_translated(self, method: &Method) -> Result<()> {
        if method.stack_needed.get() != Method::UNTRANSLATED {
            return Ok(());
        }
        let vm = self.0.vm;
        let is_plain = !vm.options.optimize || vm.options.seed.is_some() || vm.steps_through(&method.class());
        self.translate(method, if is_plain { Style::Plain } else { Style::Quick }).map_err(|TooComplex| {
            // A frame that registers cannot number would not fit the stack either.
            let message = format!(
                "'{}' is past Cortado's limits on the size of a frame and the number of blocks",
                method.source_name()
            );
            self.0.throw("java/lang/StackOverflowError", message)
        })
    }

    fn translate(self, method: &Method, style: Style) -> std::result::Result<(), TooComplex> {
        let code = translate(self.0.vm, &method.to_rc(), style)?;
        log::trace!(
            "{} as {style:?}: {:#?}",
            method.source_name(),
            code.instructions.iter().map(|it| format!("{:?}", it.op.get())).collect::<Vec<_>>()
        );
        // What the method declares counts too, so that a frame is too large here when it is on HotSpot.
        let declared = method.code.map_or(0, |code| usize::from(code.max_locals) + usize::from(code.max_stack));
        method.stack_needed.set(bytes_for(code.registers.max(2 * declared)));
        method.entry.set(code.instructions.as_ptr());
        method.translations.borrow_mut().push(Rc::new(code));
        Ok(())
    }

    /// The fuel has run out, just before the top frame's current instruction.
    pub fn pause(self) -> Result<()> {
        if let Some(method) = self.top().method() {
            method.samples.update(|samples| samples.saturating_add(1));
            if wants_optimizing(self.0.vm, method) {
                // It runs on as it is if the optimizer cannot cope.
                let _ = self.translate(method, Style::Optimized);
            }
            self.change_over(method);
        }
        self.0.refuel();
        Ok(())
    }

    /// Moves the top frame to the method's newest translation, if it stands at the start of a block that both have.
    fn change_over(self, method: &Method) -> Option<()> {
        let frame = self.top();
        let ((old, index), new) = (frame.code()?, method.translations.borrow().last()?.clone());
        if Rc::ptr_eq(&old, &new) || !self.has_room(frame.registers, method.stack_needed.get()) {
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

fn wants_optimizing(vm: &Vm, method: &Method) -> bool {
    let (samples, translations) = (method.samples.get(), method.translations.borrow());
    let is_improvable = |code: &Rc<Translation>| code.style == Style::Quick || code.outdated.get();
    samples >= HOT
        && (samples.is_power_of_two() || samples.is_multiple_of(512))
        && method.runs_bytecode(vm)
        && translations.len() < MAX_TRANSLATIONS
        && translations.last().is_some_and(is_improvable)
}
