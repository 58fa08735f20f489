//! No signal ever arrives. The playground's Stop ends the whole worker.

use std::io;
use std::sync::Arc;

use crate::os::signals::Mailbox;

pub const ENDING: [i32; 0] = [];
pub const THREAD_DUMP: i32 = 3;

pub fn harmless() -> Vec<i32> {
    Vec::new()
}

pub fn number(_: &str) -> Option<i32> {
    None
}

pub fn can_be_caught(_: i32) -> bool {
    false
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
