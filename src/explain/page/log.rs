//! The run's log: a line for each step, and before it a line for each thing that has changed. It is compressed as it
//! grows, and `replay.js` reads it.
//!
//! ```text
//! +o 3 4 7 0   a new record: sort, type or method, cells, number, length
//! @12          the lines that follow are about this record
//! 2 "hi"       a cell, and its value as it is shown: `*12` is a record, `?` an unrecorded object, and nothing is empty
//! =2           an instruction has stored into this cell, whether or not that changed it
//! t5  l1       this thread runs; objects lag, or no longer do
//! p  u4 9  f4  a search is put off; these objects are unreachable; this one is freed
//! >["out","x"] output or input, as `console.rs` has it
//! .            an instruction
//! !{…}         any other step
//! ```

use std::fmt::Arguments;
use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::catalog::Catalog;
use crate::explain::events::{Change, Content, Record, Value};
use crate::explain::names::Names;
use crate::explain::text::literal;

/// The log is full at this many bytes: compressed, and as the browser has to hold it.
const MAX_COMPRESSED_BYTES: u64 = 7_000_000;
const MAX_BYTES: u64 = 64_000_000;
const LONGEST_STRING: usize = 200;

pub struct Log {
    lines: io::BufWriter<ZlibEncoder<Vec<u8>>>,
    /// The record that the lines are about.
    current: u32,
}

impl Log {
    pub fn new() -> Log {
        let encoder = ZlibEncoder::new(Vec::new(), Compression::new(3));
        Log { lines: io::BufWriter::with_capacity(64 << 10, encoder), current: 0 }
    }

    pub fn is_full(&self) -> bool {
        let encoder = self.lines.get_ref();
        encoder.total_out() > MAX_COMPRESSED_BYTES || encoder.total_in() > MAX_BYTES
    }

    pub fn line(&mut self, line: Arguments) {
        writeln!(self.lines, "{line}").expect("a vector takes all that is written");
    }

    /// What is no line of the log goes into the catalog. `step` is the next step's number.
    pub fn change(&mut self, change: Change, step: usize, catalog: &mut Catalog, names: &mut Names) {
        match change {
            Change::New(record) => self.add_record(record, catalog, names),
            Change::Set { record, cell, content } => {
                self.turn_to(record);
                self.set(cell, content, names);
            }
            Change::Stored { record, cell } => {
                self.turn_to(record);
                self.line(format_args!("={cell}"));
            }
            Change::Running(thread) => self.line(format_args!("t{thread}")),
            Change::Lagging(is_lagging) => self.line(format_args!("l{}", u8::from(is_lagging))),
            Change::Unreachable(records) => {
                let numbers: Vec<String> = records.iter().map(u32::to_string).collect();
                self.line(format_args!("u{}", numbers.join(" ")));
            }
            Change::SearchPutOff => self.line(format_args!("p")),
            Change::Freed(record) => self.line(format_args!("f{record}")),
            Change::Resolved { class, index } => catalog.resolve(&class, index, step),
            Change::Selected { caller, index, receiver, method } => catalog.select(&caller, index, &receiver, &method),
        }
    }

    fn add_record(&mut self, record: Record, catalog: &mut Catalog, names: &mut Names) {
        match record {
            Record::Thread => self.line(format_args!("+t 0 5 0 0")),
            Record::Frame(site) => self.line(format_args!("+f {} 0 0 0", catalog.method(&site))),
            Record::Object { class, shape, identity, cells, length } => {
                let shape = catalog.object_shape(&class, shape);
                let number = match identity {
                    Some(object) => names.number(&object),
                    None => names.next_number(&class.name),
                };
                self.line(format_args!("+o {shape} {cells} {number} {length}"));
            }
            Record::Statics { class, shape } => {
                let cells = 1 + shape.fields.len();
                self.line(format_args!("+s {} {cells} 0 0", catalog.add_shape(&class, &shape)));
            }
        }
    }

    fn turn_to(&mut self, record: u32) {
        if self.current != record {
            self.current = record;
            self.line(format_args!("@{record}"));
        }
    }

    fn set(&mut self, cell: usize, content: Content, names: &mut Names) {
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

    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.lines.into_inner()?.finish()
    }
}
