//! Run-time modules (JVMS 5.3.6), as far as a program on the class path meets them: names and exports.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Class, Loader, LoaderKind, Vm};
use crate::heap::Ref;

/// Whom a package is exported to.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Everyone,
    AllUnnamed,
    /// The module with this `Module` object.
    Only(Ref),
}

pub struct Module {
    pub name: String,
    pub version: Option<String>,
    /// Its `java.lang.Module`; null if the library has no such objects.
    pub object: Ref,
    is_open: bool,
    exports: RefCell<FxHashMap<String, Vec<Audience>>>,
}

impl Module {
    pub const BOOT_UNNAMED: &str = "the bootstrap loader's unnamed module";

    pub fn new(name: String, version: Option<String>, object: Ref, is_open: bool) -> Module {
        Module { name, version, object, is_open, exports: RefCell::default() }
    }

    pub(super) fn base() -> Module {
        Module::new("java.base".into(), None, Ref::NULL, false)
    }

    pub fn export(&self, package: String, audience: Audience) {
        self.exports.borrow_mut().entry(package).or_default().push(audience);
    }
}

impl Loader {
    pub fn add_package(&self, package: String, module: Rc<Module>) {
        self.packages.borrow_mut().insert(package, module);
    }

    pub fn module_of_package(&self, package: &str) -> Option<Rc<Module>> {
        self.packages.borrow().get(package).cloned()
    }
}

impl Vm {
    /// The named module of a class.
    pub fn module_of(&self, class: &Class) -> Option<Rc<Module>> {
        let element = class.element();
        let is_base =
            element.is_trusted() && matches!(element.loader.kind, LoaderKind::Bootstrap | LoaderKind::Platform);
        let package = if element.is_primitive() { "java/lang" } else { element.package() };
        element.loader.module_of_package(package).or_else(|| is_base.then(|| self.base_module.clone()))
    }

    /// The `java.lang.Module` of a class; null while the library has none.
    pub fn module_object(&self, class: &Class) -> Ref {
        match self.module_of(class) {
            Some(module) => module.object,
            None if class.loader.object.is_null() => self.global(Module::BOOT_UNNAMED),
            None => self.try_peek(class.loader.object, "unnamedModule").unwrap_or_default(),
        }
    }

    /// The module that keeps `class` from `accessor`, if there is one (JVMS 5.4.4).
    pub(super) fn concealing_module(&self, class: &Class, accessor: &Class) -> Option<Rc<Module>> {
        let (module, package) = (self.module_of(class)?, class.package());
        let theirs = self.module_of(accessor);
        let reaches = |audience: &Audience| match *audience {
            Audience::Everyone => true,
            Audience::AllUnnamed => theirs.is_none(),
            Audience::Only(object) => object == self.module_object(accessor),
        };
        let is_exported = module.is_open
            || theirs.as_ref().is_some_and(|theirs| Rc::ptr_eq(theirs, &module))
            || (module.object.is_null() && (package.starts_with("java/") || package.starts_with("javax/")))
            || module.exports.borrow().get(package).is_some_and(|audiences| audiences.iter().any(reaches));
        (!is_exported).then_some(module)
    }
}
