//! The exceptions that the VM itself throws (JVMS 2.10 and 6.3).

use std::cell::Cell;
use std::fmt::{Display, Write};

use super::{Class, Thread};
use crate::events::{ExitCause, InitCause};
use crate::heap::Ref;
use crate::os::address_space::{self, Need};

/// A Java exception on its way up, which Java code can catch. A fault of the VM itself is never one of these.
#[derive(Clone, Copy, Debug)]
pub struct Throw(pub Ref);

pub type Result<T> = std::result::Result<T, Throw>;

const SPARE_ERROR: &str = "the OutOfMemoryError for when none can be made";

/// Making one exception may throw another, but a library that is missing its own errors would go on for ever.
const MAX_NESTING: u32 = 200;

/// The exceptions of single instructions, which some programs catch by the million.
const COMMON: [&str; 4] = [
    "java/lang/NullPointerException",
    "java/lang/ArrayIndexOutOfBoundsException",
    "java/lang/ArithmeticException",
    "java/lang/ClassCastException",
];

impl Thread {
    /// A new exception of one of the library's classes. If making it throws, that is the result instead.
    pub fn throw(&self, class: &str, message: impl Display) -> Throw {
        let mut text = String::with_capacity(128);
        let _ = write!(text, "{message}");
        self.new_exception(class, Some(&text))
    }

    pub fn new_exception(&self, class: &str, message: Option<&str>) -> Throw {
        if self.vm.known.get().is_none() || self.throwing.get() == MAX_NESTING {
            self.fail(format_args!("cannot throw {class}: {}", message.unwrap_or_default()));
        }
        self.throwing.update(|nesting| nesting + 1);
        let common = COMMON.iter().position(|&common| common == class).map(|index| &self.vm.known().blanks[index]);
        let made = match message {
            _ if let Some(blank) = common => self.copy_of_blank(blank, class, message),
            Some(text) => {
                self.new_string(text).and_then(|it| self.construct(class, "(Ljava/lang/String;)V", &[it.into()]))
            }
            None => self.construct(class, "()V", &[]),
        };
        self.throwing.update(|nesting| nesting - 1);
        made.map_or_else(|other| other, Throw)
    }

    /// Their constructors do the same each time, so each runs once. Later exceptions are copies of that first one.
    fn copy_of_blank(&self, blank: &Cell<Ref>, class: &str, message: Option<&str>) -> Result<Ref> {
        let (heap, known) = (&self.vm.heap, self.vm.known());
        if blank.get().is_null() {
            blank.set(self.construct(class, "()V", &[])?);
            heap.set(blank.get(), known.throwable_backtrace, Ref::NULL);
            self.vm.class_of(blank.get()).keep(blank.get());
        }
        let exception = self.copy_of_instance(blank.get())?;
        // An exception that is its own cause has not been given one.
        heap.set(exception, known.throwable_cause, exception);
        heap.set(exception, known.throwable_message, message.map_or(Ok(Ref::NULL), |text| self.new_string(text))?);
        self.fill_in_stack_trace(exception).and(Ok(exception))
    }

    /// A new exception whose constructor takes its cause.
    pub fn wrap(&self, class: &str, cause: Ref) -> Throw {
        self.construct(class, "(Ljava/lang/Throwable;)V", &[cause.into()]).map_or_else(|other| other, Throw)
    }

    pub fn caused_by(&self, throw: Throw, cause: Ref) -> Throw {
        if !cause.is_null() && cause != throw.0 {
            self.vm.set_field(throw.0, "cause", cause);
        }
        throw
    }

    /// A new error like one that was thrown before, with the stack trace of now.
    pub(super) fn throw_again(&self, error: Ref) -> Throw {
        let class = self.vm.class_of(error);
        if !class.is_library() {
            return Throw(self.root(error));
        }
        let again = self
            .new_exception(&class.name, self.vm.try_text(self.vm.unrooted_field(error, "detailMessage")).as_deref());
        self.caused_by(
            again,
            Some(self.rooted_field(error, "cause")).filter(|&cause| cause != error).unwrap_or_default(),
        )
    }

    /// Whether `object` is an instance of the library's class `name`. It loads nothing.
    pub fn is_a(&self, object: Ref, name: &str) -> bool {
        self.vm.class_of(object).ancestors().any(|class| &*class.name == name)
    }

    pub fn null_pointer(&self) -> Throw {
        self.new_exception("java/lang/NullPointerException", None)
    }

    pub fn non_null(&self, object: Ref) -> Result<Ref> {
        object.non_null().ok_or_else(|| self.null_pointer())
    }

    pub fn illegal_argument(&self, message: impl Display) -> Throw {
        self.throw("java/lang/IllegalArgumentException", message)
    }

    pub fn out_of_bounds(&self, index: i32, length: usize) -> Throw {
        self.throw(
            "java/lang/ArrayIndexOutOfBoundsException",
            format_args!("Index {index} out of bounds for length {length}"),
        )
    }

    pub fn bad_cast(&self, class: &Class, target: &Class) -> Throw {
        if class.name == target.name {
            self.report_same_name(class, target);
        }
        let (from, to, place) = (class.java_name(), target.java_name(), self.vm.whereabouts(class, target));
        self.throw("java/lang/ClassCastException", format_args!("class {from} cannot be cast to class {to} ({place})"))
    }

    pub fn stack_overflow(&self) -> Throw {
        if self.is_overflowing.replace(true) {
            self.fail("the stack overflowed while making a StackOverflowError");
        }
        let error = self.new_exception("java/lang/StackOverflowError", None);
        self.is_overflowing.set(false);
        error
    }

    /// The error is made in the heap's reserve. If that has run out too, a spare one without a stack trace serves.
    pub(super) fn out_of_memory(&self, message: &str) -> Throw {
        let vm = self.vm;
        self.dump_heap_for(message);
        if vm.options.flags.exit_on_out_of_memory {
            print!("Terminating due to java.lang.OutOfMemoryError: {message}\n");
            self.halt(3, ExitCause::Failure);
        }
        if vm.heap.is_using_reserve() || !vm.is_booted.get() {
            let area = if message == "Metaspace" { "MaxMetaspaceSize" } else { "the heap" };
            let spare = vm.global(SPARE_ERROR).non_null();
            return Throw(spare.unwrap_or_else(|| self.fail(format!("{area} is too small to start"))));
        }
        vm.heap.with_reserve(|| self.throw("java/lang/OutOfMemoryError", message))
    }

    /// Readies the errors that must be thrown when there is no room to load or make anything.
    pub(super) fn prepare_errors(&self) -> Result<()> {
        self.initialize(&self.library_class("java/lang/StackOverflowError")?, InitCause::New)?;
        // It has neither a cause nor a stack trace, so it needs no constructor.
        let class = self.initialized_class("java/lang/OutOfMemoryError")?;
        let spare = self.new_object(&class)?;
        self.vm.set_field(spare, "detailMessage", self.new_string("Java heap space")?);
        self.vm.set_global(SPARE_ERROR, spare);
        Ok(())
    }

    /// Ends the run because the library threw while it was starting.
    pub fn fail_with(&self, Throw(exception): Throw) -> ! {
        let (vm, mut text) = (self.vm, String::from("the class library did not start"));
        let cause = |&exception: &Ref| {
            vm.unrooted_field::<Ref>(exception, "cause").non_null().filter(|&cause| cause != exception)
        };
        for exception in std::iter::successors(Some(exception), cause).take(8) {
            text += &format!(
                "\nCaused by: {}: {}",
                vm.class_of(exception).java_name(),
                vm.text(vm.unrooted_field(exception, "detailMessage"))
            );
            text.extend(vm.recorded_frames(exception).iter().map(|frame| format!("\n\tat {frame}")));
        }
        self.fail(text)
    }

    /// Ends the run because the VM itself cannot go on.
    pub fn fail(&self, problem: impl Display) -> ! {
        eprintln!("Error occurred in the VM: {problem}");
        self.frames(32).iter().for_each(|frame| eprintln!("\tat {frame}"));
        self.halt(1, ExitCause::Failure)
    }
}

/// Call this before taking much memory outside the heap.
pub fn require_address_space(thread: &Thread, bytes: usize) -> Result<()> {
    if address_space::has_room(Need::Buffer, bytes) {
        return Ok(());
    }
    Err(thread.throw("java/lang/OutOfMemoryError", "the address space is used up"))
}
