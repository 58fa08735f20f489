//! The application loader's class path, as far as that has opened it.
//!
//! It is copied from the loader's own list, and not worked out again from the command line and the manifests. So the two
//! cannot disagree about the order.

use std::cell::RefCell;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::classpath::{Entry, JarFile};
use crate::heap::Ref;
use crate::natives::fd;
use crate::os;
use crate::runtime::{Loader, Result, Thread, Vm};

/// Opening a jar takes about as long as the loader takes for a class. So a long class path is opened bit by bit, and a
/// program that loads few classes does not pay for it.
const OPENED_AT_ONCE: usize = 3;

#[derive(Default)]
pub struct OpenedEntries(RefCell<Vec<Arc<Entry>>>);

impl OpenedEntries {
    /// Opens the next few that the loader has opened, up to an entry that only Java can search. Returns those.
    pub fn catch_up(&self, thread: &Thread, loader: &Loader) -> Result<Vec<Arc<Entry>>> {
        let mut added = Vec::new();
        while added.len() < OPENED_AT_ONCE {
            let index = self.0.borrow().len();
            let Some(theirs) = their_entry(thread.vm, loader, index) else { break };
            let Some(entry) = open(thread, theirs)?.map(Arc::new) else { break };
            // Another thread may have had a turn while Java gave the path.
            if self.0.borrow().len() == index {
                self.0.borrow_mut().push(entry.clone());
                added.push(entry);
            }
        }
        Ok(added)
    }

    /// The first that has the class with this internal name.
    pub fn first_with(&self, name: &str) -> Option<Arc<Entry>> {
        let file = format!("{name}.class");
        self.0.borrow().iter().find(|entry| entry.has(&file)).cloned()
    }
}

/// A program that may use the JDK's internals can close the loader's jars.
pub fn is_closed(vm: &Vm, loader: &Loader) -> bool {
    field(vm, loader.object, "ucp").is_some_and(|it| vm.try_unrooted_field::<u8>(it, "closed") != Some(0))
}

/// A field that is not null, and that this release has.
fn field(vm: &Vm, object: Ref, name: &str) -> Option<Ref> {
    vm.try_unrooted_field::<Ref>(object, name)?.non_null()
}

/// An element of `loader.ucp.loaders`, which is an `ArrayList` of `URLClassPath.Loader`.
fn their_entry(vm: &Vm, loader: &Loader, index: usize) -> Option<Ref> {
    let list = field(vm, field(vm, loader.object, "ucp")?, "loaders")?;
    vm.heap.references(field(vm, list, "elementData")?).get(index)?.get().non_null()
}

/// None for a jar that came from a network, or whose index leads on to others.
fn open(thread: &Thread, theirs: Ref) -> Result<Option<Entry>> {
    let vm = thread.vm;
    if let Some(folder) = field(vm, theirs, "dir") {
        return Ok(path_from(thread, folder, "getPath")?.map(|path| Entry::folder(&path)));
    }
    let Some(jar) = field(vm, theirs, "jar") else { return Ok(None) };
    if &*vm.class_of(jar).name != "java/util/jar/JarFile" || field(vm, theirs, "index").is_some() {
        return Ok(None);
    }
    let Some(path) = path_from(thread, jar, "getName")? else { return Ok(None) };
    let Some(file) = file_of(thread, jar, &path) else { return Ok(None) };
    Ok(Entry::jar(&path, file, vm.library.release()).ok())
}

fn path_from(thread: &Thread, object: Ref, getter: &str) -> Result<Option<PathBuf>> {
    let path = thread.call_virtual(getter, "()Ljava/lang/String;", &[object.into()])?;
    Ok(thread.vm.try_text(path.get()).map(PathBuf::from))
}

/// The very file that the loader has open. By now its path may lead to another, and descriptors are limited.
fn file_of(thread: &Thread, jar: Ref, path: &Path) -> Option<JarFile> {
    // On Windows, reading would move the loader's position. But there a file that the loader has open cannot be replaced.
    if os::IS_WINDOWS {
        return File::open(path).ok().map(JarFile::Own);
    }
    // From `ZipFile` through its `CleanableResource`, `Source` and `RandomAccessFile` to the `FileDescriptor`.
    let mut object = jar;
    for name in ["res", "zsrc", "zfile", "fd"] {
        object = field(thread.vm, object, name)?;
    }
    Some(JarFile::Lent(fd::number_in(thread, object)))
}
