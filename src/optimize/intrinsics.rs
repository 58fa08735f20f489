//! Intrinsics: methods of the library that an optimized translation replaces with a few instructions.

use crate::classfile::Kind;
use crate::runtime::{Method, Op, Reg, Resolution};
use crate::translate::{Cursor, Effect, Label, Translator};

#[derive(Clone, Copy)]
pub enum Intrinsic {
    Unary(fn(Reg, Reg) -> Op),
    Binary(fn(Reg, Reg, Reg) -> Op),
    CharAt,
    /// One of `Unsafe`'s accesses, which a JDK's buffers, atomics and concurrent collections are made of.
    Unsafe(Access, Kind),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Get,
    Put,
    CompareAndSet,
}

pub fn intrinsic(method: &Method, has_leaf: bool) -> Option<Intrinsic> {
    use Intrinsic::*;
    // A program may give a class of its own this name, but that has no leaves.
    if has_leaf && method.file.name() == "jdk/internal/misc/Unsafe" {
        return access_by_name(method);
    }
    Some(match (method.file.name().strip_prefix("java/lang/")?, method.name(), method.descriptor()) {
        ("String", "charAt", _) => CharAt,
        ("String", "length", _) => Unary(|dst, string| Op::StringLength { dst, string }),
        ("Object", "getClass", _) => Unary(|dst, object| Op::GetClass { dst, object }),
        ("Math", "min", "(II)I") => Binary(|dst, lhs, rhs| Op::IMin { dst, lhs, rhs }),
        ("Math", "max", "(II)I") => Binary(|dst, lhs, rhs| Op::IMax { dst, lhs, rhs }),
        ("Math", "abs", "(I)I") => Unary(|dst, src| Op::IAbs { dst, src }),
        ("Math", "abs", "(D)D") => Unary(|dst, lhs| Op::AndImm { dst, lhs, imm: i64::MAX }),
        ("Math" | "StrictMath", "sqrt", _) => Unary(|dst, src| Op::DSqrt { dst, src }),
        ("Double", "doubleToRawLongBits" | "longBitsToDouble", _)
        | ("Float", "floatToRawIntBits" | "intBitsToFloat", _) => Unary(|dst, src| Op::Move { dst, src }),
        _ => return None,
    })
}

/// Each leaf with such a name takes an object and an offset first.
fn access_by_name(method: &Method) -> Option<Intrinsic> {
    let (access, kind) = match method.name() {
        name if name.starts_with("get") => (Access::Get, method.return_kind()),
        name if name.starts_with("put") => (Access::Put, method.argument_kinds().last()?),
        name if name.starts_with("compareAndSet") => (Access::CompareAndSet, method.argument_kinds().last()?),
        _ => return None,
    };
    // A byte is not yet a `boolean`: the leaf makes it 0 or 1.
    (kind != Kind::Boolean).then_some(Intrinsic::Unsafe(access, kind))
}

/// Whether it does so little that, once compiled, its bytecode takes less time than a call of its leaf.
pub fn beats_its_leaf(method: &Method) -> bool {
    matches!(
        (method.file.name(), method.name(), method.descriptor()),
        ("java/lang/Integer" | "java/lang/Long", "bitCount" | "numberOfTrailingZeros", _)
            | ("java/lang/String", "hashCode", _)
            | ("java/lang/StringUTF16", "getChar" | "putChar", _)
            | ("java/lang/StringBuilder", "append", "(C)Ljava/lang/StringBuilder;")
    )
}

impl Translator<'_> {
    pub fn intrinsic(&mut self, cursor: &Cursor, intrinsic: Intrinsic, resolution: &Resolution, dst: Reg) {
        let Effect { pops: count, pushes: result } = cursor.effect;
        match intrinsic {
            Intrinsic::Unary(make) => self.perform(|[src]| make(dst, src)),
            Intrinsic::Binary(make) => self.perform(|[lhs, rhs]| make(dst, lhs, rhs)),
            Intrinsic::CharAt => {
                let (jump, end) = self.call_otherwise(cursor, Some(resolution), dst);
                self.perform(|[string, index]| Op::CharAt { dst, string, index, jump });
                self.bind(end);
            }
            Intrinsic::Unsafe(access, kind) => {
                let (otherwise, end) = self.call_otherwise(cursor, Some(resolution), dst);
                self.unsafe_access(access, kind, self.stack.len() - count, dst, otherwise);
                self.bind(end);
            }
        }
        self.push_result(dst, result);
    }

    /// The operands start at `bottom`, with the `Unsafe`. `jump` leads to the real call, which also sees to a
    /// comparison that fails. No other thread runs before a jump is taken, so the access is atomic.
    fn unsafe_access(&mut self, access: Access, kind: Kind, bottom: usize, dst: Reg, jump: Label) {
        if !self.stack[bottom].non_null {
            let object = self.register_of(bottom);
            self.emit(Op::NullCheck { object });
        }
        let operands: Vec<Reg> = (bottom + 1..self.stack.len()).map(|index| self.register_of(index)).collect();
        let object = operands[0];
        let offset = operands[1];
        let src = operands[operands.len() - 1];
        // With null for an object, the offset is an address outside the heap.
        self.emit(Op::IfEqImm { lhs: object, imm: 0, jump });
        match access {
            Access::Get => self.emit(Op::UnsafeGet { kind, dst, object, offset }),
            Access::Put => self.emit(Op::UnsafePut { kind, object, offset, src }),
            Access::CompareAndSet => {
                // What is there, and what is expected.
                let lhs = self.top();
                let rhs = operands[2];
                self.emit(Op::UnsafeGet { kind, dst: lhs, object, offset });
                self.emit(if kind == Kind::Long { Op::IfLNe { lhs, rhs, jump } } else { Op::IfNe { lhs, rhs, jump } });
                self.emit(Op::UnsafePut { kind, object, offset, src });
            }
        }
        self.stack.truncate(bottom);
        if access == Access::CompareAndSet {
            self.emit(Op::Const { dst, bits: 1 });
        }
    }
}
