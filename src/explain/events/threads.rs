//! What threads do to each other.

use super::{Class, Site, Thread};

/// Two accesses to one variable, at least one of them a write, that happens-before does not order (JLS 17.4.5).
#[derive(Clone, Debug)]
pub struct Race {
    pub subject: Subject,
    /// The earlier one first.
    pub accesses: [Access; 2],
}

#[derive(Clone, Debug)]
pub enum Subject {
    Field {
        class: Class,
        name: String,
    },
    /// The array's class is named as `Class.getName` does.
    Element {
        array: String,
        index: u32,
    },
}

#[derive(Clone, Debug)]
pub struct Access {
    pub thread: Thread,
    pub at: Site,
    pub is_write: bool,
    /// How often the thread has made it in a row.
    pub count: u32,
}

/// What one thread did between two switches, by the program's instructions.
pub struct Turn {
    pub thread: Thread,
    pub sites: Vec<Site>,
}

#[derive(Clone, Debug)]
pub struct Waiting {
    pub thread: Thread,
    pub is_daemon: bool,
    /// Its innermost frame outside the class library, and the class and the method of the library's that this has called.
    pub at: Option<Site>,
    pub call: Option<(String, String)>,
    pub awaited: Awaited,
}

#[derive(Clone, Debug)]
pub enum Awaited {
    /// It is running.
    Nothing,
    /// A monitor, or a lock of `java.util.concurrent`. Its owner may have ended.
    Lock {
        class: String,
        owner: Option<Thread>,
    },
    Class {
        class: Class,
        owner: Thread,
    },
    End(Thread),
    /// On an object of this class.
    Notification(String),
    /// On a `Condition`.
    Signal,
    /// Of a future, or of a parallel stream.
    Result,
    Latch,
    Queue,
    /// It is an idle worker of a pool.
    Task,
    Time,
    Input,
    Other,
}
