//! `-XX:+SampleRuns`: the samples from which `tests/tools/superinstructions.py` chooses.

use super::frame::Stack;
use super::machine::{self, Outcome};
use crate::code::Opcode;

/// Goes on for a few straight runs of instructions, and prints their opcodes.
#[cold]
pub fn sample_runs(stack: Stack) -> Outcome {
    for _ in 0..3 {
        let mut line = String::from("run");
        let mut next = stack.top().ip.get();
        while stack.top().ip.get() == next {
            line += &format!(" {:?}", Opcode::from(stack.top().op()));
            next = next.wrapping_add(1);
            machine::run_one(stack)?;
        }
        line.push('\n');
        eprint!("{line}");
    }
    Ok(())
}
