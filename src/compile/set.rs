//! A set of a frame's registers, as bits.

use std::ops::{BitAnd, BitOr};

use crate::runtime::Reg;

const WORDS: usize = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Set([u64; WORDS]);

impl Set {
    /// A method with more registers stays with the interpreter.
    pub const CAPACITY: usize = WORDS * 64;

    /// All registers below `end`.
    pub fn below(end: Reg) -> Set {
        Set(std::array::from_fn(|word| !u64::MAX.unbounded_shl(end.index().saturating_sub(word * 64) as u32)))
    }

    pub fn from_words((first, others): (u64, &[u64])) -> Set {
        Set(std::array::from_fn(|word| if word == 0 { first } else { others.get(word - 1).copied().unwrap_or(0) }))
    }

    pub fn has(&self, reg: Reg) -> bool {
        self.0[reg.index() / 64] >> (reg.0 % 64) & 1 != 0
    }

    pub fn put(&mut self, reg: Reg, is_in: bool) {
        let word = &mut self.0[reg.index() / 64];
        *word = *word & !(1 << (reg.0 % 64)) | u64::from(is_in) << (reg.0 % 64);
    }

    pub fn without(mut self, reg: Option<Reg>) -> Set {
        if let Some(reg) = reg {
            self.put(reg, false);
        }
        self
    }
}

impl BitOr for Set {
    type Output = Set;

    fn bitor(self, other: Set) -> Set {
        Set(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for Set {
    type Output = Set;

    fn bitand(self, other: Set) -> Set {
        Set(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}
