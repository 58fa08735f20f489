//! A shortcut for a JDK's built-in class loaders.
//!
//! For each class they run much Java: they make URLs, read a manifest, look up a protection domain and open a stream.
//! For all classes of one package and jar, all of that comes out the same. So the first class of a package is left to
//! the loader, and the VM *watches*. For the others it answers the loader's first question, "is it loaded already?", by
//! loading it there and then:
//!
//! ```text
//! loadClass("shop.Cart")    findLoadedClass: no   →  ask the parents, search, read  →  defineClass  (watched)
//! loadClass("shop.Item")    findLoadedClass: here it is, from the same jar and in the same domain
//! ```
//!
//! Whatever is unusual is left to the loader too, which then finds its own result or error. So are modules that are not
//! the JDK's.
//!
//! | file | job |
//! | --- | --- |
//! | `class_path` | the folders and jars that the loader has opened |
//! | `guesser`, `shelf` | the helper thread reads class files before they are asked for |
//! | `verdict` | it verifies them too |
//! | `start` | before all that, it prepares what each start needs |

mod class_path;
mod guesser;
mod shelf;
pub mod start;
mod verdict;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::image::Image;
use super::transformers;
use crate::classfile::descriptor::package_of;
use crate::classfile::{ClassFile, ParseOptions};
use crate::classpath::Entry;
use crate::heap::Ref;
use crate::natives::class_loader::mirror_with_domain;
use crate::runtime::lifecycle::loading;
use crate::runtime::method_area::loader;
use crate::runtime::{
    Class, ClassBytes, Definition, Event, LoadReason, Loader, LoaderKind, Provenance, Result, Thread, Vm,
};
use class_path::OpenedEntries;
use shelf::Shelf;

const BUILT_IN_LOADER: &str = "jdk/internal/loader/BuiltinClassLoader";

/// A method of the built-in loaders, and how many frames lie between it and a native that it leads to.
struct Caller {
    name: &'static str,
    frames_between: usize,
}

/// It calls the `defineClass` of `SecureClassLoader`, and that the one of `ClassLoader`.
const DEFINER: Caller = Caller { name: "defineClass", frames_between: 2 };
/// It calls `findLoadedClass` with the name's lock held, and would go on to look for the class.
const SEARCHER: Caller = Caller { name: "loadClassOrNull", frames_between: 1 };

pub struct Shortcut {
    /// A package has an entry once its first class has been watched. That is None if it must be left to its loader.
    packages: RefCell<FxHashMap<String, Option<Rc<Package>>>>,
    class_path: OpenedEntries,
    shelf: Arc<Shelf>,
}

/// How the first class of a package was defined.
struct Package {
    loader: Rc<Loader>,
    domain: Ref,
    source: String,
    place: Place,
}

enum Place {
    Image,
    ClassPath(Arc<Entry>),
}

impl Package {
    fn define(&self, thread: &Thread, name: &str, file: Arc<ClassFile>) -> Result<Rc<Class>> {
        let provenance = if let Place::Image = self.place { Provenance::Library } else { Provenance::Program };
        let definition = Definition { name: Some(name), ..Definition::default() };
        if !transformers::agents().is_empty() {
            let bytes = file.bytes().to_vec().into();
            let original = ClassBytes { bytes, source: self.source.clone(), provenance: provenance.clone() };
            let class = transformers::transform(thread, &self.loader, Some(name), self.domain, original)?;
            if *class.bytes != *file.bytes() {
                return loading::define(thread, &self.loader, class, definition);
            }
        }
        loading::derive(thread, &self.loader, file, &self.source, provenance, definition)
    }
}

impl Shortcut {
    /// A program's classes are parsed with these `options`.
    pub fn new(image: Image, options: ParseOptions<'static>) -> Shortcut {
        Shortcut {
            packages: RefCell::default(),
            class_path: OpenedEntries::default(),
            shelf: Shelf::start(image, options),
        }
    }

    /// `loader` is about to define a class.
    pub fn watch(
        &self,
        thread: &Thread,
        loader: &Rc<Loader>,
        name: &str,
        domain: Ref,
        class: &ClassBytes,
    ) -> Result<()> {
        let is_built_in = matches!(loader.kind, LoaderKind::App | LoaderKind::Platform);
        if !is_built_in || self.packages.borrow().contains_key(package_of(name)) || has_security_manager(thread.vm) {
            return Ok(());
        }
        if !is_called_by(thread, DEFINER) {
            return Ok(());
        }
        let Some(place) = self.place_of(thread, loader, name, &class.source)? else { return Ok(()) };
        let is_same = self.take(&place, name).is_some_and(|file| file.bytes() == &*class.bytes);
        let package = Package { loader: loader.clone(), domain, source: class.source.clone(), place };
        thread.vm.known().object.keep(domain);
        self.packages.borrow_mut().insert(package_of(name).into(), is_same.then(|| Rc::new(package)));
        Ok(())
    }

    /// Where the loader seems to have found a class. None if the VM cannot tell, or not yet.
    fn place_of(&self, thread: &Thread, loader: &Loader, name: &str, source: &str) -> Result<Option<Place>> {
        if source.starts_with("jrt:/") {
            return Ok(Some(Place::Image));
        }
        if loader.module_of_package(package_of(name)).is_some() {
            return Ok(None);
        }
        for entry in self.class_path.catch_up(thread, loader)? {
            self.shelf.add(entry);
        }
        Ok(self.class_path.first_with(name).map(Place::ClassPath))
    }

    /// Reads a class that is about to be defined, and tells the helper of it.
    fn take(&self, place: &Place, name: &str) -> Option<Arc<ClassFile>> {
        let file = match place {
            Place::Image => {
                let (_module, bytes) = self.shelf.image.class(name)?;
                ClassFile::parse_archived(bytes).ok()
            }
            Place::ClassPath(jar) if jar.is_jar() => self.shelf.take(jar, name),
            Place::ClassPath(folder) => {
                let bytes = folder.read(&format!("{name}.class")).ok()??;
                let options = ParseOptions { name: Some(name), ..self.shelf.options };
                ClassFile::parse(bytes, options).ok().map(Arc::new)
            }
        };
        file.inspect(|file| self.shelf.announce(file))
    }

    /// `loader` has asked whether it has loaded `name`, and it has not.
    pub fn load(&self, thread: &Thread, loader: &Rc<Loader>, name: &str) -> Result<Option<Rc<Class>>> {
        let vm = thread.vm;
        let package = self.packages.borrow().get(package_of(name)).cloned().flatten();
        let Some(package) = package.filter(|package| Rc::ptr_eq(&package.loader, loader)) else { return Ok(None) };
        if !is_called_by(thread, SEARCHER) || has_security_manager(vm) {
            return Ok(None);
        }
        let Some(file) = self.find(vm, &package, name) else { return Ok(None) };
        if let Place::ClassPath(_) = package.place {
            // The views show the delegation that it stands for.
            thread.tell(Event::Asked(&parent_of(vm, loader), name));
            thread.tell(Event::Asked(&vm.boot_loader, name));
            loading::find(thread, &vm.boot_loader, name, LoadReason::Request)?;
        }
        let class = package.define(thread, name, file)?;
        mirror_with_domain(thread, &class, package.domain)?;
        Ok(Some(class))
    }

    /// The file of `name`, if the loader would find it in the same place as the first class of its package.
    fn find(&self, vm: &Vm, package: &Package, name: &str) -> Option<Arc<ClassFile>> {
        let loader = &package.loader;
        if let Place::ClassPath(entry) = &package.place {
            let is_parents = [&parent_of(vm, loader), &vm.boot_loader].iter().any(|it| it.find_loaded(name).is_some());
            let is_first = Arc::ptr_eq(entry, &self.class_path.first_with(name)?);
            let is_appended = (vm.appended)(name).is_some() || vm.library.boot_class_of_agent(name).is_some();
            if is_parents || is_appended || !is_first || class_path::is_closed(vm, loader) {
                return None;
            }
        }
        let file = self.take(&package.place, name)?;
        // The error for a missing supertype has the loader's frames in its trace.
        let exists = |supertype: &str| {
            loader.find_loaded(supertype).is_some()
                || vm.library.has_class(supertype)
                || self.shelf.item(supertype).is_some()
                || self.class_path.first_with(supertype).is_some()
        };
        let has_supertypes = file.super_name().into_iter().chain(file.interface_names()).all(exists);
        has_supertypes.then_some(file)
    }

    pub fn is_verified_ahead(&self, class: &Rc<Class>, load: &dyn Fn(&str) -> Result<Rc<Class>>) -> Result<bool> {
        if class.loader.kind != LoaderKind::App || class.is_hidden {
            return Ok(false);
        }
        self.shelf.take_verdict(&class.name).map_or(Ok(false), |verdict| verdict.holds_for(class, load))
    }
}

/// The loaders tell a security manager of each class, so then there is no shortcut.
fn has_security_manager(vm: &Vm) -> bool {
    vm.boot_loader.find_loaded("java/lang/System").is_some_and(|system| {
        system.field_named("security").is_some() && !vm.unrooted_static::<Ref>(&system, "security").is_null()
    })
}

/// Whether the running native was reached from `caller`.
fn is_called_by(thread: &Thread, caller: Caller) -> bool {
    let frames = caller.frames_between + 1;
    let mut depth = 0;
    let mut is_so = false;
    thread.vm.engine.walk(thread, &mut |method, _| {
        is_so = depth == frames && method.name() == caller.name && method.file.name() == BUILT_IN_LOADER;
        is_so &= method.class().is_library();
        depth += 1;
        depth <= frames
    });
    is_so
}

fn parent_of(vm: &Vm, loader: &Loader) -> Rc<Loader> {
    loader::of(vm, vm.unrooted_field(loader.object, "parent"))
}
