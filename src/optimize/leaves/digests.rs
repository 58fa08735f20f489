//! A JDK's message digests: the step that takes in one block. Many processors have instructions for it.

use std::cell::Cell;

use crate::heap::{Primitive, Slot};
use crate::natives::table::{Table, leaf, some};
use crate::runtime::{Arguments, Vm};

const STEP: &str = "implCompress0";

pub const TABLE: Table = &[
    ("sun/security/provider/MD5", &[leaf(STEP, |vm, args| step(vm, args, md5::block_api::compress))]),
    ("sun/security/provider/SHA", &[leaf(STEP, |vm, args| step(vm, args, sha1::block_api::compress))]),
    ("sun/security/provider/SHA2", &[leaf(STEP, |vm, args| step(vm, args, sha2::block_api::compress256))]),
    ("sun/security/provider/SHA5", &[leaf(STEP, |vm, args| step(vm, args, sha2::block_api::compress512))]),
];

/// The arguments are the digest, an array, and where in that the block starts.
fn step<Word: Primitive, const WORDS: usize, const BYTES: usize>(
    vm: &Vm,
    args: Arguments,
    compress: fn(&mut [Word; WORDS], &[[u8; BYTES]]),
) -> Option<Slot> {
    let bytes = vm.heap.elements::<u8>(args.object(1).non_null()?).get(args.get::<u32>(2) as usize..)?;
    let block = bytes.first_chunk::<BYTES>()?.each_ref().map(Cell::get);
    vm.heap.bill(BYTES);
    let array = vm.unrooted_field(args.object(0), "state");
    let mut state = vm.heap.elements(array).first_chunk::<WORDS>()?.each_ref().map(Cell::get);
    compress(&mut state, &[block]);
    some(vm.heap.write(array, 0, &state))
}
