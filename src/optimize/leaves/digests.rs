//! A JDK's message digests: the steps that take in blocks. Many processors have instructions for them.

use std::cell::Cell;

use super::codes::pieces;
use super::string::billed;
use crate::heap::{Primitive, Slot};
use crate::natives::table::{Table, leaf, some};
use crate::runtime::{Arguments, Vm};

/// No other thread runs during a leaf. So many bytes take a few milliseconds.
const LONGEST: usize = 1 << 20;

pub const TABLE: Table = &[
    (
        "sun/security/provider/MD5|sun/security/provider/SHA|sun/security/provider/SHA2|sun/security/provider/SHA5",
        // (digest, array, start of the block)
        &[leaf("implCompress0", |vm, args| take_in(vm, args, args.int(2)).and(some(())))],
    ),
    // (digest, array, start of the first block, where the last may start)
    ("sun/security/provider/DigestBase", &[leaf("implCompressMultiBlock0", |vm, args| take_in(vm, args, args.int(3)))]),
];

/// Takes in each block that starts no later than `limit`, and gives the place after the last.
fn take_in(vm: &Vm, args: Arguments, limit: i32) -> Option<Slot> {
    let class = vm.class_of(args.object(0));
    match class.name.strip_prefix("sun/security/provider/")?.split('$').next()? {
        "MD5" => steps(vm, args, limit, md5::block_api::compress),
        "SHA" => steps(vm, args, limit, sha1::block_api::compress),
        "SHA2" => steps(vm, args, limit, sha2::block_api::compress256),
        "SHA5" => steps(vm, args, limit, sha2::block_api::compress512),
        _ => None,
    }
}

fn steps<Word: Primitive, const WORDS: usize, const BYTES: usize>(
    vm: &Vm,
    args: Arguments,
    limit: i32,
    compress: fn(&mut [Word; WORDS], &[[u8; BYTES]]),
) -> Option<Slot> {
    let start = args.get::<u32>(2) as usize;
    let span = usize::try_from(limit).ok()?.checked_sub(start).filter(|&span| span < LONGEST)?;
    let bytes = vm.heap.elements::<u8>(args.object(1).non_null()?).get(start..)?.get(..(span / BYTES + 1) * BYTES)?;
    let array = vm.unrooted_field(args.object(0), "state");
    let mut state = vm.heap.elements(array).first_chunk::<WORDS>()?.each_ref().map(Cell::get);
    for piece in pieces(billed(vm, bytes)) {
        compress(&mut state, piece.as_chunks().0);
    }
    vm.heap.write(array, 0, &state);
    some((start + bytes.len()) as i32)
}
