//! `sun.nio.ch`: file channels, mapped files, and the pipes that wake a selector.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::time::Duration;

use crate::heap::Slot;
use crate::natives::dispatcher;
use crate::natives::fd::{self, IO_EXCEPTION};
use crate::natives::table::{Table, native, nothing_to_do, ok};
use crate::os::descriptors::{self, Lock};
use crate::os::mapped_files::{self, Mode};
use crate::os::{self, Descriptor};
use crate::runtime::threads::scheduler;
use crate::runtime::{Arguments, Result, Thread, Wait};

/// The `IOStatus` that has the library do the work itself.
const UNSUPPORTED: i64 = -4;
/// How often a thread tries for a file lock that another process holds.
const LOCK_RETRY: Duration = Duration::from_millis(10);

pub const TABLE: Table = &[
    (
        "sun/nio/ch/FileDispatcherImpl|sun/nio/ch/UnixFileDispatcherImpl",
        &[
            native("pread0", |thread, args| {
                let read = |file: &File| {
                    args.address(1).with_bytes(args.size(2), |buffer| descriptors::read_at(file, buffer, args.get(3)))
                };
                dispatcher::read(thread, args, |file| descriptors::with_file(file, read))
            }),
            native("pwrite0", |thread, args| {
                with_file(thread, args, |file| {
                    let write = |bytes: &mut [u8]| descriptors::write_at(file, bytes, args.get(3));
                    Ok(args.address(1).with_bytes(args.size(2), write)? as u32)
                })
            }),
            native("force0", |thread, args| {
                with_file(thread, args, |file| match file.sync_all() {
                    // Windows refuses it for a file that is only read.
                    Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(0),
                    other => other.map(|()| 0),
                })
            }),
            native("seek0", |thread, args| {
                let place = args.long(1).try_into().map_or(SeekFrom::Current(0), SeekFrom::Start);
                with_file(thread, args, |mut file| file.seek(place))
            }),
            native("truncate0", |thread, args| with_file(thread, args, |file| file.set_len(args.get(1)).map(|()| 0))),
            native("size0", |thread, args| with_file(thread, args, descriptors::length)),
            native("available0", |thread, args| {
                fd::io_result(thread, descriptors::available(fd::number_in(thread, args.object(0))))
            }),
            native("isOther0", |thread, args| {
                let is_regular = descriptors::is_regular(fd::number_in(thread, args.object(0)));
                with_file(thread, args, |file| Ok(!is_regular && !file.metadata().is_ok_and(|found| found.is_dir())))
            }),
            native("lock0", lock),
            native("release0", |thread, args| {
                let file = fd::number_in(thread, args.object(0));
                fd::io_result(thread, descriptors::lock(file, Lock::None, args.long(1), args.long(2)))
            }),
            native("canTransferToFromOverlappedMap0", |_, _| ok(true)),
            native("allocationGranularity0", page_size),
            native("map0", |thread, args| map(thread, fd::number_in(thread, args.object(0)), args)),
        ],
    ),
    (
        "sun/nio/ch/FileChannelImpl",
        &[
            native("initIDs()J", page_size),
            native("map0", |thread, args| {
                map(thread, fd::number_in(thread, thread.rooted_field(args.object(0), "fd")), args)
            }),
        ],
    ),
    (
        "sun/nio/ch/FileChannelImpl|sun/nio/ch/FileDispatcherImpl|sun/nio/ch/UnixFileDispatcherImpl",
        &[
            native("maxDirectTransferSize0", |_, _| ok(i32::MAX)),
            native("transferTo0|transferFrom0", |_, _| ok(UNSUPPORTED)),
            native("unmap0", |_, args| {
                mapped_files::unmap(args.address(0));
                ok(0)
            }),
        ],
    ),
    (
        "java/nio/MappedMemoryUtils",
        &[native("force0", |thread, args| {
            fd::io_result(thread, mapped_files::flush(args.address(1), args.long(2) as usize))
        })],
    ),
    (
        "sun/nio/ch/IOUtil",
        &[
            native("fdVal", |thread, args| ok(fd::number_in(thread, args.object(0)))),
            native("write1", |thread, args| {
                fd::io_result(thread, descriptors::write(args.int(0), &[args.get(1)]).map(|count| count as u32))
            }),
            native("drain", |_, args| {
                let read = || descriptors::read(args.int(0), &mut [0; 64]).ok().filter(|&count| count > 0);
                ok(std::iter::from_fn(read).count() > 0)
            }),
            native("drain1", |_, args| ok(descriptors::read(args.int(0), &mut [0]).unwrap_or(0) as u32)),
            // How many buffers and bytes one call may be given.
            native("iovMax", |_, _| ok(1024)),
            native("writevMax", |_, _| ok(i64::from(i32::MAX))),
        ],
    ),
    (
        "sun/nio/ch/FileDispatcherImpl|sun/nio/ch/UnixFileDispatcherImpl|sun/nio/ch/UnixDispatcher",
        &[native("init|init0", nothing_to_do)],
    ),
];

fn with_file<T: Into<Slot>>(
    thread: &Thread,
    args: Arguments,
    action: impl FnOnce(&File) -> io::Result<T>,
) -> Result<Slot> {
    fd::io_result(thread, descriptors::with_file(fd::number_in(thread, args.object(0)), action))
}

/// Returns 0 with the lock, -1 without, and 2 to be called again.
fn lock(thread: &Thread, args: Arguments) -> Result<Slot> {
    let kind = if args.get(4) { Lock::Shared } else { Lock::Exclusive };
    match descriptors::lock(fd::number_in(thread, args.object(0)), kind, args.long(2), args.long(3)) {
        Ok(true) => ok(0),
        Ok(false) if args.get(1) => {
            scheduler::block(thread, Wait::Outside, Some(LOCK_RETRY));
            ok(2)
        }
        Ok(false) => ok(-1),
        Err(error) => Err(fd::io_error(thread, error)),
    }
}

fn page_size(_: &Thread, _: Arguments) -> Result<Slot> {
    ok(os::process::page_size() as u64)
}

fn map(thread: &Thread, file: Descriptor, args: Arguments) -> Result<Slot> {
    let mode = match args.int(1) {
        0 => Mode::Read,
        1 => Mode::Write,
        _ => Mode::Copy,
    };
    let address =
        descriptors::with_file(file, |file| mapped_files::map(file, args.get(2), args.long(3) as usize, mode));
    ok(address.map_err(|error| {
        let is_full = error.kind() == io::ErrorKind::OutOfMemory;
        thread.throw(if is_full { "java/lang/OutOfMemoryError" } else { IO_EXCEPTION }, os::describe(&error))
    })?)
}
