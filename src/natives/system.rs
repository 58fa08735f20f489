//! `java.lang.System`, `Runtime`, `ProcessEnvironment` and `Shutdown`.

use super::reflection::callers;
use super::table::{Table, leaf, native, nothing_to_do, ok, replace, some};
use crate::classfile::Kind;
use crate::heap::{ClassId, ELEMENTS, Pause, Ref, ReferenceCell, Slot};
use crate::runtime::memory::{allocation, collection, finalization, strings};
use crate::runtime::threads::{monitor, scheduler, shutdown};
use crate::runtime::{
    Arguments, Class, ExitCause, GcCause, LoaderKind, OBJECT_ARRAY, Result, Thread, Vm, backtrace, known, size_of_kind,
};

pub const TABLE: Table = &[
    (
        "java/lang/System",
        &[
            leaf("arraycopy", |vm, args| {
                copy_alike(vm, args.object(0), args.get(1), args.object(2), args.get(3), args.get(4))
            }),
            native("arraycopy", array_copy),
            leaf("identityHashCode", |vm, args| {
                some(args.object(0).non_null().map_or(0, |it| monitor::identity_hash(vm, it)))
            }),
            leaf("currentTimeMillis", |vm, _| some(vm.scheduler.date().as_millis() as i64)),
            leaf("nanoTime", |vm, _| some(nano_time(vm))),
            native("setIn0", |thread, args| set_stream(thread, "in", args)),
            native("setOut0", |thread, args| set_stream(thread, "out", args)),
            native("setErr0", |thread, args| set_stream(thread, "err", args)),
        ],
    ),
    (
        "java/lang/Runtime",
        &[
            native("gc", |thread, _| {
                if !thread.vm.options.flags.disable_explicit_gc {
                    collection::collect(thread, Pause::Full, GcCause::Request);
                }
                // The library's thread delivers the cleared references meanwhile.
                ok(scheduler::yield_now(thread))
            }),
            replace("runFinalization", |thread, _| ok(finalization::await_finalizers(thread))),
            native("maxMemory", |thread, _| ok(thread.vm.heap.max_bytes() as u64)),
            native("totalMemory", |thread, _| ok(thread.vm.heap.total_bytes() as u64)),
            native("freeMemory", |thread, _| {
                ok(thread.vm.heap.total_bytes().saturating_sub(thread.vm.heap.used_bytes()) as u64)
            }),
            native("availableProcessors", |_, _| ok(crate::os::processors() as u32)),
        ],
    ),
    (
        "java/lang/ProcessEnvironment",
        &[native("environ", |thread, _| {
            let texts = std::env::vars_os().flat_map(|(name, value)| [name, value]);
            let arrays: Result<Vec<Ref>> =
                texts.map(|text| allocation::new_bytes(thread, text.as_encoded_bytes())).collect();
            ok(allocation::new_array_of(thread, &known::library_class(thread, "[B")?, &arrays?)?)
        })],
    ),
    (
        "jdk/internal/misc/VM",
        &[native("latestUserDefinedLoader0", |thread, _| {
            let mut classes = callers(thread, usize::MAX).into_iter();
            let class = classes.find(|class| matches!(class.loader.kind, LoaderKind::App | LoaderKind::User));
            ok(class.map_or(Ref::NULL, |class| class.loader.object))
        })],
    ),
    (
        "java/lang/Shutdown",
        &[
            native("beforeHalt", nothing_to_do),
            native("halt0", |thread, args| {
                let is_exit = backtrace::frames(thread, 3).iter().any(|frame| frame.method.name() == "exit");
                shutdown::halt(thread, args.int(0), if is_exit { ExitCause::Exit } else { ExitCause::Halt })
            }),
        ],
    ),
];

pub fn nano_time(vm: &Vm) -> u64 {
    // Some programs take 0 for "not measured yet".
    vm.scheduler.now().as_nanos() as u64 + 1_000_000_000
}

/// Keys and values in turn.
pub fn properties(thread: &Thread, _: Arguments) -> Result<Slot> {
    ok(strings::new_strings(thread, thread.vm.properties().iter().flat_map(|(key, value)| [key, value]))?)
}

fn set_stream(thread: &Thread, field: &str, args: Arguments) -> Result<Slot> {
    let system = known::library_class(thread, "java/lang/System")?;
    ok(thread.vm.set_static(&system, field, args.object(0)))
}

/// Copies elements that need no check of their class, if both ranges are within bounds.
#[inline]
pub fn copy_alike(vm: &Vm, source: Ref, from: u32, target: Ref, to: u32, length: u32) -> Option<Slot> {
    let heap = &vm.heap;
    let [from, to, length] = [from, to, length].map(|it| it as usize);
    let source_class = heap.class_id(source);
    let target_class = heap.class_id(target);
    let kind = vm.classes.element_kind(source_class)?;
    let is_alike = source_class == target_class || (target_class == OBJECT_ARRAY && kind == Kind::Reference);
    // A negative number is a huge one here, and the sum must not wrap where a `usize` has 32 bits.
    let fits = |array, start: usize| start as u64 + length as u64 <= heap.length(array) as u64;
    if !is_alike || !fits(source, from) || !fits(target, to) {
        return None;
    }
    if kind == Kind::Reference {
        return some(heap.copy_references(source, from, target, to, length));
    }
    let size = size_of_kind(kind);
    let bytes = |array, start| heap.cells::<u8>(array, ELEMENTS as usize + start * size, length * size);
    some(heap.copy(bytes(source, from), bytes(target, to)))
}

/// How many of the first of these `elements` of `source` the array `target` can hold.
pub fn count_fitting(vm: &Vm, source: Ref, elements: &[ReferenceCell], target: Ref) -> usize {
    if vm.classes.is_subtype(vm.heap.class_id(source), vm.heap.class_id(target)) {
        return elements.len();
    }
    let component = vm.class_of(target).component.as_ref().expect("it is an array").id;
    let mut fitting_class = ClassId::default();
    let fits = |element: &&ReferenceCell| {
        let class = vm.heap.class_id(element.get());
        // Neighbours tend to be of one class.
        if class != fitting_class && !element.get().is_null() {
            fitting_class = class;
            return vm.classes.is_subtype(class, component);
        }
        true
    };
    elements.iter().take_while(fits).count()
}

/// All that `copy_alike` leaves: errors, and arrays of different classes.
fn array_copy(thread: &Thread, args: Arguments) -> Result<Slot> {
    let vm = thread.vm;
    let source = thread.non_null(args.object(0))?;
    let target = thread.non_null(args.object(2))?;
    let from = args.int(1);
    let to = args.int(3);
    let length = args.int(4);
    let cannot_store = |problem: String| thread.throw("java/lang/ArrayStoreException", format!("arraycopy: {problem}"));
    let component = |array, role| {
        let class = vm.class_of(array);
        class
            .component
            .clone()
            .ok_or_else(|| cannot_store(format!("{role} type {} is not an array", class.java_name())))
    };
    let sources = component(source, "source")?;
    let targets = component(target, "destination")?;
    let sort = |class: &Class| if class.is_primitive() { class.kind.name() } else { "object array" };
    if sources.kind != targets.kind {
        return Err(cannot_store(format!(
            "type mismatch: can not copy {}[] into {}[]",
            sort(&sources),
            sort(&targets)
        )));
    }
    check_ranges(thread, sort(&sources), [("source", source, from), ("destination", target, to)], length)?;

    let originals = &vm.heap.references(source)[from as usize..][..length as usize];
    let count = count_fitting(vm, source, originals, target);
    vm.heap.copy_references(source, from as usize, target, to as usize, count);
    if count == originals.len() {
        return ok(());
    }
    let one = sources.java_name();
    let other = targets.java_name();
    Err(cannot_store(match targets.is_subtype_of(&sources) {
        true => format!(
            "element type mismatch: can not cast one of the elements of {one}[] to the type of the destination array, {other}"
        ),
        false => format!("type mismatch: can not copy {one}[] into {other}[]"),
    }))
}

/// Each range is a role, an array and a start. The checks are in HotSpot's order.
fn check_ranges(thread: &Thread, sort: &str, ranges: [(&str, Ref, i32); 2], length: i32) -> Result<()> {
    let refuse = |problem: String| {
        Err(thread.throw("java/lang/ArrayIndexOutOfBoundsException", format!("arraycopy: {problem}")))
    };
    let size = |array| thread.vm.heap.length(array) as i64;
    for (role, array, start) in ranges {
        if start < 0 {
            return refuse(format!("{role} index {start} out of bounds for {sort}[{}]", size(array)));
        }
    }
    if length < 0 {
        return refuse(format!("length {length} is negative"));
    }
    for (role, array, start) in ranges {
        let end = i64::from(start) + i64::from(length);
        if end > size(array) {
            return refuse(format!("last {role} index {end} out of bounds for {sort}[{}]", size(array)));
        }
    }
    Ok(())
}
