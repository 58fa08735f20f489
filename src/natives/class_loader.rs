//! `java.lang.ClassLoader`, and the other ways in which bytes become a class.

use std::cell::Cell;

use super::class::optional_mirror;
use super::table::{Table, native, ok};
use crate::heap::{Ref, Slot};
use crate::runtime::lifecycle::loading;
use crate::runtime::memory::mirror;
use crate::runtime::method_area::loader;
use crate::runtime::{Class, ClassBytes, Definition, Event, LoadReason, LoaderKind, Provenance, Result, Thread};

pub const TABLE: Table = &[
    (
        "java/lang/ClassLoader",
        &[
            native("findLoadedClass0", |thread, args| {
                let loader = loader::of(thread.vm, args.object(0));
                let Some(name) = internal_name(thread, args.object(1)) else { return ok(Ref::NULL) };
                thread.tell(Event::Asked(&loader, &name));
                match loader.find_loaded(&name) {
                    None => optional_mirror(thread, thread.vm.library.load_at_once(thread, &loader, &name)?),
                    loaded => optional_mirror(thread, loaded),
                }
            }),
            native("findBootstrapClass", |thread, args| {
                let Some(name) = internal_name(thread, args.object(0)) else { return ok(Ref::NULL) };
                thread.tell(Event::Asked(&thread.vm.boot_loader, &name));
                optional_mirror(thread, loading::find(thread, &thread.vm.boot_loader, &name, LoadReason::Request)?)
            }),
            native("defineClass1", |thread, args| {
                let bytes = bytes_of(thread, args.object(2), args.int(3), args.int(4))?;
                define(thread, args.object(0), args.object(1), bytes, args.object(5), args.object(6))
            }),
        ],
    ),
    (
        "jdk/internal/misc/Unsafe",
        &[native("defineClass0", |thread, args| {
            let bytes = bytes_of(thread, args.object(2), args.int(3), args.int(4))?;
            define(thread, args.object(5), args.object(1), bytes, args.object(6), Ref::NULL)
        })],
    ),
];

pub fn internal_name(thread: &Thread, name: Ref) -> Option<String> {
    thread.vm.try_text(name).map(|name| name.replace('.', "/"))
}

pub fn bytes_of(thread: &Thread, array: Ref, offset: i32, length: i32) -> Result<Vec<u8>> {
    let heap = &thread.vm.heap;
    if offset < 0 || length < 0 || offset as usize + length as usize > heap.length(thread.non_null(array)?) {
        return Err(thread.new_exception("java/lang/ArrayIndexOutOfBoundsException", None));
    }
    Ok(heap.elements(array)[offset as usize..][..length as usize].iter().map(Cell::get).collect())
}

pub fn define(thread: &Thread, loader: Ref, name: Ref, bytes: Vec<u8>, domain: Ref, source: Ref) -> Result<Slot> {
    let loader = loader::of(thread.vm, loader);
    let name = internal_name(thread, name);
    let source = thread.vm.try_text(source).unwrap_or_default();
    let is_library = loader.kind == LoaderKind::Privileged || (loader.is_built_in() && source.starts_with("jrt:/"));
    let provenance = if is_library { Provenance::Library } else { untrusted_provenance(thread) };
    let definition = Definition { name: name.as_deref(), ..Definition::default() };
    let bytes = ClassBytes { bytes: bytes.into(), source, provenance };
    let bytes = thread.vm.library.transform(thread, &loader, definition.name, domain, bytes)?;
    let class = loading::define(thread, &loader, bytes, definition)?;
    ok(mirror_with_domain(thread, &class, domain)?)
}

/// Whether it is the program that is defining a class, or one of the library's generators of classes.
pub fn untrusted_provenance(thread: &Thread) -> Provenance {
    // These only pass the bytes on.
    const DEFINERS: [&str; 4] = [
        "java/lang/ClassLoader",
        "java/lang/System",
        "java/lang/invoke/MethodHandles$Lookup",
        "jdk/internal/misc/Unsafe",
    ];
    const GENERATORS: [&str; 6] = [
        "java/lang/invoke/InnerClassLambdaMetafactory",
        "java/lang/invoke/MethodHandleImpl$BindCaller",
        "java/lang/invoke/MethodHandleProxies",
        "java/lang/invoke/StringConcatFactory",
        "java/lang/reflect/Proxy",
        "java/lang/runtime/SwitchBootstraps",
    ];
    let mut provenance = Provenance::Program;
    thread.vm.engine.walk(thread, &mut |method, _| {
        let class = method.class();
        let is_one_of = |names: &[&str]| class.is_library() && names.iter().any(|name| class.name.starts_with(name));
        if is_one_of(&GENERATORS) {
            provenance = Provenance::Generated;
        }
        is_one_of(&DEFINERS) && method.name().starts_with("define")
    });
    provenance
}

/// Some releases keep the protection domain in the mirror, and others ask the VM for it.
pub fn mirror_with_domain(thread: &Thread, class: &Class, domain: Ref) -> Result<Ref> {
    class.protection_domain.set(class.loader.remember(domain));
    let mirror = mirror::of(thread, class)?;
    thread.vm.fill(mirror, &[("protectionDomain", domain.into())]);
    Ok(mirror)
}
