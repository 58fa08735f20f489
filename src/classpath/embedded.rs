//! The embedded class library: an uncompressed jar that is part of the binary.
//!
//! Every run starts here, so classes are served in place. The reader of other jars would copy each name and each class.

static ARCHIVE: &[u8] = include_bytes!("../../jdk-stubs/classes.jar");

/// As in a JDK, these classes are the platform loader's. All others are the bootstrap loader's.
pub const PLATFORM_PACKAGE: &str = "java/sql/";

// The sizes of the fixed parts of a zip file's records.
const LOCAL_HEADER: usize = 30;
const DIRECTORY_HEADER: usize = 46;
const END_RECORD: usize = 22;

// Where some fields are in those records.
const END_FILE_COUNT: usize = 10;
const END_DIRECTORY_POSITION: usize = 16;
const DIRECTORY_FILE_SIZE: usize = 24;
const DIRECTORY_NAME_LENGTH: usize = 28;
const DIRECTORY_EXTRA_LENGTH: usize = 30;
const DIRECTORY_COMMENT_LENGTH: usize = 32;
const DIRECTORY_HEADER_POSITION: usize = 42;
const LOCAL_NAME_LENGTH: usize = 26;
const LOCAL_EXTRA_LENGTH: usize = 28;

const fn short(offset: usize) -> usize {
    u16::from_le_bytes([ARCHIVE[offset], ARCHIVE[offset + 1]]) as usize
}

const fn long(offset: usize) -> usize {
    short(offset) | short(offset + 2) << 16
}

fn file_name(record: usize) -> &'static [u8] {
    &ARCHIVE[record + DIRECTORY_HEADER..][..short(record + DIRECTORY_NAME_LENGTH)]
}

const END: usize = ARCHIVE.len() - END_RECORD;

/// Where each record of the central directory starts. The archive is built in the order of the names.
static RECORDS: [usize; short(END + END_FILE_COUNT)] = {
    let mut records = [0; _];
    let mut index = 0;
    let mut at = long(END + END_DIRECTORY_POSITION);
    while at < END {
        records[index] = at;
        index += 1;
        at += DIRECTORY_HEADER
            + short(at + DIRECTORY_NAME_LENGTH)
            + short(at + DIRECTORY_EXTRA_LENGTH)
            + short(at + DIRECTORY_COMMENT_LENGTH);
    }
    records
};

/// The bytes of the class with this internal name.
pub fn class(name: &str) -> Option<&'static [u8]> {
    let wanted = [name, ".class"].concat();
    let index = RECORDS.binary_search_by_key(&wanted.as_bytes(), |&record| file_name(record)).ok()?;
    let record = RECORDS[index];
    let header = long(record + DIRECTORY_HEADER_POSITION);
    let start = header + LOCAL_HEADER + short(header + LOCAL_NAME_LENGTH) + short(header + LOCAL_EXTRA_LENGTH);
    let size = long(record + DIRECTORY_FILE_SIZE);
    Some(&ARCHIVE[start..start + size])
}

pub fn has_package(package: &str) -> bool {
    class_names().any(|name| name.rsplit_once('/').is_some_and(|(its, _)| its == package))
}

/// The internal names of all classes.
pub fn class_names() -> impl Iterator<Item = &'static str> {
    RECORDS.iter().filter_map(|&record| std::str::from_utf8(file_name(record)).ok()?.strip_suffix(".class"))
}
