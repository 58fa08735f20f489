//! What a collection did, and what keeps objects alive.

use std::time::Duration;

use super::{Class, GcCause, Object, Pause, Value};

/// Beyond this many, a sum of harvests only counts.
const MAX_MENTIONED: usize = 1000;

#[derive(Clone, Debug)]
pub struct Collection {
    pub pause: Pause,
    pub cause: GcCause,
    pub bytes_before: u64,
    pub bytes_after: u64,
    /// The size that the heap may grow to before the next one.
    pub capacity: u64,
    /// Whether `-Xmn` has said when to collect.
    pub has_chosen_nursery: bool,
    pub duration: Duration,
    /// Both are empty unless the sink wants the story.
    pub harvest: Harvest,
    /// The objects that have survived a young collection, and so are old now.
    pub promoted: Objects,
}

#[derive(Clone, Debug, Default)]
pub struct Harvest {
    pub freed: Objects,
    /// How many large arrays were freed, whatever their classes.
    pub large_arrays: u64,
    pub large_array_bytes: u64,
    /// Only the references that the program holds: the class library has many of its own.
    pub cleared: Vec<Cleared>,
    /// The objects that now wait for their finalizers.
    pub finalizable: Objects,
}

#[derive(Clone, Debug, Default)]
pub struct Objects {
    /// How many there are of each class.
    pub counts: Vec<(Class, u64)>,
    /// Those among them that some event has mentioned.
    pub mentioned: Vec<Object>,
}

impl Harvest {
    pub fn is_empty(&self) -> bool {
        self.freed.counts.is_empty()
            && self.large_arrays == 0
            && self.cleared.is_empty()
            && self.finalizable.counts.is_empty()
    }

    /// Adds up classes of one name, and keeps only the mentioned objects that `is_kept`.
    pub fn add(&mut self, other: &Harvest, is_kept: impl Fn(&Object) -> bool) {
        self.cleared.extend_from_slice(&other.cleared);
        self.large_arrays += other.large_arrays;
        self.large_array_bytes += other.large_array_bytes;
        for (own, other) in [(&mut self.freed, &other.freed), (&mut self.finalizable, &other.finalizable)] {
            own.counts.extend_from_slice(&other.counts);
            own.counts.sort_by(|one, other| one.0.name.cmp(&other.0.name));
            own.counts.dedup_by(|later, first| {
                let is_same = later.0.name == first.0.name;
                first.1 += if is_same { later.1 } else { 0 };
                is_same
            });
            own.mentioned.extend(
                other
                    .mentioned
                    .iter()
                    .filter(|object| is_kept(object))
                    .take(MAX_MENTIONED.saturating_sub(own.mentioned.len()))
                    .cloned(),
            );
        }
    }
}

#[derive(Clone, Debug)]
pub struct Cleared {
    /// `soft`, `weak` or `phantom`.
    pub strength: &'static str,
    pub referent: Value,
}

/// The objects of one class that a root leads to.
#[derive(Clone, Debug)]
pub struct Population {
    pub class: Class,
    pub count: u64,
    pub bytes: u64,
    /// What keeps the class's loader alive, or for `OutOfMemoryError` a typical object.
    pub hold: Option<Hold>,
}

/// A shortest path to an object. The first step comes from a root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hold {
    /// Each with the name of the class of the object that it leads to.
    pub steps: Vec<(Reference, String)>,
    /// It passes through a soft reference, and no path does without.
    pub is_soft: bool,
}

/// One way of holding an object. Classes are named as `Class.getName` does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reference {
    /// A running thread holds its own `Thread` object.
    Thread(String),
    /// A variable or operand of a running method, or the loader of that method.
    Frame {
        thread: String,
        class: String,
        method: String,
    },
    /// The VM's own, such as an object that is locked.
    Vm,
    Static {
        class: String,
        field: String,
    },
    /// A class holds its `Class` object, its constants and its call sites.
    Class(String),
    Field {
        class: String,
        field: String,
    },
    Element(usize),
    /// An object holds the loader of its class.
    Loader,
}
