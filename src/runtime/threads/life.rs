//! How a thread starts and ends (JLS 17.4.4).

use super::{monitor, scheduler};
use crate::heap::{Ref, Slot};
use crate::runtime::{Event, Result, StackSizes, Thread, known, status};

/// Gives a thread that the VM has started its `Thread` object.
pub fn attach(thread: &Thread, name: &str) -> Result<()> {
    thread.tell(Event::Attached);
    thread.vm.library.attach(thread, name)?;
    thread.vm.set_field(thread.vm.thread_fields(thread.object()), "daemon", u8::from(thread.is_daemon.get()));
    Ok(())
}

/// Starts the thread of a `Thread` object.
pub fn start(thread: &Thread, object: Ref, stacks: StackSizes) -> Result<()> {
    let run = |thread: &Thread| finish(thread, thread.call_virtual("run", "()V", &[thread.object().into()]).map(drop));
    let started = scheduler::spawn(thread.vm, stacks, run);
    let refuse = |error| thread.throw("java/lang/OutOfMemoryError", format!("unable to create native thread: {error}"));
    let started = started.map_err(refuse)?;
    started.bind(object);
    thread.tell(Event::Started(&started));
    Ok(())
}

/// Ends the life of this thread's `Thread`. An uncaught exception ends only its own thread (JLS 11.3).
pub fn finish(thread: &Thread, outcome: Result<()>) {
    let vm = thread.vm;
    let object = thread.object();
    let upcall = |name, arguments: &[Slot]| {
        let class = known::library_class(thread, "java/lang/Thread")?;
        thread.call(class.method_named(name).expect("every library has the VM's upcalls"), arguments)
    };
    if let Err(uncaught) = outcome {
        if let Err(second) = upcall("dispatchUncaughtException", &[object.into(), uncaught.0.into()]) {
            let class = vm.class_of(second.0).java_name();
            let name = thread.name();
            eprintln!("\nException: {class} thrown from the UncaughtExceptionHandler in thread \"{name}\"");
        }
        thread.tell(Event::Uncaught(uncaught.0));
    }
    if thread.key == 0 {
        thread.tell(Event::MainEnds);
    }
    // As on HotSpot, nothing is left to tell if cleaning up fails.
    let _ = upcall("exit", &[object.into()]);
    let _ = monitor::synchronized(thread, object, || {
        thread.tell(Event::Ends);
        thread.set_status(status::TERMINATED);
        vm.set_field(object, "eetop", 0i64);
        monitor::notify(thread, object, usize::MAX)
    });
    thread.unbind();
}
