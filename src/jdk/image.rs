//! A JDK's `lib/modules`: one file with all classes of the platform, behind a perfect hash table of their paths.
//!
//! After a header come a table of hash seeds, a table of offsets, the locations that those lead to, the strings
//! that the locations use, and the contents.

use std::io;
use std::path::Path;

use byteorder::{ByteOrder, NativeEndian};

use crate::os;

const MAGIC: u32 = 0xCAFE_DADA;
const HEADER_LENGTH: usize = 28;
const HASH_MULTIPLIER: u32 = 0x0100_0193;

#[derive(Clone, Copy)]
pub struct Image {
    seeds: &'static [u8],
    offsets: &'static [u8],
    locations: &'static [u8],
    strings: &'static [u8],
    contents: &'static [u8],
}

/// One resource, whose path is `/module/parent/base.extension`. Each part is an offset into the strings.
struct Location {
    module: usize,
    parent: usize,
    base: usize,
    extension: usize,
    /// Absent if it is compressed.
    bytes: Option<&'static [u8]>,
}

fn word(table: &[u8], index: usize) -> Option<u32> {
    table.get(4 * index..4 * index + 4).map(NativeEndian::read_u32)
}

impl Image {
    pub fn open(java_home: &Path) -> io::Result<Image> {
        let refuse = |problem| io::Error::new(io::ErrorKind::InvalidData, problem);
        let image = Image::split(os::map_file(&java_home.join("lib/modules"))?);
        let image = image.ok_or_else(|| refuse("lib/modules is not a module image"))?;
        let object = image.resource("/java.base/java/lang/Object.class");
        object.map(|_| image).ok_or_else(|| refuse("lib/modules is compressed or damaged"))
    }

    fn split(file: &'static [u8]) -> Option<Image> {
        word(file, 0).filter(|&magic| magic == MAGIC)?;
        let length = |index| word(file, index).map(|length| length as usize);
        let (seeds, rest) = file.get(HEADER_LENGTH..)?.split_at_checked(4 * length(4)?)?;
        let (offsets, rest) = rest.split_at_checked(seeds.len())?;
        let (locations, rest) = rest.split_at_checked(length(5)?)?;
        let (strings, contents) = rest.split_at_checked(length(6)?)?;
        Some(Image { seeds, offsets, locations, strings, contents })
    }

    /// The module and the bytes of the class with this internal name.
    pub fn class(&self, name: &str) -> Option<(&'static str, &'static [u8])> {
        let in_module = |module| Some((module, self.resource(&["/", module, "/", name, ".class"].concat())?));
        in_module("java.base").or_else(|| in_module(self.module_of_package(name.rsplit_once('/')?.0)?))
    }

    /// The module that has classes in a package such as `java/lang`.
    pub fn module_of_package(&self, package: &str) -> Option<&'static str> {
        // Each row says whether a module has only subpackages there, and names it.
        let mut rows = self.resource(&["/packages/", &package.replace('/', ".")].concat())?.chunks_exact(8);
        self.string(word(rows.find(|row| word(row, 0) == Some(0))?, 1)? as usize)
    }

    /// The internal names of a module's classes.
    pub fn class_names(&self, module: &str) -> Vec<String> {
        let locations = (0..self.offsets.len() / 4).filter_map(|index| self.location(index));
        let name_of = |location: Location| {
            let parent = self.string(location.parent).filter(|parent| !parent.is_empty())?;
            let base = self.string(location.base)?;
            let is_class = self.string(location.module)? == module && self.string(location.extension)? == "class";
            is_class.then(|| format!("{parent}/{base}"))
        };
        locations.filter_map(name_of).collect()
    }

    /// The contents of a path such as `/java.base/java/lang/Object.class`.
    pub fn resource(&self, path: &str) -> Option<&'static [u8]> {
        let bucket = |seed: u32| {
            let hash = path.bytes().fold(seed, |hash, byte| hash.wrapping_mul(HASH_MULTIPLIER) ^ u32::from(byte));
            ((hash & 0x7FFF_FFFF) as usize).checked_rem(self.seeds.len() / 4)
        };
        // A bucket with one path holds its index; one with several holds a seed that tells them apart.
        let index = match word(self.seeds, bucket(HASH_MULTIPLIER)?)? as i32 {
            0 => return None,
            seed @ 1.. => bucket(seed as u32)?,
            index => !index as usize,
        };
        let location = self.location(index)?;
        // A path that is not in the image hashes to some other one.
        let mut rest = path.as_bytes();
        rest = self.after_part(rest, b"/", location.module, b"/")?;
        rest = self.after_part(rest, b"", location.parent, b"/")?;
        rest = self.after_part(rest, b"", location.base, b"")?;
        rest = self.after_part(rest, b".", location.extension, b"")?;
        if rest.is_empty() { location.bytes } else { None }
    }

    /// What follows a part that `path` starts with. An empty part has no marks around it.
    fn after_part<'a>(&self, path: &'a [u8], before: &[u8], part: usize, after: &[u8]) -> Option<&'a [u8]> {
        match self.bytes_of_string(part)? {
            [] => Some(path),
            part => path.strip_prefix(before)?.strip_prefix(part)?.strip_prefix(after),
        }
    }

    fn location(&self, index: usize) -> Option<Location> {
        let mut stream = self.locations.get(word(self.offsets, index)? as usize..)?;
        let mut values = [0; 8];
        // A value's first byte has its kind in the high five bits, and its length less one in the others.
        while let Some((&first @ 8.., rest)) = stream.split_first() {
            let (digits, rest) = rest.split_at_checked(usize::from(first & 7) + 1)?;
            *values.get_mut(usize::from(first >> 3))? =
                digits.iter().fold(0, |value, &it| value << 8 | usize::from(it));
            stream = rest;
        }
        let [_, module, parent, base, extension, offset, compressed_size, size] = values;
        let stored = self.contents.get(offset..).and_then(|rest| rest.get(..size));
        Some(Location { module, parent, base, extension, bytes: if compressed_size == 0 { stored } else { None } })
    }

    fn bytes_of_string(&self, offset: usize) -> Option<&'static [u8]> {
        let rest = self.strings.get(offset..)?;
        Some(&rest[..memchr::memchr(0, rest)?])
    }

    fn string(&self, offset: usize) -> Option<&'static str> {
        str::from_utf8(self.bytes_of_string(offset)?).ok()
    }
}
