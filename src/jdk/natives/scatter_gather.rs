//! Reading into several buffers at once, and writing from several.

use crate::heap::Slot;
use crate::natives::dispatcher::{read, read_aside, write, write_all, written};
use crate::natives::fd;
use crate::natives::table::{Table, native};
use crate::os::descriptors;
use crate::os::memory::Address;
use crate::runtime::{Arguments, Result, Thread};
use std::io;

/// Several buffers with up to this many bytes go in one write, as a datagram's must.
const GATHERED_BYTES: usize = 256 << 10;

pub const TABLE: Table = &[(
    "sun/nio/ch/FileDispatcherImpl|sun/nio/ch/UnixFileDispatcherImpl|\
     sun/nio/ch/SocketDispatcher|sun/nio/ch/DatagramDispatcher",
    &[
        native("readv0", read_scattered),
        native("writev0", |thread, args| written(thread, write_gathered(thread, args))),
    ],
)];

/// The second and third argument are an array of buffers, each an address and a length, and their count. The
/// library is told that an address has 64 bits, on every system.
fn buffers(args: Arguments) -> Vec<(Address, usize)> {
    let entries = (0..args.size(2)).map(|index| args.address(1).plus(16 * index).read::<[u64; 2]>());
    entries.map(|[start, length]| (args.warrant.address(start as usize), length as usize)).collect()
}

fn read_scattered(thread: &Thread, args: Arguments) -> Result<Slot> {
    let buffers = buffers(args);
    if fd::must_read_aside(fd::number_in(thread, args.object(0)))
        && let Some(&(start, length)) = buffers.first()
    {
        return read_aside(thread, args, start, length);
    }
    read(thread, args, |file| {
        let mut bytes = vec![0; buffers.iter().map(|(_, length)| length).sum()];
        let count = descriptors::read(file, &mut bytes)?;
        let mut rest = &bytes[..count];
        for (start, length) in buffers {
            start.with_bytes(length, |buffer| io::Read::read(&mut rest, buffer))?;
        }
        Ok(count)
    })
}

fn write_gathered(thread: &Thread, args: Arguments) -> io::Result<i64> {
    let buffers = buffers(args);
    if buffers.iter().map(|(_, length)| length).sum::<usize>() <= GATHERED_BYTES {
        let mut bytes = Vec::new();
        for (start, length) in buffers {
            start.with_bytes(length, |buffer| bytes.extend_from_slice(buffer));
        }
        return write_all(thread, args, bytes.len(), |file, start, count| {
            fd::write(thread, file, &bytes[start..][..count])
        });
    }
    let mut done = 0;
    for (start, length) in buffers {
        match write(thread, args, start, length) {
            Ok(count) if count == length as i64 => done += count,
            outcome if done == 0 => return outcome,
            outcome => return Ok(done + outcome.unwrap_or(0).max(0)),
        }
    }
    Ok(done)
}
