//! `java.lang.ProcessImpl`, which starts a child and waits for it, and `ProcessEnvironment`.

use std::fs::File;
use std::time::Duration;

use crate::heap::Slot;
use crate::jdk::natives::process_handle::LONGEST_PAUSE;
use crate::natives::fd;
use crate::natives::fd::{IO_EXCEPTION, timeout};
use crate::natives::table::{Table, native, ok};
use crate::os::{self, child, descriptors};
use crate::runtime::memory::strings;
use crate::runtime::threads::scheduler;
use crate::runtime::{Arguments, Result, Thread, Wait};

/// The exit status that Windows gives for a process that runs.
const STILL_ACTIVE: i32 = 259;

pub const TABLE: Table = &[
    (
        "java/lang/ProcessEnvironment",
        &[native("environmentBlock", |thread, _| {
            let lines = std::env::vars_os().map(|(name, value)| format!("{}={}\0", name.display(), value.display()));
            ok(strings::new_string(thread, &lines.collect::<String>())?)
        })],
    ),
    (
        "java/lang/ProcessImpl",
        &[
            native("create", create),
            native("getStillActive", |_, _| ok(STILL_ACTIVE)),
            native("getExitCodeProcess", |thread, args| {
                fd::io_result(thread, child::exit_status(args.int(0)).map(|status| status.unwrap_or(STILL_ACTIVE)))
            }),
            native("isProcessAlive", |_, args| ok(is_alive(args))),
            native("waitForInterruptibly", |thread, args| wait(thread, args, None)),
            native("waitForTimeoutInterruptibly", |thread, args| wait(thread, args, timeout(args.long(1)))),
            native("terminateProcess", |_, args| ok(child::terminate(args.int(0)))),
            native("getProcessId0", |_, args| ok(child::id(args.int(0)))),
            native("closeHandle", |_, args| ok(descriptors::close(args.int(0)).is_ok())),
            native("openForAtomicAppend", |thread, args| {
                let file = File::options().append(true).create(true).open(strings::text_of(thread, args.object(0))?);
                fd::io_result(thread, file.map(descriptors::adopt))
            }),
        ],
    ),
];

fn create(thread: &Thread, args: Arguments) -> Result<Slot> {
    let [environment, folder] = [1, 2].map(|index| thread.vm.try_text(args.object(index)));
    let command_line = strings::text_of(thread, args.object(0))?;
    let request = child::Request { command_line, environment, folder, merges_errors: args.get(4) };
    let mut streams = [0, 1, 2].map(|index| thread.vm.heap.elements::<i64>(args.object(3))[index].get() as i32);
    let child = child::spawn(&request, &mut streams).map_err(|error| {
        let number = error.raw_os_error().unwrap_or_default();
        thread.throw(IO_EXCEPTION, format!("CreateProcess error={number}, {}", os::describe(&error)))
    })?;
    thread.vm.heap.write(args.object(3), 0, &streams.map(i64::from));
    ok(child)
}

fn is_alive(args: Arguments) -> bool {
    child::exit_status(args.int(0)).is_ok_and(|status| status.is_none())
}

/// Returns when the child has ended, the time is up, or the thread is interrupted.
fn wait(thread: &Thread, args: Arguments, timeout: Option<Duration>) -> Result<Slot> {
    let started = thread.vm.scheduler.uptime();
    let mut pause = Duration::from_millis(1);
    while is_alive(args) && thread.vm.unrooted_field::<u8>(thread.object(), "interrupted") == 0 {
        let Some(left) = timeout.unwrap_or(Duration::MAX).checked_sub(thread.vm.scheduler.uptime() - started) else {
            break;
        };
        scheduler::block(thread, Wait::Outside, Some(pause.min(left)));
        pause = LONGEST_PAUSE.min(pause * 2);
    }
    ok(())
}
