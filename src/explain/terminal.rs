//! `--explain`: the narrator's lines on standard error.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::narrator::{Line, Tone};
use crate::explain::events::Thread;
use crate::os::{self, printable};

const LABEL_WIDTH: usize = 6;
/// Where the sentence starts, counted from the left margin.
const TEXT_COLUMN: usize = 19;
const DEEPEST_INDENT: usize = 24;
/// The playground shows narration in a style of its own, so it has a stream for it.
const PLAYGROUND_NARRATION: os::Descriptor = 4;

pub struct Terminal {
    /// Whether standard output goes where the narration does.
    shares_output: bool,
    /// The program has begun a line there, and not ended it.
    is_mid_line: bool,
}

impl Terminal {
    pub fn new() -> Terminal {
        Terminal { shares_output: os::descriptors::are_outputs_merged(), is_mid_line: false }
    }

    pub fn note_output(&mut self, is_error: bool, bytes: &[u8]) {
        if let Some(&last) = bytes.last().filter(|_| is_error || self.shares_output) {
            self.is_mid_line = last != b'\n';
        }
    }

    pub fn print(&mut self, thread: Option<&Thread>, line: &Line) {
        let mut shown = String::from(if std::mem::take(&mut self.is_mid_line) { "\n" } else { "" });
        let thread = thread.filter(|thread| &*thread.name != "main" && line.tone != Tone::Run);
        let thread = thread.map_or(String::new(), |thread| format!("[{}] ", printable(&thread.name)));
        let bars = "│ ".repeat(line.depth.min(DEEPEST_INDENT));
        let head = match line.tone {
            Tone::Warning | Tone::Ready | Tone::Failed => format!("{} ", line.label),
            Tone::Code => padded(&format!("{} ", line.subject), TEXT_COLUMN - 2),
            _ => padded(&format!("{}{} ", padded(line.label, LABEL_WIDTH), line.subject), TEXT_COLUMN),
        };
        let colour = match line.tone {
            Tone::Load | Tone::Link | Tone::Answer => "36",
            Tone::Init | Tone::Ready => "32",
            Tone::Warning | Tone::Failed | Tone::Missing => "1;33",
            Tone::Passive | Tone::Memory => "35",
            Tone::Code | Tone::Run => "2",
        };
        for (index, text) in line.text.iter().enumerate() {
            let head = if index == 0 { head.clone() } else { " ".repeat(head.width().min(TEXT_COLUMN)) };
            shown += &format!("{thread}\x1b[32m{bars}\x1b[0;{colour}m{head}\x1b[0m{}\n", printable(text));
        }
        // A closed pipe must not end the program.
        let _ = write(&shown);
    }
}

/// Leaves the colours out where they are not wanted.
fn write(text: &str) -> io::Result<()> {
    if os::IS_WASI {
        let plain = anstream::adapter::strip_str(text).to_string();
        return os::descriptors::with_file(PLAYGROUND_NARRATION, |mut stream| stream.write_all(plain.as_bytes()));
    }
    anstream::stderr().write_all(text.as_bytes())
}

fn padded(text: &str, width: usize) -> String {
    let text = printable(text);
    let blanks = width.saturating_sub(text.width()).max(1);
    text + &" ".repeat(blanks)
}
