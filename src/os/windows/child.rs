//! Child processes, as a JDK for Windows wants them: from a command line that it has quoted, and known by a handle.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::ptr::null;

use windows_sys::Win32::Foundation::{CloseHandle, HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Threading::*;

use super::descriptors::{adopt, borrow, handle};
use super::{checked, filled, wide};
use crate::os::Descriptor;

pub struct Request {
    pub command_line: String,
    /// `name=value`, each with a zero after it. None for the same variables as here.
    pub environment: Option<String>,
    pub folder: Option<String>,
    /// Whether standard error goes where standard output does.
    pub merges_errors: bool,
}

/// Of the three standard `streams`, -1 asks for a pipe. Each is replaced by this end of its pipe, or by -1.
#[allow(non_snake_case, reason = "the names of Windows' fields")]
pub fn spawn(request: &Request, streams: &mut [Descriptor; 3]) -> io::Result<Descriptor> {
    let connect = |index: usize| -> io::Result<(OwnedHandle, Option<OwnedHandle>)> {
        if streams[index] >= 0 {
            return Ok((borrow(streams[index])?.try_clone()?.into(), None));
        }
        let (reader, writer) = io::pipe()?;
        Ok(if index == 0 { (reader.into(), Some(writer.into())) } else { (writer.into(), Some(reader.into())) })
    };
    let ends = [connect(0)?, connect(1)?, connect(2)?];
    let given = [0, 1, if request.merges_errors { 1 } else { 2 }].map(|index| ends[index].0.as_raw_handle());
    let [hStdInput, hStdOutput, hStdError] = given;
    let cb = size_of::<STARTUPINFOW>() as u32;
    let dwFlags = STARTF_USESTDHANDLES;
    let start = STARTUPINFOW { cb, dwFlags, hStdInput, hStdOutput, hStdError, ..Default::default() };
    // A child that does not share a stream with this process needs no console to show.
    let shares_stream = streams.iter().any(|stream| (0..=2).contains(stream));
    let flags = CREATE_UNICODE_ENVIRONMENT | if shares_stream { 0 } else { CREATE_NO_WINDOW };
    let texts = [&request.environment, &request.folder].map(|text| text.as_deref().map(wide));
    let [environment, folder] = texts.each_ref().map(|text| text.as_ref().map_or(null(), Vec::as_ptr));
    let mut line = wide(&request.command_line);
    // SAFETY: the handles are open, and the pointers are to live strings and structures.
    let child = unsafe {
        // The child inherits every handle that is marked, and must not keep this process's own pipes open.
        for standard in 0..=2 {
            SetHandleInformation(handle(standard), HANDLE_FLAG_INHERIT, 0);
        }
        for stream in given {
            checked(SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT))?;
        }
        let child = filled(|child| {
            CreateProcessW(
                null(),
                line.as_mut_ptr(),
                null(),
                null(),
                1,
                flags,
                environment.cast(),
                folder,
                &start,
                child,
            )
        })?;
        CloseHandle(child.hThread);
        child.hProcess
    };
    *streams = ends.map(|(_, own)| own.map_or(-1, |own| adopt(File::from(own))));
    Ok(child as Descriptor)
}

/// None while it runs.
pub fn exit_status(child: Descriptor) -> io::Result<Option<i32>> {
    super::process::exit_status(handle(child))
}

pub fn id(child: Descriptor) -> u32 {
    // SAFETY: the call only looks at the handle.
    unsafe { GetProcessId(handle(child)) }
}

pub fn terminate(child: Descriptor) {
    // SAFETY: the call takes a handle and a number.
    unsafe { TerminateProcess(handle(child), 1) };
}
