//! A file that a view writes while the program runs.

use std::fmt::Arguments;
use std::fs::File;
use std::io::{self, BufWriter, Write};

pub struct Output {
    file: BufWriter<File>,
    /// The first failure. The program runs on, and hears of it at the end.
    outcome: io::Result<()>,
}

impl Output {
    pub fn new(file: File) -> Output {
        Output { file: BufWriter::with_capacity(64 << 10, file), outcome: Ok(()) }
    }

    pub fn write(&mut self, text: Arguments) {
        if self.outcome.is_ok() {
            self.outcome = self.file.write_fmt(text);
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.outcome.and(self.file.flush())
    }
}
