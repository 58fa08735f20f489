//! Data-flow analysis: what is known about each register before each instruction.
//!
//! Both analyses go over the code again and again until nothing changes. They follow every path that the interpreter
//! can take, compiled or not, since it may take over anywhere.

use super::graph::{Graph, Node};
use super::set::Set;
use crate::runtime::{Op, Reg, Translation};

/// What the future wants of the registers. It flows backwards.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Liveness {
    /// Those that some instruction may yet read.
    pub live: Set,
    /// These, and what a handler may read, and what the collector would look at.
    pub needed: Set,
    /// Those whose next use is in floating point.
    pub floating: Set,
}

/// What the past has proved about the registers. It flows forwards.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Facts {
    pub non_null: Set,
    /// Those with zeros in their upper half, which can index memory as they are.
    pub narrow: Set,
}

impl Liveness {
    fn or(self, other: Liveness) -> Liveness {
        Liveness {
            live: self.live | other.live,
            needed: self.needed | other.needed,
            floating: self.floating | other.floating,
        }
    }
}

/// What the handlers of the instruction at `index` need.
pub fn needed_by_handlers(code: &Translation, liveness: &[Liveness], index: usize) -> Set {
    let catches = code.scopes_at(code.origins[index]).flat_map(|(scope, _)| &scope.catches);
    catches
        .fold(Set::default(), |set, catch| set | liveness[catch.target as usize].needed.without(Some(catch.exception)))
}

/// It has one entry more than there are instructions, for what follows the last.
pub fn liveness(code: &Translation, graph: &Graph) -> Vec<Liveness> {
    let mut before = vec![Liveness::default(); graph.nodes.len() + 1];
    let has_handlers = code.scopes.iter().any(|scope| !scope.catches.is_empty());
    loop {
        let mut has_changed = false;
        for (index, node) in graph.nodes.iter().enumerate().rev() {
            let after = before[index + 1];
            let result = node.operands.result;
            let mut now = Liveness::default();
            if node.op.falls_through() {
                let [live, needed, floating] =
                    [after.live, after.needed, after.floating].map(|set| set.without(result));
                now = Liveness { live, needed, floating };
            }
            now = node.targets.iter().fold(now, |now, &target| now.or(before[target as usize]));
            if node.op == Op::Native {
                now.live = now.live | Set::below(Reg(code.scopes[0].method.argument_count));
            }
            for reg in node.operands.reads() {
                now.live.put(reg, true);
                match node.op {
                    Op::Move { dst, .. } if after.floating.has(dst) => now.floating.put(reg, true),
                    _ if reads_floats(node.op) => now.floating.put(reg, true),
                    _ => {}
                }
            }
            now.needed = now.needed | now.live | Set::from_words(code.maps.words(code.origins[index].map));
            if has_handlers {
                now.needed = now.needed | needed_by_handlers(code, &before, index);
            }
            has_changed |= std::mem::replace(&mut before[index], now) != now;
        }
        if !has_changed {
            return before;
        }
    }
}

fn reads_floats(op: Op) -> bool {
    use Op::*;
    matches!(
        op,
        FAdd { .. } | FSub { .. } | FMul { .. } | FDiv { .. } | FCmp { .. } | F2I { .. } | F2L { .. } | F2D { .. }
    ) || matches!(op, DAdd { .. } | DSub { .. } | DMul { .. } | DDiv { .. } | DCmp { .. } | DSqrt { .. })
        || matches!(op, DAddImm { .. } | DMulImm { .. } | DDivImm { .. } | D2I { .. } | D2L { .. } | D2F { .. })
        || matches!(op, IfDLt { .. } | IfDLe { .. } | IfDNotLt { .. } | IfDNotLe { .. })
}

pub fn facts(code: &Translation, graph: &Graph) -> Vec<Facts> {
    // None where no path has arrived yet.
    let mut before: Vec<Option<Facts>> = vec![None; graph.nodes.len()];
    let mut at_start = Facts::default();
    at_start.non_null.put(Reg(0), !code.scopes[0].method.access.is_static());
    before[0] = Some(at_start);
    for catch in code.scopes.iter().flat_map(|scope| &scope.catches) {
        before[catch.target as usize] = Some(Facts::default());
    }
    let mut is_unsettled = true;
    while std::mem::take(&mut is_unsettled) {
        for (index, node) in graph.nodes.iter().enumerate() {
            let Some(facts) = before[index] else { continue };
            let mut arrive = |target: usize, facts: Facts| {
                let known = before[target].unwrap_or(facts);
                let common =
                    Some(Facts { non_null: known.non_null & facts.non_null, narrow: known.narrow & facts.narrow });
                is_unsettled |= std::mem::replace(&mut before[target], common) != common && target <= index;
            };
            for &target in &node.targets {
                let mut facts = facts;
                if let Op::IfNeImm { lhs, imm: 0, .. } = node.op {
                    facts.non_null.put(lhs, true);
                }
                arrive(target as usize, facts);
            }
            if node.op.falls_through() {
                arrive(index + 1, facts.after(node));
            }
        }
        // A loop that only a frame from an older translation can enter.
        if let Some(header) = (0..before.len()).find(|&it| !is_unsettled && before[it].is_none()) {
            before[header] = Some(Facts::default());
            is_unsettled = true;
        }
    }
    before.into_iter().flatten().collect()
}

impl Facts {
    /// What holds once an instruction has gone on to the next.
    fn after(mut self, node: &Node) -> Facts {
        use Op::*;
        match node.op {
            GetFieldByte { object, .. }
            | GetFieldChar { object, .. }
            | GetFieldShort { object, .. }
            | GetField32 { object, .. }
            | GetField64 { object, .. }
            | PutField8 { object, .. }
            | PutField16 { object, .. }
            | PutField32 { object, .. }
            | PutField64 { object, .. }
            | PutFieldRef { object, .. }
            | NullCheck { object }
            | GetClass { object, .. }
            | MonitorEnter { object }
            | IfClassIsNot { object, .. }
            | IfMethodIsNot { object, .. }
            | ArrayLength { array: object, .. }
            | StringLength { string: object, .. }
            | InvokeSpecial { first: object, .. }
            | InvokeVirtual { first: object, .. }
            | IfEqImm { lhs: object, imm: 0, .. } => self.non_null.put(object, true),
            _ => {}
        }
        let Facts { non_null, narrow } = self;
        if let Some(base) = node.operands.base {
            self = Facts { non_null: non_null & Set::below(base), narrow: narrow & Set::below(base) };
        }
        let (is_non_null, is_narrow) = match node.op {
            Move { src, .. } | CheckCast { object: src, .. } => (non_null.has(src), narrow.has(src)),
            Const { bits, .. } => (bits as u32 != 0, bits >> 32 == 0),
            New { .. } | NewArray { .. } | GetClass { .. } => (true, true),
            And { lhs, rhs, .. } => (false, narrow.has(lhs) || narrow.has(rhs)),
            Or { lhs, rhs, .. } | Xor { lhs, rhs, .. } => (false, narrow.has(lhs) && narrow.has(rhs)),
            AndImm { lhs, imm, .. } => (false, narrow.has(lhs) || imm >> 32 == 0),
            op => (false, gives_int(op)),
        };
        if let Some(result) = node.operands.result {
            self.non_null.put(result, is_non_null);
            self.narrow.put(result, is_narrow);
        }
        self
    }
}

/// Whether its template ends in an operation on 32 bits.
fn gives_int(op: Op) -> bool {
    use Op::*;
    matches!(op, IAdd { .. } | ISub { .. } | IMul { .. } | IDiv { .. } | IRem { .. } | IShl { .. } | IShr { .. })
        || matches!(op, IUshr { .. } | IAddImm { .. } | IMulImm { .. } | IDivImm { .. } | IRemImm { .. })
        || matches!(op, IShlImm { .. } | IShrImm { .. } | IUshrImm { .. } | I2B { .. } | I2S { .. } | D2I { .. })
        || matches!(op, GetFieldByte { .. } | GetFieldChar { .. } | GetFieldShort { .. } | GetField32 { .. })
        || matches!(op, LoadByte { .. } | LoadChar { .. } | LoadShort { .. } | Load32 { .. } | ArrayLength { .. })
        || matches!(op, CharAt { .. } | StringLength { .. })
}
