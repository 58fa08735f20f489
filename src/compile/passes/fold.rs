//! Constant folding and algebra: what one node comes to, given its inputs.
//!
//! ```text
//! 2 + 3  →  5          x * 1  →  x          3 + x  →  x + 3          (x + 3) + 4  →  x + 7
//! ```
//!
//! Nodes that stay are put into one form, so that value numbering can tell equal ones.

use super::facts::{Facts, known_length};
use crate::classfile::Kind;
use crate::compile::ir::{Access, Condition, Graph, Inputs, Integer, Location, Mutability, Operation, Size, Test};
use crate::compile::ir::{Value, Width};
use crate::heap::{ELEMENTS, Ref, Slot};

/// A value that can stand for the node, which must have a result. Else it may have changed the node for a simpler one.
pub fn fold(graph: &mut Graph, facts: &mut Facts, operation: &mut Operation, inputs: &mut Inputs) -> Option<Value> {
    let folded = match *operation {
        Operation::Integer(operator, size) => integer(graph, operation, operator, size, inputs),
        Operation::Extend(width) => extend(graph, width, inputs[0]),
        Operation::Convert { from: Kind::Int, to: Kind::Double } => {
            graph.integer(inputs[0], Size::Narrow).map(|value| graph.constant(value as f64))
        }
        Operation::Select(condition, size) => {
            let outcome = facts.decide(graph, Test::Compare(condition, size), &inputs[..2]);
            outcome.map(|holds| if holds { inputs[2] } else { inputs[3] })
        }
        Operation::Length if matches!(graph[inputs[0]].operation, Operation::NewArray { .. }) => {
            Some(graph[inputs[0]].inputs[0])
        }
        Operation::Length => known_length(facts.vm, graph, inputs[0]).map(|length| graph.constant(length)),
        Operation::Mirror => {
            let mirror = facts.exact_class(graph, inputs[0]).and_then(|class| class.prepared_mirror().non_null());
            mirror.map(|mirror| graph.object(mirror))
        }
        Operation::Target(site) => {
            // SAFETY: the site's method is one of the graph's levels, which keeps it alive.
            let method = facts.exact_class(graph, inputs[0]).and_then(|class| unsafe { site.get() }.target_for(&class));
            method.map(|method| graph.address_of(&method))
        }
        Operation::Box(boxing) => {
            graph.bits(inputs[0]).and_then(|bits| boxing.cached(&facts.vm.heap, bits)).map(|it| graph.object(it))
        }
        Operation::Load(access) if let Some(value) = unboxed(graph, access, inputs) => Some(value),
        Operation::Load(access) => stable_value(graph, facts, access, inputs),
        _ => None,
    };
    folded.or_else(|| facts.same_as(graph, *operation, inputs))
}

fn integer(
    graph: &mut Graph,
    operation: &mut Operation,
    operator: Integer,
    size: Size,
    inputs: &mut Inputs,
) -> Option<Value> {
    use Integer::*;
    if matches!(operator, Add | Multiply | And | Or | Xor) && graph.bits(inputs[0]).is_some() {
        inputs.swap(0, 1);
    }
    let left = inputs[0];
    let mut right = graph.integer(inputs[1], size)?;
    if operator.is_shift() {
        right &= i64::from(size.bits() - 1);
    }
    if let Some(left) = graph.integer(left, size) {
        let result = compute(operator, size, left, right)?;
        return Some(graph.constant(size.unsigned(result)));
    }
    match (operator, right) {
        (Add | Subtract | Or | Xor, 0) | (Multiply | Divide, 1) | (And, -1) => return Some(left),
        (_, 0) if operator.is_shift() => return Some(left),
        (Multiply | And, 0) => return Some(Value::ZERO),
        (Subtract, _) => {
            *operation = Operation::Integer(Add, size);
            inputs[1] = graph.constant(size.unsigned(right.wrapping_neg()));
        }
        (Add, _) if graph[left].operation == *operation => {
            let earlier = graph.integer(graph[left].inputs[1], size)?;
            inputs[0] = graph[left].inputs[0];
            inputs[1] = graph.constant(size.unsigned(earlier.wrapping_add(right)));
            return (inputs[1] == Value::ZERO).then_some(inputs[0]);
        }
        _ => inputs[1] = graph.constant(size.unsigned(right)),
    }
    None
}

fn compute(operator: Integer, size: Size, left: i64, right: i64) -> Option<i64> {
    Some(match operator {
        Integer::Add => left.wrapping_add(right),
        Integer::Subtract => left.wrapping_sub(right),
        Integer::Multiply => left.wrapping_mul(right),
        Integer::And => left & right,
        Integer::Or => left | right,
        Integer::Xor => left ^ right,
        Integer::ShiftLeft => left << right,
        Integer::ShiftRight => left >> right,
        Integer::UnsignedShiftRight => (size.unsigned(left) >> right) as i64,
        Integer::Divide if right != 0 => left.wrapping_div(right),
        Integer::Remainder if right != 0 => left.wrapping_rem(right),
        _ => return None,
    })
}

fn extend(graph: &mut Graph, width: Width, input: Value) -> Option<Value> {
    let Some(bits) = graph.bits(input) else {
        let is_so_already = match graph[input].operation {
            Operation::Extend(earlier) => earlier == width,
            // A load of 32 bits may yet give way to the int that was stored, whose upper half is anything.
            Operation::Load(access) => access.width == width && width.shift() < 2,
            _ => false,
        };
        return is_so_already.then_some(input);
    };
    Some(match width {
        Width::I8 => graph.constant(i32::from(bits as i8)),
        Width::I16 => graph.constant(i32::from(bits as i16)),
        Width::U16 => graph.constant(bits as u16),
        Width::I32 => graph.constant(i64::from(bits as i32)),
        Width::U32 => graph.constant(bits as u32),
        Width::U64 => input,
    })
}

/// What a load gives, if that is from a box which has been filled here.
fn unboxed(graph: &Graph, access: Access, inputs: &[Value]) -> Option<Value> {
    let object = &graph[*inputs.first()?];
    let Operation::Box(boxing) = object.operation else { return None };
    (access.location == boxing.location()).then(|| graph.resolve(object.inputs[0]))
}

/// What a load from a constant object gives, if that can no longer change. This is how a method handle melts away.
fn stable_value(graph: &mut Graph, facts: &mut Facts, access: Access, inputs: &[Value]) -> Option<Value> {
    let vm = facts.vm;
    let object = graph.constant_object(*inputs.first()?)?;
    // In code that never runs, the object may have any class.
    let offset = match access.location {
        Location::Field { owner, offset } if matches!(access.mutability, Mutability::Stable | Mutability::Final) => {
            vm.classes.is_subtype(vm.heap.class_id(object), owner).then_some(u64::from(offset))?
        }
        Location::Element if facts.stable_arrays.contains(&object) => {
            let kind = vm.classes.element_kind(vm.heap.class_id(object))?;
            let index = graph.bits(inputs[1])? as u32;
            let fits =
                Access::new(Location::Element, kind).overlaps(access) && (index as usize) < vm.heap.length(object);
            fits.then_some(u64::from(ELEMENTS) + (u64::from(index) << access.width.shift()))?
        }
        _ => return None,
    };
    let kind = match access.width {
        Width::I8 => Kind::Byte,
        Width::I16 => Kind::Short,
        Width::U16 => Kind::Char,
        Width::I32 | Width::U32 => Kind::Int,
        Width::U64 => Kind::Long,
    };
    let value =
        Some(vm.read(object, offset, kind)).filter(|&it| it != Slot::VOID || access.mutability == Mutability::Final)?;
    if !access.is_reference {
        return Some(graph.constant(Size::of(kind).unsigned(value.get())));
    }
    let found: Ref = value.get();
    // `Unsafe` may put another there, which the library takes care is as good.
    graph.depend_on(found);
    Some(graph.object(found))
}

/// Puts a test into its simplest form. Returns whether that has the same outcome, and not the opposite.
pub fn simplify_test(graph: &mut Graph, facts: &Facts, test: &mut Test, inputs: &mut Inputs) -> bool {
    let vm = facts.vm;
    match *test {
        Test::Compare(Condition::Equal, size) => {
            if graph.bits(inputs[0]).is_some() {
                inputs.swap(0, 1);
            }
            if let (Operation::Mirror, Some(mirror)) = (graph[inputs[0]].operation, graph.constant_object(inputs[1]))
                && let Some(class) = vm.try_mirrored(mirror)
            {
                *test = Test::HasClass(graph.class(&class));
                *inputs = graph[inputs[0]].inputs.clone();
            } else if size == Size::Narrow && graph.integer(inputs[1], size) == Some(0) {
                inputs[1] = Value::ZERO;
                if let Operation::Sign { kind: kind @ (Kind::Float | Kind::Double), .. } = graph[inputs[0]].operation {
                    *test = Test::SameNumber(Size::of(kind));
                    *inputs = graph[inputs[0]].inputs.clone();
                }
            }
        }
        // A sign that is only compared with 0 or 1, as after `fcmpl`.
        Test::Compare(Condition::Less, Size::Narrow) => {
            let Operation::Sign { kind, nan } = graph[inputs[0]].operation else { return true };
            let Some(bound @ (0 | 1)) = graph.integer(inputs[1], Size::Narrow) else { return true };
            let (condition, is_same) = match (kind, bound, nan < 0) {
                (Kind::Long, ..) => (Condition::Less, bound == 0),
                (_, 0, false) => (Condition::FloatLess, true),
                (_, _, false) => (Condition::FloatLessOrEqual, true),
                (_, 0, true) => (Condition::FloatLessOrEqual, false),
                (_, _, true) => (Condition::FloatLess, false),
            };
            *test = Test::Compare(condition, Size::of(kind));
            *inputs = graph[inputs[0]].inputs.clone();
            if !is_same {
                inputs.swap(0, 1);
            }
            return is_same;
        }
        Test::InBounds if graph.constant_object(inputs[1]).is_some() => {
            if let Some(length) = known_length(vm, graph, inputs[1]) {
                *test = Test::Compare(Condition::Below, Size::Narrow);
                inputs[1] = graph.constant(length);
            }
        }
        Test::CanStore => {
            if let Some(component) = facts.exact_class(graph, inputs[0]).and_then(|array| array.component.clone()) {
                *test = Test::Fits(graph.class(&component));
                inputs.remove(0);
                return simplify_test(graph, facts, test, inputs);
            }
        }
        Test::Fits(class) if facts.decide(graph, Test::EQUAL, &[inputs[0], Value::ZERO]) == Some(false) => {
            *test = Test::IsInstance(class);
            return simplify_test(graph, facts, test, inputs);
        }
        // What is known of its supertypes would say nothing about its exact class.
        Test::IsInstance(class)
            if vm.classes.get(class).has_no_subtypes() && facts.decide(graph, *test, inputs).is_none() =>
        {
            *test = Test::HasClass(class);
        }
        _ => {}
    }
    true
}
