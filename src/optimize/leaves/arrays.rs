//! Leaves for `java.util.Arrays`, and for copying.

use std::cell::Cell;

use super::string::{billed, polynomial_hash, range};
use crate::classfile::Kind;
use crate::heap::{ELEMENTS, Primitive, Slot};
use crate::natives::system::{copy_alike, count_fitting};
use crate::natives::table::{Table, leaf, some};
use crate::os::vectors::with_wide_vectors;
use crate::runtime::memory::allocation;
use crate::runtime::{Arguments, Vm, size_of_kind};

/// No other thread runs during a leaf. Sorting this many takes about a millisecond.
const LONGEST_SORT: usize = 1 << 16;
/// Beyond this, the way through the native hardly counts.
const LONGEST_CHECKED_COPY: usize = 256;

pub const TABLE: Table = &[
    // A JDK splits a longer array, and comes here with each part: `sort(Sorter, array, depth, from, to)`.
    (
        "java/util/DualPivotQuicksort",
        &[
            leaf("sort(Ljava/util/DualPivotQuicksort$Sorter;[IIII)", |vm, args| sort::<i32>(vm, split_part(vm, args)?)),
            leaf("sort(Ljava/util/DualPivotQuicksort$Sorter;[JIII)", |vm, args| sort::<i64>(vm, split_part(vm, args)?)),
        ],
    ),
    ("jdk/internal/util/ArraysSupport", &[leaf("vectorizedMismatch", mismatch)]),
    (
        "java/lang/System",
        &[leaf("arraycopy", |vm, args| {
            copy_alike(vm, args.object(0), args.get(1), args.object(2), args.get(3), args.get(4))
                .or_else(|| copy_checked(vm, args))
        })],
    ),
    (
        "java/util/Arrays",
        &[
            leaf("fill([Z|fill([B", fill::<u8>),
            leaf("fill([C|fill([S", fill::<u16>),
            leaf("fill([I|fill([F", fill::<u32>),
            leaf("fill([J|fill([D", fill::<u64>),
            leaf("hashCode([B)", hash_code::<i8>),
            leaf("hashCode([C)", hash_code::<u16>),
            leaf("hashCode([I)", hash_code::<i32>),
            leaf("sort([I", |vm, args| sort::<i32>(vm, part_of(vm, args)?)),
            leaf("sort([J", |vm, args| sort::<i64>(vm, part_of(vm, args)?)),
            leaf("sort([D", sort_doubles),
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
    ),
];

/// Each method has two overloads: `(array)` and `(array, from, to)`. `fill` takes its value after those.
fn part_of<'a, T: Primitive>(vm: &'a Vm, args: Arguments) -> Option<&'a [Cell<T>]> {
    let all = vm.heap.elements::<T>(args.object(0).non_null()?);
    if args.slots.len() < 3 { Some(all) } else { all.get(range(args.int(1), args.int(2))) }
}

fn split_part<'a, T: Primitive>(vm: &'a Vm, args: Arguments) -> Option<&'a [Cell<T>]> {
    vm.heap.elements(args.object(1).non_null()?).get(range(args.int(3), args.int(4)))
}

fn sort<T: Primitive + Ord>(vm: &Vm, values: &[Cell<T>]) -> Option<Slot> {
    (values.len() <= LONGEST_SORT).then(|| vm.heap.sort(values).into())
}

fn fill<T: Primitive>(vm: &Vm, args: Arguments) -> Option<Slot> {
    let value = args.get(args.slots.len() - 1);
    let elements = billed(vm, part_of::<T>(vm, args)?);
    some(with_wide_vectors(move || elements.iter().for_each(|element| element.set(value))))
}

fn hash_code<T: Primitive + Into<i32>>(vm: &Vm, args: Arguments) -> Option<Slot> {
    some(polynomial_hash(1, billed(vm, part_of::<T>(vm, args)?)))
}

/// With a negative double's magnitude inverted, doubles are in the order of their bits as longs. Inverting again
/// gives the doubles back.
fn sort_doubles(vm: &Vm, args: Arguments) -> Option<Slot> {
    let values = part_of::<i64>(vm, args).filter(|values| values.len() <= LONGEST_SORT)?;
    // Which NaN comes first is up to the library.
    if values.iter().any(|bits| f64::from_bits(bits.get() as u64).is_nan()) {
        return None;
    }
    let invert = |bits: i64| if bits < 0 { bits ^ i64::MAX } else { bits };
    values.iter().for_each(|bits| bits.update(invert));
    vm.heap.sort(values);
    some(values.iter().for_each(|bits| bits.update(invert)))
}

fn copy_of(vm: &Vm, args: Arguments, from: i32, to: i32) -> Option<Slot> {
    let original = args.object(0);
    let class = vm.heap.class_id(args.object(0));
    let available = vm.heap.length(original).checked_sub(usize::try_from(from).ok()?)?;
    let length = array_length(to.checked_sub(from)?)?;
    let copy = allocation::try_new_array(vm, class, size_of_kind(vm.classes.element_kind(class)?), length)?;
    copy_alike(vm, original, from as u32, copy, 0, available.min(length) as u32).and(some(copy))
}

/// Between arrays of different classes, as in `toArray(new String[0])`, if each element fits.
fn copy_checked(vm: &Vm, args: Arguments) -> Option<Slot> {
    let length = args.int(4);
    let part = |index| {
        let array = args.object(index);
        vm.classes.element_kind(vm.heap.class_id(array)).filter(|&kind| kind == Kind::Reference)?;
        vm.heap.references(array).get(range(args.int(index + 1), args.int(index + 1).checked_add(length)?))
    };
    let elements = part(0).filter(|elements| elements.len() <= LONGEST_CHECKED_COPY)?;
    part(2)?;
    let do_all_fit = count_fitting(vm, args.object(0), elements, args.object(2)) == elements.len();
    let [from, to] = [1, 3].map(|index| args.int(index) as usize);
    do_all_fit.then(|| vm.heap.copy_references(args.object(0), from, args.object(2), to, elements.len()).into())
}

/// `(array, offset, array, offset, length, logarithm of an element's size)` gives the index of the first difference. It
/// compares whole words only. If those are equal, it gives the complement of the number of elements that are left.
fn mismatch(vm: &Vm, args: Arguments) -> Option<Slot> {
    let length = usize::try_from(args.int(4)).ok()?;
    let shift = Some(args.get::<u32>(5)).filter(|&shift| shift <= 3)?;
    let word = if shift < 2 { 4 } else { 8 };
    let compared = length.checked_mul(1 << shift)? / word * word;
    let bytes = |index| {
        let array = args.object(index);
        let size = size_of_kind(vm.classes.element_kind(vm.heap.class_id(array))?);
        let start = usize::try_from(args.long(index + 1)).ok()?.checked_sub(ELEMENTS as usize)?;
        vm.heap.cells::<u8>(array, ELEMENTS as usize, vm.heap.length(array) * size).get(start..)?.get(..compared)
    };
    let same = common_prefix(vm, bytes(0)?, bytes(2)?);
    some(if same < compared { (same >> shift) as i32 } else { !((length - (compared >> shift)) as i32) })
}

/// Skips long pieces that are equal, then short ones, and then single bytes.
fn common_prefix(vm: &Vm, left: &[Cell<u8>], right: &[Cell<u8>]) -> usize {
    let mut same = 0;
    for size in [1024, 32] {
        let pieces = left[same..].chunks(size).zip(right[same..].chunks(size));
        let equal = pieces.take_while(|(one, other)| vm.heap.compare(one, other).is_eq()).count();
        same = left.len().min(same + equal * size);
    }
    same + left[same..].iter().zip(&right[same..]).take_while(|(one, other)| one == other).count()
}

/// Lengths near the limit are left to the slow path, which knows their errors.
pub fn array_length(length: i32) -> Option<usize> {
    usize::try_from(length).ok().filter(|&length| length < 1 << 30)
}
