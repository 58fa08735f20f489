//! `sun.instrument.InstrumentationImpl`. Agents change classes as they are loaded, and never afterwards.

use std::rc::Rc;

use crate::classfile::Kind;
use crate::classpath::ClassPath;
use crate::heap::ELEMENTS;
use crate::jdk::transformers::{self, Agent};
use crate::natives::table::{Table, native, ok, replace};
use crate::runtime::memory::{mirror, strings};
use crate::runtime::method_area::loader;
use crate::runtime::{Arguments, Result, Thread, backtrace, size_of_kind};

pub const TABLE: Table = &[(
    "sun/instrument/InstrumentationImpl",
    &[
        native("setHasTransformers", |thread, args| ok(agent(thread, args)?.has_transformers[0].set(args.get(2)))),
        native("setHasRetransformableTransformers", |thread, args| {
            ok(agent(thread, args)?.has_transformers[1].set(args.get(2)))
        }),
        native("isModifiableClass0", |_, _| ok(false)),
        // Many agents add their transformer as one that could retransform, and need it only when a class is loaded.
        replace("isRetransformClassesSupported()", |thread, args| {
            let agent = transformers::agents().get(thread.vm.unrooted_field(args.object(0), "mNativeAgent"));
            let is_adding = backtrace::frames(thread, 2).iter().any(|frame| frame.method.name() == "addTransformer");
            ok(is_adding && agent.is_some_and(|agent| agent.wants_to_retransform))
        }),
        native("getAllLoadedClasses0", |thread, _| {
            let classes = thread.vm.classes.all().into_iter().filter(|class| !class.is_primitive());
            for class in classes.clone() {
                thread.root(class.keeper());
            }
            ok(mirror::array_of(thread, classes.map(Ok))?)
        }),
        native("getInitiatedClasses0", |thread, args| {
            let loader = loader::of(thread.vm, args.object(2));
            let classes = thread.vm.classes.all().into_iter();
            let known: Vec<_> = classes
                .filter(|it| loader.find_loaded(&it.element().name).is_some_and(|own| own.id == it.element().id))
                .collect();
            ok(mirror::array_of(thread, known.into_iter().map(Ok))?)
        }),
        native("getObjectSize0", |thread, args| {
            let object = thread.non_null(args.object(2))?;
            let class = thread.vm.class_of(object);
            let of_array = |kind: Kind| ELEMENTS as usize + thread.vm.heap.length(object) * size_of_kind(kind);
            let bytes = class.component.as_ref().map_or(class.instance_bytes as usize, |it| of_array(it.kind));
            ok(bytes.next_multiple_of(8) as u64)
        }),
        native("appendToClassLoaderSearch0", |thread, args| {
            let jar = strings::text_of(thread, args.object(2))?;
            if !args.get::<bool>(3) {
                return ok(transformers::append_to_class_path(thread, &jar)?);
            }
            ok(transformers::agents().boot_jars.borrow_mut().push(ClassPath::new([jar.into()]).for_release(0)))
        }),
    ],
)];

fn agent(thread: &Thread, args: Arguments) -> Result<Rc<Agent>> {
    transformers::agents().get(args.long(1)).ok_or_else(|| thread.illegal_argument("no such agent"))
}
