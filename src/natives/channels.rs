//! `sun.nio.ch`, apart from what only sockets have: reading and writing, file channels, pipes and selectors.

use std::io;
use std::mem::offset_of;
use std::os::fd::{IntoRawFd, RawFd};
use std::time::Duration;

use libc::epoll_event;

use super::io::{END, INTERRUPTED, IO_EXCEPTION, UNAVAILABLE, available, has_type, is_blocking, timeout, writable};
use super::table::{Table, native, nothing_to_do, ok};
use super::unix_native_dispatcher::number;
use crate::heap::Slot;
use crate::os::memory::Address;
use crate::os::{Interest, call, mapped_files};
use crate::runtime::{Arguments, Result, Thread, Wait};

/// The `IOStatus` that has the library do the work itself.
const UNSUPPORTED: i64 = -4;
/// How often a thread tries for a file lock that another process holds.
const LOCK_RETRY: Duration = Duration::from_millis(10);

pub const TABLE: Table = &[
    (
        "sun/nio/ch/FileDispatcherImpl|sun/nio/ch/UnixFileDispatcherImpl|\
         sun/nio/ch/SocketDispatcher|sun/nio/ch/DatagramDispatcher",
        &[
            native("read0", |thread, args| read(thread, args, |file| call::read(file, args.address(1), args.size(2)))),
            native("readv0", |thread, args| read(thread, args, |file| call::readv(file, args.address(1), args.int(2)))),
            native("pread0", |thread, args| {
                read(thread, args, |file| call::pread(file, args.address(1), args.size(2), args.long(3)))
            }),
            native("write0", |thread, args| {
                write(thread, args, |file| write_some(thread, file, args.address(1), args.size(2)))
            }),
            native("writev0", |thread, args| write(thread, args, |file| write_gathered(thread, file, args))),
            native("pwrite0", |thread, args| {
                write(thread, args, |file| call::pwrite(file, args.address(1), args.size(2), args.long(3)))
            }),
            native("dup0", |thread, args| {
                with_file(thread, args, |file| call::dup3(file, thread.descriptor(args.object(1)), libc::O_CLOEXEC))
            }),
        ],
    ),
    (
        "sun/nio/ch/FileDispatcherImpl|sun/nio/ch/UnixFileDispatcherImpl|sun/nio/ch/UnixDispatcher",
        &[
            native("init|init0", nothing_to_do),
            native("close0", |thread, args| {
                with_file(thread, args, |file| if file < 0 { Ok(0) } else { thread.close(file) })
            }),
            native("closeIntFD", |thread, args| thread.io_result(thread.close(args.int(0)))),
            // The number stays taken until the threads that use it have noticed.
            native("preClose0", |thread, args| {
                with_file(thread, args, |file| {
                    thread.vm.scheduler.wake_descriptor(file);
                    thread.release(file, call::neutralize)
                })
            }),
            native("force0", |thread, args| with_file(thread, args, call::fsync)),
            native("seek0", |thread, args| {
                with_file(thread, args, |file| match args.long(1) {
                    ..0 => call::lseek(file, 0, libc::SEEK_CUR),
                    position => call::lseek(file, position, libc::SEEK_SET),
                })
            }),
            native("truncate0", |thread, args| with_file(thread, args, |file| call::ftruncate(file, args.long(1)))),
            native("size0", |thread, args| with_file(thread, args, |file| Ok(call::fstat(file)?.st_size))),
            native("available0", |thread, args| with_file(thread, args, available)),
            native("isOther0", |thread, args| {
                with_file(thread, args, |file| Ok(!has_type(file, libc::S_IFREG) && !has_type(file, libc::S_IFDIR)))
            }),
            native("lock0", lock),
            native("release0", |thread, args| {
                with_file(thread, args, |file| call::lock(file, libc::F_UNLCK, args.long(1), lock_length(args.long(2))))
            }),
            native("canTransferToFromOverlappedMap0", |_, _| ok(true)),
            native("allocationGranularity0", page_size),
            native("map0", |thread, args| map(thread, thread.descriptor(args.object(0)), args)),
        ],
    ),
    (
        "sun/nio/ch/FileChannelImpl",
        &[
            native("initIDs()J", page_size),
            native("maxDirectTransferSize0", |_, _| ok(i32::MAX)),
            native("map0", |thread, args| {
                map(thread, thread.descriptor(thread.rooted_field(args.object(0), "fd")), args)
            }),
        ],
    ),
    (
        "sun/nio/ch/FileChannelImpl|sun/nio/ch/FileDispatcherImpl|sun/nio/ch/UnixFileDispatcherImpl",
        &[
            native("transferTo0|transferFrom0", |_, _| ok(UNSUPPORTED)),
            native("unmap0", |thread, args| {
                thread.io_result(mapped_files::unmap(args.address(0), args.long(1) as usize))
            }),
        ],
    ),
    (
        "java/nio/MappedMemoryUtils",
        &[
            native("isLoaded0", |thread, args| {
                thread.io_result(call::is_resident(args.address(0), args.long(1) as usize))
            }),
            native("load0", |thread, args| {
                thread.io_result(call::madvise(args.address(0), args.long(1) as usize, libc::MADV_WILLNEED))
            }),
            native("unload0", |thread, args| {
                thread.io_result(call::madvise(args.address(0), args.long(1) as usize, libc::MADV_DONTNEED))
            }),
            native("force0", |thread, args| {
                thread.io_result(call::msync(args.address(1), args.long(2) as usize, libc::MS_SYNC))
            }),
        ],
    ),
    (
        "sun/nio/ch/FileKey",
        &[
            native("init(Ljava/io/FileDescriptor;)", |thread, args| {
                thread.io_result(call::fstat(thread.descriptor(args.object(1))).map(|it| {
                    thread.vm.fill(args.object(0), &[("st_dev", it.st_dev.into()), ("st_ino", it.st_ino.into())]);
                }))
            }),
            native("init(Ljava/io/FileDescriptor;[J)", |thread, args| {
                with_file(thread, args, |file| {
                    call::fstat(file).map(|it| thread.vm.heap.write(args.object(1), 0, &[it.st_dev, it.st_ino]))
                })
            }),
        ],
    ),
    (
        "sun/nio/ch/IOUtil",
        &[
            native("fdVal", |thread, args| ok(thread.descriptor(args.object(0)))),
            native("setfdVal", |thread, args| ok(thread.vm.set_field(args.object(0), "fd", args.int(1)))),
            native("configureBlocking", |thread, args| {
                with_file(thread, args, |file| call::set_blocking(file, args.get(1)))
            }),
            native("makePipe", |thread, args| {
                thread.io_result(io::pipe().and_then(|(reader, writer)| {
                    let ends = [reader.into_raw_fd(), writer.into_raw_fd()];
                    ends.iter().try_for_each(|&end| call::set_blocking(end, args.get(0)).map(drop))?;
                    Ok(i64::from(ends[0]) << 32 | i64::from(ends[1]))
                }))
            }),
            native("write1", |thread, args| {
                thread.io_result(call::write_from(args.int(0), &[args.get(1)]).map(|count| count as u32))
            }),
            native("drain", |_, args| {
                ok(std::iter::from_fn(|| call::read_into(args.int(0), &mut [0; 64]).ok().filter(|&count| count > 0))
                    .count()
                    > 0)
            }),
            native("drain1", |_, args| ok(call::read_into(args.int(0), &mut [0]).unwrap_or(0) as u32)),
            native("fdLimit", |thread, _| {
                thread.io_result(call::sysconf(libc::_SC_OPEN_MAX).map(|limit| limit.min(i32::MAX.into())))
            }),
            native("iovMax", |thread, _| thread.io_result(call::sysconf(libc::_SC_IOV_MAX))),
            native("writevMax", |_, _| ok(i64::from(i32::MAX))),
        ],
    ),
    (
        "sun/nio/ch/NativeThread",
        &[
            native("init", nothing_to_do),
            native("supportPendingSignals0", |_, _| ok(false)),
            native("current|current0", |thread, _| ok(i64::from(thread.id))),
            native("signal|signal0", |thread, args| ok(thread.vm.scheduler.end_descriptor_wait(args.get(0)))),
        ],
    ),
    (
        "sun/nio/ch/EPoll",
        &[
            native("eventSize", |_, _| ok(size_of::<epoll_event>() as u32)),
            native("eventsOffset", |_, _| ok(offset_of!(epoll_event, events) as u32)),
            native("dataOffset", |_, _| ok(offset_of!(epoll_event, u64) as u32)),
            native("create", |thread, _| thread.io_result(call::epoll_create1(libc::EPOLL_CLOEXEC))),
            native("ctl", |_, args| number(call::epoll_ctl(args.int(0), args.int(1), args.int(2), args.get(3)))),
            native("wait(IJII)", |thread, args| {
                thread.becomes_ready(args.int(0), Interest::Read, timeout(args.int(3).into()));
                thread.io_result(call::epoll_wait(args.int(0), args.address(1), args.int(2), 0))
            }),
        ],
    ),
    (
        "sun/nio/ch/EventFD",
        &[
            native("eventfd0", |thread, _| thread.io_result(call::eventfd(0, libc::EFD_CLOEXEC))),
            native("set0", |thread, args| {
                thread.io_result(call::write_from(args.int(0), &1_u64.to_ne_bytes()).map(|count| count as u32))
            }),
        ],
    ),
];

fn with_file<T: Into<Slot>>(
    thread: &Thread,
    args: Arguments,
    action: impl FnOnce(RawFd) -> io::Result<T>,
) -> Result<Slot> {
    thread.io_result(action(thread.descriptor(args.object(0))))
}

fn read(thread: &Thread, args: Arguments, action: impl FnOnce(RawFd) -> io::Result<i64>) -> Result<Slot> {
    let file = thread.descriptor(args.object(0));
    let count = thread.when_ready(file, Interest::Read, || action(file));
    transfer_result(thread, count.map(|count| if count == 0 { END } else { count }))
}

fn write(thread: &Thread, args: Arguments, action: impl FnOnce(RawFd) -> io::Result<i64>) -> Result<Slot> {
    let file = thread.descriptor(args.object(0));
    let result = thread.when_ready(file, Interest::Write, || action(file));
    result.map(Slot::from).map_err(|error| match error.kind() {
        io::ErrorKind::ConnectionRefused => thread.new_exception("java/net/PortUnreachableException", None),
        _ => thread.io_error(error),
    })
}

pub fn transfer_result(thread: &Thread, result: io::Result<i64>) -> Result<Slot> {
    result.map(Slot::from).map_err(|error| match error.kind() {
        io::ErrorKind::ConnectionReset => thread.throw("sun/net/ConnectionResetException", "Connection reset"),
        io::ErrorKind::ConnectionRefused => thread.new_exception("java/net/PortUnreachableException", None),
        _ => thread.io_error(error),
    })
}

fn is_datagram(file: RawFd) -> bool {
    crate::os::net::option(file, libc::SOL_SOCKET, libc::SO_TYPE).is_ok_and(|[kind, _]| kind == libc::SOCK_DGRAM)
}

/// Programs count on a blocking channel to take all the bytes, so this goes on while others run in between.
fn write_some(thread: &Thread, file: RawFd, bytes: Address, length: usize) -> io::Result<i64> {
    if matches!(file, 1 | 2) {
        thread.report_output(file, &bytes.with_bytes(length, |bytes| bytes.to_vec()));
    }
    let portion = writable(file, length);
    if portion == length || is_datagram(file) {
        return call::write(file, bytes, length);
    }
    let mut done = call::write(file, bytes, portion)? as usize;
    while done < length {
        match thread
            .when_ready(file, Interest::Write, || call::write(file, bytes.plus(done), portion.min(length - done)))
        {
            Ok(INTERRUPTED | UNAVAILABLE) | Err(_) => break,
            Ok(count) => done += count as usize,
        }
    }
    Ok(done as i64)
}

/// Where one call could block, or the views must see the bytes, the buffers go one by one.
fn write_gathered(thread: &Thread, file: RawFd, args: Arguments) -> io::Result<i64> {
    if !matches!(file, 1 | 2) && (!is_blocking(file) || has_type(file, libc::S_IFREG) || is_datagram(file)) {
        return call::writev(file, args.address(1), args.int(2));
    }
    let mut done = 0;
    for index in 0..args.size(2) {
        let part: libc::iovec = args.address(1).plus(index * size_of::<libc::iovec>()).read();
        let bytes = args.warrant.address(part.iov_base.expose_provenance());
        match thread.when_ready(file, Interest::Write, || write_some(thread, file, bytes, part.iov_len)) {
            Ok(count) if count == part.iov_len as i64 => done += count,
            outcome if done == 0 => return outcome,
            outcome => return Ok(done + outcome.unwrap_or(0).max(0)),
        }
    }
    Ok(done)
}

fn lock_length(length: i64) -> i64 {
    if length == i64::MAX { 0 } else { length }
}

/// Returns 0 with the lock, -1 without, and 2 to be called again.
fn lock(thread: &Thread, args: Arguments) -> Result<Slot> {
    let kind = if args.get(4) { libc::F_RDLCK } else { libc::F_WRLCK };
    match call::lock(thread.descriptor(args.object(0)), kind, args.long(2), lock_length(args.long(3))) {
        Err(error) if matches!(error.raw_os_error(), Some(libc::EAGAIN | libc::EACCES)) => {
            if !args.get::<bool>(1) {
                return ok(-1);
            }
            thread.block(Wait::Sleep, Some(LOCK_RETRY));
            ok(2)
        }
        other => thread.io_result(other),
    }
}

fn page_size(thread: &Thread, _: Arguments) -> Result<Slot> {
    thread.io_result(call::sysconf(libc::_SC_PAGESIZE))
}

/// The mode is 0 to read, 1 to write too, and 2 to write to a private copy.
fn map(thread: &Thread, file: RawFd, args: Arguments) -> Result<Slot> {
    let protection = libc::PROT_READ | if args.int(1) == 0 { 0 } else { libc::PROT_WRITE };
    let flags = if args.int(1) == 2 { libc::MAP_PRIVATE } else { libc::MAP_SHARED };
    ok(mapped_files::map(args.long(3) as usize, protection, flags, file, args.long(2)).map_err(|error| {
        let is_full = error.kind() == io::ErrorKind::OutOfMemory;
        thread.throw(if is_full { "java/lang/OutOfMemoryError" } else { IO_EXCEPTION }, call::describe(&error))
    })?)
}
