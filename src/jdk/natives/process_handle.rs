//! `java.lang.ProcessHandleImpl`, which tells about any process.

use std::time::Duration;

use crate::heap::{Ref, Slot};
use crate::natives::table::{Table, native, nothing_to_do, ok};
use crate::os;
use crate::os::process::{self, Process};
use crate::runtime::memory::strings;
use crate::runtime::threads::scheduler;
use crate::runtime::{Arguments, Result, Thread, Wait};

/// What `ProcessHandleImpl` calls the outcome of waiting for another's child.
const NOT_A_CHILD: i32 = -2;
/// A waiting thread looks at a child soon at first, and then this often.
pub const LONGEST_PAUSE: Duration = Duration::from_millis(20);

pub const TABLE: Table = &[
    (
        "java/lang/ProcessHandleImpl",
        &[
            native("initNative", nothing_to_do),
            native("getCurrentPid0", |_, _| ok(u64::from(os::process::id()))),
            native("isAlive0", |_, args| ok(Process::find(args.long(0)).map_or(-1, |process| process.started))),
            native("parent0", |_, args| ok(identified(args).map_or(-1, |process| process.parent))),
            native("destroy0", |_, args| ok(identified(args).is_some_and(|process| process.end(args.get(2))))),
            native("waitForProcessExit0", wait_for_exit),
            native("getProcessPids0", list),
        ],
    ),
    ("java/lang/ProcessHandleImpl$Info", &[native("info0", describe)]),
];

/// The process with the id and the start time of the first two arguments. Time 0 stands for any.
fn identified(args: Arguments) -> Option<Process> {
    Process::find(args.long(0)).filter(|process| [0, process.started].contains(&args.long(1)))
}

fn wait_for_exit(thread: &Thread, args: Arguments) -> Result<Slot> {
    let mut pause = Duration::from_micros(200);
    loop {
        if let Some(status) = process::try_wait(args.long(0), args.get(1)).unwrap_or(Some(NOT_A_CHILD)) {
            return ok(status);
        }
        scheduler::block(thread, Wait::Outside, Some(pause));
        pause = LONGEST_PAUSE.min(pause * 2);
    }
}

/// Fills three arrays with the children of a process, or for 0 with all processes, and returns how many there are.
fn list(thread: &Thread, args: Arguments) -> Result<Slot> {
    let processes: Vec<Process> =
        Process::all().filter(|process| [0, process.parent].contains(&args.long(0))).collect();
    for (index, process) in processes.iter().enumerate() {
        for (argument, value) in [(1, process.id), (2, process.parent), (3, process.started)] {
            let place = args.object(argument).non_null().and_then(|array| thread.vm.heap.elements(array).get(index));
            place.inspect(|place| place.set(value));
        }
    }
    ok(processes.len() as u32)
}

fn describe(thread: &Thread, args: Arguments) -> Result<Slot> {
    let Some(process) = Process::find(args.long(1)) else { return ok(()) };
    let text = |text: Option<String>| text.map_or(ok(Ref::NULL), |text| ok(strings::new_string(thread, &text)?));
    let mut words: Vec<String> = process.arguments().iter().map(|word| word.to_string_lossy().into()).collect();
    words.splice(..words.len().min(1), process.program().map(|it| it.display().to_string()).or(words.first().cloned()));
    ok(thread.vm.fill(
        args.object(0),
        &[
            ("command", text(words.first().cloned())?),
            ("commandLine", text((!words.is_empty()).then(|| words.join(" ")))?),
            ("arguments", if words.len() > 1 { strings::new_strings(thread, &words[1..])? } else { Ref::NULL }.into()),
            ("startTime", process.started.into()),
            ("totalTime", process.cpu_nanos.into()),
            ("user", text(process.user())?),
        ],
    ))
}
