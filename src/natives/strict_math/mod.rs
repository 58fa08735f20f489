//! `StrictMath` and `Math`.
//!
//! `StrictMath` is specified to give fdlibm's results, bit for bit. The `libm` crate descends from fdlibm, but has since
//! changed some of its methods; those follow fdlibm's formulas here.

mod bits;
mod reduction;
mod trigonometry;

use std::f64::consts::{FRAC_PI_2, LOG10_E};

use libm::expm1;
use pxfm::{f_cos, f_exp, f_log, f_log10, f_pow, f_sin, f_tan};

use super::table::{Table, leaf, some, substitute};
use bits::{from_high, high, polynomial};
use trigonometry::{sine, tangent};

pub const TABLE: Table = &[
    (
        "java/lang/StrictMath",
        &[
            leaf("sin", |_, args| some(sine(args.get(0), 0))),
            leaf("cos", |_, args| some(sine(args.get(0), 1))),
            leaf("tan", |_, args| some(tangent(args.get(0)))),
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
            substitute("sin", |_, args| some(f_sin(args.get(0)))),
            substitute("cos", |_, args| some(f_cos(args.get(0)))),
            substitute("tan", |_, args| some(f_tan(args.get(0)))),
            substitute("exp", |_, args| some(f_exp(args.get(0)))),
            substitute("log", |_, args| some(f_log(args.get(0)))),
            substitute("log10", |_, args| some(f_log10(args.get(0)))),
            substitute("pow", |_, args| some(pow(args.get(0), args.get(1), f_pow))),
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
            leaf("log1p", |_, args| some(log1p(args.get(0)))),
            leaf("hypot", |_, args| some(hypot(args.get(0), args.get(1)))),
            leaf("IEEEremainder", |_, args| some(libm::remainder(args.get(0), args.get(1)))),
        ],
    ),
];

/// Where C says that 1 to any power is 1, Java has NaN for an infinite or unknown one.
fn pow(base: f64, exponent: f64, power: fn(f64, f64) -> f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { power(base, exponent) }
}

fn exp(x: f64) -> f64 {
    // Just above 2⁻²⁸ `libm` takes `1 + x`, where fdlibm has begun to use its series. Only one term of that counts.
    if high(x.abs()) == 0x3E30_0000 {
        let c = x - x * x * f64::from_bits(0x3FC5_5555_5555_553E);
        return 1.0 - (x * c / (c - 2.0) - x);
    }
    libm::exp(x)
}

const LN2_HIGH: f64 = f64::from_bits(0x3FE6_2E42_FEE0_0000);
const LN2_LOW: f64 = f64::from_bits(0x3DEA_39EF_3579_3C76);
const LOG_SERIES: [u64; 7] = [
    0x3FE5_5555_5555_5593,
    0x3FD9_9999_9997_FA04,
    0x3FD2_4924_9422_9359,
    0x3FCC_71C5_1D8E_78AF,
    0x3FC7_4664_96CB_03DE,
    0x3FC3_9A09_D078_C69F,
    0x3FC2_F112_DF3E_5244,
];

/// `k ln 2 + ln(1 + f)`, with `1 + f` between √2/2 and √2, by a series in `s = f / (2 + f)`.
fn log(x: f64) -> f64 {
    if x <= 0.0 || !x.is_finite() {
        return libm::log(x);
    }
    let (half, exponent) = libm::frexp(x);
    let fraction = high(half) & 0xF_FFFF;
    let (f, k) = if fraction >= 0x6_A09C { (half - 1.0, exponent) } else { (2.0 * half - 1.0, exponent - 1) };
    let upper = f64::from(k) * LN2_HIGH;
    let lower = f64::from(k) * LN2_LOW;
    if (fraction + 2) & 0xF_FFFF < 3 {
        return upper - ((f * f * (0.5 - f * (1.0 / 3.0)) - lower) - f);
    }
    let [a, b, c, d, e, g, h] = LOG_SERIES.map(f64::from_bits);
    let s = f / (2.0 + f);
    let z = s * s;
    let w = (s * s) * (s * s);
    let rest = z * (a + w * (c + w * (e + w * h))) + w * (b + w * (d + w * g));
    if (0x6_147A..=0x6_B851).contains(&fraction) {
        let half_square = 0.5 * f * f;
        return upper - ((half_square - (s * (half_square + rest) + lower)) - f);
    }
    upper - ((s * (f - rest) - lower) - f)
}

/// As `log`, with a correction for what adding 1 to `x` rounds away.
fn log1p(x: f64) -> f64 {
    if x <= -1.0 || !x.is_finite() || x.abs() < 2f64.powi(-54) {
        return libm::log1p(x);
    }
    if x.abs() < 2f64.powi(-29) {
        return x - x * x * 0.5;
    }
    let series = |f: f64| {
        let s = f / (2.0 + f);
        s * (0.5 * f * f + s * s * polynomial(s * s, &LOG_SERIES))
    };
    let needs_no_scaling = high(x.abs()) < if x > 0.0 { 0x3FDA_827A } else { 0x3FD2_BEC4 };
    if needs_no_scaling {
        return x - (0.5 * x * x - series(x));
    }
    let is_huge = x >= 2f64.powi(53);
    let sum = if is_huge { x } else { 1.0 + x };
    let rounded_away = match sum {
        _ if is_huge => 0.0,
        2.0.. => 1.0 - (sum - x),
        _ => x - (sum - 1.0),
    };
    let (half, exponent) = libm::frexp(sum);
    let fraction = high(half) & 0xF_FFFF;
    let (f, k) = if fraction >= 0x6_A09E { (half - 1.0, exponent) } else { (2.0 * half - 1.0, exponent - 1) };
    let upper = f64::from(k) * LN2_HIGH;
    let lower = if k == 0 { 0.0 } else { f64::from(k) * LN2_LOW + rounded_away / sum };
    let half_square = 0.5 * f * f;
    let is_near_power_of_two = fraction == 0 || fraction > 0xF_FFFC;
    if is_near_power_of_two {
        return upper - ((half_square * (1.0 - 2.0 / 3.0 * f) - lower) - f);
    }
    upper - ((half_square - (series(f) + lower)) - f)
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
    let a = x.abs().max(y.abs());
    let b = x.abs().min(y.abs());
    if !x.is_finite() || !y.is_finite() || b == 0.0 {
        return libm::hypot(x, y);
    }
    if high(a) - high(b) > 60 << 20 {
        return a + b;
    }
    let scale = 2f64.powi(match b {
        _ if a > 2f64.powi(500) => -600,
        _ if b.is_subnormal() => 1022,
        _ if b < 2f64.powi(-500) => 600,
        _ => 0,
    });
    // With a subnormal side, fdlibm takes the halves from before the scaling.
    let [upper_a, upper_b] = [a, b].map(|side| if b.is_subnormal() { high(side) } else { high(side * scale) });
    let [a, b] = [a, b].map(|side| side * scale);
    let gap = a - b;
    let square = if gap > b {
        let upper_a = from_high(upper_a);
        upper_a * upper_a - (b * -b - (a - upper_a) * (a + upper_a))
    } else {
        let twice = from_high(upper_a + (1 << 20));
        let upper_b = from_high(upper_b);
        twice * upper_b - (gap * -gap - (twice * (b - upper_b) + (a + a - twice) * b))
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
