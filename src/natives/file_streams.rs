//! `java.io.FileInputStream`, `FileOutputStream`, `RandomAccessFile`, `FileDescriptor` and `Console`.

use std::cell::Cell;
use std::ffi::CString;
use std::io::{self, IsTerminal};
use std::os::fd::RawFd;

use libc::{O_APPEND, O_CREAT, O_DSYNC, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY, SEEK_CUR, SEEK_SET};

use super::io::{IO_EXCEPTION, available, has_type, writable};
use super::table::{Table, native, ok};
use crate::events::What;
use crate::heap::{Ref, Slot};
use crate::os::{Interest, call};
use crate::runtime::{Arguments, Result, Thread};

/// Bytes pass through a buffer of at most this size.
const CHUNK: usize = 1 << 20;

pub const TABLE: Table = &[
    (
        "java/io/FileInputStream",
        &[
            native("open0", |thread, args| open(thread, args, O_RDONLY)),
            native("available0", |thread, args| with_file(thread, args, available)),
            native("skip0", |thread, args| {
                with_file(thread, args, |file| {
                    let before = call::lseek(file, 0, SEEK_CUR)?;
                    Ok(call::lseek(file, args.long(1), SEEK_CUR)? - before)
                })
            }),
            native("isRegularFile0", |thread, args| ok(has_type(thread.descriptor(args.object(1)), libc::S_IFREG))),
        ],
    ),
    (
        "java/io/FileOutputStream",
        &[native("open0", |thread, args| {
            open(thread, args, O_WRONLY | O_CREAT | if args.get(2) { O_APPEND } else { O_TRUNC })
        })],
    ),
    (
        "java/io/RandomAccessFile",
        &[
            native("open0", |thread, args| {
                let flag = |bit: i32, flag| if args.int(2) & bit == 0 { 0 } else { flag };
                open(thread, args, flag(2, O_RDWR | O_CREAT) | flag(4, O_SYNC) | flag(8, O_DSYNC))
            }),
            native("seek0", |thread, args| with_file(thread, args, |file| call::lseek(file, args.long(1), SEEK_SET))),
            native("setLength|setLength0", |thread, args| {
                with_file(thread, args, |file| {
                    call::ftruncate(file, args.long(1))?;
                    call::lseek(file, call::lseek(file, 0, SEEK_CUR)?.min(args.long(1)), SEEK_SET)
                })
            }),
        ],
    ),
    (
        "java/io/FileInputStream|java/io/RandomAccessFile",
        &[
            native("read0", |thread, args| {
                let byte = [Cell::new(0)];
                ok(if read(thread, args.object(0), &byte)? < 0 { -1 } else { i32::from(byte[0].get()) })
            }),
            native("readBytes|readBytes0", |thread, args| {
                ok(read(thread, args.object(0), thread.byte_range(args, 1)?)?)
            }),
            native("position0|getFilePointer", |thread, args| {
                with_file(thread, args, |file| call::lseek(file, 0, SEEK_CUR))
            }),
            native("length|length0", |thread, args| with_file(thread, args, |file| Ok(call::fstat(file)?.st_size))),
        ],
    ),
    (
        "java/io/FileOutputStream|java/io/RandomAccessFile",
        &[
            native("write|write0", |thread, args| write(thread, args.object(0), &[Cell::new(args.get(1))])),
            native("writeBytes|writeBytes0", |thread, args| write(thread, args.object(0), thread.byte_range(args, 1)?)),
        ],
    ),
    (
        "java/io/FileDescriptor",
        &[
            // Only Windows has handles.
            native("getHandle", |_, _| ok(-1_i64)),
            native("getAppend", |_, args| ok(call::status_flags(args.int(0)).is_ok_and(|flags| flags & O_APPEND != 0))),
            native("sync|sync0", |thread, args| {
                let synced = call::fsync(thread.descriptor(args.object(0)));
                ok(synced.map_err(|_| thread.throw("java/io/SyncFailedException", "sync failed"))?)
            }),
            native("close0", |thread, args| {
                let file = thread.descriptor(args.object(0));
                thread.vm.set_field(args.object(0), "fd", -1_i32);
                if file < 0 { ok(()) } else { thread.io_result(thread.close(file)) }
            }),
        ],
    ),
    (
        "java/io/FileCleanable",
        &[native(
            "cleanupClose0",
            |thread, args| if args.int(0) < 0 { ok(()) } else { thread.io_result(thread.close(args.int(0))) },
        )],
    ),
    (
        "java/io/Console|jdk/internal/io/JdkConsoleImpl",
        &[
            // Null stands for the default.
            native("encoding", |_, _| ok(Ref::NULL)),
            native("echo", |thread, args| thread.io_result(call::set_echo(args.get(0)))),
            native("istty", |_, _| ok(io::stdin().is_terminal() && io::stdout().is_terminal())),
            native("ttyStatus", |_, _| {
                let streams = [io::stderr().is_terminal(), io::stdout().is_terminal(), io::stdin().is_terminal()];
                ok(streams.into_iter().fold(0, |bits, is_terminal| bits << 1 | i32::from(is_terminal)))
            }),
        ],
    ),
];

fn open(thread: &Thread, args: Arguments, flags: i32) -> Result<Slot> {
    let path = thread.text(args.object(1))?;
    let name = CString::new(&*path).map_err(io::Error::from);
    let opened = name.and_then(|name| thread.open(libc::AT_FDCWD, name, flags, 0o666)).and_then(|file| {
        if has_type(file, libc::S_IFDIR) {
            call::close(file).and(Err(io::Error::from_raw_os_error(libc::EISDIR)))
        } else {
            Ok(file)
        }
    });
    let file = opened.map_err(|error| {
        thread.throw("java/io/FileNotFoundException", format!("{path} ({})", call::describe(&error)))
    })?;
    thread.vm.fill(
        thread.rooted_field(args.object(0), "fd"),
        &[("fd", file.into()), ("append", (flags & O_APPEND != 0).into())],
    );
    ok(())
}

fn file_of(thread: &Thread, stream: Ref) -> Result<RawFd> {
    // A subclass may have a field of that name too.
    let class = thread.vm.class_of(stream);
    let declaring = class.ancestors().find(|class| class.is_library()).unwrap_or(&class);
    let file = thread.descriptor(thread.vm.heap.get(stream, declaring.offset_of("fd")));
    if file < 0 { Err(thread.throw(IO_EXCEPTION, "Stream Closed")) } else { Ok(file) }
}

fn with_file<T: Into<Slot>>(
    thread: &Thread,
    args: Arguments,
    action: impl FnOnce(RawFd) -> io::Result<T>,
) -> Result<Slot> {
    thread.io_result(action(file_of(thread, args.object(0))?))
}

/// Another thread may close the stream meanwhile.
fn ready_file(thread: &Thread, stream: Ref, interest: Interest) -> Result<RawFd> {
    loop {
        let file = file_of(thread, stream)?;
        if thread.becomes_ready(file, interest, None) && file_of(thread, stream)? == file {
            return Ok(file);
        }
    }
}

fn read(thread: &Thread, stream: Ref, target: &[Cell<u8>]) -> Result<i32> {
    if target.is_empty() {
        return Ok(0);
    }
    file_of(thread, stream)?;
    let file = match ready_file(thread, stream, Interest::Read) {
        // It was closed meanwhile. On HotSpot the read goes on until the writer is gone, such as a destroyed child.
        Err(_) => return Ok(-1),
        other => other?,
    };
    let mut bytes = vec![0; target.len().min(CHUNK)];
    let count = call::read_into(file, &mut bytes).map_err(|error| thread.io_error(error))?;
    target.iter().zip(&bytes[..count]).for_each(|(place, &byte)| place.set(byte));
    if file == 0 {
        thread.report_with(|| What::Input { bytes: bytes[..count].into() });
    }
    Ok(if count == 0 { -1 } else { count as i32 })
}

fn write(thread: &Thread, stream: Ref, mut rest: &[Cell<u8>]) -> Result<Slot> {
    while !rest.is_empty() {
        if let standard @ (1 | 2) = file_of(thread, stream)? {
            thread.await_standard_stream(standard);
        } else {
            ready_file(thread, stream, Interest::Write)?;
        }
        let file = file_of(thread, stream)?;
        let length = writable(file, rest.len());
        let bytes: Vec<u8> = rest[..length.min(CHUNK)].iter().map(Cell::get).collect();
        match call::write_from(file, &bytes) {
            Ok(count) => {
                thread.report_output(file, &bytes[..count]);
                rest = &rest[count..];
            }
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => _ = ready_file(thread, stream, Interest::Write)?,
            Err(error) => return Err(thread.io_error(error)),
        }
    }
    ok(())
}
