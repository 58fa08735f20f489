//! Gives a method the code that its calls enter. That waits until the first call, since most methods never have one.

use std::rc::Rc;

use super::frame::{Stack, bytes_for};
use super::listing;
use crate::compile;
use crate::runtime::{Method, Result, Style, Vm};
use crate::translate::translate;

pub fn ensure_translated(stack: Stack, method: &Method) -> Result<()> {
    if method.stack_needed.get() != Method::UNTRANSLATED {
        return Ok(());
    }
    let Stack(thread) = stack;
    let Ok(code) = translate(thread.vm, &method.to_rc(), style_for(thread.vm, method)).map(Rc::new) else {
        // A frame that registers cannot number would not fit the stack either.
        let name = method.source_name();
        let message = format!("'{name}' is past Cortado's limits on the size of a frame and the number of blocks");
        return Err(thread.throw("java/lang/StackOverflowError", message));
    };
    listing::log_translation(&code);
    // What the method declares counts too, so that a frame is too large here when it is on HotSpot.
    // The VM's own classes declare the most that any of them needs.
    let declaration = method.code.filter(|_| method.class().host().is_none());
    let declared = declaration.map_or(0, |code| usize::from(code.max_locals) + usize::from(code.max_stack));
    method.stack_needed.set(bytes_for(code.registers.max(2 * declared)));
    method.entry.set(code.instructions.as_ptr());
    method.translation.replace(Some(code.clone()));
    compile::after_translation(thread, &code);
    Ok(())
}

/// Only the plain translation has an instruction for each bytecode, which an observer needs to follow them.
fn style_for(vm: &Vm, method: &Method) -> Style {
    let wants_plain = !vm.options.optimize || vm.announces(method) || vm.steps_through(&method.class());
    if wants_plain { Style::Plain } else { Style::Baseline }
}
