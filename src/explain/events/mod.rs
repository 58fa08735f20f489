//! What happened in a run, as plain data with a cause.
//!
//! The VM only reports. Which events are shown, how objects are numbered and what deserves a warning is for the views
//! in `explain` to decide.

mod memory;
mod snapshot;
mod subjects;
mod threads;

pub use crate::heap::Pause;
pub use crate::runtime::{CompileReason, ExitCause, Flaw, GcCause, InitCause, LoadReason, NoInitReason};
pub use memory::{Cleared, Collection, Harvest, Hold, Objects, Population, Reference};
pub use snapshot::{Change, Content, Field, Inspector, Lambda, Look, ReadAhead, Record, Shape, Step};
pub use subjects::{Class, ClassInfo, Exception, Loader, Member, Object, Site, SiteKey, Thread, Value};
pub use threads::{Access, Awaited, Race, Subject, Turn, Waiting};

/// Whoever watches a run. It never runs Java code, so the VM may call it anywhere.
pub trait Sink {
    fn record(&self, event: Event, inspector: &dyn Inspector);

    /// Returns whether the step was wanted.
    fn step(&self, step: Step, inspector: &dyn Inspector) -> bool;

    /// Whether steps are wanted, which takes the plain translation. Once false, it stays false.
    fn wants_steps(&self) -> bool;

    /// Whether the events of the class with this internal name are wanted. If not, the VM may leave them out.
    fn wants_class(&self, name: &str, is_library: bool) -> bool;

    /// Whether it is worth a walk over the heap to say what a collection freed, or what fills the heap.
    fn wants_story(&self) -> bool;

    /// Whether [`What::DataRace`] is wanted, given a seed.
    fn wants_races(&self) -> bool;

    /// Whether this is a run of `--explore`, which has a time limit and tells its last turns.
    fn is_explored(&self) -> bool;

    /// Whether [`What::Begin`] and [`What::End`] are wanted.
    fn wants_work(&self) -> bool;

    /// Whether `--only` hides a class, named as `Class.getName` does. Its events are still wanted, but not its steps.
    fn filters_out(&self, class: &str) -> bool;
}

#[derive(Clone, Debug)]
pub struct Event {
    pub thread: Thread,
    /// The instruction that caused it: the thread's innermost frame outside the class library, else its innermost.
    pub at: Option<Site>,
    pub what: What,
}

#[derive(Clone, Debug)]
pub enum What {
    /// A loader is asked for a class: once for each loader on the delegation path, child first. `is_library` tells
    /// whether the class library has a class of that name.
    Ask {
        name: String,
        loader: Loader,
        is_library: bool,
        /// The loader has loaded it already, which ends the search.
        has_it: bool,
    },
    /// A search has failed. The exception's message names the class.
    NotFound {
        message: String,
        reason: LoadReason,
        outcome: Outcome,
        /// From the code that wanted the class outwards.
        frames: Vec<Site>,
    },
    /// A linkage error is about to be thrown.
    Mismatch(Box<Mismatch>),
    /// A loader defined a class. The source is a class file's or jar's path, `jrt:/java.base`, or empty if unknown.
    Load {
        class: Class,
        source: String,
        reason: LoadReason,
        /// Where the VM began to search for it. By now the event's `at` may be in a loader.
        wanted_at: Option<Site>,
    },
    /// An agent changed the bytes of the class that is about to be loaded under this internal name.
    Transform {
        name: String,
        agent: String,
    },
    Verify {
        class: Class,
    },
    VerifyError {
        class: Class,
    },
    /// The static fields have their first values, in the order of their declaration.
    Prepare {
        class: Class,
        fields: Vec<(String, Value)>,
    },
    /// The constant pool entry `index` of `class` became a direct reference.
    Resolve {
        class: Class,
        index: u16,
    },
    /// This thread takes on the class's initialization (JVMS 5.5, step 6).
    InitBegin {
        class: Class,
        cause: InitCause,
    },
    /// The supertypes are done and the class's own initializer starts, or would if it had one (step 9).
    Clinit {
        class: Class,
    },
    /// A `getstatic` of a field whose declaring `class` is still being initialized.
    StaticRead {
        class: Class,
        field: String,
        value: Value,
    },
    /// A `putstatic` while some class is being initialized. `class` declares the field.
    StaticWrite {
        class: Class,
        field: String,
        old: Value,
        new: Value,
    },
    /// This thread is already initializing the class, and goes on (step 3).
    InitReenter {
        class: Class,
        cause: InitCause,
    },
    /// Another thread is initializing the class, and this one starts to wait (step 2).
    InitWait {
        class: Class,
        owner: Thread,
    },
    InitEnd {
        class: Class,
    },
    /// The initializer, or that of a supertype, threw this; it is not yet wrapped in `ExceptionInInitializerError`.
    InitError {
        class: Class,
        exception: Exception,
    },
    /// A use of a class whose initialization failed before is about to throw `NoClassDefFoundError` (step 5).
    InitRefused {
        class: Class,
    },
    /// A use that looks like a trigger left `class` uninitialized. The views drop repeats from one site.
    NoInit {
        class: Class,
        reason: NoInitReason,
    },
    /// While its superclass's constructor ran, a method used a field of the class of `constructor`. A read is told at
    /// once, with the `value` that it gets. A write is told when the constructor is about to replace that `value`.
    EarlyUse {
        field: String,
        constructor: Site,
        early_at: Site,
        is_write: bool,
        value: Value,
    },
    DataRace(Box<Race>),
    /// No non-daemon thread can go on. It `is_final` if no daemon can either.
    Stuck {
        waits: Vec<Waiting>,
        is_final: bool,
    },
    /// A cast, an `instanceof` or a loader constraint failed between two classes of one name.
    SameName {
        name: String,
        loaders: [Loader; 2],
    },
    Gc(Box<Collection>),
    /// An allocation is about to throw `OutOfMemoryError`.
    OutOfMemory {
        class: Class,
        bytes: u64,
        max_bytes: u64,
    },
    /// Likewise for a class. `loaders` are the live custom ones of the most numerous class.
    MetaspaceFull {
        bytes: u64,
        classes: usize,
        loaders: Option<Population>,
    },
    Unload {
        class: Class,
    },
    /// A method of `class` has machine code from now on.
    Compile {
        class: Class,
        method: String,
        descriptor: String,
        reason: CompileReason,
        bytecode_bytes: usize,
        machine_bytes: usize,
    },
    /// The program has written to standard output or error.
    Output {
        is_error: bool,
        bytes: Vec<u8>,
    },
    /// The program read from standard input.
    Input {
        bytes: Vec<u8>,
    },
    /// An exception ended this thread, and its stack trace has been printed.
    Uncaught {
        exception: Exception,
    },
    /// The main thread is about to let go of its thread-local variables, and end.
    MainEnds,
    /// SIGQUIT asks how things stand.
    Quit,
    Begin(Work),
    /// The work that this thread began last is over, whether or not it succeeded.
    End,
    /// The program cannot be started, and the launcher has printed this.
    LaunchError {
        message: String,
    },
    /// The last event.
    Exit {
        status: i32,
        cause: ExitCause,
    },
}

impl What {
    /// The class that it is about.
    pub fn subject(&self) -> Option<&Class> {
        match self {
            What::Load { class, .. }
            | What::Verify { class }
            | What::VerifyError { class }
            | What::Prepare { class, .. }
            | What::Resolve { class, .. }
            | What::InitBegin { class, .. }
            | What::Clinit { class }
            | What::StaticRead { class, .. }
            | What::StaticWrite { class, .. }
            | What::InitReenter { class, .. }
            | What::InitWait { class, .. }
            | What::InitEnd { class }
            | What::InitError { class, .. }
            | What::InitRefused { class }
            | What::NoInit { class, .. }
            | What::Compile { class, .. }
            | What::Unload { class } => Some(class),
            _ => None,
        }
    }
}

/// A class or its member is not what another class was compiled against.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// None for the class whose code is running.
    pub asker: Option<Class>,
    /// The class that was found, and then its supertypes.
    pub answerers: Vec<Class>,
    pub member: Option<Member>,
    pub flaw: Flaw,
}

/// What the VM spends time on. Classes are named as `Class.getName` does.
#[derive(Clone, Debug)]
pub enum Work {
    Search(String),
    Load {
        name: String,
        is_library: bool,
    },
    Verify(Class),
    Initialize(Class),
    /// For another thread's initialization.
    Wait,
    Collect,
    /// With the method's name.
    Compile(Class, String),
}

/// What became of a failed search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The VM needed the class.
    Error,
    /// A handler outside the loaders got the `ClassNotFoundException`.
    Caught,
    /// It ended the thread, by itself or as the cause of another exception.
    Uncaught,
}

impl Outcome {
    pub fn error(self) -> &'static str {
        if self == Outcome::Error { "NoClassDefFoundError" } else { "ClassNotFoundException" }
    }
}
