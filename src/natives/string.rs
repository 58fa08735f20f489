//! `java.lang.String`

use std::cell::Cell;

use super::table::{Table, native, ok};
use crate::heap::Ref;
use crate::runtime::Vm;
use crate::runtime::memory::strings;

pub const TABLE: Table =
    &[("java/lang/String", &[native("intern", |thread, args| ok(strings::intern_string(thread, args.object(0))?))])];

/// The bytes of a string, unless it is null or needs UTF-16.
#[inline(always)]
pub fn latin1(vm: &Vm, string: Ref) -> Option<&[Cell<u8>]> {
    let (value, coder) = vm.string_parts(string.non_null()?);
    (coder == 0).then(|| vm.heap.elements(value))
}
