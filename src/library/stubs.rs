//! The embedded class library, whose source is in `jdk-stubs/`.

use std::rc::Rc;

use super::bootstraps::{self, SiteClass};
use super::{first_objects, properties};
use crate::classfile::opcode::{AASTORE, ANEWARRAY, DUP};
use crate::classfile::{Invoke, Kind, MemberRef, descriptor};
use crate::classpath::embedded;
use crate::heap::{Ref, Slot};
use crate::runtime::lifecycle::constants;
use crate::runtime::memory::{mirror, strings};
use crate::runtime::{Class, ClassBytes, HandleSite, Library, Provenance, Resolution, Result, Thread, Vm};

const RELEASE: u16 = 25;

#[derive(Default)]
pub struct Stubs {
    /// A sentence on each installed JDK that would not do.
    pub passed_over: String,
}

impl Library for Stubs {
    fn release(&self) -> u16 {
        RELEASE
    }

    fn properties(&self) -> Vec<(String, String)> {
        // All that is installed is this program.
        let program = std::env::current_exe().unwrap_or_default();
        let home = program.parent().unwrap_or(&program);
        let own = [
            ("java.version", RELEASE.to_string()),
            ("java.runtime.version", RELEASE.to_string()),
            ("java.specification.version", RELEASE.to_string()),
            ("java.class.version", format!("{}.0", RELEASE + 44)),
            ("java.runtime.name", "Cortado Embedded Library".into()),
            ("java.vendor", "Cortado".into()),
            ("java.vendor.url", env!("CARGO_PKG_HOMEPAGE").into()),
            ("java.version.date", "2025-09-16".into()),
            ("java.specification.name", "Java Platform API Specification".into()),
            ("java.specification.vendor", "Oracle Corporation".into()),
            ("java.home", home.display().to_string()),
        ];
        own.into_iter().map(|(key, value)| (key.into(), value)).chain(properties::common(RELEASE)).collect()
    }

    fn boot_class(&self, _: &Vm, name: &str) -> Option<ClassBytes> {
        if name.starts_with(embedded::PLATFORM_PACKAGE) {
            return None;
        }
        let bytes = embedded::class(name)?;
        Some(ClassBytes { bytes: bytes.into(), source: "jrt:/java.base".into(), provenance: Provenance::Library })
    }

    fn has_class(&self, name: &str) -> bool {
        embedded::class(name).is_some()
    }

    fn advice_if_missing(&self, class: &str) -> Option<String> {
        if !super::is_platform(class) {
            return None;
        }
        let stop = if self.passed_over.is_empty() { "" } else { "." };
        Some(format!(" (Cortado's embedded library lacks it: run with --jdk HOME{stop}{})", self.passed_over))
    }

    fn is_privileged(&self, _: &str) -> bool {
        false
    }

    fn boot(&self, thread: &Thread) -> Result<()> {
        first_objects::create(thread)?;
        let is_special =
            |(key, value): (&String, &String)| key.contains("std") && key.ends_with(".encoding") && value != "UTF-8";
        if thread.vm.options.properties.iter().any(is_special) {
            thread.call_static("java/lang/System", "applyEncodings", "()V", &[])?;
        }
        Ok(())
    }

    fn attach(&self, thread: &Thread, name: &str) -> Result<()> {
        first_objects::attach(thread, name)
    }

    /// A program that has left something to do has loaded the class that holds it.
    fn needs_shutdown(&self, vm: &Vm) -> bool {
        ["java/lang/Shutdown", "cortado/internal/AtExit"].iter().any(|name| vm.boot_loader.find_loaded(name).is_some())
    }

    fn handle_signal(&self, thread: &Thread, signal: i32) -> Result<()> {
        thread.call_static("java/lang/Shutdown", "exit", "(I)V", &[(128 + signal).into()]).map(drop)
    }

    fn resolve_call_site(&self, thread: &Thread, class: &Rc<Class>, index: u16) -> Result<Resolution> {
        if let Some(resolution) = bootstraps::resolve_call_site(thread, class, index)? {
            return Ok(resolution);
        }
        let site = class.file().pool.dynamic(index);
        let (bootstrap, arguments) = constants::resolve_bootstrap(thread, class, index)?;
        let parts = [
            mirror::of(thread, class)?,
            bootstrap,
            strings::intern(thread, site.name)?,
            constants::method_type(thread, class, site.descriptor)?,
            arguments,
        ];
        let linked = constants::upcall(thread, "linkSite", &parts.map(Slot::from))?;
        boxing_adapter(thread, class, site.descriptor, linked, false)
    }

    fn resolve_polymorphic(
        &self,
        thread: &Thread,
        class: &Rc<Class>,
        _: &Rc<Class>,
        member: MemberRef,
    ) -> Result<Resolution> {
        let parts = [strings::intern(thread, member.name)?, constants::method_type(thread, class, member.descriptor)?];
        let with_receiver = format!("(Ljava/lang/Object;{}", &member.descriptor[1..]);
        let linked = constants::upcall(thread, "linkInvoker", &parts.map(Slot::from))?;
        boxing_adapter(thread, class, &with_receiver, linked, true)
    }
}

/// This library's method handles take their arguments boxed, in an array. The adapter packs them, and unpacks the result.
fn boxing_adapter(
    thread: &Thread,
    class: &Rc<Class>,
    signature: &str,
    site: Ref,
    has_receiver: bool,
) -> Result<Resolution> {
    const OBJECT: &str = "Ljava/lang/Object;";
    let parameters = descriptor::parameters(signature);
    let result = descriptor::return_type(signature);
    let mut site_class = SiteClass::new(class, "Adapter");
    site_class.function(&format!("({}{OBJECT}){result}", parameters.clone().collect::<String>()), |code| {
        code.load(Kind::Reference, descriptor::parameter_slots(signature));
        code.int(parameters.clone().count() as i32).class_op(ANEWARRAY, "java/lang/Object");
        for (index, (slot, parameter)) in bootstraps::slots(signature, 0).enumerate() {
            code.op(DUP).int(index as i32).load(Kind::of(parameter), slot);
            bootstraps::convert(code, parameter, OBJECT)?;
            code.op(AASTORE);
        }
        code.invoke(
            Invoke::Static,
            "java/lang/invoke/MethodHandleNatives",
            "call",
            "(Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;",
        );
        bootstraps::convert(code, OBJECT, result)
    });
    class.keep(site);
    let adapter = site_class.define(thread)?.method(0).clone();
    Ok(Resolution::Handle(Rc::new(HandleSite::Adapter { adapter, appendix: site, has_receiver })))
}
