//! The run's log: a line for each step, and before it a line for each thing that has changed. It is compressed as it
//! grows, and `replay.js` reads it.
//!
//! ```text
//! +o 3 4 7 0   a new record: sort, type or method, cells, number, length
//! @12          the lines that follow are about this record
//! 2 "hi"       a cell, and its value as it is shown: `*12` is a record, `?` an unrecorded object, and nothing is empty
//! t5  l1       this thread runs; objects lag, or no longer do
//! p  u4 9  f4  a search is put off; these objects are unreachable; this one is freed
//! >["out","x"] output or input
//! .            an instruction
//! !{…}         any other step
//! ```

use std::fmt::Arguments;
use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::json;

use super::catalog::Catalog;
use crate::events::{Change, Content, Record, Value};
use crate::explain::names::Names;
use crate::explain::printable;
use crate::explain::text::literal;

/// The log is full at this many bytes: compressed, and as the browser has to hold it.
const MAX_BYTES: [u64; 2] = [7_000_000, 64_000_000];
/// Of the output between two steps only this much is kept, from its end; once the log is full, only the second amount.
const MAX_OUTPUT_BYTES: [usize; 2] = [64 << 10, 2 << 10];
const LONGEST_STRING: usize = 200;

pub struct Log {
    lines: io::BufWriter<ZlibEncoder<Vec<u8>>>,
    current: u32,
    /// The streams and bytes since the last step, and how many bytes were dropped before them.
    output: Vec<(&'static str, Vec<u8>)>,
    output_bytes: usize,
    dropped: usize,
}

impl Log {
    pub fn new() -> Log {
        let lines = io::BufWriter::with_capacity(64 << 10, ZlibEncoder::new(Vec::new(), Compression::new(3)));
        Log { lines, current: 0, output: Vec::new(), output_bytes: 0, dropped: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.lines.get_ref().total_out() > MAX_BYTES[0] || self.lines.get_ref().total_in() > MAX_BYTES[1]
    }

    pub fn line(&mut self, line: Arguments) {
        writeln!(self.lines, "{line}").expect("a vector takes all that is written");
    }

    pub fn change(&mut self, change: Change, catalog: &mut Catalog, names: &mut Names) {
        match change {
            Change::New(Record::Thread) => self.line(format_args!("+t 0 5 0 0")),
            Change::New(Record::Frame(site)) => self.line(format_args!("+f {} 0 0 0", catalog.method(&site))),
            Change::New(Record::Object { class, shape, name, cells, length }) => {
                let (shape, number) = (catalog.shape(&class, shape, names), name.map_or(0, |it| names.number(&it)));
                self.line(format_args!("+o {shape} {cells} {number} {length}"));
            }
            Change::New(Record::Statics { class, shape }) => {
                let cells = 1 + shape.fields.len();
                self.line(format_args!("+s {} {cells} 0 0", catalog.statics(&class, &shape, names)));
            }
            Change::Set { record, cell, content } => {
                if std::mem::replace(&mut self.current, record) != record {
                    self.line(format_args!("@{record}"));
                }
                match content {
                    Content::Empty => self.line(format_args!("{cell} ")),
                    Content::Unrecorded => self.line(format_args!("{cell} ?")),
                    Content::Record(target) => self.line(format_args!("{cell} *{target}")),
                    Content::Word(word) => self.line(format_args!("{cell} {word}")),
                    Content::Value(Value::Integer(number)) => self.line(format_args!("{cell} {number}")),
                    Content::Value(Value::String(units)) => {
                        self.line(format_args!("{cell} {}", literal(&units, '"', LONGEST_STRING)))
                    }
                    Content::Value(value) => self.line(format_args!("{cell} {}", names.value(&value))),
                }
            }
            Change::Running(thread) => self.line(format_args!("t{thread}")),
            Change::Lagging(is_lagging) => self.line(format_args!("l{}", u8::from(is_lagging))),
            Change::Unreachable(records) => {
                self.line(format_args!("u{}", records.iter().map(u32::to_string).collect::<Vec<_>>().join(" ")))
            }
            Change::SearchPutOff => self.line(format_args!("p")),
            Change::Freed(record) => self.line(format_args!("f{record}")),
            Change::Selected { caller, index, receiver, method } => catalog.select(&caller, index, &receiver, &method),
        }
    }

    pub fn add_output(&mut self, stream: &'static str, bytes: &[u8]) {
        match self.output.last_mut() {
            Some((last, text)) if *last == stream => text.extend(bytes),
            _ => self.output.push((stream, bytes.into())),
        }
        self.output_bytes += bytes.len();
        if self.output_bytes > 2 * MAX_OUTPUT_BYTES[0] {
            self.keep_output(MAX_OUTPUT_BYTES[0]);
        }
    }

    /// Drops all but the last `limit` bytes, and the rest of the line that this cuts.
    fn keep_output(&mut self, limit: usize) {
        for (_, text) in &mut self.output {
            let excess = self.output_bytes.saturating_sub(limit).min(text.len());
            let rest = text[excess..].iter().take(200).position(|&byte| byte == b'\n').filter(|_| excess > 0);
            let count = text.drain(..excess + rest.map_or(0, |end| end + 1)).len();
            (self.output_bytes, self.dropped) = (self.output_bytes - count, self.dropped + count);
        }
        self.output.retain(|(_, text)| !text.is_empty());
    }

    pub fn write_output(&mut self, is_last: bool) {
        if self.output.is_empty() {
            return;
        }
        self.keep_output(MAX_OUTPUT_BYTES[usize::from(self.is_full() && !is_last)]);
        if let dropped @ 1.. = std::mem::take(&mut self.dropped) {
            self.line(format_args!(">{}", json!(["gap", dropped.to_string()])));
        }
        self.output_bytes = 0;
        let mut pieces = std::mem::take(&mut self.output).into_iter().peekable();
        while let Some((stream, mut bytes)) = pieces.next() {
            // The rest of a character may come with the next step.
            if let Err(error) = str::from_utf8(&bytes)
                && error.error_len().is_none()
                && pieces.peek().is_none()
                && !is_last
            {
                self.add_output(stream, &bytes.split_off(error.valid_up_to()));
            }
            let text = String::from_utf8_lossy(&bytes);
            let lines: Vec<_> = text.split('\n').map(|line| printable(line.trim_end_matches('\r'))).collect();
            self.line(format_args!(">{}", json!([stream, lines.join("\n")])));
        }
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.lines.into_inner()?.finish()
    }
}
