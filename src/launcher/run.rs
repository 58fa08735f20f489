//! Puts the parts of a VM together, and runs the program on it.

use std::mem::take;

use indexmap::IndexMap;

use super::choice::sentences_on;
use super::error::LaunchError;
use super::main_method;
use super::options::{self, Command, Question, Start};
use super::plan::{Plan, joined};
use crate::classpath::ClassPath;
use crate::heap::Heap;
use crate::interp::Interpreter;
use crate::library::Stubs;
use crate::natives::Bindings;
use crate::runtime::threads::{life, scheduler, shutdown};
use crate::runtime::{self, ClassBytes, ExitCause, Provenance, Thread, Throw, Vm, known, throw};
use crate::{explain, jdk, optimize, os};

const DEFAULT_STACK_BYTES: u64 = 1 << 20;
/// The address space that the VM's tables, the first classes and the first threads' stacks take.
const EMBEDDED_BOOT_BYTES: usize = 42 << 20;
const JDK_BOOT_BYTES: usize = 76 << 20;

/// Does what `java` does with these arguments, and returns the exit status.
///
/// The VM's memory is not given back, so call it once in a process.
pub fn run(arguments: Vec<String>) -> i32 {
    let variable = |name: &str| Some(std::env::var_os(name)?.to_string_lossy().into_owned());
    let outcome = options::parse(arguments.clone(), variable).and_then(|command| match command {
        Command::Print { text, to_standard_error, status } => {
            if to_standard_error {
                eprint!("{text}")
            } else {
                print!("{text}")
            }
            Ok(status)
        }
        Command::MakeHome(folder, library) => {
            print!("{}", jdk::make_home(&folder, &library)?);
            Ok(0)
        }
        Command::Run(program, options) => {
            for notice in &options.notices {
                eprintln!("{notice}");
            }
            let plan = Box::new(Plan::new(program, *options)?);
            explain::explore(&arguments, &plan.options, &plan.choice).unwrap_or_else(|| launch(plan))
        }
    });
    outcome.unwrap_or_else(|error| {
        eprintln!("{error}");
        1
    })
}

/// The Rust functions behind the library's methods, with those of the add-ons.
pub fn bindings() -> Bindings {
    Bindings::new(&[&[optimize::LEAVES], jdk::NATIVES].concat())
}

fn launch(mut plan: Box<Plan>) -> Result<i32, LaunchError> {
    os::process::raise_open_file_limit();
    let compiled = plan.compiled.take();
    let options = &mut plan.options;
    let max_heap_bytes = options.max_heap_bytes();
    check_address_space(max_heap_bytes, plan.platform.is_some())?;
    let schedule = explain::schedule(options);
    let observer = explain::observer(options, &plan.choice, schedule.clone())?;
    let library = match &plan.platform {
        Some(platform) => platform.library(options),
        None => Box::new(Stubs { passed_over: sentences_on(&plan.choice.passed_over) }),
    };
    let mut properties = IndexMap::new();
    if !options.boot_class_path.is_empty() {
        properties.insert("jdk.boot.class.path.append".into(), joined(&options.boot_class_path));
    }
    properties.extend(take(&mut options.properties));
    let assertions = take(&mut options.assertions);
    let settings = runtime::Options {
        max_heap_bytes,
        address_space: os::address_space::limit(),
        stack_bytes: options.stack_size.unwrap_or(DEFAULT_STACK_BYTES),
        stress: options.stress_collector,
        optimize: !options.plain_translation,
        schedule: schedule.map(|schedule| schedule as _),
        preview: options.preview,
        helpful_null_messages: !options.bare_null_messages,
        properties: properties.into_iter().collect(),
        on_out_of_memory: options.views.on_out_of_memory(),
        given: take(&mut options.given),
        assertions: Box::new(move |class, is_system| assertions.are_on(class, is_system)),
        flags: take(&mut options.flags),
    };
    let boot_class_path = ClassPath::new(take(&mut options.boot_class_path)).for_release(library.release());
    let find_appended = move |name: &str| {
        let found = boot_class_path.find_class(name).ok()??;
        Some(ClassBytes { bytes: found.bytes.into(), source: found.source, provenance: Provenance::Program })
    };
    let vm = Vm::new(settings, library, Box::new(Interpreter), Box::new(bindings()), Box::new(find_appended), observer);
    if let Some(signal) = compiled.as_ref().and_then(|compiled| compiled.interruption()) {
        return Ok(signal.exit_status());
    }
    let status = vm.and_then(|vm| scheduler::run(vm, move |thread| main_thread(thread, &plan)));
    status.map_err(|error| LaunchError::new(format!("Error occurred during initialization of VM\n{error}")))
}

/// Under `ulimit -v`, refuses a start that would run out of address space before there is an `OutOfMemoryError`.
fn check_address_space(max_heap_bytes: u64, is_on_jdk: bool) -> Result<(), LaunchError> {
    let limit = os::address_space::limit();
    if limit == u64::MAX {
        return Ok(());
    }
    let heap = Heap::reservation(max_heap_bytes, limit);
    let boot = if is_on_jdk { JDK_BOOT_BYTES } else { EMBEDDED_BOOT_BYTES };
    // Machine code and the margin for errors grow with what there is.
    let rest = boot + (limit / 32) as usize;
    if os::Mapping::reserve(heap.saturating_add(rest)).is_ok() {
        return Ok(());
    }
    Err(LaunchError::no_address_space(limit, &format!("a heap of {} MiB and the VM", max_heap_bytes >> 20)))
}

/// JVMS 5.2
fn main_thread(thread: &Thread, plan: &Plan) {
    if let Err(throw) = scheduler::unmetered(thread, || thread.scope(|| known::boot(thread))) {
        throw::fail_with(thread, throw);
    }
    let outcome = thread.scope(|| run_program(thread, plan));
    let (status, cause) = if outcome.is_ok() { (0, ExitCause::Returned) } else { (1, ExitCause::Uncaught) };
    life::finish(thread, outcome);
    shutdown::destroy_vm(thread, status, cause)
}

fn run_program(thread: &Thread, plan: &Plan) -> Result<(), Throw> {
    let options = &plan.options;
    for question in options.questions.iter().filter(|question| !options.is_for_jdk(question)) {
        match question {
            Question::Version { to_standard_error: true } => eprint!("{}", options::version(&thread.vm.options.flags)),
            _ => print!("{}", options::version(&thread.vm.options.flags)),
        }
    }
    if let Some(platform) = &plan.platform {
        platform.before_main(thread, options)?;
    }
    let name = match (&plan.start, &plan.platform) {
        (Start::Class(name), _) => name,
        (Start::Module(target), Some(platform)) => &platform.main_class_of_module(thread, target)?,
        _ => return Ok(()),
    };
    let main = match scheduler::unmetered(thread, || main_method::find(thread, name, &options.class_path)) {
        Ok(main) => main,
        Err(mut error) => {
            if let Some(hint) = &mut error.hint
                && error.message.contains("UnsupportedClassVersionError")
            {
                *hint += &sentences_on(&plan.choice.passed_over);
            }
            shutdown::refuse_launch(thread, error.to_string())
        }
    };
    if options.stops_before_main { Ok(()) } else { main.invoke(thread, &options.arguments) }
}
