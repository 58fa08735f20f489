//! Intrinsics: methods of the library that the compiler knows by heart. Most are one instruction of the processor.
//! `src/tests/stand_ins.rs` compares each with the bytecode that it stands for.

use super::{Builder, Outcome};
use crate::classfile::Kind;
use crate::compile::emit::has_instruction;
use crate::compile::ir::Size::{Narrow, Wide};
use crate::compile::ir::{
    Access, Condition, Integer, Location, Mutability, Operation, Reason, Size, Test, Unary, Value,
};
use crate::compile::run::words;
use crate::heap::{ELEMENTS, LOCK_WORD, Slot};
use crate::os::memory::Warrant;
use crate::runtime::method_area::member;
use crate::runtime::{Arguments, Method, size_of_kind};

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
    CheckIndex,
    CharAt,
    StringEquals,
    StringHash,
    /// `StringUTF16`'s view of a `byte[]`.
    GetChar,
    PutChar,
    IdentityHash,
    CurrentThread,
    IsConstant,
    /// A question about classes, whose leaf can answer at once if they are constants.
    AboutClass,
    IsInstance,
    NewArray,
    UnsafeGet(Access),
    UnsafePut(Access),
    /// Whether it gives what it has found, and not whether that was as expected.
    UnsafeExchange(Access, bool),
}

pub fn find(method: &Method) -> Option<Intrinsic> {
    use Intrinsic::*;
    let class = method.file.name();
    if !(class.starts_with("java/lang/") || class.starts_with("jdk/internal/")) || !method.class().is_library() {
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
        ("String", "equals") => StringEquals,
        ("String", "hashCode") => StringHash,
        ("StringUTF16", "getChar") => GetChar,
        ("StringUTF16", "putChar") => PutChar,
        ("Object", "getClass") => Node(Operation::Mirror),
        ("Object", "hashCode") | ("System", "identityHashCode") => IdentityHash,
        ("Thread", "currentThread" | "currentCarrierThread") => CurrentThread,
        ("Reference", "reachabilityFence") => Node(Operation::KeepAlive),
        ("Class", "isArray" | "isPrimitive" | "isInterface" | "isHidden" | "isAssignableFrom") => AboutClass,
        ("Class", "isInstance") => IsInstance,
        ("Array", "newArray") => NewArray,
        ("MethodHandleImpl", "isCompileConstant") => IsConstant,
        ("MethodHandleImpl", "profileBoolean") => Same,
        ("Unsafe", "loadFence" | "storeFence" | "fullFence" | "storeStoreFence") => Node(Operation::Fence),
        ("Unsafe", name) => unsafe_access(method, name)?,
        _ => return None,
    };
    (!matches!(intrinsic, Node(operation) if !has_instruction(operation))).then_some(intrinsic)
}

/// The accesses that all others come down to. Each takes an object and an offset first.
fn unsafe_access(method: &Method, name: &str) -> Option<Intrinsic> {
    let is_basic = method.access.is_native() || (name.ends_with("Unaligned") && !method.descriptor().contains("Z)"));
    if !is_basic || !method.descriptor().starts_with("(Ljava/lang/Object;J") {
        return None;
    }
    let access = |kind| {
        let is_plain = !name.ends_with("Volatile") && !name.starts_with("compareAnd");
        let mutability = if is_plain { Mutability::Mutable } else { Mutability::Volatile };
        // A byte is not yet a `boolean`: the leaf makes it 0 or 1.
        (kind != Kind::Boolean).then_some(Access { mutability, ..Access::new(Location::Anywhere, kind) })
    };
    let last = method.argument_kinds().last()?;
    match name {
        _ if name.starts_with("get") => access(method.return_kind()).map(Intrinsic::UnsafeGet),
        _ if name.starts_with("put") => access(last).map(Intrinsic::UnsafePut),
        _ if name.starts_with("compareAnd") => {
            Some(Intrinsic::UnsafeExchange(access(last)?, name.contains("Exchange")))
        }
        _ => None,
    }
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
            Intrinsic::GetChar | Intrinsic::PutChar => self.utf16_unit(arguments, call),
            Intrinsic::IdentityHash => self.identity_hash(first, call),
            Intrinsic::CurrentThread => {
                Some(self.add(Operation::Load(Access::new(Location::Static(words::THREAD / 8), Kind::Reference)), &[]))
            }
            Intrinsic::IsConstant => Some(self.graph.constant(self.graph.bits(first).is_some())),
            Intrinsic::AboutClass => match self.answer_now(method, arguments) {
                Some(answer) => Some(self.graph.constant(answer)),
                None => return false,
            },
            Intrinsic::IsInstance => {
                let Some(class) = self.graph.constant_object(first).and_then(|it| self.vm.try_mirrored(it)) else {
                    return false;
                };
                let class = self.graph.class(&class);
                self.truth_of(Test::IsInstance(class), &arguments[1..], outcomes);
                None
            }
            Intrinsic::NewArray => match self.array_of_constant(first, arguments[1]) {
                Some(array) => Some(array),
                None => return false,
            },
            // With null for an object, the offset is an address outside the heap, which may be lost (see `mapped_files`).
            _ if !self.usually(Test::EQUAL, &[arguments[1], Value::ZERO], false, call) => None,
            Intrinsic::UnsafeGet(access) => Some(self.add(Operation::Load(access), &arguments[1..])),
            Intrinsic::UnsafePut(access) => Some(self.add(Operation::Store(access), &arguments[1..])),
            Intrinsic::UnsafeExchange(access, gives_found) => {
                self.exchange(access, gives_found, &arguments[1..], outcomes)
            }
        };
        outcomes.extend(result.map(|result| self.outcome(result)));
        true
    }

    fn if_less(&mut self, size: Size, compared: [Value; 2], choices: [Value; 2]) -> Value {
        self.add(Operation::Select(Condition::Less, size), &[compared, choices].concat())
    }

    fn with_constant(&mut self, operator: Integer, size: Size, value: Value, constant: impl Into<Slot>) -> Value {
        let constant = self.graph.constant(constant);
        self.add(Operation::Integer(operator, size), &[value, constant])
    }

    fn absolute(&mut self, kind: Kind, value: Value) -> Value {
        let size = Size::of(kind);
        if matches!(kind, Kind::Float | Kind::Double) {
            return self.with_constant(Integer::And, size, value, u64::MAX >> (65 - size.bits()));
        }
        let negated = self.add(Operation::Integer(Integer::Subtract, size), &[Value::ZERO, value]);
        self.if_less(size, [value, Value::ZERO], [negated, value])
    }

    fn string_field(&mut self, name: &str, string: Value) -> Value {
        self.get_field(&self.vm.known().string.field_named(name).expect("both libraries have it"), string)
    }

    /// The `coder` is 0 for one byte to a character, and 1 for two.
    fn char_at(&mut self, target: Value, arguments: &[Value], outcomes: &mut Vec<Outcome>) -> bool {
        let &[string, index] = arguments else { unreachable!("it takes two") };
        let bytes = self.string_field("value", string);
        let coder = self.string_field("coder", string);
        let is_latin1 = self.usually(Test::EQUAL, &[coder, Value::ZERO], true, |builder| {
            let unit = builder.utf16_unit(&[bytes, index], |builder| builder.call(target, arguments, outcomes));
            outcomes.extend(unit.map(|unit| builder.outcome(unit)));
        });
        if is_latin1 && self.usually(Test::InBounds, &[index, bytes], true, |it| it.call(target, arguments, outcomes)) {
            let byte = self.add(Operation::Load(Access::new(Location::Element, Kind::Byte)), &[bytes, index]);
            let unit = self.with_constant(Integer::And, Narrow, byte, 0xFF);
            outcomes.push(self.outcome(unit));
        }
        true
    }

    /// Loads two bytes of an array as a `char`, or stores the third argument there.
    fn utf16_unit(&mut self, arguments: &[Value], otherwise: impl FnOnce(&mut Self)) -> Option<Value> {
        let bytes = self.length(arguments[0]);
        let units = self.with_constant(Integer::UnsignedShiftRight, Narrow, bytes, 1);
        if !self.usually(Test::Compare(Condition::Below, Narrow), &[arguments[1], units], true, otherwise) {
            return None;
        }
        let index = self.add(Operation::Extend(Kind::Int.into()), &arguments[1..2]);
        let doubled = self.with_constant(Integer::ShiftLeft, Wide, index, 1);
        let offset = self.with_constant(Integer::Add, Wide, doubled, ELEMENTS);
        let access = Access::new(Location::Anywhere, Kind::Char);
        Some(match arguments.get(2) {
            Some(&unit) => self.add(Operation::Store(access), &[arguments[0], offset, unit]),
            None => self.add(Operation::Load(access), &[arguments[0], offset]),
        })
    }

    /// `runtime/threads/monitor.rs` shows the lock word. Null reads as an object that has no hash yet.
    fn identity_hash(&mut self, object: Value, mut call: impl FnMut(&mut Self)) -> Option<Value> {
        let offset = self.graph.constant(LOCK_WORD);
        let word = self.add(Operation::Load(Access::new(Location::Anywhere, Kind::Int)), &[object, offset]);
        let tag = self.with_constant(Integer::And, Narrow, word, 0b11);
        let has_hash = self.mostly(Test::EQUAL, &[tag, Value::ZERO], true, &mut call)
            && self.mostly(Test::EQUAL, &[word, Value::ZERO], false, &mut call);
        has_hash.then(|| self.with_constant(Integer::UnsignedShiftRight, Narrow, word, 2))
    }

    fn answer_now(&self, method: &Method, arguments: &[Value]) -> Option<Slot> {
        let mirror = |&value| self.graph.constant_object(value).filter(|&it| self.vm.try_mirrored(it).is_some());
        let slots: Vec<Slot> = arguments.iter().map(|value| mirror(value).map(Slot::from)).collect::<Option<_>>()?;
        // SAFETY: these leaves take no addresses.
        let warrant = unsafe { Warrant::new() };
        member::binding(self.vm, method).leaf?(self.vm, Arguments { slots: &slots, warrant })
    }

    fn array_of_constant(&mut self, component: Value, length: Value) -> Option<Value> {
        // Else the native must run, to tell the views that making an array does not initialize the class.
        let component =
            self.vm.try_mirrored(self.graph.constant_object(component)?).filter(|it| it.is_initialized())?;
        let class = self.graph.class(component.lazy.array.borrow().as_ref()?);
        self.guard(Test::LESS, &[length, Value::ZERO], false, Reason::Check);
        Some(self.new_array(class, size_of_kind(component.kind).ilog2() as u8, length))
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
