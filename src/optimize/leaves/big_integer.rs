//! The inner loops of a JDK's `BigInteger`. It keeps a number as ints, the highest first. Here they are paired up to
//! *limbs* of 64 bits, the lowest first, which leaves a quarter of the multiplications.

use std::cell::Cell;
use std::ops::RangeInclusive;

use crate::classfile::Kind;
use crate::heap::{Ref, Slot};
use crate::natives::table::{Table, leaf, some};
use crate::runtime::memory::allocation;
use crate::runtime::{Arguments, Vm, primitive_array_id};

pub const TABLE: Table = &[(
    "java/math/BigInteger",
    &[
        // (left, its length, right, its length, target)
        leaf("multiplyToLen([II[II[I)", |vm, args| {
            multiply(vm, number(vm, args, 0)?, number(vm, args, 2)?, args.object(4))
        }),
        // (number, its length, target)
        leaf("squareToLen([II[I)", |vm, args| multiply(vm, number(vm, args, 0)?, number(vm, args, 0)?, args.object(2))),
        // (number, modulus, its length, inverse)
        leaf("montReduce([I[III)", reduce),
    ],
)];

/// With fewer ints, pairing up takes longer than it saves. With more, other threads would wait too long.
const LENGTHS: RangeInclusive<usize> = 6..=4096;

/// The array at `index`, cut to the length that is the next argument.
fn number<'a>(vm: &'a Vm, args: Arguments, index: usize) -> Option<&'a [Cell<u32>]> {
    let length = args.get::<u32>(index + 1) as usize;
    vm.heap.elements(args.object(index).non_null()?).get(..length).filter(|_| LENGTHS.contains(&length))
}

fn limbs_of(ints: &[Cell<u32>]) -> Vec<u64> {
    ints.rchunks(2).map(|pair| pair.iter().fold(0, |limb, int| limb << 32 | u64::from(int.get()))).collect()
}

fn store(limbs: &[u64], ints: &[Cell<u32>]) {
    for (index, int) in ints.iter().rev().enumerate() {
        int.set((limbs[index / 2] >> (index % 2 * 32)) as u32);
    }
}

/// Adds `number * factor` to the first limbs of `sum`, and returns what is carried out of those.
fn add_multiple(sum: &mut [u64], number: &[u64], factor: u64) -> u64 {
    let mut carry = 0;
    for (total, &limb) in sum.iter_mut().zip(number) {
        (*total, carry) = limb.carrying_mul_add(factor, *total, carry);
    }
    carry
}

/// The product goes to the start of `target`, or into a new array if it does not fit there.
fn multiply(vm: &Vm, left: &[Cell<u32>], right: &[Cell<u32>], target: Ref) -> Option<Slot> {
    let length = left.len() + right.len();
    let has_room = !target.is_null() && vm.heap.length(target) >= length;
    let target =
        if has_room { target } else { allocation::try_new_array(vm, primitive_array_id(Kind::Int), 4, length)? };
    let left = limbs_of(left);
    let right = limbs_of(right);
    let mut product = vec![0; left.len() + right.len()];
    for (index, &factor) in right.iter().enumerate() {
        product[index + left.len()] = add_multiple(&mut product[index..], &left, factor);
    }
    vm.heap.bill(left.len().saturating_mul(right.len() * 8));
    store(&product, &vm.heap.elements(target)[..length]);
    some(target)
}

/// Montgomery's reduction: adds multiples of the modulus until the lower half is zero, and reduces the upper half.
fn reduce(vm: &Vm, args: Arguments) -> Option<Slot> {
    let ints = vm.heap.elements::<u32>(args.object(0).non_null()?);
    let modulus = number(vm, args, 1).filter(|modulus| modulus.len() % 2 == 0 && ints.len() == 2 * modulus.len())?;
    let modulus = limbs_of(modulus);
    // The argument is -1 / modulus, modulo 2³². One step of Newton's method makes it that modulo 2⁶⁴.
    let narrow = u64::from(args.get::<u32>(3));
    let inverse = narrow.wrapping_mul(narrow.wrapping_mul(modulus[0]).wrapping_add(2));
    if inverse.wrapping_mul(modulus[0]) != u64::MAX {
        return None;
    }
    let mut sum = limbs_of(ints);
    let mut has_overflowed = false;
    for index in 0..modulus.len() {
        let factor = sum[index].wrapping_mul(inverse);
        let carry = add_multiple(&mut sum[index..], &modulus, factor);
        let next = &mut sum[index + modulus.len()];
        (*next, has_overflowed) = next.carrying_add(carry, has_overflowed);
    }
    let upper = &mut sum[modulus.len()..];
    while has_overflowed || upper.iter().rev().ge(modulus.iter().rev()) {
        let has_borrowed = subtract(upper, &modulus);
        has_overflowed &= !has_borrowed;
    }
    vm.heap.bill(modulus.len().saturating_mul(modulus.len() * 8));
    store(&sum, ints);
    some(args.object(0))
}

/// Says whether it had to borrow from beyond the last limb.
fn subtract(difference: &mut [u64], number: &[u64]) -> bool {
    let mut has_borrowed = false;
    for (rest, &limb) in difference.iter_mut().zip(number) {
        (*rest, has_borrowed) = rest.borrowing_sub(limb, has_borrowed);
    }
    has_borrowed
}
