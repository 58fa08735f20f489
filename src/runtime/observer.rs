//! What the runtime tells of a run. It says so in one line at the place where a thing happens, and pays nothing more
//! while nobody listens. What is shown, and in which words, is for the add-on `explain` to decide.

use std::rc::Rc;

use crate::heap::{ClassId, Ref, Slot};
use crate::runtime::{Change, Class, Field, Loader, Method, Provenance, Thread};

/// Whoever watches a run. It may read anything, but runs no Java code and allocates no object.
pub trait Observer {
    fn hear(&self, thread: &Thread, event: Event);

    /// Whether it wants to hear of each store to the static fields of `class`, which then stay on the slow path.
    fn is_watching(&self, class: &Class) -> bool;

    /// Whether the methods of `class` are to call `step` before each instruction.
    fn steps_through(&self, class: &Class) -> bool;

    /// Returns whether further steps are wanted.
    fn step(&self, thread: &Thread) -> bool;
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
    NoMember {
        named: &'a Rc<Class>,
        name: &'a str,
        descriptor: &'a str,
    },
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

    // Memory
    Collecting(GcCause),
    /// Marking is done, and nothing is freed yet.
    Marked {
        unloaded: &'a [Rc<Class>],
    },
    Collected {
        finalizable: &'a [Ref],
    },
    /// The heap has no room for this many bytes of this class.
    HeapFull(ClassId, usize),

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
}
