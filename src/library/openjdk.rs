//! The class library of an installed JDK, started and linked the way it expects from HotSpot.

use std::path::PathBuf;
use std::rc::Rc;

use super::{bootstraps, properties};
use crate::classfile::{HandleKind, MemberRef, descriptor};
use crate::classpath::{ClassPath, Image};
use crate::events::ExitCause;
use crate::heap::{Ref, Slot};
use crate::os;
use crate::runtime::{Class, ClassBytes, HandleSite, Library, Provenance, Resolution, Result, Thread, Vm};

const SYSTEM: &str = "java/lang/System";
const THREAD_GROUP: &str = "java/lang/ThreadGroup";
const IN_GROUP_WITH_NAME: &str = "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V";
const MAIN_GROUP: &str = "the main thread's group";
/// Roughly what the classes and translations of a start take.
const BYTES_TO_BOOT: usize = 8 << 20;
const NO_DESKTOP: &str = ": Cortado has no windows, Graphics2D, fonts or sound, which AWT and Swing need the JDK's \
                          native code for. Run this program with java.";

/// Says why the image lacks a class that a JDK has.
type WhyAbsent = Box<dyn Fn(&str) -> Option<String>>;

pub struct OpenJdk {
    pub home: PathBuf,
    pub release: u16,
    /// Whether Cortado was made for this release.
    pub is_known: bool,
    pub image: Image,
    pub why_absent: WhyAbsent,
    /// `--patch-module`: each module with the classes that come before its own.
    pub patches: Vec<(String, ClassPath)>,
}

impl Library for OpenJdk {
    fn release(&self) -> u16 {
        self.release
    }

    fn properties(&self) -> Vec<(String, String)> {
        let libraries = if os::IS_WINDOWS { "bin" } else { "lib" };
        let paths = [("java.home", self.home.clone()), ("sun.boot.library.path", self.home.join(libraries))];
        let paths = paths.into_iter().map(|(key, path)| (key.into(), path.display().to_string()));
        paths.chain([("jdk.debug".into(), "release".into())]).chain(properties::common(self.release)).collect()
    }

    fn boot_class(&self, vm: &Vm, name: &str) -> Option<ClassBytes> {
        for (module, classes) in &self.patches {
            let package = name.rsplit_once('/')?.0;
            let owner = vm.boot_loader.module_of_package(package);
            let owner = owner.as_ref().map_or_else(
                || self.image.module_of_package(package).filter(|&it| it == "java.base"),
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
        let (module, bytes) = self.image.class(name)?;
        let is_boot = module == "java.base" || vm.boot_loader.module_of_package(name.rsplit_once('/')?.0).is_some();
        is_boot.then(|| ClassBytes {
            bytes: bytes.into(),
            source: format!("jrt:/{module}"),
            provenance: Provenance::Library,
        })
    }

    fn has_class(&self, name: &str) -> bool {
        self.image.class(name).is_some()
    }

    fn advice_if_missing(&self, class: &str) -> Option<String> {
        (self.why_absent)(class).map(|why| format!(" ({why})"))
    }

    fn advice_if_unbound(&self, class: &str) -> Option<String> {
        Some(match self.image.class(class)?.0 {
            "java.desktop" => NO_DESKTOP.into(),
            _ if !self.is_known => format!(
                ": {} is Java {}, which is newer than Cortado knows. Name an older JDK with --jdk, or run with java.",
                self.home.display(),
                self.release
            ),
            _ => ": Cortado does not have this part of the JDK's native code. Run this program with java.".into(),
        })
    }

    fn is_privileged(&self, loader_class: &str) -> bool {
        loader_class == "jdk/internal/reflect/DelegatingClassLoader"
    }

    fn boot(&self, thread: &Thread) -> Result<()> {
        let vm = thread.vm;
        os::process::expect_allocations(BYTES_TO_BOOT);
        let constants = thread.initialized_class("jdk/internal/misc/UnsafeConstants")?;
        for (field, value) in
            [("ADDRESS_SIZE0", 8u64), ("PAGE_SIZE", os::process::page_size() as u64), ("UNALIGNED_ACCESS", 1)]
        {
            vm.set_static(&constants, field, value);
        }
        let initialize =
            |classes: &[&str]| classes.iter().try_for_each(|class| thread.initialized_class(class).map(drop));
        initialize(&["java/lang/String", SYSTEM, "java/lang/Class"])?;
        let system_group = thread.construct(THREAD_GROUP, "()V", &[])?;
        vm.set_global(
            MAIN_GROUP,
            thread.construct(
                THREAD_GROUP,
                IN_GROUP_WITH_NAME,
                &[system_group.into(), thread.new_string("main")?.into()],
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
            thread.halt(1, ExitCause::Halt);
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
        let (bootstrap, arguments) = thread.resolve_bootstrap(class, index)?;
        let (caller, name, signature) =
            (thread.mirror(class)?, thread.intern(site.name)?, thread.method_type(class, site.descriptor)?);
        adapter(thread, class, false, |result| {
            thread.bootstrap_upcall("linkCallSite", index, &[caller, bootstrap, name, signature, arguments, result])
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
                let vmentry = thread.library_class("java/lang/invoke/LambdaForm")?.offset_of("vmentry");
                HandleSite::Basic { form: holder.offset_of("form"), vmentry }
            }
            "linkToStatic" => link_to(HandleKind::InvokeStatic),
            "linkToSpecial" => link_to(HandleKind::InvokeSpecial),
            "linkToVirtual" => link_to(HandleKind::InvokeVirtual),
            "linkToInterface" => link_to(HandleKind::InvokeInterface),
            name => {
                let (caller, kind) = (thread.mirror(class)?.into(), (HandleKind::InvokeVirtual as i32).into());
                let [holder, name, signature] =
                    [thread.mirror(holder)?, thread.intern(name)?, thread.method_type(class, member.descriptor)?]
                        .map(Slot::from);
                return adapter(thread, class, true, |result| {
                    thread.upcall("linkMethod", &[caller, kind, holder, name, signature, result.into()])
                });
            }
        };
        Ok(Resolution::Handle(Rc::new(site)))
    }
}

/// The constructor asks for the current thread, which must be the object under construction already.
fn construct_thread(thread: &Thread, name: &str) -> Result<Ref> {
    let object = thread.new_filled("java/lang/Thread", &[("priority", super::NORMAL_PRIORITY.into())])?;
    thread.bind(object);
    let group = thread.vm.global(MAIN_GROUP);
    let constructor = thread.find_method(None, &thread.vm.class_of(object), "<init>", IN_GROUP_WITH_NAME)?;
    thread.call(&constructor, &[object.into(), group.into(), thread.new_string(name)?.into()])?;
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
    let result = thread.new_array_of(&thread.vm.known().object, &[Ref::NULL])?;
    let member = upcall(result)?;
    let appendix = thread.rooted_elements(result)[0];
    class.keep(member);
    class.keep(appendix);
    Ok(Resolution::Handle(Rc::new(HandleSite::Adapter {
        adapter: thread.vm.method_of_member(member),
        appendix,
        has_receiver,
    })))
}
