//! The embedded class library: an uncompressed jar that is part of the binary.
//!
//! Every run starts here, so classes are served in place. A general zip reader would copy each name and each class.

use byteorder::{ByteOrder, LittleEndian};
use rustc_hash::FxHashMap;

static ARCHIVE: &[u8] = include_bytes!("../../jdk-stubs/classes.jar");

// The sizes of the fixed parts of a zip file's records.
const LOCAL_HEADER: usize = 30;
const DIRECTORY_HEADER: usize = 46;
const END_RECORD: usize = 22;

fn short(offset: usize) -> usize {
    LittleEndian::read_u16(&ARCHIVE[offset..]).into()
}

fn long(offset: usize) -> usize {
    LittleEndian::read_u32(&ARCHIVE[offset..]) as usize
}

pub struct Embedded {
    /// For each class name, where its record in the central directory starts.
    records: FxHashMap<&'static [u8], usize>,
}

impl Embedded {
    pub fn open() -> Embedded {
        let end = ARCHIVE.len() - END_RECORD;
        let (count, mut record) = (short(end + 10), long(end + 16));
        let mut records = FxHashMap::with_capacity_and_hasher(count, Default::default());
        for _ in 0..count {
            let name = &ARCHIVE[record + DIRECTORY_HEADER..][..short(record + 28)];
            records.extend(name.strip_suffix(b".class").map(|class| (class, record)));
            record += DIRECTORY_HEADER + name.len() + short(record + 30) + short(record + 32);
        }
        Embedded { records }
    }

    /// The bytes of the class with this internal name.
    pub fn class(&self, name: &str) -> Option<&'static [u8]> {
        let record = *self.records.get(name.as_bytes())?;
        let header = long(record + 42);
        Some(&ARCHIVE[header + LOCAL_HEADER + short(header + 26) + short(header + 28)..][..long(record + 24)])
    }

    /// The internal names of all classes, in no particular order.
    pub fn class_names(&self) -> impl Iterator<Item = &'static str> {
        self.records.keys().filter_map(|name| std::str::from_utf8(name).ok())
    }
}
