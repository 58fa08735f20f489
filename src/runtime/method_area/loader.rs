//! What the VM keeps for each class loader (JVMS 5.3).

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::module;
use crate::heap::Ref;
use crate::runtime::{Class, Module, Vm};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum LoaderKind {
    Bootstrap,
    Platform,
    App,
    /// One that the class library makes for its own generated code.
    Privileged,
    User,
}

pub struct Loader {
    pub kind: LoaderKind,
    /// Its `ClassLoader`; null for the bootstrap loader.
    pub object: Ref,
    /// The classes that it is an initiating loader of, by name.
    pub initiated: RefCell<FxHashMap<Rc<str>, Rc<Class>>>,
    /// The classes that it is the defining loader of, with array and hidden classes.
    pub defined: RefCell<Vec<Rc<Class>>>,
    /// The named modules of its packages.
    pub packages: RefCell<FxHashMap<String, Rc<Module>>>,
    pub modules: RefCell<Vec<Rc<Module>>>,
    /// So that a young collection need not visit its classes: the objects that they have been given since the last
    /// collection, and their static fields that hold references, each as a mirror and an offset.
    pub remembered: RefCell<Vec<Ref>>,
    pub static_references: RefCell<Vec<(Ref, u32)>>,
}

impl Loader {
    fn new(kind: LoaderKind, object: Ref) -> Loader {
        Loader {
            kind,
            object,
            initiated: RefCell::default(),
            defined: RefCell::default(),
            packages: RefCell::default(),
            modules: RefCell::default(),
            remembered: RefCell::default(),
            static_references: RefCell::default(),
        }
    }

    pub fn bootstrap() -> Loader {
        Loader::new(LoaderKind::Bootstrap, Ref::NULL)
    }

    /// The three built-in loaders are never unloaded.
    pub fn is_built_in(&self) -> bool {
        matches!(self.kind, LoaderKind::Bootstrap | LoaderKind::Platform | LoaderKind::App)
    }

    /// The class that this loader has already loaded under `name`.
    pub fn find_loaded(&self, name: &str) -> Option<Rc<Class>> {
        self.initiated.borrow().get(name).cloned()
    }

    /// The write barrier of the method area: call it with each object that the loader or one of its classes is to hold.
    pub fn remember(&self, object: Ref) -> Ref {
        self.remembered.borrow_mut().extend(object.non_null());
        object
    }

    pub fn defined_classes(&self) -> Vec<Rc<Class>> {
        self.defined.borrow().clone()
    }
}

/// The loader that a `ClassLoader` object stands for.
pub fn of(vm: &Vm, object: Ref) -> Rc<Loader> {
    if object.is_null() {
        return vm.boot_loader.clone();
    }
    let new = || {
        let class = vm.class_of(object);
        let kind = match &*class.name {
            _ if !class.is_library() => LoaderKind::User,
            "jdk/internal/loader/ClassLoaders$AppClassLoader" => LoaderKind::App,
            "jdk/internal/loader/ClassLoaders$PlatformClassLoader" => LoaderKind::Platform,
            name if vm.library.is_privileged(name) => LoaderKind::Privileged,
            _ => LoaderKind::User,
        };
        Rc::new(Loader::new(kind, object))
    };
    vm.loaders.borrow_mut().entry(object).or_insert_with(new).clone()
}

/// A loader as error messages name it: `'app'`, or `FileLoader @1b6d3586`.
pub fn loader_name(vm: &Vm, loader: &Loader) -> String {
    match loader.kind {
        LoaderKind::Bootstrap => "'bootstrap'".into(),
        _ => vm.text(vm.unrooted_field(loader.object, "nameAndId")),
    }
}

/// Where two classes are, as HotSpot's messages put it.
pub fn whereabouts(vm: &Vm, one: &Class, other: &Class) -> String {
    places_of(vm, one, other, home_of)
}

pub fn places_of(vm: &Vm, one: &Class, other: &Class, place_of: fn(&Vm, &Class) -> String) -> String {
    let first = place_of(vm, one);
    let second = place_of(vm, other);
    let one = one.java_name();
    let other = other.java_name();
    if first == second {
        format!("{one} and {other} are in {first}")
    } else {
        format!("{one} is in {first}; {other} is in {second}")
    }
}

/// For errors about loaders: `unnamed module of loader 'plugin' @1b6d3586, parent loader 'app'`
pub fn home_and_parent_of(vm: &Vm, class: &Class) -> String {
    let home = home_of(vm, class);
    if class.loader.is_built_in() {
        return home;
    }
    let parent = of(vm, vm.unrooted_field(class.loader.object, "parent"));
    format!("{home}, parent loader {}", loader_name(vm, &parent))
}

/// `module java.base of loader 'bootstrap'`
pub fn home_of(vm: &Vm, class: &Class) -> String {
    let module =
        module::module_of(vm, class).map_or("unnamed module".into(), |module| format!("module {}", module.name));
    format!("{module} of loader {}", loader_name(vm, &class.loader))
}
