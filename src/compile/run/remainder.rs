//! The remainder of doubles, for which processors have no instruction worth using.

/// `drem`, without the long division that Rust's `%` takes.
pub fn remainder(dividend: f64, divisor: f64) -> f64 {
    /// Up to here a double holds each whole number.
    const LARGEST_QUOTIENT: f64 = (1u64 << 52) as f64;
    let quotient = (dividend / divisor).abs();
    if !(quotient < LARGEST_QUOTIENT && divisor.is_finite()) {
        return dividend % divisor;
    }
    // The true remainder is a double, and `mul_add` rounds only once, so it is exact.
    let rest_after = |times: i64| (-times as f64).mul_add(divisor.abs(), dividend.abs());
    let rest = rest_after(quotient as i64);
    // Rounding may have made the quotient one too large.
    let rest = if rest < 0.0 { rest_after(quotient as i64 - 1) } else { rest };
    rest.copysign(dividend)
}

#[test]
fn remainders_are_exact() {
    let edges =
        [0.0, 5e-324, 3e-310, 0.1, 0.3, 1.0, 3.0, 360.0, 4.5e15, 9.1e15, 1e300, f64::MAX, f64::INFINITY, f64::NAN];
    let mut values: Vec<f64> =
        edges.into_iter().chain((1..60).map(|it| f64::from(it) * 0.1 * 1.9f64.powi(it))).collect();
    values.extend(values.clone().into_iter().flat_map(|it| [it.next_up(), it.next_down(), it * 7.0, -it]));
    for &dividend in &values {
        for &divisor in &values {
            assert_eq!(format!("{:?}", remainder(dividend, divisor)), format!("{:?}", dividend % divisor));
        }
    }
}
