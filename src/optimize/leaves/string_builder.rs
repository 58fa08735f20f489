//! Leaves for `java.lang.StringBuilder`, while its text is Latin-1 and there is room.

use std::cell::Cell;

use super::string::join;
use crate::classfile::Kind;
use crate::heap::{Ref, Slot};
use crate::natives::string::latin1;
use crate::natives::table::{Table, leaf, some};
use crate::runtime::memory::allocation;
use crate::runtime::{Arguments, Vm, primitive_array_id};

pub const TABLE: Table = &[
    (
        "java/lang/StringBuilder",
        &[
            leaf("append(Ljava/lang/String;)Ljava/lang/StringBuilder;", |vm, args| {
                let text = latin1(vm, args.object(1))?;
                vm.heap.copy(text, extend(vm, args.object(0), text.len())?);
                some(args.object(0))
            }),
            leaf("append(C)Ljava/lang/StringBuilder;", |vm, args| {
                append(vm, args, &[args.get::<u16>(1).try_into().ok()?])
            }),
            leaf("append(I)Ljava/lang/StringBuilder;", |vm, args| {
                append(vm, args, itoa::Buffer::new().format(args.int(1)).as_bytes())
            }),
            leaf("append(J)Ljava/lang/StringBuilder;", |vm, args| {
                append(vm, args, itoa::Buffer::new().format(args.long(1)).as_bytes())
            }),
            leaf("charAt", |vm, args| some(text(vm, args.object(0))?.get(args.get::<u32>(1) as usize)?.get())),
            // Releases differ in whether an empty result is a new string.
            leaf("toString", |vm, args| join(vm, &[text(vm, args.object(0)).filter(|text| !text.is_empty())?])),
        ],
    ),
    ("java/lang/String", &[leaf("<init>(Ljava/lang/StringBuilder;)", string_from_builder)]),
];

fn string_from_builder(vm: &Vm, args: Arguments) -> Option<Slot> {
    let text = text(vm, args.object(1).non_null()?)?;
    let value = allocation::try_new_array(vm, primitive_array_id(Kind::Byte), 1, text.len())?;
    vm.heap.copy(text, vm.heap.elements(value));
    some(vm.heap.set(args.object(0), vm.known().string_value, value))
}

/// A builder's bytes, with the spare ones, and its count.
#[inline]
fn parts(vm: &Vm, builder: Ref) -> Option<(&[Cell<u8>], &Cell<u32>)> {
    let offsets = || ["value", "coder", "count"].map(|field| vm.class_of(builder).offset_of(field));
    let [value, coder, count] = *vm.known().builder_fields.get_or_init(offsets);
    let is_latin1 = vm.heap.get::<u8>(builder, coder) == 0;
    is_latin1.then(|| (vm.heap.elements(vm.heap.get(builder, value)), &vm.heap.cells(builder, count as usize, 1)[0]))
}

#[inline]
fn text(vm: &Vm, builder: Ref) -> Option<&[Cell<u8>]> {
    parts(vm, builder).and_then(|(bytes, count)| bytes.get(..count.get() as usize))
}

/// Makes the text longer, and returns the new part.
#[inline]
fn extend(vm: &Vm, builder: Ref, length: usize) -> Option<&[Cell<u8>]> {
    let (bytes, count) = parts(vm, builder)?;
    bytes.get(count.get() as usize..)?.get(..length).inspect(|_| count.update(|count| count + length as u32))
}

#[inline]
fn append(vm: &Vm, args: Arguments, text: &[u8]) -> Option<Slot> {
    extend(vm, args.object(0), text.len())?.iter().zip(text).for_each(|(byte, &value)| byte.set(value));
    some(args.object(0))
}
