//! The dispatchers of `sun.nio.ch`, which move bytes between a descriptor and memory outside the heap.

use std::io::{self, Seek, SeekFrom};

use super::fd::{self, END, INTERRUPTED, UNAVAILABLE};
use super::table::{Table, native, ok};
use crate::heap::Slot;
use crate::os::memory::Address;
use crate::os::{Interest, descriptors};
use crate::runtime::{Arguments, Result, Thread};

pub const TABLE: Table = &[
    (
        "sun/nio/ch/FileDispatcherImpl|sun/nio/ch/UnixFileDispatcherImpl|\
         sun/nio/ch/SocketDispatcher|sun/nio/ch/DatagramDispatcher",
        &[
            native("read0", |thread, args| {
                if fd::must_read_aside(fd::number_in(thread, args.object(0))) {
                    return read_aside(thread, args, args.address(1), args.size(2));
                }
                read(thread, args, |file| args.address(1).with_bytes(args.size(2), |it| descriptors::read(file, it)))
            }),
            native("write0", |thread, args| written(thread, write(thread, args, args.address(1), args.size(2)))),
        ],
    ),
    (
        "sun/nio/ch/FileDispatcherImpl|sun/nio/ch/UnixFileDispatcherImpl|sun/nio/ch/UnixDispatcher",
        &[
            // The number may soon be another file's, which the collector must not close along with this object.
            native("close0", |thread, args| {
                let number = fd::number_in(thread, args.object(0));
                fd::set_number_in(thread, thread.non_null(args.object(0))?, -1);
                fd::io_result(thread, fd::close(thread, number))
            }),
            // The number stays taken until the threads that use it have noticed.
            native("preClose0", |thread, args| {
                fd::io_result(
                    thread,
                    fd::release(thread, fd::number_in(thread, args.object(0)), descriptors::neutralize),
                )
            }),
        ],
    ),
    (
        "sun/nio/ch/IOUtil",
        &[
            native("setfdVal", |thread, args| ok(thread.vm.set_field(args.object(0), "fd", args.int(1)))),
            native("configureBlocking", |thread, args| {
                fd::io_result(thread, descriptors::set_blocking(fd::number_in(thread, args.object(0)), args.get(1)))
            }),
        ],
    ),
];

pub fn read(thread: &Thread, args: Arguments, action: impl FnOnce(i32) -> io::Result<usize>) -> Result<Slot> {
    let count = fd::when_ready(thread, args.object(0), Interest::Read, action);
    received(thread, count.map(|count| if count == 0 { END } else { count }))
}

pub fn read_aside(thread: &Thread, args: Arguments, buffer: Address, length: usize) -> Result<Slot> {
    let bytes = fd::read_aside(thread, fd::number_in(thread, args.object(0)), length);
    let bytes = bytes.map_err(|error| fd::io_error(thread, error))?;
    buffer.with_bytes(bytes.len(), |buffer| buffer.copy_from_slice(&bytes));
    ok(if bytes.is_empty() { END } else { bytes.len() as i64 })
}

pub fn received(thread: &Thread, result: io::Result<i64>) -> Result<Slot> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::ConnectionReset => {
            Err(thread.throw("sun/net/ConnectionResetException", "Connection reset"))
        }
        other => written(thread, other),
    }
}

pub fn written(thread: &Thread, result: io::Result<i64>) -> Result<Slot> {
    result.map(Slot::from).map_err(|error| match error.kind() {
        io::ErrorKind::ConnectionRefused => thread.new_exception("java/net/PortUnreachableException", None),
        _ => fd::io_error(thread, error),
    })
}

/// Programs count on a blocking channel to take all the bytes, so this goes on while others run in between.
/// `send` is given a descriptor and the part of `length` bytes that it should write.
pub fn write_all(
    thread: &Thread,
    args: Arguments,
    length: usize,
    send: impl Fn(i32, usize, usize) -> io::Result<usize>,
) -> io::Result<i64> {
    let file = fd::number_in(thread, args.object(0));
    // A JDK for Windows says in one more argument whether to append.
    if args.slots.get(3).is_some_and(|appends| appends.get()) {
        descriptors::with_file(file, |mut file| file.seek(SeekFrom::End(0)))?;
    }
    let portion = descriptors::writable(file, length);
    let portion = if portion < length && super::net::is_datagram(file) { length } else { portion };
    let mut done = 0;
    loop {
        match fd::when_ready(thread, args.object(0), Interest::Write, |file| {
            send(file, done, portion.min(length - done))
        }) {
            outcome @ (Ok(INTERRUPTED | UNAVAILABLE) | Err(_)) if done == 0 => return outcome,
            Ok(count @ 1..) if done + (count as usize) < length && descriptors::is_blocking(file) => {
                done += count as usize;
            }
            last => return Ok(done as i64 + last.unwrap_or(0).max(0)),
        }
    }
}

pub fn write(thread: &Thread, args: Arguments, bytes: Address, length: usize) -> io::Result<i64> {
    write_all(thread, args, length, |file, start, count| {
        // Memory that is lent must not be touched, so a write that lets others run takes a copy.
        if descriptors::blocks_unannounced(file) {
            return fd::write(thread, file, &bytes.plus(start).with_bytes(count, |part| part.to_vec()));
        }
        bytes.plus(start).with_bytes(count, |part| fd::write(thread, file, part))
    })
}
