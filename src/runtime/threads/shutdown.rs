//! How a run ends (JVMS 5.7), and the signals that may ask for that.

use super::{life, scheduler, thread_dump, waiting};
use crate::os::{self, Signal};
use crate::runtime::{Event, ExitCause, Thread, Vm, Wait};

/// Starts a thread for each signal that has arrived.
pub fn deliver_signals(vm: &'static Vm) {
    while let Some(signal) = vm.scheduler.signals.take() {
        if signal.asks_to_end() {
            vm.scheduler.is_signalled.set(true);
        }
        // As on HotSpot, a signal for which no thread can be had is lost.
        let _ = scheduler::spawn_daemon(vm, move |thread| handle_signal(thread, signal));
    }
}

/// Waits for the last non-daemon thread, runs the shutdown hooks, and halts (JVMS 5.7).
pub fn destroy_vm(thread: &Thread, status: i32, cause: ExitCause) -> ! {
    while !thread.vm.scheduler.all_user_threads(|other| other.id == thread.id) {
        scheduler::block(thread, Wait::LastThread, None);
    }
    // Hooks are a courtesy: if there is no memory left to run them, the VM still ends.
    if life::attach(thread, "DestroyJavaVM").is_ok() && thread.vm.library.needs_shutdown(thread.vm) {
        let _ = thread.call_static("java/lang/Shutdown", "shutdown", "()V", &[]);
    }
    halt(thread, status, cause)
}

fn handle_signal(thread: &Thread, signal: Signal) {
    let vm = thread.vm;
    if signal.asks_for_thread_dump() {
        waiting::write_standard_output(thread, thread_dump::of_all(vm).as_bytes());
        return thread.tell(Event::Quit);
    }
    // Before the library is up there are no hooks to run.
    let is_attached = vm.is_booted.get() && life::attach(thread, "Signal Dispatcher").is_ok();
    if !(is_attached && vm.library.handle_signal(thread, signal.0).is_ok()) && signal.asks_to_end() {
        halt(thread, signal.exit_status(), ExitCause::Signal)
    }
    if is_attached {
        life::finish(thread, Ok(()));
    }
}

/// Says why the program cannot be started, and ends the VM.
pub fn refuse_launch(thread: &Thread, message: String) -> ! {
    eprintln!("{message}");
    thread.tell(Event::LaunchError(&message));
    halt(thread, 1, ExitCause::Launch)
}

/// Ends the VM at once.
pub fn halt(thread: &Thread, status: i32, cause: ExitCause) -> ! {
    let scheduler = &thread.vm.scheduler;
    let cause = if cause == ExitCause::Exit && scheduler.is_signalled.get() { ExitCause::Signal } else { cause };
    thread.tell(Event::Exit(status, cause));
    scheduler.exit_status.set(Some(status));
    loop {
        os::suspend();
    }
}
