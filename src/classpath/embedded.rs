//! The embedded class library: an uncompressed jar that is part of the binary.
//!
//! Every run starts here, so classes are served in place. A general zip reader would copy each name and each class.

use std::sync::LazyLock;

use byteorder::{ByteOrder, LittleEndian};

static ARCHIVE: &[u8] = include_bytes!("../../jdk-stubs/classes.jar");

/// As in a JDK, these classes are the platform loader's. All others are the bootstrap loader's.
pub const PLATFORM_PACKAGE: &str = "java/sql/";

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

fn file_name(record: usize) -> &'static [u8] {
    &ARCHIVE[record + DIRECTORY_HEADER..][..short(record + 28)]
}

/// Where each record of the central directory starts. The archive is built in the order of the names.
static RECORDS: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let end = ARCHIVE.len() - END_RECORD;
    let next = |&at: &usize| Some(at + DIRECTORY_HEADER + short(at + 28) + short(at + 30) + short(at + 32));
    std::iter::successors(Some(long(end + 16)), |at| next(at).filter(|&next| next < end)).collect()
});

/// The bytes of the class with this internal name.
pub fn class(name: &str) -> Option<&'static [u8]> {
    let wanted = [name, ".class"].concat();
    let record = RECORDS[RECORDS.binary_search_by_key(&wanted.as_bytes(), |&record| file_name(record)).ok()?];
    let header = long(record + 42);
    Some(&ARCHIVE[header + LOCAL_HEADER + short(header + 26) + short(header + 28)..][..long(record + 24)])
}

pub fn has_package(package: &str) -> bool {
    class_names().any(|name| name.rsplit_once('/').is_some_and(|(its, _)| its == package))
}

/// The internal names of all classes.
pub fn class_names() -> impl Iterator<Item = &'static str> {
    RECORDS.iter().filter_map(|&record| std::str::from_utf8(file_name(record)).ok()?.strip_suffix(".class"))
}
