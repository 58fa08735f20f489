//! The optimized translation of any method must do exactly what the plain one does.

use std::cell::RefCell;
use std::rc::Rc;

use super::generator::{Generator, METHODS};
use crate::classfile::Kind;
use crate::code::Style;
use crate::events::{ExitCause, InitCause};
use crate::heap::{Ref, Slot};
use crate::interp::Interpreter;
use crate::library::Stubs;
use crate::natives::Bindings;
use crate::runtime::{Class, ClassBytes, Definition, Options, Provenance, Result, Thread, Vm};

const CALLS: i32 = 40;

/// Everything that can be seen of the runs of the classes that `seeds` give.
fn observe(seeds: std::ops::Range<u64>, optimize: bool, stress: bool) -> Vec<String> {
    let options = Options {
        max_heap_bytes: 64 << 20,
        stack_bytes: 1 << 20,
        stress,
        optimize,
        seed: None,
        preview: false,
        helpful_null_messages: true,
        heap_dump_path: Default::default(),
        properties: Default::default(),
        given: Vec::new(),
        assertions: Box::new(|_, _| false),
        flags: Default::default(),
    };
    let library = Box::new(Stubs);
    let vm =
        Vm::new(options, library, Box::new(Interpreter), Box::new(Bindings::new()), Box::new(|_| None), None).unwrap();
    let log = Rc::new(RefCell::new(Vec::new()));
    let shared = log.clone();
    let status = vm.run(move |thread| {
        let outcome = thread.boot().and_then(|()| {
            seeds.into_iter().try_for_each(|seed| thread.scope(|| run(thread, seed, &mut shared.borrow_mut())))
        });
        outcome.unwrap_or_else(|throw| thread.fail_with(throw));
        thread.halt(0, ExitCause::Halt)
    });
    assert_eq!(status.unwrap(), 0);
    log.take()
}

fn run(thread: &Thread, seed: u64, log: &mut Vec<String>) -> Result<()> {
    let (vm, mut generator) = (thread.vm, Generator::new(seed));
    let define = |bytes: Vec<u8>| {
        let bytes = ClassBytes { bytes: bytes.into(), source: String::new(), provenance: Provenance::Program };
        thread.define(&vm.boot_loader, bytes, Definition::default())
    };
    let classes = generator.classes().into_iter().map(define).collect::<Result<Vec<_>>>()?;
    thread.initialize(&classes[1], InitCause::New)?;
    let objects = [new_object(thread, &classes[0])?, new_object(thread, &classes[1])?];
    for call in 0..CALLS {
        for index in 0..METHODS {
            let method = classes[0].declared_method(&format!("m{index}"), &generator.signature()).unwrap();
            // The fuel runs out at a different place in each call, which gets the methods optimized while they run.
            thread.fuel.set(1 + (call + index as i32) as u32 % 5);
            let object = objects[usize::from(call % 16 > 12)];
            let arguments = [
                (call % 9).into(),
                (call * 0x0123_4567 % 1001 - 500).into(),
                (i64::from(call) << 29).into(),
                object.into(),
            ];
            let outcome = thread.scope(|| {
                Ok(thread.call(method, &arguments).map(|result| result.0).map_err(|it| describe(vm, it.0)))
            })?;
            log.push(format!(
                "seed {seed}, call {call} of m{index}: {outcome:?} {:?}",
                objects.map(|it| state(vm, &classes[0], it))
            ));
        }
    }
    let is_optimized = |method: &&Rc<crate::runtime::Method>| {
        method.translations.borrow().iter().any(|it| it.style == Style::Optimized)
    };
    log.extend(classes[0].methods().filter(is_optimized).map(|_| "optimized".into()));
    Ok(())
}

fn new_object(thread: &Thread, class: &Rc<Class>) -> Result<Ref> {
    let object = thread.new_object(class)?;
    thread.vm.poke(object, "object", object);
    for kind in [Kind::Int, Kind::Long, Kind::Float, Kind::Double] {
        let array = thread.new_array(&*thread.array_of(&thread.vm.classes.primitive(kind))?, 8)?;
        thread.vm.poke(object, &format!("{}s", kind.name()), array);
    }
    Ok(object)
}

fn describe(vm: &Vm, exception: Ref) -> String {
    let frames: Vec<_> =
        vm.recorded_frames(exception).iter().map(|it| format!("{}@{}", it.method.name(), it.pc)).collect();
    format!("{} {} {frames:?}", vm.class_of(exception).name, vm.text(vm.peek(exception, "detailMessage")))
}

/// The fields and elements as text, in which all NaNs are alike.
fn state(vm: &Vm, class: &Rc<Class>, object: Ref) -> Vec<String> {
    let text = |kind, value: Slot| match kind {
        Kind::Float => value.get::<f32>().to_string(),
        Kind::Double => value.get::<f64>().to_string(),
        Kind::Reference => value.get::<Ref>().non_null().map_or("null".into(), |it| vm.class_of(it).java_name()),
        _ => value.0.to_string(),
    };
    let mut values = Vec::new();
    for field in class.fields() {
        let value =
            vm.load(if field.access().is_static() { class.statics() } else { object }, field.offset(), field.kind());
        match field.descriptor().strip_prefix('[').map(Kind::of) {
            Some(kind) => values.extend(
                (0..8)
                    .map(|it| Vm::element_place(value.get(), it, kind))
                    .map(|it| text(kind, vm.load(it.0, it.1, kind))),
            ),
            None => values.push(text(field.kind(), value)),
        }
    }
    values
}

fn compare(seeds: std::ops::Range<u64>, stress: bool) {
    let (plain, mut optimized) = (observe(seeds.clone(), false, false), observe(seeds.clone(), true, stress));
    optimized.retain(|line| line != "optimized");
    assert_eq!(plain.len(), seeds.count() * METHODS * CALLS as usize);
    plain.iter().zip(&optimized).for_each(|(plain, optimized)| assert_eq!(plain, optimized));
}

#[test]
fn optimized_code_does_what_plain_code_does() {
    compare(0..400, false);
}

#[test]
fn optimized_frames_show_the_collector_all_their_references() {
    compare(1000..1040, true);
}

#[test]
fn the_generated_methods_do_get_optimized() {
    assert!(observe(0..10, true, false).iter().filter(|line| *line == "optimized").count() > 30);
}
