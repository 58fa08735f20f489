//! Superinstructions: runs of two or three instructions that the loop takes in one go.
//!
//! Going from one instruction to the next, the *dispatch*, costs more than most instructions do. So the loop has a
//! piece of code for each common run, and an instruction notes the longest run that starts with it:
//!
//! ```text
//! op         | IAddImm | ArrayLength | IfLt | Return |
//! dispatch   |    A    |      B      | IfLt | Return |
//!             all three  the last two
//! ```
//!
//! The instructions themselves stay as they are, so a jump may still land among them, and an exception still has an
//! exact origin. Any list of runs is correct. `tests/tools/superinstructions.py` chooses one that pays.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use strum::EnumCount;

use crate::runtime::Opcode::{self, *};
use crate::runtime::{Instruction, Op, Translation};

const BEST_FIRST: &[&[Opcode]] = &include!("superinstructions.in");
/// Their numbers follow those of the opcodes. Each costs time to build, so a build for debugging has only a few.
const RUNS: &[&[Opcode]] = if cfg!(debug_assertions) { BEST_FIRST.split_at(16).0 } else { BEST_FIRST };

/// The loop has code for this many numbers. The next leaves it for compiled code.
pub const NUMBERS: usize = 465;
pub const TO_MACHINE_CODE: u16 = NUMBERS as u16;
const _: () = assert!(Opcode::COUNT + RUNS.len() <= NUMBERS, "raise it, here and in `interp/dispatch.rs`");

pub const LONGEST: usize = 3;
/// Stands for an opcode where a run has no more.
pub const END: u8 = u8::MAX;

/// The opcode that comes at `position` in what `number` stands for.
pub const fn part(number: usize, position: usize) -> u8 {
    match number.checked_sub(Opcode::COUNT) {
        None if position == 0 => number as u8,
        Some(index) if index < RUNS.len() && position < RUNS[index].len() => RUNS[index][position] as u8,
        _ => END,
    }
}

/// Gives the first instruction the longest superinstruction that starts there.
fn choose(instructions: &[Instruction]) {
    static BY_PARTS: LazyLock<FxHashMap<[u8; LONGEST], u16>> = LazyLock::new(|| {
        let parts = |number| std::array::from_fn(|position| part(number, position));
        (Opcode::COUNT..Opcode::COUNT + RUNS.len()).map(|number| (parts(number), number as u16)).collect()
    });
    let mut parts = [END; LONGEST];
    for (position, instruction) in instructions.iter().take(LONGEST).enumerate() {
        parts[position] = Opcode::from(instruction.op.get()) as u8;
        if position == 0 {
            instructions[0].dispatch.set(parts[0].into());
        } else if let Some(&number) = BY_PARTS.get(&parts) {
            instructions[0].dispatch.set(number);
        }
    }
}

impl Instruction {
    pub fn leads_to_machine_code(&self) -> bool {
        self.dispatch.get() == TO_MACHINE_CODE
    }

    pub fn leave_machine_code(&self) {
        self.dispatch.set(Opcode::from(self.op.get()) as u16);
    }

    /// Has the loop take it by itself, and not as the start of a superinstruction.
    pub fn dispatch_alone(&self) {
        if !self.leads_to_machine_code() {
            self.leave_machine_code();
        }
    }
}

/// Gives these instructions their superinstructions.
pub fn choose_in(code: &Translation, indices: std::ops::Range<usize>) {
    for index in indices {
        if code.instructions[index].leads_to_machine_code() {
            continue;
        }
        let is_alone = matches!(code.op(index), Op::Unresolved { .. });
        let end = if is_alone { index + 1 } else { code.instructions.len() };
        choose(&code.instructions[index..end]);
    }
}
