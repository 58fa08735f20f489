//! The folders and jars behind the library's class loaders.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use indexmap::IndexMap;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::classpath::{ClassPath, Entry, ReadError, embedded, url};
use crate::heap::{Ref, Slot};
use crate::natives::table::{Table, native, ok};
use crate::os;
use crate::runtime::memory::{allocation, strings};
use crate::runtime::{Arguments, Result, Thread};

/// Each open jar takes a file descriptor, of which a process may have as few as 1,024.
const MAX_OPEN: usize = 512;

/// What a class loader escapes in a URL, besides all that is not ASCII.
const ESCAPED: &AsciiSet = &CONTROLS.union(ascii_set(b" \"#%;<=>?[\\]^`{|}"));

thread_local! {
    static OPEN: RefCell<IndexMap<String, Rc<Entry>>> = RefCell::default();
}

pub const TABLE: Table = &[(
    super::CLASS,
    &[
        native("expandClassPath", |thread, args| {
            ok(strings::new_strings(thread, open([url::unslashed(&strings::text_of(thread, args.object(0))?).into()]))?)
        }),
        native("readEntry", |thread, args| {
            let path = strings::text_of(thread, args.object(0))?;
            let name = strings::text_of(thread, args.object(1))?;
            bytes_or_null(thread, read(thread, &path, &name)?)
        }),
        native("locateEntry", |thread, args| {
            let jar = entry(thread, &strings::text_of(thread, args.object(0))?);
            let name = strings::text_of(thread, args.object(1))?;
            ok(jar
                .and_then(|jar| jar.locate(&name))
                .map_or(Ok(Ref::NULL), |name| strings::new_string(thread, &name))?)
        }),
        native("readBootResource", read_boot_resource),
        native("escapePath", |thread, args| {
            ok(strings::new_string(thread, &escape(&strings::text_of(thread, args.object(0))?))?)
        }),
        native("hasPackage", |thread, args| {
            ok(embedded::has_package(&strings::text_of(thread, args.object(0))?.replace('.', "/")))
        }),
    ],
)];

/// The canonical paths of the entries that exist, as in URLs, each jar followed by those of its manifest.
pub fn open(paths: impl IntoIterator<Item = PathBuf>) -> Vec<String> {
    let canonical = |entry: Rc<Entry>| {
        let path = url::slashed(&os::files::canonical(&entry.path).ok()?, !entry.is_jar());
        remember(&path, entry);
        Some(path)
    };
    ClassPath::new(paths).entries().filter_map(canonical).collect()
}

/// The contents of the file `name` in the folder or jar at `path`.
pub fn read(thread: &Thread, path: &str, name: &str) -> Result<Option<Vec<u8>>> {
    let Some(entry) = entry(thread, path) else { return Ok(None) };
    let contents = if_readable(thread, entry.read(name))?;
    // `java` would find out whether the file was changed after signing. That takes a JDK's cryptography.
    if entry.is_signed && contents.is_some() && !name.eq_ignore_ascii_case("META-INF/MANIFEST.MF") {
        let jar = entry.path.display();
        let message = format!("{jar} is signed, and the embedded library cannot check a signature; run with --jdk");
        return Err(thread.throw("java/lang/SecurityException", message));
    }
    Ok(contents)
}

fn entry(thread: &Thread, path: &str) -> Option<Rc<Entry>> {
    OPEN.with_borrow(|open| open.get(path).cloned()).or_else(|| {
        let entry = Rc::new(Entry::open(url::unslashed(path).as_ref(), thread.vm.library.release()).ok()?);
        remember(path, entry.clone());
        Some(entry)
    })
}

/// Replaces what was open under this path: a new loader must see a jar as it is now.
fn remember(path: &str, entry: Rc<Entry>) {
    OPEN.with_borrow_mut(|open| {
        // Searches go through the entries in order, so dropping the oldest would make every one a miss.
        open.truncate(MAX_OPEN - 1);
        open.insert(path.into(), entry);
    });
}

fn read_boot_resource(thread: &Thread, args: Arguments) -> Result<Slot> {
    let name = strings::text_of(thread, args.object(0))?;
    let class = name.strip_suffix(".class").filter(|class| thread.vm.library.has_class(class));
    if let Some(bytes) = class.and_then(embedded::class) {
        return ok(allocation::new_bytes(thread, bytes)?);
    }
    let appended = thread.vm.options.properties.get("jdk.boot.class.path.append");
    let found = ClassPath::new(appended.into_iter().flat_map(os::files::split_paths)).find(&name);
    bytes_or_null(thread, if_readable(thread, found.map(|found| Some(found?.bytes)))?)
}

/// As on HotSpot, a file that cannot be read is as good as missing.
fn if_readable(thread: &Thread, contents: std::result::Result<Option<Vec<u8>>, ReadError>) -> Result<Option<Vec<u8>>> {
    match contents {
        Err(error) if error.is_too_large() => Err(thread.throw("java/lang/OutOfMemoryError", error)),
        other => Ok(other.ok().flatten()),
    }
}

fn bytes_or_null(thread: &Thread, bytes: Option<Vec<u8>>) -> Result<Slot> {
    ok(bytes.map_or(Ok(Ref::NULL), |bytes| allocation::new_bytes(thread, &bytes))?)
}

/// A JDK's loaders write the digits in lower case.
pub fn escape(path: &str) -> String {
    let lowered = |part: &str| if part.starts_with('%') { part.to_ascii_lowercase() } else { part.into() };
    utf8_percent_encode(path, ESCAPED).map(lowered).collect()
}

const fn ascii_set(bytes: &[u8]) -> AsciiSet {
    match bytes {
        [first, rest @ ..] => ascii_set(rest).add(*first),
        [] => AsciiSet::EMPTY,
    }
}
