//! Run-time modules (JVMS 5.3.6): their names, whom they read, and what they export.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Class, Loader, LoaderKind, Vm};
use crate::heap::Ref;

/// Whom a package is exported to, or whom a module reads.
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
    reads: RefCell<Vec<Audience>>,
}

impl Module {
    pub const BOOT_UNNAMED: &str = "the bootstrap loader's unnamed module";

    pub fn new(name: String, version: Option<String>, object: Ref, is_open: bool) -> Module {
        Module { name, version, object, is_open, exports: RefCell::default(), reads: RefCell::default() }
    }

    pub(super) fn base() -> Module {
        Module::new("java.base".into(), None, Ref::NULL, false)
    }

    pub fn export(&self, package: String, audience: Audience) {
        self.exports.borrow_mut().entry(package).or_default().push(audience);
    }

    pub fn read(&self, others: Audience) {
        self.reads.borrow_mut().push(others);
    }
}

impl Loader {
    pub fn add_module(&self, module: Rc<Module>, packages: impl Iterator<Item = String>) {
        self.packages.borrow_mut().extend(packages.map(|package| (package, module.clone())));
        self.modules.borrow_mut().push(module);
    }

    pub fn module_of_package(&self, package: &str) -> Option<Rc<Module>> {
        self.packages.borrow().get(package).cloned()
    }
}

impl Vm {
    /// The named module that a `java.lang.Module` stands for.
    pub fn module(&self, object: Ref) -> Option<Rc<Module>> {
        let loader = self.loader(self.unrooted_field(object, "loader"));
        loader.modules.borrow().iter().find(|module| module.object == object).cloned()
    }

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
            None => self.try_unrooted_field(class.loader.object, "unnamedModule").unwrap_or_default(),
        }
    }

    /// Why modules keep `class` from `accessor`, as the end of a message; none if they do not (JVMS 5.4.4).
    pub(super) fn module_refusal(&self, class: &Class, accessor: &Class) -> Option<String> {
        let (module, theirs, package) = (self.module_of(class), self.module_of(accessor), class.package());
        if module.as_ref().map(Rc::as_ptr) == theirs.as_ref().map(Rc::as_ptr) {
            return None;
        }
        let includes = |audiences: &[Audience], class: &Class| {
            audiences.iter().any(|audience| match *audience {
                Audience::Everyone => true,
                Audience::AllUnnamed => self.module_of(class).is_none(),
                Audience::Only(object) => object == self.module_object(class),
            })
        };
        // An unnamed module reads all others, and all read `java.base`.
        let is_base = module.as_ref().is_some_and(|module| module.name == "java.base");
        let is_read = is_base || theirs.is_none_or(|theirs| includes(&theirs.reads.borrow(), class));
        let is_exported = module.is_none_or(|module| {
            module.is_open
                || (module.object.is_null() && self.embedded_library_exports(package))
                || module.exports.borrow().get(package).is_some_and(|audiences| includes(audiences, accessor))
        });
        if is_read && is_exported {
            return None;
        }
        let (owner, user) = (self.module_name(class), self.module_name(accessor));
        Some(match is_read {
            true => format!("because {owner} does not export {} to {user}", package.replace('/', ".")),
            false => format!("because {user} does not read {owner}"),
        })
    }

    fn embedded_library_exports(&self, package: &str) -> bool {
        let wanted = || format!("=java.base/{}=", package.replace('/', "."));
        package.starts_with("java/")
            || package.starts_with("javax/")
            || self.options.given.iter().any(|it| it.starts_with("--add-") && it.contains(&wanted()))
    }

    /// `module java.sql` or `unnamed module @0x1b6d3586`, as HotSpot's messages put it.
    pub(super) fn module_name(&self, class: &Class) -> String {
        match (self.module_of(class), self.module_object(class).non_null()) {
            (Some(module), _) => format!("module {}", module.name),
            (None, Some(object)) => format!("unnamed module @{:#x}", self.identity_hash(object)),
            (None, None) => "unnamed module".into(),
        }
    }
}
