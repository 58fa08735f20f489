//! `Float`, `Double` and `Math`: what one instruction of the processor does.

use super::table::{Table, leaf, some};

pub const TABLE: Table = &[
    // Registers have no types, so the bits are there already.
    (
        "java/lang/Float|java/lang/Double",
        &[leaf("floatToRawIntBits|intBitsToFloat|doubleToRawLongBits|longBitsToDouble", |_, args| Some(args.get(0)))],
    ),
    ("java/lang/Math", &[leaf("fma(DDD)", |_, args| some(args.get::<f64>(0).mul_add(args.get(1), args.get(2))))]),
];
