//! What the VM keeps for each class loader (JVMS 5.3).

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Class, Module, Vm};
use crate::heap::Ref;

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
    pub(super) initiated: RefCell<FxHashMap<Rc<str>, Rc<Class>>>,
    /// The classes that it is the defining loader of, with array and hidden classes.
    pub(super) defined: RefCell<Vec<Rc<Class>>>,
    /// The named modules of its packages.
    pub(super) packages: RefCell<FxHashMap<String, Rc<Module>>>,
    pub(super) modules: RefCell<Vec<Rc<Module>>>,
}

impl Loader {
    fn new(kind: LoaderKind, object: Ref) -> Loader {
        let (initiated, defined, packages, modules) = Default::default();
        Loader { kind, object, initiated, defined, packages, modules }
    }

    pub(super) fn bootstrap() -> Loader {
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

    pub fn defined_classes(&self) -> Vec<Rc<Class>> {
        self.defined.borrow().clone()
    }
}

impl Vm {
    /// The loader that a `ClassLoader` object stands for.
    pub fn loader(&self, object: Ref) -> Rc<Loader> {
        if object.is_null() {
            return self.boot_loader.clone();
        }
        let new = || {
            let class = self.class_of(object);
            let kind = match &*class.name {
                _ if !class.is_library() => LoaderKind::User,
                "jdk/internal/loader/ClassLoaders$AppClassLoader" => LoaderKind::App,
                "jdk/internal/loader/ClassLoaders$PlatformClassLoader" => LoaderKind::Platform,
                name if self.library.is_privileged(name) => LoaderKind::Privileged,
                _ => LoaderKind::User,
            };
            Rc::new(Loader::new(kind, object))
        };
        self.loaders.borrow_mut().entry(object).or_insert_with(new).clone()
    }

    /// A loader as error messages name it: `'app'`, or `FileLoader @1b6d3586`.
    pub fn loader_name(&self, loader: &Loader) -> String {
        match loader.kind {
            LoaderKind::Bootstrap => "'bootstrap'".into(),
            _ => self.text(self.unrooted_field(loader.object, "nameAndId")),
        }
    }

    /// Where two classes are, as HotSpot's messages put it.
    pub fn whereabouts(&self, one: &Class, other: &Class) -> String {
        self.places_of(one, other, Vm::home_of)
    }

    pub fn places_of(&self, one: &Class, other: &Class, place_of: fn(&Vm, &Class) -> String) -> String {
        let first = place_of(self, one);
        let second = place_of(self, other);
        let one = one.java_name();
        let other = other.java_name();
        if first == second {
            format!("{one} and {other} are in {first}")
        } else {
            format!("{one} is in {first}; {other} is in {second}")
        }
    }

    /// For errors about loaders: `unnamed module of loader 'plugin' @1b6d3586, parent loader 'app'`
    pub fn home_and_parent_of(&self, class: &Class) -> String {
        let home = self.home_of(class);
        if class.loader.is_built_in() {
            return home;
        }
        let parent = self.loader(self.unrooted_field(class.loader.object, "parent"));
        format!("{home}, parent loader {}", self.loader_name(&parent))
    }

    /// `module java.base of loader 'bootstrap'`
    pub fn home_of(&self, class: &Class) -> String {
        let module = self.module_of(class).map_or("unnamed module".into(), |module| format!("module {}", module.name));
        format!("{module} of loader {}", self.loader_name(&class.loader))
    }
}
