//! Intrinsics: methods of the library that the compiler knows by heart. Most are one instruction of the processor.
//! `src/tests/stand_ins.rs` compares each with the bytecode that it stands for.

mod objects;
mod strings;
mod unsafe_access;

use std::rc::Rc;

use super::{Builder, Outcome};
use crate::classfile::Kind;
use crate::compile::emit::has_instruction;
use crate::compile::ir::Size::{Narrow, Wide};
use crate::compile::ir::{Access, Condition, Integer, Location, Operation, Size, Test, Unary, Value};
use crate::compile::run::words;
use crate::compile::tiers::Effort;
use crate::heap::Slot;
use crate::runtime::{Class, Method};

#[derive(Clone, Copy)]
pub enum Intrinsic {
    /// One node, with the arguments as its inputs.
    Node(Operation),
    /// The result is the first argument.
    Same,
    Least(Size),
    Greatest(Size),
    Absolute(Kind),
    RotateLeft(Size),
    ExactProduct,
    CheckIndex,
    CharAt,
    StringEquals,
    StringHash,
    BuilderCharAt,
    AppendChar,
    AppendString,
    StartsWith,
    CompareText,
    /// `StringUTF16`'s view of a `byte[]`.
    GetChar,
    PutChar,
    IdentityHash,
    CurrentThread,
    IsConstant,
    /// A question about classes, which can be answered at once if they are constants.
    AboutClass,
    IsInstance,
    IsAssignable,
    CallerClass,
    Box,
    Referent,
    RefersTo,
    NewArray,
    NewInstance,
    Clone,
    Unsafe((unsafe_access::Action, Access)),
}

/// Those that have intrinsics.
pub const CLASSES: &[&str] = &[
    "java/lang/Class",
    "java/lang/Double",
    "java/lang/Float",
    "java/lang/Integer",
    "java/lang/Long",
    "java/lang/Math",
    "java/lang/Object",
    "java/lang/StrictMath",
    "java/lang/String",
    "java/lang/StringBuilder",
    "java/lang/StringUTF16",
    "java/lang/System",
    "java/lang/Thread",
    "java/lang/invoke/MethodHandleImpl",
    "java/lang/ref/PhantomReference",
    "java/lang/ref/Reference",
    "java/lang/reflect/Array",
    "jdk/internal/misc/Unsafe",
    "jdk/internal/reflect/Reflection",
    "jdk/internal/util/Preconditions",
];

pub fn find(method: &Method) -> Option<Intrinsic> {
    use Intrinsic::*;
    let owner = method.class();
    let class = &*owner.name;
    if !owner.is_library() || !CLASSES.contains(&class) {
        return None;
    }
    let kind = method.argument_kinds().next().unwrap_or(Kind::Void);
    let size = Size::of(kind);
    let is_integer = matches!(kind, Kind::Int | Kind::Long);
    let unary = |operator| Node(Operation::Unary(operator, size));
    let intrinsic = match (class.rsplit('/').next()?, method.name()) {
        ("Math" | "StrictMath", "min") if is_integer => Least(size),
        ("Math" | "StrictMath", "max") if is_integer => Greatest(size),
        ("Math" | "StrictMath", "abs") => Absolute(kind),
        ("Math" | "StrictMath", "sqrt") => unary(Unary::SquareRoot),
        ("Math" | "StrictMath", "floor") => unary(Unary::Floor),
        ("Math" | "StrictMath", "ceil") => unary(Unary::Ceiling),
        ("Math" | "StrictMath", "rint") => unary(Unary::RoundToEven),
        ("Math", "fma") => Node(Operation::FusedMultiplyAdd(size)),
        ("Math", "multiplyHigh") => Node(Operation::Integer(Integer::MultiplyHigh, Wide)),
        ("Math", "multiplyExact") if method.descriptor() == "(JJ)J" => ExactProduct,
        ("Integer" | "Long", "bitCount") => unary(Unary::CountOnes),
        ("Integer" | "Long", "numberOfLeadingZeros") => unary(Unary::LeadingZeros),
        ("Integer" | "Long", "numberOfTrailingZeros") => unary(Unary::TrailingZeros),
        ("Integer" | "Long", "reverseBytes") => unary(Unary::ReverseBytes),
        ("Integer" | "Long", "rotateRight") => Node(Operation::Integer(Integer::RotateRight, size)),
        ("Integer" | "Long", "rotateLeft") => RotateLeft(size),
        ("Double", "doubleToRawLongBits" | "longBitsToDouble") | ("Float", "floatToRawIntBits" | "intBitsToFloat") => {
            Same
        }
        ("Preconditions", "checkIndex") if kind == Kind::Int => CheckIndex,
        ("String", "charAt") => CharAt,
        ("String", "compareTo") if method.descriptor() == "(Ljava/lang/String;)I" => CompareText,
        ("String", "equals") => StringEquals,
        ("String", "hashCode") => StringHash,
        ("StringBuilder", "charAt") => BuilderCharAt,
        ("StringBuilder", "append") if method.descriptor() == "(C)Ljava/lang/StringBuilder;" => AppendChar,
        ("StringBuilder", "append") if method.descriptor() == "(Ljava/lang/String;)Ljava/lang/StringBuilder;" => {
            AppendString
        }
        ("String", "startsWith") if method.argument_count == 2 => StartsWith,
        ("StringUTF16", "getChar") => GetChar,
        ("StringUTF16", "putChar") => PutChar,
        ("Object", "clone") => Clone,
        ("Object", "getClass") => Node(Operation::Mirror),
        ("Object", "hashCode") | ("System", "identityHashCode") => IdentityHash,
        ("Thread", "currentThread" | "currentCarrierThread") => CurrentThread,
        ("Reference", "reachabilityFence") => Node(Operation::KeepAlive),
        ("Class", "isArray" | "isPrimitive" | "isInterface" | "isHidden") => AboutClass,
        ("Class", "isAssignableFrom") => IsAssignable,
        ("Reflection", "getCallerClass") => CallerClass,
        ("Integer" | "Long", "valueOf") if is_integer => Box,
        ("Reference", "get0") => Referent,
        ("Reference" | "PhantomReference", "refersTo0") => RefersTo,
        ("Class", "isInstance") => IsInstance,
        ("Array", "newArray") => NewArray,
        ("MethodHandleImpl", "isCompileConstant") => IsConstant,
        ("MethodHandleImpl", "profileBoolean") => Same,
        ("Unsafe", "loadFence" | "storeFence" | "fullFence" | "storeStoreFence") => Node(Operation::Fence),
        ("Unsafe", "allocateInstance") => NewInstance,
        ("Unsafe", _) => Unsafe(unsafe_access::find(method)?),
        _ => return None,
    };
    (!matches!(intrinsic, Node(operation) if !has_instruction(operation))).then_some(intrinsic)
}

impl Builder<'_> {
    /// Says whether the call has been replaced. A receiver is known not to be null.
    pub fn intrinsic(&mut self, method: &Method, arguments: &[Value], outcomes: &mut Vec<Outcome>) -> bool {
        let Some(intrinsic) = find(method) else { return false };
        let target = self.graph.address_of(method);
        // For the cases that an intrinsic leaves out.
        let mut call = |builder: &mut Self| builder.call(target, arguments, outcomes);
        let first = arguments.first().copied().unwrap_or(Value::ZERO);
        let result = match intrinsic {
            Intrinsic::Node(Operation::Fence) => Some(self.add(Operation::Fence, &[])),
            Intrinsic::Node(operation) => Some(self.add(operation, arguments)),
            Intrinsic::Same => Some(first),
            Intrinsic::Least(size) => Some(self.if_less(size, [first, arguments[1]], [first, arguments[1]])),
            Intrinsic::Greatest(size) => Some(self.if_less(size, [first, arguments[1]], [arguments[1], first])),
            Intrinsic::Absolute(kind) => Some(self.absolute(kind, first)),
            Intrinsic::RotateLeft(size) => {
                let count = self.add(Operation::Integer(Integer::Subtract, Narrow), &[Value::ZERO, arguments[1]]);
                Some(self.add(Operation::Integer(Integer::RotateRight, size), &[first, count]))
            }
            Intrinsic::ExactProduct => self.exact_product(arguments, call),
            Intrinsic::CheckIndex => {
                let is_inside = self.usually(Test::LESS, &[arguments[1], Value::ZERO], false, &mut call)
                    && self.usually(Test::Compare(Condition::Below, Narrow), &arguments[..2], true, &mut call);
                is_inside.then_some(first)
            }
            Intrinsic::CharAt => return self.char_at(target, arguments, outcomes),
            Intrinsic::StringEquals => {
                self.truth_of(Test::SameText, arguments, outcomes);
                None
            }
            Intrinsic::StringHash => {
                let hash = self.string_field("hash", first);
                self.mostly(Test::EQUAL, &[hash, Value::ZERO], false, call).then_some(hash)
            }
            Intrinsic::BuilderCharAt => self.builder_char_at(&method.class(), arguments, call),
            Intrinsic::AppendChar => self.append_char(&method.class(), arguments, call),
            Intrinsic::AppendString if self.can_afford_more() => self.append_string(&method.class(), arguments, call),
            Intrinsic::CompareText if has_instruction(strings::LOWEST_BIT) && self.can_afford_more() => {
                self.compare_text(arguments, call)
            }
            Intrinsic::AppendString | Intrinsic::CompareText => return false,
            Intrinsic::StartsWith => return self.starts_with(target, arguments, outcomes),
            Intrinsic::GetChar | Intrinsic::PutChar => self.utf16_unit(arguments, call),
            Intrinsic::IdentityHash => self.identity_hash(first, call),
            Intrinsic::CurrentThread => {
                Some(self.add(Operation::Load(Access::new(Location::Static(words::THREAD / 8), Kind::Reference)), &[]))
            }
            Intrinsic::IsConstant => Some(self.graph.constant(self.graph.bits(first).is_some())),
            Intrinsic::AboutClass | Intrinsic::IsAssignable
                if let Some(answer) = self.answer_now(method, arguments) =>
            {
                Some(self.graph.constant(answer))
            }
            Intrinsic::IsInstance => {
                self.is_instance(target, arguments, outcomes);
                None
            }
            Intrinsic::IsAssignable => {
                self.is_assignable(target, arguments, outcomes);
                None
            }
            Intrinsic::CallerClass if let Some(mirror) = self.caller_class() => Some(mirror),
            Intrinsic::Box if let Some(object) = self.boxed(&method.class(), first) => Some(object),
            Intrinsic::NewArray if let Some(array) = self.array_of_constant(first, arguments[1]) => Some(array),
            Intrinsic::NewInstance if let Some(object) = self.instance_of_constant(arguments[1]) => Some(object),
            Intrinsic::Clone if let Some(copy) = self.cloned(first) => Some(copy),
            Intrinsic::AboutClass | Intrinsic::CallerClass | Intrinsic::Box => return false,
            Intrinsic::NewArray | Intrinsic::NewInstance | Intrinsic::Clone => return false,
            Intrinsic::Referent => Some(self.get_named(&method.class(), "referent", first)),
            Intrinsic::RefersTo => {
                let referent = self.get_named(&method.class(), "referent", first);
                self.truth_of(Test::EQUAL, &[referent, arguments[1]], outcomes);
                None
            }
            Intrinsic::Unsafe(how) => self.unsafe_access(how, target, arguments, outcomes),
        };
        outcomes.extend(result.map(|result| self.outcome(result)));
        true
    }

    /// Whether an intrinsic of many nodes pays here.
    fn can_afford_more(&self) -> bool {
        const HOT: f32 = 0.5;
        self.effort == Effort::Thorough && self.frequency() >= HOT
    }

    fn get_named(&mut self, class: &Rc<Class>, name: &str, object: Value) -> Value {
        self.get_field(&class.field_named(name).expect("each library has it"), object)
    }

    fn if_less(&mut self, size: Size, compared: [Value; 2], choices: [Value; 2]) -> Value {
        self.add(Operation::Select(Condition::Less, size), &[compared, choices].concat())
    }

    fn with_constant(&mut self, operator: Integer, size: Size, value: Value, constant: impl Into<Slot>) -> Value {
        let constant = self.graph.constant(constant);
        self.add(Operation::Integer(operator, size), &[value, constant])
    }

    /// A product fits into a long if its upper half only repeats the sign.
    fn exact_product(&mut self, factors: &[Value], call: impl FnOnce(&mut Self)) -> Option<Value> {
        let low = self.add(Operation::Integer(Integer::Multiply, Wide), factors);
        let high = self.add(Operation::Integer(Integer::MultiplyHigh, Wide), factors);
        let sign = self.with_constant(Integer::ShiftRight, Wide, low, 63);
        self.usually(Test::Compare(Condition::Equal, Wide), &[high, sign], true, call).then_some(low)
    }

    fn absolute(&mut self, kind: Kind, value: Value) -> Value {
        let size = Size::of(kind);
        if matches!(kind, Kind::Float | Kind::Double) {
            return self.with_constant(Integer::And, size, value, u64::MAX >> (65 - size.bits()));
        }
        let negated = self.add(Operation::Integer(Integer::Subtract, size), &[Value::ZERO, value]);
        self.if_less(size, [value, Value::ZERO], [negated, value])
    }
}
