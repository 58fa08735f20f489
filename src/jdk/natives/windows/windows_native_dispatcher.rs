//! `sun.nio.fs.WindowsNativeDispatcher`, which does the work of `Files`. A path is the address of a UTF-16 string.

use std::io;

use crate::heap::{Ref, Slot};
use crate::natives::fd;
use crate::natives::table::{Table, native, ok, replace};
use crate::os::memory::{Address, Warrant};
use crate::os::{self, call, descriptors, files};
use crate::runtime::memory::strings;
use crate::runtime::{Arguments, Result, Thread, Throw};

const ERROR_NO_MORE_FILES: i32 = 18;
const ERROR_INVALID_PARAMETER: i32 = 87;
/// Lets any user make a symbolic link, if Windows is in developer mode.
const ALLOW_UNPRIVILEGED: u64 = 2;

pub const TABLE: Table = &[
    (
        "sun/nio/fs/WindowsNativeDispatcher",
        &[
            native("CreateFile0", |thread, args| pass(thread, args, call::CreateFileW)),
            native("CloseHandle", |_, args| ok(drop(call::CloseHandle(args.warrant, &[args.get(0)])))),
            native("DeleteFile0", |thread, args| pass(thread, args, call::DeleteFileW)),
            native("CreateDirectory0", |thread, args| pass(thread, args, call::CreateDirectoryW)),
            native("RemoveDirectory0", |thread, args| pass(thread, args, call::RemoveDirectoryW)),
            native("MoveFileEx0", |thread, args| pass(thread, args, call::MoveFileExW)),
            native("CreateHardLink0", |thread, args| pass(thread, args, call::CreateHardLinkW)),
            native("GetFileAttributes0", |thread, args| pass(thread, args, call::GetFileAttributesW)),
            native("SetFileAttributes0", |thread, args| pass(thread, args, call::SetFileAttributesW)),
            native("SetEndOfFile", |thread, args| pass(thread, args, call::SetEndOfFile)),
            native("FindFirstFile1", |thread, args| pass(thread, args, call::FindFirstFileW)),
            native("FindClose", |thread, args| pass(thread, args, call::FindClose)),
            native("GetDriveType0", |thread, args| pass(thread, args, call::GetDriveTypeW)),
            native("GetFileInformationByHandle|GetFileInformationByHandle0", |thread, args| {
                pass(thread, args, call::GetFileInformationByHandle)
            }),
            native("GetFileAttributesEx0", |thread, args| {
                windows(thread, call::GetFileAttributesExW(args.warrant, &[args.get(0), 0, args.get(1)]))
            }),
            native("CopyFileEx0", |thread, args| {
                windows(thread, call::CopyFileExW(args.address(0), args.address(1), args.get(2), args.address(3)))
            }),
            native("CreateSymbolicLink0", |thread, args| {
                let arguments = [args.get(0), args.get(1), args.get::<u64>(2) | ALLOW_UNPRIVILEGED];
                windows(thread, call::CreateSymbolicLinkW(args.warrant, &arguments))
            }),
            native("SetFileTime|SetFileTime0", |thread, args| {
                windows(thread, call::SetFileTime(args.warrant, args.get(0), [1, 2, 3].map(|index| args.long(index))))
            }),
            native("DeviceIoControlSetSparse", |thread, args| {
                windows(thread, call::DeviceIoControl(args.get(0), call::SET_SPARSE, args.warrant.address(0), 0))
            }),
            native("DeviceIoControlGetReparsePoint", |thread, args| {
                let request = call::GET_REPARSE_POINT;
                windows(thread, call::DeviceIoControl(args.get(0), request, args.address(1), args.get(2)))
            }),
            native("GetFileSizeEx", |thread, args| {
                windows(thread, descriptors::with_file(args.int(0), descriptors::length))
            }),
            native("FindFirstFile0", find_first),
            native("FindNextFile|FindNextFile0", |thread, args| {
                match call::FindNextFileW(args.warrant, &[args.get(0), args.get(1)]) {
                    Err(error) if error.raw_os_error() == Some(ERROR_NO_MORE_FILES) => ok(Ref::NULL),
                    other => windows(thread, other).and_then(|_| name_in(thread, args.address(1))),
                }
            }),
            native("GetFullPathName0", |thread, args| {
                string(thread, std::path::absolute(path(args)).map(|path| path.display().to_string()))
            }),
            native("GetFinalPathNameByHandle", |thread, args| {
                string(thread, call::GetFinalPathNameByHandleW(args.warrant, args.get(0)))
            }),
            native("GetLogicalDrives", |_, _| ok(files::drives())),
            native("GetVolumePathName0", |thread, args| string(thread, files::volume_of(&path(args)))),
            native("GetVolumeInformation0", |thread, args| {
                let volume = files::volume(&path(args)).map_err(|error| exception(thread, error))?;
                let fields = [
                    ("fileSystemName", strings::new_string(thread, &volume.file_system)?.into()),
                    ("volumeName", strings::new_string(thread, &volume.name)?.into()),
                    ("volumeSerialNumber", volume.serial_number.into()),
                    ("flags", volume.flags.into()),
                ];
                ok(thread.vm.fill(args.object(1), &fields))
            }),
            native("GetDiskFreeSpaceEx0", |thread, args| {
                let disk = files::disk(&path(args)).map_err(|error| exception(thread, error))?;
                let fields = [
                    ("freeBytesAvailable", disk.usable.into()),
                    ("totalNumberOfBytes", disk.total.into()),
                    ("totalNumberOfFreeBytes", disk.free.into()),
                ];
                ok(thread.vm.fill(args.object(1), &fields))
            }),
            native("FormatMessage", |thread, args| {
                ok(strings::new_string(thread, &os::describe(&io::Error::from_raw_os_error(args.int(0))))?)
            }),
        ],
    ),
    // The JDK's own versions of these two take twenty natives for tokens and security descriptors.
    (
        "sun/nio/fs/WindowsFileSystemProvider",
        &[replace("hasDesiredAccess", |thread, args| {
            let file = thread.call_virtual("getPathForWin32Calls", "()Ljava/lang/String;", &[args.get(0)])?;
            files::grants(&strings::text_of(thread, file.get())?, args.get(1)).map(Slot::from).or_else(|error| {
                let failure = exception(thread, error).0.into();
                thread.call_virtual("rethrowAsIOException", "(Lsun/nio/fs/WindowsPath;)V", &[failure, args.get(0)])
            })
        })],
    ),
    (
        "sun/nio/fs/WindowsFileCopy",
        &[replace("copySecurityAttributes", |thread, args| {
            let name = |index| thread.call_virtual("getPathForWin32Calls", "()Ljava/lang/String;", &[args.get(index)]);
            fd::io_result(
                thread,
                call::copy_rights(
                    &strings::text_of(thread, name(0)?.get())?,
                    &strings::text_of(thread, name(1)?.get())?,
                ),
            )
        })],
    ),
];

fn exception(thread: &Thread, error: io::Error) -> Throw {
    let number = error.raw_os_error().unwrap_or(ERROR_INVALID_PARAMETER);
    thread.construct("sun/nio/fs/WindowsException", "(I)V", &[number.into()]).map_or_else(|other| other, Throw)
}

fn windows(thread: &Thread, result: io::Result<impl Into<Slot>>) -> Result<Slot> {
    result.map(Into::into).map_err(|error| exception(thread, error))
}

/// For a native whose arguments are those of the call.
fn pass(thread: &Thread, args: Arguments, call: fn(Warrant, &[u64]) -> io::Result<u64>) -> Result<Slot> {
    windows(thread, call(args.warrant, &args.slots.iter().map(|slot| slot.get()).collect::<Vec<_>>()))
}

fn string(thread: &Thread, result: io::Result<String>) -> Result<Slot> {
    ok(strings::new_string(thread, &result.map_err(|error| exception(thread, error))?)?)
}

fn path(args: Arguments) -> String {
    String::from_utf16_lossy(&args.address(0).wide_string())
}

/// The name in what a search has found.
fn name_in(thread: &Thread, found: Address) -> Result<Slot> {
    ok(strings::new_string_of_units(thread, &found.plus(call::FIND_DATA_NAME).wide_string())?)
}

fn find_first(thread: &Thread, args: Arguments) -> Result<Slot> {
    let found = args.warrant.address(0).reallocate(call::FIND_DATA_BYTES);
    let fields =
        windows(thread, call::FindFirstFileW(args.warrant, &[args.get(0), found.number()])).and_then(|search| {
            Ok([("handle", search), ("name", name_in(thread, found)?), ("attributes", found.read::<u32>().into())])
        });
    found.free();
    ok(thread.vm.fill(args.object(1), &fields?))
}
