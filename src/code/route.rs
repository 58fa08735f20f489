//! Routes: runs of instructions that the loop takes in one go.
//!
//! Going from one instruction to the next costs more than most of them do. So each instruction has the number of a
//! route, and the loop has a copy of the code for each route. The instructions themselves stay as they are: a jump may
//! still land among them, and an exception still has an exact origin.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use strum::EnumCount;

use super::Instruction;
use super::op::Opcode::{self, *};

/// The first routes are the single opcodes. These follow.
const SEQUENCES: &[&[Opcode]] = &include!("sequences.in");

/// The loop has an arm for this many.
pub const MAX_ROUTES: usize = 460;
const _: () = assert!(ROUTES <= MAX_ROUTES);
const ROUTES: usize = Opcode::COUNT + SEQUENCES.len();
/// One more route, which leaves the loop for compiled code.
pub const TO_MACHINE_CODE: u16 = MAX_ROUTES as u16;
pub const LONGEST: usize = 3;
/// Stands for an opcode where a route has no more.
pub const END: u8 = u8::MAX;

/// The opcode that comes at `position` on a route.
pub const fn part(route: usize, position: usize) -> u8 {
    match route.checked_sub(Opcode::COUNT) {
        None if position == 0 => route as u8,
        Some(index) if index < SEQUENCES.len() && position < SEQUENCES[index].len() => SEQUENCES[index][position] as u8,
        _ => END,
    }
}

/// Gives the first instruction the longest route that starts there.
pub fn choose(instructions: &[Instruction]) {
    static NUMBERS: LazyLock<FxHashMap<[u8; LONGEST], u16>> = LazyLock::new(|| {
        (Opcode::COUNT..ROUTES)
            .map(|route| (std::array::from_fn(|position| part(route, position)), route as u16))
            .collect()
    });
    let mut key = [END; LONGEST];
    for (position, instruction) in instructions.iter().take(LONGEST).enumerate() {
        key[position] = Opcode::from(instruction.op.get()) as u8;
        let route = if position == 0 { Some(key[0].into()) } else { NUMBERS.get(&key).copied() };
        route.into_iter().for_each(|route| instructions[0].route.set(route));
    }
}
