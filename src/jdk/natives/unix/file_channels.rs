//! What a `FileChannel` needs to tell files apart, and to wake a thread that uses one.

use crate::natives::fd;
use crate::natives::table::{Table, native, nothing_to_do, ok};
use crate::os::descriptors;

pub const TABLE: Table = &[
    (
        "sun/nio/ch/FileKey",
        &[
            native("init(Ljava/io/FileDescriptor;)", |thread, args| {
                let identity = descriptors::identity(fd::number_in(thread, args.object(1)));
                let [device, file] = identity.map_err(|error| fd::io_error(thread, error))?;
                ok(thread.vm.fill(args.object(0), &[("st_dev", device.into()), ("st_ino", file.into())]))
            }),
            native("init(Ljava/io/FileDescriptor;[J)", |thread, args| {
                let identity = descriptors::identity(fd::number_in(thread, args.object(0)));
                fd::io_result(thread, identity.map(|numbers| thread.vm.heap.write(args.object(1), 0, &numbers)))
            }),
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
];
