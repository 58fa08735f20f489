//! How a run ends (JVMS 5.7), and the signals that may ask for that.

use super::{Thread, Vm, Wait};
use crate::events::{ExitCause, What};
use crate::os::{self, Signal};

impl Vm {
    /// Starts a thread for each signal that has arrived.
    pub(super) fn deliver_signals(&'static self) {
        while let Some(signal) = self.scheduler.signals.take() {
            if signal.asks_to_end() {
                self.scheduler.is_signalled.set(true);
            }
            // As on HotSpot, a signal for which no thread can be had is lost.
            let _ = self.spawn_daemon(move |thread| thread.handle_signal(signal));
        }
    }
}

impl Thread {
    /// Waits for the last non-daemon thread, runs the shutdown hooks, and halts (JVMS 5.7).
    pub fn destroy_vm(&self, status: i32, cause: ExitCause) -> ! {
        while !self.vm.scheduler.all_user_threads(|thread| thread.id == self.id) {
            self.block(Wait::LastThread, None);
        }
        // Hooks are a courtesy: if there is no memory left to run them, the VM still ends.
        if self.attach("DestroyJavaVM").is_ok() && self.vm.library.needs_shutdown(self.vm) {
            let _ = self.call_static("java/lang/Shutdown", "shutdown", "()V", &[]);
        }
        self.halt(status, cause)
    }

    fn handle_signal(&self, signal: Signal) {
        let vm = self.vm;
        if signal.asks_for_thread_dump() {
            self.write_standard_output(vm.thread_dump().as_bytes());
            return self.report(What::Quit);
        }
        // Before the library is up there are no hooks to run.
        let is_attached = vm.is_booted.get() && self.attach("Signal Dispatcher").is_ok();
        if !(is_attached && vm.library.handle_signal(self, signal.0).is_ok()) && signal.asks_to_end() {
            self.halt(signal.exit_status(), ExitCause::Signal)
        }
        if is_attached {
            self.finish(Ok(()));
        }
    }

    /// Says why the program cannot be started, and ends the VM.
    pub fn refuse_launch(&self, message: String) -> ! {
        eprintln!("{message}");
        self.report(What::LaunchError { message });
        self.halt(1, ExitCause::Launch)
    }

    /// Ends the VM at once.
    pub fn halt(&self, status: i32, cause: ExitCause) -> ! {
        let scheduler = &self.vm.scheduler;
        let cause = if cause == ExitCause::Exit && scheduler.is_signalled.get() { ExitCause::Signal } else { cause };
        self.report(What::Exit { status, cause });
        scheduler.exit_status.set(Some(status));
        loop {
            os::suspend();
        }
    }
}
