//! A JDK's further ways to define a class, its boot loader's packages, and native libraries.

use crate::classfile::{Kind, modified_utf8};
use crate::heap::{Ref, Slot};
use crate::natives::class_loader::{bytes_of, define, internal_name, mirror_with_domain, untrusted_provenance};
use crate::natives::table::{Table, native, nothing_to_do, ok, replace};
use crate::runtime::lifecycle::{access_control, initialization, linking, loading};
use crate::runtime::memory::{allocation, mirror, strings};
use crate::runtime::method_area::{loader, module};
use crate::runtime::{Arguments, Class, ClassBytes, Definition, InitCause, Provenance, Result, Thread};
use std::collections::BTreeSet;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;

pub const TABLE: Table = &[
    (
        "java/lang/ClassLoader",
        &[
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
        "jdk/internal/loader/BootLoader",
        &[
            // What the JDK's native libraries would provide is in these tables.
            replace("loadLibrary", nothing_to_do),
            native("getSystemPackageNames", |thread, _| ok(strings::new_strings(thread, located_packages(thread))?)),
            native("getSystemPackageLocation", |thread, args| {
                let location = package_location(thread, &strings::text_of(thread, args.object(0))?);
                ok(location.map_or(Ok(Ref::NULL), |location| strings::new_string(thread, &location))?)
            }),
        ],
    ),
    // A compiler lists the image's packages, and reads tens of thousands of names for that, byte by byte.
    (
        "jdk/internal/jimage/ImageStringsReader",
        &[replace("stringFromByteBuffer(Ljava/nio/ByteBuffer;I)", string_in_buffer)],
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
    (
        "java/lang/System",
        &[native("mapLibraryName", |thread, args| {
            ok(strings::new_string(
                thread,
                &format!("{DLL_PREFIX}{}{DLL_SUFFIX}", strings::text_of(thread, args.object(0))?),
            )?)
        })],
    ),
];

/// The modified UTF-8 from an offset in a `ByteBuffer` up to the next zero.
fn string_in_buffer(thread: &Thread, args: Arguments) -> Result<Slot> {
    let vm = thread.vm;
    let buffer = thread.non_null(args.object(0))?;
    // A buffer outside the heap has no array, and then the address counts from 0.
    let start = vm.heap.address(args.warrant, vm.unrooted_field(buffer, "hb"), vm.unrooted_field(buffer, "address"));
    let decode = |bytes: &mut [u8]| {
        let rest = bytes.get(args.size(1)..)?;
        modified_utf8::decode(&rest[..memchr::memchr(0, rest)?], true)
    };
    let units = start.with_bytes(vm.unrooted_field::<u32>(buffer, "limit") as usize, decode);
    let units = units.ok_or_else(|| thread.throw("java/lang/InternalError", "a name in the image is damaged"))?;
    ok(strings::new_string_of_units(thread, &units)?)
}

fn located_packages(thread: &Thread) -> Vec<String> {
    let mut packages = BTreeSet::new();
    for class in thread.vm.boot_loader.defined_classes() {
        if !packages.contains(class.package()) && location_of(thread, &class).is_some() {
            packages.insert(class.package().to_owned());
        }
    }
    packages.into_iter().collect()
}

fn package_location(thread: &Thread, package: &str) -> Option<String> {
    let classes = thread.vm.boot_loader.defined_classes();
    classes.iter().filter(|class| class.package() == package).find_map(|class| location_of(thread, class))
}

/// The URL of a boot class's module, or else the path of its jar or folder. None for one that was made at run time,
/// and in the unnamed package.
fn location_of(thread: &Thread, class: &Class) -> Option<String> {
    let vm = thread.vm;
    if class.package().is_empty() {
        return None;
    }
    if vm.library.boot_class(vm, &class.name).is_some() {
        return module::module_of(vm, class).map(|module| format!("jrt:/{}", module.name));
    }
    let source = (vm.appended)(&class.name).or_else(|| vm.library.boot_class_of_agent(&class.name))?.source;
    // In a folder, the source is the class file itself.
    let file = format!("{}.class", class.name);
    let levels = if Path::new(&source).ends_with(&file) { file.split('/').count() } else { 0 };
    Path::new(&source).ancestors().nth(levels).map(|path| path.display().to_string())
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
