//! Notices that the threads only wait, though they are busy: all are in loops without a count, and look at the same few
//! variables over and over. That would take long to sit out, so the clock may hurry as if they slept.

use std::time::Duration;

use smallvec::SmallVec;

use super::action::{Action, Effect, Variable};

/// More variables than this are a sign of work.
const VARIABLES: usize = 16;
/// The clock hurries once in so many actions.
const STRIDE: usize = 256;
/// By a part of the time that the lull has lasted, within these bounds.
const PART: u32 = 16;
const LEAST: Duration = Duration::from_millis(2);
const MOST: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Lull {
    /// Each with whether it has been written.
    variables: SmallVec<[(Variable, bool); VARIABLES]>,
    actions: usize,
    length: Duration,
}

impl Lull {
    /// Returns how far the clock may hurry now.
    pub fn note(&mut self, action: Action, is_in_open_loop: bool) -> Option<Duration> {
        let is_write = action.effect == Effect::Write;
        let has_room = self.variables.len() < VARIABLES;
        match self.variables.iter_mut().find(|(variable, _)| *variable == action.variable) {
            Some((_, is_written)) if is_in_open_loop => *is_written |= is_write,
            None if is_in_open_loop && has_room => self.variables.push((action.variable, is_write)),
            _ => *self = Lull::default(),
        }
        self.actions += 1;
        // A loop that writes all that it reads is counting after all.
        if !self.actions.is_multiple_of(STRIDE) || self.variables.iter().all(|&(_, is_written)| is_written) {
            return None;
        }
        let time = (self.length / PART).clamp(LEAST, MOST);
        self.length += time;
        Some(time)
    }
}
