//! `java.util.zip.CRC32`

use std::cell::Cell;

use zlib_rs::crc32::crc32;

use super::fd;
use super::table::{Table, native, ok};

pub const TABLE: Table = &[(
    "java/util/zip/CRC32",
    &[
        native("update", |_, args| ok(crc32(args.get(0), &[args.get(1)]))),
        native("updateBytes0", |thread, args| {
            let mut sum = args.get(0);
            // In pieces, so that a large array is not copied whole.
            for piece in fd::byte_range(thread, args, 1)?.chunks(16 << 10) {
                let bytes: Vec<u8> = piece.iter().map(Cell::get).collect();
                sum = crc32(sum, &bytes);
            }
            ok(sum)
        }),
    ],
)];
