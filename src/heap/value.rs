//! The values that Java code computes with.

/// A reference: the number of the object's first cell. Cell 0 is never used, so 0 is `null`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
#[repr(transparent)]
pub struct Ref(pub u32);

impl Ref {
    pub const NULL: Ref = Ref(0);

    pub fn is_null(self) -> bool {
        self == Ref::NULL
    }

    pub fn non_null(self) -> Option<Ref> {
        (!self.is_null()).then_some(self)
    }
}

/// What an object's header says about its class: an index into the VM's class table.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
#[repr(transparent)]
pub struct ClassId(pub u32);

/// A register, argument or result of any type, without a tag. A 32-bit value is the low half; the rest means nothing.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
#[repr(transparent)]
pub struct Slot(pub u64);

impl Slot {
    /// The result of a `void` method.
    pub const VOID: Slot = Slot(0);

    pub fn get<T: From<Slot>>(self) -> T {
        T::from(self)
    }
}

/// A type that fields and array elements can have.
///
/// # Safety
/// Every bit pattern must be a value of the type, and its alignment at most 8.
pub unsafe trait Plain: Copy + From<Slot> + Into<Slot> {
    /// Whether storing one takes the write barrier.
    const IS_REFERENCE: bool;
}

/// Any of those but `Ref`. Only these can be had as `Cell`s, which know nothing of the barrier.
pub trait Primitive: Plain {}

// SAFETY: it is a wrapper of a number.
unsafe impl Plain for Ref {
    const IS_REFERENCE: bool = true;
}

impl From<Ref> for Slot {
    #[inline(always)]
    fn from(object: Ref) -> Slot {
        Slot(object.0.into())
    }
}

impl From<Slot> for Ref {
    #[inline(always)]
    fn from(Slot(bits): Slot) -> Ref {
        Ref(bits as u32)
    }
}

macro_rules! primitive {
    ($($type:ty: |$value:ident| $to_bits:expr, |$bits:ident| $from_bits:expr;)*) => {$(
        // SAFETY: these are numbers, or wrappers of one.
        unsafe impl Plain for $type {
            const IS_REFERENCE: bool = false;
        }

        impl Primitive for $type {}

        impl From<$type> for Slot {
            #[inline(always)]
            fn from($value: $type) -> Slot {
                Slot($to_bits)
            }
        }

        impl From<Slot> for $type {
            #[inline(always)]
            fn from(Slot($bits): Slot) -> $type {
                $from_bits
            }
        }
    )*};
}

primitive! {
    i8: |value| value as u64, |bits| bits as i8;
    u8: |value| value.into(), |bits| bits as u8;
    i16: |value| value as u64, |bits| bits as i16;
    u16: |value| value.into(), |bits| bits as u16;
    i32: |value| (value as u32).into(), |bits| bits as i32;
    u32: |value| value.into(), |bits| bits as u32;
    i64: |value| value as u64, |bits| bits as i64;
    u64: |value| value, |bits| bits;
    f32: |value| value.to_bits().into(), |bits| f32::from_bits(bits as u32);
    f64: |value| value.to_bits(), |bits| f64::from_bits(bits);
    ClassId: |value| value.0.into(), |bits| ClassId(bits as u32);
}

impl From<bool> for Slot {
    fn from(value: bool) -> Slot {
        Slot(value.into())
    }
}

impl From<Slot> for bool {
    fn from(slot: Slot) -> bool {
        slot.0 as u8 != 0
    }
}

impl From<()> for Slot {
    fn from((): ()) -> Slot {
        Slot::VOID
    }
}
