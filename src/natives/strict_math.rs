//! `StrictMath` and `Math`.
//!
//! `StrictMath` is specified to give fdlibm's results, bit for bit. The `libm` crate descends from fdlibm, but has since
//! changed some of its methods; those follow fdlibm's formulas here.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2, LOG10_E};

use libm::{exp, expm1};
use pxfm::{f_cos, f_exp, f_log, f_log10, f_pow, f_sin, f_tan};

use super::table::{Table, leaf, some};

pub const TABLE: Table = &[
    (
        "java/lang/StrictMath",
        &[
            leaf("sin", |_, args| some(sine(args.get(0), 0))),
            leaf("cos", |_, args| some(sine(args.get(0), 1))),
            leaf("tan", |_, args| some(libm::tan(args.get(0)))),
            leaf("exp", |_, args| some(exp(args.get(0)))),
            leaf("log", |_, args| some(log(args.get(0)))),
            leaf("log10", |_, args| some(log10(args.get(0)))),
            leaf("pow", |_, args| some(pow(args.get(0), args.get(1), libm::pow))),
        ],
    ),
    // For these HotSpot has versions of its own, which nearly always round correctly. Those of `pxfm` always do.
    (
        "java/lang/Math",
        &[
            leaf("sin", |_, args| some(f_sin(args.get(0)))),
            leaf("cos", |_, args| some(f_cos(args.get(0)))),
            leaf("tan", |_, args| some(f_tan(args.get(0)))),
            leaf("exp", |_, args| some(f_exp(args.get(0)))),
            leaf("log", |_, args| some(f_log(args.get(0)))),
            leaf("log10", |_, args| some(f_log10(args.get(0)))),
            leaf("pow", |_, args| some(pow(args.get(0), args.get(1), f_pow))),
        ],
    ),
    (
        "java/lang/StrictMath|java/lang/Math",
        &[
            leaf("sqrt", |_, args| some(f64::sqrt(args.get(0)))),
            leaf("cbrt", |_, args| some(cbrt(args.get(0)))),
            leaf("asin", |_, args| some(libm::asin(args.get(0)))),
            leaf("acos", |_, args| some(libm::acos(args.get(0)))),
            leaf("atan", |_, args| some(libm::atan(args.get(0)))),
            leaf("atan2", |_, args| some(atan2(args.get(0), args.get(1)))),
            leaf("sinh", |_, args| some(sinh(args.get(0)))),
            leaf("cosh", |_, args| some(cosh(args.get(0)))),
            leaf("tanh", |_, args| some(tanh(args.get(0)))),
            leaf("expm1", |_, args| some(expm1(args.get(0)))),
            leaf("log1p", |_, args| some(libm::log1p(args.get(0)))),
            leaf("hypot", |_, args| some(hypot(args.get(0), args.get(1)))),
            leaf("IEEEremainder", |_, args| some(libm::remainder(args.get(0), args.get(1)))),
        ],
    ),
];

/// The upper half of a number's bits: its sign, its exponent and 20 bits of its fraction.
fn high(x: f64) -> u32 {
    (x.to_bits() >> 32) as u32
}

fn from_high(bits: u32) -> f64 {
    f64::from_bits(u64::from(bits) << 32)
}

/// Where C says that 1 to any power is 1, Java has NaN for an infinite or unknown one.
fn pow(base: f64, exponent: f64, power: fn(f64, f64) -> f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { power(base, exponent) }
}

/// `k ln 2 + ln(1 + f)`, with `1 + f` between √2/2 and √2, by a series in `s = f / (2 + f)`.
fn log(x: f64) -> f64 {
    const LN2_HIGH: f64 = f64::from_bits(0x3FE6_2E42_FEE0_0000);
    const LN2_LOW: f64 = f64::from_bits(0x3DEA_39EF_3579_3C76);
    const SERIES: [u64; 7] = [
        0x3FE5_5555_5555_5593,
        0x3FD9_9999_9997_FA04,
        0x3FD2_4924_9422_9359,
        0x3FCC_71C5_1D8E_78AF,
        0x3FC7_4664_96CB_03DE,
        0x3FC3_9A09_D078_C69F,
        0x3FC2_F112_DF3E_5244,
    ];
    if x <= 0.0 || !x.is_finite() {
        return libm::log(x);
    }
    let (half, exponent) = libm::frexp(x);
    let fraction = high(half) & 0xF_FFFF;
    let (f, k) = if fraction >= 0x6_A09C { (half - 1.0, exponent) } else { (2.0 * half - 1.0, exponent - 1) };
    let (upper, lower) = (f64::from(k) * LN2_HIGH, f64::from(k) * LN2_LOW);
    if (fraction + 2) & 0xF_FFFF < 3 {
        return upper - ((f * f * (0.5 - f * (1.0 / 3.0)) - lower) - f);
    }
    let [a, b, c, d, e, g, h] = SERIES.map(f64::from_bits);
    let s = f / (2.0 + f);
    let (z, w) = (s * s, (s * s) * (s * s));
    let rest = z * (a + w * (c + w * (e + w * h))) + w * (b + w * (d + w * g));
    if (0x6_147A..=0x6_B851).contains(&fraction) {
        let half_square = 0.5 * f * f;
        return upper - ((half_square - (s * (half_square + rest) + lower)) - f);
    }
    upper - ((s * (f - rest) - lower) - f)
}

// The decimal logarithm of 2, in two parts. The first has few enough bits to be multiplied exactly.
const LOG2_HIGH: f64 = f64::from_bits(0x3FD3_4413_509F_6000);
const LOG2_LOW: f64 = f64::from_bits(0x3D59_FEF3_11F1_2B36);

fn log10(x: f64) -> f64 {
    if x <= 0.0 || !x.is_finite() {
        return libm::log(x);
    }
    let (half, exponent) = libm::frexp(x);
    let (rest, k) = if x < 1.0 { (half, f64::from(exponent)) } else { (2.0 * half, f64::from(exponent - 1)) };
    (k * LOG2_LOW + LOG10_E * log(rest)) + k * LOG2_HIGH
}

fn atan2(y: f64, x: f64) -> f64 {
    // From here on fdlibm takes the quotient's angle as π/2, and reflecting that rounds up.
    let is_steep = y.is_finite() && x < 0.0 && (high(y.abs()) as i32 - high(-x) as i32) >> 20 > 60;
    if is_steep { FRAC_PI_2.next_up().copysign(y) } else { libm::atan2(y, x) }
}

/// The sine of `x` plus a number of quarter turns.
fn sine(x: f64, turns: i32) -> f64 {
    if high(x.abs()) > 0x4139_21FB || x.abs() < 2f64.powi(-27) {
        return if turns == 0 { libm::sin(x) } else { libm::cos(x) };
    }
    let (quarters, head, tail) = reduce(x);
    let size =
        if (quarters + turns) & 1 == 0 { small_sine(head, tail, quarters == 0) } else { small_cosine(head, tail) };
    if (quarters + turns) & 2 == 0 { size } else { -size }
}

/// `x` as whole quarter turns and a rest in two parts. It takes more pieces of π/2 for as long as much cancels.
fn reduce(x: f64) -> (i32, f64, f64) {
    const PIECES: [(u64, u64, i32); 3] = [
        (0x3FF9_21FB_5440_0000, 0x3DD0_B461_1A62_6331, 16),
        (0x3DD0_B461_1A60_0000, 0x3BA3_198A_2E03_7073, 49),
        (0x3BA3_198A_2E00_0000, 0x397B_839A_2520_49C1, i32::MAX),
    ];
    let quarters = if high(x.abs()) <= 0x3FE9_21FB { 0.0 } else { (x * FRAC_2_PI).round() };
    let exponent = |value: f64| (high(value.abs()) >> 20) as i32;
    let (mut rest, mut excess) = (x, 0.0);
    for (piece, after, tolerated_loss) in PIECES {
        let (before, step) = (rest, quarters * f64::from_bits(piece));
        rest = before - step;
        excess = quarters * f64::from_bits(after) - ((before - rest) - step);
        if exponent(x) - exponent(rest - excess) <= tolerated_loss {
            break;
        }
    }
    (quarters as i32, rest - excess, (rest - (rest - excess)) - excess)
}

fn polynomial(z: f64, coefficients: &[u64]) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, &bits| f64::from_bits(bits) + z * sum)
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
    let (z, cube) = (x * x, x * x * x);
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

/// A guess from a third of the exponent, a rational step to 23 bits, and one step of Newton's method.
fn cbrt(x: f64) -> f64 {
    if x == 0.0 || !x.is_finite() {
        return x;
    }
    let size = x.abs();
    let guess =
        if size.is_normal() { high(size) / 3 + 715_094_163 } else { high(size * 2f64.powi(54)) / 3 + 696_219_795 };
    let t = from_high(guess);
    let s = 19.0 / 35.0 + t * t / size * t;
    let t = from_high(high(t * (5.0 / 14.0 + 45.0 / 28.0 / (s + 99.0 / 70.0 - 864.0 / 1225.0 / s))) + 1);
    let r = size / (t * t);
    (t + t * ((r - t) / (t + t + r))).copysign(x)
}

/// Splits the squares into exact upper halves and small corrections.
fn hypot(x: f64, y: f64) -> f64 {
    let (a, b) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
    if !x.is_finite() || !y.is_finite() || b == 0.0 {
        return libm::hypot(x, y);
    }
    if high(a) - high(b) > 60 << 20 {
        return a + b;
    }
    let scale = 2f64.powi(if a > 2f64.powi(500) {
        -600
    } else if b < 2f64.powi(-500) {
        600
    } else {
        0
    });
    let (a, b) = (a * scale, b * scale);
    let (upper, gap) = (|value| from_high(high(value)), a - b);
    let square = if gap > b {
        upper(a) * upper(a) - (b * -b - (a - upper(a)) * (a + upper(a)))
    } else {
        let twice = upper(a + a);
        twice * upper(b) - (gap * -gap - (twice * (b - upper(b)) + (a + a - twice) * b))
    };
    square.sqrt() / scale
}

/// `e^x / 2` for a large `x`, even where `e^x` itself overflows.
fn half_exp(x: f64) -> f64 {
    if high(x) < 0x4086_2E42 { 0.5 * exp(x) } else { 0.5 * exp(0.5 * x) * exp(0.5 * x) }
}

fn sinh(x: f64) -> f64 {
    let t = expm1(x.abs());
    let size = match x.abs() {
        tiny if tiny < 2f64.powi(-28) => tiny,
        ..1.0 => 0.5 * (2.0 * t - t * t / (t + 1.0)),
        ..22.0 => 0.5 * (t + t / (t + 1.0)),
        large => half_exp(large),
    };
    size.copysign(x)
}

fn cosh(x: f64) -> f64 {
    match x.abs() {
        small if high(small) < 0x3FD6_2E43 => 1.0 + expm1(small) * expm1(small) / (2.0 * (1.0 + expm1(small))),
        size @ ..22.0 => 0.5 * exp(size) + 0.5 / exp(size),
        large => half_exp(large),
    }
}

fn tanh(x: f64) -> f64 {
    let size = match x.abs() {
        tiny if tiny < 2f64.powi(-55) => tiny,
        small @ ..1.0 => -expm1(-2.0 * small) / (expm1(-2.0 * small) + 2.0),
        22.0.. => 1.0,
        size => 1.0 - 2.0 / (expm1(2.0 * size) + 2.0),
    };
    size.copysign(x)
}
