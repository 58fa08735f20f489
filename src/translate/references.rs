//! Which registers hold references. Each instruction keeps a copy of this, its frame map, for the collector.

use crate::classfile::Kind;
use crate::runtime::{FrameMaps, Reg};

/// A set of registers, with a bit for each.
#[derive(Clone, Default)]
pub struct References {
    /// The first 64 registers, which are all that most frames have.
    first: u64,
    others: Vec<u64>,
}

impl References {
    #[inline(always)]
    pub fn set(&mut self, reg: Reg, kind: Kind) {
        let word = if reg.0 < 64 { &mut self.first } else { self.other_word(reg) };
        let bit = 1 << (reg.0 % 64);
        *word = if kind == Kind::Reference { *word | bit } else { *word & !bit };
    }

    #[cold]
    fn other_word(&mut self, reg: Reg) -> &mut u64 {
        let index = reg.index() / 64 - 1;
        if self.others.len() <= index {
            self.others.resize(index + 1, 0);
        }
        &mut self.others[index]
    }

    #[inline(always)]
    pub fn clear_from(&mut self, reg: Reg) {
        self.others.truncate(reg.index() / 64);
        let word = if reg.0 < 64 { &mut self.first } else { self.other_word(reg) };
        *word &= (1 << (reg.0 % 64)) - 1;
    }

    /// Returns the number of the map.
    #[inline(always)]
    pub fn add_to(&self, maps: &mut FrameMaps) -> u32 {
        maps.add(self.first, &self.others)
    }
}
