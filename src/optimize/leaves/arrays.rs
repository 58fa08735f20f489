//! Leaves for `java.util.Arrays`.

use super::string::{billed, range};
use crate::heap::{ELEMENTS, Plain, Slot};
use crate::natives::system::copy_alike;
use crate::natives::table::{Table, leaf, some};
use crate::runtime::memory::allocation;
use crate::runtime::{Arguments, Vm, size_of_kind};

pub const TABLE: Table = &[(
    "java/util/Arrays",
    &[
        leaf("fill([Z|fill([B", fill::<u8>),
        leaf("fill([C|fill([S", fill::<u16>),
        leaf("fill([I|fill([F", fill::<u32>),
        leaf("fill([J|fill([D", fill::<u64>),
        // Not for floating point, where all NaNs count as equal.
        leaf("equals([Z[Z)|equals([B[B)|equals([C[C)|equals([S[S)|equals([I[I)|equals([J[J)", |vm, args| {
            let size = size_of_kind(vm.classes.element_kind(vm.heap.class_id(args.object(0)))?);
            let bytes = |array| vm.heap.cells(array, ELEMENTS as usize, vm.heap.length(array) * size);
            some(vm.heap.compare(bytes(args.object(0)), bytes(args.object(1).non_null()?)).is_eq())
        }),
        leaf(
            "copyOf([ZI)|copyOf([BI)|copyOf([CI)|copyOf([II)|copyOf([JI)|copyOf([DI)|copyOf([Ljava/lang/Object;I)",
            |vm, args| copy_of(vm, args, 0, args.int(1)),
        ),
        leaf("copyOfRange([BII)|copyOfRange([CII)|copyOfRange([III)", |vm, args| {
            copy_of(vm, args, args.int(1), args.int(2))
        }),
    ],
)];

/// The arguments are the array, perhaps a range, and the value.
fn fill<T: Plain>(vm: &Vm, args: Arguments) -> Option<Slot> {
    let all = vm.heap.elements::<T>(args.object(0).non_null()?);
    let value = args.get(args.slots.len() - 1);
    let part = if args.slots.len() == 2 { all } else { all.get(range(args.int(1), args.int(2)))? };
    some(billed(vm, part).iter().for_each(|element| element.set(value)))
}

fn copy_of(vm: &Vm, args: Arguments, from: i32, to: i32) -> Option<Slot> {
    let original = args.object(0);
    let class = vm.heap.class_id(args.object(0));
    let available = vm.heap.length(original).checked_sub(usize::try_from(from).ok()?)?;
    let length = usize::try_from(to.checked_sub(from)?).ok().filter(|&length| length < 1 << 30)?;
    let copy = allocation::try_new_array(vm, class, size_of_kind(vm.classes.element_kind(class)?), length)?;
    copy_alike(vm, original, from as u32, copy, 0, available.min(length) as u32).and(some(copy))
}
