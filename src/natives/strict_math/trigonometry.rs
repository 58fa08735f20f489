//! The sine, cosine and tangent, by fdlibm's series for an angle of at most π/4.

use std::f64::consts::FRAC_PI_4;

use super::bits::{from_high, high, polynomial};
use super::reduction::{Reduced, reduce};

/// The sine of `x` plus a number of quarter turns.
pub fn sine(x: f64, turns: i32) -> f64 {
    if !x.is_finite() || x.abs() < 2f64.powi(-27) {
        return if turns == 0 { libm::sin(x) } else { libm::cos(x) };
    }
    let Reduced { quarters, head, tail } = reduce(x);
    let is_sine = (quarters + turns) & 1 == 0;
    let size = match head.abs() < 2f64.powi(-27) {
        true if is_sine => head,
        true => 1.0,
        false if is_sine => small_sine(head, tail, head == x),
        false => small_cosine(head, tail),
    };
    if (quarters + turns) & 2 == 0 { size } else { -size }
}

fn small_sine(x: f64, tail: f64, is_exact: bool) -> f64 {
    const FIRST: f64 = f64::from_bits(0xBFC5_5555_5555_5549);
    const REST: [u64; 5] = [
        0x3F81_1111_1110_F8A6,
        0xBF2A_01A0_19C1_61D5,
        0x3EC7_1DE3_57B1_FE7D,
        0xBE5A_E5E6_8A2B_9CEB,
        0x3DE5_D93A_5ACF_D57C,
    ];
    let z = x * x;
    let cube = x * x * x;
    let r = polynomial(z, &REST);
    if is_exact { x + cube * (FIRST + z * r) } else { x - ((z * (0.5 * tail - cube * r) - tail) - cube * FIRST) }
}

fn small_cosine(x: f64, tail: f64) -> f64 {
    const SERIES: [u64; 6] = [
        0x3FA5_5555_5555_554C,
        0xBF56_C16C_16C1_5177,
        0x3EFA_01A0_19CB_1590,
        0xBE92_7E4F_809C_52AD,
        0x3E21_EE9E_BDB4_B1C4,
        0xBDA8_FAE9_BE88_38D4,
    ];
    // Taking about `x/4` from both 1 and `x²/2` is exact, and leaves less to round.
    let shift = match high(x.abs()) {
        ..0x3FD3_3333 => 0.0,
        0x3FE9_0001.. => 0.28125,
        bits => from_high(bits - (2 << 20)),
    };
    let z = x * x;
    (1.0 - shift) - ((0.5 * z - shift) - (z * (z * polynomial(z, &SERIES)) - x * tail))
}

pub fn tangent(x: f64) -> f64 {
    /// What `FRAC_PI_4` lacks of π/4.
    const FRAC_PI_4_REST: f64 = f64::from_bits(0x3C81_A626_3314_5C07);
    if !x.is_finite() {
        return libm::tan(x);
    }
    let Reduced { quarters, head, tail } = reduce(x);
    // A quarter turn further, the tangent is the negative reciprocal.
    let is_reciprocal = quarters & 1 != 0;
    if head.abs() < 2f64.powi(-28) {
        return if is_reciprocal { negative_reciprocal(head, tail) } else { head };
    }
    if high(head.abs()) < 0x3FE5_9428 {
        let excess = tangent_excess(head, tail);
        return if is_reciprocal { negative_reciprocal(head, excess) } else { head + excess };
    }
    // Near π/4 the series is slow, so this takes that of the distance from there.
    let sign = head.signum();
    let distance = (FRAC_PI_4 - sign * head) + (FRAC_PI_4_REST - sign * tail);
    let excess = tangent_excess(distance, 0.0);
    let t = distance + excess;
    let one = if is_reciprocal { -1.0 } else { 1.0 };
    sign * (one - 2.0 * (distance - (t * t / (t + one) - excess)))
}

/// `tan(x + tail) - x`. The terms of the series go into two sums in turn.
fn tangent_excess(x: f64, tail: f64) -> f64 {
    const FIRST: f64 = f64::from_bits(0x3FD5_5555_5555_5563);
    const ODD: [u64; 6] = [
        0x3FC1_1111_1110_FE7A,
        0x3F96_64F4_8406_D637,
        0x3F6D_6D22_C956_0328,
        0x3F43_44D8_F2F2_6501,
        0x3F14_7E88_A037_92A6,
        0xBEF3_75CB_DB60_5373,
    ];
    const EVEN: [u64; 6] = [
        0x3FAB_A1BA_1BB3_41FE,
        0x3F82_26E3_E96E_8493,
        0x3F57_DBC8_FEE0_8315,
        0x3F30_26F7_1A8D_1068,
        0x3F12_B80F_32F0_A7E9,
        0x3EFB_2A70_74BF_7AD4,
    ];
    let z = x * x;
    let cube = z * x;
    let rest = polynomial(z * z, &ODD) + z * polynomial(z * z, &EVEN);
    tail + z * (cube * rest + tail) + FIRST * cube
}

/// `-1 / (x + rest)`, corrected with the help of upper halves, whose product is exact.
fn negative_reciprocal(x: f64, rest: f64) -> f64 {
    let sum = x + rest;
    let upper_sum = from_high(high(sum));
    let lower_sum = rest - (upper_sum - x);
    let guess = -1.0 / sum;
    let upper_guess = from_high(high(guess));
    upper_guess + guess * (1.0 + upper_guess * upper_sum + upper_guess * lower_sum)
}
