//! What the runtime tells of a run. It says so in one line at the place where a thing happens, and pays nothing more
//! while nobody listens. What is shown, and in which words, is for the add-on `explain` to decide.

use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Duration;

use crate::heap::{ClassId, Pause, Ref, Slot};
use crate::runtime::{Announced, Change, Class, Field, Loader, Method, Provenance, Result, Thread, Vm};

/// Whoever watches a run. It may read anything, but runs no Java code and allocates no object.
///
/// With a `Schedule`, it lets other threads run when it hears that one is about to do what they could notice.
pub trait Observer {
    fn hear(&self, thread: &Thread, event: Event);

    /// Whether it wants to hear of each store to the static fields of `class`, which then stay on the slow path.
    fn is_watching(&self, class: &Class) -> bool;

    /// Whether it counts the objects that a program makes. Then none may be optimized away.
    fn counts_objects(&self) -> bool;

    /// Whether the methods of `class` are to call `step` before each instruction.
    fn steps_through(&self, class: &Class) -> bool;

    /// Returns whether further steps are wanted.
    fn step(&self, thread: &Thread) -> bool;

    /// Whether `method` is to call `announce` before each instruction that another thread could notice.
    fn follows(&self, vm: &Vm, method: &Method) -> bool;

    /// Returns whether it wants to hear of this instruction again. It throws what resolving the instruction would.
    fn announce(&self, thread: &Thread, announcement: Announcement) -> Result<bool>;

    /// `next` is about to get its turn, if any thread can. Ends the run, or says how long it may be idle at most.
    fn between_turns(&self, vm: &Vm, next: Option<&Thread>) -> ControlFlow<(), Option<Duration>>;
}

pub struct Announcement<'a> {
    pub subject: Announced,
    pub method: &'a Method,
    pub pc: u16,
    pub operands: &'a [Slot],
}

pub enum Event<'a> {
    Begin(Work<'a>),
    End(Work<'a>),

    // Loading
    /// A loader is asked for the class with this internal name.
    Asked(&'a Loader, &'a str),
    /// The VM is about to throw `NoClassDefFoundError`.
    NotFound(&'a str, &'a LoadReason),
    Transformed {
        name: &'a str,
        agent: &'a str,
    },
    Loaded {
        class: &'a Rc<Class>,
        source: &'a str,
    },

    // Linking
    NotVerified(&'a Rc<Class>),
    /// The class, field or method at this index of the class's constant pool.
    Resolved(&'a Rc<Class>, u16),
    /// Likewise a string or other constant, or a call site.
    ValueResolved(&'a Rc<Class>, u16),
    /// A linkage error is about to be thrown.
    Mismatch(Mismatch<'a>),
    /// A cast or a loader constraint has failed between two classes of one name.
    SameName(&'a Class, &'a Class),

    // Initialization
    Changed(&'a Rc<Class>, Change),
    /// The thread is about to look at the class's state, in steps 2 to 5 of JVMS 5.5.
    InitializationWanted(&'a Rc<Class>, InitCause),
    /// Step 9.
    InitializerStarts(&'a Rc<Class>),
    /// A use that does not initialize the class.
    PassiveUse(&'a Rc<Class>, NoInitReason),
    /// An instruction of this class is about to use the static member at this index of its constant pool.
    StaticUse(&'a Rc<Class>, u16),
    StaticRead(&'a Field),
    /// With the value that is about to be stored.
    StaticWrite(&'a Field, Slot),

    // Threads
    /// This thread has started that one.
    Started(&'a Thread),
    /// The VM has started this thread for work of its own, or has put it to such work.
    Attached,
    /// It is about to try for the object's monitor, or to exit from it, where no instruction has announced that.
    Entering(Ref),
    Exiting(Ref),
    /// It is about to get an `InterruptedException`.
    Interrupted,
    /// It has run its last code.
    Ends,

    // Memory
    Collecting(Pause, GcCause),
    /// Marking is done, and nothing is freed yet.
    Marked {
        unloaded: &'a [Rc<Class>],
    },
    Collected {
        finalizable: &'a [Ref],
    },
    /// The heap has no room for this many bytes of this class.
    HeapFull(ClassId, usize),
    /// There is no room for another class.
    MetaspaceFull,

    // Running
    Compiled {
        method: &'a Method,
        reason: CompileReason,
        bytecode_bytes: usize,
        machine_bytes: usize,
    },
    /// An exception has come to a frame that is stepped through.
    Thrown(Ref),
    /// It is about to pop that frame.
    FrameUnwinds,
    Caught(Ref),
    /// It has ended the thread, and its stack trace has been printed.
    Uncaught(Ref),
    Output {
        is_error: bool,
        bytes: &'a [u8],
    },
    Input(&'a [u8]),
    /// The main thread is about to let go of its thread-local variables, and end.
    MainEnds,
    /// SIGQUIT asks how things stand.
    Quit,
    LaunchError(&'a str),
    /// The last event.
    Exit(i32, ExitCause),
}

/// A class or its member is not what another class was compiled against.
pub struct Mismatch<'a> {
    /// None for the class whose code is running.
    pub asker: Option<&'a Class>,
    pub answerer: &'a Class,
    /// A name and a descriptor.
    pub member: Option<(&'a str, &'a str)>,
    pub flaw: Flaw,
}

impl<'a> Mismatch<'a> {
    pub fn of(answerer: &'a Class, flaw: Flaw) -> Mismatch<'a> {
        Mismatch { asker: None, answerer, member: None, flaw }
    }

    pub fn in_member(self, name: &'a str, descriptor: &'a str) -> Mismatch<'a> {
        Mismatch { member: Some((name, descriptor)), ..self }
    }

    pub fn for_class(self, asker: &'a Class) -> Mismatch<'a> {
        Mismatch { asker: Some(asker), ..self }
    }

    pub fn tell(self, thread: &Thread) {
        thread.tell(Event::Mismatch(self));
    }
}

/// What it is instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Missing,
    Private,
    Protected,
    NotPublic,
    /// It is not public, and in a package of the same name, but of another loader.
    OtherLoader,
    NotExported,
    Static,
    NotStatic,
    Interface,
    NotInterface,
    Final,
    Sealed,
    Abstract,
    Unimplemented,
    /// The same for a lambda in it.
    UnimplementedByLambda,
    /// It has several default methods to choose from.
    Ambiguous,
    NotSubtype,
}

/// What the VM spends time on.
#[derive(Clone, Copy)]
pub enum Work<'a> {
    Search { loader: &'a Loader, name: &'a str, reason: &'a LoadReason },
    Load { name: &'a str, provenance: &'a Provenance },
    Verify(&'a Class),
    Compile(&'a Method),
}

/// Work lasts as long as this.
pub struct Working<'a> {
    pub thread: &'a Thread,
    pub work: Work<'a>,
}

impl Drop for Working<'_> {
    fn drop(&mut self) {
        self.thread.tell(Event::End(self.work));
    }
}

/// Why a method was compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompileReason {
    Hot,
    /// `-Xcomp`
    FirstCall,
    /// It had machine code, but has since run instructions that this left to the interpreter.
    MoreResolved,
    /// It had machine code from a quick compilation, and has stayed hot.
    StillHot,
}

/// Why a class was wanted.
#[derive(Clone, Debug)]
pub enum LoadReason {
    MainClass,
    /// It is the superclass or an interface of the class with this internal name.
    Supertype(String),
    /// The verifier of the class with this internal name had to look at it.
    Verifier(String),
    /// An instruction or a constant refers to it.
    Resolution,
    /// The program asked, through `Class.forName`, a loader or reflection.
    Request,
}

/// The triggers of initialization (JVMS 5.5). The views read the details from the instruction `at`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InitCause {
    MainClass,
    New,
    GetStatic,
    PutStatic,
    InvokeStatic,
    Reflection,
    MethodHandle,
    /// A subclass, or a class that implements this interface, is being initialized.
    Subclass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoInitReason {
    /// A static member was named through this class, but a supertype declares it.
    InheritedMember,
    /// An array of it was made.
    Array,
    ClassLiteral,
    /// `Class.forName` with `initialize` false.
    ForName,
    LoadClass,
    /// A subtype was initialized, which leaves this superinterface alone.
    Interface,
    /// javac copied one of its constants. No instruction is behind this: the views infer it, not the VM.
    Constant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitCause {
    Returned,
    Exit,
    Halt,
    Uncaught,
    Signal,
    Deadlock,
    /// With a seed: no non-daemon thread can go on, though there is no cycle of locks.
    Stuck,
    /// `--explore` has waited long enough.
    Endless,
    Launch,
    /// The VM cannot go on, or was told not to once the heap is full.
    Failure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GcCause {
    /// `System.gc()`, or a heap dump of the live objects.
    Request,
    /// The program has allocated enough since the last collection.
    Allocation,
    /// The last collection left too little room, so soft references give way. Next comes `OutOfMemoryError`.
    HeapFull,
    /// The same, for want of room for a class.
    MetaspaceFull,
}
