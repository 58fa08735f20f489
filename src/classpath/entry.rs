//! One entry of a class path: a folder or a jar.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use zlib_rs::{Inflate, InflateFlush, Status};

use super::Manifest;
use super::jar::{Jar, JarFile, Member};
use crate::os;

const META_INF: &[u8] = b"META-INF/";
/// The largest file that is read from a class path. A jar's own word on an entry's size is never believed.
const SIZE_LIMIT: u64 = 128 << 20;
/// That word only says how much room to start with, up to this.
const LARGEST_GUESS: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{0} is larger than {limit} MiB", limit = SIZE_LIMIT >> 20)]
    TooLarge(String),
    #[error("cannot read {0}: {1}")]
    Unreadable(String, io::Error),
}

impl ReadError {
    /// Whether this is an `OutOfMemoryError` rather than a file that is as good as missing.
    pub fn is_too_large(&self) -> bool {
        matches!(self, ReadError::TooLarge(_))
    }
}

pub struct Entry {
    pub path: PathBuf,
    /// Empty for a folder.
    pub manifest: Manifest,
    /// It is a jar with a signature.
    pub is_signed: bool,
    archive: Option<Jar>,
    /// The releases under a multi-release jar's `META-INF/versions` that the runtime can use, newest first.
    versions: Vec<u16>,
}

impl Entry {
    /// Opens a folder or jar for a runtime of this Java `release`, such as 17.
    pub fn open(path: &Path, release: u16) -> io::Result<Entry> {
        let metadata = path.metadata()?;
        if metadata.is_dir() {
            return Ok(Entry::folder(path));
        }
        // Opening a pipe would wait for its writer.
        if !metadata.is_file() {
            return Err(io::Error::other("neither a folder nor a jar"));
        }
        Entry::jar(path, JarFile::Own(File::open(path)?), release)
    }

    /// It need not exist.
    pub fn folder(path: &Path) -> Entry {
        Entry {
            path: path.into(),
            manifest: Manifest::default(),
            is_signed: false,
            archive: None,
            versions: Vec::new(),
        }
    }

    pub fn jar(path: &Path, file: JarFile, release: u16) -> io::Result<Entry> {
        let jar = Jar::open(file)?;
        let mut entry = Entry::folder(path);
        let is_about_jar =
            |name: &&[u8]| name.get(..META_INF.len()).is_some_and(|it| it.eq_ignore_ascii_case(META_INF));
        let meta_names: Vec<Vec<u8>> = jar.names().filter(is_about_jar).map(Vec::from).collect();
        entry.is_signed = has_signature(&meta_names);
        let manifest = meta_names.iter().rfind(|name| name.eq_ignore_ascii_case(b"META-INF/MANIFEST.MF"));
        entry.archive = Some(jar);
        if let Some(name) = manifest
            && let Some(bytes) = entry.read(&String::from_utf8_lossy(name)).map_err(io::Error::other)?
        {
            entry.manifest = Manifest::parse(&bytes);
        }
        if entry.manifest.get("Multi-Release").is_some_and(|value| value.eq_ignore_ascii_case("true")) {
            let is_there = |version: &u16| {
                let folder = format!("META-INF/versions/{version}/");
                meta_names.iter().any(|name| name.starts_with(folder.as_bytes()))
            };
            entry.versions = (8..=release).rev().filter(is_there).collect();
        }
        entry.archive.iter_mut().for_each(Jar::put_away);
        Ok(entry)
    }

    pub fn is_jar(&self) -> bool {
        self.archive.is_some()
    }

    /// It is a jar that nobody has written to since it was opened.
    pub fn is_unchanged_jar(&self) -> bool {
        self.archive.as_ref().is_some_and(Jar::is_unchanged)
    }

    /// The contents of a file such as `p/C.class`, or `None` if the entry has no such file.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, ReadError> {
        let description = || format!("{name} in {}", self.path.display());
        let bytes = match &self.archive {
            Some(archive) => self.read_from_jar(archive, name),
            None => self.read_from_folder(name),
        };
        match bytes {
            Ok(Some(bytes)) if bytes.len() as u64 > SIZE_LIMIT => Err(ReadError::TooLarge(description())),
            other => other.map_err(|error| ReadError::Unreadable(description(), error)),
        }
    }

    /// Whether there is something of this name, which does not end in a slash.
    pub fn has(&self, name: &str) -> bool {
        match &self.archive {
            Some(archive) if self.versions.is_empty() => archive.member(name.as_bytes()).is_some(),
            Some(archive) => self.find_in_jar(archive, name).is_some(),
            None => self.path.join(name).exists(),
        }
    }

    /// The size that a jar gives for a file, unless it has another of that name for this release.
    pub fn unversioned_size(&self, name: &str) -> Option<u64> {
        let (member, name_in_jar) = self.find_in_jar(self.archive.as_ref()?, name)?;
        (name_in_jar == name).then_some(member.size)
    }

    /// The name under which a jar has a file or folder, which in a multi-release jar may be another.
    pub fn locate(&self, name: &str) -> Option<String> {
        let (_, name_in_jar) = self.find_in_jar(self.archive.as_ref()?, name)?;
        Some(name_in_jar)
    }

    fn find_in_jar(&self, archive: &Jar, name: &str) -> Option<(Member, String)> {
        let find = |name: String| {
            let mut member = archive.member(name.as_bytes());
            // A folder may be asked for without its slash.
            if member.is_none() && !name.ends_with(".class") {
                member = archive.member(format!("{name}/").as_bytes());
            }
            Some((member?, name))
        };
        if !name.starts_with("META-INF/") {
            for version in &self.versions {
                if let Some(found) = find(format!("META-INF/versions/{version}/{name}")) {
                    return Some(found);
                }
            }
        }
        find(name.into())
    }

    fn read_from_jar(&self, archive: &Jar, name: &str) -> io::Result<Option<Vec<u8>>> {
        let Some((member, _)) = self.find_in_jar(archive, name) else { return Ok(None) };
        let stored = archive.data(member, SIZE_LIMIT + 1)?;
        if member.is_deflated { inflate_up_to_limit(&stored, member.size).map(Some) } else { Ok(Some(stored)) }
    }

    fn read_from_folder(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let path = self.path.join(name);
        match path.metadata() {
            Ok(found) if found.is_file() && stays_inside(Path::new(name)) => {
                read_up_to_limit(File::open(path)?, found.len()).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The names of all files in a jar; none for a folder.
    pub fn file_names(&self) -> Vec<String> {
        let Some(archive) = &self.archive else { return Vec::new() };
        archive.names().map(|name| String::from_utf8_lossy(name).into_owned()).collect()
    }

    /// The entries that a jar's `Class-Path` adds: URLs, relative to the jar.
    pub fn dependencies(&self) -> Vec<PathBuf> {
        let Some(urls) = self.manifest.get("Class-Path") else { return Vec::new() };
        let mut jar = self.path.clone();
        if jar.is_symlink()
            && let Ok(target) = os::files::canonical(&jar)
        {
            jar = target;
        }
        let resolve = |url: &str| {
            let url = without_prefix(url, "file:");
            let url = if url.starts_with("//") { without_prefix(url, "//localhost") } else { url };
            let path = jar.parent()?.join(super::url::decoded(url));
            // As in any URL, only a final slash makes it a folder.
            (path.is_dir() == (url.ends_with('/') || url.ends_with('.'))).then_some(path)
        };
        urls.split_ascii_whitespace().filter_map(resolve).collect()
    }
}

/// Whether a name never leads out of the folder that it is looked up in.
fn stays_inside(name: &Path) -> bool {
    let mut depth = 0;
    for component in name.components() {
        match component {
            Component::Normal(_) => depth += 1,
            Component::CurDir => {}
            Component::ParentDir if depth > 0 => depth -= 1,
            Component::ParentDir | Component::RootDir | Component::Prefix(_) => return false,
        }
    }
    true
}

/// Case matters neither in a URL's scheme nor in its host.
fn without_prefix<'a>(url: &'a str, prefix: &str) -> &'a str {
    match url.split_at_checked(prefix.len()) {
        Some((start, rest)) if start.eq_ignore_ascii_case(prefix) => rest,
        _ => url,
    }
}

/// A signature is two files in `META-INF` itself: a list of digests, and a block that signs the list.
fn has_signature(meta_names: &[Vec<u8>]) -> bool {
    let has = |extension: &[u8]| {
        let mut files = meta_names.iter().map(|name| &name[META_INF.len()..]);
        files.any(|file| !file.contains(&b'/') && file.to_ascii_uppercase().ends_with(extension))
    };
    has(b".SF") && (has(b".RSA") || has(b".DSA") || has(b".EC"))
}

/// Reads one byte past the limit, so that the caller can tell.
fn read_up_to_limit(source: impl Read, known_length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(known_length.min(SIZE_LIMIT) as usize);
    source.take(SIZE_LIMIT + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn inflate_up_to_limit(compressed: &[u8], claimed_size: u64) -> io::Result<Vec<u8>> {
    thread_local! {
        // One for each entry would riddle the allocator's memory with holes, 40 KiB for each class.
        static INFLATER: RefCell<Inflate> = RefCell::new(Inflate::new(false, 15));
    }
    INFLATER.with_borrow_mut(|inflater| {
        inflater.reset(false);
        let mut bytes = vec![0; claimed_size.min(LARGEST_GUESS) as usize + 1];
        loop {
            let input = &compressed[inflater.total_in() as usize..];
            let output = &mut bytes[inflater.total_out() as usize..];
            match inflater.decompress(input, output, InflateFlush::NoFlush) {
                Ok(Status::StreamEnd) => break,
                Ok(Status::Ok) if inflater.total_out() > SIZE_LIMIT => break,
                Ok(Status::Ok) if inflater.total_out() == bytes.len() as u64 => {
                    bytes.resize((2 * bytes.len()).min(SIZE_LIMIT as usize + 1), 0);
                }
                Ok(Status::Ok) => {}
                _ => return Err(io::Error::other("the compressed data is damaged")),
            }
        }
        bytes.truncate(inflater.total_out() as usize);
        Ok(bytes)
    })
}
