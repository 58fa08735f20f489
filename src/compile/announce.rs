//! Tells of a compilation: in the views, and as `-XX:+PrintCompilation` asks.

use super::tiers::Effort;
use crate::os::printable;
use crate::runtime::threads::waiting;
use crate::runtime::{CompileReason, Event, Method, Thread};

pub fn announce(thread: &Thread, method: &Method, reason: CompileReason, effort: Effort, machine_bytes: usize) {
    let vm = thread.vm;
    vm.counters.compilations.update(|count| count + 1);
    let bytecode_bytes = method.code.map_or(0, |code| method.file.bytecode(&code).len());
    if vm.options.flags.print_compilation {
        // HotSpot's columns: the time in milliseconds, a number, what is special about the method, and the tier.
        let time = vm.scheduler.uptime().as_millis();
        let number = vm.counters.compilations.get();
        let has_handlers = method.code.is_some_and(|code| method.file.handlers(&code).next().is_some());
        let marks = [(method.is_synchronized(), 's'), (has_handlers, '!'), (method.access.is_native(), 'n')];
        let marks: String = marks.iter().map(|&(is_so, mark)| if is_so { mark } else { ' ' }).collect();
        let name = format!("{}::{}", method.class().java_name(), method.name());
        let tier = if effort == Effort::Quick { 1 } else { 4 };
        let line = format!("{time:7} {number:4}  {marks}   {tier}       {name} ({bytecode_bytes} bytes)");
        waiting::write_standard_output(thread, format!("{}\n", printable(&line)).as_bytes());
    }
    thread.tell(Event::Compiled { method, reason, bytecode_bytes, machine_bytes });
}
