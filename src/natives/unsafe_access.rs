//! `jdk.internal.misc.Unsafe`. A thread is never interrupted within a native, so every access is atomic and volatile.

use std::time::Duration;

use super::members::field_of;
use super::reflection::allocate_instance;
use super::table::{Table, leaf, native, ok, some};
use crate::heap::{ELEMENTS, Plain, Ref, Slot};
use crate::os::mapped_files;
use crate::os::memory::Address;
use crate::runtime::lifecycle::initialization;
use crate::runtime::memory::{mirror, strings};
use crate::runtime::threads::scheduler;
use crate::runtime::{Arguments, InitCause, Result, Thread, Throw, Vm, Wait};

pub const TABLE: Table = &[(
    "jdk/internal/misc/Unsafe",
    &[
        leaf("getBoolean(L|getBooleanVolatile", |vm, args| some(get::<u8>(vm, args)?.get::<bool>())),
        leaf("getByte(L|getByteVolatile", get::<i8>),
        leaf("getChar(L|getCharVolatile|getCharUnaligned(Ljava/lang/Object;J)", get::<u16>),
        leaf("getShort(L|getShortVolatile|getShortUnaligned(Ljava/lang/Object;J)", get::<i16>),
        leaf("getInt(L|getIntVolatile|getIntUnaligned(Ljava/lang/Object;J)|getFloat(L|getFloatVolatile", get::<u32>),
        leaf("getReference|getReferenceVolatile|getReferenceAcquire", get::<u32>),
        leaf(
            "getLong(L|getLongVolatile|getLongUnaligned(Ljava/lang/Object;J)|getDouble(L|getDoubleVolatile",
            get::<u64>,
        ),
        leaf("putBoolean(L|putBooleanVolatile|putByte(L|putByteVolatile", put::<u8>),
        leaf(
            "putChar(L|putCharVolatile|putShort(L|putShortVolatile|putShortUnaligned(Ljava/lang/Object;JS)",
            put::<u16>,
        ),
        leaf("putInt(L|putIntVolatile|putIntUnaligned(Ljava/lang/Object;JI)|putFloat(L|putFloatVolatile", put::<u32>),
        leaf("putReference|putReferenceVolatile", put::<Ref>),
        leaf(
            "putLong(L|putLongVolatile|putLongUnaligned(Ljava/lang/Object;JJ)|putDouble(L|putDoubleVolatile",
            put::<u64>,
        ),
        leaf("compareAndSetInt", |vm, args| some(exchange::<u32>(vm, args)? == args.get::<u32>(3))),
        leaf("compareAndSetReference", |vm, args| some(exchange::<Ref>(vm, args)? == args.object(3))),
        leaf("compareAndSetLong", |vm, args| some(exchange::<u64>(vm, args)? == args.get::<u64>(3))),
        // The leaves give up only on a mapped file that has been cut short.
        native(
            "getBoolean|getByte|getChar|getShort|getInt|getLong|getFloat|getDouble|getByteVolatile|getCharVolatile|\
             getShortVolatile|getIntVolatile|getLongVolatile|getFloatVolatile|getDoubleVolatile|\
             putBoolean|putByte|putChar|putShort|putInt|putLong|putFloat|putDouble|putByteVolatile|putCharVolatile|\
             putShortVolatile|putIntVolatile|putLongVolatile|putFloatVolatile|putDoubleVolatile|\
             compareAndSetInt|compareAndSetLong|compareAndExchangeInt|compareAndExchangeLong|\
             setMemory0|copyMemory0|copySwapMemory0",
            |thread, _| {
                Err(thread.throw("java/lang/InternalError", "a fault occurred in an unsafe memory access operation"))
            },
        ),
        native(
            "objectFieldOffset0|staticFieldOffset0",
            |thread, args| ok(field_of(thread.vm, args.object(1)).offset()),
        ),
        native("objectFieldOffset1", |thread, args| {
            let name = strings::text_of(thread, args.object(2))?;
            let field = mirror::class_of(thread, args.object(1))?.fields().find(|field| field.name() == name);
            ok(field.ok_or_else(|| thread.throw("java/lang/InternalError", name))?.offset())
        }),
        native("staticFieldBase0", |thread, args| ok(field_of(thread.vm, args.object(1)).class.prepared_mirror())),
        native("arrayBaseOffset0", |_, _| ok(ELEMENTS)),
        native("ensureClassInitialized0", |thread, args| {
            ok(initialization::initialize(thread, &mirror::class_of(thread, args.object(1))?, InitCause::Reflection)?)
        }),
        native("allocateInstance", |thread, args| {
            ok(allocate_instance(thread, &mirror::class_of(thread, args.object(1))?)?)
        }),
        native("throwException", |thread, args| Err(Throw(thread.non_null(args.object(1))?))),
        native("park", park),
        native("unpark", |thread, args| {
            if let Some(other) = args.object(1).non_null().and_then(|object| scheduler::thread_of(thread.vm, object)) {
                scheduler::unpark_other(thread, &other);
            }
            ok(())
        }),
        native("allocateMemory0", |_, args| ok(args.warrant.address(0).reallocate(args.long_size(1)).number())),
        native("freeMemory0", |_, args| ok(args.address(1).free())),
        leaf("copyMemory0", copy),
    ],
)];

/// Uses `length` bytes at the address that an object at `index` and the offset after it name, unless they are lost.
#[inline]
pub fn access<T>(
    vm: &Vm,
    args: Arguments,
    index: usize,
    length: usize,
    action: impl FnOnce(Address) -> T,
) -> Option<T> {
    let place = vm.heap.address(args.warrant, args.object(index), args.long(index + 1));
    let result = action(place);
    vm.heap.bill(length);
    (!args.object(index).is_null() || !mapped_files::is_lost(place, length)).then_some(result)
}

fn get<T: Plain>(vm: &Vm, args: Arguments) -> Option<Slot> {
    access(vm, args, 1, size_of::<T>(), |place| place.read::<T>().into())
}

fn put<T: Plain>(vm: &Vm, args: Arguments) -> Option<Slot> {
    access(vm, args, 1, size_of::<T>(), |place| store(vm, args, place, args.get::<T>(3)).into())
}

/// `place` is what the object and the offset in `args` name.
#[inline]
fn store<T: Plain>(vm: &Vm, args: Arguments, place: Address, value: T) {
    place.write(value);
    if T::IS_REFERENCE && !args.object(1).is_null() {
        vm.heap.write_barrier(args.object(1), args.long_size(2));
    }
}

pub fn copy(vm: &Vm, args: Arguments) -> Option<Slot> {
    let length = args.long_size(5);
    access(vm, args, 1, length, |from| access(vm, args, 3, length, |to| from.copy_to(to, length).into()))?
}

/// Stores the last argument if the one before it is there. Returns what was there.
pub fn exchange<T: Plain + PartialEq>(vm: &Vm, args: Arguments) -> Option<T> {
    access(vm, args, 1, size_of::<T>(), |place| {
        let found = place.read::<T>();
        if found == args.get(3) {
            store(vm, args, place, args.get::<T>(4));
        }
        found
    })
}

fn park(thread: &Thread, args: Arguments) -> Result<Slot> {
    let timeout = match (args.get::<bool>(1), args.long(2)) {
        (false, 0) => None,
        (false, nanos) => Some(Duration::from_nanos(nanos.max(0) as u64)),
        (true, deadline) => {
            Some(Duration::from_millis(deadline.max(0) as u64).saturating_sub(thread.vm.scheduler.date()))
        }
    };
    if !thread.has_permit.get() && !thread.is_interrupted() && timeout != Some(Duration::ZERO) {
        scheduler::block(thread, Wait::Park, timeout);
    }
    ok(thread.has_permit.set(false))
}
