//! `java.lang.ClassLoader`, and the other ways in which bytes become a class.

use std::cell::Cell;
use std::rc::Rc;

use super::class::optional_mirror;
use super::table::{Table, native, nothing_to_do, ok, replace};
use crate::classfile::Kind;
use crate::heap::{Ref, Slot};
use crate::runtime::lifecycle::{access_control, initialization, linking, loading};
use crate::runtime::memory::{allocation, mirror, strings};
use crate::runtime::method_area::{loader, module};
use crate::runtime::{
    Arguments, Class, ClassBytes, Definition, Event, InitCause, LoadReason, LoaderKind, Provenance, Result, Thread,
};

pub const TABLE: Table = &[
    (
        "java/lang/ClassLoader",
        &[
            native("findLoadedClass0", |thread, args| {
                let (loader, Some(name)) =
                    (loader::of(thread.vm, args.object(0)), internal_name(thread, args.object(1)))
                else {
                    return ok(Ref::NULL);
                };
                thread.tell(Event::Asked(&loader, &name));
                optional_mirror(thread, loader.find_loaded(&name))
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
            native("defineClass2", |thread, args| {
                let start = args
                    .warrant
                    .address(thread.vm.unrooted_field::<u64>(args.object(2), "address") as usize)
                    .plus(args.int(3) as usize);
                let bytes = start.with_bytes(args.int(4) as usize, |bytes| bytes.to_vec());
                define(thread, args.object(0), args.object(1), bytes, args.object(5), args.object(6))
            }),
            native("defineClass0", define_through_lookup),
            native("retrieveDirectives", |thread, _| {
                let names = strings::new_strings(thread, [""; 0])?.into();
                let flags = allocation::new_primitives::<u8>(thread, Kind::Boolean, &[])?.into();
                let is_on = (thread.vm.options.assertions)("", false).into();
                let fields = [
                    ("classes", names),
                    ("classEnabled", flags),
                    ("packages", names),
                    ("packageEnabled", flags),
                    ("deflt", is_on),
                ];
                ok(allocation::new_filled(thread, "java/lang/AssertionStatusDirectives", &fields)?)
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
    (
        "jdk/internal/loader/BootLoader",
        &[
            // What the JDK's native libraries would provide is in these tables.
            replace("loadLibrary", nothing_to_do),
            native("getSystemPackageNames", |thread, _| {
                let mut packages: Vec<String> = boot_classes(thread).map(|class| class.package().into()).collect();
                packages.sort_unstable();
                packages.dedup();
                ok(strings::new_strings(thread, packages)?)
            }),
            native("getSystemPackageLocation", |thread, args| {
                let package = strings::text_of(thread, args.object(0))?;
                let module = boot_classes(thread)
                    .find(|class| class.package() == package)
                    .and_then(|it| module::module_of(thread.vm, &it));
                ok(module
                    .map_or(Ok(Ref::NULL), |module| strings::new_string(thread, &format!("jrt:/{}", module.name)))?)
            }),
        ],
    ),
    (
        "java/lang/Runtime",
        &[replace("loadLibrary0|load0", |thread, args| {
            if thread.vm.try_class(args.object(1)).is_some_and(|caller| caller.is_trusted()) {
                return ok(());
            }
            let message = format!(
                "Cannot load {}: Cortado does not support JNI libraries. Run this program with java.",
                strings::text_of(thread, args.object(2))?
            );
            Err(thread.throw("java/lang/UnsatisfiedLinkError", message))
        })],
    ),
];

fn boot_classes(thread: &Thread) -> impl Iterator<Item = Rc<Class>> {
    // A proxy's package is in a module that was made at run time, and has no location.
    let is_located = |class: &Rc<Class>| !class.package().is_empty() && thread.vm.library.has_class(&class.name);
    thread.vm.boot_loader.defined_classes().into_iter().filter(is_located)
}

fn internal_name(thread: &Thread, name: Ref) -> Option<String> {
    thread.vm.try_text(name).map(|name| name.replace('.', "/"))
}

fn bytes_of(thread: &Thread, array: Ref, offset: i32, length: i32) -> Result<Vec<u8>> {
    let heap = &thread.vm.heap;
    if offset < 0 || length < 0 || offset as usize + length as usize > heap.length(thread.non_null(array)?) {
        return Err(thread.new_exception("java/lang/ArrayIndexOutOfBoundsException", None));
    }
    Ok(heap.elements(array)[offset as usize..][..length as usize].iter().map(Cell::get).collect())
}

fn define(thread: &Thread, loader: Ref, name: Ref, bytes: Vec<u8>, domain: Ref, source: Ref) -> Result<Slot> {
    let loader = loader::of(thread.vm, loader);
    let name = internal_name(thread, name);
    let source = thread.vm.try_text(source).unwrap_or_default();
    let is_library = loader.kind == LoaderKind::Privileged || (loader.is_built_in() && source.starts_with("jrt:/"));
    let provenance = if is_library { Provenance::Library } else { untrusted_provenance(thread) };
    let definition = Definition { name: name.as_deref(), ..Definition::default() };
    let bytes = ClassBytes { bytes: bytes.into(), source, provenance };
    let class = loading::define(
        thread,
        &loader,
        thread.vm.library.transform(thread, &loader, definition.name, domain, bytes)?,
        definition,
    )?;
    ok(mirror_with_domain(thread, &class, domain)?)
}

/// Whether it is the program that is defining a class, or one of the library's generators of classes.
fn untrusted_provenance(thread: &Thread) -> Provenance {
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
    class.protection_domain.set(domain);
    let mirror = mirror::of(thread, class)?;
    thread.vm.fill(mirror, &[("protectionDomain", domain.into())]);
    Ok(mirror)
}

/// `Lookup.defineClass` and `Lookup.defineHiddenClass`.
fn define_through_lookup(thread: &Thread, args: Arguments) -> Result<Slot> {
    const NESTMATE: i32 = 1;
    const HIDDEN: i32 = 2;
    const STRONG: i32 = 4;
    let lookup = mirror::class_of(thread, args.object(1))?;
    let flags = args.int(8);
    let bytes = bytes_of(thread, args.object(3), args.int(4), args.int(5))?;
    let name = internal_name(thread, args.object(2));
    let definition = Definition {
        name: name.as_deref(),
        is_hidden: flags & HIDDEN != 0,
        is_weak: flags & HIDDEN != 0 && flags & STRONG == 0,
        nest_host: (flags & NESTMATE != 0).then(|| access_control::nest_host(thread, &lookup)).transpose()?,
    };
    // A program can get a lookup on any class of an unnamed module, even on one that the library has generated.
    let is_library = lookup.is_library() && lookup.loader.is_built_in();
    let provenance = if is_library { Provenance::Library } else { untrusted_provenance(thread) };
    let bytes = ClassBytes { bytes: bytes.into(), source: lookup.java_name(), provenance };
    let loader = loader::of(thread.vm, args.object(0));
    let bytes = if definition.is_hidden {
        bytes
    } else {
        thread.vm.library.transform(thread, &loader, definition.name, args.object(6), bytes)?
    };
    let class = loading::define(thread, &loader, bytes, definition)?;
    let mirror = mirror_with_domain(thread, &class, args.object(6))?;
    thread.vm.set_field(mirror, "classData", args.object(9));
    if args.get(7) {
        initialization::initialize(thread, &class, InitCause::Reflection)
    } else {
        linking::link(thread, &class)
    }?;
    ok(mirror)
}
