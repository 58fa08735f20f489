//! Makes one instruction of common pairs. Going from one instruction to the next costs more than most of them do.
//!
//! Only one part of a fused instruction may throw, so that an exception still has an exact origin.

use super::{Emitted, Line, Listing};
use crate::code::{Op, Origin};

pub fn fuse(listing: &mut Listing) {
    let is_target = listing.targeted_labels();
    let mut fused: Vec<Line> = Vec::with_capacity(listing.lines.len());
    for line in &listing.lines {
        match *line {
            Line::Label(label) if !is_target[label as usize] => {}
            Line::Label(_) => fused.push(line.clone()),
            Line::Op(mut second) => {
                while let Some(Line::Op(first)) = fused.last()
                    && let Some(both) = pair(first, &second)
                {
                    second = both;
                    fused.pop();
                }
                fused.push(Line::Op(second));
            }
        }
    }
    listing.lines = fused;
}

fn pair(first: &Emitted, second: &Emitted) -> Option<Emitted> {
    use Op::*;
    // Whether the value that the first part hands to the second is needed afterwards.
    let is_dead = |reg| reg >= second.free;
    let throws_as_first = |op| Some(Emitted { op, free: second.free, ..*first });
    let op = match (first.op, second.op) {
        (NullCheck { object }, op) if uses_field_of(op) == Some(object) => return throws_as_first(op),
        (Move { dst, src }, Move { dst: dst2, src: src2 }) => Move2 { dst, src, dst2, src2 },
        (Move2 { dst, src, dst2, src2 }, Move { dst: dst3, src: src3 }) => Move3 { dst, src, dst2, src2, dst3, src3 },
        (IAddImm { dst, lhs, imm: step }, IfLt { lhs: counter, rhs: limit, jump }) if dst == lhs && dst == counter => {
            CountIfLt { counter, limit, jump, step }
        }
        (IAddImm { dst, lhs, imm: step }, IfLtImm { lhs: counter, jump, imm }) if dst == lhs && dst == counter => {
            CountIfLtImm { counter, jump, step, limit: imm }
        }
        (ArrayLength { dst, array }, IfLt { lhs: counter, rhs, jump }) if dst == rhs && dst != counter && is_dead(dst) => {
            return throws_as_first(CountIfLtLength { counter, array, jump, step: 0 });
        }
        (IAddImm { dst, lhs, imm }, CountIfLtLength { counter, array, jump, step: 0 }) if dst == lhs && dst == counter => {
            CountIfLtLength { counter, array, jump, step: imm }
        }
        _ => return None,
    };
    Some(Emitted { op, origin: Origin { map: first.origin.map, ..second.origin }, ..*second })
}

/// The object whose field an instruction reads or writes, after checking it for null.
fn uses_field_of(op: Op) -> Option<crate::code::Reg> {
    use Op::*;
    match op {
        GetFieldByte { object, .. } | GetFieldChar { object, .. } | GetFieldShort { object, .. } => Some(object),
        GetField32 { object, .. } | GetField64 { object, .. } | PutField8 { object, .. } => Some(object),
        PutField32 { object, .. } | PutField64 { object, .. } | PutFieldRef { object, .. } => Some(object),
        _ => None,
    }
}
