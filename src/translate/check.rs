//! A debug build checks what each translation promises the loop, the compiler and the collector.

use crate::runtime::{Op, Reg, Translation};

/// Panics at a broken promise.
pub fn check(code: &Translation) {
    let map = |index: usize| code.maps.references(code.origins[index].map);
    for index in 0..code.instructions.len() {
        let op = code.op(index);
        let operands = code.op(index).operands();
        let require = |holds: bool, promise: &str| {
            assert!(holds, "{op:?}, at {index} in {}: {promise}", code.method.source_name());
        };
        let mut named = operands.reads().chain(operands.result).chain(operands.base).chain(map(index));
        require(named.all(|reg| reg.index() < code.registers), "its registers are inside the frame");

        let references: Vec<Reg> = map(index).collect();
        let was_reference = |reg: &Reg| references.binary_search(reg).is_ok();
        require(dereferenced(op).iter().all(was_reference), "the frame map has the object that it uses");
        for target in code.targets(index) {
            require(target < code.instructions.len(), "it jumps to an instruction");
            require(map(target).all(|reg| was_reference(&reg)), "its target finds references where its map says");
        }
        let scope = code.scope_at(index);
        require(scope.lock.iter().all(was_reference), "the frame map has the method's lock");
        for catch in &scope.catches {
            let is_there = |reg| reg == catch.exception || was_reference(&reg);
            require(map(catch.target as usize).all(is_there), "a handler finds references where its map says");
        }
        if op.falls_through() {
            let is_reference = |reg| match op {
                _ if operands.result != Some(reg) => was_reference(&reg) && operands.base.is_none_or(|base| reg < base),
                Op::Move { src, .. } => was_reference(&src),
                _ => may_give_reference(op),
            };
            require(map(index + 1).all(is_reference), "the next instruction finds references where its map says");
        }
    }
}

/// The register with the object that an instruction reaches into.
fn dereferenced(op: Op) -> Option<Reg> {
    use Op::*;
    let is_field = matches!(op, GetField32 { .. } | GetField64 { .. } | PutField32 { .. } | PutFieldRef { .. });
    let is_element =
        matches!(op, Load32 { .. } | Load64 { .. } | Store32 { .. } | StoreRef { .. } | ArrayLength { .. });
    let is_other = matches!(op, InvokeVirtual { .. } | InvokeSpecial { .. } | MonitorEnter { .. } | Throw { .. });
    if is_field || is_element || is_other { op.operands().reads().next() } else { None }
}

fn may_give_reference(op: Op) -> bool {
    use Op::*;
    op.operands().base.is_some()
        || matches!(op, Const { .. } | GetField32 { .. } | GetStatic { .. } | Load32 { .. } | CheckCast { .. })
        || matches!(op, New { .. } | NewArray { .. } | Native | Unresolved { .. })
}
