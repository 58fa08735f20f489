//! What a JDK's `java.io` asks about files and the console beyond the embedded library's.

use crate::heap::Ref;
use crate::natives::fd;
use crate::natives::file_system::path;
use crate::natives::table::{Table, native, ok};
use crate::os::{self, Descriptor, descriptors, files};
use std::io::{self, IsTerminal};

pub const TABLE: Table = &[
    (
        "java/io/FileInputStream",
        &[native("isRegularFile0", |thread, args| ok(descriptors::is_regular(fd::number_in(thread, args.object(1)))))],
    ),
    (
        "java/io/FileDescriptor",
        &[
            native("getHandle", |_, args| ok(i64::from(if os::IS_WINDOWS { args.int(0) } else { -1 }))),
            native("getAppend", |_, args| ok(descriptors::is_appending(args.int(0)))),
        ],
    ),
    (
        "java/io/FileCleanable",
        &[native("cleanupClose0", |thread, args| {
            fd::io_result(
                thread,
                fd::close(thread, if args.int(0) < 0 { args.long(1) as Descriptor } else { args.int(0) }),
            )
        })],
    ),
    (
        "java/io/Console|jdk/internal/io/JdkConsoleImpl",
        &[
            // Null stands for the default.
            native("encoding", |_, _| ok(Ref::NULL)),
            native("istty", |_, _| ok(io::stdin().is_terminal() && io::stdout().is_terminal())),
        ],
    ),
    (
        "java/io/UnixFileSystem|java/io/WinNTFileSystem",
        &[
            native("setReadOnly|setReadOnly0", |thread, args| {
                ok(files::permit(&path(thread, args, 1)?, files::WRITE, false, false).is_ok())
            }),
            native("getNameMax0", |thread, args| {
                ok(files::longest_name(&thread.vm.text(args.object(1))).unwrap_or(255))
            }),
        ],
    ),
];
