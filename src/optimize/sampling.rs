//! `-XX:+SampleRuns`: the samples from which `tests/tools/superinstructions.py` chooses.

use crate::interp::{self, Stack};
use crate::runtime::Opcode;

/// Goes on for a few straight runs of instructions, and prints their opcodes.
#[cold]
pub fn sample_runs(stack: Stack) {
    // The thread is about to get new fuel anyway.
    stack.0.fuel.set(u32::MAX);
    for _ in 0..3 {
        let mut line = String::from("run");
        let mut next = stack.top().ip.get();
        while stack.top().ip.get() == next {
            line += &format!(" {:?}", Opcode::from(stack.top().op()));
            next = next.wrapping_add(1);
            // An instruction that stops has had no effect, and the loop will come to it again.
            if interp::run_one(stack).is_err() {
                return;
            }
        }
        line.push('\n');
        eprint!("{line}");
    }
}
