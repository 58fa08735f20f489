//! What each instruction takes from a frame and leaves in it (JVMS 4.10.1.9).

use super::method::{BAD_LOCAL, BAD_OPERAND, MethodVerifier};
use super::types::{OBJECT, THROWABLE, Type};
use super::{Hierarchy, Outcome};
use crate::classfile::{Constant, Instruction, Kind, descriptor};

impl<H: Hierarchy> MethodVerifier<'_, '_, H> {
    /// Applies an instruction whose operands have been checked. Where control goes next is the driver's business.
    pub fn apply(&mut self, instruction: Instruction) -> Outcome<(), H> {
        use Instruction as I;
        use Type::Int;
        let of = Type::of_kind;
        match instruction {
            I::Nop | I::Goto(_) | I::Ret(_) => Ok(()),
            I::Null => self.push(Type::Null),
            I::Int(_) => self.push(Int),
            I::Long(_) => self.push(Type::Long),
            I::Float(_) => self.push(Type::Float),
            I::Double(_) => self.push(Type::Double),
            I::Ldc(index) | I::Ldc2(index) => self.load_constant(index),
            I::Load(kind, slot) => {
                let value = self.read_local(kind, slot.into())?;
                self.push(value)
            }
            I::Store(kind, slot) => self.store(kind, slot.into()),
            I::Increment { local, .. } => self.read_local(Kind::Int, local.into()).map(drop),
            I::ArrayLoad(kind) => {
                let element = self.pop_element(kind)?;
                self.push(element)
            }
            I::ArrayStore(kind) => {
                self.pop(of(kind))?;
                self.pop_element(kind)?;
                Ok(())
            }
            I::Pop => self.discard(1),
            I::Pop2 => self.discard(2),
            I::Dup => self.duplicate(1, 0),
            I::DupX1 => self.duplicate(1, 1),
            I::DupX2 => self.duplicate(1, 2),
            I::Dup2 => self.duplicate(2, 0),
            I::Dup2X1 => self.duplicate(2, 1),
            I::Dup2X2 => self.duplicate(2, 2),
            I::Swap => self.swap(),
            I::Arithmetic(operator, kind) if operator.is_shift() => self.compute(&[of(kind), Int], of(kind)),
            I::Arithmetic(_, kind) => self.compute(&[of(kind), of(kind)], of(kind)),
            I::Negate(kind) => self.compute(&[of(kind)], of(kind)),
            I::Convert { from, to } => self.compute(&[of(from)], of(to)),
            I::Compare { kind, .. } => self.compute(&[of(kind), of(kind)], Int),
            I::If(..) | I::Switch(_) => self.pop_all(&[Int]),
            I::IfInts(..) => self.pop_all(&[Int, Int]),
            I::IfReferences(..) => {
                self.pop_reference()?;
                self.pop_reference()?;
                Ok(())
            }
            I::IfNull(..) | I::MonitorEnter | I::MonitorExit => self.pop_reference().map(drop),
            I::Jsr(entry) => self.push(Type::ReturnAddress(entry as u16)),
            I::Return(kind) => self.return_value(kind),
            I::GetStatic(index) => self.get_field(index, false),
            I::GetField(index) => self.get_field(index, true),
            I::PutStatic(index) => self.put_field(index, false),
            I::PutField(index) => self.put_field(index, true),
            I::Invoke(how, index) => self.invoke(how, index),
            I::InvokeDynamic(index) => {
                let descriptor = self.class.pool.dynamic(index).descriptor;
                self.pop_arguments(descriptor)?;
                self.push_result(descriptor)
            }
            I::New(_) => self.push(Type::Uninitialized(self.pc as u16)),
            I::NewArray(kind) => {
                let array = self.types.named(format!("[{}", kind.descriptor()));
                self.compute(&[Int], array)
            }
            I::NewReferenceArray(index) => {
                let array = self.types.array_of(self.class.pool.class_name(index));
                self.compute(&[Int], array)
            }
            I::NewMultiArray { class, dimensions } => {
                let array = self.class_type(class);
                self.compute(&vec![Int; dimensions.into()], array)
            }
            I::ArrayLength => {
                self.pop_array(None)?;
                self.push(Int)
            }
            I::Throw => self.pop_all(&[THROWABLE]),
            I::CheckCast(index) => {
                let target = self.class_type(index);
                self.compute(&[OBJECT], target)
            }
            I::InstanceOf(_) => self.compute(&[OBJECT], Int),
        }
    }

    /// Pops `operands`, which are listed in the order that they were pushed in.
    pub fn pop_all(&mut self, operands: &[Type]) -> Outcome<(), H> {
        for &operand in operands.iter().rev() {
            self.pop(operand)?;
        }
        Ok(())
    }

    fn compute(&mut self, operands: &[Type], result: Type) -> Outcome<(), H> {
        self.pop_all(operands)?;
        self.push(result)
    }

    fn load_constant(&mut self, index: u16) -> Outcome<(), H> {
        let value = match self.class.pool.get(index) {
            Constant::Integer(_) => Type::Int,
            Constant::Float(_) => Type::Float,
            Constant::Long(_) => Type::Long,
            Constant::Double(_) => Type::Double,
            Constant::String(_) => self.types.named("java/lang/String"),
            Constant::Class(_) => self.types.named("java/lang/Class"),
            Constant::MethodType(_) => self.types.named("java/lang/invoke/MethodType"),
            Constant::MethodHandle(..) => self.types.named("java/lang/invoke/MethodHandle"),
            _ => self.types.of_descriptor(self.class.pool.dynamic(index).descriptor),
        };
        self.push(value)
    }

    fn read_local(&mut self, kind: Kind, slot: usize) -> Outcome<Type, H> {
        let found = self.frame.local(slot);
        let is_broken = found.is_wide() && self.frame.local(slot + 1) != Type::Half;
        let found = if is_broken { Type::Top } else { found };
        match kind {
            Kind::Reference if found.is_reference() => Ok(found),
            Kind::Reference => Err(self.mismatch(BAD_LOCAL, format_args!("a reference in local {slot}"), found)),
            _ if found == Type::of_kind(kind) => Ok(found),
            _ => Err(self.mismatch(BAD_LOCAL, format_args!("{} in local {slot}", kind.name()), found)),
        }
    }

    fn store(&mut self, kind: Kind, slot: usize) -> Outcome<(), H> {
        let value = match (kind, self.frame.stack.last()) {
            // A return address can be stored, but only `ret` can read it back.
            (Kind::Reference, Some(&address @ Type::ReturnAddress(_))) => self.pop(address)?,
            (Kind::Reference, _) => self.pop_reference()?,
            _ => self.pop(Type::of_kind(kind))?,
        };
        self.frame.set_local(slot, value);
        if value.is_wide() {
            self.frame.set_local(slot + 1, Type::Half);
        }
        Ok(())
    }

    fn discard(&mut self, slots: usize) -> Outcome<(), H> {
        let start = self.whole_values(slots)?;
        self.frame.stack.truncate(start);
        Ok(())
    }

    /// Each of the top two slots must be a whole value.
    fn swap(&mut self) -> Outcome<(), H> {
        let upper = self.whole_values(1)?;
        let lower = self.whole_values(2)?;
        self.frame.stack.swap(lower, upper);
        Ok(())
    }

    /// Copies the top `count` slots to below the `skipped` slots under them.
    fn duplicate(&mut self, count: usize, skipped: usize) -> Outcome<(), H> {
        let source = self.whole_values(count)?;
        let destination = self.whole_values(count + skipped)?;
        self.frame.stack.extend_from_within(source..);
        self.frame.stack[destination..].rotate_right(count);
        self.check_depth(self.frame.stack.len())
    }

    /// Pops null or an array, with elements of this kind if one is given.
    fn pop_array(&mut self, kind: Option<Kind>) -> Outcome<Type, H> {
        let expected = || kind.map_or("an array".into(), |kind| format!("an array of {}", kind.name()));
        let array = self.pop_any(|_| expected())?;
        let suits = match (self.types.element_descriptor(array).map(Kind::of), kind) {
            (None, _) => array == Type::Null,
            (_, None) => true,
            // `baload` and `bastore` serve for booleans too.
            (Some(Kind::Boolean), Some(Kind::Byte)) => true,
            (found, expected) => found == expected,
        };
        if suits { Ok(array) } else { Err(self.mismatch(BAD_OPERAND, expected(), array)) }
    }

    /// Pops an index and an array, and returns the type of its elements.
    fn pop_element(&mut self, kind: Kind) -> Outcome<Type, H> {
        self.pop(Type::Int)?;
        Ok(match (kind, self.pop_array(Some(kind))?) {
            (Kind::Reference, Type::Reference(array)) => self.types.element(array).map_or(Type::Top, Type::Reference),
            (Kind::Reference, _) => Type::Null,
            _ => Type::of_kind(kind),
        })
    }

    fn return_value(&mut self, kind: Kind) -> Outcome<(), H> {
        let declared = descriptor::return_type(self.descriptor);
        if Kind::of(declared).computational() != kind {
            let reason = format!("expected {}, found {}", descriptor::source_type(declared), kind.name());
            return Err(self.explained("Wrong return type in function", reason));
        }
        if kind == Kind::Void {
            let problem = "Constructor must call super() or this() before return";
            return self.require(!(self.frame.is_this_uninitialized && self.name == "<init>"), problem);
        }
        let expected = self.types.of_descriptor(declared);
        let found = self.pop_any(|this| this.types.describe(expected))?;
        self.expect(found, expected, if found.is_reference() { "Bad return type" } else { BAD_OPERAND })
    }
}
