//! Leaves that are there only for speed. Where the method has bytecode, `src/tests/stand_ins.rs` compares the two.
#![allow(clippy::unit_arg, reason = "`some(action())` is how a leaf says that a void method is done")]

mod arrays;
mod big_integer;
pub mod classes;
mod codes;
mod digests;
mod numbers;
mod string;
mod string_builder;

use crate::natives::Table;

pub const TABLES: &[Table] = &[
    arrays::TABLE,
    big_integer::TABLE,
    classes::TABLE,
    codes::TABLE,
    digests::TABLE,
    numbers::TABLE,
    string::TABLE,
    string_builder::TABLE,
];
