//! Which registers each instruction reads and writes, for the compiler and for the check of a translation.

use super::{Op, Reg, Role};

#[derive(Clone, Copy)]
pub struct Operands {
    pub result: Option<Reg>,
    /// Of a call: where the callee's frame starts. It may overwrite all registers from there on.
    pub base: Option<Reg>,
    /// Those that it names. A call's other arguments follow its base.
    named: [Reg; 3],
    count: u8,
}

impl Operands {
    pub fn reads(self) -> impl Iterator<Item = Reg> {
        (0..usize::from(self.count)).map(move |index| match self.base {
            Some(base) if index > 0 => base.plus(index),
            _ => self.named[index],
        })
    }
}

impl Op {
    /// A call without a result still writes its `dst`, which nothing reads.
    #[rustfmt::skip]
    pub fn operands(self) -> Operands {
        use Op::*;
        let plain = |result, reads: &[Reg]| {
            let named = std::array::from_fn(|index| reads.get(index).copied().unwrap_or_default());
            Operands { result, base: None, named, count: reads.len() as u8 }
        };
        match self {
            Const { dst, .. } | GetStatic { dst, .. } | New { dst, .. } => plain(Some(dst), &[]),
            Move { dst, src: lhs } | IAddImm { dst, lhs, .. } | IMulImm { dst, lhs, .. } | IDivImm { dst, lhs, .. }
            | IRemImm { dst, lhs, .. } | IShlImm { dst, lhs, .. } | IShrImm { dst, lhs, .. }
            | IUshrImm { dst, lhs, .. } | LAddImm { dst, lhs, .. } | LMulImm { dst, lhs, .. }
            | LDivImm { dst, lhs, .. } | LRemImm { dst, lhs, .. } | LShlImm { dst, lhs, .. }
            | LShrImm { dst, lhs, .. } | LUshrImm { dst, lhs, .. } | AndImm { dst, lhs, .. } | OrImm { dst, lhs, .. }
            | XorImm { dst, lhs, .. } | DAddImm { dst, lhs, .. } | DMulImm { dst, lhs, .. }
            | DDivImm { dst, lhs, .. } | I2B { dst, src: lhs } | I2S { dst, src: lhs } | I2L { dst, src: lhs }
            | I2F { dst, src: lhs } | I2D { dst, src: lhs } | L2F { dst, src: lhs } | L2D { dst, src: lhs }
            | F2I { dst, src: lhs } | F2L { dst, src: lhs } | F2D { dst, src: lhs } | D2I { dst, src: lhs }
            | D2L { dst, src: lhs } | D2F { dst, src: lhs } | GetFieldByte { dst, object: lhs, .. }
            | GetFieldChar { dst, object: lhs, .. } | GetFieldShort { dst, object: lhs, .. }
            | GetField32 { dst, object: lhs, .. } | GetField64 { dst, object: lhs, .. }
            | ArrayLength { dst, array: lhs } | NewArray { dst, length: lhs, .. }
            | CheckCast { dst, object: lhs, .. } | InstanceOf { dst, object: lhs, .. } => plain(Some(dst), &[lhs]),
            IAdd { dst, lhs, rhs } | ISub { dst, lhs, rhs } | IMul { dst, lhs, rhs } | IDiv { dst, lhs, rhs }
            | IRem { dst, lhs, rhs } | IShl { dst, lhs, rhs } | IShr { dst, lhs, rhs } | IUshr { dst, lhs, rhs }
            | LAdd { dst, lhs, rhs } | LSub { dst, lhs, rhs } | LMul { dst, lhs, rhs } | LDiv { dst, lhs, rhs }
            | LRem { dst, lhs, rhs } | LShl { dst, lhs, rhs } | LShr { dst, lhs, rhs } | LUshr { dst, lhs, rhs }
            | And { dst, lhs, rhs } | Or { dst, lhs, rhs } | Xor { dst, lhs, rhs } | LCmp { dst, lhs, rhs }
            | FAdd { dst, lhs, rhs } | FSub { dst, lhs, rhs } | FMul { dst, lhs, rhs } | FDiv { dst, lhs, rhs }
            | FRem { dst, lhs, rhs } | FCmp { dst, lhs, rhs, .. } | DAdd { dst, lhs, rhs } | DSub { dst, lhs, rhs }
            | DMul { dst, lhs, rhs } | DDiv { dst, lhs, rhs } | DRem { dst, lhs, rhs } | DCmp { dst, lhs, rhs, .. }
            | LoadByte { dst, array: lhs, index: rhs } | LoadChar { dst, array: lhs, index: rhs }
            | LoadShort { dst, array: lhs, index: rhs } | Load32 { dst, array: lhs, index: rhs }
            | Load64 { dst, array: lhs, index: rhs } => plain(Some(dst), &[lhs, rhs]),
            Goto { .. } | TryLeaf | ReturnVoid | Leave | ShowFrame { .. } | Announce { .. } => plain(None, &[]),
            IfEqImm { lhs, .. } | IfNeImm { lhs, .. } | IfLtImm { lhs, .. } | IfGeImm { lhs, .. }
            | IfLEqImm { lhs, .. } | IfLNeImm { lhs, .. } | IfLLtImm { lhs, .. } | IfLGeImm { lhs, .. }
            | Switch { key: lhs, .. } | PutStatic { src: lhs, .. } | MonitorEnter { object: lhs }
            | MonitorExit { object: lhs } | Throw { exception: lhs } | Return { src: lhs } => plain(None, &[lhs]),
            IfEq { lhs, rhs, .. } | IfNe { lhs, rhs, .. } | IfLt { lhs, rhs, .. } | IfLe { lhs, rhs, .. }
            | IfLEq { lhs, rhs, .. } | IfLNe { lhs, rhs, .. } | IfLLt { lhs, rhs, .. } | IfLLe { lhs, rhs, .. }
            | IfDLt { lhs, rhs, .. } | IfDLe { lhs, rhs, .. } | IfDNotLt { lhs, rhs, .. } | IfDNotLe { lhs, rhs, .. }
            | PutField8 { object: lhs, src: rhs, .. } | PutField16 { object: lhs, src: rhs, .. }
            | PutField32 { object: lhs, src: rhs, .. } | PutField64 { object: lhs, src: rhs, .. }
            | PutFieldRef { object: lhs, src: rhs, .. } => plain(None, &[lhs, rhs]),
            Store8 { array, index, src } | Store16 { array, index, src } | Store32 { array, index, src }
            | Store64 { array, index, src } | StoreRef { array, index, src } => plain(None, &[array, index, src]),
            Native => plain(Some(Reg(0)), &[]),
            Unresolved { role: Role::Load | Role::TypeTest, count, dst, first, .. } => Operands { count, ..plain(Some(dst), &[first]) },
            Unresolved { role: Role::Store, count, first, second, .. } => Operands { count, ..plain(None, &[first, second]) },
            InvokeStatic { count, dst, base, first, .. } | InvokeSpecial { count, dst, base, first, .. }
            | InvokeVirtual { count, dst, base, first, .. } | InvokeLeaf { count, dst, base, first, .. }
            | InvokeHandle { count, dst, base, first, .. } | Unresolved { role: Role::Call, count, dst, second: base, first }
            | NewMultiArray { dimensions: count, dst, lengths: base @ first, .. }
                => Operands { base: Some(base), count, ..plain(Some(dst), &[first]) },
        }
    }
}
