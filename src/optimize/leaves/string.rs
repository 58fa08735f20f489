//! `java.lang.String`. The leaves take the common case, Latin-1 text and good arguments, and pass all others to Java.

use std::cell::Cell;
use std::ops::Range;

use crate::classfile::Kind;
use crate::heap::{ELEMENTS, Ref, Slot};
use crate::natives::string::latin1;
use crate::natives::table::{Table, leaf, some};
use crate::os::vectors::with_wide_vectors;
use crate::runtime::memory::allocation;
use crate::runtime::{Arguments, Vm, primitive_array_id};

pub const TABLE: Table = &[
    (
        "java/lang/String",
        &[
            leaf("charAt", |vm, args| {
                let (value, coder) = vm.string_parts(args.object(0));
                let index = args.get::<u32>(1) as usize;
                match coder {
                    0 => some(vm.heap.elements::<u8>(value).get(index)?.get()),
                    _ => some(units(vm, value).get(index)?.get()),
                }
            }),
            leaf("equals", equals),
            leaf("hashCode", hash_code),
            leaf("compareTo(Ljava/lang/String;)", |vm, args| {
                let left = latin1(vm, args.object(0))?;
                let right = latin1(vm, args.object(1))?;
                let same = left.iter().zip(right).take_while(|(one, other)| one == other).count();
                vm.heap.bill(same);
                some(match (left.get(same), right.get(same)) {
                    (Some(one), Some(other)) => i32::from(one.get()) - i32::from(other.get()),
                    _ => left.len() as i32 - right.len() as i32,
                })
            }),
            leaf("startsWith(Ljava/lang/String;)", |vm, args| {
                some(latin1(vm, args.object(0))?.starts_with(billed(vm, latin1(vm, args.object(1))?)))
            }),
            leaf("endsWith", |vm, args| {
                some(latin1(vm, args.object(0))?.ends_with(billed(vm, latin1(vm, args.object(1))?)))
            }),
            leaf("indexOf(I)", |vm, args| index_of(vm, args, 0, &[Cell::new(args.int(1).try_into().ok()?)])),
            leaf("indexOf(II)", |vm, args| index_of(vm, args, args.int(2), &[Cell::new(args.int(1).try_into().ok()?)])),
            leaf("indexOf(Ljava/lang/String;)", |vm, args| index_of(vm, args, 0, latin1(vm, args.object(1))?)),
            leaf("indexOf(Ljava/lang/String;I)", |vm, args| {
                index_of(vm, args, args.int(2), latin1(vm, args.object(1))?)
            }),
            leaf("lastIndexOf(I)", |vm, args| {
                let text = latin1(vm, args.object(0))?;
                let position = text.iter().rposition(|byte| i32::from(byte.get()) == args.int(1));
                vm.heap.bill(text.len() - position.unwrap_or(0));
                some(position.map_or(-1, |position| position as i32))
            }),
            leaf("substring(II)", |vm, args| {
                let text = latin1(vm, args.object(0))?;
                let part =
                    text.get(range(args.int(1), args.int(2))).filter(|part| (1..text.len()).contains(&part.len()))?;
                join(vm, &[part])
            }),
            leaf("concat", |vm, args| {
                join(vm, &[latin1(vm, args.object(0))?, latin1(vm, args.object(1)).filter(|it| !it.is_empty())?])
            }),
            leaf("getChars(II[CI)", |vm, args| {
                let text = latin1(vm, args.object(0))?.get(range(args.int(1), args.int(2)))?;
                inflate(billed(vm, text), vm.heap.elements(args.object(3).non_null()?), args.int(4))
            }),
            leaf("toCharArray", |vm, args| {
                let text = latin1(vm, args.object(0))?;
                let array = allocation::try_new_array(vm, primitive_array_id(Kind::Char), 2, text.len())?;
                inflate(billed(vm, text), vm.heap.elements(array), 0).and(some(array))
            }),
            leaf("<init>([C)", |vm, args| from_chars(vm, args, 0..vm.heap.length(args.object(1)))),
            leaf("<init>([CII)", |vm, args| {
                from_chars(vm, args, range(args.int(2), args.int(2).checked_add(args.int(3))?))
            }),
        ],
    ),
    (
        "java/lang/StringUTF16",
        &[
            leaf("getChar", |vm, args| some(units(vm, args.object(0)).get(args.get::<u32>(1) as usize)?.get())),
            leaf("putChar", |vm, args| {
                some(units(vm, args.object(0)).get(args.get::<u32>(1) as usize)?.set(args.get(2)))
            }),
        ],
    ),
    // A real JDK counts on a compiler for these loops.
    (
        "java/lang/StringLatin1",
        &[leaf("inflate([BI[CII)", |vm, args| {
            let text =
                vm.heap.elements(args.object(0)).get(range(args.int(1), args.int(1).checked_add(args.int(4))?))?;
            inflate(billed(vm, text), vm.heap.elements(args.object(2).non_null()?), args.int(3))
        })],
    ),
    (
        "java/lang/StringCoding",
        &[
            leaf("countPositives([BII)", |vm, args| some(ascii_prefix(vm, args)? as u32)),
            leaf("hasNegatives([BII)", |vm, args| some(ascii_prefix(vm, args)? as i32 != args.int(2))),
        ],
    ),
];

/// A negative bound becomes one that no slice has.
pub fn range(start: i32, end: i32) -> Range<usize> {
    start as u32 as usize..end as u32 as usize
}

/// Elements that are about to be worked through.
#[inline]
pub fn billed<'a, T>(vm: &Vm, elements: &'a [T]) -> &'a [T] {
    vm.heap.bill(size_of_val(elements));
    elements
}

fn units(vm: &Vm, value: Ref) -> &[Cell<u16>] {
    vm.heap.cells(value, ELEMENTS as usize, vm.heap.length(value) / 2)
}

/// A string of `length` zeros, for the caller to fill in.
#[inline]
fn new_blank(vm: &Vm, length: usize) -> Option<(Ref, &[Cell<u8>])> {
    let known = vm.known();
    let value = allocation::try_new_array(vm, primitive_array_id(Kind::Byte), 1, length)?;
    let string = vm.heap.allocate_in_leaf(known.string.id, known.string.instance_bytes as usize)?;
    vm.heap.set(string, known.string_value, value);
    Some((string, vm.heap.elements(value)))
}

pub fn new_latin1(vm: &Vm, text: &[u8]) -> Option<Slot> {
    let (string, bytes) = new_blank(vm, text.len())?;
    bytes.iter().zip(text).for_each(|(byte, &value)| byte.set(value));
    some(string)
}

#[inline]
pub fn join(vm: &Vm, parts: &[&[Cell<u8>]]) -> Option<Slot> {
    let (string, mut rest) = new_blank(vm, parts.iter().map(|part| part.len()).sum())?;
    for part in parts {
        vm.heap.copy(part, rest.split_off(..part.len())?);
    }
    some(string)
}

fn equals(vm: &Vm, args: Arguments) -> Option<Slot> {
    let this = args.object(0);
    let other = args.object(1);
    if this == other || vm.heap.class_id(other) != vm.heap.class_id(this) {
        return some(this == other);
    }
    let (left, left_coder) = vm.string_parts(this);
    let (right, right_coder) = vm.string_parts(other);
    let left = vm.heap.elements(left);
    let right = vm.heap.elements(right);
    some(left_coder == right_coder && left.len() == right.len() && vm.heap.compare(left, right).is_eq())
}

fn hash_code(vm: &Vm, args: Arguments) -> Option<Slot> {
    let hash = &vm.heap.cells::<u32>(args.object(0), vm.known().string_hash as usize, 1)[0];
    if hash.get() == 0 {
        hash.set(polynomial_hash(0, billed(vm, latin1(vm, args.object(0))?)) as u32);
    }
    some(hash.get())
}

/// What `hash = 31 * hash + value` gives for all the values.
#[inline]
pub fn polynomial_hash<T: Copy + Into<i32>>(start: i32, values: &[Cell<T>]) -> i32 {
    const LANES: usize = 64;
    if values.len() < 2 * LANES {
        return short_hash(start, values);
    }
    // Each lane hashes every 64th value, which vector instructions do side by side. Then the lanes are hashed.
    let (rows, rest) = values.as_chunks::<LANES>();
    with_wide_vectors(|| {
        let mut lanes = [0_i32; LANES];
        lanes[LANES - 1] = start;
        for row in rows {
            for (lane, value) in lanes.iter_mut().zip(row) {
                *lane = lane.wrapping_mul(const { 31_i32.wrapping_pow(LANES as u32) }).wrapping_add(value.get().into());
            }
        }
        short_hash(short_hash(0, &lanes.map(Cell::new)), rest)
    })
}

#[inline]
fn short_hash<T: Copy + Into<i32>>(start: i32, values: &[Cell<T>]) -> i32 {
    let step = |hash: i32, value: &Cell<T>| hash.wrapping_mul(31).wrapping_add(value.get().into());
    // Eight steps give hash * 31⁸ + the hash of those eight. So the processor can work on several groups at once.
    let (groups, rest) = values.as_chunks::<8>();
    let mut hash = start;
    for group in groups {
        hash = hash.wrapping_mul(31i32.wrapping_pow(8)).wrapping_add(group.iter().fold(0, step));
    }
    rest.iter().fold(hash, step)
}

fn index_of(vm: &Vm, args: Arguments, from: i32, wanted: &[Cell<u8>]) -> Option<Slot> {
    let rest = latin1(vm, args.object(0))?.get(from as u32 as usize..)?;
    let position = vm.heap.find(rest, wanted);
    some(position.map_or(-1, |position| from + position as i32))
}

fn inflate(text: &[Cell<u8>], chars: &[Cell<u16>], at: i32) -> Option<Slot> {
    let target = chars.get(at as u32 as usize..)?.get(..text.len())?;
    some(target.iter().zip(text).for_each(|(unit, byte)| unit.set(byte.get().into())))
}

fn from_chars(vm: &Vm, args: Arguments, range: Range<usize>) -> Option<Slot> {
    let chars = billed(vm, vm.heap.elements::<u16>(args.object(1).non_null()?).get(range)?);
    if chars.iter().fold(0, |bits, unit| bits | unit.get()) > 0xFF {
        return None;
    }
    let value = allocation::try_new_array(vm, primitive_array_id(Kind::Byte), 1, chars.len())?;
    vm.heap.elements::<u8>(value).iter().zip(chars).for_each(|(byte, unit)| byte.set(unit.get() as u8));
    some(vm.heap.set(args.object(0), vm.known().string_value, value))
}

fn ascii_prefix(vm: &Vm, args: Arguments) -> Option<usize> {
    let bytes = vm
        .heap
        .elements::<u8>(args.object(0).non_null()?)
        .get(range(args.int(1), args.int(1).checked_add(args.int(2))?))?;
    let is_ascii = |group: &&[Cell<u8>; 32]| group.iter().fold(0, |bits, byte| bits | byte.get()).is_ascii();
    let in_groups = 32 * billed(vm, bytes).as_chunks().0.iter().take_while(is_ascii).count();
    Some(in_groups + bytes[in_groups..].iter().take_while(|byte| byte.get().is_ascii()).count())
}
