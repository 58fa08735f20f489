//! What the algorithms share: a number's upper bits, and polynomials whose coefficients are given as bits.

/// The upper half of a number's bits: its sign, its exponent and 20 bits of its fraction.
pub fn high(x: f64) -> u32 {
    (x.to_bits() >> 32) as u32
}

pub fn from_high(bits: u32) -> f64 {
    f64::from_bits(u64::from(bits) << 32)
}

/// By Horner's rule. The constant coefficient is the first.
pub fn polynomial(z: f64, coefficients: &[u64]) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, &bits| f64::from_bits(bits) + z * sum)
}
