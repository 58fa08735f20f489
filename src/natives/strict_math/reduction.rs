//! Takes the whole quarter turns out of an angle. The last bit of a sine depends on how the rest is rounded, so this
//! keeps exactly as many bits as fdlibm does.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use super::bits::high;

/// An angle of `quarters` times π/2, plus `head`, plus the far smaller `tail`. Whole turns may be left out.
pub struct Reduced {
    pub quarters: i32,
    pub head: f64,
    pub tail: f64,
}

pub fn reduce(x: f64) -> Reduced {
    let Reduced { quarters, head, tail } = match high(x.abs()) {
        ..=0x3FE9_21FB => Reduced { quarters: 0, head: x.abs(), tail: 0.0 },
        0x3FE9_21FC..=0x4139_21FB => by_subtraction(x.abs()),
        _ => by_long_multiplication(x.abs()),
    };
    match x.is_sign_negative() {
        true => Reduced { quarters: -quarters, head: -head, tail: -tail },
        false => Reduced { quarters, head, tail },
    }
}

/// Takes more pieces of π/2 for as long as much cancels.
fn by_subtraction(x: f64) -> Reduced {
    /// Each piece, what it leaves of π/2, and how many bits may cancel before the next is needed.
    const PIECES: [(u64, u64, i32); 3] = [
        (0x3FF9_21FB_5440_0000, 0x3DD0_B461_1A62_6331, 16),
        (0x3DD0_B461_1A60_0000, 0x3BA3_198A_2E03_7073, 49),
        (0x3BA3_198A_2E00_0000, 0x397B_839A_2520_49C1, i32::MAX),
    ];
    let quarters = (x * FRAC_2_PI + 0.5).floor();
    let piece_count = match quarters {
        ..32.0 if high(x) != high(quarters * FRAC_PI_2) => 1,
        1.0 => 2,
        _ => 3,
    };
    let exponent = |value: f64| (high(value.abs()) >> 20) as i32;
    let mut rest = x;
    let mut excess = 0.0;
    for &(piece, after, tolerated_loss) in &PIECES[..piece_count] {
        let before = rest;
        let step = quarters * f64::from_bits(piece);
        rest = before - step;
        excess = quarters * f64::from_bits(after) - ((before - rest) - step);
        if exponent(x) - exponent(rest - excess) <= tolerated_loss {
            break;
        }
    }
    let head = rest - excess;
    Reduced { quarters: quarters as i32, head, tail: (rest - head) - excess }
}

/// The long numbers below have digits of this many bits, so that the product of two is exact in an `f64`.
const DIGIT_BITS: i32 = 24;
const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;
/// The digits of 2/π after the point.
#[rustfmt::skip]
const TWO_OVER_PI: [u64; 56] = [
    0xA2F983, 0x6E4E44, 0x1529FC, 0x2757D1, 0xF534DD, 0xC0DB62, 0x95993C, 0x439041,
    0xFE5163, 0xABDEBB, 0xC561B7, 0x246E3A, 0x424DD2, 0xE00649, 0x2EEA09, 0xD1921C,
    0xFE1DEB, 0x1CB129, 0xA73EE8, 0x8235F5, 0x2EBB44, 0x84E99C, 0x7026B4, 0x5F7E41,
    0x3991D6, 0x398353, 0x39F49C, 0x845F8B, 0xBDF928, 0x3B1FF8, 0x97FFDE, 0x05980F,
    0xEF2F11, 0x8B5A0A, 0x6D1F6D, 0x367ECF, 0x27CB09, 0xB74F46, 0x3F669E, 0x5FEA2D,
    0x7527BA, 0xC7EBE5, 0xF17B3D, 0x0739F7, 0x8A5292, 0xEA6BFB, 0x5FB11F, 0x8D5D08,
    0x560330, 0x46FC7B, 0x6BABF0, 0xCFBC20, 0x9AF436, 0x1DA9E3, 0x91615E, 0xE61B08,
];
/// The digits of π/2. The first counts in units of 2⁻²².
const HALF_PI: [u64; 5] = [0x6487ED, 0x5110B4, 0x611A62, 0x633145, 0xC06E0E];

/// The method of Payne and Hanek: multiplies by 2/π, leaving out the digits that only make whole turns.
fn by_long_multiplication(x: f64) -> Reduced {
    let mut product = Product::of(x, 4);
    // Close to a quarter turn the fraction starts with zeros, and more digits must make up for them.
    loop {
        let zeros = product.fraction.iter().take_while(|&&digit| digit == 0).count();
        if zeros < 2 || product.fraction.len() >= zeros + HALF_PI.len() {
            break;
        }
        product = Product::of(x, zeros + 3);
    }

    // Back from quarter turns to an angle, column by column.
    let column = |place: usize| {
        let products = HALF_PI.iter().zip(product.fraction[..=place].iter().rev());
        let sum: u64 = products.map(|(one, other)| one * other).sum();
        libm::scalbn(sum as f64, product.exponent - 22 - DIGIT_BITS * place as i32)
    };
    let columns: Vec<f64> = (0..product.fraction.len()).map(column).collect();
    let head = columns.iter().rev().fold(0.0, |sum, column| sum + column);
    let tail = columns.iter().fold(-head, |sum, column| sum + column);
    let sign = if product.is_rounded_up { -1.0 } else { 1.0 };
    Reduced { quarters: product.quarters, head: sign * head, tail: sign * tail }
}

/// An angle times 2/π: the nearest whole number, and the distance from it.
struct Product {
    quarters: i32,
    is_rounded_up: bool,
    /// The distance's digits. The first counts in units of two to the power of `exponent`.
    fraction: Vec<u64>,
    exponent: i32,
}

impl Product {
    /// Works out `length` columns besides the one that has the whole number.
    fn of(x: f64, length: usize) -> Product {
        // `x` has three digits, and the first counts in units of two to the power of `scale`.
        let scale = libm::ilogb(x) - (DIGIT_BITS - 1);
        let digits = three_digits(libm::scalbn(x, 2 * DIGIT_BITS - scale) as u128);
        let skipped = ((scale - 3) / DIGIT_BITS).max(0) as usize;
        let column = |place: usize| -> u64 {
            let of_constant = TWO_OVER_PI[..=skipped + place].iter().rev();
            digits.iter().zip(of_constant).map(|(one, other)| one * other).sum()
        };
        // The first two columns make one number, with the point inside it.
        let point = DIGIT_BITS * (skipped as i32 + 2) - scale;
        let mut lower = vec![0; length - 1];
        let mut carry = 0;
        for place in (2..=length).rev() {
            let sum = column(place) + carry;
            lower[place - 2] = sum & DIGIT_MASK;
            carry = sum >> DIGIT_BITS;
        }
        let upper = (u128::from(column(0)) << DIGIT_BITS) + u128::from(column(1) + carry);

        let is_rounded_up = upper >> (point - 1) & 1 != 0;
        let quarters = (upper >> point & 3) as i32 + i32::from(is_rounded_up);
        let mut upper = upper % (1 << point);
        if is_rounded_up {
            // The distance is what the fraction lacks of 1.
            let mut borrow = 0;
            for digit in lower.iter_mut().rev() {
                let taken = *digit + borrow;
                *digit = taken.wrapping_neg() & DIGIT_MASK;
                borrow = u64::from(taken != 0);
            }
            upper = (1 << point) - upper - u128::from(borrow);
        }
        let fraction = [&three_digits(upper)[..], &lower].concat();
        Product { quarters, is_rounded_up, fraction, exponent: 2 * DIGIT_BITS - point }
    }
}

fn three_digits(number: u128) -> [u64; 3] {
    [2, 1, 0].map(|place| (number >> (place * DIGIT_BITS)) as u64 & DIGIT_MASK)
}
