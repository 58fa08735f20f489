//! Puts the parts of a VM together, and runs the program on it.

use std::cell::Cell;
use std::path::PathBuf;

use super::error::LaunchError;
use super::main_method;
use super::options::{self, Command};
use super::plan::Plan;
use crate::classpath::ClassPath;
use crate::events::{ExitCause, Sink};
use crate::explain::Views;
use crate::interp::Interpreter;
use crate::library::{OpenJdk, Stubs};
use crate::natives::Bindings;
use crate::os;
use crate::runtime::{self, ClassBytes, Library, Provenance, Thread, Vm};

const DEFAULT_STACK_BYTES: u64 = 1 << 20;

/// Does what `java` does with these arguments, and returns the exit status.
///
/// The VM's memory is not given back, so call it once in a process.
pub fn run(arguments: Vec<String>) -> i32 {
    let outcome = options::parse(arguments, |name| std::env::var(name).ok()).and_then(|command| match command {
        Command::Print { text, to_standard_error, status } => {
            if to_standard_error {
                eprint!("{text}")
            } else {
                print!("{text}")
            }
            Ok(status)
        }
        Command::Run(program, options) => {
            options.notices.iter().for_each(|notice| eprintln!("{notice}"));
            launch(Plan::new(program, *options)?)
        }
    });
    outcome.unwrap_or_else(|error| {
        eprintln!("{error}");
        1
    })
}

fn launch(Plan { options, main_class, choice, compiled: _compiled }: Plan) -> Result<i32, LaunchError> {
    os::process::raise_open_file_limit();
    let max_heap_bytes = options.max_heap_bytes();
    let home = choice.jdk.as_ref().map(|jdk| &*jdk.home);
    let views = Views::open(options.views, home, &choice.reason).map_err(LaunchError::new)?;
    let library: Box<dyn Library> = match choice.jdk {
        Some(jdk) => Box::new(OpenJdk { home: jdk.home, release: jdk.release, image: jdk.image }),
        None => Box::new(Stubs),
    };
    let appended = std::env::join_paths(&options.boot_class_path).unwrap_or_default().display().to_string();
    let appended = Some(("jdk.boot.class.path.append".into(), appended)).filter(|(_, path)| !path.is_empty());
    let settings = runtime::Options {
        max_heap_bytes,
        stack_bytes: options.stack_size.unwrap_or(DEFAULT_STACK_BYTES) as usize,
        stress: options.stress_collector,
        optimize: !options.plain_translation,
        seed: options.seed,
        preview: options.preview,
        helpful_null_messages: !options.bare_null_messages,
        properties: appended.into_iter().chain(options.properties).collect(),
        heap_dump_path: Cell::new(options.dumps_heap.then_some(options.heap_dump_path)),
        given: options.given,
        flags: options.flags,
        assertions: Box::new(move |class, is_system| options.assertions.are_on(class, is_system)),
    };
    let boot_class_path = ClassPath::new(options.boot_class_path).for_release(library.release());
    let find_appended = move |name: &str| {
        let found = boot_class_path.find_class(name).ok()??;
        Some(ClassBytes { bytes: found.bytes.into(), source: found.source, provenance: Provenance::Program })
    };
    let sink = views.map(|views| Box::new(views) as Box<dyn Sink>);
    let vm =
        Vm::new(settings, library, Box::new(Interpreter), Box::new(Bindings::new()), Box::new(find_appended), sink);
    let status = vm
        .and_then(|vm| vm.run(move |thread| main_thread(thread, &main_class, &options.arguments, &options.class_path)));
    status.map_err(|error| LaunchError::new(format!("Error occurred during initialization of VM\n{error}")))
}

/// JVMS 5.2
fn main_thread(thread: &Thread, main_class: &str, arguments: &[String], class_path: &[PathBuf]) {
    if let Err(throw) = thread.unmetered(|| thread.scope(|| thread.boot())) {
        thread.fail_with(throw);
    }
    let main = thread.unmetered(|| main_method::find(thread, main_class, class_path)).unwrap_or_else(|error| {
        eprintln!("{error}");
        thread.halt(1, ExitCause::Halt)
    });
    let outcome = thread.scope(|| main.invoke(thread, arguments));
    let (status, cause) = if outcome.is_ok() { (0, ExitCause::Returned) } else { (1, ExitCause::Uncaught) };
    thread.finish(outcome);
    thread.destroy_vm(status, cause)
}
