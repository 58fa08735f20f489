//! Finds counted loops, and the arrays in them whose bounds can be checked ahead (range-check elimination).
//!
//! In `for (i = …; i < n; i++) sum += this.row[i]`, the value of `this.row` is loop-invariant, and `i` only grows. So a
//! look at the array's length says how many rounds are safe. `strips` makes use of that.

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::Graph;
use super::set::Set;
use crate::runtime::{Op, Reg, Translation};

const MAX_INSTRUCTIONS: usize = 100;
/// Each takes a hardware register.
const MAX_ARRAYS: usize = 3;
/// The largest step of a counter, and the farthest that an index may be from it.
const NEAR: i32 = 64;

/// How to work out 32 bits that stay the same throughout the loop.
#[derive(Clone, PartialEq)]
pub enum Invariant {
    Register(Reg),
    Constant(u32),
    Static(u32),
    /// An array's length is a field too.
    Field(Box<Invariant>, u32),
    /// Of an array of references.
    Element(Box<Invariant>, Reg),
}

#[derive(Clone, PartialEq)]
pub enum Value {
    Fixed(Invariant),
    /// The counter at the start of the round, plus this.
    Counter(i32),
}

pub struct Array {
    pub value: Invariant,
    /// The indices that are to be checked ahead.
    pub indices: Vec<Value>,
}

/// A use of an element of one of the loop's arrays.
#[derive(Clone, Copy)]
pub struct Access {
    pub array: usize,
    pub is_checked_ahead: bool,
}

/// A loop whose instructions lie in a row, without a call or another loop among them.
pub struct CountedLoop {
    pub header: usize,
    /// The last instruction, which goes round again at least while `counter` is less than `bound`.
    pub latch: usize,
    pub counter: Reg,
    pub bound: Invariant,
    pub arrays: Vec<Array>,
    /// By instruction.
    pub accesses: FxHashMap<usize, Access>,
}

/// What is known about the registers at some instruction of a round.
struct Values {
    /// Those that the loop writes, or learns the class of.
    varying: Set,
    known: FxHashMap<Reg, Value>,
}

impl Values {
    fn of(&self, reg: Reg) -> Option<Value> {
        if self.varying.has(reg) { self.known.get(&reg).cloned() } else { Some(Value::Fixed(Invariant::Register(reg))) }
    }

    fn invariant(&self, reg: Reg) -> Option<Invariant> {
        if let Value::Fixed(invariant) = self.of(reg)? { Some(invariant) } else { None }
    }
}

fn guarded_by(op: Op) -> Option<Reg> {
    if let Op::IfClassIsNot { object, .. } | Op::IfMethodIsNot { object, .. } = op { Some(object) } else { None }
}

/// Whether the instructions from `header` to `latch` are all that a round can run, from the top down. The analysis
/// below reads them in that order, once, and the fast copy has only them. So it must hold that:
///
/// 1. Each can be reached from the header without leaving the row. One that only a cold call leads back to may use a
///    register that this call writes, and that holds anything at all before.
/// 2. None starts a handler, where the exception is written and the counter may have moved with no jump to show it.
/// 3. None starts another loop, whose latch may lie anywhere, or is jumped back to.
/// 4. None is a call, or leaves machine code for good.
fn is_one_round(code: &Translation, graph: &Graph, header: usize, latch: usize) -> bool {
    let body = header + 1..=latch;
    let mut catches = code.scopes.iter().flat_map(|scope| &scope.catches);
    if catches.any(|catch| body.contains(&(catch.target as usize))) {
        return false;
    }
    let mut reached = FxHashSet::from_iter([header]);
    for index in header..=latch {
        let node = &graph.nodes[index];
        let starts_loop = index > header && !node.latches.is_empty();
        let is_call = node.operands.base.is_some();
        if !reached.contains(&index) || starts_loop || is_call || !node.is_compiled || node.always_stops() {
            return false;
        }
        for target in node.targets.iter().map(|&target| target as usize) {
            if body.contains(&target) && target <= index {
                return false;
            }
            reached.insert(target);
        }
        if node.runs_on() {
            reached.insert(index + 1);
        }
    }
    true
}

impl CountedLoop {
    pub fn at(code: &Translation, graph: &Graph, header: usize) -> Option<CountedLoop> {
        let latch = graph.nodes[header].latches.iter().map(|&latch| latch as usize).filter(|&it| it > header).min()?;
        let nodes = &graph.nodes[header..=latch];
        let (Op::IfLt { lhs: counter, .. } | Op::IfLe { lhs: counter, .. } | Op::IfLtImm { lhs: counter, .. }) =
            graph.nodes[latch].op
        else {
            return None;
        };
        if nodes.len() > MAX_INSTRUCTIONS || !is_one_round(code, graph, header, latch) {
            return None;
        }
        let mut values =
            Values { varying: Set::default(), known: FxHashMap::from_iter([(counter, Value::Counter(0))]) };
        for node in nodes {
            // A field must not be read ahead of the test that says its object has one.
            if let Some(reg) = node.operands.result.or(guarded_by(node.op)) {
                values.varying.put(reg, true);
            }
        }
        if !values.varying.has(counter) {
            return None;
        }
        let bound = Invariant::Constant(0);
        let arrays = Vec::new();
        let accesses = FxHashMap::default();
        let mut found = CountedLoop { header, latch, counter, bound, arrays, accesses };
        for (node, index) in nodes.iter().zip(header..) {
            if node.is_join {
                values.known.retain(|&reg, value| reg == counter && *value == Value::Counter(0));
            }
            found.note_access(index, node.op, &values);
            if let Some(object) = guarded_by(node.op) {
                values.known.remove(&object);
            }
            if let Some(result) = node.operands.result {
                match found.result_of(code, index, &values) {
                    Some(value) => values.known.insert(result, value),
                    None => values.known.remove(&result),
                };
            }
            // A path that jumps must not have touched the counter, or it would not be what a join expects.
            if index < latch && !node.targets.is_empty() && values.of(counter) != Some(Value::Counter(0)) {
                return None;
            }
        }
        found.bound = match graph.nodes[latch].op {
            Op::IfLt { rhs, .. } | Op::IfLe { rhs, .. } => values.invariant(rhs)?,
            Op::IfLtImm { imm, .. } => Invariant::Constant(imm as u32),
            _ => return None,
        };
        let is_counting_up = matches!(values.of(counter), Some(Value::Counter(1..)));
        let saves_enough = found.accesses.len() > 1 || found.accesses.values().any(|access| access.is_checked_ahead);
        (is_counting_up && saves_enough).then_some(found)
    }

    fn result_of(&self, code: &Translation, index: usize, values: &Values) -> Option<Value> {
        use Op::*;
        let ops = || (self.header..=self.latch).map(|index| code.op(index));
        let never = |is_store: &dyn Fn(Op) -> bool| !ops().any(|op| is_store(op) || matches!(op, UnsafePut { .. }));
        let is_reference = |reg| code.maps.references(code.origins[index + 1].map).any(|it| it == reg);
        let within = |object| values.invariant(object).map(Box::new);
        Some(Value::Fixed(match code.op(index) {
            Move { src, .. } => return values.of(src),
            IAddImm { lhs, imm, .. } => {
                let Value::Counter(offset) = values.of(lhs)? else { return None };
                return offset.checked_add(imm).filter(|sum| (-NEAR..=NEAR).contains(sum)).map(Value::Counter);
            }
            Const { bits, .. } => Invariant::Constant(bits as u32),
            ArrayLength { array, .. } => Invariant::Field(within(array)?, crate::heap::LENGTH),
            // Another thread can change a field only while this one has stopped, and then it looks again.
            GetStatic { cell, .. } if never(&|op| matches!(op, PutStatic { cell: other, .. } if other == cell)) => {
                Invariant::Static(cell)
            }
            GetField32 { object, offset, .. }
                if never(
                    &|op| matches!(op, PutField32 { offset: it, .. } | PutFieldRef { offset: it, .. } if it == offset),
                ) =>
            {
                Invariant::Field(within(object)?, offset)
            }
            Load32 { dst, array, index } if is_reference(dst) && never(&|op| matches!(op, StoreRef { .. })) => {
                let Invariant::Register(index) = values.invariant(index)? else { return None };
                Invariant::Element(within(array)?, index)
            }
            _ => return None,
        }))
    }

    fn note_access(&mut self, at: usize, op: Op, values: &Values) {
        let Some((array, index)) = op.element() else { return };
        let Some(value) = values.invariant(array) else { return };
        let array = self.arrays.iter().position(|known| known.value == value).unwrap_or(self.arrays.len());
        if array == MAX_ARRAYS {
            return;
        } else if array == self.arrays.len() {
            self.arrays.push(Array { value, indices: Vec::new() });
        }
        let index = values.of(index);
        let indices = &mut self.arrays[array].indices;
        self.accesses.insert(at, Access { array, is_checked_ahead: index.is_some() });
        indices.extend(index.filter(|index| !indices.contains(index)));
    }
}
