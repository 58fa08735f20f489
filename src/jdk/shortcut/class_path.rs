//! The application loader's class path, as far as that has opened it.
//!
//! It is copied from the loader's own list, and not worked out again from the command line and the manifests. So the two
//! cannot disagree about the order.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use crate::classpath::Entry;
use crate::heap::Ref;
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
            let Some(path) = path_of(thread, theirs)? else { break };
            let Ok(entry) = Entry::open(Path::new(&path), thread.vm.library.release()) else { break };
            // Another thread may have had a turn while Java gave the path.
            if self.0.borrow().len() == index {
                added.push(Arc::new(entry));
                self.0.borrow_mut().extend(added.last().cloned());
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

/// A field that is not null, and that this release has.
fn field(vm: &Vm, object: Ref, name: &str) -> Option<Ref> {
    vm.try_unrooted_field::<Ref>(object, name)?.non_null()
}

/// An element of `loader.ucp.loaders`, which is an `ArrayList` of `URLClassPath.Loader`.
fn their_entry(vm: &Vm, loader: &Loader, index: usize) -> Option<Ref> {
    let list = field(vm, field(vm, loader.object, "ucp")?, "loaders")?;
    vm.heap.elements::<Ref>(field(vm, list, "elementData")?).get(index)?.get().non_null()
}

/// The path of a folder or a jar. None for a jar that came from a network, or whose index leads on to others.
fn path_of(thread: &Thread, entry: Ref) -> Result<Option<String>> {
    let vm = thread.vm;
    let is_plain =
        |jar: &Ref| &*vm.class_of(*jar).name == "java/util/jar/JarFile" && field(vm, entry, "index").is_none();
    let (file, getter) = match (field(vm, entry, "dir"), field(vm, entry, "jar").filter(is_plain)) {
        (Some(folder), _) => (folder, "getPath"),
        (_, Some(jar)) => (jar, "getName"),
        _ => return Ok(None),
    };
    let path = thread.call_virtual(getter, "()Ljava/lang/String;", &[file.into()])?;
    Ok(vm.try_text(path.get()))
}
