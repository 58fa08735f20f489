//! Runs generated programs in each way that Cortado can execute. All must agree with the plain translation, and in a
//! debug build none may trip the VM's checks on itself.
//!
//! `make fuzz-run` goes on through further seeds.

use std::ops::Range;
use std::sync::mpsc;

use super::{call_sites, joins, phases, stand_ins, translations};
use crate::classpath::testing::jdk_of_release;
use crate::fuzzing::new_vm;
use crate::heap::Ref;
use crate::jdk::installed::Jdk;
use crate::jdk::library::OpenJdk;
use crate::library::Stubs;
use crate::runtime::threads::{scheduler, shutdown};
use crate::runtime::{ExitCause, Flags, Library, Mode, Result, Thread, Vm, backtrace, known, throw};

/// What can be seen of the program that a seed gives. None if it ran out of fuel.
type Program = fn(&Thread, u64) -> Result<Option<Vec<String>>>;

#[derive(Clone, Copy, Debug)]
struct Engine {
    optimize: bool,
    mode: Mode,
    stress: bool,
    fuel: Option<u32>,
    deoptimizes: bool,
    /// The JDK whose library it runs on.
    jdk: Option<u16>,
}

const PLAIN: Engine =
    Engine { optimize: false, mode: Mode::Interpreted, stress: false, fuel: None, deoptimizes: false, jdk: None };
const OPTIMIZED: Engine = Engine { optimize: true, ..PLAIN };
const MIXED: Engine = Engine { mode: Mode::Mixed, fuel: Some(3), ..OPTIMIZED };
/// It compiles later, and so from a fuller profile.
const PATIENT: Engine = Engine { fuel: Some(40), ..MIXED };
const COMPILED: Engine = Engine { mode: Mode::Compiled, ..OPTIMIZED };
const DEOPTIMIZED: Engine = Engine { deoptimizes: true, ..MIXED };
const STRESSED: [Engine; 2] =
    [Engine { stress: true, ..DEOPTIMIZED }, Engine { stress: true, fuel: Some(60), ..COMPILED }];

fn library(jdk: Option<u16>) -> Box<dyn Library> {
    let Some(release) = jdk else { return Box::new(Stubs::default()) };
    let jdk = Jdk::open(&jdk_of_release(release).unwrap()).unwrap();
    Box::new(OpenJdk::new(jdk, Vec::new(), false))
}

/// What each seed's program shows, and how many compilations there were.
fn observe(program: Program, seeds: Vec<u64>, engine: Engine) -> (Vec<Option<Vec<String>>>, u64) {
    let (sender, logs) = mpsc::channel();
    let main = move |thread: &Thread| {
        known::boot(thread).unwrap_or_else(|throw| throw::fail_with(thread, throw));
        for seed in seeds {
            log::info!("seed {seed} on {engine:?}");
            sender
                .send(thread.scope(|| program(thread, seed)).unwrap_or_else(|throw| throw::fail_with(thread, throw)))
                .unwrap();
        }
        shutdown::halt(thread, 0, ExitCause::Halt)
    };
    // A VM keeps the system thread that runs it.
    let run = std::thread::spawn(move || {
        let flags = Flags {
            mode: Some(engine.mode),
            fuel: engine.fuel,
            stress_deoptimization: engine.deoptimizes,
            ..Flags::default()
        };
        let vm = new_vm(library(engine.jdk), engine.optimize, engine.stress, flags);
        assert_eq!(scheduler::run(vm, main).unwrap(), 0);
        vm.counters.compilations.get()
    });
    let compilations = run.join().unwrap_or_else(|_| panic!("a fault after {} seeds", logs.try_iter().count()));
    (logs.try_iter().collect(), compilations)
}

/// Returns all that the plain translation has shown.
fn compare(program: Program, seeds: Range<u64>, engines: &[Engine]) -> Vec<String> {
    // With little fuel, a program that never ends is soon given up. The other engines are spared it.
    let (plain, _) = observe(program, seeds.clone().collect(), Engine { fuel: Some(50), jdk: engines[0].jdk, ..PLAIN });
    let (seeds, plain): (Vec<u64>, Vec<Vec<String>>) =
        seeds.zip(plain).filter_map(|(seed, log)| Some((seed, log?))).unzip();
    for &engine in engines {
        let (logs, compilations) = observe(program, seeds.clone(), engine);
        assert!(!cfg!(jit) || engine.mode != Mode::Compiled || compilations > seeds.len() as u64);
        for ((seed, expected), found) in seeds.iter().zip(&plain).zip(logs) {
            let found = found.unwrap_or_else(|| panic!("seed {seed} does not end on {engine:?}"));
            assert_eq!(expected.len(), found.len(), "seed {seed} on {engine:?}");
            expected
                .iter()
                .zip(&found)
                .for_each(|(expected, found)| assert_eq!(expected, found, "seed {seed} on {engine:?}"));
        }
    }
    plain.concat()
}

/// An exception, with where it was made.
pub fn describe(vm: &Vm, exception: Ref) -> String {
    let frames: Vec<_> =
        backtrace::recorded_frames(vm, exception).iter().map(|it| format!("{}@{}", it.method.name(), it.pc)).collect();
    format!("{} {frames:?}", vm.class_of(exception).name)
}

fn count(log: &[String], text: &str) -> usize {
    log.iter().filter(|line| line.contains(text)).count()
}

#[test]
fn all_engines_compute_the_same() {
    let log = compare(translations::run, 0..150, &[OPTIMIZED, MIXED, DEOPTIMIZED, COMPILED]);
    assert!(count(&log, "Ok(") > 10_000 && count(&log, "Err(") > 1000);
}

#[test]
fn the_loops_of_javac_compute_the_same() {
    let log = compare(translations::run_loops, 0..120, &[MIXED, COMPILED]);
    assert!(count(&log, "Ok(") > 10_000 && count(&log, "IndexOutOfBounds") > 1000);
}

#[test]
fn lost_bets_leave_objects_as_they_would_be() {
    let log = compare(phases::run, 0..25, &[MIXED, PATIENT, DEOPTIMIZED, COMPILED]);
    for outcome in ["Ok(", "NullPointer", "ClassCast", "IndexOutOfBounds", "Arithmetic"] {
        assert!(count(&log, outcome) > 20, "{outcome} is too rare");
    }
    compare(phases::run, 25..27, &STRESSED);
}

#[test]
fn leaves_and_intrinsics_do_as_their_bytecode() {
    let releases = [17, 21, 25].into_iter().filter(|&release| jdk_of_release(release).is_some());
    // A JDK for the host does not start under QEMU in good time.
    for jdk in releases.map(Some).filter(|_| cfg!(target_arch = "x86_64")).chain([None]) {
        let log = compare(stand_ins::run, 0..1, &[Engine { jdk, ..OPTIMIZED }, Engine { jdk, ..COMPILED }]);
        for method in ["String.substring", "StringBuilder.toString", "Arrays.copyOf", "Math.min", "Long.bitCount"] {
            assert!(count(&log, method) >= stand_ins::CALLS, "{method} was not called");
        }
        assert!(jdk.is_none() || !crate::compile::IS_PRESENT || count(&log, "Preconditions.checkIndex") > 0);
    }
}

#[test]
fn frames_show_the_collector_all_their_references() {
    compare(translations::run, 1000..1015, &STRESSED);
}

#[test]
fn damaged_code_that_verifies_runs_the_same() {
    let log = compare(translations::run_mutant, 0..15, &[OPTIMIZED, COMPILED]);
    assert!(count(&log, "Ok(") > 300);
}

#[test]
fn odd_joins_keep_their_values() {
    assert!(count(&compare(joins::run, 0..200, &[OPTIMIZED, COMPILED, STRESSED[1]]), "Ok(") > 1000);
}

#[test]
fn a_handler_sees_a_local_as_it_was_before_the_last_store() {
    let log = compare(joins::run_late_store, 0..1, &[OPTIMIZED, MIXED, COMPILED, STRESSED[0]]);
    assert_eq!(log[..4], ["Ok(4)", "Ok(106)", "Ok(103)", "Ok(102)"]);
}

#[test]
fn no_call_site_confuses_types() {
    let log = compare(call_sites::run, 0..600, &[OPTIMIZED, COMPILED]);
    for outcome in ["Ok(", "java/lang/LinkageError", "ClassCastException", "BootstrapMethodError"] {
        assert!(count(&log, outcome) > 3, "{outcome} is too rare");
    }
}

fn first_seed_of_round() -> u64 {
    std::env::var("CORTADO_FUZZ_ROUND").unwrap().parse::<u64>().unwrap() * 10_000
}

#[test]
#[ignore = "tests/fuzz/engines.sh runs it"]
fn one_more_round() {
    let first = first_seed_of_round();
    let engines = [MIXED, DEOPTIMIZED, COMPILED];
    compare(translations::run, first..first + 150, &engines);
    compare(translations::run_loops, first..first + 300, &engines);
    compare(translations::run_mutant, first..first + 150, &engines);
    compare(translations::run, first + 200..first + 210, &STRESSED);
    compare(joins::run, first..first + 100, &[OPTIMIZED, COMPILED, STRESSED[1]]);
    compare(call_sites::run, first..first + 2000, &engines);
    compare(call_sites::run, first + 2000..first + 2020, &STRESSED);
}

#[test]
#[ignore = "tests/fuzz/engines.sh runs it"]
fn one_more_round_of_objects() {
    let first = first_seed_of_round();
    compare(phases::run, first..first + 300, &[MIXED, PATIENT, DEOPTIMIZED, COMPILED]);
    compare(phases::run, first + 300..first + 310, &STRESSED);
}
