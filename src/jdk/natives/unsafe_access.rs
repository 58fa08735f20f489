//! The part of `jdk.internal.misc.Unsafe` that the embedded library does without.

use crate::heap::Ref;
use crate::natives::table::{Table, leaf, native, ok, some};
use crate::natives::unsafe_access::{access, copy, exchange};
use crate::runtime::memory::mirror;
use crate::runtime::size_of_kind;

pub const TABLE: Table = &[(
    "jdk/internal/misc/Unsafe",
    &[
        leaf("compareAndExchangeInt", |vm, args| some(exchange::<u32>(vm, args)?)),
        leaf("compareAndExchangeReference", |vm, args| some(exchange::<Ref>(vm, args)?)),
        leaf("compareAndExchangeLong", |vm, args| some(exchange::<u64>(vm, args)?)),
        leaf("fullFence|loadFence|storeFence", |_, _| some(())),
        native("arrayIndexScale0", |thread, args| {
            let component = mirror::class_of(thread, args.object(1))?.component.clone();
            ok(size_of_kind(component.ok_or_else(|| thread.illegal_argument("not an array class"))?.kind) as u32)
        }),
        native("shouldBeInitialized0", |thread, args| ok(!mirror::class_of(thread, args.object(1))?.is_initialized())),
        native("reallocateMemory0", |_, args| ok(args.address(1).reallocate(args.long_size(2)).number())),
        leaf("setMemory0", |vm, args| {
            access(vm, args, 1, args.long_size(3), |place| {
                place.with_bytes(args.long_size(3), |it| it.fill(args.get(4))).into()
            })
        }),
        leaf("copySwapMemory0", |vm, args| {
            copy(vm, args)?;
            let swap = |bytes: &mut [u8]| bytes.chunks_mut(args.long_size(6)).for_each(<[u8]>::reverse);
            access(vm, args, 3, args.long_size(5), |place| place.with_bytes(args.long_size(5), swap).into())
        }),
    ],
)];
