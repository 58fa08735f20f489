//! Tells of a compilation: in the views, and as `-XX:+PrintCompilation` asks.

use super::deadlock::for_terminal;
use super::{Thread, Translation};
use crate::events::{CompileReason, What, Work};

impl Thread {
    /// Runs `compile`, which returns the size of the machine code if there is some.
    pub fn report_compilation(
        &self,
        code: &Translation,
        reason: CompileReason,
        compile: impl FnOnce() -> Option<usize>,
    ) {
        let (vm, method) = (self.vm, &code.scopes[0].method);
        let work = self.begin(|| Work::Compile(self.describe(&method.class()), method.name().into()));
        let Some(machine_bytes) = compile() else { return };
        drop(work);
        vm.counters.compilations.update(|count| count + 1);
        let bytecode_bytes = method.code.map_or(0, |code| method.file.bytecode(&code).len());
        if vm.options.flags.print_compilation {
            // HotSpot's columns: the time in milliseconds, a number, what is special about the method, and the tier.
            let (time, number) = (vm.scheduler.uptime().as_millis(), vm.counters.compilations.get());
            let has_handlers = method.code.is_some_and(|code| method.file.handlers(&code).next().is_some());
            let marks = [(method.is_synchronized(), 's'), (has_handlers, '!'), (method.access.is_native(), 'n')];
            let marks: String = marks.iter().map(|&(is_so, mark)| if is_so { mark } else { ' ' }).collect();
            let name = format!("{}::{}", method.class().java_name(), method.name());
            let line = format!("{time:7} {number:4}  {marks}   1       {name} ({bytecode_bytes} bytes)\n");
            self.write_standard_output(for_terminal(&line).as_bytes());
        }
        self.report_about(&method.class(), |class| {
            let (method, descriptor) = (method.name().into(), method.descriptor().into());
            What::Compile { class, method, descriptor, reason, bytecode_bytes, machine_bytes }
        });
    }
}
