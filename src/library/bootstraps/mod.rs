//! Resolves the call sites that javac emits, by making an ordinary class for each. That takes microseconds, where a JDK's
//! own bootstrap methods would first load hundreds of classes.
//!
//! Only a debug build verifies these classes, so each builder checks the types that it is given. If it finds anything that javac
//! would not have written, it declines, and the library's bootstrap method gets the site.

mod concat;
mod convert;
mod lambda;
mod record;
mod switch;

use std::rc::Rc;

use crate::classfile::assemble::{ClassWriter, CodeWriter};
use crate::classfile::{Constant, ConstantPool, HandleKind, Kind, access, descriptor};
use crate::natives::mirror_with_domain;
use crate::runtime::lifecycle::{access_control, initialization, loading};
use crate::runtime::{Class, ClassBytes, Definition, InitCause, Provenance, Resolution, Result, Thread};
pub use convert::convert;

/// Enough for any of the code made here, which never has more than one method's arguments on the stack.
const MAX_STACK: usize = 260;

struct Site<'a> {
    class: &'a Rc<Class>,
    pool: &'a ConstantPool,
    name: &'a str,
    descriptor: &'a str,
    /// The static arguments, as indices into `pool`.
    arguments: &'a [u16],
}

impl Site<'_> {
    /// In a descriptor, the name of a hidden class means a namesake. The builders would take the two for one.
    fn mentions_its_class(&self) -> bool {
        let descriptors = self.arguments.iter().filter_map(|&index| match self.pool.get(index) {
            Constant::MethodType(descriptor) => Some(descriptor),
            Constant::MethodHandle(_, member) => Some(self.pool.member(member).descriptor),
            _ => None,
        });
        let own = descriptor::of_class(self.class.file().name());
        descriptors.chain([self.descriptor]).any(|descriptor| descriptor.contains(&*own))
    }
}

pub fn resolve_call_site(thread: &Thread, class: &Rc<Class>, index: u16) -> Result<Option<Resolution>> {
    let pool = &class.file().pool;
    let dynamic = class.file().pool.dynamic(index);
    let bootstrap = class.file().bootstrap_method(dynamic.bootstrap);
    let Constant::MethodHandle(HandleKind::InvokeStatic, method) = pool.get(bootstrap.handle) else { return Ok(None) };
    let site =
        Site { class, pool, name: dynamic.name, descriptor: dynamic.descriptor, arguments: &bootstrap.arguments };
    if class.is_hidden && site.mentions_its_class() {
        return Ok(None);
    }
    let site_class = match (pool.member(method).class, pool.member(method).name) {
        ("java/lang/invoke/LambdaMetafactory", "metafactory" | "altMetafactory") => {
            return lambda::resolve(thread, &site);
        }
        ("java/lang/invoke/StringConcatFactory", "makeConcat") => concat::build(&site, false),
        ("java/lang/invoke/StringConcatFactory", "makeConcatWithConstants") => concat::build(&site, true),
        ("java/lang/runtime/ObjectMethods", "bootstrap") => record::build(&site),
        ("java/lang/runtime/SwitchBootstraps", "typeSwitch" | "enumSwitch") => switch::build(&site),
        _ => None,
    };
    let Some(site_class) = site_class else { return Ok(None) };
    let defined = site_class.define(thread)?;
    Ok(Some(Resolution::Direct(defined.method(0).clone())))
}

/// A hidden class in the making, beside the class that has the call site.
pub struct SiteClass<'a> {
    host: &'a Rc<Class>,
    name: String,
    writer: ClassWriter,
}

impl<'a> SiteClass<'a> {
    pub fn new(host: &'a Rc<Class>, purpose: &str) -> SiteClass<'a> {
        let name = format!("{}$${purpose}", host.file().name());
        let writer = ClassWriter::new(access::FINAL | access::SUPER | access::SYNTHETIC, &name, "java/lang/Object");
        SiteClass { host, name, writer }
    }

    /// Adds a method that returns what `body` leaves on the stack, unless `body` declines.
    fn method(
        &mut self,
        flags: u16,
        name: &str,
        signature: &str,
        body: impl FnOnce(&mut CodeWriter) -> Option<()>,
    ) -> Option<()> {
        let mut outcome = None;
        self.writer.method(flags, name, signature, MAX_STACK, |code| {
            outcome = body(code);
            code.return_value(descriptor::return_kind(signature));
        });
        outcome
    }

    /// Adds the static method that the site calls, which must be the first.
    pub fn function(&mut self, signature: &str, body: impl FnOnce(&mut CodeWriter) -> Option<()>) -> Option<()> {
        self.method(access::PRIVATE | access::STATIC, "call", signature, body)
    }

    pub fn define(self, thread: &Thread) -> Result<Rc<Class>> {
        let nest_host = Some(access_control::nest_host(thread, self.host)?);
        let definition = Definition { is_hidden: true, nest_host, ..Definition::default() };
        let provenance = Provenance::MadeFor(self.host.clone());
        let bytes = ClassBytes { bytes: self.writer.finish().into(), source: self.host.java_name(), provenance };
        let class = loading::define(thread, &self.host.loader, bytes, definition)?;
        mirror_with_domain(thread, &class, self.host.protection_domain.get())?;
        initialization::initialize(thread, &class, InitCause::New)?;
        Ok(class)
    }
}

/// Each parameter with its local variable, if the first has `first`.
pub fn slots(signature: &str, first: usize) -> impl Iterator<Item = (usize, &str)> {
    let mut next_slot = first;
    descriptor::parameters(signature).map(move |parameter| {
        let slot = next_slot;
        next_slot += Kind::of(parameter).slots();
        (slot, parameter)
    })
}
