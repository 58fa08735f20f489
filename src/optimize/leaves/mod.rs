//! Leaves for methods of the library that have bytecode too. `src/tests/stand_ins.rs` compares each with that bytecode.
#![allow(clippy::unit_arg, reason = "`some(action())` is how a leaf says that a void method is done")]

mod arrays;
mod numbers;
mod string;
mod string_builder;

use crate::natives::Table;

pub const TABLES: &[Table] = &[arrays::TABLE, numbers::TABLE, string::TABLE, string_builder::TABLE];
