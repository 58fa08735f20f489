//! Runs the methods of a generated class, whole or damaged.

use std::rc::Rc;

use super::engines::describe;
use super::generator::{Generator, METHODS};
use crate::classfile::{ClassFile, Instruction, Kind, ParseOptions, instructions};
use crate::fuzzing::{define, new_loader};
use crate::heap::{Ref, Slot};
use crate::runtime::lifecycle::initialization;
use crate::runtime::memory::allocation;
use crate::runtime::method_area::arrays;
use crate::runtime::{Class, InitCause, Result, Thread, Vm};

const CALLS: i32 = 40;
/// The bound on the fuel of one call in the plain translation: a mutant may loop for ever.
const MOST_STOPS: u64 = 20_000;
/// The other engines get only programs that have ended, but they stop at other places and for other reasons.
const MOST_STOPS_IF_OPTIMIZED: u64 = 50 * MOST_STOPS;

pub fn run(thread: &Thread, seed: u64) -> Result<Option<Vec<String>>> {
    run_generated(thread, Generator::new(seed))
}

pub fn run_loops(thread: &Thread, seed: u64) -> Result<Option<Vec<String>>> {
    let mut generator = Generator::new(seed);
    generator.is_like_javac = true;
    run_generated(thread, generator)
}

fn run_generated(thread: &Thread, mut generator: Generator) -> Result<Option<Vec<String>>> {
    let classes = load(thread, &generator.classes())?;
    exercise(thread, &classes, &generator.signature())
}

/// Changes bytes of the code, and keeps each change that the verifier accepts.
pub fn run_mutant(thread: &Thread, seed: u64) -> Result<Option<Vec<String>>> {
    let mut generator = Generator::new(seed);
    let mut files = generator.classes();
    let file = ClassFile::parse(files[0].clone(), ParseOptions::INSPECT).unwrap();
    let bodies: Vec<&[u8]> = file.methods[2..].iter().map(|it| file.bytecode(&file.code(it).unwrap())).collect();
    for _ in 0..60 {
        let random = &mut generator.random;
        let mut mutant = files.clone();
        let body = random.pick(&bodies);
        let byte = &mut mutant[0][body.as_ptr().addr() - file.bytes().as_ptr().addr() + random.below(body.len())];
        let any = random.below(256) as u8;
        *byte = byte.wrapping_add(random.pick(&[1, 1, 255, 255, 2, 254, 3, 4, 252, any]));
        if thread.scope(|| Ok(load(thread, &mutant).is_ok()))? && is_bounded(&mutant[0]) {
            files = mutant;
        }
    }
    exercise(thread, &load(thread, &files)?, &generator.signature())
}

/// Whether it neither recurses nor makes arrays. Where the stack or the heap runs out is no engine's fault.
fn is_bounded(bytes: &[u8]) -> bool {
    let file = ClassFile::parse(bytes.to_vec(), ParseOptions::INSPECT).unwrap();
    file.methods[2..].iter().all(|method| {
        instructions(file.bytecode(&file.code(method).unwrap())).all(|(_, instruction)| match instruction {
            Instruction::Invoke(_, index) => {
                let callee = file.pool.member(index).name;
                !callee.starts_with('m') || callee < file.pool.utf8(method.name)
            }
            other => !matches!(other, Instruction::NewArray(_) | Instruction::NewReferenceArray(_)),
        })
    })
}

fn load(thread: &Thread, files: &[Vec<u8>; 2]) -> Result<[Rc<Class>; 2]> {
    let loader = new_loader(thread, Ref::NULL)?;
    let classes =
        [define(thread, &loader, files[0].clone(), false)?, define(thread, &loader, files[1].clone(), false)?];
    initialization::initialize(thread, &classes[1], InitCause::New).and(Ok(classes))
}

fn exercise(thread: &Thread, classes: &[Rc<Class>; 2], signature: &str) -> Result<Option<Vec<String>>> {
    let vm = thread.vm;
    let mut log = Vec::new();
    let objects = [new_object(thread, &classes[0])?, new_object(thread, &classes[1])?];
    for call in 0..CALLS {
        for index in 0..METHODS {
            let method = classes[0].declared_method(&format!("m{index}"), signature).unwrap();
            // The fuel runs out at a different place in each call, which gets the methods compiled while they run.
            thread.fuel.set(1 + (call + index as i32) as u32 % 5);
            let object = objects[usize::from(call % 16 > 12)];
            let arguments = [
                (call % 9).into(),
                (call * 0x0123_4567 % 1001 - 500).into(),
                (i64::from(call) << 29).into(),
                object.into(),
            ];
            thread.stops_left.set(if vm.options.optimize { MOST_STOPS_IF_OPTIMIZED } else { MOST_STOPS });
            let outcome = thread.scope(|| thread.call(method, &arguments));
            if thread.stops_left.replace(u64::MAX) == 0 {
                return Ok(None);
            }
            let outcome = outcome.map_err(|it| (describe(vm, it.0), vm.text(vm.unrooted_field(it.0, "detailMessage"))));
            // A failed cast names the loader by its hash.
            let outcome = outcome.map_err(|(place, message)| format!("{place} {}", message.split('@').next().unwrap()));
            log.push(format!(
                "call {call} of m{index}: {outcome:?} {:?}",
                objects.map(|it| state(vm, &classes[0], it))
            ));
        }
    }
    Ok(Some(log))
}

fn new_object(thread: &Thread, class: &Rc<Class>) -> Result<Ref> {
    let object = allocation::new_object(thread, class)?;
    thread.vm.set_field(object, "object", object);
    for kind in [Kind::Int, Kind::Long, Kind::Float, Kind::Double] {
        let array = allocation::new_array(thread, &*arrays::array_of(thread, &thread.vm.classes.primitive(kind))?, 8)?;
        thread.vm.set_field(object, &format!("{}s", kind.name()), array);
    }
    Ok(object)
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
        let value = vm.read(
            if field.access().is_static() { class.prepared_mirror() } else { object },
            field.offset(),
            field.kind(),
        );
        match field.descriptor().strip_prefix('[').map(Kind::of) {
            Some(kind) => values.extend(
                (0..vm.heap.length(value.get()))
                    .map(|it| Vm::element_place(value.get(), it, kind))
                    .map(|it| text(kind, vm.read(it.0, it.1, kind))),
            ),
            None => values.push(text(field.kind(), value)),
        }
    }
    values
}
