//! What happens to a console, as the signals that C and Java know it by.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use windows_sys::Win32::System::Console::*;

use crate::os::signals::Mailbox;

const INT: i32 = 2;
const TERM: i32 = 15;
const NAMES: [(&str, i32); 7] =
    [("INT", INT), ("ILL", 4), ("FPE", 8), ("SEGV", 11), ("TERM", TERM), ("BREAK", THREAD_DUMP), ("ABRT", 22)];

pub const ENDING: [i32; 2] = [INT, TERM];
pub const THREAD_DUMP: i32 = 21;

static MAILBOXES: Mutex<Vec<(i32, Arc<Mailbox>)>> = Mutex::new(Vec::new());

pub fn harmless() -> Vec<i32> {
    Vec::new()
}

pub fn number(name: &str) -> Option<i32> {
    NAMES.into_iter().find(|it| it.0 == name).map(|it| it.1)
}

pub fn can_be_caught(signal: i32) -> bool {
    NAMES.iter().any(|it| it.1 == signal)
}

/// A process that was started with Ctrl-C off does not hear of it at all.
pub fn is_ignored(_: i32) -> bool {
    false
}

pub(in crate::os) fn forward(signal: i32, mailbox: Arc<Mailbox>) -> io::Result<()> {
    let mut all = MAILBOXES.lock().expect("nothing panics with this lock");
    if all.is_empty() {
        // SAFETY: the handler has the form that is asked for, and is never removed.
        super::checked(unsafe { SetConsoleCtrlHandler(Some(on_event), 1) })?;
    }
    all.push((signal, mailbox));
    Ok(())
}

pub fn raise(signal: i32) -> io::Result<()> {
    for (_, mailbox) in MAILBOXES.lock().expect("nothing panics with this lock").iter().filter(|it| it.0 == signal) {
        mailbox.post(signal);
    }
    Ok(())
}

/// As in C.
pub fn act_by_default(_: i32) {
    std::process::exit(3)
}

/// Windows calls this on a new thread.
extern "system" fn on_event(event: u32) -> i32 {
    let signal = match event {
        CTRL_C_EVENT => INT,
        CTRL_BREAK_EVENT => THREAD_DUMP,
        CTRL_CLOSE_EVENT | CTRL_SHUTDOWN_EVENT => TERM,
        _ => return 0,
    };
    let _ = raise(signal);
    // The process ends as soon as this returns, and otherwise gets a few seconds for its shutdown hooks.
    if signal == TERM {
        std::thread::sleep(Duration::MAX);
    }
    1
}
