//! The exceptions that the VM itself throws (JVMS 2.10 and 6.3).

use std::cell::Cell;
use std::fmt::{Display, Write};

use super::{backtrace, known};
use crate::heap::Ref;
use crate::os::address_space::{self, Need};
use crate::runtime::lifecycle::initialization;
use crate::runtime::memory::{allocation, strings};
use crate::runtime::method_area::loader;
use crate::runtime::threads::shutdown;
use crate::runtime::{Class, Event, ExitCause, InitCause, Thread};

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
            fail(self, format_args!("cannot throw {class}: {}", message.unwrap_or_default()));
        }
        self.throwing.update(|nesting| nesting + 1);
        let common = COMMON.iter().position(|&common| common == class).map(|index| &self.vm.known().blanks[index]);
        let made = match message {
            _ if let Some(blank) = common => copy_of_blank(self, blank, class, message),
            Some(text) => strings::new_string(self, text)
                .and_then(|it| self.construct(class, "(Ljava/lang/String;)V", &[it.into()])),
            None => self.construct(class, "()V", &[]),
        };
        self.throwing.update(|nesting| nesting - 1);
        made.map_or_else(|other| other, Throw)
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

    pub fn stack_overflow(&self) -> Throw {
        if self.is_overflowing.replace(true) {
            fail(self, "the stack overflowed while making a StackOverflowError");
        }
        let error = self.new_exception("java/lang/StackOverflowError", None);
        self.is_overflowing.set(false);
        error
    }
}

/// Their constructors do the same each time, so each runs once. Later exceptions are copies of that first one.
fn copy_of_blank(thread: &Thread, blank: &Cell<Ref>, class: &str, message: Option<&str>) -> Result<Ref> {
    let heap = &thread.vm.heap;
    let known = thread.vm.known();
    if blank.get().is_null() {
        blank.set(thread.construct(class, "()V", &[])?);
        backtrace::forget(thread.vm, blank.get());
        thread.vm.class_of(blank.get()).keep(blank.get());
    }
    let exception = allocation::copy_of_instance(thread, blank.get())?;
    // An exception that is its own cause has not been given one.
    heap.set(exception, known.throwable_cause, exception);
    heap.set(
        exception,
        known.throwable_message,
        message.map_or(Ok(Ref::NULL), |text| strings::new_string(thread, text))?,
    );
    backtrace::fill_in_stack_trace(thread, exception).and(Ok(exception))
}

/// A new exception whose constructor takes its cause.
pub fn wrap(thread: &Thread, class: &str, cause: Ref) -> Throw {
    thread.construct(class, "(Ljava/lang/Throwable;)V", &[cause.into()]).map_or_else(|other| other, Throw)
}

/// An exception that is its own cause has not been given one.
pub fn cause_of(thread: &Thread, exception: Ref) -> Option<Ref> {
    let cause = thread.vm.heap.get(exception, thread.vm.known().throwable_cause);
    thread.root(cause).non_null().filter(|&cause| cause != exception)
}

pub fn caused_by(thread: &Thread, throw: Throw, cause: Ref) -> Throw {
    if !cause.is_null() && cause != throw.0 {
        thread.vm.set_field(throw.0, "cause", cause);
    }
    throw
}

/// A copy without stack trace and cause, which so keeps no callers' classes loaded. No Java code runs for it.
pub fn bare_copy(thread: &Thread, throwable: Ref) -> Result<Ref> {
    let vm = thread.vm;
    let copy = allocation::copy_of_instance(thread, throwable)?;
    backtrace::forget(vm, copy);
    vm.heap.set(copy, vm.known().throwable_cause, Ref::NULL);
    Ok(copy)
}

/// A new error like one that was thrown before, with the stack trace of now.
pub fn throw_again(thread: &Thread, error: Ref) -> Throw {
    let class = thread.vm.class_of(error);
    if !class.is_library() {
        return Throw(thread.root(error));
    }
    let again = thread
        .new_exception(&class.name, thread.vm.try_text(thread.vm.unrooted_field(error, "detailMessage")).as_deref());
    caused_by(thread, again, cause_of(thread, error).unwrap_or_default())
}

pub fn out_of_bounds(thread: &Thread, index: i32, length: usize) -> Throw {
    thread.throw(
        "java/lang/ArrayIndexOutOfBoundsException",
        format_args!("Index {index} out of bounds for length {length}"),
    )
}

pub fn bad_cast(thread: &Thread, class: &Class, target: &Class) -> Throw {
    if class.name == target.name {
        thread.tell(Event::SameName(class, target));
    }
    let from = class.java_name();
    let to = target.java_name();
    let place = loader::whereabouts(thread.vm, class, target);
    thread.throw("java/lang/ClassCastException", format_args!("class {from} cannot be cast to class {to} ({place})"))
}

/// The error is made in the heap's reserve. If that has run out too, a spare one without a stack trace serves.
pub fn out_of_memory(thread: &Thread, message: &str) -> Throw {
    let vm = thread.vm;
    if let Some(action) = &vm.options.on_out_of_memory {
        action(thread, message);
    }
    if vm.options.flags.exit_on_out_of_memory {
        print!("Terminating due to java.lang.OutOfMemoryError: {message}\n");
        shutdown::halt(thread, 3, ExitCause::Failure);
    }
    if vm.heap.is_using_reserve() || !vm.is_booted.get() {
        let area = if message == "Metaspace" { "MaxMetaspaceSize" } else { "the heap" };
        let spare = vm.global(SPARE_ERROR).non_null();
        return Throw(spare.unwrap_or_else(|| fail(thread, format!("{area} is too small to start"))));
    }
    vm.heap.with_reserve(|| thread.throw("java/lang/OutOfMemoryError", message))
}

/// Readies the errors that must be thrown when there is no room to load or make anything.
pub fn prepare_errors(thread: &Thread) -> Result<()> {
    initialization::initialize(thread, &known::library_class(thread, "java/lang/StackOverflowError")?, InitCause::New)?;
    // It has neither a cause nor a stack trace, so it needs no constructor.
    let class = known::initialized_class(thread, "java/lang/OutOfMemoryError")?;
    let spare = allocation::new_object(thread, &class)?;
    thread.vm.set_field(spare, "detailMessage", strings::new_string(thread, "Java heap space")?);
    thread.vm.set_global(SPARE_ERROR, spare);
    Ok(())
}

/// Ends the run because the library threw while it was starting.
pub fn fail_with(thread: &Thread, Throw(exception): Throw) -> ! {
    let vm = thread.vm;
    let mut text = String::from("the class library did not start");
    for exception in std::iter::successors(Some(exception), |&it| cause_of(thread, it)).take(8) {
        text += &format!(
            "\nCaused by: {}: {}",
            vm.class_of(exception).java_name(),
            vm.text(vm.unrooted_field(exception, "detailMessage"))
        );
        text.extend(backtrace::recorded_frames(vm, exception).iter().map(|frame| format!("\n\tat {frame}")));
    }
    fail(thread, text)
}

/// Ends the run because the VM itself cannot go on.
pub fn fail(thread: &Thread, problem: impl Display) -> ! {
    eprintln!("Error occurred in the VM: {problem}");
    for frame in backtrace::frames(thread, 32) {
        eprintln!("\tat {frame}");
    }
    shutdown::halt(thread, 1, ExitCause::Failure)
}

/// Call this before taking much memory outside the heap.
pub fn require_address_space(thread: &Thread, bytes: usize) -> Result<()> {
    if address_space::has_room(Need::Buffer, bytes) {
        return Ok(());
    }
    Err(thread.throw("java/lang/OutOfMemoryError", "the address space is used up"))
}
