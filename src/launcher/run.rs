//! Puts the parts of a VM together, and runs the program on it.

use std::cell::Cell;
use std::mem::take;

use super::error::LaunchError;
use super::options::{self, Command};
use super::plan::{Plan, Start, joined};
use super::{home, library, main_method, questions};
use crate::classpath::ClassPath;
use crate::events::{ExitCause, Sink};
use crate::explain::Views;
use crate::interp::Interpreter;
use crate::natives::Bindings;
use crate::os;
use crate::runtime::{self, ClassBytes, Provenance, Thread, Throw, Vm};

const DEFAULT_STACK_BYTES: u64 = 1 << 20;

/// Does what `java` does with these arguments, and returns the exit status.
///
/// The VM's memory is not given back, so call it once in a process.
pub fn run(arguments: Vec<String>) -> i32 {
    let variable = |name: &str| Some(std::env::var_os(name)?.to_string_lossy().into_owned());
    let outcome = options::parse(arguments, variable).and_then(|command| match command {
        Command::Print { text, to_standard_error, status } => {
            if to_standard_error {
                eprint!("{text}")
            } else {
                print!("{text}")
            }
            Ok(status)
        }
        Command::MakeHome(folder, library) => home::make(&folder, &library).map(|text| print!("{text}")).map(|()| 0),
        Command::Run(program, options) => {
            options.notices.iter().for_each(|notice| eprintln!("{notice}"));
            launch(Box::new(Plan::new(program, *options)?))
        }
    });
    outcome.unwrap_or_else(|error| {
        eprintln!("{error}");
        1
    })
}

fn launch(mut plan: Box<Plan>) -> Result<i32, LaunchError> {
    let (options, choice, compiled) = (&mut plan.options, &plan.choice, plan.compiled.take());
    os::process::raise_open_file_limit();
    let max_heap_bytes = options.max_heap_bytes();
    let home = choice.jdk.as_ref().map(|jdk| &*jdk.home);
    let views =
        Views::open(take(&mut options.views), home, &choice.reason, &choice.passed_over).map_err(LaunchError::new)?;
    let library = library::open(choice, options);
    let appended = joined(&options.boot_class_path);
    let appended = Some(("jdk.boot.class.path.append".into(), appended)).filter(|(_, path)| !path.is_empty());
    let assertions = take(&mut options.assertions);
    let settings = runtime::Options {
        max_heap_bytes,
        address_space: os::address_space::limit(),
        stack_bytes: options.stack_size.unwrap_or(DEFAULT_STACK_BYTES) as usize,
        stress: options.stress_collector,
        optimize: !options.plain_translation,
        seed: options.seed,
        preview: options.preview,
        helpful_null_messages: !options.bare_null_messages,
        properties: appended.into_iter().chain(take(&mut options.properties)).collect(),
        heap_dump_path: Cell::new(options.dumps_heap.then_some(take(&mut options.heap_dump_path))),
        given: take(&mut options.given),
        assertions: Box::new(move |class, is_system| assertions.are_on(class, is_system)),
        flags: take(&mut options.flags),
    };
    let boot_class_path = ClassPath::new(take(&mut options.boot_class_path)).for_release(library.release());
    let find_appended = move |name: &str| {
        let found = boot_class_path.find_class(name).ok()??;
        Some(ClassBytes { bytes: found.bytes.into(), source: found.source, provenance: Provenance::Program })
    };
    let sink = views.map(|views| Box::new(views) as Box<dyn Sink>);
    let vm =
        Vm::new(settings, library, Box::new(Interpreter), Box::new(Bindings::new()), Box::new(find_appended), sink);
    if let Some(signal) = compiled.as_ref().and_then(|compiled| compiled.interruption()) {
        return Ok(signal.exit_status());
    }
    let status = vm.and_then(|vm| vm.run(move |thread| main_thread(thread, &plan)));
    status.map_err(|error| LaunchError::new(format!("Error occurred during initialization of VM\n{error}")))
}

/// JVMS 5.2
fn main_thread(thread: &Thread, plan: &Plan) {
    if let Err(throw) = thread.unmetered(|| thread.scope(|| thread.boot())) {
        thread.fail_with(throw);
    }
    let outcome = thread.scope(|| run_program(thread, plan));
    let (status, cause) = if outcome.is_ok() { (0, ExitCause::Returned) } else { (1, ExitCause::Uncaught) };
    thread.finish(outcome);
    thread.destroy_vm(status, cause)
}

fn run_program(thread: &Thread, plan: &Plan) -> Result<(), Throw> {
    let options = &plan.options;
    for question in &options.questions {
        questions::answer(thread, question, options)?;
    }
    for (attribute, opens) in [("Add-Exports", false), ("Add-Opens", true)] {
        if let Some(packages) = plan.manifest.get(attribute).filter(|_| plan.choice.jdk.is_some()) {
            let arguments = [thread.new_string(packages)?.into(), opens.into()];
            thread.call_static(questions::HELPER, "addExportsOrOpens", "(Ljava/lang/String;Z)V", &arguments)?;
        }
    }
    for agent in &plan.agents {
        if let Err(throw) = agent.start(thread) {
            // The threads that it has started must not keep the run alive.
            thread.call_virtual("printStackTrace", "()V", &[throw.0.into()])?;
            thread.refuse_launch(format!("Error: the agent {} in {} did not start", agent.class, agent.jar.display()));
        }
    }
    let name = match &plan.start {
        Start::Class(name) => name,
        Start::Module(target) => &main_method::class_of_module(thread, target)?,
        Start::Nothing => return Ok(()),
    };
    let main = thread.unmetered(|| main_method::find(thread, name, &options.class_path)).unwrap_or_else(|mut error| {
        if let Some(hint) = &mut error.hint
            && error.message.contains("UnsupportedClassVersionError")
        {
            *hint += &super::jdk::sentences_on(&plan.choice.passed_over);
        }
        thread.refuse_launch(error.to_string())
    });
    if options.stops_before_main { Ok(()) } else { main.invoke(thread, &options.arguments) }
}
