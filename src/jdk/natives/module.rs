//! `java.lang.Module`: a real JDK tells the VM about its modules.

use std::rc::Rc;

use crate::heap::{Ref, Slot};
use crate::natives::table::{Table, native, ok};
use crate::runtime::method_area::module;
use crate::runtime::{Arguments, Audience, Loader, Module, Result, Thread, Vm};

pub const TABLE: Table = &[
    (
        "java/lang/Module",
        &[
            native("defineModule0", define_module),
            native("addExports0", |thread, args| export(thread, args, Audience::only(thread.vm, args.object(2)))),
            native("addExportsToAll0", |thread, args| export(thread, args, Audience::Everyone)),
            native("addExportsToAllUnnamed0", |thread, args| export(thread, args, Audience::AllUnnamed)),
            native("addReads0", |thread, args| {
                if let Some(module) = module::of(thread.vm, args.object(0)) {
                    let other = args.object(1).non_null();
                    module.read(other.map_or(Audience::AllUnnamed, |it| Audience::only(thread.vm, it)));
                }
                ok(())
            }),
        ],
    ),
    (
        "jdk/internal/loader/BootLoader",
        &[native("setBootLoaderUnnamedModule0", |thread, args| {
            ok(thread.vm.set_global(Module::BOOT_UNNAMED, args.object(0)))
        })],
    ),
];

fn package_name(vm: &Vm, name: Ref) -> String {
    vm.text(name).replace('.', "/")
}

fn define_module(thread: &Thread, args: Arguments) -> Result<Slot> {
    let vm = thread.vm;
    let object = args.object(0);
    let module = Rc::new(Module::new(
        vm.text(vm.unrooted_field(object, "name")),
        vm.try_text(args.object(2)),
        object,
        args.get(1),
    ));
    let loader = module::loader_of(vm, object);
    let packages = args.object(4).non_null().map_or(Vec::new(), |array| vm.heap.to_vec(array));
    let packages: Vec<String> = packages.into_iter().map(|package| package_name(vm, package)).collect();
    if let Some(message) = clash(&loader, &module.name, &packages) {
        return Err(thread.throw("java/lang/IllegalStateException", message));
    }
    loader.add_module(module.clone(), packages.into_iter());
    if module.name == "java.base" {
        // These mirrors are older than their module.
        for class in loader.defined_classes().iter().filter(|class| !class.prepared_mirror().is_null()) {
            vm.set_field(class.prepared_mirror(), "module", object);
        }
    }
    ok(())
}

/// A loader has only one module of a name, and only one for a package (JVMS 5.3.6).
fn clash(loader: &Loader, name: &str, packages: &[String]) -> Option<String> {
    if loader.modules.borrow().iter().any(|module| module.name == name) {
        return Some(format!("Module {name} is already defined"));
    }
    let (package, owner) = packages.iter().find_map(|package| Some((package, loader.module_of_package(package)?)))?;
    let package = package.replace('/', ".");
    Some(format!(
        "Package {package} for module {name} is already in another module, {}, defined to the class loader",
        owner.name
    ))
}

fn export(thread: &Thread, args: Arguments, audience: Audience) -> Result<Slot> {
    let vm = thread.vm;
    let package = package_name(thread.vm, args.object(1));
    if let Some(module) = module::loader_of(vm, args.object(0)).module_of_package(&package) {
        module.export(package, audience);
    }
    ok(())
}
