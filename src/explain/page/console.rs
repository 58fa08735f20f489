//! What the program prints and reads between two steps, in the order in which a terminal would show it.

use serde_json::{Value as Json, json};

use crate::explain::events::ReadAhead;
use crate::os::printable;

/// Of the text between two steps only this much is kept, from its end; once the log is full, only the second amount.
const MAX_BYTES: usize = 64 << 10;
const MAX_BYTES_WHEN_FULL: usize = 2 << 10;
/// A cut moves on to the start of the next line, if that is no further away than this.
const LONGEST_CUT_LINE: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    In,
    Out,
    Err,
}

struct Piece {
    stream: Stream,
    bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Console {
    pieces: Vec<Piece>,
    /// How many bytes the pieces have, and how many were dropped before them.
    kept: usize,
    dropped: usize,
    /// The input that has been read from the system, and that the program has not yet come to.
    read_ahead: Vec<u8>,
    has_read_ahead_changed: bool,
}

impl Console {
    pub fn add(&mut self, stream: Stream, bytes: &[u8]) {
        match self.pieces.last_mut() {
            Some(last) if last.stream == stream => last.bytes.extend(bytes),
            _ => self.pieces.push(Piece { stream, bytes: bytes.into() }),
        }
        self.kept += bytes.len();
        if self.kept > 2 * MAX_BYTES {
            self.keep_last(MAX_BYTES);
        }
    }

    /// The system has delivered input, which may only have gone into a buffer.
    pub fn add_input(&mut self, bytes: &[u8]) {
        // Much that waits already is on its way through a call that reads everything.
        if self.read_ahead.len() > MAX_BYTES {
            self.use_input(ReadAhead::default());
        }
        self.read_ahead.extend(bytes);
        self.has_read_ahead_changed = true;
    }

    pub fn has_read_ahead(&self) -> bool {
        !self.read_ahead.is_empty()
    }

    /// The program has come to all the input but what is `unread`. A line that it has begun is shown whole.
    pub fn use_input(&mut self, unread: ReadAhead) {
        let decoded = self.read_ahead.len().saturating_sub(unread.bytes);
        let used = length_without_last_chars(&self.read_ahead[..decoded], unread.chars);
        if used == 0 {
            return;
        }
        let line_end = self.read_ahead[used - 1..].iter().position(|&byte| byte == b'\n');
        let shown = line_end.map_or(self.read_ahead.len(), |offset| used + offset);
        let lines: Vec<u8> = self.read_ahead.drain(..shown).collect();
        self.add(Stream::In, &lines);
        self.has_read_ahead_changed = true;
    }

    fn keep_last(&mut self, limit: usize) {
        for Piece { bytes, .. } in &mut self.pieces {
            let mut cut = self.kept.saturating_sub(limit).min(bytes.len());
            if cut == 0 {
                break;
            }
            if let Some(offset) = bytes[cut..].iter().take(LONGEST_CUT_LINE).position(|&byte| byte == b'\n') {
                cut += offset + 1;
            }
            bytes.drain(..cut);
            self.kept -= cut;
            self.dropped += cut;
        }
        self.pieces.retain(|piece| !piece.bytes.is_empty());
    }

    /// The entries for the log since the last step, each a stream's name and a text, or `gap` or `ahead` and a count.
    pub fn take(&mut self, is_log_full: bool, is_last: bool) -> Vec<Json> {
        let mut entries = Vec::new();
        self.keep_last(if is_log_full && !is_last { MAX_BYTES_WHEN_FULL } else { MAX_BYTES });
        if self.dropped > 0 {
            entries.push(json!(["gap", std::mem::take(&mut self.dropped)]));
        }
        let mut pieces = std::mem::take(&mut self.pieces);
        self.kept = 0;
        // The rest of a character may come with the next step.
        if let Some(last) = pieces.last_mut().filter(|_| !is_last)
            && let Err(error) = str::from_utf8(&last.bytes)
            && error.error_len().is_none()
        {
            self.add(last.stream, &last.bytes.split_off(error.valid_up_to()));
        }
        for Piece { stream, bytes } in pieces {
            let name = match stream {
                Stream::In => "in",
                Stream::Out => "out",
                Stream::Err => "err",
            };
            entries.push(json!([name, printable_lines(&String::from_utf8_lossy(&bytes))]));
        }
        if std::mem::take(&mut self.has_read_ahead_changed) {
            let lines = self.read_ahead.split_inclusive(|&byte| byte == b'\n').count();
            entries.push(json!(["ahead", lines]));
        }
        entries
    }
}

/// How many bytes of UTF-8 are left without those that make the last `count` of Java's `char`s.
fn length_without_last_chars(text: &[u8], mut count: usize) -> usize {
    let mut length = text.len().saturating_sub(count);
    if text[length..].is_ascii() {
        return length;
    }
    length = text.len();
    while length > 0 && count > 0 {
        length -= 1;
        let chars = match text[length] {
            // Not the first byte of its character.
            0x80..0xC0 => 0,
            0xF0.. => 2,
            _ => 1,
        };
        count = count.saturating_sub(chars);
    }
    length
}

/// Line feeds and carriage returns stay, for the page to obey.
fn printable_lines(text: &str) -> String {
    let mut shown = String::new();
    for line in text.split_inclusive(['\n', '\r']) {
        let content = line.trim_end_matches(['\n', '\r']);
        shown += &printable(content);
        shown += &line[content.len()..];
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_of_input_shows_once_the_program_has_begun_it() {
        let mut console = Console::default();
        console.add_input("一 二\r\n😀\n3\n".as_bytes());
        let mut shown_with = |bytes, chars| {
            console.use_input(ReadAhead { bytes, chars });
            Json::from(console.take(false, false))
        };
        assert_eq!(shown_with(2, 8), json!([["ahead", 3]]));
        assert_eq!(shown_with(2, 7), json!([["in", "一 二\r\n"], ["ahead", 2]]));
        assert_eq!(shown_with(2, 3), json!([]));
        assert_eq!(shown_with(0, 3), json!([["in", "😀\n"], ["ahead", 1]]));
        assert_eq!(shown_with(0, 0), json!([["in", "3\n"], ["ahead", 0]]));
    }
}
