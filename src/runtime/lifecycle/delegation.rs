//! Parent delegation (JVMS 5.3.2): a loader asks its parent first, and looks for itself only if that finds nothing.
//!
//! ```text
//!              asked, in this order          looks, in this order
//! bootstrap          3 ↑                        ↓ 1   the core of the class library
//! platform           2 ↑                        ↓ 2   the rest of it
//! app                1 ↑                        ↓ 3   the class path
//! ```
//!
//! So no program can replace `java.lang.Object`, and all loaders that share a parent share its classes.
//!
//! It is a habit of `ClassLoader.loadClass`, not a rule of the VM: a program's own loaders, and a JDK's, do it in Java,
//! or choose not to. The embedded library's two loaders do it here, since every start needs them: their `loadClass`
//! is a native in `natives/stubs/built_in_loaders.rs`, which calls this with a function that reads the file.

use std::rc::Rc;

use super::loading;
use crate::runtime::method_area::loader;
use crate::runtime::threads::monitor;
use crate::runtime::{Class, Event, LoadReason, Loader, LoaderKind, Result, Thread};

/// As `ClassLoader.findClass`: defines the class from that loader's own places, if it is there.
type FindClass<'a> = &'a dyn Fn(&Rc<Loader>) -> Result<Option<Rc<Class>>>;

/// As `ClassLoader.loadClass`: a class that the loader already has, else its parent's, else one of its own.
pub fn delegate(thread: &Thread, loader: &Rc<Loader>, name: &str, find_class: FindClass) -> Result<Option<Rc<Class>>> {
    thread.tell(Event::Asked(loader, name));
    if loader.kind == LoaderKind::Bootstrap {
        return loading::find(thread, loader, name, LoadReason::Request);
    }
    monitor::synchronized(thread, loader.object, || {
        if let Some(class) = loader.find_loaded(name) {
            return Ok(Some(class));
        }
        let parent = loader::of(thread.vm, thread.rooted_field(loader.object, "parent"));
        match delegate(thread, &parent, name, find_class)? {
            Some(class) => Ok(Some(class)),
            None => find_class(loader),
        }
    })
}
