//! What is known at a place in the graph: the values that have been computed, and the tests that have been passed.
//!
//! Whatever is learnt in a block holds in the blocks that it dominates. So each fact is kept with its block, and counts
//! only while that is on the path from the entry to here in the tree of dominators.
//!
//! ```text
//! if (x instanceof String)       here x is a String, and not null
//!     ((String) x).length()      so neither the cast nor the call needs a test
//! ```

use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::compile::ir::{
    BlockId, Condition, Effect, Graph, Inputs, Integer, Operation, Size, Test, USUAL_NODES, Value,
};
use crate::heap::{ClassId, Ref};
use crate::runtime::{Class, OBJECT_ARRAY, Vm};

/// A test with its inputs. One that has only one has zero for the other.
type Question = (Test, Value, Value);

pub struct Facts<'vm> {
    pub vm: &'vm Vm,
    /// The current block's dominators by their depth, and last itself.
    path: Vec<BlockId>,
    computed: FxHashMap<(Operation, Inputs), Value>,
    outcomes: FxHashMap<Question, (BlockId, bool)>,
    /// For an object, the tests of its class that it has passed.
    passed: FxHashMap<Value, SmallVec<[(BlockId, Test); 2]>>,
    /// The constant arrays whose elements are stable too.
    pub stable_arrays: FxHashSet<Ref>,
}

fn question(test: Test, inputs: &[Value]) -> Question {
    (test, inputs[0], inputs.get(1).copied().unwrap_or(Value::ZERO))
}

impl<'vm> Facts<'vm> {
    pub fn new(vm: &'vm Vm) -> Facts<'vm> {
        Facts {
            vm,
            path: Vec::with_capacity(USUAL_NODES / 8),
            computed: FxHashMap::with_capacity_and_hasher(USUAL_NODES / 8, FxBuildHasher),
            outcomes: FxHashMap::with_capacity_and_hasher(USUAL_NODES / 2, FxBuildHasher),
            passed: FxHashMap::with_capacity_and_hasher(USUAL_NODES / 16, FxBuildHasher),
            stable_arrays: FxHashSet::default(),
        }
    }

    /// Goes to the start of `block`. If a branch leads there, its outcome is known.
    pub fn enter(&mut self, graph: &Graph, block: BlockId) {
        self.path.resize(graph[block].depth as usize + 1, BlockId(u32::MAX));
        for dominator in graph.dominators(block) {
            if std::mem::replace(&mut self.path[graph[dominator].depth as usize], dominator) == dominator {
                break;
            }
        }
        if let [predecessor] = graph[block].predecessors[..]
            && let Operation::Branch(test) = graph.jump(predecessor).operation
        {
            self.learn(test, &graph.jump(predecessor).inputs, graph[predecessor].successors[0] == block);
        }
    }

    fn here(&self) -> BlockId {
        self.path[self.path.len() - 1]
    }

    fn holds_here(&self, graph: &Graph, block: BlockId) -> bool {
        self.path.get(graph[block].depth as usize) == Some(&block)
    }

    /// *Value numbering*: the node that has done the same on each way here.
    pub fn same_as(&self, graph: &Graph, operation: Operation, inputs: &[Value]) -> Option<Value> {
        if !matches!(operation.effect(), Effect::Pure | Effect::Pinned) {
            return None;
        }
        self.computed
            .get(&(operation, Inputs::from_slice(inputs)))
            .copied()
            .filter(|&it| self.holds_here(graph, graph[it].block))
    }

    /// Takes note of a node that stays in the current block.
    pub fn note(&mut self, graph: &Graph, value: Value) {
        let node = &graph[value];
        if matches!(node.operation.effect(), Effect::Pure | Effect::Pinned) {
            self.computed.insert((node.operation, node.inputs.clone()), value);
        }
        match node.operation {
            Operation::Guard { test, expected, .. } => self.learn(test, &node.inputs, expected),
            Operation::Target(_) | Operation::Mirror => self.learn_not_null(node.inputs[0]),
            _ => {}
        }
    }

    fn learn(&mut self, test: Test, inputs: &[Value], outcome: bool) {
        let here = self.here();
        self.outcomes.insert(question(test, inputs), (here, outcome));
        match (test, outcome) {
            (Test::InBounds, true) => self.learn_not_null(inputs[1]),
            (Test::HasClass(_) | Test::IsInstance(_), true) | (Test::Fits(_), false) => self.learn_not_null(inputs[0]),
            _ => {}
        }
        if let (Test::HasClass(_) | Test::IsInstance(_) | Test::Fits(_), true) = (test, outcome) {
            let passed = self.passed.entry(inputs[0]).or_default();
            if !passed.contains(&(here, test)) {
                passed.push((here, test));
            }
        }
    }

    pub fn learn_not_null(&mut self, object: Value) {
        self.outcomes.insert((Test::EQUAL, object, Value::ZERO), (self.here(), false));
    }

    fn recall(&self, graph: &Graph, question: Question) -> Option<bool> {
        let &(block, outcome) = self.outcomes.get(&question)?;
        self.holds_here(graph, block).then_some(outcome)
    }

    fn tests_passed(&self, graph: &Graph, object: Value) -> impl Iterator<Item = Test> {
        let all = self.passed.get(&object).into_iter().flatten();
        all.filter(|&&(block, _)| self.holds_here(graph, block)).map(|&(_, test)| test)
    }

    /// The class of an object that is known not to be null.
    pub fn exact_class(&self, graph: &Graph, object: Value) -> Option<Rc<Class>> {
        let id = match graph[object].operation {
            Operation::New { class, .. } | Operation::NewArray { class, .. } | Operation::NewMultiArray(class) => class,
            Operation::Box(boxing) => boxing.class,
            Operation::Mirror => self.vm.known().class.id,
            Operation::Constant(_) => self.vm.heap.class_id(graph.constant_object(object)?),
            _ => self.tests_passed(graph, object).find_map(|test| match test {
                Test::HasClass(class) => Some(class),
                _ => None,
            })?,
        };
        Some(self.vm.classes.get(id))
    }

    fn is_null(&self, graph: &Graph, object: Value) -> Option<bool> {
        match graph[object].operation {
            Operation::Constant(bits) => Some(bits as u32 == 0),
            Operation::Mirror | Operation::Caught => Some(false),
            operation if operation.effect() == Effect::Allocates => Some(false),
            _ => self.recall(graph, (Test::EQUAL, object, Value::ZERO)),
        }
    }

    /// Whether the object is an instance of `class`, should it not be null.
    fn is_of_subtype(&self, graph: &Graph, object: Value, class: ClassId) -> Option<bool> {
        let classes = &self.vm.classes;
        if let Some(exact) = self.exact_class(graph, object) {
            return Some(classes.is_subtype(exact.id, class));
        }
        let proves_it = |test| matches!(test, Test::IsInstance(it) | Test::Fits(it) if classes.is_subtype(it, class));
        (class == self.vm.known().object.id || self.tests_passed(graph, object).any(proves_it)).then_some(true)
    }

    /// The outcome of a test, if it follows from what is known.
    pub fn decide(&self, graph: &Graph, test: Test, inputs: &[Value]) -> Option<bool> {
        let (_, first, second) = question(test, inputs);
        let deduced = match test {
            Test::Compare(condition, size) => self.compare(graph, condition, size, first, second),
            Test::InBounds => self.is_in_bounds(graph, first, second),
            Test::HasClass(_) | Test::IsInstance(_) if self.is_null(graph, first) == Some(true) => Some(false),
            Test::HasClass(class) => self.exact_class(graph, first).map(|exact| exact.id == class),
            Test::IsInstance(class) => {
                let is_sure = |&is_subtype: &bool| !is_subtype || self.is_null(graph, first) == Some(false);
                self.is_of_subtype(graph, first, class).filter(is_sure)
            }
            Test::Fits(_) if self.is_null(graph, first) == Some(true) => Some(true),
            Test::Fits(class) => self.is_of_subtype(graph, first, class),
            Test::CanStore => {
                let takes_all = self.exact_class(graph, first).is_some_and(|array| array.id == OBJECT_ARRAY);
                (takes_all || second == Value::ZERO).then_some(true)
            }
            Test::SameNumber(_) => None,
            Test::SameText => (first == second).then_some(true),
        };
        deduced.or_else(|| self.recall(graph, (test, first, second)))
    }

    fn compare(&self, graph: &Graph, condition: Condition, size: Size, left: Value, right: Value) -> Option<bool> {
        let constants = graph.integer(left, size).zip(graph.integer(right, size));
        match (condition, constants) {
            (Condition::Equal, Some((left, right))) => Some(left == right),
            (Condition::Less, Some((left, right))) => Some(left < right),
            (Condition::Below, Some((left, right))) => Some(size.unsigned(left) < size.unsigned(right)),
            (Condition::Equal | Condition::Less | Condition::Below, _) if left == right => {
                Some(condition == Condition::Equal)
            }
            (Condition::Below, _) if let Operation::Integer(Integer::And, Size::Narrow) = graph[left].operation => {
                let mask = graph.bits(graph[left].inputs[1])?;
                (size == Size::Narrow && mask < size.unsigned(graph.integer(right, size)?)).then_some(true)
            }
            (Condition::Equal, _) if right == Value::ZERO && size == Size::Narrow => self.is_null(graph, left),
            (Condition::Less, _) if right == Value::ZERO && size == Size::Narrow => {
                is_never_negative(graph, left).then_some(false)
            }
            _ => None,
        }
    }

    fn is_in_bounds(&self, graph: &Graph, index: Value, array: Value) -> Option<bool> {
        if let Some(length) = known_length(self.vm, graph, array) {
            return Some(graph.bits(index)? as u32).map(|index| index < length);
        }
        let length = self.same_as(graph, Operation::Length, &[array])?;
        let holds =
            |condition| self.recall(graph, (Test::Compare(condition, Size::Narrow), index, length)) == Some(true);
        let is_not_negative = || self.decide(graph, Test::LESS, &[index, Value::ZERO]) == Some(false);
        (holds(Condition::Below) || (holds(Condition::Less) && is_not_negative())).then_some(true)
    }
}

/// For an int.
fn is_never_negative(graph: &Graph, value: Value) -> bool {
    let node = &graph[value];
    let right = || graph.integer(node.inputs[1], Size::Narrow);
    match node.operation {
        Operation::Length => true,
        Operation::Integer(Integer::And, _) => right().is_some_and(|mask| mask >= 0),
        Operation::Integer(Integer::UnsignedShiftRight, Size::Narrow) => right().is_some_and(|count| count % 32 != 0),
        _ => false,
    }
}

pub fn known_length(vm: &Vm, graph: &Graph, array: Value) -> Option<u32> {
    if let Operation::NewArray { .. } = graph[array].operation {
        return graph.bits(graph[array].inputs[0]).map(|length| length as u32);
    }
    // In code that never runs, it may be any object.
    let array = graph.constant_object(array).filter(|&object| vm.class_of(object).is_array())?;
    Some(vm.heap.length(array) as u32)
}
