//! Which registers hold references. Each instruction keeps a copy of this, its frame map, for the collector.

use crate::classfile::Kind;
use crate::runtime::Reg;

/// A set of registers, with a bit for each.
#[derive(Clone, Default)]
pub struct References(Vec<u64>);

impl References {
    pub fn set(&mut self, reg: Reg, kind: Kind) {
        let word = reg.index() / 64;
        let bit = 1 << (reg.0 % 64);
        if kind == Kind::Reference {
            while self.0.len() <= word {
                self.0.push(0);
            }
            self.0[word] |= bit;
        } else if let Some(word) = self.0.get_mut(word) {
            *word &= !bit;
        }
    }

    pub fn words(&self) -> &[u64] {
        &self.0
    }

    /// Becomes a copy of `earlier`, in the memory that it has.
    pub fn restore(&mut self, earlier: &References) {
        self.0.clone_from(&earlier.0);
    }

    pub fn clear_from(&mut self, reg: Reg) {
        self.0.truncate(reg.index() / 64 + 1);
        if let Some(word) = self.0.get_mut(reg.index() / 64) {
            *word &= (1 << (reg.0 % 64)) - 1;
        }
    }
}
