//! The numbers of a seed, from the SplitMix64 generator. They are the same on every machine.

pub struct Random(pub u64);

impl Random {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ bits >> 31
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.bits() % bound as u64) as usize
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A power of two with one of these exponents. It suits an amount of which not even the order of size is known.
    pub fn magnitude(&mut self, exponents: std::ops::Range<usize>) -> usize {
        1 << (exponents.start + self.below(exponents.len()))
    }
}
