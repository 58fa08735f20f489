//! What a view can ask about the VM, and how the page learns of its stack, heap and method area.
//!
//! All of those are *records* with numbered cells. A record is told once, and from then on only the cells that change.
//!
//! ```text
//! thread    top frame | state | what it waits for | its `Thread` | the exception under way
//! frame     caller    | pc    | locals …          | operands …
//! object    lock      | fields or elements …
//! statics   lock      | fields …
//! ```

use super::{Class, Exception, Loader, Object, Population, Site, Value};
use crate::classfile::Kind;

/// A view's window on the VM while it records an event. Looking changes nothing and allocates no Java object.
pub trait Inspector {
    /// Adds what has changed since the last look.
    fn changes(&self, look: Look, changes: &mut Vec<Change>);

    /// What the class library has read ahead of the standard input, if that has changed.
    fn read_ahead(&self) -> Option<ReadAhead>;

    /// The parent of a custom loader.
    fn parent(&self, loader: &Loader) -> Option<Loader>;

    /// The Java release of the class library.
    fn release(&self) -> u16;

    /// The entries of a loader's class path, after the first `known`: paths for a built-in loader, else URLs.
    fn class_path(&self, loader: &Loader, known: usize) -> Vec<String>;

    /// The running thread's frames, innermost first, from `start` on if that is given.
    fn stack(&self, start: Option<&Site>) -> Vec<Site>;

    /// What each of the program's threads waits for.
    fn waits(&self) -> Vec<super::Waiting>;

    /// The last turns of a run of `--explore`, with the actions whose order mattered.
    fn turns(&self) -> Vec<super::Turn>;

    /// All that are loaded.
    fn classes(&self) -> Vec<Class>;

    /// The live objects of each class of this name, with the path to its loader unless that is built in.
    fn populations(&self, name: &str) -> Vec<Population>;

    /// The live objects by class, largest first. The first has the path to a typical object.
    fn census(&self) -> Vec<Population>;
}

/// Input that waits in buffers. The bytes are not yet decoded, and come after the characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadAhead {
    pub bytes: usize,
    pub chars: usize,
}

/// What happens in the top frame, whose method is one of the program's.
#[derive(Clone, Debug)]
pub enum Step {
    /// Its instruction is about to run.
    Instruction,
    /// The instruction has thrown this, or the class library that it called has.
    Throw(Exception),
    /// It has no handler, and is about to be popped.
    Leave,
}

/// The occasion of a look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Instruction,
    Unwinding,
    Event,
    /// The running thread is about to wait for the initialization of the class with this key.
    Waiting(u64),
    /// An event that is worth reading everything for, however long that takes.
    Thorough,
}

#[derive(Clone, Debug)]
pub enum Change {
    /// Records are numbered from 1 on, in this order. Fields and elements start as zero, and other cells empty.
    New(Record),
    Set {
        record: u32,
        cell: usize,
        content: Content,
    },
    /// One of the program's instructions has stored into a field or an element, perhaps what was there already.
    Stored {
        record: u32,
        cell: usize,
    },
    /// A constant or a call site has been resolved. Other entries of a constant pool have an event for that.
    Resolved {
        class: Class,
        index: u16,
    },
    /// From now on it is this thread that runs.
    Running(u32),
    /// Whether the class library may have changed objects that have not been read again.
    Lagging(bool),
    /// The whole heap was searched, and of the objects that were reachable, these no longer are.
    Unreachable(Vec<u32>),
    /// Something may have become unreachable, but the next search has to wait.
    SearchPutOff,
    Freed(u32),
    /// What a virtual call through the entry `index` of `caller`'s constant pool selects for a `receiver`.
    Selected {
        caller: Class,
        index: u16,
        receiver: Class,
        method: Site,
    },
}

#[derive(Clone, Debug)]
pub enum Record {
    Thread,
    Frame(Site),
    /// The `shape` comes with the first object of its class. No event mentions strings, boxes and the library's
    /// nodes, so they get no `identity`.
    Object {
        class: Class,
        shape: Option<Shape>,
        identity: Option<Object>,
        cells: usize,
        length: usize,
    },
    Statics {
        class: Class,
        shape: Shape,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Shape {
    pub fields: Vec<Field>,
    pub element: Option<Kind>,
    /// The names of the class and its superclasses that are the library's, nearest first.
    pub library_classes: Vec<String>,
    pub lambda: Option<Lambda>,
}

/// What a class that was made for a lambda or a method reference stands for.
#[derive(Clone, Debug, Default)]
pub struct Lambda {
    pub interface: String,
    /// Where its body starts.
    pub line: Option<u16>,
    /// The names of its body's parameters, if the class file has them. The captured values come first.
    pub parameters: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub declaring_class: String,
    pub kind: Kind,
    pub is_library: bool,
    /// It can hold another object of its own class, as the links of lists and trees do.
    pub is_link: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Empty,
    /// A primitive, null, or the text of a `String`. In a frame, a `boolean` or `char` is an integer.
    Value(Value),
    Word(&'static str),
    Record(u32),
    /// An object that there was no room to record.
    Unrecorded,
}
