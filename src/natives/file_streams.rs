//! `java.io.FileInputStream`, `FileOutputStream`, `RandomAccessFile`, `FileDescriptor` and `Console`.

use std::cell::Cell;
use std::fs::{File, OpenOptions};
use std::io::{self, IsTerminal, Seek, SeekFrom};

use super::fd::{self, IO_EXCEPTION};
use super::table::{Table, native, ok};
use crate::heap::{Ref, Slot};
use crate::os::files::{self, Durability};
use crate::os::{self, Descriptor, Interest, descriptors};
use crate::runtime::memory::strings;
use crate::runtime::threads::waiting;
use crate::runtime::{Arguments, Event, Result, Thread};

/// Bytes pass through a buffer of at most this size.
const CHUNK: usize = 1 << 20;

pub const TABLE: Table = &[
    (
        "java/io/FileInputStream",
        &[
            native("open0", |thread, args| open(thread, args, File::options().read(true), Durability::Nothing)),
            native("available0", |thread, args| {
                fd::io_result(thread, descriptors::available(file_of(thread, args.object(0))?))
            }),
            native("skip0", |thread, args| {
                with_file(thread, args, |mut file| {
                    let before = file.stream_position()?;
                    Ok(file.seek(SeekFrom::Current(args.long(1)))?.wrapping_sub(before))
                })
            }),
        ],
    ),
    (
        "java/io/FileOutputStream",
        &[native("open0", |thread, args| {
            let appends: bool = args.get(2);
            let mut options = File::options();
            options.write(true).create(true).append(appends && !os::IS_WINDOWS).truncate(!appends);
            open(thread, args, &options, Durability::Nothing)?;
            if appends {
                descriptors::start_appending(file_of(thread, args.object(0))?);
            }
            ok(thread.vm.fill(thread.rooted_field(args.object(0), "fd"), &[("append", appends.into())]))
        })],
    ),
    (
        "java/io/RandomAccessFile",
        &[
            native("open0", |thread, args| {
                let mode = args.int(2);
                let writes = args.int(2) & 2 != 0;
                let durability = match mode {
                    _ if mode & 4 != 0 => Durability::Everything,
                    _ if mode & 8 != 0 => Durability::Contents,
                    _ => Durability::Nothing,
                };
                open(thread, args, File::options().read(true).write(writes).create(writes), durability)
            }),
            native("seek0", |thread, args| with_file(thread, args, |mut file| file.seek(SeekFrom::Start(args.get(1))))),
            native("setLength|setLength0", |thread, args| {
                with_file(thread, args, |mut file| {
                    if args.long(1) < 0 {
                        return Err(std::io::Error::other("Invalid argument"));
                    }
                    let position = file.stream_position()?;
                    file.set_len(args.get(1))?;
                    file.seek(SeekFrom::Start(position.min(args.get(1))))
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
                ok(read(thread, args.object(0), fd::byte_range(thread, args, 1)?)?)
            }),
            native("position0|getFilePointer", |thread, args| with_file(thread, args, descriptors::position)),
            native("length|length0", |thread, args| with_file(thread, args, descriptors::length)),
        ],
    ),
    (
        "java/io/FileOutputStream|java/io/RandomAccessFile",
        &[
            native("write|write0", |thread, args| write(thread, args.object(0), &[Cell::new(args.get(1))])),
            native("writeBytes|writeBytes0", |thread, args| {
                write(thread, args.object(0), fd::byte_range(thread, args, 1)?)
            }),
        ],
    ),
    (
        "java/io/FileDescriptor",
        &[
            native("sync|sync0", |thread, args| {
                let synced = descriptors::with_file(fd::number_in(thread, args.object(0)), File::sync_all);
                ok(synced.map_err(|_| thread.throw("java/io/SyncFailedException", "sync failed"))?)
            }),
            native("close0", |thread, args| {
                let file = fd::number_in(thread, args.object(0));
                fd::set_number_in(thread, args.object(0), -1);
                fd::io_result(thread, fd::close(thread, file))
            }),
        ],
    ),
    (
        "java/io/Console|jdk/internal/io/JdkConsoleImpl",
        &[
            native("echo", |thread, args| fd::io_result(thread, descriptors::set_echo(args.get(0)))),
            native("ttyStatus", |_, _| {
                let input = i32::from(io::stdin().is_terminal());
                let output = i32::from(io::stdout().is_terminal());
                let error = i32::from(io::stderr().is_terminal());
                ok(input | output << 1 | error << 2)
            }),
        ],
    ),
];

fn open(thread: &Thread, args: Arguments, options: &OpenOptions, durability: Durability) -> Result<Slot> {
    let path = strings::text_of(thread, args.object(1))?;
    let name = path.clone();
    let mut options = options.clone();
    let mut open = move || files::open(&name, &mut options, durability);
    let opened = if files::is_slow_to_open(&path) { waiting::off_thread(thread, open) } else { open() };
    let file = opened
        .map_err(|error| thread.throw("java/io/FileNotFoundException", format!("{path} ({})", os::describe(&error))))?;
    ok(fd::set_number_in(thread, thread.rooted_field(args.object(0), "fd"), descriptors::adopt(file)))
}

fn file_of(thread: &Thread, stream: Ref) -> Result<Descriptor> {
    // A subclass may have a field of that name too.
    let class = thread.vm.class_of(stream);
    let declaring = class.ancestors().find(|class| class.is_library()).unwrap_or(&class);
    let file = fd::number_in(thread, thread.vm.heap.get(stream, declaring.offset_of("fd")));
    if file < 0 { Err(thread.throw(IO_EXCEPTION, "Stream Closed")) } else { Ok(file) }
}

fn with_file<T: Into<Slot>>(
    thread: &Thread,
    args: Arguments,
    action: impl FnOnce(&File) -> io::Result<T>,
) -> Result<Slot> {
    fd::io_result(thread, descriptors::with_file(file_of(thread, args.object(0))?, action))
}

/// Another thread may close the stream meanwhile.
fn ready_file(thread: &Thread, stream: Ref, interest: Interest) -> Result<Descriptor> {
    loop {
        let file = file_of(thread, stream)?;
        if fd::becomes_ready(thread, file, interest, None) && file_of(thread, stream)? == file {
            return Ok(file);
        }
    }
}

fn read(thread: &Thread, stream: Ref, target: &[Cell<u8>]) -> Result<i32> {
    if target.is_empty() {
        return Ok(0);
    }
    let file = file_of(thread, stream)?;
    let most = target.len().min(CHUNK);
    let bytes = if fd::must_read_aside(file) {
        fd::read_aside(thread, file, most)
    } else {
        // It was closed meanwhile. On HotSpot the read goes on until the writer is gone, such as a destroyed child.
        let Ok(file) = ready_file(thread, stream, Interest::Read) else { return Ok(-1) };
        let mut bytes = vec![0; most];
        descriptors::read(file, &mut bytes).map(|count| bytes.truncate(count)).map(|()| bytes)
    };
    let bytes = bytes.map_err(|error| fd::io_error(thread, error))?;
    let count = bytes.len();
    target.iter().zip(&bytes).for_each(|(place, &byte)| place.set(byte));
    if file == 0 {
        thread.tell(Event::Input(&bytes));
    }
    Ok(if count == 0 { -1 } else { count as i32 })
}

fn write(thread: &Thread, stream: Ref, mut rest: &[Cell<u8>]) -> Result<Slot> {
    while !rest.is_empty() {
        if let standard @ (1 | 2) = file_of(thread, stream)? {
            waiting::await_standard_stream(thread, standard);
        } else {
            ready_file(thread, stream, Interest::Write)?;
        }
        let file = file_of(thread, stream)?;
        let length = descriptors::writable(file, rest.len());
        let bytes: Vec<u8> = rest[..length.min(CHUNK)].iter().map(Cell::get).collect();
        match fd::write(thread, file, &bytes) {
            Ok(count) => rest = &rest[count..],
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => _ = ready_file(thread, stream, Interest::Write)?,
            Err(error) => return Err(fd::io_error(thread, error)),
        }
    }
    ok(())
}
