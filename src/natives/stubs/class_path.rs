//! The folders and jars behind the library's class loaders.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use indexmap::IndexMap;

use crate::classpath::{ClassPath, Entry, ReadError, embedded};
use crate::heap::{Ref, Slot};
use crate::natives::table::{Table, native, ok};
use crate::runtime::{Arguments, Result, Thread};

/// Each open jar takes a file descriptor, of which a process may have as few as 1,024.
const MAX_OPEN: usize = 512;

thread_local! {
    static OPEN: RefCell<IndexMap<PathBuf, Rc<Entry>>> = RefCell::default();
}

pub const TABLE: Table = &[(
    super::CLASS,
    &[
        native("expandClassPath", expand),
        native("readEntry", read_entry),
        native("readBootResource", read_boot_resource),
        native("hasPackage", |thread, args| {
            let package = thread.text(args.object(0))?.replace('.', "/");
            ok(embedded::class_names().any(|name| name.rsplit_once('/').is_some_and(|(its, _)| its == package)))
        }),
    ],
)];

/// Replaces what was open under this path: a new loader must see a jar as it is now.
fn remember(path: PathBuf, entry: Rc<Entry>) {
    OPEN.with_borrow_mut(|open| {
        // Searches go through the entries in order, so dropping the oldest would make every one a miss.
        open.truncate(MAX_OPEN - 1);
        open.insert(path, entry);
    });
}

fn expand(thread: &Thread, args: Arguments) -> Result<Slot> {
    let (entries, is_list) = (thread.text(args.object(0))?, args.int(1) != 0);
    let given = if is_list { std::env::split_paths(&entries).collect() } else { vec![entries.into()] };
    let mut paths = Vec::new();
    for entry in ClassPath::new(given).entries() {
        let Ok(path) = entry.path.canonicalize() else { continue };
        paths.push(if entry.is_jar() { path.clone() } else { path.join("") }.display().to_string());
        remember(path, entry);
    }
    ok(thread.new_strings(paths)?)
}

fn read_entry(thread: &Thread, args: Arguments) -> Result<Slot> {
    let (path, name) = (thread.text(args.object(0))?, thread.text(args.object(1))?);
    let entry = OPEN.with_borrow(|open| open.get(Path::new(&path)).cloned()).or_else(|| {
        let entry = Rc::new(Entry::open(path.as_ref(), thread.vm.library.release()).ok()?);
        remember(path.into(), entry.clone());
        Some(entry)
    });
    bytes_or_null(thread, entry.map_or(Ok(None), |entry| entry.read(&name)))
}

fn read_boot_resource(thread: &Thread, args: Arguments) -> Result<Slot> {
    let name = thread.text(args.object(0))?;
    let class = name.strip_suffix(".class").filter(|class| thread.vm.library.has_class(class));
    if let Some(bytes) = class.and_then(embedded::class) {
        return ok(thread.new_bytes(bytes)?);
    }
    let appended = thread.vm.options.properties.get("jdk.boot.class.path.append");
    let found = ClassPath::new(appended.into_iter().flat_map(std::env::split_paths)).find(&name);
    bytes_or_null(thread, found.map(|found| Some(found?.bytes)))
}

/// As on HotSpot, a file that cannot be read is as good as missing.
fn bytes_or_null(thread: &Thread, contents: std::result::Result<Option<Vec<u8>>, ReadError>) -> Result<Slot> {
    match contents {
        Ok(Some(bytes)) => ok(thread.new_bytes(&bytes)?),
        Err(error) if error.is_too_large() => Err(thread.throw("java/lang/OutOfMemoryError", error)),
        Ok(None) | Err(_) => ok(Ref::NULL),
    }
}
