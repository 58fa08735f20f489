//! `Integer`, `Long` and `Math`: what one instruction of the processor does.

use super::string::new_latin1;
use crate::natives::table::{Table, leaf, some};

pub const TABLE: Table = &[
    (
        "java/lang/Integer",
        &[
            leaf("bitCount", |_, args| some(args.int(0).count_ones())),
            leaf("numberOfLeadingZeros", |_, args| some(args.int(0).leading_zeros())),
            leaf("numberOfTrailingZeros", |_, args| some(args.int(0).trailing_zeros())),
            leaf("toString(I)", |vm, args| new_latin1(vm, itoa::Buffer::new().format(args.int(0)).as_bytes())),
        ],
    ),
    (
        "java/lang/Long",
        &[
            leaf("bitCount", |_, args| some(args.long(0).count_ones())),
            leaf("numberOfLeadingZeros", |_, args| some(args.long(0).leading_zeros())),
            leaf("numberOfTrailingZeros", |_, args| some(args.long(0).trailing_zeros())),
            leaf("toString(J)", |vm, args| new_latin1(vm, itoa::Buffer::new().format(args.long(0)).as_bytes())),
        ],
    ),
    (
        "java/lang/Math",
        &[
            leaf("floor", |_, args| some(args.get::<f64>(0).floor())),
            leaf("ceil", |_, args| some(args.get::<f64>(0).ceil())),
            leaf("rint", |_, args| some(args.get::<f64>(0).round_ties_even())),
            leaf("multiplyHigh", |_, args| some(((i128::from(args.long(0)) * i128::from(args.long(1))) >> 64) as i64)),
        ],
    ),
];
