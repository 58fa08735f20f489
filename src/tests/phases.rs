//! Runs the methods of `objects`. At first they get tame arguments, so that the compiler bets on those. Then each phase
//! changes something.

use std::rc::Rc;

use super::engines::describe;
use super::objects::{CLASSES, METHODS, NODE, SIGNATURE, classes};
use super::random::Random;
use crate::classfile::Kind;
use crate::fuzzing::{define, new_loader};
use crate::heap::{Ref, Slot};
use crate::runtime::lifecycle::initialization;
use crate::runtime::memory::allocation;
use crate::runtime::method_area::arrays;
use crate::runtime::{Class, InitCause, Result, Thread, Vm};

const PHASES: usize = 6;
const CALLS: usize = 16;
const EXTREMES: [i32; 8] = [0, -1, 40, i32::MAX, i32::MAX - 5, i32::MIN, i32::MIN + 5, 1 << 30];

pub fn run(thread: &Thread, seed: u64) -> Result<Option<Vec<String>>> {
    let vm = thread.vm;
    let loader = new_loader(thread, Ref::NULL)?;
    let loaded =
        classes(seed).into_iter().map(|file| define(thread, &loader, file, false)).collect::<Result<Vec<_>>>()?;
    for class in &loaded {
        initialization::initialize(thread, class, InitCause::New)?;
    }
    let mut random = Random(!seed);
    let mut log = Vec::new();
    for call in 0..PHASES * CALLS {
        for index in 0..METHODS {
            let method = loaded[0].declared_method(&format!("m{index}"), SIGNATURE).unwrap();
            log.push(thread.scope(|| {
                let arguments = arguments(thread, &loaded, &mut random, call / CALLS)?;
                let outcome = thread.call(method, &arguments).map_err(|it| describe(vm, it.0));
                let kept = loaded[0].field_named("kept").unwrap();
                let kept = vm.read(loaded[0].prepared_mirror(), kept.offset(), Kind::Reference);
                let mut seen = Vec::new();
                let heap = [arguments[2], arguments[3], arguments[4], kept].map(|it| show(vm, it.get(), &mut seen));
                Ok(format!("call {call} of m{index}: {outcome:?} {heap:?}"))
            })?);
        }
    }
    Ok(Some(log))
}

fn arguments(thread: &Thread, classes: &[Rc<Class>], random: &mut Random, phase: usize) -> Result<[Slot; 5]> {
    let mut is_changed = |from: usize| phase >= from && random.one_in(3);
    let [is_small_wild, is_any_wild, is_aliased, is_short, has_null] = [4, 2, 2, 3, 5].map(&mut is_changed);
    let small = if is_small_wild { random.pick(&EXTREMES) } else { 1 + random.below(7) as i32 };
    let any = if is_any_wild { random.pick(&EXTREMES) } else { 1 + random.below(1000) as i32 };
    let int_array = arrays::array_of(thread, &thread.vm.classes.primitive(Kind::Int))?;
    let ints = allocation::new_array(thread, &int_array, if is_short { random.below(8) as i32 } else { 12 })?;
    let mut nodes = [Ref::NULL; 2];
    for node in &mut nodes {
        let class = &classes[CLASSES.len() - 1 - random.below((2 + phase).min(CLASSES.len()))];
        *node = allocation::new_object(thread, class)?;
        thread.vm.set_field(*node, "int", any);
        thread.vm.set_field(*node, "ints", ints);
        thread.vm.set_field(*node, "next", *node);
    }
    if is_aliased {
        nodes[1] = nodes[0];
    }
    thread.vm.set_field(nodes[0], "next", nodes[1]);
    let mut arguments = [small.into(), any.into(), nodes[0].into(), nodes[1].into(), ints.into()];
    if has_null {
        arguments[2 + random.below(3)] = Ref::NULL.into();
    }
    Ok(arguments)
}

/// An object with all that it leads to. One that has been seen before is only its number.
fn show(vm: &Vm, object: Ref, seen: &mut Vec<Ref>) -> String {
    const MOST_OBJECTS: usize = 30;
    if object.is_null() || seen.contains(&object) || seen.len() == MOST_OBJECTS {
        return format!("{:?}", seen.iter().position(|&it| it == object));
    }
    seen.push(object);
    let class = vm.class_of(object);
    let places: Vec<(u64, Kind)> = match &class.component {
        Some(component) => {
            let kind = component.kind;
            (0..vm.heap.length(object)).map(|index| (Vm::element_place(object, index, kind).1, kind)).collect()
        }
        None => {
            let node =
                std::iter::successors(Some(class.clone()), |it| it.superclass.clone()).find(|it| &*it.name == NODE);
            let fields = node.iter().flat_map(|node| node.fields()).filter(|field| !field.access().is_static());
            fields.map(|field| (field.offset().into(), field.kind())).collect()
        }
    };
    let values = places.into_iter().map(|(offset, kind)| match (kind, vm.read(object, offset, kind)) {
        (Kind::Reference, value) => show(vm, value.get(), seen),
        (Kind::Double, value) => value.get::<f64>().to_string(),
        (_, value) => value.0.to_string(),
    });
    format!("{}({})", class.name, values.collect::<Vec<_>>().join(" "))
}
