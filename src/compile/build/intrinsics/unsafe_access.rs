//! Intrinsics for `Unsafe`'s accesses, which `VarHandle`s, atomic variables and buffers come down to.

use super::{Builder, Outcome};
use crate::classfile::Kind;
use crate::compile::ir::Size::{Narrow, Wide};
use crate::compile::ir::{Access, Condition, Integer, Location, Mutability, Operation, Test, Value};
use crate::os::mapped_files;
use crate::runtime::Method;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Get,
    Put,
    /// It gives whether it has found what was expected.
    Set,
    /// It gives what it has found.
    Exchange,
}

/// The accesses that all others come down to. Each takes an object and an offset first.
pub fn find(method: &Method) -> Option<(Action, Access)> {
    let name = method.name();
    let is_basic = method.access.is_native() || (name.ends_with("Unaligned") && !method.descriptor().contains("Z)"));
    if !is_basic || !method.descriptor().starts_with("(Ljava/lang/Object;J") {
        return None;
    }
    let action = match name {
        _ if name.starts_with("get") => Action::Get,
        _ if name.starts_with("put") => Action::Put,
        _ if name.starts_with("compareAndSet") => Action::Set,
        _ if name.starts_with("compareAndExchange") => Action::Exchange,
        _ => return None,
    };
    let kind = if action == Action::Get { method.return_kind() } else { method.argument_kinds().last()? };
    let is_plain = !name.ends_with("Volatile") && matches!(action, Action::Get | Action::Put);
    let mutability = if is_plain { Mutability::Mutable } else { Mutability::Volatile };
    // A byte is not yet a `boolean`: the leaf makes it 0 or 1.
    (kind != Kind::Boolean).then_some((action, Access { mutability, ..Access::new(Location::Anywhere, kind) }))
}

impl Builder<'_> {
    pub(super) fn unsafe_access(
        &mut self,
        (action, access): (Action, Access),
        target: Value,
        arguments: &[Value],
        outcomes: &mut Vec<Outcome>,
    ) -> Option<Value> {
        let operation = match action {
            Action::Get => Some(Operation::Load(access)),
            Action::Put => Some(Operation::Store(access)),
            Action::Set | Action::Exchange => None,
        };
        let is_in_heap = self.usually(Test::EQUAL, &[arguments[1], Value::ZERO], false, |builder| {
            match operation.filter(|_| !access.is_reference) {
                Some(operation) => builder.outside_heap(operation, target, arguments, outcomes),
                None => builder.call(target, arguments, outcomes),
            }
        });
        match operation {
            _ if !is_in_heap => None,
            Some(operation) => Some(self.add(operation, &arguments[1..])),
            None => self.exchange(access, action == Action::Exchange, &arguments[1..], outcomes),
        }
    }

    /// With null for an object, the offset is an address. If that is in a mapped file, it may turn out to be lost. So once
    /// any is, the access is made again by the native, which finds out.
    fn outside_heap(&mut self, operation: Operation, target: Value, arguments: &[Value], outcomes: &mut Vec<Outcome>) {
        // In machine code, null is the start of the heap.
        let heap = self.vm.heap.base().addr() as u64;
        let mut inputs = arguments[1..].to_vec();
        inputs[1] = self.with_constant(Integer::Subtract, Wide, inputs[1], heap);
        let result = self.add(operation, &inputs);

        let flag = self.graph.constant((mapped_files::address_of_loss_flag() as u64).wrapping_sub(heap));
        let access = Access { mutability: Mutability::Volatile, ..Access::new(Location::Anywhere, Kind::Byte) };
        let is_any_lost = self.add(Operation::Load(access), &[Value::ZERO, flag]);
        if self.usually(Test::EQUAL, &[is_any_lost, Value::ZERO], true, |it| it.call(target, arguments, outcomes)) {
            outcomes.push(self.outcome(result));
        }
    }

    /// No other thread runs between the load and the store, so it is atomic.
    fn exchange(
        &mut self,
        access: Access,
        gives_found: bool,
        arguments: &[Value],
        outcomes: &mut Vec<Outcome>,
    ) -> Option<Value> {
        let &[object, offset, expected, new] = arguments else { unreachable!("it takes four") };
        let found = self.add(Operation::Load(access), &[object, offset]);
        let is_expected = Test::Compare(Condition::Equal, if access.width.shift() == 3 { Wide } else { Narrow });
        let failure = if gives_found { found } else { Value::ZERO };
        if !self.mostly(is_expected, &[found, expected], true, |builder| outcomes.push(builder.outcome(failure))) {
            return None;
        }
        self.add(Operation::Store(access), &[object, offset, new]);
        Some(if gives_found { found } else { self.graph.constant(true) })
    }
}
