//! Part of the add-on `optimize`, and here only because it is `unsafe`: a faster way to the next instruction.
//! Nothing here changes what an instruction does: that is in `run`.
//!
//! The plain loop has one jump that all instructions share, and the processor mostly guesses its target wrong. So the
//! Rust compiler is made to write the loop out:
//!
//! ```text
//! match instruction.dispatch {
//!     2   => { the arm of IAdd;                       jump to the next }
//!     …
//!     B   => { the arm of ArrayLength; that of IfLt;  jump to the next }      a superinstruction
//!     …
//! }
//! ```
//!
//! `seq!` repeats the text for each number. `execute::<OPCODE>` is a copy of `run`'s `match` for one constant opcode,
//! of which a single arm is left. And each number ends in a jump of its own (*threaded code*), which the processor
//! learns to predict. After a change, count the indirect jumps in `interp::dispatch::run`: about one for each number.
#![expect(unsafe_op_in_unsafe_fn, reason = "the machine must stand at an instruction, as `machine` asks")]

use std::convert::Infallible;

use seq_macro::seq;

use super::Stack;
use super::machine::{Machine, Outcome, Stop};
use crate::optimize::superinstructions::{END, NUMBERS, TO_MACHINE_CODE, part};

const _: () = assert!(NUMBERS == 465, "`seq!` needs its bounds spelled out: change it below too");

/// Does what `run::run` does, and also stops where machine code can take over.
#[inline(never)]
pub fn run(stack: Stack) -> Stop {
    let mut machine = Machine::at_top_of(stack);
    // SAFETY: the machine stands where the top frame does.
    let Err(stop) = unsafe { machine.run_threaded() };
    machine.write_back(stack);
    stop
}

impl Machine<'_> {
    #[inline(always)]
    unsafe fn run_threaded(&mut self) -> Outcome<Infallible> {
        loop {
            self.has_jumped = false;
            seq!(NUMBER in 0..465 {
                match self.instruction().dispatch.get() {
                    #(NUMBER => {
                        self.execute_part::<{ part(NUMBER, 0) }>()?;
                        self.execute_part::<{ part(NUMBER, 1) }>()?;
                        self.execute_part::<{ part(NUMBER, 2) }>()?;
                        self.end_dispatch();
                    })*
                    TO_MACHINE_CODE => {
                        self.end_dispatch();
                        return Err(Stop::Compiled);
                    }
                    // SAFETY: an instruction gets no other number.
                    _ => unsafe { std::hint::unreachable_unchecked() },
                }
            });
        }
    }

    /// Executes the current instruction, which has this opcode, unless the superinstruction is over.
    #[inline(always)]
    unsafe fn execute_part<const OPCODE: u8>(&mut self) -> Outcome {
        if OPCODE == END || self.has_jumped {
            return Ok(());
        }
        // SAFETY: only a stopped loop rewrites an instruction.
        self.execute::<OPCODE>(unsafe { &*self.instruction().op.as_ptr() })
    }
}
