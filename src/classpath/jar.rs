//! The zip format (PKWARE's APPNOTE, section 4.3), read as `java` reads it.
//!
//! ```text
//! | anything | header, data | header, data | … | directory: a record for each file | end record | comment |
//! ```
//!
//! A general zip reader would find other classes than `java` does. It lets extra fields rename a file or spoil the
//! archive, and it compares checksums. Here only the directory's plain names count.

use std::fs::File;
use std::hash::BuildHasher;
use std::io;
use std::sync::OnceLock;
use std::time::SystemTime;

use byteorder::{ByteOrder, LE};
use rustc_hash::FxBuildHasher;

use crate::os::{Descriptor, descriptors};

/// The fixed part of a record: what it starts with, and its size.
struct Record {
    signature: &'static [u8; 4],
    size: usize,
}

const LOCAL_HEADER: Record = Record { signature: b"PK\x03\x04", size: 30 };
const DIRECTORY_HEADER: Record = Record { signature: b"PK\x01\x02", size: 46 };
const END: Record = Record { signature: b"PK\x05\x06", size: 22 };
const ZIP64_END: Record = Record { signature: b"PK\x06\x06", size: 56 };
const ZIP64_LOCATOR: Record = Record { signature: b"PK\x06\x07", size: 20 };

const LONGEST_COMMENT: usize = u16::MAX as usize;
const STORED: u16 = 0;
const DEFLATED: u16 = 8;
/// A size or offset with this value is in the extra field of the tag below (4.5.3).
const IN_ZIP64_FIELD: u64 = u32::MAX as u64;
const ZIP64_TAG: u16 = 1;

/// The open file. It is only read by position, so that others may use it meanwhile.
pub enum JarFile {
    Own(File),
    /// The class library has opened it, and keeps it open.
    Lent(Descriptor),
}

impl JarFile {
    fn with<T>(&self, action: impl FnOnce(&File) -> io::Result<T>) -> io::Result<T> {
        match self {
            JarFile::Own(file) => action(file),
            JarFile::Lent(descriptor) => descriptors::with_file(*descriptor, action),
        }
    }

    fn stamp(&self) -> io::Result<Stamp> {
        let metadata = self.with(File::metadata)?;
        Ok(Stamp { length: metadata.len(), modified: metadata.modified().ok() })
    }

    /// Fewer than `length` bytes only at the end of the file.
    fn read_up_to(&self, position: u64, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(length)?;
        bytes.resize(length, 0);
        let mut filled = 0;
        while filled < length {
            match self.with(|file| descriptors::read_at(file, &mut bytes[filled..], position + filled as u64))? {
                0 => break,
                count => filled += count,
            }
        }
        bytes.truncate(filled);
        Ok(bytes)
    }

    fn read(&self, position: u64, length: usize) -> io::Result<Vec<u8>> {
        let bytes = self.read_up_to(position, length)?;
        if bytes.len() < length { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(bytes) }
    }
}

/// What tells that someone has written to a file.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

pub struct Jar {
    file: JarFile,
    stamp: Stamp,
    directory: Directory,
    /// For each record of the directory, the hash of its name and its offset. Sorted.
    index: Vec<(u32, u32)>,
    /// The directory's bytes. Of a long class path most jars never have what is looked for, and can do without them.
    records: OnceLock<Vec<u8>>,
}

#[derive(Clone, Copy)]
pub struct Member {
    pub is_deflated: bool,
    /// As the directory has it, which need not be true.
    pub size: u64,
    header_position: u64,
    stored_size: u64,
}

/// Where the directory lies in the file.
struct Directory {
    position: u64,
    size: u64,
    /// Offsets count from here. A script may come before it.
    archive_start: u64,
}

impl Jar {
    pub fn open(file: JarFile) -> io::Result<Jar> {
        let stamp = file.stamp()?;
        let directory = find_directory(&file, stamp.length)?;
        let size = u32::try_from(directory.size).map_err(|_| damaged("its directory"))?;
        let records = file.read(directory.position, size as usize)?;
        let mut index = Vec::new();
        let mut rest = &records[..];
        while !rest.is_empty() {
            let offset = size - rest.len() as u32;
            let (name, _) = take_member(&mut rest, &directory).ok_or_else(|| damaged("its directory"))?;
            index.push((hash(name), offset));
        }
        index.sort_unstable_by_key(|&(hash, offset)| u64::from(hash) << 32 | u64::from(offset));
        Ok(Jar { file, stamp, directory, index, records: records.into() })
    }

    pub fn is_unchanged(&self) -> bool {
        self.file.stamp().is_ok_and(|stamp| stamp == self.stamp)
    }

    /// Frees the directory's bytes until they are needed again.
    pub fn put_away(&mut self) {
        self.records.take();
    }

    fn records(&self) -> &[u8] {
        // A jar that has been cut short meanwhile has no files.
        let read = || self.file.read(self.directory.position, self.directory.size as usize).unwrap_or_default();
        self.records.get_or_init(read)
    }

    pub fn names(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = self.records();
        std::iter::from_fn(move || take_member(&mut rest, &self.directory)).map(|(name, _)| name)
    }

    /// Of two files with the same name, the later one counts.
    pub fn member(&self, name: &[u8]) -> Option<Member> {
        let wanted = hash(name);
        let end = self.index.partition_point(|&(hash, _)| hash <= wanted);
        for &(_, offset) in self.index[..end].iter().rev().take_while(|&&(hash, _)| hash == wanted) {
            let (found, member) = take_member(&mut self.records().get(offset as usize..)?, &self.directory)?;
            if found == name {
                return Some(member);
            }
        }
        None
    }

    /// A member's data as it is stored, which may be deflated; at most `limit` bytes of it.
    pub fn data(&self, member: Member, limit: u64) -> io::Result<Vec<u8>> {
        let header = LOCAL_HEADER.read(&self.file, member.header_position).ok_or_else(|| damaged("a file's header"))?;
        let name_and_extra = u64::from(LE::read_u16(&header[26..])) + u64::from(LE::read_u16(&header[28..]));
        let position = member.header_position + LOCAL_HEADER.size as u64 + name_and_extra;
        let length = member.stored_size.min(limit).min(self.stamp.length);
        self.file.read_up_to(position, length as usize)
    }
}

impl Record {
    fn at_start_of<'a>(&self, bytes: &'a [u8]) -> Option<&'a [u8]> {
        bytes.get(..self.size).filter(|record| record.starts_with(self.signature))
    }

    fn read(&self, file: &JarFile, position: u64) -> Option<Vec<u8>> {
        file.read(position, self.size).ok().filter(|record| record.starts_with(self.signature))
    }
}

fn hash(name: &[u8]) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}

fn damaged(part: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("invalid zip archive: {part} is missing or damaged"))
}

/// Searches backwards for the end record (4.3.16). A comment may hold what only looks like one.
fn find_directory(file: &JarFile, length: u64) -> io::Result<Directory> {
    // Hardly any jar has a comment.
    search_tail(file, length, 0).or_else(|_| search_tail(file, length, LONGEST_COMMENT))
}

fn search_tail(file: &JarFile, length: u64, comment: usize) -> io::Result<Directory> {
    let tail_start = length.saturating_sub((END.size + comment) as u64);
    let tail = file.read(tail_start, (length - tail_start) as usize)?;
    let directory_for = |index: usize| {
        let end = END.at_start_of(&tail[index..])?;
        let directory = directory_before(file, tail_start + index as u64, end)?;
        let ends_file = index + END.size + usize::from(LE::read_u16(&end[20..])) == tail.len();
        (ends_file || DIRECTORY_HEADER.read(file, directory.position).is_some()).then_some(directory)
    };
    (0..tail.len()).rev().find_map(directory_for).ok_or_else(|| damaged("its end record"))
}

/// The directory that the end record at `end_position` describes, or a Zip64 end record before it (4.3.14).
fn directory_before(file: &JarFile, end_position: u64, end: &[u8]) -> Option<Directory> {
    let described = |end_position: u64, size: u64, offset: u64| {
        let position = end_position.checked_sub(size)?;
        Some(Directory { position, size, archive_start: position.checked_sub(offset)? })
    };
    if let Some(locator_position) = end_position.checked_sub(ZIP64_LOCATOR.size as u64)
        && let Some(locator) = ZIP64_LOCATOR.read(file, locator_position)
        && let position = LE::read_u64(&locator[8..])
        && let Some(end) = ZIP64_END.read(file, position)
    {
        return described(position, LE::read_u64(&end[40..]), LE::read_u64(&end[48..]));
    }
    described(end_position, LE::read_u32(&end[12..]).into(), LE::read_u32(&end[16..]).into())
}

/// Takes one record of the directory from `rest` (4.3.12). None if `java` would refuse the whole jar for it.
fn take_member<'a>(rest: &mut &'a [u8], directory: &Directory) -> Option<(&'a [u8], Member)> {
    let header = DIRECTORY_HEADER.at_start_of(rest.split_off(..DIRECTORY_HEADER.size)?)?;
    let short = |offset: usize| LE::read_u16(&header[offset..]);
    let name = rest.split_off(..usize::from(short(28)))?;
    let extra = rest.split_off(..usize::from(short(30)))?;
    let _comment = rest.split_off(..usize::from(short(32)))?;

    let is_encrypted = short(8) & 1 != 0;
    let method = short(10);
    if is_encrypted || !matches!(method, STORED | DEFLATED) {
        return None;
    }
    let mut wide_values = zip64_field(extra).unwrap_or_default().chunks_exact(8).map(LE::read_u64);
    let mut long = |offset: usize| match LE::read_u32(&header[offset..]).into() {
        IN_ZIP64_FIELD => wide_values.next(),
        value => Some(value),
    };
    // The field has its values in this order.
    let size = long(24).unwrap_or(IN_ZIP64_FIELD);
    let stored_size = long(20)?;
    let header_position = directory.archive_start.checked_add(long(42)?)?;
    Some((name, Member { is_deflated: method == DEFLATED, size, header_position, stored_size }))
}

fn zip64_field(mut extra: &[u8]) -> Option<&[u8]> {
    loop {
        let tag = LE::read_u16(extra.split_off(..2)?);
        let length = LE::read_u16(extra.split_off(..2)?);
        let field = extra.split_off(..usize::from(length))?;
        if tag == ZIP64_TAG {
            return Some(field);
        }
    }
}
