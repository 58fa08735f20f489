//! Gets from one instruction to the next, fast. Nothing here changes what an instruction does: that is in `run`.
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
//! learns to predict. After a change, count the indirect jumps in `interp::machine::run`: about one for each number.
#![expect(unsafe_op_in_unsafe_fn, reason = "the machine must stand at an instruction, as `machine` asks")]

use std::convert::Infallible;

use seq_macro::seq;

use super::machine::{Machine, Outcome, Stop};
use crate::code::Opcode;
use crate::code::superinstructions::{END, NUMBERS, TO_MACHINE_CODE, part};

/// A `match` on an `Op` whose opcode is a constant. It tells the compiler to drop the other arms before it sets to work
/// on them, which saves many minutes.
macro_rules! only_arm {
    ($opcode:ident, match *$op:ident { $($name:ident $({ $($fields:tt)* })? => $body:expr $(,)?)* }) => {
        match *$op {
            $(Op::$name $({ $($fields)* })? if const { $opcode == crate::code::Opcode::$name as u8 } => $body,)*
            // SAFETY: an instruction's `dispatch` says what its opcode is.
            $(Op::$name { .. })|* => unsafe { std::hint::unreachable_unchecked() },
        }
    };
}
pub(super) use only_arm;

// `seq!` needs its bounds spelled out.
const _: () = assert!(NUMBERS == 464 && <Opcode as strum::EnumCount>::COUNT == 144, "change the `seq!`s below too");

impl Machine<'_> {
    #[inline(always)]
    pub unsafe fn run(&mut self) -> Outcome<Infallible> {
        loop {
            self.has_jumped = false;
            seq!(NUMBER in 0..464 {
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

    /// Executes just the current instruction.
    #[inline(never)]
    pub unsafe fn run_one(&mut self) -> Outcome {
        seq!(OPCODE in 0..144 {
            match Opcode::from(self.instruction().op.get()) as u8 {
                #(OPCODE => self.execute_part::<OPCODE>(),)*
                _ => unreachable!("each opcode has its arm"),
            }
        })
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

    /// Keeps the compiler from letting all numbers share one ending, and so one jump.
    #[inline(always)]
    pub fn end_dispatch(&mut self) {
        // SAFETY: it is empty.
        unsafe { std::arch::asm!("/* {} */", inout(reg) self.ip, options(nostack, preserves_flags, readonly)) };
    }
}
