//! `java.lang.ProcessImpl`, `ProcessHandleImpl` and `ProcessEnvironment`, and who runs this process.

use std::ffi::OsStr;
use std::io;
use std::os::fd::{IntoRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::io::{IO_EXCEPTION, error_number};
use super::table::{Table, native, nothing_to_do, ok};
use crate::heap::{Ref, Slot};
use crate::os::accounts::Process;
use crate::os::{self, call};
use crate::runtime::{Arguments, Result, Thread, Wait};

/// What `ProcessHandleImpl` calls the outcome of waiting for another's child.
const NOT_A_CHILD: i32 = -2;
/// A waiting thread looks at a child soon at first, and then this often.
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

pub const TABLE: Table = &[
    (
        "java/lang/ProcessEnvironment",
        &[native("environ", |thread, _| {
            let texts = std::env::vars_os().flat_map(|(name, value)| [name, value]);
            let arrays: Result<Vec<Ref>> = texts.map(|text| thread.new_bytes(text.as_bytes())).collect();
            ok(thread.new_array_of(&thread.library_class("[B")?, &arrays?)?)
        })],
    ),
    (
        "java/lang/ProcessImpl",
        &[
            native("init", nothing_to_do),
            native("forkAndExec", |thread, args| {
                let failure = |error| format!("error={}, {}", error_number(&error), call::describe(&error));
                ok(spawn(thread, args).map_err(|error| thread.throw(IO_EXCEPTION, failure(error)))?)
            }),
        ],
    ),
    (
        "java/lang/ProcessHandleImpl",
        &[
            native("initNative", nothing_to_do),
            native("getCurrentPid0", |_, _| ok(u64::from(std::process::id()))),
            native("isAlive0", |_, args| ok(Process::find(args.long(0)).map_or(-1, |process| process.started))),
            native("parent0", |_, args| ok(identified(args).map_or(-1, |process| process.parent))),
            native("destroy0", |_, args| {
                let signal = if args.get(2) { libc::SIGKILL } else { libc::SIGTERM };
                ok(identified(args).is_some_and(|process| call::kill(process.id as i32, signal).is_ok()))
            }),
            native("waitForProcessExit0", wait_for_exit),
            native("getProcessPids0", list),
        ],
    ),
    ("java/lang/ProcessHandleImpl$Info", &[native("info0", describe)]),
    (
        "jdk/internal/misc/VM",
        &[
            native("getuid", |thread, _| thread.io_result(call::getuid())),
            native("geteuid", |thread, _| thread.io_result(call::geteuid())),
            native("getgid", |thread, _| thread.io_result(call::getgid())),
            native("getegid", |thread, _| thread.io_result(call::getegid())),
        ],
    ),
];

/// The process with the id and the start time of the first two arguments. Time 0 stands for any.
fn identified(args: Arguments) -> Option<Process> {
    Process::find(args.long(0)).filter(|process| [0, process.started].contains(&args.long(1)))
}

/// Texts come as blocks of terminated strings. Of the three standard descriptors, -1 asks for a pipe; each is replaced
/// by this end of its pipe, or by -1.
fn spawn(thread: &Thread, args: Arguments) -> io::Result<u32> {
    let heap = &thread.vm.heap;
    let block = |index| args.object(index).non_null().map(|bytes| heap.to_vec::<u8>(bytes));
    let words = |block: &[u8], count| -> Vec<_> {
        block.split(|&byte| byte == 0).take(count).map(|it| OsStr::from_bytes(it).to_owned()).collect()
    };
    let name = words(&block(3).unwrap_or_default(), 1).remove(0);

    let folder = block(8).map(|folder| PathBuf::from(words(&folder, 1).remove(0)));
    let program = find_program(&name, folder.as_deref().unwrap_or(Path::new("")))?;
    let mut command = Command::new(program);
    command.arg0(name).args(words(&block(4).unwrap_or_default(), args.size(5)));
    os::process::keep_descriptors_from(&mut command);
    if let Some(block) = block(6) {
        command.env_clear();
        for variable in words(&block, args.size(7)) {
            let mut parts = variable.as_bytes().splitn(2, |&byte| byte == b'=').map(OsStr::from_bytes);
            command.envs(parts.next().zip(parts.next()));
        }
    }
    if let Some(folder) = folder {
        command.current_dir(folder);
    }

    let given: Vec<RawFd> = heap.to_vec(args.object(9));
    let connect = |index: usize| -> io::Result<(OwnedFd, Option<OwnedFd>)> {
        if given[index] >= 0 {
            return Ok((call::duplicate(given[index])?, None));
        }
        let (reader, writer) = io::pipe()?;
        Ok(if index == 0 { (reader.into(), Some(writer.into())) } else { (writer.into(), Some(reader.into())) })
    };
    let [(stdin, to_stdin), (stdout, from_stdout), (stderr, from_stderr)] = [connect(0)?, connect(1)?, connect(2)?];
    let stderr = if args.get(10) { stdout.try_clone()? } else { stderr };
    let id = command.stdin(stdin).stdout(stdout).stderr(stderr).spawn()?.id();
    heap.write(
        args.object(9),
        0,
        &[to_stdin, from_stdout, from_stderr].map(|end| end.map_or(-1, OwnedFd::into_raw_fd)),
    );
    Ok(id)
}

/// A bare name is looked for on this process's `PATH`, whatever the child's is. The child starts in `folder`.
fn find_program(name: &OsStr, folder: &Path) -> io::Result<PathBuf> {
    if name.as_bytes().contains(&b'/') {
        return Ok(name.into());
    }
    let path = std::env::var_os("PATH").unwrap_or(":/bin:/usr/bin".into());
    let files: Vec<_> = std::env::split_paths(&path).map(|entry| Path::new(".").join(entry).join(name)).collect();
    // Starting a file that is no program says why not.
    let found =
        files.iter().find(|it| is_program(&folder.join(it))).or(files.iter().find(|it| folder.join(it).is_file()));
    found.cloned().ok_or(io::Error::from_raw_os_error(libc::ENOENT))
}

fn is_program(file: &Path) -> bool {
    file.metadata().is_ok_and(|found| found.is_file() && std::os::unix::fs::MetadataExt::mode(&found) & 0o111 != 0)
}

fn wait_for_exit(thread: &Thread, args: Arguments) -> Result<Slot> {
    let mut pause = Duration::from_micros(200);
    loop {
        if let Some(status) = call::try_wait(args.int(0), args.get(1)).unwrap_or(Some(NOT_A_CHILD)) {
            return ok(status);
        }
        thread.block(Wait::Sleep, Some(pause));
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
    let text = |text: Option<String>| text.map_or(ok(Ref::NULL), |text| ok(thread.new_string(&text)?));
    let mut words: Vec<String> = process.arguments().iter().map(|word| word.to_string_lossy().into()).collect();
    words.splice(..words.len().min(1), process.program().map(|it| it.display().to_string()).or(words.first().cloned()));
    ok(thread.vm.fill(
        args.object(0),
        &[
            ("command", text(words.first().cloned())?),
            ("commandLine", text((!words.is_empty()).then(|| words.join(" ")))?),
            ("arguments", if words.len() > 1 { thread.new_strings(&words[1..])? } else { Ref::NULL }.into()),
            ("startTime", process.started.into()),
            ("totalTime", process.cpu_nanos.into()),
            ("user", text(process.user().map(|name| String::from_utf8_lossy(&name).into()))?),
        ],
    ))
}
