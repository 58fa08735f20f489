//! Gives a method the code that its calls enter. That waits until the first call, since most methods never have one.

use std::rc::Rc;

use super::frame::{Stack, bytes_for};
use super::listing;
use crate::runtime::{Method, Result};
use crate::translate::{Draft, Input, translate};
use crate::{compile, jdk};

// SAFETY: its only pointers lead to its own tables, and it shares nothing. It stands here since `translate` has no `unsafe`.
unsafe impl Send for Draft {}

pub fn ensure_translated(stack: Stack, method: &Method) -> Result<()> {
    if method.stack_needed.get() != Method::UNTRANSLATED {
        return Ok(());
    }
    let Stack(thread) = stack;
    let input = Input::of(thread.vm, method);
    let Some(draft) = jdk::translated_ahead(&input).or_else(|| translate(&input).ok()) else {
        // A frame that registers cannot number would not fit the stack either.
        let name = method.source_name();
        let message = format!("'{name}' is past Cortado's limits on the size of a frame and the number of blocks");
        return Err(thread.throw("java/lang/StackOverflowError", message));
    };
    let code = Rc::new(draft.finish(method.to_rc()));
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
