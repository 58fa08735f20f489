//! Where the embedded library's platform and application loaders look for a class.
//! `runtime/lifecycle/delegation.rs` says when.

use std::cell::{OnceCell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::class_path;
use crate::classpath::embedded;
use crate::heap::{Ref, Slot};
use crate::natives::class::optional_mirror;
use crate::natives::table::{Table, native, ok};
use crate::os;
use crate::os::files::paths_in;
use crate::runtime::lifecycle::{delegation, loading};
use crate::runtime::memory::{mirror, strings};
use crate::runtime::method_area::loader;
use crate::runtime::{Arguments, Class, ClassBytes, Definition, Loader, LoaderKind, Provenance, Result, Thread, Vm};

pub const TABLE: Table = &[(
    super::CLASS,
    &[
        native("loadWithBuiltInLoader", load_class),
        native("builtInPath", |thread, args| {
            let sources = sources(thread.vm, &loader::of(thread.vm, args.object(0)));
            ok(strings::new_strings(thread, sources.iter())?)
        }),
    ],
)];

fn load_class(thread: &Thread, args: Arguments) -> Result<Slot> {
    let loader = loader::of(thread.vm, args.object(0));
    let name = strings::text_of(thread, args.object(1))?;
    let internal_name = name.replace('.', "/");
    // What is no binary name may still lead to a file.
    if name.contains('/') || name.starts_with('[') {
        return match read(thread, &loader, &internal_name)? {
            Some(_) => Err(thread.throw("java/lang/NoClassDefFoundError", format!("IllegalName: {name}"))),
            None => ok(Ref::NULL),
        };
    }
    let find_class = |loader: &Rc<Loader>| {
        let Some(bytes) = read(thread, loader, &internal_name)? else { return Ok(None) };
        define(thread, loader, &internal_name, bytes).map(Some)
    };
    optional_mirror(thread, delegation::delegate(thread, &loader, &internal_name, &find_class)?)
}

fn read(thread: &Thread, loader: &Loader, name: &str) -> Result<Option<ClassBytes>> {
    if loader.kind == LoaderKind::Platform && name.starts_with(embedded::PLATFORM_PACKAGE) {
        let of_library = |bytes: &'static [u8]| ClassBytes {
            bytes: bytes.into(),
            source: "jrt:/java.sql".into(),
            provenance: Provenance::Library,
        };
        return Ok(embedded::class(name).map(of_library));
    }
    // A package of the library has no other classes, so the class path is not searched for them.
    let (package, _) = name.rsplit_once('/').unwrap_or_default();
    if name.starts_with("java/") && embedded::has_package(package) {
        return Ok(None);
    }
    let file = format!("{name}.class");
    for path in sources(thread.vm, loader).iter() {
        if let Some(bytes) = class_path::read(thread, path, &file)? {
            let source = format!("file:{}", class_path::escape(path));
            return Ok(Some(ClassBytes { bytes: bytes.into(), source, provenance: Provenance::Program }));
        }
    }
    Ok(None)
}

fn define(thread: &Thread, loader: &Rc<Loader>, name: &str, bytes: ClassBytes) -> Result<Rc<Class>> {
    let location = strings::intern(thread, &bytes.source)?;
    if let Some((package, _)) = name.rsplit_once('/') {
        check_sealing(thread, loader, package, &bytes.source)?;
    }
    let class = loading::define(thread, loader, bytes, Definition { name: Some(name), ..Definition::default() })?;
    thread.vm.set_field(mirror::of(thread, &class)?, "location", location);
    Ok(class)
}

/// Only a package whose classes come from two places needs a look at the manifests.
fn check_sealing(thread: &Thread, loader: &Loader, package: &str, source: &str) -> Result<()> {
    thread_local!(static FIRST_SOURCES: RefCell<FxHashMap<(bool, String), Rc<str>>> = RefCell::default());
    let key = (loader.kind == LoaderKind::App, package.to_owned());
    let first = FIRST_SOURCES.with_borrow_mut(|sources| sources.entry(key).or_insert_with(|| source.into()).clone());
    // Only a jar can seal a package.
    let are_folders = first.ends_with('/') && source.ends_with('/');
    if *first != *source && !are_folders {
        let texts = [
            strings::new_string(thread, &package.replace('/', "."))?,
            strings::new_string(thread, &first)?,
            strings::new_string(thread, source)?,
        ];
        let descriptor = "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;)V";
        thread.call_static("jdk/internal/loader/SourceDomain", "checkSealing", descriptor, &texts.map(Slot::from))?;
    }
    Ok(())
}

/// Where a loader looks. The command line decides that, so a program that changes the properties changes nothing.
fn sources(vm: &Vm, loader: &Loader) -> Rc<[String]> {
    thread_local!(static SOURCES: [OnceCell<Rc<[String]>>; 2] = Default::default());
    let listed = |key: &str| vm.options.properties.get(key).into_iter().flat_map(os::files::split_paths);
    SOURCES.with(|[platform, app]| match loader.kind {
        LoaderKind::App => app.get_or_init(|| class_path::open(listed("java.class.path")).into()).clone(),
        // As Java 8's extension loader did.
        _ => platform.get_or_init(|| class_path::open(listed("java.ext.dirs").flat_map(files_in)).into()).clone(),
    })
}

fn files_in(folder: PathBuf) -> Vec<PathBuf> {
    let mut files = paths_in(&folder);
    files.sort();
    files
}
