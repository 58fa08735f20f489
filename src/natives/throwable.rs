//! `java.lang.Throwable` and `StackTraceElement`.

use super::class::optional_string;
use super::table::{Table, native, ok};
use crate::heap::Ref;
use crate::runtime::memory::{allocation, mirror, strings};
use crate::runtime::method_area::module;
use crate::runtime::{Location, Result, Thread, backtrace, known};

const ELEMENT: &str = "java/lang/StackTraceElement";

pub const TABLE: Table = &[
    (
        "java/lang/Throwable",
        &[native("fillInStackTrace(I)", |thread, args| {
            backtrace::fill_in_stack_trace(thread, args.object(0)).map(|()| args.get(0))
        })],
    ),
    (
        ELEMENT,
        &[native("initStackTraceElements", |thread, args| {
            let elements = thread.rooted_elements(args.object(0));
            let frames = backtrace::recorded_frames(thread.vm, args.object(1));
            for (element, frame) in elements.into_iter().zip(&frames) {
                fill_element(thread, element, frame)?;
            }
            ok(())
        })],
    ),
];

pub fn fill_element(thread: &Thread, element: Ref, frame: &Location) -> Result<()> {
    const UNKNOWN_LINE: i32 = -1;
    const NATIVE_LINE: i32 = -2;
    let vm = thread.vm;
    let class = frame.method.class();
    let module = module::module_of(vm, &class);
    let line = if frame.method.access.is_native() { NATIVE_LINE } else { frame.line().map_or(UNKNOWN_LINE, i32::from) };
    let fields = [
        ("declaringClassObject", mirror::of(thread, &class)?.into()),
        (
            "classLoaderName",
            class.loader.object.non_null().map_or(Ref::NULL, |loader| vm.unrooted_field(loader, "name")).into(),
        ),
        ("moduleName", optional_string(thread, module.as_ref().map(|module| &*module.name))?.into()),
        (
            "moduleVersion",
            optional_string(thread, module.as_ref().and_then(|module| module.version.as_deref()))?.into(),
        ),
        ("declaringClass", strings::intern(thread, &class.java_name())?.into()),
        ("methodName", strings::intern(thread, frame.method.name())?.into()),
        ("fileName", optional_string(thread, frame.method.file.source_file())?.into()),
        ("lineNumber", line.into()),
    ];
    vm.fill(element, &fields);
    Ok(())
}

/// A `StackTraceElement[]`.
pub fn stack_trace(thread: &Thread, frames: &[Location]) -> Result<Ref> {
    // The frames may be another thread's, and it may leave them while this one runs Java code.
    for frame in frames {
        thread.root(frame.method.class().keeper());
    }
    let class = known::initialized_class(thread, ELEMENT)?;
    let mut elements = Vec::new();
    for frame in frames {
        let element = allocation::new_object(thread, &class)?;
        fill_element(thread, element, frame)?;
        elements.push(element);
    }
    allocation::new_array_of(thread, &class, &elements)
}
