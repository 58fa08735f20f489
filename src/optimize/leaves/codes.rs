//! Base64 and checksums, from crates that use the processor's instructions for them.

use std::cell::Cell;

use base64::Engine;
use base64::engine::general_purpose;

use super::string::{billed, range};
use crate::heap::Slot;
use crate::natives::table::{Table, leaf, some};
use crate::runtime::{Arguments, Vm};

pub const TABLE: Table = &[
    ("java/util/Base64$Encoder", &[leaf("encodeBlock", encode)]),
    ("java/util/Base64$Decoder", &[leaf("decodeBlock", decode)]),
    (
        "java/util/zip/CRC32",
        &[
            leaf("update(II)", |_, args| some(zlib_rs::crc32::crc32(args.get(0), &[args.get(1)]))),
            // (sum, array, from, length)
            leaf("updateBytes0", |vm, args| {
                let bytes = part(vm, args, args.int(2).checked_add(args.int(3))?)?;
                some(pieces(bytes).fold(args.get(0), |sum, piece| zlib_rs::crc32::crc32(sum, &piece)))
            }),
        ],
    ),
    (
        "java/util/zip/CRC32C",
        // (complement of the sum, array, from, to)
        &[leaf("updateBytes", |vm, args| {
            let bytes = part(vm, args, args.int(3))?;
            some(!pieces(bytes).fold(!args.get::<u32>(0), |sum, piece| crc32c::crc32c_append(sum, &piece)))
        })],
    ),
];

/// No other thread runs during a leaf. This many bytes take a few milliseconds.
const LONGEST: usize = 16 << 20;
/// A multiple of 3 and of 4, for Base64, and of each digest's block.
const PIECE: usize = 3 << 11;

/// Of the array that is the second argument, from the index that is the third.
fn part<'a>(vm: &'a Vm, args: Arguments, end: i32) -> Option<&'a [Cell<u8>]> {
    let bytes = vm.heap.elements(args.object(1).non_null()?).get(range(args.int(2), end))?;
    (bytes.len() <= LONGEST).then(|| billed(vm, bytes))
}

/// Copies, since a crate takes no cells.
pub fn pieces(bytes: &[Cell<u8>]) -> impl Iterator<Item = Vec<u8>> {
    bytes.chunks(PIECE).map(|piece| piece.iter().map(Cell::get).collect())
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn engine(is_for_urls: bool) -> &'static impl Engine {
    use base64::engine::Simd;
    use general_purpose::NO_PAD;
    use std::sync::LazyLock;

    static STANDARD: LazyLock<Simd> = LazyLock::new(|| Simd::standard(NO_PAD));
    static URL_SAFE: LazyLock<Simd> = LazyLock::new(|| Simd::url_safe(NO_PAD));
    if is_for_urls { &*URL_SAFE } else { &*STANDARD }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn engine(is_for_urls: bool) -> &'static impl Engine {
    if is_for_urls { &general_purpose::URL_SAFE_NO_PAD } else { &general_purpose::STANDARD_NO_PAD }
}

/// Both methods take `(this, source, from, to, target, from, is for URLs)`. This is the target, if it has the room.
fn target<'a>(vm: &'a Vm, args: Arguments, length: usize) -> Option<&'a [Cell<u8>]> {
    let array = args.object(4).non_null().filter(|&array| array != args.object(1))?;
    vm.heap.elements(array).get(args.get::<u32>(5) as usize..)?.get(..length)
}

fn store(bytes: &[u8], target: &[Cell<u8>]) {
    target.iter().zip(bytes).for_each(|(cell, &byte)| cell.set(byte));
}

fn encode(vm: &Vm, args: Arguments) -> Option<Slot> {
    let bytes = part(vm, args, args.int(3)).filter(|bytes| bytes.len() % 3 == 0)?;
    let target = target(vm, args, bytes.len() / 3 * 4)?;
    let engine = engine(args.get(6));
    for (piece, target) in pieces(bytes).zip(target.chunks(PIECE / 3 * 4)) {
        let mut text = vec![0; target.len()];
        engine.encode_slice(piece, &mut text).ok()?;
        store(&text, target);
    }
    some(())
}

/// Decodes the whole groups of four, short of one with padding, and gives the number of bytes. A foreign character leaves
/// it all to Java. The last argument says that those are to be expected.
fn decode(vm: &Vm, args: Arguments) -> Option<Slot> {
    let text = part(vm, args, args.int(3)).filter(|_| !args.get::<bool>(7))?;
    let mut groups = text.as_chunks::<4>().0;
    if let [others @ .., last] = groups
        && last[3].get() == b'='
    {
        groups = others;
    }
    let target = target(vm, args, groups.len() * 3)?;
    let engine = engine(args.get(6));
    for (piece, target) in pieces(groups.as_flattened()).zip(target.chunks(PIECE / 4 * 3)) {
        store(&engine.decode(piece).ok()?, target);
    }
    some(target.len() as i32)
}
