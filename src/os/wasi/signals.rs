//! No signal ever arrives. The playground's Stop ends the whole worker.

use std::io;
use std::sync::Arc;

use crate::os::signals::Mailbox;

/// A JDK installs handlers for these as it starts. The numbers are Linux's.
const KNOWN: [(&str, i32); 3] = [("HUP", 1), ("INT", 2), ("TERM", 15)];
pub const ENDING: [i32; 3] = [KNOWN[0].1, KNOWN[1].1, KNOWN[2].1];
pub const THREAD_DUMP: i32 = 3;

pub fn harmless() -> Vec<i32> {
    Vec::new()
}

pub fn number(name: &str) -> Option<i32> {
    KNOWN.iter().find(|&&(known, _)| known == name).map(|&(_, number)| number)
}

pub fn can_be_caught(signal: i32) -> bool {
    ENDING.contains(&signal)
}

pub(in crate::os) fn forward(_: i32, _: Arc<Mailbox>) -> io::Result<()> {
    Ok(())
}

pub fn raise(_: i32) -> io::Result<()> {
    Err(super::lacks("signals"))
}

pub fn act_by_default(_: i32) {}

pub fn is_ignored(_: i32) -> bool {
    false
}
