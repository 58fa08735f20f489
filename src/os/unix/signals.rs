//! The signals of Unix.

use std::io;
use std::sync::Arc;

use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR2, SIGXFSZ};
use signal_hook::low_level;
pub use signal_hook::low_level::raise;

use crate::os::signals::Mailbox;

pub const ENDING: [i32; 3] = [SIGHUP, SIGINT, SIGTERM];
pub const THREAD_DUMP: i32 = SIGQUIT;

/// HotSpot lives through these. All but the first it uses for its own threads.
pub fn harmless() -> Vec<i32> {
    vec![
        SIGXFSZ,
        SIGUSR2,
        #[cfg(target_os = "linux")]
        (libc::SIGRTMAX() - 2),
    ]
}

pub fn number(name: &str) -> Option<i32> {
    (1..32).find(|&number| low_level::signal_name(number).and_then(|it| it.strip_prefix("SIG")) == Some(name))
}

pub fn can_be_caught(signal: i32) -> bool {
    !signal_hook::consts::FORBIDDEN.contains(&signal) && (1..=64).contains(&signal)
}

pub(in crate::os) fn forward(signal: i32, mailbox: Arc<Mailbox>) -> io::Result<()> {
    // SAFETY: posting does only what a signal handler may.
    unsafe { low_level::register(signal, move || mailbox.post(signal)) }.map(drop)
}

pub fn act_by_default(signal: i32) {
    let _ = low_level::emulate_default_handler(signal);
}

pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and a null new action only reads the current one.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}
