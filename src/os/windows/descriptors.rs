//! Handles of files, pipes and the console.
//!
//! Nothing tells when a pipe or the console has bytes. So whoever wants to read has another thread of the system *read ahead*, and
//! the descriptor is ready once that has returned. The console speaks UTF-16, which Rust's standard streams convert.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, SeekFrom, Write};
use std::mem::ManuallyDrop;
use std::os::windows::fs::FileExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, IntoRawHandle};
use std::ptr::null_mut;

use rustc_hash::{FxHashMap, FxHashSet};
use windows_sys::Win32::Foundation::*;
use windows_sys::Win32::Storage::FileSystem::*;
use windows_sys::Win32::System::Console::*;
use windows_sys::Win32::System::IO::OVERLAPPED;
use windows_sys::Win32::System::Pipes::PeekNamedPipe;

use super::{checked, filled, net};
use crate::os::Errand;
use crate::os::descriptors::{Descriptor, Lock, with_file};
use crate::os::net::with_socket;

/// Standard output takes any number of bytes at once.
pub const ATOMIC_WRITE: usize = usize::MAX;
const STANDARD: [STD_HANDLE; 3] = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];
const READ_AHEAD_BYTES: usize = 8192;
/// Older consoles refuse a buffer of more than 64 KiB.
const MOST_PEEKED_EVENTS: usize = 2000;

enum Ahead {
    Reading(Errand<Vec<u8>>),
    Read(VecDeque<u8>),
}

thread_local! {
    /// The open pipes and devices. A number that is not here may be another handle's by now, so it is never read ahead.
    static STREAMS: RefCell<FxHashSet<Descriptor>> = RefCell::new((0..=2).filter(|&it| is_stream(it)).collect());
    static AHEAD: RefCell<FxHashMap<Descriptor, Ahead>> = RefCell::default();
    /// The files whose writes go to their end.
    static APPENDING: RefCell<FxHashSet<Descriptor>> = RefCell::default();
    /// The start of a character whose rest is still to be written to the console.
    static UNFINISHED: RefCell<Vec<u8>> = RefCell::default();
}

pub(super) fn handle(descriptor: Descriptor) -> HANDLE {
    match STANDARD.get(descriptor as usize) {
        // SAFETY: the call takes a number.
        Some(&stream) => unsafe { GetStdHandle(stream) },
        None => descriptor as isize as HANDLE,
    }
}

pub(in crate::os) fn borrow(descriptor: Descriptor) -> io::Result<ManuallyDrop<File>> {
    if descriptor < 0 {
        return Err(io::Error::from_raw_os_error(ERROR_INVALID_HANDLE as i32));
    }
    // SAFETY: the library owns the handle, and this copy of it is never closed.
    Ok(ManuallyDrop::new(unsafe { File::from_raw_handle(handle(descriptor)) }))
}

/// Hands a file over to the class library.
pub fn adopt(file: File) -> Descriptor {
    let descriptor = file.into_raw_handle() as Descriptor;
    if is_stream(descriptor) {
        STREAMS.with_borrow_mut(|all| all.insert(descriptor));
    }
    descriptor
}

fn is_stream(descriptor: Descriptor) -> bool {
    matches!(kind(descriptor), FILE_TYPE_PIPE | FILE_TYPE_CHAR)
}

fn kind(descriptor: Descriptor) -> FILE_TYPE {
    // SAFETY: the call only looks at the handle.
    unsafe { GetFileType(handle(descriptor)) }
}

fn is_console(descriptor: Descriptor) -> bool {
    // SAFETY: the call stores a number.
    (0..=2).contains(&descriptor) && unsafe { filled(|mode| GetConsoleMode(handle(descriptor), mode)) }.is_ok()
}

/// If it is not, a thread is reading ahead, and will press its button.
pub(super) fn is_readable(descriptor: Descriptor) -> bool {
    let known = AHEAD.with_borrow(|all| match all.get(&descriptor)? {
        Ahead::Reading(errand) => Some(errand.watch().is_ready()),
        Ahead::Read(_) => Some(true),
    });
    known.unwrap_or_else(|| {
        let is_slow = STREAMS.with_borrow(|all| all.contains(&descriptor));
        !is_slow || bytes_in_pipe(descriptor) > 0 || read_ahead(descriptor).is_err()
    })
}

fn read_ahead(descriptor: Descriptor) -> io::Result<()> {
    let mut source: Box<dyn Read + Send> =
        if is_console(descriptor) { Box::new(io::stdin()) } else { Box::new(borrow(descriptor)?.try_clone()?) };
    let errand = Errand::start(move || {
        let mut bytes = vec![0; READ_AHEAD_BYTES];
        let count = source.read(&mut bytes)?;
        Ok(bytes[..count].to_vec())
    })?;
    AHEAD.with_borrow_mut(|all| all.insert(descriptor, Ahead::Reading(errand)));
    Ok(())
}

/// Takes what has been read ahead. It waits for that if need be.
fn take_ahead(descriptor: Descriptor) -> io::Result<Option<VecDeque<u8>>> {
    Ok(match AHEAD.with_borrow_mut(|all| all.remove(&descriptor)) {
        Some(Ahead::Reading(errand)) => Some(errand.result()?.into()),
        Some(Ahead::Read(bytes)) => Some(bytes),
        None => None,
    })
}

pub fn read(descriptor: Descriptor, buffer: &mut [u8]) -> io::Result<usize> {
    if net::is_socket(descriptor) {
        return with_socket(descriptor, |mut socket| socket.read_vectored(&mut [io::IoSliceMut::new(buffer)]));
    }
    let Some(mut bytes) = take_ahead(descriptor)? else { return borrow(descriptor)?.read(buffer) };
    let count = bytes.read(buffer)?;
    if !bytes.is_empty() {
        AHEAD.with_borrow_mut(|all| all.insert(descriptor, Ahead::Read(bytes)));
    }
    Ok(count)
}

pub fn write(descriptor: Descriptor, bytes: &[u8]) -> io::Result<usize> {
    if net::is_socket(descriptor) {
        return with_socket(descriptor, |socket| socket.send(bytes));
    }
    if is_appending(descriptor) {
        // To Windows this position means the file's end, wherever that is by then.
        return borrow(descriptor)?.seek_write(bytes, u64::MAX);
    }
    if !is_console(descriptor) {
        return borrow(descriptor)?.write(bytes);
    }
    let mut text = [&UNFINISHED.take(), bytes].concat();
    let end = text.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
    if str::from_utf8(end).is_err_and(|error| error.error_len().is_none()) {
        UNFINISHED.set(text.split_off(text.len() - end.len()));
    }
    let console: &mut dyn Write = if descriptor == 1 { &mut io::stdout() } else { &mut io::stderr() };
    console.write_all(String::from_utf8_lossy(&text).as_bytes()).and(console.flush()).map(|()| bytes.len())
}

/// The library asks a pipe too, where Windows leaves the answer undefined.
pub fn position(mut file: &File) -> io::Result<u64> {
    if is_regular(file.as_raw_handle() as Descriptor) { file.stream_position() } else { Ok(0) }
}

pub fn length(file: &File) -> io::Result<u64> {
    if !is_regular(file.as_raw_handle() as Descriptor) {
        return Ok(0);
    }
    // SAFETY: the call stores a number.
    unsafe { filled(|length| GetFileSizeEx(file.as_raw_handle(), length)) }.map(|length| length as u64)
}

/// Windows moves the file's position too, so it is put back.
fn in_place(mut file: &File, action: impl FnOnce() -> io::Result<usize>) -> io::Result<usize> {
    let position = file.stream_position()?;
    let result = action();
    file.seek(SeekFrom::Start(position)).and(result)
}

pub fn read_at(file: &File, buffer: &mut [u8], position: u64) -> io::Result<usize> {
    in_place(file, || file.seek_read(buffer, position))
}

pub fn write_at(file: &File, bytes: &[u8], position: u64) -> io::Result<usize> {
    in_place(file, || file.seek_write(bytes, position))
}

/// How many of `length` bytes a descriptor that is ready takes without blocking.
pub fn writable(_: Descriptor, length: usize) -> usize {
    length
}

/// Whether a write may block though the descriptor is said to be ready.
pub fn blocks_unannounced(descriptor: Descriptor) -> bool {
    descriptor > 2 && STREAMS.with_borrow(|all| all.contains(&descriptor))
}

pub fn close(descriptor: Descriptor) -> io::Result<()> {
    STREAMS.with_borrow_mut(|all| all.remove(&descriptor));
    APPENDING.with_borrow_mut(|all| all.remove(&descriptor));
    drop(AHEAD.with_borrow_mut(|all| all.remove(&descriptor)));
    // SAFETY: the library owns the handle, and gives it up.
    if net::close(descriptor) { Ok(()) } else { checked(unsafe { CloseHandle(handle(descriptor)) }) }
}

/// Lets go of a standard stream, which then reads nothing and swallows all. Any other stays until it is closed.
pub fn neutralize(descriptor: Descriptor) -> io::Result<()> {
    let Some(&stream) = STANDARD.get(descriptor as usize) else { return Ok(()) };
    let nothing = File::options().read(true).write(true).open("NUL")?;
    if (0..=2).all(|other| other == descriptor || handle(other) != handle(descriptor)) {
        close(descriptor)?;
    }
    // SAFETY: nothing else owns the new handle.
    checked(unsafe { SetStdHandle(stream, nothing.into_raw_handle()) })
}

pub fn is_regular(descriptor: Descriptor) -> bool {
    descriptor >= 0 && kind(descriptor) == FILE_TYPE_DISK
}

/// A standard stream never is: a shell that appends has moved to the file's end already.
pub fn is_appending(descriptor: Descriptor) -> bool {
    APPENDING.with_borrow(|all| all.contains(&descriptor))
}

/// Makes each write go to the file's end. A handle that is opened for just that could neither lock nor shorten it.
pub fn start_appending(descriptor: Descriptor) {
    if is_regular(descriptor) {
        APPENDING.with_borrow_mut(|all| all.insert(descriptor));
    }
}

/// Only macOS has such pipes.
pub fn ends_unannounced(_: Descriptor) -> bool {
    false
}

pub use net::{is_blocking, set_blocking};

fn bytes_in_pipe(descriptor: Descriptor) -> u32 {
    // SAFETY: the call stores a number. It would wait for a read that is under way, but the callers know of none.
    unsafe { filled(|count| PeekNamedPipe(handle(descriptor), null_mut(), 0, null_mut(), count, null_mut())) }
        .unwrap_or(0)
}

/// How many characters have been typed up to the last Enter. It only peeks: a read that nobody has asked for would take
/// the next line from a child, and would go on echoing when a password is asked for.
fn keys_in_whole_lines(console: Descriptor) -> u32 {
    let mut events = vec![INPUT_RECORD::default(); MOST_PEEKED_EVENTS];
    let room = events.len() as u32;
    // SAFETY: the buffer comes with its length, and the call stores how much of it is filled.
    let filled = unsafe { filled(|count| PeekConsoleInputW(handle(console), events.as_mut_ptr(), room, count)) };
    events.truncate(filled.unwrap_or(0) as usize);
    let typed: Vec<u16> = events.iter().filter_map(character_of).collect();
    let last_enter = typed.iter().rposition(|&unit| unit == u16::from(b'\r'));
    last_enter.map_or(0, |index| index as u32 + 1)
}

fn character_of(event: &INPUT_RECORD) -> Option<u16> {
    if u32::from(event.EventType) != KEY_EVENT {
        return None;
    }
    // SAFETY: the type says that it is about a key, and the call that filled it was the one for UTF-16.
    let (is_down, unit) = unsafe { (event.Event.KeyEvent.bKeyDown, event.Event.KeyEvent.uChar.UnicodeChar) };
    (is_down != 0 && unit != 0).then_some(unit)
}

/// How many bytes a pipe, the console or a socket has waiting.
pub fn pending_bytes(descriptor: Descriptor) -> io::Result<i32> {
    if net::is_socket(descriptor) {
        return net::pending_bytes(descriptor);
    }
    borrow(descriptor)?;
    if AHEAD.with_borrow(|all| !all.contains_key(&descriptor)) {
        let count = if is_console(descriptor) { keys_in_whole_lines(descriptor) } else { bytes_in_pipe(descriptor) };
        return Ok(count as i32);
    }
    let bytes = if is_readable(descriptor) { take_ahead(descriptor)? } else { None };
    let count = bytes.as_ref().map_or(0, VecDeque::len);
    AHEAD.with_borrow_mut(|all| all.extend(bytes.map(|bytes| (descriptor, Ahead::Read(bytes)))));
    Ok(count as i32)
}

/// Changes the lock on a range of a file, without waiting. False if another process is in the way.
pub fn lock(descriptor: Descriptor, lock: Lock, start: i64, length: i64) -> io::Result<bool> {
    let file = handle(descriptor);
    let low = length as u32;
    let high = (length >> 32) as u32;
    let mut place = OVERLAPPED::default();
    place.Anonymous.Anonymous.Offset = start as u32;
    place.Anonymous.Anonymous.OffsetHigh = (start >> 32) as u32;
    let flags = LOCKFILE_FAIL_IMMEDIATELY | if lock == Lock::Exclusive { LOCKFILE_EXCLUSIVE_LOCK } else { 0 };
    // SAFETY: neither call waits, so the place outlives it.
    let outcome = checked(unsafe {
        match lock {
            Lock::None => UnlockFileEx(file, 0, low, high, &mut place),
            _ => LockFileEx(file, flags, 0, low, high, &mut place),
        }
    });
    match outcome {
        Err(error) if error.raw_os_error() == Some(ERROR_LOCK_VIOLATION as i32) => Ok(false),
        other => other.map(|()| true),
    }
}

/// The numbers of a file's volume, and of the file on it.
pub fn identity(descriptor: Descriptor) -> io::Result<[u64; 2]> {
    // SAFETY: the structure is plain numbers.
    let found = unsafe { filled(|found| GetFileInformationByHandle(handle(descriptor), found)) }?;
    Ok([found.dwVolumeSerialNumber.into(), u64::from(found.nFileIndexHigh) << 32 | u64::from(found.nFileIndexLow)])
}

/// Whether standard output and error go to the same place.
pub fn are_outputs_merged() -> bool {
    let is_terminal = |descriptor| with_file(descriptor, |file| Ok(file.is_terminal())).unwrap_or(false);
    // SAFETY: the call only looks at the handles.
    let are_copies = unsafe { CompareObjectHandles(handle(1), handle(2)) } != 0;
    are_copies || is_terminal(1) && is_terminal(2) || is_regular(1) && identity(1).ok() == identity(2).ok()
}

/// Turns the console's echo on or off, and tells whether it was on.
pub fn set_echo(is_on: bool) -> io::Result<bool> {
    // SAFETY: the calls read and set a number.
    unsafe {
        let mode = filled(|mode| GetConsoleMode(handle(0), mode))?;
        checked(SetConsoleMode(handle(0), mode & !ENABLE_ECHO_INPUT | if is_on { ENABLE_ECHO_INPUT } else { 0 }))?;
        Ok(mode & ENABLE_ECHO_INPUT != 0)
    }
}
