//! A Java thread (JVMS 2.5.1 and 2.5.2): its stack, its roots, and calling Java code. `threads/` has how threads take turns.
//!
//! Nearly every function of the runtime takes the thread that it works for, since it may allocate, throw or wait.

use std::cell::{Cell, RefCell};
use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::known;
use crate::classfile::Kind;
use crate::heap::{Ref, Slot};
use crate::os::{self, Coroutine, Mapping};
use crate::runtime::lifecycle::{initialization, resolution, selection};
use crate::runtime::memory::allocation;
use crate::runtime::{Event, InitCause, Method, Result, Usage, Vm, Wait, Work, Working};

/// With less Rust stack than the first amount, entering Java or a loader throws `StackOverflowError`. Making that error
/// may go on down to the second.
const NATIVE_STACK_RESERVE: [usize; 2] = [256 << 10, 96 << 10];

/// Java's thread states, as the library reads them from `threadStatus`.
pub mod status {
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
    pub key: u64,
    /// Holds the frames. Only the interpreter knows how.
    pub stack: Mapping,
    /// How many frames there are.
    pub depth: Cell<usize>,
    /// Where machine code keeps its frames, which lie on the native stack.
    pub activations: crate::compile::Activations,
    /// How many jumps and calls are left until the thread looks up from its work.
    pub fuel: Cell<u32>,
    /// How often its fuel may run out, or the loop stop for any other reason, before a test gives up on it.
    #[cfg(test)]
    pub stops_left: Cell<u64>,
    /// The array and the index that the interpreter has just refused.
    pub bad_access: Cell<(Ref, i32)>,
    /// The exception that machine code is handing to the interpreter. It is no root: nothing collects on the way.
    pub thrown: Cell<Ref>,
    /// A `StackOverflowError` is being made, for which the stacks' reserves may be used.
    pub is_overflowing: Cell<bool>,
    /// What the Rust code on this thread has in hand.
    pub roots: RefCell<Vec<Ref>>,
    /// It has had a turn since the last collection. Otherwise its frames hold only old objects, so whoever changes the
    /// frames of another thread must set this.
    pub has_run: Cell<bool>,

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
    pub coroutine: RefCell<Option<Coroutine>>,
    pub waits_for: Cell<Option<Wait>>,
    /// How often it has waited to enter a monitor, and how often for anything else.
    pub blocked_count: Cell<u64>,
    pub waited_count: Cell<u64>,
    pub usage: Usage,
    /// Its key among the scheduler's timers, while its wait has a deadline.
    pub timer: Cell<Option<(Duration, u64)>>,

    /// The classes whose supertypes it is loading, with their loaders.
    pub deriving: RefCell<Vec<(Ref, Rc<str>)>>,
    /// How many of the VM's own exceptions it is in the middle of making.
    pub throwing: Cell<u32>,
}

impl Thread {
    pub fn new(vm: &'static Vm, id: u32, key: u64, frame_bytes: usize) -> io::Result<Thread> {
        Ok(Thread {
            vm,
            id,
            key,
            stack: Mapping::for_stack(frame_bytes)?,
            depth: Cell::new(0),
            activations: Default::default(),
            fuel: Cell::new(vm.scheduler.portion),
            #[cfg(test)]
            stops_left: Cell::new(u64::MAX),
            bad_access: Cell::default(),
            thrown: Cell::default(),
            is_overflowing: Cell::new(false),
            roots: RefCell::default(),
            has_run: Cell::new(true),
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

    /// Lets go of its `Thread`, at its end.
    pub fn unbind(&self) {
        self.status.take();
        self.object.take();
    }

    pub fn set_status(&self, status: i32) {
        let (fields, offset) = self.status.get();
        if !fields.is_null() {
            self.vm.heap.set(fields, offset, status);
        }
    }

    /// Reads and clears the interrupt status.
    pub fn check_interrupt(&self, message: Option<&str>) -> Result<()> {
        if !self.is_interrupted() {
            return Ok(());
        }
        self.tell(Event::Interrupted);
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

    /// A field that holds a reference, by its name.
    pub fn rooted_field(&self, object: Ref, name: &str) -> Ref {
        self.root(self.vm.unrooted_field(object, name))
    }

    /// The elements of an array of references.
    pub fn rooted_elements(&self, array: Ref) -> Vec<Ref> {
        let elements = self.vm.heap.to_vec(array);
        self.roots.borrow_mut().extend(&elements);
        elements
    }

    /// Runs `action`, then lets go of the objects that it rooted, except for an exception.
    #[inline]
    pub fn scope<T>(&self, action: impl FnOnce() -> Result<T>) -> Result<T> {
        let before = self.roots.borrow().len();
        let result = action();
        self.roots.borrow_mut().truncate(before);
        result.inspect_err(|throw| _ = self.root(throw.0))
    }

    /// Tells the observer, if there is one.
    #[inline]
    pub fn tell(&self, event: Event) {
        if let Some(observer) = &self.vm.observer {
            observer.hear(self, event);
        }
    }

    /// Tells that some work begins, and that it ends when the result is dropped.
    pub fn during<'a>(&'a self, work: Work<'a>) -> Working<'a> {
        self.tell(Event::Begin(work));
        Working { thread: self, work }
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
        self.call(
            &*resolution::find_method(self, None, &known::initialized_class(self, class)?, name, descriptor)?,
            arguments,
        )
    }

    /// Calls one of the library's methods on the first argument, whose class may override it.
    pub fn call_virtual(&self, name: &str, descriptor: &str, arguments: &[Slot]) -> Result<Slot> {
        let receiver = self.vm.class_of(arguments[0].get());
        let declared = receiver.ancestors().filter_map(|class| class.declared_method(name, descriptor)).last().cloned();
        let resolved = declared.map_or_else(|| resolution::find_method(self, None, &receiver, name, descriptor), Ok)?;
        self.call(&*selection::select(self, &receiver, &resolved)?, arguments)
    }

    /// Makes an object of one of the library's classes.
    pub fn construct(&self, class: &str, descriptor: &str, arguments: &[Slot]) -> Result<Ref> {
        let class = known::library_class(self, class)?;
        initialization::initialize(self, &class, InitCause::New)?;
        let constructor = resolution::find_method(self, None, &class, "<init>", descriptor)?;
        let object = allocation::new_object(self, &class)?;
        self.call(&constructor, &[&[object.into()], arguments].concat())?;
        Ok(object)
    }
}
