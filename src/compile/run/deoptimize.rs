//! Deoptimization: the innermost frame of machine code is replaced by the frames that the interpreter would have had.
//!
//! ```text
//! | f, with g inlined |     →     | f, at its call | g, at the instruction |
//!   v3 in rbx                       r0: v3           r0: v3   r1: a new Point
//!   v7 is a virtual Point
//! ```
//!
//! Its callers stay as they are. To them it is a call that now goes on in the interpreter.

use std::cell::Cell;

use smallvec::SmallVec;

use super::enter::{Ending, Resume};
use super::exits::Exit;
use super::frames::MachineFrame;
use super::{Recipe, Spot, words};
use crate::classfile::Kind;
use crate::compile::ir::{Level, Reason, Width};
use crate::compile::tiers;
use crate::heap::{LENGTH, Ref, Slot, array_bytes};
use crate::interp::frame::Frame;
use crate::interp::{self, Stack};
use crate::runtime::memory::collection;
use crate::runtime::threads::monitor;
use crate::runtime::{GcCause, Reg, Vm, size_of_kind, throw};

/// With an exception, the instruction has thrown that. Else it is yet to run.
pub fn deoptimize(exit: &Exit, frame: MachineFrame, reason: Option<Reason>, exception: Option<Ref>) {
    let Exit { thread, cache, .. } = *exit;
    let stack = Stack(thread);
    let caller = frame.end();
    let is_outermost = frame.caller(cache).is_none();
    let code = cache.share(frame.code);
    let position = frame.point.position;
    if thread.vm.options.flags.stress_deoptimization {
        next_countdown(thread.vm);
    }
    let Some(objects) = make_objects(thread.vm, frame) else {
        // As on HotSpot, the frame ends without its handlers, but lets go of its monitors.
        for object in frame.locks().flatten() {
            monitor::try_exit(thread, object);
        }
        exit.go_on_at(caller);
        return exit.finish(
            caller,
            Err(throw::out_of_memory(thread, "Java heap space: failed reallocation of scalar replaced objects")),
        );
    };
    // From here on Java code may run. Then the exception must be a root, and the frame must be gone.
    let replace_frame = |result: Reg| {
        write_frames(stack, frame, &objects, result, is_outermost);
        exit.go_on_at(caller);
        exception.map(|exception| thread.root(exception));
        if let Some(reason) = reason {
            tiers::after_deoptimization(thread, &code, position, reason);
        }
        // Should nothing else allocate, these objects would fill the heap.
        if !objects.is_empty() && thread.vm.heap.is_collection_due() {
            collection::collect(thread, thread.vm.heap.next_pause(), GcCause::Allocation);
        }
        thread.thrown.set(exception.unwrap_or_default());
    };
    let resume = match (exception, reason) {
        (Some(_), _) => Resume::Throw,
        (None, Some(Reason::OtherLoop)) => Resume::Arrive,
        (None, _) => Resume::Run,
    };
    if is_outermost {
        // The interpreter that has entered this code takes over. Another on top of it would pile up in a loop.
        replace_frame(stack.top().result);
        return cache.ending.set(Ending::Deoptimized(resume));
    }
    let outcome = exit.under_entry_frame(|| {
        replace_frame(Reg(0));
        if let Some(stop) = resume.first_step(stack) {
            interp::attend(stack, stop)?;
        }
        interp::interpret(stack)
    });
    exit.finish(caller, outcome);
}

/// The gaps vary, so that each place gets its turn.
fn next_countdown(vm: &Vm) {
    let gap = words::word::<u32>(vm, words::COUNTDOWN + 4);
    gap.update(|gap| (gap + 1) % 41);
    words::word(vm, words::COUNTDOWN).set(gap.get());
}

/// The objects that escape analysis has saved. It collects nothing, and so may go a little past the heap's maximum.
fn make_objects(vm: &Vm, frame: MachineFrame) -> Option<Vec<Ref>> {
    let recipes = frame.code.tables.recipes_at(frame.point);
    let shared_box = |recipe: &Recipe| recipe.boxing?.cached(&vm.heap, frame.read(recipe.fields[0].2).0);
    let objects: Vec<Ref> =
        recipes.iter().map(|recipe| shared_box(recipe).or_else(|| allocate(vm, recipe))).collect::<Option<_>>()?;
    // All but shared boxes are young, so a reference can be stored as a number, without the barrier.
    for (recipe, &object) in recipes.iter().zip(&objects) {
        for &(offset, width, spot) in &recipe.fields {
            let kind = match width {
                Width::I8 => Kind::Byte,
                Width::I16 | Width::U16 => Kind::Short,
                Width::I32 | Width::U32 => Kind::Int,
                Width::U64 => Kind::Long,
            };
            vm.write(object, offset, kind, value_at(frame, &objects, spot));
        }
    }
    Some(objects)
}

fn allocate(vm: &Vm, recipe: &Recipe) -> Option<Ref> {
    let class = vm.classes.get(recipe.class);
    let (Some(length), Some(component)) = (recipe.length, &class.component) else {
        return vm.heap.allocate_regardless(class.id, class.instance_bytes as usize);
    };
    let array = vm.heap.allocate_regardless(class.id, array_bytes(length as usize, size_of_kind(component.kind)))?;
    vm.heap.set(array, LENGTH, length);
    Some(array)
}

fn value_at(frame: MachineFrame, objects: &[Ref], spot: Spot) -> Slot {
    if let Spot::Object(index) = spot { objects[usize::from(index)].into() } else { frame.read(spot) }
}

/// Puts them on top of the activation's entry frame, or in its place. `result` is where the outermost returns to.
fn write_frames(stack: Stack, frame: MachineFrame, objects: &[Ref], mut result: Reg, replaces_entry: bool) {
    let code = frame.code;
    let levels: SmallVec<[(&Level, usize); 8]> = frame.point.position.with_callers(&code.levels).collect();
    let end = levels.iter().map(|(level, _)| level.base.index() + level.code.registers).max().unwrap_or(0);
    let start = stack.top().registers;
    // SAFETY: machine code is entered only with room for as many registers and levels as it can have.
    let registers = unsafe { std::slice::from_raw_parts_mut(start, end) };
    // A register that is dead may still be in a frame map.
    registers.fill(Slot::VOID);
    for &(reg, spot) in code.tables.registers_at(frame.point) {
        registers[reg.index()] = value_at(frame, objects, spot);
    }
    if replaces_entry {
        stack.pop();
    }
    for &(level, index) in levels.iter().rev() {
        let ip = Cell::new(&raw const level.code.instructions[index]);
        let frame =
            Frame { method: &*level.code.method, ip, registers: start.wrapping_add(level.base.index()), result };
        stack.0.depth.update(|depth| depth + 1);
        // SAFETY: as above.
        unsafe { stack.top_pointer().write(frame) };
        result = level.code.op(index).operands().result.unwrap_or_default();
    }
}
