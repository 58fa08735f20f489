//! Calls of Windows under their own names, for the JDK's natives that only pass their arguments on.
//!
//! An argument is a number, a handle or an address. Like `os::memory`, this trusts them under a [`Warrant`].
#![allow(non_snake_case)]

use std::io;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{self, FILETIME, INVALID_HANDLE_VALUE};
use windows_sys::Win32::Security::{self, DACL_SECURITY_INFORMATION};
use windows_sys::Win32::Storage::FileSystem;
use windows_sys::Win32::System::Diagnostics::Debug;
use windows_sys::Win32::System::{IO, Ioctl, Registry};

use super::{checked, text_from, wide};
use crate::os::memory::{Address, Warrant};

/// Each line has the value that the call returns on failure.
macro_rules! calls {
    ($($module:ident::$name:ident($($argument:ident),*) != $failure:expr;)*) => {$(
        pub fn $name(_: Warrant, arguments: &[u64]) -> io::Result<u64> {
            // Arguments that are left out at the end are 0.
            let mut arguments = arguments.iter().copied();
            $(let $argument = arguments.next().unwrap_or(0);)*
            // SAFETY: the class library vouches for each handle and address.
            let result = unsafe { $module::$name($($argument as _),*) };
            checked((result != $failure).into()).map(|()| result as u64)
        }
    )*};
}

calls! {
    FileSystem::CreateFileW(path, access, sharing, security, disposition, flags, template) != INVALID_HANDLE_VALUE;
    FileSystem::DeleteFileW(path) != 0;
    FileSystem::CreateDirectoryW(path, security) != 0;
    FileSystem::RemoveDirectoryW(path) != 0;
    FileSystem::MoveFileExW(from, to, flags) != 0;
    FileSystem::CreateHardLinkW(link, existing, security) != 0;
    FileSystem::CreateSymbolicLinkW(link, target, flags) != false;
    FileSystem::GetFileAttributesW(path) != FileSystem::INVALID_FILE_ATTRIBUTES;
    FileSystem::SetFileAttributesW(path, attributes) != 0;
    FileSystem::GetFileAttributesExW(path, level, attributes) != 0;
    FileSystem::GetFileInformationByHandle(file, information) != 0;
    FileSystem::SetEndOfFile(file) != 0;
    FileSystem::FindFirstFileW(pattern, found) != INVALID_HANDLE_VALUE;
    FileSystem::FindNextFileW(search, found) != 0;
    FileSystem::FindClose(search) != 0;
    FileSystem::GetDriveTypeW(root) != u32::MAX;
    Debug::SetErrorMode(mode) != u32::MAX;
    Foundation::CloseHandle(handle) != 0;
}

pub const FIND_DATA_BYTES: usize = size_of::<FileSystem::WIN32_FIND_DATAW>();
pub const FIND_DATA_NAME: usize = std::mem::offset_of!(FileSystem::WIN32_FIND_DATAW, cFileName);

/// Copying stops when the number at `cancel`, if there is one, is no longer 0.
pub fn CopyFileExW(from: Address, to: Address, flags: u32, cancel: Address) -> io::Result<()> {
    // SAFETY: the class library vouches for the addresses.
    checked(unsafe { FileSystem::CopyFileExW(from.pointer(), to.pointer(), None, null_mut(), cancel.pointer(), flags) })
}

/// Sets the times of creation, last access and last change, but for those that are -1.
pub fn SetFileTime(_: Warrant, file: u64, times: [i64; 3]) -> io::Result<()> {
    // Windows leaves a time alone if it is given 0.
    let split = |time: i64| FILETIME { dwLowDateTime: time as u32, dwHighDateTime: (time >> 32) as u32 };
    let [created, accessed, changed] = times.map(|time| split(if time == -1 { 0 } else { time }));
    // SAFETY: the pointers are to live times.
    checked(unsafe { FileSystem::SetFileTime(file as _, &created, &accessed, &changed) })
}

pub fn GetFinalPathNameByHandleW(_: Warrant, file: u64) -> io::Result<String> {
    // SAFETY: the buffer comes with its length.
    text_from(|text, length| unsafe { FileSystem::GetFinalPathNameByHandleW(file as _, text, length, 0) } as i32)
}

/// A text that the registry has about a kind of file, such as `.html`.
pub fn class_value(key: Address, name: Address) -> Option<String> {
    let root = Registry::HKEY_CLASSES_ROOT;
    let kind = Registry::RRF_RT_REG_SZ;
    // SAFETY: the class library vouches for the strings, and the buffer comes with its size.
    let ask = |text: *mut u16, length: u32| unsafe {
        Registry::RegGetValueW(root, key.pointer(), name.pointer(), kind, null_mut(), text.cast(), &mut (2 * length))
    };
    text_from(|text, length| (ask(text, length) == 0).into()).ok()
}

pub const GET_REPARSE_POINT: u32 = Ioctl::FSCTL_GET_REPARSE_POINT;
pub const SET_SPARSE: u32 = Ioctl::FSCTL_SET_SPARSE;

/// For a request that takes no input.
pub fn DeviceIoControl(file: u64, request: u32, output: Address, length: u32) -> io::Result<()> {
    // SAFETY: the class library vouches for the range.
    checked(unsafe {
        IO::DeviceIoControl(file as _, request, null_mut(), 0, output.pointer(), length, &mut 0, null_mut())
    })
}

/// Gives one file the access control list of another.
pub fn copy_rights(from: &str, to: &str) -> io::Result<()> {
    const WHAT: u32 = DACL_SECURITY_INFORMATION;
    // A list has at most 64 KiB.
    let mut buffer = vec![0_u64; 9 << 10];
    let length = size_of_val(&*buffer) as u32;
    let rights = buffer.as_mut_ptr().cast();
    // SAFETY: the paths are borrowed strings, and the second call reads what the first has stored.
    unsafe {
        checked(Security::GetFileSecurityW(wide(from).as_ptr(), WHAT, rights, length, &mut 0))?;
        checked(Security::SetFileSecurityW(wide(to).as_ptr(), WHAT, rights))
    }
}
