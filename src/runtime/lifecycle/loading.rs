//! Creation and loading (JVMS 5.3): from a name and a loader to a class in the method area.
//!
//! ```text
//! load(loader, "Single")
//!   ├ has this loader given that class before?  then it is the same again
//!   └ call the loader's loadClass, in Java      which asks its parent (`delegation`), or finds the bytes and calls
//!       └ define(loader, bytes)                 check the format, load the supertypes, place the fields
//! ```
//!
//! A class is its name *and* the loader that defined it. The bootstrap loader is part of the VM, and has no `loadClass`.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::{access_control, constraints};
use crate::classfile::{ClassFile, Kind, ParseOptions, descriptor};
use crate::heap::Ref;
use crate::os::address_space::{self, Need};
use crate::runtime::memory::{collection, mirror, strings};
use crate::runtime::method_area::{arrays, class, loader, module};
use crate::runtime::threads::{monitor, scheduler};
use crate::runtime::{
    Class, Event, Flaw, GcCause, LoadReason, Loader, LoaderKind, Method, Mismatch, Provenance, Result, Thread, Work,
    known, throw,
};

/// The longest chain of supertypes that a class may have.
const MAX_DEPTH: usize = 2000;

/// The superclass and the direct interfaces.
type Supertypes = (Option<Rc<Class>>, Vec<Rc<Class>>);

/// What a class is derived from.
pub struct ClassBytes {
    pub bytes: Cow<'static, [u8]>,
    /// Where they came from, for the views.
    pub source: String,
    pub provenance: Provenance,
}

/// How a class is to be defined.
#[derive(Default)]
pub struct Definition<'a> {
    /// The name that the class must have. A hidden class gets it, whatever its file says.
    pub name: Option<&'a str>,
    pub is_hidden: bool,
    /// For a hidden class: it is unloaded when nothing reaches it, even if its loader lives on.
    pub is_weak: bool,
    /// For a hidden class, the host of the nest that it joins.
    pub nest_host: Option<Rc<Class>>,
}

/// The class that `name` denotes for `loader`. If there is none, that is a `NoClassDefFoundError` (JVMS 5.3).
pub fn load(thread: &Thread, loader: &Rc<Loader>, name: &str, reason: LoadReason) -> Result<Rc<Class>> {
    let not_found = match find(thread, loader, name, reason.clone()) {
        Ok(Some(class)) => return Ok(class),
        Ok(None) => None,
        Err(throw) if thread.vm.is_a(throw.0, "java/lang/ClassNotFoundException") => Some(throw),
        Err(throw) => return Err(throw),
    };
    thread.tell(Event::NotFound(name, &reason));
    let advice = thread.vm.library.advice_if_missing(name).unwrap_or_default();
    let error = thread.throw("java/lang/NoClassDefFoundError", format!("{name}{advice}"));
    Err(not_found.map_or(error, |cause| throw::caused_by(thread, error, cause.0)))
}

/// Like `load`, but a loader's own exception passes through.
pub fn find(thread: &Thread, loader: &Rc<Loader>, name: &str, reason: LoadReason) -> Result<Option<Rc<Class>>> {
    if let Some(class) = loader.find_loaded(name) {
        return Ok(Some(class));
    }
    if let Some(component) = name.strip_prefix('[') {
        return find_array(thread, loader, component, reason);
    }
    thread.check_native_stack()?;
    let _search = thread.during(Work::Search { loader, name, reason: &reason });
    match loader.kind {
        LoaderKind::Bootstrap => load_with_bootstrap_loader(thread, name),
        _ if loader.is_built_in() => scheduler::unmetered(thread, || load_with_user_loader(thread, loader, name)),
        _ => load_with_user_loader(thread, loader, name),
    }
}

/// The type that a field descriptor or return type denotes in `class`.
pub fn load_type(thread: &Thread, class: &Rc<Class>, descriptor: &str) -> Result<Rc<Class>> {
    match descriptor::class_name(descriptor) {
        Some(name) => load_by_name(thread, class, name),
        None => Ok(thread.vm.classes.primitive(Kind::of(descriptor))),
    }
}

/// The class that a `Class` constant denotes in `class`. No loader knows a hidden class, but it knows itself.
pub fn load_for(thread: &Thread, class: &Rc<Class>, name: &str) -> Result<Rc<Class>> {
    let is_named = |class: &&Rc<Class>| class.is_hidden && class.file().name() == name;
    match std::iter::once(class).chain(class.host()).find(is_named) {
        Some(hidden) => Ok(hidden.clone()),
        None => load_by_name(thread, class, name),
    }
}

fn load_by_name(thread: &Thread, class: &Class, name: &str) -> Result<Rc<Class>> {
    // The classes that the VM makes use the library without troubling a program's loaders.
    if class.host().is_some() && name.starts_with("java/lang/") {
        return known::library_class(thread, name);
    }
    load(thread, &class.loader, name, LoadReason::Resolution)
}

/// JVMS 5.3.1
fn load_with_bootstrap_loader(thread: &Thread, name: &str) -> Result<Option<Rc<Class>>> {
    let vm = thread.vm;
    let bytes = vm.library.boot_class(vm, name).or_else(|| (vm.appended)(name));
    let Some(bytes) = bytes.or_else(|| vm.library.boot_class_of_agent(name)) else { return Ok(None) };
    let bytes = vm.library.transform(thread, &vm.boot_loader, Some(name), Ref::NULL, bytes)?;
    let definition = Definition { name: Some(name), ..Definition::default() };
    // An agent may have needed the class meanwhile.
    vm.boot_loader.find_loaded(name).map_or_else(|| define(thread, &vm.boot_loader, bytes, definition), Ok).map(Some)
}

/// JVMS 5.3.2
fn load_with_user_loader(thread: &Thread, loader: &Rc<Loader>, name: &str) -> Result<Option<Rc<Class>>> {
    let ask = || match loader.find_loaded(name) {
        Some(class) => Ok(Some(class)),
        None => {
            let arguments = [loader.object.into(), strings::new_string(thread, &name.replace('/', "."))?.into()];
            let mirror = thread.call_virtual("loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", &arguments)?;
            Ok(thread.vm.try_class(mirror.get()).filter(|class| *class.name == *name))
        }
    };
    // A loader that has not declared itself parallel capable loads one class at a time.
    let is_parallel = loader.is_built_in()
        || thread.vm.try_unrooted_field::<Ref>(loader.object, "parallelLockMap").is_some_and(|it| !it.is_null());
    let found = thread.scope(|| if is_parallel { ask() } else { monitor::synchronized(thread, loader.object, ask) })?;
    let Some(class) = found else { return Ok(None) };
    constraints::record_initiating_loader(thread, loader, &class)?;
    Ok(loader.find_loaded(name))
}

/// JVMS 5.3.3
fn find_array(thread: &Thread, loader: &Rc<Loader>, component: &str, reason: LoadReason) -> Result<Option<Rc<Class>>> {
    let element = component.trim_start_matches('[');
    let dimensions = 1 + component.len() - element.len();
    let found = match (descriptor::class_name(element), Kind::of(element)) {
        _ if dimensions > 255 => None,
        (Some(name), _) if !name.starts_with('[') => find(thread, loader, name, reason)?,
        (_, Kind::Void | Kind::Reference) => None,
        (_, kind) => (element.len() == 1).then(|| thread.vm.classes.primitive(kind)),
    };
    found.map(|element| (0..dimensions).try_fold(element, |class, _| arrays::array_of(thread, &class))).transpose()
}

/// Derives a class from the bytes of a class file (JVMS 5.3.5). This is step 2, the format check.
pub fn define(thread: &Thread, loader: &Rc<Loader>, bytes: ClassBytes, definition: Definition) -> Result<Rc<Class>> {
    let ClassBytes { bytes, source, provenance } = bytes;
    let is_trusted = provenance.is_trusted();
    let name = definition.name.filter(|_| !definition.is_hidden);
    let options = ParseOptions::for_program(thread.vm.library.release(), is_trusted || thread.vm.options.preview);
    let file = match bytes {
        Cow::Borrowed(archived) if is_trusted => ClassFile::parse_archived(archived),
        other => ClassFile::parse(other, ParseOptions { name, trusted: is_trusted, ..options }).map(Arc::new),
    };
    let file = file.map_err(|error| thread.throw(error.java_class(), &error))?;
    derive(thread, loader, file, &source, provenance, definition)
}

/// The other steps of JVMS 5.3.5.
pub fn derive(
    thread: &Thread,
    loader: &Rc<Loader>,
    file: Arc<ClassFile>,
    source: &str,
    provenance: Provenance,
    definition: Definition,
) -> Result<Rc<Class>> {
    let vm = thread.vm;
    // There are only so many of these, and telling of a full metaspace needs some.
    let is_exempt = provenance.is_trusted() && (file.is_archived() || provenance.host().is_some());
    let is_hidden = definition.is_hidden;
    if file.name().starts_with("java/") && !matches!(loader.kind, LoaderKind::Bootstrap | LoaderKind::Platform) {
        let (package, _) = file.name().rsplit_once('/').unwrap_or_default();
        let package = package.replace('/', ".");
        return Err(thread.throw("java/lang/SecurityException", format!("Prohibited package name: {package}")));
    }

    // Steps 3 and 4: the supertypes.
    let name: Rc<str> = match is_hidden {
        true => format!(
            "{}+0x{:016x}",
            definition.name.unwrap_or(file.name()),
            vm.classes.hidden.replace(vm.classes.hidden.get() + 1)
        )
        .into(),
        false => file.name().into(),
    };
    let _work = thread.during(Work::Load { name: &name, provenance: &provenance });
    let (superclass, interfaces) = load_supertypes(thread, loader, &name, &file)?;
    if !is_exempt {
        check_metaspace(thread)?;
    }
    let bare = Class::bare(vm.classes.new_id(), name.clone(), loader, superclass, interfaces, file.methods.len());
    let class = Class { provenance: provenance.clone(), is_hidden, ..bare }.with_members(file);
    *class.lazy.nest_host.borrow_mut() = definition.nest_host;

    // Step 1 comes last, since loading the supertypes may have run any code. Then step 5.
    let accepted = check_supertypes(thread, &class).and_then(|()| match is_hidden {
        true => Ok(()),
        false => {
            check_is_new(thread, &class).and_then(|()| constraints::record_initiating_loader(thread, loader, &class))
        }
    });
    accepted.inspect_err(|_| vm.classes.remove(class.id))?;
    if definition.is_weak {
        let mirror = mirror::of(thread, &class).inspect_err(|_| vm.classes.remove(class.id))?;
        class.lazy.keeper.set(mirror);
    } else if let Some(host) = class.host() {
        class.lazy.keeper.set(host.lazy.keeper.get());
    }
    if !class.keeper().is_null() {
        // Only a collection can free a class, so its memory brings the next one nearer.
        vm.heap.charge(2000 + class.file().bytes().len() * 4);
    }
    class::register(thread, &class, source);
    Ok(class)
}

/// `-XX:MaxMetaspaceSize`
fn check_metaspace(thread: &Thread) -> Result<()> {
    let vm = thread.vm;
    let has_room = || {
        vm.classes.has_room()
            && address_space::has_room(Need::Class, 0)
            && vm.options.flags.max_metaspace.is_none_or(|most| vm.counters.metaspace_bytes.get() as u64 <= most)
    };
    if has_room() || collection::make_room(thread, GcCause::MetaspaceFull, || has_room().then_some(())).is_some() {
        return Ok(());
    }
    thread.tell(Event::MetaspaceFull);
    Err(throw::out_of_memory(thread, "Metaspace"))
}

fn load_supertypes(thread: &Thread, loader: &Rc<Loader>, name: &Rc<str>, file: &ClassFile) -> Result<Supertypes> {
    if thread.deriving.borrow().iter().any(|(their_loader, theirs)| *their_loader == loader.object && theirs == name) {
        return Err(thread.throw("java/lang/ClassCircularityError", name));
    }
    thread.deriving.borrow_mut().push((loader.object, name.clone()));
    let load = |supertype| load(thread, loader, supertype, LoadReason::Supertype(name.to_string()));
    // HotSpot takes the interfaces first, and loaders can tell.
    let interfaces: Result<Vec<_>> = file.interface_names().map(load).collect();
    let supertypes = interfaces.and_then(|interfaces| Ok((file.super_name().map(load).transpose()?, interfaces)));
    thread.deriving.borrow_mut().pop();
    supertypes
}

fn check_supertypes(thread: &Thread, class: &Rc<Class>) -> Result<()> {
    let incompatible = |mismatch: Mismatch, problem: String| {
        mismatch.for_class(class).tell(thread);
        let name = class.java_name();
        Err(thread.throw("java/lang/IncompatibleClassChangeError", format!("class {name} {problem}")))
    };
    if class.depth > MAX_DEPTH {
        let name = class.java_name();
        let message = format!("class {name} has a chain of more than {MAX_DEPTH} supertypes, which is Cortado's limit");
        return Err(thread.throw("java/lang/LinkageError", message));
    }
    if class.is_trusted() {
        return Ok(());
    }
    for interface in &class.direct_interfaces {
        let other = interface.java_name();
        if !interface.is_interface() {
            return incompatible(
                Mismatch::of(interface, Flaw::NotInterface),
                format!(
                    "can not implement {other}, because it is not an interface ({other} is in {})",
                    loader::home_of(thread.vm, interface)
                ),
            );
        }
        if !permits(thread, interface, class) {
            return incompatible(
                Mismatch::of(interface, Flaw::Sealed),
                format!(
                    "cannot {} sealed interface {other}",
                    if class.is_interface() { "extend" } else { "implement" }
                ),
            );
        }
        access_control::check_supertype_access(thread, class, interface, "superinterface")?;
    }
    let Some(superclass) = &class.superclass else { return Ok(()) };
    let other = superclass.java_name();
    if superclass.is_interface() {
        return incompatible(
            Mismatch::of(superclass, Flaw::Interface),
            format!("has interface {other} as super class"),
        );
    }
    if superclass.access.is_final() {
        return incompatible(Mismatch::of(superclass, Flaw::Final), format!("cannot inherit from final class {other}"));
    }
    if !permits(thread, superclass, class) {
        return incompatible(
            Mismatch::of(superclass, Flaw::Sealed),
            format!("cannot inherit from sealed class {other}"),
        );
    }
    access_control::check_supertype_access(
        thread,
        class,
        superclass,
        if superclass.access.is_abstract() { "abstract superclass" } else { "superclass" },
    )?;
    for method in namesakes_of_final_methods(class, superclass).filter(|method| method.can_override()) {
        let mut inherited =
            superclass.ancestors().filter_map(|it| it.declared_method(method.name(), method.descriptor()));
        if let Some(other) =
            inherited.find(|other| other.access.is_final() && other.can_override() && method.overrides(other))
        {
            let owner = other.class();
            let mismatch = Mismatch::of(&owner, Flaw::Final).in_member(other.name(), other.descriptor());
            let method = format!("{}.{}{}", owner.java_name(), other.name(), other.descriptor());
            return incompatible(mismatch, format!("overrides final method {method}"));
        }
    }
    Ok(())
}

/// The methods of `class` that have the name and descriptor of a superclass's final method, in their order.
fn namesakes_of_final_methods<'a>(class: &'a Class, superclass: &Rc<Class>) -> impl Iterator<Item = &'a Rc<Method>> {
    let mut indices = BTreeSet::new();
    for file in superclass.ancestors().map(|ancestor| ancestor.file()) {
        for method in file.methods.iter().filter(|method| method.access.is_final()) {
            let namesake = class.declared_method(file.pool.utf8(method.name), file.pool.utf8(method.descriptor));
            indices.extend(namesake.map(|it| usize::from(it.index)));
        }
    }
    indices.into_iter().map(|index| class.method(index))
}

/// Whether `supertype` is not sealed, or lets `class` extend it.
fn permits(thread: &Thread, supertype: &Class, class: &Class) -> bool {
    let file = supertype.file();
    let module = |class| module::module_of(thread.vm, class).map(|module| Rc::as_ptr(&module));
    file.permitted_subclasses().is_none_or(|mut permitted| {
        Rc::ptr_eq(&supertype.loader, &class.loader)
            && module(supertype) == module(class)
            && (class.access.is_public() || class.shares_package_with(supertype))
            && permitted.any(|index| file.pool.class_name(index) == &*class.name)
    })
}

fn check_is_new(thread: &Thread, class: &Class) -> Result<()> {
    let Some(existing) = class.loader.find_loaded(&class.name) else { return Ok(()) };
    let loader = loader::loader_name(thread.vm, &class.loader);
    let name = class.java_name();
    let what = existing.sort();
    let place = loader::home_and_parent_of(thread.vm, &existing);
    let message = format!("loader {loader} attempted duplicate {what} definition for {name}. ({name} is in {place})");
    Err(thread.throw("java/lang/LinkageError", message))
}
