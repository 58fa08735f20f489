//! The state of the machine at one moment, for the page's picture of stack, heap and method area.

use super::{Class, Loader, Object, Population, Site, Thread, Value};

/// A view's window on the VM while it records an event. Looking changes nothing and allocates no Java object.
pub trait Machine {
    /// With at most the innermost `frame_limit` frames of each thread.
    fn snapshot(&self, frame_limit: usize) -> Snapshot;

    /// The contents of an object that the latest snapshot leads to, with at most `limit` fields or elements.
    fn object(&self, object: &Object, limit: usize) -> Option<HeapObject>;

    /// The parent of a custom loader.
    fn parent(&self, loader: &Loader) -> Option<Loader>;

    /// The Java release of the class library.
    fn release(&self) -> u16;

    /// The entries of a loader's class path, after the first `known`: paths for a built-in loader, else URLs.
    fn class_path(&self, loader: &Loader, known: usize) -> Vec<String>;

    /// The running thread's frames, innermost first, from `start` on if that is given.
    fn stack(&self, start: Option<&Site>) -> Vec<Site>;

    /// All that are loaded.
    fn classes(&self) -> Vec<Class>;

    /// The live objects of each class of this name, with the path to its loader unless that is built in.
    fn populations(&self, name: &str) -> Vec<Population>;

    /// The live objects by class, largest first. The first has the path to a typical object.
    fn census(&self) -> Vec<Population>;
}

#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    /// The threads that have a frame outside the class library.
    pub threads: Vec<ThreadState>,
    /// The loaded classes outside the class library.
    pub classes: Vec<Statics>,
}

#[derive(Clone, Debug)]
pub struct ThreadState {
    pub thread: Thread,
    /// The frames outside the class library, outermost first.
    pub frames: Vec<FrameState>,
    /// How many more there are further out.
    pub omitted: usize,
}

#[derive(Clone, Debug)]
pub struct FrameState {
    pub site: Site,
    /// By slot; `None` for one that holds nothing usable. A `boolean` or `char` is an integer here.
    pub locals: Vec<Option<Value>>,
    /// One entry for each value, bottom first.
    pub operands: Vec<Value>,
}

#[derive(Clone, Debug)]
pub struct Statics {
    pub class: Class,
    pub mirror: Option<Object>,
    /// Empty until the class is prepared.
    pub fields: Vec<(String, Value)>,
}

#[derive(Clone, Debug)]
pub enum HeapObject {
    Instance {
        is_library: bool,
        fields: Vec<(String, Value)>,
    },
    Array {
        length: usize,
        elements: Vec<Value>,
    },
    /// A `Class` object, with the name of the class that it mirrors.
    Mirror {
        name: String,
    },
}
