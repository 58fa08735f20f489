//! A Java thread (JVMS 2.5.1 and 2.5.2). Most of the runtime is methods of the thread that does the work.

use std::cell::{Cell, RefCell};
use std::io;
use std::rc::Rc;

use super::observe_loading::Wanted;
use super::processor_clock::Usage;
use super::{Method, Result, StackSizes, Vm, Wait};
use crate::classfile::Kind;
use crate::events::{InitCause, What};
use crate::heap::{Ref, Slot};
use crate::os::{self, Coroutine, Mapping};

/// With less Rust stack than the first amount, entering Java or a loader throws `StackOverflowError`. Making that error
/// may go on down to the second.
const NATIVE_STACK_RESERVE: [usize; 2] = [256 << 10, 96 << 10];

/// Java's thread states, as the library reads them from `threadStatus`.
pub(super) mod status {
    pub const RUNNABLE: i32 = 0x5;
    pub const BLOCKED: i32 = 0x401;
    pub const WAITING: i32 = 0x91;
    pub const TIMED_WAITING: i32 = 0xA1;
    pub const TERMINATED: i32 = 0x2;
}

pub struct Thread {
    pub vm: &'static Vm,
    /// Its place in the scheduler's table, from 1 on. A later thread may get it again.
    pub id: u32,
    /// Never given to another thread.
    pub(super) key: u64,
    /// Holds the frames. Only the interpreter knows how.
    pub stack: Mapping,
    /// How many frames there are.
    pub depth: Cell<usize>,
    /// How many jumps and calls are left until the thread looks up from its work.
    pub fuel: Cell<u32>,
    /// How often its fuel may run out, or the loop stop for any other reason, before a test gives up on it.
    #[cfg(test)]
    pub stops_left: Cell<u64>,
    /// The array and the index that the interpreter has just refused.
    pub bad_access: Cell<(Ref, i32)>,
    /// The exception that machine code is handing to the interpreter. It is no root: nothing collects on the way.
    #[cfg(jit)]
    pub thrown: Cell<Ref>,
    /// A `StackOverflowError` is being made, for which the stacks' reserves may be used.
    pub is_overflowing: Cell<bool>,
    /// What the Rust code on this thread has in hand.
    pub(super) roots: RefCell<Vec<Ref>>,

    object: Cell<Ref>,
    /// The object with the field `threadStatus`, and that field's offset.
    status: Cell<(Ref, u32)>,
    pub is_daemon: Cell<bool>,
    /// The permit of `LockSupport.park`.
    pub has_permit: Cell<bool>,
    /// `ScopedValue` keeps a cache for each thread, and asks the VM to hold it.
    pub scoped_value_cache: Cell<Ref>,
    /// The class that the innermost reflective call is made for. That call's frame keeps it alive.
    pub reflective_caller: Cell<Ref>,
    pub(super) coroutine: RefCell<Option<Coroutine>>,
    pub waits_for: Cell<Option<Wait>>,
    /// How often it has waited to enter a monitor, and how often for anything else.
    pub blocked_count: Cell<u64>,
    pub waited_count: Cell<u64>,
    pub(super) usage: Usage,
    /// Its key among the scheduler's timers, while its wait has a deadline.
    pub(super) timer: Cell<Option<(u64, u64)>>,

    /// The classes that a view knows it to be loading, and those whose supertypes it is loading, with their loaders.
    pub(super) wanted: RefCell<Vec<Wanted>>,
    pub(super) deriving: RefCell<Vec<(Ref, Rc<str>)>>,
    /// How many of the VM's own exceptions it is in the middle of making.
    pub(super) throwing: Cell<u32>,
}

impl Vm {
    /// The object that has a `Thread`'s priority and status. Some releases keep those in an object of their own.
    pub fn thread_fields(&self, object: Ref) -> Ref {
        self.try_unrooted_field(object, "holder").unwrap_or(object)
    }
}

impl Thread {
    pub(super) fn new(vm: &'static Vm, id: u32, key: u64, frame_bytes: usize) -> io::Result<Thread> {
        Ok(Thread {
            vm,
            id,
            key,
            stack: Mapping::for_stack(frame_bytes)?,
            depth: Cell::new(0),
            fuel: Cell::new(vm.scheduler.new_fuel()),
            #[cfg(test)]
            stops_left: Cell::new(u64::MAX),
            bad_access: Cell::default(),
            #[cfg(jit)]
            thrown: Cell::default(),
            is_overflowing: Cell::new(false),
            roots: RefCell::default(),
            object: Cell::default(),
            status: Cell::default(),
            is_daemon: Cell::new(false),
            has_permit: Cell::new(false),
            scoped_value_cache: Cell::default(),
            reflective_caller: Cell::default(),
            coroutine: RefCell::default(),
            waits_for: Cell::new(None),
            blocked_count: Cell::new(0),
            waited_count: Cell::new(0),
            usage: Usage::default(),
            timer: Cell::new(None),
            wanted: RefCell::default(),
            deriving: RefCell::default(),
            throwing: Cell::new(0),
        })
    }

    /// Its `java.lang.Thread`; null while it has none.
    pub fn object(&self) -> Ref {
        self.object.get()
    }

    pub fn name(&self) -> String {
        let name = self.object().non_null().and_then(|object| self.vm.try_text(self.vm.unrooted_field(object, "name")));
        name.unwrap_or_else(|| "main".into())
    }

    /// Makes `object` this thread's `Thread`. Call it again if its constructor had not run yet.
    pub fn bind(&self, object: Ref) {
        let vm = self.vm;
        self.object.set(object);
        vm.set_field(object, "eetop", i64::from(self.id));
        if vm.scheduler.running.get() == self.id {
            vm.scheduler.current.set(object);
        }
        if let Some(fields) = vm.thread_fields(object).non_null() {
            self.is_daemon.update(|is_daemon| is_daemon || vm.unrooted_field::<u8>(fields, "daemon") != 0);
            self.status.set((fields, vm.class_of(fields).offset_of("threadStatus")));
            self.set_status(status::RUNNABLE);
        }
    }

    /// Gives a thread that the VM has started its `Thread` object.
    pub(super) fn attach(&self, name: &str) -> Result<()> {
        self.vm.library.attach(self, name)?;
        self.vm.set_field(self.vm.thread_fields(self.object()), "daemon", u8::from(self.is_daemon.get()));
        Ok(())
    }

    pub(super) fn set_status(&self, status: i32) {
        let (fields, offset) = self.status.get();
        if !fields.is_null() {
            self.vm.heap.set(fields, offset, status);
        }
    }

    /// Starts the thread of a `Thread` object.
    pub fn start(&self, object: Ref, stacks: StackSizes) -> Result<()> {
        let run =
            |thread: &Thread| thread.finish(thread.call_virtual("run", "()V", &[thread.object().into()]).map(drop));
        let started = self.vm.spawn(stacks, run);
        let thread = started.map_err(|error| {
            self.throw("java/lang/OutOfMemoryError", format!("unable to create native thread: {error}"))
        })?;
        thread.bind(object);
        Ok(())
    }

    /// Ends the life of this thread's `Thread`. An uncaught exception ends only its own thread (JLS 11.3).
    pub fn finish(&self, outcome: Result<()>) {
        let (vm, object) = (self.vm, self.object());
        let upcall = |name, arguments: &[Slot]| {
            let class = self.library_class("java/lang/Thread")?;
            self.call(class.method_named(name).expect("every library has the VM's upcalls"), arguments)
        };
        if let Err(uncaught) = outcome {
            if let Err(second) = upcall("dispatchUncaughtException", &[object.into(), uncaught.0.into()]) {
                let (class, name) = (vm.class_of(second.0).java_name(), self.name());
                eprintln!("\nException: {class} thrown from the UncaughtExceptionHandler in thread \"{name}\"");
            }
            self.report_uncaught(uncaught.0);
        }
        if self.key == 0 {
            self.report(What::MainEnds);
        }
        // As on HotSpot, nothing is left to tell if cleaning up fails.
        let _ = upcall("exit", &[object.into()]);
        let _ = self.synchronized(object, || {
            self.set_status(status::TERMINATED);
            vm.set_field(object, "eetop", 0i64);
            self.notify(object, usize::MAX)
        });
        self.status.take();
        self.object.take();
    }

    /// Reads and clears the interrupt status.
    pub fn check_interrupt(&self, message: Option<&str>) -> Result<()> {
        if !self.is_interrupted() {
            return Ok(());
        }
        self.vm.set_field(self.object(), "interrupted", 0u8);
        Err(self.new_exception("java/lang/InterruptedException", message))
    }

    pub fn is_interrupted(&self) -> bool {
        self.vm.unrooted_field::<u8>(self.object(), "interrupted") != 0
    }

    /// Keeps `object` alive until the native or slow path that is running returns.
    #[inline]
    pub fn root(&self, object: Ref) -> Ref {
        self.roots.borrow_mut().push(object);
        object
    }

    /// Runs `action`, then lets go of the objects that it rooted, except for an exception.
    #[inline]
    pub fn scope<T>(&self, action: impl FnOnce() -> Result<T>) -> Result<T> {
        let before = self.roots.borrow().len();
        let result = action();
        self.roots.borrow_mut().truncate(before);
        result.inspect_err(|throw| _ = self.root(throw.0))
    }

    /// Java code that calls Rust code that calls Java code also uses up the Rust stack, which must never overflow.
    pub fn check_native_stack(&self) -> Result<()> {
        if os::stack_left() < NATIVE_STACK_RESERVE[usize::from(self.is_overflowing.get())] {
            return Err(self.stack_overflow());
        }
        Ok(())
    }

    /// Calls exactly this method. Its class must be initialized.
    pub fn call(&self, method: &Method, arguments: &[Slot]) -> Result<Slot> {
        assert_eq!(arguments.len(), usize::from(method.argument_count), "the arguments of {}", method.source_name());
        self.check_native_stack()?;
        let result = self.vm.engine.call(self, method, arguments)?;
        if method.return_kind() == Kind::Reference {
            self.root(result.get());
        }
        Ok(result)
    }

    /// Calls a static method of one of the library's classes.
    pub fn call_static(&self, class: &str, name: &str, descriptor: &str, arguments: &[Slot]) -> Result<Slot> {
        self.call(&*self.find_method(None, &self.initialized_class(class)?, name, descriptor)?, arguments)
    }

    /// Calls one of the library's methods on the first argument, whose class may override it.
    pub fn call_virtual(&self, name: &str, descriptor: &str, arguments: &[Slot]) -> Result<Slot> {
        let receiver = self.vm.class_of(arguments[0].get());
        let declared = receiver.ancestors().filter_map(|class| class.declared_method(name, descriptor)).last().cloned();
        let resolved = declared.map_or_else(|| self.find_method(None, &receiver, name, descriptor), Ok)?;
        self.call(&*self.select(&receiver, &resolved)?, arguments)
    }

    /// Makes an object of one of the library's classes.
    pub fn construct(&self, class: &str, descriptor: &str, arguments: &[Slot]) -> Result<Ref> {
        let class = self.library_class(class)?;
        self.initialize(&class, InitCause::New)?;
        let constructor = self.find_method(None, &class, "<init>", descriptor)?;
        let object = self.new_object(&class)?;
        self.call(&constructor, &[&[object.into()], arguments].concat())?;
        Ok(object)
    }
}
