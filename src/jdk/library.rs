//! The class library of an installed JDK, started and linked the way it expects from HotSpot.

use std::rc::Rc;

use super::installed::{self, Jdk};
use super::natives::reflection::added_class;
use super::shortcut::Shortcut;
use super::transformers;
use crate::classfile::{HandleKind, MemberRef, ParseOptions, descriptor};
use crate::classpath::ClassPath;
use crate::heap::{Ref, Slot};
use crate::library::{NORMAL_PRIORITY, bootstraps, is_platform, properties};
use crate::os;
use crate::runtime::lifecycle::{constants, resolution};
use crate::runtime::memory::{allocation, mirror, strings};
use crate::runtime::method_area::call_site;
use crate::runtime::threads::shutdown;
use crate::runtime::{
    Class, ClassBytes, ExitCause, HandleSite, Library, Loader, Provenance, Resolution, Result, Thread, Vm, known,
};

const SYSTEM: &str = "java/lang/System";
const THREAD_GROUP: &str = "java/lang/ThreadGroup";
const IN_GROUP_WITH_NAME: &str = "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V";
const MAIN_GROUP: &str = "the main thread's group";
const NO_DESKTOP: &str = ": Cortado has no windows, Graphics2D, fonts or sound, which AWT and Swing need the JDK's \
                          native code for. Run this program with java.";

pub struct OpenJdk {
    pub jdk: Jdk,
    /// `--patch-module`: each module with the classes that come before its own.
    patches: Vec<(String, ClassPath)>,
    shortcut: Shortcut,
}

impl OpenJdk {
    pub fn new(jdk: Jdk, patches: Vec<(String, ClassPath)>, has_preview: bool) -> OpenJdk {
        let options = ParseOptions::for_program(jdk.release, has_preview);
        OpenJdk { shortcut: Shortcut::new(jdk.image, options), jdk, patches }
    }
}

impl Library for OpenJdk {
    fn release(&self) -> u16 {
        self.jdk.release
    }

    fn properties(&self) -> Vec<(String, String)> {
        let libraries = if os::IS_WINDOWS { "bin" } else { "lib" };
        let paths = [("java.home", self.jdk.home.clone()), ("sun.boot.library.path", self.jdk.home.join(libraries))];
        let paths = paths.into_iter().map(|(key, path)| (key.into(), path.display().to_string()));
        paths.chain([("jdk.debug".into(), "release".into())]).chain(properties::common(self.jdk.release)).collect()
    }

    fn boot_class(&self, vm: &Vm, name: &str) -> Option<ClassBytes> {
        for (module, classes) in &self.patches {
            let package = name.rsplit_once('/')?.0;
            let owner = vm.boot_loader.module_of_package(package);
            let owner = owner.as_ref().map_or_else(
                || self.jdk.image.module_of_package(package).filter(|&it| it == "java.base"),
                |it| Some(&it.name),
            );
            if owner == Some(module)
                && let Ok(Some(found)) = classes.find_class(name)
            {
                return Some(ClassBytes {
                    bytes: found.bytes.into(),
                    source: found.source,
                    provenance: Provenance::Program,
                });
            }
        }
        let added = added_class(name).map(|bytes| ("java.base", bytes));
        let (module, bytes) = added.or_else(|| self.jdk.image.class(name))?;
        let is_boot = module == "java.base" || vm.boot_loader.module_of_package(name.rsplit_once('/')?.0).is_some();
        log::trace!(target: "start", "{name}");
        is_boot.then(|| ClassBytes {
            bytes: bytes.into(),
            source: format!("jrt:/{module}"),
            provenance: Provenance::Library,
        })
    }

    fn boot_class_of_agent(&self, name: &str) -> Option<ClassBytes> {
        transformers::agents().boot_class(name)
    }

    fn transform(
        &self,
        thread: &Thread,
        loader: &Rc<Loader>,
        name: Option<&str>,
        domain: Ref,
        bytes: ClassBytes,
    ) -> Result<ClassBytes> {
        if let Some(name) = name.filter(|_| self.patches.is_empty()) {
            self.shortcut.watch(thread, loader, name, domain, &bytes)?;
        }
        transformers::transform(thread, loader, name, domain, bytes)
    }

    fn load_at_once(&self, thread: &Thread, loader: &Rc<Loader>, name: &str) -> Result<Option<Rc<Class>>> {
        self.shortcut.load(thread, loader, name)
    }

    fn is_verified_ahead(&self, class: &Rc<Class>, load: &dyn Fn(&str) -> Result<Rc<Class>>) -> Result<bool> {
        self.shortcut.is_verified_ahead(class, load)
    }

    fn has_class(&self, name: &str) -> bool {
        self.jdk.image.class(name).is_some()
    }

    fn advice_if_missing(&self, class: &str) -> Option<String> {
        why_absent(&self.jdk, class).map(|why| format!(" ({why})"))
    }

    fn advice_if_unbound(&self, class: &str) -> Option<String> {
        Some(match self.jdk.image.class(class)?.0 {
            "java.desktop" => NO_DESKTOP.into(),
            _ if !installed::KNOWN_RELEASES.contains(&self.jdk.release) => format!(
                ": {} is Java {}, which is newer than Cortado knows. Name an older JDK with --jdk, or run with java.",
                self.jdk.home.display(),
                self.jdk.release
            ),
            _ => ": Cortado does not have this part of the JDK's native code. Run this program with java.".into(),
        })
    }

    fn is_privileged(&self, loader_class: &str) -> bool {
        loader_class == "jdk/internal/reflect/DelegatingClassLoader"
    }

    fn boot(&self, thread: &Thread) -> Result<()> {
        let vm = thread.vm;
        let constants = known::initialized_class(thread, "jdk/internal/misc/UnsafeConstants")?;
        for (field, value) in
            [("ADDRESS_SIZE0", 8u64), ("PAGE_SIZE", os::process::page_size() as u64), ("UNALIGNED_ACCESS", 1)]
        {
            vm.set_static(&constants, field, value);
        }
        let initialize =
            |classes: &[&str]| classes.iter().try_for_each(|class| known::initialized_class(thread, class).map(drop));
        initialize(&["java/lang/String", SYSTEM, "java/lang/Class"])?;
        let system_group = thread.construct(THREAD_GROUP, "()V", &[])?;
        vm.set_global(
            MAIN_GROUP,
            thread.construct(
                THREAD_GROUP,
                IN_GROUP_WITH_NAME,
                &[system_group.into(), strings::new_string(thread, "main")?.into()],
            )?,
        );
        // `initPhase1` adds it to its group.
        construct_thread(thread, "main")?;
        initialize(&["java/lang/Module", "java/lang/reflect/Method", "java/lang/ref/Finalizer"])?;

        // Properties and streams; then modules; then the system class loader.
        thread.call_static(SYSTEM, "initPhase1", "()V", &[])?;
        // Reflection on fields refuses to work until this is done.
        initialize(&["java/lang/invoke/MethodHandleNatives"])?;
        if thread.call_static(SYSTEM, "initPhase2", "(ZZ)I", &[false.into(), false.into()])?.get::<i32>() != 0 {
            // It has said why.
            shutdown::halt(thread, 1, ExitCause::Halt);
        }
        thread.call_static(SYSTEM, "initPhase3", "()V", &[]).map(drop)
    }

    fn attach(&self, thread: &Thread, name: &str) -> Result<()> {
        let object = construct_thread(thread, name)?;
        let group = thread.vm.global(MAIN_GROUP);
        // Some releases keep a list of each group's threads.
        if let Some(add) = thread.vm.class_of(group).declared_method("add", "(Ljava/lang/Thread;)V") {
            thread.call(add, &[group.into(), object.into()])?;
        }
        Ok(())
    }

    fn handle_signal(&self, thread: &Thread, signal: i32) -> Result<()> {
        thread.call_static("jdk/internal/misc/Signal", "dispatch", "(I)V", &[signal.into()]).map(drop)
    }

    fn resolve_call_site(&self, thread: &Thread, class: &Rc<Class>, index: u16) -> Result<Resolution> {
        if let Some(resolution) = bootstraps::resolve_call_site(thread, class, index)? {
            return Ok(resolution);
        }
        let site = class.file().pool.dynamic(index);
        let (bootstrap, arguments) = constants::resolve_bootstrap(thread, class, index)?;
        let caller = mirror::of(thread, class)?;
        let name = strings::intern(thread, site.name)?;
        let signature = constants::method_type(thread, class, site.descriptor)?;
        adapter(thread, class, false, |result| {
            constants::bootstrap_upcall(
                thread,
                "linkCallSite",
                index,
                &[caller, bootstrap, name, signature, arguments, result],
            )
        })
    }

    fn resolve_polymorphic(
        &self,
        thread: &Thread,
        class: &Rc<Class>,
        holder: &Rc<Class>,
        member: MemberRef,
    ) -> Result<Resolution> {
        let link_to = |kind| HandleSite::LinkTo { kind, count: descriptor::parameters(member.descriptor).count() };
        let site = match member.name {
            "invokeBasic" => {
                let vmentry = known::library_class(thread, "java/lang/invoke/LambdaForm")?.offset_of("vmentry");
                HandleSite::Basic { form: holder.offset_of("form"), vmentry }
            }
            "linkToStatic" => link_to(HandleKind::InvokeStatic),
            "linkToSpecial" => link_to(HandleKind::InvokeSpecial),
            "linkToVirtual" => link_to(HandleKind::InvokeVirtual),
            "linkToInterface" => link_to(HandleKind::InvokeInterface),
            name => {
                let caller = mirror::of(thread, class)?.into();
                let kind = (HandleKind::InvokeVirtual as i32).into();
                let [holder, name, signature] = [
                    mirror::of(thread, holder)?,
                    strings::intern(thread, name)?,
                    constants::method_type(thread, class, member.descriptor)?,
                ]
                .map(Slot::from);
                return adapter(thread, class, true, |result| {
                    constants::upcall(thread, "linkMethod", &[caller, kind, holder, name, signature, result.into()])
                });
            }
        };
        Ok(Resolution::Handle(Rc::new(site)))
    }
}

/// The constructor asks for the current thread, which must be the object under construction already.
fn construct_thread(thread: &Thread, name: &str) -> Result<Ref> {
    let object = allocation::new_filled(thread, "java/lang/Thread", &[("priority", NORMAL_PRIORITY.into())])?;
    thread.bind(object);
    let group = thread.vm.global(MAIN_GROUP);
    let constructor = resolution::find_method(thread, None, &thread.vm.class_of(object), "<init>", IN_GROUP_WITH_NAME)?;
    thread.call(&constructor, &[object.into(), group.into(), strings::new_string(thread, name)?.into()])?;
    thread.bind(object);
    Ok(object)
}

/// `upcall` returns the `MemberName` of an adapter, and puts its last argument into the array that it is given.
fn adapter(
    thread: &Thread,
    class: &Class,
    has_receiver: bool,
    upcall: impl FnOnce(Ref) -> Result<Ref>,
) -> Result<Resolution> {
    let result = allocation::new_array_of(thread, &thread.vm.known().object, &[Ref::NULL])?;
    let member = upcall(result)?;
    let appendix = thread.rooted_elements(result)[0];
    class.keep(member);
    class.keep(appendix);
    Ok(Resolution::Handle(Rc::new(HandleSite::Adapter {
        adapter: call_site::method_of_member(thread.vm, member),
        appendix,
        has_receiver,
    })))
}

/// Names the module that `jlink` has left out, if that is why `jdk` lacks a class.
fn why_absent(jdk: &Jdk, class: &str) -> Option<String> {
    if !is_platform(class) || !jdk.is_trimmed() || jdk.image.module_of_package(class.rsplit_once('/')?.0).is_some() {
        return None;
    }
    let home = jdk.home.display();
    for other in Jdk::installed().flatten() {
        if let Some((module, _)) = other.image.class(class) {
            return Some(format!("{home} lacks the module {module}: run with --jdk {}", other.home.display()));
        }
    }
    // Only a JDK has classes in `java`.
    class.starts_with("java/").then(|| format!("{home} lacks its module: run with --jdk HOME of a whole JDK"))
}
