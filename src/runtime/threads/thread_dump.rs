//! What every thread is doing, in the form of `jstack`. SIGQUIT (Ctrl-\\, `kill -3`) asks for it.

use std::fmt::Write;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::deadlock::{self, for_terminal};
use crate::heap::Ref;
use crate::runtime::{Location, Thread, Vm, Wait};

/// As on HotSpot, only this many of a thread's innermost frames are shown.
const MAX_FRAMES: usize = 1024;

pub fn of_all(vm: &Vm) -> String {
    let mut text = format!("Full thread dump Cortado 64-Bit VM ({}):\n", env!("CARGO_PKG_VERSION"));
    for thread in vm.scheduler.threads().iter().filter(|thread| !thread.object().is_null()) {
        let object = thread.object();
        let id = vm
            .try_unrooted_field::<i64>(object, "tid")
            .or_else(|| vm.try_unrooted_field(object, "id"))
            .unwrap_or_default();
        let priority = vm.thread_fields(object).non_null().map_or(0, |it| vm.unrooted_field::<i32>(it, "priority"));
        let daemon = if thread.is_daemon.get() { " daemon" } else { "" };
        let (doing, state) = state_of(thread);
        let _ = writeln!(text, "\n\"{}\" #{id}{daemon} prio={priority} {doing}", thread.name());
        let _ = writeln!(text, "   java.lang.Thread.State: {state}");
        text += &stack_with_locks(vm, thread);
    }
    let cycles = deadlock::cycles(vm, |thread| deadlock::obstacle(vm, thread).map(|(other, _)| other));
    for cycle in &cycles {
        text += &describe_cycle(vm, cycle);
    }
    if !cycles.is_empty() {
        let _ = writeln!(text, "\nFound {} deadlock{}.", cycles.len(), if cycles.len() == 1 { "" } else { "s" });
    }
    for_terminal(&(text + "\n"))
}

fn describe_cycle(vm: &Vm, cycle: &[Rc<Thread>]) -> String {
    let mut text = String::from("\nFound one Java-level deadlock:\n=============================\n");
    for (thread, (other, why)) in cycle.iter().filter_map(|thread| Some((thread, deadlock::obstacle(vm, thread)?))) {
        let _ = writeln!(text, "\"{}\":\n  {why} \"{}\"\n", thread.name(), other.name());
    }
    text += "Java stack information for the threads listed above:\n";
    text += "===================================================\n";
    for thread in cycle {
        let _ = write!(text, "\"{}\":\n{}", thread.name(), stack_with_locks(vm, thread));
    }
    text
}

fn stack_with_locks(vm: &Vm, thread: &Thread) -> String {
    let mut text = String::new();
    let mut locks = vm.engine.locks(thread).into_iter();
    let mut count = 0;
    vm.engine.walk(thread, &mut |method, pc| {
        let locks = locks.next().unwrap_or_default();
        if !method.is_hidden() {
            let _ = writeln!(text, "\tat {}", Location { method: method.clone(), pc });
            text.extend(awaited(vm, thread).filter(|_| count == 0).map(|what| format!("\t- {what}\n")));
            let mut seen = FxHashSet::default();
            for lock in locks.into_iter().filter(|&lock| seen.insert(lock)) {
                let _ = writeln!(text, "\t- locked {}", identify(vm, lock));
            }
            count += 1;
        }
        count < MAX_FRAMES
    });
    text
}

fn awaited(vm: &Vm, thread: &Thread) -> Option<String> {
    Some(match thread.waits_for.get()? {
        Wait::Monitor(object) => format!("waiting to lock {}", identify(vm, object)),
        Wait::Notification(object) => format!("waiting on {}", identify(vm, object)),
        Wait::Park => {
            let blocker = vm.unrooted_field::<Ref>(thread.object(), "parkBlocker").non_null()?;
            format!("parking to wait for  {}", identify(vm, blocker))
        }
        Wait::Initialization(class) => {
            format!("waiting on the Class initialization monitor for {}", vm.classes.get(class).java_name())
        }
        _ => return None,
    })
}

/// `<0x0000000000012340> (a java.lang.Object)`, with the object's place in the heap.
fn identify(vm: &Vm, object: Ref) -> String {
    let mirrored = vm.try_mirrored(object).map_or(String::new(), |class| format!(" for {}", class.java_name()));
    format!("<{:#018x}> (a {}{mirrored})", u64::from(object.0) * 8, vm.class_of(object).java_name())
}

/// What the thread's first line ends in, and its `Thread.State`.
fn state_of(thread: &Thread) -> (&'static str, String) {
    let waiting = if thread.timer.get().is_some() { "TIMED_WAITING" } else { "WAITING" };
    match thread.waits_for.get() {
        Some(Wait::Monitor(_)) => ("waiting for monitor entry", "BLOCKED (on object monitor)".into()),
        Some(Wait::Notification(_)) => ("in Object.wait()", format!("{waiting} (on object monitor)")),
        Some(Wait::Sleep | Wait::Outside) => ("waiting on condition", format!("{waiting} (sleeping)")),
        Some(Wait::Park | Wait::Finalization) => ("waiting on condition", format!("{waiting} (parking)")),
        Some(Wait::Initialization(_)) => ("in Object.wait()", "RUNNABLE".into()),
        Some(Wait::References | Wait::LastThread) => ("waiting on condition", "RUNNABLE".into()),
        Some(Wait::Descriptor(_)) | None => ("runnable", "RUNNABLE".into()),
    }
}
