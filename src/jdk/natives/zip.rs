//! `java.util.zip`: `Adler32`, `Inflater` and `Deflater`.

use std::cell::{Cell, RefCell};

use slab::Slab;
use zlib_rs::adler32::adler32;
use zlib_rs::crc32::crc32;
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Inflate, InflateError, InflateFlush, Status, Strategy};

use crate::heap::{ELEMENTS, Slot};
use crate::natives::fd;
use crate::natives::table::{Table, native, ok};
use crate::os::memory::Address;
use crate::runtime::throw::require_address_space;
use crate::runtime::{Arguments, Result, Thread};

const WINDOW_BITS: u8 = 15;
/// More than a codec's tables take. They lie outside the heap.
const CODEC_BYTES: usize = 1 << 20;

/// What a Java object knows by a number. That is one more than its key here, since 0 means closed.
struct Stream<T> {
    codec: T,
    /// Whether the data is framed by zlib's header and checksum.
    is_wrapped: bool,
    /// The Adler-32 of the plain data so far, or of the dictionary that is wanted.
    checksum: u32,
}

thread_local! {
    static INFLATERS: RefCell<Slab<Stream<Inflate>>> = RefCell::default();
    static DEFLATERS: RefCell<Slab<Stream<(Deflate, DeflateConfig)>>> = RefCell::default();
}

pub const TABLE: Table = &[
    (
        "java/util/zip/CRC32",
        &[native("updateByteBuffer0", |_, args| {
            checksum(crc32, args, (args.address(1).plus(args.size(2)), args.size(3)))
        })],
    ),
    (
        "java/util/zip/Adler32",
        &[
            native("update", |_, args| ok(adler32(args.get(0), &[args.get(1)]))),
            native("updateBytes", |thread, args| checksum(adler32, args, in_array(thread, args, 1)?)),
            native("updateByteBuffer", |_, args| {
                checksum(adler32, args, (args.address(1).plus(args.size(2)), args.size(3)))
            }),
        ],
    ),
    (
        "java/util/zip/Inflater",
        &[
            native("init", |thread, args| {
                let is_wrapped = !args.get::<bool>(0);
                require_address_space(thread, CODEC_BYTES)?;
                ok(INFLATERS.with_borrow_mut(|all| open(all, Inflate::new(is_wrapped, WINDOW_BITS), is_wrapped)))
            }),
            native("setDictionary", |thread, args| inflater_dictionary(thread, args, in_array(thread, args, 1)?)),
            native("setDictionaryBuffer", |thread, args| inflater_dictionary(thread, args, in_buffer(args, 1))),
            native("inflateBytesBytes", |thread, args| {
                inflate(thread, args, in_array(thread, args, 2)?, in_array(thread, args, 5)?)
            }),
            native("inflateBytesBuffer", |thread, args| {
                inflate(thread, args, in_array(thread, args, 2)?, in_buffer(args, 5))
            }),
            native("inflateBufferBytes", |thread, args| {
                inflate(thread, args, in_buffer(args, 2), in_array(thread, args, 4)?)
            }),
            native("inflateBufferBuffer", |thread, args| inflate(thread, args, in_buffer(args, 2), in_buffer(args, 4))),
            native("getAdler", |_, args| ok(INFLATERS.with_borrow(|all| all[key(args, 0)].checksum))),
            native("reset", |_, args| {
                INFLATERS.with_borrow_mut(|all| {
                    let stream = &mut all[key(args, 0)];
                    stream.checksum = 1;
                    ok(stream.codec.reset(stream.is_wrapped))
                })
            }),
            native("end", |_, args| ok(INFLATERS.with_borrow_mut(|all| drop(all.try_remove(key(args, 0)))))),
        ],
    ),
    (
        "java/util/zip/Deflater",
        &[
            native("init", |thread, args| {
                let level = args.int(0);
                let is_wrapped = !args.get::<bool>(2);
                if !(-1..=9).contains(&level) {
                    return Err(thread.new_exception("java/lang/IllegalArgumentException", None));
                }
                let window_bits = i32::from(WINDOW_BITS) * if is_wrapped { 1 } else { -1 };
                let config =
                    DeflateConfig { level, window_bits, strategy: strategy(args.int(1)), ..DeflateConfig::default() };
                require_address_space(thread, CODEC_BYTES)?;
                ok(DEFLATERS.with_borrow_mut(|all| open(all, (Deflate::new_with_config(config), config), is_wrapped)))
            }),
            native("setDictionary", |thread, args| deflater_dictionary(thread, args, in_array(thread, args, 1)?)),
            native("setDictionaryBuffer", |thread, args| deflater_dictionary(thread, args, in_buffer(args, 1))),
            native("deflateBytesBytes", |thread, args| {
                deflate(args, in_array(thread, args, 2)?, in_array(thread, args, 5)?)
            }),
            native("deflateBytesBuffer", |thread, args| deflate(args, in_array(thread, args, 2)?, in_buffer(args, 5))),
            native("deflateBufferBytes", |thread, args| deflate(args, in_buffer(args, 2), in_array(thread, args, 4)?)),
            native("deflateBufferBuffer", |_, args| deflate(args, in_buffer(args, 2), in_buffer(args, 4))),
            native("getAdler", |_, args| ok(DEFLATERS.with_borrow(|all| all[key(args, 0)].checksum))),
            native("reset", |_, args| {
                DEFLATERS.with_borrow_mut(|all| {
                    let stream = &mut all[key(args, 0)];
                    stream.checksum = 1;
                    ok(stream.codec.0.reset())
                })
            }),
            native("end", |_, args| ok(DEFLATERS.with_borrow_mut(|all| drop(all.try_remove(key(args, 0)))))),
        ],
    ),
];

/// Where some bytes are, and how many.
type Range = (Address, usize);

fn in_array(thread: &Thread, args: Arguments, first: usize) -> Result<Range> {
    let bytes: &[Cell<u8>] = fd::byte_range(thread, args, first)?;
    Ok((
        thread.vm.heap.address(args.warrant, args.object(first), i64::from(ELEMENTS) + i64::from(args.int(first + 1))),
        bytes.len(),
    ))
}

fn in_buffer(args: Arguments, first: usize) -> Range {
    (args.address(first), args.size(first + 1))
}

/// Lends the input and the output together. A program may give one array for both, and then the input is copied.
fn with_both<R>((from, length): Range, (to, room): Range, action: impl FnOnce(&[u8], &mut [u8]) -> R) -> R {
    if from < to.plus(room) && to < from.plus(length) {
        let input = from.with_bytes(length, |input| input.to_vec());
        return to.with_bytes(room, |output| action(&input, output));
    }
    from.with_bytes(length, |input| to.with_bytes(room, |output| action(input, output)))
}

fn checksum(update: fn(u32, &[u8]) -> u32, args: Arguments, (start, length): Range) -> Result<Slot> {
    ok(start.with_bytes(length, |bytes| update(args.get(0), bytes)))
}

fn open<T>(all: &mut Slab<Stream<T>>, codec: T, is_wrapped: bool) -> u64 {
    all.insert(Stream { codec, is_wrapped, checksum: 1 }) as u64 + 1
}

fn key(args: Arguments, index: usize) -> usize {
    args.long(index) as usize - 1
}

fn strategy(number: i32) -> Strategy {
    Strategy::try_from(number).unwrap_or_default()
}

fn inflater_dictionary(thread: &Thread, args: Arguments, (start, length): Range) -> Result<Slot> {
    let accepted = INFLATERS.with_borrow_mut(|all| {
        let stream = &mut all[key(args, 0)];
        start.with_bytes(length, |bytes| stream.codec.set_dictionary(bytes)).map(|_| stream.checksum = 1)
    });
    ok(accepted.map_err(|_| thread.new_exception("java/lang/IllegalArgumentException", None))?)
}

fn deflater_dictionary(thread: &Thread, args: Arguments, (start, length): Range) -> Result<Slot> {
    let accepted = DEFLATERS.with_borrow_mut(|all| {
        let stream = &mut all[key(args, 0)];
        start.with_bytes(length, |bytes| stream.codec.0.set_dictionary(bytes)).map(|sum| stream.checksum = sum)
    });
    ok(accepted.map_err(|error| thread.illegal_argument(error.as_str()))?)
}

/// Two counts of 31 bits and two flags, as the library unpacks them.
fn progress(read: u64, written: u64, is_finished: bool, flag: bool) -> Result<Slot> {
    ok(read | written << 31 | u64::from(is_finished) << 62 | u64::from(flag) << 63)
}

fn inflate(thread: &Thread, args: Arguments, input: Range, output: Range) -> Result<Slot> {
    let (outcome, read, written, message) = INFLATERS.with_borrow_mut(|all| {
        let Stream { codec, is_wrapped, checksum } = &mut all[key(args, 1)];
        let read_before = codec.total_in();
        let written_before = codec.total_out();
        with_both(input, output, |input, output| {
            let outcome = codec.decompress(input, output, InflateFlush::SyncFlush);
            let written = codec.total_out() - written_before;
            match outcome {
                Err(InflateError::NeedDict { dict_id }) => *checksum = dict_id,
                _ if *is_wrapped => *checksum = adler32(*checksum, &output[..written as usize]),
                _ => {}
            }
            (outcome, codec.total_in() - read_before, written, codec.error_message())
        })
    });
    match outcome {
        Ok(status) => progress(read, written, status == Status::StreamEnd, false),
        Err(InflateError::NeedDict { .. }) => progress(read, written, false, true),
        Err(_) => {
            thread.vm.fill(args.object(0), &[("inputConsumed", read.into()), ("outputConsumed", written.into())]);
            Err(thread.new_exception("java/util/zip/DataFormatException", message))
        }
    }
}

/// The last two arguments are zlib's flush mode, and new settings: a bit for whether any, two of strategy, the level.
fn deflate(args: Arguments, input: Range, output: Range) -> Result<Slot> {
    let flush = args.int(args.slots.len() - 2);
    let settings = args.int(args.slots.len() - 1);
    DEFLATERS.with_borrow_mut(|all| {
        let Stream { codec: (codec, config), is_wrapped, checksum } = &mut all[key(args, 1)];
        let mut flush = DeflateFlush::try_from(flush).unwrap_or_default();
        let mut is_pending = settings & 1 != 0;
        if is_pending {
            config.level = settings >> 3;
            config.strategy = strategy(settings >> 1 & 3);
            // A call that brings settings only applies them. If the stream has not begun, that writes nothing.
            if codec.total_in() == 0 && codec.total_out() == 0 {
                let has_dictionary = *checksum != 1;
                if has_dictionary {
                    let _ = codec.set_level(config.level);
                } else {
                    *codec = Deflate::new_with_config(*config);
                }
                return progress(0, 0, false, false);
            }
            // The level can change only between blocks.
            flush = DeflateFlush::Block;
        }
        let read_before = codec.total_in();
        let written_before = codec.total_out();
        with_both(input, output, |input, output| {
            let status = codec.compress(input, output, flush);
            let read = codec.total_in() - read_before;
            let written = codec.total_out() - written_before;
            // Until there is input, the checksum is the dictionary's.
            if *is_wrapped && read_before + read > 0 {
                *checksum = adler32(if read_before == 0 { 1 } else { *checksum }, &input[..read as usize]);
            }
            if is_pending && written < output.len() as u64 {
                // Should the level stay as it was, the data is just as valid.
                let _ = codec.set_level(config.level);
                is_pending = false;
            }
            progress(read, written, status == Ok(Status::StreamEnd), is_pending)
        })
    })
}
