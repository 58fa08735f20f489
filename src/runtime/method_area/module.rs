//! Run-time modules (JVMS 5.3.6): their names, whom they read, and what they export.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::loader;
use crate::heap::{Heap, Ref};
use crate::runtime::{Class, Loader, LoaderKind, Vm};

/// Whom a package is exported to, or whom a module reads.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Everyone,
    AllUnnamed,
    /// The module with this `Module` object, which that does not keep alive. `Audience::only` makes one.
    Only(Ref),
}

impl Audience {
    /// The VM gets to know the module's loader, so as to notice when both are gone.
    pub fn only(vm: &Vm, module: Ref) -> Audience {
        loader_of(vm, module);
        Audience::Only(module)
    }
}

pub struct Module {
    pub name: String,
    pub version: Option<String>,
    /// Its `java.lang.Module`; null if the library has no such objects.
    pub object: Ref,
    pub is_open: bool,
    pub exports: RefCell<FxHashMap<String, Vec<Audience>>>,
    pub reads: RefCell<Vec<Audience>>,
}

impl Module {
    pub const BOOT_UNNAMED: &str = "the bootstrap loader's unnamed module";

    pub fn new(name: String, version: Option<String>, object: Ref, is_open: bool) -> Module {
        Module { name, version, object, is_open, exports: RefCell::default(), reads: RefCell::default() }
    }

    pub fn base() -> Module {
        Module::new("java.base".into(), None, Ref::NULL, false)
    }

    pub fn export(&self, package: String, audience: Audience) {
        self.exports.borrow_mut().entry(package).or_default().push(audience);
    }

    pub fn read(&self, others: Audience) {
        self.reads.borrow_mut().push(others);
    }

    /// After a full collection. A new module may be made in a dead one's place, and must not inherit its rights.
    pub fn forget_unmarked(&self, heap: &Heap) {
        let is_alive = |audience: &Audience| !matches!(*audience, Audience::Only(object) if !heap.is_marked(object));
        self.reads.borrow_mut().retain(is_alive);
        for audiences in self.exports.borrow_mut().values_mut() {
            audiences.retain(is_alive);
        }
    }
}

impl Loader {
    pub fn add_module(&self, module: Rc<Module>, packages: impl Iterator<Item = String>) {
        self.remember(module.object);
        self.packages.borrow_mut().extend(packages.map(|package| (package, module.clone())));
        self.modules.borrow_mut().push(module);
    }

    pub fn module_of_package(&self, package: &str) -> Option<Rc<Module>> {
        self.packages.borrow().get(package).cloned()
    }
}

/// The loader of a `java.lang.Module`.
pub fn loader_of(vm: &Vm, object: Ref) -> Rc<Loader> {
    loader::of(vm, vm.unrooted_field(object, "loader"))
}

/// The named module that a `java.lang.Module` stands for.
pub fn of(vm: &Vm, object: Ref) -> Option<Rc<Module>> {
    let loader = loader_of(vm, object);
    loader.modules.borrow().iter().find(|module| module.object == object).cloned()
}

/// The named module of a class.
pub fn module_of(vm: &Vm, class: &Class) -> Option<Rc<Module>> {
    let element = class.element();
    let is_base = element.is_trusted() && matches!(element.loader.kind, LoaderKind::Bootstrap | LoaderKind::Platform);
    let package = if element.is_primitive() { "java/lang" } else { element.package() };
    element.loader.module_of_package(package).or_else(|| is_base.then(|| vm.base_module.clone()))
}

/// The `java.lang.Module` of a class; null while the library has none.
pub fn module_object(vm: &Vm, class: &Class) -> Ref {
    match module_of(vm, class) {
        Some(module) => module.object,
        None if class.loader.object.is_null() => vm.global(Module::BOOT_UNNAMED),
        None => vm.try_unrooted_field(class.loader.object, "unnamedModule").unwrap_or_default(),
    }
}
