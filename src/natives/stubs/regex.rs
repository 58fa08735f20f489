//! Unicode's tables, for the character classes of `java.util.regex`.

use regex_syntax::hir::{Class, HirKind};

use crate::classfile::Kind;
use crate::heap::Ref;
use crate::natives::table::{Table, native, ok};
use crate::runtime::memory::{allocation, strings};

pub const TABLE: Table = &[(
    super::CLASS,
    &[native("characterRanges", |thread, args| match ranges(&strings::text_of(thread, args.object(0))?) {
        Some(bounds) => ok(allocation::new_primitives(thread, Kind::Int, &bounds)?),
        None => ok(Ref::NULL),
    })],
)];

/// The first code point of each range, and the one after its last.
fn ranges(brackets: &str) -> Option<Vec<u32>> {
    let bounds = |first: char, last: char| [first as u32, last as u32 + 1];
    Some(match regex_syntax::parse(brackets).ok()?.into_kind() {
        HirKind::Class(Class::Unicode(class)) => class.iter().flat_map(|it| bounds(it.start(), it.end())).collect(),
        HirKind::Literal(single) => str::from_utf8(&single.0).ok()?.chars().flat_map(|it| bounds(it, it)).collect(),
        _ => Vec::new(),
    })
}
