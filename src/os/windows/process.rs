//! The machine, this process and the others.

use std::ffi::OsString;
use std::os::windows::io::{AsRawHandle, HandleOrInvalid, HandleOrNull, OwnedHandle};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, io};

use windows_sys::Wdk::System::SystemServices::RtlGetVersion;
use windows_sys::Win32::Foundation::{FILETIME, HANDLE, WAIT_TIMEOUT};
use windows_sys::Win32::Globalization::{GetACP, GetUserDefaultUILanguage, LCIDToLocaleName};
use windows_sys::Win32::System::Diagnostics::ToolHelp::*;
use windows_sys::Win32::System::SystemInformation::*;
use windows_sys::Win32::System::Threading::*;
use windows_sys::Win32::System::Time::*;

use super::{checked, filled, narrow, text_from};
use crate::os::process::{Process, ProcessorTime, User};

/// Windows counts time in tenths of a microsecond since 1601. This is 1970.
const UNIX_EPOCH: i64 = 116_444_736_000_000_000;

fn memory() -> MEMORYSTATUSEX {
    let mut status = MEMORYSTATUSEX { dwLength: size_of::<MEMORYSTATUSEX>() as u32, ..Default::default() };
    // SAFETY: the structure has its own length in it.
    unsafe { GlobalMemoryStatusEx(&mut status) };
    status
}

pub fn physical_memory() -> u64 {
    memory().ullTotalPhys
}

pub fn processor_time() -> ProcessorTime {
    let mut times = [FILETIME::default(); 4];
    let [started, ended, kernel, user] = times.each_mut();
    // SAFETY: the pointers are to live times.
    unsafe { GetProcessTimes(GetCurrentProcess(), started, ended, kernel, user) };
    let ticks = |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    let [_, _, system, user] = times.map(|time| Duration::from_nanos(ticks(time) * 100));
    ProcessorTime { user, system }
}

/// A monotonic clock that moves in steps of some milliseconds, and costs next to nothing to read.
pub fn coarse_nanos() -> u64 {
    // SAFETY: it takes no arguments.
    unsafe { GetTickCount64() * 1_000_000 }
}

pub fn free_memory() -> u64 {
    memory().ullAvailPhys
}

pub fn page_size() -> usize {
    4096
}

/// There is no limit that matters on address space or on open files, and no advice to give on allocations.
pub(in crate::os) fn address_space() -> u64 {
    u64::MAX
}

pub fn raise_open_file_limit() {}

/// The system properties whose values are particular to this system.
pub fn properties() -> Vec<(&'static str, String)> {
    let size = size_of::<OSVERSIONINFOEXW>() as u32;
    let mut version = OSVERSIONINFOEXW { dwOSVersionInfoSize: size, ..Default::default() };
    // SAFETY: the structure has its own length in it, and the second call takes nothing.
    let (_, code_page) = unsafe { (RtlGetVersion((&raw mut version).cast()), GetACP()) };
    let name = match (version.wProductType, version.dwBuildNumber) {
        (1, ..22_000) => "10",
        (1, _) => "11",
        (_, ..17_763) => "Server 2016",
        (_, ..20_348) => "Server 2019",
        (_, ..26_100) => "Server 2022",
        _ => "Server 2025",
    };
    let encoding = match code_page {
        65_001 => "UTF-8".into(),
        936 => "GBK".into(),
        874 | 932 | 949 | 950 => format!("MS{code_page}"),
        _ => format!("Cp{code_page}"),
    };
    vec![
        ("os.name", format!("Windows {name}")),
        ("os.version", format!("{}.{}", version.dwMajorVersion, version.dwMinorVersion)),
        ("os.arch", if cfg!(target_arch = "x86_64") { "amd64" } else { env::consts::ARCH }.into()),
        ("java.io.tmpdir", env::temp_dir().display().to_string()),
        ("path.separator", ";".into()),
        ("native.encoding", encoding),
    ]
}

pub fn user() -> Option<User> {
    Some(User { name: env::var("USERNAME").ok()?, home: env::home_dir()?.display().to_string() })
}

/// The folders that may be the homes of JDKs: each vendor's in Program Files, and IntelliJ's downloads.
pub fn usual_java_homes() -> Vec<PathBuf> {
    let inside = |folder: PathBuf| crate::os::files::paths_in(&folder).into_iter();
    let vendors = ["Java", "Eclipse Adoptium", "Microsoft", "Zulu", "Amazon Corretto", "BellSoft", "RedHat"];
    let programs = [env::var_os("ProgramFiles"), env::home_dir().map(|it| it.join(r"AppData\Local\Programs").into())];
    let folders = programs.into_iter().flatten().flat_map(|root| vendors.map(|it| PathBuf::from(&root).join(it)));
    folders.chain(env::home_dir().map(|home| home.join(".jdks"))).flat_map(inside).collect()
}

/// The language and the country that Windows speaks to the user in, from a name such as `zh-CN` or `sr-Latn-RS`.
pub fn locale() -> (String, String) {
    // SAFETY: the buffer comes with its length.
    let ask = |buffer, length| unsafe { LCIDToLocaleName(GetUserDefaultUILanguage().into(), buffer, length as i32, 0) };
    let name = text_from(ask).unwrap_or("en-US".into());
    let mut parts = name.split('-');
    (parts.next().unwrap_or_default().into(), parts.next_back().unwrap_or_default().into())
}

/// The name that Windows has for the local time zone, and by how many minutes its time is behind UTC just now.
pub fn time_zone() -> (String, i32) {
    let mut zone = DYNAMIC_TIME_ZONE_INFORMATION::default();
    // SAFETY: the pointer is to a live structure.
    let is_summer = unsafe { GetDynamicTimeZoneInformation(&mut zone) } == 2;
    (narrow(&zone.TimeZoneKeyName), zone.Bias + if is_summer { zone.DaylightBias } else { zone.StandardBias })
}

pub fn utc_offset_seconds() -> i64 {
    i64::from(time_zone().1) * -60
}

fn open(id: i64, rights: PROCESS_ACCESS_RIGHTS) -> io::Result<OwnedHandle> {
    // SAFETY: the call takes numbers, and nothing else owns the handle that it returns.
    let handle = unsafe { HandleOrNull::from_raw_handle(OpenProcess(rights, 0, id as u32)) };
    handle.try_into().map_err(|_| io::Error::last_os_error())
}

/// The id of each process, and that of its parent.
fn family() -> Vec<(i64, i64)> {
    let mut entry = PROCESSENTRY32W { dwSize: size_of::<PROCESSENTRY32W>() as u32, ..Default::default() };
    let mut all = Vec::new();
    // SAFETY: nothing else owns the snapshot, and the entry has its own length in it.
    unsafe {
        let snapshot = HandleOrInvalid::from_raw_handle(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
        let Ok(snapshot) = OwnedHandle::try_from(snapshot) else { return all };
        let mut has_more = Process32FirstW(snapshot.as_raw_handle(), &mut entry);
        while has_more != 0 {
            all.push((entry.th32ProcessID.into(), entry.th32ParentProcessID.into()));
            has_more = Process32NextW(snapshot.as_raw_handle(), &mut entry);
        }
    }
    all
}

impl Process {
    fn with_parent(id: i64, parent: i64) -> Option<Process> {
        let handle = open(id, PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_SYNCHRONIZE).ok()?;
        exit_status(handle.as_raw_handle()).ok().filter(Option::is_none)?;
        let mut times = [FILETIME::default(); 4];
        let [started, ended, kernel, user] = times.each_mut();
        // SAFETY: the pointers are to live times.
        checked(unsafe { GetProcessTimes(handle.as_raw_handle(), started, ended, kernel, user) }).ok()?;
        let [started, _, kernel, user] =
            times.map(|it| i64::from(it.dwHighDateTime) << 32 | i64::from(it.dwLowDateTime));
        Some(Process { id, parent, started: (started - UNIX_EPOCH) / 10_000, cpu_nanos: (kernel + user) * 100 })
    }

    pub fn find(id: i64) -> Option<Process> {
        Process::with_parent(id, family().into_iter().find(|it| it.0 == id)?.1)
    }

    pub fn all() -> impl Iterator<Item = Process> {
        family().into_iter().filter_map(|(id, parent)| Process::with_parent(id, parent))
    }

    pub fn program(&self) -> Option<PathBuf> {
        let handle = open(self.id, PROCESS_QUERY_LIMITED_INFORMATION).ok()?;
        // SAFETY: the buffer comes with its length.
        let ask =
            |text, mut length| unsafe { QueryFullProcessImageNameW(handle.as_raw_handle(), 0, text, &mut length) };
        text_from(ask).ok().map(PathBuf::from)
    }

    /// Windows does not tell them.
    pub fn arguments(&self) -> Vec<OsString> {
        Vec::new()
    }

    /// It is known only of this process.
    pub fn user(&self) -> Option<String> {
        let name = format!(r"{}\{}", env::var("USERDOMAIN").ok()?, user()?.name);
        (self.id == i64::from(std::process::id())).then_some(name)
    }

    /// There is no way but force.
    pub fn end(&self, _by_force: bool) -> bool {
        // SAFETY: the call takes an open handle and a number.
        open(self.id, PROCESS_TERMINATE).is_ok_and(|handle| unsafe { TerminateProcess(handle.as_raw_handle(), 1) } != 0)
    }
}

/// None while the process runs.
pub(super) fn exit_status(process: HANDLE) -> io::Result<Option<i32>> {
    // SAFETY: the calls only look at the handle, and store a number.
    unsafe {
        if WaitForSingleObject(process, 0) == WAIT_TIMEOUT {
            return Ok(None);
        }
        filled(|status| GetExitCodeProcess(process, status)).map(|status| Some(status as i32))
    }
}

/// The exit status of a process that has ended.
pub fn try_wait(id: i64, _reap: bool) -> io::Result<Option<i32>> {
    exit_status(open(id, PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_SYNCHRONIZE)?.as_raw_handle())
}
