//! `java.lang.ProcessImpl`, which starts a child, and who runs this process.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::os::fd::{IntoRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::numbers;
use crate::natives::fd::{self, IO_EXCEPTION};
use crate::natives::table::{Table, native, nothing_to_do, ok};
use crate::os::{self, call, descriptors};
use crate::runtime::{Arguments, Thread};

pub const TABLE: Table = &[
    (
        "java/lang/ProcessImpl",
        &[
            native("init", nothing_to_do),
            native("forkAndExec", |thread, args| {
                let failure = |error| format!("error={}, {}", numbers::of_error(thread, &error), os::describe(&error));
                ok(spawn(thread, args).map_err(|error| thread.throw(IO_EXCEPTION, failure(error)))?)
            }),
        ],
    ),
    (
        "jdk/internal/misc/VM",
        &[
            native("getuid", |thread, _| fd::io_result(thread, call::getuid())),
            native("geteuid", |thread, _| fd::io_result(thread, call::geteuid())),
            native("getgid", |thread, _| fd::io_result(thread, call::getgid())),
            native("getegid", |thread, _| fd::io_result(thread, call::getegid())),
        ],
    ),
];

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
    call::keep_descriptors_from(&mut command);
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
            return Ok((descriptors::with_file(given[index], File::try_clone)?.into(), None));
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
